//! The bookkeeping of asynchronous work. Nothing here calls the vendor or takes a lock.
//!
//! A stream numbers its operations from 1. A [`Point`] is one such operation and all before it. Memory
//! carries [`Stamps`], the points that use its bytes, and a stream keeps the points that it has waited for
//! as [`Known`]. An operation may go ahead when each conflicting stamp is known or its own stream's. A
//! write is forgotten when it has succeeded, not when it is merely complete, so a failure can be followed to
//! all who used its results. What is dropped while stamped waits in [`Retired`].

mod retired;
mod sources;
mod stamps;
#[cfg(test)]
mod tests;

pub use retired::Retired;
pub use sources::Sources;
pub use stamps::Stamps;

use std::ops::Range;
use std::sync::Arc;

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
        if point.has_succeeded() {
            return;
        }
        match self.0.iter_mut().find(|known| known.is_on(&point.stream)) {
            Some(known) => known.count = known.count.max(point.count),
            None => {
                self.0.retain(|known| !known.has_succeeded());
                self.0.push(point.clone());
            }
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

    /// Keeps the room.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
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

impl PartialEq for Access {
    /// Every operation asks this of each of its buffers. Unlike the derived one, it reads both flags at once.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let flags = |access: &Self| u16::from_ne_bytes([access.write.into(), access.is_joint.into()]);
        self.bytes == other.bytes && flags(self) == flags(other)
    }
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

    /// Tells reads, writes and joint writes apart, from 0 to 2.
    #[inline]
    fn kind(&self) -> usize {
        usize::from(self.write) + usize::from(self.is_joint)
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
