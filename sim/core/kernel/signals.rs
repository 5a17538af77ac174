//! What a core orders through signals in device memory, and how it waits for one.
//! `include/ascend_sim/intrinsics.h` is the other side.
//!
//! A signal is stored and loaded through a raw pointer, so only the flushes around it are seen, and they are
//! the same on both sides. So a flush leaves all that the core knows on the line, and the core takes what lies
//! there when it goes on, which is after its load.

use super::{Running, with_running};
use crate::memory::Region;
use crate::order::shared::{self, LINE};
use crate::order::{Actor, Clock, Step, Use, mail};
use crate::stall::{Awaited, Others, Stall};
use crate::{commons, lock, os};
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::Duration;

/// The longest access of a core's scalar unit.
const SCALAR: usize = 8;
/// The shortest whole copy.
const BLOCK: usize = 32;

/// So many polls in vain only yield. Each later one sleeps a step longer, unless a flush wakes it.
const EAGER_POLLS: u32 = 2;
const SLEEP_STEP: Duration = Duration::from_micros(200);
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

/// Cores that have finished their copies, and may have stored a signal that they have yet to flush.
static DRAINED: Mutex<BTreeMap<Actor, Clock>> = Mutex::new(BTreeMap::new());

/// A library is about to store a signal in the line that has this key.
pub fn leave(step: &mut Step, line: u64) {
    mail::leave(line, step.announce());
}

/// The signal in that line has been loaded.
pub fn take(step: &mut Step, line: u64) {
    // A core leaves its clock on the line before it ceases to count as drained, so these come first.
    lock(&DRAINED).values().for_each(|known| step.clock.join(known));
    if let Some(member) = commons::tied() {
        let others = member.commons().seats().iter().filter(|seat| !std::ptr::eq(*seat, member.seat()));
        others.for_each(|seat| seat.drained.take(member, &mut step.clock));
    }
    mail::take(line, &mut step.clock);
}

/// One core's dealings with signals.
#[derive(Default)]
pub struct Watch {
    /// The line that it has flushed and has yet to take from.
    pending: Option<u64>,
    /// For each word that it has flushed since its last access: its value then, and the number of that flush.
    seen: BTreeMap<usize, (u32, u64)>,
    flushes: u64,
    last_flushed: usize,
    polls_in_vain: u32,
    stall: Stall,
    is_drained: bool,
}

impl Watch {
    pub fn settle(&mut self, step: &mut Step) {
        shared::settle(&mut step.clock);
        if let Some(line) = self.pending.take() {
            take(step, line);
        }
    }

    fn undrain(&mut self, step: &Step) {
        if std::mem::take(&mut self.is_drained) {
            let mut drained = lock(&DRAINED);
            drained.remove(&step.core_actor());
            commons::tied()
                .filter(|_| drained.is_empty())
                .inspect(|member| member.seat().drained.clear(member));
        }
    }

    /// Notes an access, and gives the use to record it as. A load from the line just flushed is a poll.
    pub fn access(&mut self, step: &mut Step, address: usize, length: usize, how: Use) -> Use {
        if how == Use::Read && length <= SCALAR && address / LINE == self.last_flushed / LINE {
            return Use::Hold;
        }
        self.settle(step);
        // A scalar store may be the signal.
        if length > SCALAR {
            self.undrain(step);
        }
        self.seen.clear();
        self.last_flushed = 0;
        how
    }

    pub fn end(&mut self, step: &mut Step) {
        self.settle(step);
        self.undrain(step);
    }

    fn flush(&mut self, step: &mut Step, region: &Region, word: &AtomicU32) {
        let (address, value) = (word.as_ptr() as usize, word.load(Ordering::SeqCst));
        if address != std::mem::replace(&mut self.last_flushed, address) || self.pending.is_none() {
            self.settle(step);
            leave(step, *self.pending.insert(region.line(0)));
        }
        self.flushes += 1;
        let before = self.seen.insert(address, (value, self.flushes));
        let Some((_, flush)) = before.filter(|(old, _)| *old == value) else {
            (self.polls_in_vain, self.stall) = (0, Stall::default());
            return os::wake_all(word);
        };
        self.undrain(step);
        self.polls_in_vain = self.polls_in_vain.saturating_add(1);
        if self.polls_in_vain <= EAGER_POLLS {
            return thread::yield_now();
        }
        // A core that polls several words in turn shares its sleep out among them.
        let words = u32::try_from(self.flushes - flush).unwrap_or(u32::MAX);
        let sleep = SLEEP_STEP * ((self.polls_in_vain - EAGER_POLLS) / words);
        self.stall.nap(None, || {
            let what =
                format!("a change of the signal at {}, where it sees {}", region.name(0), value as i32);
            Awaited::by(step, what).or_for(Others::Importer, region.is_exported())
        });
        os::sleep_on(word, value, sleep.min(LONGEST_SLEEP) / words);
    }
}

/// `dcci`. False means that the core must end.
#[unsafe(no_mangle)]
extern "C" fn ascend_sim_flush(address: usize, whole_cache: bool) -> bool {
    let address = address & !3;
    let mut is_doomed = false;
    let goes_on = with_running(|running| {
        is_doomed = running.is_doomed();
        let region = match running.region(address, 4) {
            Ok(Some(region)) => region,
            // The address need not mean anything then.
            Err(_) if whole_cache => return Ok(()),
            other => return other.map(drop),
        };
        let Running { step, watch, .. } = running;
        let word = region.access(step, Use::Hold).map_err(|failure| failure.text)?;
        // SAFETY: the region keeps these four aligned bytes mapped, and they are only loaded from.
        let word = unsafe { AtomicU32::from_ptr(word.cast()) };
        watch.flush(step, &region, word);
        Ok(())
    });
    goes_on && !is_doomed
}

/// A copy or an atomic store is about to write. One that fits a line may be a signal.
#[unsafe(no_mangle)]
extern "C" fn ascend_sim_store(address: usize, length: usize, atomic: bool) -> bool {
    with_running(|running| {
        let write = if length <= BLOCK { Use::Flag } else { Use::Write };
        let region = running.access(address, length, if atomic { Use::Add } else { write })?;
        if let Some(region) = region.filter(|_| length <= LINE) {
            leave(&mut running.step, region.line(0));
        }
        Ok(())
    })
}

/// The core waits for its copies, as it must before it stores a signal.
#[unsafe(no_mangle)]
extern "C" fn ascend_sim_drain() {
    with_running(|Running { step, watch, .. }| {
        watch.settle(step);
        watch.is_drained = true;
        let (core, mut drained) = (step.core_actor(), lock(&DRAINED));
        drained.insert(core, step.announce().clone());
        commons::tied().inspect(|member| member.seat().drained.leave(member, &step.clock));
        Ok(())
    });
}
