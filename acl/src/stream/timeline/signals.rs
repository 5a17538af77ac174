//! The notifies that a stream has yet to record or to wait for.

use super::Timeline;
use crate::tracking::Progress;
use crate::{Error, lock};
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

/// Stands for a notify, and says why a record of it was discarded.
pub type Signal = Arc<OnceLock<Error>>;

/// By notify and whether it is waited for, the last such operation.
#[derive(Default)]
pub struct Signals(BTreeMap<(usize, bool), (Signal, u64)>);

impl Timeline {
    /// Called under the stream's lock, for the operation that is being queued.
    pub fn note_signal(&self, signal: &Signal, is_wait: bool) {
        let Signals(all) = &mut *lock(&self.signals);
        let new = all
            .insert((Arc::as_ptr(signal).addr(), is_wait), (signal.clone(), self.issued.load(Relaxed) + 1));
        if new.is_none() && all.len().is_multiple_of(64) {
            all.retain(|_, (_, count)| *count > self.completed());
        }
    }

    fn open_signals(&self, waits: bool) -> Vec<Signal> {
        let Signals(all) = &*lock(&self.signals);
        let open =
            all.iter().filter(|((_, is_wait), (_, count))| *is_wait == waits && *count > self.completed());
        open.map(|(_, (signal, _))| signal.clone()).collect()
    }

    /// The stream has been aborted.
    pub fn lose_signals(&self, why: &Error) {
        self.open_signals(false).iter().for_each(|signal| _ = signal.set(why.clone()));
    }

    pub fn awaits_lost_signal(&self) -> bool {
        self.open_signals(true).iter().any(|signal| signal.get().is_some()) && !self.poll_now()
    }
}
