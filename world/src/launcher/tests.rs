use super::identity::PORTS;
use super::*;
use crate::builder::plan;

const TORCH: &str = "RANK=5 WORLD_SIZE=16 LOCAL_RANK=1 LOCAL_WORLD_SIZE=4 MASTER_ADDR=head MASTER_PORT=29500";
const OMPI: &str =
    "OMPI_COMM_WORLD_RANK=3 OMPI_COMM_WORLD_SIZE=4 OMPI_COMM_WORLD_LOCAL_RANK=1 OMPI_COMM_WORLD_LOCAL_SIZE=2";
const MPICH: &str = "PMI_RANK=2 PMI_SIZE=6 MPI_LOCALRANKID=0 MPI_LOCALNRANKS=3";
const BATCH: &str = "SLURM_JOB_ID=9 SLURM_PROCID=0 SLURM_LOCALID=0 SLURM_NTASKS=20";
const STEP: &str = "SLURM_JOB_ID=9 SLURM_STEP_ID=0 SLURM_PROCID=17 SLURM_STEP_NUM_TASKS=20 SLURM_LOCALID=1 \
                    SLURM_STEP_TASKS_PER_NODE=8(x2),4 SLURM_STEP_NODELIST=npu[08-09,14]";

const WORKER: &str = "MS_ROLE=MS_WORKER MS_NODE_ID=9 RANK_ID=9 MS_WORKER_NUM=16 RANK_SIZE=16 DEVICE_ID=1 \
                      MS_SCHED_HOST=192.0.2.5 MS_SCHED_PORT=8118";
const SCHEDULER: &str = "MS_ROLE=MS_SCHED RANK_ID=0 MS_WORKER_NUM=16 RANK_SIZE=16";
const LOOP: &str = "RANK_ID=2 RANK_SIZE=4 DEVICE_ID=6";
const POD: &str = "RANK_ID=3 RANK_TABLE_FILE=two";

/// A later setting of a variable wins, and an empty one unsets it.
fn env(settings: &[&str]) -> impl Fn(&str) -> Option<String> + use<> {
    let all = settings.join(" ");
    move |name| {
        let mut pairs = all.split_whitespace().filter_map(|pair| pair.split_once('='));
        pairs
            .rfind(|(key, _)| *key == name)
            .map(|(_, value)| value.to_owned())
            .filter(|value| !value.is_empty())
    }
}

/// `one` and `two` have that many servers, with cards 4 and 6 of each; `labels` gives no address.
fn load(path: &str) -> Result<RankTable> {
    let server = |(index, id): (usize, &&str)| {
        let cards = [(2 * index, 4), (2 * index + 1, 6)].map(|(rank, card)| {
            format!(
                r#"{{"rank_id": "{rank}", "device_id": "{card}", "device_ip": "198.51.100.{}"}}"#,
                rank + 1
            )
        });
        format!(r#"{{"server_id": "{id}", "device": [{}]}}"#, cards.join(","))
    };
    let ids: &[&str] = match path {
        "one" => &["192.0.2.1"],
        "two" => &["192.0.2.1", "192.0.2.2"],
        "labels" => &["east", "west"],
        "pods" => return RankTable::parse(PODS),
        _ => return Err(Error::new(ErrorKind::Other, "no such file")),
    };
    let servers = Vec::from_iter(ids.iter().enumerate().map(server)).join(",");
    RankTable::parse(format!(r#"{{"status": "completed", "version": "1.0", "server_list": [{servers}]}}"#))
}

const PODS: &str = r#"{"status": "completed", "group_count": "1", "group_list": [{"group_name": "", "device_count": "2",
    "instance_count": "2", "instance_list": [
    {"pod_name": "x", "server_id": "192.0.2.1", "devices": [{"device_id": "0", "device_ip": "198.51.100.1"}]},
    {"pod_name": "y", "server_id": "192.0.2.1", "devices": [{"device_id": "1", "device_ip": "198.51.100.2"}]}]}]}"#;

fn read(settings: &[&str]) -> Result<Option<Job>> {
    Job::read(&env(settings), &load)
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
        (&[POD], [3, 4, 1, 2], Some("192.0.2.1")),
        (&[POD, "RANK_SIZE=4 DEVICE_ID=0"], [3, 4, 1, 2], Some("192.0.2.1")),
        (&["RANK_ID=1 RANKTABLEFILE=one"], [1, 2, 1, 2], Some("192.0.2.1")),
        (&["RANK_ID=y RANK_TABLE_FILE=pods"], [1, 2, 1, 2], Some("192.0.2.1")),
        (&[STEP, POD], [3, 4, 1, 2], Some("192.0.2.1")),
        (&[WORKER, "MS_NODE_ID=2 MS_WORKER_NUM=4 RANK_TABLE_FILE=labels"], [2, 4, 0, 2], Some("192.0.2.5")),
        (&["RANK_ID=0 RANK_SIZE=1"], [0, 1, 0, 1], None),
        (&["MS_ROLE=MS_WORKER MS_WORKER_NUM=1"], [0, 1, 0, 1], None),
        (&[STEP, "RANK_ID=0 RANK_SIZE=1"], [17, 20, 1, 4], Some("npu08")),
        (&[LOOP, OMPI], [3, 4, 1, 2], None),
        (&[SCHEDULER, TORCH], [5, 16, 1, 4], Some("head")),
    ] {
        let Job { place, first_host, knows_host, .. } = job(settings);
        assert!(knows_host);
        assert_eq!([place.rank, place.size, place.local_rank, place.local_size], expected, "{settings:?}");
        assert_eq!(first_host.as_deref(), host);
    }
}

#[test]
fn msrun_and_scripts_give_a_device_and_no_local_size() {
    for (settings, expected) in [
        (&[WORKER][..], (9, 16, Some(1))),
        (&[WORKER, "RANK_ID=0 RANK_SIZE=2"], (9, 16, Some(1))),
        (&[WORKER, "MS_WORKER_NUM= DEVICE_ID="], (9, 16, None)),
        (&["RANK_ID=3 MS_WORKER_NUM=4"], (3, 4, None)),
        (&[STEP, OMPI, WORKER], (9, 16, Some(1))),
        (&[LOOP, "ASCEND_DEVICE_ID=5"], (2, 4, Some(6))),
        (&[LOOP, "DEVICE_ID= ASCEND_DEVICE_ID=5"], (2, 4, Some(5))),
        (&[STEP, LOOP], (2, 4, Some(6))),
    ] {
        let job = job(settings);
        assert_eq!(
            ((job.place.rank, job.place.size, job.device), job.knows_host),
            (expected, false),
            "{settings:?}"
        );
    }
}

#[test]
fn other_launchers_ignore_a_table_and_a_device_that_are_left_over() {
    for family in [TORCH, OMPI, MPICH, STEP] {
        for stale in ["RANK_TABLE_FILE=gone DEVICE_ID=x", "RANKTABLEFILE=two DEVICE_ID=3"] {
            let (clean, job) = (job(&[family]), job(&[family, stale]));
            assert!(
                job.table.is_none() && job.device.is_none() && job.place == clean.place,
                "{family} {stale}"
            );
        }
    }
}

#[test]
fn only_msruns_extra_process_is_the_scheduler() {
    assert!(is_scheduler(&env(&[SCHEDULER])));
    for settings in [&[][..], &[WORKER], &[LOOP], &[SCHEDULER, TORCH]] {
        assert!(!is_scheduler(&env(settings)), "{settings:?}");
    }
}

#[test]
fn each_job_has_its_place_to_meet() {
    for (settings, address, words) in [
        (&[TORCH][..], None, "at head:2"),
        (&[TORCH], Some("other:7"), "at other:7"),
        (&[TORCH, "LOCAL_WORLD_SIZE=16"], None, "on this host"),
        (&[TORCH, "MASTER_ADDR="], None, "torchrun gives no address"),
        (&[STEP], None, "at npu08:2"),
        (&[OMPI], None, "Open MPI gives no address"),
        (&[OMPI, "RANK_TABLE_FILE=/none.json"], Some("head:7"), "at head:7"),
        (&[MPICH, "RANK_TABLE_FILE=/none.json"], None, "Set ASCEND_WORLD_ADDR"),
        (&[MPICH, "RANK_TABLE_FILE=/none.json MPI_LOCALNRANKS=6"], None, "on this host"),
        (&[WORKER], None, "at 192.0.2.5:2"),
        (&[WORKER, "MS_SCHED_HOST=127.0.0.1"], None, "on this host"),
        (&[LOOP], None, "on this host"),
        (&[POD], None, "at 192.0.2.1:2"),
        (&[POD], Some("head:7"), "at head:7"),
        (&["RANK_ID=1 RANK_TABLE_FILE=one"], None, "on this host"),
        (&[POD, "RANK_TABLE_FILE=labels"], None, "the rank table gives no address"),
    ] {
        let meeting = plan(&mut job(settings), address, &env(settings)).and_then(|meeting| meeting);
        let text = meeting.map_or_else(|error| error.to_string(), |meeting| meeting.venue.to_string());
        assert!(text.contains(words), "{settings:?}: {text}");
    }
}

#[test]
fn no_launcher_and_a_batch_script_are_one_process() {
    for settings in ["", BATCH, "MASTER_ADDR=head", "DEVICE_ID=3"] {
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
        (&[SCHEDULER], "World::is_scheduler()"),
        (&[SCHEDULER, "MS_ROLE=MS_WORKER DEVICE_ID=3"], "--node_rank"),
        (&[WORKER, "MS_NODE_ID= RANK_ID="], "--node_rank"),
        (&[WORKER, "MS_NODE_ID=16"], "MS_NODE_ID=16 MS_WORKER_NUM=16"),
        (&[WORKER, "RANK_TABLE_FILE=two"], "rank 9 of 16"),
        (&["MS_WORKER_NUM=8"], "but not MS_NODE_ID"),
        (&["RANK_ID=0"], "RANK_ID, but not RANK_SIZE or RANK_TABLE_FILE"),
        (&["RANK_SIZE=8"], "RANK_SIZE, but not RANK_ID"),
        (&["RANKTABLEFILE=two"], "RANKTABLEFILE, but not RANK_ID"),
        (&[BATCH, "RANK_TABLE_FILE=two RANK_SIZE=4"], "but not RANK_ID"),
        (&[STEP, "RANK_ID=3"], "but not RANK_SIZE"),
        (&[LOOP, "RANK_ID=4"], "RANK_ID=4 RANK_SIZE=4"),
        (&[LOOP, "RANK_SIZE=0"], "RANK_SIZE=0"),
        (&[LOOP, "DEVICE_ID=0,1"], "DEVICE_ID is \"0,1\""),
        (&[LOOP, "RANK_ID=\x1b[2J"], "RANK_ID is \"\\u{1b}[2J\""),
        (&[POD, "RANK_SIZE=8"], "table \"two\" has 4 ranks"),
        (&[POD, "RANK_ID=4"], "rank 4 of 4"),
        (&["RANK_ID=z RANK_TABLE_FILE=pods"], "pod_name"),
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

fn ids(settings: &[&str]) -> (u128, u128) {
    (job(settings).id(&env(settings)), job(settings).id_on_host(&env(settings)))
}

#[test]
fn a_job_is_the_same_on_its_ranks_and_differs_from_other_jobs() {
    assert_eq!(ids(&[TORCH]).0, ids(&[TORCH, "RANK=0 LOCAL_RANK=0 MASTER_ADDR=localhost"]).0);
    assert_eq!(ids(&[TORCH]).0, ids(&[TORCH, "TORCHELASTIC_RESTART_COUNT=1"]).0, "hosts count apart");
    assert_eq!(ids(&[POD]), ids(&[POD, "RANK_ID=0"]));
    for (family, other) in [
        (TORCH, "MASTER_PORT=29501"),
        (TORCH, "TORCHELASTIC_RUN_ID=b"),
        (&format!("{TORCH} LOCAL_WORLD_SIZE=16"), "TORCHELASTIC_RESTART_COUNT=1"),
        (OMPI, "PMIX_NAMESPACE=7"),
        (STEP, "SLURM_JOB_ID=10"),
        (STEP, "SLURM_STEP_ID=1"),
        (WORKER, "MS_SCHED_PORT=8119"),
        (POD, "RANK_TABLE_FILE=labels"),
        (LOOP, "ASCEND_WORLD_JOB=b"),
        (MPICH, "ASCEND_WORLD_JOB=b"),
    ] {
        let (a, b) = (ids(&[family]), ids(&[family, other]));
        assert!(a.0 != b.0 && a.1 != b.1, "{other}");
    }
}

#[test]
fn the_port_is_never_the_launchers_or_hccls() {
    let port = |settings: &[&str]| job(settings).port(&env(settings));
    let usual = port(&[STEP]);
    assert!(PORTS.contains(&usual) && !PORTS.contains(&16666) && PORTS.end < 60000);
    for (setting, taken) in [
        (format!("MASTER_PORT={usual}"), usual..=usual),
        (format!("MS_SCHED_PORT={usual}"), usual..=usual),
        (format!("HCCL_IF_BASE_PORT={usual}"), usual..=usual + 31),
        (format!("HCCL_IF_BASE_PORT={}", usual - 31), usual..=usual),
        (format!("HCCL_HOST_SOCKET_PORT_RANGE={usual},{}-40000", usual + 1), usual..=40000),
    ] {
        let port = port(&[STEP, &setting]);
        assert!(!taken.contains(&port) && PORTS.contains(&port), "{setting}: {port}");
    }
    assert_eq!(port(&[STEP, "HCCL_HOST_SOCKET_PORT_RANGE=auto HCCL_IF_BASE_PORT=65535"]), usual);
}

#[test]
fn torchruns_variables_under_a_larger_mpi_job_are_doubted() {
    let doubt = |settings: &[&str]| Job::read(&env(settings), &load).unwrap().unwrap().doubt(&env(settings));
    let stale = "RANK=0 WORLD_SIZE=1 LOCAL_RANK=0 LOCAL_WORLD_SIZE=1";
    assert!(doubt(&[stale, OMPI]).unwrap().to_string().contains("Open MPI has started more ranks"));
    assert!(doubt(&[stale, OMPI, "TORCHELASTIC_RUN_ID=7"]).or(doubt(&[TORCH, MPICH])).is_none());
}
