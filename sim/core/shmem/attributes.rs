//! `aclshmemx_init_attr_t`, and what init asks of it.

use super::address::strict_port;
use super::log::logged;
use super::{INVALID_PARAM, INVALID_VALUE, MASTER, MOST_PES, V1_0, V1_3, V1_5, release};
use crate::report::misuse;
use crate::status::{Status, failure};
use std::env;
use std::mem::MaybeUninit;

const LARGEST_HEAP: u64 = 40 << 30;

/// What all releases have. From 1.5.1 the instance's id follows.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Attributes {
    pub my_pe: i32,
    pub n_pes: i32,
    ip_port: [MaybeUninit<u8>; 64],
    pub local_mem_size: u64,
    version: MaybeUninit<i32>,
    pub engines: u32,
    pub init_timeout: u32,
    create_timeout: MaybeUninit<u32>,
    pub control_timeout: u32,
    pub socket: i32,
    pub comm_args: usize,
}

/// # Safety
///
/// `attributes` must point to the whole structure of the simulated release.
pub unsafe fn instance_id(attributes: *const Attributes) -> u64 {
    // SAFETY: the caller's condition.
    if release() >= V1_5 { unsafe { attributes.add(1).cast::<u64>().read() } } else { 0 }
}

impl Attributes {
    pub fn ip_port(&self) -> String {
        // SAFETY: the interface takes a C string, and nothing after its end is read.
        let bytes = self.ip_port[..63].iter().map(|byte| unsafe { byte.assume_init() });
        String::from_utf8_lossy(&bytes.take_while(|byte| *byte != 0).collect::<Vec<_>>()).into_owned()
    }

    pub fn check(&self) -> Status {
        let Self { my_pe, n_pes, local_mem_size: size, engines, .. } = *self;
        require!(my_pe >= 0, INVALID_VALUE, "my_pe is negative");
        require!((1..=MOST_PES as i32).contains(&n_pes), INVALID_VALUE, "n_pes is not in 1..={MOST_PES}");
        require!(my_pe < n_pes, INVALID_PARAM, "my_pe is not below n_pes");
        require!((1..=LARGEST_HEAP).contains(&size), INVALID_VALUE, "local_mem_size is 0 or above 40 GiB");
        require!(self.init_timeout != 0 && self.control_timeout != 0, INVALID_VALUE, "a timeout is 0");
        let is_known = match release() {
            V1_0 => [1, 2, 4].contains(&engines),
            V1_3 => (1..8).contains(&engines),
            _ => (1..16).contains(&engines),
        };
        require!(is_known, INVALID_VALUE, "this release does not take the engines {engines:#x}");
        Ok(())
    }

    /// Gives a new instance its port, unless it starts from a unique id alone.
    pub fn choose_port(&mut self, instance: u64) -> Status {
        let url = self.ip_port();
        if url.is_empty() && self.comm_args != 0 {
            return Ok(());
        }
        let range = env::var("SHMEM_INSTANCE_PORT_RANGE").unwrap_or_default();
        let range =
            range.split_once(':').and_then(|(first, last)| Some(strict_port(first)?..=strict_port(last)?));
        let port = range.and_then(|mut range| range.nth(instance as usize));
        let port = port.ok_or_else(|| {
            failure(INVALID_VALUE, format!("SHMEM_INSTANCE_PORT_RANGE has no port for instance {instance}"))
        })?;
        let colon = match url.starts_with("tcp6://") && release() == MASTER {
            true => url.find("]:").map(|bracket| bracket + 1),
            false => url.match_indices(':').nth(1).map(|(colon, _)| colon),
        };
        let colon = colon.filter(|colon| strict_port(&url[colon + 1..]) == Some(0));
        let colon =
            colon.ok_or_else(|| failure(INVALID_VALUE, "an instance's ip_port must have the port 0"))?;
        let url = format!("{}:{port}", &url[..colon]);
        self.ip_port
            .iter_mut()
            .zip(url.bytes().take(63).chain([0]))
            .for_each(|(place, byte)| _ = place.write(byte));
        Ok(())
    }
}

logged! {
    fn aclshmemx_set_attr_uniqueid_args(my_pe: i32, n_pes: i32, size: u64, id: usize, attributes: *mut Attributes) -> i32 {
        let most = MOST_PES as i32;
        require!(size <= LARGEST_HEAP && n_pes <= most && my_pe < most, INVALID_VALUE, "an argument is too large");
        if attributes.is_null() {
            return Err(misuse(INVALID_PARAM, "the attributes are null; the real library crashes".into()));
        }
        // SAFETY: the interface takes attributes to write to. The other members may hold anything.
        unsafe {
            ((*attributes).my_pe, (*attributes).n_pes) = (my_pe, n_pes);
            ((*attributes).local_mem_size, (*attributes).comm_args) = (size, id);
        }
        Ok(0)
    }
}
