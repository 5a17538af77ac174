//! Allocating and freeing symmetric memory.

use super::allocator::{Allocator, GRAIN};
use super::log::logged;
use super::meeting::{ALLOCATE, FREE, Purpose, internal};
use super::{INVALID_PARAM, MASTER, NOT_INITED, NOT_SUPPORTED, State, instance, state};
use crate::memory::symmetric;
use crate::report::{misuse, report};
use crate::status::{Status, current_call, failure};
use crate::{device, lock};
use std::collections::BTreeMap;
use std::fs::File;
use std::sync::Arc;

const HOST_SIDE: u32 = 0;
const DEVICE_SIDE: u32 = 1;

pub struct Heap {
    file: File,
    allocator: Allocator,
    /// The size that was asked for, by offset.
    live: BTreeMap<usize, usize>,
    /// Where the library's own allocations end.
    reserved: usize,
    /// How many the program has made.
    count: u64,
}

impl Heap {
    /// The library's own allocations come first, and hold zeros.
    pub fn new(file: File, size: usize, own: &[usize], window: &symmetric::Window) -> Self {
        let (mut allocator, mut live) = (Allocator::new(size), BTreeMap::new());
        live.extend(own.iter().filter_map(|&size| Some((allocator.allocate(size, None)?, size))));
        live.iter().for_each(|(&offset, &size)| window.allocate(offset, [size; 2], 0));
        Self { file, allocator, live, reserved: own.iter().sum(), count: 0 }
    }
}

/// The simulated library is built without a heap on the host.
fn heap_of(side: u32) -> Status<Arc<State>> {
    if side == HOST_SIDE {
        if let Some(state) = state() {
            // SAFETY: the interface takes attributes that last until finalize. `my_pe` and `n_pes` come first.
            let kept = unsafe { (state.attributes as *const [i32; 2]).read_volatile() };
            if kept != [state.my_pe as i32, state.n_pes as i32] {
                let text =
                    "the attributes have changed since init, and a heap on the host is set up from them";
                report(&format!("{}: {text}", current_call()));
            }
        }
        return Err(failure(NOT_SUPPORTED, "this build has no heap on the host"));
    }
    state().ok_or_else(|| failure(NOT_INITED, "there is no heap"))
}

/// The local half of an allocation, whose first `zeros` bytes are cleared.
fn take(state: &State, size: usize, alignment: Option<usize>, zeros: usize) -> Status<usize> {
    require!(alignment.is_none_or(usize::is_power_of_two), INVALID_PARAM, "the alignment is no power of two");
    if zeros > 0 {
        device::current()?;
    }
    let mut heap = lock(&state.heap);
    let offset = heap.allocator.allocate(size, alignment).filter(|_| size <= state.heap_size);
    let offset = offset.ok_or_else(|| failure(INVALID_PARAM, format!("cannot allocate {size} bytes")))?;
    let padded = size.next_multiple_of(GRAIN);
    let overlaps = heap.live.range(..offset + padded).any(|(start, size)| start + size > offset);
    if overlaps || offset + padded > state.heap_size {
        let text =
            "overlap a live allocation or the heap's end, since an aligned allocation spoilt the free list";
        report(&format!("{}: the {size} bytes at offset {offset} {text}", current_call()));
    } else {
        symmetric::soil(&heap.file, offset..offset + padded).map_err(internal)?;
    }
    symmetric::clear(&heap.file, offset..offset + zeros).map_err(internal)?;
    heap.count += 1;
    heap.live.insert(offset, size);
    state.window.allocate(offset, [size, padded], heap.count);
    Ok(offset)
}

fn give_back(state: &State, offset: usize) -> Status {
    let mut heap = lock(&state.heap);
    if !heap.allocator.release(offset) {
        let address = state.heap_base.wrapping_add(offset);
        return Err(misuse(
            INVALID_PARAM,
            format!("{address:#x} is not the start of a live symmetric allocation; it may be freed already"),
        ));
    }
    if offset < heap.reserved {
        report(&format!("{}: the block at offset {offset} is the library's own", current_call()));
    }
    heap.live.remove(&offset);
    state.window.free(offset);
    Ok(())
}

/// The barrier comes even after a failure.
fn allocate(state: &State, size: usize, alignment: Option<usize>, zeros: usize) -> Status<usize> {
    let taken = take(state, size, alignment, zeros);
    let offset = taken.as_ref().map_or(u64::MAX, |offset| *offset as u64);
    let met = state.meeting.barrier(Purpose { kind: ALLOCATE, size: size as u64, offset });
    let offset = taken?;
    met.or_else(|failure| give_back(state, offset).and(Err(failure)))?;
    Ok(state.heap_base + offset)
}

fn allocate_zeros(count: usize, size: usize, side: u32) -> Status<usize> {
    let state = heap_of(side)?;
    let total = count.checked_mul(size).filter(|total| (1..=state.heap_size).contains(total));
    let total =
        total.ok_or_else(|| failure(INVALID_PARAM, format!("cannot allocate {count} x {size} bytes")))?;
    // Before master only the first element is cleared.
    allocate(&state, total, None, if state.release == MASTER { total } else { size })
}

fn free(address: usize, side: u32) -> Status {
    if address == 0 {
        return Ok(());
    }
    let state = heap_of(side).map_err(|failure| misuse(failure.code, failure.text))?;
    let offset = address.wrapping_sub(state.heap_base);
    if state.release == MASTER {
        let offset = if state.is_symmetric(address) { offset as u64 } else { u64::MAX };
        state.meeting.barrier(Purpose { kind: FREE, size: 0, offset })?;
    }
    give_back(&state, offset)
}

logged! {
    fn aclshmem_malloc(size: usize) -> usize {
        allocate(&*heap_of(DEVICE_SIDE)?, size, None, 0)
    }

    fn aclshmemx_malloc(size: usize, side: u32) -> usize {
        allocate(&*heap_of(side)?, size, None, 0)
    }

    fn aclshmem_align(alignment: usize, size: usize) -> usize {
        allocate(&*heap_of(DEVICE_SIDE)?, size, Some(alignment), 0)
    }

    fn aclshmemx_align(alignment: usize, size: usize, side: u32) -> usize {
        allocate(&*heap_of(side)?, size, Some(alignment), 0)
    }

    fn aclshmem_calloc(count: usize, size: usize) -> usize {
        allocate_zeros(count, size, DEVICE_SIDE)
    }

    fn aclshmemx_calloc(count: usize, size: usize, side: u32) -> usize {
        allocate_zeros(count, size, side)
    }

    fn aclshmem_free(address: usize) -> () {
        free(address, DEVICE_SIDE)
    }

    fn aclshmemx_free(address: usize, side: u32) -> () {
        free(address, side)
    }

    // It is stale after finalize.
    fn aclshmemx_get_heap_base(side: u32) -> usize {
        let base = instance::read(|instance| instance.heap_base);
        require!(side != HOST_SIDE && base != 0, NOT_INITED, "there is no such heap");
        Ok(base)
    }

    // Neither the allocation nor the peer's mapping is checked.
    fn aclshmem_ptr(address: usize, pe: i32) -> usize {
        let (pes, base, size) = instance::read(|it| (it.n_pes, it.heap_base, it.heap_size));
        require!((0..pes).contains(&pe), INVALID_PARAM, "there is no PE {pe}");
        require!(address.wrapping_sub(base) < size, INVALID_PARAM, "{address:#x} is not in the heap");
        let crashes = || misuse(NOT_INITED, "the heap is gone; the real library crashes".into());
        Ok(state().ok_or_else(crashes)?.translate(address, pe as usize))
    }
}
