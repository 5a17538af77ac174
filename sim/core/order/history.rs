//! The recent accesses to one thing, and the races among them.

use super::clock::{Actor, Entry};
use super::{Clock, Step, name};
use crate::commons::Text;
use crate::lock;
use crate::machine::MACHINE;
use crate::report::{rank_of, report};
use std::fmt;
use std::ops::Range;
use std::sync::Mutex;

/// How many accesses to one thing are remembered.
pub const HISTORY: usize = 128;

#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// Needs the memory to exist, as a kernel's pointer argument does.
    Hold,
    Read,
    Write,
    /// A write of one block by a core, which other ranks' cores may poll with copies.
    Flag,
    /// Adds atomically.
    Add,
    /// Sets or adds to a signal, which others may do at the same time.
    Signal,
    Free,
}

impl Use {
    const ALL: [Use; 7] = [Use::Hold, Use::Read, Use::Write, Use::Flag, Use::Add, Use::Signal, Use::Free];

    pub fn conflicts(self, other: Use) -> bool {
        use Use::*;
        match (self, other) {
            (Free, _) | (_, Free) => true,
            (Hold, _) | (_, Hold) | (Read, Read) | (Add | Signal, Add | Signal) => false,
            _ => true,
        }
    }

    fn verb(self) -> &'static str {
        ["is given", "reads", "writes", "writes", "adds to", "signals in", "frees"][self as usize]
    }
}

/// Any bytes are one, so it may lie in shared memory.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Access {
    /// A core, or an actor as a whole.
    pub by: Actor,
    pub step: u64,
    /// The core's last signal before it, or else the step.
    signalled: u64,
    start: usize,
    end: usize,
    /// Tells the ways apart by which one process reaches shared memory.
    pub view: usize,
    stream: usize,
    rank: u32,
    how: u8,
    is_of_a_core: u8,
    call: Text<110>,
}

impl Access {
    pub fn new(step: &Step, how: Use, bytes: Range<usize>, view: usize) -> Self {
        let (now, by) =
            (step.clock.get(step.actor), if how == Use::Hold { step.actor } else { step.core_actor() });
        Self {
            by,
            step: now,
            signalled: step.clock.get(by).max(now),
            start: bytes.start,
            end: bytes.end,
            view,
            stream: step.stream,
            rank: rank_of(step.device),
            how: how as u8,
            is_of_a_core: step.core.is_some().into(),
            call: Text::new(&step.call),
        }
    }

    pub fn how(&self) -> Use {
        Use::ALL.get(usize::from(self.how)).copied().unwrap_or(Use::Hold)
    }

    /// Whether it is a read that polls what `other` stores, rather than races with it.
    pub fn polls(&self, other: &Access) -> bool {
        self.how() == Use::Read
            && (other.how() == Use::Signal || other.how() == Use::Flag && self.is_of_a_core != 0)
    }

    /// The part of `bytes` that it touches.
    pub fn within(&self, bytes: &Range<usize>) -> Range<usize> {
        self.start.max(bytes.start)..self.end.min(bytes.end)
    }

    pub fn is_before(&self, clock: &Clock, seat: usize) -> bool {
        let known = clock.get(self.by.whole());
        let is_announced = || self.by == self.by.whole() || self.signalled < clock.get(self.by);
        self.step < known
            || self.step == known && is_announced()
            || self.step < clock.floor && self.by.seat() != seat
    }

    /// Puts it before `clock`.
    pub fn is_seen_by(&self, clock: &mut Clock) {
        clock.raise(Entry(self.by.whole(), self.step));
        if self.by != self.by.whole() {
            clock.raise(Entry(self.by, self.signalled + 1));
        }
    }

    /// Whether nothing orders this earlier access before `new`, which has bytes in common with it.
    pub fn is_beside(&self, new: &Access, clock: &Clock) -> bool {
        !self.within(&(new.start..new.end)).is_empty()
            && self.by.whole() != new.by.whole()
            && !self.is_before(clock, new.by.seat())
    }

    pub fn report_race(&self, new: &Access, subject: &dyn fmt::Display, advice: &str) {
        report(&format!("nothing orders two uses of {subject}:\n  {self}\n  {new}{advice}"));
    }

    /// Adds it to the first `length` of `history`, which must have room for one more or be full. Gives the new length.
    pub fn add_to(mut self, history: &mut [Access], length: usize) -> usize {
        let (actor, step) = (self.by.whole(), self.step);
        // Rather than fill the history, a kernel's accesses forget their cores. Any of its signals orders those.
        let own = history[..length].iter().filter(|old| old.by.whole() == actor && old.step == step);
        let is_crowded = own.count() >= HISTORY / 4;
        // Join this step's adjacent accesses, and forget older ones that this one stands for.
        let mut kept = 0;
        for index in 0..length {
            let old = &history[index];
            let alike = old.by.whole() == actor && old.how == self.how && old.view == self.view;
            let adjoins = old.step == step && old.start <= self.end && self.start <= old.end;
            let is_same_core = (old.by, old.signalled) == (self.by, self.signalled);
            if alike && adjoins && (is_same_core || is_crowded) {
                if !is_same_core {
                    (self.by, self.signalled) = (actor, step);
                }
                (self.start, self.end) = (self.start.min(old.start), self.end.max(old.end));
            }
            if !(alike && self.start <= old.start && old.end <= self.end) {
                if kept != index {
                    history[kept] = history[index];
                }
                kept += 1;
            }
        }
        if kept == history.len() {
            history.copy_within(1.., 0);
            kept -= 1;
        }
        history[kept] = self;
        kept + 1
    }

    /// The same access, with its bytes counted from the start of `part`. `None` if it is outside.
    pub fn seen_from(mut self, part: &Range<usize>) -> Option<Self> {
        let bytes = Some(self.within(part)).filter(|bytes| !bytes.is_empty())?;
        (self.start, self.end) = (bytes.start - part.start, bytes.end - part.start);
        Some(self)
    }
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, verb) = (name(self.stream, &self.call.get()), self.how().verb());
        write!(f, "rank {}: {name} {verb} bytes {:?}", self.rank, self.start..self.end)
    }
}

/// This process's accesses to one allocation or communicator.
#[derive(Default)]
pub struct History(Mutex<Vec<Access>>);

impl History {
    /// Notes an access, and reports it if it races with an earlier one.
    pub fn record(&self, step: &Step, how: Use, bytes: Range<usize>, subject: &dyn fmt::Display) {
        if !MACHINE.check {
            return;
        }
        let (new, mut history) = (Access::new(step, how, bytes, 0), lock(&self.0));
        let races = |old: &&Access| old.how().conflicts(how) && old.is_beside(&new, &step.clock);
        history.iter().find(races).inspect(|old| old.report_race(&new, subject, ""));
        let length = history.len();
        if length < HISTORY {
            history.push(new);
        }
        let length = new.add_to(&mut history, length);
        history.truncate(length);
    }

    pub fn accesses(&self) -> Vec<Access> {
        lock(&self.0).clone()
    }
}
