//! The device tests, and the libraries' unit tests and doctests.

use super::Session;
use super::outcome::{self, NO_SHMEM, Outcome};
use crate::test::running_doctests;
use crate::{cargo_command, matrix};
use anyhow::{Context, Result};
use std::process::Command;

/// The packages, without their prefix.
const LIBRARIES: [&str; 8] = ["acl-sys", "hccl-sys", "shmem-sys", "build", "acl", "world", "hccl", "shmem"];

/// Each in a process of its own.
pub fn device(session: &mut Session<'_>) -> Result<()> {
    let is_for_others =
        |word: &String| ["unit::", "doc::", "example::", "bench::"].iter().any(|kind| word.starts_with(kind));
    if !session.options.words.is_empty() && session.options.words.iter().all(is_for_others) {
        return Ok(());
    }
    let build = "test -p tests --test device --no-run --message-format=json-render-diagnostics";
    let Some(messages) = session.build(build)? else { return Ok(()) };
    let program = matrix::executable(&messages).context("cargo named no test executable")?;
    let list = session.run(Command::new(&program).args(["--list", "--format", "terse"]))?;
    if !list.succeeded() {
        return session.report.add("device", Outcome::Failed(list.told()));
    }
    for test in list.output.lines().filter_map(|line| line.strip_suffix(": test")) {
        let name = format!("device::{test}");
        if session.wants(&name) {
            session.report.begin(&name)?;
            // Cargo runs a test in its package's directory.
            let ended = session.run(Command::new(&program).args([test, "--exact"]).current_dir("tests"))?;
            session.report.add(&name, outcome::of_device_test(&ended, session.node.cards.len()))?;
        }
    }
    Ok(())
}

/// A word chooses all of a library's unit tests or doctests, or none.
pub fn libraries(session: &mut Session<'_>) -> Result<()> {
    for (kind, target) in [("unit", "--lib"), ("doc", "--doc")] {
        for library in LIBRARIES {
            let (name, are_doctests) = (format!("{kind}::{library}::"), kind == "doc");
            if !session.wants(&name) {
                continue;
            }
            if are_doctests && library == "shmem" && session.node.shmem.is_none() {
                session.report.add(&name, Outcome::Skipped(NO_SHMEM.into()))?;
                continue;
            }
            let test = format!("test -p ascend-{library}");
            if session.build(&format!("{test} --lib --no-run"))?.is_none() {
                continue;
            }
            session.report.begin(&name)?;
            let command = cargo_command(&format!("{test} {target} --no-fail-fast -- --test-threads=1"));
            let ended = session.run(&mut running_doctests(command))?;
            for (test, outcome) in outcome::of_harness(&ended, session.node.cards.len(), are_doctests) {
                session.report.add(&format!("{name}{test}"), outcome)?;
            }
        }
    }
    Ok(())
}
