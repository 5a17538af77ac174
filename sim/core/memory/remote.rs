//! A peer's memory as one rank sees it. Each view is a block of its own.

use super::{Block, DMA_FAULT, HUGE_PAGE, Origin, PAGE};
use crate::order::shared::Spot;
use crate::os::{self, Mapping};
use crate::report::report;
use crate::status::{Status, failure};
use std::fs::File;
use std::io;
use std::ops::Range;

/// What has become of something that a peer lent.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Alive,
    Released,
    /// With its process.
    Dead,
}

pub struct View {
    /// The addresses that the program gets.
    shown: Mapping,
    /// Where the bytes are instead, if only a channel reaches them.
    hidden: Option<Mapping>,
    /// Where the block starts in its first page.
    skip: usize,
    pub(super) first: Spot,
    fate: Box<dyn Fn() -> Fate + Send + Sync>,
}

/// Makes a block of `bytes` of a peer's arena, and gives its address.
pub fn add(
    arena: &File,
    bytes: Range<usize>,
    device: i32,
    is_mapped: bool,
    fate: Box<dyn Fn() -> Fate + Send + Sync>,
) -> io::Result<usize> {
    let skip = bytes.start % PAGE;
    let (offset, length) = (bytes.start - skip, skip + bytes.len());
    // No huge page of a neighbour reaches across this slack.
    let shown = Mapping::private(length + 3 * HUGE_PAGE)?;
    let first = (shown.address + HUGE_PAGE).next_multiple_of(HUGE_PAGE);
    let hidden = match is_mapped {
        true => shown.replace(first..first + length, Some((arena, offset))).map(|()| None),
        false => Mapping::part_of(arena, offset, length).map(Some),
    }?;
    let origin =
        Origin::Remote(View { shown, hidden, skip, first: Spot(os::number_of(arena), bytes.start), fate });
    Block::add(origin, first + skip, [bytes.len(); 2], PAGE, Some(device));
    Ok(first + skip)
}

impl View {
    pub(super) fn extent(&self) -> Range<usize> {
        self.shown.address..self.shown.address + self.shown.length
    }

    /// Where the block's byte at `offset` really is.
    pub(super) fn locate(&self, offset: usize) -> usize {
        let shown = (self.shown.address + HUGE_PAGE).next_multiple_of(HUGE_PAGE);
        self.hidden.as_ref().map_or(shown, |hidden| hidden.address) + self.skip + offset
    }

    /// Why a use is the program's mistake. A peer's death is none, and only faults.
    pub(super) fn problem(&self, is_by_channel: bool) -> Status<Option<&'static str>> {
        match (self.fate)() {
            _ if self.hidden.is_some() && !is_by_channel => {
                Ok(Some("are a peer's, and only their channel reaches them"))
            }
            Fate::Alive => Ok(None),
            Fate::Released => {
                Ok(Some("are a peer's, and it has released them or destroyed its communicator"))
            }
            Fate::Dead => Err(failure(DMA_FAULT, "the process that owned the memory has ended")),
        }
    }

    pub(super) fn close(&self, block: &Block) {
        if let Some(hidden) = &self.hidden {
            // A raw pointer passes no check, but it leaves a page behind.
            let mut pages = vec![0u8; hidden.length.div_ceil(PAGE)];
            // SAFETY: there is a byte for each page, and a larger page needs fewer.
            unsafe { os::mincore(block.start - self.skip, hidden.length, pages.as_mut_ptr()) };
            if pages.iter().any(|page| page & 1 == 1) {
                report(&format!(
                    "a raw pointer touched {block}, which are a peer's, and only their channel reaches them"
                ));
            }
        }
        // If this fails, the peer's pages stay mapped until the block is forgotten.
        let _ = self.shown.replace(self.extent(), None);
    }
}
