//! The caching allocator.

use crate::support::*;
use acl::{DeviceBuffer, ErrorKind, Stream, Use, Work, sys};
use std::thread;

/// So many 64ths of a device's memory.
fn parts(count: usize) -> usize {
    count * (pair::device_memory() / 64)
}

/// A buffer that is never read, and that the stream's work so far counts as using.
fn busy(stream: &Stream, bytes: usize) -> acl::Result<DeviceBuffer<u8>> {
    // SAFETY: nothing reads it, and nothing is queued.
    unsafe {
        let mut buffer = stream.uninit(bytes)?;
        stream.with_raw(&[Use::write(&mut buffer)], Work::Local, |_| Ok(()))?;
        Ok(buffer)
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_warm_allocation_makes_no_vendor_call() {
    isolated(|| {
        let [stream] = streams();
        let _gate = Gate::on(&stream, Work::Local);
        drop(stream.zeros::<u8>(1000).unwrap());
        // SAFETY: nothing reads them.
        let calls =
            calls_of(|| (900..1000).for_each(|len| drop(unsafe { stream.uninit::<u8>(len) }.unwrap())));
        assert_eq!(calls, [""; 0]);
        let stats = stream.device().cache_stats().unwrap();
        assert_eq!((stats.hits, stats.misses, stats.in_use), (100, 1, 0));
        assert!(
            (1000..=1250).contains(&stats.cached) && [stats.reserved, stats.peak_in_use] == [stats.cached; 2]
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_1_a_busy_block_goes_to_its_own_stream_only_and_keeps_its_order() {
    isolated(|| {
        let [a, b] = streams();
        let gate = Gate::on(&a, Work::Local);
        let x = a.filled(100, 1u8).unwrap();
        let (address, mut kept) = (x.as_raw(), a.upload(&[0; 100]).unwrap());
        a.copy(&x, &mut kept).unwrap();
        drop(x);
        let (elsewhere, uploaded) = (b.zeros::<u8>(100).unwrap(), a.upload(&[3u8; 100]).unwrap());
        assert!(elsewhere.as_raw() != address && uploaded.as_raw() != address);
        // SAFETY: it is filled before it is read.
        let mut heir = unsafe { a.uninit::<u8>(100) }.unwrap();
        assert_eq!(heir.as_raw(), address);
        assert_eq!(count(&calls_of(|| b.fill(&mut heir, 2).unwrap()), "aclrtStreamWaitEvent"), 1);
        drop(gate);
        assert_eq!((b.download(&kept).unwrap(), a.download(&heir).unwrap()), (vec![1; 100], vec![2; 100]));
        drop(heir);
        assert_eq!(a.upload(&[0u8; 100]).unwrap().as_raw(), address);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_block_that_two_streams_use_is_reused_by_the_one_that_waited() {
    isolated(|| {
        let [producer, consumer] = streams();
        let _gate = Gate::on(&producer, Work::Local);
        let mut sink = consumer.zeros::<u8>(5000).unwrap();
        let x = producer.zeros::<u8>(5000).unwrap();
        consumer.copy(&x, &mut sink).unwrap();
        let address = x.as_raw();
        drop(x);
        let not_yet = producer.zeros::<u8>(5000).unwrap();
        assert_ne!(not_yet.as_raw(), address);
        assert_eq!(consumer.zeros::<u8>(5000).unwrap().as_raw(), address);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn every_buffer_has_the_vendors_alignment_and_padding() {
    on_machine(&at_least(pair::soc(), ascend_sim::Release::V9_0), || {
        let [stream] = streams();
        for len in (1..3000).rev().step_by(7).chain([(2 << 20) - 31, 2 << 20]) {
            let x = stream.zeros::<u8>(len).unwrap();
            let (mut base, mut size) = (std::ptr::null_mut(), 0);
            // SAFETY: the pointers are valid.
            ok(unsafe { sys::aclrtMemGetAddressRange(x.as_raw().cast(), &mut base, &mut size) });
            assert!(base == x.as_raw().cast() && base.addr().is_multiple_of(64) && size >= len, "{len}");
        }
        assert!(stream.device().cache_stats().unwrap().hits > 300);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn the_cache_keeps_to_its_limit() {
    isolated(|| {
        let [stream] = streams();
        let (device, stats) = (stream.device(), || stream.device().cache_stats().unwrap());
        // Sizes that keep growing are never reused.
        for step in 1..200 {
            drop(busy(&stream, step * (8 << 20)).unwrap());
            stream.synchronize().unwrap();
            assert!(stats().reserved <= 2 * stats().peak_in_use + (64 << 20));
        }
        device.set_cache_limit(Some(10_000)).unwrap();
        assert_eq!(stats().reserved, 0);
        let gate = Gate::on(&stream, Work::Local);
        drop([0; 5].map(|_| stream.zeros::<u8>(4000).unwrap()));
        assert!((8000..=10_000).contains(&stats().cached) && stats().reserved >= 20_000);
        drop(gate);
        stream.synchronize().unwrap();
        assert_eq!(stats().reserved, stats().cached);
        needs(Need::Figures);
        assert_eq!((unfreed(device), device.memory().unwrap().free), (0, device.memory().unwrap().total));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn running_out_empties_the_caches_and_waits_for_dropped_buffers() {
    isolated(|| {
        let [a, b] = streams();
        let other_context = acl::Device::with_new_context(0).unwrap().stream().unwrap();
        drop(busy(&other_context, parts(40)).unwrap());
        drop(busy(&a, parts(50)).unwrap());
        drop(busy(&a, parts(30)).unwrap());
        for cached in [true, false] {
            a.device().set_cache_limit(Some(0).filter(|_| !cached)).unwrap();
            let gate = Gate::on(&a, Work::Local);
            drop(busy(&a, parts(40)).unwrap());
            thread::scope(|scope| {
                let second = scope.spawn(|| busy(&b, parts(60)).map(drop));
                thread::sleep(MOMENT);
                assert!(!second.is_finished());
                drop(gate);
                second.join().unwrap().unwrap();
            });
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn running_out_for_good_names_the_sizes_and_poisons_nothing() {
    isolated(|| {
        let [stream] = streams();
        stream.device().set_cache_limit(Some(0)).unwrap();
        let _held = busy(&stream, parts(40)).unwrap();
        let text = fails(busy(&stream, parts(30)), ErrorKind::OutOfMemory, "").to_string();
        let free = stream.device().memory().unwrap().free;
        needs(Need::Figures);
        for size in [parts(30), parts(40), parts(64), free] {
            assert!(text.contains(&size.to_string()), "{size}: {text}");
        }
        // More than the device has is refused with no wait.
        let _gate = Gate::on(&stream, Work::Local);
        drop(stream.zeros::<u8>(1).unwrap());
        let calls = calls_of(|| fails(busy(&stream, parts(65)), ErrorKind::OutOfMemory, "dropped ones 1."));
        assert!(calls.iter().all(|call| !call.contains("Synchronize")), "{calls:?}");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn warm_work_stays_off_the_heap() {
    isolated(|| {
        let [stream] = streams();
        let (_gate, x) = (Gate::on(&stream, Work::Local), stream.zeros::<u8>(100).unwrap());
        let mut y = stream.duplicate(&x).unwrap();
        drop(stream.duplicate(&x).unwrap());
        let before = allocations();
        (0..100).for_each(|_| stream.copy(&x, &mut y).unwrap());
        assert_eq!(allocations() - before, 0);
        (0..100).for_each(|_| drop(stream.duplicate(&x).unwrap()));
        assert_eq!(allocations() - before, 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn running_out_frees_dropped_graphs_of_any_context_even_during_a_capture() {
    isolated(|| {
        let [stream] = streams();
        let other_context = acl::Device::with_new_context(0).unwrap().stream().unwrap();
        for first in [&stream, &other_context] {
            let graph = first.capture(|| busy(first, parts(40)).map(drop)).unwrap();
            graph.replay(first).unwrap();
            let second = stream.capture(|| {
                drop(graph);
                busy(&stream, parts(50)).map(drop)
            });
            drop(second.unwrap());
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn threads_whose_requests_fit_together_never_run_out() {
    isolated(|| {
        let churn = |stream: &Stream| {
            for round in 0..1500 {
                // Even the largest, with a quarter wasted, is under a third of the device.
                // SAFETY: nothing reads it.
                drop(unsafe { stream.uninit::<u8>((round * 7919 % 1600 + 100) * (parts(1) / 100)) }.unwrap());
            }
        };
        let all = streams::<3>();
        thread::scope(|scope| all.iter().for_each(|stream| drop(scope.spawn(|| churn(stream)))));
    });
}
