//! Waiting for a stream or an event without blocking, on any executor.
//!
//! One thread queries the awaited events and wakes their tasks. A host callback would do without it, but holds its
//! stream up, and never runs after an abort.

use crate::event::Recorded;
use crate::sync::{Condvar, Mutex};
use crate::{Error, ErrorKind, Event, Result, Stream, lock, process};
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::Duration;
use std::{mem, thread};

/// The time between two rounds of queries, which starts short after each new wait.
const PAUSES: [Duration; 2] = [Duration::from_micros(20), Duration::from_micros(250)];
/// The thread ends when it has had nothing to watch for this long.
const IDLE_LIFE: Duration = Duration::from_secs(1);

/// Stream, count and a number of its own, so that each stream's events are together and in order.
type Key = (usize, u64, u64);

struct Watch {
    /// Each entry's future is alive, and so its device is open. No waker is dropped or woken under the lock.
    waiting: BTreeMap<Key, (Recorded, Waker)>,
    pause: Duration,
    has_thread: bool,
}

static WATCH: Mutex<Watch> =
    Mutex::new(Watch { waiting: BTreeMap::new(), pause: PAUSES[0], has_thread: false });
static NEWS: Condvar = Condvar::new();

/// Keeps the thread out of the vendor's library until this is dropped.
pub fn pause() -> impl Sized {
    lock(&WATCH)
}

impl Watch {
    /// Removes the entries that are reached or have failed. After one that is not, its stream is left alone.
    fn take_ready(&mut self) -> Vec<Waker> {
        let (mut ready, mut from) = (Vec::new(), Key::default());
        while let Some((&key, (point, _))) = self.waiting.range(from..).next() {
            if !matches!(point.is_reached(), Ok(false)) {
                ready.extend(self.waiting.remove(&key).map(|(_, waker)| waker));
                continue;
            }
            // Events of one count may have been recorded in any order.
            let same_count = self.waiting.range((key.0, key.1, key.2 + 1)..=(key.0, key.1, u64::MAX)).next();
            from = same_count.map_or((key.0 + 1, 0, 0), |(next, _)| *next);
        }
        ready
    }
}

fn watch() {
    let mut watch = lock(&WATCH);
    while !process::is_over() {
        let ready = watch.take_ready();
        if !ready.is_empty() {
            drop(watch);
            // One executor's panic must not leave the others waiting.
            ready.into_iter().for_each(|waker| drop(panic::catch_unwind(AssertUnwindSafe(|| waker.wake()))));
            watch = lock(&WATCH);
            continue;
        }
        let was_empty = watch.waiting.is_empty();
        let pause = if was_empty { IDLE_LIFE } else { watch.pause };
        watch.pause = (watch.pause + watch.pause / 4).min(PAUSES[1]);
        let waited;
        (watch, waited) = NEWS.wait_timeout(watch, pause).unwrap_or_else(PoisonError::into_inner);
        if was_empty && waited.timed_out() && watch.waiting.is_empty() {
            break;
        }
    }
    watch.has_thread = false;
}

/// Resolves as [`Event::synchronize`] would return, and needs no particular executor. It comes from
/// [`Stream::finished`], or from awaiting an [`Event`].
///
/// Dropping it cancels the wait and not the work, so any executor's timeout can be put around it. While some are
/// pending, one thread for the whole process queries their events, at least every 250 µs.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// # pollster::block_on(async {
/// let device = acl::Device::new(0)?;
/// let (stream, mut answer) = (device.stream()?, device.pinned::<i32>(1)?);
/// stream.copy(&stream.upload(&[42])?, &mut answer)?;
/// stream.finished().await?;
/// assert_eq!(answer.read()?, [42]);
/// # Ok::<(), acl::Error>(()) }).unwrap();
/// ```
#[derive(Debug)]
#[must_use = "a future waits only when it is awaited"]
pub struct Completion {
    event: Result<Event>,
    key: Option<Key>,
}

impl Completion {
    fn register(&mut self, point: Recorded, waker: Waker) -> Result<()> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let (stream, count) = match &point {
            Recorded::OnStream(fence, timeline) => (Arc::as_ptr(timeline).addr(), fence.count),
            _ => (0, 0),
        };
        let key = *self.key.get_or_insert_with(|| (stream, count, NEXT.fetch_add(1, Relaxed)));
        let mut guard = lock(&WATCH);
        if !guard.has_thread {
            thread::Builder::new().name("acl futures".into()).spawn(watch).map_err(|error| {
                Error::new(ErrorKind::Other, format!("cannot start the thread that wakes futures: {error}"))
            })?;
            guard.has_thread = true;
        }
        guard.pause = PAUSES[0];
        let replaced = guard.waiting.insert(key, (point, waker));
        drop(guard);
        NEWS.notify_one();
        drop(replaced);
        Ok(())
    }
}

impl Future for Completion {
    type Output = Result<()>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<()>> {
        let event = self.event.as_ref().map_err(Error::clone)?;
        if event.is_complete()? {
            return Poll::Ready(Ok(()));
        }
        let point = event.point.clone();
        self.register(point, context.waker().clone())?;
        Poll::Pending
    }
}

impl Drop for Completion {
    fn drop(&mut self) {
        if let Some(key) = mem::take(&mut self.key).filter(|_| !process::is_over()) {
            let entry = lock(&WATCH).waiting.remove(&key);
            drop(entry);
        }
    }
}

impl IntoFuture for Event {
    type Output = Result<()>;
    type IntoFuture = Completion;

    fn into_future(self) -> Completion {
        Completion { event: Ok(self), key: None }
    }
}

impl IntoFuture for &Event {
    type Output = Result<()>;
    type IntoFuture = Completion;

    fn into_future(self) -> Completion {
        self.clone().into_future()
    }
}

impl Stream {
    /// A future for the work queued so far: [`synchronize`](Self::synchronize) for `async` code.
    pub fn finished(&self) -> Completion {
        Completion { event: self.record(), key: None }
    }
}
