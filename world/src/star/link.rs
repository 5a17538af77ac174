//! Frames over a socket that never blocks. A frame is its kind, a length of 4 bytes, and that many bytes.

use super::socket::{Socket, wait};
use crate::channel::{Deadline, failure};
use crate::{Error, ErrorKind, MOST_BYTES};
use std::io::{self, BufWriter, Read, Write};
use std::os::fd::RawFd;
use std::time::Duration;

pub const DATA: u8 = 0;
const FAILED: u8 = 1;
const TIMED_OUT: u8 = 2;
/// From rank 0 while it waits: who is still absent.
pub const ABSENT: u8 = 3;
/// From rank 0: the caller is not of its job.
pub const STRANGER: u8 = 4;

const HEAD: usize = 5;
const MOST_TEXT: usize = 2048;

pub enum Frame {
    Data(Vec<u8>),
    Absent(String),
    Stranger,
    /// Why the sender has left.
    Left(Error),
}

pub struct Link {
    socket: Socket,
    /// What has come of the next frame.
    head: Vec<u8>,
    body: Vec<u8>,
    /// After half a frame, anything more would be taken for the rest of it.
    is_cut: bool,
}

impl Link {
    pub fn new(socket: Socket) -> Self {
        Self { socket, head: Vec::new(), body: Vec::new(), is_cut: false }
    }

    pub fn fd(&self) -> RawFd {
        self.socket.as_raw_fd()
    }

    pub fn send<'a>(
        &mut self,
        kind: u8,
        bodies: impl IntoIterator<Item = &'a [u8]>,
        deadline: Deadline,
    ) -> io::Result<()> {
        if std::mem::replace(&mut self.is_cut, true) {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        let mut writer = BufWriter::new(Patient(&mut self.socket, deadline));
        for body in bodies {
            writer.write_all(&[kind])?;
            writer.write_all(&(body.len() as u32).to_le_bytes())?;
            writer.write_all(body)?;
        }
        writer.flush().map(|()| self.is_cut = false)
    }

    /// Sends a short text without waiting, to a peer that may be gone.
    pub fn tell(&mut self, kind: u8, text: &str) {
        let text = &text.as_bytes()[..text.len().min(MOST_TEXT)];
        let _ = self.send(kind, [text], Deadline::after(Duration::ZERO));
    }

    pub fn tell_error(&mut self, error: &Error) {
        self.tell(if error.kind() == ErrorKind::Timeout { TIMED_OUT } else { FAILED }, &error.to_string());
    }

    /// The next frame, if all of it has come. Its data is at most `most` bytes.
    pub fn receive(&mut self, most: usize) -> io::Result<Option<Frame>> {
        if !fill(&mut self.socket, &mut self.head, HEAD)? {
            return Ok(None);
        }
        let (kind, length) =
            (self.head[0], u32::from_le_bytes([1, 2, 3, 4].map(|at| self.head[at])) as usize);
        if kind > STRANGER || length > if kind == DATA { most } else { MOST_TEXT } {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "the answer is not from a rank"));
        }
        if !fill(&mut self.socket, &mut self.body, length)? {
            return Ok(None);
        }
        self.head.clear();
        let body = std::mem::take(&mut self.body);
        let text = || String::from_utf8_lossy(&body).replace(char::is_control, "?");
        Ok(Some(match kind {
            DATA => Frame::Data(body),
            ABSENT => Frame::Absent(text()),
            STRANGER => Frame::Stranger,
            TIMED_OUT => Frame::Left(Error::new(ErrorKind::Timeout, text())),
            _ => Frame::Left(failure(text())),
        }))
    }

    /// Like `receive`, but waits. `None` at the deadline.
    pub fn await_frame(&mut self, most: usize, deadline: Deadline) -> io::Result<Option<Frame>> {
        loop {
            match self.receive(most)? {
                None if !deadline.has_passed() => drop(wait([self.fd()], libc::POLLIN, deadline.left())),
                frame => return Ok(frame),
            }
        }
    }
}

/// A message is its payload and a line that describes it.
pub const MOST_MESSAGE: usize = MOST_BYTES + 1024;

/// Whether `bytes` has reached `length`.
fn fill(socket: &mut Socket, bytes: &mut Vec<u8>, length: usize) -> io::Result<bool> {
    match socket.take((length - bytes.len()) as u64).read_to_end(bytes) {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(false),
        Ok(_) if bytes.len() < length => Err(io::ErrorKind::UnexpectedEof.into()),
        read => read.map(|_| true),
    }
}

/// Waits for room until the deadline.
struct Patient<'a>(&'a mut Socket, Deadline);

impl Write for Patient<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match self.0.write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock && !self.1.has_passed() => {
                    wait([self.0.as_raw_fd()], libc::POLLOUT, self.1.left());
                }
                written => return written,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
