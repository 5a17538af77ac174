//! Times a collective over a range of sizes, as the vendor's `hccl_test` does. See `docs/benchmarking.md`.
//!
//! `cargo ascend run --sim -n 4 -p examples --example hccl_perf -- all_reduce -b 8K -e 1M -f 2`

mod bench;
mod collective;
mod element;
mod job;
mod options;
mod pattern;
mod plan;
mod plot;
mod report;
mod simulator;
mod sizes;
mod zero_copy;

use bench::Bench;
use clap::Parser;
use hccl::{Error, ErrorKind, World};
use job::Job;
use options::Options;
use plan::Plan;
use report::Report;
use std::process::ExitCode;

fn invalid(problem: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidArgument, problem)
}

fn main() -> ExitCode {
    if World::is_scheduler() {
        return ExitCode::SUCCESS; // msrun starts one process that is no rank.
    }
    let options = Options::try_parse().map_err(|error| match error.use_stderr() {
        true => options::refusal(&error),
        false => error.exit(), // The help.
    });
    let job =
        Job(World::from_env().unwrap_or_else(|error| job::fail(options.as_ref().err().unwrap_or(&error))));
    let options = job.agree(options);
    job.agree(job.check_alike(&options));
    let plan = job.agree(Plan::new(options, &job.0));
    let is_root = job.0.rank() == plan.options.root;
    let mut report = job.agree(is_root.then(|| Report::new(&plan)).transpose());
    let mut bench = Bench::new(&plan, &job);

    let mut has_failed = false;
    for size in &plan.sizes {
        report.iter_mut().for_each(|report| report.show_progress(*size));
        let mut row = job.agree(bench.measure(*size));
        row.failed_ranks = job.ranks_where(!row.failed_ranks.is_empty());
        has_failed |= !row.failed_ranks.is_empty();
        let is_wanted = job.agree(report.as_mut().map_or(Ok(true), |report| report.add(row)));
        if !job.ranks_where(!is_wanted).is_empty() {
            break;
        }
    }
    // A launcher ends the job at the first failure, so no rank leaves before the root has written.
    job.agree(report.map_or(Ok(()), Report::finish));
    bench.close(&job);
    ExitCode::from(u8::from(has_failed))
}
