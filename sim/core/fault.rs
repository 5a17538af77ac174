//! The faults that `--fail` asks for. Each process counts for itself.

use crate::os;
use crate::process::INTERNAL;
use crate::report::{RANK, say};
use crate::status::{self, Status, failure};
use crate::stream::Work;
use std::env;
use std::ffi::{CStr, c_char};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

struct Fault {
    /// Its place among all the machine's faults, which names its socket.
    index: usize,
    /// As the user wrote it.
    spec: String,
    /// A function's name, `call`, `launch`, `kernel`, `memory` or `kill`.
    target: String,
    /// Which one fails, from 1. For `memory`, the bytes that a device has.
    number: u64,
    code: Option<i32>,
    seen: AtomicU64,
    fired: AtomicBool,
}

/// Those of this rank. The variable has a word `spec,target,number,code,rank` for each; the last two may be empty.
static FAULTS: LazyLock<Vec<Fault>> = LazyLock::new(|| {
    let parse = |(index, word): (usize, &str)| {
        let [spec, target, number, code, rank] = word.split(',').collect::<Vec<_>>().try_into().ok()?;
        let (spec, target, number, code) =
            (spec.into(), target.into(), number.parse().ok()?, code.parse().ok());
        let (seen, fired) = Default::default();
        (rank.is_empty() || rank == RANK.unwrap_or(0).to_string()).then_some(Fault {
            index,
            spec,
            target,
            number,
            code,
            seen,
            fired,
        })
    };
    env::var("ASCEND_SIM_FAIL").unwrap_or_default().split(' ').enumerate().filter_map(parse).collect()
});

impl Fault {
    /// Counts one more, and tells whether it is the one.
    fn is_due(&self) -> bool {
        self.seen.fetch_add(1, Relaxed) + 1 == self.number
    }

    fn fire(&self, what: &str) {
        say(&format!("injected (--fail {}): {what}", self.spec));
        let _ = os::tell_supervisor(&format!("fault/{}", self.index));
    }

    /// Gives the failure of a call that would otherwise fail with `usual`.
    fn refuse(&self, call: &str, usual: i32) -> status::Failure {
        let code = self.code.unwrap_or(usual);
        self.fire(&format!("{call} fails with {code}"));
        failure(code, format!("this failure was injected by --fail {}", self.spec))
    }
}

/// All of them count, and the last that is due is given.
fn due(target: &str) -> Option<&'static Fault> {
    FAULTS
        .iter()
        .filter(|fault| fault.target == target)
        .fold(None, |due, fault| if fault.is_due() { Some(fault) } else { due })
}

/// Called by the forwarding libraries before each call, with the code that the function usually fails with, or 0 if it
/// cannot fail. Any result but 0 is the code that it fails with now.
#[unsafe(no_mangle)]
unsafe extern "C" fn ascend_sim_fault(name: *const c_char, usual: i32) -> i32 {
    if FAULTS.is_empty() {
        return 0;
    }
    // SAFETY: the forwarders pass a literal, and their libraries stay loaded while a call is in them.
    let name = unsafe { CStr::from_ptr(name) }.to_str().unwrap_or_default();
    if let Some(fault) = due("kill") {
        fault.fire(&format!("the process is killed in {name}"));
        die();
    }
    let mut chosen = due(name);
    // A call that cannot fail leaves it to the next that can.
    for fault in FAULTS.iter().filter(|fault| fault.target == "call") {
        let is_reached = fault.seen.fetch_add(1, Relaxed) + 1 >= fault.number;
        if is_reached && usual != 0 && chosen.is_none() && !fault.fired.swap(true, Relaxed) {
            chosen = Some(fault);
        }
    }
    // The thread remembers its last call's name, which must outlast a library that is unloaded.
    chosen.map_or(0, |fault| status::call(name.to_owned().leak(), || Err(fault.refuse(name, usual))))
}

fn die() -> ! {
    const SIGKILL: i32 = 9;
    unsafe extern "C" {
        safe fn raise(signal: i32) -> i32;
    }
    raise(SIGKILL);
    // The first process of a PID namespace ignores its own SIGKILL.
    std::process::abort()
}

/// Refuses the `<<<>>>` launch whose turn it is.
pub fn launch() -> Status {
    due("launch").map_or(Ok(()), |fault| Err(fault.refuse("a <<<>>> launch", INTERNAL)))
}

/// A kernel's work, or a fault in its place, whose code is usually `usual`. Kernels are counted as they are queued, which
/// does not depend on timing.
pub fn kernel<W: Work>(call: &str, usual: i32, work: W) -> impl Work + use<W> {
    let fault = due("kernel").map(|fault| (fault, call.to_owned()));
    move |step: &mut _| match &fault {
        Some((fault, call)) => Err(fault.refuse(call, usual)),
        None => work(step),
    }
}

fn memory_limits() -> impl Iterator<Item = &'static Fault> {
    FAULTS.iter().filter(|fault| fault.target == "memory")
}

/// The memory of a device whose chip has `bytes`.
pub fn capacity(bytes: usize) -> usize {
    memory_limits().map(|fault| fault.number as usize).fold(bytes, usize::min)
}

/// Tells of an allocation that a limit is about to refuse.
pub fn note_allocation(device: Option<i32>, used: usize, bytes: usize) {
    let (Some(device), total) = (device, used.saturating_add(bytes)) else { return };
    for fault in memory_limits().filter(|fault| total as u64 > fault.number) {
        fault.fire(&format!(
            "{} finds device {device} full: it would hold {total} bytes",
            status::current_call()
        ));
    }
}
