//! One checked copy between this PE and a peer.

use super::{operand, signal};
use crate::memory::Region;
use crate::order::{Step, Use};
use crate::shmem::{Engine, State};
use crate::status::Status;

/// A copy of at most this many bytes may be a flag that somebody waits for.
const LONGEST_FLAG: usize = 8;
/// MTE moves at most this many elements of a strided copy at once.
const MOST_IN_BURST: usize = 4095;
/// The checker sees this many elements of a strided copy, evenly spread. More would crowd its history.
const RECORDED: usize = 48;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    /// The destination is the peer's.
    Put,
    /// The source is the peer's.
    Get,
}

/// The ends of a copy, as the caller names them.
#[derive(Clone, Copy)]
pub(crate) struct Ends {
    pub direction: Direction,
    pub to: usize,
    pub from: usize,
    pub pe: usize,
}

/// Where one side's elements lie.
#[derive(Clone, Copy)]
struct Layout {
    /// From one element to the next, within a burst.
    pitch: usize,
    burst: usize,
    /// From one burst to the next.
    leap: usize,
}

impl Layout {
    const SINGLE: Self = Self { pitch: 0, burst: 1, leap: 0 };

    /// The vendor computes the gap and the leap in 32 bits.
    fn strided(stride: isize, width: usize, burst: usize) -> Self {
        let bytes = (stride as u32).wrapping_mul(width as u32);
        let pitch = bytes.wrapping_sub(width as u32) as usize + width;
        Self { pitch, burst, leap: bytes.wrapping_mul(burst as u32) as usize }
    }

    fn offset(self, index: usize) -> usize {
        index / self.burst * self.leap + index % self.burst * self.pitch
    }

    /// The offset of the farthest of `count` elements.
    fn farthest(self, count: usize) -> usize {
        let last = count - 1;
        self.offset(last).max(self.offset((last - last % self.burst).saturating_sub(1)))
    }
}

pub(crate) struct Transfer {
    /// The destination and the source. There are none if nothing is copied.
    sides: Option<[(Region, Layout); 2]>,
    width: usize,
    count: usize,
}

impl Transfer {
    /// The error is the text for a report.
    pub(crate) fn contiguous(
        state: &State,
        ends: Ends,
        bytes: usize,
        engine: Engine,
    ) -> Result<Self, String> {
        if engine == Engine::Udma && ends.pe == state.my_pe {
            return Err("UDMA has no queue from a PE to itself".into());
        }
        Self::new(state, ends, [Layout::SINGLE; 2], bytes, 1, engine)
    }

    /// By MTE. The strides count elements, and the destination's is first. Also tells whether each element
    /// lies where its stride says.
    pub(crate) fn strided(
        state: &State,
        ends: Ends,
        strides: [isize; 2],
        width: usize,
        count: usize,
    ) -> (Result<Self, String>, bool) {
        let burst = (state.staging(Engine::Mte).size as usize / width).clamp(1, MOST_IN_BURST);
        let layouts = strides.map(|stride| Layout::strided(stride, width, burst));
        let is_exact = strides.iter().zip(layouts).all(|(stride, layout)| {
            let last = count.saturating_sub(1);
            layout.offset(last) as i128 == last as i128 * *stride as i128 * width as i128
        });
        let transfer = check_staging(state, width)
            .and_then(|()| Self::new(state, ends, layouts, width, count, Engine::Mte));
        (transfer, is_exact)
    }

    fn new(
        state: &State,
        ends: Ends,
        layouts: [Layout; 2],
        width: usize,
        count: usize,
        engine: Engine,
    ) -> Result<Self, String> {
        let side = |role, address, layout: Layout, is_remote| {
            let span = layout.farthest(count).saturating_add(width);
            let region = if is_remote {
                operand::remote(state, role, address, span, ends.pe, engine)?
            } else if engine == Engine::Roce && !state.is_symmetric(address) {
                return Err(format!("{role}, {address:#x}, is not in the symmetric heap, as RoCE needs"));
            } else {
                operand::local(state, role, address, span)?
            };
            Ok((region, layout))
        };
        let is_put = ends.direction == Direction::Put;
        let sides = match width.min(count) {
            0 => None,
            _ => Some([
                side("the destination", ends.to, layouts[0], is_put)?,
                side("the source", ends.from, layouts[1], !is_put)?,
            ]),
        };
        Ok(Self { sides, width, count })
    }

    /// The destination and the source, unless nothing is copied.
    pub(super) fn regions(&self) -> Option<[Region; 2]> {
        self.sides.clone().map(|sides| sides.map(|(region, _)| region))
    }

    pub(crate) fn run(&self, step: &mut Step) -> Status {
        match self.note(step)?.zip(self.sides.as_ref()) {
            Some((target, [(to, _), _])) if self.count == 1 && self.width <= LONGEST_FLAG => {
                // SAFETY: the region keeps the target mapped.
                unsafe { signal::publish(step, to.line(0), target, || self.copy()) }
            }
            _ => self.copy(),
        }
        Ok(())
    }

    /// Checks and records the accesses, and gives the destination's address.
    pub(super) fn note(&self, step: &Step) -> Status<Option<*mut u8>> {
        let Some([(to, to_layout), (from, from_layout)]) = &self.sides else { return Ok(None) };
        self.record(step, from, *from_layout, Use::Read)?;
        self.record(step, to, *to_layout, Use::Write).map(Some)
    }

    /// Moves the bytes, unless a side was freed since they were noted. That free was reported.
    pub(super) fn copy(&self) {
        let Some([(to, to_layout), (from, from_layout)]) = &self.sides else { return };
        let [Some(target), Some(source)] = [to, from].map(Region::if_live) else { return };
        for index in 0..self.count {
            let (to, from) = (to_layout.offset(index), from_layout.offset(index));
            // SAFETY: each region reaches to the end of its farthest element, and keeps its bytes mapped.
            unsafe { target.add(to).copy_from(source.add(from), self.width) };
        }
    }

    /// Gives the address of the side's first byte.
    fn record(&self, step: &Step, region: &Region, layout: Layout, how: Use) -> Status<*mut u8> {
        let recorded = self.count.min(RECORDED);
        for sample in 1..recorded {
            let start = layout.offset(sample * (self.count - 1) / (recorded - 1));
            region.access_part(step, how, start..start + self.width)?;
        }
        region.access_part(step, how, 0..self.width)
    }
}

/// MTE divides by the number of elements that its staging buffer holds.
pub(super) fn check_staging(state: &State, width: usize) -> Result<(), String> {
    match state.staging(Engine::Mte).size as usize {
        size if size < width => Err(format!("MTE's staging buffer of {size} bytes holds no element")),
        _ => Ok(()),
    }
}
