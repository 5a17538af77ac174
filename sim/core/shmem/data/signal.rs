//! Signals, waits, and what they order.

use super::{operand, posted, use_alone};
use crate::kernel::signals;
use crate::machine::{MACHINE, Soc};
use crate::memory::Region;
use crate::order::{Step, Use};
use crate::os;
use crate::shmem::{Engine, MASTER, State, V1_0};
use crate::stall::{Awaited, Stall};
use crate::status::Status;
use crate::stream::wait::Stop;
use std::cmp::Ordering;
use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst, fence};
use std::time::{Duration, Instant};

pub(crate) const SET: i32 = 0;
pub(crate) const ADD: i32 = 1;

pub(crate) const EQ: i32 = 0;
pub(crate) const NE: i32 = 1;

/// A signal wakes its waiter at once. A copy, a memset or an abort is noticed after a sleep in this range.
const SHORTEST_SLEEP: Duration = Duration::from_micros(500);
const LONGEST_SLEEP: Duration = Duration::from_millis(50);

/// Whether a word that compares with a value as `order` meets `cmp`. `None` is a `cmp` that does not exist.
pub(crate) fn meets(cmp: i32, order: Option<Ordering>) -> Option<bool> {
    let is = |test: fn(Ordering) -> bool| order.is_some_and(test);
    Some(match cmp {
        EQ => is(Ordering::is_eq),
        NE => !is(Ordering::is_eq),
        2 => is(Ordering::is_gt),
        3 => is(Ordering::is_ge),
        4 => is(Ordering::is_lt),
        5 => is(Ordering::is_le),
        _ => return None,
    })
}

/// The aligned four bytes that hold `place`.
///
/// # Safety
///
/// `place` must stay mapped for `'a`.
pub(super) unsafe fn word_at<'a>(place: *mut u8) -> &'a AtomicU32 {
    // SAFETY: the caller's condition, and the word is in the same page.
    unsafe { AtomicU32::from_ptr(place.map_addr(|address| address & !3).cast()) }
}

/// Calls `store`, which writes at `place`, so that whoever sees the value and takes from `line` comes after `step`.
///
/// # Safety
///
/// `place` must be mapped.
pub(super) unsafe fn publish(step: &mut Step, line: u64, place: *mut u8, store: impl FnOnce()) {
    signals::leave(step, line);
    fence(SeqCst);
    store();
    // SAFETY: the caller's condition.
    os::wake_all(unsafe { word_at(place) });
}

/// `step` has seen the value at `offset` of `region` that it was looking for.
pub(crate) fn acquire(step: &mut Step, region: &Region, offset: usize) {
    fence(SeqCst);
    signals::take(step, region.line(offset));
    region.follow_writers(offset, &mut step.clock);
}

/// Sleeps until `look` finds something in `region`, whose first byte it is given. A signal to the word at
/// `offset` ends a sleep early. An abort, or the end of the memory, is an error. `what` is given the first byte
/// too, and ends the sentence "waits for".
pub(crate) fn sleep_until<T>(
    step: &Step,
    region: &Region,
    offset: usize,
    what: impl Fn(*mut u8) -> String,
    mut look: impl FnMut(*mut u8) -> Option<T>,
) -> Status<T> {
    assert!(offset < region.length);
    let (start, mut stall) = (Instant::now(), Stall::default());
    loop {
        if step.halt.is_set() {
            return Err(Stop::Halted.into());
        }
        let first = region.access(step, Use::Hold)?;
        // SAFETY: the offset is in the region, which keeps it mapped.
        let word = unsafe { word_at(first.add(offset)) };
        let before = word.load(SeqCst);
        if let Some(found) = look(first) {
            return Ok(found);
        }
        stall.nap(None, || Awaited::by(step, what(first)));
        os::sleep_on(word, before, (start.elapsed() / 4).clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
    }
}

/// Names a signal, the comparison that exists and that it should meet, and its value.
pub(crate) fn describe(
    region: &Region,
    offset: usize,
    cmp: i32,
    [wanted, seen]: [impl fmt::Display; 2],
) -> String {
    let sign = ["==", "!=", ">", ">=", "<", "<="][cmp as usize];
    format!("the signal at {}: it wants {sign} {wanted} and sees {seen}", region.name(offset))
}

/// Sets or adds to the aligned `int32_t` that `word` starts with.
pub(super) fn store(step: &mut Step, word: &Region, line: u64, operation: i32, value: i32) -> Status {
    let place = word.access(step, Use::Signal)?;
    // SAFETY: the region keeps it mapped.
    unsafe {
        let word = word_at(place);
        publish(step, line, place, || match operation {
            ADD => _ = word.fetch_add(value as u32, SeqCst),
            _ => word.store(value as u32, SeqCst),
        });
    }
    Ok(())
}

/// One checked signal operation.
pub(crate) struct Signal {
    word: Region,
    operation: i32,
    value: i32,
    pe: usize,
    engine: Engine,
}

/// Why a signal is not given. Both hold the text for a report.
pub(crate) enum Unsent {
    /// The vendor does nothing, and goes on.
    Ignored(String),
    Faults(String),
}

impl Signal {
    pub(crate) fn new(
        state: &State,
        address: usize,
        value: i32,
        operation: i32,
        pe: usize,
    ) -> Result<Self, Unsent> {
        let engine = match operation {
            SET if state.release > V1_0 && !state.is_mapped(pe) => Engine::Roce,
            SET | ADD => Engine::Mte,
            _ => return Err(Unsent::Ignored(format!("the signal operation {operation} does not exist"))),
        };
        if engine == Engine::Roce && !state.reaches(pe, engine) {
            return Err(Unsent::Ignored(format!("no engine reaches PE {pe}, so the signal is lost")));
        }
        let word = operand::aligned("the signal", address, 4)
            .and_then(|()| operand::remote(state, "the signal", address, 4, pe, engine));
        Ok(Self { word: word.map_err(Unsent::Faults)?, operation, value, pe, engine })
    }

    pub(crate) fn run(&self, state: &State, step: &mut Step) -> Status {
        if self.engine == Engine::Roce {
            if state.release < MASTER || MACHINE.soc != Soc::Ascend950 {
                use_alone(step, state.heap_base, &"the one word that RoCE sends every signal from");
            }
            // It follows the transfers in the peer's queue, and is waited for.
            posted::quiet(state, step, Engine::Roce, self.pe);
        }
        store(step, &self.word, self.word.line(0), self.operation, self.value)
    }
}
