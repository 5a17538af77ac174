//! The ranks of one communicator that are in this process.
//!
//! An A2 or A3 keeps its dispatchers by the communicator's name, so those ranks share one. Their channels point to it, and
//! the first rank to be destroyed frees it. They also address each other's staging buffers directly, with no mapping that
//! would keep the memory.

use crate::call::Raw;
use crate::turn::Turns;
use crate::{Error, ErrorKind, Result, name};
use acl::__private::{Mark, lock};
use acl::{Chip, Device, Stream};
use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

/// A destroy comes within any call, and the other rank may be waiting for that to return.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Kin {
    may_be_shared: bool,
    state: Mutex<State>,
    idle: Condvar,
}

#[derive(Default)]
struct State {
    batches: usize,
    is_destroyed: bool,
    is_stuck: bool,
    /// Each device's last batch with a peer.
    last: BTreeMap<usize, Arc<Mark>>,
}

struct Inside<'a>(&'a Kin);

impl Drop for Inside<'_> {
    fn drop(&mut self) {
        lock(&self.0.state).batches -= 1;
        self.0.idle.notify_all();
    }
}

impl Kin {
    /// For a live communicator.
    pub fn of(comm: Raw, device: &Device) -> Arc<Self> {
        static ALL: Mutex<BTreeMap<String, Weak<Kin>>> = Mutex::new(BTreeMap::new());
        // Each rank has had its turn before any is made.
        if device.chip() == Some(Chip::Ascend950) || Turns::devices() < 2 {
            return Arc::default();
        }
        // SAFETY: the handle is alive. With no name there can be no batch.
        let name = device.with_current(|| unsafe { name::of(comm) }).unwrap_or_default();
        let mut all = lock(&ALL);
        all.retain(|_, kin| kin.upgrade().is_some_and(|kin| !lock(&kin.state).is_destroyed));
        let kin = all.get(&name).and_then(Weak::upgrade);
        let kin = kin.unwrap_or_else(|| Arc::new(Self { may_be_shared: true, ..Self::default() }));
        all.insert(name, Arc::downgrade(&kin));
        kin
    }

    /// Keeps the dispatcher while tasks are being queued.
    pub fn enter(&self) -> Result<impl Sized> {
        let mut state = lock(&self.state);
        if state.is_destroyed {
            let problem = "another rank of this communicator in this process has been dropped, and HCCL has freed the \
                           dispatcher that they shared. Keep all of them until each has made its channels and submitted its last batch";
            return Err(Error::new(ErrorKind::Poisoned, problem));
        }
        state.batches += 1;
        Ok(Inside(self))
    }

    /// `stream` has been given a batch that reaches a peer. This comes before the guard of [`enter`](Self::enter) goes.
    pub fn note_batch(&self, stream: &Stream) {
        if self.may_be_shared {
            let mark = Arc::new(Mark::of(stream));
            lock(&self.state).last.insert(stream.device().index(), mark);
        }
    }

    /// For a thread that is left inside the vendor.
    pub fn never_destroy(&self) {
        lock(&self.state).is_stuck = true;
    }

    /// Comes before one of them is destroyed, and waits for the others' batches.
    pub fn end(&self) -> Result<()> {
        let idle = self.idle.wait_while(lock(&self.state), |state| state.batches > 0);
        let mut state = idle.unwrap_or_else(PoisonError::into_inner);
        state.is_destroyed |= !state.is_stuck;
        let stuck = || {
            Error::new(
                ErrorKind::Poisoned,
                "a batch of tasks that missed its deadline may still be inside HCCL",
            )
        };
        let last = (!state.is_stuck).then(|| state.last.clone()).ok_or_else(stuck)?;
        drop(state);
        let start = Instant::now();
        let mut unfinished =
            last.iter().filter(|(_, batch)| batch.wait(PATIENCE.saturating_sub(start.elapsed())).is_err());
        unfinished.next().map_or(Ok(()), |(device, _)| {
            let problem = format!(
                "the rank on device {device} of this process has a batch that has failed or not ended, and may still use \
                 this one's memory. End with a step that all ranks wait for"
            );
            Err(Error::new(ErrorKind::Timeout, problem))
        })
    }
}
