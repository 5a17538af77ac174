//! Random programs over several streams, threads and devices must compute what the same steps compute one after
//! another on the host, with no race.

use crate::support::*;
use acl::{Device, DeviceBuffer, Event, Graph, Rect, Stream};
use hccl::{Comm, Op, World};
use proptest::prelude::*;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::{mem, thread};

const LEN: usize = 64;
/// The device of each variable that holds a buffer.
const HOMES: [usize; 5] = [0, 0, 0, 1, 1];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Fill,
    Upload,
    Copy,
    EverySecond,
    ThroughNewBuffer,
    ThroughPinned,
    Launch,
    AllReduce,
    Join,
}

/// Work from the start of one buffer to a slice of another.
#[derive(Clone, Debug)]
struct Operation {
    kind: Kind,
    stream: usize,
    backwards: bool,
    range: Range<usize>,
    value: i32,
}

#[derive(Clone, Debug)]
enum Action {
    Run(Operation),
    Capture(Vec<Operation>),
    Replay,
    Record,
    Wait,
    Check,
    NewBuffer,
    NewStream,
    EndGraph,
    Trim,
}

#[derive(Clone, Debug)]
struct Step {
    action: Action,
    /// Two different variables.
    pair: [usize; 2],
    stream: usize,
    /// Whether what the step lets go of is forgotten, not dropped.
    forgets: bool,
}

fn operation() -> impl Strategy<Value = Operation> {
    use Kind::*;
    let kinds =
        vec![Fill, Upload, Copy, EverySecond, ThroughNewBuffer, ThroughPinned, Launch, AllReduce, Join];
    (prop::sample::select(kinds), 0..3usize, any::<bool>(), 0..LEN, 0..12usize, -2..1000).prop_map(
        |(kind, stream, backwards, start, len, value)| Operation {
            kind,
            stream,
            backwards,
            range: start..LEN.min(start + len),
            value,
        },
    )
}

fn steps(may_forget: bool) -> impl Strategy<Value = Vec<Step>> {
    let action = prop_oneof![
        30 => operation().prop_map(Action::Run),
        3 => prop::collection::vec(operation(), 0..8).prop_map(Action::Capture),
        6 => Just(Action::Replay),
        2 => Just(Action::Record),
        2 => Just(Action::Wait),
        2 => Just(Action::Check),
        3 => Just(Action::NewBuffer),
        1 => prop::sample::select(vec![Action::NewStream, Action::EndGraph, Action::Trim]),
    ];
    let step = (action, 0..HOMES.len(), 1..HOMES.len(), 0..3usize, 0..4).prop_map(
        move |(action, a, on, stream, n)| Step {
            action,
            pair: [a, (a + on) % HOMES.len()],
            stream,
            forgets: may_forget && n == 0,
        },
    );
    prop::collection::vec(step, 0..200)
}

/// What an allocation must hold. A graph keeps it after its variable has moved on.
type Model = Arc<Mutex<Vec<i32>>>;

impl Operation {
    /// The sequential model.
    fn on_host(&self, models: &[Model; 2]) {
        let from = models[usize::from(self.backwards)].lock().unwrap().clone();
        let mut to = models[usize::from(!self.backwards)].lock().unwrap();
        for (at, to) in to[self.range.clone()].iter_mut().enumerate() {
            *to = match self.kind {
                Kind::Fill => self.value,
                Kind::Upload => self.value + at as i32,
                Kind::EverySecond => from[2 * at],
                Kind::Launch => from[at] + 1,
                Kind::Join => *to,
                _ => from[at],
            };
        }
    }

    /// Only copies go between devices.
    fn between(mut self, pair: [usize; 2]) -> Self {
        if HOMES[pair[0]] != HOMES[pair[1]] && matches!(self.kind, Kind::Launch | Kind::AllReduce) {
            self.kind = Kind::Copy;
        }
        self
    }

    fn queue(
        &self,
        [a, b]: [&mut DeviceBuffer<i32>; 2],
        streams: &Streams,
        comms: &[Comm; 2],
    ) -> acl::Result<()> {
        let (source, target) = if self.backwards { (b, a) } else { (a, b) };
        let (len, near, far) = (self.range.len(), target.device().index(), source.device().index());
        let (stream, other) = (&streams[near][self.stream], &streams[far][(self.stream + 1) % 3]);
        let (from, mut to) = (source.slice(..len)?, target.slice_mut(self.range.clone())?);
        match self.kind {
            Kind::Fill => stream.fill(&mut to, self.value),
            Kind::Upload => stream.upload_into(&Vec::from_iter((self.value..).take(len)), &mut to),
            Kind::Copy => stream.copy(&from, &mut to),
            Kind::EverySecond => other.copy_2d(source, &mut to, Rect::new(len, 1).source_pitch(2)),
            Kind::ThroughNewBuffer => stream.copy(&other.duplicate(&from)?, &mut to),
            Kind::ThroughPinned => {
                let mut pinned = stream.device().pinned(len)?;
                other.copy(&from, &mut pinned).and_then(|()| stream.copy(&pinned, &mut to))
            }
            // SAFETY: both slices have that many elements.
            Kind::Launch => unsafe { test_kernels::increment(&from, &mut to, len as u32, 1, stream) },
            Kind::AllReduce => comms[near].all_reduce(&from, &mut to, Op::Sum, stream),
            Kind::Join => stream.join(&streams[near][self.range.start % 3]),
        }
    }
}

type Streams = [[Stream; 3]; 2];

struct Captured {
    graph: Graph,
    pair: [usize; 2],
    models: [Model; 2],
    operations: Vec<Operation>,
}

/// What the threads share. They take a variable under its lock, as a program must to get `&mut`.
struct Shared {
    variables: [Mutex<(DeviceBuffer<i32>, Model)>; HOMES.len()],
    graphs: [Mutex<Option<Arc<Captured>>>; 3],
    events: [Mutex<Option<Event>>; 2],
    comms: [Comm; 2],
}

fn fresh(stream: &Stream, value: i32) -> acl::Result<(DeviceBuffer<i32>, Model)> {
    Ok((stream.filled(LEN, value)?, Arc::new(Mutex::new(vec![value; LEN]))))
}

impl Step {
    fn let_go<T>(&self, old: T) {
        if self.forgets {
            mem::forget(old);
        }
    }

    fn run(&self, shared: &Shared, streams: &mut Streams) -> acl::Result<()> {
        let graph = &shared.graphs[self.pair[0] % 3];
        let replayed = graph.lock().unwrap().clone().filter(|_| matches!(self.action, Action::Replay));
        let pair = replayed.as_ref().map_or(self.pair, |captured| captured.pair);
        let mut guards =
            [pair[0].min(pair[1]), pair[0].max(pair[1])].map(|at| shared.variables[at].lock().unwrap());
        guards.rotate_left(usize::from(pair[0] > pair[1]));
        let [(a, a_model), (b, b_model)] = guards.each_mut().map(|guard| &mut **guard);
        let (models, home) = ([a_model.clone(), b_model.clone()], HOMES[pair[0]]);
        let stream = streams[home][self.stream].clone();
        match &self.action {
            Action::Run(operation) => {
                let operation = operation.clone().between(pair);
                operation.queue([a, b], streams, &shared.comms)?;
                operation.on_host(&models);
            }
            Action::Capture(operations) if home == HOMES[pair[1]] => {
                let body = || operations.iter().try_for_each(|one| one.queue([a, b], streams, &shared.comms));
                let captured =
                    Captured { graph: stream.capture(body)?, pair, models, operations: operations.clone() };
                self.let_go(graph.lock().unwrap().replace(Arc::new(captured)));
            }
            Action::Capture(_) => {}
            Action::Replay => {
                let Some(captured) = replayed else { return Ok(()) };
                captured.graph.replay(&stream)?;
                captured.operations.iter().for_each(|operation| operation.on_host(&captured.models));
            }
            Action::Record => self.let_go(shared.events[home].lock().unwrap().replace(stream.record()?)),
            Action::Wait => {
                shared.events[home].lock().unwrap().iter().try_for_each(|event| stream.wait(event))?
            }
            Action::Check => assert_eq!(stream.download(a)?, *a_model.lock().unwrap()),
            Action::NewBuffer => self.let_go(mem::replace(&mut *guards[0], fresh(&stream, pair[1] as i32)?)),
            Action::NewStream => {
                self.let_go(mem::replace(&mut streams[home][self.stream], stream.device().stream()?))
            }
            Action::EndGraph => self.let_go(graph.lock().unwrap().take()),
            Action::Trim => stream.device().trim_cache()?,
        }
        Ok(())
    }
}

fn check(programs: &[Vec<Step>]) {
    let devices = [0, 1].map(|index| Device::new(index).unwrap());
    let streams: Streams = devices.each_ref().map(|device| [0; 3].map(|_| device.stream().unwrap()));
    let shared = &Shared {
        variables: HOMES.map(|home| Mutex::new(fresh(&streams[home][0], 0).unwrap())),
        graphs: Default::default(),
        events: Default::default(),
        comms: devices.each_ref().map(|device| Comm::new(&World::single(), device).unwrap()),
    };
    thread::scope(|scope| {
        for (program, mut streams) in programs.iter().zip(std::iter::repeat(streams.clone())) {
            scope.spawn(move || program.iter().for_each(|step| step.run(shared, &mut streams).unwrap()));
        }
    });
    for (variable, home) in shared.variables.iter().zip(HOMES) {
        let (buffer, model) = &*variable.lock().unwrap();
        assert_eq!(streams[home][0].download(buffer).unwrap(), *model.lock().unwrap());
    }
}

/// `ASCEND_TEST_SEED` tries other programs.
fn check_many(may_forget: bool) -> Vec<String> {
    let seed = std::env::var("ASCEND_TEST_SEED").map_or(2, |seed| seed.parse().unwrap());
    let test = |programs: Vec<_>| {
        check(&programs);
        Ok(())
    };
    runner(40, seed).run(&prop::collection::vec(steps(may_forget), 1..=4), test).unwrap();
    let calls = all_calls();
    for (function, least) in [("aclrtStreamWaitEvent", 1000), ("aclmdlRIExecuteAsync", 100)] {
        assert!(count(&calls, function) > least, "the programs must really use {function}");
    }
    calls
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn random_programs_match_the_host_and_free_everything() {
    isolated(|| assert_balanced(&check_many(false)));
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn random_programs_that_forget_match_the_host() {
    isolated(|| {
        may_leak();
        check_many(true);
    });
}
