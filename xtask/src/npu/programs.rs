//! The examples and the benchmarks, which check their own results, on as many cards as the node has.

use super::Session;
use super::node::Node;
use super::outcome::{FEW_CARDS, NO_SHMEM, Outcome};
use crate::cargo_command;
use anyhow::Result;
use ascend_sim::{Release, Soc};
use std::fs;

/// More would show nothing new.
const MOST_RANKS: usize = 8;
const ON_ONE_DEVICE: [&str; 4] = ["vector_add", "overlap", "graph_decode", "async_streams"];
/// Those that are communication operators of their own.
const OF_ONES_OWN: [&str; 3] = ["custom_send_recv", "custom_all_gather", "fused_all_reduce"];

/// Why the node cannot run an example.
fn lack(example: &str, node: &Node) -> Option<&'static str> {
    const CHIP: &str = "it is for another chip";
    const RELEASE: &str = "it is for another release";
    let (is_950, is_8_5) = (node.soc == Soc::Ascend950, node.release == Release::V8_5);
    match example {
        "shmem_all_gather" | "shmem_sdma" | "moe_dispatch" if node.shmem.is_none() => Some(NO_SHMEM),
        "shmem_sdma" | "endpoints" if is_950 != (example == "endpoints") => Some(CHIP),
        "shmem_sdma" | "endpoints" if is_8_5 => Some(RELEASE),
        "endpoints" if node.release == Release::V9_0 => Some(RELEASE),
        "shmem_sdma" | "endpoints" if node.cards.len() < 2 => Some(FEW_CARDS),
        _ if is_950 && is_8_5 && (OF_ONES_OWN.contains(&example) || example == "topology") => Some(RELEASE),
        _ => None,
    }
}

pub fn all(session: &mut Session<'_>) -> Result<()> {
    let most = session.node.cards.len().min(MOST_RANKS);
    let manifest = fs::read_to_string("examples/Cargo.toml")?;
    for example in manifest.split("[[example]]").skip(1).filter_map(|table| table.split('"').nth(1)) {
        let (ranks, arguments) = match example {
            _ if ON_ONE_DEVICE.contains(&example) => (1, ""),
            "endpoints" => (most / 2 * 2, ""),
            "hccl_perf" => (most, "all_reduce -b 8K -e 8M -f 32 -n 2 -w 1"),
            _ => (most, ""),
        };
        let (name, target) = (format!("example::{example}"), format!("-p examples --example {example}"));
        match lack(example, &session.node) {
            _ if !session.wants(&name) => {}
            Some(reason) => session.report.add(&name, Outcome::Skipped(reason.into()))?,
            None => run(session, &name, ranks, &target, arguments)?,
        }
    }
    if session.wants("bench::all") {
        run(session, "bench::all", most, "-p benches", "--test")?;
    }
    Ok(())
}

/// `target` is cargo's flags for the program.
fn run(session: &mut Session<'_>, name: &str, ranks: usize, target: &str, arguments: &str) -> Result<()> {
    if session.build(&format!("build {target}"))?.is_none() {
        return Ok(());
    }
    session.report.begin(name)?;
    let line = format!("ascend run -n {ranks} --quiet {target} -- {arguments}");
    let mut command = cargo_command(&line);
    if (session.node.soc, session.node.release) == (Soc::Ascend950, Release::V9_0)
        && OF_ONES_OWN.iter().any(|example| name.ends_with(example))
    {
        command.env("HCCL_INDEPENDENT_OP", "1");
    }
    let ended = session.run(&mut command)?;
    let failed = || Outcome::Failed(format!("$ cargo {line}\n{}", ended.told()));
    session.report.add(name, if ended.succeeded() { Outcome::Passed } else { failed() })
}
