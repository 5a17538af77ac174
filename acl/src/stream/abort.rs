//! Aborting a stream, and those that would wait for it for ever.

use super::Timeline;
use super::registry::{all_timelines, timelines_on};
use super::timeline::Found;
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
        let aborted = self.context.finish(|| self.abort_all(all_timelines(), expiry, &indirect, true));
        aborted.unwrap_or_else(|error| warn(&error.prefixed("cannot stop work that was given up")));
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
        if self.last_spread.load(SeqCst) > self.completed() {
            self.context.strand(why);
        }
        // Before the call, so that nothing that the abort ends counts as complete.
        self.mark_aborted(why);
        // SAFETY: the stream is not destroyed while this runs.
        let abort = || self.context.finish(|| unsafe { call!(aclrtStreamAbort(self.raw.0)) });
        match self.inspect_entrance() {
            Found::Clear => return self.unless_destroyed(abort).unwrap_or(Ok(())),
            Found::Barred => return Ok(()),
            Found::Stuck => self.context.strand(why),
        }
        self.context.finish(|| {
            // The vendor cannot do the two as one, so nothing else comes between them.
            let plug = Plug::new()?;
            let bar = || abort().and_then(|()| plug.insert(self.raw));
            // A thread that was about to wait may have got behind the plug.
            while self.unless_destroyed(bar).transpose()?.is_some() && !self.dismiss_waiters() {}
            Ok(())
        })
    }
}

/// An event that is never recorded. It is only for a stranded context, which must be current.
pub(crate) struct Plug(Handle);

impl Plug {
    pub fn new() -> Result<Self> {
        let mut event = std::ptr::null_mut();
        // SAFETY: the pointer is valid. A wait for this kind of event lasts until it is recorded.
        unsafe { call!(aclrtCreateEventWithFlag(&mut event, acl_sys::ACL_EVENT_SYNC)) }
            .map(|()| Self(Handle(event)))
    }

    /// Keeps all that is later queued on a live stream from running.
    pub fn insert(&self, stream: Handle) -> Result<()> {
        // SAFETY: both are alive.
        unsafe { call!(aclrtStreamWaitEvent(stream.0, self.0.0)) }
    }
}
