//! Stand-alone endpoints, memory, channels and Threads, on the 950.

use crate::support::*;
use ascend_sim::Release::{self, *};
use ascend_sim::{Options, Soc};

fn options(release: Release) -> Options {
    Options::new().soc(Soc::Ascend950).release(release).clone()
}

/// Builds for a release, and runs the cases that all have.
fn check(release: Release) -> Program {
    let program = Program::build(C, "endpoints.c", &options(release));
    program.is_clean(&["endpoints_need_a_protocol_of_their_location"]);
    program.is_clean(&["a_repeated_registration_differs_by_release"]);
    program.is_clean(&["imports_are_counted_and_descriptors_borrowed"]);
    program.is_clean(&["requests_are_refused"]);
    program.is_clean(&["threads_belong_to_their_device"]);
    program
}

#[test]
fn trap_14_in_9_0_ready_is_3_and_a_channel_needs_a_socket() {
    let program = check(V9_0);
    program.is_reported("a_channel_without_a_socket", &["needs a socket"]);
    program.is_reported("only_polling_on_both_ends_connects", &["has a socket"]);
}

#[test]
fn in_9_1_creating_a_channel_connects_it() {
    let program = check(V9_1);
    program.is_clean(&["signal_each_other", "threads"]);
    program.is_clean(&["signal_each_other", "processes"]);
}

#[test]
fn in_9_2_polling_connects_a_channel() {
    let program = check(V9_2);
    program.is_clean(&["only_polling_on_both_ends_connects"]);
    program.is_clean(&["the_ends_must_match"]);
    program.is_clean(&["an_ai_cpus_channels_are_ready_together"]);
    program.is_clean(&["signal_each_other", "processes"]);
}

#[test]
fn misuse_is_reported() {
    let program = Program::build(C, "endpoints.c", &options(V9_2));
    for (case, text) in [
        ("the_endpoint_before_its_channel", "still has 1 of its channels"),
        ("the_endpoint_before_its_memory", "still has 1 of its registrations"),
        ("memory_before_its_channel", "must be destroyed first"),
        ("freeing_registered_memory", "registered with an endpoint"),
        ("a_busy_thread", "HcommThreadFree destroys Thread"),
        ("a_corrupt_descriptor", "corrupt"),
        ("an_export_that_does_nothing", "does nothing"),
        ("a_server_that_does_not_listen", "nothing listens on port 60001"),
        ("a_second_channel_on_one_socket", "same addresses, port and name"),
        ("a_notify_too_early", "not connected yet"),
    ] {
        program.is_reported(case, &[text]);
    }
}

#[test]
fn a_kernel_moves_data_over_a_stand_alone_channel() {
    let kernels = "tests/programs/endpoint_kernels.aicpu";
    let command = ["bisheng", "-std=c++17", "-xasc", "--npu-arch=dav-3510", kernels];
    let mut program = Program::build(&command, "endpoint_transfers.cpp", &options(V9_2));
    program.is_reported("not_ready", &["not connected yet"]);
    program.is_reported("registered_late", &["the peer did not give the 64 bytes"]);
    program.is_reported("past_the_end", &["the peer did not give the 64 bytes"]);
    program.is_reported("unimported", &["were unimported"]);
    program.is_reported("unregistered", &["it has released them"]);
    // One description of 9.2 begins with one of 9.1.
    for release in [V9_1, V9_2] {
        program.options.release(release);
        program.is_clean(&["clean", "threads"]);
        program.is_clean(&["clean", "processes"]);
    }
}
