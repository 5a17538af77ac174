//! The three ways to a meeting.

use super::attributes::Attributes;
use super::exports::{MPI_PLUGIN, STORE_PLUGIN, load_plugin};
use super::meeting::{Carrier, Meeting};
use super::mpi::Mpi;
use super::unique_id::{UniqueId, random};
use super::{INNER_ERROR, INVALID_PARAM, MASTER, SMEM_ERROR, V1_0, address, instance, release, socket};
use crate::offer;
use crate::report::misuse;
use crate::status::{Status, failure};
use std::ffi::CStr;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::time::Duration;

const DEFAULT: u32 = 1;
const MPI: u32 = 2;
const UNIQUE_ID: u32 = 8;

const ENTRY: &CStr = c"aclshmemi_bootstrap_plugin_init";
/// In seconds. A unique id has no other.
const DEFAULT_TIMEOUT: u32 = 120;

/// # Safety
///
/// `comm_args` must be null, or point to what the mode in `flags` takes.
pub unsafe fn meet(flags: u32, attributes: &Attributes) -> Status<Meeting> {
    let place = [attributes.my_pe as usize, attributes.n_pes as usize];
    if flags & (UNIQUE_ID | MPI) == MPI {
        load_plugin(MPI_PLUGIN, ENTRY)?;
        // SAFETY: the caller's condition.
        return by_mpi(unsafe { Mpi::start(attributes.comm_args) }?, place);
    }
    require!(flags & (UNIQUE_ID | DEFAULT) != 0, INVALID_PARAM, "the flags {flags:#x} name no mode");
    let (url, is_default) = (attributes.ip_port(), flags & UNIQUE_ID == 0);
    if is_default && (address::is_url(&url) || release() == V1_0) {
        require!(!url.is_empty(), INVALID_PARAM, "ip_port is empty");
        start_plugin()?;
        let timeouts = [attributes.init_timeout, attributes.control_timeout];
        let address = address::of_url(&url)?;
        return by_store(address, 0, adopt(attributes)?, place, timeouts);
    }
    // SAFETY: the caller's condition.
    let id = unsafe { (attributes.comm_args as *const UniqueId).as_ref() };
    // 1.0.1 leaves the check of the address to the plugin.
    let code = if release() == V1_0 && id.is_some() { INNER_ERROR } else { INVALID_PARAM };
    let lacking = || failure(code, "comm_args is no unique id, and no ip_port is used");
    let (id, address) = id.and_then(|id| Some((*id, id.address()?))).ok_or_else(lacking)?;
    start_plugin()?;
    require!(address.port() > 1024, INNER_ERROR, "the port {} is not above 1024", address.port());
    let magic = if is_default { 0 } else { id.magic as u16 };
    by_store(address, magic, id.take_socket(place[0])?, place, [DEFAULT_TIMEOUT; 2]).inspect(|_| id.spend())
}

fn start_plugin() -> Status {
    load_plugin(STORE_PLUGIN, ENTRY)?;
    instance::read(|instance| instance.tls).read();
    Ok(())
}

/// PE 0 takes over `sockFd`, and closes it in the end.
fn adopt(attributes: &Attributes) -> Status<Option<OwnedFd>> {
    let fd = attributes.socket;
    if attributes.my_pe != 0 || fd <= 0 {
        return Ok(None);
    }
    if socket::address_of(fd).is_none() {
        return Err(misuse(INNER_ERROR, format!("sockFd {fd} is no socket; the real library closes it")));
    }
    // SAFETY: it is open, and the interface gives it to the library.
    Ok(Some(unsafe { OwnedFd::from_raw_fd(fd) }))
}

fn by_store(
    address: SocketAddr,
    magic: u16,
    given: Option<OwnedFd>,
    place: [usize; 2],
    [init_timeout, control_timeout]: [u32; 2],
) -> Status<Meeting> {
    // The vendor counts milliseconds in 32 bits.
    let carrier = Carrier::Store(Duration::from_millis(control_timeout.wrapping_mul(1000).into()));
    let key = |address: SocketAddr| offer::name(("shmem", address.ip(), address.port(), magic));
    let any: IpAddr =
        if address.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let keys = [address, (any, address.port()).into()].map(key);
    if place[0] != 0 {
        let patience = if release() == MASTER { 20 } else { init_timeout };
        return Meeting::join(&keys, place, carrier, Duration::from_secs(patience.into()));
    }
    let listener = given.map_or_else(|| socket::bound(address), Ok);
    let listener = listener.and_then(|listener| socket::start_listening(&listener).map(|()| listener));
    let listener =
        listener.map_err(|error| failure(INNER_ERROR, format!("cannot listen on {address}: {error}")))?;
    // The real PE 0 connects to itself, and fails when its retries are spent.
    let own = socket::address_of(listener.as_raw_fd()).map(key).filter(|own| keys.contains(own));
    let own = own.ok_or_else(|| failure(INNER_ERROR, format!("sockFd is not bound to {address}")))?;
    Meeting::host(own, place, carrier, Some(listener))
}

fn by_mpi(mpi: Mpi, place: [usize; 2]) -> Status<Meeting> {
    if mpi.size as usize != place[1] {
        let text = format!("n_pes is {}, but the communicator has {} ranks", place[1], mpi.size);
        return Err(misuse(SMEM_ERROR, text));
    }
    let key = offer::name(("shmem", mpi.broadcast(random())?));
    match mpi.rank {
        0 => Meeting::host(key, place, Carrier::Mpi(mpi), None),
        _ => Meeting::join(&[key], place, Carrier::Mpi(mpi), Duration::from_secs(DEFAULT_TIMEOUT.into())),
    }
}
