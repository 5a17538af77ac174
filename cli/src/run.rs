//! `cargo ascend run`.

use crate::sim;
use crate::supervise::Children;
use anyhow::{Context, Result, bail};
use ascend_sim::Options;
use serde_json::Value;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::net::{Ipv4Addr, TcpListener};
use std::process::{Command, Stdio};

type Env = [(&'static str, OsString)];

/// Build a program, then start it as several ranks on this host
///
/// The ranks get torchrun's variables, and the first that fails ends the rest. For several hosts use mpirun,
/// torchrun or srun.
#[derive(clap::Args)]
pub struct Run {
    /// Use the simulator; for its options, run this under `cargo ascend sim` instead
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
    #[arg(short)] package, bin, example, #[arg(short = 'F')] features, profile, target, target_dir, manifest_path,
    #[arg(short)] jobs, config;
    #[arg(short)] release, all_features, no_default_features, locked, offline, frozen, #[arg(short)] quiet,
    #[arg(short)] verbose
}

impl Run {
    pub fn execute(self) -> Result<u8> {
        if !self.sim {
            return self.build_and_start(&[]);
        }
        let machine = sim::start(Options::new().devices(self.ranks.max(8)))?;
        Ok(sim::verdict(&machine, self.build_and_start(&machine.env())?))
    }

    fn build_and_start(&self, env: &Env) -> Result<u8> {
        let program = self.build(env)?;
        // The crates need no port on one host; other programs that read these variables do.
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|free| free.local_addr());
        let job = [
            ("WORLD_SIZE", self.ranks.to_string()),
            ("LOCAL_WORLD_SIZE", self.ranks.to_string()),
            ("GROUP_RANK", "0".into()),
            ("MASTER_ADDR", Ipv4Addr::LOCALHOST.to_string()),
            ("MASTER_PORT", port.map_or(29500, |address| address.port()).to_string()),
            ("TORCHELASTIC_RUN_ID", format!("{:016x}", RandomState::new().hash_one(std::process::id()))),
            ("TORCHELASTIC_RESTART_COUNT", "0".into()),
        ];
        let mut ranks = Children::new();
        for rank in 0..self.ranks {
            let mut command = Command::new(&program);
            command.args(&self.arguments).envs(env.iter().cloned()).envs(job.clone());
            command.envs(["RANK", "LOCAL_RANK"].map(|name| (name, rank.to_string())));
            ranks.spawn(command.stdin(if rank == 0 { Stdio::inherit() } else { Stdio::null() }))?;
        }
        let failure = ranks.wait()?;
        Ok(failure.map_or(0, |failure| {
            eprintln!("error: rank {} failed ({}), which ends the job", failure.index, failure.status);
            failure.code()
        }))
    }

    /// Gives the path of the one program that the flags select.
    fn build(&self, env: &Env) -> Result<String> {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--message-format=json-render-diagnostics"]).envs(env.iter().cloned());
        self.cargo.add_to(&mut cargo);
        let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
        if !output.status.success() {
            bail!("the build failed");
        }
        let text = String::from_utf8_lossy(&output.stdout);
        let messages: Vec<Value> = text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let programs: Vec<_> = messages
            .iter()
            .filter_map(|message| message["target"]["name"].as_str().zip(message["executable"].as_str()))
            .collect();
        match programs[..] {
            [(_, path)] => Ok(path.into()),
            [] => bail!("the build made no program; choose one with --bin or --example"),
            _ => {
                let names: Vec<_> = programs.iter().map(|(name, _)| *name).collect();
                bail!(
                    "the build made several programs ({}); choose one with --bin or --example",
                    names.join(", ")
                )
            }
        }
    }
}
