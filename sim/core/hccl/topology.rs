//! What a communicator reports of the network.

pub mod descriptions;
mod lent;
mod levels;
mod queries;
mod servers;

use super::{Comm, is_950, pointer};
pub use descriptions::{Address, EndpointDesc, Link};
use lent::Lent;
pub use levels::{Interface, Level};
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, OnceLock};

/// `CommTopo`.
const CLOS: i32 = 0;
const MESH: i32 = 1;

/// What a rank table says of a rank's ports.
#[derive(Clone, Default, Hash)]
pub struct Listed {
    pub addresses: Vec<Address>,
    pub super_device: Option<u32>,
    pub levels: Vec<Level>,
}

#[derive(Default)]
pub struct Graph {
    /// By rank. Empty without a table.
    listed: Vec<Listed>,
    layers: OnceLock<Vec<Layer>>,
    /// By function and, off the 950, layer.
    lists: Mutex<HashMap<(&'static str, u32), Lent<u32>>>,
    /// Off the 950, by layer and ranks.
    links: Mutex<HashMap<[u32; 3], Lent<Link>>>,
}

impl Graph {
    pub fn of_table(listed: impl Iterator<Item = Listed>) -> Self {
        Self { listed: listed.collect(), ..Self::default() }
    }

    /// That of a sub-communicator.
    pub fn select(&self, ranks: &[u32]) -> Self {
        Self::of_table(ranks.iter().filter_map(|rank| self.listed(*rank).cloned()))
    }

    fn listed(&self, rank: u32) -> Option<&Listed> {
        self.listed.get(rank as usize)
    }
}

struct Layer {
    number: u32,
    kind: i32,
    /// The ranks of each.
    instances: Vec<Vec<u32>>,
}

impl Layer {
    fn index_of(&self, rank: u32) -> Option<usize> {
        self.instances.iter().position(|ranks| ranks.contains(&rank))
    }

    /// The instance that holds a rank.
    fn around(&self, rank: u32) -> &[u32] {
        self.index_of(rank).map_or(&[], |index| &self.instances[index])
    }
}

/// The ranks that share a key, in the order of each group's first.
fn groups<K: Hash + Eq>(
    ranks: impl IntoIterator<Item = u32>,
    key: impl Fn(u32) -> Option<K>,
) -> Vec<Vec<u32>> {
    let (mut indices, mut groups) = (HashMap::new(), Vec::<Vec<u32>>::new());
    for (rank, key) in ranks.into_iter().filter_map(|rank| Some((rank, key(rank)?))) {
        let index = *indices.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(rank);
    }
    groups
}

/// The layers that hold this rank. There is at least one.
fn graph(comm: &Comm) -> &[Layer] {
    comm.graph.layers.get_or_init(|| if is_950() { levels::layers(comm) } else { servers::layers(comm) })
}

fn links_in(comm: &Comm, layer: u32, from: u32, to: u32) -> Vec<Link> {
    match from.max(to) as usize >= comm.member.size {
        true => Vec::new(),
        false if is_950() => levels::links(comm, layer, from, to),
        false => servers::links(comm, layer, from, to),
    }
}

/// The links between two ranks in all layers, the lowest first. An unknown rank has none.
pub fn links(comm: &Comm, from: u32, to: u32) -> Vec<Link> {
    graph(comm).iter().flat_map(|layer| links_in(comm, layer.number, from, to)).collect()
}

/// A rank's endpoints in all layers. Compare them with [`EndpointDesc::is`]. An unknown rank has none.
pub fn endpoints(comm: &Comm, rank: u32) -> Vec<EndpointDesc> {
    match rank as usize >= comm.member.size {
        true => Vec::new(),
        false if is_950() => {
            graph(comm).iter().flat_map(|it| levels::endpoints(comm, it, rank)).map(|it| it.0).collect()
        }
        false => servers::endpoints(comm, rank),
    }
}
