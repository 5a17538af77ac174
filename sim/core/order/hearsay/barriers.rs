//! A barrier teaches what the hosts knew when the last of them entered it.
//!
//! Without this, a host that leaves it late would also learn what a quick one has done since.

use super::{HEARD, hear, pages};
use crate::commons::{self, Guarded};
use std::cell::Cell;
use std::sync::atomic::Ordering::SeqCst;

#[repr(C)]
pub struct Barrier {
    key: u64,
    /// The first host to leave a round begins the next.
    round: u64,
    /// By the round's parity: how many have entered, and the log's length at the last entry.
    entries: [[u64; 2]; 2],
}

pub type Barriers = [Guarded<Barrier>; 256];

thread_local!(static IS_INSIDE: Cell<bool> = const { Cell::new(false) });

/// What a barrier calls to do its work teaches nothing.
pub fn is_inside() -> bool {
    IS_INSIDE.get()
}

/// Makes `call`, a barrier of `size` threads that all know it by `key`.
pub fn pass<R>(key: u64, size: u64, call: impl FnOnce() -> R) -> R {
    let Some(member) = commons::tied().filter(|_| !crate::process::is_forked()) else { return call() };
    let log = &member.commons().said;
    let barrier = &log.barriers[key as usize % log.barriers.len()];
    if pages::were_touched() {
        hear();
    }
    let round = barrier.with(member, |barrier| {
        if barrier.key != key {
            *barrier = Barrier { key, round: barrier.round + 2, entries: [[0; 2]; 2] };
        }
        let entry = &mut barrier.entries[barrier.round as usize % 2];
        *entry = [entry[0] + 1, log.length.load(SeqCst)];
        barrier.round
    });
    let was_inside = IS_INSIDE.replace(true);
    let result = call();
    IS_INSIDE.set(was_inside);
    let entered = barrier.with(member, |barrier| {
        if barrier.key == key && barrier.round == round {
            barrier.round += 1;
            barrier.entries[barrier.round as usize % 2] = [0; 2];
        }
        (barrier.key == key && barrier.round == round + 1).then(|| barrier.entries[round as usize % 2])
    });
    pages::were_touched();
    match entered {
        Some([count, length]) if count == size => _ = HEARD.fetch_max(length, SeqCst),
        // One that is not watched took part, and may have come last.
        _ => hear(),
    }
    result
}
