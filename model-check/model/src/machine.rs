//! The devices' state. Queued work runs by chance or when it is waited for, and is judged by what orders it.

use crate::memory::{Access, Clock, Memory};
use crate::sync::{BRIEF, thread};
use shuttle::rand::{Rng, thread_rng};
use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

pub const DEVICES: usize = 2;

/// A stream, and how many of its tasks.
pub type Point = (usize, usize);

#[derive(Clone, Copy)]
pub enum Task {
    Plain,
    Record,
    WaitFor(Point),
    /// It ends once a send has run.
    Receive,
    Send,
    Fault,
    /// Its thread ends it.
    Callback,
}

#[derive(Default)]
pub struct Stream {
    pub device: usize,
    /// Each with all that comes before it, itself too.
    pub tasks: Vec<(Task, Clock)>,
    pub done: usize,
    /// The next wait that ends takes it.
    pub has_fault: bool,
    /// The tasks that aborts have dropped.
    pub discarded: Vec<std::ops::Range<usize>>,
    pub capture: Option<Vec<Access>>,
    pub is_destroyed: bool,
}

pub struct Event {
    pub device: usize,
    pub record: Option<Point>,
    pub is_destroyed: bool,
}

#[derive(Default)]
pub struct Machine {
    pub opened: [usize; DEVICES],
    /// Each thread's device.
    pub current: HashMap<usize, usize>,
    pub streams: Vec<Stream>,
    pub events: Vec<Event>,
    /// Each with its replays.
    pub graphs: Vec<Option<(Vec<Access>, Vec<Point>)>>,
    pub memory: Memory,
    /// What the host has been told is over.
    pub seen: Clock,
    has_sent: bool,
    sleepers: Vec<shuttle::thread::Thread>,
}

thread_local! {
    pub static MACHINE: RefCell<Machine> = RefCell::default();
    /// This schedule's calls, for the report.
    pub static CALLS: RefCell<Vec<(usize, &'static str, Option<usize>)>> = const { RefCell::new(Vec::new()) };
}

pub fn me() -> usize {
    shuttle::current::me().into()
}

/// One indivisible step of a call, before and after which other threads may run.
pub fn step<R>(name: &'static str, stream: Option<usize>, body: impl FnOnce(&mut Machine) -> R) -> R {
    shuttle::thread::sleep(Duration::ZERO);
    CALLS.with_borrow_mut(|calls| calls.push((me(), name, stream)));
    let result = MACHINE.with_borrow_mut(body);
    shuttle::thread::sleep(Duration::ZERO);
    result
}

/// Lets the threads that wait for work look again.
pub fn wake() {
    MACHINE
        .with_borrow_mut(|machine| std::mem::take(&mut machine.sleepers))
        .iter()
        .for_each(|one| one.unpark());
}

pub fn by_chance() -> bool {
    thread_rng().gen_bool(0.5)
}

/// Blocks until `is_over`, which is asked again whenever work was queued. False if the time ran out.
pub fn wait(milliseconds: i32, mut is_over: impl FnMut(&mut Machine) -> bool) -> bool {
    let limit = u64::try_from(milliseconds).ok().map(Duration::from_millis);
    let is_early = limit.is_some_and(|limit| limit < BRIEF) && by_chance();
    while is_early || !MACHINE.with_borrow_mut(&mut is_over) {
        if let Some(limit) = limit {
            thread::sleep(limit);
            return false;
        }
        let sleeper = shuttle::thread::current();
        MACHINE.with_borrow_mut(|machine| machine.sleepers.push(sleeper));
        shuttle::thread::park();
    }
    true
}

impl Machine {
    pub fn device(&self) -> usize {
        let device = *self.current.get(&me()).expect("no context is current");
        assert!(self.opened[device] > 0, "device {device} is used after it was closed");
        device
    }

    pub fn stream(&mut self, stream: usize) -> &mut Stream {
        assert!(!self.streams[stream].is_destroyed, "stream {stream} is used after it was destroyed");
        &mut self.streams[stream]
    }

    /// For the calls that need the stream's context to be current.
    pub fn own_stream(&mut self, stream: usize) -> &mut Stream {
        assert_eq!(self.device(), self.streams[stream].device, "stream {stream} is of another context");
        self.stream(stream)
    }

    pub fn event(&mut self, event: usize) -> &mut Event {
        assert!(!self.events[event].is_destroyed, "event {event} is used after it was destroyed");
        &mut self.events[event]
    }

    pub fn end_of(&mut self, stream: usize) -> Point {
        (stream, self.stream(stream).tasks.len())
    }

    pub fn clock(&self, (stream, count): Point) -> Clock {
        count.checked_sub(1).map(|last| self.streams[stream].tasks[last].1.clone()).unwrap_or_default()
    }

    /// Gives the task's place, unless it was captured.
    pub fn queue(&mut self, stream: usize, task: Task, accesses: &[Access]) -> Option<Point> {
        if let Some(captured) = &mut self.own_stream(stream).capture {
            captured.extend_from_slice(accesses);
            return None;
        }
        let count = self.streams[stream].tasks.len() + 1;
        let mut clock = self.clock((stream, count - 1));
        clock.join(&self.seen);
        if let Task::WaitFor(point) = task {
            clock.join(&self.clock(point));
        }
        clock.raise(stream, count);
        for access in accesses {
            self.memory.check(&format!("task {count} of stream {stream}"), access, &clock);
            self.memory.note(access.clone(), stream, count);
        }
        self.streams[stream].tasks.push((task, clock));
        Some((stream, count))
    }

    pub fn is_discarded(&self, (stream, count): Point) -> bool {
        self.streams[stream].discarded.iter().any(|tasks| tasks.start < count && count <= tasks.end)
    }

    /// Runs a stream as far as `count`, with whatever that needs. False if it is stuck before.
    pub fn run_to(&mut self, (stream, count): Point) -> bool {
        while self.streams[stream].done < count {
            let (task, _) = self.streams[stream].tasks[self.streams[stream].done];
            match task {
                Task::Plain | Task::Record => {}
                Task::WaitFor(point) if !self.is_discarded(point) && self.run_to(point) => {}
                Task::Receive if self.has_sent || self.run_a_send() => {}
                Task::Send => self.has_sent = true,
                Task::Fault => self.streams[stream].has_fault = true,
                Task::WaitFor(_) | Task::Receive | Task::Callback => return false,
            }
            self.streams[stream].done += 1;
        }
        true
    }

    /// A send that is ordered after a receive which has not ended can never run.
    fn run_a_send(&mut self) -> bool {
        let is_free = |clock: &Clock| {
            self.streams.iter().enumerate().all(|(index, stream)| {
                let mut before = stream.tasks.iter().take(clock.of(index)).skip(stream.done);
                !before.any(|(task, _)| matches!(task, Task::Receive))
            })
        };
        let send = self.streams.iter().enumerate().find_map(|(index, stream)| {
            let at =
                stream.tasks.iter().position(|(task, clock)| matches!(task, Task::Send) && is_free(clock))?;
            Some((index, at + 1))
        });
        send.is_some_and(|send| self.run_to(send))
    }

    /// The host is told that a point has been passed. What an abort dropped waited for nothing.
    pub fn tell(&mut self, (stream, count): Point) {
        match self.streams[stream].discarded.first() {
            Some(tasks) if tasks.start < count => self.seen.raise(stream, count),
            _ => self.seen.join(&self.clock((stream, count))),
        }
    }

    /// Whether a point has been passed, which it may have been by now.
    pub fn query(&mut self, point: Point, runs: bool) -> bool {
        let is_passed = self.streams[point.0].done >= point.1 || runs && self.run_to(point);
        if is_passed {
            self.tell(point);
        }
        is_passed
    }

    pub fn check_for_leaks(&self) {
        let left = [
            ("devices", self.opened.iter().sum()),
            ("streams", self.streams.iter().filter(|stream| !stream.is_destroyed).count()),
            ("events", self.events.iter().filter(|event| !event.is_destroyed).count()),
            ("graphs", self.graphs.iter().flatten().count()),
            ("allocations", self.memory.live()),
        ];
        assert!(left.iter().all(|(_, count)| *count == 0), "a leak: {left:?}");
    }
}
