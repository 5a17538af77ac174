//! The bookkeeping of asynchronous work. Nothing here calls the vendor or takes a lock.
//!
//! A stream numbers its operations from 1. A [`Point`] is one such operation and all before it. Memory
//! carries [`Stamps`], the points that use its bytes, and a stream keeps the points that it has waited for
//! as [`Known`]. An operation may go ahead when each conflicting stamp is known or its own stream's. A
//! write is forgotten when it has succeeded, not when it is merely complete, so a failure can be followed to
//! all who used its results. What is dropped while stamped waits in [`Retired`].

mod retired;
mod sources;
#[cfg(test)]
mod tests;

pub use retired::Retired;
pub use sources::Sources;

use std::ops::Range;
use std::sync::Arc;

/// An allocation keeps this many stamps for each stream and kind of access before it merges old ones.
const STAMPS_PER_STREAM: usize = 16;

/// The same for one that [may be held up](Progress::may_be_held_up). The vendor's queue is shorter, so older ones are over.
const STAMPS_PER_HELD_STREAM: usize = 4096;

/// A stream. Its identity is its `Arc`, which each point holds, so an identity is never reused.
pub trait Progress {
    /// The host has seen this many operations finish. It never decreases.
    fn completed(&self) -> u64;
    /// It has also seen that this many of them did not fail, nor did what they waited for. It never
    /// decreases, and is at most `completed`.
    fn succeeded(&self) -> u64;

    /// Whether it may be waiting for what another stream has yet to do. A needless wait for it would then never end.
    fn may_be_held_up(&self) -> bool {
        false
    }
}

pub struct Point<S> {
    pub stream: Arc<S>,
    pub count: u64,
}

impl<S> Clone for Point<S> {
    fn clone(&self) -> Self {
        Self { stream: self.stream.clone(), count: self.count }
    }
}

impl<S: Progress> Point<S> {
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.count <= self.stream.completed()
    }

    #[inline]
    pub fn has_succeeded(&self) -> bool {
        self.count <= self.stream.succeeded()
    }

    #[inline]
    fn is_on(&self, stream: &Arc<S>) -> bool {
        Arc::ptr_eq(&self.stream, stream)
    }
}

/// A set of points, as the latest of each stream.
pub struct Known<S>(Vec<Point<S>>);

impl<S> Default for Known<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S> Clone for Known<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S: Progress> Known<S> {
    #[inline]
    pub fn covers(&self, point: &Point<S>) -> bool {
        point.has_succeeded()
            || self.0.iter().any(|known| known.is_on(&point.stream) && known.count >= point.count)
    }

    pub fn learn(&mut self, point: &Point<S>) {
        if !self.covers(point) {
            self.0.retain(|known| !known.is_on(&point.stream) && !known.has_succeeded());
            self.0.push(point.clone());
        }
    }

    /// `me` has waited for `point`, and so for what that stream knew by then.
    pub fn waited(&mut self, me: &Arc<S>, point: &Point<S>, theirs: &Self) {
        theirs.0.iter().chain([point]).filter(|point| !point.is_on(me)).for_each(|point| self.learn(point));
    }

    pub fn is_complete(&self) -> bool {
        self.0.iter().all(Point::is_complete)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn into_points(self) -> Vec<Point<S>> {
        self.0
    }
}

#[derive(Clone, Debug)]
pub struct Access {
    pub bytes: Range<usize>,
    pub write: bool,
    /// A write by work that orders itself with others of its kind, as kernels do by signals.
    pub is_joint: bool,
}

impl Access {
    /// Conflicts with every access of any bytes.
    pub const WHOLE: Self = Self::new(0..usize::MAX, true);

    #[inline]
    pub const fn new(bytes: Range<usize>, write: bool) -> Self {
        Self { bytes, write, is_joint: false }
    }

    pub const fn joint(bytes: Range<usize>) -> Self {
        Self { bytes, write: true, is_joint: true }
    }

    #[inline]
    pub fn conflicts(&self, other: &Self) -> bool {
        (self.write || other.write)
            && !(self.is_joint && other.is_joint)
            && self.bytes.start < other.bytes.end
            && other.bytes.start < self.bytes.end
    }

    /// Whatever conflicts with `other` conflicts with this.
    #[inline]
    pub fn includes(&self, other: &Self) -> bool {
        (self.write || !other.write)
            && (other.is_joint || !self.is_joint)
            && self.bytes.start <= other.bytes.start
            && other.bytes.end <= self.bytes.end
    }
}

struct Stamp<S> {
    access: Access,
    point: Point<S>,
}

impl<S: Progress> Stamp<S> {
    /// A read that has failed leaves no bad data here, so it need only be over.
    #[inline]
    fn is_spent(&self) -> bool {
        if self.access.write { self.point.has_succeeded() } else { self.point.is_complete() }
    }

    #[inline]
    fn is_before(&self, stream: &Arc<S>, known: &Known<S>) -> bool {
        self.point.is_on(stream) || self.is_spent() || known.covers(&self.point)
    }
}

/// The queued uses of one allocation, oldest first.
pub struct Stamps<S>(Vec<Stamp<S>>);

impl<S> Default for Stamps<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Progress> Stamps<S> {
    /// Notes that operation `count` of `stream` makes an access, or gives a point that it must wait for first.
    #[inline]
    pub fn stamp(
        &mut self,
        access: &Access,
        stream: &Arc<S>,
        count: u64,
        known: &Known<S>,
    ) -> Result<(), Point<S>> {
        // One stream working on one buffer is the common case.
        if let [only] = &mut self.0[..]
            && only.point.is_on(stream)
            && access.includes(&only.access)
        {
            (only.access, only.point.count) = (access.clone(), count);
            return Ok(());
        }
        if let Some(point) = self.obstacle(access, stream, known) {
            return Err(point);
        }
        let replaced = |stamp: &Stamp<S>| access.includes(&stamp.access) && stamp.is_before(stream, known);
        self.0.retain(|stamp| !(stamp.is_spent() || replaced(stamp)));
        if self.0.len() >= STAMPS_PER_STREAM {
            self.merge_oldest(stream, access, count);
        }
        self.0.push(Stamp { access: access.clone(), point: Point { stream: stream.clone(), count } });
        Ok(())
    }

    /// A point that `stream` must wait for before the access. It is the newest, which may cover the rest.
    #[inline]
    pub fn obstacle(&self, access: &Access, stream: &Arc<S>, known: &Known<S>) -> Option<Point<S>> {
        let found =
            self.0.iter().rfind(|stamp| stamp.access.conflicts(access) && !stamp.is_before(stream, known));
        found.map(|stamp| stamp.point.clone())
    }

    /// A merged stamp covers bytes that its operation does not borrow, so operation `now`, which the vendor
    /// has not been given yet, is left alone: another thread could not wait for it.
    fn merge_oldest(&mut self, stream: &Arc<S>, like: &Access, now: u64) {
        let alike = |stamp: &Stamp<S>| {
            let is_same_kind = (stamp.access.write, stamp.access.is_joint) == (like.write, like.is_joint);
            stamp.point.is_on(stream) && is_same_kind && stamp.point.count < now
        };
        let most = if stream.may_be_held_up() { STAMPS_PER_HELD_STREAM } else { STAMPS_PER_STREAM };
        while self.0.len() >= most && self.0.iter().filter(|stamp| alike(stamp)).count() >= most {
            let Some(oldest) = self.0.iter().position(alike) else { return };
            let oldest = self.0.remove(oldest).access.bytes;
            let Some(next) = self.0.iter_mut().find(|stamp| alike(stamp)) else { return };
            let bytes = &mut next.access.bytes;
            *bytes = bytes.start.min(oldest.start)..bytes.end.max(oldest.end);
        }
    }

    /// Whether the host could make this access right now.
    pub fn allow(&self, access: &Access) -> bool {
        self.0.iter().all(|stamp| !stamp.access.conflicts(access) || stamp.point.is_complete())
    }

    /// The points that must be over before the host makes this access.
    pub fn conflicts<'a>(&'a self, access: &'a Access) -> impl Iterator<Item = &'a Point<S>> {
        self.0
            .iter()
            .filter(|stamp| stamp.access.conflicts(access) && !stamp.is_spent())
            .map(|stamp| &stamp.point)
    }

    /// Prepares for a new owner of the first `bytes`, who must come after all that is still running. One stamp for
    /// each stream is left.
    #[inline]
    pub fn hand_on(&mut self, bytes: usize) {
        self.0.retain(|stamp| !stamp.point.is_complete());
        for at in (0..self.0.len()).rev() {
            let Point { stream, count } = &self.0[at].point;
            if self.0[at + 1..].iter().any(|later| later.point.is_on(stream) && later.point.count >= *count) {
                self.0.remove(at);
            } else {
                self.0[at].access = Access::new(0..bytes, true);
            }
        }
    }

    /// The stream of the newest stamp.
    #[inline]
    pub fn last_stream(&self) -> Option<&Arc<S>> {
        self.0.last().map(|stamp| &stamp.point.stream)
    }

    /// What must finish before the allocation is freed.
    pub fn pending(&self) -> Known<S> {
        let mut pending = Known::default();
        self.0.iter().for_each(|stamp| pending.learn(&stamp.point));
        pending
    }
}
