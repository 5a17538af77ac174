//! Vendor calls that fail where only `--fail` can make them.

use crate::support::*;
use crate::symmetric::small;
use acl::{Device, ErrorKind, sys};
use ascend_sim::Options;
use hccl::{Comm, World};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, ptr, thread};

pub fn failing(spec: &str) -> Options {
    Options::new().fail(spec.parse().unwrap()).clone()
}

/// Runs `body` alone, with a fault that must fire.
fn with_fault<F: FnOnce()>(spec: &str, warning: &str, body: F) {
    Run { machine: Some(&failing(spec)), warns: &["injected", warning], ..Run::default() }.go(body);
}

/// Repeats `call` until the next call of `function` is the 100th.
fn lead_up_to_the_100th(function: &str, call: impl Fn()) {
    (count(&all_calls(), function)..99).for_each(|_| call());
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_context_that_cannot_be_read_is_not_replaced() {
    with_fault("aclrtGetCurrentContext:100", "", || {
        let [theirs, ours] = [0, 1].map(|index| Device::new(index).unwrap());
        lead_up_to_the_100th("aclrtGetCurrentContext", || _ = current_context());
        fails(ours.stream(), ErrorKind::Other, "aclrtGetCurrentContext failed");
        assert_eq!(current_context(), theirs.as_raw());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_drop_warns_of_such_a_context_and_still_frees() {
    with_fault("aclrtGetCurrentContext:100", "warning: device 0: aclrtGetCurrentContext failed", || {
        let [stream] = streams();
        lead_up_to_the_100th("aclrtGetCurrentContext", || _ = current_context());
        drop(stream);
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_device_whose_chip_is_not_told_is_not_opened() {
    with_fault("aclrtGetSocName", "", || {
        fails(Device::new(0), ErrorKind::Other, "aclrtGetSocName failed");
        assert_balanced(&all_calls());
        assert!(Device::new(0).unwrap().chip().is_some());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_capture_that_fails_to_end_lets_go_of_its_buffers() {
    with_fault("aclmdlRICaptureEnd", "", || {
        let [stream] = streams();
        let (x, mut y) = (stream.upload(&[7]).unwrap(), stream.zeros(1).unwrap());
        fails(stream.capture(|| stream.copy(&x, &mut y)), ErrorKind::Other, "aclmdlRICaptureEnd failed");
        assert_eq!(stream.download(&y).unwrap(), [0]);
        drop((x, y, stream));
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_rank_that_misses_a_split_is_out_of_step() {
    with_fault("aclrtCreateStream:100", "", || {
        let device = Device::new(0).unwrap();
        let comm = Comm::new(&World::single(), &device).unwrap();
        lead_up_to_the_100th("aclrtCreateStream", || drop(device.stream().unwrap()));
        assert_eq!(comm.split(0, 0).unwrap_err().function(), Some("aclrtCreateStream"));
        fails(comm.check_health(), ErrorKind::Poisoned, "aclrtCreateStream failed");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_communicator_that_cannot_be_destroyed_keeps_its_device_open() {
    with_fault("HcclCommDestroy", "the device is left open", || {
        drop(Comm::new(&World::single(), &Device::new(0).unwrap()).unwrap());
        assert_eq!(count(&all_calls(), "aclrtResetDevice"), 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_deadline_outlasts_a_query_that_fails() {
    let machine = failing("aclrtQueryEventStatus");
    Run { machine: Some(&machine), warns: &["warning: aclrtQueryEventStatus failed"], ..Run::default() }.go(
        || {
            let [stream] = streams();
            let watch = acl::__private::Watch::new("the operator", Some(MOMENT));
            let never = |launch: acl::__private::Launch<'_>| {
                let mut event = ptr::null_mut();
                // SAFETY: the pointer is valid, and the wait touches no memory.
                unsafe {
                    ok(sys::aclrtCreateEventWithFlag(&mut event, sys::ACL_EVENT_SYNC));
                    ok(sys::aclrtStreamWaitEvent(launch.raw, event));
                }
                Ok(())
            };
            // SAFETY: it queues only that wait.
            unsafe { watch.queue(&stream, &[], "a wait", never) }.unwrap();
            fails(stream.synchronize(), ErrorKind::Timeout, "a wait");
        },
    );
}

fn start_shmem() -> acl::Result<shmem::Shmem> {
    let world = World::from_env()?;
    small().timeout(Duration::from_secs(3600)).start(&world, &world.device()?)
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn no_pe_enters_the_start_unless_all_are_ready() {
    let machine = failing("aclshmemx_set_conf_store_tls@1");
    Run { ranks: 2, machine: Some(&machine), lost: Some(1), ..Run::default() }.go(|| {
        fails(start_shmem(), ErrorKind::Communication, "failed on PE 1: ");
        assert_eq!(count(&all_calls(), "aclshmemx_init_attr"), 0);
    });
}

/// Makes `function` fail on PE 1, so that PE 0 stays inside it.
fn on_a_failing_pe<F: FnOnce()>(function: &str, body: F) {
    let machine = failing(&format!("{function}@1"));
    Run { ranks: 2, machine: Some(&machine), warns: &["injected"], lost: Some(0), ..Run::default() }.go(body);
}

fn fails_while_the_peer_waits(function: &str) {
    let file = |name| PathBuf::from(env::var_os("TORCHELASTIC_RUN_ID").unwrap()).join(name);
    if env::var("RANK").unwrap() == "0" {
        thread::spawn(start_shmem);
        while !file("done").exists() {
            thread::sleep(MOMENT);
        }
        return;
    }
    let (error, peers_calls) = (start_shmem().unwrap_err(), fs::read_to_string(file("trace0")).unwrap());
    fs::write(file("done"), "").unwrap();
    assert!(error.to_string().contains(function), "{error}");
    assert!(!peers_calls.contains(function), "this PE waited until its peer gave up");
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_pe_whose_start_fails_does_not_wait_for_those_inside_it() {
    on_a_failing_pe("aclshmemx_init_attr", || fails_while_the_peer_waits("aclshmemx_init_attr"));
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn nor_does_one_whose_allocation_fails() {
    on_a_failing_pe("aclshmem_calloc", || fails_while_the_peer_waits("aclshmem_calloc"));
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_capture_takes_no_work_after_a_stream_has_failed_to_join_it() {
    with_fault("aclrtStreamWaitEvent", "", || {
        let [origin, other] = streams();
        let mut x = other.upload(&[1]).unwrap();
        let captured = origin.capture(|| {
            fails(other.fill(&mut x, 2), ErrorKind::Other, "aclrtStreamWaitEvent failed");
            other.fill(&mut x, 2)
        });
        fails(captured, ErrorKind::Poisoned, "the capture is unusable");
        assert_eq!(other.download(&x).unwrap(), [1]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_capture_that_cannot_be_ended_keeps_its_buffers() {
    with_fault("aclrtSetCurrentContext:100", "", || {
        let (theirs, stream) = (Device::new(0).unwrap(), Device::new(1).unwrap().stream().unwrap());
        let mut x = stream.zeros::<u8>(4).unwrap();
        // SAFETY: the context is alive.
        let go_back = || ok(unsafe { sys::aclrtSetCurrentContext(theirs.as_raw()) });
        let captured = stream.capture(|| {
            stream.fill(&mut x, 7)?;
            lead_up_to_the_100th("aclrtSetCurrentContext", go_back);
            Ok(())
        });
        fails(captured, ErrorKind::Other, "aclrtSetCurrentContext failed");
        drop(x);
        stream.synchronize().and(stream.device().trim_cache()).unwrap();
        assert_eq!(count(&all_calls(), "aclrtFree"), 0);
        std::mem::forget(stream);
    });
}
