//! Making a channel between two endpoints.

use super::Endpoint;
use crate::call::Raw;
use crate::custom::{Channel, End, Engine, Home, Kind, check_notifies, did_nothing};
use crate::status::{invalid, unsupported};
use crate::topology::{Location, Port, Protocol};
use crate::{Error, ErrorKind, Result};
use acl::__private::{Kept, check_not_capturing, warn};
use acl::sys::Release;
use hccl_sys::*;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fmt, ptr, thread};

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
    end: End,
    state: Result<bool>,
    engine: PhantomData<E>,
}

struct Owner {
    raw: u64,
    /// The endpoint, and the registrations that the peer was told of.
    _kept: Vec<Kept>,
}

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: it came from `HcommChannelCreate`, and no work uses it. One at a time, a failure stops no other.
        unsafe { call!(HcommChannelDestroy(&self.raw, 1)) }.unwrap_or_else(|error| warn(&error));
    }
}

impl Endpoint {
    /// Starts a channel with `notifies` notifies to the endpoint on the `peer` port, which does the same in the other role.
    ///
    /// Both name the same `tcp_port`, on which the server listens. The channel keeps this endpoint's present registrations.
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
            let alive = book.registered.iter().filter_map(|(handle, home)| Some((handle.0, home.upgrade()?.keep())));
            let (mut memories, mut kept): (Vec<_>, Vec<_>) = alive.unzip();
            let role = if role == Role::Server { HCOMM_SOCKET_ROLE_SERVER } else { HCOMM_SOCKET_ROLE_CLIENT };
            let mut raw = 0;
            // Each release has a description of another size.
            macro_rules! create {
                ($initialise:ident, $create:ident) => {{
                    let mut blank = MaybeUninit::uninit();
                    // SAFETY: the call fills every byte of the one description, with valid values.
                    let mut wanted = unsafe { ($initialise(blank.as_mut_ptr(), 1), blank.assume_init()).1 };
                    (wanted.remoteEndpoint, wanted.notifyNum, wanted.role, wanted.port) = (*peer.raw(), notifies, role, tcp_port);
                    (wanted.exchangeAllMems, wanted.memHandleNum) = (memories.is_empty(), memories.len() as u32);
                    wanted.memHandles = if memories.is_empty() { ptr::null_mut() } else { memories.as_mut_ptr() };
                    // SAFETY: the handles are alive, the description is this release's, and the pointers are valid.
                    let status = unsafe { $create(self.raw.0, E::KIND.code(), &mut wanted, 1, &mut raw) };
                    crate::status::check("HcommChannelCreate", status.map(|code| code as HcclResult))
                }};
            }
            match loaded_release()? {
                Release::V8_5 | Release::V9_0 => create!(HcommChannelDescInit_v9_0, HcommChannelCreate_v9_0),
                Release::V9_1 => create!(HcommChannelDescInit_v9_1, HcommChannelCreate_v9_1),
                _ => create!(HcommChannelDescInit, HcommChannelCreate),
            }?;
            if raw == 0 {
                return Err(did_nothing("channel"));
            }
            kept.push(self.home.keep());
            let only_imports = || invalid("a channel of an endpoint reaches only memory that has been imported".into());
            let end = End {
                raw,
                peer: None,
                endpoint: Some(Raw(self.raw.0)),
                protocol: peer.protocol(),
                notifies,
                staging: Err(only_imports()),
                registered: Err(only_imports()),
                turn: Mutex::default(),
                home: Home::alone(&self.home.device, "the channel", Owner { raw, _kept: kept }),
            };
            Ok(Connecting { end, state: Ok(false), engine: PhantomData })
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
        if let Ok(false) = self.state {
            let asked = self
                .end
                .home
                .device
                .with_current(|| check_not_capturing("making a channel").map(|()| status(self.end.raw)));
            self.state = asked?.map_err(|error| self.end.home.label(error));
        }
        self.state.clone()
    }

    /// Polls until the channel is ready. After `timeout` it is destroyed.
    pub fn wait(mut self, timeout: Duration) -> Result<Channel<E>> {
        let start = Instant::now();
        while !self.poll()? {
            if start.elapsed() >= timeout {
                let error =
                    Error::new(ErrorKind::Timeout, format!("the channel was not ready after {timeout:?}"));
                return Err(self.end.home.label(error.advised(BOTH_ENDS)));
            }
            thread::sleep(PAUSE);
        }
        // No header declares this call, so a release may lack it.
        let (raw, mut granted) = (self.end.raw, self.end.notifies);
        // SAFETY: the channel is alive, and the pointer is valid.
        let ask = || unsafe { call!(HcommChannelGetNotifyNum(raw, &mut granted)) };
        if self.end.home.device.with_current(ask).is_ok() {
            self.end.notifies = self.end.notifies.min(granted);
        }
        Ok(Channel::around(Arc::new(self.end)))
    }
}

const BOTH_ENDS: &str =
    "Both ends must be polling, each with the other's port, in opposite roles and with one TCP port.";

/// The numbers have other meanings in CANN 9.0.
fn status(channel: u64) -> Result<bool> {
    let mut status = -1;
    // SAFETY: the channel is alive and this thread's alone, and the pointers are valid for one.
    match unsafe { call!(HcommChannelGetStatus(&channel, 1, &mut status)) } {
        Err(error) if error.code() == Some(HCCL_E_AGAIN as i32) => return Ok(false),
        asked => asked?,
    }
    let (kind, problem) = match (loaded_release()? == Release::V9_0, status) {
        (true, 3) | (false, 0) => return Ok(true),
        (true, 0 | 1) | (false, 1) => return Ok(false),
        (true, 2) | (false, 3) => (ErrorKind::Timeout, "timed out"),
        (false, 4) => (ErrorKind::Other, "lacks resources at this end"),
        (false, 5) => (ErrorKind::Communication, "lacks resources at the peer's end"),
        _ => (ErrorKind::Communication, "failed"),
    };
    Err(Error::new(kind, format!("the channel's handshake {problem} (status {status})")).advised(BOTH_ENDS))
}

impl<E: Engine> fmt::Debug for Connecting<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Connecting<{:?}>", E::KIND)?;
        f.debug_struct("").field("protocol", &self.end.protocol).field("is_ready", &self.state).finish()
    }
}
