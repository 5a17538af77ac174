//! Initialising and finalising ACL.

use crate::error::{take_vendor_text, warn};
use crate::sync::Mutex;
use crate::{Error, Result, lock, process};
use std::ffi::CString;
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::sync::{Arc, Weak};
use std::{fs, ptr};

/// Keeps ACL initialised.
///
/// Every [`Device`](crate::Device) holds one, so most programs never name this. Hold one yourself to give ACL a
/// configuration file, or to keep it up between devices. If another library initialised ACL first, this shares it
/// and leaves it up.
#[derive(Clone, Debug)]
pub struct Runtime {
    _reference: Arc<Reference>,
}

/// One of ACL's own references.
#[derive(Debug)]
struct Reference;

struct State {
    current: Weak<Reference>,
    /// ACL starts again only with the configuration that it had first.
    config: Option<CString>,
    was_up: bool,
}

static STATE: Mutex<State> = Mutex::new(State { current: Weak::new(), config: None, was_up: false });

impl Runtime {
    /// Loads the runtime library and initialises it, unless that is done.
    #[doc(alias = "aclInit")]
    pub fn new() -> Result<Self> {
        process::check()?;
        let mut state = lock(&STATE);
        match state.current.upgrade() {
            Some(_reference) => Ok(Self { _reference }),
            None => Ok(Self::start(&mut state, None)?.0),
        }
    }

    /// Initialises ACL with its JSON configuration file (dumps, profiling, the default device).
    ///
    /// This must come before the first device is opened. If ACL is up already it would ignore the file, so that is
    /// an error. Should ACL go down with its last handle and start again, it reads the same file, which must not
    /// have changed.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// # let path = std::env::temp_dir().join(format!("acl-{}.json", std::process::id()));
    /// # std::fs::write(&path, "{}").unwrap();
    /// let _runtime = acl::Runtime::with_config(&path)?;
    /// let device = acl::Device::new(0)?;
    /// # std::fs::remove_file(path).unwrap();
    /// # Ok::<(), acl::Error>(())
    /// ```
    #[doc(alias = "aclInit")]
    pub fn with_config(path: impl AsRef<Path>) -> Result<Self> {
        process::check()?;
        let path = path.as_ref();
        let start = || {
            let absolute = fs::canonicalize(path).map_err(|error| Error::invalid(error.to_string()))?;
            if !absolute.is_file() {
                return Err(Error::invalid("it is not a regular file".into()));
            }
            let config = CString::new(absolute.into_os_string().into_vec()).unwrap_or_default();
            let mut state = lock(&STATE);
            if state.current.strong_count() == 0
                && let (runtime, true) = Self::start(&mut state, Some(config))?
            {
                return Ok(runtime);
            }
            Err(Error::invalid(
                "ACL is initialised already. Give it the file before any device is opened".into(),
            ))
        };
        start()
            .map_err(|error| error.prefixed(format_args!("cannot use the configuration {}", path.display())))
    }

    /// Also tells whether this call was the one that initialised ACL.
    fn start(state: &mut State, config: Option<CString>) -> Result<(Self, bool)> {
        // Refuses a release that could not give the reference back.
        acl_sys::Release::loaded()?;
        let config = config.or(state.config.clone());
        // SAFETY: the path is a C string, or null for no file.
        let status = unsafe { acl_sys::aclInit(config.as_deref().map_or(ptr::null(), |path| path.as_ptr())) };
        // This "error" takes a reference too.
        let is_first = !matches!(status, Ok(acl_sys::ACL_ERROR_REPEAT_INITIALIZE));
        if is_first {
            Error::check("aclInit", status).map_err(|error| match error.code() {
                Some(acl_sys::ACL_ERROR_INVALID_PARAM) if state.was_up => {
                    error.advised("ACL was up before in this process, so its configuration must be the same.")
                }
                _ => error,
            })?;
            state.config = config;
        } else {
            take_vendor_text();
        }
        state.was_up = true;
        process::watch();
        let _reference = Arc::new(Reference);
        state.current = Arc::downgrade(&_reference);
        Ok((Self { _reference }, is_first))
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        process::tear_down(|| {
            // SAFETY: this gives back the reference that `start` took. The count's pointer may be null.
            unsafe { call!(aclFinalizeReference(ptr::null_mut())) }.unwrap_or_else(|error| warn(&error));
        });
    }
}
