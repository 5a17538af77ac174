//! Fails each vendor call of each example in turn, and checks how the example ends.

mod job;
mod outcome;
mod points;

use anyhow::{Context, Result, ensure};
use ascend_sim::{Options, Soc};
use job::Job;
use outcome::Outcome;
use points::Point;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::{fs, thread};

/// Runs at once. Much of a run is waiting.
const WORKERS: usize = 8;

/// The ranks, and an example with arguments that make its work small.
const ON_A2: &[(usize, &str)] = &[
    (1, "vector_add"),
    (1, "overlap"),
    (1, "graph_decode"),
    (1, "async_streams"),
    (2, "all_reduce --count 64"),
    (2, "collectives --count 2"),
    (2, "ring --count 8"),
    (2, "topology"),
    (2, "tensor_parallel --hidden 8"),
    (2, "hccl_perf all_reduce -b 1K -e 1K -n 1 -w 1"),
    (2, "custom_send_recv --count 64"),
    (2, "custom_all_gather --count 64"),
    (2, "fused_all_reduce --iters 2 --rows 64 --columns 16"),
    (2, "shmem_all_gather --count 8 --iters 1"),
    (2, "shmem_sdma --count 8 --iters 1 --cores 2 --complete notify"),
    (2, "moe_dispatch --tokens 2 --steps 1 --experts 1"),
];
const ON_950: &[(usize, &str)] = &[(2, "endpoints --count 64")];

/// Every point, or a sample that is always the same. The sample leaves the 950 out, which needs a build of its own.
pub fn run(full: bool) -> Result<()> {
    run_only(&[], full)
}

/// The same for some examples. None means all.
pub fn run_only(names: &[String], full: bool) -> Result<()> {
    let swept = BTreeSet::from_iter(ON_A2.iter().chain(ON_950).map(|(_, example)| job::name(example)));
    let manifest = fs::read_to_string("examples/Cargo.toml")?;
    let declared = manifest.split("[[example]]").skip(1).filter_map(|target| target.split('"').nth(1));
    for name in declared.chain(names.iter().map(String::as_str)) {
        ensure!(swept.contains(name), "the sweep has no example {name:?}; its table is in {}", file!());
    }

    let mut tally = Tally::default();
    for (soc, examples, by_default) in [(Soc::A2, ON_A2, true), (Soc::Ascend950, ON_950, full)] {
        let is_wanted = |example| match names {
            [] => by_default,
            _ => names.iter().any(|name| name == job::name(example)),
        };
        let wanted = examples.iter().filter(|(_, example)| is_wanted(example));
        let jobs = Vec::from_iter(wanted.map(|&(ranks, example)| Job { soc, ranks, example }));
        if !jobs.is_empty() {
            build(soc, &jobs)?;
            sweep(&jobs, full, &mut tally)?;
        }
    }
    tally.conclude()
}

fn build(soc: Soc, jobs: &[Job]) -> Result<()> {
    let machine = Options::new().soc(soc).start()?;
    let mut cargo = crate::cargo_command("build -p examples");
    cargo.envs(machine.env());
    cargo.args(jobs.iter().flat_map(|job| ["--example", job::name(job.example)]));
    ensure!(cargo.status().context("cannot run cargo")?.success(), "the examples do not build");
    Ok(())
}

fn sweep(jobs: &[Job], full: bool, tally: &mut Tally) -> Result<()> {
    let mut queue = Vec::new();
    for (turn, job) in jobs.iter().enumerate() {
        let points = points::of(&job.trace()?, job.ranks, full, turn);
        queue.extend(points.into_iter().rev().map(|point| (job, point)));
    }
    // It is taken from the end, where the examples with the longest waits are.
    eprintln!("xtask: sweeping {} examples, from {} points", jobs.len(), queue.len());
    let (queue, tally) = (Mutex::new(queue), Mutex::new(tally));
    let work = || -> Result<()> {
        loop {
            let Some((job, point)) = queue.lock().unwrap().pop() else { return Ok(()) };
            let run = job.run(&point)?;
            if full {
                queue.lock().unwrap().extend(point.next(&run).map(|next| (job, next)));
            }
            let outcome = Outcome::of(&point, &run);
            if outcome.is_wrong() {
                eprintln!("xtask: {outcome}: {}\n{}", job.command(&point), run.stderr.concat());
            }
            tally.lock().unwrap().add(outcome, &point);
        }
    };
    thread::scope(|scope| {
        let workers = [(); WORKERS].map(|()| scope.spawn(work));
        workers.into_iter().try_for_each(|worker| worker.join().unwrap())
    })
}

/// How many points of each target had each outcome.
#[derive(Default)]
struct Tally(BTreeMap<Outcome, BTreeMap<String, usize>>);

impl Tally {
    fn add(&mut self, outcome: Outcome, point: &Point) {
        *self.0.entry(outcome).or_default().entry(point.target.clone()).or_default() += 1;
    }

    fn conclude(self) -> Result<()> {
        let (mut all, mut wrong) = (0, 0);
        for (outcome, targets) in &self.0 {
            let count: usize = targets.values().sum();
            let detail = match outcome {
                Outcome::Error => format!("{} functions and other faults", targets.len()),
                _ => Vec::from_iter(targets.iter().map(|(target, count)| format!("{target} {count}")))
                    .join(", "),
            };
            println!("{count:6} {outcome}: {detail}");
            all += if *outcome == Outcome::NotReached { 0 } else { count };
            wrong += if outcome.is_wrong() { count } else { 0 };
        }
        println!("{all:6} faults injected, {wrong} handled wrongly");
        ensure!(all > 0, "no fault fired");
        ensure!(wrong == 0, "{wrong} faults were handled wrongly");
        Ok(())
    }
}
