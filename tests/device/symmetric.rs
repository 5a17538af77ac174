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
use acl::{ErrorKind, Stream};
use ascend_sim::{ShmemRelease, Soc};
use shmem::{Builder, Engine, Shmem, World};

/// A node has its own, the matrix takes only the default one, and a child has been given one.
fn shmem_releases() -> Vec<ShmemRelease> {
    use ShmemRelease::*;
    node::needs_shmem();
    let all = &[V1_5_1, V1_0_1, V1_3_0, Master][..if is_child() || pair::in_matrix() { 1 } else { 4 }];
    node::shmem_release().map_or(all.to_vec(), |installed| vec![installed])
}

/// Runs `body` as `run` says, on its machine with each release.
pub fn on_releases<F: Fn() + Copy>(run: Run<'_>, body: F) {
    for release in shmem_releases() {
        let mut machine = run.machine.cloned().unwrap_or_else(this_pair);
        let name = release.to_string();
        let env = [run.env, &[("EXPECTED_RELEASE", &name)]].concat();
        Run { machine: Some(machine.shmem_release(release)), env: &env, ..run }.go(body);
    }
}

pub fn on_pes<F: Fn() + Copy>(ranks: usize, body: F) {
    on_releases(Run { ranks, ..Run::default() }, body);
}

/// Four PEs, of which 0 and 1 are on one server. No A3 will do, since its servers map each other's memory.
pub fn on_two_servers<F: Fn() + Copy>(body: F) {
    let soc = if pair::soc() == Soc::A3 { Soc::A2 } else { pair::soc() };
    on_releases(
        Run { ranks: 4, machine: Some(this_pair().soc(soc).servers(2).devices(2)), ..Run::default() },
        body,
    );
}

pub fn small() -> Builder {
    node::needs_shmem();
    Shmem::builder().heap_size(8 << 20)
}

pub fn start<const N: usize>(options: Builder) -> (World, Shmem, [Stream; N]) {
    let world = World::from_env().unwrap();
    let device = world.device().unwrap();
    let shmem = options.start(&world, &device).unwrap();
    (world, shmem, std::array::from_fn(|_| device.stream().unwrap()))
}

/// What an error says on a pair that has no SDMA.
fn why_no_sdma() -> Option<&'static str> {
    match pair::soc() {
        Soc::Ascend950 => Some("needs an Atlas A2 or A3"),
        _ => pair::is_before(ascend_sim::Release::V9_0).then_some("needs CANN 9.0"),
    }
}

/// Starts with SDMA, unless this pair has none and says so.
fn start_sdma<const N: usize>(options: Builder) -> Option<(World, Shmem, [Stream; N])> {
    let Some(words) = why_no_sdma() else { return Some(start(options.engine(Engine::Sdma))) };
    let world = World::from_env().unwrap();
    fails(
        options.engine(Engine::Sdma).start(&world, &world.device().unwrap()),
        ErrorKind::Unsupported,
        words,
    );
    None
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
