//! HCCL takes one call at a time on a device, across all its communicators.

use crate::{Error, ErrorKind, Result};
use acl::__private::{Clock, Light, LightGuard, Watch, lock};
use acl::Device;
use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Holds the thread of a call that missed its deadline, which has the turn until it returns.
#[derive(Clone)]
pub struct Turns(Arc<Light<Option<JoinHandle<()>>>>);

pub struct Turn<'a>(LightGuard<'a, Option<JoinHandle<()>>>);

static ALL: Mutex<BTreeMap<usize, Turns>> = Mutex::new(BTreeMap::new());

impl Turns {
    /// On how many devices this process has begun to make a communicator.
    pub fn devices() -> usize {
        lock(&ALL).len()
    }

    pub fn of(device: &Device) -> Self {
        lock(&ALL).entry(device.index()).or_insert_with(|| Self(Arc::default())).clone()
    }

    #[inline(always)]
    pub fn take(&self) -> Result<Turn<'_>> {
        let late = self.0.lock();
        if late.as_ref().is_none_or(JoinHandle::is_finished) { Ok(Turn(late)) } else { Err(Self::taken()) }
    }

    #[cold]
    fn taken() -> Error {
        let problem = "a call that missed its deadline is still inside HCCL, which takes one at a time on a device. It \
                       returns when its peers come, or after HCCL_CONNECT_TIMEOUT";
        Error::new(ErrorKind::Poisoned, problem)
    }
}

impl Turn<'_> {
    /// Makes vendor calls that may wait on the host for other ranks, with the device current.
    ///
    /// Nothing can interrupt them, so with a limit they are made on another thread. It runs from when `is_due`
    /// holds. If it passes, or that fails,
    /// [`is_overdue`](Self::is_overdue) holds, and the device is never closed.
    pub fn block<R: Send + 'static>(
        &mut self,
        device: &Device,
        what: &str,
        limit: Option<Duration>,
        is_due: impl Fn() -> Result<bool>,
        calls: impl FnOnce() -> Result<R> + Send + 'static,
    ) -> Result<R> {
        *self.0 = None;
        let Some(limit) = limit else { return device.with_current(calls) };
        let ((answer, answered), theirs) = (mpsc::channel(), device.clone());
        let run = move || drop(answer.send(theirs.with_current(calls)));
        let failed = |why| Error::new(ErrorKind::Other, format!("the thread for {what} {why}"));
        let thread = thread::Builder::new().name("hccl deadline".into()).spawn(run);
        let thread = thread.map_err(|error| failed(format!("cannot be started: {error}")))?;
        let error = match await_answer(&answered, what, limit, is_due) {
            // The join keeps its handle to the device from being the last.
            Ok(answer) => {
                return thread.join().ok().and(answer).unwrap_or_else(|| Err(failed("panicked".into())));
            }
            Err(error) => error,
        };
        *self.0 = Some(thread);
        std::mem::forget(device.clone());
        Err(error.at(None, Some(device.index())))
    }

    /// Whether the last [`block`](Self::block) was left running.
    pub fn is_overdue(&self) -> bool {
        self.0.is_some()
    }
}

/// Waits for another thread for `limit`, from when `is_due` holds. `None` if it panicked, and an error if it is left running.
pub fn await_answer<R>(
    answered: &Receiver<R>,
    what: &str,
    limit: Duration,
    is_due: impl Fn() -> Result<bool>,
) -> Result<Option<R>> {
    let mut clock = Clock::new(limit);
    while !(is_due()? && clock.look()) {
        match answered.recv_timeout(clock.pause()) {
            Err(RecvTimeoutError::Timeout) => {}
            answer => return Ok(answer.ok()),
        }
    }
    Err(Watch::expiry(what, limit))
}
