//! Where the streams of a communicator wait for each other.

use crate::stall::Awaited;
use crate::stream::wait::{Bell, Halt, Stop};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// About what it costs to sleep and be woken.
const SPIN: Duration = Duration::from_micros(50);

/// How many more spins may be in vain than not, before a collective gives up spinning.
const MOST_MISSES: u32 = 4;

#[repr(C)]
pub struct Barrier {
    /// The round in the upper half, and how many ranks have arrived in the lower.
    state: AtomicU64,
    bell: Bell,
}

/// Whether a rank spins before it sleeps. That pays only while the peers run on other cores, in the same collective.
#[derive(Default)]
pub struct Spinner {
    has_met: bool,
    misses: u32,
}

impl Spinner {
    fn spin_until(&mut self, is_over: impl Fn() -> bool) {
        if !self.has_met || self.misses == MOST_MISSES {
            return;
        }
        let began = Instant::now();
        while !is_over() && began.elapsed() < SPIN {
            std::hint::spin_loop();
        }
        self.misses = if is_over() { self.misses.saturating_sub(1) } else { self.misses + 1 };
    }
}

impl Barrier {
    /// It cannot end without this rank.
    pub fn round(&self) -> u64 {
        self.state.load(SeqCst) >> 32
    }

    pub fn pass(
        &self,
        size: usize,
        spinner: &mut Spinner,
        halt: &Halt,
        deadline: Option<Instant>,
        awaited: impl Fn() -> Awaited,
    ) -> Result<(), Stop> {
        let is_last = |state: u64| state as u32 as usize + 1 == size;
        let arrive = |state: u64| Some(if is_last(state) { ((state >> 32) + 1) << 32 } else { state + 1 });
        let (Ok(before) | Err(before)) = self.state.fetch_update(SeqCst, SeqCst, arrive);
        let round = before >> 32;
        if is_last(before) {
            self.bell.ring();
        } else {
            spinner.spin_until(|| self.round() != round);
            // A rank that gives up takes its arrival back, unless the last one has come meanwhile.
            let leave = |state: u64| (state >> 32 == round).then(|| state - 1);
            if let Err(stop) =
                self.bell.wait(halt, deadline, awaited, || (self.round() != round).then_some(()))
                && self.state.fetch_update(SeqCst, SeqCst, leave).is_ok()
            {
                return Err(stop);
            }
        }
        spinner.has_met = true;
        Ok(())
    }
}
