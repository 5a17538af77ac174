//! Stands in for `world/src/star/socket.rs`: the peers are scripts in memory, and nothing touches the network.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::RawFd;
use std::time::Duration;

#[allow(dead_code)]
#[path = "../../world/src/star/socket.rs"]
mod real;

/// The addresses are the real ones, but for how they are reached.
#[derive(Debug)]
pub enum Venue {
    ThisHost(u128),
    Tcp(String, u16),
}

impl std::fmt::Display for Venue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::ThisHost(job) => real::Venue::ThisHost(*job).fmt(f),
            Self::Tcp(host, port) => real::Venue::Tcp(host.clone(), *port).fmt(f),
        }
    }
}

thread_local! {
    /// Those that have yet to connect, or to be connected to.
    pub static PEERS: RefCell<VecDeque<Socket>> = RefCell::default();
}

/// A peer that sends its bytes in pieces, with a pause after each, and then hangs up.
pub struct Socket {
    bytes: VecDeque<u8>,
    piece: usize,
    ready: usize,
}

impl Socket {
    pub fn new(bytes: &[u8], piece: usize) -> Self {
        Self { bytes: bytes.to_vec().into(), piece, ready: piece }
    }

    pub fn as_raw_fd(&self) -> RawFd {
        -1
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready == 0 {
            self.ready = self.piece;
            return Err(ErrorKind::WouldBlock.into());
        }
        let most = self.ready.min(buffer.len());
        self.bytes.read(&mut buffer[..most]).inspect(|read| self.ready -= read)
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len().min(self.piece))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The error is one after which nobody tries again.
fn next_peer() -> io::Result<Socket> {
    PEERS.with_borrow_mut(VecDeque::pop_front).ok_or(ErrorKind::InvalidData.into())
}

impl Venue {
    pub fn connect(&self, _: Duration) -> io::Result<Socket> {
        next_peer()
    }

    pub fn listen(&self) -> io::Result<Listener> {
        Ok(Listener(RefCell::new(0)))
    }
}

/// It counts the rounds since the last peer came, and fails once all have had the time to greet.
pub struct Listener(RefCell<usize>);

impl Listener {
    pub fn accept(&self) -> io::Result<Option<Socket>> {
        next_peer().map(Some).or_else(|error| match self.0.replace_with(|rounds| *rounds + 1) {
            ..40 => Ok(None),
            _ => Err(error),
        })
    }

    pub fn fd(&self) -> RawFd {
        -1
    }
}

pub fn wait(sockets: impl IntoIterator<Item = RawFd>, _: i16, _: Duration) -> Vec<usize> {
    (0..sockets.into_iter().count()).collect()
}
