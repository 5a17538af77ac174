//! Shuttle's primitives, with what they lack: a check of the locks' order, and time that passes only in waits.

use crate::lock_order::Held;
use std::any::type_name;
use std::cell::Cell;
use std::ops::{Add, Deref, DerefMut};
use std::sync::{LockResult, PoisonError, TryLockError, TryLockResult};
use std::time::Duration;

pub use crate::task_local as thread_local;
pub use shuttle::sync::{Barrier, atomic};

/// A wait with a shorter limit may run out at any time. A longer one does only if what it waits for is stuck.
pub(crate) const BRIEF: Duration = Duration::from_millis(50);

std::thread_local! {
    static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// A time on the model's clock.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Instant(Duration);

impl Instant {
    /// The sum of all sleeps so far.
    pub fn now() -> Self {
        Self(NOW.get())
    }

    /// How much was slept since.
    pub fn elapsed(&self) -> Duration {
        NOW.get() - self.0
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}

/// Shuttle's threads.
pub mod thread {
    use super::{BRIEF, Duration, NOW};
    pub use shuttle::thread::{Builder, panicking, scope, spawn};

    /// It oversleeps, so that a polling loop takes few steps.
    pub fn sleep(time: Duration) {
        NOW.set(NOW.get() + time.max(BRIEF));
        shuttle::thread::yield_now();
    }
}

/// A lock whose kind, for the order, is the type that it guards.
#[derive(Debug, Default)]
pub struct Mutex<T>(shuttle::sync::Mutex<T>);

/// Shuttle's guard, and its place among the thread's locks.
#[derive(Debug)]
pub struct Guard<G>(G, Held);

/// As in `std`.
pub type MutexGuard<'a, T> = Guard<shuttle::sync::MutexGuard<'a, T>>;

impl<G: Deref> Deref for Guard<G> {
    type Target = G::Target;

    fn deref(&self) -> &G::Target {
        &self.0
    }
}

impl<G: DerefMut> DerefMut for Guard<G> {
    fn deref_mut(&mut self) -> &mut G::Target {
        &mut self.0
    }
}

/// A panic ends the process, so nothing is ever poisoned.
fn guard<G>(held: Held, taken: LockResult<G>) -> LockResult<Guard<G>> {
    Ok(Guard(taken.unwrap_or_else(PoisonError::into_inner), held))
}

#[allow(missing_docs, reason = "as in std")]
impl<T> Mutex<T> {
    pub const fn new(value: T) -> Self {
        Self(shuttle::sync::Mutex::new(value))
    }

    pub fn lock(&self) -> LockResult<MutexGuard<'_, T>> {
        guard(Held::waiting_for(type_name::<T>()), self.0.lock())
    }

    pub fn try_lock(&self) -> TryLockResult<MutexGuard<'_, T>> {
        let taken = self.0.try_lock().map_err(|_| TryLockError::WouldBlock)?;
        Ok(Guard(taken, Held::new(type_name::<T>())))
    }

    pub fn get_mut(&mut self) -> LockResult<&mut T> {
        self.0.get_mut()
    }
}

/// Readers and writers are of one kind, since a waiting writer holds up new readers.
#[derive(Debug, Default)]
pub struct RwLock<T>(shuttle::sync::RwLock<T>);

#[allow(missing_docs, reason = "as in std")]
impl<T> RwLock<T> {
    pub fn read(&self) -> LockResult<Guard<impl Deref<Target = T>>> {
        guard(Held::waiting_for(type_name::<Self>()), self.0.read())
    }

    pub fn write(&self) -> LockResult<Guard<impl DerefMut<Target = T>>> {
        guard(Held::waiting_for(type_name::<Self>()), self.0.write())
    }
}

/// Only its brief waits time out.
#[derive(Debug, Default)]
pub struct Condvar(shuttle::sync::Condvar);

/// Whether a wait timed out.
#[derive(Debug)]
pub struct Waited(bool);

#[allow(missing_docs, reason = "as in std")]
impl Waited {
    pub fn timed_out(&self) -> bool {
        self.0
    }
}

#[allow(missing_docs, reason = "as in std")]
impl Condvar {
    pub const fn new() -> Self {
        Self(shuttle::sync::Condvar::new())
    }

    pub fn notify_one(&self) {
        self.0.notify_one();
    }

    pub fn notify_all(&self) {
        self.0.notify_all();
    }

    pub fn wait_while<'a, T>(
        &self,
        Guard(inner, held): MutexGuard<'a, T>,
        condition: impl FnMut(&mut T) -> bool,
    ) -> LockResult<MutexGuard<'a, T>> {
        guard(held, self.0.wait_while(inner, condition))
    }

    pub fn wait_timeout<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        limit: Duration,
    ) -> LockResult<(MutexGuard<'a, T>, Waited)> {
        let mut is_first = true;
        self.wait_timeout_while(guard, limit, |_| std::mem::take(&mut is_first))
    }

    pub fn wait_timeout_while<'a, T>(
        &self,
        mut guard: MutexGuard<'a, T>,
        limit: Duration,
        mut condition: impl FnMut(&mut T) -> bool,
    ) -> LockResult<(MutexGuard<'a, T>, Waited)> {
        if limit >= BRIEF {
            return Ok((
                self.wait_while(guard, condition).unwrap_or_else(PoisonError::into_inner),
                Waited(false),
            ));
        }
        let timed_out = condition(&mut guard);
        NOW.set(NOW.get() + if timed_out { BRIEF } else { Duration::ZERO });
        Ok((guard, Waited(timed_out)))
    }
}

/// A thread-local `Cell` of shuttle's threads, which all run on one of the system's.
#[derive(Debug)]
pub struct Local<C: 'static>(pub &'static shuttle::thread::LocalKey<C>);

#[allow(missing_docs, reason = "as in std")]
impl<T: Copy> Local<Cell<T>> {
    pub fn get(&self) -> T {
        self.0.with(Cell::get)
    }

    pub fn set(&self, value: T) {
        self.replace(value);
    }

    pub fn replace(&self, value: T) -> T {
        self.0.with(|cell| cell.replace(value))
    }
}

#[doc(hidden)]
pub use shuttle::thread_local as __shuttle_local;

/// `thread_local!` for one [`Local`].
#[macro_export]
macro_rules! task_local {
    (static $name:ident: $cell:ty = $start:expr;) => {
        static $name: $crate::sync::Local<$cell> = {
    $crate::sync::__shuttle_local!(static KEY: $cell = $start);
            $crate::sync::Local(&KEY)
        };
    };
}
