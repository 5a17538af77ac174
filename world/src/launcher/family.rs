//! The variables of each launcher.

use super::{Env, invalid};
use crate::Error;

#[derive(Debug, PartialEq)]
pub struct Launcher {
    pub name: &'static str,
    pub starts_mpi: bool,
    /// Rank and size; then local rank and local size, if it gives them.
    pub place: &'static [&'static str],
    /// Any one of these tells a job from the others on its hosts.
    pub names_job: &'static [&'static str],
    /// These refine that, and are the same on all hosts.
    pub refines_job: &'static [&'static str],
    /// These refine it for a job on one host.
    pub refines_on_host: &'static [&'static str],
    pub first_host: Option<&'static str>,
}

pub const TORCHRUN: Launcher = Launcher {
    name: "torchrun",
    starts_mpi: false,
    place: &["RANK", "WORLD_SIZE", "LOCAL_RANK", "LOCAL_WORLD_SIZE"],
    names_job: &["MASTER_PORT", "TORCHELASTIC_RUN_ID"],
    refines_job: &[],
    // Each host's agent counts only its own failures, so after a restart the hosts' counts may differ.
    refines_on_host: &["TORCHELASTIC_RESTART_COUNT"],
    first_host: Some("MASTER_ADDR"),
};

pub const MSRUN: Launcher = Launcher {
    name: "msrun",
    starts_mpi: false,
    place: &["MS_NODE_ID", "MS_WORKER_NUM"],
    names_job: &["MS_SCHED_PORT"],
    refines_job: &[],
    refines_on_host: &[],
    first_host: Some("MS_SCHED_HOST"),
};

pub const OPEN_MPI: Launcher = Launcher {
    name: "Open MPI",
    starts_mpi: true,
    place: &[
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

pub const HYDRA: Launcher = Launcher {
    name: "MPICH",
    starts_mpi: true,
    place: &["PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID", "MPI_LOCALNRANKS"],
    names_job: &[],
    refines_job: &[],
    refines_on_host: &[],
    first_host: None,
};

/// A shell loop, or a Kubernetes pod's start script.
pub const SCRIPT: Launcher = Launcher {
    name: "a start script",
    starts_mpi: false,
    place: &["RANK_ID", "RANK_SIZE"],
    names_job: &[],
    refines_job: &[],
    refines_on_host: &[],
    first_host: None,
};

pub const SLURM: Launcher = Launcher {
    name: "Slurm",
    starts_mpi: false,
    place: &["SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID", "SLURM_STEP_TASKS_PER_NODE"],
    names_job: &["SLURM_JOB_ID"],
    refines_job: &["SLURM_STEP_ID", "SLURM_CLUSTER_NAME", "SLURM_RESTART_COUNT"],
    refines_on_host: &[],
    first_host: Some("SLURM_STEP_NODELIST"),
};

/// Launchers nest, and an outer one's variables describe a wrapper. This is innermost first.
pub const LAUNCHERS: [&Launcher; 6] = [&TORCHRUN, &MSRUN, &OPEN_MPI, &HYDRA, &SCRIPT, &SLURM];

pub const TABLE: [&str; 2] = ["RANK_TABLE_FILE", "RANKTABLEFILE"];

/// How much of a launcher's family is set.
#[derive(PartialEq)]
pub enum Presence {
    Absent,
    Half,
    Whole,
}

impl Launcher {
    pub fn presence(&self, env: Env) -> Presence {
        let any = |names: &[&str]| names.iter().any(|name| env(name).is_some());
        // A batch script has Slurm's job-wide variables, and is one process.
        let is_step = any(&[
            "SLURM_STEP_NUM_TASKS",
            "SLURM_STEP_TASKS_PER_NODE",
            "SLURM_STEP_NODELIST",
            "SLURM_STEP_ID",
        ]);
        let is_alone = env("RANK_SIZE").is_some_and(|size| size == "1");
        match *self {
            SLURM if !is_step => Presence::Absent,
            // A job of one would hide the step in silence, and is most likely left over from another run.
            SCRIPT if is_alone && is_step => Presence::Absent,
            SCRIPT if is_alone || any(&["RANK_ID"]) && any(&TABLE) => Presence::Whole,
            MSRUN if any(&["MS_ROLE"]) => Presence::Whole,
            MSRUN
                if any(self.place)
                    && any(&["MS_NODE_ID", "RANK_ID"])
                    && any(&["MS_WORKER_NUM", "RANK_SIZE"]) =>
            {
                Presence::Whole
            }
            _ if self.place.iter().all(|name| env(name).is_some()) => Presence::Whole,
            _ if any(self.place) || *self == SLURM || *self == SCRIPT && any(&TABLE) => Presence::Half,
            _ => Presence::Absent,
        }
    }

    pub fn incomplete(&self, env: Env) -> Error {
        let (mut set, mut unset): (Vec<&str>, Vec<&str>) =
            self.place.iter().partition(|name| env(name).is_some());
        if *self == SCRIPT {
            set.extend(TABLE.iter().filter(|name| env(name).is_some()));
            unset = vec![if env("RANK_ID").is_some() { "RANK_SIZE or RANK_TABLE_FILE" } else { "RANK_ID" }];
        }
        let set = if set.is_empty() { "others".into() } else { set.join(", ") };
        invalid(format!(
            "only some of {}'s variables are set: {set}, but not {}. Set the rest, or unset them all to run as one process",
            self.name,
            unset.join(", ")
        ))
    }
}
