//! Local sockets, and the files that they carry.

use super::geteuid;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixStream};
use std::time::Duration;

const SOL_SOCKET: i32 = 1;

unsafe extern "C" {
    fn poll(fds: *mut PollFd, count: u64, milliseconds: i32) -> i32;
    fn getsockopt(fd: i32, level: i32, name: i32, value: *mut [u32; 3], length: *mut u32) -> i32;
    fn sendmsg(fd: i32, message: *const Message, flags: i32) -> isize;
    fn recvmsg(fd: i32, message: *mut Message, flags: i32) -> isize;
}

/// A socket name of this machine. It is in no file system, so it is gone with its owner.
pub fn socket_address(name: &str) -> io::Result<SocketAddr> {
    SocketAddr::from_abstract_name(format!("ascend-sim/{}/{name}", crate::machine::MACHINE.name))
}

/// Raises the flag of this name in the process that started the machine. Under `--env` there is none.
pub fn tell_supervisor(flag: &str) -> io::Result<()> {
    let socket = UnixDatagram::unbound()?;
    socket.set_nonblocking(true)?;
    socket.send_to_addr(&[0], &socket_address(flag)?).map(drop)
}

#[repr(C)]
struct PollFd(i32, i16, i16);

pub fn readable_within(socket: &impl AsRawFd, limit: Duration) -> bool {
    // SAFETY: there is one valid entry.
    unsafe { poll(&mut PollFd(socket.as_raw_fd(), 1, 0), 1, limit.as_millis().try_into().unwrap_or(-1)) > 0 }
}

pub fn is_same_user(socket: &UnixStream) -> bool {
    const SO_PEERCRED: i32 = 17;
    let mut pid_uid_gid = [0; 3];
    // SAFETY: the buffer has the 12 bytes that the length states.
    let status =
        unsafe { getsockopt(socket.as_raw_fd(), SOL_SOCKET, SO_PEERCRED, &mut pid_uid_gid, &mut 12) };
    status == 0 && pid_uid_gid[1] == geteuid()
}

/// `struct msghdr`.
#[repr(C)]
struct Message {
    name: usize,
    name_length: u32,
    parts: *mut [usize; 2],
    part_count: usize,
    control: *mut Rights,
    control_length: usize,
    flags: i32,
}

/// A control message with one descriptor.
#[repr(C)]
struct Rights {
    length: usize,
    level: i32,
    kind: i32,
    fd: i32,
}

/// Calls `transfer` with a message of one zero byte and one descriptor. Returns the byte and the descriptor.
fn exchange(fd: i32, transfer: impl Fn(&mut Message) -> isize) -> io::Result<(u8, i32)> {
    let mut byte = 0u8;
    let mut part = [&raw mut byte as usize, 1];
    let mut rights = Rights { length: 20, level: SOL_SOCKET, kind: 1, fd };
    let (parts, control, control_length) = (&raw mut part, &raw mut rights, size_of::<Rights>());
    let mut message =
        Message { name: 0, name_length: 0, parts, part_count: 1, control, control_length, flags: 0 };
    loop {
        match (transfer(&mut message), io::Error::last_os_error()) {
            (1, _) => return Ok((byte, rights.fd)),
            (0, _) => return Err(io::ErrorKind::UnexpectedEof.into()),
            (_, error) if error.kind() == io::ErrorKind::Interrupted => {}
            (_, error) => return Err(error),
        }
    }
}

/// Sends a zero byte with `file` attached.
pub fn send_file(socket: &UnixStream, file: &File) -> io::Result<()> {
    const NOSIGNAL: i32 = 0x4000;
    // SAFETY: `exchange` builds a valid message.
    exchange(file.as_raw_fd(), |message| unsafe { sendmsg(socket.as_raw_fd(), message, NOSIGNAL) }).map(drop)
}

/// Receives one byte, and the file attached to it if there is one.
pub fn receive_file(socket: &UnixStream) -> io::Result<(u8, Option<File>)> {
    const CLOEXEC: i32 = 0x4000_0000;
    // SAFETY: `exchange` builds a valid message.
    let (byte, fd) = exchange(-1, |message| unsafe { recvmsg(socket.as_raw_fd(), message, CLOEXEC) })?;
    // SAFETY: a descriptor that was received is new and ours.
    Ok((byte, (fd >= 0).then(|| unsafe { File::from_raw_fd(fd) })))
}
