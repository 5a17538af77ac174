//! The built-in transport: every rank has one socket to rank 0.

mod meeting;
mod socket;

pub use meeting::meet;
pub use socket::Venue;

use crate::{MOST_BYTES, Transport};
use socket::Socket;
use std::io::{self, BufWriter, ErrorKind, Read, Write};

/// The kinds of frame. A frame is its kind, a length of 4 bytes, and that many bytes.
const DATA: u8 = 0;
const FAILED: u8 = 1;
const TIMED_OUT: u8 = 2;

fn send(mut socket: impl Write, kind: u8, bytes: &[u8]) -> io::Result<()> {
    socket.write_all(&[&[kind][..], &(bytes.len() as u32).to_le_bytes()].concat())?;
    socket.write_all(bytes)
}

/// Passes an error on to a rank, which may be gone itself.
fn send_error(socket: &mut Socket, error: &io::Error) {
    let kind = if error.kind() == ErrorKind::TimedOut { TIMED_OUT } else { FAILED };
    let _ = send(socket, kind, error.to_string().as_bytes());
}

/// The inner error is one that rank 0 passed on.
fn receive(socket: &mut Socket) -> io::Result<io::Result<Vec<u8>>> {
    let mut head = [0; 5];
    socket.read_exact(&mut head)?;
    let [kind, length @ ..] = head;
    let (length, mut bytes) = (u32::from_le_bytes(length) as usize, Vec::new());
    // A message is its payload and a line that describes it.
    if kind > TIMED_OUT || length > MOST_BYTES + 1024 {
        return Err(io::Error::new(ErrorKind::InvalidData, "the answer is not from a rank"));
    }
    if socket.take(length as u64).read_to_end(&mut bytes)? < length {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    Ok(match kind {
        DATA => Ok(bytes),
        TIMED_OUT => Err(io::Error::new(ErrorKind::TimedOut, String::from_utf8_lossy(&bytes))),
        _ => Err(io::Error::other(String::from_utf8_lossy(&bytes))),
    })
}

fn lost(rank: usize) -> impl Fn(io::Error) -> io::Error {
    move |error| match error.kind() {
        ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => {
            io::Error::other(format!("rank {rank} has exited or dropped its World"))
        }
        _ => io::Error::other(format!("the connection to rank {rank} failed: {error}")),
    }
}

pub struct Star {
    rank: usize,
    size: usize,
    /// On rank 0 those to ranks 1 and up; elsewhere the one to rank 0.
    sockets: Vec<Socket>,
}

impl Star {
    fn relay(&mut self, message: &[u8]) -> io::Result<Vec<Vec<u8>>> {
        let mut all = vec![message.to_vec()];
        let mut failure = None;
        // All are heard even after a failure: one that is still sending would not get the reason.
        for (rank, socket) in (1..).zip(&mut self.sockets) {
            match receive(socket).and_then(|message| message) {
                Ok(message) => all.push(message),
                Err(error) => drop(failure.get_or_insert(lost(rank)(error))),
            }
        }
        if let Some(error) = failure {
            self.sockets.iter_mut().for_each(|socket| send_error(socket, &error));
            return Err(error);
        }
        for socket in &mut self.sockets {
            // A rank that has died since is missed at the next call; the others still get their answer.
            let mut socket = BufWriter::new(socket);
            let _ = all.iter().try_for_each(|message| send(&mut socket, DATA, message));
        }
        Ok(all)
    }
}

impl Transport for Star {
    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.size
    }

    fn all_gather(&mut self, message: &[u8]) -> io::Result<Vec<Vec<u8>>> {
        if self.rank == 0 {
            return self.relay(message);
        }
        let root = &mut self.sockets[0];
        send(&mut *root, DATA, message).map_err(lost(0))?;
        (0..self.size).map(|_| receive(root).map_err(lost(0))?).collect()
    }
}
