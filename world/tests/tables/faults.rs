//! What each fault is called. In the edits, `S0D1` stands for `/server_list/0/device/1`, and so on.

use super::*;

/// Each line is edits, `=>`, and words of the error.
#[track_caller]
fn all_refused(table: &str, cases: &str) {
    for case in cases.lines().map(str::trim).filter(|case| !case.is_empty()) {
        let (edits, words) = case.split_once(" => ").unwrap();
        let names = [
            ('S', "server_list"),
            ('D', "device"),
            ('P', "super_pod_list"),
            ('R', "rank_list"),
            ('L', "level_list"),
            ('A', "rank_addr_list"),
            ('G', "group_list"),
            ('I', "instance_list"),
        ];
        let mut edits = edits.to_owned();
        for (letter, name) in names {
            for index in 0..3 {
                edits = edits.replace(&format!("{letter}{index}"), &format!("/{name}/{index}"));
            }
        }
        refused(edited(table, &edits), words);
    }
}

#[test]
fn every_misspelt_number_is_named_at_once() {
    let bare = ["\"0\"", "\"1\"", "\"2\"", "\"5\"", "\"6\"", "\"7\"", "\"1.0\""]
        .iter()
        .fold(ONE.to_owned(), |text, number| text.replace(number, number.trim_matches('"')));
    let expected = r#"the rank table cannot be used:
  - version is 1: it must be quoted, so write "1.0"
  - server_count is 1: it must be quoted, so write "1"
  - server_list[0].device[0].rank_id is 0: it must be quoted, so write "0". Likewise server_list[0].device[1].rank_id, server_list[0].device[2].rank_id (ranks 0-2)
  - server_list[0].device[0].device_id is 5: it must be quoted, so write "5". Likewise server_list[0].device[1].device_id, server_list[0].device[2].device_id (ranks 0-2)"#;
    assert_eq!(RankTable::parse(bare).unwrap_err().to_string(), expected);
}

#[test]
fn text_that_is_not_json() {
    refused(ONE.replace("\"1.0\",", "\"1.0\", // for A2"), "line 3 column 21. Remove the comment");
    refused(ONE.replace("\"7\"}", "\"7\"},"), "line 13 column 7. Remove the comma");
    refused(ONE.replace("\"desk\"", "“desk”"), "Use straight double quotes");
    refused(ONE.replace("\"desk\",", "\"desk\"，"), "U+FF0C");
    refused(format!("```json\n{ONE}```"), "Markdown fence");
    refused(format!("{ONE}{ONE}"), "A file holds one table");
    refused(&ONE[..90], "cut short");
    refused(" \r\n", "it is empty");
    refused(b"{\n\"a\": \"\xE9\"}", "line 2 is not UTF-8");
    refused(&utf16(ONE, u16::to_le_bytes)[2..], "zero byte: save the file as UTF-8");
    refused(b"\xFF\xFE\x00\xDC", "not valid UTF-16");
    refused(
        ONE.replace("\"6\"", "\"6\", \"rank_id\": \"1\""),
        "two keys \"rank_id\" in the object that ends at line 11",
    );
}

#[test]
fn nesting_is_limited() {
    let nested =
        |levels| ONE.replacen('{', &format!("{{\"x\": {}{},", "[".repeat(levels), "]".repeat(levels)), 1);
    assert_eq!(table(&nested(31)).size(), 3);
    refused(nested(32), "limit of 32 levels");
    refused("[".repeat(1 << 20), "limit of 32 levels");
}

#[test]
fn json_that_is_no_table() {
    refused("[1]", "it holds a list of 1");
    all_refused(
        ONE,
        r#"
        /server_list; /version="1.2"; /prefill_device_list=[] => no server_list: this is a prefill/decode table
        /server_list; /version => no HCCL rank table
        /server_list => server_list is missing
        /version => version is missing: add "version": "1.0"
        /version="1.1" => version is "1.1", and the supported ones are
        /version="2.0" => no rank_list, which version 2.0 needs: its keys are those of "version": "1.0"
        /status => status is missing: write "status": "completed"
        /status="Completed" => status is "Completed": write
        /status="ｃompleted" => write "status": "completed"
    "#,
    );
    all_refused(PODS, r#"/version="1.0" => remove version"#);
}

#[test]
fn faults_of_version_1_0() {
    all_refused(
        TWO,
        r#"
        /server_count="1" => server_count is 1 and 2 servers are listed: change it to 2
        /server_list=[] => server_list is a list of 0
        S0/device=[3] => server_list[0].device[0] is 3: write an object
        S0/server_id="" => server_list[0].server_id is empty: write a string of 1 to 64 bytes
        S0/server_id="192.0.2.101" => server_list[1].server_id is "192.0.2.101": an earlier server has that id
        S0/host_ip="reserve" => host_ip is "reserve": write an IP address, or remove the key
        S0/host_ip=null => host_ip is null: give it a value, or remove the key
        S0/host_ip="192.0.2.1"; S1/host_ip="2001:db8::1" => ranks 2 and 3 have an IPv4 host_ip, and ranks 0 and 1 have an IPv6
        S0D0/rank_id="0"; S0D1/rank_id="1" => ranks 0 and 1 occur twice; ranks 2 and 3 are missing
        S0D0/rank_id="4" => rank 3 is missing; rank 4 is too high: use each rank_id from 0 to 3 once (look at "192.0.2.102")
        S0D1/rank_id="1"; S1D1/rank_id="2" => "192.0.2.101" has ranks 0 and 2: a server's ranks must be consecutive
        S0D0/rank_id="-1" => rank_id is "-1": write a whole number from 0 to 65535, in quotes
        S0D0/device_id="1,2" => device_id is "1,2": write a whole number
        S0D0/device_id="16" => from 0 to 15, in quotes (rank 3)
        S0D0/device_id => server_list[0].device[0].device_id is missing
        S0D0/device_id="3" => ranks 2 and 3 share device_id 3 on server "192.0.2.102"
        S0D0/device_ip=""; S0D1/device_ip => ranks 2 and 3 lack device_ip, which A2 needs across servers
        S0D0/device_ip="" => /etc/hccn.conf
        S0D0/device_ip="198.51.100.01" => leading zeros (rank 3)
        S0D0/device_ip="0.0.0.0" => device_ip is "0.0.0.0"
        S0D0/device_ip=",,,,,,,,,,,,,,,,," => at most 16 addresses
        S0D0/device_ip="198.51.100.100" => device_ip 198.51.100.100 is repeated, in ranks 0 and 3
        S0D0/device_ip="2001:db8::1" => ranks 0-2 have an IPv4 device_ip, and rank 3 has an IPv6 one
        S0D0/device_ip="198.51.100.7,198.51.100.8" => rank 3 has another number of addresses
        S0D0/device_port="0" => device_port is "0": write a whole number from 1 to 65535
        S0D0/device_port="9"; S0D0/device_vnic_port="0" => device_vnic_port is "0"
        S0D0/host_port="65536" => host_port is "65536"
        S0D0/net_position="host"; S0/host_ip="192.0.2.1" => ranks 0 and 1 lack host_ip
    "#,
    );
    refused(TWO.replace("device_ip", "was"), "ranks 0-3 lack device_ip");
    refused(ONE.replace("desk", &"n".repeat(65)), "1 to 64 bytes");
}

#[test]
fn faults_of_version_1_2() {
    all_refused(
        SUPER,
        r#"
        S1D0/super_device_id="" => server_list[1].device[0].super_device_id is empty: write the card's SDID
        S1D0/super_device_id => spod-info`, in quotes (rank 2)
        S1D0/super_device_id="11" => ranks 1 and 2 share super_device_id 11 in super-node "north"
        S2D0/device_ip => rank 3 lacks device_ip, which A3 needs across super-nodes
        S0D0/backup_device_ip="none" => backup_device_ip is "none"
        S0D0/backup_device_port="0" => backup_device_port is "0"
        /super_pod_list=null => super_pod_list is null: give it a value, or remove the key
        /super_pod_list=[] => list the super-nodes, or remove the key
        P1/super_pod_id=7 => super_pod_id is 7: it must be quoted, so write "7"
        P1/super_pod_id="north" => an earlier super-node has that id
        P1S0/server_id="elm" => super_pod_list[1].server_list[0].server_id is "elm": the table's server_list has no such
        P1S0/server_id="ash" => an earlier super-node has that server
        P0/server_list=[{"server_id": "ash"}] => server_id is "birch": no super-node has that server
        P0S1/server_id="cedar"; P1S0/server_id="birch" => "north" has ranks 0, 1 and 3: a super-node's servers must be adjacent
    "#,
    );
}

#[test]
fn faults_of_version_2_0() {
    all_refused(
        LAYERS,
        r#"
        /rank_count=6 => rank_count is 6 and 3 ranks are listed
        /rank_count="3" => rank_count is "3": it must not be quoted in version 2.0, so write 3
        /version=2.0 => it must be quoted, so write "2.0"
        /detour=true => detour is true: write "true" or "false"
        R0/rank_id=1 => rank 1 occurs twice; rank 2 is missing
        R0/device_id=65 => rank_list[0].device_id is 65: write a whole number from 0 to 64 (rank 2)
        R0/device_id=0.5 => device_id is 0.5
        R0/host_port=0 => host_port is 0
        R2/local_id=2 => ranks 0 and 1 share local_id 2 in "frame-a"
        R0/local_id=64 => replaced_local_id is missing
        R0/local_id=64; R0/replaced_local_id=3 => rank 2 replaces local_id 3, still used by rank 1
        R0/local_id=64; R0/replaced_local_id=7; R1/local_id=64; R1/replaced_local_id=8 => only one spare
        R0/level_list=[] => write a list of 1 to 8 entries
        R0/control_plane={"addr_type": "IPV4", "addr": "192.0.2.1"} => control_plane.listen_port is missing
        R0L0/net_layer=1 => level_list[0].net_layer is 1: list a rank's layers in ascending order, from 0
        R0L1/net_layer=0 => level_list[1].net_layer is 0
        R0L1/net_layer=8 => from 0 to 7
        R0L0/net_type="CLOS" => net_type is "CLOS": write "TOPO_FILE_DESC" (rank 2)
        R0L1/net_type="1DMESH" => write "CLOS" or "TOPO_FILE_DESC"
        R0L1/net_type="TOPO_FILE_DESC" => (CLOS with 1 for ranks 0 and 1; TOPO_FILE_DESC with 1 for rank 2)
        R0L1/rank_addr_list=[] => "row" on net_layer 1 differ (CLOS with 0 for rank 2; CLOS with 1 for ranks 0 and 1)
        R0L0/net_instance_id="" => net_instance_id is empty
        R0L1A0/addr_type="IPv4" => write "EID" or "IPV4" or "IPV6"
        R0L1A0/addr_type="IPV6" => write an IPv6 address
        R1L0A0/addr="0a02" => write 32 hexadecimal digits
        R0L1A0/ports=[] => write a list of 1 to 16 entries
        R0L1A0/ports=["0/1", 4] => rank_list[0].level_list[1].rank_addr_list[0].ports[1] is 4
        R0L1A0/plane_id=0 => plane_id is 0: it must be quoted
        R0L1A0/backup_addr=["2001:db8::1"] => backup_addr[0] is "2001:db8::1": write an IPv4 address
        R1L0A0/backup_addr=["192.0.2.1"] => an EID can have no backup
    "#,
    );
}

#[test]
fn faults_of_the_old_form() {
    all_refused(
        PODS,
        r#"
        /group_count="2" => group_count is 2 and 1 group is listed
        G0/instance_count="3" => instance_count is 3 and 2 instances are listed
        G0/device_count="4" => device_count is 4 and 3 devices are listed
        G0I1/pod_name="train-a" => instance_list[1].pod_name is "train-a": that name is taken
        G0I0/pod_name => pod_name is missing
        G0I0/devices/0/device_ip => rank 2 lacks device_ip
        G0I1/devices/0/device_id="6" => ranks 0 and 1 share device_id 6
        /deploy_mode="lab" => para_plane_nic_location is missing: write "device"
    "#,
    );
}
