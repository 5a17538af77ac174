//! The streams that a capture records on, and the edges between them.
//!
//! Each stream that the closure uses is stood in for by a lane, a vendor stream of the capture's own. The user's
//! streams are never in the vendor's capture mode, so other threads, and the crate's own events and queries, go on
//! using them. Lanes are ordered by the same stamps as streams are, counted apart.

use super::holdings::{Key, key_of};
use crate::device::{Context, Handle};
use crate::stream::{Plug, Timeline};
use crate::tracking::{Known, Point, Progress, Stamps};
use crate::{Result, Use, lock};
use std::collections::HashMap;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// A lane's index. Nothing on a lane runs during the capture.
struct Id(usize);

impl Progress for Id {
    fn may_be_held_up(&self) -> bool {
        true
    }

    fn completed(&self) -> u64 {
        0
    }

    fn succeeded(&self) -> u64 {
        0
    }
}

struct Fence {
    event: Handle,
    count: u64,
    known: Known<Id>,
    behind_peer: bool,
}

struct Lane {
    id: Arc<Id>,
    stands_for: Arc<Timeline>,
    raw: Handle,
    issued: u64,
    known: Known<Id>,
    /// By rising count.
    fences: Vec<Fence>,
    has_communicated: bool,
    /// Another thread may yet queue work on it.
    is_lost: bool,
}

/// The first lane is where the capture begins and ends. The context is current in every method.
pub struct Lanes {
    context: Arc<Context>,
    lanes: Vec<Lane>,
    stamps: HashMap<Key, Stamps<Id>>,
    /// A captured event cannot be used outside, so these are new, and go with the graph.
    pub events: Vec<Handle>,
}

/// A stream that is idle and captures nothing.
pub fn spare_stream(context: &Context) -> Result<Handle> {
    let (spare, mut raw) = (lock(&context.spare_streams).pop(), ptr::null_mut());
    // SAFETY: the pointer is valid.
    spare.map_or_else(|| unsafe { call!(aclrtCreateStream(&mut raw)) }.map(|()| Handle(raw)), Ok)
}

/// Keeps a stream for the next capture, unless what was done on it failed.
pub fn return_stream(context: &Context, stream: Handle, is_sound: bool) -> Result<()> {
    if is_sound {
        lock(&context.spare_streams).push(stream);
        return Ok(());
    }
    // SAFETY: the stream is ours, and is not used again.
    unsafe { call!(aclrtDestroyStream(stream.0)) }
}

impl Lanes {
    pub fn begin(origin: &Arc<Timeline>) -> Result<Self> {
        let context = origin.context.clone();
        let mut lanes = Self { context, lanes: Vec::new(), stamps: HashMap::new(), events: Vec::new() };
        let raw = lanes.add(origin)?;
        // The other modes only forbid blocking copies, some of which we need and none of which can race.
        // SAFETY: the stream is ours.
        let begun = unsafe { call!(aclmdlRICaptureBegin(raw.0, acl_sys::ACL_MODEL_RI_CAPTURE_MODE_RELAXED)) };
        begun.inspect_err(|_| drop(return_stream(&lanes.context, raw, false)))?;
        Ok(lanes)
    }

    fn add(&mut self, stream: &Arc<Timeline>) -> Result<Handle> {
        let (raw, id) = (spare_stream(&self.context)?, Arc::new(Id(self.lanes.len())));
        let (issued, known, fences, has_communicated) = Default::default();
        self.lanes.push(Lane {
            id,
            stands_for: stream.clone(),
            raw,
            issued,
            known,
            fences,
            has_communicated,
            is_lost: false,
        });
        Ok(raw)
    }

    fn may_branch(&self) -> bool {
        self.context.streams_made.load(Relaxed) > 1
    }

    /// The lane of a stream, if it has one yet.
    pub fn find(&self, stream: &Arc<Timeline>) -> Option<usize> {
        self.lanes.iter().position(|lane| Arc::ptr_eq(&lane.stands_for, stream))
    }

    /// A new lane branches off at the start of the graph, if that was marked.
    pub fn find_or_add(&mut self, stream: &Arc<Timeline>) -> Result<usize> {
        if self.lanes[0].issued == 0 && self.may_branch() {
            self.fence_after(0, 0)?;
        }
        if let Some(lane) = self.find(stream) {
            return Ok(lane);
        }
        self.add(stream)?;
        let lane = self.lanes.len() - 1;
        self.wait(lane, 0, 0).map(|()| lane)
    }

    /// What is queued on this stream's lane after the capture never runs.
    pub fn lose(&mut self, stream: &Arc<Timeline>) {
        self.find(stream).into_iter().for_each(|lane| self.lanes[lane].is_lost = true);
    }

    pub fn raw(&self, lane: usize) -> Handle {
        self.lanes[lane].raw
    }

    /// The earliest fence after operation `count` of a lane.
    fn fence_after(&mut self, lane: usize, count: u64) -> Result<&Fence> {
        let lane = &mut self.lanes[lane];
        let at = lane.fences.partition_point(|fence| fence.count < count);
        if at == lane.fences.len() {
            let event = self.context.new_event(false)?;
            self.events.push(event);
            // SAFETY: the event and the stream are ours.
            unsafe { call!(aclrtRecordEvent(event.0, lane.raw.0)) }?;
            let (count, known, behind_peer) = (lane.issued, lane.known.clone(), lane.has_communicated);
            lane.fences.push(Fence { event, count, known, behind_peer });
        }
        Ok(&lane.fences[at])
    }

    /// Marks the end of a lane's work so far, and gives its count.
    pub fn mark(&mut self, lane: usize) -> Result<u64> {
        self.fence_after(lane, self.lanes[lane].issued).map(|fence| fence.count)
    }

    /// Makes `lane` wait for operation `count` of `other`. The wait counts as an operation.
    pub fn wait(&mut self, lane: usize, other: usize, count: u64) -> Result<()> {
        let fence = self.fence_after(other, count)?;
        let (event, count, known, behind_peer) =
            (fence.event, fence.count, fence.known.clone(), fence.behind_peer);
        // A lane that has not joined the capture yet can record nothing.
        if behind_peer && self.lanes[lane].issued > 0 {
            self.before_communicating(lane)?;
        }
        let point = Point { stream: self.lanes[other].id.clone(), count };
        let lane = &mut self.lanes[lane];
        // SAFETY: the event and the stream are ours.
        unsafe { call!(aclrtStreamWaitEvent(lane.raw.0, event.0)) }?;
        lane.known.waited(&lane.id, &point, &known);
        lane.has_communicated |= behind_peer;
        lane.issued += 1;
        Ok(())
    }

    /// Makes `lane` wait for all the work of the others.
    pub fn wait_for_all(&mut self, lane: usize) -> Result<()> {
        for other in (0..self.lanes.len()).filter(|other| *other != lane) {
            let point = Point { stream: self.lanes[other].id.clone(), count: self.lanes[other].issued };
            if !self.lanes[lane].known.covers(&point) {
                self.wait(lane, other, point.count)?;
            }
        }
        Ok(())
    }

    /// As on a stream, a fence that was recorded later would land behind the wait for a peer.
    pub fn before_communicating(&mut self, lane: usize) -> Result<()> {
        if self.may_branch() {
            self.mark(lane)?;
        }
        self.lanes[lane].has_communicated = true;
        Ok(())
    }

    /// Orders an operation after those that conflict with it, and gives the stream to queue it on.
    pub fn order(&mut self, lane: usize, uses: &[Use<'_>], may_wait_for_peer: bool) -> Result<Handle> {
        for used in uses {
            while let Some(point) = self.stamps.get(&key_of(used.usage)).and_then(|stamps| {
                stamps.obstacle(&used.access, &self.lanes[lane].id, &self.lanes[lane].known)
            }) {
                self.wait(lane, point.stream.0, point.count)?;
            }
        }
        if may_wait_for_peer {
            self.before_communicating(lane)?;
        }
        let lane = &mut self.lanes[lane];
        lane.issued += 1;
        for used in uses {
            // Nothing is in the way any more.
            let _ = self.stamps.entry(key_of(used.usage)).or_default().stamp(
                &used.access,
                &lane.id,
                lane.issued,
                &lane.known,
            );
        }
        Ok(lane.raw)
    }

    /// Joins the lanes and ends the capture. It gives a graph even after an error, if the vendor made one.
    pub fn end(&mut self) -> (Handle, Result<()>) {
        // The vendor wants each lane to end in a record that the first has waited for.
        let joined = (1..self.lanes.len()).try_for_each(|lane| self.wait(0, lane, self.lanes[lane].issued));
        let mut graph = ptr::null_mut();
        // SAFETY: the stream is capturing, and the pointer is valid.
        let mut end = || unsafe { call!(aclmdlRICaptureEnd(self.lanes[0].raw.0, &mut graph)) };
        // A failure may have left the capture open, with tasks that hold the buffers. If not, this one is refused.
        let mut outcome = joined.and(end().inspect_err(|_| drop(end())));
        let is_sound = outcome.is_ok();
        for lane in self.lanes.drain(..) {
            let rid = if lane.is_lost {
                Plug::new().and_then(|plug| plug.insert(lane.raw))
            } else {
                return_stream(&self.context, lane.raw, is_sound)
            };
            outcome = outcome.and(rid);
        }
        (Handle(graph), outcome)
    }
}
