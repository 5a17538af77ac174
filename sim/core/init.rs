//! `aclInit` and its counterparts.

mod config;
pub mod json;
mod version;

use crate::device;
use crate::lock;
use crate::status::{self, ACL_INVALID, Out, failure, put};
use std::ffi::c_char;
use std::sync::Mutex;

const REPEAT_INITIALIZE: i32 = 100002;
const INVALID_FILE: i32 = 100003;
const REPEAT_FINALIZE: i32 = 100037;

struct State {
    references: u64,
    finalized: bool,
    first_config: Option<Vec<u8>>,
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
        let path = unsafe { status::text(path) }.filter(|path| !path.is_empty());
        let text = path.map_or(Ok(Vec::new()), |path| config::read(&path))?;
        let differs = state.first_config.as_ref().is_some_and(|first| *first != text);
        require!(!differs, ACL_INVALID, "the configuration differs from the first one of this process");
        let settings = config::settings(&text)?;
        device::set_default(settings.default_device)?;
        status::share_messages(settings.shares_messages);
        state.first_config = Some(text);
        (state.references, state.finalized) = (1, false);
        Ok(())
    }

    fn aclFinalize() {
        let mut state = lock(&STATE);
        require!(!state.finalized, REPEAT_FINALIZE, "ACL is already finalised");
        (state.references, state.finalized) = (0, true);
        device::set_default(None)
    }

    fn aclFinalizeReference(left: Out<u64>) {
        let mut state = lock(&STATE);
        require!(state.references > 0, REPEAT_FINALIZE, "ACL is not initialised");
        state.references -= 1;
        state.finalized = state.references == 0;
        left.map(|left| left.write(state.references));
        if state.finalized { device::set_default(None) } else { Ok(()) }
    }

    fn aclrtGetRunMode(mode: Out<u32>) {
        const ON_HOST: u32 = 1;
        put(mode, ON_HOST)
    }
}
