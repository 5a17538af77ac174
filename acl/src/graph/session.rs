//! Where a thread's work goes while it captures or updates a graph.

use super::holdings::{Holdings, Place};
use super::lanes::Lanes;
use crate::buffer::Purpose;
use crate::deadline::Watch;
use crate::device::{Context, Handle};
use crate::event::only_in_capture;
use crate::pool::Recording;
use crate::process::{self, Mode};
use crate::stream::Usage;
use crate::sync::thread_local;
use crate::tracking::Access;
use crate::{Error, ErrorKind, Result, Stream, Use, Work};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ptr;
use std::sync::Arc;

pub struct Session<'a> {
    pub context: &'a Arc<Context>,
    pub holdings: Holdings,
    pub target: Target<'a>,
    /// It must last until the graph has joined its pool.
    pub recording: Option<Recording>,
}

pub enum Target<'a> {
    Capture(Capture),
    Update(Update<'a>),
}

pub struct Capture {
    pub id: u64,
    pub lanes: Lanes,
    /// The vendor's handle and the lane of each task group that has ended.
    pub groups: Vec<(Handle, usize)>,
    /// The lane of the group that is open.
    pub open_group: Option<usize>,
    /// What was allocated during the capture, by size.
    pub allocated: BTreeMap<usize, Vec<(Handle, Arc<Usage>)>>,
    /// A failure that leaves the graph other than the closure believes.
    pub failure: Option<Error>,
}

pub struct Update<'a> {
    pub of: &'a Holdings,
    pub place: Place,
    pub group: Handle,
    pub stream: Handle,
    /// The update begins with its first task, so that a refused argument leaves the graph as it was.
    pub has_begun: bool,
}

/// An event of a capture.
#[derive(Clone)]
pub struct Mark {
    capture: u64,
    lane: usize,
    count: u64,
}

thread_local! {
    static CURRENT: Cell<*const ()> = const { Cell::new(ptr::null()) };
}

/// Sends the thread's work to `session` while `body` runs.
pub fn run<R>(session: &RefCell<Session<'_>>, body: impl FnOnce() -> R) -> R {
    struct Restore(*const ());
    impl Drop for Restore {
        fn drop(&mut self) {
            CURRENT.set(self.0);
        }
    }
    let _restore = Restore(CURRENT.replace(ptr::from_ref(session).cast()));
    process::in_mode(Mode::Capturing, body)
}

fn not_allowed(problem: &str) -> Error {
    Error::new(ErrorKind::NotAllowed, problem)
}

/// Runs `body`, which calls no code of the user's, on the thread's session.
fn with_session<R>(body: impl FnOnce(&mut Session<'_>) -> Result<R>) -> Result<R> {
    // SAFETY: `run` keeps the pointer valid while it is set. `body` cannot keep anything of the session's lifetime.
    let session = unsafe { CURRENT.get().cast::<RefCell<Session<'_>>>().as_ref() };
    let session = session.filter(|_| process::mode() == Mode::Capturing);
    body(&mut *session.and_then(|session| session.try_borrow_mut().ok()).ok_or_else(outside)?)
}

fn outside() -> Error {
    not_allowed("this is only possible inside the closure of a capture")
}

/// The same, for adding work of `stream`.
pub fn with<R>(stream: &Stream, body: impl FnOnce(&mut Session<'_>) -> Result<R>) -> Result<R> {
    with_session(|session| {
        session.check_context(stream.device().context(), "the stream")?;
        stream.timeline().check_health("the stream")?;
        body(session)
    })
}

pub fn with_capture<R>(body: impl FnOnce(&mut Capture) -> Result<R>) -> Result<R> {
    with_session(|session| match &mut session.target {
        Target::Capture(capture) => body(capture),
        Target::Update(_) => Err(outside()),
    })
}

impl Session<'_> {
    fn check_context(&self, context: &Arc<Context>, noun: &str) -> Result<()> {
        if Arc::ptr_eq(context, self.context) {
            return Ok(());
        }
        Err(not_allowed(&format!(
            "{noun} is of another device or context than the graph that is being captured"
        )))
    }

    /// The capture, at a point where more than a kernel may be added.
    pub fn outside_groups(&mut self) -> Result<&mut Capture> {
        match &mut self.target {
            Target::Capture(capture) if capture.open_group.is_none() => Ok(capture),
            _ => Err(not_allowed("a task group and its updates hold only kernels and operators")),
        }
    }
}

impl Capture {
    /// Takes the outcome of building an edge. Without it the graph would race, even if the closure goes on. Nothing is
    /// added after that, since a lane that has not joined the capture would run its work at once.
    pub fn must<R>(&mut self, build: impl FnOnce(&mut Lanes) -> Result<R>) -> Result<R> {
        if let Some(failure) = &self.failure {
            return Err(failure.poisons("the capture"));
        }
        build(&mut self.lanes).inspect_err(|error| _ = self.failure.get_or_insert_with(|| error.clone()))
    }
}

/// Adds an operation, and gives the stream to queue it on. The context must be current.
#[cold]
pub fn record_operation(stream: &Stream, uses: &[Use<'_>], work: Work) -> Result<Handle> {
    with(stream, |session| {
        uses.iter().try_for_each(|used| session.check_context(&used.usage.context, used.usage.noun))?;
        for pool in uses.iter().filter_map(|used| used.usage.pool.as_ref()) {
            session.recording = Some(pool.record()?);
        }
        let (place, raw) = match &mut session.target {
            Target::Capture(capture) => {
                let group = capture.open_group.map(|_| capture.groups.len());
                if group.is_some() && capture.open_group != capture.lanes.find(stream.timeline()) {
                    return Err(not_allowed("a task group takes work only from the stream that opened it"));
                }
                let lane = capture.must(|lanes| lanes.find_or_add(stream.timeline()))?;
                let may_wait = work == Work::Communicating && group.is_none();
                (Place { lane, group }, capture.must(|lanes| lanes.order(lane, uses, may_wait))?)
            }
            Target::Update(update) => (update.place, update.prepare(uses)?),
        };
        uses.iter().for_each(|used| session.holdings.add(used.usage, &used.access, place));
        Ok(raw)
    })
}

impl Update<'_> {
    fn prepare(&mut self, uses: &[Use<'_>]) -> Result<Handle> {
        if !uses.iter().all(|used| self.of.is_ordered(used.usage, &used.access, self.place)) {
            return Err(Error::invalid(
                "another stream of the graph uses this buffer too, and an update cannot add the wait that this needs"
                    .into(),
            ));
        }
        if !self.has_begun {
            // SAFETY: the stream is ours and idle, and the group's graph is alive.
            unsafe { call!(aclmdlRICaptureTaskUpdateBegin(self.stream.0, self.group.0)) }?;
            self.has_begun = true;
        }
        Ok(self.stream)
    }
}

#[cold]
pub fn check_outside_groups(stream: &Stream) -> Result<()> {
    with(stream, |session| session.outside_groups().map(drop))
}

/// Puts the graph's replays under a communicator's health and deadline.
#[cold]
pub fn hold_watch(stream: &Stream, watch: &Arc<Watch>) -> Result<()> {
    with(stream, |session| {
        session.outside_groups()?;
        let watches = &mut session.holdings.watches;
        if !watches.iter().any(|held| Arc::ptr_eq(held, watch)) {
            watches.push(watch.clone());
        }
        Ok(())
    })
}

/// Fails the capture, for a call that was left running on another thread.
#[cold]
pub fn lose_lane(stream: &Stream, why: &Error) -> Result<()> {
    with_capture(|capture| {
        capture.lanes.lose(stream.timeline());
        capture.failure.get_or_insert_with(|| why.clone());
        Ok(())
    })
}

/// The context must be current.
pub fn record_event(stream: &Stream) -> Result<Mark> {
    with(stream, |session| {
        let capture = session.outside_groups()?;
        let lane = capture.must(|lanes| lanes.find_or_add(stream.timeline()))?;
        Ok(Mark { capture: capture.id, lane, count: capture.must(|lanes| lanes.mark(lane))? })
    })
}

/// The context must be current.
pub fn wait_for_event(stream: &Stream, mark: &Mark) -> Result<()> {
    if process::mode() != Mode::Capturing {
        return Err(only_in_capture());
    }
    with(stream, |session| {
        let capture = session.outside_groups()?;
        if capture.id != mark.capture {
            return Err(only_in_capture());
        }
        capture.must(|lanes| match lanes.find_or_add(stream.timeline())? {
            lane if lane == mark.lane => Ok(()),
            lane => lanes.wait(lane, mark.lane, mark.count),
        })
    })
}

/// Memory for a new buffer: that of one which this capture made and dropped, or else `fresh`, which is idle.
#[cold]
pub fn allocate(
    stream: &Stream,
    bytes: usize,
    purpose: Purpose,
    fresh: impl FnOnce() -> Result<(Handle, Arc<Usage>)>,
) -> Result<(Handle, Arc<Usage>)> {
    let reused = with(stream, |Session { holdings, target, .. }| {
        let Target::Capture(capture) = target else { return Ok(None) };
        // An update could give an earlier group a buffer whose memory is then still another's.
        let may_share =
            purpose == Purpose::Scratch || capture.groups.is_empty() && capture.open_group.is_none();
        let Some(lane) = capture.lanes.find(stream.timeline()).filter(|_| may_share) else { return Ok(None) };
        let is_free = |usage: &Arc<Usage>| {
            Arc::strong_count(usage) == 1 + usize::from(holdings.holds(usage))
                && holdings.is_private_to(usage, lane)
                // Another thread may have used it for real.
                && usage.stamps.lock().allow(&Access::WHOLE)
        };
        let candidates = capture.allocated.range(bytes..=bytes.saturating_mul(2));
        let mut candidates = candidates.flat_map(|(size, all)| all.iter().map(move |one| (*size, one)));
        let Some((size, found)) = candidates.find(|(_, (_, usage))| is_free(usage)) else { return Ok(None) };
        let found = found.clone();
        // The new owner comes after all uses of the old one, whichever bytes it uses.
        let whole = [Use::of_range(&found.1, Access::new(0..size, true))];
        capture.must(|lanes| lanes.order(lane, &whole, false))?;
        let group = capture.open_group.map(|_| capture.groups.len());
        holdings.add(&found.1, &whole[0].access, Place { lane, group });
        Ok(Some(found))
    })?;
    if let Some(reused) = reused {
        return Ok(reused);
    }
    let fresh = fresh()?;
    with(stream, |session| {
        if let Target::Capture(capture) = &mut session.target {
            capture.allocated.entry(bytes).or_default().push(fresh.clone());
        }
        Ok(fresh)
    })
}
