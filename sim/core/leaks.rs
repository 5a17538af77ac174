//! What a program never gave back, as a warning when it exits.

use crate::machine::MACHINE;
use crate::report::warn;
use crate::{event, graph, hccl, lock, memory, notify, stream};
use std::sync::Mutex;

/// How many allocations are named.
const NAMED: usize = 4;

/// What went with its device: the size and description of each allocation, and a count of streams.
static SWEPT: Mutex<(Vec<(usize, String)>, usize)> = Mutex::new((Vec::new(), 0));

/// A reset is about to take what the program has left on `device`.
pub fn note_memory_of(device: i32) {
    lock(&SWEPT).0.extend(memory::unfreed(|of| of == Some(device)));
}

/// The same for a context's streams.
pub fn note_streams_of(context: usize) {
    lock(&SWEPT).1 += stream::count_created(|of| of == context);
}

pub fn warn_at_exit() {
    if !MACHINE.check {
        return;
    }
    let (mut blocks, streams) = std::mem::take(&mut *lock(&SWEPT));
    blocks.extend(memory::unfreed(|_| true));
    let counts = [
        (blocks.len(), "allocation", "allocations"),
        (streams + stream::count_created(|_| true), "stream", "streams"),
        (event::count(), "event", "events"),
        (notify::count(), "notify", "notifies"),
        (graph::count(), "graph", "graphs"),
        (hccl::count(), "communicator", "communicators"),
    ];
    let kind =
        |&(count, one, many)| (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }));
    let kinds = Vec::from_iter(counts.iter().filter_map(kind));
    if kinds.is_empty() {
        return;
    }
    blocks.sort_by_key(|(size, _)| !size);
    let largest = Vec::from_iter(blocks.iter().take(NAMED).map(|(_, text)| text.as_str())).join("; ");
    let heading = if blocks.len() > NAMED { ". The largest: " } else { ": " };
    warn(&format!("leaked {}{}{largest}", kinds.join(", "), if blocks.is_empty() { "" } else { heading }));
}
