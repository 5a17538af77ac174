//! One thread at a time waits for a stream.
//!
//! The vendor hands a failure to one waiter only. A second one could return success before the first had
//! noted it.

use crate::lock;
use crate::sync::{Condvar, Mutex};
use std::sync::PoisonError;
use std::time::Duration;

#[derive(Default)]
pub struct Turns {
    state: Mutex<State>,
    freed: Condvar,
}

#[derive(Default)]
struct State {
    taken: bool,
    waiting: usize,
    closed: bool,
}

/// The stream is not destroyed while this lives.
pub struct Turn<'a>(&'a Turns);

impl Turns {
    /// `None` if the time ran out, or the stream is destroyed.
    pub fn take(&self, limit: Option<Duration>) -> Option<Turn<'_>> {
        let (mut state, taken) = (lock(&self.state), |state: &mut State| state.taken);
        if state.taken {
            state.waiting += 1;
            state = match limit {
                Some(limit) => {
                    self.freed
                        .wait_timeout_while(state, limit, taken)
                        .unwrap_or_else(PoisonError::into_inner)
                        .0
                }
                None => self.freed.wait_while(state, taken).unwrap_or_else(PoisonError::into_inner),
            };
            state.waiting -= 1;
        }
        if state.taken || state.closed {
            return None;
        }
        state.taken = true;
        Some(Turn(self))
    }

    /// Runs `query`, which must not block, unless the stream is destroyed. It needs no turn.
    pub fn unless_closed<R>(&self, query: impl FnOnce() -> R) -> Option<R> {
        let state = lock(&self.state);
        (!state.closed).then(query)
    }

    /// After this no other thread uses the stream through a turn or a query.
    pub fn close(&self) {
        self.close_within(None);
    }

    /// False if a thread has the turn for all that time, or it was closed before.
    pub fn close_within(&self, limit: Option<Duration>) -> bool {
        self.take(limit).inspect(|_| lock(&self.state).closed = true).is_some()
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.0.state);
        state.taken = false;
        // A notification is a system call even if nobody waits.
        if state.waiting > 0 {
            self.0.freed.notify_all();
        }
    }
}
