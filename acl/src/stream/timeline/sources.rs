//! Follows a stream's work back through the streams that it waited for, in search of a failure.
//!
//! The vendor runs dependent work after a failure, and tells of it only when the failed stream is idle and is
//! waited for. So a point has succeeded once its own stream is *clean* that far, and its sources have succeeded.

use super::Timeline;
use super::wait::{PATIENCE, timed_out};
use crate::device::Context;
use crate::sync::Instant;
use crate::tracking::{Point, Progress};
use crate::{ErrorKind, Result};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Acquire;
use std::time::Duration;

/// Another thread may queue long work on a stream just as it is found idle, so each wait is this short.
const GLANCE: Duration = Duration::from_millis(1);

type Points = Vec<Point<Timeline>>;

/// Checks `reached`, the sources of work that is over, and all behind them. Gives the points whose streams are
/// too busy to ask.
pub fn check(reached: Points, patience: Duration) -> Result<Points> {
    let (direct, mut all, start) = (reached.len(), reached, Instant::now());
    let mut listed: HashMap<_, _> =
        all.iter().map(|point| (Arc::as_ptr(&point.stream), point.count)).collect();
    let (mut clean, mut busy) = (Vec::new(), Vec::new());
    while let Some(point) = all.get(clean.len() + busy.len()).cloned() {
        let is_reached = clean.len() + busy.len() < direct;
        let is_clean = point.stream.ask(point.count, is_reached, start + patience);
        let is_clean = is_clean.map_err(|fault| match fault.kind() {
            ErrorKind::Poisoned => fault,
            _ => fault.prefixed("work that this stream waited for failed"),
        })?;
        let sources = point.stream.sources.lock().of(point.count);
        for source in &sources {
            let count = listed.entry(Arc::as_ptr(&source.stream)).or_default();
            if *count < source.count {
                *count = source.count;
                all.push(source.clone());
            }
        }
        if is_clean { clean.push((point, sources)) } else { busy.push(point) }
    }
    for (point, sources) in clean.iter().rev() {
        if busy.is_empty() || sources.iter().all(Point::has_succeeded) {
            point.stream.succeed(point.count);
        }
    }
    Ok(busy)
}

impl Timeline {
    /// Reports a failure of the first `count` operations, which are over, or of what they waited for, as far as the
    /// vendor can tell yet. Any context may be current.
    pub fn confirm(self: &Arc<Self>, count: u64) -> Result<()> {
        self.check_health("the stream")?;
        if self.succeeded() < count {
            self.ask(count, true, Instant::now() + PATIENCE)?;
            self.observe(check(vec![Point { stream: self.clone(), count }], PATIENCE))?;
        }
        Ok(())
    }

    /// Whether it is clean up to `count`, or too busy to tell.
    fn ask(&self, count: u64, is_reached: bool, deadline: Instant) -> Result<bool> {
        let check_health = || self.check_health("a stream that this one waited for");
        loop {
            check_health()?;
            if self.clean.load(Acquire) >= count {
                return Ok(true);
            }
            let issued = self.issued.load(Acquire);
            // A stream whose operations are all over is at most finishing an event.
            let all_over = !self.is_borrowed && (is_reached && issued == count || self.completed() == issued);
            if !all_over && !self.is_idle() {
                return check_health().map(|()| false);
            }
            match Context::keeping_current(|| self.wait_until_idle(Some(GLANCE))) {
                outcome if timed_out(&outcome) && Instant::now() < deadline => {}
                outcome if timed_out(&outcome) => return Ok(false),
                outcome => outcome?,
            }
        }
    }

    /// Whether all that has been issued is over, or how it failed.
    pub fn is_done(self: &Arc<Self>) -> Result<bool> {
        self.check_health("the stream")?;
        let issued = self.issued.load(Acquire);
        if !self.is_idle() {
            return self.check_health("the stream").map(|()| false);
        }
        self.confirm(issued)?;
        self.advance(issued);
        Ok(true)
    }

    fn is_idle(&self) -> bool {
        // SAFETY: the stream is not destroyed while the closure runs.
        self.unless_destroyed(|| unsafe { self.query() }).unwrap_or(false)
    }

    /// `body` must not wait for the stream's work.
    pub fn unless_destroyed<R>(&self, body: impl FnOnce() -> R) -> Option<R> {
        self.turns.unless_closed(body)
    }
}
