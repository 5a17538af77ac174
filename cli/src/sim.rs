//! `cargo ascend sim`.

use crate::supervise::Children;
use anyhow::Result;
use ascend_sim::{Fault, Machine, Options, Release, ShmemRelease, Soc};
use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::Command;

/// Run a command with the simulator as its toolkit
#[derive(clap::Args)]
#[command(
    override_usage = "cargo ascend sim [OPTIONS] -- <COMMAND>...\n       cargo ascend sim [OPTIONS] --env",
    after_help = "Examples:\n  cargo ascend sim -- cargo test\n  \
                  cargo ascend sim --soc 950 -- cargo ascend run -n 2\n  \
                  cargo ascend sim -- mpirun -np 8 target/debug/my-program"
)]
pub struct Sim {
    /// Cards in each server
    #[arg(long, value_name = "N", default_value_t = 8)]
    devices: u32,
    /// Servers; every process sees the cards of all of them
    #[arg(long, value_name = "N", default_value_t = 1)]
    servers: u32,
    /// The chip: a2, a3 or 950
    #[arg(long, default_value_t)]
    soc: Soc,
    /// The CANN release: 8.5, 9.0, 9.1 or 9.2
    #[arg(long, default_value_t)]
    release: Release,
    /// The SHMEM release: 1.0.1, 1.3.0, 1.5.1 or master
    #[arg(long, value_name = "RELEASE", default_value_t)]
    shmem_release: ShmemRelease,
    /// Do not report races, use after free and other misuse
    #[arg(long)]
    no_check: bool,
    /// Delay and reorder whatever the hardware may; each seed gives other delays
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Inject a failure: `FUNCTION:N`, `call:N`, `launch:N`, `kernel:N`, `memory:BYTES` or `kill:N`, then perhaps `=CODE`
    /// and `@RANK`; may be repeated
    #[arg(long, value_name = "SPEC")]
    fail: Vec<Fault>,
    /// Write a line for each vendor call: rank, function, result
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the environment as `export` lines instead of running a command
    #[arg(long, conflicts_with = "command")]
    env: bool,
    /// The command and its arguments
    #[arg(trailing_var_arg = true, required_unless_present = "env")]
    command: Vec<OsString>,
}

impl Sim {
    pub fn execute(self) -> Result<u8> {
        let mut options = Options::new();
        options.devices(self.devices).servers(self.servers).soc(self.soc).check(!self.no_check);
        options.release(self.release).shmem_release(self.shmem_release);
        if let Some(file) = self.trace {
            options.trace(file);
        }
        if let Some(seed) = self.seed {
            options.seed(seed);
        }
        for fault in self.fail {
            options.fail(fault);
        }
        let machine = start(&options)?;
        let Some((program, arguments)) = self.command.split_first() else {
            print_env(&machine)?;
            return Ok(0);
        };
        let mut child = Children::new();
        child.spawn(Command::new(program).args(arguments).envs(machine.env()))?;
        Ok(verdict(&machine, child.wait()?.map_or(0, |failure| failure.code())))
    }
}

/// The simulator is never used without a word.
pub fn start(options: &Options) -> Result<Machine> {
    let machine = options.start()?;
    eprintln!("ascend-sim: running on the CPU simulator, not on an NPU ({machine})");
    Ok(machine)
}

/// The command's own status, unless it succeeded in spite of a checker report.
pub fn verdict(machine: &Machine, status: u8) -> u8 {
    for fault in machine.unfired_faults() {
        eprintln!("ascend-sim: --fail {fault} never fired");
    }
    if !machine.found_misuse() {
        return status;
    }
    eprintln!("ascend-sim: the run fails because the checker reported misuse");
    status.max(1)
}

fn print_env(machine: &Machine) -> io::Result<()> {
    let mut text = Vec::new();
    for (name, value) in machine.env() {
        let pieces: Vec<_> = value.as_bytes().split(|byte| *byte == b'\'').collect();
        text.extend([format!("export {name}='").as_bytes(), &pieces.join(&br"'\''"[..]), b"'\n"].concat());
    }
    io::stdout().write_all(&text)
}
