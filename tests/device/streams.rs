//! Streams, events, notifies and aborts.

use crate::support::*;
use acl::{Device, Error, ErrorKind, Use, Work, sys};
use std::thread;
use std::time::Duration;

const FAULT: &str = "VECTOR_CORE_EXCEPTION";

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_stream_has_its_priority() {
    isolated(|| {
        let builder = Device::new(0).unwrap().stream_builder();
        assert_eq!(builder.build().unwrap().priority().unwrap(), 0);
        assert_eq!(builder.clone().priority(5).fast_sync(true).build().unwrap().priority().unwrap(), 5);
        fails(builder.priority(8).build(), ErrorKind::InvalidArgument, "8 is not from 0 to 7");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn queries_do_not_wait_and_do_not_hide_a_failure() {
    isolated(|| {
        for by_event in [false, true] {
            let [stream] = streams();
            assert!(stream.is_idle().unwrap());
            let gate = Gate::on(&stream, Work::Local);
            fault(&mut stream.upload(&[1]).unwrap(), &stream);
            let event = stream.record().unwrap();
            let ask = || if by_event { event.is_complete() } else { stream.is_idle() };
            assert!(!ask().unwrap());
            drop(gate);
            let answer = std::iter::repeat_with(ask).find(|answer| !matches!(answer, Ok(false))).unwrap();
            fails(answer, ErrorKind::Fault, FAULT);
            fails(stream.synchronize(), ErrorKind::Poisoned, FAULT);
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn the_time_between_events_covers_the_work_between_them() {
    isolated(|| {
        let [stream, other] = streams();
        let start = stream.record_timed().unwrap();
        stream.call_on_host(|| thread::sleep(MOMENT)).unwrap();
        let end = stream.record_timed().unwrap();
        assert!(end.elapsed_since(&start).unwrap() >= MOMENT.mul_f32(0.99));
        assert_eq!(end.elapsed_since(&end).unwrap(), Duration::ZERO);
        fails(start.elapsed_since(&end), ErrorKind::InvalidArgument, "recorded after");
        fails(end.elapsed_since(&stream.record().unwrap()), ErrorKind::InvalidArgument, "record_timed");
        fails(
            end.elapsed_since(&other.record_timed().unwrap()),
            ErrorKind::InvalidArgument,
            "different streams",
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_4_a_failed_wait_completes_nothing() {
    isolated(|| {
        let [stream] = streams();
        let (device, _gate) = (stream.device(), Gate::on(&stream, Work::Local));
        drop(stream.zeros::<u8>(1).unwrap());
        let event = stream.record().unwrap();
        fails(event.synchronize_timeout(MOMENT), ErrorKind::Timeout, "may be tried again");
        fails(stream.synchronize_timeout(MOMENT), ErrorKind::Timeout, "may be tried again");
        fails(device.synchronize_timeout(MOMENT), ErrorKind::Timeout, "may be tried again");
        assert!(!event.is_complete().unwrap() && unfreed(device) > 0);
        stream.abort().unwrap();
        fails(event.synchronize(), ErrorKind::Poisoned, "aborted");
        fails(stream.is_idle(), ErrorKind::Poisoned, "aborted");
        assert_ne!(unfreed(device), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_abort_frees_waiters_and_dependent_streams_and_no_others() {
    isolated(|| {
        let [stuck, next, last, apart] = streams();
        let (never, done) = (stuck.device().notify().unwrap(), stuck.filled(1, 4u8).unwrap());
        assert_eq!(apart.download(&done).unwrap(), [4]);
        never.wait(&stuck).unwrap();
        let x = stuck.zeros::<u8>(1).unwrap();
        let y = next.duplicate(&x).unwrap();
        last.join(&next).unwrap();
        let event = last.record().unwrap();
        thread::scope(|scope| {
            let mut waiters = Vec::from([&stuck, &next].map(|stream| scope.spawn(|| stream.synchronize())));
            waiters.push(scope.spawn(|| event.synchronize()));
            waiters.push(scope.spawn(|| pollster::block_on(last.finished())));
            thread::sleep(MOMENT);
            stuck.abort().unwrap();
            for error in waiters.into_iter().map(|waiter| waiter.join().unwrap().unwrap_err()) {
                assert!(matches!(error.kind(), ErrorKind::Aborted | ErrorKind::Poisoned), "{error}");
            }
        });
        fails(apart.download(&y), ErrorKind::Poisoned, "a stream that this one waited for was aborted");
        assert_eq!(apart.download(&done).unwrap(), [4]);
        drop((stuck, next, last, apart, never, done, x, y, event));
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_10_an_event_keeps_its_record_and_only_the_ex_kind_is_made() {
    isolated(|| {
        let [a, b, c] = streams();
        let gate = Gate::on(&a, Work::Local);
        let calls = calls_of(|| {
            b.join(&a).unwrap();
            // Finished events are recorded again, which must release nobody.
            (0..10).for_each(|_| c.record().unwrap().synchronize().unwrap());
        });
        fails(b.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
        let made: Vec<_> = calls.iter().filter(|call| call.contains("CreateEvent")).collect();
        assert_eq!(made, ["aclrtCreateEventExWithFlag"; 2]);
        drop(gate);
        b.synchronize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_11_a_failure_that_a_copy_took_is_returned_by_the_next_synchronize() {
    isolated(|| {
        let [by_download, by_pinned, by_raw_copy, by_device] = streams();
        let spoil = |stream: &acl::Stream| {
            let mut x = stream.upload(&[1]).unwrap();
            fault(&mut x, stream);
            x
        };
        fails(by_download.download(&spoil(&by_download)), ErrorKind::Fault, FAULT);

        let mut pinned = by_pinned.device().pinned(1).unwrap();
        by_pinned.copy(&spoil(&by_pinned), &mut pinned).unwrap();
        fails(pinned.read(), ErrorKind::Fault, FAULT);

        let (x, mut host) = (spoil(&by_raw_copy), 0i32);
        let (from, to, kind) = (x.as_raw().cast(), (&raw mut host).cast(), sys::ACL_MEMCPY_DEVICE_TO_HOST);
        // SAFETY: on the simulator a copy to ordinary memory is over when it returns.
        let copied = unsafe {
            by_raw_copy.with_raw(&[Use::read(&x)], Work::Local, |raw| {
                Error::check("aclrtMemcpyAsync", sys::aclrtMemcpyAsync(to, 4, from, 4, kind, raw))
            })
        };
        fails(copied, ErrorKind::Fault, FAULT);

        spoil(&by_device);
        assert!(by_device.device().synchronize().is_err());
        for stream in [by_download, by_pinned, by_raw_copy, by_device] {
            assert_eq!(fails(stream.synchronize(), ErrorKind::Poisoned, FAULT).code(), Some(507035));
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_11_a_failure_that_a_drop_took_is_returned_by_the_next_synchronize() {
    isolated(|| {
        let ([far], near) = (streams(), Device::new(1).unwrap().stream().unwrap());
        let mut x = far.upload(&[1]).unwrap();
        let gate = Gate::on(&far, Work::Local);
        fault(&mut x, &far);
        far.copy(&x, &mut near.upload(&[0]).unwrap()).unwrap();
        drop(gate);
        // The last handle to the other device waits for the copy into its memory.
        drop((near, x));
        assert!(far.synchronize().unwrap_err().to_string().contains(FAULT));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_11_a_context_that_stops_on_failure_frees_nothing_early() {
    Run { warns: &["the device is left open"], ..Run::default() }.go(|| {
        let [failed, other] = streams();
        // SAFETY: the stream is alive.
        ok(unsafe { sys::aclrtSetStreamFailureMode(failed.as_raw(), sys::ACL_STOP_ON_FAILURE.into()) });
        hold_up(&other, Work::Local);
        drop(other.zeros::<u8>(1).unwrap());
        fault(&mut failed.upload(&[1]).unwrap(), &failed);
        fails(failed.synchronize(), ErrorKind::Fault, FAULT);
        fails(other.synchronize(), ErrorKind::Fault, FAULT);
        drop((failed, other));
        assert_eq!(count(&all_calls(), "aclrtFree"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_12_zero_is_neither_an_error_nor_for_ever() {
    isolated(|| {
        let [stream] = streams();
        let device = stream.device();
        let (mut pinned, mut x) = (device.pinned::<u64>(0).unwrap(), stream.zeros(0).unwrap());
        stream.copy(&pinned, &mut x).unwrap();
        stream.copy_2d(&x, &mut pinned, acl::Rect::new(usize::MAX, 0)).unwrap();
        assert!(pinned.write().unwrap().is_empty());
        assert!(all_calls().iter().all(|call| !call.contains("Malloc") && !call.contains("Memcpy")));

        device.notify().unwrap().wait_timeout(Duration::ZERO, &stream).unwrap();
        fails(stream.record().unwrap().synchronize_timeout(Duration::ZERO), ErrorKind::Timeout, "");
        fails(stream.synchronize(), ErrorKind::Fault, "recorded once for each wait");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_18_an_errors_text_is_its_own_and_unknown_codes_survive() {
    isolated(|| {
        let [stream] = streams();
        let first = stream.zeros::<u8>(1 << 50).unwrap_err();
        let second = stream.device().attribute(9999).unwrap_err();
        // SAFETY: the launcher only returns the code.
        let unknown = unsafe { test_kernels::status(987_654, &stream) }.unwrap_err();
        let texts = thread::spawn(move || [first, second].map(|error| error.to_string())).join().unwrap();
        needs(Need::Figures);
        assert!(texts[0].contains("aclrtMalloc: ") && !texts[1].contains("aclrtMalloc"), "{texts:?}");
        assert_eq!((unknown.code(), unknown.kind()), (Some(987_654), ErrorKind::Other));
        assert!(!unknown.to_string().contains("CANN says"));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn each_record_of_a_notify_releases_one_wait() {
    isolated(|| {
        let [sender, receiver] = streams();
        let notify = sender.device().notify().unwrap();
        let mut x = sender.filled(1, 1u8).unwrap();
        let passed = [0; 2].map(|_| notify.wait(&receiver).and_then(|()| receiver.record()).unwrap());
        notify.record(&sender).unwrap();
        passed[0].synchronize().unwrap();
        fails(passed[1].synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
        notify.record(&sender).unwrap();
        assert_eq!(count(&calls_of(|| drop(notify)), "aclrtDestroyNotify"), 0);
        receiver.fill(&mut x, 2).unwrap();
        assert_eq!(receiver.download(&x).unwrap(), [2]);

        let far = Device::new(1).unwrap().notify().unwrap();
        fails(far.wait(&sender), ErrorKind::InvalidArgument, "the notify is of device 1");
        sender.synchronize().unwrap();
        assert_eq!(count(&all_calls(), "aclrtDestroyNotify"), 1);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_notify_signals_from_another_device_without_the_host() {
    isolated(|| {
        let ([near], far) = (streams(), Device::new(1).unwrap().stream().unwrap());
        let (notify, gate) = (near.device().notify().unwrap(), Gate::on(&far, Work::Local));
        notify.wait(&near).unwrap();
        notify.record(&far).unwrap();
        fails(near.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
        drop(gate);
        near.synchronize().unwrap();

        let gate = Gate::on(&far, Work::Local);
        notify.record(&far).unwrap();
        drop(notify);
        near.synchronize().unwrap();
        assert_eq!(count(&all_calls(), "aclrtDestroyNotify"), 0);
        drop((gate, far, near));
        assert_eq!(
            ["aclrtNotifyImportByKey", "aclrtDestroyNotify"].map(|name| count(&all_calls(), name)),
            [1, 2]
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_full_queue_holds_up_neither_other_streams_nor_an_abort() {
    isolated(|| {
        let [full, other] = streams();
        let (device, mut x) = (full.device(), full.upload(&[0u8]).unwrap());
        device.notify().unwrap().wait(&full).unwrap();
        drop(full.zeros::<u8>(1000).unwrap());
        thread::scope(|scope| {
            let filler =
                scope.spawn(|| std::iter::repeat_with(|| full.fill(&mut x, 1)).find_map(Result::err));
            // The simulator's queue holds 2,048.
            while count(&all_calls(), "aclrtMemsetAsync") < 2047 {
                thread::sleep(MOMENT);
            }
            thread::sleep(MOMENT);
            assert_eq!(other.download(&other.zeros::<u8>(1000).unwrap()).unwrap(), [0; 1000]);
            assert_ne!(unfreed(device), 0);
            full.abort().unwrap();
            assert!(filler.join().unwrap().unwrap().to_string().to_lowercase().contains("abort"));
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_abort_spares_what_is_known_to_have_succeeded() {
    isolated(|| {
        let [idle, reader] = streams();
        let x = idle.filled(1, 4u8).unwrap();
        see_end(&idle);
        idle.abort().unwrap();
        assert_eq!(reader.download(&x).unwrap(), [4]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_read_that_is_over_leaves_no_trace_even_if_its_outcome_is_open() {
    isolated(|| {
        let [producer, writer] = streams();
        let (doubtful, mut x) = (producer.zeros::<u8>(1).unwrap(), writer.upload(&[1u8]).unwrap());
        let _busy = Gate::on(&producer, Work::Communicating);
        for _ in 0..20 {
            let request = producer.device().stream().unwrap();
            request.duplicate(&doubtful).and_then(|_| request.duplicate(&x)).unwrap();
            request.synchronize().unwrap();
        }
        writer.fill(&mut x, 2).unwrap();
        producer.abort().unwrap();
        assert_eq!(writer.download(&x).unwrap(), [2]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_call_that_an_abort_overtakes_does_not_run_without_its_waits() {
    Run { warns: &["the device is left open"], ..Run::default() }.go(|| {
        needs(Need::Misuse);
        let [held, aborted] = streams();
        let (mut x, mut out) = (held.upload(&[1u8; 4]).unwrap(), held.zeros(4).unwrap());
        let (gate, step) = (Gate::on(&held, Work::Local), std::sync::Barrier::new(2));
        held.copy(&x, &mut out).unwrap();
        thread::scope(|scope| {
            scope.spawn(|| {
                let used = Use::write(&mut x);
                let address = used.as_raw();
                // SAFETY: the call writes the 4 bytes that are declared.
                let late = |raw| unsafe {
                    step.wait();
                    step.wait();
                    Error::check("aclrtMemsetAsync", sys::aclrtMemsetAsync(address, 4, 2, 4, raw))
                };
                // SAFETY: as above.
                unsafe { aborted.with_raw(&[used], Work::Local, late) }.unwrap();
            });
            step.wait();
            aborted.abort().unwrap();
            step.wait();
        });
        thread::sleep(MOMENT);
        drop(gate);
        assert_eq!(held.download(&out).unwrap(), [1; 4]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_abort_right_after_a_join_leaves_no_stream_waiting_for_the_record() {
    isolated(|| {
        let device = Device::new(0).unwrap();
        for _ in 0..50 {
            let [aborted, joined] = [(); 2].map(|()| device.stream().unwrap());
            joined.join(&aborted).and(aborted.abort()).unwrap();
            let outcome = joined.synchronize().map_err(|error| error.kind());
            assert!(matches!(outcome, Ok(()) | Err(ErrorKind::Poisoned)), "{outcome:?}");
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_stream_is_not_waited_for_behind_one_of_another_context_that_has_stopped() {
    Run { warns: &["the device is left open"], ..Run::default() }.go(|| {
        needs(Need::Misuse);
        let [stopping] = streams();
        let behind = Device::with_new_context(0).unwrap().stream().unwrap();
        acl::__private::stop_on_failure(&stopping).unwrap();
        let (mut x, gate) = (stopping.upload(&[1]).unwrap(), Gate::on(&stopping, Work::Local));
        fault(&mut x, &stopping);
        behind.fill(&mut x, 2).unwrap();
        drop(gate);
        fails(stopping.synchronize(), ErrorKind::Fault, "");
        fails(behind.synchronize(), ErrorKind::Poisoned, "a stream that this one waited for");
    });
}
