//! Unique ids: each names a socket that is bound in the process that made it.

use super::exports::{STORE_PLUGIN, load_plugin};
use super::log::{self, ERROR, logged};
use super::{INNER_ERROR, INVALID_PARAM, MASTER, address, release, socket};
use crate::lock;
use crate::report::misuse;
use crate::status::{Out, Status, failure};
use std::collections::BTreeMap;
use std::env;
use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::os::fd::{AsRawFd, FromRawFd, IntoRawFd, OwnedFd};
use std::sync::Mutex;

/// The caller's bytes may have any alignment.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct UniqueId {
    version: [i32; 3],
    descriptor: i32,
    address: socket::Raw,
    is_v6: u32,
    /// Random on master, where it keeps sessions on one port apart.
    pub magic: u64,
    /// The simulator's own, where the vendor has zeros: it tells ids apart.
    serial: u64,
    rest: [u64; 9],
}

/// Whether each id that this process has made or used is still unused.
static IS_FRESH: Mutex<BTreeMap<u64, bool>> = Mutex::new(BTreeMap::new());

pub fn random() -> u64 {
    RandomState::new().hash_one((std::process::id(), std::time::SystemTime::now()))
}

impl UniqueId {
    const EMPTY: Self = Self {
        version: [65672, 0, 0],
        descriptor: 0,
        address: [0; 28],
        is_v6: 0,
        magic: 0,
        serial: 0,
        rest: [0; 9],
    };

    pub fn address(&self) -> Option<SocketAddr> {
        socket::decode(&self.address)
    }

    /// Reports an id that cannot work, and gives PE 0 its socket.
    pub fn take_socket(&self, pe: usize) -> Status<Option<OwnedFd>> {
        let Self { serial, descriptor, .. } = *self;
        let is_fresh = lock(&IS_FRESH).get(&serial).copied();
        let problem = match is_fresh {
            Some(false) => "was used before",
            _ if pe != 0 => return Ok(None),
            None => "was not made in the process of PE 0",
            _ if socket::address_of(descriptor) != self.address() => "has lost its socket",
            _ => {
                self.spend();
                // SAFETY: it is still the socket that was made for this id, which gives it away once.
                return Ok(Some(unsafe { OwnedFd::from_raw_fd(descriptor) }));
            }
        };
        let text =
            format!("the unique id {problem}; the real PE 0 takes whatever its descriptor {descriptor} is");
        Err(misuse(INNER_ERROR, text))
    }

    pub fn spend(&self) {
        lock(&IS_FRESH).insert(self.serial, false);
    }
}

fn make() -> Status<UniqueId> {
    let text = |name| env::var_os(name).map(|value| value.to_string_lossy().into_owned());
    let wanted = match text("SHMEM_UID_SESSION_ID") {
        Some(session) => address::of_session(&session)?,
        None => (address::of_interface(text("SHMEM_UID_SOCK_IFNAME").as_deref())?, 0).into(),
    };
    let bound = socket::bound(wanted)
        .map_err(|error| failure(INVALID_PARAM, format!("cannot bind {wanted}: {error}")))?;
    let (address, serial) = (socket::address_of(bound.as_raw_fd()).unwrap_or(wanted), random());
    lock(&IS_FRESH).insert(serial, true);
    Ok(UniqueId {
        descriptor: bound.into_raw_fd(),
        address: socket::encode(address),
        is_v6: address.is_ipv6().into(),
        magic: if release() == MASTER { random() } else { 0 },
        serial,
        ..UniqueId::EMPTY
    })
}

logged! {
    fn aclshmemx_get_uniqueid(id: Out<UniqueId>) -> i32 {
        log::set_level(ERROR)?;
        load_plugin(STORE_PLUGIN, c"aclshmemi_bootstrap_plugin_pre_init")?;
        let id = id.ok_or_else(|| misuse(INVALID_PARAM, "the id is null; the real library crashes".into()))?;
        let id = id.write(UniqueId::EMPTY);
        *id = make()?;
        Ok(0)
    }
}
