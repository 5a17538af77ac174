//! `cargo xtask test --npu`: the tests that use a device, on the installed toolkit, and a report of them.
//!
//! They run one at a time, since they share cards and HCCL's ports. Nothing is installed.

mod node;
mod outcome;
mod process;
mod programs;
mod report;
pub mod sample;
mod suites;

use crate::cargo_command;
use anyhow::{Result, bail, ensure};
use node::Node;
use outcome::Outcome;
use process::Ended;
use report::Report;
use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

/// Only a hang comes near this.
const BUILD_LIMIT: Duration = Duration::from_secs(3 * 3600);

#[derive(clap::Args)]
pub struct Options {
    /// Run on the installed toolkit's devices, and write a report
    #[arg(long, conflicts_with = "full")]
    pub npu: bool,
    /// With --npu: where the report goes [default: target/npu-report.md]
    #[arg(long, value_name = "FILE", requires = "npu", value_parser = crate::absolute)]
    report: Option<PathBuf>,
    /// With --npu: how long one test may take
    #[arg(long, value_name = "SECONDS", requires = "npu", default_value_t = 600)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// With --npu: only the tests whose names hold one of these, such as device::graphs, unit::, doc::acl, example::ring or
    /// bench::
    #[arg(requires = "npu")]
    words: Vec<String>,
}

/// What the suites share.
struct Session<'a> {
    node: Node,
    report: &'a mut Report,
    options: &'a Options,
}

pub fn run(options: Options) -> Result<()> {
    let target = PathBuf::from(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let path = std::path::absolute(options.report.clone().unwrap_or(target.join("npu-report.md")))?;
    process::catch_signals();
    let mut report = Report::new(&path, &options.words)?;
    let outcome = fill(&mut report, &options);
    report.finish(outcome.as_ref().err())?;
    eprintln!("\n{}\nxtask: the report is {}", report.summary(), path.display());
    outcome?;
    ensure!(report.failures() == 0, "{} failed", report.failures());
    Ok(())
}

fn fill(report: &mut Report, options: &Options) -> Result<()> {
    let doctor = process::run(&mut cargo_command("ascend doctor"), BUILD_LIMIT)?;
    report.add_section("cargo ascend doctor", &doctor)?;
    ascend_build::Toolkit::find()?;
    report.begin("cargo xtask abi")?;
    let abi = process::run(Command::new(crate::this_program()?).arg("abi"), BUILD_LIMIT)?;
    report.add_section("cargo xtask abi", &abi)?;

    report.begin("cargo ascend doctor --json")?;
    let json = process::run(&mut cargo_command("ascend doctor --json"), BUILD_LIMIT)?;
    let node = Node::from_doctor(&json.output)?;
    report.describe(&node);
    let mut session = Session { node, report, options };
    suites::device(&mut session)?;
    suites::libraries(&mut session)?;
    programs::all(&mut session)?;
    report.begin("the check that each word chose a test")?;
    match options.words.iter().find(|word| !report.names().any(|name| name.contains(*word))) {
        Some(word) => bail!("no test that was built has {word:?} in its name"),
        None => Ok(()),
    }
}

impl Session<'_> {
    fn wants(&self, name: &str) -> bool {
        self.options.words.is_empty() || self.options.words.iter().any(|word| name.contains(word))
    }

    /// Gives cargo's output. A build that fails is a failure in the report.
    fn build(&mut self, arguments: &str) -> Result<Option<String>> {
        eprintln!("xtask: cargo {arguments}");
        self.report.begin(&format!("cargo {arguments}"))?;
        let ended = process::run(self.node.prepare(&mut cargo_command(arguments)), BUILD_LIMIT)?;
        if ended.succeeded() {
            return Ok(Some(ended.output));
        }
        let words =
            String::from_iter(ended.told().split_inclusive('\n').filter(|line| !line.starts_with('{')));
        self.report.add(&format!("cargo {arguments}"), Outcome::Failed(words))?;
        Ok(None)
    }

    fn run(&self, command: &mut Command) -> Result<Ended> {
        process::run(self.node.prepare(command), Duration::from_secs(self.options.timeout.into()))
    }
}
