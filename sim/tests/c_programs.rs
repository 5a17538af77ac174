//! C and C++ programs against the simulator's `include/` and `lib64/`, with no Rust wrapper between.

use ascend_sim::{Machine, Options, Release, ShmemRelease};
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

const C: &[&str] = &["cc", "-xc", "-std=c11", "-Wall", "-Wextra", "-Werror"];
const MIXED: &[&str] = &["bisheng", "-std=c++17", "-xcce", "--cce-aicore-arch=dav-c220"];

struct Program {
    options: Options,
    dir: TempDir,
}

/// How a case ended.
#[derive(Debug)]
struct Outcome {
    code: Option<i32>,
    reported: bool,
    stderr: String,
}

fn compiler(command: &[&str], machine: &Machine) -> Command {
    let mut compiler = Command::new(command[0]);
    compiler.args(&command[1..]).envs(machine.env()).arg("-I").arg(machine.toolkit().join("include"));
    compiler
}

impl Program {
    fn build(command: &[&str], source: &str, options: &Options) -> Self {
        let (machine, dir) = (options.start().unwrap(), TempDir::new().unwrap());
        let mut compiler = compiler(command, &machine);
        compiler.arg(Path::new("tests/programs").join(source)).arg("-L").arg(machine.toolkit().join("lib64"));
        compiler.args(["-lascendcl", "-lhccl", "-lhcomm", "-lnnopbase", "-lopapi", "-lpthread", "-o"]);
        assert!(compiler.arg(dir.path().join("program")).status().unwrap().success());
        Self { options: options.clone(), dir }
    }

    fn run(&self, arguments: &[&str]) -> Outcome {
        let machine = self.options.start().unwrap();
        let output = Command::new(self.dir.path().join("program"))
            .args(arguments)
            .envs(machine.env())
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        Outcome { code: output.status.code(), reported: machine.found_misuse(), stderr }
    }

    fn is_clean(&self, arguments: &[&str]) {
        let outcome = self.run(arguments);
        assert!(
            outcome.code == Some(0) && !outcome.reported && outcome.stderr.is_empty(),
            "{arguments:?}: {outcome:?}"
        );
    }

    fn is_reported(&self, case: &str, words: &[&str]) {
        let outcome = self.run(&[case]);
        let named = words.iter().all(|word| outcome.stderr.contains(word));
        assert!(outcome.code == Some(0) && outcome.reported && named, "{case}: {outcome:?}");
    }
}

#[test]
fn the_runtime_answers_as_the_real_one_does() {
    for release in [Release::V8_5, Release::V9_1] {
        let program = Program::build(C, "runtime.c", Options::new().release(release));
        for case in [
            "initialisation_is_counted",
            "set_device_is_a_retain",
            "a_stream_needs_its_context",
            "streams_are_asynchronous",
            "events_are_of_three_kinds",
            "memory_refuses_bad_sizes",
            "errors_are_remembered_until_read",
            "add_broadcasts_and_checks_shapes",
            "a_data_buffer_is_an_address_and_a_size",
        ] {
            program.is_clean(&[case]);
        }
    }
}

#[test]
fn an_unmodelled_function_refuses_names_itself_and_is_traced() {
    let trace = tempfile::NamedTempFile::new().unwrap();
    let outcome = Program::build(C, "runtime.c", Options::new().trace(trace.path())).run(&["unmodelled"]);
    assert!(
        outcome.code == Some(0) && outcome.stderr.contains("aclrtSetGroup is not simulated"),
        "{outcome:?}"
    );
    assert_eq!(
        fs::read_to_string(trace.path()).unwrap(),
        "0 aclrtCreateGroupInfo 0\n0 aclrtSetGroup 207000\n"
    );
}

#[test]
fn a_c_program_all_reduces() {
    let program = Program::build(C, "all_reduce.c", &Options::new());
    ["threads", "processes", "refusals"].iter().for_each(|case| program.is_clean(&[case]));
}

#[test]
fn misuse_is_reported_and_its_mended_twin_is_not() {
    let program = Program::build(C, "misuse.c", &Options::new());
    let unchecked = Program::build(C, "misuse.c", Options::new().check(false));
    for (case, words) in [
        ("free_in_flight", ["aclrtFree", "aclrtMemsetAsync"]),
        ("free_twice", ["aclrtFree", "freed already"]),
        ("out_of_bounds", ["aclrtMemset", "64 bytes at offset 1"]),
        ("two_streams", ["bytes 0..33", "bytes 32..64"]),
        ("successor_stream", ["bytes 0..40", "bytes 0..8"]),
        ("blocking_copy", ["aclrtMemcpy on the host", "aclrtMemsetAsync on stream"]),
    ] {
        program.is_reported(case, &words);
        program.is_clean(&[case, "mended"]);
        unchecked.is_clean(&[case]);
    }
}

#[test]
fn with_no_supervisor_a_report_fails_its_own_process() {
    let program = Program::build(C, "misuse.c", &Options::new());
    let env = Options::new().start().unwrap().env();
    let output =
        Command::new(program.dir.path().join("program")).arg("free_twice").envs(env).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn kernels_launch_and_keep_the_rules_of_ascend_c() {
    let program = Program::build(MIXED, "kernels.cpp", &Options::new());
    program.is_clean(&["a_mixed_block_has_two_vector_cores"]);
    program.is_clean(&["arguments_convert_as_in_a_call"]);
    program.is_clean(&["a_refused_launch_is_the_last_error"]);
    program.is_clean(&["a_fault_is_returned_once"]);
    program.is_reported("odd_length", &["kernel copy", "multiples of 32 bytes"]);
    program.is_reported("past_the_local_buffer", &["kernel copy", "end of a local tensor"]);
    program.is_reported("past_the_allocation", &["kernel copy", "64 bytes at offset 256"]);
}

fn releases() -> impl Iterator<Item = Machine> {
    use {Release::*, ShmemRelease::*};
    let pairs = [(V8_5, V1_0_1), (V9_0, V1_3_0), (V9_1, V1_5_1), (V9_2, Master)];
    pairs.into_iter().map(|(cann, shmem)| Options::new().release(cann).shmem_release(shmem).start().unwrap())
}

#[test]
fn the_headers_are_c11_and_cpp17_in_every_release() {
    for machine in releases() {
        let dirs = ["acl", "aclnn", "aclnnop", "hccl", "hcomm"]
            .map(|dir| machine.toolkit().join("include").join(dir));
        let mut headers: Vec<_> =
            dirs.iter().flat_map(|dir| dir.read_dir().unwrap()).map(|e| e.unwrap().path()).collect();
        headers.retain(|header| header.is_file());
        headers.push(machine.toolkit().join("shmem/include/shmem.h"));
        for language in [C, &["c++", "-xc++", "-std=c++17", "-Wall", "-Wextra", "-Werror"]] {
            let mut check = compiler(language, &machine);
            check.arg("-I").arg(machine.toolkit().join("shmem/include"));
            assert!(check.arg("-fsyntax-only").args(&headers).status().unwrap().success(), "{machine}");
        }
    }
}

#[test]
fn each_release_exports_what_it_has() {
    let newcomers = [
        "aclFinalizeReference",
        "aclrtMemGetAddressRange",
        "aclrtLaunchKernelWithArgsArray",
        "aclrtRecordEventWithFlag",
    ];
    for (age, machine) in releases().enumerate() {
        let symbols =
            Command::new("nm").arg("-D").arg(machine.toolkit().join("lib64/libacl_rt.so")).output().unwrap();
        let symbols = String::from_utf8(symbols.stdout).unwrap();
        let exported = newcomers.map(|name| symbols.contains(&format!(" T {name}\n")));
        assert_eq!(exported, [0, 1, 2, 3].map(|since| since <= age), "{machine}");
    }
}
