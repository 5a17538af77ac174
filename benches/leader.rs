//! Rank 0, which alone runs criterion.

use crate::case::{Case, Size};
use crate::team::Team;
use criterion::{BenchmarkId, Criterion, Throughput};
use std::panic::{self, AssertUnwindSafe};

/// Criterion has no way to give a benchmark up once it has chosen it, so this unwinds through it.
struct Skipped(String);

pub fn lead(mut criterion: Criterion, team: &mut Team<'_>) {
    let (ranks, cases) = (team.rank.world.size(), Vec::from_iter(team.cases.iter().enumerate()));
    let mut last_reason = String::new();
    for cases in cases.chunk_by(|(_, a), (_, b)| a.group == b.group) {
        // Criterion compares a run with the last of the same name, so the name has the number of ranks.
        let mut group = criterion.benchmark_group(format!("{}/n{ranks}", cases[0].1.group));
        for &(number, &Case { group: name, function, size, .. }) in cases {
            let (parameter, throughput) = match size {
                Size::Bytes(bytes) => (bytes, Throughput::BytesDecimal(bytes as u64)),
                Size::Launches(launches) => (launches, Throughput::Elements(launches as u64)),
            };
            let measure = AssertUnwindSafe(|| {
                group.throughput(throughput).bench_function(
                    BenchmarkId::new(function, parameter),
                    |bencher| {
                        bencher.iter_custom(|iterations| {
                            let skip = |reason| panic::resume_unwind(Box::new(Skipped(reason)));
                            team.order(number, iterations).unwrap_or_else(skip)
                        });
                    },
                );
            });
            let Err(payload) = panic::catch_unwind(measure) else { continue };
            let Skipped(reason) = *payload.downcast().unwrap_or_else(|other| panic::resume_unwind(other));
            let shown = if reason == last_reason { "for the same reason" } else { &reason };
            println!("Skipped {name}/n{ranks}/{function}/{parameter}: {shown}\n");
            last_reason = reason;
        }
        group.finish();
    }
    team.dismiss();
    criterion.final_summary();
}
