//! A buffer that grows and shrinks without moving.

mod overruns;
pub(crate) mod reservation;

pub(crate) use overruns::note_overrun;

use crate::buffer::{Kind, Memory, size_of_elements};
use crate::error::warn;
use crate::sync::Mutex;
use crate::tracking::Access;
use crate::{Device, DeviceRead, DeviceSlice, DeviceSliceMut, DeviceWrite, Error, ErrorKind, Pod, Result};
use crate::{Stream, Use, Work, lock, process};
use reservation::Reservation;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

/// Kernels move whole blocks of this many bytes.
const BLOCK: usize = 32;

/// Elements in device memory at a fixed address, which take memory only for their current length.
///
/// It reserves addresses for a maximum length, and maps physical memory there as it grows, so growing copies
/// nothing and never needs twice the room. That suits a key-value cache. It is read, written and sliced like
/// a [`DeviceBuffer`](crate::DeviceBuffer), and may be dropped at any time. Its memory is not the cache's, so
/// [`Device::cache_stats`] leaves it out; [`mapped_bytes`](Self::mapped_bytes) gives it.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// use acl::virtual_memory::GrowableBuffer;
///
/// let stream = acl::Device::new(0)?.stream()?;
/// let mut cache = GrowableBuffer::<f32>::new(stream.device(), 1 << 30)?;
/// let address = cache.as_raw();
/// cache.grow(2, &stream)?;
/// stream.fill(&mut cache, 1.5)?;
/// cache.grow(1 << 20, &stream)?;
/// assert_eq!(stream.download(&cache.slice(..3)?)?, [1.5, 1.5, 0.0]);
/// assert_eq!(cache.as_raw(), address);
/// cache.shrink(0)?;
/// assert_eq!(cache.mapped_bytes(), 0);
/// # Ok::<(), acl::Error>(())
/// ```
#[doc(alias = "aclrtReserveMemAddress", alias = "expandable_segments", alias = "vmm")]
pub struct GrowableBuffer<T> {
    // This goes first, so that the last to hold it is the memory's owner, which outlasts all work.
    reservation: Arc<Mutex<Reservation>>,
    memory: Memory,
    len: usize,
    max_len: usize,
    element: PhantomData<fn() -> T>,
}

/// An empty buffer needs no spare bytes, and so no memory.
fn padded(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { crate::allocator::padded(bytes) }
}

impl<T: Pod> GrowableBuffer<T> {
    /// An empty buffer that can grow to `max_len` elements. That may be far more than the device holds.
    pub fn new(device: &Device, max_len: usize) -> Result<Self> {
        device.with_current(|| {
            process::check_not_capturing("reserving addresses")?;
            let reservation =
                Reservation::new(device.context(), padded(size_of_elements::<T>(max_len, device)?))?;
            let start = reservation.start();
            if !start.cast::<T>().is_aligned() {
                let name = std::any::type_name::<T>();
                return Err(Error::invalid(format!("the reserved addresses are not aligned for {name}")));
            }
            let reservation = Arc::new(Mutex::new(reservation));
            let memory = Memory::adopt(device, start, 0, Kind::Padded, reservation.clone());
            Ok(Self { reservation, memory, len: 0, max_len, element: PhantomData })
        })
    }

    /// The length that it can grow to.
    pub fn max_len(&self) -> usize {
        self.max_len
    }

    /// The device memory that it takes: its elements and the vendor's 32 to 63 spare bytes, in pages of 2 MiB.
    pub fn mapped_bytes(&self) -> usize {
        lock(&self.reservation).mapped()
    }

    /// Lengthens it to `len` elements, and queues the zeroing of the new ones on `stream`.
    ///
    /// It waits only when memory is short, as [`Stream::zeros`] does, and refuses more than the device has at once.
    /// After an error the length is as before.
    ///
    /// Live graphs keep working on the elements that they captured. But an operator writes whole blocks of 32 bytes,
    /// so the buffer cannot grow under a graph that may write past its end. That is one that writes it while its size
    /// is no multiple of 32 bytes, or whose operator writes a view that starts off a block and has its last block
    /// across the end.
    #[doc(alias = "aclrtMallocPhysical", alias = "aclrtMapMem", alias = "resize")]
    pub fn grow(&mut self, len: usize, stream: &Stream) -> Result<()> {
        let (old, usage) = (self.memory.bytes, &self.memory.usage);
        self.memory.device.with_current(|| {
            process::check_not_capturing("growing a buffer")?;
            stream.check_device(&self.memory.device, "the buffer")?;
            if !(self.len..=self.max_len).contains(&len) {
                let (now, most) = (self.len, self.max_len);
                return Err(Error::invalid(format!("cannot grow from {now} elements to {len}; the most is {most}")));
            }
            if len == self.len {
                return Ok(());
            }
            if !old.is_multiple_of(BLOCK) && usage.is_written_by_graph() {
                let problem = format!(
                    "a live graph or batch of tasks writes this buffer, and may write past its {old} bytes up to a multiple of {BLOCK}. \
                     Drop that before growing, or record it at such a size"
                );
                return Err(Error::new(ErrorKind::NotAllowed, problem));
            }
            if overruns::is_overrun(usage) {
                let problem = format!(
                    "an operator in a live graph writes a view whose last block of {BLOCK} bytes reaches past this \
                     buffer's {old}. Drop the graph before growing, or capture it with a block to spare"
                );
                return Err(Error::new(ErrorKind::NotAllowed, problem));
            }
            self.extend(old..len * size_of::<T>(), stream)
        })?;
        self.set_len(len);
        Ok(())
    }

    /// Shortens it to `len` elements, and gives memory back to the device.
    ///
    /// It first waits for the queued work that uses the elements after `len`. Memory goes back in the pieces that
    /// it grew by, each of at most 32 MiB, so less than that stays mapped beyond the need.
    ///
    /// It is refused while a live [`Graph`](crate::Graph) holds the buffer.
    #[doc(alias = "aclrtUnmapMem", alias = "truncate")]
    pub fn shrink(&mut self, len: usize) -> Result<()> {
        self.memory.device.clone().with_current(|| {
            process::check_not_capturing("shrinking a buffer")?;
            if len > self.len {
                return Err(Error::invalid(format!("cannot shrink from {} elements to {len}", self.len)));
            }
            let (bytes, usage) = (len * size_of::<T>(), &self.memory.usage);
            if usage.is_in_graph() {
                let problem = "a live graph uses this buffer, or a batch of tasks, and could be replayed on what is cut \
                               off. Drop that first";
                return Err(Error::new(ErrorKind::NotAllowed, problem));
            }
            // A dropped graph points into the buffer until its replays are over and it is destroyed.
            let is_held = Arc::strong_count(usage) > 1;
            usage.settle(&Access::new(if is_held { 0 } else { bytes }..usize::MAX, true))?;
            usage.context.reclaim();
            self.set_len(len);
            // SAFETY: the work on later bytes is over, and the exclusive borrow keeps new work and graphs away. Work
            // on earlier ones stays within their padding.
            unsafe { lock(&self.reservation).unmap(padded(bytes)) }
        })
    }

    /// Maps these bytes and their padding, and queues their zeroing. The context must be current.
    fn extend(&self, Range { start: old, end: new }: Range<usize>, stream: &Stream) -> Result<()> {
        if new == old {
            return Ok(());
        }
        let (usage, mapped) = (&self.memory.usage, self.mapped_bytes());
        lock(&self.reservation).map(&usage.context, padded(new))?;
        // Work on the last old byte may also touch the spare bytes, which are now elements.
        let tail = Use::of_range(usage, Access::new(old.saturating_sub(1)..new, true));
        let (start, count, mut was_called) = (self.memory.start.0.wrapping_byte_add(old), new - old, false);
        // SAFETY: the call writes mapped bytes that `tail` declares.
        let queued = unsafe {
            stream.with_raw(&[tail], Work::Local, |raw| {
                was_called = true;
                call!(aclrtMemsetAsync(start, count, 0, count, raw))
            })
        };
        // A call that failed may have queued a part of its work.
        if !was_called {
            // SAFETY: the later pieces are new, and nothing was queued on them.
            unsafe { lock(&self.reservation).unmap(mapped) }.unwrap_or_else(|error| warn(&error));
        }
        queued
    }

    /// The padded bytes of `len` elements must be mapped.
    fn set_len(&mut self, len: usize) {
        (self.len, self.memory.bytes) = (len, len * size_of::<T>());
    }
}

readable!(GrowableBuffer<T>, DeviceSlice<'_>, |buffer| buffer.memory.span(buffer.len));
writable!(DeviceSliceMut: GrowableBuffer<T>);

impl<T: Pod> DeviceRead<T> for GrowableBuffer<T> {}
impl<T: Pod> DeviceWrite<T> for GrowableBuffer<T> {}
