//! What the simulator tells the user: reports of misuse, unmodelled functions, and the call trace.

use crate::machine::MACHINE;
use crate::status::{self, Failure, UNSUPPORTED, failure};
use crate::{device, os, process};
use std::env;
use std::ffi::{CStr, c_char};
use std::fs::File;
use std::io::Write;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// Reports beyond this many are not printed.
const MOST_REPORTS: u32 = 20;

/// As the launcher gave it.
pub static RANK: LazyLock<Option<u32>> = LazyLock::new(|| {
    let names = ["RANK", "OMPI_COMM_WORLD_RANK", "PMI_RANK", "SLURM_PROCID"];
    names.iter().find_map(|name| env::var(name).ok()?.parse().ok())
});

/// For each device, its rank in its first communicator or SHMEM job, plus 1.
static JOINED: [AtomicU32; 4096] = [const { AtomicU32::new(0) }; 4096];

pub fn note_rank(device: i32, rank: u32) {
    let first =
        |joined: &&AtomicU32| _ = joined.compare_exchange(0, rank + 1, Ordering::Relaxed, Ordering::Relaxed);
    JOINED.get(device as usize).inspect(first);
}

/// With no launcher, ranks may be threads or forked children, and are known once they have joined.
pub fn rank_of(device: i32) -> u32 {
    let joined = || JOINED.get(device as usize)?.load(Ordering::Relaxed).checked_sub(1);
    RANK.or_else(joined).unwrap_or(0)
}

static TRACE: LazyLock<Option<File>> =
    LazyLock::new(|| File::options().append(true).open(env::var_os("ASCEND_SIM_TRACE")?).ok());

/// After this, nothing here waits for another thread, so a forked child can report.
pub fn prepare() {
    LazyLock::force(&MACHINE);
    LazyLock::force(&RANK);
    LazyLock::force(&TRACE);
}

pub fn say(text: &str) {
    // SAFETY: the descriptor is standard error, which this only writes to and never closes.
    let mut stderr = ManuallyDrop::new(unsafe { File::from_raw_fd(2) });
    // One write, so that ranks' lines do not mix.
    let _ =
        stderr.write_all(format!("ascend-sim: rank {}: {text}\n", rank_of(device::last_set())).as_bytes());
}

/// Tells of something that does not fail the run.
pub fn warn(text: &str) {
    say(&format!("warning: {text}"));
}

/// Tells of misuse that hardware would not, and makes the run fail.
pub fn report(text: &str) {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    static FAILED: AtomicBool = AtomicBool::new(false);
    if !MACHINE.check {
        return;
    }
    if COUNT.fetch_add(1, Ordering::Relaxed) < MOST_REPORTS {
        say(&format!("error: {text}"));
    }
    if !FAILED.load(Ordering::Acquire) {
        if os::tell_supervisor("reports").is_err() {
            os::fail_at_exit();
        }
        FAILED.store(true, Ordering::Release);
    }
}

/// Reports misuse by the current call, and gives the failure for it to return.
pub fn misuse(code: i32, text: String) -> Failure {
    report(&format!("{}: {text}", status::current_call()));
    failure(code, text)
}

/// For a use of a modelled function that is itself not modelled.
pub fn unmodelled(what: &str) -> Failure {
    say(&format!("{}: {what} is not simulated", status::current_call()));
    failure(UNSUPPORTED, format!("{what} is not simulated"))
}

/// Called by the forwarding libraries. A function that has no status to refuse with fails the run instead.
#[unsafe(no_mangle)]
unsafe extern "C" fn ascend_sim_unmodelled(name: *const c_char, has_status: bool) {
    // SAFETY: the forwarders pass a literal.
    let text = format!("{} is not simulated", unsafe { status::text(name) }.unwrap_or_default());
    if has_status || !MACHINE.check { say(&text) } else { report(&text) }
}

/// Called by the forwarding libraries after each call.
#[unsafe(no_mangle)]
unsafe extern "C" fn ascend_sim_trace(name: *const c_char, result: i64) {
    // SAFETY: the forwarders pass a literal.
    let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
    process::report_if_forked(&name);
    if let Some(mut file) = TRACE.as_ref() {
        let _ = file.write_all(format!("{} {name} {result}\n", RANK.unwrap_or(0)).as_bytes());
    }
}
