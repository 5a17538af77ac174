//! Task groups: kernels of a graph whose arguments can be replaced.

use super::holdings::Place;
use super::lanes::{return_stream, spare_stream};
use super::session::{self, Session, Target, Update};
use super::{Graph, guarded};
use crate::device::Handle;
use crate::sync::Mutex;
use crate::tracking::Access;
use crate::{Error, Result, Stream, lock, process};
use std::cell::RefCell;
use std::sync::OnceLock;
use std::{panic, ptr};

/// Some kernels of a [`Graph`] that [`Graph::update`] can replace. It comes from [`Stream::task_group`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskGroup {
    graph: u64,
    index: usize,
}

impl Stream {
    /// During a [capture](Self::capture), marks the kernels and operators that `body` queues on this stream, so that
    /// [`Graph::update`] can replace them.
    ///
    /// A group holds nothing else: no copy, `zeros` or event. So it starts by waiting for the work of the capture's
    /// other streams.
    #[doc(alias = "aclmdlRICaptureTaskGrpBegin")]
    pub fn task_group(&self, body: impl FnOnce() -> Result<()>) -> Result<TaskGroup> {
        self.device().with_current(|| {
            let (lane, raw) = session::with(self, |session| {
                let capture = session.outside_groups()?;
                let lane = capture.must(|lanes| lanes.find_or_add(self.timeline()))?;
                capture.must(|lanes| lanes.wait_for_all(lane))?;
                let raw = capture.lanes.raw(lane);
                // SAFETY: the stream is capturing.
                unsafe { call!(aclmdlRICaptureTaskGrpBegin(raw.0)) }?;
                capture.open_group = Some(lane);
                Ok((lane, raw))
            })?;
            let outcome = guarded(body);
            let group = self.device().context().finish(|| {
                let mut group = ptr::null_mut();
                // SAFETY: the stream is ours until the capture ends, and the pointer is valid.
                unsafe { call!(aclmdlRICaptureTaskGrpEnd(raw.0, &mut group)) }.map(|()| Handle(group))
            });
            let ended = session::with_capture(|capture| {
                capture.open_group = None;
                let group = capture.must(|_| group)?;
                capture.groups.push((group, lane));
                Ok(TaskGroup { graph: capture.id, index: capture.groups.len() - 1 })
            });
            outcome.unwrap_or_else(|payload| panic::resume_unwind(payload)).and(ended)
        })
    }
}

impl Graph {
    /// Replaces the tasks of a group with those that `body` queues, for instance to pass other scalars, shapes or
    /// buffers. They must be as many as before, and each run on the same kind of core. An operator may
    /// choose other kernels for other shapes.
    ///
    /// It waits on the host for the replays queued so far, for any other update in the process, and for
    /// this one. The graph then keeps the new buffers
    /// alive, and no longer those that only the old tasks used. If it fails after the first task was taken, the graph
    /// is poisoned.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// let stream = acl::Device::new(0)?.stream()?;
    /// let (x, mut y) = (stream.upload(&[1.0f32, 2.0])?, stream.zeros(2)?);
    /// let (mut graph, group) =
    ///     stream.capture_with(|| stream.task_group(|| acl::nn::add(&x, &x, 1.0, &mut y, &stream)))?;
    ///
    /// graph.update(group, || acl::nn::add(&x, &x, 9.0, &mut y, &stream))?;
    /// graph.replay(&stream)?;
    /// assert_eq!(stream.download(&y)?, [10.0, 20.0]);
    /// # Ok::<(), acl::Error>(())
    /// ```
    #[doc(alias = "aclmdlRICaptureTaskUpdateBegin")]
    pub fn update(&mut self, group: TaskGroup, body: impl FnOnce() -> Result<()>) -> Result<()> {
        /// The vendor takes one update at a time.
        static TURN: Mutex<()> = Mutex::new(());
        span!("update");
        let device = self.device.clone();
        let context = device.context();
        device.with_current(|| {
            process::check_not_capturing("an update")?;
            // The pool cannot destroy the vendor's graph meanwhile.
            let recording = self.pool.as_ref().map(|(pool, _)| pool.record()).transpose()?;
            self.check_health()?;
            let found = self.groups.get(group.index).filter(|_| group.graph == self.id);
            let &(raw, lane) =
                found.ok_or_else(|| Error::invalid("the task group is of another graph".into()))?;
            self.own.usage().settle(&Access::WHOLE)?;

            let (turn, stream) = (lock(&TURN), spare_stream(context)?);
            let place = Place { lane, group: Some(group.index) };
            let update = Update { of: &self.holdings, place, group: raw, stream, has_begun: false };
            let session = RefCell::new(Session {
                context,
                holdings: Default::default(),
                target: Target::Update(update),
                recording,
            });
            let outcome = session::run(&session, || guarded(body));
            let Session { holdings: new, target, recording: _recording, .. } = session.into_inner();
            let has_begun = matches!(target, Target::Update(Update { has_begun: true, .. }));
            drop(target);

            let ended = context.finish(|| {
                // SAFETY: the stream is ours.
                let end = || unsafe {
                    let advice = "An update needs as many tasks as its group has, on the same kinds of core.";
                    call!(aclmdlRICaptureTaskUpdateEnd(stream.0))
                        .map_err(|error| error.advised(advice))
                        .and(call!(aclrtSynchronizeStream(stream.0)))
                };
                let ended = if has_begun { end() } else { Ok(()) };
                let returned = return_stream(context, stream, ended.is_ok());
                ended.and(returned)
            });
            drop(turn);
            let failure = match &outcome {
                Ok(outcome) => outcome.clone().and(ended).err(),
                Err(_) => Some(Error::new(crate::ErrorKind::Other, "an update panicked")),
            };
            if has_begun {
                self.accesses = OnceLock::new();
                match &failure {
                    None => self.holdings.replace_group(place, &new),
                    Some(_) => self.holdings.merge(place, &new),
                }
                self.failure = failure.clone();
                self.join_pool();
            }
            if let Err(payload) = outcome {
                panic::resume_unwind(payload);
            }
            let empty = || (!has_begun).then(|| Error::invalid("the update queued no task".into()));
            failure.or_else(empty).map_or(Ok(()), Err)
        })
    }
}
