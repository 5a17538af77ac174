//! Initialisation, devices, contexts and peers.

use crate::support::*;
use acl::{Device, ErrorKind, LogicalId, PhysicalId, Rect, Runtime, Work, nn, sys};
use ascend_sim::Release;
use std::{fs, ptr, thread};

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_configuration_is_read_once_and_again_after_a_restart() {
    node::needs_devices(3);
    isolated(|| {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("acl.json");
        fails(Runtime::with_config(&path), ErrorKind::InvalidArgument, "acl.json: No such file");
        fails(Runtime::with_config(dir.path()), ErrorKind::InvalidArgument, "not a regular file");
        fails(Runtime::with_config("a\0b"), ErrorKind::InvalidArgument, "NUL");
        fs::write(&path, "{").unwrap();
        fails(Runtime::with_config(&path), ErrorKind::InvalidArgument, "ACL_ERROR_PARSE_FILE");

        fs::write(&path, "\u{feff}{\r\n\"defaultDevice\": {\"default_device\": \"2\"}\r\n}\r\n").unwrap();
        let runtime = Runtime::with_config(&path).unwrap();
        let mut device = -1;
        // SAFETY: the pointer is valid.
        ok(unsafe { sys::aclrtGetDevice(&mut device) });
        assert_eq!(device, 2);
        fails(Runtime::with_config(&path), ErrorKind::InvalidArgument, "initialised already");
        drop(runtime);
        drop(Device::new(0).unwrap());
        fs::write(&path, "{}").unwrap();
        fails(Device::new(0), ErrorKind::InvalidArgument, "its configuration must be the same");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_9_a_repeated_init_is_a_reference_that_is_given_back() {
    isolated(|| {
        let (file, mut left) = (tempfile::NamedTempFile::new().unwrap(), 9);
        // SAFETY: null means no file.
        ok(unsafe { sys::aclInit(ptr::null()) });
        fails(Runtime::with_config(file.path()), ErrorKind::InvalidArgument, "initialised already");
        drop(Device::new(0).unwrap());
        assert_eq!(
            ["aclInit", "aclFinalizeReference", "aclFinalize"].map(|f| count(&all_calls(), f)),
            [3, 2, 0]
        );
        // SAFETY: the pointer is valid.
        ok(unsafe { sys::aclFinalizeReference(&mut left) });
        assert_eq!(left, 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_device_tells_what_it_has() {
    isolated(|| {
        let (device, other) = (Device::new(0).unwrap(), Device::new(1).unwrap());
        let cores = device.cores().unwrap();
        let (chip, count) = match pair::soc() {
            ascend_sim::Soc::A2 => (acl::Chip::A2, 24),
            ascend_sim::Soc::A3 => (acl::Chip::A3, 24),
            _ => (acl::Chip::Ascend950, 36),
        };
        assert!(cores.ai_cpu > 0 && device.attribute(sys::ACL_DEV_ATTR_L2_CACHE_SIZE).unwrap() > 0);
        assert!(device.attribute(9999).is_err());
        assert_ne!(device.uuid().unwrap(), other.uuid().unwrap());
        needs(Need::Figures);
        assert_eq!(
            (device.chip(), cores.ai, cores.cube, cores.vector),
            (Some(chip), count, count, 2 * count)
        );
        let before = device.memory().unwrap();
        let _x = device.stream().unwrap().zeros::<u8>(8 << 20).unwrap();
        assert!((8 << 20..=10 << 20).contains(&(before.free - device.memory().unwrap().free)));
        assert_eq!(other.memory().unwrap(), before);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn visible_devices_are_renumbered() {
    Run { env: &[("ASCEND_RT_VISIBLE_DEVICES", "2,5")], ..Run::default() }.go(|| {
        assert_eq!(Device::count().unwrap(), 2);
        assert_eq!(LogicalId::new(0).to_physical().unwrap(), PhysicalId::new(2));
        let device = Device::new(PhysicalId::new(5).to_logical().unwrap()).unwrap();
        assert_eq!((device.id(), device.physical_id().unwrap().get()), (LogicalId::new(1), 5));
        fails(PhysicalId::new(0).to_logical(), ErrorKind::NoDevice, "[2, 5]");
        fails(Device::new(5), ErrorKind::NoDevice, "this process sees 2");
        fails(LogicalId::new(usize::MAX).to_physical(), ErrorKind::NoDevice, "this process sees 2");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_6_every_method_works_on_a_new_thread_and_with_another_device_current() {
    isolated(|| {
        let ([stream, second], other) = (streams(), Device::new(1).unwrap());
        let (device, x) = (stream.device(), stream.upload(&[1.0f32, 2.0]).unwrap());
        let (notify, start) = (device.notify().unwrap(), stream.record_timed().unwrap());
        let end = stream.record_timed().unwrap();
        let new = || stream.zeros::<f32>(2);
        let graph = stream.capture(|| new().map(drop)).unwrap();
        // Each is given what it needs from this thread, so that the call under test is the first.
        type Made = (acl::DeviceBuffer<f32>, acl::PinnedBuffer<f32>, acl::Stream, acl::Graph, acl::TaskGroup);
        let make = || -> Made {
            let (mut y, mut pinned) = (new().unwrap(), device.pinned(2).unwrap());
            stream.copy(&x, &mut pinned).unwrap();
            let add = || stream.task_group(|| nn::add(&x, &x, 1.0, &mut y, &stream));
            let (graph, group) = stream.capture_with(add).unwrap();
            (y, pinned, device.stream().unwrap(), graph, group)
        };
        type Method<'a> = &'a (dyn Fn(&mut Made) -> acl::Result<()> + Sync);
        let methods: &[Method] = &[
            &|_| Ok(()),
            &|_| Device::new(0).map(drop),
            &|_| Device::with_new_context(0).map(drop),
            &|_| device.memory().map(drop),
            &|_| device.cores().map(drop),
            &|_| device.uuid().map(drop),
            &|_| device.physical_id().map(drop),
            &|_| device.can_access_peer(&other).map(drop),
            &|_| device.enable_peer_access(&other),
            &|_| device.stream_builder().priority(1).build().map(drop),
            &|_| device.synchronize(),
            &|_| device.trim_cache(),
            &|_| device.set_cache_limit(None),
            &|_| device.pinned::<u8>(1).map(drop),
            &|_| device.notify().map(drop),
            &|_| stream.zeros::<u8>(1 << 20).map(drop),
            &|_| stream.upload(&[1]).map(drop),
            &|_| stream.download(&x).map(drop),
            &|made| stream.upload_into(&[1.0, 2.0], &mut made.0),
            &|made| stream.fill(&mut made.0, 1.5),
            &|made| second.copy(&x, &mut made.0),
            &|made| stream.copy(&made.1, &mut made.0),
            &|made| stream.copy_2d(&x, &mut made.0, Rect::new(2, 1)),
            &|made| nn::add(&x, &x, 1.0, &mut made.0, &stream),
            &|made| made.1.read().map(drop),
            &|made| made.1.copy_from_slice(&[0.0; 2]),
            &|made| made.2.abort(),
            &|_| stream.synchronize(),
            &|_| stream.is_idle().map(drop),
            &|_| stream.priority().map(drop),
            &|_| stream.record().map(drop),
            &|_| second.wait(&end),
            &|_| stream.call_on_host(|| ()),
            &|_| pollster::block_on(stream.finished()),
            &|_| end.synchronize(),
            &|_| end.is_complete().map(drop),
            &|_| end.elapsed_since(&start).map(drop),
            &|_| notify.record(&stream),
            &|_| notify.wait(&second),
            &|_| second.synchronize(),
            &|_| stream.capture(|| new().map(drop)).map(drop),
            &|_| graph.replay(&stream),
            &|(y, _, _, graph, group)| graph.update(*group, || nn::add(&x, &x, 2.0, y, &stream)),
        ];
        for elsewhere in [false, true] {
            for (index, method) in methods.iter().enumerate() {
                let (mut made, other) = (make(), &other);
                let call = move || {
                    // SAFETY: the context is alive.
                    elsewhere.then(|| ok(unsafe { sys::aclrtSetCurrentContext(other.as_raw()) }));
                    method(&mut made).unwrap_or_else(|error| panic!("method {index}: {error}"));
                    drop(made);
                    assert!(!elsewhere || current_context() == other.as_raw(), "method {index}");
                };
                thread::scope(|scope| drop(scope.spawn(call)));
            }
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_7_a_device_is_retained_once_and_outlives_its_children() {
    isolated(|| {
        let device = Device::new(0).unwrap();
        let stream = Device::new(0).unwrap().stream().unwrap();
        let children: [Box<dyn Send>; 3] = [
            Box::new(device.notify().unwrap()),
            Box::new(device.pinned::<u8>(1).unwrap()),
            Box::new(stream.capture(|| stream.zeros::<u8>(1).map(drop)).unwrap()),
        ];
        drop((device, stream));
        for child in children {
            assert_eq!(count(&all_calls(), "aclrtResetDevice"), 0);
            drop(child);
        }
        let calls = all_calls();
        let counts =
            ["aclrtSetDevice", "aclrtResetDevice", "aclrtResetDeviceForce"].map(|name| count(&calls, name));
        assert_eq!(counts, [1, 1, 0]);
        assert_balanced(&calls);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_8_memory_is_safe_from_another_contexts_streams() {
    isolated(|| {
        let ([ours], context) = (streams(), Device::with_new_context(0).unwrap());
        assert!(context != *ours.device() && context.as_raw() != ours.device().as_raw());
        let theirs = context.stream().unwrap();
        let (first, second) = (Gate::on(&ours, Work::Local), Gate::on(&theirs, Work::Local));
        let x = ours.filled(3, 7u8).unwrap();
        let y = theirs.duplicate(&x).unwrap();
        drop((x, first));
        ours.device().synchronize().unwrap();
        assert_ne!(unfreed(ours.device()), 0);
        fails(context.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
        fails(
            theirs.capture(|| ours.zeros::<u8>(1).map(drop)),
            ErrorKind::NotAllowed,
            "another device or context",
        );

        // Closing the first context waits for the second's use of its memory.
        let closer = thread::spawn(move || drop(ours));
        thread::sleep(MOMENT);
        assert_eq!(count(&all_calls(), "aclrtResetDevice"), 0);
        drop(second);
        closer.join().unwrap();
        assert_eq!(theirs.download(&y).unwrap(), [7; 3]);
        drop((theirs, y, context));
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_forced_reset_leaves_dead_handles_and_a_usable_device() {
    isolated(|| {
        may_leak();
        let ([stream], far) = (streams(), Device::new(1).unwrap().stream().unwrap());
        let (device, explicit) = (stream.device().clone(), Device::with_new_context(0).unwrap());
        let (mut x, mut pinned) = (stream.upload(&[1]).unwrap(), device.pinned::<i32>(1).unwrap());
        let graph = stream.capture(|| stream.fill(&mut x, 2)).unwrap();
        hold_up(&stream, Work::Local);
        stream.copy(&x, &mut pinned).unwrap();
        drop(stream.zeros::<u8>(9).unwrap());
        let (event, finished) = (stream.record().unwrap(), stream.finished());
        // SAFETY: nothing else uses the device.
        unsafe { device.force_reset() }.unwrap();

        let [fresh] = streams();
        let calls = calls_of(|| {
            for result in [
                stream.synchronize(),
                stream.zeros::<u8>(9).map(drop),
                explicit.stream().map(drop),
                event.synchronize(),
                pollster::block_on(finished),
                graph.replay(&stream),
                pinned.read().map(drop),
            ] {
                fails(result, ErrorKind::Poisoned, "reset");
            }
            drop((stream, device, explicit, event, graph));
        });
        assert_eq!(calls, [""; 0]);
        fails(fresh.download(&x), ErrorKind::Poisoned, "reset");
        fails(far.duplicate(&x), ErrorKind::Poisoned, "reset");
        assert_eq!(calls_of(|| drop((x, pinned))), [""; 0]);
        assert_eq!(fresh.download(&fresh.upload(&[3]).unwrap()).unwrap(), [3]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_copy_between_devices_is_ordered_on_both() {
    isolated(|| {
        let [a, b, c] = [0, 1, 2].map(|index| Device::new(index).unwrap().stream().unwrap());
        assert!(a.device().can_access_peer(b.device()).unwrap());
        fails(a.device().enable_peer_access(a.device()), ErrorKind::InvalidArgument, "its own peer");
        for stream in [&a, &b] {
            let (mut x, mut y) = (a.filled(1 << 16, 1).unwrap(), b.filled(1 << 16, 2).unwrap());
            stream.copy(&x, &mut y).unwrap();
            a.fill(&mut x, 3).unwrap();
            stream.copy_2d(&x, &mut y, Rect::new(2, 1).target_pitch(2)).unwrap();
            drop(x);
            assert_eq!(b.download(&y.slice(..4).unwrap()).unwrap(), [3, 1, 3, 1]);
            fails(c.copy(&y, &mut a.zeros(1 << 16).unwrap()), ErrorKind::InvalidArgument, "neither side");
        }
        assert_eq!(count(&all_calls(), "aclrtDeviceEnablePeerAccess"), 2);

        let mut spoilt = a.upload(&[1]).unwrap();
        fault(&mut spoilt, &a);
        let result = b.duplicate(&spoilt).and_then(|copy| b.download(&copy));
        assert!(result.unwrap_err().to_string().contains("VECTOR_CORE_EXCEPTION"));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_peer_that_is_opened_again_is_connected_again() {
    isolated(|| {
        let [here] = streams();
        for round in 0..3 {
            let there = Device::new(1).unwrap().stream().unwrap();
            let mut y = there.zeros(1).unwrap();
            here.copy(&here.upload(&[round]).unwrap(), &mut y).unwrap();
            assert_eq!(there.download(&y).unwrap(), [round]);
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_19_the_release_is_told_by_its_symbols() {
    Run { machine: Some(this_pair().release(Release::V9_0)), ..Run::default() }.go(|| {
        let [stream] = streams();
        assert_eq!(sys::Release::loaded().unwrap(), sys::Release::V9_0);
        assert_eq!(stream.download(&stream.filled(2, 0x0102_0304).unwrap()).unwrap(), [0x0102_0304; 2]);
        assert!(all_calls().iter().all(|call| !call.contains("Version")));
        // The version call could not have told 9.0 from 9.1 or 9.2.
        let [mut major, mut minor, mut patch] = [0; 3];
        // SAFETY: the pointers are valid.
        ok(unsafe { sys::aclrtGetVersion(&mut major, &mut minor, &mut patch) });
        assert_eq!([major, minor, patch], [1, 17, 0]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_2_holds_between_devices_with_one_stream_each() {
    isolated(|| {
        let [a, b] = [0, 1].map(|index| Device::new(index).unwrap().stream().unwrap());
        let (x, taken) = (a.filled(1, 5u8).unwrap(), a.device().notify().unwrap());
        taken.wait(&a).unwrap();
        let y = b.duplicate(&x).unwrap();
        taken.record(&b).unwrap();
        a.synchronize().unwrap();
        assert_eq!(b.download(&y).unwrap(), [5]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_6_asking_a_context_that_has_failed_does_not_leave_it_current() {
    Run { warns: &["the device is left open"], ..Run::default() }.go(|| {
        let ([ours], theirs) = (streams(), Device::with_new_context(0).unwrap().stream().unwrap());
        let (source, mut spoilt) = (theirs.device().stream().unwrap(), theirs.upload(&[1]).unwrap());
        let copy = ours.duplicate(&source.zeros::<u8>(1).unwrap()).unwrap();
        see_end(&source);
        let stop = || {
            // SAFETY: the stream is alive.
            Ok(unsafe { sys::aclrtSetStreamFailureMode(theirs.as_raw(), sys::ACL_STOP_ON_FAILURE.into()) })
        };
        ok(theirs.device().with_current(stop).unwrap());
        fault(&mut spoilt, &theirs);
        fails(theirs.synchronize(), ErrorKind::Fault, "");
        assert_eq!(current_context(), ours.device().as_raw());
        fails(ours.download(&copy), ErrorKind::Fault, "work that this stream waited for failed");
        assert_eq!(current_context(), ours.device().as_raw());
    });
}
