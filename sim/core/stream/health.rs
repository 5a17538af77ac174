//! A context's failure mode, and the failure that stopped it.

use super::wait::Halt;
use crate::lock;
use crate::status::{Failure, Status};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};

#[derive(Default)]
pub struct Health {
    stops_on_failure: AtomicBool,
    failure: OnceLock<Failure>,
    /// Set with the failure, for hosts that wait.
    pub halt: Halt,
    /// How often the program has aborted one of its streams.
    pub aborts: AtomicU64,
}

static CONTEXTS: Mutex<BTreeMap<usize, Arc<Health>>> = Mutex::new(BTreeMap::new());

impl Health {
    pub fn of(context: usize) -> Arc<Self> {
        lock(&CONTEXTS).entry(context).or_default().clone()
    }

    pub(super) fn forget(context: usize) {
        lock(&CONTEXTS).remove(&context);
    }

    pub(super) fn stop_on_failure(&self) {
        self.stops_on_failure.store(true, SeqCst);
    }

    /// Whether every stream of the context would give a failure.
    pub fn would_stop(&self) -> bool {
        self.stops_on_failure.load(SeqCst)
    }

    /// Notes a task's failure. True if it stops the context.
    pub(super) fn is_stopped_by(&self, failure: &Failure) -> bool {
        let stops = self.would_stop();
        if stops {
            self.failure.get_or_init(|| failure.clone());
            self.halt.set();
        }
        stops
    }

    /// The sticky error, if there is one.
    pub fn check(&self) -> Status {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }
}
