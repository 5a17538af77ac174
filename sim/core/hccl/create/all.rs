//! One communicator for each of a process's devices.

use super::{Source, destroy, from_root, root_info};
use crate::device;
use crate::hccl::config::Fields;
use crate::hccl::meeting::RootInfo;
use crate::hccl::{INTERNAL, PARA, PTR, current_context, internal, is_950, twins};
use crate::status::{self, Status, failure};
use std::{slice, thread};

/// Runs `work` on a thread of its own, since setting a device changes the caller's current context.
fn aside<'s, T: Send + 's>(
    scope: &'s thread::Scope<'s, '_>,
    work: impl FnOnce() -> Status<T> + Send + 's,
) -> impl FnOnce() -> Status<T> + 's {
    let call = status::current_call();
    let thread = thread::Builder::new().spawn_scoped(scope, move || {
        status::enter(call);
        work()
    });
    || thread.map_err(internal)?.join().unwrap_or_else(|_| Err(failure(INTERNAL, "a thread panicked")))
}

fn init_all(devices: &[i32]) -> Status<Vec<usize>> {
    devices.iter().try_for_each(|device| device::physical_id(*device).map(drop))?;
    let mut info = [std::mem::MaybeUninit::uninit(); size_of::<RootInfo>()];
    device::set(devices[0])?;
    root_info(&mut info)?;
    let join = |(&device, rank)| {
        device::set(device)?;
        // 950 never gives its references back.
        let source = if is_950() { Source::RootInfo } else { Source::All };
        from_root(devices.len() as u32, &info, rank, &Fields::NONE, source)
            .inspect_err(|_| _ = device::reset(device, false))
    };
    let results: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> = devices.iter().zip(0..).map(|rank| aside(scope, move || join(rank))).collect();
        threads.into_iter().map(|finish| finish()).collect()
    });
    if results.iter().any(Result::is_err) {
        results.iter().flatten().for_each(|handle| _ = destroy(*handle));
    }
    // There it sets the first device once more, where the others reset it.
    if is_950() { device::set(devices[0]) } else { device::reset(devices[0], false) }?;
    results.into_iter().collect()
}

api! {
    fn HcclCommInitAll(count: u32, devices: *const i32, places: *mut usize) {
        current_context()?;
        require!(count > 0, PARA, "there are no devices");
        require!(!devices.is_null() && !places.is_null(), PTR, "a pointer is null");
        // SAFETY: the interface takes an array of that many.
        let devices = unsafe { slice::from_raw_parts(devices, count as usize) };
        require!(twins(devices).is_none(), PARA, "a device is listed twice");
        let made = thread::scope(|scope| aside(scope, || init_all(devices))());
        for index in 0..devices.len() {
            // SAFETY: so is this one.
            unsafe { places.add(index).write(made.as_ref().map_or(0, |handles| handles[index])) };
        }
        made.map(drop).map_err(|error| failure(INTERNAL, error.text))
    }
}
