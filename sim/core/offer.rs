//! Files that a process offers by name to the others of its user on this machine.
//!
//! An abstract socket hands them out. It reaches only one network namespace, so a lock on `/dev/null` also tells
//! where they are in `/proc`: the name chooses a range, in which the lock starts at the process's id and is as long
//! as the descriptor's number, plus 1. The kernel drops socket and locks with their owner.

use crate::machine::MACHINE;
use crate::os::{self, geteuid};
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io;
use std::net::Shutdown;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

const RANGE: i64 = 1 << 24;

const TRY: i32 = 37;
const WAIT: i32 = 38;
const LOOK: i32 = 36;
const SHARED: i16 = 0;
const EXCLUSIVE: i16 = 1;
const UNLOCKED: i16 = 2;

/// `struct flock`.
#[repr(C)]
#[derive(Default, PartialEq)]
struct Lock {
    kind: i16,
    whence: i16,
    start: i64,
    length: i64,
    process: i32,
}

unsafe extern "C" {
    fn fcntl(fd: i32, command: i32, ...) -> i32;
}

/// The same in all processes of this machine.
pub fn name(parts: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((&MACHINE.name, geteuid(), parts))
}

fn range_of(name: u64) -> i64 {
    (name >> 25) as i64 * RANGE
}

fn socket_address(name: u64) -> io::Result<SocketAddr> {
    os::socket_address(&format!("offers/{name:x}"))
}

/// Holds names that no other can hold meanwhile.
pub struct Claim(File);

impl Claim {
    fn empty() -> io::Result<Self> {
        File::options().read(true).write(true).open("/dev/null").map(Self)
    }

    fn control(&self, command: i32, kind: i16, start: i64, length: i64) -> io::Result<Lock> {
        let mut lock = Lock { kind, start, length, ..Lock::default() };
        // SAFETY: each of these commands takes one `flock`.
        while unsafe { fcntl(self.0.as_raw_fd(), command, &raw mut lock) } != 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(lock)
    }

    /// `None` if another holds it.
    pub fn take(name: u64) -> io::Result<Option<Self>> {
        let claim = Self::empty()?;
        match claim.control(TRY, EXCLUSIVE, range_of(name), RANGE) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            taken => taken.map(|_| Some(claim)),
        }
    }

    pub fn is_held(name: u64) -> bool {
        let lock = Self::empty().and_then(|claim| claim.control(LOOK, EXCLUSIVE, range_of(name), RANGE));
        !lock.is_ok_and(|lock| lock.kind == UNLOCKED)
    }

    pub fn wait_for(name: u64) -> io::Result<Self> {
        let claim = Self::empty()?;
        claim.control(WAIT, EXCLUSIVE, range_of(name), RANGE).map(|_| claim)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Closing is not enough while a child that is being started shares the descriptor.
        let _ = self.control(TRY, UNLOCKED, 0, 0);
    }
}

pub type Files = Arc<[File; 2]>;

/// It ends when dropped. Several processes may offer the same files under one name.
pub struct Offer {
    socket: Option<UnixStream>,
    _signposts: Claim,
    _files: Files,
}

impl Offer {
    pub fn new(offer: u64, files: Files) -> io::Result<Self> {
        let signposts = Claim::empty()?;
        for (index, file) in files.iter().enumerate() {
            let start = range_of(name((offer, index))) + i64::from(std::process::id());
            signposts.control(TRY, SHARED, start, i64::from(file.as_raw_fd()) + 1)?;
        }
        // Another offer, even one that has just ended, may hold the address. The locks then have to do.
        let listener = UnixListener::bind_addr(&socket_address(offer)?).ok();
        let socket = listener.map(|listener| serve(listener, files.clone())).transpose()?;
        Ok(Self { socket, _signposts: signposts, _files: files })
    }
}

impl Drop for Offer {
    fn drop(&mut self) {
        let _ = self.socket.as_ref().map(|socket| socket.shutdown(Shutdown::Both));
    }
}

/// Serves until the result is shut down.
fn serve(listener: UnixListener, files: Files) -> io::Result<UnixStream> {
    let stopper = OwnedFd::from(listener.try_clone()?).into();
    crate::threads::servant().spawn(move || {
        for socket in listener.incoming().map_while(Result::ok).filter(os::is_same_user) {
            // One who is gone needs no answer.
            let _ = files.iter().try_for_each(|file| os::send_file(&socket, file));
        }
    })?;
    Ok(stopper)
}

fn by_socket(offer: u64) -> Option<Files> {
    let socket = UnixStream::connect_addr(&socket_address(offer).ok()?).ok().filter(os::is_same_user)?;
    socket.set_read_timeout(Some(Duration::from_secs(10))).ok()?;
    let next = || os::receive_file(&socket).ok()?.1;
    Some(Arc::new([next()?, next()?]))
}

fn by_signpost(offer: u64, index: usize) -> Option<File> {
    let (range, claim) = (range_of(name((offer, index))), Claim::empty().ok()?);
    let look = || claim.control(LOOK, EXCLUSIVE, range, RANGE).ok().filter(|lock| lock.kind != UNLOCKED);
    let lock = look()?;
    let path = format!("/proc/{}/fd/{}", lock.start - range, lock.length - 1);
    fs::read_link(&path).ok()?.to_str()?.starts_with(os::MEMORY_FILE).then_some(())?;
    let file = File::options().read(true).write(true).open(path).ok()?;
    // The descriptor may have been closed and used again meanwhile.
    (file.metadata().ok()?.uid() == geteuid() && look()? == lock).then_some(file)
}

pub fn fetch(offer: u64) -> Option<Files> {
    by_socket(offer).or_else(|| Some(Arc::new([by_signpost(offer, 0)?, by_signpost(offer, 1)?])))
}

/// An offer whose end somebody waits for. Nobody rings when its process is killed.
pub struct Watched(u64, Instant);

impl Watched {
    pub fn new(offer: u64) -> Self {
        Self(offer, Instant::now())
    }

    /// It looks at most once a second.
    pub fn is_gone(&mut self) -> bool {
        if self.1.elapsed() < Duration::from_secs(1) {
            return false;
        }
        self.1 = Instant::now();
        fetch(self.0).is_none()
    }
}
