//! The Ascend 950, whose graph comes from the rank table and the driver's topology file.

use super::{block, from_table, in_threads, joined, machines, small};
use crate::support::*;
use acl::sys::Release;
use ascend_sim::Soc;
use hccl::topology::{Address, Kind, Location};

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_server_has_instances_whose_ports_its_links_use() {
    on_each(&machines(Soc::Ascend950, 1, 4), || {
        in_threads(4, &small(), |comm, _| {
            let (rank, topology) = (comm.rank(), comm.topology().unwrap());
            let server = &topology.layers()[0];
            assert_eq!(
                (server.number(), server.kind(), server.ranks()),
                (0, Kind::Custom, &[0, 1, 2, 3][..])
            );
            let instances = server.instances().unwrap();
            let interfaces = Vec::from_iter(instances.iter().flat_map(|instance| instance.interfaces()));
            assert!(instances.iter().all(|instance| instance.ranks().contains(&rank)), "{instances:?}");
            assert!(instances.iter().any(|instance| instance.kind() == Kind::Mesh), "{instances:?}");
            for interface in &interfaces {
                // The vendor names no card here, and nothing may pass for card 0.
                assert!(matches!(interface.port().location(), Location::Device { card: None, .. }));
                assert!(interface.bandwidth() > 0 && interface.die() < 2, "{interface:?}");
            }
            assert_eq!(comm.links(rank, rank).unwrap(), []);
            for peer in (0..4).filter(|peer| *peer != rank) {
                let links = comm.links(rank, peer).unwrap();
                assert_eq!(links[0].layer(), 0);
                for link in links.iter().filter(|link| link.layer() == 0) {
                    let mut ports =
                        interfaces.iter().map(|own| (own.port().protocol(), own.port().address()));
                    assert!(ports.any(|port| port == (link.protocol(), link.source().address())), "{link}");
                }
            }
            assert_eq!(comm.topology().unwrap(), topology);
        });
        let calls = all_calls();
        let lists =
            ["Layers", "RanksByLayer", "RankSizeByLayer", "TopoTypeByLayer", "InstSizeListByLayer", "Links"];
        let finer = [
            "TopoInstsByLayer",
            "TopoType",
            "RanksByTopoInst",
            "EndpointNum",
            "EndpointDesc",
            "EndpointInfo",
        ];
        for name in [lists, finer].concat() {
            assert!(count(&calls, &format!("HcclRankGraphGet{name}")) > 0, "{name}");
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_table_gives_the_layers_their_numbers_and_addresses() {
    on_each(&machines(Soc::Ascend950, 2, 8), || {
        let member = |rank| {
            format!(
                r#"{{"rank_id": {rank}, "local_id": {rank}, "device_id": {rank}, "level_list": [
                    {{"net_layer": 0, "net_instance_id": "frame{}", "net_type": "TOPO_FILE_DESC", "rank_addr_list": [
                        {{"addr_type": "EID", "addr": "20010db8000000000000000000000a0{rank}", "ports": ["0/1"]}}]}},
                    {{"net_layer": 3, "net_instance_id": "hall", "net_type": "CLOS", "rank_addr_list": [
                        {{"addr_type": "IPV4", "addr": "192.0.2.1{rank}", "ports": ["0/7", "0/8"]}}]}}]}}"#,
                rank / 2
            )
        };
        let json = format!(r#"{{"version": "2.0", "rank_count": 4, "rank_list": [{}]}}"#, joined(4, member));
        let address = |rank| Address::Ip([192, 0, 2, 10 + rank as u8].into());
        for comm in from_table(&json) {
            let (rank, topology) = (comm.rank(), comm.topology().unwrap());
            let [frame, hall] = topology.layers() else { panic!("{topology:?}") };
            assert_eq!(
                (frame.number(), frame.kind(), frame.instance_sizes()),
                (0, Kind::Custom, &[2, 2][..])
            );
            assert_eq!((hall.number(), hall.kind(), hall.instance_sizes()), (3, Kind::Clos, &[4][..]));
            assert_eq!(
                (frame.ranks(), hall.ranks()),
                (&Vec::from_iter(block(rank, 2))[..], &[0, 1, 2, 3][..])
            );
            assert_eq!(hall.instances().is_some(), hccl::sys::loaded_release().unwrap() > Release::V9_0);

            let (near, far) = (comm.links(rank, rank ^ 1).unwrap(), comm.links(rank, rank ^ 2).unwrap());
            assert!(near.is_sorted_by_key(|link| link.layer()) && near[0].layer() == 0, "{near:?}");
            assert!(!far.is_empty());
            for link in far {
                let ends = (link.source().address(), link.target().address());
                assert_eq!((link.layer(), ends), (3, (address(rank), address(rank ^ 2))));
            }
        }
    });
}
