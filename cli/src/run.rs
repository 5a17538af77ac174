//! `cargo ascend run`.

use crate::supervise::Children;
use crate::{cargo, ranks, sim};
use anyhow::{Context, Result};
use ascend_sim::Options;
use std::env;
use std::ffi::OsString;
use std::process::Command;

/// Build a program, then start it as several ranks on this host
#[derive(clap::Args)]
#[command(after_help = "The ranks get torchrun's variables, and the first that fails ends the rest.\n\
                        For several hosts use mpirun, torchrun or srun.")]
pub struct Run {
    /// Use the simulator; for its options, run this under `cargo ascend sim`
    #[arg(long)]
    sim: bool,
    /// The number of ranks, at most 1024
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1024))]
    ranks: u32,
    #[command(flatten, next_help_heading = "Passed to cargo")]
    cargo: CargoFlags,
    /// Arguments for the program
    #[arg(last = true, value_name = "ARGS", help_heading = None)]
    arguments: Vec<OsString>,
}

/// Declares flags that are only handed on, those with a value and those without.
macro_rules! cargo_flags {
    ($($(#[$a:meta])* $valued:ident),*; $($(#[$b:meta])* $switch:ident),*) => {
        #[derive(clap::Args)]
        struct CargoFlags {
            $(#[arg(long)] $(#[$a])* $valued: Vec<OsString>,)*
            $(#[arg(long)] $(#[$b])* $switch: bool,)*
        }

        impl CargoFlags {
            fn add_to(&self, command: &mut Command) {
                let flag = |field: &str| OsString::from(format!("--{}", field.replace('_', "-")));
                $(for value in &self.$valued {
                    command.arg([flag(stringify!($valued)), value.clone()].join("=".as_ref()));
                })*
                $(command.args(self.$switch.then(|| flag(stringify!($switch))));)*
            }
        }
    };
}

cargo_flags! {
    /// The package with the program
    #[arg(short, value_name = "SPEC")] package,
    /// The binary to run
    #[arg(value_name = "NAME")] bin,
    /// The example to run
    #[arg(value_name = "NAME")] example,
    /// Features to activate
    #[arg(short = 'F')] features,
    /// Build with this profile
    #[arg(value_name = "NAME")] profile,
    /// Build for this target
    #[arg(value_name = "TRIPLE")] target,
    /// The directory for what is built
    #[arg(value_name = "DIR")] target_dir,
    /// The path to Cargo.toml
    #[arg(value_name = "PATH")] manifest_path,
    /// The number of parallel jobs in the build
    #[arg(short, value_name = "N")] jobs,
    /// Override a configuration value
    #[arg(value_name = "KEY=VALUE")] config,
    /// Colouring: auto, always or never
    #[arg(value_name = "WHEN")] color,
    /// The format of diagnostics
    #[arg(value_name = "FORMAT")] message_format;
    /// Build with optimisations
    #[arg(short)] release,
    /// Activate all features
    all_features,
    /// Do not activate the default features
    no_default_features,
    /// Leave Cargo.lock unchanged
    locked,
    /// Use no network
    offline,
    /// Both --locked and --offline
    frozen,
    /// Print none of cargo's progress
    #[arg(short)] quiet,
    /// Print the commands that cargo runs
    #[arg(short)] verbose
}

impl Run {
    pub fn execute(self) -> Result<u8> {
        if !self.sim || env::var_os("ASCEND_SIM_MACHINE").is_some_and(|machine| !machine.is_empty()) {
            return self.cargo_run(&[]);
        }
        let machine = sim::start(Options::new().devices(self.ranks.max(8)))?;
        Ok(sim::verdict(&machine, self.cargo_run(&machine.env())?))
    }

    /// Cargo chooses the program and its environment as ever, and hands it to this tool as its runner.
    fn cargo_run(&self, env: &[(&str, OsString)]) -> Result<u8> {
        let (runner, mut command) = (ranks::runner(self.ranks), cargo());
        command.arg("run").envs(env.iter().cloned());
        // A runner for a named target wins over the user's own. The general one covers a configured target.
        for target in
            self.cargo.target.iter().map(|name| name.to_string_lossy().into_owned()).chain([host()?])
        {
            let target = target.to_uppercase().replace(['-', '.'], "_");
            command.env(format!("CARGO_TARGET_{target}_RUNNER"), &runner);
        }
        command.arg(format!("--config=target.'cfg(all())'.runner='{runner}'"));
        self.cargo.add_to(&mut command);
        let mut child = Children::new();
        child.spawn(command.arg("--").args(&self.arguments))?;
        Ok(child.wait()?.map_or(0, |failure| failure.code()))
    }
}

fn host() -> Result<String> {
    let version = cargo().arg("-vV").output().context("cannot run cargo")?;
    let [text, problem] = [&version.stdout, &version.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let host = text.lines().find_map(|line| line.strip_prefix("host: "));
    host.map(Into::into).with_context(|| format!("`cargo -vV` names no host: {problem}"))
}
