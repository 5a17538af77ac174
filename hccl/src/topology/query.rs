//! The vendor's topology calls.
//!
//! Each list belongs to the communicator, and the next query or operator may refill it. So it is copied within the
//! device's turn.

use super::{ChipMix, Instance, Interface, Kind, Layer, Link, Port, Protocol, Topology};
use crate::{Comm, Error, ErrorKind, Result};
use acl::Chip;
use acl::sys::Release;
use hccl_sys::{COMM_TOPO_RESERVED, EndpointAttr, HcclComm};
use std::{ptr, slice};

impl Comm {
    /// The layers of the network that this rank is in. See [`topology`](crate::topology).
    pub fn topology(&self) -> Result<Topology> {
        self.ask_graph(|graph| graph.topology())
    }

    /// The ways from one rank to another, on all layers, lowest first. A rank has none to itself.
    ///
    /// An Ascend 950 knows only the links that have an end in this rank's server.
    #[doc(alias = "HcclRankGraphGetLinks")]
    pub fn links(&self, from: usize, to: usize) -> Result<Vec<Link>> {
        if let Some(rank) = [from, to].into_iter().find(|rank| *rank >= self.size()) {
            let problem =
                format!("there is no rank {rank}: the communicator has {}, counted from 0", self.size());
            return Err(self.invalid(problem));
        }
        self.ask_graph(|graph| {
            let (mut layers, mut links) = (graph.layers()?, Vec::new());
            // With HCCL_INTRA_ROCE_ENABLE, a lone A2 server has links on a layer that it does not list.
            if self.chip == Some(Chip::A2) && layers == [0] {
                layers.push(1);
            }
            for layer in layers.into_iter().filter(|_| from != to) {
                links.extend(graph.links(layer, from as u32, to as u32)?);
            }
            Ok(links)
        })
    }

    /// Whether all ranks have the same chip.
    #[doc(alias = "HcclGetHeterogMode")]
    pub fn chip_mix(&self) -> Result<ChipMix> {
        let mut mode = hccl_sys::HCCL_HETEROG_MODE_INVALID;
        // SAFETY: the handle is alive, and the pointer is valid.
        self.ask(|| unsafe { call!(HcclGetHeterogMode(self.raw.0, &mut mode)) })?;
        Ok(ChipMix::from_code(mode))
    }

    /// How many ranks each server has, on an A2 or A3.
    pub(crate) fn server_sizes(&self) -> Result<&[u32]> {
        if let Some(known) = self.server_sizes.get() {
            return Ok(known);
        }
        let sizes = if self.size() > 1 { self.ask_graph(|graph| graph.sizes(0))? } else { vec![1] };
        Ok(self.server_sizes.get_or_init(|| sizes))
    }

    fn ask_graph<R>(&self, query: impl FnOnce(&Graph) -> Result<R>) -> Result<R> {
        self.ask(|| query(&Graph { raw: self.raw.0, chip: self.chip, release: hccl_sys::loaded_release()? }))
    }
}

/// A live communicator, while its device is current and we have its turn.
struct Graph {
    raw: HcclComm,
    chip: Option<Chip>,
    release: Release,
}

/// Makes a call whose last two arguments receive a list and its length, and copies the list.
macro_rules! list {
    ($function:ident($graph:expr $(, $argument:expr)*)) => {{
        let (raw, mut list, mut len) = ($graph.raw, ptr::null_mut(), 0);
        // SAFETY: the handle is alive, and the pointers are valid. A list that is not null has `len` items, and nothing
        // refills it during our turn.
        unsafe {
            call!($function(raw, $($argument,)* &mut list, &mut len))
                .map(|()| if list.is_null() { Vec::new() } else { slice::from_raw_parts(list, len as usize).to_vec() })
        }
    }};
}

/// Makes a call whose last argument receives a number, which starts as `$unset`.
macro_rules! number {
    ($function:ident($graph:expr $(, $argument:expr)*), $unset:expr) => {{
        let (raw, mut number) = ($graph.raw, $unset);
        // SAFETY: the handle is alive, and the pointer is valid.
        unsafe { call!($function(raw, $($argument,)* &mut number)) }.map(|()| number)
    }};
}

fn widened(numbers: Vec<u32>) -> Vec<usize> {
    numbers.into_iter().map(|number| number as usize).collect()
}

fn ascending(mut numbers: Vec<u32>) -> Vec<u32> {
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

impl Graph {
    fn topology(&self) -> Result<Topology> {
        let (rank, size) = (number!(HcclGetRankId(self), 0)?, number!(HcclGetRankSize(self), 0)?);
        let layers =
            self.layers()?.into_iter().map(|layer| self.layer(layer, rank)).collect::<Result<_>>()?;
        Ok(Topology { rank: rank as usize, size: size as usize, layers })
    }

    fn layers(&self) -> Result<Vec<u32>> {
        list!(HcclRankGraphGetLayers(self)).map(ascending)
    }

    fn sizes(&self, layer: u32) -> Result<Vec<u32>> {
        list!(HcclRankGraphGetInstSizeListByLayer(self, layer))
    }

    fn layer(&self, number: u32, rank: u32) -> Result<Layer> {
        let kind =
            Kind::from_code(number!(HcclRankGraphGetTopoTypeByLayer(self, number), COMM_TOPO_RESERVED)?);
        let count = number!(HcclRankGraphGetRankSizeByLayer(self, number), 0)?;
        let ranks = ascending(list!(HcclRankGraphGetRanksByLayer(self, number))?);
        if ranks.len() != count as usize {
            let problem = format!("HCCL counts {count} ranks in layer {number}, and lists {}", ranks.len());
            return Err(Error::new(ErrorKind::Other, problem));
        }
        // From 9.2 an A2 or A3 answers too, but from a list that any thread of the process may refill, and with this
        // rank's array for every instance, which it overruns.
        let tells = match self.release {
            Release::V8_5 => false,
            Release::V9_0 => kind == Kind::Custom,
            _ => true,
        };
        let instances = (tells && self.chip == Some(Chip::Ascend950)).then(|| self.instances(number, rank));
        let (ranks, instance_sizes) = (widened(ranks), widened(self.sizes(number)?));
        Ok(Layer { number, kind, ranks, instance_sizes, instances: instances.transpose()? })
    }

    fn instances(&self, layer: u32, rank: u32) -> Result<Vec<Instance>> {
        let mut instances = Vec::new();
        // The list has our neighbours' instances too, and in 9.0 it grows by a copy with each call.
        for id in ascending(list!(HcclRankGraphGetTopoInstsByLayer(self, layer))?) {
            let ranks = ascending(list!(HcclRankGraphGetRanksByTopoInst(self, layer, id))?);
            if ranks.contains(&rank) {
                let kind =
                    Kind::from_code(number!(HcclRankGraphGetTopoType(self, layer, id), COMM_TOPO_RESERVED)?);
                let interfaces = self.interfaces(layer, id, rank)?;
                instances.push(Instance { id, kind, ranks: widened(ranks), interfaces });
            }
        }
        Ok(instances)
    }

    fn interfaces(&self, layer: u32, id: u32, rank: u32) -> Result<Vec<Interface>> {
        let mut count = number!(HcclRankGraphGetEndpointNum(self, layer, id), 0)?;
        // Before 9.2 most of each is left as it is, and a zero would name card 0.
        let mut ports = vec![*Port::unset().raw(); count as usize];
        if count > 0 {
            // SAFETY: the handle is alive, and the array has room for `count`.
            unsafe {
                call!(HcclRankGraphGetEndpointDesc(self.raw, layer, id, &mut count, ports.as_mut_ptr()))
            }?;
        }
        // The third attribute is the location, which the port has, and which an Ascend 950 numbers the other way round.
        let interface = |port| {
            let bandwidth = self.attribute(rank, &port, hccl_sys::ENDPOINT_ATTR_BW_COEFF)?;
            Ok(Interface {
                port,
                bandwidth,
                die: self.attribute(rank, &port, hccl_sys::ENDPOINT_ATTR_DIE_ID)?,
            })
        };
        ports.into_iter().take(count as usize).map(Port::from_raw).map(interface).collect()
    }

    fn attribute(&self, rank: u32, port: &Port, attribute: EndpointAttr) -> Result<u32> {
        let mut value = 0u32;
        // SAFETY: the handle is alive, and the pointers are valid, the last for the 4 bytes that are given.
        unsafe {
            call!(HcclRankGraphGetEndpointInfo(
                self.raw,
                rank,
                port.raw(),
                attribute,
                4,
                (&raw mut value).cast()
            ))
        }?;
        Ok(value)
    }

    fn links(&self, layer: u32, from: u32, to: u32) -> Result<Vec<Link>> {
        let link = |link: hccl_sys::CommLink| {
            // SAFETY: HCCL fills the whole union, and any bytes are valid for this field.
            let attributes = unsafe { link.linkAttr.__bindgen_anon_1 };
            Link {
                layer,
                protocol: Protocol::from_code(attributes.linkProtocol),
                hops: (self.release > Release::V8_5).then_some(attributes.hop),
                source: Port::from_raw(link.srcEndpointDesc),
                target: Port::from_raw(link.dstEndpointDesc),
            }
        };
        Ok(list!(HcclRankGraphGetLinks(self, layer, from, to))?.into_iter().map(link).collect())
    }
}
