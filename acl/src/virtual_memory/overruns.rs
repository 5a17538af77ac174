//! Which buffers of whole blocks a graph may write past the end of. Growing one would put elements there.

use crate::lock;
use crate::stream::{Backing, Usage};
use crate::sync::Mutex;
use crate::tracking::Stamps;
use std::sync::{Arc, Weak};

/// Each buffer, with a token that the graph holds for as long as it has the operator.
static OVERRUNS: Mutex<Vec<(Weak<Usage>, Weak<Usage>)>> = Mutex::new(Vec::new());

/// Gives a token, which the operation that is being captured must use.
pub fn note_overrun(buffer: &Arc<Usage>) -> Arc<Usage> {
    let token = Usage::new(&buffer.context, buffer.noun, Backing::Nothing, Stamps::default());
    let mut overruns = lock(&OVERRUNS);
    overruns.retain(|(_, token)| token.strong_count() > 0);
    overruns.push((Arc::downgrade(buffer), Arc::downgrade(&token)));
    token
}

pub fn is_overrun(buffer: &Arc<Usage>) -> bool {
    let is_live = |token: &Weak<Usage>| token.upgrade().is_some_and(|token| token.is_in_graph());
    buffer.is_written_by_graph()
        && lock(&OVERRUNS)
            .iter()
            .any(|(other, token)| other.as_ptr() == Arc::as_ptr(buffer) && is_live(token))
}
