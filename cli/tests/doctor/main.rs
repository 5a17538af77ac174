//! `cargo ascend doctor` on made-up nodes, each with one thing wrong, and on the simulator.

mod devices;
mod hccl;
mod installation;
mod node;

use node::{CANN, Node, ON_LOOPBACK, Report, TOOL};
use serde_json::json;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

#[test]
fn a_healthy_node_is_described_and_needs_no_shmem_or_mpi() {
    let node = Node::new().script(&format!("{CANN}/bin/bisheng"), "echo; echo clang version 15.0.5");
    let report = node.set("ASCEND_RT_VISIBLE_DEVICES", "1,3").has(&[]);
    assert!(report.all().all(|finding| finding["severity"] != "warning"), "{:#}", report.0);
    assert_eq!(report.0["simulator"], false);
    for (id, fact, expected) in [
        ("toolkit", "version", json!("8.5.1")),
        ("runtime", "release", json!("8.5")),
        ("driver", "version", json!("25.5.0")),
        ("driver", "cards", json!([0, 1, 2, 3])),
        ("devices", "visible", json!(2)),
        ("interface", "name", json!("lo")),
        ("hccl", "ranks", json!(2)),
        ("bisheng", "version", json!("clang version 15.0.5")),
    ] {
        assert_eq!(report.get(id)["details"][fact], expected, "{id}");
    }
    let report = report.says("devices", "message", "Ascend910B1 (Atlas A2), cards 1,3");
    report.says("operators", "severity", "ok").says("mpi-absent", "severity", "note");
}

#[test]
fn the_simulator_is_healthy_on_every_chip_and_release_and_says_what_it_is() {
    let doctor = |options: &str| {
        let mut command = Command::new(TOOL);
        command.arg("sim").args(options.split(' ')).args(["--", TOOL, "doctor"]).envs(ON_LOOPBACK);
        command.env_remove("ASCEND_RT_VISIBLE_DEVICES").env_remove("RANK_TABLE_FILE");
        command
    };
    for (release, shmem) in [("8.5", "1.5.1"), ("9.0", "1.0.1"), ("9.1", "1.3.0"), ("9.2", "master")] {
        for (soc, chip) in [("a2", "Atlas A2"), ("a3", "Atlas A3"), ("950", "Ascend 950")] {
            let options = format!("--soc {soc} --release {release} --shmem-release {shmem} --devices 2");
            let report = Report::of(doctor(&options).arg("--json"), &[]).says("devices", "message", chip);
            assert_eq!(report.0["simulator"], true);
            for (id, expected) in [("runtime", release), ("hccl", release), ("shmem", shmem)] {
                assert_eq!(report.get(id)["details"]["release"], expected, "{options}");
            }
            assert_eq!(report.get("hccl")["details"]["ranks"], 2);
            report.says("shmem-loads", "severity", "ok").says("bisheng", "severity", "ok");
        }
    }
    let output = doctor("--servers 3").output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && text.contains("24 of 24") && text.contains("This is the simulator"),
        "{text}"
    );
}

#[test]
fn the_simulator_has_no_script_to_source() {
    const ID: &str = "set-env-not-sourced";
    let mut command = Command::new(TOOL);
    command.args(["sim", "--", "env", "LD_LIBRARY_PATH=", TOOL, "doctor", "--json"]).envs(ON_LOOPBACK);
    command.env_remove("ASCEND_RT_VISIBLE_DEVICES").env_remove("RANK_TABLE_FILE");
    let report = Report::of(&mut command, &[ID]).says(ID, "cure", "cargo ascend sim --");
    assert!(!report.0.to_string().contains("set_env.sh"), "{:#}", report.0);
}

#[test]
fn a_probe_that_hangs_or_crashes_is_a_finding() {
    let mut hanging = Node::new().fail("aclrtGetDeviceCount", "hang", "");
    hanging.command.args(["--timeout", "1"]);
    hanging.has(&["probe-hung"]).says("interface", "message", "lo");

    let report = Node::new().fail("aclrtSetDevice@2", "crash", "").has(&["probe-crashed"]);
    let report = report.says("probe-crashed", "message", "SIGABRT").says("devices", "message", "2 of 4");
    report.says("probe-crashed", "message", "while using device 2").says("probe-crashed", "message", "words");
    Node::new().fail("HcclCommDestroy", "crash", "").has(&["probe-crashed"]).says(
        "probe-crashed",
        "area",
        "hccl",
    );
}

#[test]
fn a_broken_compiler_or_launcher_is_a_warning() {
    let node = Node::new().script("bin/mpirun", "echo no libmpi >&2; exit 127");
    let path = node.at("bin");
    let report = node.set("PATH", path).has(&[]);
    report.says("mpi-broken", "message", "no libmpi").says("bisheng-missing", "severity", "warning");

    let mut endless = Node::empty().script("bin/mpirun", "while :; do echo more; done").set("PATH", "bin");
    endless.command.args(["--timeout", "1"]);
    assert!(endless.text().contains("[mpi-broken] `bin/mpirun --version` did not finish"));
}

#[test]
fn text_from_the_environment_stays_text() {
    let hostile = OsStr::from_bytes(b"x\x1b[2J\r\xc2\x9b\x7f\xe2\x80\xae\xff\nok      forged");
    let variables = "ASCEND_INSTALL_PATH ASCEND_HOME_PATH ASCEND_DRIVER_PATH ASCEND_RT_VISIBLE_DEVICES HCCL_IF_IP \
                     HCCL_IF_BASE_PORT RANK_TABLE_FILE SHMEM_HOME_PATH";
    let spoil = |node| variables.split_whitespace().fold(node, |node: Node, name| node.set(name, hostile));
    for mut node in [
        spoil(Node::empty()),
        spoil(Node::new()),
        Node::new().fail("aclInit", "500000", hostile),
        Node::new().fail("aclInit", "crash", ""),
        Node::new().set("MOCK_SOC", hostile),
    ] {
        let text = node.text();
        node.command.arg("--json");
        let json = node.text();
        assert!(text.contains("\\u{1b}[2J") && !text.contains("\nok      forged"), "{text}");
        serde_json::from_str::<serde_json::Value>(&json).unwrap();
        let steers = |c: char| c.is_control() && c != '\n' || c == '\u{202e}';
        assert!(!text.contains(steers) && !json.contains(steers), "{text}{json}");
    }
}
