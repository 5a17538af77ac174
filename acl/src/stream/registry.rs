//! Every vendor stream that has a tracker, for what concerns several streams at once.

use super::{Owner, Shared, Stream, Timeline};
use crate::device::{Context, Handle};
use crate::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use crate::sync::{Instant, Mutex};
use crate::{Device, Error, ErrorKind, Result, lock, process};
use std::collections::BTreeMap;
use std::mem;
use std::sync::{Arc, Weak};
use std::time::Duration;

struct Entry {
    timeline: Arc<Timeline>,
    owner: Weak<Owner>,
    shared: Weak<Shared>,
    /// A borrowed stream keeps its tracker between borrows, so that its failures and its staging are not lost.
    kept: Option<Arc<Owner>>,
}

/// By raw handle. No handle is dropped under the lock.
static STREAMS: Mutex<BTreeMap<usize, Entry>> = Mutex::new(BTreeMap::new());

/// Its length, to be read without the lock.
static COUNT: AtomicUsize = AtomicUsize::new(0);

/// Whether the process has several streams, on whichever devices.
#[inline]
pub fn has_several() -> bool {
    COUNT.load(Relaxed) > 1
}

/// The handle for a raw stream: the one that it has, if it is borrowed and has one.
pub fn track(device: &Device, raw: Handle, is_borrowed: bool) -> Result<Stream> {
    let mut streams = lock(&STREAMS);
    let mut owner = None;
    if let Some(entry) = streams.get(&(raw.0 as usize)).filter(|_| is_borrowed) {
        if Arc::ptr_eq(&entry.timeline.context, device.context()) {
            if let Some(shared) = entry.shared.upgrade() {
                return Ok(Stream(shared));
            }
            owner = entry.owner.upgrade();
        } else if entry.shared.strong_count() > 0 || !entry.timeline.is_settled() {
            return Err(Error::invalid("the stream is in use already, with another `Device`".into()));
        }
    }
    let owner = owner.unwrap_or_else(|| Owner::new(Timeline::new(device.context(), raw, is_borrowed)));
    let (timeline, weak) = (owner.timeline.clone(), Arc::downgrade(&owner));
    let kept = timeline.is_borrowed.then(|| owner.clone());
    let stream = Stream::around(owner, device);
    let replaced = streams
        .insert(raw.0 as usize, Entry { timeline, owner: weak, shared: Arc::downgrade(&stream.0), kept });
    COUNT.store(streams.len(), Relaxed);
    drop(streams);
    // It is this stream's own, or that of one which was destroyed and has left it its address.
    let stale = replaced.and_then(|entry| entry.kept).filter(|old| !Arc::ptr_eq(old, stream.owner()));
    stale.into_iter().for_each(Owner::retire);
    Ok(stream)
}

pub fn untrack(timeline: &Arc<Timeline>) {
    let (mut streams, raw) = (lock(&STREAMS), timeline.raw.0 as usize);
    if streams.get(&raw).is_some_and(|entry| Arc::ptr_eq(&entry.timeline, timeline)) {
        // An owner is still kept only if its device is gone, and then it must leak.
        mem::forget(streams.remove(&raw).and_then(|entry| entry.kept));
        COUNT.store(streams.len(), Relaxed);
    }
}

/// Lets go of the trackers of a context's borrowed streams that have no handle and for which `may_go` holds.
pub fn release_borrowed(context: &Arc<Context>, may_go: impl Fn(&Timeline) -> bool) {
    let is_wanted = |entry: &&mut Entry| {
        Arc::ptr_eq(&entry.timeline.context, context)
            && entry.shared.strong_count() == 0
            && may_go(&entry.timeline)
    };
    let owners: Vec<_> =
        lock(&STREAMS).values_mut().filter(is_wanted).filter_map(|entry| entry.kept.take()).collect();
    owners.into_iter().for_each(Owner::retire);
}

/// For a context that could not be closed. Its streams, if borrowed, may be destroyed from now on.
pub fn leak_all(context: &Arc<Context>, why: &Error) {
    let ours =
        timelines_on(context.index).into_iter().filter(|timeline| Arc::ptr_eq(&timeline.context, context));
    for timeline in ours {
        timeline.shut(why);
        untrack(&timeline);
    }
}

pub(super) fn all_timelines() -> Vec<Arc<Timeline>> {
    lock(&STREAMS).values().map(|entry| entry.timeline.clone()).collect()
}

pub(super) fn timelines_on(index: usize) -> Vec<Arc<Timeline>> {
    all_timelines().into_iter().filter(|other| other.context.index == index).collect()
}

pub fn abandon_all(index: usize, why: &Error) {
    for timeline in timelines_on(index) {
        timeline.abandon(why);
        untrack(&timeline);
    }
}

/// The vendor's device-wide wait would take a failure without saying whose it is.
pub fn synchronize_all(device: &Device, limit: Option<Duration>) -> Result<()> {
    span!("synchronize_device");
    device.with_current(|| {
        process::check_not_capturing("a synchronize")?;
        let (context, start) = (device.context(), Instant::now());
        // A failure that has been seen is no news once its stream is dropped. A borrowed stream that is settled and
        // has no handle may be gone.
        let matters = |entry: &&Entry| {
            let is_open = || entry.timeline.check_health("").is_ok() && !entry.timeline.is_settled();
            Arc::ptr_eq(&entry.timeline.context, context) && (entry.shared.strong_count() > 0 || is_open())
        };
        let owners: Vec<_> =
            lock(&STREAMS).values().filter(matters).filter_map(|entry| entry.owner.upgrade()).collect();
        let mut outcome = Ok(());
        for owner in owners {
            let waited = owner.timeline.synchronize(limit.map(|limit| limit.saturating_sub(start.elapsed())));
            // A failure is told of once, so it matters more than a timeout.
            if outcome.as_ref().err().is_none_or(|error: &Error| error.kind() == ErrorKind::Timeout) {
                outcome = waited.map(drop).and(outcome);
            }
            context.retire(owner, Default::default());
        }
        release_borrowed(context, Timeline::is_settled);
        context.reclaim();
        outcome
    })
}
