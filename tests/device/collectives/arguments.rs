//! What the vendor does not check.

use super::{in_threads, on_chip};
use crate::support::*;
use acl::ErrorKind::{InvalidArgument, Poisoned, Unsupported};
use ascend_sim::Soc;
use hccl::{Config, Op, Parts};

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
#[allow(clippy::reversed_empty_ranges)]
fn trap_4_every_length_rank_and_part_is_checked_before_the_vendor_is_called() {
    isolated(|| {
        in_threads(3, &Config::new(), |comm, stream| {
            let (rank, s) = (comm.rank(), &stream);
            let [two, six, seven] = [2, 6, 7].map(|len| stream.zeros::<f32>(len).unwrap());
            let [two_, six_, seven_] = &mut [2, 6, 7].map(|len| stream.zeros::<f32>(len).unwrap());
            let (even, crossing) = (Parts::packed([2; 3]), Parts::at([0..2, 4..6, 3..5]));
            for (outcome, words) in [
                (comm.reduce(&six, seven_, Op::Sum, 0, s), "the input has 6 elements and the output 7"),
                (comm.reduce(&six, six_, Op::Sum, 3, s), "reduce was given rank 3, and the ranks are 0 to 2"),
                (comm.broadcast(six_, 1 << 32, s), "broadcast was given rank 4294967296"),
                (comm.all_gather(&two, seven_, s), "3 times as long as the input"),
                (comm.all_gather_in_place(seven_, s), "cannot divide 7 elements equally among 3 ranks"),
                (comm.reduce_scatter(&seven, two_, Op::Sum, s), "the output has 2 elements and the input 7"),
                (comm.reduce_scatter_in_place(seven_, Op::Sum, s), "cannot divide 7"),
                (comm.scatter(&seven, two_, rank, s), "3 times as long as the output"),
                (comm.scatter_in_place(seven_, 0, s), "cannot divide 7"),
                (comm.all_to_all(&six, seven_, s), "equal lengths"),
                (comm.all_to_all(&seven, seven_, s), "cannot divide 7"),
                (
                    comm.all_to_all_v(&six, &Parts::packed([3; 2]), six_, &even, s),
                    "each of 3 ranks, and was given 2",
                ),
                (
                    comm.all_to_all_v(&two, &even, six_, &even, s),
                    "6 elements for the parts of the input, which has 2",
                ),
                (comm.all_to_all_v(&six, &even, six_, &crossing, s), "parts of ranks 1 and 2 in the output"),
                (
                    comm.all_to_all_v(&six, &even, six_, &Parts::packed([1; 3]), s),
                    "sends 2 elements to this rank itself",
                ),
                (comm.all_to_all_v(&six, &Parts::packed([usize::MAX, 2, 2]), six_, &even, s), "which has 6"),
                (
                    comm.all_to_all_v(&six, &Parts::at([0..2, 4..2, 0..2]), six_, &even, s),
                    "4..2 as rank 1's part",
                ),
                (comm.all_to_all_vc(&six, six_, &[2; 8], s), "3 x 3 counts, and was given 8"),
                (comm.all_to_all_vc(&six, two_, &[2; 9], s), "parts of the output, which has 2"),
                (comm.all_to_all_vc(&six, six_, &[usize::MAX; 9], s), "at most 34359738367 elements"),
                (comm.all_gather_v(&six, six_, &even, s), "that has 2 elements and the input 6"),
                (comm.all_gather_v(&two, six_, &crossing, s), "since they overlap"),
                (comm.reduce_scatter_v(&two, &even, two_, Op::Sum, s), "parts of the input, which has 2"),
                (
                    comm.reduce_scatter_v(&six, &even, six_, Op::Sum, s),
                    "that has 2 elements and the output 6",
                ),
                (comm.send(&two, rank, s), "send was given this rank itself"),
                (comm.recv(two_, rank, s), "recv was given this rank itself"),
                (comm.recv(two_, 3, s), "recv was given rank 3"),
                (
                    comm.send_recv(&six, rank, two_, rank, s),
                    "sends 6 f32 to this rank itself, and receives 2 f32",
                ),
                (comm.batch().send(&two, rank).submit(s), "and receives nothing"),
                (comm.batch().send(&two, (rank + 1) % 3).send(&six, (rank + 1) % 3).submit(s), "twice"),
                (comm.group().broadcast(six_, 0).all_gather(&two, seven_).submit(s), "all_gather needs"),
            ] {
                assert_eq!(fails(outcome, InvalidArgument, words).rank(), Some(rank));
            }
            comm.check_health().unwrap();
            comm.barrier(s).unwrap();
        });
        let is_operator =
            |call: &String| call.starts_with("Hccl") && !call.contains("Comm") && !call.contains("Get");
        let operators = Vec::from_iter(
            all_calls().into_iter().filter(is_operator).filter(|call| !call.contains("Group")),
        );
        assert_eq!(operators, ["HcclBarrier"; 3]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_empty_slice_with_the_others_address_is_not_taken_for_in_place() {
    isolated(|| {
        in_threads(2, &Config::new(), |comm, stream| {
            let (rank, mut whole) = (comm.rank(), stream.upload(&[5 + comm.rank() as u8]).unwrap());
            let (mut empty, mut one) = whole.split_at_mut(0).unwrap();
            let (none, to_other) = (Parts::packed([0, 0]), Parts::packed([rank, 1 - rank]));
            match rank {
                0 => comm.all_to_all_v(&one, &to_other, &mut empty, &none, &stream),
                _ => comm.all_to_all_v(&empty, &none, &mut one, &to_other, &stream),
            }
            .unwrap();
            assert_eq!(stream.download(&whole).unwrap(), [5]);
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_2_a_peer_with_a_longer_message_writes_nothing_outside_the_buffer() {
    let env = &[("HCCL_EXEC_TIMEOUT", "2")];
    Run { machine: Some(this_pair().check(false)), env, ..Run::default() }.go(|| {
        in_threads(2, &Config::new(), |comm, stream| {
            let (mut x, other) =
                (stream.filled(64, comm.rank() as u8 + 1).unwrap(), comm.device().stream().unwrap());
            for len in [8, 64] {
                match comm.rank() {
                    0 => comm.send(&x.slice(..len).unwrap(), 1, &stream).unwrap(),
                    _ => comm.recv(&mut x.slice_mut(..8).unwrap(), 0, &stream).unwrap(),
                }
            }
            // Either may happen on a device.
            stream.synchronize().unwrap_or_else(|error| assert_eq!(error.kind(), acl::ErrorKind::Fault));
            assert!(comm.rank() == 0 || other.download(&x.slice(8..).unwrap()).unwrap() == [2; 56]);
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_13_off_the_root_a_reduce_needs_a_whole_output_and_counts_as_writing_it() {
    isolated(|| {
        in_threads(2, &Config::new(), |comm, stream| {
            let (x, mut y, other) =
                (stream.upload(&[1, 2]).unwrap(), stream.zeros(2).unwrap(), comm.device().stream().unwrap());
            fails(
                comm.reduce(&x, &mut y.slice_mut(..0).unwrap(), Op::Sum, 0, &stream),
                InvalidArgument,
                "equal lengths",
            );
            comm.reduce(&x, &mut y, Op::Sum, 0, &stream).unwrap();
            if comm.rank() == 1 {
                other.fill(&mut y, 9).unwrap();
            }
            assert_eq!(other.download(&y).unwrap(), [[2, 4], [9, 9]][comm.rank()]);
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_11_an_answer_that_a_950_leaves_unwritten_is_no_error() {
    on_chip(Soc::Ascend950, || {
        in_threads(1, &Config::new(), |comm, stream| {
            assert_eq!(count(&calls_of(|| comm.check_health().unwrap()), "HcclGetCommAsyncError"), 1);
            let mut x = stream.zeros::<i32>(1).unwrap();
            comm.device().notify().unwrap().wait_timeout(MOMENT, &stream).unwrap();
            comm.all_reduce_in_place(&mut x, Op::Sum, &stream).unwrap();
            stream.synchronize().unwrap_err();
            fails(comm.check_health(), Poisoned, "the communicator is unusable");
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn the_variable_forms_are_refused_on_servers_that_the_manual_rules_out() {
    on_each(&[Soc::A2, Soc::A3].map(|soc| this_pair().soc(soc).servers(2).devices(2).clone()), || {
        for size in 2..=4 {
            in_threads(size, &Config::new(), |comm, stream| {
                let (mine, mut all) =
                    (stream.upload(&[comm.rank() as u8]).unwrap(), stream.zeros(size).unwrap());
                let gathered = comm.all_gather_v(&mine, &mut all, &Parts::packed(vec![1; size]), &stream);
                match (comm.device().chip(), size) {
                    (Some(acl::Chip::A3), 3..) => {
                        drop(fails(gathered, Unsupported, "only within one server"))
                    }
                    (_, 3) => drop(fails(
                        gathered,
                        Unsupported,
                        "Atlas A2 has all_gather_v only on servers with equally",
                    )),
                    _ => assert_eq!(gathered.and(stream.download(&all)).unwrap(), [0, 1, 2, 3][..size]),
                }
                comm.barrier(&stream).unwrap();
            });
        }
    });
}
