//! `EndpointDesc` and `CommLink`.

use crate::machine::MACHINE;
use std::net::IpAddr;

/// `CommProtocol`.
pub const HCCS: i32 = 0;
pub const ROCE: i32 = 1;
pub const PCIE: i32 = 2;
pub const SIO: i32 = 3;
pub const UB_CTP: i32 = 4;
pub const UB_MEM: i32 = 6;

/// `CommAddrType`.
pub const IP_V4: i32 = 0;
pub const IP_V6: i32 = 1;
pub const ID: i32 = 2;
pub const EID: i32 = 3;

/// `EndpointLocType`.
pub const DEVICE: i32 = 0;
pub const HOST: i32 = 1;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address {
    pub kind: i32,
    bytes: [u8; 36],
}

impl Address {
    pub fn new(kind: i32, start: &[u8]) -> Self {
        let mut bytes = [0xFF; 36];
        bytes[..start.len()].copy_from_slice(start);
        Self { kind, bytes }
    }

    pub fn ip(address: IpAddr) -> Self {
        match address {
            IpAddr::V4(address) => Self::new(IP_V4, &address.octets()),
            IpAddr::V6(address) => Self::new(IP_V6, &address.octets()),
        }
    }

    /// Its kind, and the bytes that count for that kind.
    pub fn key(&self) -> (i32, &[u8]) {
        (self.kind, &self.bytes[..if matches!(self.kind, IP_V6 | EID) { 16 } else { 4 }])
    }
}

/// What is not set is all ones.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct EndpointDesc {
    pub protocol: i32,
    pub address: Address,
    pub location: i32,
    /// `devPhyId`, `superDevId`, `serverIdx` and `superPodIdx`.
    pub place: [u32; 4],
    spare: [u32; 8],
    /// From 9.2 the 950 marks an endpoint with its layer and instance.
    pub mark: [u32; 3],
    rest: [u8; 52],
}

const _: () = assert!(size_of::<EndpointDesc>() == 160 && size_of::<Link>() == 464);

impl EndpointDesc {
    pub fn new(protocol: i32, address: Address, location: i32) -> Self {
        Self { protocol, address, location, place: [!0; 4], spare: [!0; 8], mark: [!0; 3], rest: [!0; 52] }
    }

    /// Whether both name one port.
    pub fn is(&self, other: &Self) -> bool {
        self.protocol == other.protocol && self.address.key() == other.address.key()
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Link {
    header: [u32; 4],
    pub source: EndpointDesc,
    pub destination: EndpointDesc,
    pub protocol: i32,
    hops: u8,
    rest: [u8; 123],
}

impl Link {
    pub fn new(protocol: i32, source: EndpointDesc, destination: EndpointDesc) -> Self {
        let (header, hops) =
            ([1, 0x0F0E_0F0F, size_of::<Self>() as u32, 0], if MACHINE.release < 900 { !0 } else { 1 });
        Self { header, source, destination, protocol, hops, rest: [!0; 123] }
    }
}
