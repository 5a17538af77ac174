//! What the node has, as `cargo ascend doctor` found it.

use anyhow::{Context, Result};
use ascend_build::Chip;
use ascend_sim::{Release, Soc};
use serde_json::Value;
use std::process::Command;
use std::{env, fmt};

/// A batch job's or a pod's variables would make each test a rank of that job, and the rest would change what the tests
/// expect. Each is the start of a name.
const REMOVED: &str = "RANK WORLD_SIZE LOCAL_RANK LOCAL_WORLD_SIZE MASTER_ TORCHELASTIC_ MS_ OMPI_COMM_WORLD_ PMI_ PMIX_ \
    MPI_LOCAL SLURM_ DEVICE_ID ASCEND_DEVICE_ID ASCEND_WORLD_ ASCEND_HCCL_ ASCEND_BENCH_ HCCL_BUFFSIZE HCCL_EXEC_TIMEOUT \
    HCCL_INDEPENDENT_OP";

pub struct Node {
    pub is_simulator: bool,
    soc_name: String,
    pub soc: Soc,
    pub release: Release,
    /// If it loads.
    pub shmem: Option<String>,
    /// Whether there is an `mpirun`, and SHMEM has its plugin for that.
    has_mpi: bool,
    /// The physical id of each visible device that works.
    pub cards: Vec<u64>,
    /// The least that any of them has, in bytes.
    free: u64,
}

impl Node {
    /// Cargo's own words may come before the JSON.
    pub fn from_doctor(output: &str) -> Result<Self> {
        let json = output.find("{\n").map_or("", |start| &output[start..]);
        let doctor = serde_json::Deserializer::from_str(json).into_iter::<Value>().flatten().next();
        let doctor = doctor.context("`cargo ascend doctor --json` gave no answer")?;
        let details = |id: &str| {
            let mut findings = doctor["findings"].as_array().into_iter().flatten();
            findings.find(|finding| finding["id"] == id).map_or(&Value::Null, |finding| &finding["details"])
        };
        let soc_name = details("devices")["soc"].as_str().context("no device works; see what doctor says")?;
        let soc = match Chip::from_soc_name(soc_name) {
            Some(Chip::A2) => Some(Soc::A2),
            Some(Chip::A3) => Some(Soc::A3),
            other => other.map(|_| Soc::Ascend950),
        };
        let opened = details("devices")["opened"].as_array().into_iter().flatten();
        let numbers = |name| Vec::from_iter(opened.clone().filter_map(|device| device[name].as_u64()));
        let shmem = details("shmem")["release"].as_str().filter(|_| !details("shmem-loads").is_null());
        Ok(Self {
            is_simulator: doctor["simulator"] == true,
            soc_name: soc_name.into(),
            soc: soc.with_context(|| format!("the tests do not know the chip {soc_name}"))?,
            release: details("runtime")["release"].as_str().unwrap_or_default().parse()?,
            shmem: shmem.map(Into::into),
            has_mpi: !details("mpi").is_null() && details("shmem-loads")["mpi_plugin"] == true,
            cards: numbers("card"),
            free: numbers("free").into_iter().min().unwrap_or_default(),
        })
    }

    /// Gives a build or a test its environment. tests/device/node.rs reads the description.
    pub fn prepare<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        let is_removed = |name: &str| REMOVED.split_whitespace().any(|start| name.starts_with(start));
        for (name, _) in env::vars_os().filter(|(name, _)| is_removed(&name.to_string_lossy())) {
            if command.get_envs().all(|(own, _)| own != name) {
                command.env_remove(name);
            }
        }
        let Self { soc, release, has_mpi, free, .. } = self;
        let (release, shmem) =
            (release.to_string().replace('.', "0"), self.shmem.as_deref().unwrap_or("none"));
        let node = format!(
            "soc={soc},release={release},shmem-release={shmem},mpi={has_mpi},free={free},cards={}",
            self.listed_cards()
        );
        command.env("ASCEND_TEST_NODE", node).env("SOC_VERSION", &self.soc_name)
    }

    fn listed_cards(&self) -> String {
        Vec::from_iter(self.cards.iter().map(u64::to_string)).join(" ")
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { soc_name, release, .. } = self;
        let (count, shmem) = (self.cards.len(), self.shmem.as_deref().unwrap_or("absent"));
        write!(f, "{count} x {soc_name} (cards {}), CANN {release}, SHMEM {shmem}", self.listed_cards())
    }
}
