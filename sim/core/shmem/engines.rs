//! Which engines a PE has, which peers they reach, and their settings.

use super::log::logged;
use super::{Engine, INVALID_VALUE, MASTER, NOT_INITED, SMEM_ERROR, Staging, V1_0, instance, release, state};
use crate::handles::Id;
use crate::machine::{MACHINE, Soc};
use crate::report::misuse;
use crate::status::{self, Status};
use crate::{lock, stream};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

/// The bits of the attributes.
const SDMA: u32 = 2;
const ROCE: u32 = 4;
const UDMA: u32 = 8;

/// Nothing is there, but kernels must be given it before they synchronise their cores.
pub const FFTS_ADDRESS: u64 = 0x1240_0000_0000;

static FFTS: AtomicU64 = AtomicU64::new(0);

unsafe extern "C" {
    fn sim_aclrtCreateNotify(notify: *mut usize, flags: u64) -> i32;
    safe fn sim_aclrtDestroyNotify(notify: usize) -> i32;
}

/// The one transport that init opens besides MTE.
pub fn choose(engines: u32, pes: usize) -> Status<Option<Engine>> {
    let (is_950, cann) = (MACHINE.soc == Soc::Ascend950, MACHINE.release);
    require!(engines & SDMA == 0 || cann >= 900, SMEM_ERROR, "SDMA needs CANN 9.0");
    require!(engines & UDMA == 0 || is_950 && cann >= 901, SMEM_ERROR, "UDMA needs a 950 and CANN 9.1");
    let order = [(ROCE, Engine::Roce), (SDMA, Engine::Sdma), (UDMA, Engine::Udma)];
    let chosen = order.into_iter().find(|(bit, _)| pes > 1 && engines & bit != 0).map(|(_, engine)| engine);
    require!(!is_950 || chosen != Some(Engine::Sdma), SMEM_ERROR, "the 950 has no SDMA");
    Ok(chosen)
}

/// Whether two cards can map each other's memory. An A3 machine is one super-node.
pub fn can_map(card: u32, other: u32) -> bool {
    let place = |card: u32| (card / MACHINE.cards_per_server, card % MACHINE.cards_per_server / 8);
    match MACHINE.soc {
        Soc::A2 => place(card) == place(other),
        Soc::A3 => true,
        Soc::Ascend950 => place(card).0 == place(other).0,
    }
}

/// A peer's entry in `topo_list`.
pub fn bits(engines: u32, is_mapped: bool) -> u8 {
    let all = [
        (Engine::Mte, is_mapped),
        (Engine::Roce, engines & ROCE != 0),
        (Engine::Sdma, engines & SDMA != 0 && (is_mapped || release() == V1_0)),
        (Engine::Udma, engines & UDMA != 0 && is_mapped),
    ];
    all.into_iter().filter(|(_, reaches)| *reaches).map(|(engine, _)| engine as u8).sum()
}

/// Takes a stream for each vector core, and from 1.3.0 creates a notify for each. One that fails stays null.
pub fn open_sdma(device: i32) -> Status<(Vec<Id>, Vec<usize>)> {
    let (streams, notifies) = if release() == V1_0 { (40, 0) } else { (48, 48) };
    let streams = (0..streams).map(|_| stream::reserve(device).ok()).collect::<Option<_>>();
    let streams = streams.ok_or_else(|| status::failure(SMEM_ERROR, "there are too few streams for SDMA"))?;
    let (call, mut notifies) = (status::current_call(), vec![0; notifies]);
    // SAFETY: each pointer is to a handle.
    notifies.iter_mut().for_each(|notify| _ = unsafe { sim_aclrtCreateNotify(notify, 0) });
    status::enter(call);
    Ok((streams, notifies))
}

pub fn destroy_notifies(notifies: &[usize]) {
    let call = status::current_call();
    notifies.iter().filter(|notify| **notify != 0).for_each(|notify| _ = sim_aclrtDestroyNotify(*notify));
    status::enter(call);
}

pub fn set_up_ffts() {
    FFTS.store(if MACHINE.soc == Soc::Ascend950 { 0 } else { FFTS_ADDRESS }, SeqCst);
}

#[unsafe(no_mangle)]
extern "C" fn sim_util_get_ffts_config() -> u64 {
    FFTS.load(SeqCst)
}

fn configure(engine: Engine, staging: Staging) -> Status<i32> {
    let is_checked = release() == MASTER && matches!(engine, Engine::Roce | Engine::Udma);
    require!(!is_checked || staging.size >= 128, INVALID_VALUE, "the buffer has less than 128 bytes");
    if state().is_none() {
        return Err(misuse(NOT_INITED, "SHMEM is not initialised; the real library crashes".into()));
    }
    instance::change(|instance| lock(&instance.staging)[engine.index()] = staging);
    Ok(0)
}

logged! {
    fn aclshmemx_set_mte_config(offset: u64, size: u32, sync_id: u32) -> i32 {
        configure(Engine::Mte, Staging { offset, size, sync_id })
    }

    fn aclshmemx_set_sdma_config(offset: u64, size: u32, sync_id: u32) -> i32 {
        configure(Engine::Sdma, Staging { offset, size, sync_id })
    }

    fn aclshmemx_set_rdma_config(offset: u64, size: u32, sync_id: u32) -> i32 {
        configure(Engine::Roce, Staging { offset, size, sync_id })
    }

    fn aclshmemx_set_udma_config(offset: u64, size: u32, sync_id: u32) -> i32 {
        configure(Engine::Udma, Staging { offset, size, sync_id })
    }
}
