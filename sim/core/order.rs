//! Happens-before between the host and streams, by vector clocks.
//!
//! Two accesses race when neither is ordered before the other, whichever happened to run first. All host
//! threads of a process count as one actor. So do the cores of a kernel, but each counts its own signals, which
//! tell others of a part of the kernel's step.

use crate::machine::MACHINE;
use crate::report::report;
use crate::stream::wait::Halt;
use crate::{lock, status};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

/// The host's actor id, which also stands in for its stream handle.
const HOST: usize = 0;

static FREE_ACTORS: Mutex<Vec<usize>> = Mutex::new(Vec::new());

/// An actor id for a stream. Ids are reused, so that clocks do not grow with every stream there ever was.
pub fn new_actor() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(HOST + 1);
    lock(&FREE_ACTORS).pop().unwrap_or_else(|| NEXT.fetch_add(1, Ordering::Relaxed))
}

/// The actor's last step, which left `clock`, is over. All that its heir does comes after that.
pub fn free_actor(actor: usize, clock: &Clock) {
    host_saw(clock);
    lock(&FREE_ACTORS).push(actor);
}

/// How many accesses to one thing are remembered.
const HISTORY: usize = 128;

/// How many steps of each actor are known to be over.
#[derive(Clone, Default)]
pub struct Clock(Arc<BTreeMap<usize, u64>>);

impl Clock {
    fn get(&self, actor: usize) -> u64 {
        self.0.get(&actor).copied().unwrap_or(0)
    }

    fn tick(&mut self, actor: usize) {
        *Arc::make_mut(&mut self.0).entry(actor).or_default() += 1;
    }

    pub fn join(&mut self, other: &Clock) {
        for (&actor, &step) in other.0.iter() {
            if self.get(actor) < step {
                Arc::make_mut(&mut self.0).insert(actor, step);
            }
        }
    }
}

static HOST_CLOCK: LazyLock<Mutex<Clock>> = LazyLock::new(Mutex::default);

pub fn host_clock() -> Clock {
    lock(&HOST_CLOCK).clone()
}

/// The host has seen that everything in `clock` is over.
pub fn host_saw(clock: &Clock) {
    lock(&HOST_CLOCK).join(clock);
}

/// One step of the host or of a stream.
pub struct Step {
    actor: usize,
    stream: usize,
    call: Arc<str>,
    /// For a kernel's core, the actor id under which it counts its signals.
    core: Option<usize>,
    pub clock: Clock,
    /// Set when the stream is aborted. A task that waits must then stop.
    pub halt: Arc<Halt>,
}

impl Step {
    /// The current call, as a step of the host.
    pub fn on_host() -> Self {
        let mut clock = lock(&HOST_CLOCK);
        clock.tick(HOST);
        Self {
            actor: HOST,
            stream: HOST,
            call: status::current_call().into(),
            core: None,
            clock: clock.clone(),
            halt: Arc::default(),
        }
    }

    pub fn on_stream(actor: usize, stream: usize, call: Arc<str>, mut clock: Clock, halt: Arc<Halt>) -> Self {
        clock.tick(actor);
        Self { actor, stream, call, core: None, clock, halt }
    }

    /// One core's share of a kernel's step. Cores that are far apart share an id, to keep clocks short.
    pub fn on_core(&self, index: u32) -> Self {
        let core = Some(usize::MAX - self.actor * 128 - index as usize % 128);
        Self { core, call: self.call.clone(), clock: self.clock.clone(), halt: self.halt.clone(), ..*self }
    }

    /// A step of another actor, which does `what` for this one after all that `clock` knows.
    pub fn hand_to(&self, actor: usize, what: &str, clock: Clock) -> Self {
        Self::on_stream(actor, self.stream, format!("{what} of {}", self.call).into(), clock, Arc::default())
    }

    pub fn core_actor(&self) -> usize {
        self.core.unwrap_or(self.actor)
    }

    /// The clock for a signal: it orders what this core has done, and nothing that it does later.
    pub fn announce(&mut self) -> &Clock {
        self.clock.tick(self.core_actor());
        &self.clock
    }

    /// The kernel's cores have ended, and between them knew this.
    pub fn end_cores(&mut self, known: &Clock) {
        self.clock.join(known);
        self.clock.tick(self.actor);
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&name(self.stream, &self.call))
    }
}

fn name(stream: usize, call: &str) -> String {
    if stream == HOST { format!("{call} on the host") } else { format!("{call} on stream {stream:#x}") }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// Needs the memory to exist, as a kernel's pointer argument does.
    Hold,
    Read,
    Write,
    /// Adds atomically.
    Add,
    /// Sets or adds to a signal, which others may do at the same time.
    Signal,
    Free,
}

impl Use {
    fn conflicts(self, other: Use) -> bool {
        use Use::*;
        match (self, other) {
            (Free, _) | (_, Free) => true,
            (Hold, _) | (_, Hold) | (Read, Read) | (Add | Signal, Add | Signal) => false,
            _ => true,
        }
    }

    fn verb(self) -> &'static str {
        ["is given", "reads", "writes", "adds to", "signals in", "frees"][self as usize]
    }
}

struct Access {
    actor: usize,
    stream: usize,
    step: u64,
    /// The core that made it, and how many signals that had given before.
    core: Option<(usize, u64)>,
    call: Arc<str>,
    how: Use,
    bytes: Range<usize>,
}

impl Access {
    fn is_before(&self, clock: &Clock) -> bool {
        let known = clock.get(self.actor);
        let is_announced = || self.core.is_none_or(|(core, signals)| signals < clock.get(core));
        self.step < known || self.step == known && is_announced()
    }
}

/// The recent accesses to one allocation or communicator.
#[derive(Default)]
pub struct History(Mutex<Vec<Access>>);

impl History {
    /// Notes an access, and reports it if it races with an earlier one.
    pub fn record(&self, step: &Step, how: Use, mut bytes: Range<usize>, subject: &dyn fmt::Display) {
        if !MACHINE.check {
            return;
        }
        let mut history = lock(&self.0);
        let races = |old: &&Access| {
            old.how.conflicts(how)
                && old.bytes.start < bytes.end
                && bytes.start < old.bytes.end
                && !old.is_before(&step.clock)
                && old.actor != step.actor
        };
        if let Some(old) = history.iter().find(races) {
            let (first, second) = (old.how.verb(), how.verb());
            report(&format!(
                "nothing orders two uses of {subject}:\n  {} {first} bytes {:?}\n  {step} {second} bytes {bytes:?}",
                name(old.stream, &old.call),
                old.bytes
            ));
        }
        let now = step.clock.get(step.actor);
        let mut core = step.core.filter(|_| how != Use::Hold).map(|core| (core, step.clock.get(core)));
        // Rather than fill the history, a kernel's accesses forget their cores. Any of its signals orders those.
        let own = history.iter().filter(|old| old.actor == step.actor && old.step == now);
        let is_crowded = own.count() >= HISTORY / 4;
        // Join this step's adjacent accesses, and forget older ones that this one stands for.
        history.retain(|old| {
            let alike = old.actor == step.actor && old.how == how;
            let adjoins = old.step == now && old.bytes.start <= bytes.end && bytes.start <= old.bytes.end;
            if alike && adjoins && (old.core == core || is_crowded) {
                core = core.filter(|_| old.core == core);
                bytes = bytes.start.min(old.bytes.start)..bytes.end.max(old.bytes.end);
            }
            !(alike && bytes.start <= old.bytes.start && old.bytes.end <= bytes.end)
        });
        if history.len() == HISTORY {
            history.remove(0);
        }
        history.push(Access {
            actor: step.actor,
            stream: step.stream,
            step: now,
            core,
            call: step.call.clone(),
            how,
            bytes,
        });
    }
}
