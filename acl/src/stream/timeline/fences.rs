//! The events that show how far a stream is, to the host and to other streams.

use super::Timeline;
use super::wait::milliseconds;
use crate::Result;
use crate::device::{Context, Handle};
use crate::stream::registry;
use crate::sync::LightGuard;
use crate::tracking::{Known, Progress};
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::time::Duration;

/// A stream that is never synchronized drops its finished fences each time it has this many more.
const FENCES_BETWEEN_CHECKS: usize = 64;
/// It keeps this many to record again, with their events.
const MOST_SPARES: usize = 2 * FENCES_BETWEEN_CHECKS;

/// Another thread records a fence under this lock alone, since the stream's own lock may be held for as long
/// as a peer takes. Only the event pool's lock and that of `sources` are taken under it.
#[derive(Default)]
pub struct Fences {
    /// By rising count. None is dropped until it is complete.
    list: VecDeque<Arc<Fence>>,
    /// Complete, untimed and no one else's, and they know nothing.
    spares: Vec<Arc<Fence>>,
    /// The latest operation that may wait for someone else.
    communicating: u64,
}

/// An event that is reached once `count` operations of a stream are done.
pub struct Fence {
    pub event: Handle,
    pub count: u64,
    /// What the stream had waited for by then.
    pub known: Known<Timeline>,
    /// Whether reaching it may depend on another rank.
    pub behind_peer: bool,
    pub is_timed: bool,
    context: Arc<Context>,
}

impl Drop for Fence {
    fn drop(&mut self) {
        self.context.return_event(self.event, self.is_timed);
    }
}

impl Handle {
    /// # Safety
    ///
    /// This must be a live event of a live context.
    pub unsafe fn query_event(self) -> Result<bool> {
        let mut status = acl_sys::ACL_EVENT_RECORDED_STATUS_NOT_READY;
        // SAFETY: the caller's condition, and the pointer is valid.
        unsafe { call!(aclrtQueryEventStatus(self.0, &mut status)) }?;
        Ok(status == acl_sys::ACL_EVENT_RECORDED_STATUS_COMPLETE)
    }

    /// # Safety
    ///
    /// This must be a live event of a live context.
    pub unsafe fn wait_for_event(self, limit: Option<Duration>) -> Result<()> {
        // SAFETY: the caller's condition.
        unsafe { call!(aclrtSynchronizeEventWithTimeout(self.0, milliseconds(limit))) }
    }
}

impl Timeline {
    /// Whether the stream has reached a fence of its own. Its context must be open, but need not be current.
    pub fn has_reached(&self, fence: &Fence) -> Result<bool> {
        // SAFETY: the fence owns the event.
        self.ask_about(fence, || unsafe { fence.event.query_event() })
    }

    /// Waits for a fence of this stream. Its context must be open, but need not be current.
    pub fn reach(&self, fence: &Fence, limit: Option<Duration>) -> Result<()> {
        // SAFETY: the fence owns the event.
        self.ask_about(fence, || unsafe { fence.event.wait_for_event(limit) }.map(|()| true)).map(drop)
    }

    fn ask_about(&self, fence: &Fence, is_reached: impl FnOnce() -> Result<bool>) -> Result<bool> {
        self.check_health("the stream")?;
        let reached = self.observe(is_reached())?;
        // An abort may have ended the wait.
        self.check_health("the stream")?;
        if reached {
            self.advance(fence.count);
        }
        Ok(reached)
    }

    /// Waits until operation `count`, which has been issued, is over. It needs no handle to the stream's device.
    pub fn reach_count(&self, count: u64, limit: Option<Duration>) -> Result<()> {
        if self.completed() >= count {
            return Ok(());
        }
        let wait = || {
            self.check_health("the stream")?;
            self.fence_after(count)?.map_or(Ok(()), |fence| self.reach(&fence, limit))
        };
        self.context.visit(|| self.context.with_current(wait)).unwrap_or(Ok(()))
    }

    /// Learns how far the stream is, and sees to it that a later poll can learn of `count`. An error is kept
    /// as the stream's fault, for its next use to return. It never blocks, and any context may be current.
    pub fn poll(&self, count: u64) {
        // A stream that is never idle shows its progress only through a fence. Recording one blocks while the queue
        // is full, so that is left to the stream's next operation.
        if self.look(count).is_some_and(|fences| fences.list.is_empty()) {
            self.wants_fence.store(true, Relaxed);
        }
    }

    /// Called under the stream's lock, before an operation.
    #[inline(always)]
    pub fn fence_if_wanted(&self) -> Result<()> {
        if self.wants_fence.load(Relaxed) { self.fence_as_wanted() } else { Ok(()) }
    }

    #[cold]
    fn fence_as_wanted(&self) -> Result<()> {
        self.wants_fence.store(false, Relaxed);
        self.fence_after(self.issued.load(Relaxed)).map(drop)
    }

    /// Whether all that has been issued is found to be over. It never blocks, and any context may be current.
    pub fn poll_now(&self) -> bool {
        let issued = self.issued.load(Acquire);
        self.look(issued);
        self.completed() >= issued
    }

    /// Asks the vendor, and gives the fences if the stream is healthy and has not reached `count`.
    fn look(&self, count: u64) -> Option<LightGuard<'_, Fences>> {
        let is_open = || self.fault.get().is_none() && self.completed() < count;
        let mut fences = self.fences.try_lock().filter(|_| is_open())?;
        let issued = self.issued.load(Acquire);
        // SAFETY: the stream is not complete, so it is not destroyed while we hold the lock.
        if unsafe { self.query() } {
            self.advance(issued);
        }
        self.check_fences(&mut fences);
        is_open().then_some(fences)
    }

    pub(super) fn prune_fences(&self) {
        self.fences.try_lock().iter_mut().for_each(|fences| self.prune(fences));
    }

    #[inline(always)]
    fn prune(&self, fences: &mut Fences) {
        while fences.list.front().is_some_and(|first| first.count <= self.completed())
            && let Some(mut first) = fences.list.pop_front()
        {
            if fences.spares.len() < MOST_SPARES
                && let Some(Fence { known, is_timed: false, .. }) = Arc::get_mut(&mut first)
            {
                known.clear();
                fences.spares.push(first);
            }
        }
    }

    /// Fences are reached in order, so a search finds the last one that is.
    #[inline(never)]
    fn check_fences(&self, fences: &mut Fences) {
        self.prune(fences);
        let _ = fences.list.partition_point(|fence| matches!(self.has_reached(fence), Ok(true)));
        self.prune(fences);
    }

    fn blank_fence(&self, is_timed: bool) -> Result<Arc<Fence>> {
        let (event, known, context) =
            (self.context.take_event(is_timed)?, Known::default(), self.context.clone());
        Ok(Arc::new(Fence { event, count: 0, known, behind_peer: false, is_timed, context }))
    }

    /// The stream must be alive. The caller lists the fence, unless an earlier one is as far.
    #[inline(always)]
    fn record(&self, fences: &mut Fences, is_timed: bool) -> Result<Arc<Fence>> {
        self.prune(fences);
        if fences.list.len() % FENCES_BETWEEN_CHECKS == FENCES_BETWEEN_CHECKS - 1 {
            self.check_fences(fences);
        }
        let spare = if is_timed { None } else { fences.spares.pop() };
        let mut fence = spare.map_or_else(|| self.blank_fence(is_timed), Ok)?;
        let new = Arc::get_mut(&mut fence).expect("a spare has no other owner");
        new.count = self.issued.load(Acquire);
        self.sources.lock().copy_to(&mut new.known);
        new.behind_peer = fences.communicating > self.completed();
        // SAFETY: the event is ours. Each caller has a `Stream`, or saw under the lock that it is not complete.
        unsafe { call!(aclrtRecordEvent(new.event.0, self.raw.0)) }?;
        Ok(fence)
    }

    fn record_and_share(&self, fences: &mut Fences, is_timed: bool) -> Result<Arc<Fence>> {
        let fence = self.record(fences, is_timed)?;
        if fences.list.back().map_or(self.completed(), |last| last.count) < fence.count {
            fences.list.push_back(fence.clone());
        }
        Ok(fence)
    }

    /// A new fence after all that has been issued. The caller keeps the stream alive.
    pub fn record_now(&self, is_timed: bool) -> Result<Arc<Fence>> {
        self.record_and_share(&mut self.fences.lock(), is_timed)
    }

    /// The earliest fence after operation `count`, which has been issued; `None` if that is complete.
    pub fn fence_after(&self, count: u64) -> Result<Option<Arc<Fence>>> {
        let mut fences = self.fences.lock();
        if self.completed() >= count {
            return Ok(None);
        }
        if fences.list.back().is_none_or(|last| last.count < count) {
            return self.record_and_share(&mut fences, false).map(Some);
        }
        Ok(Some(fences.list[fences.list.partition_point(|fence| fence.count < count)].clone()))
    }

    /// Called under the stream's lock, before it is given anything that may wait for someone else.
    ///
    /// A fence recorded later would land behind that, and two ranks could then wait for each other.
    #[inline(always)]
    pub fn before_communicating(&self) -> Result<()> {
        let mut fences = self.fences.lock();
        let issued = self.issued.load(Relaxed);
        if self.context.streams_made.load(Relaxed) > 1 || registry::has_several() {
            self.fence_up_to(issued, &mut fences)?;
        }
        fences.communicating = issued + 1;
        Ok(())
    }

    fn fence_up_to(&self, issued: u64, fences: &mut Fences) -> Result<()> {
        if fences.list.back().map_or(0, |last| last.count).max(self.completed()) < issued {
            let fence = self.record(fences, false)?;
            fences.list.push_back(fence);
        }
        Ok(())
    }

    /// Whether work that waits for a peer is not known to be over.
    pub(super) fn is_behind_peer(&self) -> bool {
        self.fences.lock().communicating > self.completed()
    }
}
