//! Running a case of a SHMEM program, which forks its PEs.

use crate::support::Outcome;
use ascend_sim::Options;
use std::fmt::Debug;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::{self, Command};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// For PE 0 to listen on. Each job has a loopback address of its own, so nobody takes the port meanwhile.
fn free_address() -> String {
    static JOBS: AtomicU8 = AtomicU8::new(1);
    let [.., high, low] = process::id().to_be_bytes();
    let ip = Ipv4Addr::new(127, high, low, JOBS.fetch_add(1, Relaxed));
    TcpListener::bind((ip, 0)).unwrap().local_addr().unwrap().to_string()
}

/// `numbers` are the PEs, the engines and the release.
pub fn run_pes(program: &Path, options: &Options, case: &str, numbers: [u32; 3], more: &[&str]) -> Outcome {
    let (machine, mut command) = (options.start().unwrap(), Command::new(program));
    command.arg(case).args(numbers.map(|number| number.to_string())).args(more);
    let output = command.envs(machine.env()).env("SHMEM_UID_SESSION_ID", free_address()).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    Outcome { code: output.status.code(), reported: machine.found_misuse(), stderr }
}

pub trait Cases: Copy + Debug {
    fn run(self, case: &str, more: &[&str]) -> Outcome;

    /// With no words, nothing may be reported.
    fn check(self, case: &str, more: &[&str], words: &[&str]) {
        let outcome = self.run(case, more);
        let missing: Vec<_> = words.iter().filter(|word| !outcome.stderr.contains(*word)).collect();
        let is_as_expected = outcome.reported != words.is_empty() && missing.is_empty();
        assert!(
            outcome.code == Some(0) && is_as_expected,
            "{case} {more:?} {self:?}: {missing:?} {outcome:?}"
        );
    }

    fn is_clean(self, case: &str) {
        self.check(case, &[], &[]);
    }

    fn is_reported(self, case: &str, words: &[&str]) {
        self.check(case, &[], words);
    }

    fn is_reported_unless_mended(self, case: &str, words: &[&str]) {
        self.is_reported(case, words);
        self.check(case, &["mended"], &[]);
    }
}
