//! Runs a child that may hang, crash, or print without end.

use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

const MOST_OUTPUT: usize = 4 << 20;
const MOST_ERRORS: usize = 1000;
const PAUSE: Duration = Duration::from_millis(5);

pub struct Ended {
    /// `None` if it ran out of time.
    pub status: Option<ExitStatus>,
    /// The start of its stdout.
    pub output: String,
    /// The end of its stderr.
    pub errors: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    InAll,
    /// The time starts anew whenever the child writes to its stdout.
    EachStep,
}

/// What the pipe holds now.
fn drain(pipe: &mut impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    // The error is that it would block.
    let _ = pipe.take(1 << 20).read_to_end(&mut bytes);
    bytes
}

pub fn run(command: &mut Command, time: Duration, limit: Limit) -> io::Result<Ended> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    // SAFETY: the closure makes two system calls that are safe after a fork, with valid arguments.
    unsafe {
        // If our parent ignored this signal, the child would be reaped behind our back.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
            Ok(())
        });
    }
    let mut child = command.spawn()?;
    let (mut stdout, mut stderr) = child.stdout.take().zip(child.stderr.take()).expect("both are piped");
    for pipe in [stdout.as_raw_fd(), stderr.as_raw_fd()] {
        // SAFETY: the descriptor is open, and the call takes no pointer.
        unsafe { libc::fcntl(pipe, libc::F_SETFL, libc::O_NONBLOCK) };
    }
    let (mut output, mut errors, mut since) = (Vec::new(), Vec::new(), Instant::now());
    let status = loop {
        // The pipes may never close, since the child's own children have them too.
        let status = child.try_wait()?;
        let new = drain(&mut stdout);
        if !new.is_empty() && output.len() < MOST_OUTPUT {
            output.extend(new);
            since = if limit == Limit::EachStep { Instant::now() } else { since };
        }
        errors.extend(drain(&mut stderr));
        errors.drain(..errors.len().saturating_sub(MOST_ERRORS));
        if status.is_some() || since.elapsed() > time {
            break status;
        }
        thread::sleep(PAUSE);
    };
    if status.is_none() {
        // SAFETY: the call takes no pointer. The child has not been reaped, so the group is still its own.
        unsafe { libc::kill(-(child.id() as libc::pid_t), libc::SIGKILL) };
        // One that is stuck in the driver does not die, so this wait is bounded too.
        let killed = Instant::now();
        while child.try_wait()?.is_none() && killed.elapsed() < Duration::from_secs(1) {
            thread::sleep(PAUSE);
        }
    }
    let [output, errors] = [output, errors].map(|bytes| String::from_utf8_lossy(&bytes).trim().into());
    Ok(Ended { status, output, errors })
}
