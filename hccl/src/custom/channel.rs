//! One end of a connection to a peer.

use super::{Cpu, Engine, Extent, Home, Remote};
use crate::call::Raw;
use crate::status::invalid;
use crate::topology::Protocol;
use crate::{Error, ErrorKind, Result};
use acl::__private::check_not_capturing;
use acl::Pod;
use acl::sys::Release;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// One end of a connection to one peer, with numbered notifies of its own.
///
/// It comes from [`Comm::channels`](crate::Comm::channels) and lives as long as the communicator, or from an
/// [`Endpoint`](crate::endpoint::Endpoint) and is destroyed once it is dropped and its work is done. Clones are the
/// same channel.
#[doc(alias = "ChannelHandle")]
pub struct Channel<E> {
    pub(crate) end: Arc<End>,
    engine: PhantomData<E>,
}

pub struct End {
    pub raw: u64,
    pub peer: Option<usize>,
    pub endpoint: Option<Raw>,
    pub protocol: Protocol,
    pub notifies: u32,
    /// The peer's HCCL buffer.
    pub staging: Result<Extent>,
    /// What the peer has registered, by the vendor's tag.
    pub registered: Result<Vec<(Vec<u8>, Extent)>>,
    /// Held through a call that the host makes on the channel itself.
    pub turn: Mutex<()>,
    pub home: Arc<Home>,
}

pub fn check_notifies(notifies: u32) -> Result<()> {
    const MOST: u32 = 64;
    match notifies <= MOST {
        true => Ok(()),
        false => Err(invalid(format!("a channel has at most {MOST} notifies, not {notifies}"))),
    }
}

impl End {
    pub fn check_index(&self, index: u32) -> Result<u32> {
        match index < self.notifies {
            true => Ok(index),
            false => Err(self
                .home
                .invalid(format!("the channel has {} notifies, and none numbered {index}", self.notifies))),
        }
    }
}

impl<E: Engine> Channel<E> {
    pub(crate) fn around(end: Arc<End>) -> Self {
        Self { end, engine: PhantomData }
    }

    /// The rank at the other end, or `None` if the channel is of an endpoint.
    pub fn peer(&self) -> Option<usize> {
        self.end.peer
    }

    /// What it runs over.
    pub fn protocol(&self) -> Protocol {
        self.end.protocol
    }

    /// How many notifies it has. They are numbered from 0.
    #[doc(alias = "HcommChannelGetNotifyNum")]
    pub fn notifies(&self) -> u32 {
        self.end.notifies
    }

    /// The peer's HCCL buffer, as elements of `T`. It need not be as large as this rank's.
    #[doc(alias = "HcclChannelGetHcclBuffer")]
    pub fn staging<T: Pod>(&self) -> Result<Remote<'_, T, E>> {
        Remote::new(self.end.staging.clone()?, self, None)
    }

    /// The memory that the peer has [registered](crate::Comm::register) under `tag`, as elements of `T`.
    #[doc(alias = "HcclChannelGetRemoteMems")]
    pub fn registered<T: Pod>(&self, tag: &str) -> Result<Remote<'_, T, E>> {
        let (wanted, all) = (super::vendor_tag(tag)?, self.end.registered.as_ref().map_err(Error::clone)?);
        let found = all.iter().find(|(tag, _)| tag == wanted.as_bytes());
        let absent = || {
            self.end
                .home
                .invalid(format!("the peer registered nothing as {tag:?} before this channel was made"))
        };
        Remote::new(found.ok_or_else(absent)?.1, self, None)
    }

    /// The `ChannelHandle`, which is valid while this lives.
    pub fn as_raw(&self) -> hccl_sys::ChannelHandle {
        self.end.raw
    }
}

/// The host makes these calls itself. Unlike a device's, these notifies are messages: wait for them in the order that the
/// peer sets them, or one is lost and the wait fails. A call while another thread is in one is an error.
impl Channel<Cpu> {
    /// Sets the peer's notify `index`.
    #[doc(alias = "HcommChannelNotifyRecordOnThread")]
    pub fn notify(&self, index: u32) -> Result<()> {
        let index = self.end.check_index(index)?;
        // SAFETY: the channel is alive and has that notify, and this engine ignores the thread.
        self.alone(|| unsafe { call!(HcommChannelNotifyRecordOnThread(0, self.end.raw, index)) })
    }

    /// Blocks until the peer has set notify `index`, or for `timeout`, which CANN 9.2 rounds up to seconds.
    #[doc(alias = "HcommChannelNotifyWaitOnThread")]
    pub fn wait(&self, index: u32, timeout: Duration) -> Result<()> {
        let index = self.end.check_index(index)?;
        let unit = match hccl_sys::loaded_release()? {
            Release::V8_5 | Release::V9_0 | Release::V9_1 => Duration::from_millis(1),
            _ => Duration::from_secs(1),
        };
        let timeout = timeout.as_nanos().div_ceil(unit.as_nanos()).clamp(1, u32::MAX.into()) as u32;
        // SAFETY: as in `notify`.
        self.alone(|| unsafe { call!(HcommChannelNotifyWaitOnThread(0, self.end.raw, index, timeout)) })
    }

    fn alone(&self, call: impl FnOnce() -> Result<()>) -> Result<()> {
        self.end.home.device.with_current(|| {
            check_not_capturing("a notify from the host")?;
            let busy = |_| {
                Error::new(
                    ErrorKind::NotAllowed,
                    "another thread is in a call on this channel, and HCCL allows one",
                )
            };
            let _turn = self.end.turn.try_lock().map_err(busy)?;
            call()
        })
    }
}

impl<E> Clone for Channel<E> {
    fn clone(&self) -> Self {
        Self { end: self.end.clone(), engine: PhantomData }
    }
}

impl<E: Engine> fmt::Debug for Channel<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let End { peer, protocol, notifies, .. } = &*self.end;
        write!(f, "Channel<{:?}>", E::KIND)?;
        f.debug_struct("")
            .field("peer", peer)
            .field("protocol", protocol)
            .field("notifies", notifies)
            .finish()
    }
}
