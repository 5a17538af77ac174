//! Two hosts, as network namespaces with names of their own and a virtual cable. Nothing outlives the processes.

use super::*;
use std::io::{self, Write};

/// Runs ranks 0 and 1 on `first`, 192.0.2.1, and rank 2 on `second`. `$EACH` sets a rank's variables from its
/// rank `$r`, local rank `$l` and local size `$n`.
const SCRIPT: &str = r#"set -e
    hostname first; ip link set lo up
    ip link add v1 type veth peer name v2; ip address add 192.0.2.1/24 dev v1; ip link set v1 up
    run='set -a; eval "$EACH"; exec "$@"'
    r=0 l=0 n=2 sh -c "$run" - "$@" & zero=$!
    r=1 l=1 n=2 sh -c "$run" - "$@" & one=$!
    r=2 l=0 n=1 unshare --net --uts --mount sh -ec "hostname second; nsenter -t $$ -n ip link set v2 netns \$\$
        ip link set lo up; ip address add 192.0.2.2/24 dev v2; ip link set v2 up; $run" - "$@"
    wait $zero; wait $one"#;

const UNSHARE: [&str; 6] = ["unshare", "--map-root-user", "--net", "--uts", "sh", "-c"];

fn can_make_hosts(test: &str) -> bool {
    let probe = Command::new("env").args(UNSHARE).arg("ip link add type veth").output().unwrap();
    if !probe.status.success() {
        // Unlike `eprintln!`, this is not captured.
        let reason = String::from_utf8_lossy(&probe.stderr);
        let line =
            format!("NOT RUN: {test}, since network namespaces cannot be made here: {}\n", reason.trim());
        io::stderr().write_all(line.as_bytes()).unwrap();
    }
    probe.status.success()
}

fn on_two_hosts(scenario: &str, each: &str) -> Child {
    start(&[&[&*format!("EACH={each}")], &UNSHARE[..], &[SCRIPT, "-"]].concat(), scenario, "")
}

/// After a restart the hosts' counts may differ.
const TORCHRUN: &str = "RANK=$r WORLD_SIZE=3 LOCAL_RANK=$l LOCAL_WORLD_SIZE=$n MASTER_ADDR=192.0.2.1 MASTER_PORT=29500 \
                        TORCHELASTIC_RESTART_COUNT=$n";

#[test]
fn ranks_on_two_hosts_meet() {
    if !can_make_hosts("ranks on two hosts") {
        return;
    }
    let table = Table::new("hosts", &[("192.0.2.1", &[0, 1]), ("192.0.2.2", &[0])]);
    let msrun = "MS_ROLE=MS_WORKER MS_NODE_ID=$r MS_WORKER_NUM=3 DEVICE_ID=$l MS_SCHED_HOST=192.0.2.1 MS_SCHED_PORT=8118";
    let slurm = "SLURM_JOB_ID=1 SLURM_PROCID=$r SLURM_LOCALID=$l SLURM_STEP_NUM_TASKS=3 SLURM_STEP_TASKS_PER_NODE=2,1 \
                 SLURM_STEP_NODELIST=192.0.2.[1-2]";
    let script = "RANK_ID=$r RANK_SIZE=3 ASCEND_WORLD_ADDR=192.0.2.1:7000";
    all_pass([TORCHRUN, msrun, slurm, script].map(|each| on_two_hosts("places:0/2 1/2 0/1", each)));
    all_pass([on_two_hosts("places:0/2 1/2 0/1 table", &format!("RANK_ID=$r {}", table.setting()))]);
}

#[test]
#[ignore = "needs a toolkit"]
fn containers_with_names_of_their_own_can_still_share_a_card() {
    if !can_make_hosts("cards in two containers") {
        return;
    }
    all_pass([
        on_two_hosts("shared:ranks 0 and 2 share card 0", TORCHRUN),
        on_two_hosts("cards:0 1 2", &format!("{TORCHRUN} ASCEND_RT_VISIBLE_DEVICES=$r")),
    ]);
}
