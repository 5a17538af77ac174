//! Checked ranges of memory.

use super::{Block, DMA_FAULT, Origin, block_at, user};
use crate::order::{Clock, Step, Use};
use crate::report::{misuse, report};
use crate::status::{self, Status, failure};
use crate::{lock, virtual_memory};
use std::ops::Range;
use std::sync::Arc;

/// Bytes within one allocation, or within adjacent mappings. The addresses stay valid while this exists.
#[derive(Clone)]
pub struct Region {
    block: Arc<Block>,
    /// The further mappings that it reaches into.
    rest: Vec<Arc<Block>>,
    address: usize,
    pub length: usize,
    is_by_channel: bool,
}

/// Whether an access may reach into an allocation's spare bytes.
#[derive(PartialEq)]
pub enum Padding {
    Allowed,
    Refused,
}

/// The mappings that follow `first` in its reservation, until they cover `length` bytes from `address`.
fn following(first: &Block, address: usize, length: usize) -> Result<Vec<Arc<Block>>, String> {
    let (mut rest, mut end) = (Vec::new(), first.start + first.size);
    while end - address < length {
        let next = block_at(end).filter(|next| matches!(next.origin, Origin::Mapped(_)));
        let next = next
            .ok_or_else(|| format!("{length} bytes at {address:#x} reach {end:#x}, which is not mapped"))?;
        end += next.size;
        rest.push(next);
    }
    Ok(rest)
}

impl Region {
    /// `Ok(None)` is ordinary host memory. The error describes freed memory or a range out of bounds.
    pub fn find(address: usize, length: usize, padding: Padding) -> Result<Option<Self>, String> {
        let Some(block) = block_at(address) else {
            let unmapped = length > 0 && virtual_memory::is_reserved(address);
            return if unmapped { Err(format!("{address:#x} is not mapped")) } else { Ok(None) };
        };
        if block.is_freed() {
            return Err(format!("{block} were freed"));
        }
        if matches!(block.origin, Origin::Mapped(_)) {
            return Ok(Some(Self {
                rest: following(&block, address, length)?,
                block,
                address,
                length,
                is_by_channel: false,
            }));
        }
        if length > 0 && matches!(&block.origin, Origin::Symmetric(share) if share.is_divided()) {
            return Err(format!("{length} bytes at {address:#x} are in no live allocation of {block}"));
        }
        let size = if padding == Padding::Allowed { block.padded } else { block.size };
        let offset = address.wrapping_sub(block.start);
        if offset > size || length > size - offset {
            return Err(format!("{length} bytes at offset {} are outside {block}", offset as isize));
        }
        Ok(Some(Self { block, rest: Vec::new(), address, length, is_by_channel: false }))
    }

    /// An argument of the current call.
    pub fn argument(address: usize, length: usize, code: i32) -> Status<Option<Self>> {
        let region = Self::find(address, length, Padding::Refused).map_err(|text| misuse(code, text))?;
        Ok(region.inspect(Self::note_argument))
    }

    /// An argument of the current call that must be on `device`.
    pub fn on_device(address: usize, length: usize, device: i32, code: i32) -> Status<Self> {
        let region = Self::argument(address, length, code)?.filter(|region| region.device() == Some(device));
        region.ok_or_else(|| misuse(code, format!("{address:#x} is not memory of device {device}")))
    }

    /// For the channel that a peer's memory came from, or for RoCE to a symmetric heap that is not mapped.
    pub fn by_channel(self) -> Self {
        Self { is_by_channel: true, ..self }
    }

    fn blocks(&self) -> impl Iterator<Item = &Arc<Block>> {
        std::iter::once(&self.block).chain(&self.rest)
    }

    /// Names the call that holds this, for the report if it is freed too early.
    pub fn name_user(&self, call: &'static str) {
        self.blocks().for_each(|block| user::name(block, call));
    }

    /// The same for an argument of the current call.
    pub fn note_argument(&self) {
        self.blocks().for_each(|block| user::take(block, status::current_call()));
    }

    /// As [`Block::reserve_for`].
    pub fn reserve_for(&self, role: &str) -> Vec<Arc<String>> {
        self.blocks().map(|block| block.reserve_for(role.into())).collect()
    }

    /// For imported memory, the device that imported it.
    pub fn device(&self) -> Option<i32> {
        self.block.device
    }

    pub fn origin(&self) -> &Origin {
        &self.block.origin
    }

    /// The key that a signal at `offset` leaves its clock under.
    pub fn line(&self, offset: usize) -> u64 {
        self.block.spot(self.address + offset).line()
    }

    /// A wait has seen what it wanted at `offset`, so it comes after the writes to there.
    pub fn follow_writers(&self, offset: usize, clock: &mut Clock) {
        let offset = self.address + offset - self.block.start;
        lock(&self.block.shared).iter().for_each(|shared| shared.follow_writers(offset, clock));
    }

    /// Whether it is this process's own, and an importer may write it.
    pub fn is_exported(&self) -> bool {
        matches!(self.block.origin, Origin::Allocated(_)) && !lock(&self.block.shared).is_empty()
    }

    /// Names the byte at `offset`.
    pub fn name(&self, offset: usize) -> String {
        format!("offset {} of {}", self.address + offset - self.block.start, self.block)
    }

    /// Its address for an access that was recorded earlier, unless it has been freed since.
    pub fn if_live(&self) -> Option<*mut u8> {
        self.blocks().all(|block| !block.is_freed()).then(|| self.locate(self.address))
    }

    /// Records an access, and gives the address to make it at.
    pub fn access(&self, step: &Step, how: Use) -> Status<*mut u8> {
        self.access_part(step, how, 0..self.length)
    }

    /// The same for some of its bytes.
    pub fn access_part(&self, step: &Step, how: Use, part: Range<usize>) -> Status<*mut u8> {
        let (start, end) = (self.address + part.start, self.address + part.end);
        for block in self.blocks() {
            let problem = match &block.origin {
                _ if block.is_freed() => Some("were freed"),
                Origin::Imported(import) => import.problem(),
                Origin::Remote(view) => view.problem(self.is_by_channel)?,
                Origin::Symmetric(share) => share.problem(self.is_by_channel),
                _ => None,
            };
            if let Some(problem) = problem {
                report(&format!("{step} uses {block}, which {problem}"));
                return Err(failure(DMA_FAULT, format!("{block} {problem}")));
            }
            let offset = |address: usize| address.saturating_sub(block.start).min(block.padded);
            let bytes = if how == Use::Hold { 0..block.size } else { offset(start)..offset(end) };
            if !bytes.is_empty() {
                block.record(step, how, bytes);
            }
        }
        Ok(self.locate(start))
    }

    fn locate(&self, start: usize) -> *mut u8 {
        (match &self.block.origin {
            Origin::Remote(view) => view.locate(start - self.block.start),
            Origin::Symmetric(share) => share.locate(start),
            _ => start,
        }) as *mut u8
    }
}
