//! The checking mode.

use super::{in_threads, join};
use crate::support::*;
use acl::{ErrorKind, Stream};
use hccl::{Comm, Config, Op, Parts, World};

/// After a first operator, which is the only one that HCCL compares, every rank gets an error with these words.
fn is_caught(size: usize, words: &str, call: fn(&Comm, &Stream) -> hccl::Result<()>) {
    in_threads(size, &Config::new().check(true), |comm, stream| {
        comm.barrier(&stream).unwrap();
        fails(call(&comm, &stream), ErrorKind::Communication, words);
        fails(comm.barrier(&stream), ErrorKind::Poisoned, words);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_2_ranks_that_differ_in_operator_type_count_operation_or_root_are_named() {
    isolated(|| {
        let words =
            "rank 2 calls all_reduce of 5 f32 with Sum; ranks 0, 1 and 3 call all_reduce of 4 f32 with Sum";
        is_caught(4, words, |comm, s| {
            comm.all_reduce_in_place(&mut s.zeros::<f32>(4 + usize::from(comm.rank() == 2))?, Op::Sum, s)
        });
        is_caught(2, "rank 1 calls broadcast of 4 i32 from rank 0", |comm, s| match comm.rank() {
            0 => comm.broadcast(&mut s.zeros::<f32>(4)?, 0, s),
            _ => comm.broadcast(&mut s.zeros::<i32>(4)?, 0, s),
        });
        is_caught(2, "rank 1 calls broadcast of 1 u8 from rank 1", |comm, s| {
            comm.broadcast(&mut s.zeros::<u8>(1)?, comm.rank(), s)
        });
        is_caught(2, "rank 1 calls reduce of 1 i8 with Max to rank 0", |comm, s| {
            comm.reduce_in_place(&mut s.zeros::<i8>(1)?, [Op::Sum, Op::Max][comm.rank()], 0, s)
        });
        is_caught(3, "rank 0 calls barrier; ranks 1 and 2 call all_gather of 2 u8 a rank", |comm, s| {
            match comm.rank() {
                0 => comm.barrier(s),
                _ => comm.all_gather_in_place(&mut s.zeros::<u8>(6)?, s),
            }
        });
        is_caught(2, "rank 1 calls all_gather_v of u8 in the parts [0..1, 2..3]", |comm, s| {
            comm.all_gather_v(
                &s.zeros::<u8>(1)?,
                &mut s.zeros(3)?,
                &Parts::at([0..1, 1 + comm.rank()..2 + comm.rank()]),
                s,
            )
        });
        is_caught(2, "(number 1 of 2 in a group)", |comm, s| {
            let (mut x, mut y) = (s.zeros::<u8>(1)?, s.zeros::<u8>(1)?);
            let group = comm.group().broadcast(&mut x, 0);
            if comm.rank() == 0 { group } else { group.broadcast(&mut y, 0) }.submit(s)
        });
        is_caught(2, "rank 1 calls barrier in a capture", |comm, s| match comm.rank() {
            0 => comm.barrier(s),
            _ => s.capture(|| comm.barrier(s)).map(drop),
        });
        assert!(
            all_calls()
                .iter()
                .all(|call| !["HcclAllReduce", "HcclBroadcast", "HcclReduce"].contains(&call.as_str()))
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_5_a_rank_that_skips_a_call_with_a_count_of_zero_is_named() {
    isolated(|| {
        is_caught(2, "rank 0 calls all_reduce of 0 f32", |comm, s| {
            comm.all_reduce_in_place(&mut s.zeros::<f32>(comm.rank())?, Op::Sum, s)
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn transfers_are_compared_between_their_two_ranks() {
    isolated(|| {
        is_caught(2, "rank 1 calls send and recv of 2 u8 from rank 0 to rank 1", |comm, s| {
            match comm.rank() {
                0 => comm.send(&s.zeros::<u8>(3)?, 1, s),
                _ => comm.recv(&mut s.zeros::<u8>(2)?, 0, s),
            }
        });
        is_caught(2, "of 1 u8 from rank 1 to rank 0", |comm, s| {
            comm.send(&s.zeros::<u8>(1)?, 1 - comm.rank(), s)
        });
        is_caught(2, "rank 1 calls barrier", |comm, s| {
            if comm.rank() == 0 { comm.send(&s.zeros::<u8>(1)?, 1, s) } else { comm.barrier(s) }
        });
        is_caught(2, "rank 1 calls a batch with 1 u8 from rank 0 to rank 1, and 2 u8 back", |comm, s| {
            comm.send_recv(
                &s.zeros::<u8>(1 + comm.rank())?,
                1 - comm.rank(),
                &mut s.zeros(1)?,
                1 - comm.rank(),
                s,
            )
        });
        // Rank 0 has no part in the difference, and is told all the same.
        is_caught(
            3,
            "rank 1 calls all_to_all_v of u8 with 2 from rank 1 to rank 2 and 1 back; rank 2 calls",
            |comm, s| {
                let sent = Parts::packed([1, 1, 1 + usize::from(comm.rank() == 1)]);
                comm.all_to_all_v(&s.zeros::<u8>(4)?, &sent, &mut s.zeros(3)?, &Parts::packed([1; 3]), s)
            },
        );
        in_threads(3, &Config::new().check(true), |comm, stream| {
            let mut x = stream.upload(&[comm.rank() as i32]).unwrap();
            match comm.rank() {
                0 => comm.recv(&mut x, 2, &stream).unwrap(),
                2 => comm.send(&x, 0, &stream).unwrap(),
                _ => {}
            }
            comm.all_reduce_in_place(&mut x, Op::Sum, &stream).unwrap();
            assert_eq!(stream.download(&x).unwrap(), [5]);
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_variable_switches_it_on_and_all_ranks_must_agree_on_that() {
    Run { ranks: 2, env: &[("ASCEND_HCCL_CHECK", " On\r")], ..Run::default() }.go(|| {
        let (comm, [stream]) = join();
        let mut x = stream.zeros::<u8>(1).unwrap();
        fails(comm.broadcast(&mut x, comm.rank(), &stream), ErrorKind::Communication, "the ranks disagree");
        let (world, config) = (World::from_env().unwrap(), Config::new().check(comm.rank() == 0));
        fails(
            Comm::with_config(&world, comm.device(), &config),
            ErrorKind::InvalidArgument,
            "only one has the checking",
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_callback_is_refused_while_another_thread_checks_behind_it() {
    isolated(|| {
        in_threads(2, &Config::new().check(true), |comm, stream| {
            let (comm, (tell, told)) = (std::sync::Arc::new(comm), std::sync::mpsc::channel());
            let (theirs, same) = (comm.clone(), stream.clone());
            let late = move || (std::thread::sleep(5 * MOMENT), tell.send(theirs.barrier(&same)).unwrap()).1;
            stream.call_on_host(late).unwrap();
            comm.barrier(&stream).and(comm.barrier(&stream)).and(stream.synchronize()).unwrap();
            fails(told.recv().unwrap(), ErrorKind::NotAllowed, "a host callback");
        });
    });
}
