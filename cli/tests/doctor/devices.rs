//! Faults of the driver and of the cards.

use crate::node::{HAL, Node};

const VISIBLE: &str = "ASCEND_RT_VISIBLE_DEVICES";

#[test]
fn the_drivers_library_is_not_mounted() {
    const ID: &str = "driver-missing";
    let mut host = Node::new().remove(HAL);
    host.has(&[ID]).says(ID, "cure", "Install the NPU driver").programs_are_told(ID);
    host.write(".dockerenv", "").has(&[ID]).says(ID, "cure", "-v /usr/local/Ascend/driver:");

    let moved = Node::new().copy(HAL, "data/driver/lib64/driver/libascend_hal.so").remove(HAL);
    let record = format!("UserName=x\nDriver_Install_Path_Param={}\n", moved.at("data").display());
    moved.write("etc/ascend_install.info", record).has(&[]).says("driver", "message", "data/driver");
}

#[test]
fn device_nodes_are_not_mounted() {
    const ID: &str = "device-nodes-missing";
    let mut none =
        Node::new().remove("dev").write(".dockerenv", "").fail("aclrtGetDeviceCount", "507899", "");
    none.has(&[ID]).says(ID, "message", "dev/davinciN").says(ID, "cure", "--device").programs_are_told(ID);
    let mut one = Node::new().remove("dev/hisi_hdc").fail("aclrtSetDevice", "507033", "");
    one.has(&[ID]).says(ID, "message", "dev/hisi_hdc.").says(ID, "cure", "dmesg").programs_are_told(ID);

    // The cards work all the same.
    let mut working = Node::new().remove("dev/devmm_svm");
    working.has(&[]).says(ID, "severity", "warning");
    let mut with_ub = working.write("dev/ummu", "").write("dev/uburma", "");
    assert!(with_ub.has(&[]).all().all(|finding| finding["id"] != ID));
}

#[test]
fn the_user_may_not_use_the_cards() {
    const ID: &str = "no-permission";
    let mut node = Node::new().fail("aclrtGetDeviceCount", "507899", "");
    node.chmod("dev/davinci_manager", 0o460);
    let report =
        node.has(&[ID]).says(ID, "message", "davinci_manager (owner").says(ID, "message", "mode 460");
    report.says(ID, "cure", "usermod -aG HwHiAiUser").programs_are_told(ID);
    Node::new().fail("aclrtSetDevice", "207006", "").has(&[ID]);

    // Another job's card is not the cause of this one's failure.
    let mut shared = Node::new().fail("aclrtSetDevice@0", "507033", "");
    shared.chmod("dev/davinci3", 0);
    shared.has(&["set-device-failed"]).says(ID, "severity", "warning");
}

#[test]
fn a_card_is_busy() {
    const ID: &str = "card-busy";
    let mut held = Node::new().fail("aclInit", "507008", "get device type version failed , ret:87");
    held.has(&[ID]).says(ID, "cure", "other container");
    let report = Node::new().fail("aclrtSetDevice@1", "507033", "Invalid_Device_Access(EL0015)").has(&[ID]);
    assert_eq!(report.get(ID)["details"]["device"], 1);
    assert_eq!(report.get("hccl")["details"]["ranks"], 3);
    Node::new().set("MOCK_FULL", "1").has(&[]).says(ID, "message", "Card 2 has only 5120 of 65536 MiB");
}

#[test]
fn the_visible_devices_descend_or_do_not_exist() {
    let (order, range, syntax) = ("visible-devices-order", "visible-devices-range", "visible-devices-syntax");
    let with = |list| Node::new().set(VISIBLE, list);
    with("3,1").has(&[order]).says(order, "cure", "=1,3").programs_are_told(order);
    with("4,5").has(&[range]).says(range, "message", "below 4").programs_are_told(range);
    with("").has(&[syntax]).programs_are_told(syntax);
    // The runtime itself says nothing of these.
    with("2,3,4").has(&[range]).says(range, "message", "stops reading at 4 and finds 2");
    with("0, 1").has(&[syntax]).says("devices", "message", "1 of 1");
}

#[test]
fn each_status_has_its_own_finding_and_cure() {
    for (function, code, text, id, cure) in [
        ("aclrtCreateStream", 207008, "", "streams-exhausted", "fewer graphs"),
        ("aclrtCreateStream", 107002, "", "no-context", "with_current"),
        ("aclrtSetDevice", 507033, "", "set-device-failed", "npu-smi info"),
        (
            "aclrtSetDevice",
            507033,
            "E30006: Failed to verify the OPP",
            "set-device-failed",
            "operator package",
        ),
        ("aclrtCreateStream", 507000, "", "device-failed", "ascend/log"),
        ("aclInit", 500000, "", "runtime-failed", "ascend/log"),
    ] {
        let report = Node::new().fail(function, &code.to_string(), text).has(&[id]).says(id, "cure", cure);
        assert_eq!(report.get(id)["details"]["code"], code);
        report.says(id, "message", function).says(id, "message", text);
    }
}
