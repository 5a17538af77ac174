//! The thread on which a communicator's tasks are queued.
//!
//! The vendor finds its dispatcher through a thread-local pointer. Making a communicator sets that, acquiring another
//! does not replace it, and a destroy on another thread leaves it dangling. So no thread of the user's can be trusted,
//! and each communicator has one that does nothing else.

use super::kin::Kin;
use super::task::Task;
use crate::{Error, ErrorKind, Result};
use acl::__private::lock;
use acl::{Chip, Device};
use std::ffi::{CStr, CString};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::{ptr, thread};

/// Each task with its thread.
pub type Tasks = Vec<(u64, Task)>;

pub type Answers = Receiver<Result<()>>;

struct Worker {
    jobs: SyncSender<(Arc<Tasks>, Device)>,
    answers: Answers,
}

pub struct Dispatcher {
    worker: Mutex<Option<Worker>>,
    pub kin: Arc<Kin>,
}

fn failed(why: String) -> Error {
    Error::new(ErrorKind::Other, format!("the thread that queues tasks {why}"))
}

impl Dispatcher {
    pub fn new(kin: Arc<Kin>) -> Self {
        Self { worker: Mutex::default(), kin }
    }

    /// Queues the tasks as one batch. `name` is the communicator's. If `wait` fails, the thread is left running.
    ///
    /// # Safety
    ///
    /// Their handles and memory are valid until they have run, or for ever after an error. The caller has the device's turn,
    /// and has [entered](Kin::enter).
    pub unsafe fn queue(
        &self,
        name: &str,
        device: &Device,
        tasks: Arc<Tasks>,
        wait: impl FnOnce(&Answers) -> Result<Option<Result<()>>>,
    ) -> Result<()> {
        let mut slot = lock(&self.worker);
        let worker = slot.take().map_or_else(|| Self::start(name), Ok)?;
        let worker = slot.insert(worker);
        drop(worker.jobs.send((tasks, device.clone())));
        let answer = wait(&worker.answers).inspect_err(|_| self.kin.never_destroy())?;
        answer.unwrap_or_else(|| Err(failed("panicked".into())))
    }

    fn start(name: &str) -> Result<Worker> {
        let ((jobs, theirs), (answer, answers)) =
            (mpsc::sync_channel::<(Arc<Tasks>, Device)>(1), mpsc::sync_channel(1));
        let name = CString::new(name).unwrap_or_default();
        let serve = move || {
            for (tasks, device) in theirs {
                // SAFETY: the conditions of `queue`, which sent the job.
                let result = device.with_current(|| unsafe { queue_here(&name, &tasks, device.chip()) });
                // So that this handle is not the last.
                drop(device);
                drop(answer.send(result));
            }
        };
        let thread = thread::Builder::new().name("hccl tasks".into()).spawn(serve);
        thread
            .map(|_| Worker { jobs, answers })
            .map_err(|error| failed(format!("cannot be started: {error}")))
    }
}

/// # Safety
///
/// As for [`Dispatcher::queue`]. This thread has had no other communicator.
unsafe fn queue_here(name: &CStr, tasks: &[(u64, Task)], chip: Option<Chip>) -> Result<()> {
    // SAFETY: the caller's conditions.
    unsafe {
        let queue = || tasks.iter().try_for_each(|(thread, task)| task.queue(*thread));
        let batch = || match chip {
            // There the batch mode builds a task graph, and launches it on any one of its threads, which need not be
            // the stream's. Without it each task goes straight to its thread, as in the vendor's largest scatters.
            Some(Chip::A2) => queue(),
            // Any other tag, even the empty one, names a cache.
            _ => call!(HcommBatchModeStart(ptr::null()))
                .and_then(|()| queue().and(call!(HcommBatchModeEnd(ptr::null())))),
        };
        match chip {
            // Its host has no dispatcher.
            Some(Chip::Ascend950) => batch(),
            _ => call!(HcommAcquireComm(name.as_ptr()))
                .and_then(|()| batch().and(call!(HcommReleaseComm(name.as_ptr())))),
        }
    }
}
