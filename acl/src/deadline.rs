//! The health of something whose work waits for other ranks, and the deadline for that work.

mod clock;
mod watchdog;

pub use clock::Clock;
pub(crate) use watchdog::{forget, pause};

use crate::process;
use crate::resource::leak;
use crate::stream::{Fence, Timeline};
use crate::{Error, ErrorKind, Result, Stream, Use, Work, graph};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const ADVICE: &str = "Another rank has died or left, is slower than that, or makes other calls: look for an earlier error \
    there. Each rank needs a thread of its own, and ranks that all send first wait for each other. \
    The checking mode (ASCEND_HCCL_CHECK=1) names ranks whose calls differ.";

fn missed(what: &str, limit: Duration) -> Error {
    Error::new(ErrorKind::Timeout, format!("{what} missed its deadline of {limit:?}"))
}

/// Shared by a communicator, its queued work and the graphs that captured it.
#[derive(Debug)]
pub struct Watch {
    noun: &'static str,
    limit: Option<Duration>,
    advice: &'static str,
    failure: OnceLock<Error>,
}

impl Watch {
    /// `noun` names what is watched in errors.
    pub fn new(noun: &'static str, limit: Option<Duration>) -> Arc<Self> {
        Self::advising(noun, limit, ADVICE)
    }

    /// The same, with other advice for a missed deadline than that for HCCL.
    pub fn advising(noun: &'static str, limit: Option<Duration>, advice: &'static str) -> Arc<Self> {
        Arc::new(Self { noun, limit, advice, failure: OnceLock::new() })
    }

    /// How long an operation may take once the stream has reached it.
    #[inline]
    pub fn limit(&self) -> Option<Duration> {
        self.limit
    }

    /// Refuses any use after a failure.
    #[inline]
    pub fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |failure| Err(failure.poisons(self.noun)))
    }

    /// Keeps the first failure, and gives that.
    #[cold]
    pub fn fail(&self, error: Error) -> Error {
        self.failure.get_or_init(|| error).clone()
    }

    /// The error for something that has taken `limit`.
    #[cold]
    pub fn expiry(what: &str, limit: Duration) -> Error {
        missed(what, limit).advised(ADVICE)
    }

    /// Takes the error of a call that was not made. Unless the caller can put that right and call again, the peers are now
    /// one call ahead.
    #[cold]
    pub fn note_missed(&self, error: &Error) {
        if !matches!(
            error.kind(),
            ErrorKind::InvalidArgument | ErrorKind::Unsupported | ErrorKind::NotAllowed
        ) {
            self.fail(error.clone());
        }
    }

    /// [`Stream::with_raw`] for work that waits for other ranks. `what` names it in errors. An error from `queue` is a
    /// failure of what is watched.
    ///
    /// # Safety
    ///
    /// As for that.
    #[inline]
    pub unsafe fn queue(
        self: &Arc<Self>,
        stream: &Stream,
        uses: &[Use<'_>],
        what: &'static str,
        queue: impl FnOnce(Launch<'_>) -> Result<()>,
    ) -> Result<()> {
        // SAFETY: the caller's conditions.
        unsafe { self.queue_within(self.limit, stream, uses, what, queue) }
    }

    /// [`queue`](Self::queue) where there is no limit and no capture.
    ///
    /// # Safety
    ///
    /// As for that.
    #[inline(always)]
    pub unsafe fn queue_untimed<const USES: usize>(
        &self,
        stream: &Stream,
        uses: [Use<'_>; USES],
        queue: impl FnOnce(acl_sys::aclrtStream) -> Result<()>,
    ) -> Result<()> {
        self.check()?;
        // SAFETY: the caller's conditions.
        unsafe {
            stream.with_uses(
                uses,
                Work::Communicating,
                #[inline(always)]
                move |raw| {
                    self.unless_aborted(
                        stream.timeline(),
                        #[inline(always)]
                        move || queue(raw),
                    )
                },
            )
        }
    }

    /// The shorter of its limit and another.
    pub fn limit_within(&self, other: Option<Duration>) -> Option<Duration> {
        self.limit.into_iter().chain(other).min()
    }

    /// [`queue`](Self::queue) with a limit of its own, which a capture does not keep.
    ///
    /// # Safety
    ///
    /// As for that.
    #[inline]
    pub unsafe fn queue_within(
        self: &Arc<Self>,
        limit: Option<Duration>,
        stream: &Stream,
        uses: &[Use<'_>],
        what: &'static str,
        queue: impl FnOnce(Launch<'_>) -> Result<()>,
    ) -> Result<()> {
        self.check()?;
        let is_capturing = process::is_capturing();
        if is_capturing {
            graph::hold_watch(stream, self)?;
        }
        let launch = |raw| {
            if is_capturing {
                return queue(Launch { raw, stream, uses, start: None }).map_err(|error| self.fail(error));
            }
            self.around(limit, stream, what, |start| queue(Launch { raw, stream, uses, start }))
        };
        // SAFETY: the caller's conditions, and the fences touch no memory.
        unsafe { stream.with_raw(uses, Work::Communicating, launch) }
    }

    /// Puts what `queue` queues under the deadline, and gives it the fence before that. It runs under the stream's lock,
    /// with its context current.
    #[inline]
    pub(crate) fn around(
        self: &Arc<Self>,
        limit: Option<Duration>,
        stream: &Stream,
        what: &'static str,
        queue: impl FnOnce(Option<&Fence>) -> Result<()>,
    ) -> Result<()> {
        let timeline = stream.timeline();
        let start = limit.map(|_| timeline.record_now(false)).transpose()?;
        self.unless_aborted(timeline, || queue(start.as_deref()))?;
        let Some((limit, start)) = limit.zip(start) else { return Ok(()) };
        let watched = timeline.record_now(false).and_then(|end| {
            watchdog::add(
                timeline,
                watchdog::Watched { watch: self.clone(), what, clock: Clock::new(limit), start, end },
            )
        });
        // The work is queued, so the call cannot count as refused.
        watched.map_err(|error| self.fail(timeline.context.label(error)))
    }

    #[inline(always)]
    fn unless_aborted(&self, timeline: &Timeline, queue: impl FnOnce() -> Result<()>) -> Result<()> {
        timeline.entrance.enter();
        let queued = if timeline.is_aborted() { timeline.check_health("the stream") } else { queue() };
        timeline.entrance.leave();
        // The vendor's call knows nothing of an abort that got in its way.
        queued.map_err(|error| self.fail(timeline.why_aborted().cloned().unwrap_or(error)))
    }
}

/// An operation while its vendor calls are being made.
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations)]
pub struct Launch<'a> {
    /// The stream to queue them on.
    pub raw: acl_sys::aclrtStream,
    stream: &'a Stream,
    uses: &'a [Use<'a>],
    start: Option<&'a Fence>,
}

impl Launch<'_> {
    /// Whether its time has started, or how the stream has failed.
    pub fn is_due(&self) -> Result<bool> {
        self.start.map_or(Ok(true), |start| self.stream.timeline().has_reached(start))
    }

    /// For an operation that also has tasks on other threads or engines of the device. If it is aborted, nothing is ever freed.
    pub fn spreads(&self) {
        spreads(self.stream);
    }

    /// For calls that were left running on another thread, and so may yet queue their work. That never runs, and nothing
    /// that they were given is freed.
    #[cold]
    pub fn give_up(&self, why: &Error) {
        leak(self.uses, self.stream.device(), why);
        if graph::lose_lane(self.stream, why).is_err() {
            self.stream.timeline().entrance.lose();
            self.stream.timeline().abort_for(why);
        }
    }
}

/// From now on no task runs after one that has failed. That holds for the whole context, so for the vendor's threads too.
pub fn stop_on_failure(stream: &Stream) -> Result<()> {
    // SAFETY: the stream is alive.
    let set =
        || unsafe { call!(aclrtSetStreamFailureMode(stream.as_raw(), acl_sys::ACL_STOP_ON_FAILURE.into())) };
    stream.device().with_current(set)
}

/// [`Launch::spreads`], inside any operation of `stream`. What a capture records does not run yet.
pub fn spreads(stream: &Stream) {
    let timeline = stream.timeline();
    if !process::is_capturing() {
        timeline.last_spread.store(timeline.issued.load(SeqCst) + 1, SeqCst);
    }
}
