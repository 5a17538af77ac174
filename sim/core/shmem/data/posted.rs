//! Transfers that RoCE or UDMA makes after their kernel has ended. Each peer has a queue, which is an actor
//! of the checker: only a quiet of that engine orders its transfers before anything.

use super::operand;
use super::transfer::Transfer;
use crate::order::{self, Actor, Clock, Step};
use crate::shmem::{Engine, State};
use crate::{lock, schedule};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// How long a transfer that nobody waits for takes.
const LATENCY: Duration = Duration::from_millis(200);

struct Queue {
    actor: Actor,
    pending: Vec<Arc<Transfer>>,
    /// As of the last transfer that was posted.
    clock: Clock,
}

impl Queue {
    fn drain(&mut self) {
        self.pending.drain(..).for_each(|transfer| transfer.copy());
    }
}

type Shared = Arc<Mutex<Queue>>;

fn queue(state: &State, engine: Engine, pe: usize) -> Shared {
    static QUEUES: Mutex<BTreeMap<(usize, u8, usize), Shared>> = Mutex::new(BTreeMap::new());
    let new = || Queue { actor: order::new_actor(), pending: Vec::new(), clock: Clock::default() };
    lock(&QUEUES)
        .entry((state.heap_base, engine as u8, pe))
        .or_insert_with(|| Mutex::new(new()).into())
        .clone()
}

/// The transfer counts as an access of the queue from now on, and its bytes move later.
pub(crate) fn post(state: &State, step: &mut Step, engine: Engine, pe: usize, transfer: Arc<Transfer>) {
    let shared = queue(state, engine, pe);
    let mut queue = lock(&shared);
    queue.clock.join(step.announce());
    let what = format!("the {} transfer", operand::name(engine));
    let later = step.hand_to(queue.actor, &what, queue.clock.clone());
    queue.clock = later.clock.clone();
    if transfer.note(&later).is_err() {
        // The checker has told of it, and no stream ever does.
        return;
    }
    queue.pending.push(transfer);
    let shared = shared.clone();
    let finish = move || {
        thread::sleep(LATENCY);
        lock(&shared).drain();
    };
    let is_prompt = schedule::draw(step.device, engine as u8, 3) == Some(0);
    if is_prompt || queue.pending.len() == 1 && thread::Builder::new().spawn(finish).is_err() {
        queue.drain();
    }
}

/// Waits for all that was posted to `pe`, by any kernel.
pub(crate) fn quiet(state: &State, step: &mut Step, engine: Engine, pe: usize) {
    let shared = queue(state, engine, pe);
    let mut queue = lock(&shared);
    queue.drain();
    step.clock.join(&queue.clock);
}
