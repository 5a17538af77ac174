//! Loads the library ahead of its first call, and what it opens by itself.

use crate::{
    ACLSHMEM_DATA_OP_ROCE, ACLSHMEM_DATA_OP_SDMA, ACLSHMEM_DATA_OP_UDMA, LoadError, data_op_engine_type_t,
};
use acl_sys::loader::shmem;
use std::path::Path;

/// Loads the back end for a chip, which is named as `aclrtGetSocName` does. Call it before any other function.
///
/// It is an error if the installation has none for the chip, or if the process has already loaded another.
///
/// ```
/// match shmem_sys::load_for("Ascend910B1") {
///     Ok(()) => assert!(shmem_sys::library_dir().unwrap().join("libshmem.so").is_file()),
///     Err(error) => println!("{error}"),
/// }
/// ```
pub fn load_for(soc_name: &str) -> Result<(), LoadError> {
    shmem::load(Some(soc_name)).map(drop)
}

/// The directory of the `libshmem.so` that this process uses. Loads it if need be.
pub fn library_dir() -> Result<&'static Path, LoadError> {
    shmem::load(None)
}

/// A library through which the PEs find each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Plugin {
    /// For a start by unique id, or by address and port.
    ConfigStore,
    /// For a start by MPI.
    Mpi,
}

/// Loads a plugin for good, or says why it cannot be. For that, a start would give only the code -2.
pub fn load_plugin(plugin: Plugin) -> Result<(), LoadError> {
    match plugin {
        Plugin::ConfigStore => shmem::load_plugin(shmem::STORE_PLUGIN, "Install SHMEM again"),
        Plugin::Mpi => shmem::load_plugin(
            "aclshmem_bootstrap_mpi.so",
            "SHMEM has it only if its build found MPI, and it needs that MPI's libraries on LD_LIBRARY_PATH. A start \
             by unique id needs neither, and works under mpirun too",
        ),
    }
}

/// Loads what a start with these `ACLSHMEM_DATA_OP_*` bits opens by bare name, so that it needs no
/// `LD_LIBRARY_PATH`. A library that is absent is passed over, since not every build and chip needs each.
pub fn load_engine_libraries(engines: data_op_engine_type_t) {
    for (users, file) in [
        (ACLSHMEM_DATA_OP_SDMA, "libopapi.so"),
        (ACLSHMEM_DATA_OP_ROCE, "libra.so"),
        (ACLSHMEM_DATA_OP_ROCE, "libtsdclient.so"),
        (ACLSHMEM_DATA_OP_ROCE | ACLSHMEM_DATA_OP_UDMA, "libdcmi.so"),
    ] {
        if engines & users != 0 {
            shmem::preload(file);
        }
    }
}
