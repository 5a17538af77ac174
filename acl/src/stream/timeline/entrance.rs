//! Whether work is on its way to a stream, which an abort must know.
//!
//! A collective that was queued just after an abort would send the peers an input that the discarded work should have
//! written. Any other work would run without the discarded waits, ahead of the streams that it should follow.

use super::Timeline;
use crate::sync::atomic::AtomicU8;
use crate::sync::{Instant, thread};
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};
use std::time::Duration;

const CLEAR: u8 = 0;
/// A thread is in the vendor's call for a collective.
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

    pub fn is_barred(&self) -> bool {
        self.0.load(SeqCst) == BARRED
    }
}

/// Whether `holds` comes true within the time that a call needs.
fn soon(holds: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if holds() {
            return true;
        }
        thread::sleep(PATIENCE / 100);
    }
    holds()
}

impl Timeline {
    /// Called once the stream is marked as aborted. It waits briefly for a call to return.
    pub fn inspect_entrance(&self) -> Found {
        let is_clear = soon(|| self.lock.try_lock().is_some());
        // A call that adds a wait after this look sees the mark, and goes no further.
        let may_run_ahead = !is_clear
            && self.known().into_points().iter().any(|point| {
                point.stream.poll(point.count);
                !(point.is_complete() || point.stream.is_aborted())
            });
        let bar = |state| (state != BARRED && (state != CLEAR || may_run_ahead)).then_some(BARRED);
        match self.entrance.0.fetch_update(SeqCst, SeqCst, bar) {
            Ok(_) => Found::Stuck,
            Err(CLEAR) => Found::Clear,
            Err(_) => Found::Barred,
        }
    }
}
