//! What other streams and the retired list see of a stream: its progress, its fences and its health.
//!
//! Methods that reach the vendor need the stream's context to be current, unless they say otherwise.

mod entrance;
mod fences;
mod signals;
mod sources;
mod turn;
mod wait;

pub use entrance::Found;
pub use fences::Fence;
pub use signals::Signal;

use crate::device::{Context, Handle};
use crate::sync::atomic::{AtomicBool, AtomicU64};
use crate::sync::{Light, Mutex};
use crate::tracking::{Known, Point, Progress, Sources};
use crate::{Error, ErrorKind, Result};
use fences::Fences;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::{Arc, OnceLock};
use std::{fmt, mem};
use turn::Turns;

pub struct Timeline {
    pub raw: Handle,
    pub context: Arc<Context>,
    /// Another library owns the stream, and queues work on it that is not counted here.
    pub is_borrowed: bool,
    /// The stream's lock, which covers the check of its health, the count, the stamps and the vendor call. No thread holds two.
    pub lock: Light<Known<Timeline>>,
    /// The operations whose vendor call has returned, refused ones too. Written under the stream's lock.
    pub issued: AtomicU64,
    completed: AtomicU64,
    /// The vendor has said that none of this many failed, though what they waited for may have.
    clean: AtomicU64,
    succeeded: AtomicU64,
    fences: Light<Fences>,
    /// A copy of what the stream has waited for, under a lock that is never held over a call.
    sources: Light<Sources<Timeline>>,
    turns: Turns,
    /// After a fault nothing more counts as complete, so what the stream was using stays allocated.
    fault: OnceLock<Error>,
    /// The last wait ran out of time.
    overdue: AtomicBool,
    aborted: AtomicBool,
    destroyed: AtomicBool,
    /// A poll has asked for a fence.
    wants_fence: AtomicBool,
    /// The last operation that has tasks on threads of the vendor's, which an abort does not stop.
    pub last_spread: AtomicU64,
    pub entrance: entrance::Entrance,
    signals: Mutex<signals::Signals>,
}

/// Destroyed streams can hold each other in a chain of any length, so this does not recurse.
impl Drop for Timeline {
    fn drop(&mut self) {
        let take = |timeline: &mut Self| {
            let mut points = mem::take(timeline.sources.get_mut()).known().into_points();
            points.extend(mem::take(timeline.lock.get_mut()).into_points());
            points
        };
        let mut points = take(self);
        while let Some(point) = points.pop() {
            points.extend(Arc::into_inner(point.stream).iter_mut().flat_map(take));
        }
    }
}

impl Progress for Timeline {
    fn may_be_held_up(&self) -> bool {
        self.is_behind_peer()
    }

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
    pub fn new(context: &Arc<Context>, raw: Handle, is_borrowed: bool) -> Self {
        context.streams_made.fetch_add(1, Relaxed);
        let (issued, completed, clean, succeeded, fences, sources, turns, fault, overdue) =
            Default::default();
        let (context, (aborted, destroyed, wants_fence, last_spread, entrance, signals)) =
            (context.clone(), Default::default());
        Self {
            raw,
            context,
            is_borrowed,
            lock: Light::default(),
            issued,
            completed,
            clean,
            succeeded,
            fences,
            sources,
            turns,
            fault,
            overdue,
            aborted,
            destroyed,
            wants_fence,
            last_spread,
            entrance,
            signals,
        }
    }

    /// What the stream has waited for.
    pub fn known(&self) -> Known<Self> {
        self.sources.lock().known()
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

    /// Keeps the first failure.
    pub fn poison(&self, error: &Error) {
        self.fault.get_or_init(|| error.clone());
    }

    pub fn mark_aborted(&self, why: &Error) {
        self.poison(why);
        self.aborted.store(true, SeqCst);
    }

    #[inline]
    pub fn is_aborted(&self) -> bool {
        self.aborted.load(SeqCst)
    }

    /// Why it was aborted, if it was.
    #[inline]
    pub fn why_aborted(&self) -> Option<&Error> {
        self.is_aborted().then(|| self.fault.get()).flatten()
    }

    /// Takes the outcome of a wait or a query. Any error but a timeout is a fault.
    fn observe<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| {
            if error.kind() != ErrorKind::Timeout {
                self.poison(&error);
            }
            // The vendor knows only of the abort, not of the deadline behind it.
            let is_cause =
                |fault: &&Error| error.kind() == ErrorKind::Aborted && fault.kind() == ErrorKind::Timeout;
            self.fault.get().filter(is_cause).cloned().unwrap_or(error)
        })
    }

    /// The host has seen that this many operations are over.
    pub fn advance(&self, count: u64) {
        if self.fault.get().is_none() {
            self.completed.fetch_max(count, Release);
        }
    }

    /// What has succeeded is also over, whatever has failed since.
    fn succeed(&self, count: u64) {
        self.completed.fetch_max(count, Release);
        self.succeeded.fetch_max(count, Release);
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

    /// Called under the stream's lock. Puts what destroyed streams had waited for in their place, since all that is
    /// still open about them is how that went. Gives what the stream then knows.
    #[cold]
    pub fn forget_destroyed(self: &Arc<Self>) -> Known<Self> {
        let mut sources = self.sources.lock();
        sources.substitute(self, |other| {
            let is_done = other.destroyed.load(Acquire) && other.fault.get().is_none();
            is_done.then(|| other.sources.lock().of(u64::MAX))
        });
        sources.known()
    }

    /// Called under the stream's lock when operation `count` has learnt something, for later fences and waits.
    pub fn publish(&self, known: &Known<Self>, count: u64) {
        self.sources.lock().update(known, count);
    }
}
