//! Loads a library together with what it links, so that `LD_LIBRARY_PATH` need not be set.
//!
//! The vendor's libraries have no run path, and the program's does not count for them. But the dynamic linker does
//! not search for a library that is loaded already.

use super::diagnosis::driver;
use super::{AS_IF_LINKED, loaded};
use ascend_build::Toolkit;
use ascend_build::elf::Dynamic;
use libloading::os::unix;
use std::mem;
use std::path::{Path, PathBuf};

/// `path` may be a bare name, for the dynamic linker to search.
pub(super) fn open(path: &Path, flags: i32) -> Result<unix::Library, libloading::Error> {
    // SAFETY: this runs the initialisers of the vendor's library, which the user installed to be loaded.
    unsafe { unix::Library::open(Some(path.as_os_str()), flags) }
}

/// Leaves the search to the dynamic linker first, so a working `LD_LIBRARY_PATH` decides as it does for C.
pub(super) fn load(path: &Path, flags: i32) -> Result<unix::Library, libloading::Error> {
    load_once(path, flags, &mut Vec::new())
}

/// `tried` ends a cycle.
fn load_once(path: &Path, flags: i32, tried: &mut Vec<String>) -> Result<unix::Library, libloading::Error> {
    open(path, flags).or_else(|_| {
        for name in Dynamic::read(path).into_iter().flat_map(|library| library.needed) {
            if tried.contains(&name) || loaded(&name).is_some() {
                continue;
            }
            let found = find(&name, path.parent());
            tried.push(name);
            // Its failure names the library that is really missing; that of `path` would name this one.
            mem::forget(found.map(|found| load_once(&found, AS_IF_LINKED, tried)).transpose()?);
        }
        open(path, flags)
    })
}

/// Loads a library of the toolkit or the driver that the vendor's code will open by its bare name, if there is one.
pub(super) fn preload(name: &str) {
    let library =
        open(name.as_ref(), AS_IF_LINKED).ok().or_else(|| load(&find(name, None)?, AS_IF_LINKED).ok());
    mem::forget(library);
}

fn find(name: &str, beside: Option<&Path>) -> Option<PathBuf> {
    let dirs = beside.map(Path::to_owned).into_iter().chain(Toolkit::find().map(|toolkit| toolkit.lib_dir()));
    dirs.chain(driver::lib_dirs()).map(|dir| dir.join(name)).find(|file| file.is_file())
}
