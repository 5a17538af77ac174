//! What lets many ranks share few cores. `cargo xtask speed` has the times.

use crate::shmem_jobs::{build, free_address};
use crate::support::{C, Program};
use ascend_sim::{Options, ShmemRelease};
use std::process::Command;

#[test]
fn sixty_four_processes_all_reduce() {
    Program::build(C, "many_ranks.c", Options::new().servers(8)).is_clean(&[]);
}

/// The program fails unless it sees the rank asleep. A slow machine only lets a rank wake less often in a second.
#[test]
fn a_rank_that_waits_sleeps_and_seldom_wakes() {
    let (options, command) = (Options::new(), "bisheng -xcce --cce-aicore-arch=dav-c220-vec");
    let program = build(ShmemRelease::V1_5_1, &options, command, "waits", &["-lhccl"]);
    let (machine, mut command) = (options.start().unwrap(), Command::new(program));
    command.arg("600").envs(machine.env()).env("SHMEM_UID_SESSION_ID", free_address());
    let output = command.output().unwrap();
    assert!(output.status.success() && !machine.found_misuse(), "{output:?}");
    let waits = Vec::from_iter(str::from_utf8(&output.stdout).unwrap().lines());
    assert_eq!(waits.len(), 7);
    for wait in waits {
        let number = |index| wait.split(' ').nth(index).unwrap().parse::<f64>().unwrap();
        assert!(number(2) < 200.0 + 100.0 * number(0), "{wait}");
    }
}
