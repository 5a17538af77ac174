//! HCCL's operators and groups.

use crate::support::{C, Program};
use ascend_sim::{Options, Release, Soc};

const CHIPS: [Soc; 3] = [Soc::A2, Soc::A3, Soc::Ascend950];

fn results() -> Program {
    Program::build(C, "collectives.c", &Options::new())
}

fn misuse() -> Program {
    Program::build(C, "collective_misuse.c", &Options::new())
}

fn on_each_chip(mut program: Program, test: impl Fn(&Program, Soc)) {
    for soc in CHIPS {
        program.options.soc(soc);
        test(&program, soc);
    }
}

#[test]
fn every_operator_equals_the_host_from_one_element_to_beyond_the_buffer() {
    let mut program = results();
    for [ranks, count] in [
        ["1", "5"],
        ["1", "270001"],
        ["2", "1"],
        ["2", "270001"],
        ["3", "270001"],
        ["8", "3"],
        ["8", "17001"],
    ] {
        program.is_clean(&["results", ranks, count]);
    }
    program.is_clean(&["many", "8", "1000"]);
    program.is_clean(&["graphs"]);
    program.is_clean(&["rank_order"]);
    program.options.servers(8);
    program.is_clean(&["results", "64", "5"]);
}

#[test]
fn trap_1_a_communicator_must_outlive_its_operators() {
    misuse().is_reported_unless_mended("destroyed_in_flight", &["HcclCommDestroy", "queued operator"]);
}

#[test]
fn trap_2_only_the_first_call_is_compared_and_the_checker_names_both_sides_of_the_rest() {
    on_each_chip(misuse(), |program, _| {
        program.is_clean(&["first_call_differs"]);
        let first = "rank 0 calls HcclReduce (count 3, type int32, op sum, root 0)";
        let second = "rank 1 calls HcclReduce (count 4, type int32, op max, root 1)";
        program.is_reported("later_call_differs", &[first, second]);
    });
    let mut program = misuse();
    program.is_reported(
        "message_differs",
        &["rank 0 calls HcclSend (count 3", "rank 1 calls HcclRecv (count 4"],
    );
    program.is_reported("kinds_differ", &["rank 0 calls HcclAllReduce", "rank 1 calls HcclBroadcast"]);
    program
        .is_reported_unless_mended("counts_do_not_mirror", &["0 sends 12 bytes to rank 1, which receives 8"]);
    program.is_reported_unless_mended("arrays_differ", &["HcclAllGatherV", "arrays with checksum"]);
    program.options.check(false);
    program.is_clean(&["unchecked"]);
    program.is_clean(&["watched"]);
}

#[test]
fn trap_3_a_reduction_between_windows_overwrites_its_input() {
    Program::build(C, "collectives.c", Options::new().soc(Soc::A3)).is_clean(&["windows"]);
}

#[test]
fn trap_4_lengths_and_overlaps_are_reported() {
    let program = misuse();
    program.is_reported_unless_mended("short_buffer", &["HcclAllGather", "32 bytes at offset 0"]);
    program.is_reported_unless_mended("shifted_in_place", &["HcclAllReduce", "overlap"]);
    program.is_reported_unless_mended("ranges_overlap", &["HcclAllGatherV", "receives into overlap"]);
    program.is_reported_unless_mended("lone_displacement", &["ignores the displacement"]);
    program.is_reported_unless_mended("items_clash", &["the same peer", "overlaps another"]);
}

#[test]
fn trap_5_a_refusal_is_local_and_an_absent_peer_is_waited_for() {
    let program = misuse();
    program.is_clean(&["peer_skips"]);
    program.is_clean(&["abort_ends_the_wait"]);
    let program = Program::build(C, "collective_refusals.c", &Options::new());
    on_each_chip(program, |program, _| program.is_clean(&["refusals"]));
}

#[test]
fn trap_6_operators_go_one_at_a_time() {
    let program = misuse();
    program.is_reported_unless_mended("two_streams", &["nothing orders two uses of communicator"]);
    program.is_reported_unless_mended("two_threads", &["two threads are inside operators of device 0"]);
}

#[test]
fn trap_7_first_calls_block_the_host() {
    let program = misuse();
    program.is_clean(&["first_calls_block"]);
    program.is_reported("both_send_first", &["rank 0 calls HcclSend", "rank 1 calls HcclSend"]);
    program.is_reported("batch_meets_recv", &["rank 0 calls HcclBatchSendRecv", "rank 1 calls HcclRecv"]);
}

#[test]
fn trap_8_destroying_is_refused_while_a_thread_is_inside_an_operator() {
    misuse().is_clean(&["queue_is_full"]);
}

#[test]
fn trap_10_groups_put_calls_off_and_hide_their_defects() {
    let program = Program::build(C, "groups.c", Options::new().release(Release::V9_2));
    program.is_clean(&["sorted_and_synchronised"]);
    program.is_reported("stream_error_is_dropped", &["returns success, and drops error 507048"]);
    program.is_reported_unless_mended("stream_is_changed", &["is moved to stream"]);
    program.is_reported("reduce", &["HcclReduce", "count, op and root"]);
    program.is_reported("all_to_all", &["HcclAlltoAll", "types"]);
    program.is_reported_unless_mended("dependent", &["depend on each other"]);
    program.is_reported("mixed", &["one kind of call"]);
    program.is_reported("batch", &["cannot hold a batch"]);
    on_each_chip(program, |program, soc| {
        program.is_clean(&["nesting"]);
        program.is_clean(&["messages_keep_their_order"]);
        if soc == Soc::Ascend950 {
            program.is_clean(&["error_is_dropped"]);
            program.is_reported("collective", &["no groups of collectives"]);
        } else {
            program.is_reported("error_is_dropped", &["drops error 1: rank 5"]);
            program.is_clean(&["collective"]);
        }
    });
    Program::build(C, "groups.c", Options::new().release(Release::V9_0)).is_clean(&["all_to_all"]);
}

#[test]
fn trap_13_reduce_writes_its_receive_buffer_off_the_root() {
    results().is_clean(&["off_the_root"]);
    misuse().is_reported("short_off_the_root", &["HcclReduce", "16 bytes at offset 0"]);
}

#[test]
fn trap_14_each_chip_moves_and_reduces_its_own_types() {
    on_each_chip(results(), |program, _| program.is_clean(&["types"]));
}

#[test]
fn the_forms_with_shares_have_limits_on_servers() {
    let mut program = misuse();
    program.options.devices(2).servers(2);
    program.is_reported_unless_mended("servers", &["as many ranks on each server"]);
    program.options.soc(Soc::A3);
    program.is_clean(&["servers"]);
    assert!(program.run(&["servers", "even"]).stderr.contains("within one server only"));
    program.options.soc(Soc::Ascend950);
    program.is_clean(&["servers"]);
}
