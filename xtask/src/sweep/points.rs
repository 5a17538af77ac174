//! Which faults to inject into a program, from the calls that it makes.

use super::job::Run;
use ascend_sim::Fault;
use std::collections::BTreeMap;
use std::fmt;

/// One fault on one rank.
pub struct Point {
    /// A function, `launch`, `kernel`, `memory` or `kill`.
    pub target: String,
    pub number: usize,
    pub rank: usize,
}

impl Point {
    /// A trace shows no kernels and no sizes, so each of those points gives the next, until one does not fire.
    pub fn next(&self, run: &Run) -> Option<Self> {
        let number = match &*self.target {
            "launch" | "kernel" if run.fired => self.number + 1,
            "memory" => match run.stderr[self.rank].split_once("it would hold ") {
                // Just enough for the first allocation that failed.
                Some((_, rest)) => rest.split(' ').next()?.parse().ok()?,
                // The program looked first, and did not try.
                None if run.stderr[self.rank].contains(" are free") => self.number + (1 << 20),
                None => return None,
            },
            _ => return None,
        };
        Some(Self { target: self.target.clone(), number, rank: self.rank })
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}@{}", self.target, self.number, self.rank)
    }
}

fn is_shared(function: &str) -> bool {
    ["Hccl", "Hcomm", "aclshmem"].iter().any(|start| function.starts_with(start))
}

/// The sample has each function's first call on rank 0, and its last on the last rank. All examples call much the same
/// functions of the runtime, so of those it has one such call in four, and `turn` says which.
pub fn of(trace: &str, ranks: usize, full: bool, mut turn: usize) -> Vec<Point> {
    let mut points = Vec::new();
    for rank in 0..ranks {
        let mut add = |target: &str, numbers: &[usize]| {
            let mut ends = Vec::from_iter(numbers.first().filter(|_| rank == 0).copied());
            ends.extend(numbers.last().filter(|last| rank == ranks - 1 && !ends.contains(last)));
            ends.retain(|_| {
                turn += 1;
                is_shared(target) || !target.starts_with("acl") || turn.is_multiple_of(4)
            });
            let chosen = if full { numbers } else { &ends };
            points.extend(chosen.iter().map(|&number| Point { target: target.into(), number, rank }));
        };
        let prefix = format!("{rank} ");
        let calls = trace.lines().filter_map(|line| line.strip_prefix(&prefix)?.split(' ').next());
        let (mut counts, mut deaths) = (BTreeMap::<_, usize>::new(), Vec::new());
        for (index, function) in calls.enumerate() {
            *counts.entry(function).or_default() += 1;
            // Peers cannot tell the other moments from these.
            if is_shared(function) || function.starts_with("aclrtSynchronize") {
                deaths.push(index + 1);
            }
        }
        // The rest have no way to fail.
        for (function, count) in counts.into_iter().filter(|(function, _)| function.parse::<Fault>().is_ok())
        {
            add(function, &Vec::from_iter(1..=count));
        }
        add("launch", &[1]);
        add("kernel", &[1]);
        add("memory", &[0]);
        add("kill", if ranks > 1 { &deaths } else { &[] });
    }
    points
}
