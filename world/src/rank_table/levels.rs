//! Version 2.0: a `rank_list`, with each rank's addresses on each layer of the network.

use super::fields::Node;
use super::member::{Member, Server};
use super::report::{quoted, ranks};
use super::rules::shared;
use crate::MOST_RANKS;
use std::collections::BTreeMap;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::sync::Arc;

/// The `local_id` of a spare card, which stands in for its `replaced_local_id`.
const SPARE: u32 = 64;

/// The ranks of each instance of each layer, by their `net_type` and number of addresses there.
type Instances = BTreeMap<(u32, String), BTreeMap<(&'static str, usize), Vec<usize>>>;

pub fn read(root: &Node) -> Vec<Member> {
    if let Some(detour) = root.optional("detour") {
        detour.choice(&["true", "false", ""]);
    }
    let list = root.get("rank_list");
    let entries = list.objects(1..=MOST_RANKS);
    root.get("rank_count").counts(entries.len(), "rank");
    let (mut members, mut slots, mut instances) = (Vec::new(), Vec::new(), Instances::new());
    for mut node in entries {
        let rank = node.read_rank();
        let local = node.get("local_id").number(0..=SPARE);
        let slot =
            if local == Some(SPARE) { node.get("replaced_local_id").number(0..=SPARE - 1) } else { local };
        let device = node.get("device_id").number(0..=64);
        let (device_port, host_port) = (node.port("device_port"), node.port("host_port"));
        let server = levels(&node, rank, &mut instances);
        if let Some(plane) = node.optional("control_plane").and_then(Node::object) {
            address(&plane);
            plane.get("listen_port").number(1..=65536);
        }
        let (Some(rank), Some(slot), Some(device), Some(id)) = (rank, slot, device, server) else { continue };
        let server = Arc::new(Server { id, ..Server::default() });
        members.push(Member { device_port, host_port, ..Member::new(rank, server, device) });
        slots.push((slot, local == Some(SPARE)));
    }
    check_slots(root, &members, &slots);
    for ((layer, id), shapes) in instances.into_iter().filter(|(_, shapes)| shapes.len() > 1) {
        let shapes = shapes
            .into_iter()
            .take(4)
            .map(|((kind, count), owners)| format!("{kind} with {count} for {}", ranks(owners)));
        let (id, shapes) = (quoted(&id), Vec::from_iter(shapes).join("; "));
        root.report.add(
            format_args!("the ranks of {id} on net_layer {layer} differ ({shapes})"),
            "give them the same net_type, and the same number of entries in rank_addr_list",
        );
    }
    members
}

fn check_slots(root: &Node, members: &[Member], slots: &[(u32, bool)]) {
    let placed = || members.iter().zip(slots);
    for ((server, slot), owners) in
        shared(placed().map(|(member, (slot, _))| ((&member.server.id, slot), member)))
    {
        let finding = format!("{owners} share local_id {slot} in {}", quoted(server));
        root.report.add(finding, "give each card of a layer 0 instance its own local_id");
    }
    let spares = Vec::from_iter(placed().filter(|(_, (_, spare))| *spare));
    match spares[..] {
        [] => {}
        [(spare, (slot, _))] => {
            // HCCL looks for the replaced card in the whole table, not only on the spare's server.
            let users = placed().filter(|(_, other)| **other == (*slot, false));
            let users = Vec::from_iter(users.map(|(member, _)| member.rank));
            if !users.is_empty() {
                let finding =
                    format!("rank {} replaces local_id {slot}, still used by {}", spare.rank, ranks(users));
                root.report.add(finding, "correct its replaced_local_id");
            }
        }
        _ => {
            let spares = ranks(spares.iter().map(|(member, _)| member.rank));
            root.report
                .add(format_args!("{spares} have local_id {SPARE}"), "a table may have only one spare card");
        }
    }
}

/// Checks a rank's `level_list`, and gives its instance on layer 0.
fn levels(node: &Node, rank: Option<usize>, instances: &mut Instances) -> Option<String> {
    let (mut server, mut previous) = (None, None);
    for (index, level) in node.get("level_list").objects(1..=8).iter().enumerate() {
        let number = level.get("net_layer");
        let layer = number.number(0..=7);
        if layer.is_some_and(|layer| if index == 0 { layer != 0 } else { Some(layer) <= previous }) {
            number.fault::<()>("list a rank's layers in ascending order, from 0");
        }
        previous = layer;
        let id = level.get("net_instance_id").text(1..=1024).map(str::to_owned);
        let kind = match level.get("net_type") {
            kind if layer == Some(0) => kind.choice(&["TOPO_FILE_DESC"]),
            kind if kind.value.is_some() => kind.choice(&["CLOS", "TOPO_FILE_DESC"]),
            _ => Some("CLOS"),
        };
        level.optional("net_attr").and_then(|attribute| attribute.any_text());
        let list = level.get("rank_addr_list");
        let addresses = list.objects(0..=24);
        addresses.iter().for_each(check_entry);
        if index == 0 {
            server.clone_from(&id);
        }
        if let (Some(layer), Some(id), Some(kind), Some(rank)) = (layer, id, kind, rank) {
            instances.entry((layer, id)).or_default().entry((kind, addresses.len())).or_default().push(rank);
        }
    }
    server
}

fn check_entry(entry: &Node) {
    let kind = address(entry);
    entry.optional("plane_id").and_then(|plane| plane.text(0..=1024));
    for port in entry.get("ports").list(1..=16) {
        port.text(1..=32);
    }
    let (Some(kind), Some(backups)) = (kind, entry.optional("backup_addr")) else { return };
    for backup in backups.list(0..=16) {
        if kind == "EID" {
            backup.fault("an EID can have no backup, so remove it")
        } else {
            spelling(&backup, kind)
        };
    }
}

/// Checks `addr` against `addr_type`, and gives that type.
fn address(entry: &Node) -> Option<&'static str> {
    let kind = entry.get("addr_type").choice(&["EID", "IPV4", "IPV6"])?;
    spelling(&entry.get("addr"), kind);
    Some(kind)
}

fn spelling(node: &Node, kind: &str) -> Option<()> {
    let text = node.text(1..=256)?;
    let (valid, form) = match kind {
        "IPV4" => (text.parse::<Ipv4Addr>().is_ok(), "an IPv4 address"),
        "IPV6" => (text.parse::<Ipv6Addr>().is_ok(), "an IPv6 address"),
        _ => (text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit()), "32 hexadecimal digits"),
    };
    if valid { Some(()) } else { node.fault(format_args!("write {form}, since addr_type is {kind}")) }
}
