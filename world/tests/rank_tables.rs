//! Rank tables. Faulty ones are the fixtures with an edit or two.

use acl::Chip;
use ascend_world::rank_table::{Member, RankTable, Version};
use ascend_world::{Error, ErrorKind};
use serde_json::{Value, json};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

#[path = "tables/faults.rs"]
mod faults;
#[path = "tables/files.rs"]
mod files;
#[path = "tables/limits.rs"]
mod limits;

const ONE: &str = include_str!("tables/one-server.json");
const TWO: &str = include_str!("tables/two-servers.json");
const UNEVEN: &str = include_str!("tables/uneven.json");
const SUPER: &str = include_str!("tables/super-nodes.json");
const LAYERS: &str = include_str!("tables/layers.json");
const PODS: &str = include_str!("tables/pods.json");
const ALL: [&str; 6] = [ONE, TWO, UNEVEN, SUPER, LAYERS, PODS];

/// Applies edits with `;` between them: `/path=JSON` sets a value, and `/path` removes it.
fn edited(table: &str, edits: &str) -> String {
    let mut table: Value = serde_json::from_str(table).unwrap();
    for edit in edits.split(';').map(str::trim).filter(|edit| !edit.is_empty()) {
        let (path, value) = edit.split_once('=').map_or((edit, None), |(path, value)| (path, Some(value)));
        let (parent, key) = path.rsplit_once('/').unwrap();
        let parent = table.pointer_mut(parent).expect(edit).as_object_mut().expect(edit);
        match value {
            Some(value) => drop(parent.insert(key.into(), serde_json::from_str(value).expect(edit))),
            None => drop(parent.remove(key).expect(edit)),
        }
    }
    table.to_string()
}

fn table(text: &str) -> RankTable {
    RankTable::parse(text).unwrap()
}

fn each<T>(table: &RankTable, field: impl Fn(&Member) -> T) -> Vec<T> {
    table.ranks().iter().map(field).collect()
}

/// Server/card, then local rank/local size, then host address.
fn places(table: &RankTable) -> Vec<String> {
    assert_eq!(each(table, Member::rank), Vec::from_iter(0..table.size()));
    each(table, |member| {
        let host = member.host_address().map_or("-".into(), |address| address.to_string());
        format!(
            "{}/{} {}/{} {host}",
            member.server_id(),
            member.physical_id(),
            member.local_rank(),
            member.local_size()
        )
    })
}

#[track_caller]
fn says(error: Error, kind: ErrorKind, words: &str) {
    assert!(
        error.kind() == kind && error.to_string().contains(words),
        "{:?}: {error}\nlacks: {words}",
        error.kind()
    );
}

#[track_caller]
fn refused(bytes: impl AsRef<[u8]>, words: &str) {
    says(RankTable::parse(bytes).expect_err(words), ErrorKind::InvalidArgument, words);
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn one_server_needs_no_addresses() {
    let table = table(ONE);
    assert_eq!(places(&table), ["desk/5 0/3 -", "desk/6 1/3 -", "desk/7 2/3 -"]);
    assert_eq!(
        (table.version(), table.rank(2).unwrap().device_ip(), table.rank(3)),
        (Version::V1_0, None, None)
    );
}

#[test]
fn ranks_come_in_order_however_they_are_listed() {
    assert_eq!(
        places(&table(TWO)),
        [
            "192.0.2.101/0 0/2 203.0.113.5",
            "192.0.2.101/4 1/2 203.0.113.5",
            "192.0.2.102/3 0/2 192.0.2.102",
            "192.0.2.102/1 1/2 192.0.2.102"
        ]
    );
}

#[test]
fn servers_may_be_uneven_and_have_ports() {
    let table = table(UNEVEN);
    assert_eq!(
        places(&table),
        ["small/2 0/1 192.0.2.111", "large/0 0/2 203.0.113.6", "large/1 1/2 203.0.113.6"]
    );
    assert_eq!(each(&table, Member::device_port), [Some(18000), None, None]);
    assert_eq!(each(&table, Member::host_port), [Some(18500), Some(18501), None]);
    assert_eq!(table.ranks()[2].device_ip(), Some("2001:db8:b::11".parse().unwrap()));
}

#[test]
fn super_nodes_hold_servers() {
    let table = table(SUPER);
    assert_eq!(places(&table), ["ash/14 0/2 -", "ash/15 1/2 -", "birch/0 0/1 -", "cedar/0 0/1 -"]);
    let pods = each(&table, |m| format!("{} {}", m.super_pod_id().unwrap(), m.super_device_id().unwrap()));
    assert_eq!(pods, ["north 10", "north 11", "north 20", "south 10"]);
    assert_eq!(table.version(), Version::V1_2);
}

#[test]
fn the_950s_server_is_its_instance_on_layer_0() {
    let table = table(LAYERS);
    assert_eq!(places(&table), ["frame-a/2 0/2 -", "frame-a/3 1/2 -", "frame-b/0 0/1 -"]);
    assert_eq!((table.version(), table.ranks()[0].device_port()), (Version::V2_0, Some(18000)));
}

#[test]
fn the_old_form_is_numbered_by_server_as_text_then_by_card() {
    let old = table(PODS);
    assert_eq!(
        places(&old),
        ["192.0.2.100/6 0/2 192.0.2.100", "192.0.2.100/7 1/2 192.0.2.100", "192.0.2.99/0 0/1 192.0.2.99"]
    );
    let pod = |name| Vec::from_iter(old.pod(name).map(Member::rank));
    assert_eq!([pod("train-b"), pod("train-a"), pod("other")], [vec![0, 1], vec![2], vec![]]);
    assert_eq!(old.version(), Version::Unversioned);

    let instance =
        |rank, card| json!({"rank_id": rank, "server_id": "lab", "devices": [{"device_id": card}]});
    let numbered = json!({"status": "completed", "deploy_mode": "lab", "para_plane_nic_location": "device", "group_count": "1",
        "group_list": [{"group_name": "", "instance_count": "2", "device_num": "2", "server_num": "1",
            "instance_list": [instance("1", "0"), instance("0", "1")]}]});
    assert_eq!(places(&table(&numbered.to_string())), ["lab/1 0/2 -", "lab/0 1/2 -"]);
}

#[test]
fn layouts_and_encodings_read_the_same() {
    for text in ALL {
        let windows = text.replace('\n', "\r\n");
        let layouts = [
            format!("\u{FEFF}{windows}").into_bytes(),
            utf16(&windows, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            text.replace("  ", "\t").replace('\n', "\r").into_bytes(),
            text.replace("_id", "\\u005fid").into_bytes(),
            // Minified, with sorted keys.
            edited(text, r#"/note={"by": ["机房 🚀", 1.5, null, true]}"#).into_bytes(),
        ];
        for bytes in layouts {
            assert_eq!(RankTable::parse(bytes).unwrap().ranks(), table(text).ranks());
        }
    }
}

#[test]
fn what_hccl_lets_pass_passes() {
    let cases = [
        (
            ONE,
            r#"/server_count; /server_list/0/device/0/device_id=" 05"; /server_list/0/device/1/rank_id="+1""#,
        ),
        (
            ONE,
            r#"/server_list/0/device/0/device_ip=""; /server_list/0/container_ip=7; /server_list/0/host_ip="0.0.0.0""#,
        ),
        (ONE, r#"/server_list/0/device/0/super_device_id=""; /super_pod_list=[]"#),
        (UNEVEN, r#"/server_list/0/device/0/device_ip="2001:db8:a::2%eth2""#),
        (TWO, r#"/server_list/0/device/0/device_ip="198.51.100.201,""#),
        (SUPER, "/super_pod_list; /server_list/0/device/0/super_device_id"),
        (
            LAYERS,
            r#"/rank_count=3.0; /status="completed"; /detour="true"; /rank_list/0/local_id=64; /rank_list/0/replaced_local_id=9"#,
        ),
    ];
    for (text, edits) in cases {
        assert_eq!(places(&table(&edited(text, edits))), places(&table(text)), "{edits}");
    }
}

#[test]
fn each_chip_takes_its_versions() {
    let takers = [(TWO, "A2 A3"), (PODS, "A2 A3"), (SUPER, "A3"), (LAYERS, "950")];
    for (text, takers) in takers {
        for (chip, name) in [(Chip::A2, "A2"), (Chip::A3, "A3"), (Chip::Ascend950, "950")] {
            match table(text).for_hccl(Some(chip), 0) {
                Ok(_) => assert!(takers.contains(name)),
                Err(error) if takers.contains(name) => panic!("{error}"),
                Err(error) => says(error, ErrorKind::InvalidArgument, &format!("{name} takes")),
            }
        }
    }
    says(
        table(ONE).for_hccl(None, 3).unwrap_err(),
        ErrorKind::InvalidArgument,
        "no rank 3: give a rank from 0 to 2",
    );
}

/// One super-node of three servers, with no `device_ip`.
fn one_super_node() -> String {
    let pods = r#"/super_pod_list=[{"super_pod_id": "0", "server_list": [{"server_id": "ash"}, {"server_id": "birch"}, {"server_id": "cedar"}]}]"#;
    edited(
        &SUPER.replace("\"device_ip", "\"was"),
        &format!(r#"{pods}; /server_list/2/device/0/super_device_id="30""#),
    )
}

#[test]
fn only_a3_does_without_card_addresses_across_servers() {
    table(&one_super_node()).check(Chip::A3).unwrap();
    let hosted = table(&UNEVEN.replace("device_ip", "was"));
    hosted.check(Chip::A3).unwrap();
    says(
        hosted.check(Chip::A2).unwrap_err(),
        ErrorKind::InvalidArgument,
        "ranks 0-2 lack device_ip, which A2 needs",
    );
}
