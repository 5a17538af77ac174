//! What a core orders through signals in device memory, and how it waits for one.
//! `include/ascend_sim/intrinsics.h` is the other side.
//!
//! A signal is stored and loaded through a raw pointer, so only the flushes around it are seen, and they are
//! the same on both sides. So a flush leaves all that the core knows on the line, and the core takes what lies
//! there when it goes on, which is after its load.

use super::{Running, with_running};
use crate::memory::Origin;
use crate::order::{Clock, Step, Use};
use crate::{lock, os};
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;
use std::time::Duration;

const LINE: usize = 64;
/// The longest access of a core's scalar unit.
const SCALAR: usize = 8;
/// How many lines are told apart.
const MOST_LINES: usize = 1 << 16;

/// So many polls in vain only yield. Each later one sleeps a step longer, unless a flush wakes it.
const EAGER_POLLS: u32 = 2;
const SLEEP_STEP: Duration = Duration::from_micros(200);
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

/// A cache line's number. `None` is a line that may have another address too, and so may be any.
type Line = Option<usize>;

#[derive(Default)]
struct Board {
    lines: BTreeMap<Line, Clock>,
    /// All of them together.
    all: Clock,
    /// Cores that have finished their copies, and may have stored a signal that they have yet to flush.
    drained: BTreeMap<usize, Clock>,
}

static BOARD: Mutex<Option<Board>> = Mutex::new(None);

fn on_board(change: impl FnOnce(&mut Board)) {
    change(lock(&BOARD).get_or_insert_default());
}

impl Board {
    fn leave(&mut self, line: Line, clock: &Clock) {
        if self.lines.len() > MOST_LINES {
            self.lines = BTreeMap::from([(None, self.all.clone())]);
        }
        self.lines.entry(line).or_insert_with(|| clock.clone()).join(clock);
        self.all.join(clock);
    }

    fn take(&self, line: Line, clock: &mut Clock) {
        let left = if line.is_some() { self.lines.get(&line) } else { Some(&self.all) };
        for known in left.into_iter().chain(self.lines.get(&None)).chain(self.drained.values()) {
            clock.join(known);
        }
    }
}

/// A library is about to store a signal at `address`. `None` is one that may be passed on to any word.
pub fn leave(step: &mut Step, address: Option<usize>) {
    let clock = step.announce();
    on_board(|board| board.leave(address.map(|address| address / LINE), clock));
}

/// A library has seen the signal that it waited for. `None` is one that may come from any other.
pub fn take(step: &mut Step, address: Option<usize>) {
    on_board(|board| board.take(address.map(|address| address / LINE), &mut step.clock));
}

/// One core's dealings with signals.
#[derive(Default)]
pub struct Watch {
    /// The line that it has flushed and has yet to take from.
    pending: Option<Line>,
    /// For each word that it has flushed since its last access: its value then, and the number of that flush.
    seen: BTreeMap<usize, (u32, u64)>,
    flushes: u64,
    last_flushed: usize,
    polls_in_vain: u32,
    is_drained: bool,
}

impl Watch {
    pub fn settle(&mut self, step: &mut Step) {
        if let Some(line) = self.pending.take() {
            on_board(|board| board.take(line, &mut step.clock));
        }
    }

    fn undrain(&mut self, step: &Step) {
        if std::mem::take(&mut self.is_drained) {
            on_board(|board| drop(board.drained.remove(&step.core_actor())));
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

    fn flush(&mut self, step: &mut Step, line: Line, word: &AtomicU32) {
        let (address, value) = (word.as_ptr() as usize, word.load(Ordering::SeqCst));
        if address != std::mem::replace(&mut self.last_flushed, address) || self.pending.is_none() {
            self.settle(step);
            let clock = step.announce();
            on_board(|board| board.leave(line, clock));
            self.pending = Some(line);
        }
        self.flushes += 1;
        let before = self.seen.insert(address, (value, self.flushes));
        let Some((_, flush)) = before.filter(|(old, _)| *old == value) else {
            self.polls_in_vain = 0;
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
        os::sleep_on(word, value, sleep.min(LONGEST_SLEEP) / words);
    }
}

fn line_of(address: usize, origin: &Origin) -> Line {
    matches!(origin, Origin::Allocated(_)).then_some(address / LINE)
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
        watch.flush(step, line_of(address, region.origin()), word);
        Ok(())
    });
    goes_on && !is_doomed
}

/// A copy or an atomic store is about to write. One that fits a line may be a signal.
#[unsafe(no_mangle)]
extern "C" fn ascend_sim_store(address: usize, length: usize, atomic: bool) -> bool {
    with_running(|running| {
        let region = running.access(address, length, if atomic { Use::Add } else { Use::Write })?;
        if let Some(region) = region.filter(|_| length <= LINE) {
            let clock = running.step.announce();
            on_board(|board| board.leave(line_of(address, region.origin()), clock));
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
        on_board(|board| drop(board.drained.insert(step.core_actor(), step.announce().clone())));
        Ok(())
    });
}
