//! Where the vendor may not be called: in a forked child, while the process exits, and in a host callback.
//!
//! The thread-local here has no destructor, so it can be read from those of others.

use crate::sync::{thread, thread_local};
use crate::{Error, ErrorKind, Result};
use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::Once;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicUsize};
use std::time::{Duration, Instant};

const RUNNING: u8 = 0;
const FORKED: u8 = 1;
const EXITING: u8 = 2;

static STATE: AtomicU8 = AtomicU8::new(RUNNING);

/// The threads that are tearing something down. An exit gives them this long to leave the vendor's library.
static TEARDOWNS: AtomicUsize = AtomicUsize::new(0);
const TEARDOWN_LIMIT: Duration = Duration::from_secs(3);

/// What the thread is in the middle of.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Normal,
    /// Its work goes into a graph.
    Capturing,
    Callback,
}

thread_local! {
    static MODE: Cell<Mode> = const { Cell::new(Mode::Normal) };
}

#[inline]
pub fn mode() -> Mode {
    MODE.get()
}

/// Whether this thread's work goes into a graph.
#[inline]
pub fn is_capturing() -> bool {
    mode() == Mode::Capturing
}

/// Keeps the crate's own threads out of the vendor's library until this is dropped.
pub fn pause_pollers() -> impl Sized {
    (crate::future::pause(), crate::deadline::pause())
}

/// Runs `body` in a mode, which also ends on unwind.
pub fn in_mode<R>(mode: Mode, body: impl FnOnce() -> R) -> R {
    struct Restore(Mode);
    impl Drop for Restore {
        fn drop(&mut self) {
            MODE.set(self.0);
        }
    }
    let _restore = Restore(MODE.replace(mode));
    body()
}

/// Starts to watch for `fork` and `exit`. The vendor's library is loaded by now, so our exit handler runs
/// before its destructors.
pub fn watch() {
    extern "C" fn forked() {
        STATE.store(FORKED, Relaxed);
    }
    extern "C" fn exiting() {
        if is_over() {
            return;
        }
        let start = Instant::now();
        while TEARDOWNS.load(Acquire) > 0 && start.elapsed() < TEARDOWN_LIMIT {
            thread::sleep(Duration::from_millis(1));
        }
        STATE.store(EXITING, Relaxed);
        drop(pause_pollers());
    }
    static WATCH: Once = Once::new();
    // SAFETY: the handlers take no argument and do not unwind, and the child's only stores a byte.
    WATCH.call_once(|| unsafe {
        libc::pthread_atfork(None, None, Some(forked));
        libc::atexit(exiting);
    });
}

/// Whether the runtime is lost to this process. Drops then call nothing, and take no lock: in a forked child its
/// holder may not exist.
#[inline]
pub fn is_over() -> bool {
    STATE.load(Relaxed) != RUNNING
}

#[inline]
pub fn check_running() -> Result<()> {
    if is_over() { Err(refusal()) } else { Ok(()) }
}

/// Comes before any vendor call or lock.
#[inline]
pub fn check() -> Result<()> {
    check_running()?;
    if mode() == Mode::Callback { Err(refusal()) } else { Ok(()) }
}

#[cold]
fn refusal() -> Error {
    let problem = match STATE.load(Relaxed) {
        FORKED => {
            "this process was forked after ACL was initialised, and the runtime does not survive that. Fork \
             before the first device is opened, or start workers with exec"
        }
        EXITING => "the process is exiting, and the runtime is shutting down",
        _ => {
            "a host callback may not call the runtime, which would deadlock. Send the work to another thread"
        }
    };
    Error::new(ErrorKind::NotAllowed, problem)
}

/// Refuses what only makes sense for work that runs now.
#[inline]
pub fn check_not_capturing(what: &str) -> Result<()> {
    if mode() != Mode::Capturing {
        return Ok(());
    }
    let problem =
        format!("{what} is not possible during a capture, whose work runs only when it is replayed");
    Err(Error::new(ErrorKind::NotAllowed, problem))
}

/// Whether `exit` is on this thread's stack. It runs thread-local destructors before any handler could say so.
pub fn is_in_exit() -> bool {
    let mut frames = [ptr::null_mut::<c_void>(); 256];
    // SAFETY: the array has that many entries.
    let depth = unsafe { libc::backtrace(frames.as_mut_ptr(), frames.len() as i32) };
    frames.iter().take(depth as usize).any(|frame| {
        let mut found = MaybeUninit::<libc::Dl_info>::zeroed();
        // SAFETY: `dladdr` does not read through the address, and gives a null name or a C string. The byte
        // before a return address is in the caller even if the call never returns.
        unsafe {
            libc::dladdr(frame.wrapping_byte_sub(1), found.as_mut_ptr());
            found.assume_init().dli_sname.as_ref().is_some_and(|name| CStr::from_ptr(name) == c"exit")
        }
    })
}

struct Counted(());

impl Counted {
    fn new() -> Self {
        TEARDOWNS.fetch_add(1, Relaxed);
        Self(())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        TEARDOWNS.fetch_sub(1, Release);
    }
}

/// Runs a teardown that waits or calls the vendor: here, on another thread if this is a host callback, or not at
/// all if the process is ending. What it holds then leaks.
pub fn tear_down(body: impl FnOnce() + Send + 'static) {
    let body = std::mem::ManuallyDrop::new(body);
    let run = move || std::mem::ManuallyDrop::into_inner(body)();
    match mode() {
        _ if is_over() || is_in_exit() => {}
        Mode::Callback => {
            let counted = Counted::new();
            drop(thread::Builder::new().name("acl teardown".into()).spawn(move || (run(), drop(counted))));
        }
        _ => in_mode(Mode::Normal, run),
    }
}
