//! The one path by which an operator reaches the vendor.

use crate::call::{Call, Raw, Shape};
use crate::check::Claim;
use crate::comm::State;
use crate::request::Request;
use crate::turn::Turn;
use crate::{Comm, Error, Result};
use acl::__private::{Launch, is_capturing};
use acl::sys::aclrtStream;
use acl::{Stream, Use};
use hccl_sys::HcclComm;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::mem::ManuallyDrop;

/// What is queued as one operation.
pub trait Job: Clone + Send + 'static {
    fn name(&self) -> &'static str;

    /// Equal for two jobs of one name only if HCCL would take the same way for both.
    fn shapes(&self) -> Vec<Shape>;

    /// What the checking mode compares.
    fn claims(&self, rank: usize, size: usize) -> Vec<Claim>;

    /// # Safety
    ///
    /// As for [`Call::make`].
    unsafe fn launch(&self, comm: HcclComm, stream: aclrtStream) -> Result<()>;
}

impl Job for Call {
    #[inline]
    fn name(&self) -> &'static str {
        self.shape.operator.name()
    }

    fn shapes(&self) -> Vec<Shape> {
        vec![self.shape.clone()]
    }

    fn claims(&self, rank: usize, size: usize) -> Vec<Claim> {
        vec![Claim::of(&self.shape, rank, size)]
    }

    #[inline]
    unsafe fn launch(&self, comm: HcclComm, stream: aclrtStream) -> Result<()> {
        // SAFETY: the caller's conditions.
        unsafe { self.make(comm, stream) }
    }
}

/// The jobs that have been made before, and so have their connections. HCCL connects anew for each algorithm, and
/// chooses that by the size too.
#[derive(Default)]
pub struct Connected {
    hashes: HashSet<u64>,
    hasher: RandomState,
}

const MOST_REMEMBERED: usize = 4096;

impl Comm {
    /// Inlined into each operator, where all that depends on the operator and the type is decided at compile time.
    #[inline(always)]
    pub(crate) fn submit(&self, Request { call, input, output }: Request<'_>, stream: &Stream) -> Result<()> {
        if self.checker.is_some() || self.watch.limit().is_some() || is_capturing() {
            return self.submit_watched(Request { call, input, output }, stream);
        }
        // A value that an unwinding would drop must stay in memory, and then nothing is decided.
        let call = ManuallyDrop::new(call);
        // SAFETY: they are the parts of one request.
        let submitted = unsafe { self.submit_plain(&call, input, output, stream) };
        if call.shape.operator.has_parts() {
            drop(ManuallyDrop::into_inner(call));
        }
        submitted
    }

    /// # Safety
    ///
    /// The call and the uses are those of a request of this communicator.
    #[inline(always)]
    unsafe fn submit_plain(
        &self,
        call: &Call,
        input: Option<Use<'_>>,
        output: Option<Use<'_>>,
        stream: &Stream,
    ) -> Result<()> {
        self.check_stream(stream)?;
        let _turn = self.take_turn().map_err(|error| self.missed(error))?;
        let mut state = self.state.lock();
        let own = state.tracked.use_on(stream);
        // SAFETY: the caller's conditions, and we have the turn.
        let queued = unsafe {
            match (input, output) {
                (Some(input), Some(output)) => self.queue_call(call, [own, input, output], stream),
                (Some(only), None) | (None, Some(only)) => self.queue_call(call, [own, only], stream),
                (None, None) => self.queue_call(call, [own], stream),
            }
        };
        queued.map_err(|error| self.missed(error))
    }

    /// # Safety
    ///
    /// `uses` are those of the call's request and of the communicator, and the caller has the turn.
    #[inline(always)]
    unsafe fn queue_call<const USES: usize>(
        &self,
        call: &Call,
        uses: [Use<'_>; USES],
        stream: &Stream,
    ) -> Result<()> {
        // SAFETY: the caller's conditions. Both handles are alive and used in order, and their context is current.
        unsafe {
            self.watch.queue_untimed(
                stream,
                uses,
                #[inline(always)]
                move |raw| call.make(self.as_raw(), raw).map_err(|error| self.label(error)),
            )
        }
    }

    #[cold]
    fn missed(&self, error: Error) -> Error {
        self.watch.note_missed(&error);
        error
    }

    /// With the checking mode, a deadline or a capture.
    #[inline(never)]
    fn submit_watched(&self, Request { call, input, output }: Request<'_>, stream: &Stream) -> Result<()> {
        let _checked = self.compare(&call)?;
        // SAFETY: the uses are those of the request.
        unsafe {
            self.issue(&call, stream, |own, go| match (input, output) {
                (Some(input), Some(output)) => go(&[own, input, output]),
                (Some(only), None) | (None, Some(only)) => go(&[own, only]),
                (None, None) => go(&[own]),
            })
        }
    }

    /// HCCL ties a communicator to one context.
    #[inline]
    pub(crate) fn check_stream(&self, stream: &Stream) -> Result<()> {
        if stream.device() == self.device() { Ok(()) } else { Err(self.foreign(stream)) }
    }

    #[cold]
    fn foreign(&self, stream: &Stream) -> Error {
        let (ours, theirs) = (self.device().index(), stream.device().index());
        self.invalid(match ours == theirs {
            true => "the stream is of another context than the communicator".into(),
            false => format!("the communicator is of device {ours}, and the stream of device {theirs}"),
        })
    }

    /// Makes a job's calls in the device's turn, ordered after the communicator's last.
    ///
    /// # Safety
    ///
    /// The job's calls come from requests of this communicator. `with_uses` passes on their uses and the one that it
    /// is given.
    #[inline]
    pub(crate) unsafe fn issue(
        &self,
        job: &impl Job,
        stream: &Stream,
        with_uses: impl for<'u> FnOnce(Use<'u>, &mut dyn FnMut(&[Use<'_>]) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        self.check_stream(stream)?;
        let mut turn = self.take_turn().inspect_err(|error| self.watch.note_missed(error))?;
        let State { tracked, connected } = &mut *self.state.lock();
        with_uses(tracked.use_on(stream), &mut |uses| {
            // SAFETY: the caller's conditions cover the buffers. The stream and the communicator are alive and used in
            // order, their context is current, and we have the turn.
            unsafe {
                self.watch.queue(stream, uses, job.name(), |launch| {
                    let launched = match self.watch.limit() {
                        None => job.launch(self.as_raw(), launch.raw),
                        Some(_) => self.launch_in_time(job, launch, &mut turn, connected),
                    };
                    launched.map_err(|error| self.label(error))
                })
            }
        })
        .inspect_err(|error| self.watch.note_missed(error))
    }

    /// # Safety
    ///
    /// As for [`Job::launch`] on the stream of `launch`, which is the job's.
    unsafe fn launch_in_time(
        &self,
        job: &impl Job,
        launch: Launch<'_>,
        turn: &mut Turn<'_>,
        connected: &mut Connected,
    ) -> Result<()> {
        let hash = connected.hasher.hash_one((job.name(), job.shapes(), is_capturing()));
        if connected.hashes.contains(&hash) {
            // SAFETY: the caller's conditions.
            return unsafe { job.launch(self.as_raw(), launch.raw) };
        }
        let (owned, handles) = (job.clone(), [self.raw, Raw(launch.raw)]);
        // SAFETY: the caller's conditions hold while we wait, and if we stop, nothing that it uses is freed.
        let calls = move || unsafe { owned.launch({ handles }[0].0, { handles }[1].0) };
        if let Err(error) =
            turn.block(self.device(), job.name(), self.watch.limit(), || launch.is_due(), calls)
        {
            let error = self.label(error);
            if turn.is_overdue() {
                launch.give_up(&error);
            }
            return Err(error);
        }
        if connected.hashes.len() == MOST_REMEMBERED {
            connected.hashes.clear();
        }
        connected.hashes.insert(hash);
        Ok(())
    }
}
