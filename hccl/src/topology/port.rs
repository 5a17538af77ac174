//! The description of an endpoint.

use super::Protocol;
use crate::Result;
use crate::status::invalid;
use acl::{Device, PhysicalId};
use hccl_sys::*;
use std::hash::{Hash, Hasher};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::{fmt, mem};

/// Where a [`Port`] is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "CommAddr")]
pub enum Address {
    /// An IP address. In the links of CANN 8.5, the rank's number takes the place of its first four bytes.
    Ip(IpAddr),
    /// A number, for HCCS, SIO and the PCIe of an A2. It need not differ between cards.
    Id(u32),
    /// An entity id of the Unified Bus.
    Eid([u8; 16]),
    /// A type that this crate does not know.
    #[non_exhaustive]
    Unknown {
        /// The vendor's number for the type.
        code: i32,
    },
}

/// Whose network interface a [`Port`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "EndpointLoc")]
pub enum Location {
    /// A device's. HCCL does not always say which.
    #[non_exhaustive]
    Device {
        /// The card, as its own server numbers it.
        card: Option<PhysicalId>,
        /// The index of its server.
        server: Option<u32>,
        /// The index of its super-node.
        super_node: Option<u32>,
    },
    /// The host's.
    Host,
    /// One that this crate does not know, or -1 if HCCL does not say, as for an Ascend 950's links in CANN 9.0.
    #[non_exhaustive]
    Unknown {
        /// The vendor's number.
        code: i32,
    },
}

/// A logical port, which the vendor calls an endpoint description: a protocol, an address and a location.
///
/// It is plain data, and opens nothing. Two are equal if all their bytes are, those private to HCCL included.
///
/// ```
/// use hccl::topology::{Address, Location, Port, Protocol};
///
/// let port = Port::on_host(Protocol::Roce, Address::Ip([192, 0, 2, 7].into()))?;
/// let at_the_peer = Port::from_bytes(&port.to_bytes())?;
/// assert_eq!(at_the_peer.location(), Location::Host);
/// assert_eq!(at_the_peer.to_string(), "RoCE 192.0.2.7 on the host");
/// # Ok::<(), hccl::Error>(())
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "EndpointDesc")]
pub struct Port(EndpointDesc);

impl Port {
    /// The length of [`to_bytes`](Self::to_bytes).
    pub const BYTES: usize = size_of::<EndpointDesc>();

    /// A port of `device`. HCCS takes an id, RoCE an IP address, and PCIe and the Unified Bus an IP address or an
    /// EID. Whether the device has that address shows only when the port is opened.
    pub fn on_device(protocol: Protocol, address: Address, device: &Device) -> Result<Self> {
        if matches!(protocol, Protocol::Sio | Protocol::HccsOnly | Protocol::Unknown { .. }) {
            return Err(invalid(format!("no port can be made for {protocol}; between two dies use HCCS")));
        }
        let mut port = Self::new(protocol, address, ENDPOINT_LOC_TYPE_DEVICE)?;
        port.0.loc.__bindgen_anon_1.device.devPhyId = device.physical_id()?.get();
        Ok(port)
    }

    /// A port of the host: RoCE with an IP address, or UB_CTP or UB_TP with an IP address or an EID.
    pub fn on_host(protocol: Protocol, address: Address) -> Result<Self> {
        if !matches!(protocol, Protocol::Roce | Protocol::UbCtp | Protocol::UbTp) {
            return Err(invalid(format!("a port of the host speaks RoCE, UB_CTP or UB_TP, not {protocol}")));
        }
        Self::new(protocol, address, ENDPOINT_LOC_TYPE_HOST)
    }

    fn new(protocol: Protocol, address: Address, location: EndpointLocType) -> Result<Self> {
        let (fits, wanted) = match protocol {
            Protocol::Hccs => (matches!(address, Address::Id(_)), "an id"),
            Protocol::Roce => (matches!(address, Address::Ip(_)), "an IP address"),
            _ => (matches!(address, Address::Ip(_) | Address::Eid(_)), "an IP address or an EID"),
        };
        if !fits {
            return Err(invalid(format!("a port for {protocol} needs {wanted}, not {address}")));
        }
        let mut raws = [0; 36];
        let mut put = |code, bytes: &[u8]| {
            raws[..bytes.len()].copy_from_slice(bytes);
            code
        };
        let type_ = match address {
            Address::Ip(IpAddr::V4(ip)) => put(COMM_ADDR_TYPE_IP_V4, &ip.octets()),
            Address::Ip(IpAddr::V6(ip)) => put(COMM_ADDR_TYPE_IP_V6, &ip.octets()),
            Address::Id(id) => put(COMM_ADDR_TYPE_ID, &id.to_ne_bytes()),
            Address::Eid(eid) => put(COMM_ADDR_TYPE_EID, &eid),
            Address::Unknown { code } => code,
        };
        let mut raw = Self::unset().0;
        raw.commAddr = CommAddr { type_, __bindgen_anon_1: CommAddr__bindgen_ty_1 { raws } };
        (raw.protocol, raw.loc.locType) = (protocol.code(), location);
        Ok(Self(raw))
    }

    /// Takes what a peer's [`to_bytes`](Self::to_bytes) gave. Its protocol, type of address and location must be
    /// known ones.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let refuse = |problem| invalid(format!("these bytes are no port: {problem}"));
        let wrong_length = |_| refuse(format!("there are {}, not {}", bytes.len(), Self::BYTES));
        let port = Self::of(bytes.try_into().map_err(wrong_length)?);
        Err(refuse(match (port.protocol(), port.address(), port.location()) {
            (Protocol::Unknown { code }, ..) => format!("there is no protocol {code}"),
            (_, Address::Unknown { code }, _) => format!("there is no type of address {code}"),
            (.., Location::Unknown { code }) => format!("there is no location {code}"),
            (Protocol::Roce, Address::Id(_), _) => "RoCE has an id for an address".into(),
            _ if bytes.iter().all(|byte| *byte == 0) => "all are zero".into(),
            _ => return Ok(port),
        }))
    }

    /// What to send to a peer: the bytes of the vendor's `EndpointDesc`.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        // SAFETY: the struct has no padding, and its unions are always filled whole.
        unsafe { mem::transmute(self.0) }
    }

    /// What it speaks.
    pub fn protocol(&self) -> Protocol {
        Protocol::from_code(self.0.protocol)
    }

    /// Where it is reached.
    pub fn address(&self) -> Address {
        // SAFETY: the union is always filled whole, and any bytes are valid for these fields.
        let (long, short) =
            unsafe { (self.0.commAddr.__bindgen_anon_1.eid, self.0.commAddr.__bindgen_anon_1.id) };
        match self.0.commAddr.type_ {
            COMM_ADDR_TYPE_IP_V4 => Address::Ip(Ipv4Addr::from(short.to_ne_bytes()).into()),
            COMM_ADDR_TYPE_IP_V6 => Address::Ip(long.into()),
            COMM_ADDR_TYPE_ID => Address::Id(short),
            COMM_ADDR_TYPE_EID => Address::Eid(long),
            code => Address::Unknown { code },
        }
    }

    /// Whose it is.
    pub fn location(&self) -> Location {
        // SAFETY: the union is always filled whole, and any bytes are valid for this field.
        let device = unsafe { self.0.loc.__bindgen_anon_1.device };
        let known = |number| Some(number).filter(|number| *number != u32::MAX);
        match self.0.loc.locType {
            ENDPOINT_LOC_TYPE_DEVICE => Location::Device {
                card: known(device.devPhyId).map(PhysicalId::new),
                server: known(device.serverIdx),
                super_node: known(device.superPodIdx),
            },
            ENDPOINT_LOC_TYPE_HOST => Location::Host,
            code => Location::Unknown { code },
        }
    }

    /// What `EndpointDescInit` gives: each field says that it is not set.
    pub(super) fn unset() -> Self {
        Self::of([0xFF; Self::BYTES])
    }

    fn of(bytes: [u8; Self::BYTES]) -> Self {
        // SAFETY: the struct holds only integers.
        Self(unsafe { mem::transmute::<[u8; Self::BYTES], EndpointDesc>(bytes) })
    }

    /// All of `raw` has been initialised, as HCCL's are.
    pub(super) fn from_raw(raw: EndpointDesc) -> Self {
        Self(raw)
    }

    pub(crate) fn raw(&self) -> &EndpointDesc {
        &self.0
    }
}

impl PartialEq for Port {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl Eq for Port {}

impl Hash for Port {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_bytes().hash(state);
    }
}

impl fmt::Debug for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Port")
            .field("protocol", &self.protocol())
            .field("address", &self.address())
            .field("location", &self.location())
            .finish_non_exhaustive()
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.protocol(), self.address())?;
        match self.location() {
            Location::Device { card: Some(card), .. } => write!(f, " on card {card}"),
            Location::Device { .. } => f.write_str(" on a device"),
            Location::Host => f.write_str(" on the host"),
            Location::Unknown { .. } => Ok(()),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Ip(ip) => write!(f, "{ip}"),
            Self::Id(id) => write!(f, "id {id}"),
            Self::Eid(eid) => write!(f, "EID {}", Ipv6Addr::from(eid)),
            Self::Unknown { code } => write!(f, "an address of unknown type {code}"),
        }
    }
}
