//! `cargo ascend`: runs programs for Ascend NPUs as several ranks, or on the simulator.

mod run;
mod sim;
mod supervise;

use clap::Parser;
use std::process::ExitCode;

/// Run programs for Ascend NPUs as several ranks, or on a CPU simulator
#[derive(Parser)]
#[command(name = "cargo-ascend", bin_name = "cargo ascend", version)]
enum Command {
    Sim(sim::Sim),
    Run(Box<run::Run>),
}

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    // Cargo passes the subcommand's name on.
    if arguments.get(1).is_some_and(|first| first == "ascend") {
        arguments.remove(1);
    }
    let status = match Command::parse_from(arguments) {
        Command::Sim(sim) => sim.execute(),
        Command::Run(run) => run.execute(),
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        1
    }))
}
