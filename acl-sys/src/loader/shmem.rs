//! Loads SHMEM. It is here, since a kernel library that links it must get the copy that `shmem_sys` gets.

use super::{AS_IF_LINKED, LoadError, LoadErrorKind, Product, cause, dependencies, loaded};
use ascend_build::{Backend, Chip, Shmem};
use libloading::os::unix::{self, RTLD_LOCAL, RTLD_NOW};
use std::ffi::{CStr, c_void};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

const LIBRARY: &str = "libshmem.so";
const UTILITIES: &str = "libshmem_utils.so";
/// The plugin of every start but MPI's.
pub const STORE_PLUGIN: &str = "aclshmem_bootstrap_config_store.so";

fn failure(message: String) -> LoadError {
    LoadError::new(LoadErrorKind::Library, message)
}

/// Gives the loaded copy, or loads the back end for `soc`. With none, the runtime is asked if there is a choice.
pub(super) fn open(soc: Option<&str>) -> Result<unix::Library, LoadError> {
    // Two threads must not load two back ends.
    static OPENING: Mutex<()> = Mutex::new(());
    let _opening = OPENING.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(library) = loaded(LIBRARY) {
        return Ok(library);
    }
    let shmem = Shmem::find().map_err(LoadError::not_installed)?;
    let has_choice = || {
        shmem
            .lib_dir_for(Chip::A2)
            .ok()
            .zip(shmem.lib_dir_for(Chip::Ascend950).ok())
            .is_some_and(|(a, b)| a != b)
    };
    let dir = match soc.map(String::from).or_else(|| has_choice().then(soc_name)?) {
        Some(soc) => shmem.lib_dir_for_soc(&soc).map_err(|error| failure(error.to_string()))?,
        None => shmem.lib_dir(),
    };
    // The installer may turn the link `latest` while the program runs.
    let dir = dir.canonicalize().unwrap_or(dir);
    // `LD_LIBRARY_PATH` may lead to that of another installation or back end.
    if dir.join(UTILITIES).is_file() && loaded(UTILITIES).is_none() {
        mem::forget(Product::Shmem.load(&dir.join(UTILITIES), AS_IF_LINKED)?);
    }
    let library = Product::Shmem.load(&dir.join(LIBRARY), AS_IF_LINKED)?;
    // Its absence matters only to a start that uses it.
    let _ = plugin_in(&dir, STORE_PLUGIN, "");
    ["libascendcl.so", "libruntime.so", "libascend_hal.so"].into_iter().for_each(preload);
    Ok(library)
}

fn soc_name() -> Option<String> {
    // SAFETY: the call takes no argument, and gives null or a C string that the runtime keeps.
    unsafe {
        let name = crate::aclrtGetSocName().ok()?;
        (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy().into_owned())
    }
}

/// The directory of the `libshmem.so` that the process has, whoever loaded it. Loads nothing.
pub fn loaded_dir() -> Option<&'static Path> {
    static DIR: OnceLock<PathBuf> = OnceLock::new();
    if let Some(dir) = DIR.get() {
        return Some(dir);
    }
    let library = mem::ManuallyDrop::new(loaded(LIBRARY)?);
    // SAFETY: the symbol is only read as an address.
    let file = super::file_holding(*unsafe { library.get::<*mut c_void>("aclshmem_my_pe") }.ok()?)?;
    let dir = file.parent()?;
    Some(DIR.get_or_init(|| dir.canonicalize().unwrap_or(dir.into())))
}

/// Loads the library if need be, and gives its directory. With `soc`, it must not be known to be for other chips.
pub fn load(soc: Option<&str>) -> Result<&'static Path, LoadError> {
    mem::forget(open(soc)?);
    let dir = loaded_dir().ok_or_else(|| {
        failure(format!("the {LIBRARY} that was loaded is not Ascend SHMEM's: it has no aclshmem_my_pe"))
    })?;
    let Some((soc, backend)) = soc.zip(Backend::of_library_in(dir)) else { return Ok(dir) };
    let wanted = Chip::from_soc_name(soc).map(Backend::from);
    if wanted == Some(backend) {
        return Ok(dir);
    }
    let cure = match Shmem::find().and_then(|shmem| shmem.lib_dir_for_soc(soc)) {
        Ok(right) => format!(
            "The right one is in {right:?}: if the program links SHMEM, put that first in LD_LIBRARY_PATH, and else \
             load no other before it"
        ),
        Err(_) => Backend::cure(wanted).into(),
    };
    Err(failure(format!(
        "this process has already loaded the {LIBRARY} in {dir:?}, which is for {backend}, and the chip is \
         {soc:?}. {cure}"
    )))
}

/// Loads a plugin from where SHMEM would take it. `advice` is for the user who lacks it.
pub fn load_plugin(file: &str, advice: &str) -> Result<(), LoadError> {
    plugin_in(load(None)?, file, advice)
}

/// 1.0.1 opens a plugin by its bare name, and so finds it only if it is loaded or on `LD_LIBRARY_PATH`.
fn plugin_in(dir: &Path, file: &str, advice: &str) -> Result<(), LoadError> {
    // As SHMEM opens them. Local, since all plugins export the same names.
    let (path, flags) = (dir.join(file), RTLD_NOW | RTLD_LOCAL);
    let plugin = dependencies::load(&path, flags)
        .or_else(|error| dependencies::open(file.as_ref(), flags).or(Err(error)));
    plugin.map(mem::forget).map_err(|error| match path.exists() {
        true => {
            failure(format!("cannot load SHMEM's plugin {}: {}. {advice}", path.display(), cause(&error)))
        }
        false => failure(format!("SHMEM's plugin {} does not exist. {advice}", path.display())),
    })
}

/// Loads a library of the toolkit or the driver that SHMEM will open by its bare name, if there is one.
pub fn preload(file: &str) {
    dependencies::preload(file);
}
