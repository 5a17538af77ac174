//! Aborting a stream, and those that would wait for it for ever.

use super::Timeline;
use super::registry::{all_timelines, timelines_on};
use crate::device::Handle;
use crate::error::warn;
use crate::tracking::{Point, Progress};
use crate::{Error, ErrorKind, Result};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

impl Timeline {
    /// Aborts this stream and those that wait for its unfinished work. Any context may be current.
    pub fn abort(self: &Arc<Self>) -> Result<()> {
        let [why, indirect] = ["the stream was aborted", "a stream that this one waited for was aborted"]
            .map(|why| Error::new(ErrorKind::Aborted, why));
        self.abort_all(timelines_on(self.context.index), &why, &indirect, false)
    }

    /// The same for a missed deadline, which is then the error of the threads that wait. No one is there to record the
    /// notifies that these streams would have, so their waiters are aborted too.
    pub fn abort_for(self: &Arc<Self>, expiry: &Error) {
        // The vendor's own streams may still be waiting, and would go on if the peer came after all.
        self.context.strand(expiry);
        let indirect = expiry.clone().prefixed("work that this stream waited for failed");
        let aborted = self.context.with_current(|| self.abort_all(all_timelines(), expiry, &indirect, true));
        aborted.unwrap_or_else(|error| warn(&error.prefixed("cannot stop work that missed its deadline")));
        super::discard_callbacks_later();
    }

    fn abort_all(
        self: &Arc<Self>,
        mut rest: Vec<Arc<Self>>,
        why: &Error,
        indirect: &Error,
        by_notifies: bool,
    ) -> Result<()> {
        let mut outcome = self.abort_alone(why);
        rest.retain(|other| !Arc::ptr_eq(other, self));
        let mut aborted = vec![self.clone()];
        while let Some(source) = aborted.pop() {
            if by_notifies {
                source.lose_signals(why);
            }
            let is_stuck = |other: &mut Arc<Self>| {
                let is_unfinished = |point: &Point<Self>| {
                    Arc::ptr_eq(&point.stream, &source) && point.count > source.completed()
                };
                other.known().into_points().iter().any(is_unfinished)
                    || by_notifies && other.awaits_lost_signal()
            };
            for other in rest.extract_if(.., is_stuck) {
                outcome = outcome.and(other.abort_alone(indirect));
                aborted.push(other);
            }
        }
        outcome
    }

    fn abort_alone(&self, why: &Error) -> Result<()> {
        // What is known to be over by now holds no other stream up.
        self.poll_now();
        // Before the call, so that nothing that the abort ends counts as complete.
        self.mark_aborted(why);
        // SAFETY: each use below says why the stream is alive.
        let abort = || self.context.with_current(|| unsafe { call!(aclrtStreamAbort(self.raw.0)) });
        if !self.is_connecting.load(SeqCst) {
            return self.unless_destroyed(abort).unwrap_or(Ok(()));
        }
        // A collective is still on its way to the stream. It must not run, or the peers would get the stale input
        // that the discarded work should have written.
        self.context.strand(why);
        loop {
            // It is not destroyed while the closure runs.
            let Some(aborted) = self.unless_destroyed(abort) else { return Ok(()) };
            aborted?;
            if self.dismiss_waiters() {
                // The stream of a stranded context is never destroyed.
                return abort().and_then(|()| self.context.with_current(|| plug(self.raw)));
            }
        }
    }
}

/// Keeps all that is later queued on a stream from running. The context must be current, and stranded.
pub(crate) fn plug(stream: Handle) -> Result<()> {
    let mut event = std::ptr::null_mut();
    // SAFETY: the pointer is valid, and the stream is alive. A wait for this kind of event lasts until it is recorded.
    unsafe {
        call!(aclrtCreateEventWithFlag(&mut event, acl_sys::ACL_EVENT_SYNC))?;
        call!(aclrtStreamWaitEvent(stream.0, event))
    }
}
