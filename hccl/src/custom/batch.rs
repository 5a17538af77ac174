//! A list of tasks that is queued as one operation.

mod data;
mod device_only;
mod notifies;
mod order;

use super::dispatcher::{Answers, Tasks};
use super::task::Task;
use super::{CpuTs, Home, Thread};
use crate::comm::State;
use crate::turn::await_answer;
use crate::{Comm, Result};
use acl::__private::{Claims, stop_on_failure};
use acl::{Stream, Use};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fmt, ptr};

/// What a batch may take beyond the timeouts of its tasks.
const SPARE: Duration = Duration::from_secs(1);

const WHAT: &str = "a batch of tasks";

/// Tasks for the threads of one communicator, from [`Comm::task_batch`]. The [module](super) has an example.
///
/// Each task is checked as it is added, and one that is refused leaves the batch as it was. Nothing runs before
/// [`submit`](Self::submit), and buffers are read and written then. The batch keeps them alive.
///
/// All its threads start when the stream reaches the batch, and the stream goes on when all have ended. In between,
/// only your notifies order one thread with another.
///
/// No task runs after a wait whose notify did not come. The timeouts of each thread add up, with a second more and a
/// second for each 100 MB that it moves. A batch that waits and outlasts the longest such sum has missed its
/// [deadline](crate::Config::deadline), with all that follows from that. An abort does not stop the other threads, so the
/// device then stays open too.
///
/// Nor does one run after a transfer that failed, as when its peer has died. For that, a batch with a peer makes its device
/// stop on failure, for good: after any fault there, each of its streams returns that fault.
#[doc(alias = "HcommBatchModeStart", alias = "HcommBatchModeEnd")]
#[must_use = "nothing runs before `submit`"]
pub struct TaskBatch<'a> {
    comm: &'a Comm,
    name: String,
    main: u64,
    tasks: Vec<(u64, Task)>,
    /// The same as the vendor gets them, kept for the next submit.
    ordered: OnceLock<Arc<Tasks>>,
    /// Each with how long its tasks may take. The stream's comes first.
    threads: Vec<(u64, Duration)>,
    has_waits: bool,
    has_peers: bool,
    claims: Claims,
    stream: Stream,
}

impl Comm {
    /// Starts a batch for the stream that `main` [stands for](Self::thread_on). It cannot be captured in a graph.
    pub fn task_batch(&self, main: &Thread<CpuTs>) -> Result<TaskBatch<'_>> {
        self.check_usable(WHAT)?;
        let Some(stream) = main.stream.clone().filter(|_| Arc::ptr_eq(&main.home, self.home())) else {
            return Err(
                self.invalid("a batch starts on a thread from this communicator's `thread_on`".into())
            );
        };
        let (main, (tasks, has_waits, has_peers, claims)) = (main.raw, Default::default());
        let threads = vec![(main, Duration::ZERO)];
        Ok(TaskBatch {
            comm: self,
            name: self.name()?,
            main,
            tasks,
            ordered: OnceLock::new(),
            threads,
            has_waits,
            has_peers,
            claims,
            stream,
        })
    }
}

impl TaskBatch<'_> {
    /// Queues the tasks, after the communicator's earlier operators, and returns. A batch can be submitted again and again.
    /// It blocks while a thread has about 2,000 tasks waiting.
    ///
    /// Ranks that are threads of one process share the vendor's dispatcher. Once one has dropped its communicator, this is an
    /// error for the others.
    #[doc(alias = "HcommAcquireComm", alias = "HcommReleaseComm")]
    pub fn submit(&self) -> Result<()> {
        let (comm, stream) = (self.comm, &self.stream);
        comm.check_usable(WHAT)?;
        let workers = self.threads[1..].iter().map(|(raw, _)| *raw);
        let tasks = self
            .ordered
            .get_or_init(|| Arc::new(order::with_fork_and_join(self.main, workers, &self.tasks)))
            .clone();
        let in_milliseconds =
            |time: Duration| Duration::new(time.as_secs(), time.subsec_millis() * 1_000_000);
        let longest = self.threads.iter().map(|(_, time)| in_milliseconds(time.saturating_add(SPARE))).max();
        let limit = comm.watch.limit_within(longest.filter(|_| self.has_waits));
        let submit = || {
            let _turn = comm.take_turn()?;
            let _inside = comm.resources.kin().enter().map_err(|error| comm.label(error))?;
            let State { tracked, .. } = &mut *comm.state.lock();
            if self.has_peers {
                // Or the notifies after a failed transfer would pass stale data on, and a worker's failure would reach no one.
                stop_on_failure(stream)?;
            }
            // SAFETY: the claims cover every buffer and stand-alone thread of the tasks, and the communicator the rest. The
            // stream waits for the other threads, and if it cannot, nothing is freed. We have the turn.
            let queued = self.claims.with_uses([tracked.use_on(stream)], |uses| unsafe {
                comm.watch.queue_within(limit, stream, uses, WHAT, |launch| {
                    if self.threads.len() > 1 {
                        launch.spreads();
                    }
                    // The vendor blocks while a thread's queue is full.
                    let wait = |answers: &Answers| match limit {
                        Some(limit) => await_answer(answers, WHAT, limit, || launch.is_due()),
                        None => Ok(answers.recv().ok()),
                    };
                    let queued = comm.resources.dispatcher.queue(&self.name, comm.device(), tasks, wait);
                    queued.map_err(|error| comm.label(error)).inspect_err(|error| launch.give_up(error))
                })
            });
            if self.has_peers {
                comm.resources.kin().note_batch(stream);
            }
            queued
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

    /// After an error it may have claimed more than it uses, which is harmless.
    fn add<const N: usize>(
        &mut self,
        thread: &Thread<CpuTs>,
        task: Task,
        longest: Duration,
        uses: [Option<&Use<'_>>; N],
    ) -> Result<&mut Self> {
        self.check_thread(thread)?;
        self.ordered.take();
        for used in uses.into_iter().flatten() {
            self.claim(used)?;
        }
        self.enlist(thread, longest)?;
        self.has_waits |= matches!(task, Task::WaitThread { .. } | Task::WaitPeer { .. });
        self.has_peers |= task.has_peer();
        self.tasks.push((thread.raw, task));
        Ok(self)
    }

    fn enlist(&mut self, thread: &Thread<CpuTs>, longest: Duration) -> Result<()> {
        match self.threads.iter_mut().find(|(raw, _)| *raw == thread.raw) {
            Some((_, time)) => *time = time.saturating_add(longest),
            None => {
                thread.home.exclusive().map(|used| self.claim(&used)).transpose()?;
                self.threads.push((thread.raw, longest));
            }
        }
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
        f.debug_struct("TaskBatch").field("tasks", &self.len()).field("threads", &self.threads.len()).finish()
    }
}
