use super::*;

const TORCH: &str = "RANK=5 WORLD_SIZE=16 LOCAL_RANK=1 LOCAL_WORLD_SIZE=4 MASTER_ADDR=head MASTER_PORT=29500";
const OMPI: &str =
    "OMPI_COMM_WORLD_RANK=3 OMPI_COMM_WORLD_SIZE=4 OMPI_COMM_WORLD_LOCAL_RANK=1 OMPI_COMM_WORLD_LOCAL_SIZE=2";
const MPICH: &str = "PMI_RANK=2 PMI_SIZE=6 MPI_LOCALRANKID=0 MPI_LOCALNRANKS=3";
const BATCH: &str = "SLURM_JOB_ID=9 SLURM_PROCID=0 SLURM_LOCALID=0 SLURM_NTASKS=20";
const STEP: &str = "SLURM_JOB_ID=9 SLURM_STEP_ID=0 SLURM_PROCID=17 SLURM_STEP_NUM_TASKS=20 SLURM_LOCALID=1 \
                    SLURM_STEP_TASKS_PER_NODE=8(x2),4 SLURM_STEP_NODELIST=npu[08-09,14]";

/// A later setting of a variable wins.
fn read(settings: &[&str]) -> Result<Option<Job>> {
    let pairs: Vec<_> = settings
        .iter()
        .flat_map(|line| line.split_whitespace())
        .filter_map(|pair| pair.split_once('='))
        .collect();
    Job::read(&|name| pairs.iter().rfind(|(key, _)| *key == name).map(|(_, value)| value.to_string()))
}

fn job(settings: &[&str]) -> Job {
    read(settings).unwrap().unwrap()
}

#[test]
fn all_values_come_from_the_innermost_whole_family() {
    for (settings, expected, host) in [
        (&[TORCH][..], [5, 16, 1, 4], Some("head")),
        (&[OMPI], [3, 4, 1, 2], None),
        (&[MPICH], [2, 6, 0, 3], None),
        (&[STEP], [17, 20, 1, 4], Some("npu08")),
        (&[STEP, "SLURM_NODEID=1"], [17, 20, 1, 8], Some("npu08")),
        (&[STEP, "PMI_RANK=17 PMI_SIZE=20"], [17, 20, 1, 4], Some("npu08")),
        (&[STEP, OMPI], [3, 4, 1, 2], None),
        (&[BATCH, MPICH], [2, 6, 0, 3], None),
        (&[STEP, OMPI, TORCH], [5, 16, 1, 4], Some("head")),
        (&["RANK=0 WORLD_SIZE=2", OMPI], [3, 4, 1, 2], None),
    ] {
        let Job { place, first_host, .. } = job(settings);
        assert_eq!([place.rank, place.size, place.local_rank, place.local_size], expected, "{settings:?}");
        assert_eq!(first_host.as_deref(), host);
    }
}

#[test]
fn no_launcher_and_a_batch_script_are_one_process() {
    for settings in ["", BATCH, "MASTER_ADDR=head", "RANK_ID=0 RANK_SIZE=1"] {
        assert!(read(&[settings]).unwrap().is_none(), "{settings}");
    }
}

#[test]
fn half_a_family_or_a_bad_value_is_an_error_that_names_it() {
    for (settings, words) in [
        (&["RANK=0"][..], "RANK, but not WORLD_SIZE, LOCAL_RANK"),
        (&["OMPI_COMM_WORLD_SIZE=2"], "but not OMPI_COMM_WORLD_RANK"),
        (&["PMI_RANK=0 PMI_SIZE=2", BATCH], "but not MPI_LOCALRANKID"),
        (&["SLURM_STEP_ID=0"], "but not SLURM_PROCID"),
        (&[STEP, "RANK=1 WORLD_SIZE=2"], "but not LOCAL_RANK"),
        (&[TORCH, "RANK=-1"], "RANK is \"-1\""),
        (&[TORCH, "RANK=16"], "RANK=16 WORLD_SIZE=16"),
        (&[TORCH, "LOCAL_WORLD_SIZE=17"], "LOCAL_WORLD_SIZE=17"),
        (&[TORCH, "WORLD_SIZE=65537"], "at most 65536"),
        (&[STEP, "SLURM_STEP_TASKS_PER_NODE=8(x"], "SLURM_STEP_TASKS_PER_NODE is"),
        (&[STEP, "SLURM_NODEID=3"], "that has this node"),
        (&[STEP, "SLURM_STEP_NODELIST=npu[08"], "SLURM_STEP_NODELIST is"),
        (&["RANK_ID=0 RANK_SIZE=8"], "not supported"),
    ] {
        let error = read(settings).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Launcher && error.to_string().contains(words),
            "{settings:?}: {error}"
        );
    }
}

#[test]
fn slurm_lists_give_their_first_host() {
    for (list, first) in
        [("a", "a"), ("a-1,b[1-2]", "a-1"), ("npu[14,08-11]", "npu14"), ("r[1-2]n[01-04]x,b", "r1n01x")]
    {
        assert_eq!(slurm::first_host(list).unwrap(), first);
    }
}

#[test]
fn a_job_is_the_same_on_its_ranks_and_differs_from_other_jobs() {
    assert_eq!(job(&[TORCH]).id, job(&[TORCH, "RANK=0 LOCAL_RANK=0 MASTER_ADDR=localhost"]).id);
    for (family, other) in [
        (TORCH, "MASTER_PORT=29501"),
        (TORCH, "TORCHELASTIC_RUN_ID=b"),
        (TORCH, "TORCHELASTIC_RESTART_COUNT=1"),
        (OMPI, "PMIX_NAMESPACE=7"),
        (STEP, "SLURM_JOB_ID=10"),
        (STEP, "SLURM_STEP_ID=1"),
    ] {
        let (a, b) = (job(&[family]), job(&[family, other]));
        assert!(a.id != b.id && a.id_on_host() != b.id_on_host(), "{other}");
    }
}

#[test]
fn the_port_is_never_torchruns_own() {
    for taken in PORTS {
        let port = job(&[TORCH, &format!("MASTER_PORT={taken}")]).port;
        assert!(port != taken && PORTS.contains(&port));
    }
}
