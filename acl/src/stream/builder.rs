//! Making and borrowing streams.

use super::registry;
use crate::device::Handle;
use crate::{Device, Error, Result, Stream};
use std::ptr;

/// With these flags the vendor's synchronize returns at once, so nothing could ever be known to be done.
const NEVER_SYNCHRONIZED: u32 =
    acl_sys::ACL_STREAM_PERSISTENT | acl_sys::ACL_STREAM_CPU_SCHEDULE | acl_sys::ACL_STREAM_DEVICE_USE_ONLY;

const LOWEST_PRIORITY: u32 = 7;

/// The options of a new stream, from [`Device::stream_builder`].
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let background = acl::Device::new(0)?.stream_builder().priority(7).fast_launch(true).build()?;
/// assert_eq!(background.priority()?, 7);
/// # Ok::<(), acl::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct StreamBuilder {
    device: Device,
    priority: u32,
    fast_launch: bool,
    fast_sync: bool,
}

impl StreamBuilder {
    pub(crate) fn new(device: &Device) -> Self {
        Self { device: device.clone(), priority: 0, fast_launch: false, fast_sync: false }
    }

    /// From 0, the highest and the default, to 7. It is a hint: the vendor's manual calls it reserved on most chips.
    pub fn priority(self, priority: u32) -> Self {
        Self { priority, ..self }
    }

    /// Sets memory aside when the stream is made, so that queueing is quicker.
    pub fn fast_launch(self, fast_launch: bool) -> Self {
        Self { fast_launch, ..self }
    }

    /// Makes a synchronize spin, which returns sooner and keeps a CPU busy.
    pub fn fast_sync(self, fast_sync: bool) -> Self {
        Self { fast_sync, ..self }
    }

    /// Makes the stream.
    #[doc(alias = "aclrtCreateStreamWithConfig")]
    pub fn build(&self) -> Result<Stream> {
        self.device.with_current(|| {
            if self.priority > LOWEST_PRIORITY {
                let problem = format!("the priority {} is not from 0 to {LOWEST_PRIORITY}", self.priority);
                return Err(Error::invalid(problem));
            }
            self.device.context().reclaim();
            let flag = |wanted, flag| if wanted { flag } else { 0 };
            let flags = flag(self.fast_launch, acl_sys::ACL_STREAM_FAST_LAUNCH)
                | flag(self.fast_sync, acl_sys::ACL_STREAM_FAST_SYNC);
            let mut raw = ptr::null_mut();
            // SAFETY: the pointer is valid.
            unsafe {
                match (self.priority, flags) {
                    (0, 0) => call!(aclrtCreateStream(&mut raw)),
                    (priority, _) => call!(aclrtCreateStreamWithConfig(&mut raw, priority, flags)),
                }
            }?;
            registry::track(&self.device, Handle(raw), false)
        })
    }
}

impl Stream {
    /// Borrows another library's stream, such as torch_npu's current one. Null is the context's default stream.
    ///
    /// One raw stream has one tracker, so borrowing it again, even for each call, gives the same stream. Keep a
    /// [`Device`] meanwhile, or each last drop waits for the work. The crate never destroys the stream. The vendor
    /// gives a failure to whoever waits first, so one that the owner takes is not seen here. One that is seen here poisons the stream for
    /// this crate until the device closes, and an [`abort`](Self::abort) of a stream that it waits for aborts it too.
    ///
    /// Streams whose synchronize does nothing (persistent, CPU-scheduled, device-side) are refused.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// let device = acl::Device::new(0)?;
    /// // SAFETY: the default stream lasts as long as the device.
    /// let stream = unsafe { acl::Stream::from_raw(&device, std::ptr::null_mut()) }?;
    /// assert_eq!(stream.download(&stream.zeros::<u8>(1)?)?, [0]);
    /// # Ok::<(), acl::Error>(())
    /// ```
    ///
    /// # Safety
    ///
    /// - `raw` is a stream of `device`'s context. It is not destroyed until the last handle to `device` is dropped,
    ///   or else until [`Stream::synchronize`] or [`Device::synchronize`] has succeeded after this crate's last work
    ///   on it, and the handles to it are dropped.
    /// - For that long its owner does not capture on it or abort it.
    pub unsafe fn from_raw(device: &Device, mut raw: acl_sys::aclrtStream) -> Result<Self> {
        device.with_current(|| {
            let mut flags = 0;
            // SAFETY: the pointers are valid, and the caller vouches for the stream.
            unsafe {
                if raw.is_null() {
                    call!(aclrtCtxGetCurrentDefaultStream(&mut raw))?;
                }
                call!(aclrtStreamGetFlags(raw, &mut flags))?;
            }
            if flags & NEVER_SYNCHRONIZED != 0 {
                return Err(Error::invalid(format!(
                    "a persistent, CPU-scheduled or device-side stream (flags {flags:#x}) cannot be borrowed, since \
                     its synchronize waits for nothing"
                )));
            }
            registry::track(device, Handle(raw), true)
        })
    }

    /// Its priority, from 0, the highest.
    #[doc(alias = "aclrtStreamGetPriority")]
    pub fn priority(&self) -> Result<u32> {
        let mut priority = 0;
        // SAFETY: the stream is alive, and the pointer is valid.
        self.device().with_current(|| unsafe {
            call!(aclrtStreamGetPriority(self.timeline().raw.0, &mut priority))
        })?;
        Ok(priority)
    }
}
