//! Kernels that call SHMEM. They run on the release that they were built for.

use super::*;
use acl::{ErrorKind, Work};
use shmem::kernel::{Bytes, Ffts, Notifies, Queues};
use shmem::{Compare, Engine, Release, Signals, Symmetric, Team, Update};
use std::time::Duration;

acl::kernels! {
    mod symmetric {
        /// Sets signal 1 of the next PE to `step`, and waits for its own to reach that.
        unsafe fn shift(x: &[i32], inbox: &Symmetric<i32>, signals: &Signals, count: u32, step: i32, stream: &Stream);
        /// `out` gets 100 more than the rank in `team` of PE `peer`.
        unsafe fn meet(slot: &Symmetric<i32>, out: &mut [i32], ffts: Ffts<'_>, team: &Team, peer: i32, stream: &Stream);
        /// These move `each` elements for each of an even number of cores.
        unsafe fn put_quietly(x: &[i32], inbox: Bytes<'_>, each: u32, cores: u32, sdma: Queues<'_>, stream: &Stream);
        /// The last `forgetful` cores record nothing.
        unsafe fn put_and_record(x: &[i32], inbox: &Symmetric<i32>, each: u32, cores: Notifies<'_>, forgetful: u32, stream: &Stream);
        unsafe fn get_and_record(out: &mut [i32], outbox: &Symmetric<i32>, each: u32, cores: Notifies<'_>, stream: &Stream);
    }
}

fn run<F: FnOnce()>(ranks: usize, body: F) {
    Run { ranks, ..Run::default() }.go(body);
}

/// With SDMA, unless this release has no notifies and says so.
fn start_with_notifies<const N: usize>(options: Builder) -> Option<(World, Shmem, [Stream; N])> {
    let (world, shmem, streams) = start_sdma(options)?;
    if shmem.release() > Release::V1_0_1 {
        return Some((world, shmem, streams));
    }
    fails(shmem.notifies(2, &streams[0]), ErrorKind::Unsupported, "SHMEM 1.3.0");
    shmem.finalize().unwrap();
    None
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_kernel_puts_signals_and_waits_and_other_streams_come_after_it() {
    run(3, || {
        let (_, shmem, [stream, other]) = start(small());
        let ((me, _, previous), inbox, signals) =
            (ring(&shmem), shmem.zeros::<i32>(500).unwrap(), shmem.signals(2).unwrap());
        for step in 1..4 {
            let x = other.upload(&pattern(me + 3 * step, 500)).unwrap();
            // SAFETY: both buffers have 500 elements, and there are two signals.
            unsafe { symmetric::shift(&x, &inbox, &signals, 500, step as i32, &stream) }.unwrap();
            drop(x);
            assert_eq!(other.download(&inbox).unwrap(), pattern(previous + 3 * step, 500));
            assert_eq!(signals.download(&other).unwrap(), [0, step as i32]);
            shmem.barrier(&other).unwrap();
        }
        shmem.finalize().unwrap();
        let x = other.zeros(500).unwrap();
        // SAFETY: as above.
        fails(
            unsafe { symmetric::shift(&x, &inbox, &signals, 500, 1, &stream) },
            ErrorKind::NotAllowed,
            "finalized",
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_waiting_kernel_is_released_by_a_signal_from_another_stream() {
    run(2, || {
        let Some((_, shmem, [stream, other])) = start_sdma(small()) else { return };
        let (x, inbox, signals) =
            (stream.upload(&[4]).unwrap(), shmem.zeros::<i32>(1).unwrap(), shmem.signals(2).unwrap());
        let (signal, spare) = (signals.at(1).unwrap(), shmem.zeros::<i32>(1).unwrap());
        if shmem.rank() == 0 {
            // SAFETY: both buffers have one element, and there are two signals.
            unsafe { symmetric::shift(&x, &inbox, &signals, 1, 1, &stream) }.unwrap();
            fails(stream.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
            // Nor does a transfer by the engine wait for a kernel that does not use it.
            shmem.put_value(9, &spare.remote(1, ..).unwrap(), &other).unwrap();
            signal.send(Update::Set(1), 0, &other).unwrap();
            stream.synchronize().unwrap();
        } else {
            signal.wait(Compare::Eq(1), &stream).unwrap();
            assert_eq!(stream.download(&inbox).unwrap(), [4]);
        }
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_kernel_joins_the_barrier_of_a_nested_team() {
    run(6, || {
        let (_, shmem, [a, b]) = start(small());
        let _uneven_handles = shmem.team().split_strided(4, 1, 2).unwrap();
        let (_, column) = shmem.team().split_2d(2).unwrap();
        let (slot, mut out) = (shmem.zeros::<i32>(1).unwrap(), a.zeros(1).unwrap());
        for team in
            [Some(shmem.team()), column.split_strided(1, 1, 2).unwrap(), Some(column)].iter().flatten()
        {
            let peer = (team.rank() + 1) % team.size();
            // SAFETY: both buffers have one element, and the peer is a member.
            unsafe {
                symmetric::meet(&slot, &mut out, shmem.ffts(), team, team.pe(peer).unwrap() as i32, &a)
            }
            .unwrap();
            team.sync(&b).unwrap();
            assert_eq!(b.download(&out).unwrap(), [100 + peer as i32]);
        }
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn sdma_completes_in_the_kernel_by_quiet() {
    run(3, || {
        let Some((_, shmem, [stream, other])) = start_sdma(small()) else { return };
        let ((me, _, previous), inbox) = (ring(&shmem), shmem.zeros::<i32>(6 * 33).unwrap());
        // SAFETY: both buffers have 33 elements for each of 6 cores.
        unsafe {
            symmetric::put_quietly(
                &stream.upload(&pattern(me, 6 * 33)).unwrap(),
                inbox.as_bytes(),
                33,
                6,
                shmem.queues(),
                &stream,
            )
        }
        .unwrap();
        shmem.barrier(&other).unwrap();
        assert_eq!(other.download(&inbox).unwrap(), pattern(previous, 6 * 33));
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_13_buffers_are_kept_until_the_waiting_stream_has_seen_each_notify() {
    needs(Need::Figures);
    run(2, || {
        let Some((_, shmem, [stream, waiter])) = start_with_notifies(small()) else { return };
        let ((me, _, previous), inbox) = (ring(&shmem), shmem.zeros::<i32>(48 * 100).unwrap());
        shmem.device().set_cache_limit(Some(0)).unwrap();
        for (round, cores) in [(0, 48), (1, 2), (2, 48)] {
            let (len, notifies) = (cores * 100, shmem.notifies(cores, &waiter).unwrap());
            let (x, mut back) =
                (stream.upload(&pattern(me + 2 * round, len)).unwrap(), stream.zeros(len).unwrap());
            let (gate, before) = (Gate::on(&waiter, Work::Local), unfreed(shmem.device()));
            let calls = calls_of(|| {
                // SAFETY: the buffers have 100 elements for each core, and all record.
                unsafe { symmetric::put_and_record(&x, &inbox, 100, notifies, 0, &stream) }.unwrap()
            });
            assert_eq!(count(&calls, "aclrtWaitAndResetNotify"), cores);
            drop(x);
            stream.synchronize().unwrap();
            assert!(unfreed(shmem.device()) >= before + 4 * len);
            drop(gate);
            shmem.barrier(&stream).unwrap();
            assert_eq!(
                stream.download(&inbox.slice(..len).unwrap()).unwrap(),
                pattern(previous + 2 * round, len)
            );

            // SAFETY: as above.
            unsafe { symmetric::get_and_record(&mut back, &inbox, 100, notifies, &stream) }.unwrap();
            // The launch's own stream waits for the data too.
            assert_eq!(stream.download(&back).unwrap(), pattern(me + 2 * round, len));
            shmem.barrier(&stream).unwrap();
        }
        shmem.finalize().unwrap();
        assert_eq!(count(&all_calls(), "aclrtDestroyNotify"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_13_notifies_are_refused_where_a_wait_could_not_end() {
    needs(Need::Figures);
    run(2, || {
        let Some((_, shmem, [stream, aborted])) = start_with_notifies(small()) else { return };
        for cores in [0, 49] {
            fails(shmem.notifies(cores, &stream), ErrorKind::InvalidArgument, "from 1 to 48");
        }
        let (x, inbox) = (stream.zeros(2).unwrap(), shmem.zeros::<i32>(2).unwrap());
        // SAFETY: the buffers have an element for each core, and both record.
        let launch = |waiter| unsafe {
            symmetric::put_and_record(&x, &inbox, 1, shmem.notifies(2, waiter)?, 0, &stream)
        };
        fails(stream.capture(|| launch(&stream)), ErrorKind::NotAllowed, "during a capture");
        aborted.abort().unwrap();
        fails(launch(&aborted), ErrorKind::Poisoned, "");
        launch(&stream).unwrap();
        shmem.finalize().unwrap();
        let (_, shmem, [stream]) = start(small().engine(Engine::Roce));
        fails(shmem.notifies(2, &stream), ErrorKind::Unsupported, "Engine::Sdma");
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_13_a_core_that_does_not_record_is_an_error_and_no_hang() {
    node::needs_shmem();
    let has_notifies = why_no_sdma().is_none() && Release::loaded().unwrap() > Release::V1_0_1;
    Run { ranks: 2, warns: if has_notifies { &["the device is left open"] } else { &[] }, ..Run::default() }
        .go(|| {
            let Some((world, shmem, [stream, waiter])) =
                start_with_notifies(small().deadline(Duration::from_millis(300)))
            else {
                return;
            };
            let (x, inbox) = (stream.zeros(2).unwrap(), shmem.zeros::<i32>(2).unwrap());
            // SAFETY: the buffers have an element for each core. The second core moves nothing that is freed.
            unsafe {
                symmetric::put_and_record(&x, &inbox, 0, shmem.notifies(2, &waiter).unwrap(), 1, &stream)
            }
            .unwrap();
            fails(waiter.synchronize(), ErrorKind::Timeout, "a wait for SDMA's notifies missed its deadline");
            world.barrier().unwrap();
        });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_abort_does_not_stop_sdma_so_nothing_is_freed() {
    needs(Need::Misuse);
    let has_notifies = why_no_sdma().is_none() && Release::loaded().unwrap() > Release::V1_0_1;
    Run { ranks: 2, warns: if has_notifies { &["the device is left open"] } else { &[] }, ..Run::default() }
        .go(|| {
            let Some((world, shmem, [stream, waiter])) = start_with_notifies(small()) else { return };
            let (x, inbox) = (stream.zeros(2).unwrap(), shmem.zeros::<i32>(2).unwrap());
            hold_up(&waiter, Work::Local);
            // SAFETY: the buffers have an element for each core, and both record.
            unsafe {
                symmetric::put_and_record(&x, &inbox, 1, shmem.notifies(2, &waiter).unwrap(), 0, &stream)
            }
            .unwrap();
            stream.synchronize().unwrap();
            waiter.abort().unwrap();
            fails(shmem.finalize(), ErrorKind::Aborted, "");
            assert_eq!(count(&calls_of(|| drop((x, inbox, stream, waiter))), "aclrtFree"), 0);
            world.barrier().unwrap();
        });
}
