//! `--seed`: delays and reorders what the hardware may.
//!
//! A choice follows from the seed, the rank, the kind of thing and how many such its thread has had. So a seed gives
//! the same delays each time, though the system's scheduler adds its own.

use crate::machine::MACHINE;
use crate::order::mail;
use crate::report::rank_of;
use std::cell::Cell;
use std::hash::Hash;
use std::thread;
use std::time::Duration;

/// A number below `bound` that every rank draws alike. `None` without a seed.
pub fn common(what: impl Hash, bound: u64) -> Option<u64> {
    MACHINE.seed.map(|seed| mail::key((seed, what)) % bound)
}

/// The next number below `bound` for `what`.
pub fn draw(device: i32, what: impl Hash, bound: u64) -> Option<u64> {
    thread_local!(static DRAWN: Cell<u64> = const { Cell::new(0) });
    MACHINE.seed?;
    common((rank_of(device), device, what, DRAWN.replace(DRAWN.get() + 1)), bound)
}

/// Holds back a stream's next task, a kernel's core or a host. Some of them are slow throughout.
pub fn delay(device: i32, what: impl Hash) {
    let Some(pace) = common((rank_of(device), device, &what), 4) else { return };
    let microseconds = match draw(device, &what, if pace == 0 { 64 } else { 256 }).unwrap_or(0) {
        0 => 4000,
        chance @ 1..16 => chance * 40,
        16..48 => return thread::yield_now(),
        _ => return,
    };
    thread::sleep(Duration::from_micros(microseconds));
}
