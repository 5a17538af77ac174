//! Waits that last, and whether anything in this process can still end them.
//!
//! A process is still when each of its threads is in such a wait, or waits for another thread. One that computes,
//! sleeps or reads may yet do its part, so a slow rank is never taken for a stuck one. There is no watchdog:
//! the waiters wake twice a second, and one of them looks.

mod job;
pub mod mpi;
mod standing;
mod verdict;
mod wording;

pub use job::join_job;
pub use standing::Standing;
pub use wording::list;

use crate::machine::MACHINE;
use crate::order::{Step, mail};
use crate::report::{rank_of, warn};
use crate::{commons, device, lock, os, shmem, status, threads};
use job::Job;
use standing::Waits;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(500);
/// A wait whose time is up within this ends by itself.
const SOON: Duration = Duration::from_secs(30);
/// After this long a wait is told of, though it may be merely slow.
const LONG: Duration = Duration::from_secs(60);

/// Which other processes may end a wait. Each takes in the earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Others {
    Nobody,
    /// Those that this one is tied to.
    Job,
    /// One that has yet to import what this process exported.
    Importer,
    /// Any that MPI started.
    World,
    /// A rank that has yet to arrive.
    Newcomer,
}

/// What a thread waits for.
pub struct Awaited {
    /// `None` for a thread that only waits for work.
    line: Option<(u32, String)>,
    others: Others,
}

impl Awaited {
    pub const WORK: Self = Self { line: None, others: Others::Nobody };

    pub fn by(step: &Step, what: impl fmt::Display) -> Self {
        Self { line: Some((rank_of(step.device), format!("{step} waits for {what}"))), others: Others::Job }
    }

    pub fn by_host(what: impl fmt::Display) -> Self {
        let text = format!("{} on the host waits for {what}", status::current_call());
        Self { line: Some((rank_of(device::last_set()), text)), others: Others::Job }
    }

    /// For a wait that no other process can end.
    pub fn here(self) -> Self {
        self.or_for(Others::Nobody, true)
    }

    pub fn or_for(self, others: Others, if_so: bool) -> Self {
        if if_so { Self { others, ..self } } else { self }
    }
}

struct Waiter {
    awaited: Awaited,
    began: Instant,
    ends_soon: bool,
    /// A time after which it has looked in vain.
    looked: u64,
}

struct Waiters {
    /// By thread.
    all: BTreeMap<u32, Waiter>,
    examined: Option<Instant>,
    /// A hash of what the threads were doing, and since when, if the process was still at the last look.
    still: Option<(u64, u64)>,
    has_warned: bool,
}

static WAITERS: Mutex<Waiters> =
    Mutex::new(Waiters { all: BTreeMap::new(), examined: None, still: None, has_warned: false });

/// One wait of one thread. It costs nothing until it has lasted for a tick.
#[derive(Default)]
pub struct Stall {
    /// When it began, and the time of its last tick.
    times: Option<(Instant, u64)>,
    /// Its thread, once it is listed.
    listed: Option<u32>,
}

impl Stall {
    /// Call this after each look in vain. It gives how long to sleep at most, and does not return from a deadlock.
    pub fn nap(&mut self, deadline: Option<Instant>, awaited: impl FnOnce() -> Awaited) -> Duration {
        let now = os::now();
        let (began, ticked) = self.times.get_or_insert_with(|| (Instant::now(), now));
        if let Some(left) =
            TICK.checked_sub(Duration::from_nanos(now - *ticked)).filter(|left| !left.is_zero())
        {
            return left;
        }
        let looked = std::mem::replace(ticked, now);
        if MACHINE.check {
            let ends_soon = deadline.is_some_and(|deadline| deadline < Instant::now() + SOON);
            let waiter = Waiter { awaited: awaited(), began: *began, ends_soon, looked };
            let mut waiters = lock(&WAITERS);
            waiters.all.insert(*self.listed.get_or_insert_with(os::thread_id), waiter);
            waiters.examine();
        }
        TICK
    }
}

impl Drop for Stall {
    fn drop(&mut self) {
        self.listed.inspect(|thread| _ = lock(&WAITERS).all.remove(thread));
    }
}

impl Waiters {
    /// Each distinct line, with its rank. A kernel's cores often wait alike.
    fn lines(&self) -> Vec<(u32, String)> {
        let mut lines = Vec::from_iter(self.all.values().filter_map(|waiter| waiter.awaited.line.clone()));
        lines.sort_by_key(|(rank, text)| (*rank, !text.contains(" on the host waits"), text.clone()));
        lines.dedup();
        lines
    }

    /// If nothing in the process can go on: a hash that changes once anything has.
    fn stillness(&self) -> Option<u64> {
        if self.all.values().any(|it| it.ends_soon || it.awaited.others == Others::Newcomer)
            || shmem::has_transfers()
            || os::alarm().is_some_and(|left| left < SOON)
        {
            return None;
        }
        let (mappings, mut doings) = (os::mappings().ok()?, Vec::new());
        for thread in threads::all().ok()? {
            match self.all.get(&thread.id) {
                Some(waiter) => doings.push((thread.id, mail::key(waiter.began))),
                None if thread.is_bystander(&mappings) => {}
                None if thread.waits_for_a_thread(&mappings, SOON) => doings.push((thread.id, thread.sleeps)),
                None => return None,
            }
        }
        Some(mail::key(doings))
    }

    fn examine(&mut self) {
        let is_due = self.examined.is_none_or(|examined| examined.elapsed() >= TICK / 2);
        if !is_due || self.all.values().all(|waiter| waiter.awaited.line.is_none()) {
            return;
        }
        self.examined = Some(Instant::now());
        let (began, lines, stillness) = (os::now(), self.lines(), self.stillness());
        let job = stillness.and(commons::member()).map(Job::of);
        let stillness = stillness.map(|doings| mail::key((doings, job.as_ref().map(Job::membership))));
        self.still =
            stillness.map(|hash| self.still.filter(|(old, _)| *old == hash).unwrap_or((hash, os::now())));
        let looked = self.all.values().map(|waiter| waiter.looked).fold(began, u64::min);
        let others = self.all.values().map(|waiter| waiter.awaited.others).max().unwrap_or(Others::Nobody);
        let awaits_importer = self.all.values().any(|waiter| waiter.awaited.others == Others::Importer);
        let waits = Waits {
            still: self.still.map_or(0..0, |(_, since)| since..looked),
            others,
            awaits_importer,
            lines,
        };
        if let Some(member) = commons::member() {
            standing::publish(member, &waits);
            if let Some(job) = job
                && let Some(deadlock) = verdict::judge(&job, &waits)
            {
                deadlock.declare(&job);
            }
            standing::exit_if_over(member);
        }
        self.warn_if_long(waits.lines);
    }

    fn warn_if_long(&mut self, lines: Vec<(u32, String)>) {
        let is_long = |waiter: &Waiter| {
            waiter.awaited.line.is_some()
                && waiter.awaited.others != Others::World
                && waiter.began.elapsed() > LONG
        };
        if !self.has_warned && self.all.values().any(is_long) {
            self.has_warned = true;
            let cause =
                "a rank is slow, or one of its threads sleeps, polls or waits where the simulator cannot see";
            warn(&format!("a wait has lasted {LONG:?}; {cause}:{}", wording::table(lines)));
        }
    }
}
