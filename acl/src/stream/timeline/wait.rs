//! Waiting for a stream on the host, which is also the only way to learn whether its work succeeded.

use super::Timeline;
use crate::error::warn;
use crate::tracking::{Known, Point, Progress};
use crate::{Error, ErrorKind, Result, lock, try_lock};
use std::mem;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::{Duration, Instant};

/// How long to wait for a stream that should be idle, or that may never be.
const PATIENCE: Duration = Duration::from_millis(200);
/// Closing a device says what it is waiting for after this long.
const SILENCE: Duration = Duration::from_secs(10);

/// The vendor's form of a time limit, where 0 is an error and -1 is none.
fn milliseconds(limit: Option<Duration>) -> i32 {
    limit.map_or(-1, |limit| limit.as_nanos().div_ceil(1_000_000).clamp(1, i32::MAX as u128) as i32)
}

fn timed_out(outcome: &Result<()>) -> bool {
    outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Timeout)
}

impl Timeline {
    /// A fault is noted before the next thread has its turn. A destroyed stream counts as a timeout.
    fn wait_until_idle(&self, limit: Option<Duration>) -> Result<()> {
        let limit = limit.map(|limit| (limit, Instant::now()));
        let left = || limit.map(|(limit, start)| limit.saturating_sub(start.elapsed()));
        let Some(_turn) = self.turns.take(left()) else {
            let problem = "the stream did not finish in time, and the wait may be tried again";
            return Err(Error::new(ErrorKind::Timeout, problem));
        };
        // SAFETY: the turn keeps the stream alive.
        self.observe(unsafe { call!(aclrtSynchronizeStreamWithTimeout(self.raw.0, milliseconds(left()))) })
    }

    /// Waits for all that has been issued, and reports a failure of it or of the work that it waited for.
    pub fn synchronize(&self, limit: Option<Duration>) -> Result<()> {
        self.check_health("the stream")?;
        let count = self.issued.load(Acquire);
        let sources = lock(&self.known).clone();
        let outcome = self.wait_until_idle(limit);
        self.overdue.store(timed_out(&outcome), Relaxed);
        outcome?;
        // Another thread's wait may have taken the error.
        self.check_health("the stream")?;
        if !sources.is_empty() {
            let checked = self.check_sources(&sources, limit.unwrap_or(PATIENCE).min(PATIENCE));
            self.observe(checked)?;
        }
        self.succeed(count);
        try_lock(&self.fences).iter_mut().for_each(|fences| self.prune(fences));
        Ok(())
    }

    fn succeed(&self, count: u64) {
        self.completed.fetch_max(count, Release);
        self.succeeded.fetch_max(count, Release);
    }

    /// Looks for a failure behind `reached`, the points of other streams that this one has waited for.
    ///
    /// The vendor runs dependent work after a failure, and tells of it only when the failed stream is idle
    /// and is waited for. One that is busy with later work is left for the next time.
    fn check_sources(&self, reached: &Known<Self>, patience: Duration) -> Result<()> {
        let mut sources: Vec<_> = reached.unconfirmed().map(|point| (point.clone(), true)).collect();
        let (mut next, mut clean) = (0, Vec::new());
        while let Some((Point { stream, count }, is_reached)) = sources.get(next).cloned() {
            next += 1;
            let issued = stream.issued.load(Acquire);
            let theirs = lock(&stream.known).clone();
            // A stream whose operations are all over is at most finishing an event.
            let all_over = is_reached && issued == count || stream.completed() == issued;
            if stream.fault.get().is_none() && (all_over || stream.is_idle()) {
                match stream.wait_until_idle(Some(patience)) {
                    outcome if timed_out(&outcome) => {}
                    Err(fault) => return Err(fault.prefixed("work that this stream waited for failed")),
                    Ok(()) => clean.push(Point { stream: stream.clone(), count: issued }),
                }
            }
            stream.check_health("a stream that this one waited for")?;
            for point in theirs.unconfirmed().filter(|point| !std::ptr::eq(&*point.stream, self)) {
                if !sources.iter().any(|(listed, _)| Arc::ptr_eq(&listed.stream, &point.stream)) {
                    sources.push((point.clone(), false));
                }
            }
        }
        clean.iter().for_each(|point| point.stream.succeed(point.count));
        Ok(())
    }

    fn is_idle(&self) -> bool {
        // SAFETY: the stream is not destroyed while the closure runs.
        self.turns.unless_closed(|| unsafe { self.query() }).unwrap_or(false)
    }

    /// Whether a failure or a missed deadline suggests that work on this device may never end.
    pub fn is_doubtful(&self) -> bool {
        self.overdue.load(Relaxed) || self.fault.get().is_some()
    }

    /// Waits for a retired stream when its device closes, but only briefly once `doubtful` is set. A fault is
    /// logged and sets it, and only a wait that succeeds after that shows that the stream is idle.
    pub fn drain(&self, doubtful: &mut bool) -> Result<()> {
        if self.completed() == self.issued.load(Acquire) {
            return Ok(());
        }
        let mut outcome = self.wait_until_idle(Some(if *doubtful { PATIENCE } else { SILENCE }));
        if timed_out(&outcome) && !*doubtful {
            let news = "the last handle to the device was dropped, and is still waiting for queued work. If \
                        that is a collective, check that every rank made the same calls";
            warn(&self.context.label(Error::new(ErrorKind::Timeout, news)));
            outcome = self.wait_until_idle(None);
        }
        match outcome {
            Err(fault) if fault.kind() != ErrorKind::Timeout => {
                warn(&self.context.label(fault).prefixed("a dropped stream failed"));
                *doubtful = true;
                self.wait_until_idle(Some(PATIENCE))?;
            }
            outcome => outcome?,
        }
        self.completed.store(self.issued.load(Acquire), Release);
        Ok(())
    }

    /// Gives a failure that nobody has been told of, and keeps it for the buffers that the stream was using.
    ///
    /// # Safety
    ///
    /// All that was issued must be complete, and nothing more may be issued.
    pub unsafe fn destroy(&self) -> Result<()> {
        // The stream is idle, so this does not block.
        let unseen = self.synchronize(None).err().filter(|error| error.kind() != ErrorKind::Poisoned);
        self.turns.close();
        // Both point to other timelines, which may point back. The lock also waits out a poll.
        drop(mem::take(&mut *lock(&self.fences)));
        drop(mem::take(&mut *lock(&self.known)));
        // SAFETY: the stream is alive, and no other thread is using it or will.
        unsafe { call!(aclrtDestroyStream(self.raw.0)) }.and(unseen.map_or(Ok(()), Err))
    }
}
