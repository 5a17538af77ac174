//! A finished graph, and running it: each captured stream has a thread, and is an actor of the checker.

use crate::handles::Id;
use crate::order::{self, Actor, Clock, History, Step, Use};
use crate::stall::Awaited;
use crate::status::{Failure, Status, failure};
use crate::stream::wait::{Halt, Watched};
use crate::stream::{self, Stream, Task};
use crate::{lock, schedule};
use std::sync::{Arc, Mutex};
use std::{panic, thread};

/// What the launch stream reports, whichever task failed.
const REPLAY_FAILED: i32 = 507011;

/// The place of a task in a graph. An update replaces the task.
pub struct Slot {
    graph: usize,
    task: Mutex<Task>,
    history: History,
}

fn named_for(graph: usize, task: Task) -> Task {
    Task { call: format!("{} in graph {graph:#x}", task.call).into(), ..task }
}

impl Slot {
    pub fn new(graph: usize, task: Task) -> Self {
        Self { graph, task: Mutex::new(named_for(graph, task)), history: History::default() }
    }

    fn record(&self, step: &Step, how: Use) {
        self.history.record(step, how, 0..1, &format_args!("a task of graph {:#x}", self.graph));
    }

    pub fn replace(&self, step: &Step, task: Task) {
        self.record(step, Use::Write);
        *lock(&self.task) = named_for(self.graph, task);
    }
}

impl Drop for Slot {
    /// An update must be known to be over, as a replay is once the destroy has waited for it.
    fn drop(&mut self) {
        self.record(&Step::on_host(), Use::Free);
    }
}

pub enum Node {
    Task(Arc<Slot>),
    /// Both name an edge by its index.
    Record(usize),
    Wait(usize),
}

/// What one stream added to a capture.
pub struct Lane {
    pub stream: usize,
    pub nodes: Vec<Node>,
    /// The runtime keeps a stream of its own for each.
    internal: Id,
}

impl Lane {
    pub fn new(stream: &Stream) -> Status<Self> {
        Ok(Self { stream: stream.handle, nodes: Vec::new(), internal: stream::reserve(stream.device)? })
    }
}

pub struct Plan {
    graph: usize,
    /// Each with its actor.
    lanes: Vec<(Lane, Actor)>,
    edges: usize,
    /// Replays must not overlap, so each counts as a write.
    history: History,
    /// As of the end of the last replay. A running one holds the lock.
    clock: Mutex<Clock>,
}

/// What the lanes of one replay share.
struct Progress {
    /// The clock of each record that was reached.
    edges: Vec<Option<Clock>>,
    /// It ends the replay.
    failure: Option<Failure>,
}

impl Plan {
    pub fn new(graph: usize, lanes: Vec<Lane>, edges: usize) -> Self {
        let lanes = lanes.into_iter().map(|lane| (lane, order::new_actor())).collect();
        Self { graph, lanes, edges, history: History::default(), clock: Mutex::default() }
    }

    /// No replay is left, but the host must also know that.
    pub fn note_destroy(&self) {
        self.history.record(&Step::on_host(), Use::Free, 0..1, &format_args!("graph {:#x}", self.graph));
    }

    /// Runs as one task of the launch stream, whose thread takes the first lane.
    pub fn replay(&self, step: &mut Step) -> Status {
        self.history.record(step, Use::Write, 0..1, &format_args!("graph {:#x}", self.graph));
        let mut last = lock(&self.clock);
        step.clock.join(&last);
        let progress = Watched::new(Progress { edges: vec![None; self.edges], failure: None });
        let (start, halt, device) = (step.clock.clone(), &step.halt, step.device);
        let fail = |error| progress.change(|progress| _ = progress.failure.get_or_insert(error));
        let run = |(lane, actor): &(Lane, Actor)| {
            let mut clock = start.clone();
            run_lane(lane, (*actor, device), &mut clock, &progress, halt).unwrap_or_else(fail);
            clock
        };
        thread::scope(|scope| {
            let spawn = |lane| {
                let spawned = thread::Builder::new().spawn_scoped(scope, move || run(lane));
                spawned.map_err(|error| fail(failure(REPLAY_FAILED, error.to_string()))).ok()
            };
            let others: Vec<_> = self.lanes[1..].iter().filter_map(spawn).collect();
            step.clock.join(&run(&self.lanes[0]));
            for other in others {
                step.clock.join(&other.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
            }
        });
        *last = step.clock.clone();
        progress.read(|progress| progress.failure.clone()).map_or(Ok(()), Err)
    }
}

impl Drop for Plan {
    fn drop(&mut self) {
        self.lanes.iter().for_each(|(_, actor)| order::free_actor(*actor, &lock(&self.clock)));
    }
}

fn run_lane(
    lane: &Lane,
    (actor, device): (Actor, i32),
    clock: &mut Clock,
    progress: &Watched<Progress>,
    halt: &Arc<Halt>,
) -> Status {
    for node in &lane.nodes {
        if halt.is_set() || progress.read(|progress| progress.failure.is_some()) {
            break;
        }
        match node {
            Node::Task(slot) => {
                let Task { call, work, .. } = lock(&slot.task).clone();
                schedule::delay(device, ("lane", lane.internal.number));
                let mut step =
                    Step::on_stream(actor, (lane.stream, device), call, std::mem::take(clock), halt.clone());
                slot.record(&step, Use::Read);
                let result = work(&mut step).map_err(|error| {
                    failure(REPLAY_FAILED, format!("{step} failed with {}: {}", error.code, error.text))
                });
                order::shared::settle(&mut step.clock);
                *clock = step.clock;
                result?;
            }
            Node::Record(edge) => progress.change(|progress| progress.edges[*edge] = Some(clock.clone())),
            Node::Wait(edge) => {
                let reached = |progress: &mut Progress| {
                    progress.edges[*edge].clone().or(progress.failure.as_ref().map(|_| Clock::default()))
                };
                // The lane that it waits for tells why it does not go on.
                clock.join(&progress.wait(halt, None, || Awaited::WORK, reached)?);
            }
        }
    }
    Ok(())
}
