//! ACL Graph: work that is recorded once and replayed with one call.

pub(crate) mod holdings;
mod lanes;
mod session;
mod update;

pub(crate) use session::{
    Mark, allocate, check_outside_groups, hold_watch, lose_lane, record_event, record_operation,
    wait_for_event,
};
pub use update::TaskGroup;

use crate::device::Handle;
use crate::error::warn;
use crate::pool::{Member, Pool};
use crate::stream::{Hold, Usage};
use crate::sync::Mutex;
use crate::tracking::Access;
use crate::{Device, Error, Result, Stream, Use, Work, lock, process};
use holdings::Holdings;
use lanes::Lanes;
use session::{Capture, Session, Target};
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fmt, mem, thread};

/// Work that [`Stream::capture`] recorded, to be replayed with one call and little time on the host.
///
/// It keeps alive all that its work touches, so any of that may be dropped, and so may the graph while it runs.
/// Buffers stay usable: write the inputs, replay, and read the outputs, on any streams. A replay is ordered with
/// those uses like any other operation.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let (mut x, mut y) = (stream.zeros::<f32>(2)?, stream.zeros(2)?);
/// let graph = stream.capture(|| {
///     let ones = stream.filled(2, 1.0f32)?; // The graph keeps this.
///     acl::nn::add(&x, &ones, 1.0, &mut y, &stream)
/// })?;
/// for step in [1.0, 2.0] {
///     stream.upload_into(&[step, -step], &mut x)?;
///     graph.replay(&stream)?;
///     assert_eq!(stream.download(&y)?, [step + 1.0, 1.0 - step]);
/// }
/// # Ok::<(), acl::Error>(())
/// ```
pub struct Graph {
    raw: Handle,
    id: u64,
    /// Each replay counts as a write of the graph itself, since two cannot run at once.
    own: Hold,
    holdings: Holdings,
    /// What a replay does, worked out when it is first needed.
    accesses: OnceLock<Vec<(Arc<Usage>, Access)>>,
    groups: Vec<(Handle, usize)>,
    failure: Option<Error>,
    model: Option<Model>,
    /// The one whose memory it uses, which takes the vendor's graph with it when it ends.
    pool: Option<(Arc<Pool>, Member)>,
    device: Device,
}

/// The vendor's graph until it is destroyed, if there is one.
pub(crate) struct Destroyable(Mutex<Option<Handle>>);

impl Destroyable {
    /// # Safety
    ///
    /// Its context is current, its last replay has ended, and it is not used again.
    pub unsafe fn destroy(&self) -> Result<()> {
        // SAFETY: the caller's conditions, and the handle is taken.
        lock(&self.0).take().map_or(Ok(()), |raw| unsafe { call!(aclmdlRIDestroy(raw.0)) })
    }
}

/// Destroys the vendor's graph, and only then lets go of what its tasks point to.
struct Model {
    raw: Arc<Destroyable>,
    events: Vec<Handle>,
    kept: Vec<Arc<Usage>>,
}

impl Drop for Model {
    fn drop(&mut self) {
        // SAFETY: the retired list has seen the last replay end, and the events belong to this graph alone.
        let destroyed = unsafe {
            self.raw
                .destroy()
                .and_then(|()| self.events.iter().try_for_each(|event| call!(aclrtDestroyEvent(event.0))))
        };
        if let Err(error) = destroyed {
            warn(&error.prefixed("a dropped graph leaks, with all that it uses"));
            mem::forget(mem::take(&mut self.kept));
        }
    }
}

/// Catches a panic, for the caller to resume once it has taken the vendor out of its special mode.
fn guarded<R>(body: impl FnOnce() -> R) -> thread::Result<R> {
    panic::catch_unwind(AssertUnwindSafe(body))
}

fn new_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

impl Stream {
    /// Records the work that `body` queues into a [`Graph`], without running it.
    ///
    /// All that this thread queues is recorded, on this stream or any other of its [`Device`]. Each stream becomes a
    /// branch of the graph; buffers and events order the branches as usual, and they are joined at the end. Other
    /// threads are not affected, and their work runs as always.
    ///
    /// A replay does what `body` did, with the same buffers and host values. So `zeros`, `upload` and `fill` happen
    /// again on each replay: make the inputs that you will rewrite before the capture. A buffer that is made in it
    /// holds zeros until the first replay.
    ///
    /// Whatever needs the work to have run returns [`ErrorKind::NotAllowed`](crate::ErrorKind::NotAllowed): a
    /// synchronize, a download, a host callback, a replay, and a wait for an event from outside. If `body` fails or
    /// panics, the capture ends and nothing has run.
    #[doc(alias = "aclmdlRICaptureBegin", alias = "begin_capture")]
    pub fn capture(&self, body: impl FnOnce() -> Result<()>) -> Result<Graph> {
        self.capture_with(body).map(|(graph, ())| graph)
    }

    /// Like [`capture`](Self::capture), and also returns what `body` does, such as output buffers or task groups.
    pub fn capture_with<R>(&self, body: impl FnOnce() -> Result<R>) -> Result<(Graph, R)> {
        span!("capture");
        let (device, context) = (self.device(), self.device().context());
        let lanes = device.with_current(|| {
            process::check_not_capturing("another capture")?;
            self.timeline().check_health("the stream")?;
            // Nothing is freed during the capture.
            context.reclaim();
            Lanes::begin(self.timeline())
        })?;
        let (id, (groups, open_group, allocated, failure)) = (new_id(), Default::default());
        let target = Target::Capture(Capture { id, lanes, groups, open_group, allocated, failure });
        let session =
            RefCell::new(Session { context, holdings: Holdings::default(), target, recording: None });
        let outcome = session::run(&session, || guarded(body));

        let Session { holdings, target, recording: _recording, .. } = session.into_inner();
        let mut graph = Graph::around(device, id, holdings);
        let ended = context.finish(|| {
            let Target::Capture(mut capture) = target else { return Ok(()) };
            let (raw, ended) = capture.lanes.end();
            (graph.raw, graph.groups) = (raw, capture.groups);
            let raw = Arc::new(Destroyable(Mutex::new(Some(raw).filter(|raw| !raw.0.is_null()))));
            graph.model = Some(Model { raw, events: capture.lanes.events, kept: Vec::new() });
            graph.join_pool();
            context.reclaim();
            capture.failure.map_or(ended, Err)
        });
        if graph.model.is_none() {
            // The capture could not be ended, so its tasks keep their addresses.
            mem::forget(graph.holdings.release());
        }
        let value = outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))?;
        ended.map(|()| (graph, value))
    }
}

impl Graph {
    fn around(device: &Device, id: u64, holdings: Holdings) -> Self {
        let own = Hold::new(&Usage::owning(device.context(), "the graph", ()), true);
        let (raw, (accesses, groups, failure, model)) = (Handle(std::ptr::null_mut()), Default::default());
        Self { raw, id, own, holdings, accesses, groups, failure, model, pool: None, device: device.clone() }
    }

    /// Borrows another library's graph, to replay it. The crate never destroys it, and knows nothing of its buffers.
    ///
    /// # Safety
    ///
    /// `raw` is null, which is an error, or a graph of `device`'s context that outlives the result and its replays. The caller orders each replay
    /// with all other uses of the memory that the graph touches, and keeps that memory alive.
    pub unsafe fn from_raw(device: &Device, raw: acl_sys::aclmdlRI) -> Result<Self> {
        let raw = Handle::borrowed(raw, "graph")?;
        let mut graph = Self::around(device, new_id(), Holdings::default());
        graph.raw = raw;
        Ok(graph)
    }

    /// Queues one run of the graph on a stream of the [`Device`] that it was captured on.
    #[doc(alias = "aclmdlRIExecuteAsync", alias = "launch")]
    pub fn replay(&self, stream: &Stream) -> Result<()> {
        span!("replay");
        stream.device().context().check()?;
        self.device.context().check_not_gone()?;
        process::check_not_capturing("a replay")?;
        self.check_health()?;
        if *stream.device() != self.device {
            return Err(stream.invalid(format_args!("the graph was captured on another device or context")));
        }
        let watches = &self.holdings.watches;
        watches.iter().try_for_each(|watch| watch.check())?;
        let strictest = watches.iter().min_by_key(|watch| watch.limit().unwrap_or(Duration::MAX));
        let accesses = self.accesses.get_or_init(|| self.holdings.accesses());
        let held = accesses.iter().map(|(usage, access)| Use::of_range(usage, access.clone()));
        // An update may have replaced all that it held of its pool.
        let of_pool = self.pool.as_ref().map(|(_, member)| member.access(0..0, false));
        let uses: Vec<_> = held.chain([Use::of_object(self.own.usage(), true)]).chain(of_pool).collect();
        // SAFETY: the uses are those of all its tasks. Their gates stand in for the borrows.
        unsafe {
            stream.with_raw(&uses, Work::Communicating, |raw| {
                // The pool's library may have transfers on engines of its own.
                self.pool.iter().for_each(|_| crate::deadline::spreads(stream));
                let execute = || call!(aclmdlRIExecuteAsync(self.raw.0, raw));
                strictest.map_or_else(execute, |watch| {
                    watch.around(watch.limit(), stream, "a replay", |_| execute())
                })
            })
        }
        .inspect_err(|error| watches.iter().for_each(|watch| watch.note_missed(error)))
    }

    /// After its holdings have grown.
    fn join_pool(&mut self) {
        if let (None, Some(pool), Some(model)) = (&self.pool, self.holdings.pool(), &self.model) {
            pool.add_graph(&model.raw);
            self.pool = Some((pool.clone(), pool.member("the graph")));
        }
    }

    fn check_health(&self) -> Result<()> {
        self.pool.iter().try_for_each(|(pool, _)| pool.check())?;
        self.failure.as_ref().map_or(Ok(()), |failure| Err(failure.poisons("the graph")))
    }

    /// The device that it was captured on.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The `aclmdlRI`, which is valid while this handle lives, and any symmetric memory that it uses. A replay through it is not tracked.
    pub fn as_raw(&self) -> acl_sys::aclmdlRI {
        self.raw.0
    }
}

impl Drop for Graph {
    fn drop(&mut self) {
        self.accesses.take();
        let kept = self.holdings.release();
        if let Some(mut model) = self.model.take() {
            model.kept = kept;
            self.own.usage().also_own(model);
        }
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph").field("device", &self.device.index()).field("raw", &self.as_raw()).finish()
    }
}
