//! Aborting and destroying a stream.

use super::{STREAMS, Stream};
use crate::order::{self, Step};
use crate::report::report;
use crate::status::Status;
use crate::{callback, graph, lock};
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

const ABORT_TIMEOUT: i32 = 107019;
/// How long an abort waits for the running task to stop.
const ABORT_LIMIT: Duration = Duration::from_secs(60);

impl Stream {
    /// Drops the queue and the unread error, and stops the running task. The stream is then as new.
    pub(super) fn abort(&self) -> Status {
        let mut queue = lock(&self.queue);
        queue.halt.set();
        // A host that waits for one of these must not go on while the running task does.
        let dropped = mem::take(&mut queue.tasks);
        self.changed.notify_all();
        queue = self.sleep_while(queue, Some(Instant::now() + ABORT_LIMIT), |queue| queue.running);
        drop(dropped);
        require!(!queue.running, ABORT_TIMEOUT, "the running task does not stop");
        order::host_saw(&queue.clock);
        (queue.done, queue.error, queue.halt) = (queue.submitted, None, Arc::default());
        queue.last_work = None;
        Ok(())
    }

    /// The vendor asks for a synchronize before a destroy, though its runtime waits. Force is for work that was given up.
    pub(super) fn report_if_busy(&self, force: bool) {
        let known = order::host_clock().get(self.actor);
        let queue = lock(&self.queue);
        let unseen =
            queue.last_work.clone().filter(|(.., step)| known < *step && !(force && queue.has_timed_out));
        drop(queue);
        if let Some((call, ..)) = unseen.filter(|_| self.health.check().is_ok()) {
            let (step, handle) = (Step::on_host(), self.handle);
            report(&format!(
                "{step} destroys stream {handle:#x}, which work queued by {call} still uses; synchronize or abort it first"
            ));
        }
    }

    pub fn destroy(&self, force: bool) -> Status {
        if !force {
            // The real call waits unless the context has failed, and tells nothing of a failed task.
            drop(self.drain(None));
        }
        STREAMS.remove(self.handle);
        callback::forget_stream(self.handle);
        graph::group::forget_stream(self.handle);
        let stopped = self.abort();
        let mut queue = lock(&self.queue);
        if queue.slot.take().is_some() && stopped.is_ok() {
            order::free_actor(self.actor, &queue.clock);
        }
        queue.halt.set();
        self.changed.notify_all();
        stopped
    }
}
