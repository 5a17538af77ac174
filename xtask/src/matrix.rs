//! One build of the device tests, on every pair of CANN release and chip.

use crate::cargo_command;
use crate::test::SLOW;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::process::Stdio;
use std::time::Instant;
use std::{env, fs};

const RELEASES: [&str; 4] = ["8.5", "9.0", "9.1", "9.2"];
const CHIPS: [&str; 3] = ["a2", "a3", "950"];

/// Every release and every chip. The whole suite runs on the default pair anyway.
const SAMPLE: [(&str, &str); 4] = [("8.5", "a3"), ("9.0", "950"), ("9.1", "a3"), ("9.2", "a2")];

/// The sample leaves these out too. Each takes seconds.
const LONG: &[&str] = &[
    "a_2d_copy_may_be_larger",
    "a_peer_that_never_calls",
    "never_tear_a_buffer",
    "bounded_memory",
    "teardown::",
];

/// With `full`, every test on all twelve pairs. A test that names its own pair runs in that pair's turn.
pub fn run(full: bool) -> Result<()> {
    let tests = build()?;
    let all = RELEASES.iter().flat_map(|release| CHIPS.map(|chip| (*release, chip)));
    let pairs = Vec::from_iter(all.filter(|pair| full || SAMPLE.contains(pair)));
    let names = env::current_exe()?.with_file_name(format!("matrix-{}.txt", std::process::id()));
    let (mut rows, mut passing) = (String::new(), 0);
    for (release, chip) in &pairs {
        fs::write(&names, "")?;
        let mut command = cargo_command(&format!("ascend sim --release {release} --soc {chip} --"));
        command.arg(&tests).args(["--include-ignored", "--format", "terse"]);
        command.args(SLOW.iter().chain(LONG).filter(|_| !full).flat_map(|name| ["--skip", name]));
        // Cargo runs a test in its package's directory.
        command.current_dir("tests").env("ASCEND_TEST_MATRIX", &names);
        let began = Instant::now();
        let outcome = crate::run(&mut command);
        let count = BTreeSet::from_iter(fs::read_to_string(&names)?.lines()).len();
        fs::remove_file(&names)?;
        let passed = outcome.inspect_err(|error| eprintln!("xtask: {error:#}")).is_ok() && count > 0;
        passing += usize::from(passed);
        let (verdict, seconds) = (if passed { "passed" } else { "FAILED" }, began.elapsed().as_secs());
        rows += &format!("CANN {release} on {chip:3}  {verdict}  {count:3} tests  {seconds:3} s\n");
    }
    eprintln!("{rows}xtask: {passing} of {} pairs passed with {tests}", pairs.len());
    ensure!(passing == pairs.len(), "the device tests failed on some pairs");
    Ok(())
}

/// Builds on the default pair, and gives the executable's path.
fn build() -> Result<String> {
    let mut command = cargo_command("ascend sim -- cargo test -p tests --test device --no-run");
    let output = command.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{command:?} failed ({})", output.status);
    executable(&String::from_utf8_lossy(&output.stdout)).context("cargo named no test executable")
}

/// The last that cargo's JSON messages name.
pub fn executable(output: &str) -> Option<String> {
    let messages = output.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    messages.filter_map(|message| Some(message["executable"].as_str()?.to_owned())).next_back()
}
