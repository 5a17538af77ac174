//! The symmetric heaps of all PEs, as one of them sees them.
//!
//! Each heap is a block. While the checker is on, so is each allocation in each heap, and the bytes between those
//! are refused. With it off a whole heap can be used, as on hardware.

use super::pages::GARBAGE;
use super::{Block, GIANT_PAGE, HEAP, HUGE_PAGE, Origin, refund};
use crate::lock;
use crate::machine::MACHINE;
use crate::order::shared::Spot;
use crate::os::{self, Mapping};
use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

const REMEMBERED_FREES: usize = 4096;

/// What a PE tells its peers, after the bytes of its heap.
#[repr(C)]
struct Notes {
    has_finalized: AtomicU64,
    /// The numbers of the allocations that it has freed lately.
    freed: [AtomicU64; REMEMBERED_FREES],
}

/// One PE's heap.
struct Part {
    window: Arc<Mapping>,
    /// With the addresses up to the next heap.
    extent: Range<usize>,
    pe: usize,
    /// The number of its file.
    file: u64,
    is_own: bool,
    is_mapped: bool,
    /// The heap and its notes, at addresses that the program never sees.
    hidden: Mapping,
    /// By their start.
    allocations: Mutex<BTreeMap<usize, Arc<Block>>>,
}

impl Part {
    fn notes(&self) -> &Notes {
        // SAFETY: the mapping ends with the notes, which are aligned and all atomics.
        unsafe { &*((self.hidden.address + self.hidden.length - size_of::<Notes>()) as *const Notes) }
    }

    fn size(&self) -> usize {
        self.hidden.length - size_of::<Notes>()
    }
}

/// What a block is of a heap.
pub struct Share {
    part: Arc<Part>,
    /// Which allocation it is, counted from 1. The library's own are 0, and the whole heap has none.
    pub(super) number: Option<u64>,
}

impl Share {
    pub fn pe(&self) -> usize {
        self.part.pe
    }

    pub(super) fn is_own(&self) -> bool {
        self.part.is_own
    }

    pub(super) fn spot(&self, address: usize) -> Spot {
        Spot(self.part.file, address - self.part.extent.start)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.number.is_none()
    }

    /// Whether only the allocations in it may be used.
    pub(super) fn is_divided(&self) -> bool {
        self.is_whole() && MACHINE.check
    }

    pub(super) fn extent(&self) -> Range<usize> {
        self.part.extent.clone()
    }

    pub(super) fn allocation_at(&self, address: usize) -> Option<Arc<Block>> {
        let allocations = lock(&self.part.allocations);
        let (_, block) = allocations.range(..=address).next_back()?;
        (address - block.start < block.padded).then(|| block.clone())
    }

    /// Where the byte at `address` really is.
    pub(super) fn locate(&self, address: usize) -> usize {
        if self.part.is_mapped {
            address
        } else {
            self.part.hidden.address + address - self.part.extent.start
        }
    }

    /// Why a use is the program's mistake.
    pub(super) fn problem(&self, is_by_roce: bool) -> Option<&'static str> {
        let notes = self.part.notes();
        match self.number {
            _ if !self.part.is_mapped && !is_by_roce => Some("are not mapped on this PE"),
            // A barrier may still poll a peer that has left it.
            None | Some(0) => None,
            _ if notes.has_finalized.load(SeqCst) == 1 => Some("ended when that PE finalized"),
            Some(number) => (notes.freed[number as usize % REMEMBERED_FREES].load(SeqCst) == number)
                .then_some("that PE has freed"),
        }
    }

    pub(super) fn close(&self, block: &Block) {
        let part = &self.part;
        let Some(number) = self.number else {
            let allocations = std::mem::take(&mut *lock(&part.allocations));
            allocations.values().for_each(|block| block.release());
            if part.is_own {
                refund(block.device, part.size());
            }
            return;
        };
        lock(&part.allocations).remove(&block.start);
        if part.is_own {
            part.notes().freed[number as usize % REMEMBERED_FREES].store(number, SeqCst);
        }
    }
}

/// The file that holds a heap of `size` bytes.
pub fn file(size: usize) -> io::Result<File> {
    os::memory_file(size + size_of::<Notes>())
}

/// Puts garbage at the ends of `offsets` in a heap's file.
pub fn soil(file: &File, offsets: Range<usize>) -> io::Result<()> {
    let garbage = vec![GARBAGE.0; offsets.len().min(GARBAGE.1)];
    [offsets.start, offsets.end - garbage.len()]
        .iter()
        .try_for_each(|at| file.write_all_at(&garbage, *at as u64))
}

/// Puts zeros at `offsets` in a heap's file, without touching every page.
pub fn clear(file: &File, offsets: Range<usize>) -> io::Result<()> {
    const PUNCH_HOLE_KEEP_SIZE: i32 = 0x2 | 0x1;
    unsafe extern "C" {
        safe fn fallocate(fd: i32, mode: i32, offset: usize, length: usize) -> i32;
    }
    let failed = !offsets.is_empty()
        && fallocate(file.as_raw_fd(), PUNCH_HOLE_KEEP_SIZE, offsets.start, offsets.len()) != 0;
    if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Addresses for every PE's heap. The pages stay until this is dropped, for the tasks that are still running.
pub struct Window {
    mapping: Arc<Mapping>,
    /// Of PE 0's heap.
    pub start: usize,
    pub stride: usize,
    device: i32,
    parts: Vec<Arc<Part>>,
}

impl Window {
    pub fn reserve(pes: usize, size: usize, device: i32) -> io::Result<Self> {
        let stride = size.next_multiple_of(GIANT_PAGE);
        let mapping = Arc::new(Mapping::private(pes * stride + 2 * GIANT_PAGE)?);
        let start = (mapping.address + 1).next_multiple_of(GIANT_PAGE);
        Ok(Self { mapping, start, stride, device, parts: Vec::new() })
    }

    /// Adds the next PE's heap. For this PE's own, the device must have been charged.
    pub fn push(&mut self, file: &File, is_own: bool, is_mapped: bool) -> io::Result<()> {
        let (pe, hidden, window) = (self.parts.len(), Mapping::shared(file)?, self.mapping.clone());
        let size = hidden.length.checked_sub(size_of::<Notes>()).ok_or(io::ErrorKind::InvalidData)?;
        let (start, size) = (self.start + pe * self.stride, size.min(self.stride));
        if is_mapped {
            window.replace(start..start + size, Some((file, 0)))?;
        }
        let (extent, allocations) = (start..start + self.stride, Mutex::default());
        let part = Arc::new(Part {
            window,
            extent,
            pe,
            file: os::number_of(file),
            is_own,
            is_mapped,
            hidden,
            allocations,
        });
        self.parts.push(part.clone());
        let origin = Origin::Symmetric(Share { part, number: None });
        Block::add(origin, start, [size; 2], HUGE_PAGE, Some(self.device));
        Ok(())
    }

    /// Makes an allocation known in every heap. The library's own have the number 0.
    pub fn allocate(&self, offset: usize, [size, padded]: [usize; 2], number: u64) {
        for part in self.parts.iter().filter(|part| MACHINE.check && offset + padded <= part.size()) {
            let origin = Origin::Symmetric(Share { part: part.clone(), number: Some(number) });
            let start = part.extent.start + offset;
            let block = Block::new(origin, start, [size, padded], HUGE_PAGE, Some(self.device));
            lock(&part.allocations).insert(start, Arc::new(block));
        }
    }

    /// Ends an allocation in every heap, and reports work of this PE that may still use it.
    pub fn free(&self, offset: usize) {
        for part in &self.parts {
            let block = lock(&part.allocations).get(&(part.extent.start + offset)).cloned();
            block.into_iter().for_each(Block::free);
        }
    }

    fn whole(part: &Part) -> Option<Arc<Block>> {
        lock(&HEAP).blocks.get(&part.extent.start).cloned().filter(|block| !block.is_freed())
    }

    /// False once the heaps were unmapped, or the device was reset.
    pub fn is_live(&self) -> bool {
        self.parts.iter().all(|part| Self::whole(part).is_some())
    }

    /// Ends every heap as `free` ends an allocation.
    pub fn unmap(&self) {
        for part in &self.parts {
            if part.is_own {
                part.notes().has_finalized.store(1, SeqCst);
            }
            let starts: Vec<_> = lock(&part.allocations).keys().copied().collect();
            starts.iter().for_each(|start| self.free(start - part.extent.start));
        }
        self.parts.iter().filter_map(|part| Self::whole(part)).for_each(|block| block.release());
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.parts.iter().filter_map(|part| Self::whole(part)).for_each(|block| block.release());
        // Freed blocks are remembered, and must not keep the pages. If this fails they do for a while.
        for part in &self.parts {
            let _ = part.window.replace(part.extent.clone(), None);
            let _ = part.hidden.replace(part.hidden.address..part.hidden.address + part.hidden.length, None);
        }
    }
}
