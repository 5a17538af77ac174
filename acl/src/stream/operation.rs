//! The one path by which work is queued on a stream.

mod ordering;

use super::{FEW_STREAMS, Gates, Timeline, Use, Work};
use crate::device::{Context, Handle};
use crate::process::{self, Mode};
use crate::tracking::Known;
use crate::{Error, ErrorKind, Result, Stream, graph};
use ordering::Operation;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// What a call holds while it queues its work, unless its uses are plain. The lock goes before the gates.
struct Held<'a> {
    operation: Option<Operation<'a>>,
    gates: Option<Gates<'a>>,
}

/// Unlike the iterator's, this is sure to be inlined, and so unrolled where the uses are an array.
#[inline(always)]
fn all(uses: &[Use<'_>], holds: impl Fn(&Use<'_>) -> bool) -> bool {
    for used in uses {
        if !holds(used) {
            return false;
        }
    }
    true
}

impl Stream {
    /// Queues raw vendor calls as one tracked operation.
    ///
    /// The stream is first ordered after all that conflicts with `uses`. Then `queue` runs, with the
    /// device's context current, and is given the `aclrtStream`. The buffers outlive what it queues. During a
    /// [capture](Self::capture) it is given the stream that records, and the graph keeps the buffers.
    ///
    /// If `queue` returns an error of the kind [`Fault`](ErrorKind::Fault), as a vendor call that waits may, the
    /// stream is poisoned with it.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// use acl::{Error, Use, Work, sys};
    ///
    /// let stream = acl::Device::new(0)?.stream()?;
    /// let mut x = stream.zeros::<u8>(3)?;
    /// let out = Use::write(&mut x);
    /// let address = out.as_raw();
    /// // SAFETY: the call writes the 3 bytes that `out` declares.
    /// unsafe {
    ///     stream.with_raw(&[out], Work::Local, |raw| {
    ///         Error::check("aclrtMemsetAsync", sys::aclrtMemsetAsync(address, 3, 7, 3, raw))
    ///     })
    /// }?;
    /// assert_eq!(stream.download(&x)?, [7; 3]);
    /// # Ok::<(), acl::Error>(())
    /// ```
    ///
    /// # Safety
    ///
    /// - Of the memory that this crate manages, the queued work reads only what `uses` lists and writes only
    ///   what it lists as written. All of that is over when the stream has run it.
    /// - `queue` uses only the stream that it is given, and does not destroy it. It calls no method of this crate
    ///   and drops none of its handles, since locks are held.
    #[inline(always)]
    pub unsafe fn with_raw<R>(
        &self,
        uses: &[Use<'_>],
        work: Work,
        queue: impl FnOnce(acl_sys::aclrtStream) -> Result<R>,
    ) -> Result<R> {
        // SAFETY: the caller's conditions.
        unsafe { self.with_uses(uses, work, queue) }
    }

    /// [`with_raw`](Self::with_raw), also for an array by value, which then need not be in memory on the plain path.
    ///
    /// # Safety
    ///
    /// As for that.
    #[inline(always)]
    pub(crate) unsafe fn with_uses<'u, R>(
        &self,
        uses: impl AsRef<[Use<'u>]>,
        work: Work,
        queue: impl FnOnce(acl_sys::aclrtStream) -> Result<R>,
    ) -> Result<R> {
        let _restore = self.context().enter()?;
        // SAFETY: the caller's conditions.
        unsafe { self.check_and_operate(uses, work, queue) }.map_err(|error| self.context().label(error))
    }

    /// # Safety
    ///
    /// As for [`with_raw`](Self::with_raw). The context is current.
    #[inline(always)]
    pub(crate) unsafe fn check_and_operate<'u, R>(
        &self,
        uses: impl AsRef<[Use<'u>]>,
        work: Work,
        queue: impl FnOnce(acl_sys::aclrtStream) -> Result<R>,
    ) -> Result<R> {
        let (mut held, _operation);
        let context: &Context = self.context();
        let raw = if process::mode() == Mode::Normal
            && all(uses.as_ref(), |used| used.usage.is_plain_in(context))
        {
            _operation = self.begin_plain(uses, work)?;
            self.timeline().raw
        } else {
            held = None;
            self.prepare({ uses }.as_ref(), work, &mut held)?
        };
        queue(raw.0).map_err(|error| self.keep_fault(error))
    }

    /// For uses that need no check and no gate.
    #[inline(always)]
    fn begin_plain<'u>(&self, uses: impl AsRef<[Use<'u>]>, work: Work) -> Result<Operation<'_>> {
        let mut operation = self.begin()?;
        let (timeline, count): (&Timeline, _) = (operation.timeline, operation.count);
        if !all(
            uses.as_ref(),
            #[inline(always)]
            |used| used.usage.stamps.lock().renew(&used.access, timeline, count),
        ) {
            operation = self.stamp_all(operation, { uses }.as_ref())?;
        }
        if work == Work::Communicating {
            timeline.before_communicating()?;
        }
        Ok(operation)
    }

    /// Checks any uses, passes their gates and begins an operation. Gives the stream to queue it on.
    #[inline(never)]
    fn prepare<'a>(&'a self, uses: &[Use<'a>], work: Work, held: &mut Option<Held<'a>>) -> Result<Handle> {
        uses.iter().try_for_each(|used| self.check_use(used))?;
        let held = held.insert(Held { operation: None, gates: None });
        held.gates = Gates::of(uses);
        self.begin_or_record(uses, work, &mut held.operation)
    }

    /// One of the operations that make up a call.
    ///
    /// # Safety
    ///
    /// As for [`with_raw`](Self::with_raw). The context is current, and the uses have been checked. Outside a
    /// capture the caller holds their gates.
    #[inline]
    pub(crate) unsafe fn operate<R>(
        &self,
        uses: &[Use<'_>],
        work: Work,
        queue: impl FnOnce(acl_sys::aclrtStream) -> Result<R>,
    ) -> Result<R> {
        let mut operation = None;
        queue(self.begin_or_record(uses, work, &mut operation)?.0).map_err(|error| self.keep_fault(error))
    }

    fn begin_or_record<'a>(
        &'a self,
        uses: &[Use<'_>],
        work: Work,
        operation: &mut Option<Operation<'a>>,
    ) -> Result<Handle> {
        if process::mode() == Mode::Capturing {
            return graph::record_operation(self, &Vec::from_iter(Use::with_pools(uses)), work);
        }
        let timeline = operation.insert(self.stamp_all(self.begin()?, uses)?).timeline;
        if work == Work::Communicating {
            timeline.before_communicating()?;
        }
        Ok(timeline.raw)
    }

    /// Refuses a task that is no kernel inside a task group or an update, where it would spoil the graph.
    #[inline]
    pub(crate) fn check_outside_groups(&self) -> Result<()> {
        if process::mode() == Mode::Capturing { graph::check_outside_groups(self) } else { Ok(()) }
    }

    /// After a wait for another device, it is a new operation that is given back.
    #[inline(never)]
    fn stamp_all<'a>(&'a self, mut operation: Operation<'a>, uses: &[Use<'_>]) -> Result<Operation<'a>> {
        while let Some(remote) = operation.stamp(uses)? {
            drop(operation);
            remote.stream.reach_count(remote.count, None)?;
            operation = self.begin()?;
        }
        Ok(operation)
    }

    /// The vendor tells of a failure once, to whichever call waits first.
    #[cold]
    fn keep_fault(&self, error: Error) -> Error {
        if matches!(error.kind(), ErrorKind::Fault | ErrorKind::Aborted) {
            self.timeline().poison(&error);
        }
        error
    }

    /// Makes the stream wait for all that conflicts with an access, and leaves no stamp.
    pub(crate) fn order_after(&self, used: &Use<'_>) -> Result<()> {
        let (mut operation, mut has_waited) = (self.begin()?, false);
        loop {
            let obstacle =
                used.usage.stamps.lock().obstacle(&used.access, operation.timeline, &operation.known);
            let Some(point) = obstacle else {
                // Unless it had to wait it is no operation, and the stream does not look busier than it is.
                operation.issue_if(has_waited);
                return Ok(());
            };
            has_waited = true;
            if !operation.wait_for_point(&point, used.usage.noun)? {
                drop(operation);
                point.stream.reach_count(point.count, None)?;
                operation = self.begin()?;
            }
        }
    }

    /// The context must be current.
    #[inline(always)]
    pub(crate) fn begin(&self) -> Result<Operation<'_>> {
        let timeline = self.timeline();
        let mut known = timeline.lock.lock();
        timeline.check_health("the stream")?;
        timeline.fence_if_wanted()?;
        if known.len() > self.0.tidy_above.load(Relaxed) {
            self.forget_destroyed(&mut known);
        }
        Ok(Operation { timeline, known, count: timeline.issued.load(Relaxed) + 1 })
    }

    #[cold]
    fn forget_destroyed(&self, known: &mut Known<Timeline>) {
        *known = self.timeline().forget_destroyed();
        self.0.tidy_above.store(2 * known.len() + FEW_STREAMS, Relaxed);
    }

    #[inline]
    fn context(&self) -> &Arc<Context> {
        &self.timeline().context
    }

    #[inline]
    pub(crate) fn check_use(&self, used: &Use<'_>) -> Result<()> {
        let context = &used.usage.context;
        if Arc::ptr_eq(context, self.device().context()) {
            return Ok(());
        }
        context.check_not_gone()?;
        if used.from_anywhere { Ok(()) } else { self.check_index(context.index, used.usage.noun) }
    }
}
