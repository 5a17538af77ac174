//! Each launcher's jobs: under the real one where it can be installed, and else with its variables.

use super::*;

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
#[cfg(not(feature = "mpi"))]
fn several_mpi_hosts_with_no_address_take_a_table_that_fits() {
    let table = Table::new("hydra", &[("127.0.0.1", &[0]), ("127.0.0.2", &[0])]);
    let rank = |rank, size| {
        format!("PMI_RANK={rank} PMI_SIZE={size} MPI_LOCALRANKID=0 MPI_LOCALNRANKS=1 {}", table.setting())
    };
    all_pass([0, 1].map(|index| start(&[], "places:0/1 0/1 table", &rank(index, 2))));
    all_pass([start(&[], "refused:is another job's", &rank(0, 3))]);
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
fn msruns_workers_count_their_neighbours_and_its_scheduler_is_no_rank() {
    let job =
        format!("MS_WORKER_NUM=3 RANK_SIZE=3 MS_SCHED_HOST=127.0.0.1 MS_SCHED_PORT=8118 {}", job("msrun"));
    let worker = |rank| format!("{job} MS_ROLE=MS_WORKER MS_NODE_ID={rank} RANK_ID={rank} DEVICE_ID={rank}");
    let scheduler = start(&[], "refused:scheduler", &format!("{job} MS_ROLE=MS_SCHED RANK_ID=0"));
    all_pass((0..3).map(|rank| start(&[], "places:0/3 1/3 2/3", &worker(rank))).chain([scheduler]));
}

#[test]
fn shell_loops_are_told_apart_even_after_they_have_exited() {
    // Rank 0 runs in a subshell. Rank 1 starts once the script is gone.
    let script = r#"export RANK_SIZE=2
        (export RANK_ID=0; "$@"; :) &
        (while kill -0 $$ 2>/dev/null; do sleep 0.05; done; RANK_ID=1 "$@") &"#;
    // Here each rank has a process group of its own.
    let timed = r#"for rank in 0 1; do RANK_SIZE=2 RANK_ID=$rank timeout 100 "$@" & done; wait"#;
    let jobs = [(1, script), (2, script), (3, timed)]
        .map(|(job, script)| start(&["setsid", "sh", "-c", script, "-"], &format!("local:{job}"), ""));
    for mut job in jobs {
        job.wait().unwrap();
        let text = String::from_utf8(job.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(text.matches("1 passed").count(), 2, "{text}");
    }
}

#[test]
fn a_table_job_meets_only_at_its_first_collective() {
    let one = Table::new("one", &[("box", &[4, 5, 7])]);
    all_pass((0..3).map(|rank| start(&[], "local", &one.rank(rank))));
    all_pass([start(&[], "unmet:ranks 1, 2 did not come", &one.rank(0))]);
    let two = Table::new("two", &[("127.0.0.1", &[0, 1]), ("127.0.0.2", &[0])]);
    all_pass(
        (0..3).map(|rank| {
            start(&[], "places:0/2 1/2 0/1 table", &format!("{} {}", two.rank(rank), job("two")))
        }),
    );
    let labels = Table::new("labels", &[("east", &[0]), ("west", &[0])]);
    all_pass([start(&[], "unmet:Set ASCEND_WORLD_ADDR", &labels.rank(1))]);
    let address = format!("ASCEND_WORLD_ADDR=127.0.0.1:{}", free_port());
    all_pass((0..2).map(|rank| start(&[], "tcp", &format!("{} {address}", labels.rank(rank)))));
}

#[test]
fn a_table_that_is_left_over_does_not_define_torchruns_job() {
    let table = Table::new("stale", &[("box", &[4, 5])]);
    all_pass((0..2).map(|rank| {
        start(&[], "places:0/2 1/2", &format!("{} {}", table.rank(0), torchrun("stale", rank, 2)))
    }));
}

const MPIRUN: &[&str] = &["mpirun", "--oversubscribe", "--allow-run-as-root", "-np", "4"];

#[test]
#[ignore = "needs Open MPI"]
fn under_open_mpi() {
    all_pass([start(MPIRUN, "places:0/4 1/4 2/4 3/4", "RANK_TABLE_FILE=/none.json")]);
}

#[test]
#[cfg(not(feature = "mpi"))]
#[ignore = "needs MPICH"]
fn under_mpich() {
    let fedoras = "/usr/lib64/mpich/bin/mpiexec";
    let hydra = if fs::exists(fedoras).unwrap() { fedoras } else { "mpiexec.mpich" };
    // Hydra can fail if its stdin closes just as its ranks end.
    let all_pass = |mut jobs: [Child; 2]| {
        let _open = jobs.each_mut().map(|job| job.stdin.take());
        all_pass(jobs);
    };
    all_pass(
        [1, 2].map(|job| start(&[hydra, "-n", "3"], &format!("local:{job}"), "RANK_TABLE_FILE=/none.json")),
    );
    let two_hosts = [hydra, "-launcher", "fork", "-hosts", "127.0.0.1:2,127.0.0.2:1", "-n", "3"];
    let address = format!("ASCEND_WORLD_ADDR=127.0.0.1:{}", free_port());
    all_pass([
        start(&two_hosts, "refused:MPICH gives no address", ""),
        start(&two_hosts, "places:0/2 1/2 0/1", &address),
    ]);
}

#[cfg(feature = "mpi")]
mod over_mpi {
    use super::*;

    #[test]
    fn a_rank_gives_up_and_the_others_see_it_leave() {
        all_pass([start(MPIRUN, "late on MPI", "")]);
    }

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
