//! Words that one PE updates and another waits for.

mod values;

pub use values::{Compare, Update};

use crate::routes::Route;
use crate::session::Session;
use crate::status::unsupported;
use crate::{Error, Result, Shmem, Symmetric};
use acl::__private::{Gated, Tracked, lock, within};
use acl::sys::aclrtMemsetAsync;
use acl::{Stream, Use, Work};
use std::fmt;
use std::ops::{Range, RangeBounds};

const LINE: usize = Signals::BYTES_PER_SIGNAL;

/// A deadline is kept only once its operation is queued, so that must fit the stream's queue.
const WAITS_AT_ONCE: usize = 256;

/// `i32` signals on every PE, from [`Shmem::signals`]. They start at zero, and are dropped as a [`Symmetric`] buffer is.
///
/// A signal keeps its value, so in a loop wait for one that grows, or [`reset`](Self::reset) them.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// use shmem::{Compare, Update};
///
/// # let world = shmem::World::from_env()?;
/// # let stream = world.device()?.stream()?;
/// # let shmem = shmem::Shmem::new(&world, stream.device())?;
/// let signals = shmem.signals(2)?;
/// for pe in 0..shmem.size() {
///     signals.at(1)?.send(Update::Add(1), pe, &stream)?;
/// }
/// signals.at(1)?.wait(Compare::Ge(shmem.size() as i32), &stream)?;
/// assert_eq!(signals.download(&stream)?, [0, shmem.size() as i32]);
/// # shmem.finalize()?;
/// # Ok::<(), shmem::Error>(())
/// ```
pub struct Signals {
    pub(crate) lines: Symmetric<i32>,
    /// What the waits read, so that a reset is ordered with them and nothing else is.
    waits: Tracked<()>,
    gate: Gated,
}

/// One of some [`Signals`], from [`Signals::at`].
#[derive(Clone, Copy, Debug)]
pub struct Signal<'a> {
    signals: &'a Signals,
    index: usize,
}

impl Shmem {
    /// Allocates `len` signals on every PE. It is collective, as [`zeros`](Self::zeros) is.
    pub fn signals(&self, len: usize) -> Result<Signals> {
        let block = self.session.allocate(
            &format!("the allocation of {len} signals"),
            len.checked_mul(LINE),
            "a signal",
        )?;
        let waits = Tracked::new(&self.device, "a signal", ());
        // SAFETY: no other thread has it yet.
        let gate = unsafe { Gated::new(&waits.share()) };
        Ok(Signals { lines: self.around(block, len * LINE / size_of::<i32>()), waits, gate })
    }
}

impl Signals {
    /// What each signal takes of the heap. A core writes a whole cache line back, so two signals in one would lose each
    /// other's updates.
    pub const BYTES_PER_SIGNAL: usize = 64;

    /// The number of signals on each PE.
    pub fn len(&self) -> usize {
        self.lines.len() * size_of::<i32>() / LINE
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// One of them. An index out of bounds is an error.
    #[inline]
    pub fn at(&self, index: usize) -> Result<Signal<'_>> {
        match index < self.len() {
            true => Ok(Signal { signals: self, index }),
            false => {
                Err(self.session().invalid(format!("there is no signal {index}: there are {}", self.len())))
            }
        }
    }

    /// Queues a [`wait`](Signal::wait) for each of this PE's signals in `range`.
    ///
    /// Each is a task. A stream holds some thousands, and with more the host waits for the first ones.
    #[doc(alias = "wait_until_all")]
    pub fn wait_all(&self, range: impl RangeBounds<usize>, until: Compare, stream: &Stream) -> Result<()> {
        let range = within(range, self.len()).map_err(|problem| self.session().invalid(problem))?;
        self.session().check_stream(stream)?;
        let mut pieces = range.clone().step_by(WAITS_AT_ONCE);
        pieces
            .try_for_each(|first| self.wait_each(first..range.end.min(first + WAITS_AT_ONCE), until, stream))
    }

    /// This PE's signals, after all that is queued on `stream`, and after this PE's own updates and kernels on any stream.
    /// To look while those are held up, [`test`](Signal::test) one.
    pub fn download(&self, stream: &Stream) -> Result<Vec<i32>> {
        self.session().check_stream(stream)?;
        self.session().check_blocking("a download")?;
        // First, or the updates that a wait on this stream needs would queue behind it.
        stream.synchronize()?;
        // SAFETY: nothing is queued.
        unsafe { stream.with_raw(&[self.exclusive()], Work::Local, |_| Ok(())) }?;
        Ok(stream.download(&self.lines)?.into_iter().step_by(LINE / size_of::<i32>()).collect())
    }

    /// Queues a new start: the PEs meet, each zeroes its signals, and they meet again. All PEs call it.
    ///
    /// It comes after every update and wait that any PE has queued on them, on any stream, and before every later one. It
    /// counts as two barriers of all PEs.
    pub fn reset(&self, stream: &Stream) -> Result<()> {
        let (session, block, bytes) = (self.session(), &self.lines.block, self.len() * LINE);
        let uses = [self.exclusive(), self.gate.exclusive()];
        // SAFETY: the uses have the bytes that are set.
        unsafe {
            session.with_barrier(session.everyone(), uses, "a reset of signals", None, stream, |meet, raw| {
                meet()?;
                if bytes > 0 {
                    Error::check("aclrtMemsetAsync", aclrtMemsetAsync(block.at(0), bytes, 0, bytes, raw))?;
                }
                meet()
            })
        }
    }

    #[inline]
    fn session(&self) -> &Session {
        &self.lines.session
    }

    #[inline]
    fn word(&self, index: usize) -> *mut i32 {
        self.lines.block.at(index * LINE).cast()
    }

    /// It counts as a read, so that updates and kernels are not ordered with each other, in a graph either.
    #[inline]
    pub(crate) fn updating(&self) -> Use<'_> {
        self.lines.block.member.access(0..usize::MAX, false)
    }

    /// A use that is ordered with those.
    fn exclusive(&self) -> Use<'_> {
        self.lines.block.member.access(0..usize::MAX, true)
    }

    /// They keep the signals, and leave updates on other streams free to run.
    fn watching(&self) -> [Use<'_>; 2] {
        [self.lines.block.member.access(0..0, false), self.waits.share()]
    }

    fn wait_each(&self, mut indices: Range<usize>, until: Compare, stream: &Stream) -> Result<()> {
        let (session, (code, value)) = (self.session(), until.raw());
        session.check_stream(stream)?;
        // SAFETY: the kernels only read these signals.
        unsafe {
            session.watch.queue(stream, &self.watching(), "a wait for a signal", |launch| {
                indices.try_for_each(|at| {
                    launch!(aclshmemx_signal_wait_until_on_stream(self.word(at), code, value, launch.raw))
                })
            })
        }
    }
}

impl Signal<'_> {
    /// Queues an update of it on PE `pe`, which may be this one. All that was queued on `stream` is complete before, its
    /// puts too. For those on other streams, call [`Shmem::quiet`] first.
    #[doc(alias = "aclshmemx_signal_op_on_stream", alias = "set", alias = "add")]
    pub fn send(self, update: Update, pe: usize, stream: &Stream) -> Result<()> {
        let (route, (code, value)) = (self.check_send(update, pe, stream)?, update.raw());
        let uses = [self.signals.updating(), self.signals.session().engine_queues()];
        // SAFETY: the kernel writes only this signal, and over RoCE the engine's staging word.
        unsafe {
            stream.with_raw(&uses[..if route == Route::Roce { 2 } else { 1 }], Work::Local, |raw| {
                launch!(aclshmemx_signal_op_on_stream(
                    self.signals.word(self.index),
                    value,
                    code,
                    pe as i32,
                    raw
                ))
            })
        }
    }

    /// Makes later work on `stream` wait until this PE's signal meets a condition. The host goes on.
    ///
    /// Other streams do not wait: use the data that it announces on this one, or [`join`](Stream::join) them. Only
    /// [`Builder::deadline`](crate::Builder::deadline) limits it.
    #[doc(alias = "aclshmemx_signal_wait_until_on_stream", alias = "wait_until")]
    pub fn wait(self, until: Compare, stream: &Stream) -> Result<()> {
        self.signals.wait_each(self.index..self.index + 1, until, stream)
    }

    /// Whether this PE's signal meets a condition, once all that is queued on `stream` is done. It waits for that, and for
    /// earlier strided transfers, with which it shares the vendor's own stream.
    #[doc(alias = "aclshmem_int32_test")]
    pub fn test(self, condition: Compare, stream: &Stream) -> Result<bool> {
        let (session, (code, value)) = (self.signals.session(), condition.raw());
        session.check_stream(stream)?;
        session.check_blocking("testing a signal")?;
        // Neither answer, in case the kernel never runs.
        let mut answer = stream.filled(1, -1)?;
        stream.synchronize()?;
        let _turn = lock(&session.bridge);
        session.check_health()?;
        let library = session.library_stream(stream.device())?;
        // The vendor's own wait would drop a failure.
        library.synchronize()?;
        let ([signal, waits], out) = (self.signals.watching(), Use::write(&mut answer));
        let (word, address) = (self.signals.word(self.index), out.as_raw().cast());
        // SAFETY: the kernel reads the signal and writes the answer, on this stream. The condition is valid, so the host
        // writes nothing.
        unsafe {
            library.with_raw(&[signal, waits, out], Work::Local, |_| {
                launch!(aclshmem_int32_test(word, code, value, address))
            })
        }?;
        match library.download(&answer)?[..] {
            [-1] => Err(session
                .label(Error::new(crate::ErrorKind::Fault, "the kernel that tests a signal did not run"))),
            ref answer => Ok(answer != [0]),
        }
    }

    #[inline]
    pub(crate) fn check_send(self, update: Update, pe: usize, stream: &Stream) -> Result<Route> {
        let session = self.signals.session();
        session.check_stream(stream)?;
        session.check_pe(pe)?;
        match session.routes.to(pe) {
            Ok(Route::Roce) if matches!(update, Update::Add(_)) => Err(unsupported(format!(
                "no SHMEM release can add to a signal over RoCE, which PE {pe} needs. Give each sender a signal to set"
            ))),
            route => route,
        }
        .map_err(|error| session.label(error))
    }
}

impl fmt::Debug for Signals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signals").field("len", &self.len()).finish_non_exhaustive()
    }
}
