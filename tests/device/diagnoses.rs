//! A program's errors carry the diagnoses of `cargo ascend doctor`.

use crate::support::*;
use acl::{Device, Error, ErrorKind, sys};
use hccl::RootInfo;
use std::thread;

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_taken_host_port_names_the_variable_that_moves_it() {
    let env = &[("HCCL_HOST_SOCKET_PORT_RANGE", "60100")];
    Run { env, machine: Some(&ascend_sim::Options::new()), ..Run::default() }.go(|| {
        let device = Device::new(0).unwrap();
        let _holder = RootInfo::new(&device).unwrap();
        fails(RootInfo::new(&device), ErrorKind::Communication, "HCCL_HOST_SOCKET_PORT_RANGE");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_first_card_that_does_not_exist_is_not_blamed_on_the_order() {
    Run { env: &[("ASCEND_RT_VISIBLE_DEVICES", "4096,4097")], ..Run::default() }.go(|| {
        fails(Device::new(0), ErrorKind::NoDevice, "4096,4097, and its first card does not exist");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_raw_call_on_a_new_thread_is_told_of_with_current() {
    isolated(|| {
        let _device = Device::new(0).unwrap();
        // SAFETY: the pointer is valid.
        let raw = || Error::check("aclrtGetDevice", unsafe { sys::aclrtGetDevice(&mut 0) });
        fails(thread::spawn(raw).join().unwrap(), ErrorKind::Other, "Device::with_current");
    });
}
