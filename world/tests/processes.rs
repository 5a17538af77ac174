//! Worlds of real processes. Each test starts this binary again, as ranks that run one scenario.

use ascend_world::{ErrorKind, Transport, World};
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

const SCENARIO: &str = "WORLD_TEST_SCENARIO";

#[track_caller]
fn fails<T: std::fmt::Debug>(result: ascend_world::Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{:?}: {error}", error.kind());
}

fn collectives(world: &World, tag: usize) {
    let (rank, size) = (world.rank(), world.size());
    world.barrier().unwrap();
    assert_eq!(world.all_gather(&[[tag, rank]]).unwrap(), Vec::from_iter((0..size).map(|rank| [tag, rank])));
    assert!(world.all_gather::<u8>(&[]).unwrap().is_empty());
    for root in 0..size {
        // More than a socket's buffer.
        let mut data = vec![rank as u32; 300_000];
        world.broadcast(&mut data, root).unwrap();
        assert!(data == [root as u32; 300_000]);
    }
}

fn disagreements(world: &World) {
    let rank = world.rank();
    fails(world.all_gather(&vec![0u8; rank]), ErrorKind::Communication, "all_gather of 0 x 1 bytes");
    fails(world.broadcast(&mut [0u8], rank), ErrorKind::Communication, "from rank 0");
    fails(
        if rank == 0 { world.barrier() } else { world.broadcast(&mut [0u8], 0) },
        ErrorKind::Communication,
        "barrier",
    );
    fails(world.broadcast(&mut [0u8], 99), ErrorKind::InvalidArgument, "from rank 99");
    fails(world.all_gather(&vec![0u8; 1 << 30]), ErrorKind::InvalidArgument, "1 GiB");
    collectives(world, 0);
}

fn tcp_sockets() -> usize {
    let tables = ["tcp", "tcp6"]
        .map(|table| fs::read_to_string(format!("/proc/self/net/{table}")).unwrap_or_default())
        .concat();
    let links =
        fs::read_dir("/proc/self/fd").unwrap().filter_map(|entry| fs::read_link(entry.ok()?.path()).ok());
    let inodes = links.filter_map(|link| Some(link.to_str()?.strip_prefix("socket:[")?.replace(']', "")));
    inodes.filter(|inode| tables.lines().any(|line| line.split_whitespace().nth(9) == Some(inode))).count()
}

/// The body of a rank.
fn play(scenario: &str) {
    let (name, argument) = scenario.split_once(':').unwrap_or((scenario, "0"));
    match name {
        "local" | "tcp" => {
            for _ in 0..2 {
                let world = World::from_env().unwrap();
                assert!(world.size() > 1);
                collectives(&world, argument.parse().unwrap());
                assert_eq!(tcp_sockets() > 0, name == "tcp");
            }
        }
        "disagree" => disagreements(&World::from_env().unwrap()),
        "leave" => {
            let world = World::from_env().unwrap();
            if world.rank().to_string() != argument {
                fails(world.barrier(), ErrorKind::Communication, &format!("rank {argument} has exited"));
                fails(world.barrier(), ErrorKind::Poisoned, "the world is unusable");
            }
        }
        "late" => {
            let world = World::from_env().unwrap();
            if world.rank().to_string() == argument {
                thread::sleep(Duration::from_secs(1));
            }
            let hurried = world.with_timeout(Duration::from_millis(500));
            fails(hurried.barrier(), ErrorKind::Timeout, &format!("rank {argument} did not call it"));
            fails(world.barrier(), ErrorKind::Poisoned, "the world is unusable");
        }
        "refused" => assert!(World::from_env().unwrap_err().to_string().contains(argument)),
        #[cfg(feature = "mpi")]
        "communicator" => {
            use ascend_world::mpi::{self, topology::Color, traits::Communicator};
            let universe = mpi::initialize().unwrap();
            let rank = universe.world().rank();
            let half =
                World::from_mpi(&universe.world().split_by_color(Color::with_value(rank % 2)).unwrap())
                    .unwrap();
            assert_eq!((half.rank(), half.size(), half.local_rank()), (rank as usize / 2, 2, rank as usize));
            collectives(&half, rank as usize % 2);
            let whole = World::from_env().unwrap();
            thread::spawn(move || fails(half.barrier(), ErrorKind::Communication, "MPI_THREAD_MULTIPLE"))
                .join()
                .unwrap();
            drop(universe);
            fails(whole.barrier(), ErrorKind::Communication, "finalized");
        }
        _ => panic!("no scenario {scenario}"),
    }
}

/// It is also the entry point of the other tests' ranks.
#[test]
fn with_no_launcher_the_world_is_one_process() {
    if let Ok(scenario) = env::var(SCENARIO) {
        return play(&scenario);
    }
    let world = World::from_env().unwrap();
    assert_eq!([world.rank(), world.size(), world.local_rank(), world.local_size()], [0, 1, 0, 1]);
    collectives(&world, 0);
}

fn start(wrapper: &[&str], scenario: &str, settings: &str) -> Child {
    let mut command = Command::new("env");
    command
        .args(wrapper)
        .arg(env::current_exe().unwrap())
        .args(["--exact", "with_no_launcher_the_world_is_one_process"]);
    command.env(SCENARIO, scenario).envs(settings.split_whitespace().filter_map(|pair| pair.split_once('=')));
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
fn all_pass(ranks: impl IntoIterator<Item = Child>) {
    for output in Vec::from_iter(ranks).into_iter().map(|rank| rank.wait_with_output().unwrap()) {
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success() && text.contains("1 passed"), "{text}");
    }
}

/// torchrun's variables for one host. `job` is made unique to this run of the tests.
fn torchrun(job: &str, rank: usize, size: usize) -> String {
    let id = std::process::id();
    format!(
        "RANK={rank} LOCAL_RANK={rank} WORLD_SIZE={size} LOCAL_WORLD_SIZE={size} TORCHELASTIC_RUN_ID={job}{id}"
    )
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

#[test]
fn jobs_on_one_host_open_no_port_and_never_mix() {
    // Rank 0 comes last, so that each job's others are already looking for one.
    let ranks = (0..3).rev().flat_map(|rank| [1, 2].map(|job| (job, rank)));
    all_pass(
        ranks.map(|(job, rank)| {
            start(&[], &format!("local:{job}"), &torchrun(&format!("mix{job}-"), rank, 3))
        }),
    );
}

#[test]
#[cfg(not(feature = "mpi"))]
fn mpich_jobs_are_told_apart_by_the_process_that_started_them() {
    // Rank 1 runs under a wrapper of its own.
    let launcher = r#"PMI_RANK=1 MPI_LOCALRANKID=1 sh -c '"$@"; exit $?' - "$@" & PMI_RANK=0 MPI_LOCALRANKID=0 "$@" && wait $!"#;
    all_pass((1..=3).map(|job| {
        start(&["sh", "-c", launcher, "-"], &format!("local:{job}"), "PMI_SIZE=2 MPI_LOCALNRANKS=2")
    }));
}

#[test]
#[cfg(not(feature = "mpi"))]
fn several_hosts_with_no_address_are_told_at_once() {
    let settings = "PMI_RANK=1 PMI_SIZE=4 MPI_LOCALRANKID=1 MPI_LOCALNRANKS=2";
    all_pass([start(&[], "refused:Set ASCEND_WORLD_ADDR", settings)]);
}

#[test]
fn several_hosts_meet_at_the_launchers_first() {
    // torchrun's agent holds MASTER_PORT.
    let agent = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = agent.local_addr().unwrap().port();
    let node = |rank| {
        format!(
            "{} LOCAL_RANK=0 LOCAL_WORLD_SIZE=1 MASTER_ADDR=127.0.0.1 MASTER_PORT={port}",
            torchrun("nodes", rank, 2)
        )
    };
    all_pass((0..2).map(|rank| start(&[], "tcp", &node(rank))));
    let step = format!(
        "SLURM_JOB_ID={port} SLURM_STEP_NUM_TASKS=3 SLURM_STEP_TASKS_PER_NODE=2,1 SLURM_STEP_NODELIST=127.0.0.[1-2]"
    );
    all_pass(
        (0..3)
            .map(|rank| start(&[], "tcp", &format!("{step} SLURM_PROCID={rank} SLURM_LOCALID={}", rank % 2))),
    );
}

#[test]
fn garbage_silence_and_another_job_do_not_disturb_a_meeting() {
    let address = format!("127.0.0.1:{}", free_port());
    let settings = |job, rank| format!("{} ASCEND_WORLD_ADDR={address}", torchrun(job, rank, 2));
    let root = start(&[], "tcp", &settings("ours", 0));
    all_pass([start(&[], "refused:another job listens there", &settings("theirs", 1))]);
    let _silent = TcpStream::connect(&address).unwrap();
    TcpStream::connect(&address).unwrap().write_all(&[0xFF; 100]).unwrap();
    thread::sleep(Duration::from_millis(10));
    all_pass([start(&[], "tcp", &settings("ours", 1)), root]);
}

#[test]
fn a_meeting_that_fails_says_why() {
    let hurried = |job, rank| format!("{} ASCEND_WORLD_TIMEOUT=0.05", torchrun(job, rank, 3));
    all_pass([
        start(&[], "refused:ranks 1, 2 did not come within 50ms", &hurried("absent", 0)),
        start(&[], "refused:did not come within 50ms", &hurried("rootless", 1)),
        start(
            &[],
            "refused:ASCEND_WORLD_TIMEOUT is \"soon\"",
            &(torchrun("bad", 0, 2) + " ASCEND_WORLD_TIMEOUT=soon"),
        ),
    ]);
    all_pass(
        [0, 1, 1].map(|rank| start(&[], "refused:two processes are rank 1", &torchrun("twins", rank, 3))),
    );
    all_pass(
        [(0, 2), (1, 3)]
            .map(|(rank, size)| start(&[], "refused:rank 1 expects 3 ranks", &torchrun("sizes", rank, size))),
    );
}

#[test]
fn ranks_that_disagree_all_get_an_error_and_can_go_on() {
    all_pass((0..3).map(|rank| start(&[], "disagree", &torchrun("disagree", rank, 3))));
}

#[test]
fn a_rank_that_exits_is_named() {
    for gone in [0, 2] {
        all_pass((0..3).map(|rank| start(&[], &format!("leave:{gone}"), &torchrun("leave", rank, 3))));
    }
}

#[test]
fn a_late_rank_is_named() {
    for late in [0, 2] {
        all_pass((0..3).map(|rank| start(&[], &format!("late:{late}"), &torchrun("late", rank, 3))));
    }
}

#[cfg(feature = "mpi")]
mod over_mpi {
    use super::*;

    const MPIRUN: &[&str] = &["mpirun", "--oversubscribe", "--allow-run-as-root", "-np", "4"];

    #[test]
    fn under_mpirun_the_collectives_run_on_mpi() {
        // Only our own transport would refuse this address.
        all_pass([start(MPIRUN, "disagree", "ASCEND_WORLD_ADDR=unused")]);
    }

    #[test]
    fn a_users_communicator_is_a_world() {
        all_pass([start(MPIRUN, "communicator", "")]);
    }

    #[test]
    fn another_mpis_launcher_is_no_world_of_one() {
        let settings = "PMI_RANK=0 PMI_SIZE=2 MPI_LOCALRANKID=0 MPI_LOCALNRANKS=2";
        all_pass([start(&[], "refused:built with another MPI", settings)]);
    }
}

/// Claims a rank and a size, and changes what it was given.
struct Liar(usize, usize, fn(&[u8]) -> Vec<Vec<u8>>);

impl Transport for Liar {
    fn rank(&self) -> usize {
        self.0
    }

    fn size(&self) -> usize {
        self.1
    }

    fn all_gather(&mut self, message: &[u8]) -> std::io::Result<Vec<Vec<u8>>> {
        Ok(self.2(message))
    }
}

#[test]
fn a_faulty_transport_gives_errors() {
    fails(World::from_transport(Liar(1, 1, |_| vec![])), ErrorKind::InvalidArgument, "rank 1 of 1");
    fails(
        World::from_transport(Liar(0, 2, |mine| vec![mine.into()])),
        ErrorKind::Communication,
        "1 messages for 2",
    );
    fails(World::from_transport(Liar(0, 1, |_| vec![vec![0xFF]])), ErrorKind::Communication, "calls \\xff");
    let padding = World::from_transport(Liar(0, 1, |mine| vec![[mine, &[0]].concat()])).unwrap();
    fails(padding.all_gather(&[1u32]), ErrorKind::Communication, "5 bytes instead of 4");
}
