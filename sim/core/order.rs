//! Happens-before between hosts and streams, by vector clocks.
//!
//! Two accesses race when neither is ordered before the other, whichever happened to run first. All host
//! threads of a process count as one actor. So do the cores of a kernel, but each counts its own signals, which
//! tell others of a part of the kernel's step.

mod clock;
pub mod hearsay;
mod history;
pub mod mail;
pub mod shared;

pub use clock::{Actor, Clock};
pub use history::{History, Use};

use crate::stream::wait::Halt;
use crate::{commons, device, lock, status};
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

/// The host's number as an actor, which also stands in for its stream handle.
const HOST: usize = 0;

static FREE_ACTORS: Mutex<Vec<Actor>> = Mutex::new(Vec::new());

fn own_actor(number: u64) -> Actor {
    Actor::new(commons::member().map_or(0, |member| member.index), number)
}

/// An actor id for a stream. Ids are reused, so that clocks do not grow with every stream there ever was.
pub fn new_actor() -> Actor {
    static NEXT: AtomicU64 = AtomicU64::new(HOST as u64 + 1);
    let free = lock(&FREE_ACTORS).pop();
    free.unwrap_or_else(|| own_actor(NEXT.fetch_add(1, Ordering::Relaxed)))
}

/// The actor's last step, which left `clock`, is over. All that its heir does comes after that.
pub fn free_actor(actor: Actor, clock: &Clock) {
    host_saw(clock);
    lock(&FREE_ACTORS).push(actor);
}

static HOST_CLOCK: LazyLock<Mutex<Clock>> = LazyLock::new(Mutex::default);

/// Changes what the host knows, which it may then tell other hosts, and gives the result.
fn change(mut clock: MutexGuard<'_, Clock>, how: impl FnOnce(&mut Clock)) -> Clock {
    let before = clock.clone();
    how(&mut clock);
    hearsay::say(&before, &clock);
    clock.clone()
}

/// What the host knows, with all that other hosts may have told it.
fn informed_host() -> MutexGuard<'static, Clock> {
    let has_news = hearsay::listen();
    let mut clock = lock(&HOST_CLOCK);
    has_news.inspect(|member| hearsay::learn(member, &mut clock));
    clock
}

pub fn host_clock() -> Clock {
    informed_host().clone()
}

/// The host has seen that everything in `clock` is over.
pub fn host_saw(clock: &Clock) {
    change(lock(&HOST_CLOCK), |known| known.join(clock));
}

/// The host has taken what another left under `key`.
pub fn host_takes(key: u64) {
    change(lock(&HOST_CLOCK), |known| mail::take(key, known));
}

/// A vendor call ends, which may have read signals.
pub fn settle_host() {
    let mut learnt = Clock::default();
    shared::settle(&mut learnt);
    if !learnt.entries().is_empty() {
        host_saw(&learnt);
    }
}

/// One step of the host or of a stream.
pub struct Step {
    actor: Actor,
    stream: usize,
    pub device: i32,
    call: Arc<str>,
    /// For a kernel's core, the actor id under which it counts its signals.
    core: Option<Actor>,
    pub clock: Clock,
    /// Set when the stream is aborted. A task that waits must then stop.
    pub halt: Arc<Halt>,
}

impl Step {
    /// The current call, as a step of the host.
    pub fn on_host() -> Self {
        let (actor, call) = (own_actor(HOST as u64), status::current_call().into());
        let clock = change(informed_host(), |clock| clock.tick(actor));
        Self {
            actor,
            stream: HOST,
            device: device::last_set(),
            call,
            core: None,
            clock,
            halt: Arc::default(),
        }
    }

    pub fn on_stream(
        actor: Actor,
        (stream, device): (usize, i32),
        call: Arc<str>,
        mut clock: Clock,
        halt: Arc<Halt>,
    ) -> Self {
        clock.tick(actor);
        Self { actor, stream, device, call, core: None, clock, halt }
    }

    /// One core's share of a kernel's step.
    pub fn on_core(&self, index: u32) -> Self {
        let core = Some(self.actor.core(index));
        Self { core, call: self.call.clone(), clock: self.clock.clone(), halt: self.halt.clone(), ..*self }
    }

    /// A step of another actor, which does `what` for this one after all that `clock` knows.
    pub fn hand_to(&self, actor: Actor, what: &str, clock: Clock) -> Self {
        let call = format!("{what} of {}", self.call).into();
        Self::on_stream(actor, (self.stream, self.device), call, clock, Arc::default())
    }

    pub fn core_actor(&self) -> Actor {
        self.core.unwrap_or(self.actor)
    }

    /// The clock for a signal: it orders what this core has done, and nothing that it does later.
    pub fn announce(&mut self) -> &Clock {
        self.clock.tick(self.core_actor());
        &self.clock
    }

    /// Begins the next step of the same task, and gives the clock of what came before.
    pub fn go_on(&mut self) -> Clock {
        let before = self.clock.clone();
        self.clock.tick(self.actor);
        before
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
