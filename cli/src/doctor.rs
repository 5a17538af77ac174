//! `cargo ascend doctor`: what is installed, what is wrong, and what to do.
//!
//! The diagnoses are those of the crates' own errors. This process loads no vendor library: the [`Probe`]s do.

mod child;
mod installed;
mod interface;
mod network;
mod ports;
mod probe;
mod probing;
mod report;
mod table;

pub use probe::Probe;

use acl::Chip;
use anyhow::Result;
use report::Report;
use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

/// Report what is installed, what is wrong, and what to do; exit with 1 on a fault
#[derive(clap::Args)]
pub struct Doctor {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Check this rank table, not that of RANK_TABLE_FILE
    #[arg(long, value_name = "FILE")]
    rank_table: Option<PathBuf>,
    /// How long one step of a vendor library or of a program may take
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

impl Doctor {
    pub fn execute(self) -> Result<u8> {
        let limit = Duration::from_secs(self.timeout.into());
        let mut report = Report::default();
        let toolkit = installed::toolkit(&mut report);
        installed::driver(&mut report, toolkit.as_ref());
        let machine = probing::devices(&mut report, toolkit.is_some(), limit)?;
        let named = || Chip::from_soc_name(&env::var("SOC_VERSION").ok()?);
        let chip = machine.soc.as_deref().map_or_else(named, Chip::from_soc_name);
        network::check(&mut report, &machine.cards);
        probing::hccl(&mut report, &machine, limit)?;
        table::check(&mut report, self.rank_table, chip);
        if installed::shmem(&mut report, chip) {
            probing::shmem(&mut report, &machine, limit)?;
        }
        installed::programs(&mut report, toolkit.as_ref(), limit);

        let text = if self.json { report.json() } else { report.text() };
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(u8::from(!report.is_healthy())),
        }
    }
}
