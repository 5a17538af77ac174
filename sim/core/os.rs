//! The Linux calls that `std` lacks. Their constants and layouts are the same on x86-64 and aarch64.

mod memory;
mod sockets;

pub use memory::*;
pub use sockets::*;

use std::ffi::{c_char, c_long, c_void};
use std::ptr::null_mut;
use std::sync::atomic::AtomicU32;
use std::time::Duration;

pub const SYS_FUTEX: c_long = if cfg!(target_arch = "aarch64") { 98 } else { 202 };
const SYS_GETTID: c_long = if cfg!(target_arch = "aarch64") { 178 } else { 186 };

unsafe extern "C" {
    safe fn getitimer(which: i32, timer: &mut [u64; 4]) -> i32;
    fn syscall(number: c_long, ...) -> c_long;
    fn fflush(file: *mut c_void) -> i32;
    pub fn dlopen(path: *const c_char, flags: i32) -> *mut c_void;
    pub fn dlerror() -> *const c_char;
    pub fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    pub fn dlclose(library: *mut c_void) -> i32;
    /// The result is the file's name and base, and the symbol's name and address.
    pub fn dladdr(address: usize, found: *mut [usize; 4]) -> i32;
    pub safe fn geteuid() -> u32;
    safe fn clock_gettime(clock: i32, time: &mut [u64; 2]) -> i32;
    safe fn getrusage(who: i32, usage: &mut [u64; 18]) -> i32;
    safe fn atexit(handler: extern "C" fn()) -> i32;
    safe fn _exit(status: i32) -> !;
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

fn nanoseconds(clock: i32) -> Option<u64> {
    let mut time = [0; 2];
    (clock_gettime(clock, &mut time) == 0).then(|| time[0] * 1_000_000_000 + time[1])
}

/// Nanoseconds on the monotonic clock, which all processes share.
pub fn now() -> u64 {
    nanoseconds(1).unwrap_or(0)
}

/// The nanoseconds for which a thread of this process has had a CPU. `None` once it has ended.
pub fn time_run(thread: u32) -> Option<u64> {
    const OF_A_THREAD: i32 = 0x4 | 0x2;
    nanoseconds(!(thread as i32) << 3 | OF_A_THREAD)
}

/// How many page faults the process has had. `None` if the system does not count them.
pub fn page_faults() -> Option<u64> {
    let mut usage = [0; 18];
    getrusage(0, &mut usage);
    Some(usage[8] + usage[9]).filter(|faults| *faults > 0)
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
