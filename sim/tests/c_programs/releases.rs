//! What each release declares and exports.

use crate::support::*;
use ascend_sim::{Machine, Options, Release, ShmemRelease};
use std::process::Command;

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
        let exported = newcomers.map(|name| defines(&symbols, name));
        assert_eq!(exported, [0, 1, 2, 3].map(|since| since <= age), "{machine}");
    }
}

#[test]
fn every_function_of_the_headers_is_exported() {
    let machine = releases().last().unwrap();
    let output = |script: &str| {
        let output = Command::new("sh").args(["-c", script]).current_dir(machine.toolkit()).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let symbols = output("nm -D lib64/*.so shmem/lib/*.so");
    let declarations = output("grep -rhE '^[A-Za-z].*\\);$' include/acl* include/hc* shmem/include/host");
    let names: Vec<_> = declarations
        .lines()
        .filter(|line| !line.starts_with("typedef"))
        .filter_map(|line| line.split('(').next()?.rsplit([' ', '*']).next())
        .collect();
    let absent: Vec<_> = names.iter().filter(|name| !defines(&symbols, name)).collect();
    assert!(names.len() > 900 && absent.is_empty(), "{} names, and no {absent:?}", names.len());
}

#[test]
fn libraries_depart_from_their_headers_as_the_vendors_do() {
    for (age, machine) in releases().enumerate() {
        for (library, function, is_exported) in [
            ("acl_rt", "aclrtCreateStreamV2", false),
            ("hcomm", "HcclSymWinGetPeerPointer", false),
            ("hcomm", "HcommReadReduceOnThread", age >= 1),
            ("hcomm", "HcclGroupStatusGet", age >= 3),
            ("hccl_compat", "HcclGroupStatusGet", age >= 2),
        ] {
            let file = machine.toolkit().join(format!("lib64/lib{library}.so"));
            let symbols =
                String::from_utf8(Command::new("nm").arg("-D").arg(file).output().unwrap().stdout).unwrap();
            assert_eq!(defines(&symbols, function), is_exported, "{function} in {library} of {machine}");
        }
    }
}

#[test]
fn before_9_1_a_pageable_copy_fails_a_capture_only_through_its_hidden_calls() {
    let program = Program::build(C, "graphs.c", Options::new().release(Release::V9_0));
    program.is_clean(&["refusals_leave_the_capture_open"]);
    program.is_clean(&["modes_gate_blocking_calls"]);
}
