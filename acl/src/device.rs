//! Opening a device, and closing it.

mod anchor;
mod context;
mod handle;
mod ids;
mod peer;
mod properties;
mod retired;

pub use anchor::Anchor;
pub(crate) use context::Context;
pub(crate) use handle::Handle;
pub use ids::{LogicalId, PhysicalId};
pub use properties::{Cores, MemoryInfo};
pub(crate) use retired::Garbage;

use crate::error::warn;
use crate::sync::Mutex;
use crate::{Chip, Error, ErrorKind, Result, Runtime, Stream, StreamBuilder, lock, process, stream};
use context::Origin;
use std::ffi::CStr;
use std::sync::{Arc, Weak};
use std::time::Duration;
use std::{fmt, mem};

/// One NPU, through a context: its primary one, unless you ask for another.
///
/// Clones, and all that [`new`](Self::new) returns for one id, are the same device. Streams, buffers and
/// communicators keep it open. Dropping the last of all these handles waits for the queued work and then
/// closes the device. It leaks the device instead if the thread is panicking, or a stream has failed or
/// timed out, and the work does not finish promptly. A device on which a collective missed its deadline stays open.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let device = acl::Device::new(0)?;
/// println!("{}: {} vector cores, {} bytes free", device.name(), device.cores()?.vector, device.memory()?.free);
/// let stream = device.stream()?;
/// drop(device); // The stream keeps it open.
/// assert_eq!(stream.download(&stream.zeros::<u8>(2)?)?, [0, 0]);
/// # Ok::<(), acl::Error>(())
/// ```
#[derive(Clone)]
pub struct Device(Arc<Opened>);

struct Opened {
    context: Arc<Context>,
    name: String,
    chip: Option<Chip>,
    runtime: Runtime,
}

/// Every context that has a handle, or had one when it was last looked at.
static OPEN: Mutex<Vec<(Arc<Context>, Weak<Opened>)>> = Mutex::new(Vec::new());

/// A handle to each open context on a card.
pub(crate) fn all_on(index: usize) -> Vec<Device> {
    let open = lock(&OPEN);
    let on_card = open.iter().filter(|(context, _)| context.index == index && !context.is_closed());
    on_card.filter_map(|(_, opened)| opened.upgrade()).map(Device).collect()
}

impl Device {
    /// The number of devices that this process sees.
    #[doc(alias = "aclrtGetDeviceCount")]
    pub fn count() -> Result<usize> {
        process::check()?;
        let mut count = 0;
        // SAFETY: the pointer is valid, and the call needs no initialisation.
        unsafe { call!(aclrtGetDeviceCount(&mut count)) }?;
        Ok(count as usize)
    }

    /// Opens a device. A plain number is a [`LogicalId`]: it counts from 0 among the cards that
    /// `ASCEND_RT_VISIBLE_DEVICES` leaves.
    #[doc(alias = "aclrtSetDevice")]
    pub fn new(id: impl Into<LogicalId>) -> Result<Self> {
        let id = id.into();
        let is_wanted = |context: &Context| context.origin == Origin::Primary && context.index == id.get();
        Self::open(is_wanted, || Context::open(id.checked()?, Origin::Primary))
    }

    /// Opens a device through a new context of its own, with its own streams and cache.
    ///
    /// Buffers and events may be used with the streams of any context on the same device, but not in its graphs.
    /// Few programs need this: it keeps their streams apart from another library's, which can set the primary
    /// context to stop at the first failure.
    #[doc(alias = "aclrtCreateContext")]
    pub fn with_new_context(id: impl Into<LogicalId>) -> Result<Self> {
        let id = id.into();
        Self::open(|_| false, || Context::open(id.checked()?, Origin::Created))
    }

    /// Borrows another library's context, and never destroys it. For a primary context, [`new`](Self::new) does
    /// the same safely.
    ///
    /// # Safety
    ///
    /// `raw` must be a live `aclrtContext` until the last handle that is made from the result is dropped.
    pub unsafe fn from_raw(raw: acl_sys::aclrtContext) -> Result<Self> {
        Self::open(|context| context.raw.0 == raw, || Context::borrow(raw))
    }

    fn open(is_wanted: impl Fn(&Context) -> bool, make: impl FnOnce() -> Result<Context>) -> Result<Self> {
        let runtime = Runtime::new()?;
        let mut open = lock(&OPEN);
        open.retain(|(context, _)| !context.is_closed());
        let found =
            open.iter().filter(|(context, _)| is_wanted(context)).find_map(|(_, weak)| weak.upgrade());
        if let Some(opened) = found {
            return Ok(Self(opened));
        }
        // SAFETY: the call returns null or a static C string.
        let name = unsafe { acl_sys::aclrtGetSocName()?.as_ref().map(|name| CStr::from_ptr(name)) };
        let named = name.map(drop).ok_or_else(nameless);
        let name = name.unwrap_or_default().to_string_lossy().into_owned();
        // If there is no such device, this has the better error.
        let opened =
            Arc::new(Opened { context: Arc::new(make()?), chip: Chip::from_soc_name(&name), name, runtime });
        open.push((opened.context.clone(), Arc::downgrade(&opened)));
        drop(open);
        named.map(|()| Self(opened))
    }

    /// Makes a stream.
    ///
    /// Make your streams before queueing collectives or notify waits. While there is only one, nothing marks where
    /// such a wait starts, so a later stream that needs older work must wait for it too.
    #[doc(alias = "aclrtCreateStream")]
    pub fn stream(&self) -> Result<Stream> {
        self.stream_builder().build()
    }

    /// Starts on a stream with a priority or other options.
    pub fn stream_builder(&self) -> StreamBuilder {
        StreamBuilder::new(self)
    }

    /// Waits for all of this context's streams that the crate knows, dropped ones too, and returns the first
    /// failure.
    #[doc(alias = "aclrtSynchronizeDevice")]
    pub fn synchronize(&self) -> Result<()> {
        stream::synchronize_all(self, None)
    }

    /// Like [`synchronize`](Self::synchronize), but gives up with [`ErrorKind::Timeout`].
    pub fn synchronize_timeout(&self, limit: Duration) -> Result<()> {
        stream::synchronize_all(self, Some(limit))
    }

    /// Tears the device down for the whole process, whoever holds it, to recover from a failure.
    ///
    /// Every handle to it, in any context, then returns [`ErrorKind::Poisoned`] and frees nothing when dropped.
    /// A running profiler can still be stopped. [`new`](Self::new) opens the device afresh.
    ///
    /// # Safety
    ///
    /// - No other thread is in a call on the device, and no other device has work queued that uses its memory.
    /// - No slice that one of its [`PinnedBuffer`](crate::PinnedBuffer)s lent is used afterwards.
    /// - No other library in the process uses what it had on the device afterwards.
    #[doc(alias = "aclrtResetDeviceForce")]
    pub unsafe fn force_reset(&self) -> Result<()> {
        process::check_not_capturing("a reset")?;
        let reset = self.with_current(|| {
            let _paused = process::pause_pollers();
            let open = lock(&OPEN);
            open.iter()
                .filter(|(context, _)| context.index == self.index())
                .for_each(|(context, _)| context.mark_reset());
            stream::abandon_all(self.index(), &Error::new(ErrorKind::Poisoned, "the device was reset"));
            // SAFETY: the caller's conditions, and no handle of ours calls the vendor any more.
            unsafe { call!(aclrtResetDeviceForce(self.index() as i32)) }
        });
        if !process::is_over() {
            stream::discard_callbacks(|timeline| timeline.context.is_gone());
        }
        reset
    }

    /// The `aclrtContext`, which is valid while the device is open.
    pub fn as_raw(&self) -> acl_sys::aclrtContext {
        self.0.context.raw.0
    }

    /// Runs `body` with this device's context current, for raw calls, and then puts the previous one back.
    ///
    /// An error from `body` is labelled with the device.
    #[doc(alias = "aclrtSetCurrentContext")]
    #[inline(always)]
    pub fn with_current<R>(&self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        self.0.context.with_current(body)
    }

    /// Makes the vendor calls of a `Drop`, with the context current, unless the device is gone. An error becomes
    /// a warning.
    #[doc(hidden)]
    pub fn clean_up(&self, body: impl FnOnce() -> Result<()>) {
        if !self.0.context.is_gone() {
            self.0.context.finish(body).unwrap_or_else(|error| warn(&error));
        }
    }

    /// Makes this device's errors name a rank.
    #[doc(hidden)]
    pub fn label_with_rank(&self, rank: usize) {
        self.0.context.set_rank(rank);
    }

    #[inline]
    pub(crate) fn context(&self) -> &Arc<Context> {
        &self.0.context
    }
}

/// Much depends on the chip, so a device is of no use without its name.
fn nameless() -> Error {
    let error = Error::new(ErrorKind::Other, "cannot tell which chip the device is: aclrtGetSocName failed");
    crate::error::take_vendor_text()
        .iter()
        .fold(error, |error, text| error.advised(format_args!("CANN says: {text}")))
}

impl Drop for Opened {
    fn drop(&mut self) {
        let (context, runtime) = (self.context.clone(), self.runtime.clone());
        process::tear_down(move || {
            if context.is_gone() {
                return;
            }
            let closed = context.finish(|| {
                stream::release_borrowed(&context, |_| true);
                context.drain()?;
                if context.is_anchored() {
                    mem::forget(runtime.clone());
                    return context.free_spares();
                }
                // SAFETY: no handle to the device is left, and all that was retired on it is freed.
                unsafe { context.release() }
            });
            if let Err(error) = closed {
                if !process::is_over() {
                    stream::leak_all(&context, &error);
                    warn(&error.prefixed("the device is left open, with all that is busy on it"));
                }
                mem::forget((context, runtime));
            }
        });
    }
}

/// Two handles are equal if they are to the same context.
impl PartialEq for Device {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Device {}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Device").field("index", &self.index()).field("name", &self.name()).finish()
    }
}
