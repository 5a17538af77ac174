//! A communicator's resources, and the data plane.

use crate::support::{C, Program, compiler};
use ascend_sim::{Options, Release, Soc};
use tempfile::TempDir;

const RELEASES: [(Release, &str); 4] = [
    (Release::V8_5, "release=805"),
    (Release::V9_0, "release=900"),
    (Release::V9_1, "release=901"),
    (Release::V9_2, "release=902"),
];

#[track_caller]
fn reports(program: &Program, arguments: &[&str], words: &str) {
    let outcome = program.run(arguments);
    let is_reported = outcome.code == Some(0) && outcome.reported && outcome.stderr.contains(words);
    assert!(is_reported, "{arguments:?}: {outcome:?}");
}

#[test]
fn resources_follow_the_chip_and_the_release() {
    let mut program = Program::build(C, "resources.c", &Options::new());
    for soc in [Soc::A2, Soc::A3, Soc::Ascend950] {
        for (release, word) in RELEASES.into_iter().skip((soc == Soc::Ascend950).into()) {
            program.options.soc(soc).release(release);
            for case in ["threads", "contexts", "channels"] {
                program.is_clean(&[case, word, "independent"]);
            }
            match (soc, release) {
                (_, Release::V9_0) | (Soc::A2 | Soc::A3, Release::V9_1) => {
                    program.is_clean(&["silent_successes", word])
                }
                (_, Release::V8_5) => {}
                _ => program.is_clean(&["registered", word, "processes"]),
            }
        }
    }
    program.is_clean(&["copy_past_a_context"]);
    reports(&program, &["copy_past_a_context", "wrapping"], "outside the context's 8");
    reports(&program, &["without_endpoints"], "not those of a link");
    reports(&program, &["registered", "freed"], "which are registered with communicator");
    program.options.release(Release::V9_0);
    assert!(program.run(&["threads"]).stderr.contains("needs HCCL_INDEPENDENT_OP"));
    program.is_clean(&["registered", "release=900", "independent"]);
    program.options.devices(1).servers(2);
    for (release, word) in &RELEASES[2..] {
        program.options.release(*release);
        program.is_clean(&["host_card", word, "processes"]);
    }

    program.options = Options::new();
    reports(&program, &["copy_past_a_context"], "outside the context's 8");
    reports(&program, &["ranks_disagree", "notifies"], "notifies but rank");
    reports(&program, &["ranks_disagree", "engine", "processes"], "asks for another engine");
    program.is_clean(&["operators_spoil_the_buffer"]);
    reports(&program, &["operators_spoil_the_buffer", "unordered"], "nothing orders two uses");
}

#[test]
fn the_host_moves_data_on_the_a2() {
    let mut program = Program::build(C, "primitives.c", &Options::new());
    for ranks in ["threads", "processes"] {
        for case in ["send_and_receive", "reductions"] {
            program.is_clean(&[case, ranks]);
        }
        for count in ["ranks=2", "ranks=3", "ranks=8"] {
            program.is_clean(&["all_gather", ranks, count]);
        }
    }
    program.is_clean(&["all_gather", "eager"]);
    program.is_clean(&["own_notifies"]);
    for manner in ["tagged", "null", "eager"] {
        program.is_clean(&["batches", manner]);
    }
    program.is_clean(&["aborted"]);
    program.is_clean(&["aborted", "closed"]);
    program.is_clean(&["expired", "impatient"]);
    program.is_clean(&["peer_is_gone", "alone", "processes", "dies"]);
    program.options.release(Release::V8_5);
    program.is_clean(&["send_and_receive", "release=805"]);
    program.options.release(Release::V9_1).devices(1).servers(2);
    program.is_clean(&["send_and_receive", "processes"]);
    for soc in [Soc::A3, Soc::Ascend950] {
        program.options.soc(soc);
        program.is_clean(&["batches"]);
    }
}

#[test]
fn the_checker_reports_misuse_of_the_data_plane() {
    let mut program = Program::build(C, "primitives.c", &Options::new());
    for (mistake, words) in [
        ("wild", "does not exist"),
        ("device_thread", "is for the AI CPU of device 0, and is a wild pointer on the host"),
        ("device_channel", "is a wild pointer on the host"),
        ("local_overrun", "40 bytes at offset 0 are outside"),
        ("remote_overrun", "outside the remote memory"),
        ("overflow", "elements overflow"),
        ("race", "nothing orders two uses"),
        ("unjoined", "HcclCommDestroy"),
        ("stuck", "HcclCommDestroy"),
        ("outside", "nothing launches a task outside"),
        ("nested", "is dropped"),
        ("other_tag", "is dropped"),
        ("cached", "names the cached graph of other tasks"),
        ("stale", "was destroyed"),
    ] {
        reports(&program, &["mistakes", mistake], words);
    }
    program.is_clean(&["mistakes"]);
    program.is_reported_unless_mended("dispatchers", &["which HcommAcquireComm does not replace"]);
    reports(&program, &["dispatchers", "dangling"], "which another thread destroyed");
    reports(&program, &["own_notifies", "unbatched"], "takes the notify's id for a pointer");
    reports(&program, &["expired", "eager"], "go on as if it had not: the wait timed out");
    reports(&program, &["peer_is_gone", "alone"], "The ranks of one process share it");
    reports(
        &program,
        &["peer_is_gone", "alone", "processes"],
        "has released them or destroyed its communicator",
    );
    program.options.soc(Soc::A3);
    reports(&program, &["mistakes", "transfer"], "only on the A2");
    reports(&program, &["mistakes", "notify"], "only on the A2");
    program.options.soc(Soc::Ascend950);
    reports(&program, &["mistakes", "transfer"], "wild pointer on the host");
    reports(&program, &["mistakes", "notify"], "for one of its own card");
    reports(&program, &["mistakes", "copy"], "only their channel reaches them");
    program.options.soc(Soc::A2).devices(1).servers(2);
    reports(&program, &["mistakes", "copy"], "only their channel reaches them");
    reports(&program, &["send_and_receive", "unregistered"], "not registered, which RoCE needs");
}

/// The directory holds the kernels.
fn with_kernels(soc: Soc, architecture: &str) -> (Program, TempDir) {
    let (mut options, dir) = (Options::new(), TempDir::new().unwrap());
    let (machine, library) =
        (options.soc(soc).release(Release::V9_2).start().unwrap(), dir.path().join("kernels.so"));
    let mut bisheng =
        compiler(&["bisheng", "-std=c++17", "-shared", "-fPIC", "-xcce", architecture], &machine);
    bisheng.args(["tests/programs/channel_kernels.aicpu", "tests/programs/channel_kernels.cpp", "-o"]);
    assert!(bisheng.arg(&library).status().unwrap().success());
    let command = [C, &["-Wl,--no-as-needed", &format!("-Wl,{}", library.display())]].concat().join("\n");
    (Program::build(&Vec::from_iter(command.lines()), "kernel_channels.c", &options), dir)
}

#[test]
fn kernels_reach_their_peers_on_the_a2_and_a3() {
    let (mut program, _kernels) = with_kernels(Soc::A2, "--cce-aicore-arch=dav-c220-vec");
    for soc in [Soc::A2, Soc::A3] {
        program.options.soc(soc);
        for ranks in ["threads", "processes"] {
            program.is_clean(&["vector_cores", ranks]);
            program.is_clean(&["ai_cpu", ranks]);
        }
    }
    program.is_clean(&["ai_cpu", "with_notify", "fails"]);
    reports(&program, &["ai_cpu", "overrun", "fails"], "outside the remote memory");
    reports(&program, &["ai_cpu", "unbatched", "fails"], "nothing launches a task outside a batch");
    reports(&program, &["ai_cpu", "unclaimed", "fails"], "calls HcommAcquireComm first");
    reports(&program, &["ai_cpu", "host_thread", "fails"], "is for the host, and is a wild pointer");
    reports(&program, &["ai_cpu", "unjoined"], "HcclCommDestroy");
}

#[test]
fn kernels_reach_their_peers_on_the_950() {
    let (program, _kernels) = with_kernels(Soc::Ascend950, "--cce-aicore-arch=dav-c310-vec");
    for ranks in ["threads", "processes"] {
        program.is_clean(&["vector_cores", ranks]);
        for manner in ["plain", "with_notify", "unbatched", "unclaimed"] {
            program.is_clean(&["ai_cpu", ranks, manner]);
        }
    }
    program.is_clean(&["ai_cpu", "overrun", "fails"]);
    reports(&program, &["vector_cores", "unmapped"], "only their channel reaches them");
    reports(&program, &["vector_cores", "unmapped", "raw"], "a raw pointer touched");
}
