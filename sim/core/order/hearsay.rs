//! What hosts tell each other outside the vendor's libraries: by MPI, sockets, pipes, files or shared memory.
//!
//! The simulator does not see those messages, only when one could have arrived. So each host logs all that it
//! learns. After a call that may bring a message ([`hooks`]), or a touch of memory that other processes map
//! ([`pages`]), a host knows all that was logged until then. Time alone, as in a sleep, orders nothing.

mod barriers;
mod hooks;
mod pages;
mod tables;

use super::clock::{self, Clock, Entry};
use super::{HOST_CLOCK, mail};
use crate::commons::{self, Guarded, Member};
use crate::{lock, os, threads};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

const LOGGED: u64 = 1 << 16;

#[repr(C)]
pub struct Log {
    /// How many entries there have ever been.
    length: AtomicU64,
    latest: Guarded<[Entry; LOGGED as usize]>,
    barriers: barriers::Barriers,
}

/// The log's length when this host could last have been told something, and how much of it the host has learnt.
static HEARD: AtomicU64 = AtomicU64::new(0);
static LEARNT: AtomicU64 = AtomicU64::new(0);

/// Set if the program has ways to listen that are not watched. It then knows all that any host does.
static ALWAYS: AtomicBool = AtomicBool::new(false);

/// The threads that were in a system call before it could be hooked, with how long each had run.
static EARLY: Mutex<Vec<(u32, u64)>> = Mutex::new(Vec::new());

/// This host may just have been told something. It takes no lock, so a signal's handler may call it.
pub fn hear() {
    commons::tied().inspect(|member| _ = HEARD.fetch_max(member.commons().said.length.load(SeqCst), SeqCst));
}

fn hear_always() {
    ALWAYS.store(true, SeqCst);
}

/// The process has its first tie.
pub fn begin(member: &Member) {
    if std::env::var_os("ASCEND_SIM_TRUST_HOSTS").is_some_and(|value| !value.is_empty() && value != "0") {
        hear_always();
    } else {
        tables::install();
        pages::were_touched();
        let early = threads::all().unwrap_or_default().into_iter().filter(threads::Thread::may_be_listening);
        *lock(&EARLY) = early.filter_map(|thread| Some((thread.id, os::time_run(thread.id)?))).collect();
    }
    log(member, &Clock::default(), &lock(&HOST_CLOCK));
    hear();
}

/// The host, which knew `before`, now knows `after`.
pub fn say(before: &Clock, after: &Clock) {
    commons::tied().filter(|_| !before.is_same(after)).inspect(|member| log(member, before, after));
}

fn log(member: &Member, before: &Clock, after: &Clock) {
    let log = &member.commons().said;
    log.latest.with(member, |latest| {
        for entry in clock::news(before.entries(), after.entries()) {
            latest[(log.length.load(SeqCst) % LOGGED) as usize] = entry;
            log.length.fetch_add(1, SeqCst);
        }
    });
}

/// Looks for the messages that no hook tells of. Gives the membership if there is something to learn.
pub fn listen() -> Option<&'static Member> {
    let member = commons::tied()?;
    if ALWAYS.load(SeqCst) || tables::install() | pages::were_touched() | has_early_thread_woken() {
        hear();
    }
    (HEARD.load(SeqCst) > LEARNT.load(SeqCst)).then_some(member)
}

fn has_early_thread_woken() -> bool {
    let mut early = lock(&EARLY);
    let before = early.len();
    early.retain(|&(id, time)| os::time_run(id) == Some(time));
    early.len() < before
}

/// The caller holds the lock of the host's `clock`.
pub fn learn(member: &Member, clock: &mut Clock) {
    let (log, heard) = (&member.commons().said, HEARD.load(SeqCst));
    let mut told: Vec<Entry> = log.latest.with(member, |latest| {
        let (learnt, oldest) = (LEARNT.swap(heard, SeqCst), log.length.load(SeqCst).saturating_sub(LOGGED));
        if learnt < oldest {
            clock.floor = os::now();
        }
        (learnt.max(oldest)..heard).map(|index| latest[(index % LOGGED) as usize]).collect()
    });
    told.retain(|entry| mail::is_current(member, *entry));
    told.sort_unstable_by_key(|&Entry(actor, step)| (actor, !step));
    told.dedup_by_key(|entry| entry.0);
    clock.join_entries(&told);
}
