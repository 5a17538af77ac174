//! Layers, instances, links and ports. The trap is that of the operator interface's contract.

mod ascend950;
mod ports;

use super::{in_threads, releases, small};
use crate::support::*;
use acl::{Device, ErrorKind, sys::Release};
use ascend_sim::{Options, Soc};
use hccl::topology::Protocol::*;
use hccl::topology::{Address, ChipMix, Kind, Location, Port, Protocol};
use hccl::{Comm, RankTable};
use std::ops::Range;
use std::thread;

fn machines(soc: Soc, servers: u32, devices: u32) -> Vec<Options> {
    let all = releases().map(|mut machine| machine.soc(soc).servers(servers).devices(devices).clone());
    // The 950's operator interface starts with CANN 9.0.
    all[usize::from(soc == Soc::Ascend950)..].to_vec()
}

/// The `width` ranks that share a server or a super-node with `rank`.
fn block(rank: usize, width: usize) -> Range<usize> {
    rank / width * width..(rank / width + 1) * width
}

/// Layers 0, 1 and so on have these kinds, own ranks and sizes of instances.
#[track_caller]
fn assert_layers(comm: &Comm, expected: &[(Kind, Range<usize>, &[usize])]) {
    let topology = comm.topology().unwrap();
    assert_eq!((topology.rank(), topology.size()), (comm.rank(), comm.size()));
    let found = topology.layers().iter().map(|layer| {
        (layer.number(), layer.kind(), layer.ranks().to_vec(), layer.instance_sizes(), layer.instances())
    });
    let expected = (0..)
        .zip(expected)
        .map(|(number, (kind, ranks, sizes))| (number, *kind, Vec::from_iter(ranks.clone()), *sizes, None));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(expected));
    assert_eq!(comm.chip_mix().unwrap(), ChipMix::Uniform);
}

/// An A2's or A3's links with each peer have these layers and protocols, and ports that fit them.
#[track_caller]
fn assert_links(comm: &Comm, expected: impl Fn(usize) -> Vec<(u32, Protocol)>) {
    let (rank, hops) = (comm.rank(), (hccl::sys::loaded_release().unwrap() > Release::V8_5).then_some(1));
    assert_eq!(comm.links(rank, rank).unwrap(), []);
    for peer in (0..comm.size()).filter(|peer| *peer != rank) {
        let (links, back) = (comm.links(rank, peer).unwrap(), comm.links(peer, rank).unwrap());
        let found = Vec::from_iter(links.iter().map(|link| (link.layer(), link.protocol())));
        assert_eq!((found, back.len()), (expected(peer), links.len()), "from {rank} to {peer}");
        for (link, back) in links.iter().zip(&back) {
            assert_eq!((link.source(), link.target(), link.hops()), (back.target(), back.source(), hops));
            assert_ne!(link.source().location(), link.target().location());
            assert_eq!(matches!(link.source().address(), Address::Ip(_)), link.protocol() == Roce, "{link}");
            assert_eq!(matches!(link.source().address(), Address::Id(_)), link.protocol() != Roce, "{link}");
            assert_eq!(Port::from_bytes(&link.target().to_bytes()).unwrap(), *link.target());
        }
    }
}

fn within_an_a3_server(rank: usize, peer: usize) -> (u32, Protocol) {
    (0, if rank / 2 == peer / 2 { Sio } else { Hccs })
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_a2_server_is_a_mesh() {
    on_each(&machines(Soc::A2, 1, 8), || {
        in_threads(8, &small(), |comm, _| {
            assert_layers(&comm, &[(Kind::Mesh, 0..8, &[8])]);
            assert_links(&comm, |_| vec![(0, Hccs)]);
            let peer = (comm.rank() + 3) % 8;
            let location = comm.links(comm.rank(), peer).unwrap()[0].target().location();
            let Location::Device { card: Some(card), server, .. } = location else { panic!("{location:?}") };
            assert_eq!((card.get() as usize, server), (peer, Some(0)));
        });
        // Where an A2 has these at all, one is process-wide and one overruns.
        assert!(!all_calls().iter().any(|call| call.contains("TopoInst") || call.contains("Endpoint")));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn two_a2_servers_are_linked_by_roce() {
    on_each(&machines(Soc::A2, 2, 8), || {
        in_threads(16, &small(), |comm, _| {
            let server = block(comm.rank(), 8);
            assert_layers(&comm, &[(Kind::Mesh, server.clone(), &[8, 8]), (Kind::Clos, 0..16, &[16])]);
            assert_links(&comm, |peer| vec![if server.contains(&peer) { (0, Hccs) } else { (1, Roce) }]);
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn the_dies_of_an_a3_card_are_linked_by_sio() {
    on_each(&machines(Soc::A3, 1, 8), || {
        in_threads(6, &small(), |comm, _| {
            assert_layers(&comm, &[(Kind::A3Server, 0..6, &[6])]);
            assert_links(&comm, |peer| vec![within_an_a3_server(comm.rank(), peer)]);
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_super_node_has_hccs_between_all_its_ranks() {
    on_each(&machines(Soc::A3, 3, 4), || {
        in_threads(12, &small(), |comm, _| {
            let server = block(comm.rank(), 4);
            assert_layers(&comm, &[(Kind::A3Server, server.clone(), &[4; 3]), (Kind::Clos, 0..12, &[12])]);
            assert_links(&comm, |peer| {
                let near = server.contains(&peer).then(|| within_an_a3_server(comm.rank(), peer));
                near.into_iter().chain([(1, Hccs)]).collect()
            });
        });
    });
}

/// The ranks of a table in which rank r has card r, on whichever server.
fn from_table(json: &str) -> Vec<Comm> {
    let table = &RankTable::parse(json.as_bytes()).unwrap();
    let join = |rank| Comm::from_rank_table(table, rank, &Device::new(rank)?, &small());
    thread::scope(|scope| {
        let ranks = Vec::from_iter((0..table.size()).map(|rank| scope.spawn(move || join(rank))));
        ranks.into_iter().map(|rank| rank.join().unwrap().unwrap()).collect()
    })
}

fn joined(count: usize, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(", ")
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn super_nodes_are_linked_by_roce() {
    on_each(&machines(Soc::A3, 3, 8), || {
        let device = |rank| {
            format!(
                r#"{{"rank_id": "{rank}", "device_id": "{rank}", "super_device_id": "{rank}", "device_ip": "192.0.2.1{rank}"}}"#
            )
        };
        let server =
            |i| format!(r#"{{"server_id": "s{i}", "device": [{}]}}"#, joined(2, |d| device(2 * i + d)));
        let json = format!(
            r#"{{"status": "completed", "version": "1.2", "server_list": [{}], "super_pod_list": [
                {{"super_pod_id": "north", "server_list": [{{"server_id": "s0"}}, {{"server_id": "s1"}}]}},
                {{"super_pod_id": "south", "server_list": [{{"server_id": "s2"}}]}}]}}"#,
            joined(3, server)
        );
        let comms = from_table(&json);
        for comm in &comms {
            let (server, node) = (block(comm.rank(), 2), if comm.rank() < 4 { 0..4 } else { 4..6 });
            let above = [(Kind::Clos, node.clone(), &[4, 2][..]), (Kind::Clos, 0..6, &[6])];
            assert_layers(comm, &[&[(Kind::A3Server, server.clone(), &[2; 3][..])], &above[..]].concat());
            assert_links(comm, |peer| match (server.contains(&peer), node.contains(&peer)) {
                (true, _) => vec![(0, Sio), (1, Hccs)],
                (_, true) => vec![(1, Hccs)],
                _ => vec![(2, Roce)],
            });
        }
        let link = &comms[1].links(1, 5).unwrap()[0];
        let location = link.target().location();
        assert!(
            matches!(location, Location::Device { server: Some(2), super_node: Some(1), .. }),
            "{location:?}"
        );
        if hccl::sys::loaded_release().unwrap() > Release::V8_5 {
            assert_eq!(link.to_string(), "RoCE on layer 2, from 192.0.2.11 to 192.0.2.15");
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_split_has_a_topology_of_its_own() {
    on_each(&machines(Soc::A2, 2, 4), || {
        in_threads(8, &small(), |comm, _| {
            let rank = comm.rank();
            let server = comm.split(rank / 4, rank).unwrap();
            assert_layers(&server, &[(Kind::Mesh, 0..4, &[4])]);
            assert_links(&server, |_| vec![(0, Hccs)]);

            let across = comm.split(rank % 4, rank).unwrap();
            assert_layers(&across, &[(Kind::Mesh, block(rank / 4, 1), &[1, 1]), (Kind::Clos, 0..2, &[2])]);
            assert_links(&across, |_| vec![(1, Roce)]);

            // Ranks 1 to 4: three on the first server, and one on the second.
            let color = (1..5).contains(&rank).then_some(0);
            if let Some(uneven) = comm.split_with(color, rank, &small()).unwrap() {
                let own = if rank < 4 { 0..3 } else { 3..4 };
                assert_layers(&uneven, &[(Kind::Mesh, own.clone(), &[3, 1]), (Kind::Clos, 0..4, &[4])]);
                assert_links(&uneven, |peer| vec![if own.contains(&peer) { (0, Hccs) } else { (1, Roce) }]);
            }
            assert_layers(&comm, &[(Kind::Mesh, block(rank, 4), &[4, 4]), (Kind::Clos, 0..8, &[8])]);
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn one_rank_has_one_layer_and_no_link() {
    on_each(&[Soc::A2, Soc::A3, Soc::Ascend950].map(|soc| machines(soc, 1, 2)).concat(), || {
        in_threads(1, &small(), |comm, _| {
            let topology = comm.topology().unwrap();
            let [layer] = topology.layers() else { panic!("{topology:?}") };
            assert_eq!((layer.number(), layer.ranks(), layer.instance_sizes()), (0, &[0][..], &[1][..]));
            assert_eq!((comm.links(0, 0).unwrap(), comm.chip_mix().unwrap()), (vec![], ChipMix::Uniform));
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_unknown_rank_reaches_no_vendor_and_poisons_nothing() {
    isolated(|| {
        let devices = [0, 1].map(|index| Device::new(index).unwrap());
        let comm = &Comm::for_devices(&devices, &small()).unwrap()[1];
        // The last would be rank 1 if it were cut to 32 bits.
        for (from, to, bad) in
            [(0, 2, 2), (2, 2, 2), (usize::MAX, 0, usize::MAX), (0, 1 << 32 | 1, 1 << 32 | 1)]
        {
            let words = format!("rank 1, device 1: there is no rank {bad}: the communicator has 2");
            fails(comm.links(from, to), ErrorKind::InvalidArgument, &words);
        }
        assert_eq!(count(&all_calls(), "HcclRankGraphGetLinks"), 0);
        // A 950 has UB_CTP and UB_MEM.
        assert_eq!(comm.links(1, 0).unwrap().len(), if pair::soc() == Soc::Ascend950 { 2 } else { 1 });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_1_values_stay_right_after_later_queries_and_across_threads() {
    on_each(&[Soc::A2, Soc::Ascend950].map(|soc| machines(soc, 2, 3).pop().unwrap()), || {
        let devices = Vec::from_iter((0..5).map(|index| Device::new(index).unwrap()));
        let comms = Comm::for_devices(&devices, &small()).unwrap();
        let ask = |comm: &Comm, peer| (comm.topology().unwrap(), comm.links(comm.rank(), peer).unwrap());
        // Each answer is put in words at once, before another query could change it.
        let first = Vec::from_iter(
            (0..25).map(|pair| ask(&comms[pair / 5], pair % 5)).map(|it| (format!("{it:?}"), it)),
        );
        thread::scope(|scope| {
            for start in 0..4 {
                let (comms, first) = (&comms, &first);
                // The threads stay on one communicator for a while, and ask it different things.
                scope.spawn(move || {
                    for (rank, peer) in (0..250).map(|step| (step / 50, (start + step) % 5)) {
                        assert_eq!(ask(&comms[rank], peer), first[5 * rank + peer].1);
                    }
                });
            }
        });
        drop(comms);
        for (pair, (words, answer)) in first.iter().enumerate() {
            assert_eq!(format!("{answer:?}"), *words);
            let server = &answer.0.layers()[0];
            assert_eq!(server.ranks(), Vec::from_iter(if pair / 5 < 3 { 0..3 } else { 3..5 }));
            assert_eq!(answer.1.is_empty(), pair / 5 == pair % 5);
        }
    });
}
