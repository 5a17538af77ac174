//! One test for each rule of docs/ownership.md.

use crate::support::*;
use acl::{Device, ErrorKind, Use, Work, sys};
use hccl::{Comm, Op, World};
use std::sync::mpsc;
use std::{ptr, thread};

const WAIT: &str = "aclrtStreamWaitEvent";

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_1_stamps_are_per_range_and_per_stream() {
    isolated(|| {
        let [a, b, c] = streams();
        let mut x = a.upload(&[1u8, 2]).unwrap();
        let (mut first, mut second) = (a.upload(&[0; 2]).unwrap(), a.upload(&[0; 2]).unwrap());
        let gate = Gate::on(&a, Work::Local);
        let (mut front, mut back) = x.split_at_mut(1).unwrap();
        a.fill(&mut front, 3).unwrap();
        b.fill(&mut back, 4).unwrap();
        assert_eq!(b.download(&back).unwrap(), [4], "a disjoint half is not held up");
        b.copy(&x, &mut second).unwrap();
        a.copy(&x, &mut first).unwrap();
        assert_eq!(
            count(&calls_of(|| c.fill(&mut x, 9).unwrap()), WAIT),
            2,
            "a writer waits for both readers"
        );
        drop(gate);
        assert_eq!([&x, &first, &second].map(|buffer| c.download(buffer).unwrap()), [[9, 9], [3, 4], [3, 4]]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_1_stamps_behind_a_peer_do_not_merge_over_the_bytes_between_them() {
    isolated(|| {
        let [a, b] = streams();
        let mut x = b.zeros::<u8>(600).unwrap();
        b.synchronize().unwrap();
        let peer = Gate::on(&a, Work::Communicating);
        (0..600).step_by(2).for_each(|at| a.fill(&mut x.slice_mut(at..=at).unwrap(), 1).unwrap());
        assert_eq!(count(&calls_of(|| b.fill(&mut x.slice_mut(1..2).unwrap(), 2).unwrap()), WAIT), 0);
        drop(peer);
        assert_eq!(b.download(&x).unwrap()[..4], [1, 2, 1, 0]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_2_a_dependency_never_lands_behind_a_wait_for_a_peer() {
    isolated(|| {
        let [a, b, c] = streams();
        let mut buffers = [0; 3].map(|_| a.upload(&[0u8]).unwrap());
        let [x, y, z] = &mut buffers;
        a.fill(x, 1).unwrap();
        let _peer = Gate::on(&a, Work::Communicating);
        a.fill(y, 2).unwrap();
        // This stream is behind the peer only through its wait for `y`.
        b.fill(z, 3).unwrap();
        b.fill(y, 4).unwrap();
        assert_eq!((c.download(x).unwrap(), c.download(z).unwrap()), (vec![1], vec![3]));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_2_one_stream_needs_no_fence() {
    isolated(|| {
        let [stream] = streams();
        let comm = Comm::new(&World::single(), stream.device()).unwrap();
        let (x, mut y) = (stream.zeros::<f32>(4).unwrap(), stream.zeros(4).unwrap());
        assert_eq!(
            calls_of(|| stream.copy(&x, &mut y).unwrap()),
            ["aclrtGetCurrentContext", "aclrtMemcpyAsync"]
        );
        let mut reduce = || calls_of(|| comm.all_reduce(&x, &mut y, Op::Sum, &stream).unwrap());
        assert_eq!(reduce(), ["aclrtGetCurrentContext", "HcclAllReduce"]);
        let _second = stream.device().stream().unwrap();
        assert_eq!(count(&reduce(), "aclrtRecordEvent"), 1);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_3_a_wait_that_the_user_wrote_is_not_doubled() {
    isolated(|| {
        let [a, b, c] = streams();
        let gate = Gate::on(&a, Work::Local);
        let mut x = a.zeros::<u8>(1).unwrap();
        let zeroed = a.record().unwrap();
        b.wait(&zeroed).unwrap();
        c.wait(&b.record().unwrap()).unwrap();
        assert_eq!(count(&calls_of(|| c.fill(&mut x, 5).unwrap()), WAIT), 0);
        assert!(!zeroed.is_complete().unwrap());

        let elsewhere = Device::new(1).unwrap().stream().unwrap();
        fails(elsewhere.wait(&zeroed), ErrorKind::InvalidArgument, "the event is of device 0");
        drop(gate);
        assert_eq!(c.download(&x).unwrap(), [5]);
        drop((a, b, c, x));
        zeroed.synchronize().unwrap();
        assert!(zeroed.is_complete().unwrap(), "an event keeps its device open");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_4_a_thread_that_holds_one_stream_blocks_no_other() {
    isolated(|| {
        let [a, b] = streams();
        let x = a.zeros::<u8>(1).unwrap();
        let ((entered, inside), (leave, told)) = (mpsc::channel(), mpsc::channel());
        thread::scope(|scope| {
            scope.spawn(move || {
                let hold = |_| {
                    entered.send(()).unwrap();
                    Ok(told.recv())
                };
                // SAFETY: nothing is queued.
                unsafe { a.with_raw(&[], Work::Local, hold) }.unwrap().unwrap()
            });
            inside.recv().unwrap();
            assert_eq!(b.download(&x).unwrap(), [0]);
            leave.send(()).unwrap();
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_4_synchronize_completes_only_what_was_queued_before_it() {
    isolated(|| {
        let [stream] = streams();
        for _ in 0..20 {
            let first = Gate::on(&stream, Work::Local);
            thread::scope(|scope| {
                let waiter = scope.spawn(|| stream.synchronize_timeout(5 * MOMENT));
                thread::sleep(MOMENT / 10);
                let _second = Gate::on(&stream, Work::Local);
                drop(stream.zeros::<u8>(1).unwrap());
                drop(first);
                // It times out if it started after the second gate, which is just as right.
                drop(waiter.join().unwrap());
                assert_ne!(unfreed(stream.device()), 0);
            });
            stream.synchronize().unwrap();
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_5_every_call_binds_its_context_and_restores_a_foreign_one() {
    isolated(|| {
        let (mut foreign, mut current) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: the pointer is valid.
        ok(unsafe { sys::aclrtCreateContext(&mut foreign, 0) });
        let mut is_restored = || {
            // SAFETY: the pointer is valid.
            ok(unsafe { sys::aclrtGetCurrentContext(&mut current) });
            assert_eq!(current, foreign);
        };
        let [a, b] = [0, 1].map(|index| Device::new(index).unwrap().stream().unwrap());
        is_restored();
        let (x, y) = (a.zeros::<i32>(2).unwrap(), b.upload(&[1, 2]).unwrap());
        assert_eq!((a.download(&x).unwrap(), b.download(&y).unwrap()), (vec![0, 0], vec![1, 2]));
        fails(a.zeros::<u8>(1 << 60), ErrorKind::OutOfMemory, "");
        is_restored();
        assert_eq!(thread::spawn(move || b.download(&y).unwrap()).join().unwrap(), [1, 2]);
        drop((a, x));
        is_restored();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_6_a_busy_buffer_is_freed_when_all_its_streams_are_done() {
    isolated(|| {
        let [a, b] = streams();
        let [x, mut y, mut z] = [0; 3].map(|_| a.upload(&[7u8]).unwrap());
        let gate = Gate::on(&b, Work::Local);
        a.copy(&x, &mut y).unwrap();
        b.copy(&x, &mut z).unwrap();
        let calls = calls_of(|| {
            drop((x, b));
            a.synchronize().unwrap();
            unfreed(a.device());
        });
        assert_eq!((count(&calls, "aclrtFree"), count(&calls, "aclrtDestroyStream")), (0, 0));
        drop(gate);
        assert_eq!(a.download(&z).unwrap(), [7]);
        assert_eq!(count(&calls_of(|| unfreed(a.device())), "aclrtFree"), 1);
        a.device().set_cache_limit(Some(0)).unwrap();
        assert_eq!(count(&calls_of(|| drop(y)), "aclrtFree"), 1, "with no cache an idle buffer goes at once");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_6_a_stream_that_is_never_idle_still_frees() {
    isolated(|| {
        may_leak();
        let [stream] = streams();
        stream.device().set_cache_limit(Some(0)).unwrap();
        let mut gate = Gate::on(&stream, Work::Local);
        for _ in 0..100 {
            drop(stream.zeros::<u8>(1).unwrap());
            // A raw event, so that the crate learns nothing from our wait.
            let mut passed = ptr::null_mut();
            // SAFETY: the pointer is valid, and the calls touch no memory.
            unsafe {
                ok(sys::aclrtCreateEvent(&mut passed));
                ok(sys::aclrtRecordEvent(passed, stream.as_raw()));
                drop(std::mem::replace(&mut gate, Gate::on(&stream, Work::Local)));
                ok(sys::aclrtSynchronizeEvent(passed));
            }
        }
        assert!(count(&all_calls(), "aclrtFree") >= 96);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_6_fences_do_not_pile_up_without_a_synchronize() {
    isolated(|| {
        let [stream, _second] = streams();
        let comm = Comm::new(&World::single(), stream.device()).unwrap();
        let mut x = stream.zeros::<i32>(1).unwrap();
        (0..20_000).for_each(|_| comm.all_reduce_in_place(&mut x, Op::Sum, &stream).unwrap());
        // The vendor's queue holds 2,048 tasks, half of them records.
        assert!(count(&all_calls(), "aclrtCreateEventExWithFlag") < 1200);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_7_a_host_slice_is_read_before_the_call_returns() {
    isolated(|| {
        let [stream] = streams();
        let gate = Gate::on(&stream, Work::Local);
        let (mut x, mut pinned) = (stream.zeros::<u8>(4).unwrap(), ptr::null_mut());
        // SAFETY: the slice is the four pinned bytes, which are written first and freed after its last use.
        unsafe {
            ok(sys::aclrtMallocHost(&mut pinned, 4));
            pinned.cast::<[u8; 4]>().write([1, 2, 3, 4]);
            stream.upload_into(&*pinned.cast::<[u8; 4]>(), &mut x).unwrap();
            ok(sys::aclrtFreeHost(pinned));
        }
        drop(gate);
        assert_eq!(stream.download(&x).unwrap(), [1, 2, 3, 4]);
        drop((stream, x));
        assert_eq!(count(&all_calls(), "aclrtFreeHost"), 2, "the staging memory is freed too");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_8_a_timeout_completes_nothing_and_may_be_retried() {
    isolated(|| {
        let [stream] = streams();
        let gate = Gate::on(&stream, Work::Local);
        drop(stream.zeros::<u8>(1).unwrap());
        for limit in [MOMENT, std::time::Duration::ZERO] {
            fails(stream.synchronize_timeout(limit), ErrorKind::Timeout, "may be tried again");
        }
        drop(stream.record().unwrap());
        assert_ne!(unfreed(stream.device()), 0);
        drop(gate);
        stream.synchronize_timeout(std::time::Duration::MAX).unwrap();
        assert_eq!(unfreed(stream.device()), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_8_a_fault_poisons_the_stream_and_quarantines_its_buffers() {
    isolated(|| {
        let [failed, healthy] = streams();
        let (mut x, y) = (failed.upload(&[1]).unwrap(), failed.upload(&[2]).unwrap());
        fault(&mut x, &failed);
        fails(failed.synchronize(), ErrorKind::Fault, "VECTOR_CORE_EXCEPTION");
        fails(failed.synchronize(), ErrorKind::Poisoned, "VECTOR_CORE_EXCEPTION");
        fails(failed.upload(&[3]), ErrorKind::Poisoned, "the stream is unusable");
        fails(healthy.download(&x), ErrorKind::Poisoned, "a buffer, which another stream was using");
        fails(healthy.upload_into(&[4], &mut x), ErrorKind::Poisoned, "a buffer");
        let address = x.as_raw();
        drop((x, failed));
        assert_eq!(healthy.download(&y).unwrap(), [2]);
        assert_ne!(unfreed(healthy.device()), 0);
        assert_ne!(healthy.zeros::<i32>(1).unwrap().as_raw(), address);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_8_an_aborted_stream_that_closes_does_not_complete_the_work_it_waited_for() {
    Run { warns: &["the device is left open"], ..Run::default() }.go(|| {
        let [held, other] = streams();
        let mut x = held.upload(&[0u8; 1024]).unwrap();
        let gate = Gate::on(&held, Work::Local);
        held.fill(&mut x, 7).unwrap();
        let aborted = Device::with_new_context(0).unwrap().stream().unwrap();
        aborted.fill(&mut x, 8).and(aborted.abort()).unwrap();
        let address = x.as_raw();
        drop((aborted, x));
        let y = other.upload(&[1u8; 1024]).unwrap();
        other.synchronize().unwrap();
        drop(gate);
        held.synchronize().unwrap();
        assert!(y.as_raw() != address && other.download(&y).unwrap() == [1; 1024]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_8_nor_that_of_its_own_context_on_the_pinned_memory_of_another() {
    Run { warns: &["the device is left open"], ..Run::default() }.go(|| {
        let owner = Device::new(0).unwrap();
        let (mut host, closing) = (owner.pinned::<u8>(1024).unwrap(), Device::with_new_context(0).unwrap());
        let [held, aborted] = [(); 2].map(|()| closing.stream().unwrap());
        let x = aborted.upload(&[7u8; 1024]).unwrap();
        aborted.synchronize().unwrap();
        hold_up(&held, Work::Local);
        held.copy(&x, &mut host).and(aborted.copy(&x, &mut host)).and(aborted.abort()).unwrap();
        drop((x, aborted, held, closing));
        assert_eq!(count(&calls_of(|| drop(host)), "aclrtFreeHost"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_8_a_refusal_or_a_panic_poisons_nothing() {
    isolated(|| {
        let [a, b] = streams();
        let (x, mut y) = (a.upload(&[1]).unwrap(), a.zeros(1).unwrap());
        // SAFETY: both buffers have one element.
        fails(
            unsafe { test_kernels::increment(&x, &mut y, 1, 0, &b) },
            ErrorKind::InvalidArgument,
            "increment",
        );
        let panicked = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            // SAFETY: nothing is queued.
            unsafe { a.with_raw::<()>(&[Use::write(&mut y)], Work::Local, |_| panic!("in the closure")) }
        }));
        assert!(panicked.is_err());
        b.copy(&x, &mut y).unwrap();
        assert_eq!(a.download(&y).unwrap(), [1]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_9_sizes_are_checked_and_nothing_is_uninitialised() {
    isolated(|| {
        let [stream] = streams();
        fails(stream.zeros::<u64>(usize::MAX / 8 + 2), ErrorKind::InvalidArgument, "overflow");
        fails(stream.zeros::<u8>(usize::MAX), ErrorKind::InvalidArgument, "overflow");
        let mut x = stream.zeros::<u64>(1000).unwrap();
        fails(x.slice(..=usize::MAX), ErrorKind::InvalidArgument, "not within 1000 elements");
        fails(x.slice(999..).unwrap().slice(..2), ErrorKind::InvalidArgument, "0..2 is not within 1");
        fails(x.slice_mut(std::ops::Range { start: 2, end: 1 }), ErrorKind::InvalidArgument, "2..1");
        fails(x.split_at_mut(1001), ErrorKind::InvalidArgument, "1001");
        assert_eq!(stream.download(&x).unwrap(), [0; 1000]);
    });
}
