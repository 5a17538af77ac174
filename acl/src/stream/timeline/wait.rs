//! Waiting for a stream on the host, which is also the only way to learn whether its work succeeded.

use super::{Timeline, sources};
use crate::device::Context;
use crate::error::warn;
use crate::sync::Instant;
use crate::tracking::{Point, Progress, Sources};
use crate::{Error, ErrorKind, Result};
use std::mem;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Duration;

/// How long to wait for a stream that should be idle, or that may never be.
pub const PATIENCE: Duration = Duration::from_millis(200);
/// Closing a device says what it is waiting for after this long.
const SILENCE: Duration = Duration::from_secs(10);

/// The vendor's form of a time limit, where 0 is an error and -1 is none.
pub fn milliseconds(limit: Option<Duration>) -> i32 {
    limit.map_or(-1, |limit| limit.as_nanos().div_ceil(1_000_000).clamp(1, i32::MAX as u128) as i32)
}

pub fn timed_out<T>(outcome: &Result<T>) -> bool {
    outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Timeout)
}

impl Timeline {
    /// A fault is noted before the next thread has its turn. A destroyed stream counts as a timeout.
    pub(super) fn wait_until_idle(&self, limit: Option<Duration>) -> Result<()> {
        let limit = limit.map(|limit| (limit, Instant::now()));
        let left = || limit.map(|(limit, start)| limit.saturating_sub(start.elapsed()));
        let Some(_turn) = self.turns.take(left()) else {
            let problem = "the stream did not finish in time, and the wait may be tried again";
            return Err(Error::new(ErrorKind::Timeout, problem));
        };
        if self.entrance.is_barred() {
            return self.check_health("the stream");
        }
        let issued = self.issued.load(Acquire);
        // SAFETY: the turn keeps the stream alive.
        self.observe(unsafe { call!(aclrtSynchronizeStreamWithTimeout(self.raw.0, milliseconds(left()))) })?;
        if self.fault.get().is_none() {
            self.clean.fetch_max(issued, Release);
        }
        Ok(())
    }

    /// Waits for all that has been issued, and reports a failure of it or of the work that it waited for.
    /// Gives the points of that work whose outcome is still open.
    pub fn synchronize(&self, limit: Option<Duration>) -> Result<Vec<Point<Self>>> {
        self.check_health("the stream")?;
        let count = self.issued.load(Acquire);
        let mut open = self.sources.lock().of(count);
        self.observe(self.check_other_contexts(&open))?;
        let outcome = self.wait_until_idle(limit);
        self.note_deadline(&outcome);
        outcome?;
        // Another thread's wait may have taken the error.
        self.check_health("the stream")?;
        if !open.is_empty() {
            open = self.observe(sources::check(open, limit.unwrap_or(PATIENCE).min(PATIENCE)))?;
        }
        self.advance(count);
        if open.is_empty() {
            self.succeed(count);
        }
        self.prune_fences();
        Ok(open)
    }

    /// A context that stops on failure discards its records, so a stream of another that waits for one never goes on.
    fn check_other_contexts(&self, sources: &[Point<Self>]) -> Result<()> {
        let mut foreign = sources.iter().filter(|point| !Arc::ptr_eq(&point.stream.context, &self.context));
        foreign.try_for_each(|point| point.stream.check_health("a stream that this one waited for"))
    }

    /// Takes the outcome of a wait that the user asked for.
    pub fn note_deadline<T>(&self, outcome: &Result<T>) {
        self.overdue.store(timed_out(outcome), Relaxed);
    }

    /// Whether a failure or a missed deadline suggests that work on this device may never end.
    pub fn is_doubtful(&self) -> bool {
        self.overdue.load(Relaxed)
            || self.fault.get().is_some()
            || self.check_other_contexts(&self.known().into_points()).is_err()
    }

    /// Waits for a stream's operation `count` when `closing` closes, but only briefly once `doubtful` is set. A fault is
    /// logged and sets it, and only a wait that succeeds after that shows that the stream is idle. If it has failed, it is
    /// left to [`finish_failed`](Self::finish_failed).
    pub fn drain(&self, count: u64, closing: &Context, doubtful: &mut bool) -> Result<()> {
        if self.completed() >= count {
            return Ok(());
        }
        if !std::ptr::eq(&*self.context, closing) {
            // Unlike the closing context's own streams, it may still be given work.
            return self.reach_count(count, doubtful.then_some(PATIENCE));
        }
        let mut outcome = self.wait_until_idle(Some(if *doubtful { PATIENCE } else { SILENCE }));
        // A program that leaves SHMEM up is leaving early, and its waits for signals may never end.
        if timed_out(&outcome) && !*doubtful && self.fault.get().is_none() && !closing.is_anchored() {
            let news = "the last handle to the device was dropped, and is still waiting for queued work. If \
                        that is a collective, check that every rank made the same calls";
            warn(&self.context.label(Error::new(ErrorKind::Timeout, news)));
            outcome = self.wait_until_idle(None);
        }
        closing.check_not_stranded()?;
        match outcome {
            Err(fault) if fault.kind() != ErrorKind::Timeout => {
                warn(&self.context.label(fault).prefixed("a dropped stream failed"));
                *doubtful = true;
                self.wait_until_idle(Some(PATIENCE))?;
            }
            outcome => outcome?,
        }
        self.advance(self.issued.load(Acquire));
        Ok(())
    }

    /// Completes a failed stream of a closing context, all of whose streams have been drained.
    ///
    /// Its stamps stand for those of the work that it waited for, and an abort or a fault may have discarded the waits. So
    /// that work must be over too, also in other contexts.
    pub fn finish_failed(&self) -> Result<()> {
        for point in self.known().into_points() {
            if !Arc::ptr_eq(&point.stream.context, &self.context) {
                point.stream.reach_count(point.count, Some(PATIENCE))?;
            }
        }
        self.completed.store(self.issued.load(Acquire), Release);
        Ok(())
    }

    /// Whether all that has been issued is over, and the vendor has said that none of it failed.
    pub fn is_settled(&self) -> bool {
        self.clean.load(Acquire).min(self.completed()) >= self.issued.load(Acquire)
    }

    /// After this the vendor's stream is not used, and nothing more counts as complete.
    pub fn shut(&self, why: &Error) {
        self.poison(why);
        self.turns.close();
    }

    /// Whether no thread waits for the stream any more, or ever will.
    pub fn dismiss_waiters(&self) -> bool {
        self.turns.close_within(Some(PATIENCE))
    }

    /// The device was reset, so the stream is gone and none of its work runs any more.
    pub fn abandon(&self, why: &Error) {
        self.shut(why);
        self.completed.store(self.issued.load(Acquire), Release);
    }

    /// Gives a failure that nobody has been told of, and keeps it for the buffers that the stream was using.
    ///
    /// # Safety
    ///
    /// All that was issued must be complete, and nothing more may be issued.
    pub unsafe fn destroy(&self) -> Result<()> {
        let issued = self.issued.load(Acquire);
        let outcome = if self.is_borrowed {
            // It is settled, or its device is closing, and then a failure that we have not seen is the owner's to find.
            self.clean.store(issued, Release);
            Ok(self.sources.lock().of(issued))
        } else {
            // The stream is idle, so this does not block.
            self.synchronize(None)
        };
        let (open, unseen) = match outcome {
            Ok(open) => (open, None),
            Err(error) => (Vec::new(), Some(error).filter(|error| error.kind() != ErrorKind::Poisoned)),
        };
        self.turns.close();
        crate::deadline::forget(self);
        // Fences and sources point to timelines that may point back. The lock also waits out a poll.
        drop(mem::take(&mut *self.fences.lock()));
        drop(mem::take(&mut *self.lock.lock()));
        // The open points are of streams that are destroyed later than this one, so they close no cycle.
        drop(mem::replace(&mut *self.sources.lock(), Sources::from_start(open)));
        self.destroyed.store(true, Release);
        if self.is_borrowed {
            return Ok(());
        }
        // SAFETY: the stream is alive, and no other thread is using it or will.
        unsafe { call!(aclrtDestroyStream(self.raw.0)) }.and(unseen.map_or(Ok(()), Err))
    }
}
