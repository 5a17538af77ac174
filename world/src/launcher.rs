//! Reads a rank's place and its job's identity from a launcher's variables.

mod ancestor;
mod slurm;
#[cfg(test)]
mod tests;

use crate::world::Place;
use crate::{Error, ErrorKind, MOST_RANKS, Result};
use std::ops::Range;

/// Below the kernel's ephemeral ports and torchrun's usual ones, and clear of HCCL's.
const PORTS: Range<u16> = 20000..29000;

#[derive(Debug, PartialEq)]
pub struct Launcher {
    pub name: &'static str,
    pub starts_mpi: bool,
    /// Rank, size, local rank and local size.
    place: [&'static str; 4],
    /// Any one of these tells a job from the others on its hosts.
    names_job: &'static [&'static str],
    /// These refine that, and are the same on all hosts.
    refines_job: &'static [&'static str],
    /// These refine it on one host.
    refines_on_host: &'static [&'static str],
    first_host: Option<&'static str>,
}

const TORCHRUN: Launcher = Launcher {
    name: "torchrun",
    starts_mpi: false,
    place: ["RANK", "WORLD_SIZE", "LOCAL_RANK", "LOCAL_WORLD_SIZE"],
    names_job: &["MASTER_PORT", "TORCHELASTIC_RUN_ID"],
    refines_job: &["TORCHELASTIC_RESTART_COUNT"],
    refines_on_host: &["MASTER_ADDR"],
    first_host: Some("MASTER_ADDR"),
};

const OPEN_MPI: Launcher = Launcher {
    name: "Open MPI",
    starts_mpi: true,
    place: [
        "OMPI_COMM_WORLD_RANK",
        "OMPI_COMM_WORLD_SIZE",
        "OMPI_COMM_WORLD_LOCAL_RANK",
        "OMPI_COMM_WORLD_LOCAL_SIZE",
    ],
    names_job: &["PMIX_NAMESPACE"],
    // Version 4's namespace has only 16 bits of entropy; this is random for each job.
    refines_job: &["OMPI_MCA_orte_precondition_transports"],
    refines_on_host: &["PMIX_SERVER_TMPDIR"],
    first_host: None,
};

const HYDRA: Launcher = Launcher {
    name: "MPICH",
    starts_mpi: true,
    place: ["PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID", "MPI_LOCALNRANKS"],
    names_job: &[],
    refines_job: &[],
    refines_on_host: &[],
    first_host: None,
};

const SLURM: Launcher = Launcher {
    name: "Slurm",
    starts_mpi: false,
    place: ["SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID", "SLURM_STEP_TASKS_PER_NODE"],
    names_job: &["SLURM_JOB_ID"],
    refines_job: &["SLURM_STEP_ID", "SLURM_CLUSTER_NAME", "SLURM_RESTART_COUNT"],
    refines_on_host: &[],
    first_host: Some("SLURM_STEP_NODELIST"),
};

/// Launchers nest, and an outer one's variables describe a wrapper. This is innermost first.
const LAUNCHERS: [&Launcher; 4] = [&TORCHRUN, &OPEN_MPI, &HYDRA, &SLURM];

type Env<'a> = &'a dyn Fn(&str) -> Option<String>;

/// An empty variable counts as unset.
pub fn variable(name: &str) -> Option<String> {
    Some(std::env::var_os(name)?.to_string_lossy().trim().to_owned()).filter(|value| !value.is_empty())
}

pub fn invalid(problem: String) -> Error {
    Error::new(ErrorKind::Launcher, problem)
}

/// FNV-1a, which unlike the standard hasher is the same in every build.
fn hash(start: u128, text: &str) -> u128 {
    text.bytes()
        .chain([0])
        .fold(start, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13B))
}

fn hash_all<'a>(start: u128, env: Env, names: impl IntoIterator<Item = &'a &'static str>) -> u128 {
    names.into_iter().fold(start, |so_far, name| hash(so_far, &env(name).unwrap_or_default()))
}

#[derive(Debug)]
pub struct Job {
    pub launcher: &'static Launcher,
    pub place: Place,
    /// The same on every rank.
    pub id: u128,
    pub first_host: Option<String>,
    /// For `first_host`. It is not `MASTER_PORT`, where torchrun's own agent listens.
    pub port: u16,
    refined_id: u128,
    is_named: bool,
}

impl Job {
    /// `None` if no launcher started this process.
    pub fn from_env() -> Result<Option<Self>> {
        Self::read(&variable)
    }

    fn read(env: Env) -> Result<Option<Self>> {
        // A batch script has Slurm's job-wide variables, and is one process.
        let is_step =
            ["SLURM_STEP_NUM_TASKS", "SLURM_STEP_TASKS_PER_NODE", "SLURM_STEP_NODELIST", "SLURM_STEP_ID"]
                .iter()
                .any(|name| env(name).is_some());
        let mut halves = Vec::new();
        for launcher in LAUNCHERS.into_iter().filter(|launcher| is_step || **launcher != SLURM) {
            match launcher.place.iter().filter(|name| env(name).is_some()).count() {
                0 if *launcher != SLURM => {}
                4 => return Self::of(launcher, env)?.unless_contradicted(&halves, env).map(Some),
                _ => halves.push(launcher),
            }
        }
        halves
            .first()
            .map_or_else(|| refuse_other_launchers(env).map(|()| None), |half| Err(half.incomplete(env)))
    }

    fn of(launcher: &'static Launcher, env: Env) -> Result<Self> {
        let text = |index: usize| env(launcher.place[index]).unwrap_or_default();
        let malformed = |index: usize, form| {
            invalid(format!("{} is {:?}; expected {form}", launcher.place[index], text(index)))
        };
        let number = |index| text(index).parse::<usize>().map_err(|_| malformed(index, "a whole number"));
        let (rank, size, local_rank) = (number(0)?, number(1)?, number(2)?);
        let mut first_host = launcher.first_host.and_then(env);
        let local_size = if *launcher == SLURM {
            first_host = first_host.map(|list| slurm::first_host(&list)).transpose()?;
            let node = env("SLURM_NODEID").and_then(|node| node.parse().ok());
            slurm::local_size(&text(3), node, rank)
                .ok_or_else(|| malformed(3, "a list such as 8(x2),4 that has this node"))?
        } else {
            number(3)?
        };
        if rank >= size || local_rank >= local_size || local_size > size || size > MOST_RANKS {
            let values =
                [0, 1, 2, 3].map(|index| format!("{}={}", launcher.place[index], text(index))).join(" ");
            return Err(invalid(format!(
                "{}'s variables do not fit together: {values}. A rank is below its size, and a job has at most {MOST_RANKS}",
                launcher.name
            )));
        }
        const FNV_BASIS: u128 = 0x6c62272e07bb014262b821756295c58d;
        let id = hash_all(
            hash(FNV_BASIS, launcher.name),
            env,
            launcher.names_job.iter().chain(launcher.refines_job),
        );
        let port = PORTS.start + (id % (PORTS.len() as u128 - 1)) as u16;
        Ok(Self {
            launcher,
            place: Place { rank, size, local_rank, local_size },
            id,
            first_host,
            port: port + u16::from(env("MASTER_PORT") == Some(port.to_string())),
            refined_id: hash_all(id, env, launcher.refines_on_host),
            is_named: launcher.names_job.iter().any(|name| env(name).is_some()),
        })
    }

    /// Half of an inner launcher's variables may be a harmless copy, as `srun --mpi=pmi2` makes. If they
    /// differ, Slurm's values or a job of one most likely describe only the wrapper.
    fn unless_contradicted(self, halves: &[&Launcher], env: Env) -> Result<Self> {
        let differs = |name, value: usize| env(name).is_some_and(|text| text.parse() != Ok(value));
        let contradicts = |half: &&&Launcher| {
            differs(half.place[0], self.place.rank) || differs(half.place[1], self.place.size)
        };
        match halves.iter().find(contradicts) {
            Some(half) if *self.launcher == SLURM || self.place.size == 1 => Err(half.incomplete(env)),
            _ => Ok(self),
        }
    }

    /// Tells this job from all others on its one host. A job with no name is known by the process that started it.
    pub fn id_on_host(&self) -> u128 {
        if self.is_named {
            self.refined_id
        } else {
            hash(self.refined_id, &ancestor::without(self.launcher.place[0]))
        }
    }
}

impl Launcher {
    fn incomplete(&self, env: Env) -> Error {
        let (set, unset): (Vec<&str>, Vec<&str>) = self.place.iter().partition(|name| env(name).is_some());
        let set = if set.is_empty() { "others".into() } else { set.join(", ") };
        invalid(format!(
            "only some of {}'s variables are set: {set}, but not {}. Set the rest, or unset them all to run as one process",
            self.name,
            unset.join(", ")
        ))
    }
}

/// Running on as a world of one would give wrong results in silence.
fn refuse_other_launchers(env: Env) -> Result<()> {
    let signs = [("RANK_SIZE", "1"), ("MS_WORKER_NUM", "1"), ("RANK_ID", "0")];
    let Some((name, _)) = signs.iter().find(|(name, alone)| env(name).is_some_and(|value| value != *alone))
    else {
        return Ok(());
    };
    Err(invalid(format!(
        "{name} is set, as by msrun or a rank-table script, and those launchers are not supported. Use mpirun, srun \
         or torchrun, or set {} for each rank",
        TORCHRUN.place.join(", ")
    )))
}
