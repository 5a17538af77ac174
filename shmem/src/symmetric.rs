//! Typed buffers in the heap, and their parts on other PEs.

use crate::heap::{ALIGNMENT, Block};
use crate::session::Session;
use crate::status::invalid;
use crate::{Result, Shmem};
use acl::__private::{Pool, Wrapper, within};
use acl::nn::{Element, TensorMut};
use acl::{DeviceBuffer, DeviceSliceMut, Pod, Use};
use std::any::type_name;
use std::ffi::c_void;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, Range, RangeBounds};
use std::sync::Arc;

/// Elements at the same offset in every PE's heap, from [`Shmem::zeros`].
///
/// To `acl` and `hccl` it is an ordinary device buffer with this PE's elements. [`remote`](Self::remote) names another PE's.
///
/// It may be dropped at any time, on each PE by itself. Its memory stays until every PE has dropped it and finished its work
/// on it, and goes back to the heap at the next allocation or free.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// # let world = shmem::World::from_env()?;
/// # let stream = world.device()?.stream()?;
/// # let shmem = shmem::Shmem::new(&world, stream.device())?;
/// let mut x = shmem.zeros::<f32>(4)?;
/// stream.fill(&mut x.slice_mut(2..)?, 1.5)?;
/// shmem.barrier(&stream)?; // Every PE has filled its own.
/// let mut y = stream.zeros::<f32>(2)?;
/// shmem.get(&x.remote(0, 1..3)?, &mut y, &stream)?;
/// assert_eq!(stream.download(&y)?, [0.0, 1.5]);
/// # shmem.finalize()?;
/// # Ok::<(), shmem::Error>(())
/// ```
pub struct Symmetric<T> {
    buffer: DeviceBuffer<T>,
    pub(crate) block: Arc<Block>,
    pub(crate) session: Arc<Session>,
}

/// Some elements of a [`Symmetric`] buffer on one PE, for a put to write or a get to read.
///
/// It keeps the buffer's memory, and borrows nothing. So a get may write another part of the same buffer.
pub struct Remote<T> {
    block: Arc<Block>,
    pe: usize,
    start: usize,
    len: usize,
    element: PhantomData<fn() -> T>,
}

impl Shmem {
    /// Allocates `len` zeros on every PE, at a multiple of 512 bytes. When it returns, every PE has them.
    ///
    /// It is collective: a length or type that differs is an error on all. It waits for no stream, unless the heap is full
    /// and a dropped buffer still has work.
    #[doc(alias = "aclshmem_calloc", alias = "aclshmem_malloc", alias = "alloc")]
    pub fn zeros<T: Pod>(&self, len: usize) -> Result<Symmetric<T>> {
        let what = format!("the allocation of {}", describe::<T>(len));
        if align_of::<T>() > ALIGNMENT {
            return self.session.refuse(
                &what,
                invalid(format!("{what} needs more than the heap's alignment of {ALIGNMENT} bytes")),
            );
        }
        let block = self.session.allocate(&what, len.checked_mul(size_of::<T>()), "a symmetric buffer")?;
        Ok(self.around(block, len))
    }

    /// `block` is new, and has room for `len` elements.
    pub(crate) fn around<T: Pod>(&self, block: Arc<Block>, len: usize) -> Symmetric<T> {
        // SAFETY: the block is zeroed, whole 512 bytes and no one else's, and the heap keeps it until its member is unused.
        let buffer = unsafe { Pool::buffer(&block.member, &self.device, block.at(0).cast(), len) };
        Symmetric { buffer, block, session: self.session.clone() }
    }

    /// Drops a buffer, waits for every PE's work on it, and gives its memory back. A [`Remote`] or a graph that still has it
    /// delays the last step to a later call.
    ///
    /// It is collective: if the PEs name different buffers, it is an error on all, and they only count as dropped.
    #[doc(alias = "aclshmem_free")]
    pub fn free<T: Pod>(&self, buffer: Symmetric<T>) -> Result<()> {
        let (session, number, len) = (buffer.session.clone(), buffer.block.number, buffer.len());
        drop(buffer);
        let what = format!("the free of allocation {number}, {}", describe::<T>(len));
        match session.pool.check() {
            Ok(()) => session.free(&what, number),
            Err(stale) => self.session.refuse(&what, stale),
        }
    }
}

fn describe<T>(len: usize) -> String {
    format!("{len} {} ({} bytes each)", type_name::<T>(), size_of::<T>())
}

impl<T: Pod> Symmetric<T> {
    /// The elements in `range` on PE `pe`, which may be this one. A PE or a range out of bounds is an error.
    #[inline]
    pub fn remote(&self, pe: usize, range: impl RangeBounds<usize>) -> Result<Remote<T>> {
        self.session.check_pe(pe)?;
        let range = within(range, self.len()).map_err(|problem| self.session.invalid(problem))?;
        Ok(Remote::new(&self.block, pe, range))
    }

    /// As [`DeviceBuffer::slice_mut`].
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> Result<DeviceSliceMut<'_, T>> {
        self.buffer.slice_mut(range)
    }

    /// As [`DeviceBuffer::split_at_mut`].
    pub fn split_at_mut(&mut self, middle: usize) -> Result<(DeviceSliceMut<'_, T>, DeviceSliceMut<'_, T>)> {
        self.buffer.split_at_mut(middle)
    }

    /// As [`DeviceBuffer::chunks_mut`].
    pub fn chunks_mut(&mut self, len: usize) -> Result<Vec<DeviceSliceMut<'_, T>>> {
        self.buffer.chunks_mut(len)
    }

    /// As [`DeviceBuffer::cast_mut`].
    pub fn cast_mut<U: Pod>(&mut self) -> Result<DeviceSliceMut<'_, U>> {
        self.buffer.cast_mut()
    }
}

impl<T: Element> Symmetric<T> {
    /// As [`DeviceBuffer::view_mut`].
    pub fn view_mut(&mut self, shape: &[usize]) -> Result<TensorMut<'_, T>> {
        self.buffer.view_mut(shape)
    }

    /// As [`DeviceBuffer::view_strided_mut`].
    pub fn view_strided_mut(
        &mut self,
        shape: &[usize],
        strides: &[usize],
        offset: usize,
    ) -> Result<TensorMut<'_, T>> {
        self.buffer.view_strided_mut(shape, strides, offset)
    }
}

/// There is no `DerefMut`, which would let the buffer be swapped for one that is not symmetric.
impl<T> Deref for Symmetric<T> {
    type Target = DeviceBuffer<T>;

    #[inline]
    fn deref(&self) -> &DeviceBuffer<T> {
        &self.buffer
    }
}

// SAFETY: the field is never replaced, and is lent only for a borrow of this.
#[doc(hidden)]
unsafe impl<T: Pod> Wrapper for Symmetric<T> {
    type Element = T;

    #[inline]
    fn buffer(&self) -> &DeviceBuffer<T> {
        &self.buffer
    }
}

impl<T> Remote<T> {
    /// `elements` are within the block, and there is such a PE.
    #[inline]
    pub(crate) fn new(block: &Arc<Block>, pe: usize, elements: Range<usize>) -> Self {
        Self { block: block.clone(), pe, start: elements.start, len: elements.len(), element: PhantomData }
    }

    /// The PE that has them.
    pub fn pe(&self) -> usize {
        self.pe
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Refuses one from before a finalize.
    #[inline]
    pub(crate) fn check_open(&self) -> Result<()> {
        self.block.member.check()
    }

    /// That of the same elements on this PE.
    #[inline]
    pub(crate) fn address(&self) -> *mut c_void {
        self.block.at(self.start * size_of::<T>())
    }

    #[inline]
    pub(crate) fn access(&self, me: usize, write: bool) -> Use<'_> {
        self.block.access(
            me,
            self.pe,
            self.start * size_of::<T>()..(self.start + self.len) * size_of::<T>(),
            write,
        )
    }
}

impl<T> Clone for Remote<T> {
    fn clone(&self) -> Self {
        Self { block: self.block.clone(), ..*self }
    }
}

impl<T: Pod> fmt::Debug for Symmetric<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Symmetric<{}>", type_name::<T>())?;
        f.debug_struct("").field("len", &self.len()).field("device", &self.device().index()).finish()
    }
}

impl<T> fmt::Debug for Remote<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Remote<{}>", type_name::<T>())?;
        f.debug_struct("").field("pe", &self.pe).field("range", &(self.start..self.start + self.len)).finish()
    }
}
