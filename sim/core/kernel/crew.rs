//! What the cores of one kernel share: whether one has faulted, and their barrier.
//! `include/ascend_sim/cross_core.h` is the other side.

use super::{Running, with_running};
use crate::lock;
use crate::machine::MACHINE;
use crate::order::Clock;
use crate::shmem::FFTS_ADDRESS;
use crate::stall::Awaited;
use crate::stream::wait::Bell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

#[derive(Default)]
struct Gate {
    waiting: u32,
    rounds: u64,
    /// What those who wait knew, and what all knew in the last round.
    arrived: Clock,
    passed: Clock,
    is_deserted: bool,
}

/// Who meets at a gate.
#[derive(Clone, Copy)]
enum Party {
    All,
    /// The first two cores of each mixed block.
    VectorsOfMixed,
}

#[derive(Default)]
pub struct Crew {
    faulted: AtomicBool,
    gates: Mutex<[Gate; 2]>,
    bell: Bell,
}

impl Crew {
    /// The others may be waiting for a core that has, and so must end too.
    pub fn has_faulted(&self) -> bool {
        self.faulted.load(SeqCst)
    }

    /// The core of this index has ended.
    pub fn leave(&self, index: u32, faulted: bool) {
        self.faulted.fetch_or(faulted, SeqCst);
        let mut gates = lock(&self.gates);
        gates[Party::All as usize].is_deserted = true;
        gates[Party::VectorsOfMixed as usize].is_deserted |= index % 3 != 2;
        if gates.iter().any(|gate| gate.waiting > 0) {
            self.bell.ring();
        }
    }
}

/// False if the kernel has faulted or was aborted.
fn meet(Running { step, watch, crew, .. }: &mut Running, party: Party, cores: u32) -> Result<bool, String> {
    watch.end(step);
    let mut gates = lock(&crew.gates);
    let gate = &mut gates[party as usize];
    let round = gate.rounds;
    gate.arrived.join(step.announce());
    gate.waiting += 1;
    if gate.waiting == cores {
        (gate.passed, gate.waiting, gate.rounds) = (std::mem::take(&mut gate.arrived), 0, round + 1);
        crew.bell.ring();
    }
    drop(gates);
    let look = || match &lock(&crew.gates)[party as usize] {
        gate if gate.rounds > round => Some(Ok(Some(gate.passed.clone()))),
        _ if crew.has_faulted() => Some(Ok(None)),
        // One report is enough.
        gate => gate.is_deserted.then(|| if crew.faulted.swap(true, SeqCst) { Ok(None) } else { Err(()) }),
    };
    let passed = crew
        .bell
        .wait(&step.halt, None, || Awaited::by(step, "its other cores at a barrier").here(), look)
        .unwrap_or(Ok(None));
    let passed =
        passed.map_err(|()| "a core waits at a barrier for one that has ended; every core must call it")?;
    Ok(passed.map(|known| step.clock.join(&known)).is_some())
}

/// A core is about to synchronise in hardware, with this address. False means that it must end.
#[unsafe(no_mangle)]
extern "C" fn ascend_sim_check_ffts(address: u64) -> bool {
    with_running(|_| match address {
        FFTS_ADDRESS => Ok(()),
        0 => {
            Err("SyncAll and SHMEM's barriers need the FFTS address: call util_set_ffts_config first".into())
        }
        _ => Err(format!("{address:#x} is not the FFTS address, which util_get_ffts_config gives")),
    })
}

/// Waits for the other cores of `blocks` blocks. False means that the core must end.
#[unsafe(no_mangle)]
extern "C" fn ascend_sim_meet(blocks: u32, is_mixed: bool, is_vector: bool, with_cubes: bool) -> bool {
    let mut has_met = false;
    let goes_on = with_running(|running| {
        let most = MACHINE.soc.chip().ai_cores * if is_vector && !is_mixed { 2 } else { 1 };
        if i64::from(blocks) > most {
            return Err(format!("{blocks} blocks never meet at a barrier, since only {most} run at once"));
        }
        has_met = match (is_mixed, with_cubes) {
            (true, false) => meet(running, Party::VectorsOfMixed, blocks * 2),
            (true, true) => meet(running, Party::All, blocks * 3),
            (false, _) => meet(running, Party::All, blocks),
        }?;
        Ok(())
    });
    goes_on && has_met
}
