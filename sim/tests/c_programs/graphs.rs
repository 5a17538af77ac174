//! ACL Graph.

use crate::support::*;
use ascend_sim::Options;

#[test]
fn graphs_capture_and_replay() {
    let program = Program::build(C, "graphs.c", &Options::new());
    for case in [
        "work_runs_only_in_replays",
        "a_graph_belongs_to_its_context",
        "refusals_leave_the_capture_open",
        "modes_gate_blocking_calls",
        "a_bad_end_abandons_the_capture",
        "captured_streams_run_at_once",
        "an_external_event_reaches_into_a_graph",
    ] {
        program.is_clean(&[case]);
    }
    program.is_reported_unless_mended(
        "communicator_before_its_graph",
        &["HcclCommDestroy", "a graph still uses"],
    );
    program
        .is_reported_unless_mended("missing_edge", &["nothing orders two uses", "aclrtMemsetAsync in graph"]);
    program.is_reported_unless_mended(
        "a_destroy_waits_for_the_replay",
        &["aclmdlRIDestroy", "aclmdlRIExecuteAsync"],
    );
    program.is_reported_unless_mended("overlapping_replays", &["two uses of graph"]);
    program.is_reported_unless_mended(
        "memory_before_its_graph",
        &["aclrtFree", "aclrtMemsetAsync in graph", "were freed"],
    );
}

#[test]
fn kernels_fail_streams_and_replays_and_can_be_updated() {
    let program = Program::build(MIXED, "tasks.cpp", &Options::new());
    for case in [
        "only_a_stream_synchronize_takes_the_error",
        "stop_on_failure_is_for_the_context_and_for_good",
        "a_fault_in_a_replay_fails_the_launch_stream",
        "an_update_replaces_a_kernel",
        "a_group_holds_only_kernels",
    ] {
        program.is_clean(&[case]);
    }
    program.is_reported_unless_mended("unordered_update", &["a task of graph", "the update to kernel store"]);
    program.is_reported_unless_mended("group_after_its_graph", &["task group", "does not exist"]);
}
