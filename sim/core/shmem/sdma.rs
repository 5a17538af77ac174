//! SDMA: a queue of transfers for each vector core, which runs as late as hardware may run it.
//!
//! A transfer counts as an access of its queue from the moment that it is posted. Its bytes move at that core's
//! quiet, when a stream waits for a notify that was recorded behind it, or else after [`PATIENCE`]. With a seed
//! some move at once.

use super::{Engine, State, V1_0};
use crate::memory::Region;
use crate::notify::Promised;
use crate::order::{self, Actor, Clock, Step, Use};
use crate::{lock, schedule, threads};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// Only a program that polls for the data, and so has no quiet, waits this long.
const PATIENCE: Duration = Duration::from_secs(2);
const DEPTH: usize = 2048;

enum Work {
    Copy { to: Region, from: Region },
    Record(Promised),
}

struct Entry {
    work: Work,
    step: Step,
    posted: Instant,
}

struct Queue {
    actor: Actor,
    /// As of the last entry that was posted.
    clock: Clock,
    pending: VecDeque<Entry>,
    posted: u64,
    /// In 1.0.1 each transfer raises a flag behind it, and a quiet takes one: the count and the clock of each.
    flags: VecDeque<(u64, Clock)>,
}

impl Queue {
    fn next_step(&mut self, poster: &mut Step, what: String) -> Step {
        self.clock.join(poster.announce());
        let step = poster.hand_to(self.actor, &what, self.clock.clone());
        self.clock = step.clock.clone();
        step
    }

    fn push(&mut self, work: Work, step: Step) {
        let is_prompt = schedule::draw(step.device, "SDMA", 3) == Some(0);
        self.pending.push_back(Entry { work, step, posted: Instant::now() });
        self.posted += 1;
        self.run(self.pending.len().saturating_sub(if is_prompt { 0 } else { DEPTH }));
    }

    /// Runs the oldest `count` entries.
    fn run(&mut self, count: usize) {
        for Entry { work, step, .. } in self.pending.drain(..count) {
            match work {
                Work::Record(notify) => notify.keep(&step),
                Work::Copy { to, from } => {
                    // The accesses were noted when they were posted. A free since then was reported.
                    let [Some(target), Some(source)] = [&to, &from].map(Region::if_live) else { continue };
                    // SAFETY: the regions keep their bytes mapped, and `post` saw that they are equally long.
                    unsafe { std::ptr::copy(source, target, to.length) };
                }
            }
        }
    }

    /// Runs the entries up to the one record that may be pending, if `is_due` says so of its notify.
    fn run_to_record(&mut self, is_due: fn(&Promised) -> bool) {
        let is_it = |entry: &Entry| matches!(&entry.work, Work::Record(notify) if is_due(notify));
        self.run(self.pending.iter().position(is_it).map_or(0, |index| index + 1));
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        order::free_actor(self.actor, &self.clock);
    }
}

/// Each with its instance and its core.
type Queues = Vec<(Weak<State>, u32, Arc<Mutex<Queue>>)>;

static QUEUES: Mutex<Queues> = Mutex::new(Vec::new());

/// Whether anything may still move by itself.
pub fn has_transfers() -> bool {
    let is_idle = |queue: &Mutex<Queue>| queue.try_lock().is_ok_and(|queue| queue.pending.is_empty());
    !QUEUES.try_lock().is_ok_and(|queues| queues.iter().all(|(.., queue)| is_idle(queue)))
}

/// Runs what nobody asks for. It ends with the last queue.
fn run_overdue() {
    loop {
        thread::sleep(PATIENCE / 16);
        let mut queues = lock(&QUEUES);
        queues.retain(|(state, ..)| state.strong_count() > 0);
        let live: Vec<_> = queues.iter().map(|(.., queue)| queue.clone()).collect();
        drop(queues);
        for queue in &live {
            let mut queue = lock(queue);
            let overdue = queue.pending.partition_point(|entry| entry.posted.elapsed() > PATIENCE);
            queue.run(overdue);
        }
        if live.is_empty() {
            return;
        }
    }
}

fn queue_of(state: &Arc<State>, core: u32) -> Result<Arc<Mutex<Queue>>, String> {
    if !state.is_open(Engine::Sdma) {
        let cause = match state.transport {
            _ if state.n_pes == 1 => "it is not opened for a single PE",
            Some(Engine::Roce) => "RoCE was opened instead",
            _ => "ACLSHMEM_DATA_OP_SDMA was not among the engines at init",
        };
        return Err(format!("SDMA has no workspace: {cause}"));
    }
    let count = if state.release == V1_0 { 40 } else { 48 };
    if core >= count {
        return Err(format!("vector core {core} has no SDMA queue, since there are {count}"));
    }
    let mut queues = lock(&QUEUES);
    let is_it = |owner: &Weak<State>, index| owner.as_ptr() == Arc::as_ptr(state) && index == core;
    if let Some((.., queue)) = queues.iter().find(|(owner, index, _)| is_it(owner, *index)) {
        return Ok(queue.clone());
    }
    if queues.is_empty() {
        let timer = threads::servant().spawn(run_overdue);
        timer.map_err(|error| format!("the simulator cannot start a thread: {error}"))?;
    }
    let (clock, pending, flags) = Default::default();
    let queue = Arc::new(Mutex::new(Queue { actor: order::new_actor(), clock, pending, posted: 0, flags }));
    queues.push((Arc::downgrade(state), core, queue.clone()));
    Ok(queue)
}

/// Posts a copy between regions of one length, as vector core `core` does. The library's own kernels run on core 0.
/// The error is misuse, for the caller to report.
pub fn post(state: &Arc<State>, step: &mut Step, core: u32, to: Region, from: Region) -> Result<(), String> {
    assert_eq!(to.length, from.length);
    let queue = queue_of(state, core)?;
    let mut queue = lock(&queue);
    let step = queue.next_step(step, format!("an SDMA transfer from vector core {core}"));
    for (region, how) in [(&from, Use::Read), (&to, Use::Write)] {
        region.access(&step, how).map_err(|failure| failure.text)?;
        region.name_user("an SDMA transfer with no quiet or awaited notify behind it");
    }
    let clock = step.clock.clone();
    queue.push(Work::Copy { to, from }, step);
    if state.release == V1_0 {
        let posted = queue.posted;
        queue.flags.push_back((posted, clock));
    }
    Ok(())
}

/// Completes what `core` has posted. In 1.0.1 it completes only the oldest transfer that no quiet has.
pub fn quiet(state: &Arc<State>, step: &mut Step, core: u32) -> Result<(), String> {
    let queue = queue_of(state, core)?;
    let mut queue = lock(&queue);
    let (through, clock) = queue.flags.pop_front().unwrap_or_else(|| (queue.posted, queue.clock.clone()));
    let count = queue.pending.len().saturating_sub((queue.posted - through) as usize);
    queue.run(count);
    step.clock.join(&clock);
    Ok(())
}

/// Posts a record of the core's notify behind its transfers.
pub fn record_notify(state: &Arc<State>, step: &mut Step, core: u32) -> Result<(), String> {
    let shared = queue_of(state, core)?;
    let weak = Arc::downgrade(&shared);
    let hurry =
        move || weak.upgrade().into_iter().for_each(|queue| lock(&queue).run_to_record(Promised::is_clear));
    let mut queue = lock(&shared);
    // An earlier record that nobody took fires first, so the next wait says nothing of the later transfers.
    queue.run_to_record(|_| true);
    let notify = state.notifies.get(core as usize).and_then(|handle| Promised::new(*handle, hurry));
    let notify = notify.ok_or_else(|| format!("the notify of vector core {core} was destroyed"))?;
    let step = queue.next_step(step, format!("an SDMA notify from vector core {core}"));
    queue.push(Work::Record(notify), step);
    Ok(())
}
