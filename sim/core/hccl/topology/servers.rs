//! The network of A2 and A3: servers, super-nodes and the cluster.

use super::descriptions::{Address, DEVICE, EndpointDesc, HCCS, ID, Link, PCIE, ROCE, SIO};
use super::{CLOS, Comm, Layer, MESH, groups};
use crate::machine::{MACHINE, Soc};

const A3_SERVER: i32 = 2;
/// The cards of one A2 mesh. A server of 16 has two.
const MODULE: u32 = 8;

fn server(comm: &Comm, rank: u32) -> u32 {
    comm.cards[rank as usize] / MACHINE.cards_per_server
}

fn pod(comm: &Comm, rank: u32) -> usize {
    comm.super_pods[rank as usize]
}

pub fn layers(comm: &Comm) -> Vec<Layer> {
    let is_a3 = MACHINE.soc == Soc::A3;
    let servers = groups(0..comm.member.size as u32, |rank| Some(server(comm, rank)));
    let (pods, is_one) = (groups(servers.concat(), |rank| Some(pod(comm, rank))), servers.len() == 1);
    let all = (pods.len() > 1).then(|| (CLOS, vec![pods.concat()]));
    let layers =
        [Some((if is_a3 { A3_SERVER } else { MESH }, servers)), (!is_one).then_some((CLOS, pods)), all];
    layers
        .into_iter()
        .flatten()
        .zip(0..)
        .map(|((kind, instances), number)| Layer { number, kind, instances })
        .collect()
}

/// The vendor makes the others from the RoCE one, so an `ID` holds the start of the IP address.
pub fn endpoints(comm: &Comm, rank: u32) -> Vec<EndpointDesc> {
    let (card, listed, is_a3) = (comm.cards[rank as usize], comm.graph.listed(rank), MACHINE.soc == Soc::A3);
    let [.., high, low] = card.to_be_bytes();
    let made_up = [Address::ip([10, 1, high, low].into())];
    let addresses = listed.map(|it| &*it.addresses).filter(|it| !it.is_empty()).unwrap_or(&made_up);
    let index =
        |layer: usize| super::graph(comm).get(layer).and_then(|it| it.index_of(rank)).unwrap_or(0) as u32;
    let super_device = listed.map_or(is_a3.then_some(card), |it| it.super_device).unwrap_or(!0);
    let of_address = |&address: &Address| {
        [ROCE, HCCS, PCIE].into_iter().take(if is_a3 { 2 } else { 3 }).map(move |protocol| {
            let mut endpoint = EndpointDesc::new(protocol, address, DEVICE);
            endpoint.address.kind = if protocol == ROCE { address.kind } else { ID };
            endpoint.place = [card, super_device, index(0), index(1)];
            endpoint
        })
    };
    addresses.iter().flat_map(of_address).collect()
}

/// It does not ask whether the layer exists.
pub fn protocol(comm: &Comm, layer: u32, from: u32, to: u32) -> Option<i32> {
    let [a, b] = [from, to].map(|rank| comm.cards[rank as usize] % MACHINE.cards_per_server);
    let (is_near, is_a3) = (server(comm, from) == server(comm, to), MACHINE.soc == Soc::A3);
    match (layer, is_near, is_a3) {
        (0, true, true) => Some(if a ^ b == 1 { SIO } else { HCCS }),
        (0, true, false) if MACHINE.cards_per_server <= 2 * MODULE && a / MODULE != b / MODULE => {
            (from % MODULE == to % MODULE).then_some(PCIE)
        }
        (0, true, false) => Some(HCCS),
        (1, _, true) => (pod(comm, from) == pod(comm, to)).then_some(HCCS),
        (1, false, false) => Some(ROCE),
        (2, false, true) => (pod(comm, from) != pod(comm, to)).then_some(ROCE),
        _ => None,
    }
}

pub fn links(comm: &Comm, layer: u32, from: u32, to: u32) -> Vec<Link> {
    let Some(protocol) = protocol(comm, layer, from, to) else { return Vec::new() };
    let [sources, destinations] = [from, to].map(|rank| {
        let mut ends = endpoints(comm, rank);
        ends.retain(|end| end.protocol == if protocol == SIO { HCCS } else { protocol });
        if MACHINE.release >= 900 {
            ends.iter_mut().for_each(|end| end.protocol = protocol);
        }
        ends
    });
    sources.iter().flat_map(|from| destinations.iter().map(|to| Link::new(protocol, *from, *to))).collect()
}

/// This rank's endpoints whose protocol leads to a member of the instance. Above layer 0 any id means its own.
pub fn endpoints_towards(comm: &Comm, layer: &Layer, instance: u32) -> Vec<EndpointDesc> {
    let (own, Some(named)) = (comm.member.rank as u32, layer.instances.get(instance as usize)) else {
        return Vec::new();
    };
    let members = if layer.number == 0 { named } else { layer.around(own) };
    let leads = |end: &EndpointDesc| {
        members
            .iter()
            .any(|&peer| peer != own && protocol(comm, layer.number, own, peer) == Some(end.protocol))
    };
    endpoints(comm, own).into_iter().filter(leads).collect()
}
