//! Threads that the caller owns.

use crate::hccl::resources::Engine::{self, Aiv, CpuTs};
use crate::hccl::resources::thread::Thread;
use crate::hccl::{NOT_FOUND, PARA, PTR, current_context, pointer};
use crate::lock;
use crate::machine::MACHINE;
use crate::status::failure;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

const MOST_THREADS: u32 = 1000;
const MOST_NOTIFIES: u32 = 64;

static OWNED: Mutex<BTreeMap<usize, Arc<Thread>>> = Mutex::new(BTreeMap::new());

api! {
    fn HcommThreadAlloc(engine: i32, count: u32, notifies: Option<&u32>, places: *mut usize) {
        let notifies = *pointer(notifies.filter(|_| !places.is_null()))?;
        require!((1..=MOST_THREADS).contains(&count), PARA, "{count} Threads are not 1 to {MOST_THREADS}");
        require!(notifies <= MOST_NOTIFIES, PARA, "a Thread has at most {MOST_NOTIFIES} notifies");
        let engine = Engine::new(engine)?;
        require!(engine != Aiv, PARA, "a vector core has no Threads");
        // 9.0 never takes an AI CPU's Thread to the device, so its handle is the host's.
        let engine = if MACHINE.release > 900 { engine } else { CpuTs };
        let mut made = Vec::new();
        let result = (0..count).try_for_each(|_| Thread::create(engine, notifies, None).map(|thread| made.push(thread)));
        result.inspect_err(|_| made.iter().for_each(|thread| thread.end()))?;
        for (index, thread) in made.into_iter().enumerate() {
            // SAFETY: the interface takes an array of `count`.
            unsafe { places.add(index).write(thread.handle) };
            lock(&OWNED).insert(thread.handle, thread);
        }
        Ok(())
    }

    fn HcommThreadFree(handles: *const usize, count: u32) {
        let is_old = MACHINE.release <= 900;
        require!(!handles.is_null(), if is_old { PARA } else { PTR }, "a pointer is null");
        require!(count > 0 && (is_old || count <= MOST_THREADS), PARA, "{count} Threads are not 1 to {MOST_THREADS}");
        // From 9.1 the current device is part of the key.
        let device = (!is_old).then(current_context).transpose()?.map(|context| context.device);
        let take = |handle: &usize| {
            let mut owned = lock(&OWNED);
            owned.get(handle).filter(|thread| device.is_none_or(|device| device == thread.stream.device))?;
            owned.remove(handle)
        };
        // SAFETY: the interface takes an array of that many.
        let handles = unsafe { std::slice::from_raw_parts(handles, count as usize) };
        let threads: Vec<_> = handles.iter().map_while(take).collect();
        threads.iter().for_each(|thread| thread.check_idle());
        threads.iter().for_each(|thread| thread.end());
        let unknown = |handle| Err(failure(NOT_FOUND, format!("this device has no stand-alone Thread {handle:#x}")));
        handles.get(threads.len()).map_or(Ok(()), unknown)
    }
}
