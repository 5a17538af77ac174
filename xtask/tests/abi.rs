//! `cargo xtask abi` on the simulator's toolkits, as they are and with planted differences.

use ascend_sim::{Options, Release, ShmemRelease};
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

/// Whether it succeeded, and all that it printed. The path is relative, as a user's may be.
fn abi(toolkit: &Path) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command
        .args(["abi", "--toolkit"])
        .arg(toolkit.file_name().unwrap())
        .current_dir(toolkit.parent().unwrap());
    let output = command.env("SHMEM_HOME_PATH", toolkit).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Of CANN 9.1 and SHMEM 1.5.1. The libraries are links, and the headers copies.
fn toolkit() -> TempDir {
    let (dir, machine) = (TempDir::new().unwrap(), Options::new().start().unwrap());
    fs::create_dir(dir.path().join("shmem")).unwrap();
    for (part, flags) in [("include", "-r"), ("shmem/include", "-r"), ("lib64", "-rs"), ("shmem/lib", "-rs")]
    {
        let ends = [machine.toolkit(), dir.path()].map(|root| root.join(part));
        assert!(Command::new("cp").arg(flags).args(ends).status().unwrap().success());
    }
    dir
}

fn edit(toolkit: &TempDir, header: &str, old: &str, new: &str) {
    let file = toolkit.path().join(header);
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains(old), "{header} has no {old}");
    fs::write(file, text.replace(old, new)).unwrap();
}

#[track_caller]
fn assert_differences(toolkit: &TempDir, expected: &[&str]) -> String {
    let (succeeded, text) = abi(toolkit.path());
    let found = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("  difference: ")));
    let is_expected = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| a.contains(b));
    assert!(is_expected && succeeded == expected.is_empty(), "{text}");
    text
}

#[test]
fn each_release_is_recognised_and_has_no_difference() {
    use {Release::*, ShmemRelease::*};
    for (cann, shmem) in [(V8_5, V1_0_1), (V9_0, V1_3_0), (V9_1, V1_5_1), (V9_2, Master)] {
        let (succeeded, text) =
            abi(Options::new().release(cann).shmem_release(shmem).start().unwrap().toolkit());
        let parts = [format!("ACL {cann} in"), format!("HCCL {cann} in"), format!("SHMEM {shmem} in")];
        assert!(
            succeeded && parts.iter().all(|part| text.contains(part)) && !text.contains("note"),
            "{text}"
        );
    }
}

#[test]
fn each_kind_of_difference_is_found_and_nothing_else() {
    let toolkit = toolkit();
    let (runtime, types) = ("include/acl/acl_rt.h", "include/hccl/hccl_types.h");
    edit(&toolkit, runtime, "aclrtSetDevice(int32_t", "aclrtSetDevice(int64_t");
    edit(&toolkit, runtime, "ACL_MEMCPY_DEVICE_TO_HOST = 2", "ACL_MEMCPY_DEVICE_TO_HOST = 77");
    edit(
        &toolkit,
        types,
        "#define HCCL_COMM_DEFAULT_BUFFSIZE 200",
        "const uint32_t HCCL_COMM_DEFAULT_BUFFSIZE = 25 << 2;",
    );
    edit(
        &toolkit,
        types,
        "    uint32_t hcclBufferSize;\n    uint32_t hcclDeterministic;",
        "    uint32_t hcclDeterministic, hcclBufferSize;",
    );
    edit(&toolkit, types, "    uint32_t hcclOpExpansionMode;", "    float hcclOpExpansionMode;");
    edit(
        &toolkit,
        "shmem/include/host/team/shmem_host_team.h",
        "aclshmem_my_pe(void)",
        "aclshmem_my_pe(int)",
    );
    assert_differences(
        &toolkit,
        &[
            "aclrtSetDevice: ours is fn(i32) -> i32, and the toolkit's fn(i64) -> i32",
            "ACL_MEMCPY_DEVICE_TO_HOST: ours is 2, and the toolkit's 77",
            "HcclCommConfig.hcclBufferSize: ours is u32 at byte 24, and the toolkit's u32 at byte 28",
            "HcclCommConfig.hcclDeterministic: ",
            "HcclCommConfig.hcclOpExpansionMode: ours is u32 at byte 288, and the toolkit's f32 at byte 288",
            "HcclCommConfigDef.hcclBufferSize: ",
            "HcclCommConfigDef.hcclDeterministic: ",
            "HcclCommConfigDef.hcclOpExpansionMode: ",
            "HCCL_COMM_DEFAULT_BUFFSIZE: ours is 200, and the toolkit's 100",
            "aclshmem_my_pe: ours is fn() -> i32, and the toolkit's fn(i32) -> i32",
        ],
    );
}

#[test]
fn headers_of_another_release_than_the_libraries_differ() {
    let toolkit = toolkit();
    edit(&toolkit, "include/acl/acl_release.h", "RELEASE 901", "RELEASE 902");
    let (succeeded, text) = abi(toolkit.path());
    let expected = [
        "HcclCommConfig: ours is {2240 bytes, aligned to 8}, and the toolkit's {2248 bytes",
        "HcommSetNotifyWaitTimeOut: ours is fn(u32) -> i32, and the toolkit's fn(f32) -> i32",
        ": ours is absent, and the toolkit's u32 at byte 2240",
    ];
    assert!(!succeeded && expected.iter().all(|words| text.contains(words)), "{text}");
}

#[test]
fn what_breaks_no_program_is_only_a_note() {
    let (toolkit, types) = (toolkit(), "include/hccl/hccl_types.h");
    edit(&toolkit, types, "hcclDeterministic;", "renamed;");
    edit(&toolkit, types, "HCCL_E_RESERVED = ", "HCCL_E_RESERVED = 1 + ");
    edit(
        &toolkit,
        types,
        "#define HCCL_COMM_DEFAULT_BUFFSIZE 200",
        "const int HCCL_COMM_DEFAULT_BUFSIZE = 1;",
    );
    edit(&toolkit, "include/hccl/hccl.h", " HcclAllReduce(", " HcclAllReduceV2(");
    edit(&toolkit, types, "#include <stdint.h>", "#include <stdint.h>\n#include \"absent.h\"");
    let text = assert_differences(&toolkit, &[]);
    assert!(text.contains("'absent.h' file not found"), "{text}");
    for words in
        ["note: HCCL_E_RESERVED", "unchecked: HcclAllReduce\n", "declare: HcclAllReduceV2\n", "BUFFSIZE\n"]
    {
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
fn an_incomplete_installation_is_named() {
    let toolkit = toolkit();
    let remove = |file| fs::remove_file(toolkit.path().join(file)).unwrap();
    // The stubs in libhccl_compat.so stay, and are no exports.
    remove("lib64/libhcomm.so");
    remove("lib64/libplatform.so");
    let (succeeded, text) = abi(toolkit.path());
    let expected = "HcclGetRootInfo: not exported by libhccl.so or libhcomm.so";
    assert!(!succeeded && text.contains(expected) && text.contains("HCCL 8.5 in"), "{text}");
    assert!(text.contains("not exported by libplatform.so") && !text.contains("HcclAllReduce"), "{text}");

    remove("lib64/libhccl.so");
    remove("shmem/lib/libshmem.so");
    edit(&toolkit, "include/acl/acl_rt.h", "aclError aclrtSetDevice(", "unknown_t aclrtSetDevice(");
    let (_, text) = abi(toolkit.path());
    for words in ["has no libhccl.so or libhcomm.so", "SHMEM: not installed", "do not compile: "] {
        assert!(text.contains(words), "{words}: {text}");
    }
    let (succeeded, text) = abi(&toolkit.path().join("include"));
    assert!(!succeeded && text.contains("is no toolkit"), "{text}");
}
