//! HCCL, with ranks as processes and as threads. The traps are those of its contract.

mod arguments;
mod checking;
mod communicators;
mod deadlines;
mod groups;
mod matrix;
mod topology;
mod windows;

use crate::support::*;
use acl::{Device, ErrorKind, Stream, Work};
use ascend_sim::{Options, Soc};
use hccl::{Comm, Config, Op, World};
use std::thread;

/// Runs `body` for each of `size` ranks of this process.
pub fn in_threads(size: usize, config: &Config, body: impl Fn(Comm, Stream) + Sync) {
    fn run(size: usize, config: &Config, body: &(dyn Fn(Comm, Stream) + Sync)) {
        let devices = Vec::from_iter((0..size).map(|index| Device::new(index).unwrap()));
        thread::scope(|scope| {
            for comm in Comm::for_devices(&devices, config).unwrap() {
                scope.spawn(move || {
                    let stream = comm.device().stream().unwrap();
                    // The other ranks would wait for half an hour.
                    let outcome =
                        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| body(comm, stream)));
                    if let Err(panic) = outcome {
                        let words = format!(
                            "{:?} {:?}\n",
                            panic.downcast_ref::<String>(),
                            panic.downcast_ref::<&str>()
                        );
                        std::io::Write::write_all(&mut std::io::stderr(), words.as_bytes()).unwrap();
                        std::process::abort();
                    }
                });
            }
        });
    }
    run(size, config, &body);
}

pub fn small() -> Config {
    Config::new().buffer_size_mb(1)
}

pub fn releases() -> [Options; 4] {
    use ascend_sim::Release::*;
    [V8_5, V9_0, V9_1, V9_2].map(|release| this_pair().release(release).clone())
}

pub fn on_chip<F: FnOnce()>(soc: Soc, body: F) {
    on_machine(this_pair().soc(soc), body);
}

pub fn join<const N: usize>() -> (Comm, [Stream; N]) {
    let world = World::from_env().unwrap();
    let device = world.device().unwrap();
    (Comm::new(&world, &device).unwrap(), std::array::from_fn(|_| device.stream().unwrap()))
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_refused_argument_reaches_no_vendor_and_poisons_nothing() {
    isolated(|| {
        let (comm, [stream]) = join();
        let other = Device::new(1).unwrap().stream().unwrap();
        let (mut x, mut far) = (stream.upload(&[1i16, 2]).unwrap(), other.zeros::<i16>(2).unwrap());
        let refused = ErrorKind::InvalidArgument;
        fails(
            comm.all_reduce(&x, &mut stream.zeros(1).unwrap(), Op::Sum, &stream),
            refused,
            "input has 2 elements",
        );
        fails(comm.all_reduce(&x, &mut far, Op::Sum, &stream), refused, "a buffer is of device 1");
        fails(
            comm.all_reduce_in_place(&mut far, Op::Sum, &other),
            refused,
            "the communicator is of device 0",
        );
        let apart = Device::with_new_context(0).unwrap().stream().unwrap();
        fails(comm.all_reduce_in_place(&mut x, Op::Sum, &apart), refused, "another context");
        // SAFETY: it is never read.
        let mut huge = unsafe { stream.uninit::<i8>(1 << 35) }.unwrap();
        fails(comm.all_reduce_in_place(&mut huge, Op::Sum, &stream), refused, "at most 34359738367 elements");
        fails(
            comm.all_reduce_in_place(&mut x, Op::Prod, &stream),
            ErrorKind::Unsupported,
            &format!("{} cannot reduce i16 with Prod", comm.device().chip().unwrap()),
        );
        if pair::soc() != Soc::Ascend950 {
            fails(
                comm.all_reduce_in_place(&mut stream.zeros::<f64>(1).unwrap(), Op::Sum, &stream),
                ErrorKind::Unsupported,
                "f64",
            );
        }
        comm.all_reduce_in_place(&mut x.slice_mut(..0).unwrap(), Op::Sum, &stream).unwrap();
        assert_eq!(count(&all_calls(), "HcclAllReduce"), 0);
        comm.all_reduce_in_place(&mut x, Op::Sum, &stream).unwrap();
        assert_eq!(stream.download(&x).unwrap(), [1, 2]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_5_an_error_from_hccl_poisons_the_communicator() {
    Run { ranks: 2, ..Run::default() }.go(|| {
        let (comm, [stream]) = join();
        let mut x = stream.zeros::<f32>(1 + comm.rank()).unwrap();
        let error = fails(
            comm.all_reduce_in_place(&mut x, Op::Sum, &stream),
            ErrorKind::Communication,
            "The ranks disagree",
        );
        assert_eq!(error.rank(), Some(comm.rank()));
        fails(
            comm.all_reduce_in_place(&mut x, Op::Sum, &stream),
            ErrorKind::Poisoned,
            "the communicator is unusable",
        );
        stream.synchronize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_peer_that_never_calls_is_a_fault_of_the_stream() {
    Run { ranks: 2, env: &[("HCCL_EXEC_TIMEOUT", "5")], ..Run::default() }.go(|| {
        let (comm, [stream, other]) = join();
        let mut x = stream.zeros::<f32>(1).unwrap();
        comm.all_reduce_in_place(&mut x, Op::Sum, &stream).unwrap();
        if comm.rank() == 0 {
            comm.all_reduce_in_place(&mut x, Op::Sum, &stream).unwrap();
            fails(stream.synchronize(), ErrorKind::Fault, "every rank made the same calls");
            let mut fresh = other.zeros::<f32>(1).unwrap();
            fails(
                comm.all_reduce_in_place(&mut fresh, Op::Sum, &other),
                ErrorKind::Poisoned,
                "the communicator",
            );
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_11_collectives_on_different_streams_run_in_the_order_of_their_calls() {
    Run { ranks: 2, ..Run::default() }.go(|| {
        let (comm, [a, b]) = join();
        let (mut x, mut y) = (a.upload(&[1]).unwrap(), a.upload(&[10, 20]).unwrap());
        let gate = (comm.rank() == 0).then(|| Gate::on(&a, Work::Local));
        comm.all_reduce_in_place(&mut x, Op::Sum, &a).unwrap();
        comm.all_reduce_in_place(&mut y, Op::Sum, &b).unwrap();
        drop((comm, a, gate));
        assert_eq!((b.download(&x).unwrap(), b.download(&y).unwrap()), (vec![2], vec![20, 40]));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_6_threads_may_share_a_communicator() {
    Run { ranks: 2, ..Run::default() }.go(|| {
        let (comm, streams) = join::<4>();
        thread::scope(|scope| {
            for stream in &streams {
                scope.spawn(|| {
                    let mut x = stream.upload(&[0; 8]).unwrap();
                    for _ in 0..50 {
                        stream.fill(&mut x, 21).unwrap();
                        comm.all_reduce_in_place(&mut x, Op::Sum, stream).unwrap();
                    }
                    assert_eq!(stream.download(&x).unwrap(), [42; 8]);
                });
            }
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_13_a_rank_that_leaves_with_a_collective_queued_still_serves_its_peers() {
    Run { ranks: 2, ..Run::default() }.go(|| {
        let (comm, [stream]) = join();
        let mut x = stream.upload(&vec![1; 1 << 20]).unwrap();
        (0..5).for_each(|_| comm.all_reduce_in_place(&mut x, Op::Sum, &stream).unwrap());
        if comm.rank() == 0 {
            assert!(stream.download(&x).unwrap() == vec![32; 1 << 20]);
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_6_communicators_of_one_device_take_turns() {
    isolated(|| {
        let device = Device::new(0).unwrap();
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    let (comm, stream) =
                        (Comm::new(&World::single(), &device).unwrap(), device.stream().unwrap());
                    let (x, mut y) = (stream.upload(&[7]).unwrap(), stream.zeros(1).unwrap());
                    (0..200).for_each(|_| comm.all_reduce(&x, &mut y, Op::Sum, &stream).unwrap());
                    assert_eq!(stream.download(&y).unwrap(), [7]);
                });
            }
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_1_all_that_an_operator_uses_outlasts_it_and_each_replay() {
    isolated(|| {
        in_threads(2, &Config::new(), |comm, stream| {
            let (rank, device) = (comm.rank() as i32, stream.device().clone());
            device.set_cache_limit(Some(0)).unwrap();
            let (mut all, mut sum) = (stream.zeros(2).unwrap(), stream.zeros(2).unwrap());
            let (other, mine) = (device.stream().unwrap(), stream.upload(&[rank + 1]).unwrap());
            let graph = other.capture(|| comm.all_reduce(&all, &mut sum, Op::Sum, &other)).unwrap();
            let gate = (rank == 0).then(|| Gate::on(&other, Work::Local));
            comm.all_gather(&mine, &mut all, &other).unwrap();
            graph.replay(&other).unwrap();
            assert!(rank == 1 || other.synchronize_timeout(MOMENT).is_err());
            drop((mine, all, comm, other));
            graph.replay(&stream).unwrap();
            drop((graph, gate));
            assert_eq!(stream.download(&sum).unwrap(), [2, 4]);
        });
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn every_operator_can_be_captured_and_replayed_on_new_data() {
    isolated(|| {
        for config in [Config::new(), Config::new().check(true).deadline(LIMIT)] {
            in_threads(2, &config, |comm, stream| {
                let (rank, halves) = (comm.rank(), hccl::Parts::packed([1, 1]));
                let mut x = stream.zeros::<i32>(2).unwrap();
                let mut outputs =
                    [2, 2, 2, 4, 1, 1, 2, 2, 2, 2, 1, 2, 2, 2].map(|len| stream.zeros(len).unwrap());
                let capture = stream.capture(|| {
                    let ([a, b, c, d, e, f, g, h, i, j, k, l, m, n], peer) = (&mut outputs, 1 - rank);
                    comm.all_reduce(&x, a, Op::Sum, &stream)?;
                    comm.reduce(&x, b, Op::Max, 0, &stream)?;
                    comm.broadcast(b, 0, &stream)?;
                    stream.copy(&x, c)?;
                    comm.broadcast(c, 1, &stream)?;
                    comm.all_gather(&x, d, &stream)?;
                    comm.reduce_scatter(&x, e, Op::Sum, &stream)?;
                    comm.scatter(&x, f, 0, &stream)?;
                    comm.all_to_all(&x, g, &stream)?;
                    comm.all_to_all_v(&x, &halves, h, &halves, &stream)?;
                    comm.all_to_all_vc(&x, i, &[1; 4], &stream)?;
                    comm.all_gather_v(&x.slice(1..)?, j, &halves, &stream)?;
                    comm.reduce_scatter_v(&x, &halves, k, Op::Sum, &stream)?;
                    comm.barrier(&stream)?;
                    comm.send_recv(&x, peer, l, peer, &stream)?;
                    comm.group().all_reduce(l, m, Op::Min).submit(&stream)?;
                    if rank == 0 {
                        stream.copy(&x, n).and(comm.send(&x, 1, &stream))
                    } else {
                        comm.recv(n, 0, &stream)
                    }
                });
                let graph = capture.unwrap();
                for step in [100, 200] {
                    let of = |rank: usize| [1, 2].map(|place| step + 10 * rank as i32 + place);
                    stream.upload_into(&of(rank), &mut x).unwrap();
                    graph.replay(&stream).unwrap();
                    let (sum, swapped) = ([0, 1].map(|at| of(0)[at] + of(1)[at]), [of(0)[rank], of(1)[rank]]);
                    let expected: [&[i32]; 14] = [
                        &sum,
                        &of(1),
                        &of(1),
                        &[of(0), of(1)].concat(),
                        &[sum[rank]],
                        &[of(0)[rank]],
                        &swapped,
                        &swapped,
                        &swapped,
                        &[of(0)[1], of(1)[1]],
                        &[sum[rank]],
                        &of(1 - rank),
                        &of(0),
                        &of(0),
                    ];
                    assert_eq!(outputs.each_ref().map(|output| stream.download(output).unwrap()), expected);
                }
            });
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_15_a_barrier_holds_the_stream_and_not_the_host_on_every_release() {
    on_each(&releases(), || {
        let meet = std::sync::Barrier::new(2);
        in_threads(2, &Config::new(), |comm, stream| {
            comm.barrier(&stream).unwrap();
            if comm.rank() == 0 {
                comm.barrier(&stream).unwrap();
                fails(stream.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
                meet.wait();
            } else {
                meet.wait();
                comm.barrier(&stream).unwrap();
            }
            stream.synchronize().unwrap();
        });
    });
}
