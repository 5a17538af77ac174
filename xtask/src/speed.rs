//! `cargo xtask speed`: the simulator's all-reduce beside Open MPI's, the cost of its waits, and 64 ranks on 2 cores.

mod program;

use crate::bench::verdict;
use crate::install::{self, COMPILER, OPEN_MPI};
use anyhow::{Context, Result, bail, ensure};
use ascend_sim::Options;
use program::Program;
use std::fs;
use std::time::Instant;

/// Whether the checker is on, and the most that HCCL may then take, as a multiple of Open MPI's time.
const CHECKER: [(bool, f64); 2] = [(false, 1.0), (true, 2.0)];
/// 16 MiB of floats, the rounds that warm up, and those that are timed.
const LARGE: &str = "4194304 10 101";
/// The same for 1 MiB.
const MANY_RANKS: &str = "262144 1 5 alone";
/// In milliseconds.
const LATENESS: &str = "5000";
/// The most of one core that a waiting rank may use.
const MOST_CPU: f64 = 0.01;

/// Fails if a target is missed, or any result is wrong.
pub fn run() -> Result<()> {
    install::ensure(&[COMPILER, OPEN_MPI])?;
    let all_reduce = Program::build("mpicc xtask/src/speed/all_reduce.c")?;
    let waits = Program::build(
        "bisheng -std=c++17 -xcce --cce-aicore-arch=dav-c220-vec sim/tests/programs/waits.cpp",
    )?;
    let holds = beside_open_mpi(&all_reduce)? & waiting(&waits)?;
    many_ranks(&all_reduce)?;
    ensure!(holds, "a target is missed");
    Ok(())
}

fn on_or_off(check: bool) -> &'static str {
    if check { "on" } else { "off" }
}

/// Of the numbers on the lines that start with `name`.
fn median(output: &str, name: &str) -> Result<f64> {
    let numbers = output.lines().filter_map(|line| line.strip_prefix(name)).map(|text| text.trim().parse());
    let mut numbers = numbers.collect::<Result<Vec<f64>, _>>()?;
    numbers.sort_by(f64::total_cmp);
    numbers.get(numbers.len() / 2).copied().with_context(|| format!("the program printed no `{name}`"))
}

/// Each of these prints a table. This and the next say whether their targets hold.
fn beside_open_mpi(program: &Program) -> Result<bool> {
    println!("All-reduce of 16 MiB on 2 ranks: median milliseconds\n");
    println!(
        "| launcher | cores a rank | checker | Open MPI | simulator | ratio | target |\n|---|---|---|---|---|---|---|"
    );
    let mut all_hold = true;
    for launcher in ["mpirun -np 2", "mpirun -np 2 --bind-to none"] {
        for (check, most) in CHECKER {
            let output = program.run(Options::new().check(check), launcher, LARGE)?;
            let (theirs, ours) = (median(&output, "mpi")? * 1e3, median(&output, "hccl")? * 1e3);
            let (cores, checker, ratio) = (median(&output, "cores")?, on_or_off(check), ours / theirs);
            let verdict = verdict(ratio <= most);
            println!(
                "| `{launcher}` | {cores} | {checker} | {theirs:.2} | {ours:.2} | {ratio:.2} | {most}{verdict} |"
            );
            all_hold &= ratio <= most;
        }
    }
    Ok(all_hold)
}

/// A line's name, and the share of a core that was used.
fn wait(line: &str) -> Result<(&str, f64)> {
    let [seconds, cpu, _, name] = Vec::from_iter(line.splitn(4, ' '))[..] else {
        bail!("`{line}` is no wait")
    };
    Ok((name, cpu.parse::<f64>()? / seconds.parse::<f64>()?))
}

fn waiting(program: &Program) -> Result<bool> {
    println!("\nA rank whose peer is {LATENESS} ms late: its share of one core\n");
    println!("| waits in | checker off | checker on | target |\n|---|---|---|---|");
    let run = |check| program.run(Options::new().check(check), "env", LATENESS);
    let (off, on, mut all_hold) = (run(false)?, run(true)?, true);
    ensure!(!on.is_empty() && off.lines().count() == on.lines().count(), "the program left waits out");
    for (off, on) in off.lines().zip(on.lines()) {
        let ((name, off), (_, on)) = (wait(off)?, wait(on)?);
        let holds = off.max(on) <= MOST_CPU;
        let [off, on, most] = [off, on, MOST_CPU].map(|share| share * 100.0);
        println!("| {name} | {off:.2}% | {on:.2}% | {most}%{} |", verdict(holds));
        all_hold &= holds;
    }
    Ok(all_hold)
}

/// The first two that this process may use, as `taskset` lists them.
fn two_cores() -> Result<String> {
    let status = fs::read_to_string("/proc/self/status")?;
    let list =
        status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).context("no list of CPUs")?;
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some(first.parse::<u32>().ok()?..=last.parse().ok()?)
    };
    let cores = list.trim().split(',').filter_map(range).flatten().take(2);
    Ok(Vec::from_iter(cores.map(|core| core.to_string())).join(","))
}

fn many_ranks(program: &Program) -> Result<()> {
    println!("\n64 ranks that all-reduce 1 MiB six times\n");
    println!(
        "| cores | checker | whole job, s | one all-reduce, ms | memory of all ranks, MiB |\n|---|---|---|---|---|"
    );
    // MPI cannot tell that it has too few cores if the machine has more.
    let launcher =
        format!("taskset -c {} mpirun -np 64 --bind-to none --mca mpi_yield_when_idle 1", two_cores()?);
    for (check, _) in CHECKER {
        let began = Instant::now();
        let output = program.run(Options::new().servers(8).check(check), &launcher, MANY_RANKS)?;
        let (seconds, cores, checker) =
            (began.elapsed().as_secs_f64(), median(&output, "cores")?, on_or_off(check));
        let (one, memory) = (median(&output, "hccl")? * 1e3, median(&output, "memory")? / f64::from(1 << 20));
        ensure!(cores <= 2.0, "the ranks had {cores} cores");
        println!("| {cores} | {checker} | {seconds:.1} | {one:.0} | {memory:.0} |");
    }
    Ok(())
}
