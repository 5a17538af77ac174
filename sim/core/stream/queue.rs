//! A stream's queue, the thread that empties it, and the host's waits for that.

use super::wait::{ABORTED, Halt};
use super::{Kind, NO_STREAM_LEFT, Owner, STREAMS, Stream, Task};
use crate::handles::Id;
use crate::order::{self, Clock, Step};
use crate::stall::{Awaited, Stall};
use crate::status::{Failure, Status, failure};
use crate::{device, lock, schedule};
use std::collections::VecDeque;
use std::sync::{Arc, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

const SYNC_TIMEOUT: i32 = 507046;

/// A fuller queue blocks the host.
const QUEUE_DEPTH: usize = 2048;

#[derive(Default)]
pub struct Queue {
    /// Each with what the host knew when it queued it.
    pub tasks: VecDeque<(Task, Clock)>,
    pub running: bool,
    pub submitted: u64,
    pub done: u64,
    /// As of the last task that is done.
    pub clock: Clock,
    /// Later tasks still run; the next synchronize takes this.
    pub error: Option<Failure>,
    /// An abort sets this, and replaces it when the stream is usable again.
    pub halt: Arc<Halt>,
    /// `None` once the stream is destroyed.
    pub slot: Option<Id>,
    has_worker: bool,
    /// Whether the last synchronize did.
    pub has_timed_out: bool,
    /// The last task that is no event's: its name, its number, and once it is done its step.
    pub last_work: Option<(Arc<str>, u64, u64)>,
}

impl Queue {
    pub fn new(slot: Id) -> Self {
        Self { slot: Some(slot), ..Self::default() }
    }
}

impl Stream {
    /// Waits while `busy` holds, or until the deadline. An abort or a failure of the context is an error.
    fn wait_while<'a>(
        &self,
        queue: MutexGuard<'a, Queue>,
        deadline: Option<Instant>,
        busy: impl Fn(&Queue) -> bool,
    ) -> Status<MutexGuard<'a, Queue>> {
        let halt = queue.halt.clone();
        let busy = |queue: &mut Queue| busy(queue) && !halt.is_set() && !self.health.halt.is_set();
        let (mut queue, mut stall) = (queue, Stall::default());
        while busy(&mut queue) && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let awaited = || Awaited::by_host(format_args!("stream {:#x}", self.handle)).here();
            let tick = Instant::now() + stall.nap(deadline, awaited);
            queue =
                self.sleep_while(queue, Some(deadline.map_or(tick, |deadline| deadline.min(tick))), &busy);
        }
        require!(!halt.is_set(), ABORTED, "the stream was aborted");
        self.health.check().map(|()| queue)
    }

    pub(super) fn sleep_while<'a>(
        &self,
        queue: MutexGuard<'a, Queue>,
        deadline: Option<Instant>,
        busy: impl FnMut(&mut Queue) -> bool,
    ) -> MutexGuard<'a, Queue> {
        let changed = &self.changed;
        match deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())) {
            Some(left) => {
                changed.wait_timeout_while(queue, left, busy).unwrap_or_else(PoisonError::into_inner).0
            }
            None => changed.wait_while(queue, busy).unwrap_or_else(PoisonError::into_inner),
        }
    }

    pub(super) fn enqueue(self: &Arc<Self>, task: Task) -> Status {
        let known = order::host_clock();
        schedule::delay(self.device, "host");
        // An AI CPU kernel that waited here could not be aborted.
        let is_full = |queue: &Queue| queue.tasks.len() >= QUEUE_DEPTH && self.owner != Owner::AiCpu;
        let mut queue = self.wait_while(lock(&self.queue), None, is_full)?;
        if !queue.has_worker {
            let stream = self.clone();
            let spawned = thread::Builder::new().name("sim stream".into()).spawn(move || stream.run());
            spawned.map_err(|error| failure(NO_STREAM_LEFT, error.to_string()))?;
            queue.has_worker = true;
        }
        queue.submitted += 1;
        if task.kind != Kind::Event {
            queue.last_work = Some((task.call.clone(), queue.submitted, u64::MAX));
        }
        queue.tasks.push_back((task, known));
        self.changed.notify_all();
        Ok(())
    }

    fn run(&self) {
        device::work_for(self.device);
        let mut queue = lock(&self.queue);
        loop {
            queue = self.sleep_while(queue, None, |queue| queue.tasks.is_empty() && queue.slot.is_some());
            let Some((Task { call, work, .. }, mut clock)) = queue.tasks.pop_front() else { return };
            // A call that found the queue full need not wait for this task to end.
            if queue.tasks.len() + 1 == QUEUE_DEPTH {
                self.changed.notify_all();
            }
            clock.join(&queue.clock);
            queue.running = true;
            let halt = queue.halt.clone();
            drop(queue);
            schedule::delay(self.device, self.id);
            let mut step = Step::on_stream(self.actor, (self.handle, self.device), call, clock, halt);
            let error = work(&mut step).err().filter(|_| !step.halt.is_set());
            order::shared::settle(&mut step.clock);
            // Whoever sees the task done may free what it held.
            drop(work);
            let error = error.map(|error| failure(error.code, format!("{step} failed: {}", error.text)));
            queue = lock(&self.queue);
            (queue.clock, queue.running) = (step.clock, false);
            queue.done += 1;
            let (done, last_step) = (queue.done, queue.clock.get(self.actor));
            queue.last_work.iter_mut().filter(|work| work.1 == done).for_each(|work| work.2 = last_step);
            if error.as_ref().is_some_and(|error| self.health.is_stopped_by(error)) {
                queue.tasks.clear();
                drop(queue);
                self.wake_context();
                queue = lock(&self.queue);
            }
            queue.error = error.or(queue.error.take());
            self.changed.notify_all();
        }
    }

    fn wake_context(&self) {
        for stream in STREAMS.filter(|stream| stream.context == self.context) {
            let _queue = lock(&stream.queue);
            stream.changed.notify_all();
        }
    }

    pub(super) fn drain(&self, deadline: Option<Instant>) -> Status<MutexGuard<'_, Queue>> {
        let queue = lock(&self.queue);
        let target = queue.submitted;
        let mut queue = self.wait_while(queue, deadline, |queue| queue.done < target)?;
        queue.has_timed_out = queue.done < target;
        require!(queue.done >= target, SYNC_TIMEOUT, "the stream is still busy");
        order::host_saw(&queue.clock);
        Ok(queue)
    }
}
