//! Building a SHMEM program, and running a case of one that forks its PEs.

use crate::support::{Outcome, compiler};
use ascend_sim::Options;
use ascend_sim::ShmemRelease::{self, Master, V1_0_1, V1_3_0, V1_5_1};
use std::fmt::Debug;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

pub const RELEASES: [ShmemRelease; 4] = [V1_0_1, V1_3_0, V1_5_1, Master];

pub const MTE: u32 = 1;
pub const SDMA: u32 = 2;
pub const ROCE: u32 = 4;
pub const UDMA: u32 = 8;

pub const UNORDERED: &str = "nothing orders two uses";

pub fn index(release: ShmemRelease) -> usize {
    RELEASES.iter().position(|it| *it == release).unwrap()
}

/// As `ASCEND_SHMEM_RELEASE` has it.
pub fn number(release: ShmemRelease) -> u32 {
    [100, 103, 105, 199][index(release)]
}

/// Builds `name`.cpp with that release's headers. `command` is the compiler and its flags.
pub fn build(release: ShmemRelease, options: &Options, command: &str, name: &str, links: &[&str]) -> PathBuf {
    let machine = options.clone().shmem_release(release).start().unwrap();
    let (toolkit, dir) = (machine.toolkit(), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let built = tempfile::tempdir_in(dir).unwrap();
    let mut compiler = compiler(&Vec::from_iter(command.split(' ')), &machine);
    compiler.args(["-std=c++17", "-Wall", "-Wextra", "-Werror"]);
    compiler.arg("-I").arg(toolkit.join("shmem/include")).arg(format!("tests/programs/{name}.cpp"));
    compiler.arg("-L").arg(toolkit.join("lib64")).arg("-L").arg(toolkit.join("shmem/lib"));
    compiler.args(["-lshmem", "-lascendcl"]).args(links).args(["-lpthread", "-ldl", "-o"]);
    assert!(compiler.arg(built.path().join(name)).status().unwrap().success());
    let program = dir.join(format!("{name}-{release}"));
    std::fs::rename(built.path().join(name), &program).unwrap();
    program
}

/// For PE 0 to listen on. Each job has a loopback address of its own, so nobody takes the port meanwhile.
pub fn free_address() -> String {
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
    let stderr = crate::support::without_leaks(&output.stderr);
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
