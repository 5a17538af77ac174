//! How clocks travel between ranks: one leaves its clock under a key, and whoever it has signalled takes it.
//!
//! Keys that fall on one box only order more than they should, which never makes a false report.

use super::clock::{self, Clock, Entry};
use crate::commons::{self, Guarded, Member};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

const BOXES: usize = 1 << 14;
const MOST_ENTRIES: usize = 4094;

/// The same in every process.
pub fn key(parts: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(parts)
}

#[repr(C)]
struct Letter {
    floor: u64,
    length: usize,
    entries: [Entry; MOST_ENTRIES],
}

impl Letter {
    fn entries(&self) -> &[Entry] {
        &self.entries[..self.length.min(MOST_ENTRIES)]
    }
}

#[repr(C)]
pub struct Postbox {
    is_used: AtomicBool,
    letter: Guarded<Letter>,
}

pub type Postboxes = [Postbox; BOXES];

impl Postbox {
    pub fn leave(&self, member: &Member, clock: &Clock) {
        self.is_used.store(true, SeqCst);
        self.letter.with(member, |letter| {
            letter.floor = letter.floor.max(clock.floor);
            if clock::news(letter.entries(), clock.entries()).next().is_none() {
                return;
            }
            let mut all = clock::merged(letter.entries(), clock.entries());
            all.retain(|entry| is_current(member, *entry));
            if let Some(excess) = all.len().checked_sub(MOST_ENTRIES + 1) {
                let mut steps = Vec::from_iter(all.iter().map(|entry| entry.1));
                letter.floor = letter.floor.max(*steps.select_nth_unstable(excess).1 + 1);
                all.retain(|entry| entry.1 >= letter.floor);
            }
            letter.entries[..all.len()].copy_from_slice(&all);
            letter.length = all.len();
        });
    }

    pub fn take(&self, member: &Member, clock: &mut Clock) {
        if self.is_used.load(SeqCst) {
            self.letter.with(member, |letter| {
                clock.floor = clock.floor.max(letter.floor);
                clock.join_entries(letter.entries());
            });
        }
    }

    pub fn clear(&self, member: &Member) {
        self.is_used.store(false, SeqCst);
        self.letter.with(member, |letter| letter.length = 0);
    }
}

/// Whether a step is of the process that has its seat now.
pub fn is_current(member: &Member, Entry(actor, step): Entry) -> bool {
    member.commons().seats().get(actor.seat()).is_some_and(|seat| step >= seat.since.load(SeqCst))
}

pub fn leave(key: u64, clock: &Clock) {
    commons::member().inspect(|member| member.commons().mail[key as usize % BOXES].leave(member, clock));
}

pub fn take(key: u64, clock: &mut Clock) {
    commons::member().inspect(|member| member.commons().mail[key as usize % BOXES].take(member, clock));
}
