//! Ports that a program makes, and sends to its peers.

use crate::support::*;
use acl::{Device, ErrorKind::InvalidArgument};
use hccl::topology::Protocol::*;
use hccl::topology::{Address, Location, Port};
use std::net::{Ipv4Addr, Ipv6Addr};

const IP: Address = Address::Ip(std::net::IpAddr::V4(Ipv4Addr::new(192, 0, 2, 7)));
const EID: Address = Address::Eid(Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 0xa02).octets());

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_port_of_a_device_has_its_card_and_the_vendors_layout() {
    let env = &[("ASCEND_RT_VISIBLE_DEVICES", "3,5")];
    Run { env, ..Run::default() }.go(|| {
        let (device, v6) = (Device::new(1).unwrap(), Address::Ip(Ipv6Addr::LOCALHOST.into()));
        let ports = [(Hccs, Address::Id(9), 0, 2), (Roce, v6, 1, 1), (Pcie, IP, 2, 0), (UbCtp, EID, 4, 3)];
        let more = [(UbTp, IP, 5, 0), (UbMem, EID, 6, 3), (Uboe, IP, 7, 0), (UbRtp, EID, 9, 3)];
        for (protocol, address, protocol_code, address_code) in [ports, more].concat() {
            let sent = Port::on_device(protocol, address, &device).unwrap();
            let words: [u32; 13] = acl::bytemuck::pod_read_unaligned(&sent.to_bytes()[..52]);
            assert_eq!([words[0], words[1], words[11], words[12]], [protocol_code, address_code, 0, 5]);
            let got = Port::from_bytes(&sent.to_bytes()).unwrap();
            assert_eq!((got, got.protocol(), got.address()), (sent, protocol, address));
        }
        let port = Port::on_device(UbCtp, EID, &device).unwrap();
        assert_eq!(port.to_string(), "UB_CTP EID 2001:db8::a02 on card 5");
        fails(Port::on_device(Sio, Address::Id(0), &device), InvalidArgument, "no port can be made for SIO");
        fails(Port::on_device(Hccs, IP, &device), InvalidArgument, "needs an id, not 192.0.2.7");
        fails(Port::on_device(UbMem, Address::Id(1), &device), InvalidArgument, "or an EID, not id 1");
    });
}

#[test]
fn a_port_of_the_host_needs_a_protocol_and_an_address_that_fit() {
    let port = Port::on_host(Roce, IP).unwrap();
    assert_eq!((port.location(), &port.to_bytes()[8..12]), (Location::Host, &[192, 0, 2, 7][..]));
    fails(Port::on_host(UbMem, EID), InvalidArgument, "speaks RoCE, UB_CTP or UB_TP, not UB_MEM");
    fails(Port::on_host(Roce, EID), InvalidArgument, "needs an IP address, not EID 2001:db8::a02");
}

#[test]
fn bytes_that_are_no_port_are_refused_and_private_ones_are_kept() {
    let good = Port::on_host(Roce, IP).unwrap().to_bytes();
    let with = |at: usize, byte| {
        let mut bytes = good;
        bytes[at] = byte;
        Port::from_bytes(&bytes)
    };
    fails(Port::from_bytes(&[]), InvalidArgument, "there are 0, not 160");
    fails(Port::from_bytes(&[good, good].concat()), InvalidArgument, "there are 320, not 160");
    fails(Port::from_bytes(&[0; Port::BYTES]), InvalidArgument, "all are zero");
    fails(with(0, 10), InvalidArgument, "no protocol 10");
    fails(with(4, 4), InvalidArgument, "no type of address 4");
    fails(with(4, 2), InvalidArgument, "RoCE has an id");
    fails(with(44, 2), InvalidArgument, "no location 2");
    for at in (8..44).chain(48..Port::BYTES) {
        let port = with(at, 0x5A).unwrap();
        assert!(port.to_bytes()[at] == 0x5A && port != Port::from_bytes(&good).unwrap(), "{at}");
    }
}
