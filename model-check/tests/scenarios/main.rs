//! Threads that use the safe crate at once. The model judges their vendor calls and locks, so most assert nothing more.

mod failures;
mod freeing;
mod independence;
mod ordering;
mod the_model;

use checked_acl::{Device, Result, Stream, Work, sys};
use model::sync::thread;

type Body<'a> = &'a mut (dyn FnMut() -> Result<()> + Send);

/// Runs each on a thread of its own.
fn together<const N: usize>(bodies: [Body<'_>; N]) {
    thread::scope(|scope| bodies.into_iter().for_each(|body| _ = scope.spawn(|| body().unwrap())));
}

/// The only handles to device 0.
fn streams<const N: usize>() -> Result<[Stream; N]> {
    let device = Device::new(0)?;
    Ok([(); N].map(|()| device.stream().unwrap()))
}

/// Queues one of the model's tasks.
fn queue(stream: &Stream, work: Work, task: impl FnOnce(sys::aclrtStream)) -> Result<()> {
    let queue = |raw| {
        task(raw);
        Ok(())
    };
    // SAFETY: they touch no memory.
    unsafe { stream.with_raw(&[], work, queue) }
}
