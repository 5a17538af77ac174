//! How much memory each device has, and how much of it is taken.

use super::OUT_OF_MEMORY;
use crate::machine::MACHINE;
use crate::status::Status;
use crate::{fault, lock};
use std::collections::BTreeMap;
use std::sync::Mutex;

const PINNED_CAPACITY: usize = 64 << 30;

static USED: Mutex<BTreeMap<Option<i32>, usize>> = Mutex::new(BTreeMap::new());

/// For each device, and for pinned memory, in each process.
pub fn total(device: Option<i32>) -> usize {
    device.map_or(PINNED_CAPACITY, |_| fault::capacity(MACHINE.soc.chip().memory_bytes))
}

/// Takes `bytes` from the capacity of a device, or of pinned memory.
pub fn charge(device: Option<i32>, bytes: usize) -> Status {
    let mut all = lock(&USED);
    let used = all.entry(device).or_default();
    let free = total(device) - *used;
    fault::note_allocation(device, *used, bytes);
    require!(bytes <= free, OUT_OF_MEMORY, "{bytes} bytes are needed; {free} are free");
    *used += bytes;
    Ok(())
}

pub fn refund(device: Option<i32>, bytes: usize) {
    *lock(&USED).entry(device).or_default() -= bytes;
}

pub fn used(device: Option<i32>) -> usize {
    lock(&USED).get(&device).copied().unwrap_or(0)
}
