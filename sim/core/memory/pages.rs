//! The host's pages behind simulated memory.

use crate::os::{self, Mapping};
use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::OnceLock;

/// What new memory holds, in at most this many bytes at each end.
pub const GARBAGE: (u8, usize) = (0xCD, 256 << 10);

/// A sparse file that holds the process's shareable pages, each at the offset that is its address.
///
/// Memory lives there from the start, because it may be exported while work writes it.
pub fn arena() -> io::Result<&'static File> {
    const EVERY_ADDRESS: usize = 1 << 52;
    static ARENA: OnceLock<File> = OnceLock::new();
    match ARENA.get() {
        Some(file) => Ok(file),
        None => os::memory_file(EVERY_ADDRESS).map(|file| ARENA.get_or_init(|| file)),
    }
}

pub fn arena_number() -> u64 {
    static NUMBER: OnceLock<u64> = OnceLock::new();
    *NUMBER.get_or_init(|| arena().map_or(0, os::number_of))
}

pub struct Pages {
    mapping: Mapping,
    shared: bool,
}

impl Pages {
    /// `shareable` pages can be mapped a second time, here or in another process.
    pub fn new(length: usize, shareable: bool) -> io::Result<Self> {
        let pages = Self { mapping: Mapping::private(length)?, shared: shareable };
        if pages.shared {
            pages.mapping.replace(pages.extent(), Some((arena()?, pages.mapping.address)))?;
        }
        Ok(pages)
    }

    pub fn extent(&self) -> Range<usize> {
        self.mapping.address..self.mapping.address + self.mapping.length
    }

    /// Fills the ends of `addresses` with garbage.
    pub fn soil(&self, addresses: Range<usize>) {
        assert!(self.extent().start <= addresses.start && addresses.end <= self.extent().end);
        let dirty = addresses.len().min(GARBAGE.1);
        for start in [addresses.start, addresses.end - dirty] {
            // SAFETY: both ranges lie in the mapping.
            unsafe { (start as *mut u8).write_bytes(GARBAGE.0, dirty) };
        }
    }

    /// Gives the pages back and keeps the addresses.
    pub fn discard(&self) {
        if self.shared { self.mapping.discard_shared() } else { self.mapping.discard() }
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // The arena would keep them.
        self.discard();
    }
}
