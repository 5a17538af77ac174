//! Tries `--npu` on a few tests, with a simulator of four cards as the node.

use crate::cargo_command;
use anyhow::{Result, ensure};
use std::fs;

/// Each word chooses one test, which must be listed under this heading.
const SAMPLE: &[(&str, &str)] = &[
    ("collectives::rule_11", "Passed"),
    ("trap_15_a_barrier_holds", "Passed"),
    ("pes_meet_over_mpi", "Passed"),
    ("example::ring", "Passed"),
    ("a_device_whose_chip_is_not_told", "Skipped: it injects a fault"),
    ("trap_9_the_heap_is_rounded", "Skipped: it reads the simulator's trace"),
    ("udma_is_for_a_950", "Skipped: it is for another chip"),
    ("nothing_is_fine_even", "Skipped: it is for another release"),
    ("two_a2_servers", "Skipped: it needs several servers"),
    ("a_peer_with_a_longer_message", "Skipped: its misuse"),
    ("splits_order_by_key", "Skipped: it needs more cards"),
    ("visible_devices_are_renumbered", "Skipped: it needs more cards"),
];

/// Whether it succeeded, and its report.
fn run(machine: &str, words: &[&str]) -> Result<(bool, String)> {
    let file = tempfile::NamedTempFile::new()?;
    let mut command = cargo_command(&format!("ascend sim {machine} --"));
    command.arg(crate::this_program()?).args(["test", "--npu", "--report"]).arg(file.path()).args(words);
    // A pod's variable, and one that looks as if it were to be listed.
    command.env("RANK", "5").env("HCCL_TOKEN", "abracadabra");
    Ok((crate::run(&mut command).is_ok(), fs::read_to_string(file)?))
}

pub fn check() -> Result<()> {
    let (succeeded, report) = run("--devices 4", &Vec::from_iter(SAMPLE.iter().map(|(word, _)| *word)))?;
    let is_under =
        |word, heading| report.split("\n## ").any(|part| part.starts_with(heading) && part.contains(word));
    let sections = [("No fault found", "cargo ascend doctor"), ("No difference", "cargo xtask abi")];
    for (word, heading) in SAMPLE.iter().chain(&sections) {
        ensure!(is_under(word, heading), "the report does not have {word} under {heading:?}:\n{report}");
    }
    ensure!(succeeded && report.contains("CPU SIMULATOR") && !report.contains("abracadabra"), "{report}");

    eprintln!("xtask: the next run must have one failure, and a word that chooses nothing");
    let (succeeded, report) = run(
        "--fail aclrtStreamGetPriority:1",
        &["a_stream_has_its_priority", "a_cast_keeps_the_bytes", "mistyped"],
    )?;
    ensure!(!succeeded && report.contains("| device | 1 | 1 | 0 |"), "a failure is not reported:\n{report}");
    ensure!(report.contains("has \"mistyped\" in its name"), "a word is passed over:\n{report}");
    Ok(())
}
