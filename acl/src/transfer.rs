//! Making buffers and moving data, as methods of [`Stream`].

mod copy;
mod staging;
mod upload;

pub use copy::Rect;
pub(crate) use staging::{HostBlock, Spares, Staged};

use crate::buffer::Purpose;
use crate::process::{self, Mode};
use crate::stream::Gates;
use crate::{Device, DeviceBuffer, DeviceRead, Error, ErrorKind, Pod, Result, Stream, Use};
use std::ffi::c_void;

/// `bytemuck`'s cast, which also takes elements of no size.
pub fn bytes_of<T: Pod>(elements: &[T]) -> &[u8] {
    if size_of::<T>() == 0 { &[] } else { bytemuck::cast_slice(elements) }
}

/// An empty vector with room for `len` elements.
pub(crate) fn room_for<T>(len: usize, device: &Device) -> Result<Vec<T>> {
    let mut data = Vec::new();
    data.try_reserve_exact(len).map(|()| data).map_err(|error| {
        let problem = format!("the host cannot hold {len} elements: {error}");
        device.context().label(Error::new(ErrorKind::OutOfMemory, problem))
    })
}

impl Stream {
    /// A new buffer of `len` zeros.
    ///
    /// Like all new buffers it comes from the device's [cache](Device::cache_stats). When the device's memory runs
    /// out, the cache is emptied and the work that holds dropped buffers is awaited, for up to 10 s, before the call
    /// fails with [`ErrorKind::OutOfMemory`].
    #[doc(alias = "aclrtMalloc", alias = "alloc_zeros")]
    pub fn zeros<T: Pod>(&self, len: usize) -> Result<DeviceBuffer<T>> {
        let mut buffer = self.allocate_unseen(len, Purpose::Queued)?;
        self.set_bytes(Use::write(&mut buffer), 0)?;
        Ok(buffer)
    }

    /// A new buffer with `len` times `value`.
    pub fn filled<T: Pod>(&self, len: usize, value: T) -> Result<DeviceBuffer<T>> {
        let mut buffer = self.allocate_unseen(len, Purpose::Queued)?;
        self.fill(&mut buffer, value)?;
        Ok(buffer)
    }

    /// A new buffer on this stream's device, and a queued [`copy`](Self::copy) of `source` to it.
    #[doc(alias = "clone_dtod")]
    pub fn duplicate<T: Pod>(&self, source: &impl crate::CopySource<T>) -> Result<DeviceBuffer<T>> {
        let mut buffer = self.allocate_unseen(source.span().len(), Purpose::Queued)?;
        self.copy(source, &mut buffer)?;
        Ok(buffer)
    }

    /// A new buffer whose contents are whatever the memory held.
    ///
    /// # Safety
    ///
    /// Each element must be written before it is read. If this is called during a capture, that holds within each
    /// replay.
    #[doc(alias = "alloc")]
    #[inline]
    pub unsafe fn uninit<T: Pod>(&self, len: usize) -> Result<DeviceBuffer<T>> {
        DeviceBuffer::allocate(self, len, Purpose::Queued)
    }

    /// Uninitialised memory for one operation, which the user never sees.
    pub(crate) fn scratch(&self, bytes: usize) -> Result<DeviceBuffer<u8>> {
        DeviceBuffer::allocate(self, bytes, Purpose::Scratch)
    }

    /// A buffer that the caller writes in full before the user sees it. In a capture that write does not run yet, so
    /// the buffer is zeroed.
    #[inline]
    pub(crate) fn allocate_unseen<T: Pod>(&self, len: usize, purpose: Purpose) -> Result<DeviceBuffer<T>> {
        let buffer = DeviceBuffer::<T>::allocate(self, len, purpose)?;
        let (start, bytes) = (buffer.as_raw().cast(), len * size_of::<T>());
        if process::mode() == Mode::Capturing && bytes > 0 {
            // SAFETY: a capture is given only memory that no queued work uses.
            self.device().with_current(|| unsafe { call!(aclrtMemset(start, bytes, 0, bytes)) })?;
        }
        Ok(buffer)
    }

    /// Waits for the stream, and returns a copy of `source`.
    #[doc(alias = "aclrtMemcpy", alias = "clone_dtoh")]
    pub fn download<T: Pod>(&self, source: &impl DeviceRead<T>) -> Result<Vec<T>> {
        let len = source.as_slice().len();
        let mut data = room_for::<T>(len, self.device())?;
        // SAFETY: the vector has room for the source. After success all its bytes are written, and any bytes
        // are a valid `T`.
        unsafe {
            self.read_to_host(Use::read(source), data.as_mut_ptr().cast())?;
            data.set_len(len);
        }
        Ok(data)
    }

    /// Waits for the stream, and copies `source` to `data`, which has the same length.
    #[doc(alias = "memcpy_dtoh")]
    pub fn download_into<T: Pod>(&self, source: &impl DeviceRead<T>, data: &mut [T]) -> Result<()> {
        self.check_lengths("download_into", source.as_slice().len(), data.len())?;
        // SAFETY: the slice is as long as the source, and any bytes are a valid `T`.
        unsafe { self.read_to_host(Use::read(source), data.as_mut_ptr().cast()) }
    }

    #[inline]
    fn check_lengths(&self, method: &str, source: usize, target: usize) -> Result<()> {
        if source == target { Ok(()) } else { Err(self.unequal(method, source, target)) }
    }

    #[cold]
    fn unequal(&self, method: &str, source: usize, target: usize) -> Error {
        self.invalid(format_args!(
            "{method} needs equal lengths: the source has {source} elements and the target {target}"
        ))
    }

    /// The vendor's blocking copy is ordered with no stream, so this one is made to wait first.
    ///
    /// # Safety
    ///
    /// `host` must be valid for writing the source's bytes.
    unsafe fn read_to_host(&self, source: Use<'_>, host: *mut c_void) -> Result<()> {
        let (start, bytes) = (source.as_raw(), source.access.bytes.len());
        span!("download", bytes);
        self.device().with_current(|| {
            process::check_not_capturing("a download")?;
            self.check_use(&source)?;
            if source.usage.pool.is_some() {
                // The stream may be waiting for a peer, and the pool's gate would hold up other threads' barriers.
                self.timeline().synchronize(None)?;
            }
            let uses = std::slice::from_ref(&source);
            let gates = Gates::of(uses);
            source.check_pool()?;
            Use::with_pools(uses).try_for_each(|used| self.order_after(&used))?;
            self.timeline().synchronize(None)?;
            if bytes > 0 {
                // SAFETY: the writers are done, and the caller's borrow and the gate keep new ones away.
                unsafe { call!(aclrtMemcpy(host, bytes, start, bytes, acl_sys::ACL_MEMCPY_DEVICE_TO_HOST)) }?;
            }
            drop(gates);
            self.reclaim();
            Ok(())
        })
    }
}
