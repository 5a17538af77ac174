//! The vendor's log.

use std::ffi::{CStr, c_char, c_int};
use std::panic;

/// The least severity that SHMEM logs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LogLevel {
    /// Everything.
    Debug = 0,
    /// Each step.
    Info = 1,
    /// What looks wrong.
    Warn = 2,
    /// What has failed.
    #[default]
    Error = 3,
    /// Next to nothing.
    Fatal = 4,
}

/// # Safety
///
/// `message` is null or a C string.
pub unsafe extern "C" fn to_tracing(level: c_int, message: *const c_char) {
    if message.is_null() {
        return;
    }
    // SAFETY: the caller's condition.
    let message = unsafe { CStr::from_ptr(message) }.to_string_lossy();
    // A subscriber's panic must not unwind into C++.
    drop(panic::catch_unwind(|| match level {
        0 => tracing::debug!(target: "shmem", "{message}"),
        1 => tracing::info!(target: "shmem", "{message}"),
        2 => tracing::warn!(target: "shmem", "{message}"),
        _ => tracing::error!(target: "shmem", "{message}"),
    }));
}
