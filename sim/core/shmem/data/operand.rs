//! What a call's pointers and PE must be. The vendor checks none of it. An error is the text for a report.

use crate::memory::{Padding, Region};
use crate::shmem::{Engine, State};
use crate::{peer, status};

pub(crate) fn pe(state: &State, pe: i32) -> Result<usize, String> {
    let known = usize::try_from(pe).ok().filter(|pe| *pe < state.n_pes);
    known.ok_or_else(|| format!("PE {pe} is not one of the {} PEs", state.n_pes))
}

/// Memory that a kernel uses as it is given. `role` names it in the error.
pub(crate) fn local(state: &State, role: &str, address: usize, length: usize) -> Result<Region, String> {
    let region = Region::find(address, length, Padding::Refused).map_err(|text| format!("{role}: {text}"))?;
    let Some((device, region)) = region.and_then(|region| Some((region.device()?, region))) else {
        return Err(format!("{role}, {address:#x}, is not device memory"));
    };
    peer::require_access(state.device, device)?;
    // A core's thread is in no call.
    if !status::current_call().is_empty() {
        region.note_argument();
    }
    Ok(region)
}

/// The bytes of `pe` that `address` stands for, as `engine` reaches them.
pub(crate) fn remote(
    state: &State,
    role: &str,
    address: usize,
    length: usize,
    pe: usize,
    engine: Engine,
) -> Result<Region, String> {
    if !state.is_symmetric(address) {
        return Err(format!("{role}, {address:#x}, is not in this PE's symmetric heap"));
    }
    if !state.is_open(engine) {
        return Err(format!("the call takes {} to PE {pe}, and init did not open that engine", name(engine)));
    }
    if engine != Engine::Roce && !state.is_mapped(pe) {
        return Err(format!(
            "the call takes {} to PE {pe}, whose heap is not mapped on this PE",
            name(engine)
        ));
    }
    let region = local(state, role, state.translate(address, pe), length)?;
    Ok(if engine == Engine::Roce { region.by_channel() } else { region })
}

/// Refuses a value that a core cannot load or store in one piece.
pub(crate) fn aligned(role: &str, address: usize, width: usize) -> Result<(), String> {
    if address.is_multiple_of(width) {
        Ok(())
    } else {
        Err(format!("{role}, {address:#x}, is not aligned to {width} bytes"))
    }
}

pub(super) fn name(engine: Engine) -> &'static str {
    match engine {
        Engine::Mte => "MTE",
        Engine::Roce => "RoCE",
        Engine::Sdma => "SDMA",
        Engine::Udma => "UDMA",
    }
}
