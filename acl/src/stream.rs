//! Streams, and the one path by which work is queued on them.

mod timeline;
mod uses;

pub(crate) use timeline::{Fence, Timeline};
pub(crate) use uses::Usage;
pub use uses::{Use, Work};

use crate::error::warn;
use crate::tracking::{Known, Point};
use crate::{Device, Error, Event, Result, lock};
use std::fmt;
use std::mem::ManuallyDrop;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// A queue of work on one device, which runs in order while the host goes on.
///
/// Clones are the same stream. Dropping it neither waits for its work nor cancels it.
///
/// Work that fails on the device is reported by this stream's next [`synchronize`](Self::synchronize) or
/// download. The stream is then poisoned: it and the buffers that it was using return
/// [`ErrorKind::Poisoned`](crate::ErrorKind::Poisoned), and those buffers are not freed until the device closes.
///
/// A stream that waited for the failed one, through a buffer or an event, fails in the same way. The vendor
/// tells of a failure only once its stream is idle, though: while that one is busy with later work, synchronize
/// it too before you rely on a result.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```ignore")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let mut x = stream.upload(&[1, 2, 3, 4])?;
/// stream.fill(&mut x.slice_mut(2..)?, 9)?;
/// assert_eq!(stream.download(&x)?, [1, 2, 9, 9]);
/// # Ok::<(), acl::Error>(())
/// ```
#[derive(Clone)]
pub struct Stream(Arc<Shared>);

struct Shared {
    timeline: Arc<Timeline>,
    /// The stream's lock, which covers the count, the stamps and the vendor call. No thread holds two.
    known: Mutex<Known<Timeline>>,
    owner: ManuallyDrop<Arc<Owner>>,
    device: Device,
}

/// Destroys the vendor's stream. The retired list keeps one reference until the stream is complete.
pub(crate) struct Owner(Arc<Timeline>);

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: no `Stream` is left, and the retired list has let go, so all is complete.
        let destroyed = unsafe { self.0.destroy() };
        destroyed
            .unwrap_or_else(|error| warn(&self.0.context.label(error).prefixed("a dropped stream failed")));
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        // SAFETY: the field is not used again.
        let owner = unsafe { ManuallyDrop::take(&mut self.owner) };
        self.device.retire(owner, self.timeline.now());
    }
}

/// One operation while it is being queued. It counts as issued when this is dropped, however it ended: a
/// refused one may have written stamps and queued waits.
struct Operation<'a> {
    timeline: &'a Arc<Timeline>,
    known: &'a mut Known<Timeline>,
    count: u64,
}

impl Drop for Operation<'_> {
    #[inline]
    fn drop(&mut self) {
        self.timeline.issued.store(self.count, Release);
    }
}

impl Operation<'_> {
    #[inline]
    fn stamp(&mut self, used: &Use<'_>) -> Result<()> {
        loop {
            let stamped = lock(&used.usage.stamps).stamp(&used.access, self.timeline, self.count, self.known);
            let Err(point) = stamped else { return Ok(()) };
            self.wait_for_point(&point, used.noun)?;
        }
    }

    /// The point's operation has been issued: it had a borrow that conflicts with this one's.
    fn wait_for_point(&mut self, point: &Point<Timeline>, noun: &str) -> Result<()> {
        point.stream.check_health(format_args!("{noun}, which another stream was using,"))?;
        if let Some(fence) = point.stream.fence_after(point.count)? {
            return self.wait_for_fence(&point.stream, &fence);
        }
        // It is over, but may yet turn out to have failed.
        self.known.learn(point);
        self.timeline.publish(self.known, self.count);
        Ok(())
    }

    fn wait_for_fence(&mut self, other: &Arc<Timeline>, fence: &Fence) -> Result<()> {
        if fence.behind_peer {
            self.timeline.before_communicating()?;
        }
        // SAFETY: the stream and the event are alive, and of the context that is current.
        unsafe { call!(aclrtStreamWaitEvent(self.timeline.raw.0, fence.event.0)) }?;
        self.known.waited(self.timeline, &Point { stream: other.clone(), count: fence.count }, &fence.known);
        self.timeline.publish(self.known, self.count);
        Ok(())
    }
}

impl Stream {
    /// The device's context must be current.
    pub(crate) fn create(device: &Device) -> Result<Self> {
        let timeline = Arc::new(Timeline::create(device.context())?);
        let owner = ManuallyDrop::new(Arc::new(Owner(timeline.clone())));
        Ok(Self(Arc::new(Shared { timeline, known: Mutex::default(), owner, device: device.clone() })))
    }

    /// The device that it runs on.
    #[inline]
    pub fn device(&self) -> &Device {
        &self.0.device
    }

    /// Waits until all the work queued so far is done.
    #[doc(alias = "aclrtSynchronizeStream")]
    pub fn synchronize(&self) -> Result<()> {
        self.wait_on_host(None)
    }

    /// Like [`synchronize`](Self::synchronize), but gives up with [`ErrorKind::Timeout`](crate::ErrorKind::Timeout).
    ///
    /// The work goes on, and the wait may be tried again. `limit` is rounded up to milliseconds, from 1 ms to
    /// 24 days.
    #[doc(alias = "aclrtSynchronizeStreamWithTimeout")]
    pub fn synchronize_timeout(&self, limit: Duration) -> Result<()> {
        self.wait_on_host(Some(limit))
    }

    fn wait_on_host(&self, limit: Option<Duration>) -> Result<()> {
        self.device().with_current(|| self.0.timeline.synchronize(limit).map(|_| self.device().reclaim()))
    }

    /// Marks the end of the work queued so far.
    #[doc(alias = "aclrtRecordEvent")]
    pub fn record(&self) -> Result<Event> {
        let timeline = &self.0.timeline;
        let fence = self.device().with_current(|| {
            let _lock = lock(&self.0.known);
            timeline.check_health("the stream")?;
            timeline.record_now()
        })?;
        Ok(Event { fence, timeline: timeline.clone(), device: self.device().clone() })
    }

    /// Makes later work on this stream wait for `event`, which must be of the same device. The host goes on.
    ///
    /// Buffers need none of this to be used safely. Where you do write a wait, no second one is added.
    #[doc(alias = "aclrtStreamWaitEvent")]
    pub fn wait(&self, event: &Event) -> Result<()> {
        self.check_device(&event.device, "the event")?;
        self.operate(|operation| {
            event.timeline.check_health("the event's stream")?;
            operation.wait_for_fence(&event.timeline, &event.fence)
        })
    }

    /// The `aclrtStream`, which is valid while this handle lives.
    ///
    /// Work that is queued on it directly is not tracked; [`with_raw`](Self::with_raw) is for that.
    pub fn as_raw(&self) -> acl_sys::aclrtStream {
        self.0.timeline.raw.0
    }

    /// Queues raw vendor calls as one tracked operation.
    ///
    /// The stream is first ordered after all that conflicts with `uses`. Then `queue` runs, with the
    /// device's context current, and is given the `aclrtStream`. The buffers outlive what it queues.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```ignore")]
    /// use acl::{Use, Work};
    ///
    /// let stream = acl::Device::new(0)?.stream()?;
    /// let mut x = stream.zeros::<u8>(3)?;
    /// let out = Use::write(&mut x);
    /// let address = out.as_raw();
    /// // SAFETY: the call writes the 3 bytes that `out` declares.
    /// let status = unsafe {
    ///     stream.with_raw(&[out], Work::Local, |raw| Ok(acl::sys::aclrtMemsetAsync(address, 3, 7, 3, raw)?))
    /// }?;
    /// assert_eq!((status, stream.download(&x)?), (0, vec![7; 3]));
    /// # Ok::<(), acl::Error>(())
    /// ```
    ///
    /// # Safety
    ///
    /// - Of the memory that this crate manages, the queued work reads only what `uses` lists and writes only
    ///   what it lists as written. All of that is over when the stream has run it.
    /// - `queue` does not destroy the stream, and calls no method of any `Stream`: it holds this one's lock.
    #[inline]
    pub unsafe fn with_raw<R>(
        &self,
        uses: &[Use<'_>],
        work: Work,
        queue: impl FnOnce(acl_sys::aclrtStream) -> Result<R>,
    ) -> Result<R> {
        uses.iter().try_for_each(|used| self.check_device(&used.usage.device, used.noun))?;
        self.operate(|operation| {
            uses.iter().try_for_each(|used| operation.stamp(used))?;
            if work == Work::Communicating {
                operation.timeline.before_communicating()?;
            }
            queue(self.as_raw())
        })
    }

    /// Waits on the host until it may make this access, which stays so for as long as the borrow does.
    pub(crate) fn synchronize_for(&self, used: &Use<'_>) -> Result<()> {
        self.check_device(&used.usage.device, used.noun)?;
        self.operate(|operation| {
            let next = operation.count;
            // Unless it has to wait it is no operation, and the stream does not look busier than it is.
            operation.count -= 1;
            loop {
                let obstacle =
                    lock(&used.usage.stamps).obstacle(&used.access, operation.timeline, operation.known);
                let Some(point) = obstacle else { return Ok(()) };
                operation.count = next;
                operation.wait_for_point(&point, used.noun)?;
            }
        })?;
        self.synchronize()
    }

    #[inline]
    fn operate<R>(&self, body: impl FnOnce(&mut Operation<'_>) -> Result<R>) -> Result<R> {
        self.device().with_current(|| {
            let (timeline, known) = (&self.0.timeline, &mut *lock(&self.0.known));
            timeline.check_health("the stream")?;
            body(&mut Operation { timeline, known, count: timeline.issued.load(Relaxed) + 1 })
        })
    }

    #[inline]
    pub(crate) fn check_device(&self, device: &Device, noun: &str) -> Result<()> {
        if device == self.device() {
            return Ok(());
        }
        Err(self.invalid(format_args!("{noun} is of device {}, and the stream is not", device.index())))
    }

    #[cold]
    pub(crate) fn invalid(&self, problem: fmt::Arguments<'_>) -> Error {
        self.device().context().label(Error::invalid(problem.to_string()))
    }

    pub(crate) fn timeline(&self) -> &Arc<Timeline> {
        &self.0.timeline
    }

    pub(crate) fn owner(&self) -> &Arc<Owner> {
        &self.0.owner
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("device", &self.device().index()).field("raw", &self.as_raw()).finish()
    }
}
