//! The thread on which a communicator's tasks are queued.
//!
//! The vendor finds its dispatcher through a thread-local pointer. Making a communicator sets that, acquiring another
//! does not replace it, and a destroy on another thread leaves it dangling. So no thread of the user's can be trusted.
//! Each communicator has one that does nothing else, and gets a new one after any destroy: the ranks of one process
//! share a dispatcher, and the first to go frees it.

use super::task::Task;
use crate::{Error, ErrorKind, Result};
use acl::__private::lock;
use acl::Device;
use acl::sys::Release;
use hccl_sys::HCCL_E_PTR;
use std::ffi::{CStr, CString};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::{ptr, thread};

/// A batch may wait for a peer in this process, so batches never wait for a destroy that only wants to start.
struct Traffic {
    batches: usize,
    destroys: usize,
    destroyed: u64,
    /// A thread was left inside the vendor, with a dispatcher that any destroy might free.
    is_stuck: bool,
}

static TRAFFIC: Mutex<Traffic> =
    Mutex::new(Traffic { batches: 0, destroys: 0, destroyed: 0, is_stuck: false });
static CHANGED: Condvar = Condvar::new();

struct Inside(fn(&mut Traffic));

impl Inside {
    /// Also gives how many communicators have been destroyed.
    fn enter(
        is_barred: fn(&mut Traffic) -> bool,
        enter: fn(&mut Traffic),
        leave: fn(&mut Traffic),
    ) -> (Self, u64) {
        let mut traffic =
            CHANGED.wait_while(lock(&TRAFFIC), is_barred).unwrap_or_else(PoisonError::into_inner);
        enter(&mut traffic);
        (Self(leave), traffic.destroyed)
    }
}

impl Drop for Inside {
    fn drop(&mut self) {
        self.0(&mut lock(&TRAFFIC));
        CHANGED.notify_all();
    }
}

/// Held while a communicator is destroyed.
pub fn keep_batches_out() -> Result<impl Sized> {
    let enter = |traffic: &mut Traffic| {
        (traffic.destroys, traffic.destroyed) = (traffic.destroys + 1, traffic.destroyed + 1)
    };
    let inside = Inside::enter(|traffic| traffic.batches > 0, enter, |traffic| traffic.destroys -= 1);
    let is_stuck = lock(&TRAFFIC).is_stuck;
    let stuck = || {
        Error::new(ErrorKind::Poisoned, "a batch of tasks that missed its deadline may still be inside HCCL")
    };
    (!is_stuck).then_some(inside).ok_or_else(stuck)
}

/// Each task with its thread.
pub type Tasks = Arc<Vec<(u64, Task)>>;

struct Worker {
    jobs: SyncSender<(Tasks, Device)>,
    results: Receiver<Result<()>>,
    destroyed: u64,
}

#[derive(Default)]
pub struct Dispatcher(Mutex<Option<Worker>>);

impl Dispatcher {
    /// Queues the tasks as one batch. `name` is the communicator's. If `wait` fails, the thread is left running.
    ///
    /// # Safety
    ///
    /// Their handles and memory are valid until they have run, or for ever after an error. The caller has the device's turn.
    pub unsafe fn queue(
        &self,
        name: &str,
        device: &Device,
        tasks: Tasks,
        wait: impl FnOnce(&Receiver<Result<()>>) -> Result<Option<Result<()>>>,
    ) -> Result<()> {
        let failed = |why| Error::new(ErrorKind::Other, format!("the thread that queues tasks {why}"));
        let (_inside, destroyed) = Inside::enter(
            |traffic| traffic.destroys > 0,
            |traffic| traffic.batches += 1,
            |traffic| traffic.batches -= 1,
        );
        let mut slot = lock(&self.0);
        let worker = match slot.take().filter(|worker| worker.destroyed == destroyed) {
            Some(worker) => slot.insert(worker),
            None => {
                let ((jobs, theirs), (answer, results)) =
                    (mpsc::sync_channel::<(Tasks, Device)>(1), mpsc::sync_channel(1));
                let name = CString::new(name).unwrap_or_default();
                let serve = move || {
                    for (tasks, device) in theirs {
                        // SAFETY: the conditions of the caller, who keeps destroys away until the answer.
                        let result =
                            device.with_current(|| unsafe { queue_here(&name, &tasks, destroyed > 0) });
                        drop((tasks, device));
                        drop(answer.send(result));
                    }
                };
                let thread = thread::Builder::new().name("hccl tasks".into()).spawn(serve);
                thread.map_err(|error| failed(format!("cannot be started: {error}")))?;
                slot.insert(Worker { jobs, results, destroyed })
            }
        };
        drop(worker.jobs.send((tasks, device.clone())));
        let answer = wait(&worker.results).inspect_err(|_| lock(&TRAFFIC).is_stuck = true)?;
        answer.unwrap_or_else(|| Err(failed("panicked".into())))
    }
}

/// # Safety
///
/// As for [`Dispatcher::queue`]. No communicator has been destroyed since this thread started.
unsafe fn queue_here(name: &CStr, tasks: &[(u64, Task)], may_be_orphan: bool) -> Result<()> {
    // On CANN 8.5 an acquire does nothing, and the end of a batch starts a graph on a dispatcher that the channels do not use.
    // With no batch, each task goes straight to its stream.
    let has_batches = hccl_sys::loaded_release()? != Release::V8_5;
    // SAFETY: the caller's conditions. The tag is null because an A2 caches a task graph under any other, even the
    // empty one, and would replay it for another list.
    unsafe {
        match call!(HcommAcquireComm(name.as_ptr())) {
            // Another rank of this process took the dispatcher with it, and the vendor falls back on its default one.
            Err(error) if may_be_orphan && error.code() == Some(HCCL_E_PTR as i32) => {}
            acquired => acquired?,
        }
        let queue = || tasks.iter().try_for_each(|(thread, task)| task.queue(*thread));
        let queued = match has_batches {
            true => call!(HcommBatchModeStart(ptr::null()))
                .and_then(|()| queue().and(call!(HcommBatchModeEnd(ptr::null())))),
            false => queue(),
        };
        queued.and(call!(HcommReleaseComm(name.as_ptr())))
    }
}
