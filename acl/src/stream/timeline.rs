//! What other streams and the retired list see of a stream: its progress, its fences and its health.
//!
//! All methods that reach the vendor need the stream's context to be current.

mod sources;
mod turn;
mod wait;

use crate::device::{Context, Handle};
use crate::error::warn;
use crate::tracking::{Known, Point, Progress, Sources};
use crate::{Error, ErrorKind, Result, lock, try_lock};
use std::collections::VecDeque;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};
use std::{fmt, ptr};
use turn::Turns;

/// A stream that is never synchronized drops its finished fences each time it has this many more.
const FENCES_BETWEEN_CHECKS: usize = 64;

pub struct Timeline {
    pub raw: Handle,
    pub context: Arc<Context>,
    /// The operations whose vendor call has returned, refused ones too. Written under the stream's lock.
    pub issued: AtomicU64,
    completed: AtomicU64,
    /// The vendor has said that none of this many failed, though what they waited for may have.
    clean: AtomicU64,
    succeeded: AtomicU64,
    fences: Mutex<Fences>,
    /// A copy of what the stream has waited for, under a lock that is never held over a call.
    sources: Mutex<Sources<Timeline>>,
    turns: Turns,
    /// After a fault nothing more counts as complete, so what the stream was using stays allocated.
    fault: OnceLock<Error>,
    /// The last wait ran out of time.
    overdue: AtomicBool,
}

/// Another thread records a fence under this lock alone, since the stream's own lock may be held for as long
/// as a peer takes. Only the event pool's lock and that of `sources` are taken under it.
#[derive(Default)]
struct Fences {
    /// By rising count. None is dropped until it is complete.
    list: VecDeque<Arc<Fence>>,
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
    context: Arc<Context>,
}

impl Fence {
    fn is_reached(&self) -> Result<bool> {
        let mut status = acl_sys::ACL_EVENT_RECORDED_STATUS_NOT_READY;
        // SAFETY: the event is alive, and the pointer is valid.
        unsafe { call!(aclrtQueryEventStatus(self.event.0, &mut status)) }?;
        Ok(status == acl_sys::ACL_EVENT_RECORDED_STATUS_COMPLETE)
    }
}

impl Drop for Fence {
    fn drop(&mut self) {
        self.context.return_event(self.event);
    }
}

impl Progress for Timeline {
    #[inline]
    fn completed(&self) -> u64 {
        self.completed.load(Acquire)
    }

    #[inline]
    fn succeeded(&self) -> u64 {
        self.succeeded.load(Acquire)
    }
}

impl Timeline {
    pub fn create(context: &Arc<Context>) -> Result<Self> {
        let mut raw = ptr::null_mut();
        // SAFETY: the pointer is valid.
        unsafe { call!(aclrtCreateStream(&mut raw)) }?;
        context.streams_made.fetch_add(1, Relaxed);
        let (issued, completed, clean, succeeded, fences, sources, turns, fault, overdue) =
            Default::default();
        let (raw, context) = (Handle(raw), context.clone());
        Ok(Self { raw, context, issued, completed, clean, succeeded, fences, sources, turns, fault, overdue })
    }

    /// All that has been issued.
    pub fn now(self: &Arc<Self>) -> Known<Self> {
        let mut now = Known::default();
        now.learn(&Point { stream: self.clone(), count: self.issued.load(Acquire) });
        now
    }

    #[inline]
    pub fn check_health(&self, subject: impl fmt::Display) -> Result<()> {
        self.fault.get().map_or(Ok(()), |fault| Err(fault.poisons(subject)))
    }

    /// Takes the outcome of a wait or a query. Any error but a timeout is a fault.
    fn observe<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.inspect_err(|error| {
            if error.kind() != ErrorKind::Timeout {
                self.fault.get_or_init(|| error.clone());
            }
        })
    }

    fn advance(&self, count: u64) {
        if self.fault.get().is_none() {
            self.completed.fetch_max(count, Release);
        }
    }

    /// Whether the vendor says that the stream is idle.
    ///
    /// # Safety
    ///
    /// The stream must be alive.
    unsafe fn query(&self) -> bool {
        let mut status = acl_sys::ACL_STREAM_STATUS_NOT_READY;
        // SAFETY: the caller's condition, and the pointer is valid.
        let asked = self.observe(unsafe { call!(aclrtStreamQuery(self.raw.0, &mut status)) });
        asked.is_ok() && status == acl_sys::ACL_STREAM_STATUS_COMPLETE
    }

    /// Waits for a fence of this stream, or only asks. True if it is reached.
    pub fn reach(&self, fence: &Fence, wait: bool) -> Result<bool> {
        self.check_health("the event's stream")?;
        let reached = self.observe(match wait {
            // SAFETY: the event is alive.
            true => unsafe { call!(aclrtSynchronizeEvent(fence.event.0)) }.map(|()| true),
            false => fence.is_reached(),
        })?;
        if reached {
            self.advance(fence.count);
        }
        Ok(reached)
    }

    /// Learns how far the stream is, and sees to it that a later poll can learn of `count`. An error is kept
    /// as the stream's fault, for its next use to return.
    pub fn poll(&self, count: u64) {
        let Some(mut fences) = try_lock(&self.fences) else { return };
        if self.fault.get().is_some() || self.completed() >= count {
            return;
        }
        let issued = self.issued.load(Acquire);
        // SAFETY: the stream is not complete, so it is not destroyed while we hold the lock.
        if unsafe { self.query() } {
            self.advance(issued);
        }
        self.check_fences(&mut fences);
        // A stream that is never idle shows its progress only through a fence.
        if self.completed() < count && fences.list.is_empty() && self.fault.get().is_none() {
            self.record(&mut fences).map_or_else(|error| warn(&self.context.label(error)), drop);
        }
    }

    fn prune(&self, fences: &mut Fences) {
        let complete = fences.list.partition_point(|fence| fence.count <= self.completed());
        fences.list.drain(..complete);
    }

    /// Fences are reached in order, so a search finds the last one that is.
    fn check_fences(&self, fences: &mut Fences) {
        self.prune(fences);
        let _ = fences.list.partition_point(|fence| matches!(self.reach(fence, false), Ok(true)));
        self.prune(fences);
    }

    /// The stream must be alive.
    fn record(&self, fences: &mut Fences) -> Result<Arc<Fence>> {
        if fences.list.len() % FENCES_BETWEEN_CHECKS == FENCES_BETWEEN_CHECKS - 1 {
            self.check_fences(fences);
        }
        let fence = Arc::new(Fence {
            event: self.context.take_event()?,
            count: self.issued.load(Acquire),
            known: lock(&self.sources).known(),
            behind_peer: fences.communicating > self.completed(),
            context: self.context.clone(),
        });
        // SAFETY: the event is ours. Each caller has a `Stream`, or saw under the lock that it is not complete.
        unsafe { call!(aclrtRecordEvent(fence.event.0, self.raw.0)) }?;
        if fences.list.back().map_or(self.completed(), |last| last.count) < fence.count {
            fences.list.push_back(fence.clone());
        }
        Ok(fence)
    }

    /// A new fence after all that has been issued. The caller keeps the stream alive.
    pub fn record_now(&self) -> Result<Arc<Fence>> {
        self.record(&mut lock(&self.fences))
    }

    /// The earliest fence after operation `count`, which has been issued; `None` if that is complete.
    pub fn fence_after(&self, count: u64) -> Result<Option<Arc<Fence>>> {
        let mut fences = lock(&self.fences);
        if self.completed() >= count {
            return Ok(None);
        }
        match fences.list.get(fences.list.partition_point(|fence| fence.count < count)) {
            Some(fence) => Ok(Some(fence.clone())),
            None => self.record(&mut fences).map(Some),
        }
    }

    /// Called under the stream's lock, before it is given anything that may wait for someone else.
    ///
    /// A fence recorded later would land behind that, and two ranks could then wait for each other.
    #[inline]
    pub fn before_communicating(&self) -> Result<()> {
        let mut fences = lock(&self.fences);
        let issued = self.issued.load(Relaxed);
        let fenced = fences.list.back().map_or(0, |last| last.count).max(self.completed());
        if fenced < issued && self.context.streams_made.load(Relaxed) > 1 {
            self.record(&mut fences)?;
        }
        fences.communicating = issued + 1;
        Ok(())
    }

    /// Called under the stream's lock when operation `count` has learnt something, for later fences and waits.
    pub fn publish(&self, known: &Known<Self>, count: u64) {
        lock(&self.sources).update(known, count);
    }
}
