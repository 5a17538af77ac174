//! Kernels on the AI CPU, where the data plane's functions are their device builds.

use crate::order::Step;
use std::cell::Cell;

thread_local! {
    /// The step and the device of the kernel that this thread runs.
    static RUNNING: Cell<Option<(*const Step, i32)>> = const { Cell::new(None) };
}

/// Gives `call` the step and the device of the AI CPU kernel that it is called from, or `None` on the host.
#[allow(dead_code)]
pub fn with_kernel<R>(call: impl FnOnce(Option<(&Step, i32)>) -> R) -> R {
    // SAFETY: the pointer is set only while its value is borrowed.
    call(RUNNING.get().map(|(step, device)| (unsafe { &*step }, device)))
}
