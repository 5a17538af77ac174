//! SHMEM's status codes as errors.

use crate::{Error, ErrorKind, Result};
use shmem_sys::*;

/// Calls a vendor function that returns a status. It must stand in an `unsafe` block.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {
        $crate::status::check(stringify!($function), shmem_sys::$function($($argument),*))
    };
}

/// Calls one that launches a kernel and returns nothing.
macro_rules! launch {
    ($function:ident($($argument:expr),* $(,)?)) => {
        $crate::status::check_launch(stringify!($function), || shmem_sys::$function($($argument),*))
    };
}

pub fn invalid(problem: String) -> Error {
    Error::new(ErrorKind::InvalidArgument, problem)
}

pub fn unsupported(problem: String) -> Error {
    Error::new(ErrorKind::Unsupported, problem)
}

pub fn check(function: &'static str, status: Result<i32, LoadError>) -> Result<()> {
    let code = status?;
    let (kind, advice) = match code {
        // The runtime's codes are passed through.
        0.. => return Error::check(function, Ok(code)),
        ACLSHMEM_NOT_SUPPORTED => {
            (ErrorKind::Unsupported, "This build of SHMEM lacks the engine, or the chip does.")
        }
        ACLSHMEM_MALLOC_FAILED => {
            (ErrorKind::OutOfMemory, "The whole heap is taken from the device at the start.")
        }
        ACLSHMEM_TIMEOUT_ERROR | ACLSHMEM_INNER_TIMEOUT => {
            (ErrorKind::Timeout, "Look for an earlier error on the other PEs.")
        }
        ACLSHMEM_DL_FUNC_FAILED | ACLSHMEM_UNDER_API_UNLOAD => (
            ErrorKind::NotInstalled,
            "SHMEM could not open one of CANN's libraries. Source the toolkit's set_env.sh.",
        ),
        _ => (ErrorKind::Other, ""),
    };
    Err(Error::from_status(function, code, status_name(code), kind, advice)
        .advised("SHMEM logs the cause under $HOME/shmem/log, or with SHMEM_LOG_TO_STDOUT=1 on stdout."))
}

/// The vendor ignores a launch that the runtime refuses. Only the thread's last error shows that, and it may be an older one.
#[inline]
pub fn check_launch(function: &'static str, call: impl FnOnce() -> Result<(), LoadError>) -> Result<()> {
    // SAFETY: the call takes no pointer.
    let take_last_error = || unsafe { acl::sys::aclrtGetLastError(acl::sys::ACL_RT_THREAD_LEVEL) };
    take_last_error()?;
    call()?;
    Error::check(function, take_last_error())
}
