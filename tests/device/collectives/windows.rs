//! Symmetric windows.

use super::in_threads;
use crate::support::*;
use acl::{Chip, ErrorKind};
use ascend_sim::{Release, Soc};
use hccl::{Config, Op};

fn frees() -> usize {
    count(&all_calls(), "HcclCommSymWinDeregister")
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_3_a_window_owns_its_allocation_and_no_borrowed_input_is_overwritten() {
    on_each(&[at_least(Soc::A3, Release::V9_0), at_least(Soc::Ascend950, Release::V9_1)], || {
        in_threads(2, &Config::new(), |comm, stream| {
            let (rank, is_a3) = (comm.rank() as i32, comm.device().chip() == Some(Chip::A3));
            let [mut x, mut y] = [2, 4].map(|len| comm.window::<i32>(len, &stream).unwrap());
            assert_eq!(stream.download(&y).unwrap(), [0; 4]);
            stream.upload_into(&[rank, 10], &mut x).unwrap();
            comm.all_gather(&x, &mut y, &stream).unwrap();
            assert_eq!(stream.download(&y).unwrap(), [0, 10, 1, 10]);

            let between = comm.reduce_scatter(&y, &mut x, Op::Max, &stream);
            if is_a3 {
                fails(between, ErrorKind::InvalidArgument, "use reduce_scatter_in_place");
                fails(
                    comm.all_reduce(&x, &mut y.slice_mut(..2).unwrap(), Op::Sum, &stream),
                    ErrorKind::InvalidArgument,
                    "overwrite",
                );
                assert_eq!(count(&all_calls(), "aclrtMallocPhysical"), 4);
            } else {
                between.unwrap();
            }
            let mut plain = stream.zeros(4).unwrap();
            comm.all_reduce(&y, &mut plain, Op::Sum, &stream).unwrap();
            comm.all_reduce_in_place(&mut y, Op::Sum, &stream).unwrap();
            drop((comm, x));
            assert_eq!([plain, y].map(|sum| stream.download(&sum).unwrap()), [[0, 20, 2, 20]; 2]);
        });
        let calls = all_calls();
        assert_balanced(&calls);
        assert_eq!((frees(), count(&calls, "aclrtMallocPhysical")), (4, count(&calls, "aclrtFreePhysical")));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_13_a_window_goes_only_once_every_rank_has_dropped_it() {
    on_machine(&at_least(Soc::A3, Release::V9_0), || {
        let meet = std::sync::Barrier::new(2);
        in_threads(2, &Config::new(), |comm, stream| {
            let settled = || (meet.wait(), frees(), meet.wait()).1;
            let mut windows = Vec::from_iter((0..66).map(|_| Some(comm.window::<u8>(1, &stream).unwrap())));
            windows[65] = None;
            windows[comm.rank()] = None;
            assert_eq!(settled(), 0);
            comm.free_windows(&stream).unwrap();
            assert_eq!(settled(), 2);
            windows[1 - comm.rank()] = None;
            windows.push(comm.window(1, &stream).ok());
            assert_eq!(settled(), 6);
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_window_that_one_rank_gets_wrong_is_an_error_on_all_and_harms_nothing() {
    on_machine(&at_least(Soc::A3, Release::V9_0), || {
        in_threads(2, &Config::new().window_space_gb(1), |comm, stream| {
            let refused = ErrorKind::InvalidArgument;
            fails(comm.window::<u8>(8 + comm.rank(), &stream), refused, "windows are equally large");
            fails(
                comm.window::<u8>(8 * comm.rank(), &stream),
                refused,
                ["cannot be empty", "rank 0's 0"][comm.rank()],
            );
            fails(comm.window::<u64>(usize::MAX, &stream), refused, "window_space_gb");
            fails(stream.capture(|| comm.free_windows(&stream)), ErrorKind::NotAllowed, "during a capture");
            let _most = comm.window::<u8>((1 << 30) - 100, &stream).unwrap();
            fails(comm.window::<u8>(1, &stream), refused, "0 are left");
            comm.barrier(&stream).unwrap();
        });
        assert_eq!(
            ["aclrtReserveMemAddress", "aclrtReleaseMemAddress"].map(|call| count(&all_calls(), call)),
            [5; 2]
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_15_a_chip_or_release_without_windows_is_named_though_the_symbol_may_exist() {
    let machines = [
        (Soc::A2, pair::release()),
        (Soc::A3, Release::V8_5),
        (Soc::Ascend950, Release::V8_5),
        (Soc::Ascend950, Release::V9_0),
    ];
    let machines = machines.map(|(soc, release)| this_pair().soc(soc).release(release).clone());
    on_each(&machines, || {
        in_threads(1, &Config::new(), |comm, stream| {
            let words = match comm.device().chip() {
                Some(Chip::A2) => "Atlas A2 has no",
                Some(Chip::A3) => "they come with 9.0",
                _ => "they come with 9.1",
            };
            fails(comm.window::<u8>(1, &stream), ErrorKind::Unsupported, words);
            comm.barrier(&stream).unwrap();
        });
    });
}
