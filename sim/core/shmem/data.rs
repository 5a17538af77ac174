//! The host's data-plane calls, and the steps that kernels share with them.
//!
//! Each call launches a kernel of one block, and tells nothing of how that went. So misuse is reported at the
//! call, and what would fault on hardware is queued as a kernel that faults.

/// Exports vendor functions that have no result. The parts of each name follow `aclshmem`.
macro_rules! exports {
    ($(fn [$($part:literal)+]($($arg:ident: $ty:ty),* $(,)?) $body:block)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!("sim_aclshmem", $($part),+))]
            unsafe extern "C" fn export($($arg: $ty),*) {
                $crate::shmem::data::call(concat!("aclshmem", $($part),+), &mut || $body);
            }
        };
    )*};
}

pub(crate) mod barrier;
mod moves;
pub(crate) mod operand;
pub(crate) mod posted;
mod question;
pub(crate) mod signal;
pub(crate) mod transfer;
mod waits;

use super::State;
use crate::order::{History, Step, Use};
use crate::report::{misuse, report};
use crate::status::{self, Failure, NO_CONTEXT, Status, VECTOR_CORE_FAULT, failure};
use crate::stream::{self, Kind, Stream, Work};
use crate::{device, lock};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex};

/// One copy serves hundreds of exports.
#[inline(never)]
fn call(name: &'static str, body: &mut dyn FnMut() -> Status) {
    status::call(name, body);
}

/// Tells of misuse that the vendor's call goes on from.
fn complain(text: impl fmt::Display) {
    report(&format!("{}: {text}", status::current_call()));
}

/// Reports misuse that a kernel finds as it runs, and gives its fault.
fn fault(step: &Step, text: String) -> Failure {
    report(&format!("{step}: {text}"));
    failure(VECTOR_CORE_FAULT, text)
}

fn state() -> Status<Arc<State>> {
    let text = "SHMEM is not initialised: the call comes before init or after finalize";
    super::state().ok_or_else(|| misuse(super::INNER_ERROR, text.into()))
}

/// Notes a use of a word that the library keeps for itself, and that only one kernel may use at a time.
fn use_alone(step: &Step, key: usize, subject: &dyn fmt::Display) {
    static WORDS: Mutex<BTreeMap<usize, History>> = Mutex::new(BTreeMap::new());
    lock(&WORDS).entry(key).or_default().record(step, Use::Write, 0..4, subject);
}

/// Where a call launches its kernel.
struct Launcher {
    state: Arc<State>,
    stream: Arc<Stream>,
}

impl Launcher {
    fn library() -> Status<Self> {
        Self::or_library(0)
    }

    /// Null is the library stream.
    fn or_library(stream: usize) -> Status<Self> {
        Self::or_default(if stream == 0 { state()?.stream.handle } else { stream })
    }

    /// Null is the context's default stream.
    fn or_default(stream: usize) -> Status<Self> {
        let state = state()?;
        let lost = |cause: &str| misuse(NO_CONTEXT, format!("nothing is launched, because {cause}"));
        let context = device::current().map_err(|_| lost("this thread has no context"))?;
        if stream::any(stream)?.context != context.handle {
            lost("the stream is of another context");
        }
        let stream = stream::owned(stream)?;
        if stream.device != state.device {
            return Err(lost("the stream is not on the device that SHMEM was initialised on"));
        }
        Ok(Self { state, stream })
    }

    /// Queues the kernel, or one that faults for the reason given.
    fn launch(&self, kernel: Result<impl Work, String>) -> Status {
        let kernel = kernel.inspect_err(|text| complain(text));
        self.stream.submit(Kind::AiCoreKernel, move |step: &mut Step| {
            let result = match &kernel {
                Ok(work) => work(step),
                Err(text) => return Err(failure(VECTOR_CORE_FAULT, text)),
            };
            result.map_err(|error| failure(VECTOR_CORE_FAULT, error.text))
        })
    }

    /// This takes the stream's error, which the caller never sees.
    fn synchronize(&self) -> Status {
        self.stream.synchronize(None)
    }
}
