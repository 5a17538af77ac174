//! The Linux calls that `std` lacks. Their constants and layouts are the same on x86-64 and aarch64.

use std::ffi::{c_char, c_long, c_void};
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::ptr::null_mut;
use std::sync::atomic::AtomicU32;
use std::time::Duration;

pub const SYS_FUTEX: c_long = if cfg!(target_arch = "aarch64") { 98 } else { 202 };
const SYS_GETTID: c_long = if cfg!(target_arch = "aarch64") { 178 } else { 186 };
const SOL_SOCKET: i32 = 1;

/// How `/proc` starts the name of each [`memory_file`].
pub const MEMORY_FILE: &str = "/memfd:ascend-sim";

unsafe extern "C" {
    fn mmap(
        address: *mut c_void,
        length: usize,
        protection: i32,
        flags: i32,
        fd: i32,
        offset: i64,
    ) -> *mut c_void;
    fn munmap(address: usize, length: usize) -> i32;
    pub fn mincore(address: usize, length: usize, pages: *mut u8) -> i32;
    safe fn getitimer(which: i32, timer: &mut [u64; 4]) -> i32;
    safe fn getpagesize() -> i32;
    pub fn madvise(address: usize, length: usize, advice: i32) -> i32;
    fn memfd_create(name: *const c_char, flags: u32) -> i32;
    fn syscall(number: c_long, ...) -> c_long;
    fn poll(fds: *mut PollFd, count: u64, milliseconds: i32) -> i32;
    fn getsockopt(fd: i32, level: i32, name: i32, value: *mut [u32; 3], length: *mut u32) -> i32;
    fn sendmsg(fd: i32, message: *const Message, flags: i32) -> isize;
    fn recvmsg(fd: i32, message: *mut Message, flags: i32) -> isize;
    fn fflush(file: *mut c_void) -> i32;
    pub fn dlopen(path: *const c_char, flags: i32) -> *mut c_void;
    pub fn dlerror() -> *const c_char;
    pub fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    pub fn dlclose(library: *mut c_void) -> i32;
    /// The result is the file's name and base, and the symbol's name and address.
    pub fn dladdr(address: usize, found: *mut [usize; 4]) -> i32;
    pub safe fn geteuid() -> u32;
    safe fn clock_gettime(clock: i32, time: &mut [u64; 2]) -> i32;
    safe fn atexit(handler: extern "C" fn()) -> i32;
    safe fn _exit(status: i32) -> !;
}

/// Pages that cost nothing until they are touched.
pub struct Mapping {
    pub address: usize,
    pub length: usize,
}

impl Mapping {
    pub fn private(length: usize) -> io::Result<Self> {
        // SAFETY: the kernel chooses the address, so nothing is replaced.
        Ok(Self { address: unsafe { map(0, length, None) }?, length })
    }

    pub fn shared(file: &File) -> io::Result<Self> {
        Self::part_of(file, 0, file.metadata()?.len() as usize)
    }

    pub fn part_of(file: &File, offset: usize, length: usize) -> io::Result<Self> {
        // SAFETY: the kernel chooses the address, so nothing is replaced.
        Ok(Self { address: unsafe { map(0, length, Some((file, offset))) }?, length })
    }

    /// Shows other pages at `addresses`: those of a file from an offset, or new private ones.
    pub fn replace(&self, addresses: Range<usize>, file: Option<(&File, usize)>) -> io::Result<()> {
        assert!(self.address <= addresses.start && addresses.end <= self.address + self.length);
        // SAFETY: the range is in this mapping, and it stays readable and writable.
        unsafe { map(addresses.start, addresses.len(), file) }.map(drop)
    }

    /// Gives private pages back and keeps the addresses.
    pub fn discard(&self) {
        const DONTNEED: i32 = 4;
        // SAFETY: the range is this mapping, and it stays readable and writable.
        unsafe { madvise(self.address, self.length, DONTNEED) };
    }

    /// Gives a file's pages back, for all who map them, and keeps the addresses.
    pub fn discard_shared(&self) {
        const REMOVE: i32 = 9;
        // SAFETY: the range is this mapping, and it stays readable and writable.
        unsafe { madvise(self.address, self.length, REMOVE) };
    }
}

/// # Safety
///
/// `address` must be 0, for the kernel to choose, or start `length` bytes that the caller may replace.
unsafe fn map(address: usize, length: usize, file: Option<(&File, usize)>) -> io::Result<usize> {
    const READ_WRITE: i32 = 0x1 | 0x2;
    const SHARED: i32 = 0x1;
    const PRIVATE_ANONYMOUS_NORESERVE: i32 = 0x2 | 0x20 | 0x4000;
    const FIXED: i32 = 0x10;
    let (flags, fd, offset) = match file {
        Some((file, offset)) => (SHARED, file.as_raw_fd(), offset as i64),
        None => (PRIVATE_ANONYMOUS_NORESERVE, -1, 0),
    };
    let flags = if address == 0 { flags } else { flags | FIXED };
    // SAFETY: the caller's condition.
    let address = unsafe { mmap(address as *mut c_void, length, READ_WRITE, flags, fd, offset) } as usize;
    if address == usize::MAX { Err(io::Error::last_os_error()) } else { Ok(address) }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the range is this mapping, whose users all hold it.
        unsafe { munmap(self.address, self.length) };
    }
}

/// A file with no name, which the kernel reclaims with its last user.
pub fn memory_file(length: usize) -> io::Result<File> {
    // SAFETY: the name is a C string. The flag is close-on-exec.
    let fd = unsafe { memfd_create(c"ascend-sim".as_ptr(), 1) };
    if fd < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new and ours.
    let file = unsafe { File::from_raw_fd(fd) };
    file.set_len(length as u64)?;
    Ok(file)
}

/// Sleeps while `word` holds `expected`, for at most `limit`. It may return early.
pub fn sleep_on(word: &AtomicU32, expected: u32, limit: Duration) {
    let limit = [limit.as_secs() as i64, limit.subsec_nanos().into()];
    // SAFETY: FUTEX_WAIT only reads the word and the time.
    unsafe { syscall(SYS_FUTEX, word.as_ptr(), 0, expected, limit.as_ptr()) };
}

pub fn wake_all(word: &AtomicU32) {
    // SAFETY: FUTEX_WAKE touches no memory.
    unsafe { syscall(SYS_FUTEX, word.as_ptr(), 1, i32::MAX) };
}

pub fn wake_one(word: &AtomicU32) {
    // SAFETY: FUTEX_WAKE touches no memory.
    unsafe { syscall(SYS_FUTEX, word.as_ptr(), 1, 1) };
}

/// How long it is until the process gets `SIGALRM`.
pub fn alarm() -> Option<Duration> {
    let mut timer = [0; 4];
    getitimer(0, &mut timer);
    Some(Duration::from_secs(timer[2]) + Duration::from_micros(timer[3])).filter(|left| !left.is_zero())
}

pub fn thread_id() -> u32 {
    // SAFETY: the call takes nothing.
    unsafe { syscall(SYS_GETTID) as u32 }
}

/// Nanoseconds on the monotonic clock, which all processes share.
pub fn now() -> u64 {
    let mut time = [0; 2];
    clock_gettime(1, &mut time);
    time[0] * 1_000_000_000 + time[1]
}

/// Tells a file from all others, in every process.
pub fn number_of(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| std::os::unix::fs::MetadataExt::ino(&metadata))
}

pub fn is_mapped(address: usize) -> bool {
    let page = page_size();
    // SAFETY: the call writes one byte for one page.
    unsafe { mincore(address / page * page, 1, &mut 0) == 0 }
}

pub fn page_size() -> usize {
    getpagesize() as usize
}

/// One of the process's mappings.
pub struct Mapped {
    pub addresses: Range<usize>,
    pub is_shared: bool,
    pub name: String,
}

pub fn mappings() -> io::Result<Vec<Mapped>> {
    let mapping = |line: &str| {
        let mut fields = line.splitn(6, ' ');
        let (start, end) = fields.next()?.split_once('-')?;
        let addresses = usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?;
        let is_shared = fields.next()?.ends_with('s');
        Some(Mapped { addresses, is_shared, name: fields.nth(3).unwrap_or_default().trim().into() })
    };
    Ok(String::from_utf8_lossy(&std::fs::read("/proc/self/maps")?).lines().filter_map(mapping).collect())
}

/// A socket name of this machine. It is in no file system, so it is gone with its owner.
pub fn socket_address(name: &str) -> io::Result<SocketAddr> {
    SocketAddr::from_abstract_name(format!("ascend-sim/{}/{name}", crate::machine::MACHINE.name))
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

/// Exits with status 1, and runs no handler.
pub extern "C" fn fail() {
    // SAFETY: null means every open file.
    unsafe { fflush(null_mut()) };
    _exit(1)
}

/// Makes this process exit with status 1, whatever it asks for.
pub fn fail_at_exit() {
    atexit(fail);
}
