//! What keeps a replay apart from other calls on the same memory.
//!
//! Conflicting calls are never made at once, since their borrows would conflict. A replay borrows nothing, so while a
//! graph holds an allocation, each call on it passes a gate instead. Gates come before a stream's lock.

use super::Use;
use crate::lock;
use crate::process::{self, Mode};
use crate::sync::{Condvar, Mutex};
use crate::tracking::Access;
use smallvec::SmallVec;
use std::ptr;
use std::sync::{Arc, PoisonError};

/// A lock on byte ranges, which serves conflicting calls in the order that they came.
#[derive(Default)]
pub struct Gate {
    queue: Mutex<Queue>,
    left: Condvar,
}

#[derive(Default)]
struct Queue {
    /// The accesses of the calls that are inside or waiting, by rising ticket.
    entries: Vec<(u64, Access)>,
    tickets: u64,
    waiting: usize,
}

impl Queue {
    fn is_blocked(&self, ticket: u64) -> bool {
        let (earlier, rest) = self.entries.split_at(self.entries.partition_point(|entry| entry.0 < ticket));
        let mut own = rest.iter().take_while(|entry| entry.0 == ticket);
        own.any(|(_, access)| earlier.iter().any(|(_, other)| other.conflicts(access)))
    }
}

struct Pass<'a>(&'a Gate, u64);

impl Gate {
    /// `None` if it would have to wait and may not.
    fn enter(&self, accesses: impl Iterator<Item = Access>, may_wait: bool) -> Option<Pass<'_>> {
        let mut queue = lock(&self.queue);
        queue.tickets += 1;
        let pass = Pass(self, queue.tickets);
        let is_alone = queue.entries.is_empty();
        accesses.for_each(|access| queue.entries.push((pass.1, access)));
        let mut is_blocked = !is_alone && queue.is_blocked(pass.1);
        if is_blocked && may_wait {
            queue.waiting += 1;
            queue = self
                .left
                .wait_while(queue, |queue| queue.is_blocked(pass.1))
                .unwrap_or_else(PoisonError::into_inner);
            (queue.waiting, is_blocked) = (queue.waiting - 1, false);
        }
        drop(queue);
        (!is_blocked).then_some(pass)
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        let mut queue = lock(&self.0.queue);
        queue.entries.retain(|entry| entry.0 != self.1);
        if queue.waiting > 0 {
            self.0.left.notify_all();
        }
    }
}

/// The gates of a call's uses, while it is being made.
pub(crate) struct Gates<'a>(SmallVec<[Pass<'a>; 4]>);

impl<'a> Gates<'a> {
    /// Costs nothing unless a graph holds one of them. What a capture records does not run yet, and needs none.
    #[inline]
    pub fn of(uses: &[Use<'a>]) -> Option<Self> {
        let is_needed =
            uses.iter().any(|used| used.usage.is_in_graph()) && process::mode() != Mode::Capturing;
        if is_needed { Self::take(uses, true) } else { None }
    }

    /// `None` if another call is in the way.
    pub fn if_free(uses: &[Use<'a>]) -> Option<Self> {
        Self::take(uses, false)
    }

    /// In the order of their addresses, so that two threads cannot wait for each other.
    #[inline(never)]
    fn take(uses: &[Use<'a>], may_wait: bool) -> Option<Self> {
        // A batch or a replay has many ranges of one buffer in a row, which pass its gate together.
        let mut wanted = SmallVec::<[(&Gate, &[Use<'a>], bool); 8]>::new();
        for run in uses.chunk_by(|a, b| Arc::ptr_eq(a.usage, b.usage)) {
            if run[0].usage.is_in_graph() {
                wanted.push((&run[0].usage.gate, run, false));
            }
            if let Some(of_pool) = run[0].of_pool().filter(|of_pool| of_pool.usage.is_in_graph()) {
                wanted.push((&of_pool.usage.gate, run, true));
            }
        }
        wanted.sort_unstable_by_key(|(gate, ..)| ptr::from_ref(*gate));
        let mut gates = Self(SmallVec::new());
        for same in wanted.chunk_by(|a, b| ptr::eq(a.0, b.0)) {
            let accesses = same.iter().flat_map(|&(_, run, is_pool)| {
                run.iter().map(move |used| if is_pool { used.access_of_pool() } else { used.access.clone() })
            });
            gates.0.push(same[0].0.enter(accesses, may_wait)?);
        }
        Some(gates)
    }
}
