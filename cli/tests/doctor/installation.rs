//! Faults of the toolkit, of the library path and of SHMEM.

use crate::node::{CANN, HAL, Node};
use std::path::Path;

const LIB: &str = "home/Ascend/cann/lib64";
const RUNTIME: &str = "home/Ascend/cann/lib64/libacl_rt.so";

/// No variable hides a toolkit in one of the system's places.
fn host_has_a_toolkit() -> bool {
    ["/usr/local/Ascend", "/opt/Ascend"].iter().any(|place| Path::new(place).exists())
}

#[test]
fn a_laptop_is_sent_to_the_simulator() {
    if !host_has_a_toolkit() {
        let report =
            Node::empty().has(&["toolkit-missing"]).says("toolkit-missing", "cure", "cargo ascend sim");
        let report = report.says("toolkit-missing", "message", "$ASCEND_HOME_PATH: not set");
        report.says("no-npu", "severity", "note").says("shmem-absent", "severity", "note");
    }
}

#[test]
fn set_env_was_not_sourced() {
    const ID: &str = "set-env-not-sourced";
    let mut found = Node::new().unset("ASCEND_HOME_PATH").unset("LD_LIBRARY_PATH");
    let source = format!("source {}/set_env.sh", found.at(CANN).display());
    found.has(&[ID]).says(ID, "cure", &source).says(ID, "message", "ASCEND_HOME_PATH is not set");
    found.fail("aclInit", "500000", "").has(&[ID]).programs_are_told(ID);
    Node::new().unset("LD_LIBRARY_PATH").has(&[ID]).says(ID, "message", "LD_LIBRARY_PATH lacks");
    Node::new().write(&format!("{CANN}/opp/version.info"), "").has(&[ID]).says(
        ID,
        "message",
        "ASCEND_OPP_PATH",
    );

    if !host_has_a_toolkit() {
        let mut unlinked = Node::empty().with_toolkit("usr/local/Ascend/cann-9.1.0");
        unlinked.has(&[ID]).says(ID, "cure", "cann-9.1.0/set_env.sh");
        assert!(unlinked.probe("count").contains("cann-9.1.0, but its set_env.sh has not been sourced"));
        let node = Node::empty().with_toolkit("my data/cann");
        let record = format!("Install_Path={}\n", node.at("my data").display());
        let mut recorded = node.write("etc/Ascend/ascend_cann_install.info", record);
        recorded.has(&[ID]).says(ID, "cure", "/my data/cann/set_env.sh'");
    }
}

#[test]
fn the_operator_package_is_missing() {
    const ID: &str = "operator-package-missing";
    let mut node = Node::new().remove(&format!("{LIB}/libhccl.so"));
    assert!(node.probe("hccl").contains(ID));
    let report = node.has(&[ID]).says(ID, "message", "libhccl.so");
    report.says(ID, "cure", "-ops_").says("devices", "message", "4 of 4");
    Node::new().remove(&format!("{LIB}/libopapi.so")).has(&[]).says(ID, "severity", "warning");
    let split =
        Node::new().remove(&format!("{LIB}/libopapi.so")).write(&format!("{LIB}/libopapi_math.so"), "");
    { split }.has(&[]).says("operators", "severity", "ok");
}

#[test]
fn the_toolkit_may_not_be_read() {
    let mut node = Node::new();
    node.chmod(RUNTIME, 0);
    node.has(&["no-permission"]).says("no-permission", "message", "libacl_rt.so");
    if !host_has_a_toolkit() {
        node.chmod(CANN, 0);
        node.has(&["no-permission"]).says("no-permission", "cure", "--install-for-all");
        node.chmod(CANN, 0o755);
    }
}

#[test]
fn a_damaged_library_is_not_blamed_on_anything_else() {
    const ID: &str = "library-unusable";
    Node::new().write(RUNTIME, [b'x'; 999]).has(&[ID]).says(ID, "message", "invalid ELF header");
    Node::new().write(&format!("{LIB}/libhccl.so"), "").has(&[ID]).says(ID, "area", "hccl");
    Node::new().write(RUNTIME, "").unset("LD_LIBRARY_PATH").has(&["set-env-not-sourced", ID]);
}

#[test]
fn stubs_are_on_the_library_path() {
    const ID: &str = "stub-libraries";
    let (devlib, driver) = ("home/Ascend/cann/devlib/linux/x86_64", "usr/local/Ascend/driver/lib64/driver");
    let with_stub = || Node::new().copy(HAL, &format!("{devlib}/libascend_hal.so"));
    let mut first = with_stub().search(&[LIB, devlib, driver]).fail("aclInit", "507008", "");
    first.has(&[ID]).says(ID, "message", "x86_64/libascend_hal.so").programs_are_told(ID);
    with_stub().search(&[LIB, driver, devlib]).has(&[]).says(ID, "severity", "warning");

    // What set_env.sh does in a container without the driver.
    let mut alone = with_stub().remove(HAL).search(&[LIB, devlib]).fail("aclInit", "507008", "");
    alone.has(&[ID, "driver-missing"]).programs_are_told("driver-missing");
    // One that came by a run path shows only in its status.
    Node::new().fail("aclrtGetDeviceCount", "100039", "").has(&[ID]).says(ID, "cure", "devlib");
}

#[test]
fn a_library_is_there_twice() {
    const ID: &str = "duplicate-library";
    let two = || Node::new().with_toolkit("old");
    let mut mixed = two().search(&["old/lib64", LIB]);
    mixed.has(&[ID]).says(ID, "message", "old/lib64/libacl_rt.so").says(ID, "message", RUNTIME);
    mixed.fail("aclInit", "500000", "").has(&[ID]).programs_are_told(ID);
    two().search(&[LIB, "old/lib64"]).has(&[]).says(ID, "severity", "warning");

    let both = two().search(&[LIB, "usr/local/Ascend/driver/lib64/driver"]);
    let preload = std::env::join_paths([both.at(RUNTIME), both.at("old/lib64/libacl_rt.so")]).unwrap();
    both.set("LD_PRELOAD", preload).has(&[ID]).says(ID, "message", "has loaded both");

    let linked = Node::new();
    std::os::unix::fs::symlink(linked.at(LIB), linked.at("link")).unwrap();
    assert!(linked.search(&["link", LIB]).has(&[]).all().all(|finding| finding["id"] != ID));
}

#[test]
fn shmem_has_the_chips_back_end_or_not() {
    let wheel = |back_end| {
        let node = Node::new().copy(HAL, &format!("wheel/backends/{back_end}/libshmem.so"));
        let home = node.at("wheel");
        node.set("SHMEM_HOME_PATH", home)
    };
    let report = wheel("910").set("MOCK_SOC", "Ascend950PR_9599").has(&["shmem-back-end"]);
    report.says("shmem-back-end", "cure", "-soc_type Ascend950");
    // It is for the chip, and turns out to be no SHMEM.
    wheel("910").has(&["library-unusable"]).says("shmem", "message", "back end for the Atlas A2 and A3");
}
