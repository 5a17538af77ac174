//! `aclInit` and its counterparts, and versions.

use crate::lock;
use crate::machine::MACHINE;
use crate::report::unmodelled;
use crate::status::{self, ACL_INVALID, Out, failure, put};
use std::ffi::c_char;
use std::sync::Mutex;

const REPEAT_INITIALIZE: i32 = 100002;
const INVALID_FILE: i32 = 100003;
const PARSE_FILE: i32 = 100006;
const REPEAT_FINALIZE: i32 = 100037;

struct State {
    references: u64,
    finalized: bool,
    first_config: Option<String>,
}

static STATE: Mutex<State> = Mutex::new(State { references: 0, finalized: false, first_config: None });

api! {
    fn aclInit(path: *const c_char) {
        let mut state = lock(&STATE);
        if state.references > 0 {
            state.references += 1;
            return Err(failure(REPEAT_INITIALIZE, "ACL is already initialised"));
        }
        // SAFETY: the interface takes null or a C string.
        let config = match unsafe { status::text(path) }.filter(|path| !path.is_empty()) {
            Some(path) => std::fs::read_to_string(&path).map_err(|e| failure(INVALID_FILE, format!("{path}: {e}")))?,
            None => String::new(),
        };
        let bare: String = config.split_whitespace().collect();
        require!(bare.is_empty() || bare.starts_with('{') && bare.ends_with('}'), PARSE_FILE, "the file is not JSON");
        if bare.len() > 2 {
            return Err(unmodelled("a configuration with settings"));
        }
        let first = state.first_config.get_or_insert_with(|| config.clone());
        require!(*first == config, ACL_INVALID, "the configuration differs from the first one of this process");
        (state.references, state.finalized) = (1, false);
        Ok(())
    }

    fn aclFinalize() {
        let mut state = lock(&STATE);
        require!(!state.finalized, REPEAT_FINALIZE, "ACL is already finalised");
        (state.references, state.finalized) = (0, true);
        Ok(())
    }

    fn aclFinalizeReference(left: Out<u64>) {
        let mut state = lock(&STATE);
        require!(state.references > 0, REPEAT_FINALIZE, "ACL is not initialised");
        state.references -= 1;
        state.finalized = state.references == 0;
        left.map(|left| left.write(state.references));
        Ok(())
    }

    fn aclrtGetVersion(major: Out<i32>, minor: Out<i32>, patch: Out<i32>) {
        put(major, 1)?;
        put(minor, if MACHINE.release < 900 { 16 } else { 17 })?;
        put(patch, 0)
    }

    fn aclrtGetRunMode(mode: Out<u32>) {
        const ON_HOST: u32 = 1;
        put(mode, ON_HOST)
    }
}
