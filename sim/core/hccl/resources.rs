//! A communicator's Threads, channels, contexts and registered memory.

pub mod channel;
mod channels;
mod contexts;
mod handshake;
mod registered;
pub mod sharing;
pub mod thread;
mod threads;

pub use handshake::Mail;

use super::config::Settings;
use super::primitives::Dispatcher;
use super::{PARA, is_950};
use crate::lock;
use crate::machine::MACHINE;
use crate::report::misuse;
use crate::status::{Status, failure};
use crate::stream::wait::{Halt, Watched};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::thread::ThreadId;

/// `CommEngine`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Engine {
    Cpu,
    CpuTs,
    AiCpu,
    AiCpuTs,
    Aiv,
    Ccu,
}

impl Engine {
    pub fn new(number: i32) -> Status<Self> {
        use Engine::*;
        let engine = [Cpu, CpuTs, AiCpu, AiCpuTs, Aiv, Ccu].get(number as usize).copied();
        engine.ok_or_else(|| failure(PARA, format!("there is no engine {number}")))
    }

    pub fn is_ai_cpu(self) -> bool {
        matches!(self, Self::AiCpu | Self::AiCpuTs)
    }
}

#[derive(Default)]
pub struct State {
    /// The 950 has none.
    pub dispatcher: Option<Arc<Dispatcher>>,
    /// The AI CPU learns of the communicator with its first Thread or channel.
    pub is_on_ai_cpu: AtomicBool,
    /// Who has acquired it there.
    pub claim: Watched<Option<ThreadId>>,
    threads: Mutex<threads::Threads>,
    channels: Mutex<Vec<channels::Acquired>>,
    /// Held while a host thread acquires channels.
    acquiring: Mutex<()>,
    /// Ends that wait.
    destroyed: Halt,
    contexts: Mutex<contexts::Contexts>,
    registered: Mutex<Vec<registered::Registered>>,
}

impl State {
    pub fn new(name: &str, device: i32, settings: &Settings) -> Self {
        let dispatcher = (!is_950()).then(|| Dispatcher::install(name, device, settings.exec_timeout));
        Self { dispatcher, ..Self::default() }
    }

    /// Waits for no work, and tells no peer.
    pub fn end(&self) {
        self.destroyed.set();
        let _alone = lock(&self.acquiring);
        std::mem::take(&mut *lock(&self.threads)).end();
        self.dispatcher.iter().for_each(Dispatcher::end);
        lock(&self.channels).drain(..).for_each(channels::Acquired::end);
        lock(&self.registered).clear();
        // The vendor leaks them.
        std::mem::forget(std::mem::take(&mut *lock(&self.contexts)));
    }
}

/// Whether this is a 9.0 communicator of the 950's older kind, for which most calls succeed and do nothing.
fn is_legacy() -> bool {
    is_950()
        && MACHINE.release == 900
        && std::env::var_os("HCCL_INDEPENDENT_OP").is_none_or(|it| it.is_empty())
}

/// For the calls that do not look, and take the communicator for one of the newer kind.
fn refuse_legacy() -> Status {
    match is_legacy() {
        true => Err(misuse(PARA, "on the 950, CANN 9.0 needs HCCL_INDEPENDENT_OP=1 for this".into())),
        false => Ok(()),
    }
}
