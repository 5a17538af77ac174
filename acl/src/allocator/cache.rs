//! The blocks that dropped buffers left behind. Nothing here calls the vendor.
//!
//! A block is one whole allocation of the vendor's and is never split, so each buffer has the vendor's own
//! alignment and padding.

use super::CacheStats;
use crate::device::Handle;
use crate::stream::{Timeline, Usage};
use crate::tracking::{Access, Known};
use std::collections::VecDeque;
use std::sync::Arc;

/// The vendor rounds a size up to this, and adds as much again.
pub const PADDING: usize = 32;
pub const HUGE_PAGE: usize = 2 << 20;

/// With the spare bytes that the vendor's own allocations have.
pub fn padded(bytes: usize) -> usize {
    bytes.next_multiple_of(PADDING) + PADDING
}

/// Its usage is each owner's in turn, so that a new buffer needs nothing from the heap. The stamps are what the last one
/// left running, as writes of all of it.
pub struct Block {
    pub usage: Arc<Usage>,
}

impl Block {
    #[inline]
    pub fn start(&self) -> Handle {
        self.usage.block.0
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.usage.block.1
    }

    /// A failure of work that is over says nothing of the next owner's data.
    #[inline]
    fn hand_on(&self, bytes: usize) {
        self.usage.stamps.lock().hand_on(bytes);
    }

    fn is_idle(&self) -> bool {
        self.usage.stamps.lock().allow(&Access::WHOLE)
    }

    /// Whether `stream` could use it now with no further wait.
    #[inline]
    fn suits(&self, stream: &Arc<Timeline>) -> bool {
        let is_free =
            |known: &Known<_>| self.usage.stamps.lock().obstacle(&Access::WHOLE, stream, known).is_none();
        is_free(&Known::default()) || is_free(&stream.known()) || self.is_idle()
    }
}

/// The blocks of one size.
#[derive(Default)]
struct Bin {
    /// They have no stamps.
    idle: Vec<Block>,
    /// By the stream that used each last, oldest first.
    busy: Vec<(Arc<Timeline>, VecDeque<Block>)>,
}

impl Bin {
    #[inline(always)]
    fn take(&mut self, bytes: usize, stream: Option<&Arc<Timeline>>) -> Option<Block> {
        if let Some(stream) = stream
            && let Some((_, queue)) = self.busy.iter_mut().find(|(last, _)| Arc::ptr_eq(last, stream))
            && queue.back().is_some_and(|block| block.suits(stream))
        {
            return queue.pop_back().inspect(|block| block.hand_on(bytes));
        }
        self.idle.pop().or_else(|| self.take_finished(bytes))
    }

    fn take_finished(&mut self, bytes: usize) -> Option<Block> {
        let (_, queue) = self.busy.iter_mut().find(|(_, queue)| queue.front().is_some_and(Block::is_idle))?;
        queue.pop_front().inspect(|block| block.hand_on(bytes))
    }

    #[inline(always)]
    fn put(&mut self, block: Block) {
        let mut stamps = block.usage.stamps.lock();
        stamps.hand_on(block.bytes());
        let at = stamps.last_stream().map(|stream| self.queue_of(stream));
        drop(stamps);
        match at {
            Some(at) => self.busy[at].1.push_back(block),
            None => self.idle.push(block),
        }
    }

    fn queue_of(&mut self, stream: &Arc<Timeline>) -> usize {
        let own = self.busy.iter().position(|(last, _)| Arc::ptr_eq(last, stream));
        own.unwrap_or_else(|| {
            let unused = self.busy.iter().position(|(_, queue)| queue.is_empty());
            let queue = unused.map(|at| self.busy.swap_remove(at).1).unwrap_or_default();
            self.busy.push((stream.clone(), queue));
            self.busy.len() - 1
        })
    }

    /// Moves all the blocks that have become idle.
    fn sweep(&mut self) {
        self.busy.retain_mut(|(_, queue)| {
            let (idle, busy): (VecDeque<_>, _) = queue.drain(..).partition(Block::is_idle);
            idle.iter().for_each(|block| block.hand_on(block.bytes()));
            self.idle.extend(idle);
            *queue = busy;
            !queue.is_empty()
        });
    }
}

#[derive(Default)]
pub struct Cache {
    /// By rising size.
    bins: Vec<(usize, Bin)>,
    pub stats: CacheStats,
    pub limit: Option<usize>,
}

/// The size to ask the vendor for: one of eight for each doubling, or whole huge pages, counting its padding.
#[inline]
pub fn size_class(bytes: usize) -> usize {
    let padded = bytes + PADDING;
    padded.next_multiple_of((1 << padded.ilog2() >> 3).clamp(PADDING, HUGE_PAGE)) - PADDING
}

impl Cache {
    /// Whether a size that is large enough may serve a request. At most a quarter is wasted.
    #[inline]
    fn fits(size: usize, bytes: usize) -> bool {
        // Only the smallest requests have a class that is further off. A call keeps it from being computed ahead.
        #[inline(never)]
        fn is_its_class(size: usize, bytes: usize) -> bool {
            size <= size_class(bytes)
        }
        size - bytes <= bytes / 4 || is_its_class(size, bytes)
    }

    /// Where the bins of at least this size start.
    #[inline]
    fn first_from(&self, bytes: usize) -> usize {
        self.bins.partition_point(|(size, _)| *size < bytes)
    }

    /// An idle block, or one that is free in the order of `stream`.
    #[inline(always)]
    pub fn take(&mut self, bytes: usize, stream: Option<&Arc<Timeline>>) -> Option<Block> {
        let mut at = self.first_from(bytes);
        let block = loop {
            let (_, bin) = self.bins.get_mut(at).filter(|(size, _)| Self::fits(*size, bytes))?;
            match bin.take(bytes, stream) {
                Some(block) => break block,
                None => at += 1,
            }
        };
        self.stats.cached -= block.bytes();
        self.stats.hits += 1;
        self.count_in_use(block.bytes());
        Some(block)
    }

    /// Counts a block that comes from the vendor.
    pub fn count_new(&mut self, bytes: usize) {
        self.stats.misses += 1;
        self.stats.reserved += bytes;
        self.count_in_use(bytes);
    }

    #[inline]
    fn count_in_use(&mut self, bytes: usize) {
        self.stats.in_use += bytes;
        self.stats.peak_in_use = self.stats.peak_in_use.max(self.stats.in_use);
    }

    /// Gives the block back if the cache is full.
    #[inline(always)]
    pub fn put(&mut self, block: Block) -> Option<Block> {
        let bytes = block.bytes();
        self.stats.in_use -= bytes;
        if self.limit.is_some_and(|limit| self.stats.cached + bytes > limit) {
            return Some(block);
        }
        self.stats.cached += bytes;
        let at = self.first_from(bytes);
        if self.bins.get(at).is_none_or(|(size, _)| *size != bytes) {
            self.add_bin(at, bytes);
        }
        self.bins[at].1.put(block);
        None
    }

    #[cold]
    fn add_bin(&mut self, at: usize, size: usize) {
        self.bins.insert(at, (size, Bin::default()));
    }

    /// For a context that is gone. The blocks point back to it, and must be dropped without the lock.
    pub fn take_all(&mut self) -> impl Sized + use<> {
        std::mem::take(&mut self.bins)
    }

    /// Removes idle blocks, largest first, until at most `keep` bytes are cached.
    pub fn evict(&mut self, keep: usize) -> Vec<Block> {
        let mut evicted = Vec::new();
        if self.stats.cached <= keep {
            return evicted;
        }
        for (_, bin) in self.bins.iter_mut().rev() {
            bin.sweep();
            while self.stats.cached > keep
                && let Some(block) = bin.idle.pop()
            {
                self.stats.cached -= block.bytes();
                evicted.push(block);
            }
        }
        self.bins.retain(|(_, bin)| !(bin.idle.is_empty() && bin.busy.is_empty()));
        evicted
    }

    /// What the blocks that are next in line for such a request are waiting for.
    pub fn awaited_for(&self, bytes: usize) -> Known<Timeline> {
        let bins =
            self.bins[self.first_from(bytes)..].iter().take_while(|(size, _)| Self::fits(*size, bytes));
        let queues = bins.flat_map(|(_, bin)| &bin.busy);
        Self::pending(queues.filter_map(|(_, queue)| queue.front()))
    }

    /// What all the blocks are waiting for.
    pub fn awaited(&self) -> Known<Timeline> {
        Self::pending(self.bins.iter().flat_map(|(_, bin)| &bin.busy).flat_map(|(_, queue)| queue))
    }

    fn pending<'a>(blocks: impl Iterator<Item = &'a Block>) -> Known<Timeline> {
        let mut pending = Known::default();
        for block in blocks {
            let stamps = block.usage.stamps.lock();
            stamps
                .conflicts(&Access::WHOLE)
                .filter(|point| !point.is_complete())
                .for_each(|point| pending.learn(point));
        }
        pending
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_class_holds_the_request_and_wastes_little() {
        let sizes = (0..62).flat_map(|power| [-33, -32, -31, -1, 0, 1, 7].map(|more| (1i64 << power) + more));
        for bytes in sizes.filter(|bytes| *bytes > 0).map(|bytes| bytes as usize) {
            let class = size_class(bytes);
            assert!(class >= bytes && class.is_multiple_of(32) && size_class(class) == class, "{bytes}");
            assert!(class - bytes <= (bytes / 8 + 36).min(HUGE_PAGE), "{bytes}");
        }
        assert_eq!(size_class(100 << 20) + PADDING, 102 << 20, "as many huge pages as the vendor would take");
    }
}
