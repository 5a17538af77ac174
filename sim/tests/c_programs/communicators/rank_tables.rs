//! Rank tables. Each has two servers with devices 0 and 1.

use super::*;
use std::fs;

const PARA: &str = "1";
const INTERNAL: &str = "4";
const NOT_SUPPORT: &str = "5";
const NOT_FOUND: &str = "6";
const UNAVAIL: &str = "7";

fn server_list(version: &str) -> String {
    let device = |rank: u32| {
        let id = rank % 2;
        format!(
            r#"{{"rank_id":"{rank}","device_id":"{id}","device_ip":"192.0.2.{rank}","super_device_id":"{rank}"}}"#
        )
    };
    let server =
        |id, first| format!(r#"{{"server_id":"{id}","device":[{},{}]}}"#, device(first + 1), device(first));
    let pod = |id| format!(r#"{{"super_pod_id":"{id}","server_list":[{{"server_id":"{id}"}}]}}"#);
    let (servers, pods) = ([server("b", 2), server("a", 0)].join(","), ["a", "b"].map(pod).join(","));
    format!(
        r#"{{"status":"completed","version":"{version}","server_count":"2","server_list":[{servers}],"super_pod_list":[{pods}]}}"#
    )
}

fn rank_list() -> String {
    let ranks = [0, 1, 2, 3].map(|rank| {
        let (id, server) = (rank % 2, rank / 2);
        let addresses = format!(r#"[{{"addr_type":"IPV4","addr":"192.0.2.{rank}","ports":["0/1"]}}]"#);
        let level =
            format!(r#"{{"net_layer":0,"net_instance_id":"box{server}","rank_addr_list":{addresses}}}"#);
        format!(r#"{{"rank_id":{rank},"local_id":{id},"device_id":{id},"level_list":[{level}]}}"#)
    });
    format!(r#"{{"version":"2.0","rank_count":4,"rank_list":[{}]}}"#, ranks.join(","))
}

fn group_list() -> String {
    let devices = r#""devices":[{"device_id":"1"},{"device_id":"0"}]"#;
    let pods = [("7", "192.0.2.9"), ("8", "192.0.2.10")]
        .map(|(pod, server)| format!(r#"{{"pod_name":"{pod}","server_id":"{server}",{devices}}}"#));
    let group =
        format!(r#"{{"instance_count":"2","device_count":"4","instance_list":[{}]}}"#, pods.join(","));
    format!(r#"{{"status":"completed","group_count":"1","group_list":[{group}]}}"#)
}

impl Program {
    fn file(&self, name: &str, text: &str) -> String {
        let path = self.dir.path().join(name);
        fs::write(&path, text).unwrap();
        path.to_str().unwrap().into()
    }

    fn gives(&self, table: &str, arguments: &[&str]) {
        self.is_clean(&[&["gives", &self.file("table.json", table)], arguments].concat());
    }

    /// As rank 0 on device 0, after each change by itself.
    fn refuses(&self, table: &str, changes: &[(&str, &str, &str)]) {
        for (index, (from, to, code)) in changes.iter().enumerate() {
            self.is_clean(&[
                "gives",
                &self.file(&format!("{index}.json"), &table.replace(from, to)),
                "0",
                "0",
                code,
            ]);
        }
    }
}

#[test]
fn each_chip_makes_a_communicator_of_its_table() {
    let mut program = build("rank_tables.c");
    program.options.servers(2).devices(4);
    for (soc, table) in [(A2, server_list("1.0")), (A3, server_list("1.2")), (Ascend950, rank_list())] {
        let path = program.on(soc, V9_2).file("table.json", &table);
        program.is_clean(&["four_ranks", &path, "0", "1", "4", "5"]);
        program.gives(&table, &["3", "1", "0", "3", "4"]);
        program.gives(&table, &["4", "0", PARA]);
    }
    program.gives(&server_list("1.0"), &["0", "0", PARA]);
    program
        .on(A3, V9_2)
        .gives(&rank_list().replacen('{', r#"{"status":"completed","#, 1), &["0", "0", NOT_SUPPORT]);
    program.is_clean(&["two_super_nodes_have_no_windows", &program.file("pods.json", &server_list("1.2"))]);
    // The argument names a pod, and "192.0.2.10" comes first.
    program.gives(&group_list(), &["7", "1", "0", "3", "4"]);
    program.gives(&group_list(), &["8", "0", "0", "0", "4"]);
    program.gives(&group_list(), &["0", "0", PARA]);
}

#[test]
fn a_bad_table_is_refused_with_the_vendors_code() {
    let (mut program, table) = (build("rank_tables.c"), server_list("1.0"));
    program.refuses(
        &table,
        &[
            (r#""rank_id":"3""#, r#""rank_id":3"#, PARA),
            (r#""rank_id":"3""#, r#""rank_id":"2""#, PARA),
            (r#""server_count":"2""#, r#""server_count":"1""#, PARA),
            (r#""server_id":"b""#, r#""server_id":"a""#, PARA),
            ("192.0.2.3", "", PARA),
            ("192.0.2.3", "192.0.2.2", PARA),
            ("192.0.2.3", "nowhere", PARA),
            ("192.0.2.3", "2001:db8::3", PARA),
            ("server_list", "prefill_list", NOT_FOUND),
            ("status", "state", INTERNAL),
            ("[", "/* a comment */ [", INTERNAL),
        ],
    );
    program.gives(&format!("\u{feff}{table}\r\n"), &["0", "0", "0", "0", "4"]);
    program.gives(&table, &["0", "1", UNAVAIL]);
    for path in
        [program.file("table.txt", &table), program.file("a.json.json", &table), "/absent.json".into()]
    {
        program.is_clean(&["gives", &path, "0", "0", INTERNAL]);
    }
    let mixed = table
        .replace(r#""rank_id":"1""#, "#")
        .replace(r#""rank_id":"2""#, r#""rank_id":"1""#)
        .replace('#', r#""rank_id":"2""#);
    program.reports(
        &["gives", &program.file("mixed.json", &mixed), "0", "0", "0", "0", "4"],
        "are not consecutive",
    );
    let crowded = program.file("crowded.json", &table.replace(r#""device_id":"1""#, r#""device_id":"0""#));
    program.reports(&["gives", &crowded, "0", "0", PARA], "ranks 0 and 1 on one device");

    let id = r#""super_device_id":"3""#;
    program.on(A3, V9_2).refuses(
        &server_list("1.2"),
        &[(id, r#""super_device_id":"""#, PARA), (id, r#""super_device_id":"2""#, PARA)],
    );
    program.on(Ascend950, V9_2).refuses(
        &rank_list(),
        &[
            (r#""rank_count":4"#, r#""rank_count":5"#, PARA),
            (r#""rank_id":3"#, r#""rank_id":"3""#, PARA),
            (r#""rank_id":3"#, r#""rank_id":2"#, PARA),
            (r#""net_layer":0"#, r#""net_layer":8"#, PARA),
            ("IPV4", "EID", PARA),
        ],
    );
    program.reports(
        &["gives", &program.file("table", &rank_list()), "0", "1", PARA],
        "has device 0 in the table",
    );
}

#[test]
fn a_table_that_is_not_ready_is_read_again_for_a_while() {
    build("rank_tables.c").gives(r#"{"status":"initializing"}"#, &["0", "0", INTERNAL]);
}
