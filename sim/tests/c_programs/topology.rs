//! The rank graph, as rank 0 sees it. A link is H(CCS), S(IO), R(oCE), P(CIe), (UB_)C(TP) or (UB_)M(EM).

use crate::support::*;
use ascend_sim::Options;
use ascend_sim::Release::{self, *};
use ascend_sim::Soc::{self, *};

/// Two cards in each of two servers.
const FOUR: &str = "0,1,8,9";

struct Graph(Program);

impl Graph {
    fn new() -> Self {
        Self(Program::build(&[C, &["-Wl,-z,lazy"]].concat(), "topology.c", Options::new().release(V9_2)))
    }

    fn on(&mut self, soc: Soc, release: Release, servers: u32) -> &Self {
        self.0.options.soc(soc).release(release).servers(servers);
        self
    }

    #[track_caller]
    fn says(&self, arguments: &[&str], expected: &str) {
        let outcome = self.0.run(arguments);
        assert_eq!((outcome.code, outcome.reported, outcome.stderr.trim_end()), (Some(0), false, expected));
    }

    fn table(&self, text: String) -> String {
        let path = self.0.dir.path().join("table.json");
        std::fs::write(&path, text).unwrap();
        path.to_str().unwrap().into()
    }
}

#[test]
fn each_chip_has_its_layers_and_links() {
    let mut graph = Graph::new();
    for release in [V8_5, V9_2] {
        graph.on(A2, release, 1).says(&["layers", "0,1,2,7"], "0 1DMESH 0,1,2,3 4 H H H");
        graph.on(A2, release, 2).says(&["layers", FOUR], "0 1DMESH 0,1 2,2 H - -\n1 CLOS 0,1,2,3 4 - R R");
        graph.on(A3, release, 1).says(&["layers", "0,1,2,3"], "0 910_93 0,1,2,3 4 S H H");
        graph.on(A3, release, 2).says(&["layers", FOUR], "0 910_93 0,1 2,2 S - -\n1 CLOS 0,1,2,3 4 H H H");
    }
    // Only the link itself is SIO in 8.5.
    graph.on(A3, V8_5, 1).says(&["link_ends", "0,1", "0", "1"], "0 ID device 0;0 ID device 1;");
    graph.on(A3, V9_0, 1).says(&["link_ends", "0,1", "0", "1"], "3 ID device 0;3 ID device 1;");
    graph.on(Ascend950, V9_1, 1).says(&["layers", "0,1,5"], "0 CUSTOM 0,1,2 3 CM CM");
    let gap = "0 CUSTOM 0,1 2,2 CM - -\n1 CLOS 0,1,2,3 4 CC CC CC\n3 CLOS 0,1,2,3 4 R R R";
    graph.on(Ascend950, V9_1, 2).says(&["layers", FOUR], gap);
    graph
        .on(A2, V9_1, 2)
        .says(&["layers_of_a_split", FOUR, "0,3,2"], "0 1DMESH 0 1,2 - -\n1 CLOS 0,1,2 3 R R");
    graph.0.options.devices(16);
    let boxed = "0 1DMESH 0,1,2,3,4,5,6,7,8,9 10 H H H H H H H P -";
    graph.on(A2, V9_1, 1).says(&["layers", "0,1,2,3,4,5,6,7,8,9"], boxed);
}

#[test]
fn a_table_gives_super_nodes_and_addresses() {
    let mut graph = Graph::new();
    let servers = [0, 1, 2].map(|n| {
        let device =
            format!(r#""rank_id":"{n}","device_id":"0","device_ip":"192.0.2.{n}","super_device_id":"4{n}""#);
        format!(r#"{{"server_id":"{n}","device":[{{{device}}}]}}"#)
    });
    let pods = r#"{"super_pod_id":"a","server_list":[{"server_id":"0"},{"server_id":"1"}]},
        {"super_pod_id":"b","server_list":[{"server_id":"2"}]}"#;
    let lists = format!(r#""server_list":[{}],"super_pod_list":[{pods}]"#, servers.join(","));
    let table = &graph.table(format!(r#"{{"status":"completed","version":"1.2",{lists}}}"#));
    let graph = graph.on(A3, V9_2, 3);
    graph.says(&["layers", table], "0 910_93 0 1,1,1 - -\n1 CLOS 0,1 2,1 H -\n2 CLOS 0,1,2 3 - R");
    graph.says(&["link_ends", table, "2", "2"], "1 192.0.2.0 device 0;1 192.0.2.2 device 16;");
    graph.says(&["instance", table, "1"], "0:0 ID device 0;1;40;0;");
}

#[test]
fn a_table_gives_the_levels_of_a_950() {
    let mut graph = Graph::new();
    let ranks = [0, 1, 2].map(|n| {
        let level = |layer, instance, kind, address: String| {
            format!(r#"{{"net_layer":{layer},"net_instance_id":"{instance}","net_type":"{kind}","rank_addr_list":[{{{address}}}]}}"#)
        };
        let eid = format!(r#""addr_type":"EID","addr":"{:032x}","ports":["1/4","1/5"]"#, 0xa0 + n);
        let host = format!(r#""addr_type":"IPV4","addr":"192.0.2.{n}","ports":["d2h"]"#);
        let levels = [level(0, n / 2, "TOPO_FILE_DESC", eid), level(3, 0, "CLOS", host)].join(",");
        format!(r#"{{"rank_id":{n},"local_id":{0},"device_id":{0},"level_list":[{levels}]}}"#, n % 2)
    });
    let table =
        &graph.table(format!(r#"{{"version":"2.0","rank_count":3,"rank_list":[{}]}}"#, ranks.join(",")));
    graph.on(Ascend950, V9_2, 2).says(&["layers", table], "0 CUSTOM 0,1 2,1 CM -\n3 CLOS 0,1,2 3 R R");
    graph.says(&["layers_of_a_split", table, "0,2"], "0 CUSTOM 0 1,1 -\n3 CLOS 0,1 2 R");
    let mesh = "4 EID ::a0 device 0;4 EID ::a1 device 1;6 EID ::a0 device 0;6 EID ::a1 device 1;";
    graph.says(&["link_ends", table, "0", "1"], mesh);
    graph.says(&["link_ends", table, "3", "2"], "1 192.0.2.0 host;1 192.0.2.2 host;");
    // An endpoint does not name its device, and its location attribute is 0 for the host.
    graph.says(&["instance", table, "0"], "1:4 EID ::a0 device -1;2;1;1;6 EID ::a0 device -1;2;1;1;");
    graph.on(Ascend950, V9_1, 2).says(&["instance", table, "3"], "0:1 192.0.2.0 host;1;0;0;");
}

#[test]
fn each_release_has_its_codes() {
    let mut graph = Graph::new();
    graph.on(A2, V8_5, 1).says(&["codes", "0,1", "old"], "layer 1 links 0 1 stranger 1 self 1");
    for (soc, release, expected) in [
        (A2, V9_1, "layer 1 links 0 1 stranger 1 self 0 instances 5 5 5 5"),
        (A2, V9_2, "layer 1 links 0 1 stranger 1 self 0 instances 0 0 0 0"),
        (A3, V9_2, "layer 1 links 0 1 stranger 1 self 0 instances 0 0 5 0"),
        (Ascend950, V9_0, "layer 6 links 6 6 stranger 0 self 0 instances 0 6 0 0"),
        (Ascend950, V9_1, "layer 1 links 1 1 stranger 0 self 1 instances 0 1 0 0"),
    ] {
        graph.on(soc, release, 1).says(&["codes", "0,1"], expected);
    }
}

#[test]
fn trap_1_lists_are_borrowed() {
    let mut graph = Graph::new();
    graph.on(Ascend950, V9_2, 2).says(&["lists_are_borrowed", FOUR], "");
    graph.on(A2, V9_2, 2).says(&["lists_are_borrowed", FOUR], "");
    graph.says(&["ranks_of_another_instance", FOUR], "");
    let outcome = graph.0.run(&["ranks_of_another_instance", "0,8,9"]);
    assert!(outcome.reported && outcome.stderr.contains("instance 1's length of 2"), "{outcome:?}");
}
