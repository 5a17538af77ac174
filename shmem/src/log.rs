//! The vendor's log.

use std::ffi::{CStr, c_char, c_int};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::{env, panic};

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

pub const LOG_LEVEL: &str = "SHMEM_LOG_LEVEL";
/// The variable's values, in the order of [`LogLevel`].
pub const LEVELS: [&str; 5] = ["DEBUG", "INFO", "WARN", "ERROR", "FATAL"];

/// The vendor gives a program's logger every line, whatever the level.
static LEAST: AtomicI32 = AtomicI32::new(LogLevel::Error as i32);

/// Sets what [`to_tracing`] passes on. The variable wins, as it does for the vendor.
pub fn set_level(level: LogLevel) {
    let named = env::var(LOG_LEVEL).ok();
    let named = LEVELS.iter().position(|name| Some(*name) == named.as_deref());
    LEAST.store(named.map_or(level as i32, |named| named as i32), Relaxed);
}

/// # Safety
///
/// `message` is null or a C string.
pub unsafe extern "C" fn to_tracing(level: c_int, message: *const c_char) {
    if message.is_null() || level < LEAST.load(Relaxed) {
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
