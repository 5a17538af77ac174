//! The network of the 950.
//!
//! The vendor reads it from the rank table and the driver's topology file. Here layer 0 is a mesh with UB_CTP and
//! UB_MEM, and the others are switched: RoCE between hosts' cards, and otherwise UB_CTP.

use super::descriptions::{Address, DEVICE, EID, EndpointDesc, HOST, Link, ROCE, UB_CTP, UB_MEM};
use super::{CLOS, Comm, Layer, groups};
use crate::machine::MACHINE;
use std::collections::BTreeSet;

/// The type of a layer that the topology file describes.
const CUSTOM: i32 = 5;
const MARK: u32 = 0x544F_504F;

/// A rank's place in a layer.
#[derive(Clone, Hash)]
pub struct Level {
    pub layer: u32,
    pub instance: String,
    pub is_clos: bool,
    pub interfaces: Vec<Interface>,
}

#[derive(Clone, Hash)]
pub struct Interface {
    pub address: Address,
    pub plane: String,
    pub is_host: bool,
    pub die: u32,
    pub ports: u32,
}

/// Without a table: an address for each other card of the server, and with several servers two planes on layer 1
/// and the host's card on layer 3.
fn made_up(card: u32, layer: u32) -> Option<Level> {
    let ([.., high, low], per_server) = (card.to_be_bytes(), MACHINE.cards_per_server);
    let on_device = |index: u32, die: u32, ports| {
        let eid = 0x10_0000_dfdf_0000_0000 | u128::from(layer << 28 | index << 16 | card);
        let address = Address::new(EID, &eid.to_be_bytes());
        Interface { address, plane: die.to_string(), is_host: false, die, ports }
    };
    let interfaces = match layer {
        0 => (1..per_server.min(25)).map(|index| on_device(index, 1, 1)).collect(),
        _ if MACHINE.cards <= per_server => return None,
        1 => vec![on_device(0, 0, 4), on_device(1, 1, 2)],
        3 => vec![Interface {
            address: Address::ip([10, 3, high, low].into()),
            is_host: true,
            ..on_device(0, 0, 1)
        }],
        _ => return None,
    };
    let instance = if layer == 0 { (card / per_server).to_string() } else { String::new() };
    Some(Level { layer, instance, is_clos: layer > 0, interfaces })
}

fn level(comm: &Comm, rank: u32, layer: u32) -> Option<Level> {
    match comm.graph.listed(rank) {
        Some(listed) => listed.levels.iter().find(|level| level.layer == layer).cloned(),
        None => made_up(*comm.cards.get(rank as usize)?, layer),
    }
}

/// Those that hold this rank.
pub fn layers(comm: &Comm) -> Vec<Layer> {
    let layer = |number| {
        let kind = if level(comm, comm.member.rank as u32, number)?.is_clos { CLOS } else { CUSTOM };
        let instances = groups(0..comm.member.size as u32, |rank| Some(level(comm, rank, number)?.instance));
        Some(Layer { number, kind, instances })
    };
    (0..8).filter_map(layer).collect()
}

fn describe(layer: u32, interface: &Interface) -> Vec<EndpointDesc> {
    let (protocols, location): (&[i32], _) = match layer {
        _ if interface.is_host => (&[ROCE], HOST),
        0 => (&[UB_CTP, UB_MEM], DEVICE),
        _ => (&[UB_CTP], DEVICE),
    };
    let describe = |&protocol| {
        let mut endpoint = EndpointDesc::new(protocol, interface.address, location);
        if MACHINE.release >= 902 {
            endpoint.mark = [MARK, layer, 0];
        }
        endpoint
    };
    protocols.iter().map(describe).collect()
}

/// The interfaces that join two ranks.
fn pairs(comm: &Comm, layer: u32, from: u32, to: u32) -> Option<Vec<[Interface; 2]>> {
    let (source, destination) = (level(comm, from, layer)?, level(comm, to, layer)?);
    (source.instance == destination.instance).then_some(())?;
    if layer == 0 {
        // A card's n-th address leads to the n-th of the others.
        let [a, b] = [from, to].map(|rank| (comm.cards[rank as usize] % MACHINE.cards_per_server) as usize);
        let pick = |level: &Level, own: usize, other: usize| {
            let index = (other - usize::from(other > own)).checked_rem(level.interfaces.len())?;
            Some(level.interfaces[index].clone())
        };
        return (from != to).then_some(vec![[pick(&source, a, b)?, pick(&destination, b, a)?]]);
    }
    let planes: BTreeSet<_> = source.interfaces.iter().map(|it| &it.plane).collect();
    let pick =
        |level: &Level, plane: &String| level.interfaces.iter().rfind(|it| it.plane == *plane).cloned();
    Some(
        planes.iter().filter_map(|plane| Some([pick(&source, plane)?, pick(&destination, plane)?])).collect(),
    )
}

/// A rank knows only the links that have an end in its own server.
pub fn links(comm: &Comm, layer: u32, from: u32, to: u32) -> Vec<Link> {
    let inner = super::graph(comm)[0].around(comm.member.rank as u32);
    let known = pairs(comm, layer, from, to).filter(|_| inner.contains(&from) || inner.contains(&to));
    let ends = |rank: u32, interface: &Interface| {
        let mut ends = describe(layer, interface);
        ends.iter_mut()
            .filter(|end| end.location == DEVICE)
            .for_each(|end| end.place[0] = comm.cards[rank as usize]);
        ends
    };
    let ends = known.iter().flatten().flat_map(|[a, b]| ends(from, a).into_iter().zip(ends(to, b)));
    ends.filter(|(a, b)| a.protocol == b.protocol).map(|(a, b)| Link::new(a.protocol, a, b)).collect()
}

/// A rank's endpoints in a layer. In the mesh only those that lead to a rank count. None names its device.
pub fn endpoints(comm: &Comm, layer: &Layer, rank: u32) -> Vec<(EndpointDesc, Interface)> {
    let mut interfaces = level(comm, rank, layer.number).map(|level| level.interfaces).unwrap_or_default();
    if layer.number == 0 {
        let used: Vec<_> =
            layer.around(rank).iter().filter_map(|&peer| pairs(comm, 0, rank, peer)).flatten().collect();
        interfaces.retain(|interface| used.iter().any(|[own, _]| own.address == interface.address));
    }
    interfaces
        .iter()
        .flat_map(|it| describe(layer.number, it).into_iter().map(|end| (end, it.clone())))
        .collect()
}

/// Whether a caller's description means the known one. A mark narrows the search.
pub fn means(given: &EndpointDesc, known: &EndpointDesc) -> bool {
    given.is(known) && (MACHINE.release < 902 || given.mark[0] != MARK || given.mark == known.mark)
}
