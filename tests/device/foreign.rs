//! Living with other libraries: borrowed handles, `tracing`, `fork` and `exit`.

use crate::support::*;
use acl::{Device, DeviceBuffer, ErrorKind, Event, Graph, Notify, Stream, Work, nn, sys};
use std::cell::RefCell;
use std::sync::{Arc, Mutex, OnceLock};
use std::{env, process, ptr};
use tracing::span;

/// Another library's stream on the current context.
fn their_stream(flags: u32) -> sys::aclrtStream {
    let mut raw = ptr::null_mut();
    // SAFETY: the pointer is valid.
    ok(unsafe { sys::aclrtCreateStreamWithConfig(&mut raw, 0, flags) });
    raw
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_12_one_raw_stream_has_one_tracker_and_is_never_destroyed() {
    isolated(|| {
        let [ours] = streams();
        let (device, raw) = (ours.device(), their_stream(0));
        // SAFETY: both streams outlive their handles and their work.
        let borrow = |raw| unsafe { Stream::from_raw(device, raw) }.unwrap();
        assert!(borrow(ours.as_raw()) == ours && borrow(raw) == borrow(raw) && borrow(raw) != ours);

        let gate = Gate::on(&borrow(raw), Work::Local);
        let mut x = ours.upload(&[0u8]).unwrap();
        let calls = calls_of(|| (1..=9).for_each(|step| borrow(raw).fill(&mut x, step).unwrap()));
        assert!(
            calls.iter().all(|call| !call.contains("Event") && !call.contains("Synchronize")),
            "{calls:?}"
        );
        drop(gate);
        assert_eq!(ours.download(&x).unwrap(), [9]);
        borrow(raw).synchronize().unwrap();
        // SAFETY: no handle to it is left.
        ok(unsafe { sys::aclrtDestroyStream(raw) });
        device.synchronize().unwrap();
        drop((ours, x));
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_5_a_stream_that_never_synchronizes_is_refused() {
    isolated(|| {
        may_leak();
        let device = Device::new(0).unwrap();
        for flags in
            [sys::ACL_STREAM_PERSISTENT, sys::ACL_STREAM_CPU_SCHEDULE, sys::ACL_STREAM_DEVICE_USE_ONLY]
        {
            // SAFETY: the stream is never destroyed.
            let borrowed = unsafe { Stream::from_raw(&device, their_stream(flags)) };
            fails(borrowed, ErrorKind::InvalidArgument, "its synchronize waits for nothing");
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_12_adopted_memory_follows_its_producer_and_keeps_its_owner() {
    isolated(|| {
        may_leak();
        let (mut context, mut address, mut event) = (ptr::null_mut(), ptr::null_mut(), ptr::null_mut());
        let owner = Arc::new(());
        // SAFETY: the pointers are valid, and what they are given outlives the handles that borrow it.
        unsafe {
            ok(sys::aclrtCreateContext(&mut context, 0));
            ok(sys::aclrtMalloc(&mut address, 100, 0));
            ok(sys::aclrtCreateEvent(&mut event));
            let raw = their_stream(0);
            let device = Device::from_raw(context).unwrap();
            let (theirs, ours) = (Stream::from_raw(&device, raw).unwrap(), device.stream().unwrap());
            let gate = Gate::on(&theirs, Work::Local);
            ok(sys::aclrtMemsetAsync(address, 100, 3, 100, raw));
            ok(sys::aclrtRecordEvent(event, raw));
            let mut x = DeviceBuffer::<u8>::from_raw(&theirs, address.cast(), 50, owner.clone()).unwrap();
            let y = ours.duplicate(&x).unwrap();
            fails(nn::add(&y, &y, 1, &mut x, &ours), ErrorKind::InvalidArgument, "32");
            drop(x);
            let event = Event::from_raw(&device, event).unwrap();
            ours.wait(&event).unwrap();
            fails(event.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
            assert_eq!((unfreed(&device), Arc::strong_count(&owner)), (0, 2));
            drop(gate);
            pollster::block_on(event.into_future()).unwrap();
            assert_eq!(ours.download(&y).unwrap(), [3; 50]);
            theirs.synchronize().unwrap();
            assert_eq!(Arc::strong_count(&owner), 1);
            for bad in [ptr::null_mut(), address.wrapping_byte_add(1)] {
                fails(
                    DeviceBuffer::<i32>::from_raw(&ours, bad.cast(), 1, ()),
                    ErrorKind::InvalidArgument,
                    "cannot be",
                );
            }
            drop((device, theirs, ours, y));
            ok(sys::aclrtSynchronizeStream(raw));
        }
        assert_eq!(["aclrtDestroyContext", "aclrtResetDevice"].map(|name| count(&all_calls(), name)), [0, 0]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_borrowed_graph_or_notify_works_and_stays_its_owners() {
    isolated(|| {
        let [stream, other] = streams();
        let (device, mut x) = (stream.device(), stream.zeros::<u8>(3).unwrap());
        let (graph, notify) = (stream.capture(|| stream.fill(&mut x, 7)).unwrap(), device.notify().unwrap());
        // SAFETY: both outlive their handles and their work, and `x` is used on one stream. Null is refused.
        unsafe {
            Notify::from_raw(device, notify.as_raw()).unwrap().wait(&stream).unwrap();
            Graph::from_raw(device, graph.as_raw()).unwrap().replay(&stream).unwrap();
            fails(
                Event::from_raw(device, ptr::null_mut()),
                ErrorKind::InvalidArgument,
                "event: its handle is null",
            );
            fails(
                Graph::from_raw(device, ptr::null_mut()),
                ErrorKind::InvalidArgument,
                "graph: its handle is null",
            );
            fails(
                Notify::from_raw(device, ptr::null_mut()),
                ErrorKind::InvalidArgument,
                "notify: its handle is null",
            );
        }
        assert!(!stream.is_idle().unwrap());
        notify.record(&other).unwrap();
        assert_eq!(stream.download(&x).unwrap(), [7; 3]);
        stream.fill(&mut x, 0).unwrap();
        notify.record(&other).and(notify.wait(&stream)).and(graph.replay(&stream)).unwrap();
        assert_eq!(stream.download(&x).unwrap(), [7; 3]);
    });
}

/// Collects the names of spans up to a level.
struct Names(tracing::Level, Arc<Mutex<Vec<&'static str>>>);

impl tracing::Subscriber for Names {
    fn enabled(&self, _: &tracing::Metadata<'_>) -> bool {
        true
    }
    fn max_level_hint(&self) -> Option<tracing::level_filters::LevelFilter> {
        Some(self.0.into())
    }
    fn new_span(&self, span: &span::Attributes<'_>) -> span::Id {
        self.1.lock().unwrap().push(span.metadata().name());
        span::Id::from_u64(1)
    }
    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn event(&self, _: &tracing::Event<'_>) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn spans_are_made_only_at_level_trace() {
    isolated(|| {
        let [stream] = streams();
        let (x, mut y) = (stream.upload(&[1]).unwrap(), stream.upload(&[0]).unwrap());
        let all = ["copy", "launch", "download"];
        for (level, expected) in [(tracing::Level::DEBUG, &all[..0]), (tracing::Level::TRACE, &all[..])] {
            let names = Arc::default();
            tracing::subscriber::with_default(Names(level, Arc::clone(&names)), || {
                stream.copy(&x, &mut y).unwrap();
                // SAFETY: both have one element.
                unsafe { test_kernels::increment(&x, &mut y, 1, 1, &stream) }.unwrap();
                stream.download(&y).unwrap();
            });
            assert_eq!(*names.lock().unwrap(), expected);
        }
    });
}

/// One of each kind of handle, on a stream that will never finish.
fn live_handles() -> (Stream, DeviceBuffer<i32>, acl::PinnedBuffer<i32>, acl::Graph, Box<dyn Send + Sync>) {
    let [stream] = streams();
    let (device, mut x) = (stream.device(), stream.zeros(1).unwrap());
    let (graph, notify) = (stream.capture(|| stream.fill(&mut x, 1)).unwrap(), device.notify().unwrap());
    let comm = hccl::Comm::new(&hccl::World::single(), device).unwrap();
    notify.wait(&stream).unwrap();
    graph.replay(&stream).unwrap();
    let mut future = Box::pin(stream.finished());
    assert!(future.as_mut().poll(&mut std::task::Context::from_waker(std::task::Waker::noop())).is_pending());
    let rest = Box::new((notify, comm, future, stream.record().unwrap(), stream.upload(&[1]).unwrap()));
    (stream.clone(), x, device.pinned(1).unwrap(), graph, rest)
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_14_after_a_fork_calls_fail_and_drops_call_nothing() {
    isolated(|| {
        let (stream, x, pinned, graph, rest) = live_handles();
        // SAFETY: the child takes no lock that another thread could hold, and leaves by `_exit`.
        let child = unsafe { libc::fork() };
        if child == 0 {
            let results = [
                Device::new(0).map(drop),
                Device::count().map(drop),
                stream.zeros::<u8>(1).map(drop),
                stream.download(&x).map(drop),
                stream.synchronize(),
                stream.device().cache_stats().map(drop),
                pinned.read().map(drop),
                graph.replay(&stream),
            ];
            let refused = |result: acl::Result<()>| {
                result.is_err_and(|error| {
                    error.kind() == ErrorKind::NotAllowed && error.to_string().contains("forked")
                })
            };
            let all_refused = results.into_iter().all(refused);
            // The simulator reports any call that is made here.
            drop((stream, x, pinned, graph, rest));
            // SAFETY: it ends the child.
            unsafe { libc::_exit(i32::from(!all_refused)) };
        }
        let mut status = -1;
        // SAFETY: the pointer is valid.
        assert_eq!((unsafe { libc::waitpid(child, &mut status, 0) }, status), (child, 0));
        stream.abort().unwrap();
        let [fresh] = streams();
        assert_eq!(fresh.download(&fresh.upload(&[1]).unwrap()).unwrap(), [1]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_14_exiting_with_live_handles_waits_for_nothing_and_finalises_nothing() {
    static STATIC: OnceLock<Box<dyn Send + Sync>> = OnceLock::new();
    thread_local!(static LOCAL: RefCell<Option<Box<dyn Send>>> = const { RefCell::new(None) });
    const NAME: &str = "foreign::rule_14_exiting_with_live_handles_waits_for_nothing_and_finalises_nothing";

    if let Ok(place) = env::var("KEEP_IN") {
        match place.as_str() {
            "a static" => drop(STATIC.set(Box::new(live_handles()))),
            "a thread-local" => LOCAL.set(Some(Box::new(live_handles()))),
            _ => LOCAL.set(Some(Box::new(streams::<1>()))),
        }
        process::exit(0);
    }
    isolated(|| {
        for place in ["a static", "a thread-local", "a thread-local, idle"] {
            let mut command = process::Command::new(env::current_exe().unwrap());
            let output =
                command.args([NAME, "--exact", "--include-ignored"]).env("KEEP_IN", place).output().unwrap();
            let stderr = String::from_utf8_lossy(&output.stderr);
            let is_quiet = stderr.lines().all(|line| line.contains(": warning: leaked "));
            assert!(output.status.success() && is_quiet, "{place}: {output:?}");
        }
        let counts =
            ["aclInit", "aclrtResetDevice", "aclFinalizeReference"].map(|name| count(&all_calls(), name));
        assert_eq!(counts, [3, 0, 0]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_failure_on_a_stream_that_was_borrowed_for_one_call_is_not_lost() {
    isolated(|| {
        may_leak();
        let ([ours], raw) = (streams(), their_stream(0));
        // SAFETY: the stream is never destroyed.
        let borrow = || unsafe { Stream::from_raw(ours.device(), raw) }.unwrap();
        let mut x = ours.upload(&[7]).unwrap();
        fault(&mut x, &borrow());
        see_end(&borrow());
        ours.synchronize().unwrap();
        fails(ours.download(&x), ErrorKind::Fault, "VECTOR_CORE_EXCEPTION");
        let before = heap_bytes();
        (0..1000)
            .for_each(|_| _ = fails(borrow().synchronize(), ErrorKind::Poisoned, "VECTOR_CORE_EXCEPTION"));
        assert!(heap_bytes() - before < 1000);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn borrowing_for_each_call_takes_bounded_memory() {
    isolated(|| {
        may_leak();
        let ([side], raw) = (streams(), their_stream(0));
        // SAFETY: the stream is never destroyed.
        let borrow = || unsafe { Stream::from_raw(side.device(), raw) }.unwrap();
        let mut state = side.zeros::<u8>(4 << 20).unwrap();
        let mut calls = |count| {
            for _ in 0..count {
                borrow().fill(&mut state.slice_mut(..1).unwrap(), 1).unwrap();
                side.duplicate(&state.slice(..1).unwrap()).and_then(|_| borrow().join(&side)).unwrap();
                // SAFETY: the stream is alive.
                ok(unsafe { sys::aclrtSynchronizeStream(raw) });
                side.device().trim_cache().unwrap();
            }
            heap_bytes()
        };
        let warm = calls(100);
        assert!(calls(2000) - warm < 10_000);

        let (gate, data) = (Gate::on(&borrow(), Work::Local), vec![2; 4 << 20]);
        borrow().fill(&mut state, 0).unwrap();
        std::thread::scope(|scope| {
            let address = raw.expose_provenance();
            let (device, state) = (side.device(), &mut state);
            scope.spawn(move || {
                for _ in 0..10 {
                    // SAFETY: the stream is never destroyed.
                    let stream =
                        unsafe { Stream::from_raw(device, ptr::with_exposed_provenance_mut(address)) };
                    stream.unwrap().upload_into(&data, state).unwrap();
                }
            });
            std::thread::sleep(10 * MOMENT);
            drop(gate);
        });
        assert!(count(&all_calls(), "aclrtMallocHost") <= 4);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_borrowed_streams_full_queue_holds_nothing_else_up() {
    needs(Need::Figures);
    isolated(|| {
        may_leak();
        let ([ours], raw) = (streams(), their_stream(0));
        // SAFETY: the stream is never destroyed.
        let theirs = unsafe { Stream::from_raw(ours.device(), raw) }.unwrap();
        let (_gate, x) = (Gate::on(&theirs, Work::Local), ours.upload(&[0u8]).unwrap());
        drop(theirs.zeros::<u8>(100).unwrap());
        // The simulator's queue holds 2,048.
        // SAFETY: the buffer is never freed, and nothing else uses it.
        (0..2047).for_each(|_| ok(unsafe { sys::aclrtMemsetAsync(x.as_raw().cast(), 1, 0, 1, raw) }));
        std::mem::forget(x);
        assert_ne!(unfreed(ours.device()), 0);
        assert_eq!(ours.download(&ours.zeros::<u8>(100).unwrap()).unwrap(), [0; 100]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_borrowed_stream_is_left_alone_once_its_device_is_dropped_even_if_that_stays_open() {
    Run { warns: &["the device is left open"], ..Run::default() }.go(|| {
        let (device, other) =
            (Device::new(0).unwrap(), Device::with_new_context(0).unwrap().stream().unwrap());
        let (raw, mut x) = (their_stream(0), other.upload(&[1u8]).unwrap());
        // SAFETY: the stream is never destroyed.
        let theirs = unsafe { Stream::from_raw(&device, raw) }.unwrap();
        hold_up(&theirs, Work::Local);
        theirs.fill(&mut x, 2).unwrap();
        fails(theirs.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
        drop((theirs, device));
        let calls = calls_of(|| {
            fails(other.download(&x), ErrorKind::Poisoned, "a buffer");
            drop(x);
            unfreed(other.device())
        });
        assert!(calls.iter().all(|call| call.ends_with("CurrentContext")), "{calls:?}");
    });
}
