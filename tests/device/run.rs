//! Runs a test's body in processes of its own, and judges how they end.

use crate::{node, pair};
use ascend_sim::{Machine, Options};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

const IN_CHILD: &str = "ASCEND_TEST_CHILD";
/// Only a hang comes near this.
pub const LIMIT: Duration = Duration::from_secs(240);
/// How long the others may go on once a rank has failed.
const GRACE: Duration = Duration::from_secs(5);

/// Whether this is the process in which a test's body runs.
pub fn is_child() -> bool {
    env::var_os(IN_CHILD).is_some()
}

const LEAKS: &str = "this test leaks";

/// Lets this process leak, which otherwise fails its test.
pub fn may_leak() {
    node::tell(LEAKS);
}

/// Runs the calling test again in a new process, where `body` runs. Nothing may appear on stderr.
pub fn isolated<F: FnOnce()>(body: F) {
    Run::default().go(body);
}

/// The same, on a machine of its own.
pub fn on_machine<F: FnOnce()>(machine: &Options, body: F) {
    Run { machine: Some(machine), ..Run::default() }.go(body);
}

/// The same, once on each machine.
pub fn on_each<F: Fn() + Copy>(machines: &[Options], body: F) {
    let runs = if is_child() { &machines[..1] } else { machines };
    runs.iter().for_each(|machine| Run { machine: Some(machine), ..Run::default() }.go(body));
}

#[derive(Default)]
pub struct Run<'a> {
    /// With none, no launcher's variables are set.
    pub ranks: usize,
    /// What stderr must hold. With none it must be empty.
    pub warns: &'a [&'a str],
    /// A machine of its own, if the test needs a special one.
    pub machine: Option<&'a Options>,
    pub env: &'a [(&'a str, &'a str)],
    /// A rank that may end in any way, so long as it ends by itself.
    pub lost: Option<usize>,
}

impl Run<'_> {
    pub fn go<F: FnOnce()>(self, body: F) {
        if is_child() {
            return body();
        }
        let test =
            std::any::type_name::<F>().trim_start_matches("device::").trim_end_matches("::{{closure}}");
        let on_node = node::is_in_use();
        if !pair::takes_turn(test, self.machine) || on_node && !node::fits(self.machine, self.ranks, self.env)
        {
            return;
        }
        let machine = self.machine.filter(|_| !on_node).map(|options| options.start().unwrap());
        let dir = tempfile::tempdir().unwrap();
        let start = |rank| self.start(test, rank, machine.as_ref(), dir.path());
        let mut children = Vec::from_iter((0..self.ranks.max(1)).map(start));
        let ends = self.wait(&mut children, dir.path());

        let outputs = Vec::from_iter((0..ends.len()).map(|rank| outputs(dir.path(), rank)));
        let stop = outputs.iter().find_map(|[stdout, _]| node::stop_in(stdout));
        let mut failures = String::new();
        for (rank, (end, [stdout, stderr])) in ends.iter().zip(&outputs).enumerate() {
            let is_fine = match end {
                Some(_) if self.lost == Some(rank) => true,
                Some(status) => status.success() && self.is_as_expected(stdout, stderr),
                None => stop.is_some(),
            };
            let end = end.map_or("killed, since it did not end".into(), |status| status.to_string());
            failures.extend((!is_fine).then(|| format!("rank {rank}: {end}\n{stdout}\n{stderr}\n")));
        }
        assert!(failures.is_empty(), "{failures}");
        if on_node {
            node::tell(stop.unwrap_or(node::RAN));
        }
    }

    fn start(&self, test: &str, rank: usize, machine: Option<&Machine>, dir: &Path) -> Child {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args([test, "--exact", "--include-ignored"]).env(IN_CHILD, "1").stdin(Stdio::null());
        command.envs(machine.iter().flat_map(|machine| machine.env())).envs(self.env.iter().copied());
        if self.ranks > 0 {
            command.envs(["RANK", "LOCAL_RANK"].map(|name| (name, rank.to_string())));
            command.envs(["WORLD_SIZE", "LOCAL_WORLD_SIZE"].map(|name| (name, self.ranks.to_string())));
            command.env("TORCHELASTIC_RUN_ID", dir);
        }
        let [_, stdout, stderr] =
            ["trace", "out", "err"].map(|kind| File::create(file(dir, kind, rank)).unwrap());
        match node::is_in_use() {
            // A rank that hangs should still show what it had to say.
            true => command.arg("--nocapture"),
            false => command.env("ASCEND_SIM_TRACE", file(dir, "trace", rank)),
        };
        command.stdout(stdout).stderr(stderr).spawn().unwrap()
    }

    /// Gives how each rank ended by itself, and kills the others.
    fn wait(&self, children: &mut [Child], dir: &Path) -> Vec<Option<ExitStatus>> {
        let mut deadline = Instant::now() + LIMIT;
        let ends = loop {
            let ends = Vec::from_iter(children.iter_mut().map(|child| child.try_wait().unwrap()));
            let has_failed = |rank| self.lost != Some(rank) && ends[rank].is_some_and(|end| !end.success());
            if (0..ends.len()).any(has_failed) {
                deadline = deadline.min(Instant::now() + GRACE);
            }
            let has_stopped = |rank| node::stop_in(&outputs(dir, rank)[0]).is_some();
            let is_stopped = node::is_in_use() && (0..ends.len()).any(has_stopped);
            if is_stopped || Instant::now() > deadline || ends.iter().all(Option::is_some) {
                break ends;
            }
            thread::sleep(Duration::from_millis(5));
        };
        // All are halted first, so that none sees another die.
        for signal in [libc::SIGSTOP, libc::SIGKILL] {
            for (child, _) in children.iter().zip(&ends).filter(|(_, end)| end.is_none()) {
                // SAFETY: the call takes no pointer. The child has not been reaped, so the id is still its own.
                unsafe { libc::kill(child.id() as libc::pid_t, signal) };
            }
        }
        children.iter_mut().for_each(|child| _ = child.wait().unwrap());
        ends
    }

    fn is_as_expected(&self, stdout: &str, stderr: &str) -> bool {
        let is_told = |line: &&str| !(stdout.contains(LEAKS) && line.contains(": warning: leaked "));
        let stderr = String::from_iter(stderr.split_inclusive('\n').filter(is_told));
        // The vendor's libraries may say things of their own.
        let has_warned = stderr.lines().any(|line| !node::is_in_use() || line.starts_with("warning: "));
        has_warned != self.warns.is_empty()
            && self.warns.iter().all(|words| stderr.contains(words))
            && stdout.contains(" 1 passed")
            && !stderr.contains(": error: ")
    }
}

fn file(dir: &Path, kind: &str, rank: usize) -> PathBuf {
    dir.join(format!("{kind}{rank}"))
}

/// A rank's stdout and stderr so far.
fn outputs(dir: &Path, rank: usize) -> [String; 2] {
    ["out", "err"].map(|kind| String::from_utf8_lossy(&fs::read(file(dir, kind, rank)).unwrap()).into())
}
