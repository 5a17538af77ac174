//! `fork` and `exit`.

use crate::report::{self, report};
use crate::status::{Status, failure};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub const INTERNAL: i32 = 507000;

unsafe extern "C" {
    safe fn pthread_atfork(
        prepare: Option<extern "C" fn()>,
        parent: Option<extern "C" fn()>,
        child: Option<extern "C" fn()>,
    ) -> i32;
    safe fn on_exit(handler: extern "C" fn(i32, usize), argument: usize) -> i32;
    safe fn _exit(status: i32) -> !;
}

/// This is a child of a process that had opened a device. It has none of the runtime's threads.
static FORKED: AtomicBool = AtomicBool::new(false);
/// The runtime's own exit handler has run.
static EXITED: AtomicBool = AtomicBool::new(false);

#[used]
// SAFETY: the section holds functions for the loader to call, which may ignore their arguments.
#[unsafe(link_section = ".init_array")]
static ON_LOAD: extern "C" fn() = {
    extern "C" fn exiting(status: i32, _: usize) {
        report_if_forked("exit");
        // A program that fails has said why, and seldom tidies up.
        if status == 0 && !is_forked() {
            crate::leaks::warn_at_exit();
        }
        EXITED.store(true, SeqCst);
    }
    extern "C" fn on_load() {
        on_exit(exiting, 0);
    }
    on_load
};

pub fn note_open_device() {
    static WATCH: Once = Once::new();
    extern "C" fn in_child() {
        FORKED.store(true, SeqCst);
    }
    WATCH.call_once(|| {
        report::prepare();
        pthread_atfork(None, None, Some(in_child));
    });
}

pub fn is_forked() -> bool {
    FORKED.load(SeqCst)
}

/// Reports a forked child's first call. It takes no lock, since one may have been held at the fork.
pub fn report_if_forked(call: &str) {
    static TOLD: AtomicBool = AtomicBool::new(false);
    if is_forked() && !TOLD.swap(true, SeqCst) {
        report(&format!(
            "{call} in a child that was forked after a device was set; the real runtime hangs or crashes"
        ));
    }
}

/// For a forked child that needs a lock whose holder is in the parent.
pub fn end_forked() -> ! {
    report_if_forked("a call");
    _exit(1)
}

/// Refuses a call that this process can no longer make.
pub fn admit(call: &str) -> Status {
    report_if_forked(call);
    if is_forked() {
        return Err(failure(INTERNAL, "the process was forked after a device was set"));
    }
    crate::threads::note_caller();
    require!(!EXITED.load(SeqCst), INTERNAL, "the process is exiting, and the runtime is gone");
    Ok(())
}
