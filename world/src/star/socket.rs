//! One interface over the Unix socket of one host and TCP between hosts.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener, TcpStream, ToSocketAddrs};
use std::os::fd::{AsRawFd, RawFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};
use std::time::Duration;
use std::{fmt, mem};

/// Where rank 0 listens.
#[derive(Debug)]
pub enum Venue {
    /// A name in no file system, which is gone with its process. Only the same user is let in.
    ThisHost(u128),
    Tcp(String, u16),
}

impl fmt::Display for Venue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ThisHost(_) => f.write_str("on this host"),
            Self::Tcp(host, port) => match host.escape_debug().to_string() {
                host if host.contains(':') => write!(f, "at [{host:.253}]:{port}"),
                host => write!(f, "at {host:.253}:{port}"),
            },
        }
    }
}

pub trait Connection: Read + Write + AsRawFd + Send {}

impl Connection for TcpStream {}
impl Connection for UnixStream {}

/// It never blocks.
pub type Socket = Box<dyn Connection>;

fn user() -> libc::uid_t {
    // SAFETY: the call has no conditions.
    unsafe { libc::geteuid() }
}

fn address(job: u128) -> io::Result<SocketAddr> {
    SocketAddr::from_abstract_name(format!("ascend-world/{}/{job:032x}", user()))
}

fn of_same_user(socket: UnixStream) -> io::Result<Socket> {
    // SAFETY: the record is plain data, and the length is its size.
    let peer = unsafe {
        let (mut peer, mut length) =
            (mem::zeroed::<libc::ucred>(), size_of::<libc::ucred>() as libc::socklen_t);
        let status = libc::getsockopt(
            socket.as_raw_fd(),
            libc::SOL_SOCKET,
            libc::SO_PEERCRED,
            (&raw mut peer).cast(),
            &mut length,
        );
        (status == 0).then_some(peer.uid)
    };
    if peer != Some(user()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the socket belongs to another user"));
    }
    socket.set_nonblocking(true)?;
    Ok(Box::new(socket))
}

fn without_delay(socket: TcpStream) -> io::Result<Socket> {
    socket.set_nodelay(true)?;
    socket.set_nonblocking(true)?;
    Ok(Box::new(socket))
}

impl Venue {
    /// One attempt.
    pub fn connect(&self, limit: Duration) -> io::Result<Socket> {
        match self {
            Self::ThisHost(job) => of_same_user(UnixStream::connect_addr(&address(*job)?)?),
            Self::Tcp(host, port) => {
                let mut failure = io::Error::other("the name has no address");
                for address in (host.as_str(), *port).to_socket_addrs()? {
                    match TcpStream::connect_timeout(&address, limit) {
                        // With nobody listening on an ephemeral port, a socket can connect to itself.
                        Ok(socket) if socket.local_addr()? == address => {}
                        Ok(socket) => return without_delay(socket),
                        Err(error) => failure = error,
                    }
                }
                Err(failure)
            }
        }
    }

    pub fn listen(&self) -> io::Result<Listener> {
        match self {
            Self::ThisHost(job) => UnixListener::bind_addr(&address(*job)?)
                .and_then(|listener| listener.set_nonblocking(true).map(|()| Listener::Unix(listener))),
            Self::Tcp(host, port) => bind(host, *port)
                .and_then(|listener| listener.set_nonblocking(true).map(|()| Listener::Tcp(listener))),
        }
    }
}

/// A host's own name often resolves to loopback there, and an address may be a gateway's. Then it listens on
/// every interface.
fn bind(host: &str, port: u16) -> io::Result<TcpListener> {
    if host == "localhost" || host.parse::<IpAddr>().is_ok() {
        match TcpListener::bind((host, port)) {
            Err(error) if error.kind() == ErrorKind::AddrNotAvailable => {}
            bound => return bound,
        }
    }
    let has_ipv4 =
        (host, port).to_socket_addrs().map_or(true, |mut all| all.any(|address| address.is_ipv4()));
    TcpListener::bind((
        if has_ipv4 { IpAddr::from(Ipv4Addr::UNSPECIFIED) } else { Ipv6Addr::UNSPECIFIED.into() },
        port,
    ))
}

pub enum Listener {
    Unix(UnixListener),
    Tcp(TcpListener),
}

impl Listener {
    /// Does not block. `None` if nobody is waiting, or if the caller is turned away.
    pub fn accept(&self) -> io::Result<Option<Socket>> {
        let accepted = match self {
            Self::Unix(listener) => listener.accept().map(|(socket, _)| of_same_user(socket).ok()),
            Self::Tcp(listener) => listener.accept().map(|(socket, _)| without_delay(socket).ok()),
        };
        accepted.or_else(|error| match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::ConnectionAborted | ErrorKind::Interrupted => Ok(None),
            _ => Err(io::Error::other(format!(
                "rank 0 cannot take a connection; it needs one open file for each rank: {error}"
            ))),
        })
    }

    pub fn fd(&self) -> RawFd {
        match self {
            Self::Unix(listener) => listener.as_raw_fd(),
            Self::Tcp(listener) => listener.as_raw_fd(),
        }
    }
}

/// Waits until some of `sockets` are ready or closed, but no longer than `limit`, and returns their positions.
pub fn wait(sockets: impl IntoIterator<Item = RawFd>, events: i16, limit: Duration) -> Vec<usize> {
    let mut all = Vec::from_iter(sockets.into_iter().map(|fd| libc::pollfd { fd, events, revents: 0 }));
    let milliseconds = limit.as_micros().div_ceil(1000).min(60_000) as i32;
    // SAFETY: the count is the vector's length.
    unsafe { libc::poll(all.as_mut_ptr(), all.len() as _, milliseconds) };
    (0..all.len()).filter(|index| all[*index].revents != 0).collect()
}
