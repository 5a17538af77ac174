//! Orders one operation after all that conflicts with it.

use crate::Result;
use crate::stream::{Fence, Timeline, Use, discard_callbacks_later};
use crate::sync::LightGuard;
use crate::tracking::{Known, Point};
use std::sync::Arc;
use std::sync::atomic::Ordering::Release;

/// One operation while it is being queued, under the stream's lock. It counts as issued when this is dropped,
/// however it ended: a refused one may have written stamps and queued waits.
pub struct Operation<'a> {
    pub(super) timeline: &'a Arc<Timeline>,
    pub(super) known: LightGuard<'a, Known<Timeline>>,
    pub(super) count: u64,
}

impl Drop for Operation<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.timeline.issued.store(self.count, Release);
    }
}

/// A point on another device. No event can be waited for from there, so the host waits, without the lock.
type Remote = Point<Timeline>;

impl Operation<'_> {
    /// Issues it as an operation with no work, or takes it back, and keeps the lock.
    pub fn issue_if(mut self, counts: bool) -> Self {
        self.count -= u64::from(!counts);
        self.timeline.issued.store(self.count, Release);
        self
    }

    #[inline]
    pub(super) fn stamp(&mut self, uses: &[Use<'_>]) -> Result<Option<Remote>> {
        for used in uses {
            if let Some(of_pool) = used.of_pool() {
                used.check_pool()?;
                if let Some(remote) = self.stamp_one(&of_pool)? {
                    return Ok(Some(remote));
                }
            }
            if let Some(remote) = self.stamp_one(used)? {
                return Ok(Some(remote));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn stamp_one(&mut self, used: &Use<'_>) -> Result<Option<Remote>> {
        loop {
            let mut stamps = used.usage.stamps.lock();
            if stamps.renew(&used.access, self.timeline, self.count) {
                return Ok(None);
            }
            let Err(point) = stamps.stamp(&used.access, self.timeline, self.count, &self.known) else {
                return Ok(None);
            };
            drop(stamps);
            if !self.wait_for_point(&point, used.usage.noun)? {
                return Ok(Some(point));
            }
        }
    }

    /// False if the point is remote and not over. Its operation has been issued: it had a borrow or a gate that
    /// conflicts with this one's.
    pub(super) fn wait_for_point(&mut self, point: &Point<Timeline>, noun: &str) -> Result<bool> {
        let (other, context) = (&point.stream, &self.timeline.context);
        other.check_health(format_args!("{noun}, which another stream was using,"))?;
        if other.context.index != context.index && !point.is_complete() {
            return Ok(false);
        }
        let mut wait = || match point.is_complete() {
            true => Ok(false),
            false => match other.context.coming_from(context, || other.fence_after(point.count))? {
                Some(fence) => self.wait_for_fence(other, &fence).map(|()| true),
                None => Ok(false),
            },
        };
        let waits = match Arc::ptr_eq(&other.context, context) {
            true => wait()?,
            false => other.context.visit(wait).unwrap_or(Ok(false))?,
        };
        if !waits {
            // It is over, but may yet turn out to have failed.
            self.known.learn(point);
            self.timeline.publish(&self.known, self.count);
        }
        Ok(true)
    }

    /// The fence must be of this device, and its context open.
    pub fn wait_for_fence(&mut self, other: &Arc<Timeline>, fence: &Fence) -> Result<()> {
        if fence.behind_peer {
            self.timeline.before_communicating()?;
        }
        // SAFETY: the stream and the event are alive, and the stream's context is current.
        unsafe { call!(aclrtStreamWaitEvent(self.timeline.raw.0, fence.event.0)) }?;
        let point = Point { stream: other.clone(), count: fence.count };
        self.known.waited(self.timeline, &point, &fence.known);
        self.timeline.publish(&self.known, self.count);
        // An abort that came just now has missed this stream, which would wait for ever.
        if other.is_aborted() && !point.is_complete() {
            self.timeline.abort()?;
            discard_callbacks_later();
        }
        // An abort of this stream may have discarded the wait.
        self.timeline.check_health("the stream")
    }
}
