//! Ranges and marks.
//!
//! The vendor's stamps come from a small pool that is freed when its profiler ends, and a range's id is reused
//! at once. So the recording owns every stamp, under one lock, and a [`Range`] holds only a key. Nothing is logged
//! under that lock, since a subscriber to `tracing` may itself make ranges.

use super::{non_null, on_device};
use crate::device::Handle;
use crate::process::{self, Mode};
use crate::sync::Mutex;
use crate::{Device, Error, Result, lock};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, SyncSender};
use std::{fmt, mem, thread};

/// The vendor copies a text and its NUL into 127 bytes.
const LONGEST_NAME: usize = 126;

/// Its `Drop` needs the profiler to run, and a thread that may call the vendor.
struct Stamp(Handle);

impl Stamp {
    fn new() -> Result<Self> {
        // SAFETY: the call takes nothing.
        non_null("aclprofCreateStamp", unsafe { acl_sys::aclprofCreateStamp() }?).map(Self)
    }

    fn name(&self, name: &str) -> Result<()> {
        let length = (0..=name.len().min(LONGEST_NAME)).rfind(|end| name.is_char_boundary(*end)).unwrap_or(0);
        let mut text = [0; LONGEST_NAME + 1];
        for (place, byte) in text.iter_mut().zip(&name.as_bytes()[..length]) {
            *place = if byte.is_ascii_control() { b' ' } else { *byte };
        }
        // SAFETY: the stamp is alive, and the text is a C string of that length.
        unsafe { call!(aclprofSetStampTraceMessage(self.0.0, text.as_ptr().cast(), length as u32)) }
    }
}

impl Drop for Stamp {
    fn drop(&mut self) {
        // SAFETY: the stamp is ours, and the recording ends before its profiler does.
        let _ = unsafe { acl_sys::aclprofDestroyStamp(self.0.0) };
    }
}

struct Open {
    id: u32,
    _stamp: Stamp,
}

impl Open {
    fn start(name: &str) -> Result<Self> {
        let stamp = Stamp::new().map_err(|error| error.prefixed("at most 99 ranges can be open at once"))?;
        stamp.name(name)?;
        let mut id = 0;
        // SAFETY: the stamp is alive, and the pointer is valid.
        unsafe { call!(aclprofRangeStart(stamp.0.0, &mut id)) }?;
        Ok(Self { id, _stamp: stamp })
    }

    fn stop(self) -> Result<()> {
        // SAFETY: the range's stamp is alive.
        unsafe { call!(aclprofRangeStop(self.id)) }
    }
}

pub(super) struct Recording {
    /// Kept apart, so that marks go on when ranges have used the pool up.
    for_marks: Stamp,
    /// By a key that no other range of the process has had.
    open: BTreeMap<u64, Open>,
    /// Dropped, and not yet stopped. Whoever next records stops them first.
    ended: Vec<Open>,
    /// Wakes the thread that stops ranges for host callbacks. It ends when this is dropped.
    stopper: Option<SyncSender<()>>,
    /// How many ranges and marks were not recorded, and why the first was not.
    lost: Option<(u64, Error)>,
    device: Device,
}

static RECORDING: Mutex<Option<Recording>> = Mutex::new(None);

/// The profiler has started, and the device's context is current.
pub(super) fn begin(device: &Device) -> Result<()> {
    let (open, ended, stopper, lost) = Default::default();
    let recording =
        Recording { for_marks: Stamp::new()?, open, ended, stopper, lost, device: device.clone() };
    *lock(&RECORDING) = Some(recording);
    Ok(())
}

/// Nothing is recorded after this. It does not call the vendor.
pub(super) fn take() -> Option<Recording> {
    lock(&RECORDING).take()
}

impl Recording {
    /// Ends the open ranges, newest first. `warning` gets one if any range or mark was lost.
    pub(super) fn end(mut self, warning: &mut Option<Error>) -> Result<()> {
        self.stop_ended();
        *warning = self
            .lost
            .map(|(count, first)| first.prefixed(format_args!("the profile lacks {count} ranges or marks")));
        self.open.into_values().rev().try_for_each(Open::stop)
    }

    fn lose(&mut self, error: Error) {
        self.lost.get_or_insert((0, error)).0 += 1;
    }

    fn stop_ended(&mut self) {
        for range in mem::take(&mut self.ended) {
            range.stop().unwrap_or_else(|error| self.lose(error));
        }
    }

    /// If no thread can be started, the ranges wait for the next to record.
    fn wake_stopper(&mut self) {
        if self.stopper.is_none() {
            let (wake, woken) = mpsc::sync_channel(1);
            let run = move || woken.iter().for_each(|()| catch_up());
            self.stopper = thread::Builder::new().name("acl ranges".into()).spawn(run).ok().map(|_| wake);
        }
        // If the channel is full, the thread is about to look anyway.
        let _ = self.stopper.as_ref().map(|stopper| stopper.try_send(()));
    }
}

/// Does nothing if no profiler collects ranges. A failure is kept for the profiler's end.
fn record<R>(body: impl FnOnce(&mut Recording) -> Result<R>) -> Option<R> {
    process::check_running().ok()?;
    // The lock is held over the calls, so that the profiler cannot end under them.
    let mut recording = lock(&RECORDING);
    let recording = recording.as_mut()?;
    let outcome = on_device(&recording.device.clone(), || {
        recording.stop_ended();
        body(recording)
    });
    outcome.map_err(|error| recording.lose(error)).ok()
}

/// Stops the ranges that were dropped.
fn catch_up() {
    record(|_| Ok(()));
}

/// Marks this moment on the host's timeline. It does nothing unless a [`Profiler`](super::Profiler) collects ranges.
///
/// The name is cut to 126 bytes between characters, and control characters such as NUL become spaces. A host
/// callback cannot make a mark or start a range: it is left out, and stopping the profiler warns of that.
#[doc(alias = "aclprofMark")]
pub fn mark(name: &str) {
    record(|Recording { for_marks, .. }| {
        for_marks.name(name)?;
        // SAFETY: the stamp is alive.
        unsafe { call!(aclprofMark(for_marks.0.0)) }
    });
}

/// Starts a range on the host's timeline, which ends when the result is dropped.
///
/// It does nothing unless a [`Profiler`](super::Profiler) collects ranges. The name is treated as a [`mark`]'s is.
/// The vendor has room for 99 open ranges; more are left out, and stopping the profiler warns of that.
///
/// ```
/// let range = acl::profiler::range("load weights");
/// assert!(!range.is_recording()); // No profiler runs.
/// std::thread::spawn(move || drop(range)).join().unwrap();
/// ```
#[doc(alias = "aclprofRangeStart", alias = "aclprofPush")]
pub fn range(name: &str) -> Range {
    static NEXT_KEY: AtomicU64 = AtomicU64::new(0);
    Range(record(|recording| {
        let key = NEXT_KEY.fetch_add(1, Relaxed);
        recording.open.insert(key, Open::start(name)?);
        Ok(key)
    }))
}

/// A span of time on the host, from [`range`].
///
/// Ranges may overlap and end in any order, on any thread. One that is still open, or was forgotten, ends when
/// the profiler stops. To time work on the device, drop the range in a [host callback](crate::Stream::call_on_host)
/// behind that work; it then ends as soon as another thread wakes.
#[must_use = "dropping a range ends it"]
pub struct Range(Option<u64>);

impl Range {
    /// Whether a profiler has it open.
    pub fn is_recording(&self) -> bool {
        let is_open =
            |key| lock(&RECORDING).as_ref().is_some_and(|recording| recording.open.contains_key(key));
        self.0.as_ref().is_some_and(|key| !process::is_over() && is_open(key))
    }
}

impl Drop for Range {
    fn drop(&mut self) {
        let Some(key) = self.0.filter(|_| !process::is_over()) else { return };
        let mut locked = lock(&RECORDING);
        let Some(recording) = locked.as_mut() else { return };
        let Some(range) = recording.open.remove(&key) else { return };
        recording.ended.push(range);
        if process::mode() == Mode::Callback {
            return recording.wake_stopper();
        }
        drop(locked);
        catch_up();
    }
}

impl fmt::Debug for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Range").field("recording", &self.is_recording()).finish()
    }
}
