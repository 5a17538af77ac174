//! Whether a collective is on its way to a stream, which an abort must know.
//!
//! One that was queued just after an abort would send the peers an input that the discarded work should have written.

use crate::sync::atomic::AtomicU8;
use crate::sync::{Instant, thread};
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};
use std::time::Duration;

const CLEAR: u8 = 0;
/// A thread is in the vendor's call.
const IN_USE: u8 = 1;
/// That thread is no longer waited for.
const LOST: u8 = 2;
/// An abort has taken on keeping its work from running.
const BARRED: u8 = 3;

/// A call that needs no peer is back well within this.
const PATIENCE: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Entrance(AtomicU8);

pub enum Found {
    Clear,
    /// The caller must bar the stream.
    Stuck,
    Barred,
}

impl Entrance {
    /// Called under the stream's lock. The caller then looks for an abort, so that one of the two sees the other.
    #[inline]
    pub fn enter(&self) {
        let _ = self.0.compare_exchange(CLEAR, IN_USE, SeqCst, SeqCst);
    }

    #[inline]
    pub fn leave(&self) {
        let _ = self.0.compare_exchange(IN_USE, CLEAR, Release, Relaxed);
    }

    pub fn lose(&self) {
        let _ = self.0.compare_exchange(IN_USE, LOST, SeqCst, SeqCst);
    }

    /// Called once the stream is marked as aborted. It waits briefly for a call to return.
    pub fn inspect(&self) -> Found {
        let start = Instant::now();
        while self.0.load(SeqCst) == IN_USE && start.elapsed() < PATIENCE {
            thread::sleep(PATIENCE / 100);
        }
        match self
            .0
            .fetch_update(SeqCst, SeqCst, |state| (state == IN_USE || state == LOST).then_some(BARRED))
        {
            Ok(_) => Found::Stuck,
            Err(CLEAR) => Found::Clear,
            Err(_) => Found::Barred,
        }
    }

    pub fn is_barred(&self) -> bool {
        self.0.load(SeqCst) == BARRED
    }
}
