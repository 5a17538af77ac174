//! Pinned host memory, which queued copies can read and write.

use super::{Kind, Memory, Sealed, Span, size_of_elements};
use crate::process::{self, Mode};
use crate::stream::Gates;
use crate::transfer::{HostBlock, room_for};
use crate::{Device, Error, ErrorKind, Pod, Result, Use};
use std::marker::PhantomData;
use std::ptr::NonNull;
use std::slice;

/// Elements in page-locked host memory, from [`Device::pinned`]. A [`copy`](crate::Stream::copy) to or from it is
/// queued like any other work, so it can overlap with kernels and with the host.
///
/// The host gets at the elements through methods that first wait for the copies in their way. Streams of any device
/// may use it, though graphs only of its own, and it may be dropped at any time. Allocating is slow, so keep it for reuse.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let device = acl::Device::new(0)?;
/// let stream = device.stream()?;
/// let (mut host, mut x) = (device.pinned::<i32>(3)?, stream.zeros(3)?);
/// host.write()?[0] = 7;
/// stream.copy(&host, &mut x)?;
/// stream.copy(&x.slice(..1)?, &mut host.slice_mut(2..)?)?;
/// assert_eq!(host.read()?, [7, 0, 7]); // Waits for the second copy.
/// # Ok::<(), acl::Error>(())
/// ```
pub struct PinnedBuffer<T> {
    memory: Memory,
    len: usize,
    element: PhantomData<fn() -> T>,
}

slices! {
    /// A part of a [`PinnedBuffer`] that copies may read.
    #[derive(Clone, Copy)]
    PinnedSlice;
    /// A part of a [`PinnedBuffer`] that copies may write.
    PinnedSliceMut;
}

impl Device {
    /// A new pinned buffer of `len` zeros.
    #[doc(alias = "aclrtMallocHost", alias = "alloc_pinned")]
    pub fn pinned<T: Pod>(&self, len: usize) -> Result<PinnedBuffer<T>> {
        let bytes = size_of_elements::<T>(len, self)?;
        let block = self.with_current(|| {
            self.context().reclaim();
            // The vendor does not promise an alignment on every machine.
            (bytes > 0).then(|| HostBlock::new(bytes + (align_of::<T>() - 1))).transpose()
        })?;
        let start = block.as_ref().map_or(NonNull::<T>::dangling().as_ptr().cast(), |block| {
            block.start().map_addr(|address| address.next_multiple_of(align_of::<T>()))
        });
        // SAFETY: the block has that many bytes from the aligned address.
        unsafe { start.write_bytes(0, bytes) };
        let memory = Memory::adopt(self, start.cast(), bytes, Kind::Pinned, block);
        Ok(PinnedBuffer { memory, len, element: PhantomData })
    }

    /// A new pinned buffer with a copy of `data`.
    pub fn pinned_from<T: Pod>(&self, data: &[T]) -> Result<PinnedBuffer<T>> {
        let mut buffer = self.pinned(data.len())?;
        buffer.write()?.copy_from_slice(data);
        Ok(buffer)
    }
}

impl Span<'_> {
    /// Runs `body` when no queued work conflicts with the access, and while no replay can be queued that does.
    fn on_host<R>(self, write: bool, body: impl FnOnce() -> R) -> Result<R> {
        self.usage().context.check_not_gone()?;
        self.check_not_captured(write)?;
        let uses = [Use::of(self, write)];
        let _gates = match process::mode() {
            // The gate's holder may be waiting for the callback's stream.
            Mode::Callback => Some(Gates::if_free(&uses).ok_or_else(|| self.usage().busy_in_callback())?),
            _ => Gates::of(&uses),
        };
        self.usage().settle(&uses[0].access).map(|()| body())
    }

    /// The copies of a capture have not run, and a replay does not repeat what the host did between them.
    fn check_not_captured(self, write: bool) -> Result<()> {
        if self.conflicts_with_graph(write) {
            process::check_not_capturing("the host's access to pinned memory of a graph")?;
        }
        Ok(())
    }

    fn conflicts_with_graph(self, write: bool) -> bool {
        if write { self.usage().is_in_graph() } else { self.usage().is_written_by_graph() }
    }

    /// Waits until a reference may be lent for as long as the span's borrow lasts.
    fn prepare_to_lend(self, write: bool) -> Result<()> {
        self.check_not_captured(write)?;
        let usage = self.usage();
        if !self.conflicts_with_graph(write) {
            return usage.settle(&Use::of(self, write).access);
        }
        let (problem, instead) =
            if write { ("uses", "copy_from_slice") } else { ("writes", "to_vec` or `copy_to_slice") };
        let problem = format!(
            "a live graph {problem} this pinned buffer, and could be replayed while the slice is held. Use `{instead}`"
        );
        Err(usage.context.label(Error::new(ErrorKind::NotAllowed, problem)))
    }

    fn check_length(self, host: usize) -> Result<()> {
        if host == self.len() {
            return Ok(());
        }
        Err(self.invalid(format!("the pinned buffer has {} elements and the slice {host}", self.len())))
    }
}

macro_rules! host_reads {
    ($($name:ty),*) => {$(
        impl<T: Pod> $name {
            /// Waits for the queued copies into it, and lends the elements.
            ///
            /// While a live [`Graph`](crate::Graph) writes the buffer this is refused: use [`to_vec`](Self::to_vec).
            pub fn read(&self) -> Result<&[T]> {
                self.span().prepare_to_lend(false)?;
                // SAFETY: the elements are aligned and initialised, and no queued work writes them. New work or a
                // new graph that does would need an exclusive borrow.
                Ok(unsafe { slice::from_raw_parts(self.as_raw(), self.len()) })
            }

            /// Waits for the queued copies into it, and copies the elements to `data`, which has the same length.
            pub fn copy_to_slice(&self, data: &mut [T]) -> Result<()> {
                self.span().check_length(data.len())?;
                // SAFETY: the lengths are equal, nothing writes the buffer, and an exclusive borrow is not of it.
                let copy = || unsafe { self.as_raw().copy_to_nonoverlapping(data.as_mut_ptr(), data.len()) };
                self.span().on_host(false, copy)
            }

            /// Waits for the queued copies into it, and returns a copy of the elements.
            pub fn to_vec(&self) -> Result<Vec<T>> {
                let mut data = room_for::<T>(self.len(), self.device())?;
                // SAFETY: the vector has room for all the elements, and nothing writes the buffer.
                self.span().on_host(false, || unsafe {
                    self.as_raw().copy_to_nonoverlapping(data.as_mut_ptr(), self.len());
                    data.set_len(self.len());
                })?;
                Ok(data)
            }
        }
    )*};
}

macro_rules! host_writes {
    ($($name:ty),*) => {$(
        impl<T: Pod> $name {
            /// Waits for the queued copies into and out of it, and lends the elements to change.
            ///
            /// While a live [`Graph`](crate::Graph) uses the buffer this is refused: use
            /// [`copy_from_slice`](Self::copy_from_slice).
            pub fn write(&mut self) -> Result<&mut [T]> {
                (*self).span().prepare_to_lend(true)?;
                // SAFETY: the elements are aligned and initialised, and no queued work uses them. New work or a new
                // graph would need a borrow.
                Ok(unsafe { slice::from_raw_parts_mut(self.as_raw(), self.len()) })
            }

            /// Waits for the queued copies into and out of it, and overwrites it with `data`, of the same length.
            pub fn copy_from_slice(&mut self, data: &[T]) -> Result<()> {
                let span = (*self).span();
                span.check_length(data.len())?;
                // SAFETY: the lengths are equal, and nothing else uses or borrows these elements.
                span.on_host(true, || unsafe { self.as_raw().copy_from_nonoverlapping(data.as_ptr(), data.len()) })
            }
        }
    )*};
}

readable!(PinnedBuffer<T>, PinnedSlice<'_>, |buffer| buffer.memory.span(buffer.len));
readable!(PinnedSlice<'a, T>, PinnedSlice<'a>, |slice| slice.0);
readable!(PinnedSliceMut<'a, T>, PinnedSlice<'_>, |slice| slice.0);
writable!(PinnedSliceMut: PinnedBuffer<T>, PinnedSliceMut<'_, T>);
host_reads!(PinnedBuffer<T>, PinnedSlice<'_, T>, PinnedSliceMut<'_, T>);
host_writes!(PinnedBuffer<T>, PinnedSliceMut<'_, T>);
