//! What SHMEM's device functions need of the library. `include/ascend_sim/shmem/` is the other side.
//!
//! Each export takes a [`Caller`] first, and gives false if the core must end.

use super::data::signal::{self, Signal, Unsent};
use super::data::transfer::{Direction, Ends, Transfer};
use super::data::{barrier, operand, posted};
use super::{Engine, Form, MASTER, Staging, State, instance, sdma};
use crate::kernel::{Running, with_running};
use crate::lock;
use crate::report::report;
use crate::status::{Failure, Out};
use std::ffi::{CStr, c_void};
use std::sync::Arc;

#[repr(C)]
struct Caller {
    /// The release of the kernel's headers.
    headers: u64,
    instance: u64,
}

/// Why a core ends.
enum End {
    Misuse(String),
    /// The cause was reported already, or is an abort.
    Fault,
}

impl From<String> for End {
    fn from(text: String) -> Self {
        Self::Misuse(text)
    }
}

impl From<Failure> for End {
    fn from(_: Failure) -> Self {
        Self::Fault
    }
}

fn release_name(release: u32) -> String {
    if release == MASTER { "master".into() } else { format!("{}.{}", release / 100, release % 100) }
}

fn on_core(caller: Caller, work: impl FnOnce(&Arc<State>, &mut Running) -> Result<(), End>) -> bool {
    let (headers, id, mut is_done) = (caller.headers as u32, caller.instance, false);
    let goes_on = with_running(|running| {
        if headers != super::release() {
            let [headers, library] = [headers, super::release()].map(release_name);
            return Err(format!(
                "the kernel was compiled against SHMEM {headers}, and the library is {library}; compile it again"
            ));
        }
        let state = instance::state_of(id).ok_or_else(|| {
            format!("SHMEM's instance {id} is not initialised: the kernel runs before init or after finalize")
        })?;
        running.settle();
        match work(&state, running) {
            Err(End::Misuse(text)) => return Err(text),
            outcome => is_done = outcome.is_ok(),
        }
        Ok(())
    });
    goes_on && is_done
}

macro_rules! for_cores {
    ($(fn $name:ident($state:pat, $running:pat $(, $arg:ident: $ty:ty)* $(,)?) $body:block)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(caller: Caller $(, $arg: $ty)*) -> bool {
            on_core(caller, |$state, $running| {
                $body
                Ok(())
            })
        }
    )*};
}

#[repr(C)]
struct Pe {
    my_pe: i32,
    n_pes: i32,
    heap_base: usize,
    first_heap: usize,
    heap_size: usize,
    stride: usize,
    mte: Staging,
    sdma: Staging,
}

for_cores! {
    fn ascend_sim_shmem_pe(state, _, place: Out<Pe>, topo_list: *mut u8) {
        let State { heap_base, heap_size, stride, .. } = **state;
        let (my_pe, n_pes) = (state.my_pe as i32, state.n_pes as i32);
        let first_heap = state.translate(heap_base, 0);
        let [mte, sdma] = [Engine::Mte, Engine::Sdma].map(|engine| state.staging(engine));
        crate::status::put(place, Pe { my_pe, n_pes, heap_base, first_heap, heap_size, stride, mte, sdma })?;
        if !topo_list.is_null() {
            // SAFETY: the header passes room for the most PEs that init takes.
            unsafe { topo_list.copy_from(state.topo_list.as_ptr(), state.topo_list.len()) };
        }
    }

    // It leaves the place alone if there is no such team.
    fn ascend_sim_shmem_team(state, _, handle: i32, place: &mut [i32; 4]) {
        if let Some(team) = state.team(handle) {
            *place = [team.start, team.stride, team.size, team.my_pe].map(|number| number as i32);
        }
    }

    fn ascend_sim_shmem_configure(state, _, is_sdma: bool, staging: Staging) {
        let engine = if is_sdma { Engine::Sdma } else { Engine::Mte };
        lock(&state.staging)[engine.index()] = staging;
    }

    fn ascend_sim_shmem_check_remote(state, _, address: usize, length: usize, pe: i32) {
        let pe = operand::pe(state, pe)?;
        if length > 0 {
            operand::remote(state, "the peer's operand", address, length, pe, Engine::Mte)?;
        }
    }

    fn ascend_sim_shmem_engine(state, _, pe: i32, form: u32, place: &mut u32) {
        let form = [Form::Blocking, Form::TypedNbi, Form::MemNbi][form as usize];
        let engine = state.engine(operand::pe(state, pe)?, form);
        *place = engine.ok_or_else(|| format!("no engine reaches PE {pe}, so nothing is copied"))? as u32;
    }

    // By RoCE or UDMA.
    fn ascend_sim_shmem_post(
        state,
        running,
        is_roce: bool,
        is_put: bool,
        to: usize,
        from: usize,
        length: usize,
        pe: i32,
        waits: bool,
    ) {
        let engine = if is_roce { Engine::Roce } else { Engine::Udma };
        let direction = if is_put { Direction::Put } else { Direction::Get };
        let ends = Ends { direction, to, from, pe: operand::pe(state, pe)? };
        let transfer = Transfer::contiguous(state, ends, length, engine)?;
        posted::post(state, &mut running.step, engine, ends.pe, Arc::new(transfer));
        if waits {
            posted::quiet(state, &mut running.step, engine, ends.pe);
        }
    }

    fn ascend_sim_shmem_sdma_post(
        state,
        running,
        core: u32,
        is_put: bool,
        to: usize,
        from: usize,
        length: usize,
        pe: i32,
    ) {
        let pe = operand::pe(state, pe)?;
        let side = |role, address, is_remote| match is_remote {
            // It needs a mapped heap as MTE does. `post` says why SDMA is not open.
            true => operand::remote(state, role, address, length, pe, Engine::Mte),
            false => operand::local(state, role, address, length),
        };
        let (to, from) = (side("the destination", to, is_put)?, side("the source", from, !is_put)?);
        sdma::post(state, &mut running.step, core, to, from)?;
    }

    fn ascend_sim_shmem_sdma_quiet(state, running, core: u32) {
        sdma::quiet(state, &mut running.step, core)?;
    }

    fn ascend_sim_shmem_sdma_notify(state, running, core: u32) {
        sdma::record_notify(state, &mut running.step, core)?;
    }

    fn ascend_sim_shmem_signal(state, running, address: usize, value: i32, operation: i32, pe: i32) {
        match Signal::new(state, address, value, operation, operand::pe(state, pe)?) {
            Ok(signal) => signal.run(state, &mut running.step)?,
            Err(Unsent::Ignored(text)) => report(&format!("{}: {text}", running.step)),
            Err(Unsent::Faults(text)) => return Err(text.into()),
        }
    }

    fn ascend_sim_shmem_wait(
        state,
        running,
        address: usize,
        width: usize,
        is_met: unsafe extern "C" fn(*mut c_void) -> bool,
        describe: unsafe extern "C" fn(*mut c_void, &mut [[u8; 32]; 2]) -> i32,
        condition: *mut c_void,
    ) {
        operand::aligned("the word to watch", address, width)?;
        let word = operand::local(state, "the word to watch", address, width)?;
        // SAFETY: the header passes a function that loads the word, and the region keeps that mapped.
        let look = |_| match unsafe { is_met(condition) } {
            true => Some(Some(())),
            false => running.is_doomed().then_some(None),
        };
        let what = |_| {
            let mut values = [[0; 32]; 2];
            // SAFETY: as above. It writes the wanted and the seen value as C strings, and gives the comparison.
            let cmp = unsafe { describe(condition, &mut values) };
            let text = |value| CStr::from_bytes_until_nul(value).unwrap_or_default().to_string_lossy();
            signal::describe(&word, 0, cmp, values.each_ref().map(|value| text(value)))
        };
        signal::sleep_until(&running.step, &word, 0, what, look)?.ok_or(End::Fault)?;
        signal::acquire(&mut running.step, &word, 0);
    }

    fn ascend_sim_shmem_barrier(state, running, team: i32) {
        barrier::barrier(state, &mut running.step, team)?;
    }
}
