//! The caching allocator behind every new buffer.

mod cache;

pub(crate) use cache::{Block, Cache, HUGE_PAGE, PADDING, padded};

use crate::device::{self, Context, Handle};
use crate::error::warn;
use crate::process::{self, Mode};
use crate::stream::{Backing, Timeline, Usage};
use crate::sync::{Instant, thread};
use crate::tracking::{Point, Progress, Stamps};
use crate::{Device, Error, ErrorKind, Result};
use std::ptr;
use std::sync::Arc;
use std::time::Duration;

/// A cache with no limit of the user's may always keep this much.
const ALWAYS_KEPT: usize = 64 << 20;
/// When memory runs out, the work that holds dropped buffers is awaited this long. It may be waiting for us.
const DRAIN_LIMIT: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(1);
/// How often a request that should fit is tried again. Fragments, or memory that a fault holds, may be why it does not.
const MOST_RACES: usize = 200;

/// What a device's caching allocator holds, in bytes, and how it has fared.
///
/// Sizes are those of whole blocks, which are up to a quarter larger than their buffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CacheStats {
    /// Held by live buffers and graphs.
    pub in_use: usize,
    /// The highest that `in_use` has been.
    pub peak_in_use: usize,
    /// Kept for reuse, though queued work may still use it.
    pub cached: usize,
    /// Taken from the vendor: both of the above, and blocks past the cache's limit whose work is not done.
    pub reserved: usize,
    /// The allocations that the cache served.
    pub hits: u64,
    /// The allocations that went to the vendor.
    pub misses: u64,
}

impl CacheStats {
    fn dropped(&self) -> usize {
        self.reserved - self.in_use
    }
}

impl Device {
    /// The state of the allocator behind [`Stream::zeros`](crate::Stream::zeros) and the other new buffers.
    ///
    /// A dropped buffer's memory is kept. The stream that used it last can have it again at once, and others when
    /// that work is done.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// let device = acl::Device::new(0)?;
    /// let stream = device.stream()?;
    /// for _ in 0..100 {
    ///     drop(stream.zeros::<f32>(1000)?);
    /// }
    /// assert_eq!(device.cache_stats()?.misses, 1);
    /// stream.synchronize()?;
    /// device.trim_cache()?;
    /// assert_eq!(device.cache_stats()?.reserved, 0);
    /// # Ok::<(), acl::Error>(())
    /// ```
    pub fn cache_stats(&self) -> Result<CacheStats> {
        self.context().check_not_gone()?;
        Ok(self.context().cache.lock().stats)
    }

    /// Gives all cached memory that no queued work uses back to the vendor, for instance for another library. It
    /// does not wait.
    #[doc(alias = "empty_cache")]
    pub fn trim_cache(&self) -> Result<()> {
        self.with_current(|| {
            self.context().reclaim();
            self.context().trim(0);
            Ok(())
        })
    }

    /// Limits the bytes that are kept for reuse. With `None`, the default, the cache is trimmed before it grows
    /// whenever it holds more than buffers ever did at once (and than 64 MiB).
    ///
    /// With `Some(0)` each buffer is an allocation of its exact size, which lets a memory checker see every overrun.
    pub fn set_cache_limit(&self, bytes: Option<usize>) -> Result<()> {
        self.with_current(|| {
            self.context().cache.lock().limit = bytes;
            self.context().trim(bytes.unwrap_or(usize::MAX));
            Ok(())
        })
    }
}

/// Whether one of the streams gets further than its count in time. It polls, since a wait needs an event, and
/// recording that can block for ever. A failure stays with its stream, whose next use returns it.
fn await_progress(awaited: &[(u64, Point<Timeline>)], deadline: Instant) -> bool {
    while Instant::now() < deadline {
        awaited.iter().for_each(|(_, point)| point.stream.poll(point.count));
        if awaited.iter().any(|(before, point)| point.stream.completed() > *before) {
            return true;
        }
        if awaited.iter().all(|(_, point)| point.is_complete() || point.stream.check_health("").is_err()) {
            break;
        }
        thread::sleep(PAUSE);
    }
    false
}

fn is_short<R>(outcome: &Result<R>) -> bool {
    outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::OutOfMemory)
}

/// A block on its way back to the vendor.
struct Surplus(Arc<Context>, Handle, usize);

impl Drop for Surplus {
    fn drop(&mut self) {
        self.0.free_block(self.1, self.2);
    }
}

impl Context {
    /// A block of at least `bytes`, which is in `1..=isize::MAX`. It is idle, or free in the order of `stream`.
    #[inline(always)]
    pub fn allocate(self: &Arc<Self>, bytes: usize, stream: Option<&Arc<Timeline>>) -> Result<Block> {
        let cached = self.cache.lock().take(bytes, stream);
        cached.map_or_else(|| self.with_current(|| self.allocate_slowly(bytes, stream)), Ok)
    }

    #[cold]
    fn allocate_slowly(self: &Arc<Self>, bytes: usize, stream: Option<&Arc<Timeline>>) -> Result<Block> {
        span!("allocate", bytes);
        self.reclaim();
        let awaited = self.cache.lock().awaited_for(bytes);
        awaited.into_points().iter().for_each(|point| point.stream.poll(point.count));
        let mut cache = self.cache.lock();
        if let Some(block) = cache.take(bytes, stream) {
            return Ok(block);
        }
        let keep = cache.limit.unwrap_or(cache.stats.peak_in_use.max(ALWAYS_KEPT));
        let is_over = cache.stats.cached > keep;
        drop(cache);
        if is_over {
            self.trim(keep);
        }
        let class = if keep == 0 { bytes } else { cache::size_class(bytes) };
        let malloc = |bytes| {
            let mut start = ptr::null_mut();
            // SAFETY: the pointer is valid.
            unsafe { call!(aclrtMalloc(&mut start, bytes, acl_sys::ACL_MEM_MALLOC_HUGE_FIRST)) }?;
            self.cache.lock().count_new(bytes);
            Ok(self.block(Handle(start), bytes, Stamps::default()))
        };
        // Once memory is short, none goes to rounding.
        let mut rounded = Some(class);
        self.with_room(bytes, || malloc(rounded.take().unwrap_or(bytes)))
    }

    /// Runs `allocate`, which takes `bytes` of device memory from the vendor. While that runs out, it empties the
    /// caches, then waits for the work that holds dropped buffers, and tries again. The context must be current.
    pub fn with_room<R>(&self, bytes: usize, mut allocate: impl FnMut() -> Result<R>) -> Result<R> {
        let mut outcome = allocate();
        if is_short(&outcome) && self.memory().is_ok_and(|memory| bytes <= memory.total) {
            outcome = self.drain_and_retry(bytes, allocate);
        }
        if is_short(&outcome) {
            outcome = outcome.map_err(|error| self.with_sizes(error));
        }
        outcome.map_err(|error| error.prefixed(format_args!("cannot allocate {bytes} bytes")))
    }

    fn drain_and_retry<R>(&self, bytes: usize, mut allocate: impl FnMut() -> Result<R>) -> Result<R> {
        let (devices, deadline) = (device::all_on(self.index), Instant::now() + DRAIN_LIMIT);
        let mut races = 0;
        loop {
            // First, so that what ends in between is freed or awaited.
            let awaited = devices.iter().flat_map(|device| device.context().awaited());
            let awaited: Vec<_> = awaited.map(|point| (point.stream.completed(), point)).collect();
            // In a capture too, since the alternative is to fail.
            process::in_mode(Mode::Normal, || devices.iter().for_each(|device| drop(device.trim_cache())));
            let outcome = allocate();
            if !is_short(&outcome) {
                return outcome;
            }
            if await_progress(&awaited, deadline) {
                continue;
            }
            // Another thread may have dropped a buffer just now, or be freeing one.
            let dropped: usize =
                devices.iter().map(|device| device.context().cache.lock().stats.dropped()).sum();
            let could_fit = self.memory().is_ok_and(|memory| bytes <= memory.free + dropped);
            if !could_fit || races == MOST_RACES || Instant::now() >= deadline {
                return outcome;
            }
            races += 1;
            thread::sleep(PAUSE);
        }
    }

    fn with_sizes(&self, error: Error) -> Error {
        let (Ok(memory), stats) = (self.memory(), self.cache.lock().stats) else { return error };
        error.advised(format_args!(
            "The device has {} of {} bytes free. Live buffers and graphs of this context hold {}, and dropped ones \
             {}. `npu-smi info` shows what other processes hold.",
            memory.free,
            memory.total,
            stats.in_use,
            stats.dropped(),
        ))
    }

    /// Takes a dropped buffer's block. Never waits for the device.
    #[inline(always)]
    pub fn give_back(self: &Arc<Self>, block: Block) {
        if self.is_gone() {
            return;
        }
        let surplus = self.cache.lock().put(block);
        if let Some(block) = surplus {
            self.retire_surplus(block);
        }
    }

    #[cold]
    fn retire_surplus(self: &Arc<Self>, block: Block) {
        let pending = block.usage.stamps.lock().pending();
        block.usage.disown();
        self.retire(Surplus(self.clone(), block.start(), block.bytes()), pending);
    }

    pub fn block(self: &Arc<Self>, start: Handle, bytes: usize, stamps: Stamps<Timeline>) -> Block {
        Block { usage: Usage::new(self, "a buffer", Backing::Cached(start, bytes), stamps) }
    }

    /// Frees idle blocks until `keep` bytes are cached. The context must be current.
    pub fn trim(&self, keep: usize) {
        let awaited = self.cache.lock().awaited();
        awaited.into_points().iter().for_each(|point| point.stream.poll(point.count));
        let evicted = self.cache.lock().evict(keep);
        for block in evicted {
            block.usage.disown();
            self.free_block(block.start(), block.bytes());
        }
    }

    fn free_block(&self, start: Handle, bytes: usize) {
        // SAFETY: the address came from `aclrtMalloc`, and its uses have been seen to end.
        unsafe { call!(aclrtFree(start.0)) }.unwrap_or_else(|error| warn(&error));
        self.cache.lock().stats.reserved -= bytes;
    }
}
