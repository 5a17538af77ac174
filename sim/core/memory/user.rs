//! Who last took a block, for the report if it is freed too early.

use super::Block;
use crate::lock;
use crate::machine::MACHINE;
use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, Weak};

#[derive(Clone, Default)]
pub struct User {
    /// A vendor function, until its work is queued.
    call: &'static str,
    /// The task's name, its stream, and whether a graph captured it.
    task: Option<(Arc<str>, usize, bool)>,
}

impl fmt::Display for User {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.task {
            Some((name, stream, true)) => write!(f, "{name} on stream {stream:#x} into a graph"),
            Some((name, stream, false)) => write!(f, "{name} on stream {stream:#x}"),
            None => f.write_str(self.call),
        }
    }
}

thread_local! {
    /// The blocks that the current call has taken.
    static TAKEN: RefCell<Vec<Weak<Block>>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn name(block: &Arc<Block>, call: &'static str) {
    *lock(&block.user) = User { call, task: None };
}

/// The current call takes `block`. An earlier task stays its user, unless this call queues one too.
pub(super) fn take(block: &Arc<Block>, call: &'static str) {
    if MACHINE.check {
        lock(&block.user).call = call;
        // A device's own threads make no calls, and an exiting one queues nothing.
        let _ = TAKEN
            .try_with(|taken| taken.borrow_mut().extend((!call.is_empty()).then(|| Arc::downgrade(block))));
    }
}

/// The current call queues a task.
pub fn queue(name: &Arc<str>, stream: usize, is_captured: bool) {
    for block in TAKEN.try_with(RefCell::take).unwrap_or_default().iter().filter_map(Weak::upgrade) {
        lock(&block.user).task = Some((name.clone(), stream, is_captured));
    }
}

pub fn end_call() {
    let _ = TAKEN.try_with(|taken| taken.borrow_mut().clear());
}
