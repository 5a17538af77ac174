//! The rules that hold between ranks, on every chip.

use super::Version;
use super::member::Member;
use super::report::{Refusal, Report, quoted, ranks};
use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;

/// Checks the ranks, puts them in order, and counts those of each server.
pub fn arrange(mut members: Vec<Member>, version: Version, report: &Report) -> Result<Vec<Member>, Refusal> {
    members.sort_by_key(|member| member.rank);
    numbering(&members, report);
    report.verdict()?;
    if version != Version::V2_0 {
        placement(&members, report);
        network(&members, report);
        report.verdict()?;
    }
    let mut counts = HashMap::new();
    let places = Vec::from_iter(
        members
            .iter()
            .map(|member| *counts.entry(member.server_id()).and_modify(|last| *last += 1).or_insert(0)),
    );
    let sizes = Vec::from_iter(members.iter().map(|member| counts[member.server_id()] + 1));
    for (member, place) in members.iter_mut().zip(places.into_iter().zip(sizes)) {
        (member.local_rank, member.local_size) = place;
    }
    Ok(members)
}

fn grouped<'a, K: Ord>(pairs: impl Iterator<Item = (K, &'a Member)>) -> BTreeMap<K, Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    pairs.for_each(|(key, member)| groups.entry(key).or_default().push(member.rank));
    groups
}

/// The keys that occur more than once, each with the ranks that have it.
pub fn shared<'a, K: Ord>(pairs: impl Iterator<Item = (K, &'a Member)>) -> impl Iterator<Item = (K, String)> {
    grouped(pairs)
        .into_iter()
        .filter(|(_, owners)| owners.len() > 1)
        .map(|(key, owners)| (key, ranks(owners)))
}

/// The ranks that are `such`, followed by a verb that agrees with them. `None` if there are none.
fn those(members: &[Member], such: impl Fn(&Member) -> bool, [one, many]: [&str; 2]) -> Option<String> {
    let found = Vec::from_iter(members.iter().filter(|member| such(member)).map(Member::rank));
    let verb = if found.len() == 1 { one } else { many };
    (!found.is_empty()).then(|| format!("{} {verb}", ranks(found)))
}

fn numbering(members: &[Member], report: &Report) {
    let size = members.len();
    let mut uses = vec![0; size.max(members.last().map_or(0, |last| last.rank + 1))];
    members.iter().for_each(|member| uses[member.rank] += 1);
    let twice = if uses.iter().all(|uses| *uses <= 2) { "twice" } else { "more than once" };
    let mut findings = Vec::new();
    let mut find = |such: &dyn Fn(usize) -> bool, [one, many]: [&str; 2], state: &str| {
        let found = Vec::from_iter((0..uses.len()).filter(|rank| such(*rank)));
        let verb = if found.len() == 1 { one } else { many };
        findings.extend((!found.is_empty()).then(|| format!("{} {verb} {state}", ranks(found))));
    };
    find(&|rank| uses[rank] > 1, ["occurs", "occur"], twice);
    find(&|rank| rank < size && uses[rank] == 0, ["is", "are"], "missing");
    find(&|rank| rank >= size && uses[rank] > 0, ["is", "are"], "too high");
    if findings.is_empty() {
        return;
    }
    let faulty = members.iter().filter(|member| uses[member.rank] > 1 || member.rank >= size);
    let servers = grouped(faulty.map(|member| (member.server_id(), member)));
    let mut names = Vec::from_iter(servers.keys().take(4).map(|server| quoted(server)));
    names.extend((servers.len() > 4).then(|| format!("{} more", servers.len() - 4)));
    let cure = format!("use each rank_id from 0 to {} once (look at {})", size - 1, names.join(", "));
    report.add(findings.join("; "), &cure);
}

fn placement(members: &[Member], report: &Report) {
    let scattered = |owners: &[usize]| owners[owners.len() - 1] - owners[0] >= owners.len();
    for (server, owners) in grouped(members.iter().map(|member| (member.server_id(), member))) {
        if scattered(&owners) {
            let finding = format!("server {} has {}", quoted(server), ranks(owners));
            report.add(finding, "a server's ranks must be consecutive, so change their rank_id");
        }
    }
    for (pod, owners) in grouped(members.iter().filter_map(|member| Some((member.super_pod_id()?, member)))) {
        if scattered(&owners) {
            let finding = format!("super-node {} has {}", quoted(pod), ranks(owners));
            report.add(finding, "a super-node's servers must be adjacent, so give them consecutive ranks");
        }
    }
    for ((server, device), owners) in shared(members.iter().map(|m| ((m.server_id(), m.device), m))) {
        let finding = format!("{owners} share device_id {device} on server {}", quoted(server));
        report.add(finding, "give each rank a card of its own");
    }
    for ((pod, id), owners) in
        shared(members.iter().filter_map(|m| Some(((m.super_pod_id()?, m.super_device_id?), m))))
    {
        let finding = format!("{owners} share super_device_id {id} in super-node {}", quoted(pod));
        report.add(finding, "write each card's SDID, from `npu-smi info -t spod-info`");
    }
}

fn network(members: &[Member], report: &Report) {
    let [first, .., last] = members else { return };
    for (ip, owners) in shared(members.iter().flat_map(|m| m.device_ips.iter().map(move |ip| (ip, m)))) {
        report.add(
            format_args!("device_ip {ip} is repeated, in {owners}"),
            "write each card's own, from /etc/hccn.conf",
        );
    }
    let count = |member: &Member| member.device_ips.len().max(1);
    if let Some(odd) = those(members, |member| count(member) != count(first), ["has", "have"]) {
        let finding =
            format!("{odd} another number of addresses in device_ip than rank 0's {}", count(first));
        report.add(finding, "give every rank the same number");
    }
    // With these, HCCL takes the hosts' network for the cards'. A2 wants a device_ip even then.
    let hosted = (first.server.host_ip.is_some() && first.device_ips.is_empty())
        || members.iter().any(|member| member.uses_host_network);
    if hosted && let Some(odd) = those(members, |member| member.server.host_ip.is_none(), ["lacks", "lack"]) {
        let finding = format!(
            "{odd} host_ip, which all need if rank 0 has that and no device_ip, or a net_position is \"host\""
        );
        report.add(finding, "add it to their servers");
    }
    // Ranks are consecutive by server and super-node, so the first and the last differ if any do.
    if first.server.id == last.server.id {
        return;
    }
    let partly = members.iter().any(|member| !member.device_ips.is_empty() && !member.uses_host_network);
    match first.super_pod_id() {
        Some(_) if first.super_pod_id() != last.super_pod_id() => {
            need_device_ips(members, "A3 needs across super-nodes", report);
        }
        None if partly || !hosted => {
            need_device_ips(members, "A2 needs across servers, as does A3 outside a super-node", report);
        }
        _ => {}
    }
    one_family(members, "device_ip", |member| &member.device_ips, report);
    one_family(members, "host_ip", |member| member.server.host_ip.as_slice(), report);
}

fn one_family(members: &[Member], key: &str, addresses: fn(&Member) -> &[IpAddr], report: &Report) {
    let having =
        |family: fn(&IpAddr) -> bool| those(members, |m| addresses(m).iter().any(family), ["has", "have"]);
    if let (Some(four), Some(six)) = (having(IpAddr::is_ipv4), having(IpAddr::is_ipv6)) {
        report.add(format_args!("{four} an IPv4 {key}, and {six} an IPv6 one"), "use one family for all");
    }
}

pub fn need_device_ips(members: &[Member], why: &str, report: &Report) {
    if let Some(lacking) = those(members, |member| member.device_ips.is_empty(), ["lacks", "lack"]) {
        report.add(
            format_args!("{lacking} device_ip, which {why}"),
            "write each card's address_<device_id> from its server's /etc/hccn.conf, or if there is none, set \
             the card's network up with hccn_tool",
        );
    }
}
