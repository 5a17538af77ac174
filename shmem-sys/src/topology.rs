//! What the library's variable `g_state` tells of the heap and the peers. No function does in every release.

use crate::{LoadError, SHMEM, aclshmem_device_host_state_t_v1_0};
use acl_sys::loader::Symbol;
use std::ffi::c_void;

/// This PE's heap, and how it reaches each PE.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Topology {
    /// The device address of this PE's heap.
    pub heap_base: *mut c_void,
    /// The heap's size in bytes, with the part that the library adds for itself.
    pub heap_size: usize,
    /// For each PE, this one included, the `ACLSHMEM_TRANSPORT_*` bits of the engines that reach it.
    ///
    /// The library only ever sets bits. After a second start in one process those of the first are still there, unless
    /// [`forget_topology`] came between.
    pub engines: Vec<u8>,
}

/// Reads the current instance's state, or gives `None` if that has not been initialised.
///
/// # Safety
///
/// No other thread may start or finalise SHMEM, or change its instance, during the call.
pub unsafe fn topology() -> Result<Option<Topology>, LoadError> {
    let state = state()?;
    // SAFETY: the oldest form is the shortest, and every release has these fields where it does. Only the calls
    // that the caller excludes write them.
    unsafe {
        Ok((*state).is_aclshmem_initialized.then(|| Topology {
            heap_base: (*state).heap_base,
            heap_size: (*state).heap_size,
            engines: (*state).topo_list.iter().take((*state).npes.try_into().unwrap_or(0)).copied().collect(),
        }))
    }
}

/// Clears the engine bits that an earlier start has left, which would send transfers to an engine that is no longer open.
///
/// # Safety
///
/// SHMEM is not initialised, and no other thread starts it during the call.
pub unsafe fn forget_topology() -> Result<(), LoadError> {
    let state = state()?;
    // SAFETY: every release has the field where the oldest does, and nothing else is using it.
    unsafe { (*state).topo_list.fill(0) };
    Ok(())
}

fn state() -> Result<*mut aclshmem_device_host_state_t_v1_0, LoadError> {
    static SYMBOL: Symbol = Symbol::new(&SHMEM, "g_state", None);
    Ok(SYMBOL.address()?.cast().as_ptr())
}
