//! SHMEM, with PEs as processes. The traps are those of its contract.
//!
//! Most tests run on all four releases. Those with kernels are built for one.

mod buffers;
mod ends;
mod engines;
mod kernels;
mod signals;
mod starts;
mod teams;
mod transfers;

use crate::support::*;
use acl::Stream;
use ascend_sim::{Options, ShmemRelease};
use shmem::{Builder, Shmem, World};

/// Runs `body` as `run` says, on its machine with each release.
pub fn on_releases<F: Fn() + Copy>(run: Run<'_>, body: F) {
    use ShmemRelease::*;
    for release in &[V1_0_1, V1_3_0, V1_5_1, Master][..if is_child() { 1 } else { 4 }] {
        let mut machine = run.machine.cloned().unwrap_or_default();
        let name = release.to_string();
        let env = [run.env, &[("EXPECTED_RELEASE", &name)]].concat();
        Run { machine: Some(machine.shmem_release(*release)), env: &env, ..run }.go(body);
    }
}

pub fn on_pes<F: Fn() + Copy>(ranks: usize, body: F) {
    on_releases(Run { ranks, ..Run::default() }, body);
}

/// Four PEs, of which 0 and 1 are on one server.
pub fn on_two_servers<F: Fn() + Copy>(body: F) {
    on_releases(
        Run { ranks: 4, machine: Some(Options::new().servers(2).devices(2)), ..Run::default() },
        body,
    );
}

pub fn small() -> Builder {
    Shmem::builder().heap_size(8 << 20)
}

pub fn start<const N: usize>(options: Builder) -> (World, Shmem, [Stream; N]) {
    let world = World::from_env().unwrap();
    let device = world.device().unwrap();
    let shmem = options.start(&world, &device).unwrap();
    (world, shmem, std::array::from_fn(|_| device.stream().unwrap()))
}

/// This PE, the next and the previous.
pub fn ring(shmem: &Shmem) -> (usize, usize, usize) {
    let (me, size) = (shmem.rank(), shmem.size());
    (me, (me + 1) % size, (me + size - 1) % size)
}

pub fn pattern(pe: usize, len: usize) -> Vec<i32> {
    (0..len).map(|index| (1_000_003 * (pe + 1) + index) as i32).collect()
}

pub fn vendor_calls<R>(body: impl FnOnce() -> R) -> Vec<String> {
    calls_of(body).into_iter().filter(|call| call.starts_with("aclshmem")).collect()
}
