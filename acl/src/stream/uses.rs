//! How an operation declares what it does.

use super::Usage;
use crate::buffer::Span;
use crate::tracking::Access;
use crate::{DeviceRead, DeviceWrite, Pod};
use std::ffi::c_void;
use std::sync::Arc;
use std::{fmt, ptr};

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

/// Memory that an operation reads or writes, for [`Stream::with_raw`](crate::Stream::with_raw).
// The pointer also keeps this on one thread, so that two operations cannot share one exclusive borrow.
pub struct Use<'a> {
    pub(crate) usage: &'a Arc<Usage>,
    pub(crate) access: Access,
    pub(crate) address: *mut c_void,
    /// Whether a stream of another device may make it.
    pub(crate) from_anywhere: bool,
}

impl<'a> Use<'a> {
    /// The operation only reads `buffer`.
    #[inline]
    pub fn read<T: Pod>(buffer: &'a impl DeviceRead<T>) -> Self {
        Self::of(buffer.span(), false)
    }

    /// The operation writes `buffer`, and may read it.
    #[inline]
    pub fn write<T: Pod>(buffer: &'a mut impl DeviceWrite<T>) -> Self {
        Self::of((*buffer).span(), true)
    }

    /// A write needs a span that comes from an exclusive borrow.
    #[inline]
    pub(crate) fn of(span: Span<'a>, write: bool) -> Self {
        // An empty slice conflicts with nothing, but its address is handed on, so it keeps its buffer alive.
        let bytes = Some(span.bytes()).filter(|bytes| bytes.start != bytes.end).unwrap_or(0..0);
        let access = Access::new(bytes, write);
        Self { usage: span.usage(), access, address: span.address(), from_anywhere: span.is_pinned() }
    }

    /// A use of something that has no address.
    #[inline]
    pub(crate) fn of_object(usage: &'a Arc<Usage>, write: bool) -> Self {
        Self::of_range(usage, Access::new(0..1, write))
    }

    #[inline]
    pub(crate) fn of_range(usage: &'a Arc<Usage>, access: Access) -> Self {
        Self { usage, access, address: ptr::null_mut(), from_anywhere: false }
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
