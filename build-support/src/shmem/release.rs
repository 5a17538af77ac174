//! Names the release of a `libshmem.so` without loading it.

use super::{LIBRARY, Shmem, release_of};
use crate::elf::Dynamic;
use std::path::Path;

impl Shmem {
    /// The release of the library in `dir`.
    #[doc(hidden)]
    pub fn release_in(dir: &Path) -> Option<&'static str> {
        ["1.0.1", "1.3.0", "1.5.1", "master"].get(release_of(&Dynamic::read(&dir.join(LIBRARY))?)).copied()
    }
}
