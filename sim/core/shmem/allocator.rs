//! The heap's allocator: best fit, with the vendor's defect in aligned allocation.

use std::collections::{BTreeMap, BTreeSet};

pub const GRAIN: usize = 16;

/// Free ranges are listed twice, and an aligned allocation makes the lists disagree.
pub struct Allocator {
    /// Sizes by offset.
    gaps: BTreeMap<usize, usize>,
    /// Size and offset.
    by_size: BTreeSet<(usize, usize)>,
    used: BTreeMap<usize, usize>,
}

impl Allocator {
    pub fn new(size: usize) -> Self {
        Self { gaps: [(0, size)].into(), by_size: [(size, 0)].into(), used: BTreeMap::new() }
    }

    /// An entry that is at this offset already stays as it is.
    fn add_gap(&mut self, offset: usize, size: usize) {
        if size > 0 {
            self.gaps.entry(offset).or_insert(size);
            self.by_size.insert((size, offset));
        }
    }

    /// `alignment` is a power of two.
    pub fn allocate(&mut self, size: usize, alignment: Option<usize>) -> Option<usize> {
        let size = size.checked_next_multiple_of(GRAIN).filter(|size| *size > 0)?;
        let skip = |offset: usize| offset.next_multiple_of(alignment.unwrap_or(1)) - offset;
        let (room, gap) = *self.by_size.range((size, 0)..).find(|(room, gap)| room - size >= skip(*gap))?;
        // The defect: only a plain allocation takes its gap off this list.
        if alignment.is_none() {
            self.gaps.remove(&gap)?;
        }
        self.by_size.remove(&(room, gap));
        let start = gap + skip(gap);
        self.add_gap(gap, start - gap);
        self.add_gap(start + size, gap + room - start - size);
        self.used.entry(start).or_insert(size);
        Some(start)
    }

    /// False if nothing is allocated there.
    pub fn release(&mut self, offset: usize) -> bool {
        let Some(size) = self.used.remove(&offset) else { return false };
        let before = self.gaps.range(..offset).next_back().filter(|(start, room)| *start + *room == offset);
        let neighbours =
            [before, self.gaps.get_key_value(&(offset + size))].map(|gap| gap.map(|(a, b)| (*a, *b)));
        let (mut start, mut total) = (offset, size);
        for (gap, room) in neighbours.into_iter().flatten() {
            self.gaps.remove(&gap);
            self.by_size.remove(&(room, gap));
            (start, total) = (start.min(gap), total + room);
        }
        self.add_gap(start, total);
        true
    }
}
