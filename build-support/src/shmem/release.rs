//! Names the release of a `libshmem.so` without loading it.

use super::{LIBRARY, Shmem};
use crate::elf::Dynamic;
use std::path::Path;

/// A function that came with 1.3.0, one with 1.5.1, and one with the development branch.
pub const SHMEM_MARKS: [&str; 3] =
    ["aclshmemx_set_rdma_config", "aclshmemx_quiet_on_stream", "aclshmemx_set_udma_config"];

/// 0 for 1.0.1, 1 for 1.3.0, 2 for 1.5.1 and 3 for the development branch.
pub(crate) fn release_of(library: &Dynamic) -> usize {
    SHMEM_MARKS.iter().filter(|function| library.mentions(function)).count()
}

impl Shmem {
    /// The release of the library in `dir`.
    #[doc(hidden)]
    pub fn release_in(dir: &Path) -> Option<&'static str> {
        ["1.0.1", "1.3.0", "1.5.1", "master"].get(release_of(&Dynamic::read(&dir.join(LIBRARY))?)).copied()
    }
}
