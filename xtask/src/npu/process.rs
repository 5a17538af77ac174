//! Runs a command so that neither a hang nor a signal keeps the report from being written.

use anyhow::{Context, Result, ensure};
use libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM};
use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, thread};

/// How long a process has to obey a signal. One that is stuck in the driver obeys none.
const GRACE: Duration = Duration::from_secs(10);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Ended {
    /// `None` if it was killed for taking too long.
    pub status: Option<ExitStatus>,
    /// Its stdout and its stderr.
    pub output: String,
}

impl Ended {
    pub fn succeeded(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }

    /// Its output, and how it ended.
    pub fn told(&self) -> String {
        let end = self.status.map_or("It did not end in time, and was killed.".into(), |end| end.to_string());
        format!("{}\n{end}", self.output.trim())
    }
}

/// From now on these signals make [`run`] end its command and fail.
pub fn catch_signals() {
    extern "C" fn note(_: i32) {
        INTERRUPTED.store(true, Relaxed);
    }
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        // SAFETY: the handler only stores to an atomic. A signal that was ignored, as under `nohup`, stays so.
        unsafe {
            if libc::signal(signal, note as *const () as libc::sighandler_t) == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}

/// The command gets a process group of its own, so that its ranks end with it.
pub fn run(command: &mut Command, limit: Duration) -> Result<Ended> {
    // Unlike a pipe, a file need not be closed by a process that cannot be killed.
    let mut file = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file.try_clone()?).process_group(0);
    command.env("CARGO_TERM_COLOR", "never");
    let mut child = command.spawn().with_context(|| format!("cannot start {:?}", command.get_program()))?;
    let status = wait(&mut child, limit, || INTERRUPTED.load(Relaxed))?;
    if status.is_none() {
        // After the first, mpirun ends its ranks, which are in other groups.
        for signal in [SIGTERM, SIGKILL] {
            // SAFETY: the call takes no pointer. The group is the child's, and its id is not reused while it has members.
            unsafe { libc::kill(-(child.id() as libc::pid_t), signal) };
            wait(&mut child, GRACE, || false)?;
        }
    }
    ensure!(!INTERRUPTED.load(Relaxed), "the run was interrupted");
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
    Ok(Ended { status, output: String::from_utf8_lossy(&bytes).into() })
}

fn wait(child: &mut Child, limit: Duration, gives_up: impl Fn() -> bool) -> io::Result<Option<ExitStatus>> {
    let began = Instant::now();
    while child.try_wait()?.is_none() && began.elapsed() < limit && !gives_up() {
        thread::sleep(Duration::from_millis(10));
    }
    child.try_wait()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn a_command_that_hangs_is_ended_with_its_children() {
        // The limit may pass before the shell has said anything, and then there is no child.
        let script = "(trap '' TERM; exec sleep 100000) & echo $!; wait";
        let ended = run(Command::new("sh").args(["-c", script]), Duration::from_secs(1)).unwrap();
        assert!(!ended.succeeded() && ended.told().ends_with("was killed."));
        let (stat, began) =
            (format!("/proc/{}/stat", ended.output.trim().parse().unwrap_or(0)), Instant::now());
        while fs::read_to_string(&stat).is_ok_and(|stat| !stat.contains(") Z")) {
            assert!(began.elapsed() < Duration::from_secs(240), "its child lives on");
            thread::sleep(Duration::from_millis(10));
        }
    }
}
