//! TCP sockets that are bound and listened on, so that a port is really taken. Nothing connects to them.

use std::ffi::c_char;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};

const INET: u16 = 2;
const INET6: u16 = 10;

/// `sockaddr_in` or `sockaddr_in6`.
pub type Raw = [u8; 28];

/// The start of `struct ifaddrs`.
#[repr(C)]
struct Entry {
    next: *const Entry,
    name: *const c_char,
    flags: u32,
    address: *const u8,
}

unsafe extern "C" {
    safe fn socket(family: i32, kind: i32, protocol: i32) -> i32;
    safe fn listen(fd: i32, backlog: i32) -> i32;
    fn setsockopt(fd: i32, level: i32, name: i32, value: *const i32, length: u32) -> i32;
    fn bind(fd: i32, address: *const Raw, length: u32) -> i32;
    fn getsockname(fd: i32, address: *mut Raw, length: *mut u32) -> i32;
    fn getifaddrs(list: *mut *const Entry) -> i32;
    fn freeifaddrs(list: *const Entry);
}

fn checked(result: i32) -> io::Result<i32> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// An IPv6 zone is lost, as it is with the vendor.
pub fn encode(address: SocketAddr) -> Raw {
    let mut raw = [0; 28];
    raw[..2].copy_from_slice(&if address.is_ipv4() { INET } else { INET6 }.to_ne_bytes());
    raw[2..4].copy_from_slice(&address.port().to_be_bytes());
    match address.ip() {
        IpAddr::V4(ip) => raw[4..8].copy_from_slice(&ip.octets()),
        IpAddr::V6(ip) => raw[8..24].copy_from_slice(&ip.octets()),
    }
    raw
}

pub fn decode(raw: &Raw) -> Option<SocketAddr> {
    let ip: IpAddr = match u16::from_ne_bytes([raw[0], raw[1]]) {
        INET => <[u8; 4]>::try_from(&raw[4..8]).ok()?.into(),
        INET6 => <[u8; 16]>::try_from(&raw[8..24]).ok()?.into(),
        _ => return None,
    };
    Some((ip, u16::from_be_bytes([raw[2], raw[3]])).into())
}

/// With `SO_REUSEADDR`, so it is only listening that keeps others from the port.
pub fn bound(address: SocketAddr) -> io::Result<OwnedFd> {
    const STREAM_CLOEXEC: i32 = 1 | 0x8_0000;
    let fd = checked(socket(if address.is_ipv4() { INET } else { INET6 }.into(), STREAM_CLOEXEC, 0))?;
    // SAFETY: the descriptor is new and ours, and each buffer has the length that goes with it.
    unsafe {
        let owned = OwnedFd::from_raw_fd(fd);
        checked(setsockopt(fd, 1, 2, &1, 4))?;
        checked(bind(fd, &encode(address), 28)).map(|_| owned)
    }
}

pub fn start_listening(socket: &OwnedFd) -> io::Result<()> {
    checked(listen(socket.as_raw_fd(), 0)).map(drop)
}

/// `None` if `fd` is no IP socket.
pub fn address_of(fd: i32) -> Option<SocketAddr> {
    let mut raw = [0; 28];
    // SAFETY: the buffer has that length.
    checked(unsafe { getsockname(fd, &mut raw, &mut 28) }).ok().and_then(|_| decode(&raw))
}

/// The name and the address of each interface that is up and running, and is no loopback.
pub fn interfaces() -> Vec<(String, IpAddr)> {
    const UP_RUNNING: u32 = 0x1 | 0x40;
    const LOOPBACK: u32 = 0x8;
    let (mut list, mut found) = (std::ptr::null(), Vec::new());
    // SAFETY: the list is valid until it is freed, and each address is as long as its family says.
    unsafe {
        if getifaddrs(&mut list) != 0 {
            return found;
        }
        for entry in std::iter::successors(list.as_ref(), |entry| entry.next.as_ref()) {
            if entry.address.is_null() || entry.flags & (UP_RUNNING | LOOPBACK) != UP_RUNNING {
                continue;
            }
            let mut raw = [0; 28];
            raw.as_mut_ptr()
                .copy_from(entry.address, if *entry.address.cast::<u16>() == INET6 { 28 } else { 8 });
            found.extend(crate::status::text(entry.name).zip(decode(&raw).map(|address| address.ip())));
        }
        freeifaddrs(list);
    }
    found
}
