//! The HCCL buffer: device memory that a communicator owns. The simulated operators only spoil it.

use super::config::Settings;
use super::{COMMS, Comm, INTERNAL, OOM, PARA, PTR, find, is_950, pointer, variables};
use crate::lock;
use crate::machine::MACHINE;
use crate::memory::pages::Pages;
use crate::memory::{self, Block, HUGE_PAGE, Origin, PAGE, Padding, Region};
use crate::order::{Step, Use};
use crate::report::misuse;
use crate::status::{Out, Status, failure};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Weak};

/// How many bytes an operator spoils at each end of each half.
const STAGED: usize = 64 << 10;

pub struct Buffer {
    /// Closing the device takes it away.
    block: Weak<Block>,
    start: usize,
    size: usize,
    owner: Option<Arc<String>>,
    is_lent: AtomicBool,
}

impl Buffer {
    fn new(device: i32, size: usize, name: &str) -> Status<Arc<Self>> {
        memory::charge(Some(device), size)
            .map_err(|error| failure(OOM, format!("the HCCL buffer: {}", error.text)))?;
        let pages =
            Pages::new(HUGE_PAGE + size + PAGE, true).inspect_err(|_| memory::refund(Some(device), size));
        let pages = pages.map_err(|error| failure(OOM, error.to_string()))?;
        let start = (pages.extent().start + 1).next_multiple_of(HUGE_PAGE);
        // The others clear it.
        if is_950() || MACHINE.release < 900 {
            pages.soil(start..start + size);
        }
        Block::add(Origin::Allocated(pages), start, [size, size], HUGE_PAGE, Some(device));
        let block = memory::block_at(start);
        let owner =
            block.as_ref().map(|block| block.reserve_for(format!("the buffer of communicator {name:?}")));
        Ok(Arc::new(Self {
            block: block.as_ref().map_or(Weak::new(), Arc::downgrade),
            start,
            size,
            owner,
            is_lent: false.into(),
        }))
    }

    /// For a new communicator. One of a single rank has none.
    pub fn take(device: i32, ranks: usize, name: &str, settings: &Settings) -> Status<Option<Arc<Self>>> {
        let (size, shared) = (2 * settings.buffer_bytes, &settings.buffer_name);
        if ranks == 1 {
            return Ok(None);
        }
        let sharers = COMMS.filter(|comm| comm.device == device && comm.settings.buffer_name == *shared);
        match sharers.iter().filter(|_| !shared.is_empty()).find_map(|comm| lock(&comm.buffer).clone()) {
            Some(buffer) if buffer.size < size => Err(misuse(
                PARA,
                format!("buffer {shared:?} has {} bytes, and {size} are asked for", buffer.size),
            )),
            Some(buffer) => Ok(Some(buffer)),
            None => Self::new(device, size, name).map(Some),
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.owner = None;
        if let Some(block) = self.block.upgrade().filter(|block| !block.is_freed()) {
            block.free();
        }
    }
}

/// The address and size that the program gets. From now on the operators spoil the buffer.
pub fn lend(comm: &Comm) -> Status<(usize, usize)> {
    let (mut buffer, is_old) = (lock(&comm.buffer), MACHINE.release < 900);
    if buffer.is_none() && !is_950() {
        require!(!is_old, INTERNAL, "a communicator of one rank has no buffer");
        // The configured size never reaches it.
        *buffer = Some(Buffer::new(comm.device, 2 * variables::buffer()?, &comm.name)?);
    }
    let Some(buffer) = buffer.as_deref() else { return Ok((0, 0)) };
    buffer.is_lent.store(true, SeqCst);
    let bytes = if comm.cards.len() == 1 { buffer.size } else { 2 * comm.settings.buffer_bytes };
    // 8.5 gives only the half for input.
    Ok((buffer.start, if is_old { bytes / 2 } else { bytes }))
}

/// Stands for an operator's staging. It comes before the ranks meet, so it spoils nothing that a peer writes later.
pub fn stage(comm: &Comm, step: &Step) -> Status {
    let (buffer, half) = (lock(&comm.buffer), comm.settings.buffer_bytes);
    let lent = buffer.as_deref().filter(|buffer| buffer.is_lent.load(SeqCst) && comm.cards.len() > 1);
    let region = lent.and_then(|buffer| Region::find(buffer.start, 2 * half, Padding::Refused).ok()?);
    let Some(region) = region else { return Ok(()) };
    let start = region.access(step, Use::Write)?;
    for offset in [0, half - STAGED, half, 2 * half - STAGED] {
        // SAFETY: each half has at least a megabyte, and the region keeps both mapped.
        unsafe { start.add(offset).write_bytes(0xCD, STAGED) };
    }
    Ok(())
}

api! {
    fn HcclGetHcclBuffer(handle: usize, address: Out<usize>, size: Out<u64>) {
        require!(handle != 0 && address.is_some(), if MACHINE.release < 900 { PARA } else { PTR }, "a pointer is null");
        let (comm, address, size) = (find(handle)?, pointer(address)?, pointer(size)?);
        let (start, bytes) = lend(&comm)?;
        address.write(start);
        size.write(bytes as u64);
        Ok(())
    }
}
