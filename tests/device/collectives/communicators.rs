//! The ways to make, split, borrow and drop a communicator.

use super::{in_threads, join, releases};
use crate::support::*;
use acl::{Device, ErrorKind, sys};
use hccl::world::Transport;
use hccl::{Comm, Config, Determinism, Op, RankTable, RootInfo, World};
use std::sync::{Arc, Barrier, Mutex};
use std::thread;

/// The `label` of each rank, in rank order.
fn roll(comm: &Comm, label: usize) -> Vec<usize> {
    let stream = comm.device().stream().unwrap();
    let mut all = stream.zeros(comm.size()).unwrap();
    comm.all_gather(&stream.upload(&[label as u32]).unwrap(), &mut all, &stream).unwrap();
    stream.download(&all).unwrap().into_iter().map(|label| label as usize).collect()
}

struct Threads(usize, Arc<(Barrier, Mutex<Vec<Vec<u8>>>)>);

impl Transport for Threads {
    fn rank(&self) -> usize {
        self.0
    }

    fn size(&self) -> usize {
        3
    }

    fn all_gather(&mut self, message: &[u8]) -> std::io::Result<Vec<Vec<u8>>> {
        let (barrier, board) = &*self.1;
        board.lock().unwrap()[self.0] = message.to_vec();
        barrier.wait();
        let all = board.lock().unwrap().clone();
        barrier.wait();
        Ok(all)
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_world_of_threads_works_and_every_rank_learns_of_one_that_is_wrong() {
    node::needs_devices(3);
    isolated(|| {
        let shared = Arc::new((Barrier::new(3), Mutex::new(vec![vec![]; 3])));
        thread::scope(|scope| {
            for transport in (0..3).map(|rank| Threads(rank, shared.clone())) {
                scope.spawn(|| {
                    let world = World::from_transport(transport).unwrap();
                    let (rank, device) = (world.rank(), world.device().unwrap());
                    let crowded = Comm::new(&world, &Device::new(rank.min(1)).unwrap());
                    fails(crowded, ErrorKind::InvalidArgument, "ranks 1 and 2");
                    let with_buffer = |sizes: [u32; 3]| {
                        Comm::with_config(&world, &device, &Config::new().buffer_size_mb(sizes[rank]))
                    };
                    fails(with_buffer([8, 8, 9]), ErrorKind::InvalidArgument, "ranks 0 and 2 configure");
                    match rank {
                        1 => fails(with_buffer([8, 0, 8]), ErrorKind::InvalidArgument, "buffer_size_mb"),
                        _ => fails(
                            with_buffer([8, 0, 8]),
                            ErrorKind::Communication,
                            "rank 1 could not start HCCL",
                        ),
                    };
                    assert_eq!(roll(&Comm::new(&world, &device).unwrap(), rank), [0, 1, 2]);
                });
            }
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn when_rank_zero_cannot_start_the_others_are_told() {
    Run { ranks: 2, env: &[("HCCL_CONNECT_TIMEOUT", "1")], ..Run::default() }.go(|| {
        let world = World::from_env().unwrap();
        let failed = Comm::new(&world, &world.device().unwrap());
        match world.rank() {
            0 => fails(failed, ErrorKind::InvalidArgument, "HcclGetRootInfo"),
            _ => fails(failed, ErrorKind::Communication, "rank 0 could not start HCCL"),
        };
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_9_root_info_travels_as_bytes_is_checked_and_serves_once() {
    Run { ranks: 2, ..Run::default() }.go(|| {
        let (world, config) = (World::from_env().unwrap(), Config::new());
        let (rank, device, mut bytes) = (world.rank(), world.device().unwrap(), vec![0; RootInfo::BYTES]);
        if rank == 1 {
            bytes = RootInfo::new(&device).unwrap().to_bytes().to_vec();
        }
        world.broadcast(&mut bytes, 1).unwrap();
        let spoilt = |range: std::ops::Range<usize>| {
            [&bytes[..range.start], &vec![b'7'; range.len()], &bytes[range.end..]].concat()
        };
        let refused = ErrorKind::InvalidArgument;
        fails(RootInfo::from_bytes(&bytes[1..]), refused, "there are 4107, not 4108");
        fails(RootInfo::from_bytes(&[0; 4108]), refused, "host address");
        fails(RootInfo::from_bytes(&spoilt(0..64)), refused, "host address");
        fails(RootInfo::from_bytes(&spoilt(72..200)), refused, "identifier");

        let join =
            |rank, size| Comm::from_root_info(RootInfo::from_bytes(&bytes)?, rank, size, &device, &config);
        fails(join(2, 2), refused, "no rank 2 of 2");
        assert_eq!(roll(&join(1 - rank, 2).unwrap(), rank), [1, 0]);
        fails(join(1 - rank, 2), refused, "has been used");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_12_every_release_reads_the_configuration() {
    on_each(&releases(), || {
        let mut config = Config::new().name("tensor parallel").buffer_size_mb(3).note("x");
        let strict = config.clone().determinism(Determinism::Strict);
        if pair::soc() == ascend_sim::Soc::A2 {
            config = strict;
        } else {
            let made = Comm::for_devices(&[Device::new(0).unwrap()], &strict);
            fails(made, ErrorKind::Unsupported, "lacks `Config::determinism(Strict)`");
        }
        in_threads(
            2,
            &config.rdma_traffic_class(8).rdma_service_level(0).algorithm("level0:NA;level1:ring"),
            |comm, _| {
                assert_eq!(
                    (comm.name().unwrap().as_str(), comm.buffer_size_mb().unwrap()),
                    ("tensor parallel", 3)
                );
                let child = comm.split(0, 0).unwrap();
                // SAFETY: the owner outlives it, and it queues nothing.
                let asked = unsafe { Comm::from_raw(comm.device(), child.as_raw(), &Config::new()) };
                assert_eq!(asked.unwrap().buffer_size_mb().unwrap(), 3);
                assert!(
                    child.name().unwrap().starts_with("tensor parallel_sub_")
                        && child.buffer_size_mb().unwrap() == 3
                );
            },
        );
        let devices = [Device::new(0).unwrap()];
        let long = Comm::for_devices(&devices, &Config::new().name("é".repeat(63))).unwrap();
        assert!(
            long[0].split(0, 0).unwrap().name().unwrap().starts_with(&format!("{}_sub_", "é".repeat(48)))
        );
        assert_eq!(Comm::for_devices(&devices, &Config::new()).unwrap()[0].buffer_size_mb().unwrap(), 200);
        match (sys::Release::loaded().unwrap(), Comm::for_devices(&devices, &Config::new().qos(2))) {
            (sys::Release::V8_5, made) => drop(fails(made, ErrorKind::Unsupported, "needs CANN 9.0")),
            (_, made) => drop(made.unwrap()),
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn splits_order_by_key_nest_and_leave_ranks_out() {
    isolated(|| {
        in_threads(8, &Config::new(), |comm, _| {
            let rank = comm.rank();
            let (tensor, data) = (comm.split(rank / 4, 7 - rank).unwrap(), comm.split(rank % 4, 0).unwrap());
            let few = comm
                .split_with((rank % 3 == 1).then_some(usize::MAX), rank, &Config::new().name("few"))
                .unwrap();
            drop(comm);
            let pair = tensor.split(rank % 2, rank).unwrap();
            assert_eq!(roll(&tensor, rank), [[3, 2, 1, 0], [7, 6, 5, 4]][rank / 4]);
            drop(tensor);
            assert_eq!(roll(&data, rank), [rank % 4, rank % 4 + 4]);
            assert_eq!(roll(&pair, rank), [rank & !2, rank | 2]);
            assert_eq!(few.map(|few| roll(&few, rank)), (rank % 3 == 1).then(|| vec![1, 4, 7]));
            let mut names = [data, pair].map(|comm| comm.name().unwrap()).to_vec();
            names.dedup();
            assert_eq!(names.len(), 2);
        });
        let calls = all_calls();
        assert_eq!(count(&calls, "HcclCommDestroy"), 8 + count(&calls, "HcclCreateSubCommConfig"));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_8_a_drop_on_any_thread_waits_for_work_and_resets_no_device() {
    isolated(|| {
        let devices = [0, 1].map(|index| Device::new(index).unwrap());
        let (stream, comms) =
            (devices[1].stream().unwrap(), Comm::for_devices(&devices, &Config::new()).unwrap());
        let kept = stream.upload(&[4, 5]).unwrap();
        let calls = calls_of(|| thread::spawn(|| drop(comms)).join().unwrap());
        assert_eq!((count(&calls, "HcclCommDestroy"), count(&calls, "aclrtResetDevice")), (2, 0));
        assert_eq!(stream.download(&kept).unwrap(), [4, 5]);

        let comm = Comm::new(&World::single(), &devices[1]).unwrap();
        let (gate, mut x) = (Gate::on(&stream, acl::Work::Local), kept);
        comm.all_reduce_in_place(&mut x, Op::Sum, &stream).unwrap();
        assert_eq!(count(&calls_of(|| drop((comm, gate))), "HcclCommDestroy"), 0);
        assert_eq!(count(&calls_of(|| stream.synchronize().unwrap()), "HcclCommDestroy"), 1);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_11_when_one_device_fails_nothing_is_left_of_the_others() {
    isolated(|| {
        let (devices, named) =
            ([0, 1, 0].map(|index| Device::new(index).unwrap()), Config::new().name("taken"));
        fails(Comm::for_devices(&[], &named), ErrorKind::InvalidArgument, "at least one");
        fails(
            Comm::for_devices(&devices, &named),
            ErrorKind::InvalidArgument,
            "ranks 0 and 2 both use device 0",
        );
        let _first = Comm::for_devices(&devices[1..2], &named).unwrap();
        let calls = calls_of(|| {
            fails(Comm::for_devices(&devices[..2], &named), ErrorKind::InvalidArgument, "\"taken\"")
        });
        assert_eq!(count(&calls, "HcclCommInitRootInfoConfig"), 0);
        assert_eq!(roll(&Comm::for_devices(&devices[..1], &named).unwrap()[0], 3), [3]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_rank_table_makes_one_communicator_at_a_time() {
    node::needs_cards(&[0, 2, 5]);
    if pair::soc() == ascend_sim::Soc::Ascend950 {
        needs(Need::Addresses);
    }
    Run { ranks: 2, ..Run::default() }.go(|| {
        let json = r#"{"status": "completed", "version": "1.0", "server_list": [{"server_id": "a", "device": [
            {"device_id": "5", "rank_id": "0"}, {"device_id": "2", "rank_id": "1"}]}]}"#;
        let for_950 = r#"{"version": "2.0", "rank_count": 2, "rank_list": [
            {"rank_id": 0, "local_id": 5, "device_id": 5, LEVELS}, {"rank_id": 1, "local_id": 2, "device_id": 2, LEVELS}]}"#;
        let levels = r#""level_list": [
            {"net_layer": 0, "net_instance_id": "a", "net_type": "TOPO_FILE_DESC", "rank_addr_list": []}]"#;
        let json = if pair::soc() == ascend_sim::Soc::Ascend950 { &for_950.replace("LEVELS", levels) } else { json };
        let (rank, dir) = (World::from_env().unwrap().rank(), tempfile::tempdir().unwrap());
        let path = dir.path().join("saved.json.txt");
        std::fs::write(&path, format!("\u{FEFF}{}", json.replace('\n', "\r\n"))).unwrap();
        let (table, config) = (RankTable::open(path).unwrap(), Config::new());
        let join = |rank, index| Comm::from_rank_table(&table, rank, &Device::new(index)?, &config);
        fails(join(rank, 0usize), ErrorKind::InvalidArgument, "and this device is card 0");
        fails(join(2, 0), ErrorKind::InvalidArgument, "no rank 2");
        for _ in 0..2 {
            let comm = join(rank, [5, 2][rank]).unwrap();
            let second = join(rank, [5, 2][rank]);
            match pair::soc() {
                ascend_sim::Soc::Ascend950 => fails(second, ErrorKind::InvalidArgument, "is live on this device"),
                _ => fails(second, ErrorKind::NotAllowed, "split that one for more"),
            };
            assert_eq!(roll(&comm.split(0, 0).unwrap(), comm.device().index()), [5, 2]);
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_borrowed_communicator_works_and_is_not_destroyed() {
    Run { ranks: 2, ..Run::default() }.go(|| {
        let (theirs, []) = join();
        // SAFETY: the owner outlives the borrower, and is idle meanwhile.
        let ours =
            unsafe { Comm::from_raw(theirs.device(), theirs.as_raw(), &Config::new().check(true)) }.unwrap();
        assert_eq!(roll(&ours, theirs.rank()), [0, 1]);
        drop(ours);
        theirs.device().synchronize().unwrap();
        assert_eq!(count(&all_calls(), "HcclCommDestroy"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_15_a_950_gets_the_newest_layout_though_its_capability_says_otherwise() {
    let machine = this_pair().soc(ascend_sim::Soc::Ascend950).release(ascend_sim::Release::V9_2).clone();
    Run { machine: Some(&machine), ..Run::default() }.go(|| {
        in_threads(2, &Config::new().qos(1).channel_depth(64), |comm, _| {
            assert_eq!(hccl::sys::loaded_release().unwrap(), sys::Release::V9_2);
            // HCCL writes into the configuration of a split, so each needs a new one.
            [0, 1]
                .into_iter()
                .for_each(|key| assert_eq!(roll(&comm.split(0, key).unwrap(), comm.rank()), [0, 1]));
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn two_threads_may_make_ranks_of_the_same_devices_at_once() {
    isolated(|| {
        let make = |order: [usize; 4]| {
            let devices = order.map(|index| Device::new(index).unwrap());
            let config = Config::new().buffer_size_mb(1).deadline(std::time::Duration::from_secs(60));
            Vec::from_iter((0..5).map(|_| Comm::for_devices(&devices, &config).unwrap()[3].device().index()))
        };
        let lasts = std::thread::scope(|scope| {
            let threads = [[0, 1, 2, 3], [3, 2, 1, 0]].map(|order| scope.spawn(move || make(order)));
            threads.map(|thread| thread.join().unwrap())
        });
        assert_eq!(lasts, [[3; 5], [0; 5]]);
    });
}
