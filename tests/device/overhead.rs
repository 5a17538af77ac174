//! What a warm operation asks of the vendor and of the heap. `cargo xtask bench` counts its instructions too.

use crate::support::*;
use crate::symmetric::{on_pes, small, start};
use acl::{Stream, Use, Work};
use hccl::custom::CpuTs;
use hccl::{Comm, Config, Op, World};
use std::collections::BTreeMap;
use std::sync::Barrier;
use std::thread;

const ROUNDS: usize = 24;
const CONTEXT: &str = "aclrtGetCurrentContext";

/// Runs `operation` with rising numbers twice, with `settle` between, and gives the allocations of the second time and
/// how often that called each function.
fn cost_of(settle: impl Fn(), mut operation: impl FnMut(usize)) -> (usize, BTreeMap<String, usize>) {
    let (mut allocated, mut counts) = (0, BTreeMap::new());
    (0..ROUNDS + 4).for_each(&mut operation);
    settle();
    // The first ones find the streams idle.
    (0..2).for_each(&mut operation);
    let calls = calls_of(|| {
        let before = allocations();
        (0..ROUNDS).for_each(operation);
        allocated = allocations() - before;
    });
    calls.into_iter().for_each(|call| *counts.entry(call).or_default() += 1);
    (allocated, counts)
}

/// Asserts that each operation makes just these calls, and allocates nothing.
#[track_caller]
fn assert_costs(streams: &[Stream], calls: &[&str], mut operation: impl FnMut(&Stream)) {
    let mut expected = BTreeMap::new();
    calls.iter().for_each(|call| *expected.entry(call.to_string()).or_default() += ROUNDS);
    let settle = || streams.iter().for_each(|stream| stream.synchronize().unwrap());
    assert_eq!(cost_of(settle, |at| operation(&streams[at % streams.len()])), (0, expected));
}

/// The calls that order a stream after another.
const HANDOVER: [&str; 2] = ["aclrtRecordEvent", "aclrtStreamWaitEvent"];

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_copy_or_a_launch_adds_one_call_and_two_more_to_change_streams() {
    isolated(|| {
        let both = streams::<2>();
        let [x, y, mut out] = [(); 3].map(|()| both[0].zeros::<i32>(8).unwrap());
        for (streams, more) in [(&both[..1], &[][..]), (&both, &HANDOVER)] {
            let copy = [&[CONTEXT, "aclrtMemcpyAsync"], more].concat();
            assert_costs(streams, &copy, |stream| stream.copy(&x, &mut out).unwrap());
            // What a launcher calls is its own affair, so this one calls nothing.
            assert_costs(streams, &[&[CONTEXT], more].concat(), |stream| {
                let uses = [Use::read(&x), Use::read(&y), Use::write(&mut out)];
                // SAFETY: nothing is queued.
                unsafe { stream.with_raw(&uses, Work::Local, |_| Ok(())) }.unwrap();
            });
        }
        // SAFETY: the launcher only returns.
        assert_costs(&both[..1], &[CONTEXT], |stream| unsafe { test_kernels::status(0, stream) }.unwrap());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_all_reduce_adds_one_call_and_a_fence_once_there_are_two_streams() {
    isolated(|| {
        let [first] = streams();
        let comm =
            Comm::with_config(&World::single(), first.device(), &Config::new().buffer_size_mb(1)).unwrap();
        let [x, mut out] = [(); 2].map(|()| first.zeros::<f32>(8).unwrap());
        let mut reduce = |stream: &Stream| comm.all_reduce(&x, &mut out, Op::Sum, stream).unwrap();
        let calls = [CONTEXT, "HcclAllReduce", HANDOVER[0], HANDOVER[1]];
        assert_costs(std::slice::from_ref(&first), &calls[..2], &mut reduce);
        let both = [first.device().stream().unwrap(), first];
        assert_costs(&both[..1], &calls[..3], &mut reduce);
        assert_costs(&both, &calls, &mut reduce);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_buffer_from_the_cache_takes_no_call() {
    isolated(|| {
        // SAFETY: nothing reads the buffer.
        assert_costs(&streams::<1>(), &[], |stream| drop(unsafe { stream.uninit::<f32>(1000) }.unwrap()))
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_put_adds_the_context_and_the_last_error_before_and_after() {
    on_pes(1, || {
        let (_, shmem, streams) = start::<1>(small());
        let (x, inbox) = (streams[0].zeros::<i32>(8).unwrap(), shmem.zeros::<i32>(8).unwrap());
        let calls = [CONTEXT, "aclrtGetLastError", "aclshmemx_putmem_on_stream", "aclrtGetLastError"];
        assert_costs(&streams, &calls, |stream| {
            shmem.put(&x, &inbox.remote(0, ..).unwrap(), stream).unwrap()
        });
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_write_in_a_batch_is_one_call() {
    let a2 = this_pair().soc(ascend_sim::Soc::A2).clone();
    Run { ranks: 2, machine: Some(&a2), ..Run::default() }.go(|| {
        let world = World::from_env().unwrap();
        let stream = world.device().unwrap().stream().unwrap();
        let comm = Comm::with_config(&world, stream.device(), &Config::new().buffer_size_mb(1)).unwrap();
        let (thread, x) = (comm.thread_on(&stream, 0).unwrap(), stream.zeros::<i32>(80).unwrap());
        let channel = comm.channels::<CpuTs>(&[1 - comm.rank()], 0).unwrap().remove(0);
        let [few, more] = [1, 40].map(|writes| {
            let mut batch = comm.task_batch(&thread).unwrap();
            for at in 0..writes {
                let target = channel.staging::<i32>().unwrap().slice(at..=at).unwrap();
                batch.write(&thread, &x.slice(2 * at..=2 * at).unwrap(), target).unwrap();
            }
            let (allocated, mut calls) =
                cost_of(|| stream.synchronize().unwrap(), |_| batch.submit().unwrap());
            assert_eq!((allocated, calls.remove("HcommWriteOnThread")), (0, Some(writes * ROUNDS)));
            calls
        });
        assert_eq!(few, more);
        // The thread that queues the tasks asks this, and its allocations are not counted above.
        assert_costs(std::slice::from_ref(&stream), &[], |stream| {
            assert_eq!(stream.device().chip(), Some(acl::Chip::A2))
        });
        stream.synchronize().unwrap();
        world.barrier().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn the_heap_does_not_grow_with_the_slices_that_were_used() {
    isolated(|| {
        let [stream] = streams();
        let mut whole = stream.zeros::<u8>(10_000).unwrap();
        let mut touch = |range: std::ops::Range<usize>| {
            for at in range {
                let mut part = whole.slice_mut(at..=at).unwrap();
                // SAFETY: nothing is queued.
                unsafe { stream.with_raw(&[Use::write(&mut part)], Work::Local, |_| Ok(())) }.unwrap();
            }
            (allocations(), heap_bytes())
        };
        assert_eq!(touch(0..1000), touch(1000..10_000));
    });
}

/// It would hang if a lock that they share were held over the vendor's call. The model check finds the brief ones.
#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn eight_threads_are_in_the_vendors_call_at_once() {
    isolated(|| {
        let (streams, inside) = (streams::<8>(), Barrier::new(8));
        let work = |stream: &Stream| {
            let mut x = stream.zeros::<u8>(8).unwrap();
            // SAFETY: nothing is queued.
            unsafe { stream.with_raw(&[Use::write(&mut x)], Work::Local, |_| Ok(inside.wait().is_leader())) }
        };
        let leaders = thread::scope(|scope| {
            let threads = streams.each_ref().map(|stream| scope.spawn(|| work(stream)));
            threads.map(|thread| thread.join().unwrap().unwrap())
        });
        assert_eq!(leaders.iter().filter(|is_leader| **is_leader).count(), 1);
    });
}
