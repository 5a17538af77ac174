//! Sleeping until something happens, a deadline passes, or the sleeper is told to stop.

use crate::stall::{Awaited, Stall};
use crate::status::{Failure, failure};
use crate::{lock, os};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::time::{Duration, Instant};

pub const ABORTED: i32 = 107023;
const TASK_TIMEOUT: i32 = 107020;

/// Why a wait ended early.
pub enum Stop {
    Expired,
    Halted,
}

/// What the task that waited fails with.
impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Expired => failure(TASK_TIMEOUT, "the wait timed out"),
            Stop::Halted => failure(ABORTED, "the stream was aborted"),
        }
    }
}

/// Seconds from now as a deadline; 0 is none.
pub fn seconds_from_now(seconds: u32) -> Option<Instant> {
    (seconds > 0).then(|| Instant::now() + Duration::from_secs(seconds.into()))
}

/// Wakes those who wait for a change. It works in memory that processes share, where it starts as zeros.
#[derive(Default)]
#[repr(transparent)]
pub struct Bell(AtomicU32);

impl Bell {
    pub fn ring(&self) {
        self.0.fetch_add(1, SeqCst);
        os::wake_all(&self.0);
    }

    /// Calls `look` after each ring, and twice a second, until it finds something.
    pub fn wait<T>(
        &self,
        halt: &Halt,
        deadline: Option<Instant>,
        awaited: impl Fn() -> Awaited,
        mut look: impl FnMut() -> Option<T>,
    ) -> Result<T, Stop> {
        let (_sleeper, mut stall) = (Sleeper::new(halt, self), Stall::default());
        loop {
            let rings = self.0.load(SeqCst);
            if halt.is_set() {
                return Err(Stop::Halted);
            }
            if let Some(found) = look() {
                return Ok(found);
            }
            let left = match deadline {
                Some(deadline) => deadline.checked_duration_since(Instant::now()).ok_or(Stop::Expired)?,
                None => Duration::MAX,
            };
            os::sleep_on(&self.0, rings, left.min(stall.nap(deadline, &awaited)));
        }
    }
}

/// Ends every wait that was given it.
#[derive(Default)]
pub struct Halt {
    set: AtomicBool,
    /// The address of each sleeper's bell.
    bells: Mutex<Vec<usize>>,
}

impl Halt {
    pub fn is_set(&self) -> bool {
        self.set.load(SeqCst)
    }

    pub fn set(&self) {
        self.set.store(true, SeqCst);
        for &bell in lock(&self.bells).iter() {
            // SAFETY: a `Sleeper` borrows the bell until it has taken this lock and removed the address.
            unsafe { &*(bell as *const Bell) }.ring();
        }
    }
}

struct Sleeper<'a>(&'a Halt, &'a Bell);

impl<'a> Sleeper<'a> {
    fn new(halt: &'a Halt, bell: &'a Bell) -> Self {
        lock(&halt.bells).push(&raw const *bell as usize);
        Self(halt, bell)
    }
}

impl Drop for Sleeper<'_> {
    fn drop(&mut self) {
        let mut bells = lock(&self.0.bells);
        if let Some(index) = bells.iter().position(|bell| *bell == &raw const *self.1 as usize) {
            bells.swap_remove(index);
        }
    }
}

/// A value that threads of this process wait on.
#[derive(Default)]
pub struct Watched<T> {
    value: Mutex<T>,
    bell: Bell,
}

impl<T> Watched<T> {
    pub fn new(value: T) -> Self {
        Self { value: Mutex::new(value), bell: Bell::default() }
    }

    pub fn read<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        read(&lock(&self.value))
    }

    pub fn change<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let result = change(&mut lock(&self.value));
        self.bell.ring();
        result
    }

    pub fn wait<R>(
        &self,
        halt: &Halt,
        deadline: Option<Instant>,
        awaited: impl Fn() -> Awaited,
        mut look: impl FnMut(&mut T) -> Option<R>,
    ) -> Result<R, Stop> {
        self.bell.wait(halt, deadline, awaited, || look(&mut lock(&self.value)))
    }
}
