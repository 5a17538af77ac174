//! SHMEM's host data plane, with each PE in a process of its own.

use crate::shmem_jobs::{Cases, MTE, RELEASES, ROCE, SDMA, UDMA, UNORDERED, build, number, run_pes};
use crate::support::Outcome;
use ascend_sim::ShmemRelease::{self, Master, V1_0_1, V1_3_0, V1_5_1};
use ascend_sim::{Options, Soc};
use std::path::PathBuf;
use std::sync::LazyLock;

/// Built once. It loads the library of whichever release it is run with.
static PROGRAM: LazyLock<PathBuf> =
    LazyLock::new(|| build(V1_5_1, &Options::new(), "c++", "shmem_data", &[]));

#[derive(Clone, Copy, Debug)]
struct Job {
    release: ShmemRelease,
    pes: u32,
    engines: u32,
    /// Whether each PE has a server to itself.
    is_apart: bool,
}

const PAIR: Job = Job { release: V1_5_1, pes: 2, engines: MTE, is_apart: false };
const ALONE: Job = Job { pes: 1, ..PAIR };
const APART: Job = Job { engines: ROCE, is_apart: true, ..PAIR };

impl Cases for Job {
    fn run(self, case: &str, more: &[&str]) -> Outcome {
        let mut options = Options::new();
        options.shmem_release(self.release).soc(if self.engines == UDMA { Soc::Ascend950 } else { Soc::A2 });
        if self.is_apart {
            options.devices(1).servers(self.pes);
        }
        run_pes(&PROGRAM, &options, case, [self.pes, self.engines, number(self.release)], more)
    }
}

#[test]
fn every_put_get_wait_and_test_of_every_type_equals_the_host() {
    for (release, pes) in [(V1_0_1, 2), (V1_5_1, 1), (Master, 3)] {
        Job { release, pes, ..PAIR }.is_clean("moves");
        Job { release, pes, ..PAIR }.is_clean("waits");
    }
}

#[test]
fn streams_signals_barriers_and_graphs_order_work_as_each_release_does() {
    for release in RELEASES {
        Job { release, pes: 3, ..PAIR }.is_clean("on_streams");
    }
    ALONE.is_clean("on_streams");
    Job { engines: SDMA, ..PAIR }.is_clean("on_streams");
    Job { release: Master, engines: UDMA, ..PAIR }.is_clean("on_streams");
}

#[test]
fn trap_1_blocking_calls_are_only_queued() {
    PAIR.is_reported_unless_mended(
        "get_not_awaited",
        &[UNORDERED, "aclshmem_int32_get on stream", "aclrtMemcpy"],
    );
    PAIR.is_reported_unless_mended("value_read_before_put", &[UNORDERED, "aclshmem_int32_g on the host"]);
    PAIR.is_reported("freed_in_flight", &["work queued by aclshmemx_putmem_on_stream"]);
}

#[test]
fn trap_2_barriers_wait_and_lose_errors_by_release() {
    Job { release: V1_3_0, ..PAIR }.is_reported("barrier_as_wait", &[UNORDERED, "aclshmem_int32_put"]);
    PAIR.is_clean("barrier_as_wait");
    for release in [V1_0_1, V1_5_1] {
        Job { release, ..PAIR }.is_reported("barrier_after_fault", &["symmetric heap"]);
    }
    Job { release: V1_0_1, ..ALONE }.is_reported("captured_barrier", &["a capture gets no barrier"]);
}

#[test]
fn trap_3_results_are_device_memory_and_a_bad_comparison_stores_from_the_host() {
    let words =
        ["`res_out`", "is not device memory", "comparison 6", "comparison 9", "the real call crashes"];
    ALONE.is_reported("results_and_comparisons", &words);
    ALONE.is_reported("null_result", &["`res_out`, 0x0, is not device memory"]);
    Job { release: Master, ..ALONE }.is_clean("null_result");
}

#[test]
fn trap_4_bad_operands_fault_later_and_counts_are_cut() {
    let words = [
        "aclshmem_putmem: PE 2 is not one of the 2 PEs",
        "PE -1 is not",
        "is not in this PE's symmetric heap",
        "the destination: 256 bytes at offset 4 are outside",
        "in no live allocation",
        "the destination: 256 bytes at offset 8 are outside",
        "is not device memory",
        "aclshmemx_signal_op_on_stream: the signal, ",
        "aclshmem_iput32: the destination: 260 bytes",
        "must be at least 1",
        "team 5 does not exist",
        "aclshmem_int32_g: the source",
        "the signal operation 2 does not exist",
        "staging buffer of 0 bytes",
    ];
    for release in [V1_0_1, Master] {
        Job { release, ..PAIR }.is_reported("bad_operands", &words);
    }
    ALONE.is_reported(
        "cut_to_32_bits",
        &["size of 4294967304 bytes", "the offsets that", "count of 4294967298"],
    );
    ALONE.is_reported("before_init", &["aclshmem_barrier_all: SHMEM is not initialised"]);
    ALONE.is_reported("after_finalize", &["aclshmemx_putmem_on_stream: SHMEM is not initialised"]);
}

#[test]
fn trap_12_members_with_other_indices_or_counters_hang_until_an_abort() {
    PAIR.is_clean("endless_waits");
    ALONE.is_clean("reset_while_waiting");
}

#[test]
fn streams_that_nothing_orders_are_reported() {
    PAIR.is_reported_unless_mended("two_streams_put", &[UNORDERED, "heap of PE 0", "heap of PE 1"]);
    PAIR.is_reported_unless_mended("strided_and_copy", &[UNORDERED, "aclshmem_iget32", "160..164"]);
    PAIR.is_reported_unless_mended("signal_and_memset", &[UNORDERED, "signals in"]);
    ALONE.is_reported_unless_mended("wrong_signal", &[UNORDERED, "aclshmem_put32_signal"]);
    ALONE.is_reported_unless_mended("two_barriers", &["the barrier counter of team 0"]);
    APART.is_reported_unless_mended("two_roce_signals", &["the one word that RoCE sends every signal from"]);
}

#[test]
fn only_mte_is_done_when_its_kernel_is() {
    PAIR.is_clean("engine_not_awaited");
    APART.is_reported_unless_mended("engine_not_awaited", &["RoCE transfer"]);
    Job { release: Master, engines: UDMA, ..PAIR }
        .is_reported_unless_mended("engine_not_awaited", &["UDMA transfer"]);
    Job { engines: SDMA, ..PAIR }.is_reported_unless_mended("engine_not_awaited", &["SDMA transfer"]);
    // Before 1.5.1 a blocking call never takes SDMA, so it completes nothing.
    let old = Job { release: V1_3_0, engines: SDMA, ..PAIR };
    old.is_reported("engine_not_awaited", &["SDMA transfer"]);
    Job { pes: 1, ..old }.is_clean("engine_not_opened");
    Job { engines: SDMA, ..ALONE }.is_reported("engine_not_opened", &["did not open that engine"]);
}

#[test]
fn unmapped_peers_take_only_what_each_release_sends_by_roce() {
    for release in RELEASES {
        Job { release, pes: 3, ..APART }.is_clean("roce");
        Job { release, ..APART }.is_reported("unmapped", &["whose heap is not mapped", "as RoCE needs"]);
    }
    let words = ["so nothing is copied", "so the signal is lost", "did not open that engine"];
    Job { engines: MTE, ..APART }.is_reported("unmapped", &words);
}

#[test]
fn udma_does_not_reach_its_own_pe() {
    Job { release: Master, engines: UDMA, ..PAIR }
        .is_reported("put_to_itself", &["no queue from a PE to itself"]);
}
