//! Open captures: the streams in each, and the tasks and edges recorded so far.

use super::mode::{Mode, this_thread};
use super::replay::{Lane, Node, Plan, Slot};
use super::{
    GRAPHS, GROUP_STATUS, Graph, INTERNAL, INVALIDATED, NOT_CAPTURING, STREAM_CAPTURED, TASK_TYPE, group,
};
use crate::status::{ACL_INVALID, Failure, Out, RT_INVALID, Status, UNSUPPORTED, failure, out};
use crate::stream::{self, Stream, Task};
use crate::{device, lock};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

const UNJOINED: i32 = 107025;
const DEFAULT_STREAM: i32 = 107031;
const CONFLICT: i32 = 107032;
const GROUP_INTERRUPTED: i32 = 107034;
const NOT_THE_ORIGIN: i32 = 107036;
const WRONG_THREAD: i32 = 107038;

pub(super) struct Capture {
    graph: usize,
    pub context: usize,
    pub thread: u64,
    mode: Mode,
    /// The first is the stream that began the capture.
    lanes: Vec<Lane>,
    /// For each record, whether a wait follows it.
    waited: Vec<bool>,
    /// Each event's latest record.
    events: BTreeMap<usize, usize>,
    /// The kernels of each lane that has a task group open.
    groups: BTreeMap<usize, Vec<Arc<Slot>>>,
    /// Fails every task group that ends after it.
    group_error: Option<Failure>,
    invalidated: bool,
}

static CAPTURES: Mutex<Vec<Capture>> = Mutex::new(Vec::new());

/// The capture that a stream is in, and its lane there.
fn find(captures: &[Capture], stream: usize) -> Option<(usize, usize)> {
    let lane = |capture: &Capture| capture.lanes.iter().position(|lane| lane.stream == stream);
    captures.iter().enumerate().find_map(|(index, capture)| Some((index, lane(capture)?)))
}

fn locate(captures: &[Capture], stream: usize) -> Status<(usize, usize)> {
    find(captures, stream).ok_or_else(|| failure(NOT_CAPTURING, "the stream is not capturing"))
}

fn with_lane<T>(stream: &Stream, change: impl FnOnce(&mut Capture, usize) -> Status<T>) -> Status<T> {
    let mut captures = lock(&CAPTURES);
    let (index, lane) = locate(&captures, stream.handle)?;
    change(&mut captures[index], lane)
}

pub fn holds_stream(stream: usize) -> bool {
    find(&lock(&CAPTURES), stream).is_some()
}

pub fn holds_event(event: usize) -> bool {
    lock(&CAPTURES).iter().any(|capture| capture.events.contains_key(&event))
}

pub(super) fn strictest(keep: impl Fn(&Capture) -> bool) -> Option<Mode> {
    lock(&CAPTURES).iter().filter(|capture| keep(capture)).map(|capture| capture.mode).min()
}

pub(super) fn abandon_all_of(context: usize) {
    lock(&CAPTURES).retain(|capture| capture.context != context);
}

impl Capture {
    /// While a task group is open, the whole capture takes only that group's kernels.
    fn admit(&mut self, lane: usize, is_kernel: bool) -> Status {
        let error = match self.groups.contains_key(&lane) {
            true if !is_kernel => failure(TASK_TYPE, "a task group holds only AI-core tasks"),
            false if !self.groups.is_empty() => {
                failure(GROUP_INTERRUPTED, "another stream of the capture has a task group open")
            }
            _ => return Ok(()),
        };
        Err(self.group_error.insert(error).clone())
    }

    /// A record or wait that fails invalidates the capture.
    fn push_edge(&mut self, lane: usize, node: Node) -> Status {
        self.admit(lane, false).inspect_err(|_| self.invalidated = true)?;
        self.lanes[lane].nodes.push(node);
        Ok(())
    }

    fn join(&mut self, stream: &Stream) -> Status<usize> {
        require!(!self.invalidated, INTERNAL, "the capture was invalidated");
        self.lanes.push(Lane::new(stream).inspect_err(|_| self.invalidated = true)?);
        Ok(self.lanes.len() - 1)
    }

    fn finish(self) -> Status<Plan> {
        let is_own = self.mode == Mode::Relaxed || self.thread == this_thread();
        require!(is_own, WRONG_THREAD, "another thread began the capture");
        require!(!self.invalidated, INVALIDATED, "an earlier failure invalidated the capture");
        require!(self.groups.is_empty(), GROUP_STATUS, "a task group is open");
        for lane in &self.lanes[1..] {
            require!(
                matches!(lane.nodes.last(), Some(&Node::Record(edge)) if self.waited[edge]),
                UNJOINED,
                "stream {:#x} does not end with a record that another stream waits for",
                lane.stream
            );
        }
        Ok(Plan::new(self.graph, self.lanes, self.waited.len()))
    }
}

/// Takes the task if the stream is capturing, and otherwise gives it back.
pub fn intercept(stream: &Stream, task: Task) -> Status<Option<Task>> {
    let mut captures = lock(&CAPTURES);
    let Some((index, lane)) = find(&captures, stream.handle) else { return Ok(Some(task)) };
    let capture = &mut captures[index];
    capture.admit(lane, task.kind.is_kernel())?;
    let slot = Arc::new(Slot::new(capture.graph, task));
    if let Some(group) = capture.groups.get_mut(&lane) {
        group.push(slot.clone());
    }
    capture.lanes[lane].nodes.push(Node::Task(slot));
    Ok(None)
}

/// Records an Ex event on a capturing stream.
pub fn record(event: usize, stream: &Stream) -> Status {
    let mut captures = lock(&CAPTURES);
    let (index, lane) = locate(&captures, stream.handle)?;
    let edge = captures[index].waited.len();
    captures[index].push_edge(lane, Node::Record(edge))?;
    captures.iter_mut().for_each(|capture| _ = capture.events.remove(&event));
    captures[index].events.insert(event, edge);
    captures[index].waited.push(false);
    Ok(())
}

/// Waits for an event of an open capture, which the stream thereby joins. False if the event is in none.
pub fn wait(event: usize, stream: &Stream) -> Status<bool> {
    let mut captures = lock(&CAPTURES);
    let Some(index) = captures.iter().position(|capture| capture.events.contains_key(&event)) else {
        return Ok(false);
    };
    require!(!is_default(stream)?, DEFAULT_STREAM, "the default stream cannot join a capture");
    stream.check_usable()?;
    let lane = match find(&captures, stream.handle) {
        Some((own, lane)) if own == index => lane,
        Some((own, _)) => {
            (captures[own].invalidated, captures[index].invalidated) = (true, true);
            return Err(failure(CONFLICT, "the event and the stream are in different captures"));
        }
        None => captures[index].join(stream)?,
    };
    let capture = &mut captures[index];
    let edge = capture.events[&event];
    capture.push_edge(lane, Node::Wait(edge))?;
    capture.waited[edge] = true;
    Ok(true)
}

fn is_default(stream: &Stream) -> Status<bool> {
    Ok(device::current()?.default_stream == stream.handle)
}

/// The calls of a capture take no null for the default stream.
pub(super) fn named(handle: usize) -> Status<Arc<Stream>> {
    require!(handle != 0, ACL_INVALID, "the stream is null");
    stream::owned(handle)
}

fn origin(handle: usize) -> Status<Arc<Stream>> {
    let stream = named(handle)?;
    require!(!is_default(&stream)?, UNSUPPORTED, "the default stream cannot be captured");
    Ok(stream)
}

api! {
    fn aclmdlRICaptureBegin(stream: usize, mode: u32) {
        let (stream, mode) = (origin(stream)?, Mode::new(mode)?);
        stream.check_usable()?;
        let mut captures = lock(&CAPTURES);
        require!(find(&captures, stream.handle).is_none(), STREAM_CAPTURED, "the stream is capturing already");
        let (lanes, context) = (vec![Lane::new(&stream)?], stream.context);
        let graph = GRAPHS.insert(|_| Graph { context, plan: Mutex::default(), launches: Default::default() });
        let (waited, events, groups, group_error, invalidated) = Default::default();
        let thread = this_thread();
        captures.push(Capture { graph, context, thread, mode, lanes, waited, events, groups, group_error, invalidated });
        Ok(())
    }

    fn aclmdlRICaptureEnd(stream: usize, place: Out<usize>) {
        let stream = origin(stream)?;
        let mut captures = lock(&CAPTURES);
        let (index, lane) = locate(&captures, stream.handle)?;
        let place = place.ok_or_else(|| failure(RT_INVALID, "the output pointer is null"))?.write(0);
        require!(lane == 0, NOT_THE_ORIGIN, "another stream began the capture");
        let capture = captures.swap_remove(index);
        let graph = capture.graph;
        let plan = capture.finish().inspect_err(|_| super::destroy(graph))?;
        *lock(&GRAPHS.get(graph)?.plan) = Some(Arc::new(plan));
        *place = graph;
        Ok(())
    }

    fn aclmdlRICaptureGetInfo(stream: usize, status: Out<u32>, graph: Out<usize>) {
        const NONE: u32 = 0;
        // An invalidated capture is ACTIVE too: the runtime marks the graph, and reads the stream.
        const ACTIVE: u32 = 1;
        require!(stream != 0, ACL_INVALID, "the stream is null");
        require!(status.is_some() || graph.is_some(), ACL_INVALID, "both output pointers are null");
        let (stream, captures) = (stream::any(stream)?, lock(&CAPTURES));
        let found = find(&captures, stream.handle).map(|(index, _)| captures[index].graph);
        status.map(|status| status.write(found.map_or(NONE, |_| ACTIVE)));
        graph.map(|graph| graph.write(found.unwrap_or(0)));
        Ok(())
    }

    fn aclmdlRICaptureTaskGrpBegin(stream: usize) {
        with_lane(&*named(stream)?, |capture, lane| {
            require!(!capture.groups.contains_key(&lane), GROUP_STATUS, "a task group is open already");
            // The runtime queues filler tasks first, which another stream's group refuses.
            capture.admit(lane, true)?;
            capture.groups.insert(lane, Vec::new());
            Ok(())
        })
    }

    fn aclmdlRICaptureTaskGrpEnd(stream: usize, place: Out<usize>) {
        let place = out(place)?;
        with_lane(&*named(stream)?, |capture, lane| {
            let slots = capture.groups.remove(&lane).ok_or_else(|| failure(GROUP_STATUS, "no task group is open"))?;
            capture.group_error.clone().map_or(Ok(()), Err)?;
            require!(!capture.invalidated, INVALIDATED, "an earlier failure invalidated the capture");
            place.write(group::create(capture.graph, slots));
            Ok(())
        })
    }
}
