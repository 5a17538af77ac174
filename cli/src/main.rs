//! `cargo ascend`: creates programs for Ascend NPUs, runs them as ranks or on the simulator, and diagnoses a machine.

mod doctor;
mod new;
mod ranks;
mod run;
mod sim;
mod supervise;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, Parser};
use std::process::{self, ExitCode};

/// Create programs for Ascend NPUs, run them as several ranks or on a CPU simulator, and diagnose a machine
#[derive(Parser)]
#[command(name = "cargo-ascend", bin_name = "cargo ascend", version)]
enum Command {
    New(new::New),
    Sim(sim::Sim),
    Run(Box<run::Run>),
    Doctor(doctor::Doctor),
    #[command(hide = true)]
    Probe(doctor::Probe),
    #[command(hide = true)]
    Ranks(ranks::Ranks),
}

/// Says where an option of the simulator goes, if another subcommand was given one.
fn with_tip(mut error: clap::Error) -> clap::Error {
    let sim = sim::Sim::augment_args(clap::Command::new("sim"));
    if error.kind() == ErrorKind::UnknownArgument
        && let Some(flag) = error.get(ContextKind::InvalidArg).map(ToString::to_string)
        && sim.get_arguments().any(|known| known.get_long().is_some_and(|long| flag == format!("--{long}")))
    {
        let tip =
            format!("the simulator's options go to `sim`: cargo ascend sim {flag} … -- cargo ascend run …");
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// The cargo that started this tool, if one did.
fn cargo() -> process::Command {
    process::Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    // Cargo passes the subcommand's name on.
    if arguments.get(1).is_some_and(|first| first == "ascend") {
        arguments.remove(1);
    }
    let status = match Command::try_parse_from(arguments).unwrap_or_else(|error| with_tip(error).exit()) {
        Command::New(new) => new.execute(),
        Command::Sim(sim) => sim.execute(),
        Command::Run(run) => run.execute(),
        Command::Doctor(doctor) => doctor.execute(),
        Command::Probe(probe) => probe.execute(),
        Command::Ranks(ranks) => ranks.execute(),
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        1
    }))
}
