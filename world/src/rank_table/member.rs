//! One rank of a table.

use acl::PhysicalId;
use std::net::IpAddr;
use std::sync::Arc;

/// What a [`RankTable`](super::RankTable) says about one rank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub(super) rank: usize,
    pub(super) server: Arc<Server>,
    pub(super) device: u32,
    pub(super) local_rank: usize,
    pub(super) local_size: usize,
    pub(super) device_ips: Vec<IpAddr>,
    pub(super) device_port: Option<u16>,
    pub(super) host_port: Option<u16>,
    pub(super) super_device_id: Option<u32>,
    /// Its `net_position` is "host".
    pub(super) uses_host_network: bool,
}

/// What the ranks of a server, or in the old form of a pod, have in common.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Server {
    pub id: String,
    pub host_ip: Option<IpAddr>,
    pub container_ip: Option<IpAddr>,
    pub super_pod: Option<String>,
    pub pod_name: Option<String>,
}

impl Member {
    pub(super) fn new(rank: usize, server: Arc<Server>, device: u32) -> Self {
        Self {
            rank,
            server,
            device,
            local_rank: 0,
            local_size: 0,
            device_ips: Vec::new(),
            device_port: None,
            host_port: None,
            super_device_id: None,
            uses_host_network: false,
        }
    }

    /// Its number in the job.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// The label of its server, which need not be a host name. In version 2.0 it is layer 0's `net_instance_id`.
    pub fn server_id(&self) -> &str {
        &self.server.id
    }

    /// Its card, as the machine numbers it. [`PhysicalId::to_logical`] gives the index to open.
    pub fn physical_id(&self) -> PhysicalId {
        PhysicalId::new(self.device)
    }

    /// Its place among the ranks of its server, from 0. This is not its card.
    pub fn local_rank(&self) -> usize {
        self.local_rank
    }

    /// The number of ranks on its server.
    pub fn local_size(&self) -> usize {
        self.local_size
    }

    /// The card's own network address: the first, if it has several. Version 2.0 has no such field.
    pub fn device_ip(&self) -> Option<IpAddr> {
        self.device_ips.first().copied()
    }

    /// Where its process can be reached: `container_ip`, else `host_ip`, else `server_id` if that is an address.
    pub fn host_address(&self) -> Option<IpAddr> {
        let label = || self.server.id.parse().ok().filter(|address: &IpAddr| !address.is_unspecified());
        self.server.container_ip.or(self.server.host_ip).or_else(label)
    }

    /// The port that HCCL is to use on the card, if the table sets one.
    pub fn device_port(&self) -> Option<u16> {
        self.device_port
    }

    /// The port that HCCL is to use on the host, if the table sets one.
    pub fn host_port(&self) -> Option<u16> {
        self.host_port
    }

    /// The super-node of its server, in version 1.2.
    pub fn super_pod_id(&self) -> Option<&str> {
        self.server.super_pod.as_deref()
    }

    /// The card's number in its super-node (its SDID), in version 1.2.
    pub fn super_device_id(&self) -> Option<u32> {
        self.super_device_id
    }

    /// Its Kubernetes pod, in the old form.
    pub fn pod_name(&self) -> Option<&str> {
        self.server.pod_name.as_deref()
    }
}
