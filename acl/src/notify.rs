//! Notifies.

use crate::device::Handle;
use crate::error::warn;
use crate::resource::Tracked;
use crate::stream::Signal;
use crate::sync::Mutex;
use crate::{Device, Result, Stream, Work, lock, process};
use std::ffi::c_char;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, ptr};

const KEY_BYTES: usize = 65;

/// A signal between streams, even of two devices: each [`record`](Self::record) releases exactly one [`wait`](Self::wait).
///
/// Unlike an [`Event`](crate::Event) it is used again and again, and the wait may be queued first. It is one bit,
/// so two records with no wait between them count as one. Clones are the same notify.
///
/// The crate cannot tell which record a wait meets, so it still orders buffers by itself. A stream that waits for a
/// notify must not have a use of a buffer queued behind the wait that the recording stream needs before its record.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let device = acl::Device::new(0)?;
/// let (first, second, go) = (device.stream()?, device.stream()?, device.notify()?);
/// go.wait(&second)?;
/// assert!(!second.is_idle()?);
/// go.record(&first)?;
/// second.synchronize()?;
/// # Ok::<(), acl::Error>(())
/// ```
#[derive(Clone)]
pub struct Notify(Arc<Shared>);

struct Shared {
    raw: Handle,
    tracked: Tracked<Option<Owner>>,
    shared: Mutex<Sharing>,
    signal: Signal,
    device: Device,
}

#[derive(Default)]
struct Sharing {
    /// The vendor exports a notify only once.
    key: Option<[c_char; KEY_BYTES]>,
    /// The handles that other devices record it through.
    imports: Vec<Notify>,
}

struct Owner(Handle);

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: `Tracked` drops this when no queued work or graph uses the notify.
        unsafe { call!(aclrtDestroyNotify(self.0.0)) }.unwrap_or_else(|error| warn(&error));
    }
}

impl Device {
    /// Makes a notify, which is not set.
    #[doc(alias = "aclrtCreateNotify")]
    pub fn notify(&self) -> Result<Notify> {
        let mut raw = ptr::null_mut();
        self.with_current(|| {
            self.context().reclaim();
            // SAFETY: the pointer is valid.
            unsafe { call!(aclrtCreateNotify(&mut raw, acl_sys::ACL_NOTIFY_DEFAULT.into())) }
        })?;
        Ok(Notify::around(self, Handle(raw), Some(Owner(Handle(raw)))))
    }
}

impl Notify {
    fn around(device: &Device, raw: Handle, owner: Option<Owner>) -> Self {
        let tracked = Tracked::new(device, "the notify", owner);
        Self(Arc::new(Shared {
            raw,
            tracked,
            shared: Mutex::default(),
            signal: Signal::default(),
            device: device.clone(),
        }))
    }

    /// This notify's handle on another device.
    fn imported_to(&self, device: &Device) -> Result<Self> {
        process::check_not_capturing("a signal to another device")?;
        device.context().connect(self.device().context())?;
        let Sharing { key, imports } = &mut *lock(&self.0.shared);
        if let Some(import) = imports.iter().find(|import| import.device() == device) {
            return Ok(import.clone());
        }
        let export = || {
            // The driver's list of importers cannot hold the exporter itself.
            let (mut key, flags) =
                ([0; KEY_BYTES], acl_sys::ACL_RT_NOTIFY_EXPORT_FLAG_DISABLE_PID_VALIDATION);
            // SAFETY: the key has the room that is stated.
            unsafe {
                call!(aclrtNotifyGetExportKey(self.as_raw(), key.as_mut_ptr(), KEY_BYTES, flags.into()))
            }?;
            Ok(key)
        };
        let (key, mut raw) =
            (*key.insert(key.map_or_else(|| self.device().with_current(export), Ok)?), ptr::null_mut());
        // SAFETY: the pointer is valid, and the key is a C string.
        device.with_current(|| unsafe { call!(aclrtNotifyImportByKey(&mut raw, key.as_ptr(), 0)) })?;
        let import = Self::around(device, Handle(raw), Some(Owner(Handle(raw))));
        imports.push(import.clone());
        Ok(import)
    }

    /// Borrows another library's notify, and never destroys it.
    ///
    /// # Safety
    ///
    /// `raw` is null, which is an error, or a notify of `device` that outlives the result, and the work and graphs that use it.
    pub unsafe fn from_raw(device: &Device, raw: acl_sys::aclrtNotify) -> Result<Self> {
        Ok(Self::around(device, Handle::borrowed(raw, "notify")?, None))
    }

    /// Queues setting it, after the earlier work of `stream`. That may be of another device, which the notify then
    /// keeps open.
    #[doc(alias = "aclrtRecordNotify")]
    pub fn record(&self, stream: &Stream) -> Result<()> {
        span!("record_notify");
        stream.check_outside_groups()?;
        let is_far = stream.device().index() != self.device().index();
        let import = is_far.then(|| self.imported_to(stream.device())).transpose()?;
        let near = import.as_ref().unwrap_or(self);
        let mut uses = [near.0.tracked.share(), self.0.tracked.share()];
        uses[1].from_anywhere = true;
        // SAFETY: the call touches only the notify.
        unsafe {
            stream.with_raw(&uses, Work::Local, |raw| {
                self.note(stream, false)?;
                call!(aclrtRecordNotify(near.as_raw(), raw))
            })
        }
    }

    /// Makes later work on `stream`, which is of its device, wait until it is set, and then clears it. The host goes on.
    #[doc(alias = "aclrtWaitAndResetNotify")]
    pub fn wait(&self, stream: &Stream) -> Result<()> {
        self.wait_seconds(stream, 0)
    }

    /// Like [`wait`](Self::wait), but the stream fails if it has waited for `limit`, which is rounded up to seconds.
    /// Its next synchronize returns that as [`ErrorKind::Fault`](crate::ErrorKind::Fault).
    pub fn wait_timeout(&self, limit: Duration, stream: &Stream) -> Result<()> {
        self.wait_seconds(stream, limit.as_nanos().div_ceil(1_000_000_000).clamp(1, u32::MAX.into()) as u32)
    }

    /// 0 is for ever.
    fn wait_seconds(&self, stream: &Stream, seconds: u32) -> Result<()> {
        span!("wait_notify");
        stream.check_outside_groups()?;
        // SAFETY: the call touches only the notify.
        unsafe {
            stream.with_raw(&[self.0.tracked.share()], Work::Communicating, |raw| {
                self.note(stream, true)?;
                call!(aclrtWaitAndResetNotify(self.as_raw(), raw, seconds))
            })
        }
    }

    /// Refuses a notify whose record was discarded for a collective's deadline. It runs under the stream's lock.
    fn note(&self, stream: &Stream, is_wait: bool) -> Result<()> {
        if !process::is_capturing() {
            stream.timeline().note_signal(&self.0.signal, is_wait);
        }
        self.0.signal.get().map_or(Ok(()), |why| Err(why.poisons("the notify")))
    }

    /// A use that keeps it alive, for the crates that are released together with this one.
    #[doc(hidden)]
    pub fn share(&self) -> crate::Use<'_> {
        self.0.tracked.share()
    }

    /// The device whose streams may wait for it.
    pub fn device(&self) -> &Device {
        &self.0.device
    }

    /// The `aclrtNotify`, which is valid while this handle lives.
    pub fn as_raw(&self) -> acl_sys::aclrtNotify {
        self.0.raw.0
    }
}

impl fmt::Debug for Notify {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Notify").field("device", &self.device().index()).field("raw", &self.as_raw()).finish()
    }
}
