//! The old form: a `group_list` of instances, which are pods or, with a `deploy_mode`, ranks.

use super::fields::Node;
use super::member::{Member, Server};
use super::servers::LAST_DEVICE;
use crate::MOST_RANKS;
use serde_json::json;
use std::collections::HashSet;
use std::sync::Arc;

pub fn read(root: &Node) -> Vec<Member> {
    let numbered = root.get("deploy_mode").value.is_some();
    if numbered {
        root.get("para_plane_nic_location").choice(&["device"]);
    }
    let list = root.get("group_list");
    let groups = list.objects(1..=MOST_RANKS);
    root.get("group_count").counts(groups.len(), "group");
    let (mut members, mut names, mut listed) = (Vec::new(), HashSet::new(), 0);
    let mut unique_name = |node: &Node, key| {
        let node = node.get(key);
        let name = node.text(0..=127)?.to_owned();
        if names.insert((key, name.clone())) {
            Some(name)
        } else {
            node.fault("that name is taken, so change it")
        }
    };
    for group in &groups {
        unique_name(group, "group_name");
        let instance_list = group.get("instance_list");
        let (instances, earlier) = (instance_list.objects(1..=MOST_RANKS), listed);
        group.get("instance_count").counts(instances.len(), "instance");
        for mut instance in instances {
            let rank = if numbered { instance.read_rank() } else { None };
            let pod_name = if numbered { None } else { unique_name(&instance, "pod_name") };
            let id = instance.get("server_id").text(1..=64).unwrap_or_default().into();
            let server = Arc::new(Server { id, pod_name, ..Server::default() });
            for node in instance.get("devices").objects(1..=MOST_RANKS) {
                let device_ips = node.optional("device_ip").map(|ips| ips.addresses()).unwrap_or_default();
                let device = node.get("device_id").number(0..=LAST_DEVICE);
                let member =
                    |device| Member { device_ips, ..Member::new(rank.unwrap_or(0), server.clone(), device) };
                members.extend(device.map(member));
                listed += 1;
            }
            if list.too_many(listed) {
                return members;
            }
        }
        group.get(if numbered { "device_num" } else { "device_count" }).counts(listed - earlier, "device");
    }
    if !numbered {
        members.sort_by(|a, b| (&a.server.id, a.device).cmp(&(&b.server.id, b.device)));
        members.iter_mut().enumerate().for_each(|(rank, member)| member.rank = rank);
    }
    members
}

/// The same ranks as version 1.0.
///
/// In the old form HCCL finds the caller by its `pod_name`, and `HcclCommInitClusterInfo` passes the rank's
/// number as that name. So it could find no rank of a pod with a real name.
pub fn modernize(members: &[Member]) -> String {
    let device = |member: &Member| {
        let ips = Vec::from_iter(member.device_ips.iter().map(ToString::to_string)).join(",");
        json!({"device_id": member.device.to_string(), "device_ip": ips, "rank_id": member.rank.to_string()})
    };
    let servers = Vec::from_iter(members.chunk_by(|a, b| a.server.id == b.server.id).map(
        |ranks| json!({"device": Vec::from_iter(ranks.iter().map(device)), "server_id": ranks[0].server.id}),
    ));
    let count = servers.len().to_string();
    json!({"server_count": count, "server_list": servers, "status": "completed", "version": "1.0"})
        .to_string()
}
