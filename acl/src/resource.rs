//! Tracking for a vendor object that is not memory, such as a communicator.

use crate::stream::{Hold, Owner, Timeline, Usage};
use crate::tracking::{Access, Point};
use crate::{Device, Error, Result, Stream, Use};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

/// Holds a value whose `Drop` destroys the object. That runs after its last queued use and its last graph, with its
/// device current, and before the stream of that use is destroyed. The value must hold no handle of this crate.
pub struct Tracked<T: Send + 'static> {
    usage: Arc<Usage>,
    last_stream: Option<Arc<Owner>>,
    value: PhantomData<fn() -> T>,
    device: Device,
}

/// From [`Tracked::keep`]. It keeps no device open.
#[derive(Clone)]
#[allow(missing_debug_implementations)]
pub struct Kept {
    _usage: Arc<Usage>,
}

/// All that a stream has been given so far. It keeps no device open.
#[allow(missing_debug_implementations)]
pub struct Mark(Vec<Point<Timeline>>);

impl Mark {
    /// Records a fence now, since one that is recorded later may come behind work that waits for the waiter.
    pub fn of(stream: &Stream) -> Self {
        let points = stream.timeline().now().into_points();
        let fence = || points.iter().try_for_each(|point| point.stream.fence_after(point.count).map(drop));
        // The wait tries again, and gives the error.
        drop(stream.device().context().finish(fence));
        Self(points)
    }

    /// Any context may be current. After an error the work may still run.
    pub fn wait(&self, limit: Duration) -> Result<()> {
        self.0.iter().try_for_each(|point| point.stream.reach_count(point.count, Some(limit)))
    }
}

/// Gives a way to keep a device from ever closing. The value of a [`Tracked`] may hold it.
pub fn strander(device: &Device) -> Box<dyn Fn(&Error) + Send> {
    let context = device.context().clone();
    Box::new(move |why| context.strand(why))
}

/// For work whose end no stream will show. Nothing that it uses is freed, and its device stays open.
#[cold]
pub fn leak(uses: &[Use<'_>], device: &Device, why: &Error) {
    uses.iter().for_each(|used| std::mem::forget(Hold::new(used.usage, used.access.write)));
    device.context().strand(why);
}

/// Keeps a stream from being destroyed. The value of a [`Tracked`] of its device may hold this.
pub fn keep_stream(stream: &Stream) -> impl Send + use<> {
    stream.owner().clone()
}

impl<T: Send + 'static> Tracked<T> {
    /// `noun` names it in errors.
    pub fn new(device: &Device, noun: &'static str, value: T) -> Self {
        let usage = Usage::owning(device.context(), noun, value);
        Self { usage, last_stream: None, value: PhantomData, device: device.clone() }
    }

    /// Keeps the object from being destroyed. The value of another `Tracked` may hold this.
    pub fn keep(&self) -> Kept {
        Kept { _usage: self.usage.clone() }
    }

    /// Gives a failure that has been seen on a stream that was using it.
    pub fn check_health(&self) -> Result<()> {
        let (stamps, whole) = (self.usage.stamps.lock(), Access::WHOLE);
        stamps.conflicts(&whole).try_for_each(|point| point.stream.check_health(self.usage.noun))
    }

    /// A use that keeps the object alive, and is ordered with no other of its kind.
    #[inline]
    pub fn share(&self) -> Use<'_> {
        Use::of_object(&self.usage, false)
    }

    /// Uses count as writes, so they never overlap, whichever streams they are on.
    #[inline(always)]
    pub fn use_on(&mut self, stream: &Stream) -> Use<'_> {
        let same = self.last_stream.as_ref().is_some_and(|last| Arc::ptr_eq(last, stream.owner()));
        if !same && *stream.device() == self.device {
            self.move_to(stream);
        }
        Use::of_object(&self.usage, true)
    }

    #[inline(never)]
    fn move_to(&mut self, stream: &Stream) {
        // Only the last reference destroys the stream, and so needs the context.
        if let Some(owner) = self.last_stream.replace(stream.owner().clone()).and_then(Arc::into_inner) {
            self.device.context().retire(owner, Default::default());
        }
    }
}

impl<T: Send + 'static> Drop for Tracked<T> {
    fn drop(&mut self) {
        self.last_stream.take().into_iter().for_each(|owner| self.usage.also_own(owner));
    }
}

impl<T: Send + 'static> fmt::Debug for Tracked<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.usage.noun)
    }
}
