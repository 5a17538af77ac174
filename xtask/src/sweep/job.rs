//! Runs a built example's ranks on a machine of their own.

use super::points::Point;
use anyhow::{Result, ensure};
use ascend_sim::{Options, Soc};
use std::fs::{self, File};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

/// Only a hang comes near this.
const LIMIT: Duration = Duration::from_secs(60);
/// How long a failed rank's peers may go on before they are killed, as a launcher would do.
const GRACE: Duration = Duration::from_millis(250);

pub struct Job {
    pub soc: Soc,
    pub ranks: usize,
    /// With its arguments.
    pub example: &'static str,
}

/// How a job ended.
pub struct Run {
    /// For each rank. `None` if it had to be killed.
    pub statuses: Vec<Option<ExitStatus>>,
    pub stderr: Vec<String>,
    pub fired: bool,
    pub reported: bool,
    pub left_files: bool,
}

pub fn name(example: &str) -> &str {
    example.split(' ').next().unwrap_or(example)
}

/// Ends its processes when it is dropped.
struct Ranks(Vec<Child>);

impl Ranks {
    fn wait(
        &mut self,
        limit: Duration,
        done: impl Fn(&[Option<ExitStatus>]) -> bool,
    ) -> io::Result<Vec<Option<ExitStatus>>> {
        let began = Instant::now();
        loop {
            let statuses = self.0.iter_mut().map(Child::try_wait).collect::<io::Result<Vec<_>>>()?;
            if done(&statuses) || began.elapsed() > limit {
                return Ok(statuses);
            }
            thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Ranks {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|child| drop(child.kill().and_then(|()| child.wait())));
    }
}

impl Job {
    /// The calls of a run without faults.
    pub fn trace(&self) -> Result<String> {
        let file = tempfile::NamedTempFile::new()?;
        let run = self.start(Options::new().trace(file.path()), 0)?;
        let is_clean = run.succeeded() && !run.reported && !run.stderr.concat().contains("warning: ");
        ensure!(is_clean, "{} fails without a fault:\n{}", self.example, run.stderr.concat());
        Ok(fs::read_to_string(file)?)
    }

    pub fn run(&self, point: &Point) -> Result<Run> {
        self.start(Options::new().fail(point.to_string().parse()?), point.rank)
    }

    /// What repeats a run by hand.
    pub fn command(&self, point: &Point) -> String {
        let (Self { soc, ranks, .. }, example) = (self, self.example.replacen(' ', " -- ", 1));
        format!(
            "cargo ascend sim --soc {soc} --fail {point} -- cargo ascend run -n {ranks} -p examples --example {example}"
        )
    }

    /// A launcher would end `victim` too once a peer has failed. Here it must end by itself, or its error might be lost.
    fn start(&self, options: &mut Options, victim: usize) -> Result<Run> {
        let machine = options.soc(self.soc).start()?;
        let (logs, temporary) = (tempfile::tempdir()?, tempfile::tempdir()?);
        let log = |rank: usize| logs.path().join(rank.to_string());
        let mut ranks = Ranks(Vec::new());
        for rank in 0..self.ranks {
            let mut command =
                Command::new(env::current_exe()?.with_file_name("examples").join(name(self.example)));
            command.args(self.example.split(' ').skip(1)).envs(machine.env()).env("TMPDIR", temporary.path());
            command.envs(["RANK", "LOCAL_RANK"].map(|name| (name, rank.to_string())));
            command.envs(["WORLD_SIZE", "LOCAL_WORLD_SIZE"].map(|name| (name, self.ranks.to_string())));
            command.env("TORCHELASTIC_RUN_ID", logs.path()).stdin(Stdio::null()).stdout(Stdio::null());
            ranks.0.push(command.stderr(File::create(log(rank))?).spawn()?);
        }
        let has_failed = |status: &Option<ExitStatus>| status.is_some_and(|status| !status.success());
        let have_ended = |statuses: &[Option<ExitStatus>]| statuses.iter().all(Option::is_some);
        ranks.wait(LIMIT, |all| have_ended(all) || all[victim].is_some() && all.iter().any(has_failed))?;
        let statuses = ranks.wait(GRACE, have_ended)?;
        drop(ranks);
        Ok(Run {
            statuses,
            stderr: (0..self.ranks).map(|rank| fs::read_to_string(log(rank))).collect::<io::Result<_>>()?,
            fired: machine.unfired_faults().is_empty(),
            reported: machine.found_misuse(),
            left_files: fs::read_dir(&temporary)?.next().is_some(),
        })
    }
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.statuses.iter().all(|status| status.is_some_and(|status| status.success()))
    }
}
