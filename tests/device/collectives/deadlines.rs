//! Peers that die, leave or never come. Without a deadline each of these tests would outlast its limit.

use super::{in_threads, join};
use crate::support::*;
use acl::{Device, ErrorKind, Stream, Work};
use ascend_sim::Soc;
use hccl::{Comm, Config, Op, RootInfo, World};
use std::time::{Duration, Instant};
use std::{panic, thread};

/// Long enough for a busy machine to do what should succeed.
const DEADLINE: Duration = Duration::from_secs(2);

fn with_deadline() -> Run<'static> {
    let warns = &["the device is left open", "missed its deadline of 2s"];
    Run { ranks: 3, env: &[("ASCEND_HCCL_DEADLINE", "2")], warns, lost: Some(1), ..Run::default() }
}

/// Rank 1 does `leave` after one all-reduce, and the others queue many more on two streams.
fn survive(leave: fn() -> hccl::Result<()>) -> hccl::Result<()> {
    let (comm, [stream, other]) = join();
    let (mut x, mut y) = (stream.upload(&[1])?, stream.zeros(1)?);
    comm.all_reduce_in_place(&mut x, Op::Sum, &stream)?;
    assert_eq!(stream.download(&x)?, [3]);
    comm.barrier(&stream).and(stream.synchronize())?;
    if comm.rank() == 1 {
        leave()?;
    }
    let (start, (told, dropped)) = (Instant::now(), std::sync::mpsc::channel::<()>());
    (0..20).try_for_each(|_| comm.all_reduce_in_place(&mut x, Op::Sum, &stream))?;
    let (go, third) = (comm.device().notify()?, comm.device().stream()?);
    go.record(&stream).and(go.wait(&third))?;
    other.copy(&x, &mut y)?;
    other.call_on_host(move || told.send(()).unwrap())?;
    fails(other.download(&y), ErrorKind::Timeout, "all_reduce missed its deadline of 2s");
    assert!(start.elapsed() > DEADLINE * 9 / 10 && dropped.recv().is_err());
    fails(stream.synchronize(), ErrorKind::Poisoned, "missed its deadline");
    assert!(third.synchronize().unwrap_err().to_string().contains("missed its deadline"));
    fails(go.wait(&comm.device().stream()?), ErrorKind::Poisoned, "the notify is unusable");
    fails(comm.barrier(&comm.device().stream()?), ErrorKind::Poisoned, "the communicator is unusable");
    fails(comm.check_health(), ErrorKind::Poisoned, "missed its deadline");
    Ok(())
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_peer_that_is_killed_is_an_error_and_drops_return() {
    // SAFETY: the call takes no pointer.
    with_deadline().go(|| survive(|| unsafe { Ok(_ = libc::raise(libc::SIGKILL)) }).unwrap());
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_peer_that_panics_is_an_error_on_a_950_too() {
    let machine = this_pair().soc(Soc::Ascend950).clone();
    Run { machine: Some(&machine), ..with_deadline() }
        .go(|| survive(|| panic::resume_unwind(Box::new(()))).unwrap());
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_5_a_peer_that_leaves_through_an_error_is_one_for_the_others() {
    with_deadline().go(|| survive(|| Err(hccl::Error::new(ErrorKind::Other, "no data"))).unwrap());
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn ranks_that_leave_with_unanswered_work_queued_are_not_held_by_their_drops() {
    Run { ranks: 2, lost: None, ..with_deadline() }.go(|| {
        let (comm, [stream]) = join();
        let (mut x, peer) = (stream.zeros::<u8>(1).unwrap(), 1 - comm.rank());
        for sender in 0..2 {
            if sender == peer { comm.recv(&mut x, peer, &stream) } else { comm.send(&x, peer, &stream) }
                .unwrap();
        }
        comm.recv(&mut x, peer, &stream).unwrap();
        drop((comm, stream, x));
        assert_eq!(
            ["HcclCommDestroy", "aclrtFree", "aclrtResetDevice"].map(|call| count(&all_calls(), call)),
            [0; 3]
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_replay_is_under_the_deadline_and_is_refused_after_it() {
    Run { ranks: 2, ..with_deadline() }.go(|| {
        let (comm, [stream, other]) = join();
        let mut x = stream.upload(&[1]).unwrap();
        let graph = stream.capture(|| comm.all_reduce_in_place(&mut x, Op::Sum, &stream)).unwrap();
        let rank = comm.rank();
        drop(comm);
        graph.replay(&stream).unwrap();
        assert_eq!(stream.download(&x).unwrap(), [2]);
        if rank == 0 {
            graph.replay(&stream).unwrap();
            fails(stream.synchronize(), ErrorKind::Timeout, "a replay missed its deadline");
            fails(graph.replay(&other), ErrorKind::Poisoned, "the communicator is unusable");
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_7_one_thread_that_drives_two_ranks_is_told_so_and_a_late_call_harms_nothing() {
    isolated(|| {
        may_leak();
        let devices = [0, 1].map(|index| Device::new(index).unwrap());
        devices[0].set_cache_limit(Some(0)).unwrap();
        let comms = Comm::for_devices(&devices, &Config::new().deadline(DEADLINE)).unwrap();
        let (alone, streams) = (
            Comm::new(&World::single(), &devices[0]).unwrap(),
            devices.each_ref().map(|d| d.stream().unwrap()),
        );
        let [mut x, mut y] = streams.each_ref().map(|stream| stream.upload(&[1]).unwrap());
        let first = comms[0].all_reduce_in_place(&mut x, Op::Sum, &streams[0]);
        fails(first, ErrorKind::Timeout, "Each rank needs a thread of its own");
        fails(streams[0].download(&x), ErrorKind::Poisoned, "missed its deadline");
        let other = devices[0].stream().unwrap();
        fails(alone.barrier(&other), ErrorKind::Poisoned, "still inside HCCL");

        // The call that was given up now returns, with all its handles dropped. Its work must not run.
        let ([lost, late], [aborted, stream]) = (<[_; 2]>::try_from(comms).unwrap(), streams);
        drop((lost, aborted, x));
        other.device().trim_cache().unwrap();
        late.all_reduce_in_place(&mut y, Op::Sum, &stream).unwrap();
        fails(stream.download(&y), ErrorKind::Timeout, "missed its deadline");
        Comm::new(&World::single(), &devices[0]).unwrap().barrier(&other).unwrap();
        std::mem::forget(devices);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn set_up_gives_up_and_names_a_rank_that_does_not_come() {
    Run { ranks: 2, ..Run::default() }.go(|| {
        let (world, config) =
            (World::from_env().unwrap(), Config::new().deadline(Duration::from_millis(200)));
        let (device, other) = (world.device().unwrap(), World::from_env().unwrap());
        if world.rank() == 0 {
            fails(Comm::with_config(&world, &device, &config), ErrorKind::Timeout, "rank 1");
            let alone = Comm::from_root_info(RootInfo::new(&device).unwrap(), 0, 2, &device, &config);
            fails(alone, ErrorKind::Timeout, "making the communicator missed its deadline of 200ms");
        }
        other.barrier().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn time_spent_behind_other_work_does_not_count_and_nothing_is_left_behind() {
    isolated(|| {
        in_threads(2, &Config::new().deadline(DEADLINE), |comm, stream: Stream| {
            let mut x = stream.upload(&[comm.rank() as i32]).unwrap();
            comm.all_reduce_in_place(&mut x, Op::Max, &stream).unwrap();
            let gate = Gate::on(&stream, Work::Local);
            thread::scope(|scope| {
                // Each length is new, and they fill the stream's queue.
                scope.spawn(|| {
                    let mut long = stream.zeros::<i8>(800).unwrap();
                    for len in 1..800 {
                        comm.all_reduce_in_place(&mut long.slice_mut(..len).unwrap(), Op::Max, &stream)
                            .unwrap();
                    }
                });
                thread::sleep(DEADLINE + 25 * MOMENT);
                drop(gate);
            });
            assert_eq!(stream.download(&x).unwrap(), [1]);
        });
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_bad_deadline_is_refused() {
    Run { env: &[("ASCEND_HCCL_DEADLINE", "30s")], ..Run::default() }.go(|| {
        let make = |config: Config| Comm::with_config(&World::single(), &Device::new(0).unwrap(), &config);
        fails(
            make(Config::new()),
            ErrorKind::InvalidArgument,
            "ASCEND_HCCL_DEADLINE is \"30s\"; expected a number",
        );
        fails(
            make(Config::new().deadline(Duration::ZERO)),
            ErrorKind::InvalidArgument,
            "the deadline is zero",
        );
        let comm = make(Config::new().deadline(Duration::MAX)).unwrap();
        let stream = comm.device().stream().unwrap();
        comm.barrier(&stream).and(stream.synchronize()).unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_capture_that_gave_up_sends_a_late_peer_nothing() {
    Run { ranks: 2, ..with_deadline() }.go(|| {
        let (world, (comm, [stream])) = (World::from_env().unwrap(), join());
        let mut x = stream.upload(&[-1000]).unwrap();
        let mut capture = || {
            stream.capture(|| stream.fill(&mut x, 10).and(comm.all_reduce_in_place(&mut x, Op::Sum, &stream)))
        };
        if comm.rank() == 1 {
            fails(capture(), ErrorKind::Timeout, "all_reduce missed its deadline");
        }
        world.barrier().unwrap();
        if comm.rank() == 0 {
            capture().unwrap().replay(&stream).unwrap();
            fails(stream.download(&x), ErrorKind::Timeout, "a replay missed its deadline");
        }
        world.barrier().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_5_a_call_that_a_failed_stream_refused_leaves_the_communicator_unusable() {
    isolated(|| {
        let (comm, [failed, healthy]) = join();
        let mut x = healthy.zeros::<i32>(1).unwrap();
        let other = Comm::new(&World::single(), comm.device()).unwrap();
        let graph = healthy.capture(|| other.all_reduce_in_place(&mut x, Op::Sum, &healthy)).unwrap();
        fault(&mut failed.zeros(1).unwrap(), &failed);
        failed.synchronize().unwrap_err();
        fails(comm.barrier(&failed), ErrorKind::Poisoned, "the stream is unusable");
        fails(graph.replay(&failed), ErrorKind::Poisoned, "the stream is unusable");
        for comm in [comm, other] {
            fails(comm.barrier(&healthy), ErrorKind::Poisoned, "the communicator is unusable");
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_collective_that_races_with_an_abort_never_sends_a_stale_input() {
    isolated(|| {
        may_leak();
        let devices = [0, 1].map(|index| Device::new(index).unwrap());
        // Some are left open, and that is a warning.
        std::mem::forget(devices.clone());
        for round in 0..60 {
            let comms = Comm::for_devices(&devices, &Config::new().buffer_size_mb(1)).unwrap();
            let streams = devices.each_ref().map(|device| device.stream().unwrap());
            let meet = std::sync::Barrier::new(3);
            thread::scope(|scope| {
                for (comm, stream) in comms.iter().zip(&streams) {
                    let meet = &meet;
                    scope.spawn(move || {
                        let (mut x, mut sum) = (stream.zeros::<i32>(1).unwrap(), stream.zeros(1).unwrap());
                        comm.all_reduce(&x, &mut sum, Op::Sum, stream).and(stream.synchronize()).unwrap();
                        let _gate = (comm.rank() == 0).then(|| Gate::on(stream, Work::Local));
                        stream.fill(&mut x, 1).unwrap();
                        meet.wait();
                        if comm.rank() == 0 {
                            (0..500).try_for_each(|_| comm.all_reduce(&x, &mut sum, Op::Sum, stream)).ok();
                            meet.wait();
                        } else {
                            comm.all_reduce(&x, &mut sum, Op::Sum, stream).unwrap();
                            meet.wait();
                            // Rank 0's input was never written, so its share must not come.
                            fails(stream.synchronize_timeout(MOMENT / 4), ErrorKind::Timeout, "");
                            stream.abort().unwrap();
                        }
                    });
                }
                meet.wait();
                thread::sleep(Duration::from_micros(20 * round));
                streams[0].abort().unwrap();
                meet.wait();
            });
        }
    });
}
