//! Streams, events, notifies, host functions, and the life of the process.

use crate::support::*;
use ascend_sim::Options;

#[test]
fn streams_and_events_answer_as_the_real_ones_do() {
    let program = Program::build(C, "streams.c", &Options::new());
    for case in [
        "priority_and_flags",
        "streams_and_events_run_out",
        "contexts_matter",
        "timeouts_leave_the_stream_usable",
        "a_wait_keeps_its_record",
        "a_flag_event_is_one_bit",
        "timestamps",
        "a_wait_expires_at_the_next_synchronize",
        "abort_drops_the_queue",
        "abort_releases_waiting_hosts",
        "error_text",
    ] {
        program.is_clean(&[case]);
    }
    program.is_reported_unless_mended(
        "destroying_waits_for_a_stream_and_not_for_an_event",
        &["destroys stream", "aclrtMemsetAsync"],
    );
    program.is_reported_unless_mended("event_after_its_device", &["aclrtDestroyEvent", "device is closed"]);
    program.is_reported_unless_mended(
        "event_after_its_context",
        &["aclrtSynchronizeEvent", "context was destroyed"],
    );
    program.is_reported_unless_mended("default_stream_destroyed", &["default stream was destroyed"]);
    program.is_reported_unless_mended("ex_event_of_another_device", &["another device's Ex event"]);
}

#[test]
fn a_notify_orders_streams_devices_and_processes() {
    let program = Program::build(C, "notifies.c", &Options::new());
    for case in [
        "from_another_process",
        "one_record_releases_one_wait",
        "a_reset_forgets_a_record",
        "notifies_run_out",
    ] {
        program.is_clean(&[case]);
    }
    program.is_reported_unless_mended("unordered", &["nothing orders two uses"]);
    program.is_reported_unless_mended("destroyed_in_use", &["aclrtDestroyNotify", "notify 0"]);
    program.is_reported_unless_mended("from_another_device", &["aclrtRecordNotify", "not imported"]);
}

#[test]
fn host_functions_and_callbacks_run_in_stream_order() {
    let program = Program::build(C, "callbacks.c", &Options::new());
    for case in [
        "a_context_has_one_thread",
        "a_host_function_blocks_its_stream_and_outlives_an_abort",
        "a_graph_calls_on_each_replay",
        "callbacks_run_on_the_subscribed_thread",
    ] {
        program.is_clean(&[case]);
    }
    program.is_reported_unless_mended("signalled_too_early", &["aclrtFree", "aclrtMemsetAsync"]);
    program.is_reported_unless_mended("frees", &["aclrtFree: called from a host function"]);
    program.is_reported_unless_mended("submits", &["aclrtMemsetAsync: called from a host function"]);
    program
        .is_reported_unless_mended("synchronizes", &["aclrtSynchronizeStream: called from a host function"]);
}

#[test]
fn fork_and_exit_end_as_they_really_do() {
    let program = Program::build(&[C, &["-Wl,--as-needed"]].concat(), "process.c", &Options::new());
    for case in [
        "an_older_exit_handler_is_refused",
        "a_newer_exit_handler_works",
        "a_thread_local_destructor_works",
        "exit_awaits_no_work",
        "a_fork_before_any_device_works",
    ] {
        program.is_clean(&[case]);
    }
    program.is_reported_unless_mended("forked_call", &["aclrtSynchronizeStream in a child"]);
    program.is_reported_unless_mended("forked_exit", &["exit in a child"]);
}
