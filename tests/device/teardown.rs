//! Dropping and forgetting handles in every order, while work is in flight.

use crate::support::*;
use acl::{Device, ErrorKind, Runtime, Work, sys};
use hccl::{Comm, Op, World};
use std::{mem, ptr, thread};

type Handles = Vec<Box<dyn Send>>;

fn orders(count: usize) -> Vec<Vec<usize>> {
    let Some(last) = count.checked_sub(1) else { return vec![vec![]] };
    let insert = |order: Vec<usize>| (0..count).map(move |at| [&order[..at], &[last], &order[at..]].concat());
    orders(last).into_iter().flat_map(insert).collect()
}

/// A device, a stream, a communicator, a buffer and an event, in the given order, with an all-reduce queued.
/// `before` is queued first.
fn in_flight<T>(order: &[usize], before: impl FnOnce(&acl::Stream) -> T) -> (Handles, T) {
    let device = Device::new(0).unwrap();
    let (stream, comm) = (device.stream().unwrap(), Comm::new(&World::single(), &device).unwrap());
    let first = before(&stream);
    let mut buffer = stream.zeros::<f32>(1 << 14).unwrap();
    comm.all_reduce_in_place(&mut buffer, Op::Sum, &stream).unwrap();
    let event = stream.record().unwrap();
    let all: [Box<dyn Send>; 5] =
        [Box::new(device), Box::new(stream), Box::new(comm), Box::new(buffer), Box::new(event)];
    let mut all = all.map(Some);
    (order.iter().map(|index| all[*index].take().unwrap()).collect(), first)
}

fn drop_each(handles: Handles, elsewhere: bool) {
    for handle in handles {
        if elsewhere { thread::spawn(move || drop(handle)).join().unwrap() } else { drop(handle) }
    }
}

#[track_caller]
fn assert_all_freed_in_order(calls: &[String]) {
    for (make, free) in [
        ("aclrtMalloc", "aclrtFree"),
        ("aclrtCreateStream", "aclrtDestroyStream"),
        ("HcclCommInitRootInfoConfig", "HcclCommDestroy"),
        ("aclrtSetDevice", "aclrtResetDevice"),
        ("aclInit", "aclFinalizeReference"),
    ] {
        assert_eq!((count(calls, make), count(calls, free)), (1, 1), "{free}");
    }
    let made = count(calls, "aclrtCreateEventExWithFlag") + count(calls, "aclrtCreateEventWithFlag");
    assert_eq!(made, count(calls, "aclrtDestroyEvent"));
    let order = ["HcclCommDestroy", "aclrtDestroyStream", "aclrtResetDevice", "aclFinalizeReference"];
    assert!(order.map(|name| calls.iter().position(|call| call == name)).is_sorted(), "{calls:?}");
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn every_order_of_drops_frees_everything_in_the_vendors_order() {
    isolated(|| {
        for (round, order) in orders(5).iter().enumerate() {
            assert_all_freed_in_order(&calls_of(|| drop_each(in_flight(order, |_| ()).0, round % 2 == 1)));
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn no_drop_waits_or_frees_while_the_work_is_held_up() {
    isolated(|| {
        for (round, order) in orders(5).iter().enumerate() {
            assert_all_freed_in_order(&calls_of(|| {
                let (handles, gate) = in_flight(order, |stream| Gate::on(stream, Work::Local));
                let calls = calls_of(|| drop_each(handles, round % 2 == 0));
                assert!(
                    calls.iter().all(|call| !call.contains("Free") && !call.contains("Destroy")),
                    "{calls:?}"
                );
                drop(gate);
            }));
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn forgetting_any_of_them_only_leaks() {
    isolated(|| {
        may_leak();
        for (round, order) in orders(5).iter().enumerate() {
            let (handles, gate) = in_flight(order, |stream| Gate::on(stream, Work::Local));
            // Each non-empty subset of the positions comes up, with several orders.
            let (forgotten, dropped): (Vec<_>, Vec<_>) =
                (0..).zip(handles).partition(|(at, _)| (round % 31 + 1) >> at & 1 == 1);
            mem::forget(forgotten);
            drop_each(dropped.into_iter().map(|(_, handle)| handle).collect(), round % 2 == 0);
            drop(gate);
            let [stream] = streams();
            assert_eq!(stream.download(&stream.upload(&[round]).unwrap()).unwrap(), [round]);
        }
        assert_eq!(count(&all_calls(), "aclrtResetDevice"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn devices_open_and_close_from_many_threads() {
    isolated(|| {
        let work = || {
            for round in 0..50 {
                let [stream] = streams();
                assert_eq!(stream.download(&stream.upload(&[round]).unwrap()).unwrap(), [round]);
                drop(stream.zeros::<u8>(9).unwrap());
            }
        };
        thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(work))));
        let calls = all_calls();
        assert_eq!(count(&calls, "aclrtSetDevice"), count(&calls, "aclrtResetDevice"));
        assert_eq!(count(&calls, "aclrtMalloc"), count(&calls, "aclrtFree"));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_fault_that_nobody_saw_is_logged() {
    Run { warns: &["a dropped stream failed", "VECTOR_CORE_EXCEPTION"], ..Run::default() }.go(|| {
        let [stream] = streams();
        fault(&mut stream.zeros(1).unwrap(), &stream);
        drop(stream);
        assert_eq!(count(&all_calls(), "aclrtResetDevice"), 1);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn after_a_fault_on_one_stream_the_last_drop_does_not_hang_on_another() {
    Run { warns: &["the device is left open"], ..Run::default() }.go(|| {
        let [stuck, failed] = streams();
        hold_up(&stuck, Work::Communicating);
        fault(&mut failed.zeros(1).unwrap(), &failed);
        fails(failed.synchronize(), ErrorKind::Fault, "");
        assert_eq!(count(&calls_of(|| drop((stuck, failed))), "aclrtResetDevice"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_last_drop_that_waits_long_says_why_and_goes_on() {
    Run { warns: &["is still waiting for queued work"], ..Run::default() }.go(|| {
        let [stream] = streams();
        let (event, context) = (hold_up(&stream, Work::Communicating), stream.device().as_raw());
        let closer = thread::spawn(move || drop(stream));
        while count(&all_calls(), "aclrtSynchronizeStreamWithTimeout") == 0 {
            thread::sleep(MOMENT);
        }
        // SAFETY: the device stays open until this event is reached.
        unsafe {
            ok(sys::aclrtSetCurrentContext(context));
            ok(sys::aclrtRecordEvent(event, ptr::null_mut()));
        }
        closer.join().unwrap();
        assert_eq!(count(&all_calls(), "aclrtResetDevice"), 1);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn after_a_missed_deadline_the_last_drop_leaks_instead_of_hanging() {
    Run { warns: &["the device is left open"], ..Run::default() }.go(|| {
        let [stream] = streams();
        hold_up(&stream, Work::Communicating);
        let buffer = stream.zeros::<u8>(1).unwrap();
        fails(stream.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
        let calls = calls_of(|| drop((stream, buffer)));
        assert_eq!(
            ["aclrtFree", "aclrtResetDevice", "aclFinalizeReference"].map(|name| count(&calls, name)),
            [0; 3]
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn another_librarys_runtime_and_device_stay_up() {
    isolated(|| {
        may_leak();
        let (mut theirs, mut left) = (ptr::null_mut(), 9);
        // SAFETY: the pointers are valid, and the stream is used only while its device is set.
        unsafe {
            ok(sys::aclInit(ptr::null()));
            ok(sys::aclrtSetDevice(0));
            ok(sys::aclrtCreateStream(&mut theirs));
            drop_each(in_flight(&[0, 1, 2, 3, 4], |_| ()).0, false);
            ok(sys::aclrtSynchronizeStream(theirs));
            ok(sys::aclFinalizeReference(&mut left));
        }
        assert_eq!(left, 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_runtime_handle_keeps_acl_up_between_devices() {
    isolated(|| {
        let runtime = Runtime::new().unwrap();
        (0..2).for_each(|index| drop(Device::new(index).unwrap()));
        assert_eq!(["aclInit", "aclFinalizeReference"].map(|name| count(&all_calls(), name)), [1, 0]);
        assert_eq!(calls_of(|| drop(runtime)), ["aclFinalizeReference"]);
    });
}
