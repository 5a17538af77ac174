//! The parts of a user's buffer that an operator touches.

use crate::hccl::{Comm, PARA, overlap};
use crate::memory::Region;
use crate::order::{Step, Use};
use crate::report::misuse;
use crate::status::Status;
use std::ops::Range;

/// What stands where the vendor promises nothing.
const GARBAGE: u8 = 0xCD;

#[derive(Default)]
pub struct Buffer {
    pub address: usize,
    /// In bytes: one for each rank, or one for all.
    pub parts: Vec<Range<usize>>,
    /// The same bytes, sorted and joined.
    spans: Vec<Range<usize>>,
    /// `None` if there are no bytes.
    region: Option<Region>,
}

impl Buffer {
    /// Each part is a displacement and a count, in elements of `element` bytes.
    pub fn new(
        comm: &Comm,
        address: usize,
        element: usize,
        parts: impl Iterator<Item = (u64, u64)>,
    ) -> Status<Self> {
        let bytes = |elements: u64| (elements as usize).saturating_mul(element);
        let part = |(first, count): (u64, u64)| match count {
            0 => 0..0,
            _ => bytes(first)..bytes(first.saturating_add(count)),
        };
        let parts: Vec<_> = parts.map(part).collect();
        let end = parts.iter().map(|part| part.end).max().filter(|end| *end > 0);
        let region = end.map(|end| Region::on_device(address, end, comm.device, PARA)).transpose()?;
        let mut spans: Vec<_> = parts.iter().filter(|part| !part.is_empty()).cloned().collect();
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|next, span| {
            let joins = next.start <= span.end;
            span.end = if joins { span.end.max(next.end) } else { span.end };
            joins
        });
        Ok(Self { address, parts, spans, region })
    }

    /// `parts` parts of `count` elements, one after another.
    pub fn even(comm: &Comm, address: usize, element: usize, count: u64, parts: usize) -> Status<Self> {
        Self::new(comm, address, element, (0..parts as u64).map(|part| (part.saturating_mul(count), count)))
    }

    pub fn aligned(self, element: usize) -> Status<Self> {
        if self.region.is_some() && !self.address.is_multiple_of(element) {
            return Err(misuse(PARA, format!("a buffer is not aligned to its {element}-byte elements")));
        }
        Ok(self)
    }

    /// The bytes of its longest part.
    pub fn longest(&self) -> usize {
        self.parts.iter().map(Range::len).max().unwrap_or(0)
    }

    /// The addresses that it covers.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.spans.iter().map(|span| self.address + span.start..self.address + span.end)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.spans().any(|mine| other.spans().any(|theirs| overlap(&mine, &theirs)))
    }

    pub fn overlaps_itself(&self) -> bool {
        let total = |ranges: &[Range<usize>]| ranges.iter().map(Range::len).sum::<usize>();
        total(&self.parts) > total(&self.spans)
    }

    pub fn access(&self, step: &Step, how: Use) -> Status {
        let Some(region) = &self.region else { return Ok(()) };
        self.spans.iter().try_for_each(|span| region.access_part(step, how, span.clone()).map(drop))
    }

    /// At most `most` bytes of a part, from `start` on: their address and how many they are. They stay valid
    /// while this exists.
    pub fn piece(&self, part: usize, start: usize, most: usize) -> Option<(*mut u8, usize)> {
        let part = self.parts.get(part).filter(|part| start < part.len())?;
        Some(((self.address + part.start + start) as *mut u8, most.min(part.len() - start)))
    }

    /// Fills it with garbage, but for the addresses `kept`.
    pub fn spoil(&self, kept: Range<usize>) {
        for span in self.spans() {
            for range in [span.start..span.end.min(kept.start), span.start.max(kept.end)..span.end] {
                // SAFETY: the range is empty or lies in the region.
                unsafe { (range.start as *mut u8).write_bytes(GARBAGE, range.len()) };
            }
        }
    }
}
