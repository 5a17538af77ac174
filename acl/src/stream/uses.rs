//! How an operation declares what it does.

use super::Timeline;
use crate::tracking::{Access, Stamps};
use crate::{Device, DeviceRead, DeviceSlice, DeviceWrite, Pod, lock};
use std::ffi::c_void;
use std::fmt;
use std::sync::Mutex;

/// Whether queued work can finish by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Work {
    /// It needs only its own device, as a copy or an ordinary kernel does.
    Local,
    /// It may wait for another rank or for the host, as a collective does. Streams that depend on earlier
    /// work are then kept from waiting for this too.
    Communicating,
}

/// The queued uses of one allocation or communicator.
pub(crate) struct Usage {
    pub stamps: Mutex<Stamps<Timeline>>,
    pub device: Device,
}

impl Usage {
    pub fn new(device: &Device) -> Self {
        Self { stamps: Mutex::default(), device: device.clone() }
    }

    /// Drops `garbage` once these uses are over.
    pub fn retire(&self, garbage: impl Send + 'static) {
        let pending = lock(&self.stamps).pending();
        self.device.retire(garbage, pending);
    }
}

/// Memory that an operation reads or writes, for [`Stream::with_raw`](crate::Stream::with_raw).
// The pointer also keeps this on one thread, so that two operations cannot share one exclusive borrow.
pub struct Use<'a> {
    pub(crate) usage: &'a Usage,
    pub(crate) access: Access,
    pub(crate) address: *mut c_void,
    /// What to call it in an error.
    pub(crate) noun: &'static str,
}

impl<'a> Use<'a> {
    /// The operation only reads `buffer`.
    #[inline]
    pub fn read<T: Pod>(buffer: &'a impl DeviceRead<T>) -> Self {
        Self::of(buffer.as_slice(), false)
    }

    /// The operation writes `buffer`, and may read it.
    #[inline]
    pub fn write<T: Pod>(buffer: &'a mut impl DeviceWrite<T>) -> Self {
        Self::of(DeviceRead::as_slice(buffer), true)
    }

    #[inline]
    fn of<T: Pod>(slice: DeviceSlice<'a, T>, write: bool) -> Self {
        // An empty slice conflicts with nothing, but its address is handed on, so it keeps its buffer alive.
        let bytes = Some(slice.bytes()).filter(|bytes| !bytes.is_empty()).unwrap_or(0..0);
        let access = Access { bytes, write };
        Self { usage: slice.usage(), access, address: slice.as_raw().cast(), noun: "a buffer" }
    }

    /// The device address of the first element.
    #[inline]
    pub fn as_raw(&self) -> *mut c_void {
        self.address
    }
}

impl fmt::Debug for Use<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bytes, write) = (self.access.bytes.len(), self.access.write);
        f.debug_struct("Use")
            .field("address", &self.address)
            .field("bytes", &bytes)
            .field("write", &write)
            .finish()
    }
}
