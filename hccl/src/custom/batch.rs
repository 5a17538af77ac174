//! A list of tasks that is queued as one operation.

mod data;
pub(super) mod notifies;

use super::dispatcher::Tasks;
use super::task::Task;
use super::thread::{FORK, JOIN};
use super::{CpuTs, Home, Thread};
use crate::comm::State;
use crate::{Comm, Result};
use acl::__private::{Claims, lock};
use acl::{Stream, Use};
use std::sync::Arc;
use std::{fmt, ptr};

/// A worker that has not ended this long after its waits and copies should have, has failed.
const SPARE_SECONDS: u64 = 1;
const SLOWEST_BYTES_A_SECOND: u64 = 100 << 20;

/// Tasks for the threads of one communicator, from [`Comm::task_batch`]. The [module](super) has an example.
///
/// Each task is checked as it is added, and one that is refused leaves the batch as it was. Nothing runs before
/// [`submit`](Self::submit), and buffers are read and written then. The batch keeps them alive.
///
/// All its threads start when the stream reaches the batch, and the stream goes on when all have ended. In between,
/// only your notifies order one thread with another.
///
/// A wait that runs out of time fails the stream, and its next synchronize returns that. Timeouts are rounded up to
/// seconds. For a wait on another thread than the stream's, the error may come as late as the sum of that thread's timeouts.
#[doc(alias = "HcommBatchModeStart", alias = "HcommBatchModeEnd")]
#[must_use = "nothing runs before `submit`"]
pub struct TaskBatch<'a> {
    comm: &'a Comm,
    name: String,
    main: u64,
    tasks: Vec<(u64, Task)>,
    /// The other threads, each with the most seconds that it can wait, and the bytes that it moves.
    workers: Vec<(u64, u64, u64)>,
    claims: Claims,
    stream: Stream,
}

impl Comm {
    /// Starts a batch for the stream that `main` [stands for](Self::thread_on). It cannot be captured in a graph.
    pub fn task_batch(&self, main: &Thread<CpuTs>) -> Result<TaskBatch<'_>> {
        self.check_usable("a batch of tasks")?;
        let Some(stream) = main.stream.clone().filter(|_| Arc::ptr_eq(&main.home, self.home())) else {
            return Err(
                self.invalid("a batch starts on a thread from this communicator's `thread_on`".into())
            );
        };
        let (tasks, workers, claims) = Default::default();
        Ok(TaskBatch { comm: self, name: self.name()?, main: main.raw, tasks, workers, claims, stream })
    }
}

impl TaskBatch<'_> {
    /// Queues the tasks, after the communicator's earlier operators, and returns. A batch can be submitted again and again.
    #[doc(alias = "HcommAcquireComm", alias = "HcommReleaseComm")]
    pub fn submit(&self) -> Result<()> {
        let (comm, stream) = (self.comm, &self.stream);
        comm.check_usable("a batch of tasks")?;
        let tasks = self.with_fork_and_join();
        let submit = || {
            let _turn = comm.take_turn()?;
            let State { tracked, .. } = &mut *lock(&comm.state);
            // SAFETY: the claims cover every buffer and stand-alone thread of the tasks, and the communicator the rest. The
            // stream waits for the other threads, and if it cannot, nothing is freed. We have the turn.
            self.claims.with_uses([tracked.use_on(stream)], |uses| unsafe {
                comm.watch.queue(stream, uses, "a batch of tasks", |launch| {
                    let queued = comm.resources.dispatcher.queue(&self.name, comm.device(), tasks);
                    let queued = queued.map_err(|error| comm.label(error));
                    queued.inspect_err(|error| {
                        self.workers.first().into_iter().for_each(|_| launch.give_up(error))
                    })
                })
            })
        };
        submit().inspect_err(|error| comm.watch.note_missed(error))
    }

    /// The number of tasks.
    pub fn len(&self) -> usize {
        self.tasks.len()
    }

    /// Whether there are no tasks.
    pub fn is_empty(&self) -> bool {
        self.tasks.is_empty()
    }

    /// A notify is one flag, so the workers end in a chain. One that has failed stops, and the stream's own wait tells of it.
    fn with_fork_and_join(&self) -> Tasks {
        let longest =
            self.workers.iter().map(|(_, waits, bytes)| waits + bytes / SLOWEST_BYTES_A_SECOND).max();
        let timeout = u32::try_from(longest.unwrap_or(0) + SPARE_SECONDS).unwrap_or(u32::MAX);
        let workers = || self.workers.iter().map(|(raw, ..)| *raw);
        let signal = |from, other, index, timeout| {
            [(from, Task::NotifyThread { other, index }), (other, Task::WaitThread { index, timeout })]
        };
        // The stream may have any amount of work before this, so the workers wait as long as the vendor lets them.
        let fork = workers().flat_map(|worker| signal(self.main, worker, FORK, 0));
        let join = workers()
            .zip(workers().skip(1).chain([self.main]))
            .flat_map(|(from, to)| signal(from, to, JOIN, timeout));
        Arc::new(fork.chain(self.tasks.iter().copied()).chain(join).collect())
    }

    /// After an error it may have claimed more than it uses, which is harmless.
    fn add<const N: usize>(
        &mut self,
        thread: &Thread<CpuTs>,
        task: Task,
        bytes: usize,
        uses: [Option<&Use<'_>>; N],
    ) -> Result<&mut Self> {
        self.check_thread(thread)?;
        for used in uses.into_iter().flatten() {
            self.claim(used)?;
        }
        let waits = match task {
            Task::WaitThread { timeout, .. }
            | Task::WaitPeer { timeout, .. }
            | Task::WaitNotify { timeout, .. } => timeout,
            _ => 0,
        };
        self.enlist(thread, waits, bytes)?;
        self.tasks.push((thread.raw, task));
        Ok(self)
    }

    fn enlist(&mut self, thread: &Thread<CpuTs>, waits: u32, bytes: usize) -> Result<()> {
        if thread.raw == self.main {
            return Ok(());
        }
        let at = match self.workers.iter().position(|(raw, ..)| *raw == thread.raw) {
            Some(at) => at,
            None => {
                thread.home.exclusive().map(|used| self.claim(&used)).transpose()?;
                self.workers.push((thread.raw, 0, 0));
                self.workers.len() - 1
            }
        };
        let (_, all_waits, all_bytes) = &mut self.workers[at];
        (*all_waits, *all_bytes) = (*all_waits + u64::from(waits), all_bytes.saturating_add(bytes as u64));
        Ok(())
    }

    fn claim(&mut self, used: &Use<'_>) -> Result<()> {
        let ours = self.comm.device();
        self.claims.add(used, ours).map_err(|theirs| {
            self.comm.invalid(match theirs == ours.index() {
                true => "a task's buffer, thread or notify is of another context than the communicator".into(),
                false => format!("the communicator is of device {}, and a task's buffer, thread or notify of device {theirs}", ours.index()),
            })
        })
    }

    fn check_thread(&self, thread: &Thread<CpuTs>) -> Result<()> {
        if thread.home.exclusive().is_none() {
            self.check_home(&thread.home, "thread")?;
        }
        match thread.stream.is_some() && thread.raw != self.main {
            true => Err(self.comm.invalid(
                "a batch is one operation on one stream, and this thread stands for another".into(),
            )),
            false => Ok(()),
        }
    }

    fn check_home(&self, home: &Home, noun: &str) -> Result<()> {
        match ptr::eq(home, &**self.comm.home()) {
            true => Ok(()),
            false => Err(self.comm.invalid(format!("the {noun} is not of the batch's communicator"))),
        }
    }
}

impl fmt::Debug for TaskBatch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TaskBatch")
            .field("tasks", &self.len())
            .field("threads", &(1 + self.workers.len()))
            .finish()
    }
}
