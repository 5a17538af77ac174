//! The rank tables of A2 and A3, whose numbers are strings.

use super::{Rank, short};
use crate::hccl::topology::{Address, Listed};
use crate::hccl::{NOT_FOUND, PARA, twins};
use crate::init::json::Value;
use crate::machine::{MACHINE, Soc};
use crate::status::{Status, failure};
use std::net::IpAddr;

fn address(text: &str) -> Status<IpAddr> {
    text.parse().map_err(|_| failure(PARA, format!("{:?} in the rank table is not an address", short(text))))
}

fn check_count(object: &Value, key: &str, listed: usize) -> Status {
    let count = object.quoted(key)?;
    require!(count as usize == listed && listed > 0, PARA, "{key} is {count}, and {listed} are listed");
    Ok(())
}

fn device_id(device: &Value) -> Status<u32> {
    let id = device.quoted("device_id")?;
    require!(id < MACHINE.cards.max(32), PARA, "no server has a device {id}");
    Ok(id)
}

/// Numbers each rank's super-node.
fn super_pods(pods: &[Value], ranks: &mut [Rank]) -> Status {
    let mut members = Vec::new();
    for (index, pod) in pods.iter().enumerate() {
        pod.text("super_pod_id")?;
        for server in pod.list("server_list")? {
            let id = server.text("server_id")?;
            require!(
                ranks.iter().any(|rank| rank.server == id),
                NOT_FOUND,
                "server {:?} is only in a super-node",
                short(id)
            );
            require!(
                members.iter().all(|(other, _)| *other != id),
                PARA,
                "server {id:?} is in two super-nodes"
            );
            members.push((id, index));
        }
    }
    let mut places = Vec::new();
    for rank in ranks {
        let place = members
            .iter()
            .find(|(id, _)| *id == rank.server)
            .map(|(_, pod)| *pod)
            .zip(rank.listed.super_device);
        let place =
            place.ok_or_else(|| failure(PARA, format!("rank {} has no place in a super-node", rank.id)))?;
        rank.super_pod = place.0;
        places.push(place);
    }
    require!(twins(&places).is_none(), PARA, "a super_device_id occurs twice in a super-node");
    Ok(())
}

/// Versions 1.0 and 1.2.
pub fn server_list(table: &Value, has_super_pods: bool) -> Status<Vec<Rank>> {
    let servers = table.list("server_list")?;
    table.optional("server_count", |table, key| check_count(table, key, servers.len()))?;
    let (mut ranks, mut ids, mut addresses) = (Vec::new(), Vec::new(), Vec::new());
    for server in servers {
        let id = server.text("server_id")?;
        require!((1..=64).contains(&id.len()), PARA, "a server_id does not have 1 to 64 bytes");
        ids.push(id);
        server.optional("host_ip", Value::text)?.map(address).transpose()?;
        let devices = server.list("device")?;
        require!(!devices.is_empty(), PARA, "server {id:?} has no device");
        for device in devices {
            let mut rank = Rank {
                id: device.quoted("rank_id")?,
                server: id.into(),
                device: device_id(device)?,
                super_pod: 0,
                listed: Listed::default(),
            };
            for key in ["host_port", "device_port"] {
                require!(
                    device.optional(key, Value::quoted)?.is_none_or(|port| port <= 65535),
                    PARA,
                    "a {key} is above 65535"
                );
            }
            match device.optional("device_ip", Value::text)?.filter(|list| !list.is_empty()) {
                Some(list) => {
                    let own = list.split(',').map(address).collect::<Status<Vec<_>>>()?;
                    rank.listed.addresses = own.iter().copied().map(Address::ip).collect();
                    addresses.extend(own);
                }
                None => require!(
                    servers.len() == 1 || MACHINE.soc == Soc::A3,
                    PARA,
                    "rank {} has no device_ip",
                    rank.id
                ),
            }
            if has_super_pods {
                rank.listed.super_device = device.optional("super_device_id", Value::quoted)?;
            }
            ranks.push(rank);
        }
    }
    require!(
        twins(&ids).is_none() && twins(&addresses).is_none(),
        PARA,
        "a server_id or a device_ip occurs twice"
    );
    let is_mixed = addresses.iter().any(|it| it.is_ipv4() != addresses[0].is_ipv4());
    require!(servers.len() == 1 || !is_mixed, PARA, "the devices mix IPv4 and IPv6");
    if has_super_pods
        && MACHINE.soc == Soc::A3
        && let Some(pods) = table.optional("super_pod_list", Value::list)?
    {
        super_pods(pods, &mut ranks)?;
    }
    Ok(ranks)
}

/// The form with no version. Ranks go by server, as text, and then by device. The caller's rank is that of the
/// device that it holds in the pod that its `rank` argument names.
pub fn group_list(table: &Value, pod: &str, holds: impl Fn(u32) -> bool) -> Status<(u32, Vec<Rank>)> {
    table.quoted("group_count")?;
    let (groups, mut devices) = (table.list("group_list")?, Vec::new());
    check_count(table, "group_count", groups.len())?;
    for group in groups {
        let (instances, before) = (group.list("instance_list")?, devices.len());
        check_count(group, "instance_count", instances.len())?;
        for instance in instances {
            let (name, server) = (instance.text("pod_name")?, instance.text("server_id")?);
            for device in instance.list("devices")? {
                device
                    .optional("device_ip", Value::text)?
                    .filter(|it| !it.is_empty())
                    .map(address)
                    .transpose()?;
                devices.push((server, device_id(device)?, name));
            }
        }
        check_count(group, "device_count", devices.len() - before)?;
    }
    devices.sort();
    let mine = devices.iter().position(|&(_, device, name)| name == pod && holds(device));
    let mine = mine
        .ok_or_else(|| failure(PARA, format!("the table has no pod named {pod} with the current device")))?;
    let rank = |((server, device, _), id): ((&str, _, _), _)| Rank {
        id,
        server: server.into(),
        device,
        super_pod: 0,
        listed: Listed::default(),
    };
    Ok((mine as u32, devices.into_iter().zip(0..).map(rank).collect()))
}
