//! The health of something whose work waits for other ranks, and the deadline for that work.

mod watchdog;

pub(crate) use watchdog::{forget, pause};

use crate::process::{self, Mode};
use crate::{Error, ErrorKind, Result, Stream, Use, Work, graph};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// Shared by a communicator, its queued work and the graphs that captured it.
#[derive(Debug)]
pub struct Watch {
    noun: &'static str,
    limit: Option<Duration>,
    failure: OnceLock<Error>,
}

impl Watch {
    /// `noun` names what is watched in errors.
    pub fn new(noun: &'static str, limit: Option<Duration>) -> Arc<Self> {
        Arc::new(Self { noun, limit, failure: OnceLock::new() })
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
        Error::new(ErrorKind::Timeout, format!("{what} missed its deadline of {limit:?}")).advised(
            "Another rank has died or left, is slower than that, or makes other calls: look for an earlier error \
             there. Each rank needs a thread of its own. ASCEND_HCCL_CHECK=1 names ranks that disagree.",
        )
    }

    /// For a vendor call that was left running on another thread, and so may yet queue its work. Nothing that it
    /// was given is ever freed. It may be called inside [`queue`](Self::queue).
    #[cold]
    pub fn give_up(&self, stream: &Stream, uses: &[Use<'_>], error: &Error) {
        uses.iter().for_each(|used| std::mem::forget(used.usage.clone()));
        stream.device().context().strand(error);
        stream.timeline().abort_for(error);
    }

    /// [`Stream::with_raw`] for work that waits for other ranks. `what` names it in errors.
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
        queue: impl FnOnce(acl_sys::aclrtStream) -> Result<()>,
    ) -> Result<()> {
        self.check()?;
        if process::mode() == Mode::Capturing {
            graph::hold_watch(stream, self)?;
            // SAFETY: the caller's conditions.
            return unsafe { stream.with_raw(uses, Work::Communicating, queue) };
        }
        // SAFETY: the caller's conditions, and the fences touch no memory.
        unsafe { stream.with_raw(uses, Work::Communicating, |raw| self.around(stream, what, || queue(raw))) }
    }

    /// Puts what `queue` queues under the deadline. It runs under the stream's lock, with its context current.
    #[inline]
    pub(crate) fn around(
        self: &Arc<Self>,
        stream: &Stream,
        what: &'static str,
        queue: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let timeline = stream.timeline();
        let start =
            self.limit.map(|limit| timeline.record_now(false).map(|start| (limit, start))).transpose()?;
        queue()?;
        let Some((limit, start)) = start else { return Ok(()) };
        let watched = timeline.record_now(false).and_then(|end| {
            let work = watchdog::Watched { watch: self.clone(), what, limit, start, end, began: None };
            watchdog::add(timeline, work)
        });
        // The work is queued, so the call cannot count as refused.
        watched.map_err(|error| self.fail(error))
    }
}
