//! Freeing what was dropped while it was busy.

use super::Context;
use crate::error::warn;
use crate::process::{self, Mode};
use crate::stream::Timeline;
use crate::sync::atomic::{AtomicBool, Ordering::Relaxed};
use crate::sync::{Mutex, thread};
use crate::tracking::{Known, Point, Retired};
use crate::{Result, lock};
use std::{mem, ptr};

/// A program may neither synchronize nor miss the cache, so drops poll too.
const DROPS_BETWEEN_POLLS: usize = 16;

/// Something whose `Drop` frees it, given a current context. It holds no `Device`, or none would ever close.
pub type Garbage = Box<dyn Send>;

/// Garbage is never dropped under its lock, since that can retire more.
#[derive(Default)]
pub struct Retirement {
    lists: Mutex<Lists>,
    /// Saves taking the lock.
    has_any: AtomicBool,
}

#[derive(Default)]
struct Lists {
    busy: Retired<Timeline, Garbage>,
    /// Idle, but dropped in a callback or a capture, where freeing is not allowed.
    due: Vec<Garbage>,
    retired: usize,
}

/// What is left belongs to a context that was reset, so its handles are stale.
impl Drop for Lists {
    fn drop(&mut self) {
        if !(self.busy.is_empty() && self.due.is_empty()) {
            mem::forget((mem::take(&mut self.busy), mem::take(&mut self.due)));
        }
    }
}

impl Context {
    /// Drops `garbage` once `pending` is complete. Never waits for the device.
    pub fn retire(&self, garbage: impl Send + 'static, pending: Known<Timeline>) {
        if self.is_gone() {
            return mem::forget(garbage);
        }
        if pending.is_complete() && process::mode() == Mode::Normal {
            return self.free(garbage);
        }
        let mut lists = lock(&self.retirement.lists);
        let idle = lists.busy.push(Box::new(garbage), pending);
        lists.due.extend(idle);
        lists.retired += 1;
        let is_time = lists.retired.is_multiple_of(DROPS_BETWEEN_POLLS) && process::mode() == Mode::Normal;
        self.retirement.has_any.store(true, Relaxed);
        drop(lists);
        if is_time {
            // The garbage is safe in the list, so an error here loses nothing.
            let _ = self.finish(|| {
                self.reclaim();
                Ok(())
            });
        }
    }

    /// Leaks it if the context cannot be made current, since its handle is then stale.
    fn free(&self, garbage: impl Send) {
        let garbage = mem::ManuallyDrop::new(garbage);
        let freed = self.finish(|| {
            drop(mem::ManuallyDrop::into_inner(garbage));
            Ok(())
        });
        freed.unwrap_or_else(|error| warn(&error.prefixed("cannot free a dropped handle")));
    }

    /// Frees what has become idle. The context must be current, and the thread must hold no lock of the crate.
    pub fn reclaim(&self) {
        if self.retirement.has_any.load(Relaxed) && process::mode() == Mode::Normal {
            let awaited = lock(&self.retirement.lists).busy.awaited();
            awaited.iter().for_each(|point| point.stream.poll(point.count));
            self.free_ready();
        }
    }

    /// Whether there was anything to free.
    fn free_ready(&self) -> bool {
        let mut lists = lock(&self.retirement.lists);
        let ready = (mem::take(&mut lists.due), lists.busy.take_ready());
        self.retirement.has_any.store(!lists.busy.is_empty(), Relaxed);
        drop(lists);
        !(ready.0.is_empty() && ready.1.is_empty())
    }

    /// The latest point on each stream that dropped things, cached blocks too, are waiting for.
    pub fn awaited(&self) -> Vec<Point<Timeline>> {
        let mut awaited = self.cache.lock().awaited();
        lock(&self.retirement.lists).busy.awaited().iter().for_each(|point| awaited.learn(point));
        awaited.into_points()
    }

    /// Waits for all the work and frees all the garbage, when the last handle is gone. Every stream has been
    /// dropped, so each busy one is in the list. After an error the rest leaks with the context.
    pub(super) fn drain(&self) -> Result<()> {
        let mut doubtful = thread::panicking();
        loop {
            self.check_not_stranded()?;
            let awaited = self.awaited();
            doubtful |= awaited.iter().any(|point| point.stream.is_doubtful());
            awaited.iter().try_for_each(|point| point.stream.drain(point.count, self, &mut doubtful))?;
            let mut failed =
                awaited.iter().filter(|point| !point.is_complete() && ptr::eq(&*point.stream.context, self));
            failed.try_for_each(|point| point.stream.finish_failed())?;
            if !self.free_ready() && awaited.is_empty() {
                return Ok(());
            }
        }
    }
}
