//! Injected failures.

use crate::shmem_jobs::{build, free_address};
use ascend_sim::{Options, ShmemRelease};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

#[test]
fn each_kind_of_fault_fires_once_and_does_none_of_the_work() {
    let (compiler, links) =
        ("bisheng -xcce --cce-aicore-arch=dav-c220-vec", ["-Wl,--no-as-needed", "-lhcomm", "-lnnopbase"]);
    let program = build(ShmemRelease::default(), &Options::new(), compiler, "faults", &links);
    // The status, the lines on stderr, and the faults that never fired.
    let run = |case: &str, specs: &str| {
        let mut options = Options::new();
        specs.split(' ').for_each(|spec| _ = options.fail(spec.parse().unwrap()));
        let (machine, mut command) = (options.start().unwrap(), Command::new(&program));
        command.arg(case).envs(machine.env()).env("RANK", "1").env("SHMEM_UID_SESSION_ID", free_address());
        let output = command.output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(!machine.found_misuse(), "{case}: {stderr}");
        (output.status, stderr, Vec::from_iter(machine.unfired_faults().iter().map(ToString::to_string)))
    };
    for (case, specs) in [
        ("second_allocation", "aclrtMalloc:2"),
        ("other_results", "HcclGetRootInfo=9@1 aclCreateIntArray"),
        ("third_call", "call:3"),
        ("second_launch", "launch:2"),
        ("second_kernel", "kernel:2"),
        ("one_mebibyte", "memory:1M"),
        ("void_call", "aclshmem_int32_p:2"),
    ] {
        let (status, stderr, unfired) = run(case, specs);
        assert!(status.success() && unfired.is_empty(), "{case}: {status} {unfired:?}\n{stderr}");
        let said = stderr.lines().map(|line| line.split("): ").next().unwrap());
        let expected = specs.split(' ').map(|spec| format!("ascend-sim: rank 1: injected (--fail {spec}"));
        assert!(said.eq(expected), "{stderr}");
    }

    let (status, stderr, unfired) = run("nothing", "aclInit:2 kill:2 aclInit@0");
    assert_eq!((status.signal(), unfired), (Some(9), vec!["aclInit:2".into(), "aclInit@0".into()]));
    assert_eq!(
        stderr,
        "ascend-sim: rank 1: injected (--fail kill:2): the process is killed in aclrtSetDevice\n"
    );
}
