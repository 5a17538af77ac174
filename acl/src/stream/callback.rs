//! Closures that run on the host in a stream's order.

use super::Timeline;
use crate::process::{self, Mode};
use crate::sync::Mutex;
use crate::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use crate::{Error, ErrorKind, Result, Stream, Work, lock};
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::{mem, ptr};

struct Job {
    body: Box<dyn FnOnce() + Send>,
    timeline: Arc<Timeline>,
    /// How many of the stream's operations are over when it runs.
    after: u64,
}

/// The vendor may run a callback late or never, so it is given a number, which cannot dangle.
static JOBS: Mutex<BTreeMap<usize, Job>> = Mutex::new(BTreeMap::new());

/// Drops the closures of streams that will never run them. The caller holds no lock.
pub fn discard_callbacks(is_over: impl Fn(&Arc<Timeline>) -> bool) {
    let mut jobs = lock(&JOBS);
    let tickets: Vec<_> =
        jobs.iter().filter(|(_, job)| is_over(&job.timeline)).map(|(ticket, _)| *ticket).collect();
    let discarded: Vec<_> = tickets.iter().filter_map(|ticket| jobs.remove(ticket)).collect();
    drop(jobs);
    drop(discarded);
}

unsafe extern "C" fn run(ticket: *mut c_void) {
    let Some(Job { body, timeline, after }) = lock(&JOBS).remove(&ticket.addr()) else { return };
    timeline.advance(after);
    process::in_mode(Mode::Callback, || {
        let Err(payload) = panic::catch_unwind(AssertUnwindSafe(body)) else { return };
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        let problem = format!("a host callback panicked: {}", text.unwrap_or("no message"));
        timeline.poison(&Error::new(ErrorKind::Fault, problem));
        // Its drop could panic too.
        panic::catch_unwind(AssertUnwindSafe(|| drop(payload))).unwrap_or_else(mem::forget);
    });
}

impl Stream {
    /// Queues a closure, which runs on the host after the earlier work. Later work waits for it.
    ///
    /// - One thread of the vendor's runs the callbacks of all of a device's streams, so keep it short.
    /// - Calls that need the vendor return [`ErrorKind::NotAllowed`] in it. It may drop any handle, and read a
    ///   [`PinnedBuffer`](crate::PinnedBuffer) that this stream has filled, unless later work on that is queued already.
    /// - It runs even if earlier work has failed, and is dropped instead if the stream is aborted first. On a device that
    ///   stops on failure, as `hccl`'s batches and kernel contexts make it, one behind a fault neither runs nor is dropped.
    /// - A panic in it poisons the stream. It cannot be captured.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// let device = acl::Device::new(0)?;
    /// let (stream, mut tokens) = (device.stream()?, device.pinned::<u32>(2)?);
    /// stream.copy(&stream.upload(&[7, 8])?, &mut tokens)?;
    /// let (send, receive) = std::sync::mpsc::channel();
    /// stream.call_on_host(move || send.send(tokens.to_vec()).unwrap())?;
    /// assert_eq!(receive.recv().unwrap()?, [7, 8]);
    /// # Ok::<(), acl::Error>(())
    /// ```
    #[doc(alias = "aclrtLaunchHostFunc")]
    pub fn call_on_host(&self, body: impl FnOnce() + Send + 'static) -> Result<()> {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        span!("call_on_host");
        let (context, timeline) = (self.device().context(), self.timeline());
        context.check()?;
        process::check_not_capturing("a host callback, which can run only once,")?;
        let ticket = NEXT.fetch_add(1, Relaxed);
        lock(&JOBS).insert(ticket, Job { body: Box::new(body), timeline: timeline.clone(), after: 0 });
        let queue = |raw| {
            lock(&JOBS).entry(ticket).and_modify(|job| job.after = timeline.issued.load(Relaxed));
            // SAFETY: the function does not unwind, and reads nothing through its argument.
            unsafe { call!(aclrtLaunchHostFunc(raw, Some(run), ptr::without_provenance_mut(ticket))) }
        };
        // SAFETY: the call touches no memory.
        let queued = unsafe { self.with_raw(&[], Work::Communicating, queue) };
        if queued.is_err() {
            let job = lock(&JOBS).remove(&ticket);
            drop(job);
        }
        queued
    }
}
