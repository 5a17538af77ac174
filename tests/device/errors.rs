//! What errors say, and the raw bindings against a loaded library.

use crate::support::*;
use acl::{Device, ErrorKind, sys};
use hccl::World;
use std::{ptr, thread};

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_error_names_the_call_the_code_the_place_and_the_cure() {
    isolated(|| {
        let stream = World::single().device().unwrap().stream().unwrap();
        // A new thread has no context, and the error that this causes must not be blamed on the call.
        let error = thread::spawn(move || stream.zeros::<u8>(1 << 50).unwrap_err()).join().unwrap();
        assert_eq!(
            (error.kind(), error.function(), error.code()),
            (ErrorKind::OutOfMemory, Some("aclrtMalloc"), Some(207001))
        );
        assert_eq!((error.rank(), error.device()), (Some(0), Some(0)));
        let text = format!("{error:?}");
        let lines: Vec<_> = text.lines().collect();
        assert_eq!(
            lines[0],
            "rank 0, device 0: cannot allocate 1125899906842624 bytes: aclrtMalloc failed with ACL_ERROR_RT_MEMORY_ALLOCATION (207001)"
        );
        needs(Need::Figures);
        assert!(lines[1].starts_with("  CANN says: ") && lines[1].contains("aclrtMalloc"), "{text}");
        assert!(!text.contains("context\n") && !text.contains("GetCurrentContext"), "{text}");
        assert!(lines[lines.len() - 1].contains(&format!("{} bytes free", pair::device_memory())), "{text}");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn devices_are_the_visible_ones() {
    Run { ranks: 3, env: &[("ASCEND_RT_VISIBLE_DEVICES", "4,6")], ..Run::default() }.go(|| {
        assert_eq!(Device::count().unwrap(), 2);
        fails(Device::new(1 << 32), ErrorKind::NoDevice, "this process sees 2");
        let world = World::from_env().unwrap();
        match world.rank() {
            2 => drop(fails(
                world.device(),
                ErrorKind::NoDevice,
                "rank 2: this host runs 3 ranks and sees 2 devices",
            )),
            rank => assert_eq!(world.device().unwrap(), Device::new(rank).unwrap()),
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn with_one_card_for_each_task_the_index_is_zero() {
    Run { ranks: 2, env: &[("ASCEND_RT_VISIBLE_DEVICES", "5")], ..Run::default() }.go(|| {
        let world = World::from_env().unwrap();
        let device = world.device().unwrap();
        assert_eq!(device.index(), 0);
        // Here both were given the same card.
        fails(hccl::Comm::new(&world, &device), ErrorKind::InvalidArgument, "a card of its own");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_unusable_list_of_devices_is_explained() {
    Run { env: &[("ASCEND_RT_VISIBLE_DEVICES", "3,1")], ..Run::default() }.go(|| {
        fails(Device::new(0), ErrorKind::NoDevice, "ascending order");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_function_of_a_later_release_is_an_error_value() {
    on_machine(this_pair().release(ascend_sim::Release::V9_1), || {
        // SAFETY: CANN 9.1 lacks the function, so nothing is called.
        let absent = unsafe { sys::aclrtRecordEventWithFlag(ptr::null_mut(), ptr::null_mut(), 0) };
        fails(
            absent.map_err(Into::into),
            ErrorKind::Unsupported,
            "aclrtRecordEventWithFlag: it needs CANN 9.2",
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn each_library_is_reached() {
    node::needs_shmem();
    isolated(|| {
        // SAFETY: the calls take no pointer.
        let statuses = unsafe { [shmem::sys::aclshmem_n_pes(), sys::aclprofFinalize()] };
        // CANN 9.2 forgives the profiler's calls out of order.
        let not_run =
            if pair::is_before(ascend_sim::Release::V9_2) { sys::ACL_ERROR_PROF_NOT_RUN } else { 0 };
        assert_eq!(statuses.map(Result::unwrap), [-1, not_run]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn the_libraries_are_there_from_the_start_only_when_linked() {
    isolated(|| {
        let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
        for library in ["libacl_rt.so", "libnnopbase.so", "libhccl.so", "libhcomm.so", "libshmem.so"] {
            assert_eq!(maps.contains(library), cfg!(feature = "link"), "{library}");
        }
    });
}
