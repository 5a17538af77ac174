//! Versions 1.0 and 1.2: a `server_list`, and in 1.2 a `super_pod_list`.

use super::Version;
use super::fields::{Node, address};
use super::json::Json;
use super::member::{Member, Server};
use crate::MOST_RANKS;
use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::sync::Arc;

/// The last card of an A2 or A3 server.
pub const LAST_DEVICE: u32 = 15;

pub fn read(root: &Node, version: Version) -> Vec<Member> {
    let list = root.get("server_list");
    let servers = list.objects(1..=MOST_RANKS);
    if let Some(count) = root.optional("server_count") {
        count.counts(servers.len(), "server");
    }
    let mut known = HashSet::new();
    let ids = Vec::from_iter(servers.iter().map(|server| {
        let node = server.get("server_id");
        let id = node.text(1..=64)?;
        if known.insert(id) {
            Some(id)
        } else {
            node.fault("an earlier server has that id, so merge or rename them")
        }
    }));
    let pod_list = if version == Version::V1_2 { root.optional("super_pod_list") } else { None };
    let pods = pod_list.as_ref().map(|list| super_pods(list, &known)).unwrap_or_default();
    let (mut members, mut listed) = (Vec::new(), 0);
    for (node, id) in servers.iter().zip(ids) {
        let super_pod = id.and_then(|id| pods.get(id)).cloned();
        if id.is_some() && super_pod.is_none() && !pods.is_empty() {
            node.get("server_id").fault::<()>("no super-node has that server, so add it to super_pod_list");
        }
        let id = id.unwrap_or_default().into();
        let (host_ip, container_ip) = (host_ip(node), container_ip(node));
        let server = Arc::new(Server { id, host_ip, container_ip, super_pod, pod_name: None });
        let devices = node.get("device");
        let devices = devices.list(1..=MOST_RANKS);
        listed += devices.len();
        if list.too_many(listed) {
            break;
        }
        members.extend(devices.filter_map(|device| member(device.object()?, &server, version)));
    }
    members
}

fn host_ip(server: &Node) -> Option<IpAddr> {
    let node = server.optional("host_ip")?;
    let address = address(node.any_text()?).or_else(|| node.fault("write an IP address, or remove the key"));
    address.filter(|address| !address.is_unspecified())
}

/// HCCL does not read it, so it cannot be at fault.
fn container_ip(server: &Node) -> Option<IpAddr> {
    let Json::Text(text) = server.get("container_ip").value? else { return None };
    address(text.trim()).filter(|address| !address.is_unspecified())
}

fn member(mut node: Node, server: &Arc<Server>, version: Version) -> Option<Member> {
    let rank = node.read_rank();
    let device = node.get("device_id").number(0..=LAST_DEVICE);
    let mut member = Member::new(rank.unwrap_or(0), server.clone(), device.unwrap_or(0));
    member.device_ips = node.optional("device_ip").map(|ips| ips.addresses()).unwrap_or_default();
    (member.device_port, member.host_port) = (node.port("device_port"), node.port("host_port"));
    if member.device_port.is_some() {
        node.port("device_vnic_port");
    }
    let [position, _] = ["net_position", "net_protocol"].map(|key| node.optional(key)?.any_text());
    member.uses_host_network = position == Some("host");
    if version == Version::V1_2 {
        let id = node.get("super_device_id");
        member.super_device_id = match id.value {
            None if server.super_pod.is_none() => None,
            Some(value) if *value != Json::Text("".into()) => id.number(0..=u32::MAX - 1),
            _ => id.fault("write the card's SDID, from `npu-smi info -t spod-info`, in quotes"),
        };
        if node.optional("backup_device_ip").is_some_and(|ips| !ips.addresses().is_empty()) {
            node.port("backup_device_port");
        }
    }
    rank.and(device).map(|_| member)
}

/// Each server's super-node.
fn super_pods(list: &Node, servers: &HashSet<&str>) -> HashMap<String, String> {
    let (mut pods, mut ids) = (HashMap::new(), HashSet::new());
    if matches!(list.value, Some(Json::List(pods)) if pods.is_empty()) {
        list.fault::<()>("list the super-nodes, or remove the key");
        return pods;
    }
    for pod in list.objects(1..=MOST_RANKS) {
        let node = pod.get("super_pod_id");
        let id = node.text(1..=127).map(str::to_owned);
        if id.clone().is_some_and(|id| !ids.insert(id)) {
            node.fault::<()>("an earlier super-node has that id, so merge or rename them");
        }
        for server in pod.get("server_list").objects(1..=MOST_RANKS) {
            let node = server.get("server_id");
            let Some(server) = node.text(1..=64) else { continue };
            let id = id.clone().unwrap_or_default();
            if !servers.contains(server) {
                node.fault::<()>("the table's server_list has no such server, so correct or remove it");
            } else if pods.insert(server.to_owned(), id.clone()).is_some_and(|earlier| earlier != id) {
                node.fault::<()>("an earlier super-node has that server, so remove it from one");
            }
        }
    }
    pods
}
