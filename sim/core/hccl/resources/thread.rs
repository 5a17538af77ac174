//! A Thread: a stream with notifies of its own.

use super::Engine;
use crate::handles::{Id, Table};
use crate::hccl::{PARA, PTR, RUNTIME};
use crate::order::{Clock, History, Step, Use};
use crate::report::{misuse, report};
use crate::stall::Awaited;
use crate::status::{self, Failure, Status, failure};
use crate::stream::wait::Watched;
use crate::stream::{self, Owner, Stream, Work};
use crate::{lock, notify};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// One flag, so two records before a wait are one.
pub struct Flag {
    /// What its records knew, if it is set.
    clock: Watched<Option<Clock>>,
    _slot: Id,
}

impl Flag {
    pub fn record(&self, step: &Step) {
        self.clock.change(|clock| clock.get_or_insert_default().join(&step.clock));
    }

    pub fn wait(&self, step: &mut Step, deadline: Option<Instant>) -> Status {
        let awaited = || Awaited::by(step, "another Thread to record its notify").here();
        step.clock.join(&self.clock.wait(&step.halt, deadline, awaited, Option::take)?);
        Ok(())
    }
}

pub struct Thread {
    pub handle: usize,
    pub stream: Arc<Stream>,
    /// The name of its communicator, if it has one.
    pub comm: Option<String>,
    flags: Mutex<Vec<Arc<Flag>>>,
    /// Each task that has yet to start holds a clone, and so does each task of a graph.
    queued: Arc<()>,
    history: History,
    /// The stream's interruptions when the last task was made.
    interruptions: AtomicU64,
    has_failed: AtomicBool,
}

static THREADS: Table<Thread> = Table::new("Thread");

pub fn runtime(error: Failure) -> Failure {
    failure(RUNTIME, error.text)
}

impl Thread {
    /// With a new stream in the current context.
    pub fn create(engine: Engine, notifies: u32, comm: Option<&str>) -> Status<Arc<Self>> {
        let owner = if engine.is_ai_cpu() { Owner::AiCpu } else { Owner::Library };
        let stream = stream::create_for(owner).map_err(runtime)?;
        Self::on(stream, notifies, comm)
    }

    pub fn on(stream: Arc<Stream>, notifies: u32, comm: Option<&str>) -> Status<Arc<Self>> {
        let ((flags, queued, history, interruptions, has_failed), comm) =
            (Default::default(), comm.map(Into::into));
        let handle = THREADS.insert(|handle| Self {
            handle,
            stream,
            comm,
            flags,
            queued,
            history,
            interruptions,
            has_failed,
        });
        let thread = Self::find(handle)?;
        thread.top_up(notifies).inspect_err(|_| thread.end()).map(|()| thread)
    }

    pub fn find(handle: usize) -> Status<Arc<Self>> {
        require!(handle != 0, PTR, "the Thread is null");
        THREADS.find(handle).ok_or_else(|| misuse(PARA, format!("Thread {handle:#x} does not exist")))
    }

    pub fn is_for_ai_cpu(&self) -> bool {
        self.stream.owner == Owner::AiCpu
    }

    pub fn notifies(&self) -> u32 {
        lock(&self.flags).len() as u32
    }

    /// Gives it at least this many notifies.
    pub fn top_up(&self, notifies: u32) -> Status {
        let mut flags = lock(&self.flags);
        let flag =
            |_| Ok(Arc::new(Flag { clock: Watched::default(), _slot: notify::reserve(self.stream.device)? }));
        let more: Status<Vec<_>> = (flags.len()..notifies as usize).map(flag).collect();
        more.map(|more| flags.extend(more)).map_err(runtime)
    }

    pub fn flag(&self, index: u32) -> Status<Arc<Flag>> {
        let flag = lock(&self.flags).get(index as usize).cloned();
        flag.ok_or_else(|| failure(PTR, format!("Thread {:#x} has no notify {index}", self.handle)))
    }

    /// Makes a task for its stream, which comes after all that `known` holds.
    pub fn task<W: Work>(self: &Arc<Self>, known: Clock, work: W) -> impl Work + use<W> {
        self.interruptions.store(self.stream.interruptions(), SeqCst);
        let (thread, queued) = (self.clone(), Mutex::new(Some(self.queued.clone())));
        let is_captured = self.stream.is_capturing();
        move |step: &mut Step| {
            step.clock.join(&known);
            thread.record(step, Use::Hold);
            // Whoever this task signals may destroy the Thread before the stream has let go of the task.
            lock(&queued).take_if(|_| !is_captured);
            // The AI CPU's streams stop at a fault.
            if thread.is_for_ai_cpu() && thread.has_failed.load(SeqCst) {
                return Ok(());
            }
            work(step).inspect_err(|_| thread.has_failed.store(thread.is_for_ai_cpu(), SeqCst))
        }
    }

    fn record(&self, step: &Step, how: Use) {
        self.history.record(step, how, 0..1, &format_args!("Thread {:#x}", self.handle));
    }

    /// Reports work that it still has, unless an abort or a fault has left the program no way to finish that.
    pub fn check_idle(&self) {
        if self.has_failed.load(SeqCst) || self.interruptions.load(SeqCst) != self.stream.interruptions() {
            return;
        }
        if Arc::strong_count(&self.queued) > 1 {
            let (call, handle) = (status::current_call(), self.handle);
            report(&format!(
                "{call} destroys Thread {handle:#x}, which queued work, a batch or a graph still uses"
            ));
        } else {
            self.record(&Step::on_host(), Use::Free);
        }
    }

    /// Does not wait. Call [`Self::check_idle`] on all that end together first.
    pub fn end(&self) {
        THREADS.remove(self.handle);
        lock(&self.flags).clear();
        if self.stream.owner != Owner::Program && self.stream.is_live() {
            // None of its tasks ignores an abort.
            let _ = self.stream.destroy(true);
        }
    }
}
