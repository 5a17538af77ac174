//! How a communicator's ranks are connected.
//!
//! The network has [layers](Layer): the server, the super-node, the cluster. A layer falls into *instances*, which
//! are groups of connected ranks. A [`Link`] is a pair of [ports](Port) on which two ranks could connect.
//!
//! The queries are local, and their results are copies that stay valid.
//!
#![cfg_attr(ascend_toolkit, doc = "```")]
#![cfg_attr(not(ascend_toolkit), doc = "```no_run")]
//! let world = hccl::World::from_env()?;
//! let comm = hccl::Comm::new(&world, &world.device()?)?;
//! for layer in comm.topology()?.layers() {
//!     println!("layer {} is a {} of ranks {:?}", layer.number(), layer.kind(), layer.ranks());
//!     assert!(layer.ranks().contains(&comm.rank()));
//! }
//! for link in comm.links(comm.rank(), (comm.rank() + 1) % comm.size())? {
//!     println!("the next rank is reached over {}", link.protocol());
//! }
//! # Ok::<(), hccl::Error>(())
//! ```

mod codes;
mod port;
mod query;

pub use codes::{ChipMix, Kind, Protocol};
pub use port::{Address, Location, Port};

use std::fmt;

/// The network as one rank sees it, from [`Comm::topology`](crate::Comm::topology).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topology {
    rank: usize,
    size: usize,
    layers: Vec<Layer>,
}

impl Topology {
    /// The rank whose view this is.
    #[doc(alias = "HcclGetRankId")]
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// The number of ranks.
    #[doc(alias = "HcclGetRankSize")]
    pub fn size(&self) -> usize {
        self.size
    }

    /// The layers that this rank is in, lowest first.
    #[doc(alias = "HcclRankGraphGetLayers")]
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }
}

/// A tier of the network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    number: u32,
    kind: Kind,
    ranks: Vec<usize>,
    instance_sizes: Vec<usize>,
    instances: Option<Vec<Instance>>,
}

impl Layer {
    /// 0 is the server. On an Ascend 950 the numbers can have gaps, so this is no index.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// How this rank's instance is wired. On an A2 or A3 it follows from chip and layer, and is not measured.
    #[doc(alias = "HcclRankGraphGetTopoTypeByLayer")]
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The ranks of this rank's instance, itself included, in ascending order.
    #[doc(alias = "HcclRankGraphGetRanksByLayer", alias = "HcclRankGraphGetRankSizeByLayer")]
    pub fn ranks(&self) -> &[usize] {
        &self.ranks
    }

    /// How many ranks each of the layer's instances has, in HCCL's order.
    #[doc(alias = "HcclRankGraphGetInstSizeListByLayer")]
    pub fn instance_sizes(&self) -> &[usize] {
        &self.instance_sizes
    }

    /// The meshes and switches among [`ranks`](Self::ranks) that this rank is wired to.
    ///
    /// Only an Ascend 950 tells, and in CANN 9.0 only for a layer of [`Kind::Custom`].
    #[doc(alias = "HcclRankGraphGetTopoInstsByLayer")]
    pub fn instances(&self) -> Option<&[Instance]> {
        self.instances.as_deref()
    }
}

/// One mesh or switch within a layer of an Ascend 950.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    id: u32,
    kind: Kind,
    ranks: Vec<usize>,
    interfaces: Vec<Interface>,
}

impl Instance {
    /// Its number in the topology file, which another server may use too.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// How it is wired.
    #[doc(alias = "HcclRankGraphGetTopoType")]
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its ranks, this one included, in ascending order.
    #[doc(alias = "HcclRankGraphGetRanksByTopoInst")]
    pub fn ranks(&self) -> &[usize] {
        &self.ranks
    }

    /// This rank's endpoints in it.
    #[doc(alias = "HcclRankGraphGetEndpointNum", alias = "HcclRankGraphGetEndpointDesc")]
    pub fn interfaces(&self) -> &[Interface] {
        &self.interfaces
    }
}

/// One of this rank's ports, with its attributes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "HcclRankGraphGetEndpointInfo")]
pub struct Interface {
    port: Port,
    bandwidth: u32,
    die: u32,
}

impl Interface {
    /// Its protocol, address and location.
    #[doc(alias = "ENDPOINT_ATTR_LOCATION")]
    pub fn port(&self) -> &Port {
        &self.port
    }

    /// Its bandwidth relative to others: the number of physical ports behind it.
    #[doc(alias = "ENDPOINT_ATTR_BW_COEFF")]
    pub fn bandwidth(&self) -> u32 {
        self.bandwidth
    }

    /// The chip's I/O die that it is on.
    #[doc(alias = "ENDPOINT_ATTR_DIE_ID")]
    pub fn die(&self) -> u32 {
        self.die
    }
}

/// A way in which two ranks could connect, from [`Comm::links`](crate::Comm::links). It is no connection.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "CommLink")]
pub struct Link {
    layer: u32,
    protocol: Protocol,
    hops: Option<u8>,
    source: Port,
    target: Port,
}

impl Link {
    /// The [number](Layer::number) of its layer.
    pub fn layer(&self) -> u32 {
        self.layer
    }

    /// What it speaks. In CANN 8.5 the ports of an SIO link say HCCS.
    pub fn protocol(&self) -> Protocol {
        self.protocol
    }

    /// Its length, from CANN 9.0 on. An A2 or A3 always says 1.
    pub fn hops(&self) -> Option<u8> {
        self.hops
    }

    /// The port of the rank that it leaves.
    pub fn source(&self) -> &Port {
        &self.source
    }

    /// The port of the rank that it reaches.
    pub fn target(&self) -> &Port {
        &self.target
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = (self.source.address(), self.target.address());
        write!(f, "{} on layer {}, from {from} to {to}", self.protocol, self.layer)
    }
}
