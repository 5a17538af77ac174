//! Criterion benchmarks for an NPU node, as one process or as several ranks. docs/benchmarking.md describes them.

mod against_raw;
mod case;
mod collectives;
mod copies;
mod launches;
mod leader;
mod lifeline;
mod puts;
mod rank;
mod team;

use acl::{Error, ErrorKind, Result};
use criterion::Criterion;
use hccl::World;
use rank::Rank;
use std::env;
use team::Team;

const LIMIT: &str = "ASCEND_BENCH_MAX_BYTES";

/// From 1 KiB up, each 16 times the last.
fn sizes() -> Result<Vec<usize>> {
    let has = |flag| env::args_os().any(|argument| argument == flag);
    let usual = if has("--bench") && !has("--test") { 64 << 20 } else { 16 << 10 };
    let limit = env::var_os(LIMIT).map_or(Some(usual), |text| text.to_str()?.trim().parse().ok());
    let limit = limit.filter(|limit| (1 << 10..=1 << 34).contains(limit)).ok_or_else(|| {
        Error::new(ErrorKind::InvalidArgument, format!("{LIMIT} must be a number from 1024 to 2^34"))
    })?;
    Ok(std::iter::successors(Some(1 << 10), |size| Some(size * 16))
        .take_while(|size| *size <= limit)
        .collect())
}

fn main() -> Result<()> {
    if World::is_scheduler() {
        return Ok(());
    }
    let world = World::from_env()?;
    // Rank 0 may end here, with its help or with a complaint about its arguments, and has then said all.
    let start = (world.rank() == 0).then(|| (Criterion::default().configure_from_args(), sizes()));
    let (criterion, sizes) = start.unzip();
    let mut sizes = sizes.transpose()?.unwrap_or_default();
    let mut count = [sizes.len()];
    if world.broadcast(&mut count, 0).is_err() && world.rank() > 0 {
        return Ok(());
    }
    sizes.resize(count[0], 0);
    world.broadcast(&mut sizes, 0)?;

    let cases = [
        launches::cases(),
        copies::cases(&sizes),
        collectives::cases(&sizes, world.size()),
        puts::cases(&sizes),
        against_raw::cases(),
    ];
    let cases = Vec::from_iter(cases.into_iter().flatten());
    let lifeline = lifeline::Lifeline::new(&world)?;
    let rank = Rank::new(world, sizes[sizes.len() - 1]);
    let mut team = Team::new(&rank, &cases);
    match criterion {
        Some(criterion) => leader::lead(criterion, &mut team),
        None => team.follow(),
    }
    drop(team);
    rank.finish()?;
    lifeline.finish();
    Ok(())
}
