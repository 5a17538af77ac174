//! Making a channel between two endpoints.

use super::Endpoint;
use super::creating::Request;
use crate::call::Raw;
use crate::custom::{Channel, End, Engine, Home, Kind, check_notifies};
use crate::status::{invalid, unsupported};
use crate::topology::{Location, Port, Protocol};
use crate::{Error, ErrorKind, Result};
use acl::__private::{check_not_capturing, check_process};
use acl::Device;
use acl::sys::Release;
use hccl_sys::loaded_release;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const DEFAULT_TCP_PORT: u16 = 60001;
const PAUSE: Duration = Duration::from_millis(1);

/// Which end listens while a channel is made. Afterwards the two are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It listens.
    Server,
    /// It calls.
    Client,
}

/// A channel that is not ready yet, from [`Endpoint::connect`]. The handshake moves on only while both ends ask.
#[must_use = "a channel connects only while it is polled"]
pub struct Connecting<E> {
    /// CANN 9.1 connects inside the call that makes a channel, so a thread of its own waits there.
    creating: Option<JoinHandle<Result<Made>>>,
    /// `None` until that returns.
    made: Result<Option<Made>>,
    is_ready: bool,
    endpoint: Raw,
    protocol: Protocol,
    notifies: u32,
    device: Device,
    engine: PhantomData<E>,
}

type Made = (u64, Arc<Home>);

/// The AI CPU's RoCE channels have just these.
const ROCE_NOTIFIES: u32 = 3;

impl Endpoint {
    /// Starts a channel with `notifies` notifies to the endpoint on the `peer` port, which does the same in the other role.
    ///
    /// Both name as many notifies and the same `tcp_port`, on which the server listens; 0 is 60001. There is one channel at a time for two
    /// endpoints and a port. It keeps this endpoint's present registrations.
    /// It needs CANN 9.1, and another protocol than UB_MEM.
    #[doc(alias = "HcommChannelCreate", alias = "HcommChannelDescInit", alias = "HcommChannelDestroy")]
    pub fn connect<E: Engine>(
        &self,
        peer: &Port,
        role: Role,
        tcp_port: u16,
        notifies: u32,
    ) -> Result<Connecting<E>> {
        self.ask("making a channel", |book| {
            check_notifies(notifies)?;
            self.check_reaches(E::KIND, peer)?;
            let (device, protocol) = (self.home.device.clone(), peer.protocol());
            let is_fixed = (E::KIND, protocol) == (Kind::AiCpuTs, Protocol::Roce);
            if is_fixed && notifies > ROCE_NOTIFIES {
                return Err(invalid(format!(
                    "the AI CPU's RoCE channels have {ROCE_NOTIFIES} notifies, not {notifies}"
                )));
            }
            let notifies = if is_fixed { ROCE_NOTIFIES } else { notifies };
            let place = Arc::new((*peer, if tcp_port == 0 { DEFAULT_TCP_PORT } else { tcp_port }));
            book.connected.retain(|other| other.strong_count() > 0);
            if book.connected.iter().any(|other| other.upgrade().as_ref() == Some(&place)) {
                return Err(invalid(format!(
                    "there is a channel to that peer on TCP port {}, or one that was given up is still trying. Take another port",
                    place.1
                )));
            }
            book.connected.push(Arc::downgrade(&place));
            let needs = (book.registered.iter().filter_map(Weak::upgrade).collect(), self.home.keep(), place);
            let request =
                Request { endpoint: self.raw, kind: E::KIND, peer: *peer, role, tcp_port, notifies, needs };
            let (creating, made) = if loaded_release()? == Release::V9_1 {
                let theirs = device.clone();
                let create = move || theirs.with_current(|| request.create(&theirs));
                let thread = thread::Builder::new().name("hccl channel".into()).spawn(create);
                (Some(thread.map_err(|error| thread_failed(format!("cannot be started: {error}")))?), None)
            } else {
                (None, Some(request.create(&device)?))
            };
            let (made, endpoint, engine) = (Ok(made), self.raw, PhantomData);
            Ok(Connecting { creating, made, is_ready: false, endpoint, protocol, notifies, device, engine })
        })
    }

    fn check_reaches(&self, kind: Kind, peer: &Port) -> Result<()> {
        let (ours, usable) = (self.port.protocol(), kind.protocols(self.home.device.chip())?);
        if ours != peer.protocol() {
            return Err(invalid(format!(
                "this endpoint has {ours}, and the peer's port {}",
                peer.protocol()
            )));
        }
        if *peer == self.port {
            return Err(invalid("the peer's port is this endpoint's own".into()));
        }
        // These want a socket that only a communicator can make, and follow the null pointer.
        if matches!(loaded_release()?, Release::V8_5 | Release::V9_0) {
            let problem =
                "a channel between endpoints needs CANN 9.1; before that only a communicator makes channels";
            return Err(unsupported(problem.into()));
        }
        if (kind, ours) == (Kind::Aiv, Protocol::UbMem) {
            return Err(unsupported(
                "only a communicator makes channels over UB_MEM; use a UB_CTP port".into(),
            ));
        }
        match usable.contains(&ours) && (self.port.location() == Location::Host) == (kind == Kind::Cpu) {
            true => Ok(()),
            false => Err(unsupported(format!(
                "the `{kind:?}` engine cannot use {}; it takes {}",
                self.port,
                kind.describe_ports(usable)
            ))),
        }
    }
}

impl<E: Engine> Connecting<E> {
    /// Moves the handshake on, and tells whether the channel is ready. A thread that makes several polls each in turn.
    #[doc(alias = "HcommChannelGetStatus")]
    pub fn poll(&mut self) -> Result<bool> {
        check_process().and_then(|()| check_not_capturing("making a channel"))?;
        if let Some(thread) = self.creating.take_if(|thread| thread.is_finished()) {
            self.made = thread.join().unwrap_or_else(|_| Err(thread_failed("panicked".into()))).map(Some);
        }
        if let Ok(Some((raw, _))) = self.made
            && !self.is_ready
        {
            match self.device.with_current(|| status(raw)) {
                Ok(is_ready) => self.is_ready = is_ready,
                Err(error) => self.made = Err(error),
            }
        }
        self.made
            .as_ref()
            .map(|_| self.is_ready)
            .map_err(|error| error.clone().at(None, Some(self.device.index())))
    }

    /// Polls until the channel is ready, or gives it up after `timeout`. CANN 9.1 then goes on trying for up to
    /// `HCCL_CONNECT_TIMEOUT`, and holds the TCP port meanwhile. A peer that comes in that time gets a
    /// channel that leads nowhere.
    pub fn wait(mut self, timeout: Duration) -> Result<Channel<E>> {
        let start = Instant::now();
        let (raw, home) = loop {
            if let (true, Ok(Some(made))) = (self.poll()?, &self.made) {
                break made.clone();
            }
            if start.elapsed() >= timeout {
                let error =
                    Error::new(ErrorKind::Timeout, format!("the channel was not ready after {timeout:?}"));
                return Err(error.advised(BOTH_ENDS).at(None, Some(self.device.index())));
            }
            thread::sleep(PAUSE);
        };
        // No header declares this call, so a release may lack it. For some channels it writes nothing.
        let mut granted = self.notifies;
        // SAFETY: the channel is alive, and the pointer is valid.
        let ask = || Ok(unsafe { call!(HcommChannelGetNotifyNum(raw, &mut granted)) }.ok());
        self.device.with_current(ask)?;
        let only_imports =
            || invalid("a channel of an endpoint reaches only memory that has been imported".into());
        Ok(Channel::around(Arc::new(End {
            raw,
            peer: None,
            endpoint: Some(self.endpoint),
            protocol: self.protocol,
            notifies: self.notifies.min(granted),
            staging: Err(only_imports()),
            registered: Err(only_imports()),
            turn: Mutex::default(),
            home,
        })))
    }
}

const BOTH_ENDS: &str = "Both ends must be polling, each with the other's port, in opposite roles, and with the same TCP port and number of notifies.";

fn thread_failed(why: String) -> Error {
    Error::new(ErrorKind::Other, format!("the thread that makes a channel {why}"))
}

/// The numbers mean other things in CANN 9.0, which makes no such channel.
fn status(channel: u64) -> Result<bool> {
    let mut status = -1;
    // SAFETY: the channel is alive and this thread's alone, and the pointers are valid for one.
    unsafe { call!(HcommChannelGetStatus(&channel, 1, &mut status)) }?;
    let (kind, problem) = match status {
        0 => return Ok(true),
        1 => return Ok(false),
        3 => (ErrorKind::Timeout, "timed out"),
        4 => (ErrorKind::Other, "lacks resources at this end"),
        5 => (ErrorKind::Communication, "lacks resources at the peer's end"),
        _ => (ErrorKind::Communication, "failed"),
    };
    Err(Error::new(kind, format!("the channel's handshake {problem} (status {status})")).advised(BOTH_ENDS))
}

impl<E: Engine> fmt::Debug for Connecting<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Connecting<{:?}>", E::KIND)?;
        f.debug_struct("").field("protocol", &self.protocol).field("is_ready", &self.is_ready).finish()
    }
}
