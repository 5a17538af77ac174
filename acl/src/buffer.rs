//! Device memory and its slices.
//!
//! The host never holds a reference into it. A buffer that is dropped while queued work uses it is freed
//! once that work is done.

use crate::device::Handle;
use crate::error::warn;
use crate::stream::Usage;
use crate::{Device, Error, Pod, Result};
use std::marker::PhantomData;
use std::ops::{Bound, Range, RangeBounds};
use std::{fmt, ptr};

/// Frees device memory at once.
struct Block(Handle);

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: the address came from `aclrtMalloc`, and the retired list has seen its uses end.
        unsafe { call!(aclrtFree(self.0.0)) }.unwrap_or_else(|error| warn(&error));
    }
}

struct Allocation {
    /// Null if it has no bytes, which the vendor cannot allocate.
    start: Handle,
    usage: Usage,
}

impl Drop for Allocation {
    fn drop(&mut self) {
        if !self.start.0.is_null() {
            self.usage.retire(Block(self.start));
        }
    }
}

/// Elements in device memory, made by [`Stream::upload`](crate::Stream::upload) or
/// [`Stream::zeros`](crate::Stream::zeros).
///
/// Any stream of its device may use it, and it may be dropped at any time.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```ignore")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let mut x = stream.upload(&[1u16, 2, 0, 0])?;
/// let (front, mut back) = x.split_at_mut(2)?;
/// stream.copy(&front, &mut back)?;
/// assert_eq!(stream.download(&x.slice(1..)?)?, [2, 1, 2]);
/// # Ok::<(), acl::Error>(())
/// ```
pub struct DeviceBuffer<T> {
    allocation: Allocation,
    len: usize,
    element: PhantomData<fn() -> T>,
}

/// A part of a [`DeviceBuffer`] that work may read.
pub struct DeviceSlice<'a, T> {
    buffer: &'a DeviceBuffer<T>,
    start: usize,
    len: usize,
}

/// A part of a [`DeviceBuffer`] that work may write.
pub struct DeviceSliceMut<'a, T>(DeviceSlice<'a, T>);

mod sealed {
    pub trait Sealed {}
}

/// What an operation can read: a [`DeviceBuffer`], [`DeviceSlice`] or [`DeviceSliceMut`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not device memory with elements of `{T}`",
    note = "pass a `DeviceBuffer` or a slice of one; `stream.upload(..)` makes one from host data"
)]
pub trait DeviceRead<T: Pod>: sealed::Sealed {
    /// All of it.
    fn as_slice(&self) -> DeviceSlice<'_, T>;
}

/// What an operation can write: a [`DeviceBuffer`] or [`DeviceSliceMut`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not writable device memory with elements of `{T}`",
    note = "pass a `DeviceBuffer`, or a part of one from `slice_mut` or `split_at_mut`"
)]
pub trait DeviceWrite<T: Pod>: DeviceRead<T> {
    /// All of it.
    fn as_slice_mut(&mut self) -> DeviceSliceMut<'_, T>;
}

impl<T: Pod> DeviceBuffer<T> {
    /// The memory is not initialised.
    pub(crate) fn allocate(device: &Device, len: usize) -> Result<Self> {
        let mut start = ptr::null_mut();
        device.with_current(|| {
            let bytes = len.checked_mul(size_of::<T>()).filter(|bytes| isize::try_from(*bytes).is_ok());
            let overflow =
                || Error::invalid(format!("{len} elements of {} bytes overflow a size", size_of::<T>()));
            let bytes = bytes.ok_or_else(overflow)?;
            device.reclaim();
            if bytes == 0 {
                return Ok(());
            }
            // SAFETY: the pointer is valid.
            unsafe { call!(aclrtMalloc(&mut start, bytes, acl_sys::ACL_MEM_MALLOC_HUGE_FIRST)) }
                .map_err(|error| error.prefixed(format_args!("cannot allocate {bytes} bytes")))
        })?;
        Ok(Self {
            allocation: Allocation { start: Handle(start), usage: Usage::new(device) },
            len,
            element: PhantomData,
        })
    }
}

impl<'a, T: Pod> DeviceSlice<'a, T> {
    /// Within the allocation, whose size did not overflow.
    #[inline]
    pub(crate) fn bytes(&self) -> Range<usize> {
        self.start * size_of::<T>()..(self.start + self.len) * size_of::<T>()
    }

    #[inline]
    pub(crate) fn usage(&self) -> &'a Usage {
        &self.buffer.allocation.usage
    }

    pub(crate) fn ends_its_buffer(&self) -> bool {
        self.start + self.len == self.buffer.len
    }

    fn part(self, range: impl RangeBounds<usize>) -> Result<Self> {
        let start = match range.start_bound() {
            Bound::Included(start) => *start as u128,
            Bound::Excluded(before) => *before as u128 + 1,
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(last) => *last as u128 + 1,
            Bound::Excluded(end) => *end as u128,
            Bound::Unbounded => self.len as u128,
        };
        if start > end || end > self.len as u128 {
            let problem = format!("the range {start}..{end} is not within {} elements", self.len);
            return Err(self.device().context().label(Error::invalid(problem)));
        }
        Ok(Self { buffer: self.buffer, start: self.start + start as usize, len: (end - start) as usize })
    }
}

/// Gives a type the methods of something readable. `$life` is how long its slices may live.
macro_rules! readable {
    ($name:ident<$($a:lifetime,)? T>, $life:lifetime, |$this:ident| $whole:expr) => {
        impl<$($a,)? T> sealed::Sealed for $name<$($a,)? T> {}

        impl<$($a,)? T: Pod> DeviceRead<T> for $name<$($a,)? T> {
            #[inline]
            fn as_slice(&self) -> DeviceSlice<'_, T> {
                let $this = self;
                $whole
            }
        }

        impl<$($a,)? T: Pod> $name<$($a,)? T> {
            /// The number of elements.
            #[inline]
            pub fn len(&self) -> usize {
                self.as_slice().len
            }

            /// Whether there are no elements.
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// The device that holds it.
            #[inline]
            pub fn device(&self) -> &Device {
                &self.as_slice().usage().device
            }

            /// A part to read. A range out of bounds is an error.
            pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<DeviceSlice<$life, T>> {
                let $this = self;
                $whole.part(range)
            }

            /// The device address of the first element, which the host cannot read through.
            ///
            /// Work on it is tracked only inside [`Stream::with_raw`](crate::Stream::with_raw).
            #[inline]
            pub fn as_raw(&self) -> *mut T {
                let whole = self.as_slice();
                whole.buffer.allocation.start.0.cast::<T>().wrapping_add(whole.start)
            }
        }

        impl<$($a,)? T: Pod> fmt::Debug for $name<$($a,)? T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}<{}>", stringify!($name), std::any::type_name::<T>())?;
                f.debug_struct("").field("len", &self.len()).field("device", &self.device().index()).finish()
            }
        }
    };
}

readable!(DeviceBuffer<T>, '_, |buffer| DeviceSlice { buffer, start: 0, len: buffer.len });
readable!(DeviceSlice<'a, T>, 'a, |slice| *slice);
readable!(DeviceSliceMut<'a, T>, '_, |slice| slice.0);

macro_rules! writable {
    ($($name:ty),*) => {$(
        impl<T: Pod> DeviceWrite<T> for $name {
            #[inline]
            fn as_slice_mut(&mut self) -> DeviceSliceMut<'_, T> {
                DeviceSliceMut(self.as_slice())
            }
        }

        impl<T: Pod> $name {
            /// A part to write. A range out of bounds is an error.
            pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> Result<DeviceSliceMut<'_, T>> {
                self.as_slice().part(range).map(DeviceSliceMut)
            }

            /// The first `middle` elements and the rest, which different streams can write at the same time.
            pub fn split_at_mut(&mut self, middle: usize) -> Result<(DeviceSliceMut<'_, T>, DeviceSliceMut<'_, T>)> {
                let whole = self.as_slice();
                Ok((DeviceSliceMut(whole.part(..middle)?), DeviceSliceMut(whole.part(middle..)?)))
            }
        }
    )*};
}

writable!(DeviceBuffer<T>, DeviceSliceMut<'_, T>);

impl<T> Clone for DeviceSlice<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for DeviceSlice<'_, T> {}
