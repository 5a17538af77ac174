//! What the checks ask of this host's network.

use std::ffi::CStr;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::{fmt, io, ptr};

pub(super) struct Network {
    /// In the system's order, of which SHMEM takes the first that fits.
    pub(super) addresses: Vec<Address>,
    pub(super) resolve: fn(&str) -> io::Result<Vec<IpAddr>>,
    /// Binds an address and lets it go.
    pub(super) bind: fn(SocketAddr) -> io::Result<()>,
}

/// One address of an interface.
pub(super) struct Address {
    pub(super) interface: String,
    pub(super) ip: IpAddr,
    pub(super) is_loopback: bool,
    pub(super) is_running: bool,
}

impl Network {
    pub(super) fn of_this_host() -> Self {
        let resolve = |name: &str| Ok((name, 0).to_socket_addrs()?.map(|address| address.ip()).collect());
        Self { addresses: addresses(), resolve, bind }
    }

    pub(super) fn usable(&self) -> impl Iterator<Item = &Address> {
        self.addresses.iter().filter(|address| address.is_usable())
    }

    /// A sentence that lists the usable addresses.
    pub(super) fn offers(&self) -> String {
        let list: Vec<_> = self.usable().map(Address::to_string).collect();
        match list.is_empty() {
            true => {
                "This host has no running interface with a usable address, other than the loopback.".into()
            }
            false => format!("This host has {}.", list.join(", ")),
        }
    }
}

impl Address {
    pub(super) fn is_usable(&self) -> bool {
        self.is_running && !self.is_loopback && !needs_zone(self.ip)
    }

    /// The value of `SHMEM_UID_SOCK_IFNAME` for it. An alias such as `eth0:1` has none of its own.
    pub(super) fn selector(&self) -> String {
        format!("{}:inet{}", self.device(), if self.ip.is_ipv4() { 4 } else { 6 })
    }

    pub(super) fn device(&self) -> &str {
        self.interface.split(':').next().unwrap_or_default()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.selector(), self.ip)
    }
}

/// No release gives a zone to a socket, so none can bind or reach such an address.
pub(super) fn needs_zone(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V6(ip) if ip.is_unicast_link_local())
}

/// Empty if the system will not tell, and then it will not tell SHMEM either.
fn addresses() -> Vec<Address> {
    let (mut first, mut found) = (ptr::null_mut(), Vec::new());
    // SAFETY: the list is read only after the call has made it, and freed last. Each entry's name is a C string,
    // and its address is null or of the type that its family says.
    unsafe {
        if libc::getifaddrs(&mut first) != 0 {
            return found;
        }
        for entry in std::iter::successors(first.as_ref(), |entry| entry.ifa_next.as_ref()) {
            let address = entry.ifa_addr;
            let ip = match address.as_ref().map(|address| i32::from(address.sa_family)) {
                Some(libc::AF_INET) => {
                    address.cast::<libc::sockaddr_in>().read_unaligned().sin_addr.s_addr.to_ne_bytes().into()
                }
                Some(libc::AF_INET6) => {
                    address.cast::<libc::sockaddr_in6>().read_unaligned().sin6_addr.s6_addr.into()
                }
                _ => continue,
            };
            let has = |flag: i32| entry.ifa_flags & flag as u32 != 0;
            found.push(Address {
                interface: CStr::from_ptr(entry.ifa_name).to_string_lossy().into_owned(),
                ip,
                is_loopback: has(libc::IFF_LOOPBACK),
                is_running: has(libc::IFF_UP) && has(libc::IFF_RUNNING),
            });
        }
        libc::freeifaddrs(first);
    }
    found
}

/// As SHMEM binds. `TcpListener` would listen too, and so take the port from others for a moment.
fn bind(address: SocketAddr) -> io::Result<()> {
    let port = address.port().to_be();
    match address.ip() {
        IpAddr::V4(ip) => {
            let (sin_family, sin_addr) = (libc::AF_INET as _, libc::in_addr { s_addr: ip.to_bits().to_be() });
            bind_raw(
                libc::AF_INET,
                &libc::sockaddr_in { sin_family, sin_port: port, sin_addr, sin_zero: [0; 8] },
            )
        }
        IpAddr::V6(ip) => {
            let address = libc::sockaddr_in6 {
                sin6_family: libc::AF_INET6 as _,
                sin6_port: port,
                sin6_flowinfo: 0,
                sin6_addr: libc::in6_addr { s6_addr: ip.octets() },
                sin6_scope_id: 0,
            };
            bind_raw(libc::AF_INET6, &address)
        }
    }
}

fn bind_raw<T>(family: i32, address: &T) -> io::Result<()> {
    let check = |result: i32| if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) };
    // SAFETY: the descriptor is new, so nothing else owns it. Each pointer comes with the size of its target.
    unsafe {
        let socket =
            OwnedFd::from_raw_fd(check(libc::socket(family, libc::SOCK_STREAM | libc::SOCK_CLOEXEC, 0))?);
        let (socket, on) = (socket.as_raw_fd(), 1i32);
        check(libc::setsockopt(socket, libc::SOL_SOCKET, libc::SO_REUSEADDR, (&raw const on).cast(), 4))?;
        check(libc::bind(socket, ptr::from_ref(address).cast(), size_of::<T>() as _)).map(drop)
    }
}
