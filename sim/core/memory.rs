//! Device and pinned allocations, and checked ranges of them.

use crate::machine::{MACHINE, Soc};
use crate::order::{History, Step, Use};
use crate::os::Mapping;
use crate::report::{misuse, report};
use crate::status::{self, ACL_INVALID, Out, RT_INVALID, Status, failure, out, put};
use crate::{device, lock};
use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

const OUT_OF_MEMORY: i32 = 207001;
const DMA_FAULT: i32 = 507013;

/// For each device, and for pinned memory, in each process.
const CAPACITY: usize = 64 << 30;
/// What new memory holds, in at most this many bytes at each end.
const GARBAGE: (u8, usize) = (0xCD, 256 << 10);
/// Freed blocks keep their addresses for a while, so that a late use is recognised.
const REMEMBERED_FREES: usize = 256;

pub struct Block {
    mapping: Mapping,
    start: usize,
    size: usize,
    /// With the spare bytes that kernels may touch.
    padded: usize,
    /// `None` for pinned host memory.
    device: Option<i32>,
    freed: AtomicBool,
    last_call: Mutex<&'static str>,
    history: History,
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.device.map_or("pinned on the host".into(), |device| format!("on device {device}"));
        write!(f, "the {} bytes at {:#x} {place}", self.size, self.start)
    }
}

struct Heap {
    /// By the address of their mapping.
    blocks: BTreeMap<usize, Arc<Block>>,
    freed: VecDeque<usize>,
    used: BTreeMap<Option<i32>, usize>,
}

static HEAP: Mutex<Heap> =
    Mutex::new(Heap { blocks: BTreeMap::new(), freed: VecDeque::new(), used: BTreeMap::new() });

fn block_at(address: usize) -> Option<Arc<Block>> {
    let heap = lock(&HEAP);
    let (base, block) = heap.blocks.range(..=address).next_back()?;
    (address - base < block.mapping.length).then(|| block.clone())
}

/// Bytes within one allocation, which stays mapped while this exists.
pub struct Region {
    block: Arc<Block>,
    offset: usize,
    pub length: usize,
}

/// Whether an access may reach into an allocation's spare bytes.
#[derive(PartialEq)]
pub enum Padding {
    Allowed,
    Refused,
}

impl Region {
    /// `Ok(None)` is ordinary host memory. The error describes freed memory or a range out of bounds.
    pub fn find(address: usize, length: usize, padding: Padding) -> Result<Option<Self>, String> {
        let Some(block) = block_at(address) else { return Ok(None) };
        if block.freed.load(Ordering::Acquire) {
            return Err(format!("{block} were freed"));
        }
        let size = if padding == Padding::Allowed { block.padded } else { block.size };
        let offset = address.wrapping_sub(block.start);
        if offset > size || length > size - offset {
            return Err(format!("{length} bytes at offset {} are outside {block}", offset as isize));
        }
        Ok(Some(Self { block, offset, length }))
    }

    /// An argument of the current call.
    pub fn argument(address: usize, length: usize, code: i32) -> Status<Option<Self>> {
        let region = Self::find(address, length, Padding::Refused).map_err(|text| misuse(code, text))?;
        Ok(region.inspect(|region| region.name_user(status::current_call())))
    }

    /// An argument of the current call that must be on `device`.
    pub fn on_device(address: usize, length: usize, device: i32, code: i32) -> Status<Self> {
        let region = Self::argument(address, length, code)?.filter(|region| region.device() == Some(device));
        region.ok_or_else(|| misuse(code, format!("{address:#x} is not memory of device {device}")))
    }

    /// Names the call that holds this, for the report if it is freed too early.
    pub fn name_user(&self, call: &'static str) {
        *lock(&self.block.last_call) = call;
    }

    pub fn device(&self) -> Option<i32> {
        self.block.device
    }

    /// Records an access, and gives the address to make it at.
    pub fn access(&self, step: &Step, how: Use) -> Status<*mut u8> {
        let block = &self.block;
        if block.freed.load(Ordering::Acquire) {
            report(&format!("{step} uses {block}, which were freed"));
            return Err(failure(DMA_FAULT, "the memory was freed"));
        }
        let bytes = if how == Use::Hold { 0..block.size } else { self.offset..self.offset + self.length };
        block.history.record(step, how, bytes, block);
        Ok((block.start + self.offset) as *mut u8)
    }
}

fn allocate(place: Out<usize>, size: usize, on_device: bool, spare: usize) -> Status {
    let place = out(place)?;
    let padded =
        size.checked_next_multiple_of(32).and_then(|size| size.checked_add(spare)).filter(|_| size > 0);
    let padded = padded.ok_or_else(|| failure(ACL_INVALID, format!("the size {size} is invalid")))?;
    let device = Some(device::current()?.device).filter(|_| on_device);
    let mut heap = lock(&HEAP);
    let used = heap.used.entry(device).or_default();
    require!(
        padded <= CAPACITY - *used,
        OUT_OF_MEMORY,
        "{size} bytes were asked for; {} are free",
        CAPACITY - *used
    );
    // A small block is aligned to 64 bytes and no more. The slack on both sides tells an overrun from a host pointer.
    let lead = if size < 2 << 20 { 64 } else { 4096 };
    let mapping =
        Mapping::private(lead + padded + 4096).map_err(|error| failure(OUT_OF_MEMORY, error.to_string()))?;
    *used += padded;
    let (start, dirty) = (mapping.address + lead, padded.min(GARBAGE.1));
    for offset in [0, padded - dirty] {
        // SAFETY: both ranges lie in the new mapping.
        unsafe { ((start + offset) as *mut u8).write_bytes(GARBAGE.0, dirty) };
    }
    let (freed, last_call, history) = Default::default();
    let block = Block { mapping, start, size, padded, device, freed, last_call, history };
    heap.blocks.insert(block.mapping.address, Arc::new(block));
    place.write(start);
    Ok(())
}

fn release(block: &Block) {
    if block.freed.swap(true, Ordering::AcqRel) {
        return;
    }
    block.mapping.discard();
    let mut heap = lock(&HEAP);
    *heap.used.entry(block.device).or_default() -= block.padded;
    heap.freed.push_back(block.mapping.address);
    if heap.freed.len() > REMEMBERED_FREES
        && let Some(oldest) = heap.freed.pop_front()
    {
        heap.blocks.remove(&oldest);
    }
}

/// Frees at once, as the real calls do.
fn free(address: usize, host_only: bool) -> Status {
    require!(address != 0, ACL_INVALID, "the pointer is null");
    let block = block_at(address).filter(|block| block.start == address);
    let block =
        block.ok_or_else(|| misuse(RT_INVALID, format!("{address:#x} is not the start of an allocation")))?;
    if block.freed.load(Ordering::Acquire) {
        return Err(misuse(RT_INVALID, format!("{block} were freed already")));
    }
    require!(!host_only || block.device.is_none(), RT_INVALID, "this is device memory");
    let step = Step::on_host();
    // The heap and this call hold it; any other holder is a task.
    if Arc::strong_count(&block) > 2 {
        report(&format!("{step} frees {block}, which work queued by {} still uses", lock(&block.last_call)));
    } else {
        block.history.record(&step, Use::Free, 0..block.padded, &block);
    }
    release(&block);
    Ok(())
}

/// Closing a device frees what is left on it.
pub fn free_all_of(device: i32) {
    let blocks: Vec<_> =
        lock(&HEAP).blocks.values().filter(|block| block.device == Some(device)).cloned().collect();
    blocks.iter().for_each(|block| release(block));
}

api! {
    fn aclrtMalloc(pointer: Out<usize>, size: usize, _policy: u32) {
        allocate(pointer, size, true, if MACHINE.soc == Soc::Ascend950 { 0 } else { 32 })
    }

    fn aclrtMallocAlign32(pointer: Out<usize>, size: usize, _policy: u32) {
        allocate(pointer, size, true, 0)
    }

    fn aclrtMallocHost(pointer: Out<usize>, size: usize) {
        allocate(pointer, size, false, 0)
    }

    fn aclrtFree(pointer: usize) {
        free(pointer, false)
    }

    fn aclrtFreeHost(pointer: usize) {
        free(pointer, true)
    }

    fn aclrtGetMemInfo(_kind: u32, free: Out<usize>, total: Out<usize>) {
        let device = Some(device::current()?.device);
        put(free, CAPACITY - lock(&HEAP).used.get(&device).unwrap_or(&0))?;
        put(total, CAPACITY)
    }
}
