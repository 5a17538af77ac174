//! One thread that aborts a stream whose work is past its deadline.
//!
//! The clock starts when the stream reaches the work, so what is queued before it does not count.

use super::{Clock, Watch, missed};
use crate::error::warn;
use crate::stream::{Fence, Timeline};
use crate::sync::{Condvar, Mutex};
use crate::{Error, ErrorKind, Result, lock, process};
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, PoisonError};
use std::thread;
use std::time::Duration;

/// Each entry holds two events, so a stream drops its finished ones each time it has this many more.
const ENTRIES_BETWEEN_CHECKS: usize = 64;

pub struct Watched {
    pub watch: Arc<Watch>,
    pub what: &'static str,
    pub clock: Clock,
    pub start: Arc<Fence>,
    pub end: Arc<Fence>,
}

struct Queue {
    timeline: Arc<Timeline>,
    entries: VecDeque<Watched>,
}

impl Queue {
    /// `None` if the stream can no longer be asked, and so nothing of it needs watching.
    fn has_reached(&self, fence: &Fence) -> Option<bool> {
        if self.timeline.is_aborted() || self.timeline.context.is_gone() {
            return None;
        }
        // SAFETY: the fence owns the event, and the context outlasts the stream.
        let query = || unsafe { fence.event.query_event() };
        // A context that has failed says so every time. A passing error must not end the watch.
        self.timeline.unless_destroyed(|| query().or_else(|error| query().inspect(|_| warn(&error))))?.ok()
    }

    fn drop_finished(&mut self) {
        let finished = self.entries.partition_point(|entry| self.has_reached(&entry.end) != Some(false));
        self.entries.drain(..finished);
    }

    /// False once there is nothing left to watch.
    fn look(&mut self) -> bool {
        self.drop_finished();
        let Some(first) = self.entries.front() else { return false };
        let is_running = first.clock.is_running() || self.has_reached(&first.start) == Some(true);
        let first = &mut self.entries[0];
        if !(is_running && first.clock.look()) {
            return true;
        }
        let error =
            self.timeline.context.label(missed(first.what, first.clock.limit()).advised(first.watch.advice));
        first.watch.fail(error.clone());
        self.timeline.abort_for(&error);
        false
    }
}

struct Queues {
    /// By the address of the timeline. No stream's lock is taken under this one.
    all: BTreeMap<usize, Queue>,
    /// `None` if there is no thread.
    pause: Option<Duration>,
}

static QUEUES: Mutex<Queues> = Mutex::new(Queues { all: BTreeMap::new(), pause: None });
static SOONER: Condvar = Condvar::new();

/// Keeps the thread out of the vendor's library until this is dropped.
pub fn pause() -> impl Sized {
    lock(&QUEUES)
}

/// Gives a stream's events back before it is destroyed.
pub fn forget(timeline: &Timeline) {
    lock(&QUEUES).all.remove(&std::ptr::from_ref(timeline).addr());
}

pub fn add(timeline: &Arc<Timeline>, work: Watched) -> Result<()> {
    let mut queues = lock(&QUEUES);
    if queues.pause.is_none() {
        thread::Builder::new().name("acl deadlines".into()).spawn(run).map_err(|error| {
            Error::new(ErrorKind::Other, format!("cannot start the thread that keeps deadlines: {error}"))
        })?;
    }
    if queues.pause.is_none_or(|pause| work.clock.pause() < pause) {
        queues.pause = Some(work.clock.pause());
        SOONER.notify_one();
    }
    let new = || Queue { timeline: timeline.clone(), entries: VecDeque::new() };
    let queue = queues.all.entry(Arc::as_ptr(timeline).addr()).or_insert_with(new);
    queue.entries.push_back(work);
    if queue.entries.len().is_multiple_of(ENTRIES_BETWEEN_CHECKS) {
        queue.drop_finished();
    }
    Ok(())
}

fn run() {
    let mut queues = lock(&QUEUES);
    while let Some(pause) = queues.pause.filter(|_| !queues.all.is_empty()) {
        queues = SOONER.wait_timeout(queues, pause).unwrap_or_else(PoisonError::into_inner).0;
        queues.all.retain(|_, queue| !process::is_over() && queue.look());
    }
    queues.pause = None;
}
