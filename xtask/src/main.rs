//! `cargo xtask`: the project's own tasks.

mod abi;
mod bench;
mod bindings;
mod install;
mod matrix;
mod npu;
mod package;
mod sanitize;
mod speed;
mod sweep;
mod test;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Install what is missing, then run every test on the simulator; or with --npu, on real devices
    Test {
        /// Also run whole the matrix and the sweep, three seeds, and the sanitizer
        #[arg(long)]
        full: bool,
        #[command(flatten)]
        node: npu::Options,
    },
    /// Run the device tests, the simulator's tests and the examples with these seeds
    Seeds {
        #[arg(required = true)]
        seeds: Vec<u64>,
    },
    /// Run one build of the device tests on other CANN releases and chips
    Matrix {
        /// Run every test on all twelve pairs, instead of a sample
        #[arg(long)]
        full: bool,
    },
    /// Fail the examples' vendor calls in turn, and check how each run ends
    Sweep {
        /// Every call, not a sample
        #[arg(long)]
        full: bool,
        /// Only these examples
        examples: Vec<String>,
    },
    /// Run the device tests and the unit tests under AddressSanitizer
    Sanitize {
        /// For the test harness, such as a filter
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Package the published crates; install the tool from git and from them, and run a new project each time
    Package {
        /// Also verify, document and test each package, and run the project on every chip
        #[arg(long)]
        full: bool,
    },
    /// Count the instructions, vendor calls and allocations of each operation, beside cudarc's
    Bench {
        /// Only the rows whose names hold one of these
        words: Vec<String>,
    },
    /// Compare our headers with an installed toolkit's headers and exports, and with SHMEM's
    Abi {
        /// The toolkit, in place of the one that a program would find
        #[arg(long, value_name = "DIR", value_parser = absolute)]
        toolkit: Option<PathBuf>,
    },
    /// Time the simulator beside Open MPI, measure its waits, and run 64 ranks
    Speed,
    /// Write the -sys crates' bindings from their headers
    Bindgen {
        /// Write nothing, and fail if the committed bindings are stale
        #[arg(long)]
        check: bool,
    },
}

fn main() -> Result<()> {
    let task = Task::parse();
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    match task {
        Task::Test { node, .. } if node.npu => npu::run(node),
        Task::Test { full, .. } => test::run(full),
        Task::Seeds { seeds } => test::with_seeds(&seeds),
        Task::Matrix { full } => matrix::run(full),
        Task::Sweep { full, examples } if examples.is_empty() => sweep::run(full),
        Task::Sweep { full, examples } => sweep::run_only(&examples, full),
        Task::Sanitize { arguments } => sanitize::run(&arguments),
        Task::Package { full } => package::run(full),
        Task::Bench { words } => bench::run(&words),
        Task::Abi { toolkit } => abi::run(toolkit),
        Task::Speed => speed::run(),
        Task::Bindgen { check } => bindings::generate(check),
    }
}

/// The tasks run in the checkout's root, so a path is resolved before that.
fn absolute(path: &str) -> std::io::Result<PathBuf> {
    std::path::absolute(path)
}

/// Cargo may have built it again since it started, and the process's own path is then of a deleted file.
fn this_program() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name("xtask"))
}

fn cargo_command(arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments.split_whitespace());
    command
}

/// Shows a command, runs it, and fails if it does.
fn run(command: &mut Command) -> Result<()> {
    eprintln!("xtask: {command:?}");
    let status = command.status().with_context(|| format!("cannot start {:?}", command.get_program()))?;
    ensure!(status.success(), "{command:?} failed ({status})");
    Ok(())
}

/// Runs a command, and gives what it printed.
fn output(command: &mut Command) -> Result<String> {
    let started = command.stderr(Stdio::inherit()).output();
    let output = started.with_context(|| format!("cannot start {:?}", command.get_program()))?;
    let text = String::from_utf8_lossy(&output.stdout);
    ensure!(output.status.success(), "{text}{command:?} failed ({})", output.status);
    Ok(text.trim_end().into())
}
