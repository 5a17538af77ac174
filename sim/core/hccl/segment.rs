//! The memory that a communicator's ranks share: records for all, for each rank and for each pair, then
//! staging slots. It starts as zeros, and pages that no operator touches cost nothing.

use super::operators::{Desk, Hall, Pair};
use crate::os::Mapping;
use std::fs::File;
use std::io;

/// The bytes of one staging slot. Longer messages go in pieces.
pub const SLOT: usize = 512 << 10;

/// Each rank has two for collectives, which it fills in turn, and one for its sends.
const SLOTS: usize = 3;

pub struct Segment {
    mapping: Mapping,
    pub rank: usize,
    pub size: usize,
}

/// Where the desks, the pairs and the slots begin.
fn offsets(size: usize) -> [usize; 3] {
    let desks = size_of::<Hall>().next_multiple_of(64);
    let pairs = (desks + size * size_of::<Desk>()).next_multiple_of(64);
    [desks, pairs, (pairs + size * size * size_of::<Pair>()).next_multiple_of(SLOT)]
}

impl Segment {
    pub fn length(size: usize) -> usize {
        offsets(size)[2] + size * SLOTS * SLOT
    }

    pub fn map(file: &File, rank: usize, size: usize) -> io::Result<Self> {
        let mapping = Mapping::shared(file)?;
        if mapping.length != Self::length(size) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(Self { mapping, rank, size })
    }

    pub fn hall(&self) -> &Hall {
        // SAFETY: the record is mapped and aligned, and is all atomics.
        unsafe { &*(self.mapping.address as *const Hall) }
    }

    pub fn desk(&self, rank: usize) -> &Desk {
        assert!(rank < self.size);
        // SAFETY: the record is mapped and aligned, and is all atomics.
        unsafe { &*((self.mapping.address + offsets(self.size)[0]) as *const Desk).add(rank) }
    }

    /// What rank `from` has for rank `to`.
    pub fn pair(&self, from: usize, to: usize) -> &Pair {
        assert!(from < self.size && to < self.size);
        let pairs = (self.mapping.address + offsets(self.size)[1]) as *const Pair;
        // SAFETY: the record is mapped and aligned, and is all atomics.
        unsafe { &*pairs.add(from * self.size + to) }
    }

    /// The `SLOT` bytes that `rank` fills for a round of a collective.
    pub fn slot(&self, rank: usize, round: u64) -> *mut u8 {
        self.nth_slot(rank, round as usize % 2)
    }

    /// The `SLOT` bytes that `rank` sends from.
    pub fn outbox(&self, rank: usize) -> *mut u8 {
        self.nth_slot(rank, 2)
    }

    fn nth_slot(&self, rank: usize, index: usize) -> *mut u8 {
        assert!(rank < self.size);
        (self.mapping.address + offsets(self.size)[2] + (rank * SLOTS + index) * SLOT) as *mut u8
    }
}
