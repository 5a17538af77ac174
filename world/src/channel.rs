//! What a world exchanges through, and how its clones and threads share that.

use crate::{Error, ErrorKind, Result, Transport};
use acl::__private::lock;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

/// When a wait ends, if ever.
#[derive(Clone, Copy, Debug)]
pub struct Deadline {
    start: Instant,
    pub limit: Duration,
}

impl Deadline {
    pub fn after(limit: Duration) -> Self {
        Self { start: Instant::now(), limit }
    }

    pub fn left(self) -> Duration {
        self.limit.saturating_sub(self.start.elapsed())
    }

    pub fn has_passed(self) -> bool {
        self.left().is_zero()
    }

    pub fn expired(self, reason: &str) -> Error {
        Error::new(ErrorKind::Timeout, format!("gave up after {:?}: {reason}", self.limit))
    }
}

/// The limit of a wait that has none.
pub const NEVER: Duration = Duration::MAX;

pub fn failure(error: impl ToString) -> Error {
    Error::new(ErrorKind::Communication, error.to_string())
}

/// A [`Transport`] that can give up.
pub trait Channel: Send + 'static {
    fn all_gather(&mut self, message: &[u8], deadline: Deadline) -> Result<Vec<Vec<u8>>>;

    /// The last call after a failure, if dropping is not enough for the other ranks to notice.
    fn leave(&mut self) {}
}

/// The channel of a world of one.
pub struct Alone;

impl Channel for Alone {
    fn all_gather(&mut self, message: &[u8], _: Deadline) -> Result<Vec<Vec<u8>>> {
        Ok(vec![message.to_vec()])
    }
}

/// A user's transport. It cannot be interrupted, so a call with a limit is lent to a thread that can be left behind.
pub struct Foreign<T>(pub Option<T>);

impl<T: Transport> Channel for Foreign<T> {
    fn all_gather(&mut self, message: &[u8], deadline: Deadline) -> Result<Vec<Vec<u8>>> {
        let mut transport = self.0.take().ok_or_else(|| failure("the transport is gone"))?;
        let (transport, result) = if deadline.limit == NEVER {
            let result = transport.all_gather(message);
            (transport, result)
        } else {
            let (message, (sender, receiver)) = (message.to_vec(), mpsc::channel());
            let call = move || {
                let result = transport.all_gather(&message);
                let _ = sender.send((transport, result));
            };
            thread::Builder::new().name("ascend-world".into()).spawn(call).map_err(failure)?;
            receiver.recv_timeout(deadline.left()).map_err(|error| match error {
                RecvTimeoutError::Timeout => deadline.expired("the transport has not returned"),
                RecvTimeoutError::Disconnected => failure("the transport panicked"),
            })?
        };
        self.0 = Some(transport);
        result.map_err(failure)
    }
}

enum State {
    Idle(Box<dyn Channel>),
    /// A thread has taken the channel.
    Busy,
    Failed(Error),
}

/// One collective at a time. The first failure closes the channel, so that the other ranks see this one leave.
pub struct Shared {
    state: Mutex<State>,
    returned: Condvar,
}

impl Shared {
    pub fn new(channel: Box<dyn Channel>) -> Self {
        Self { state: Mutex::new(State::Idle(channel)), returned: Condvar::new() }
    }

    /// Runs `call` when it is this thread's turn. `describe` completes a new error.
    pub fn with<T>(
        &self,
        deadline: Deadline,
        describe: impl Fn(Error) -> Error,
        call: impl FnOnce(&mut dyn Channel) -> Result<T>,
    ) -> Result<T> {
        let is_busy = |state: &mut State| matches!(state, State::Busy);
        let waited = self.returned.wait_timeout_while(lock(&self.state), deadline.left(), is_busy);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner).0;
        let mut channel = match mem::replace(&mut *state, State::Busy) {
            State::Idle(channel) => channel,
            State::Busy => {
                let error = describe(deadline.expired("another thread's collective has not returned"));
                *state = State::Failed(error.clone());
                self.returned.notify_all();
                return Err(error);
            }
            State::Failed(first) => {
                let error = first.poisons("the world");
                *state = State::Failed(first);
                return Err(error);
            }
        };
        drop(state);
        let outcome = catch_unwind(AssertUnwindSafe(|| call(&mut *channel).map_err(&describe)));
        let mut state = lock(&self.state);
        self.returned.notify_all();
        match (&*state, &outcome) {
            // Another thread has given up meanwhile.
            (State::Failed(_), _) => {}
            (_, Ok(Ok(_))) => {
                *state = State::Idle(channel);
                return outcome.unwrap_or_else(|panic| resume_unwind(panic));
            }
            (_, Ok(Err(error))) => *state = State::Failed(error.clone()),
            (_, Err(_)) => *state = State::Failed(describe(failure("the transport panicked"))),
        }
        drop(state);
        channel.leave();
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }
}
