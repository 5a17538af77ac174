//! Ends every rank once one has failed, whatever the launcher does.
//!
//! A rank that waits inside HCCL or for its stream would not notice for half an hour. So each has a thread that meets
//! the others' once a second, in a world of their own.

use acl::Result;
use hccl::World;
use std::fmt::Display;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub struct Lifeline(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Lifeline {
    /// It is collective.
    pub fn new(world: &World) -> Result<Self> {
        if world.size() == 1 {
            return Ok(Self(None));
        }
        let (world, (working, wait)) = (World::from_env()?, mpsc::channel());
        let meet = move || {
            let is_working = wait.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout);
            world.all_gather(&[u8::from(is_working)]).unwrap_or_else(|error| give_up(error)).contains(&1)
        };
        Ok(Self(Some((working, thread::spawn(move || while meet() {})))))
    }

    /// Waits until all ranks have called it.
    pub fn finish(self) {
        if let Some((working, thread)) = self.0 {
            drop(working);
            let _ = thread.join();
        }
    }
}

/// Exits at once, since drops and the vendor's exit handlers may wait for a peer that is gone.
pub fn give_up(problem: impl Display) -> ! {
    eprintln!("error: {problem}");
    // SAFETY: the call takes no pointer.
    unsafe { libc::_exit(1) }
}
