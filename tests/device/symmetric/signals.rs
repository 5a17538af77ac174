//! Signals, quiet and barriers.

use super::*;
use acl::{ErrorKind, Work};
use shmem::Compare::{Eq, Ge, Gt, Le, Lt, Ne};
use shmem::Update::{Add, Set};
use std::time::Duration;

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_3_each_condition_is_tested_and_waited_for_as_on_the_host() {
    on_pes(1, || {
        let (_, shmem, [stream, other]) = start(small());
        let signals = shmem.signals(1).unwrap();
        let signal = signals.at(0).unwrap();
        for value in [-3, -2, -1] {
            signal.send(Set(value), 0, &stream).unwrap();
            let answers =
                [Eq, Ne, Gt, Ge, Lt, Le].map(|condition| signal.test(condition(-2), &stream).unwrap());
            assert_eq!(answers, [value == -2, value != -2, value > -2, value >= -2, value < -2, value <= -2]);
        }
        for (condition, not_yet, enough) in
            [(Eq(5), 6, 5), (Ne(5), 5, 4), (Gt(5), 5, 6), (Ge(5), 4, 5), (Lt(5), 5, 4), (Le(5), 6, 5)]
        {
            signal.send(Set(not_yet), 0, &stream).and_then(|()| stream.synchronize()).unwrap();
            signal.wait(condition, &stream).unwrap();
            fails(stream.synchronize_timeout(MOMENT / 4), ErrorKind::Timeout, "");
            // Neither of these waits for the wait.
            assert!(!signal.test(condition, &other).unwrap());
            signal.send(Set(enough), 0, &other).unwrap();
            stream.synchronize().unwrap();
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_7_each_signal_has_a_line_of_its_own_and_starts_at_zero() {
    on_pes(3, || {
        let (_, shmem, [stream]) = start(small());
        let mut spoilt = shmem.zeros::<u8>(512).unwrap();
        stream.fill(&mut spoilt, 0xff).unwrap();
        let (me, address) = (shmem.rank(), spoilt.as_raw());
        shmem.free(spoilt).unwrap();
        let signals = shmem.signals(4).unwrap();
        for pe in 0..3 {
            signals.at(me).unwrap().send(Set(10 + me as i32), pe, &stream).unwrap();
            (0..5).for_each(|_| signals.at(3).unwrap().send(Add(1 + me as i32), pe, &stream).unwrap());
        }
        signals.wait_all(..3, Ge(10), &stream).unwrap();
        signals.at(3).unwrap().wait(Eq(30), &stream).unwrap();
        assert_eq!(signals.download(&stream).unwrap(), [10, 11, 12, 30]);

        // SAFETY: the signals have taken the freed block's place, and are idle.
        let words = unsafe { acl::DeviceBuffer::<i32>::from_raw(&stream, address.cast(), 64, ()) }.unwrap();
        let expected = [10, 11, 12, 30].map(|value| [[value].as_slice(), &[0; 15]].concat());
        assert_eq!(stream.download(&words).unwrap(), expected.concat());
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_reset_comes_after_every_pes_waits_on_any_stream() {
    on_pes(3, || {
        let (_, shmem, [a, b, c]) = start(small());
        let ((me, next, previous), signals, inbox) =
            (ring(&shmem), shmem.signals(1).unwrap(), shmem.zeros::<i32>(2).unwrap());
        let (signal, mut out) = (signals.at(0).unwrap(), a.zeros::<i32>(2 * 10).unwrap());
        for (round, mut part) in out.chunks_mut(2).unwrap().into_iter().enumerate() {
            let gate = (round % 3 == me).then(|| Gate::on(&b, Work::Local));
            let x = a.upload(&pattern(me + 3 * round, 2)).unwrap();
            shmem.put_signal(&x, &inbox.remote(next, ..).unwrap(), signal, Set(1), &a).unwrap();
            b.copy(&x, &mut part).unwrap();
            signal.wait(Eq(1), &b).unwrap();
            b.copy(&inbox, &mut part).unwrap();
            // This keeps the next put away until the copy is done.
            signal.wait(Eq(1), &b).unwrap();
            signals.reset(&c).unwrap();
            a.join(&c).unwrap();
            if gate.is_some() {
                fails(c.synchronize_timeout(MOMENT / 4), ErrorKind::Timeout, "");
            }
        }
        assert_eq!(
            a.download(&out).unwrap(),
            Vec::from_iter((0..10).flat_map(|round| pattern(previous + 3 * round, 2)))
        );
        assert_eq!(signals.download(&a).unwrap(), [0]);
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn quiet_and_barrier_cover_other_streams_and_sync_does_not() {
    on_pes(2, || {
        let (_, shmem, [held, quiet, meeting]) = start(small());
        let ((me, next, previous), inbox, signals) =
            (ring(&shmem), shmem.zeros::<usize>(1).unwrap(), shmem.signals(2).unwrap());
        let (signal, waiting) = (signals.at(0).unwrap(), shmem.device().stream().unwrap());
        signals.at(1).unwrap().wait(Eq(1), &waiting).unwrap();
        let gate = Gate::on(&held, Work::Local);
        shmem.put_value(me + 1, &inbox.remote(next, ..).unwrap(), &held).unwrap();
        shmem.team().sync(&meeting).unwrap();
        meeting.synchronize().unwrap();

        shmem.quiet(&quiet).unwrap();
        signal.send(Set(1), next, &quiet).unwrap();
        fails(quiet.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
        drop(gate);
        signal.wait(Eq(1), &quiet).unwrap();
        assert_eq!(quiet.download(&inbox).unwrap(), [previous + 1]);
        // The wait on another stream holds up no barrier.
        shmem.barrier(&meeting).unwrap();
        signals.at(1).unwrap().send(Set(1), next, &meeting).unwrap();
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_2_a_barrier_holds_the_stream_and_not_the_host() {
    on_pes(5, || {
        let (world, shmem, [stream]) = start(small());
        for late in [0, 3] {
            let gate = (world.rank() == late).then(|| Gate::on(&stream, Work::Local));
            shmem.barrier(&stream).unwrap();
            fails(stream.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
            world.barrier().unwrap();
            drop(gate);
            stream.synchronize().unwrap();
        }
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_2_nothing_is_announced_after_a_fault_and_the_deadline_frees_the_peer() {
    needs(Need::Misuse);
    on_releases(Run { ranks: 2, warns: &["the device is left open"], ..Run::default() }, || {
        let (world, shmem, [stream]) = start(small().deadline(Duration::from_millis(300)));
        let (mut x, signals) = (stream.zeros::<i32>(1).unwrap(), shmem.signals(1).unwrap());
        if world.rank() == 0 {
            let gate = Gate::on(&stream, Work::Local);
            fault(&mut x, &stream);
            signals.at(0).unwrap().send(Set(1), 1, &stream).unwrap();
            shmem.barrier(&stream).unwrap();
            drop(gate);
            fails(stream.synchronize(), ErrorKind::Fault, "");
        } else {
            signals.at(0).unwrap().wait(Eq(1), &stream).unwrap();
            fails(
                stream.synchronize(),
                ErrorKind::Timeout,
                "a wait for a signal missed its deadline of 300ms",
            );
            fails(shmem.check_health(), ErrorKind::Poisoned, "never sends the signal");
            fails(shmem.barrier(&shmem.device().stream().unwrap()), ErrorKind::Poisoned, "SHMEM is unusable");
        }
        let error = shmem.finalize().unwrap_err();
        assert!(error.to_string().contains("missed its deadline") || world.rank() == 0, "{error}");
        assert_eq!(count(&all_calls(), "aclshmem_finalize"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn work_behind_a_wait_holds_up_no_other_bytes_or_signals() {
    on_pes(2, || {
        let (_, shmem, [a, b]) = start(small());
        let ((me, next, previous), inbox, signals) =
            (ring(&shmem), shmem.zeros::<i32>(100).unwrap(), shmem.signals(2).unwrap());
        let ([go, done], mut x) =
            ([0, 1].map(|at| signals.at(at).unwrap()), a.upload(&pattern(me, 100)).unwrap());
        let mut exchange = || {
            go.wait(Eq(1), &a)?;
            for at in (0..100).step_by(2) {
                shmem.put(&x.slice(at..=at)?, &inbox.remote(next, at..=at)?, &a)?;
            }
            done.send(Set(1), next, &a)?;
            b.fill(&mut x.slice_mut(1..2)?, -1)?;
            shmem.put_signal(&x.slice(1..2)?, &inbox.remote(next, 1..2)?, go, Set(1), &b)?;
            done.wait(Eq(1), &b)?;
            signals.reset(&b)
        };
        exchange().unwrap();
        let sent = pattern(previous, 100);
        let expected =
            Vec::from_iter((0..100).map(|at| if at % 2 == 0 { sent[at] } else { -i32::from(at == 1) }));
        assert_eq!(b.download(&inbox).unwrap(), expected);
        shmem.barrier(&b).unwrap();
        a.capture(exchange).unwrap().replay(&a).unwrap();
        assert_eq!(a.download(&inbox).unwrap(), expected);
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_pe_that_leaves_with_a_wait_queued_does_not_hang() {
    needs(Need::Misuse);
    Run { warns: &["the device is left open"], ..Run::default() }.go(|| {
        let (_, shmem, [stream]) = start(small());
        shmem.signals(1).unwrap().at(0).unwrap().wait(Eq(1), &stream).unwrap();
        assert_eq!(count(&calls_of(|| drop((shmem, stream))), "aclrtDestroyStream"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_download_behind_a_wait_does_not_hold_up_the_update_that_ends_it() {
    on_pes(1, || {
        let (_, shmem, [a, b]) = start(small());
        let signals = shmem.signals(1).unwrap();
        signals.at(0).unwrap().wait(Eq(1), &a).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| assert_eq!(signals.download(&a).unwrap(), [1]));
            std::thread::sleep(2 * MOMENT);
            signals.at(0).unwrap().send(Set(1), 0, &b).unwrap();
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn the_deadline_frees_a_host_that_more_waits_than_a_stream_holds_have_blocked() {
    needs(Need::Misuse);
    on_releases(Run { warns: &["the device is left open"], ..Run::default() }, || {
        let (_, shmem, [stream]) = start(small().deadline(Duration::from_millis(300)));
        let error = shmem.signals(10_000).unwrap().wait_all(.., Eq(1), &stream).unwrap_err();
        assert!(error.to_string().contains("missed its deadline"), "{error}");
    });
}
