//! The runner that `cargo ascend run` gives to cargo: starts a built program as several ranks.

use crate::supervise::Children;
use anyhow::Result;
use std::env;
use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::net::{Ipv4Addr, TcpListener};
use std::process::{self, Command, Stdio};

#[derive(clap::Args)]
pub struct Ranks {
    count: u32,
    #[arg(trailing_var_arg = true, required = true)]
    command: Vec<OsString>,
}

/// The command that cargo is to put in front of the program. It is valid while this process lives.
pub fn runner(count: u32) -> String {
    // Cargo splits it at spaces, and it stands in a TOML string.
    let plain = |path: &String| path.chars().all(|c| c.is_ascii_graphic() && c != '\'');
    let path = env::current_exe().ok().and_then(|path| path.into_os_string().into_string().ok());
    let path = path.filter(plain).unwrap_or_else(|| format!("/proc/{}/exe", process::id()));
    format!("{path} ranks {count}")
}

impl Ranks {
    pub fn execute(self) -> Result<u8> {
        // The crates need no port on one host; other programs that read these variables do.
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|free| free.local_addr());
        let job = [
            ("WORLD_SIZE", self.count.to_string()),
            ("LOCAL_WORLD_SIZE", self.count.to_string()),
            ("GROUP_RANK", "0".into()),
            ("MASTER_ADDR", Ipv4Addr::LOCALHOST.to_string()),
            ("MASTER_PORT", port.map_or(29500, |address| address.port()).to_string()),
            ("TORCHELASTIC_RUN_ID", format!("{:016x}", RandomState::new().hash_one(process::id()))),
            ("TORCHELASTIC_RESTART_COUNT", "0".into()),
        ];
        let mut ranks = Children::new();
        for rank in 0..self.count {
            let mut command = Command::new(&self.command[0]);
            command.args(&self.command[1..]).envs(job.clone());
            command.envs(["RANK", "LOCAL_RANK"].map(|name| (name, rank.to_string())));
            self.runner_variables().for_each(|name| _ = command.env_remove(name));
            ranks.spawn(command.stdin(if rank == 0 { Stdio::inherit() } else { Stdio::null() }))?;
        }
        let failure = ranks.wait()?;
        Ok(failure.map_or(0, |failure| {
            eprintln!("error: rank {} failed ({}), which ends the job", failure.index, failure.status);
            failure.code()
        }))
    }

    /// A rank that inherited these and ran cargo itself would start ranks again.
    fn runner_variables(&self) -> impl Iterator<Item = OsString> {
        let ours = format!(" ranks {}", self.count);
        env::vars_os().filter_map(move |(name, value)| {
            (name.to_str()?.ends_with("_RUNNER") && value.to_str()?.ends_with(&ours)).then_some(name)
        })
    }
}
