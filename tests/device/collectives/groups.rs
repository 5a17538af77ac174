//! Batches and groups.

use super::{in_threads, releases};
use crate::support::*;
use acl::ErrorKind;
use ascend_sim::{Release, Soc};
use hccl::{Config, Op, Parts};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

fn mixed_group() {
    in_threads(3, &Config::new(), |comm, stream| {
        let (rank, x) =
            (comm.rank(), stream.upload(&[1, 2, 3].map(|at| 10 * comm.rank() as i32 + at)).unwrap());
        let [mut reduced, mut swapped, mut gathered, mut passed, mut all] =
            [3, 3, 9, 3, 9].map(|len| stream.zeros(len).unwrap());
        let group = comm.group().reduce(&x, &mut reduced, Op::Max, 1).all_to_all(&x, &mut swapped);
        // The counts are dropped before the vendor is called.
        let group = group.all_gather_v(&x, &mut gathered, &Parts::packed([3; 3]));
        let group = group.send(&x, (rank + 1) % 3).recv(&mut passed, (rank + 2) % 3).all_gather(&x, &mut all);
        group.submit(&stream).unwrap();

        let got = |buffer| stream.download(buffer).unwrap();
        assert!(rank != 1 || got(&reduced) == [21, 22, 23]);
        assert_eq!(got(&swapped), [1, 11, 21].map(|first| first + rank as i32));
        assert_eq!([got(&gathered), got(&all)], [[1, 2, 3, 11, 12, 13, 21, 22, 23]; 2]);
        assert_eq!(got(&passed), [1, 2, 3].map(|at| 10 * ((rank as i32 + 2) % 3) + at));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_10_where_the_vendors_group_is_faulty_it_is_not_used() {
    on_each(&releases(), || {
        mixed_group();
        let has_sound_groups = pair::soc() == Soc::Ascend950 && !pair::is_before(Release::V9_0);
        assert_eq!(count(&all_calls(), "HcclGroupEnd"), if has_sound_groups { 3 } else { 0 });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_10_on_a_950_only_the_transfers_go_into_the_vendors_group() {
    on_machine(&at_least(Soc::Ascend950, Release::V9_0), || {
        mixed_group();
        assert_eq!(
            ["HcclGroupStart", "HcclGroupEnd", "HcclSend"].map(|call| count(&all_calls(), call)),
            [3; 3]
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_10_a_group_reports_errors_and_leaves_nothing_open_on_a_panic() {
    isolated(|| {
        in_threads(2, &Config::new(), |comm, stream| {
            let mut x = stream.zeros::<f32>(1 + comm.rank()).unwrap();
            let panicked = catch_unwind(AssertUnwindSafe(|| {
                let _group = comm.group().broadcast(&mut x, 0);
                resume_unwind(Box::new(()));
            }));
            assert!(panicked.is_err());
            let mismatched = comm.group().all_reduce_in_place(&mut x, Op::Sum).submit(&stream);
            fails(mismatched, ErrorKind::Communication, "HcclAllReduce failed");
        });
        assert_eq!(count(&all_calls(), "HcclBroadcast"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn collectives_of_different_sizes_may_be_added_in_any_order() {
    isolated(|| {
        in_threads(2, &Config::new().check(true), |comm, stream| {
            let (mut short, mut long) = (stream.upload(&[1]).unwrap(), stream.upload(&[2, 3]).unwrap());
            let [first, second] =
                if comm.rank() == 0 { [&mut short, &mut long] } else { [&mut long, &mut short] };
            comm.group()
                .all_reduce_in_place(first, Op::Sum)
                .all_reduce_in_place(second, Op::Sum)
                .submit(&stream)
                .unwrap();
            comm.group().submit(&stream).unwrap();
            assert_eq!([short, long].map(|sum| stream.download(&sum).unwrap()), [vec![2], vec![4, 6]]);
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_batch_gathers_into_the_chunks_of_one_buffer() {
    isolated(|| {
        in_threads(3, &Config::new(), |comm, stream| {
            let (mine, mut all) =
                (stream.upload(&[comm.rank() as u16 + 1; 2]).unwrap(), stream.zeros::<u16>(6).unwrap());
            fails(all.chunks_mut(0), ErrorKind::InvalidArgument, "chunks of 0");
            assert_eq!(Vec::from_iter(all.chunks(4).unwrap().iter().map(|chunk| chunk.len())), [4, 2]);
            let (mut chunks, mut batch) = (all.chunks_mut(2).unwrap(), comm.batch().send(&mine, 2));
            for (rank, chunk) in chunks.iter_mut().enumerate().filter(|_| comm.rank() == 2) {
                batch = batch.recv(chunk, rank);
            }
            batch.submit(&stream).unwrap();
            assert_eq!(
                stream.download(&all).unwrap(),
                if comm.rank() == 2 { [1, 1, 2, 2, 3, 3] } else { [0; 6] }
            );
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_2_a_send_does_not_wait_for_a_receive_that_was_queued_after_its_data() {
    isolated(|| {
        let devices = [0, 1].map(|index| acl::Device::new(index).unwrap());
        let [up, down] = [(); 2].map(|()| hccl::Comm::for_devices(&devices, &Config::new()).unwrap());
        std::thread::scope(|scope| {
            for (rank, (sends, receives)) in [(&up[0], &down[0]), (&down[1], &up[1])].into_iter().enumerate()
            {
                scope.spawn(move || {
                    let [a, b] = [(); 2].map(|()| sends.device().stream().unwrap());
                    let (mut x, mut y, peer) =
                        (a.zeros::<i32>(1).unwrap(), a.zeros::<i32>(1).unwrap(), 1 - rank);
                    // The first of each connects, on the host.
                    for sender in 0..2 {
                        if sender == rank {
                            sends.send(&x, peer, &b)
                        } else {
                            receives.recv(&mut y, peer, &a)
                        }
                        .unwrap();
                    }
                    a.fill(&mut x, rank as i32 + 1).unwrap();
                    receives.recv(&mut y, peer, &a).unwrap();
                    sends.send(&x, peer, &b).unwrap();
                    assert_eq!(a.download(&y).unwrap(), [peer as i32 + 1]);
                });
            }
        });
    });
}
