//! Device memory and its slices.
//!
//! The host never holds a reference into it. A buffer that is dropped while queued work uses it is reused or
//! freed once that is in order.

#[macro_use]
mod access;
mod memory;
mod pinned;
mod wrapper;

pub(crate) use access::sealed::{Sealed, Writable};
pub use access::{CopySource, CopyTarget, DeviceRead, DeviceWrite};
pub use memory::within;
pub(crate) use memory::{Kind, Memory, Purpose, Span, size_of_elements};
pub use pinned::{PinnedBuffer, PinnedSlice, PinnedSliceMut};
pub use wrapper::Wrapper;

use crate::{Pod, Result, Stream, Use, Work, process};
use std::marker::PhantomData;
use std::ops::Range;

/// Elements in device memory, made by [`Stream::upload`] or [`Stream::zeros`].
///
/// Any stream of its device may use it, and it may be dropped at any time.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let mut x = stream.upload(&[1u16, 2, 0, 0])?;
/// let (front, mut back) = x.split_at_mut(2)?;
/// stream.copy(&front, &mut back)?;
/// assert_eq!(stream.download(&x.slice(1..)?)?, [2, 1, 2]);
/// # Ok::<(), acl::Error>(())
/// ```
pub struct DeviceBuffer<T> {
    memory: Memory,
    len: usize,
    element: PhantomData<fn() -> T>,
}

slices! {
    /// A part of a [`DeviceBuffer`] that work may read.
    #[derive(Clone, Copy)]
    DeviceSlice;
    /// A part of a [`DeviceBuffer`] that work may write.
    DeviceSliceMut;
}

impl<T: Pod> DeviceBuffer<T> {
    /// The memory is not initialised.
    #[inline(always)]
    pub(crate) fn allocate(stream: &Stream, len: usize, purpose: Purpose) -> Result<Self> {
        let bytes = size_of_elements::<T>(len, stream.device())?;
        Ok(Self::around(Memory::allocate(stream, bytes, purpose)?, len))
    }

    /// `memory` has the bytes of `len` elements.
    #[inline]
    pub(crate) fn around(memory: Memory, len: usize) -> Self {
        Self { memory, len, element: PhantomData }
    }

    /// Adopts device memory that someone else allocated, such as a torch_npu tensor's.
    ///
    /// The memory counts as being written by all that is queued on `stream` so far, the other library's work too, so
    /// pass the [borrowed](Stream::from_raw) stream that produces it. `owner` keeps it alive. It is dropped, on any
    /// thread and with the device's context current, once the buffer is dropped and no queued work or graph of this
    /// crate uses the memory; after an error, at once or soon. If `owner` holds a handle of this crate, synchronize
    /// before dropping your last one, or the device stays open.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// use acl::{DeviceBuffer, Error, sys};
    ///
    /// struct Theirs(usize);
    /// impl Drop for Theirs {
    ///     fn drop(&mut self) {
    ///         // SAFETY: the address is from aclrtMalloc.
    ///         drop(unsafe { sys::aclrtFree(self.0 as *mut _) });
    ///     }
    /// }
    ///
    /// let stream = acl::Device::new(0)?.stream()?;
    /// let mut address = std::ptr::null_mut();
    /// // SAFETY: the pointer is valid. Then it has 8 bytes of device memory, which only the buffer uses.
    /// let mut x = unsafe {
    ///     stream.device().with_current(|| Error::check("aclrtMalloc", sys::aclrtMalloc(&mut address, 8, 0)))?;
    ///     DeviceBuffer::<i32>::from_raw(&stream, address.cast(), 2, Theirs(address as usize))?
    /// };
    /// stream.fill(&mut x, 5)?;
    /// assert_eq!(stream.download(&x)?, [5, 5]);
    /// # Ok::<(), acl::Error>(())
    /// ```
    ///
    /// # Safety
    ///
    /// - `address` is `len` elements in the memory of `stream`'s device, and stays so until `owner` is dropped.
    /// - Until then every other use of that memory, through another buffer too, is ordered with the uses of this
    ///   buffer by the caller, unless both only read.
    /// - Each element is written before it is read.
    pub unsafe fn from_raw(
        stream: &Stream,
        address: *mut T,
        len: usize,
        owner: impl Send + 'static,
    ) -> Result<Self> {
        let device = stream.device();
        let bytes = size_of_elements::<T>(len, device)?;
        if bytes > 0
            && (address.is_null() || !address.is_aligned() || address.addr().checked_add(bytes).is_none())
        {
            let name = std::any::type_name::<T>();
            return Err(stream.invalid(format_args!("{address:p} cannot be the address of {len} {name}")));
        }
        process::check_not_capturing("adopting memory")?;
        // The other library may be waiting for earlier owners to be dropped.
        device.with_current(|| {
            device.context().reclaim();
            Ok(())
        })?;
        let mut buffer = Self::around(Memory::adopt(device, address.cast(), bytes, Kind::Bare, owner), len);
        buffer.claim(stream)?;
        Ok(buffer)
    }

    /// Orders the stream after the buffer's other uses, and counts all that it has queued as writing the buffer.
    pub(crate) fn claim(&mut self, stream: &Stream) -> Result<()> {
        // SAFETY: nothing is queued.
        unsafe { stream.with_raw(&[Use::write(self)], Work::Local, |_| Ok(())) }
    }
}

impl<'a, T: Pod> DeviceSlice<'a, T> {
    pub(crate) fn into_span(self) -> Span<'a> {
        self.0
    }

    /// Within the allocation.
    #[inline]
    pub(crate) fn bytes(&self) -> Range<usize> {
        self.0.bytes()
    }

    /// How many of the bytes after it are no one's.
    pub(crate) fn spare_bytes(&self) -> usize {
        self.0.spare_bytes()
    }
}

readable!(DeviceBuffer<T>, DeviceSlice<'_>, |buffer| buffer.memory.span(buffer.len));
readable!(DeviceSlice<'a, T>, DeviceSlice<'a>, |slice| slice.0);
readable!(DeviceSliceMut<'a, T>, DeviceSlice<'_>, |slice| slice.0);
writable!(DeviceSliceMut: DeviceBuffer<T>, DeviceSliceMut<'_, T>);

impl<T: Pod> DeviceRead<T> for DeviceBuffer<T> {}
impl<T: Pod> DeviceRead<T> for DeviceSlice<'_, T> {}
impl<T: Pod> DeviceRead<T> for DeviceSliceMut<'_, T> {}
impl<T: Pod> DeviceWrite<T> for DeviceBuffer<T> {}
impl<T: Pod> DeviceWrite<T> for DeviceSliceMut<'_, T> {}
