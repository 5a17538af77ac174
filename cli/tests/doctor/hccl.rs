//! Faults of HCCL's interface, ports and rank table.

use crate::node::Node;
use serde_json::json;
use std::net::TcpListener;

const RANGE: &str = "HCCL_HOST_SOCKET_PORT_RANGE";

#[test]
fn the_interface_is_chosen_or_absent() {
    let named = |name| Node::new().unset("HCCL_IF_IP").set("HCCL_SOCKET_IFNAME", name);
    named("=lo").has(&[]).says("interface", "message", "lo (127.0.0.1), by HCCL_SOCKET_IFNAME; other hosts");
    named("no-such").has(&["interface-not-found"]).says("interface-not-found", "message", "lo (127.0.0.1)");
    named("lo,").has(&["hccl-variable-invalid"]);
}

#[test]
fn the_hosts_port_is_taken() {
    const ID: &str = "host-port-taken";
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let report = Node::new().set(RANGE, port.to_string()).has(&[ID]).says(ID, "cure", RANGE);
    assert_eq!(report.get(ID)["details"]["taken"], json!([port]));

    let based = |cards| {
        let node = Node::new().unset(RANGE).set("HCCL_IF_BASE_PORT", (port - 2).to_string());
        node.set("ASCEND_RT_VISIBLE_DEVICES", cards)
    };
    assert_eq!(based("2").has(&[ID]).get(ID)["details"]["taken"], json!([port]));

    // Ours on another address, so it is free on HCCL's and is given to nobody else.
    let spare = TcpListener::bind("127.0.0.2:0").unwrap();
    let spare = spare.local_addr().unwrap().port();
    let report = Node::new().set(RANGE, format!("{port},{spare}")).has(&[]).says(ID, "severity", "warning");
    assert_eq!(report.get(ID)["details"]["free"], spare);

    Node::new().fail("HcclGetRootInfo", "11", "EJ0003: Failed to bind the IP port").has(&[ID]);
}

#[test]
fn a_cards_port_is_taken() {
    const ID: &str = "card-port-taken";
    let mut node =
        Node::new().fail("HcclCommInitRootInfo@2", "7", "Communication_Error_Bind_IP_Port(EI0020)");
    let report = node.has(&[ID]).says(ID, "cure", "HCCL_NPU_SOCKET_PORT_RANGE");
    assert_eq!(report.get(ID)["details"]["device"], 2);
    Node::new().fail("HcclCommInitRootInfo@2", "4", "").has(&["hccl-failed"]);
}

#[test]
fn the_rank_tables_version_does_not_fit_the_chip() {
    const ID: &str = "rank-table-version";
    let with = |text: &str| Node::new().write("hccl.json", text).set("RANK_TABLE_FILE", "hccl.json");
    let table = |version| {
        let servers = json!([{"server_id": "box", "device": [{"rank_id": "0", "device_id": "0"}]}]);
        with(&json!({"status": "completed", "version": version, "server_list": servers}).to_string())
    };
    table("1.0").has(&[]).says("rank-table", "message", "fits the Atlas A2");
    table("1.2").has(&[ID]).says(ID, "cure", r#""version": "1.0""#);
    table("1.2").set("MOCK_SOC", "Ascend910_9391").has(&[]);
    // The card counts, not the variable.
    let mut newest = table("1.0").set("MOCK_SOC", "Ascend950PR_9599").set("SOC_VERSION", "Ascend910B1");
    newest.has(&[ID]).says(ID, "message", "only 2.0");

    table("3.0").has(&["rank-table-invalid"]);
    with(r#"{"status": "initializing"}"#).has(&["rank-table-not-ready"]);
    let mut given = table("1.0");
    given.command.args(["--rank-table", "other.json"]);
    given.has(&["rank-table-invalid"]).says("rank-table-invalid", "message", "no such file");
}
