//! Streams.

mod abort;
mod builder;
mod callback;
mod gate;
mod operation;
mod registry;
mod timeline;
mod usage;
mod uses;

pub(crate) use abort::Plug;
pub use builder::StreamBuilder;
pub(crate) use callback::discard_callbacks;
pub(crate) use gate::Gates;
pub(crate) use registry::{abandon_all, leak_all, release_borrowed, synchronize_all};
pub(crate) use timeline::{Fence, Signal, Timeline};
pub(crate) use usage::{Backing, Hold, Usage};
pub use uses::{Use, Work};

use crate::error::warn;
use crate::sync::atomic::AtomicUsize;
use crate::sync::{Mutex, thread};
use crate::tracking::Known;
use crate::transfer::Staged;
use crate::{Device, Error, Result, process, try_lock};
use std::fmt;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::time::Duration;

/// A queue of work on one device, which runs in order while the host goes on.
///
/// Clones are the same stream. Dropping it neither waits for its work nor cancels it. The vendor's queue holds some
/// thousands of tasks, and a call that finds it full blocks until there is room.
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
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let mut x = stream.upload(&[1, 2, 3, 4])?;
/// stream.fill(&mut x.slice_mut(2..)?, 9)?;
/// assert_eq!(stream.download(&x)?, [1, 2, 9, 9]);
/// # Ok::<(), acl::Error>(())
/// ```
#[derive(Clone)]
pub struct Stream(Arc<Shared>);

const FEW_STREAMS: usize = 8;

/// For an abort under a lock, which the drops of its callbacks may need.
fn discard_callbacks_later() {
    drop(thread::Builder::new().spawn(|| discard_callbacks(|timeline| timeline.is_aborted())));
}

struct Shared {
    timeline: Arc<Timeline>,
    /// When it knows more streams than this, it looks for those that are destroyed.
    tidy_above: AtomicUsize,
    owner: ManuallyDrop<Arc<Owner>>,
    device: Device,
}

/// Destroys the vendor's stream. The retired list keeps one reference until the stream is complete.
pub(crate) struct Owner {
    timeline: Arc<Timeline>,
    staged: Mutex<Staged>,
}

impl Owner {
    fn new(timeline: Timeline) -> Arc<Self> {
        Arc::new(Self { timeline: Arc::new(timeline), staged: Mutex::default() })
    }

    /// Keeps it until all that has been issued is complete.
    fn retire(self: Arc<Self>) {
        let timeline = self.timeline.clone();
        timeline.context.retire(self, timeline.now());
    }
}

impl Drop for Owner {
    fn drop(&mut self) {
        let timeline = &self.timeline;
        registry::untrack(timeline);
        discard_callbacks(|other| Arc::ptr_eq(other, timeline));
        // SAFETY: no `Stream` is left, and the retired list has let go, so all is complete.
        let destroyed = unsafe { timeline.destroy() };
        destroyed
            .unwrap_or_else(|error| warn(&timeline.context.label(error).prefixed("a dropped stream failed")));
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        // SAFETY: the field is not used again.
        let owner = unsafe { ManuallyDrop::take(&mut self.owner) };
        if !self.timeline.is_borrowed || self.device.context().is_gone() {
            return owner.retire();
        }
        // The registry keeps another reference, which it gives to the retired list in the end.
        self.device.context().retire(owner, Known::default());
        if self.timeline.is_settled() {
            release_borrowed(self.device.context(), Timeline::is_settled);
        }
    }
}

impl Stream {
    fn around(owner: Arc<Owner>, device: &Device) -> Self {
        let (timeline, owner, device) = (owner.timeline.clone(), ManuallyDrop::new(owner), device.clone());
        Self(Arc::new(Shared { timeline, tidy_above: FEW_STREAMS.into(), owner, device }))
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
        span!("synchronize");
        self.device().with_current(|| {
            process::check_not_capturing("a synchronize")?;
            self.0.timeline.synchronize(limit).map(|_| self.reclaim())
        })
    }

    /// Frees what a wait has shown to be idle. The context must be current.
    pub(crate) fn reclaim(&self) {
        try_lock(self.staged()).iter_mut().for_each(|staged| staged.release_done(&self.0.timeline));
        self.device().context().reclaim();
    }

    /// Whether all the work queued so far is done, without waiting for it. If it has failed, that is the error.
    #[doc(alias = "aclrtStreamQuery")]
    pub fn is_idle(&self) -> Result<bool> {
        self.device().with_current(|| {
            process::check_not_capturing("a query")?;
            self.0.timeline.is_done()
        })
    }

    /// Stops the running work and discards the rest, to get out of a wait that would never end.
    ///
    /// The streams that wait for its unfinished work are aborted too, since they would wait for ever. A thread that
    /// is waiting for one of them gets [`ErrorKind::Aborted`](crate::ErrorKind::Aborted), and their host callbacks
    /// are dropped.
    ///
    /// They are then poisoned as after a failure. Unless the stream was idle, the vendor never tells how its earlier
    /// work went, so all that it did since its last successful synchronize counts as failed, for the buffers and
    /// streams that used it too. If another thread is blocked in a call on one of them, and that is a collective or
    /// must follow a stream that goes on, its work is kept from running, and the device stays open.
    #[doc(alias = "aclrtStreamAbort")]
    pub fn abort(&self) -> Result<()> {
        self.device().with_current(|| {
            process::check_not_capturing("an abort")?;
            // An idle stream can still say that its work succeeded. A failure stays as its fault.
            let _ = self.0.timeline.is_done();
            let aborted = self.0.timeline.abort();
            discard_callbacks(|timeline| timeline.is_aborted());
            aborted
        })
    }

    /// The `aclrtStream`, which is valid while this handle lives.
    ///
    /// Work that is queued on it directly is neither tracked nor captured; [`with_raw`](Self::with_raw) is for that.
    pub fn as_raw(&self) -> acl_sys::aclrtStream {
        self.0.timeline.raw.0
    }

    /// Whether something of `device` may be used here: it must be the same card, in any context.
    #[inline]
    pub(crate) fn check_device(&self, device: &Device, noun: &str) -> Result<()> {
        device.context().check_not_gone()?;
        self.check_index(device.index(), noun)
    }

    #[inline]
    fn check_index(&self, index: usize, noun: &str) -> Result<()> {
        if index == self.device().index() {
            return Ok(());
        }
        Err(self.invalid(format_args!("{noun} is of device {index}, and the stream is not")))
    }

    #[cold]
    pub(crate) fn invalid(&self, problem: fmt::Arguments<'_>) -> Error {
        self.device().context().label(Error::invalid(problem.to_string()))
    }

    #[inline]
    pub(crate) fn timeline(&self) -> &Arc<Timeline> {
        &self.0.timeline
    }

    pub(crate) fn staged(&self) -> &Mutex<Staged> {
        &self.0.owner.staged
    }

    pub(crate) fn owner(&self) -> &Arc<Owner> {
        &self.0.owner
    }
}

/// Two handles are equal if they are to the same stream.
impl PartialEq for Stream {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.timeline(), other.timeline())
    }
}

impl Eq for Stream {}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("device", &self.device().index()).field("raw", &self.as_raw()).finish()
    }
}
