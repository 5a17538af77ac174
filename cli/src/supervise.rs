//! Starts child processes, passes signals on to them, and leaves none behind.

use anyhow::{Context, Result};
use libc::{SIGCHLD, SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, mem, ptr};

/// How long the others have, after a failure, to say what they saw; and then again to obey SIGTERM.
const GRACE: Duration = Duration::from_secs(1);

/// The first child that did not succeed.
pub struct Failure {
    pub index: usize,
    pub status: ExitStatus,
}

impl Failure {
    /// As a shell reports it.
    pub fn code(&self) -> u8 {
        self.status.code().or(self.status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8
    }
}

/// This program has one thread, so blocking a signal here holds it for `wait`.
pub struct Children {
    /// With the order that they were started in. None has been reaped, so their ids are still theirs.
    running: Vec<(usize, Child)>,
    held: libc::sigset_t,
    original: libc::sigset_t,
}

impl Children {
    pub fn new() -> Self {
        // SAFETY: a signal set is plain data, and each call gets valid sets.
        unsafe {
            let (mut held, mut original) = mem::zeroed();
            libc::sigemptyset(&mut held);
            for signal in [SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
                libc::sigaddset(&mut held, signal);
            }
            // If our parent ignored this signal, children would be reaped behind our back.
            libc::signal(SIGCHLD, libc::SIG_DFL);
            libc::sigprocmask(libc::SIG_BLOCK, &held, &mut original);
            Self { running: Vec::new(), held, original }
        }
    }

    pub fn spawn(&mut self, command: &mut Command) -> Result<()> {
        let original = self.original;
        // SAFETY: the closure makes two system calls that are safe after a fork, with valid arguments.
        unsafe {
            command.pre_exec(move || {
                libc::prctl(libc::PR_SET_PDEATHSIG, SIGTERM);
                libc::sigprocmask(libc::SIG_SETMASK, &original, ptr::null_mut());
                Ok(())
            });
        }
        let child = command.spawn().with_context(|| format!("cannot run {:?}", command.get_program()))?;
        self.running.push((self.running.len(), child));
        Ok(())
    }

    /// Waits for all. The first failure ends the rest.
    pub fn wait(&mut self) -> io::Result<Option<Failure>> {
        let (mut failure, mut next_step) = (None, None);
        loop {
            for at in (0..self.running.len()).rev() {
                let Some(status) = self.running[at].1.try_wait()? else { continue };
                let (index, _) = self.running.remove(at);
                if !status.success() && failure.is_none() {
                    failure = Some(Failure { index, status });
                    next_step = Some((Instant::now() + GRACE, SIGTERM));
                }
            }
            if self.running.is_empty() {
                return Ok(failure);
            }
            if let Some((_, signal)) = next_step.take_if(|(time, _)| *time <= Instant::now()) {
                self.signal(signal);
                next_step = Some((Instant::now() + GRACE, SIGKILL));
            }
            self.pass_on_a_signal(next_step.map_or(60 * GRACE, |(time, _)| time - Instant::now()));
        }
    }

    /// Returns when a signal arrives, or after `limit`.
    fn pass_on_a_signal(&self, limit: Duration) {
        let limit = libc::timespec { tv_sec: limit.as_secs() as _, tv_nsec: limit.subsec_nanos().into() };
        // SAFETY: the record is plain data, and all three pointers are valid.
        let (signal, info) = unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            (libc::sigtimedwait(&self.held, &mut info, &limit), info)
        };
        // A terminal's keys signal the children too, and a second SIGINT makes mpirun skip its clean-up.
        let from_keyboard = info.si_code == libc::SI_KERNEL && signal != SIGHUP;
        if signal > 0 && signal != SIGCHLD && !from_keyboard {
            self.signal(signal);
        }
    }

    fn signal(&self, signal: i32) {
        for (_, child) in &self.running {
            // SAFETY: the call takes no pointer.
            unsafe { libc::kill(child.id() as libc::pid_t, signal) };
        }
    }
}

impl Drop for Children {
    fn drop(&mut self) {
        self.signal(SIGKILL);
        self.running.iter_mut().for_each(|(_, child)| drop(child.wait()));
    }
}
