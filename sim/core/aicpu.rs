//! Kernels on the AI CPU, where the data plane's functions are their device builds.

use crate::kernel::{Closure, check_launch};
use crate::order::Step;
use crate::status::{self, RT_INVALID, failure};
use crate::stream::{self, Kind};
use std::cell::Cell;
use std::ffi::{c_char, c_void};

pub const AICPU_FAULT: i32 = 507018;

thread_local! {
    /// The step and the device of the kernel that this thread runs.
    static RUNNING: Cell<Option<(*const Step, i32)>> = const { Cell::new(None) };
}

/// Gives `call` the step and the device of the AI CPU kernel that it is called from, or `None` on the host.
pub fn with_kernel<R>(call: impl FnOnce(Option<(&Step, i32)>) -> R) -> R {
    // SAFETY: the pointer is set only while its value is borrowed.
    call(RUNNING.get().map(|(step, device)| (unsafe { &*step }, device)))
}

/// The function runs once whatever `blocks` is, since the AI CPU does not divide a kernel among its cores.
#[unsafe(no_mangle)]
unsafe extern "C" fn ascend_sim_launch_aicpu(
    name: *const c_char,
    chip: i64,
    blocks: u32,
    stream: usize,
    closure: Closure<*mut c_void, i64>,
    arguments: *const u8,
    bytes: usize,
) {
    // SAFETY: the launch passes a literal.
    let name = unsafe { status::text(name) }.unwrap_or_default();
    status::call("a <<<>>> launch", || {
        crate::fault::launch()?;
        check_launch(chip, blocks)?;
        let is_a_block = !arguments.is_null() && (1..=u32::MAX as usize).contains(&bytes);
        require!(is_a_block, RT_INVALID, "{bytes} bytes at {arguments:?} are no block of arguments");
        let stream = stream::owned(stream)?;
        let (device, mut block) = (stream.device, vec![0u128; bytes.div_ceil(16)]);
        // SAFETY: the program says that it has this many bytes there, and the block has room for them.
        unsafe { arguments.copy_to_nonoverlapping(block.as_mut_ptr().cast(), bytes) };
        let work = move |step: &mut Step| {
            // The kernel may write to its arguments, and a graph runs it again.
            let mut block = block.clone();
            RUNNING.set(Some((&raw const *step, device)));
            // SAFETY: this is the block that the launch was given.
            let result = unsafe { closure.run_core(block.as_mut_ptr().cast()) };
            RUNNING.set(None);
            match result {
                0 => Ok(()),
                ..0 => Err(failure(AICPU_FAULT, "it threw an exception or failed an assertion")),
                _ => Err(failure(AICPU_FAULT, format!("it returned {result}"))),
            }
        };
        stream.submit_as(Kind::AiCpuKernel, format!("AI CPU kernel {name}").into(), work)
    });
}
