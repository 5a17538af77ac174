//! What belongs to `libshmem.so` itself: its two variables, and the plugins beside it.

use super::instance::{self, Instance};
use super::{INNER_ERROR, INVALID_VALUE, MASTER, MOST_PES, Staging, V1_0, V1_3, release};
use crate::lock;
use crate::os::{dladdr, dlclose, dlopen, dlsym};
use crate::status::{self, Status};
use std::ffi::{CStr, CString, c_char};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub const STORE_PLUGIN: &str = "aclshmem_bootstrap_config_store.so";
pub const MPI_PLUGIN: &str = "aclshmem_bootstrap_mpi.so";

pub const NOW: i32 = 2;

/// A loaded `libshmem.so`, which is never unloaded.
struct Library {
    /// The address and the size of `g_state`, and of `g_state_host`.
    variables: [(usize, usize); 2],
    directory: Option<PathBuf>,
}

static LIBRARIES: Mutex<Vec<Library>> = Mutex::new(Vec::new());

/// Called when `libshmem.so` is loaded. `code` is any address in it.
#[unsafe(no_mangle)]
unsafe extern "C" fn ascend_sim_shmem_loaded(
    state: usize,
    state_size: usize,
    host: usize,
    host_size: usize,
    code: usize,
) {
    let mut info = [0; 4];
    // SAFETY: `Dl_info` is four pointers, of which the first stays null or becomes a C string.
    let file = unsafe {
        dladdr(code, &mut info);
        status::text(info[0] as *const c_char)
    };
    let directory = file.and_then(|file| Some(Path::new(&file).parent()?.to_owned()));
    lock(&LIBRARIES).push(Library { variables: [(state, state_size), (host, host_size)], directory });
    instance::change(|_| ());
}

fn words(bytes: &mut Vec<u8>, words: &[usize]) {
    bytes.extend(words.iter().flat_map(|word| word.to_ne_bytes()));
}

/// `aclshmem_device_host_state_t`. Pointers to what the simulator does not keep in memory are null.
fn device_state(instance: &Instance) -> Vec<u8> {
    let state = instance.state.as_deref();
    let mut bytes = [0, instance.my_pe, instance.n_pes, 0].map(i32::to_ne_bytes).concat();
    words(&mut bytes, &[instance.heap_base, 0, 0, 0, 0, 0, 0, 0]);
    bytes.extend((0..MOST_PES).map(|pe| instance.topo_list.get(pe).unwrap_or(&0)));
    words(&mut bytes, &[instance.heap_size]);
    words(&mut bytes, &[0; 2048]);
    words(&mut bytes, &state.map_or([0; 4], |state| [state.sync_pool, state.sync_counter, 0, 0]));
    bytes.extend([state.is_some().into(), instance.is_created.into(), 0, 0, 0, 0, 0, 0]);
    let [mte, roce, sdma, udma] = *lock(&instance.staging);
    let count = 2 + usize::from(release() >= V1_3) + usize::from(release() == MASTER);
    for Staging { offset, size, sync_id } in &[mte, sdma, roce, udma][..count] {
        bytes.extend(offset.to_ne_bytes());
        bytes.extend([*size, *sync_id].map(u32::to_ne_bytes).concat());
    }
    words(&mut bytes, &[0, 0]);
    if release() >= V1_3 {
        words(&mut bytes, &[0, state.map_or(0, |state| state.heap_base)]);
    }
    let version = (1 << 16) + bytes.len() as u32;
    bytes[..4].copy_from_slice(&version.to_ne_bytes());
    bytes
}

/// `aclshmem_host_state_t`.
fn host_state(instance: &Instance) -> Vec<u8> {
    let (state, mut bytes) = (instance.state.as_deref(), Vec::new());
    words(&mut bytes, &[state.map_or(0, |state| state.stream.handle)]);
    bytes.extend([0u32, 1].map(u32::to_ne_bytes).concat());
    words(&mut bytes, state.map_or(&[], |state| &state.notifies));
    bytes.resize(if release() == V1_0 { 16 } else { 400 }, 0);
    bytes
}

pub fn publish(instance: &Instance) {
    let values = [device_state(instance), host_state(instance)];
    for library in lock(&LIBRARIES).iter() {
        for (&(address, size), value) in library.variables.iter().zip(&values) {
            // SAFETY: the variable has `size` bytes, and its library stays loaded.
            unsafe { (address as *mut u8).copy_from(value.as_ptr(), value.len().min(size)) };
        }
    }
}

/// The engine bits that init adds to. The variable is the vendor's only copy, so a program's own writes count.
pub fn topo_list() -> Vec<u8> {
    const OFFSET: usize = 80;
    let variable = lock(&LIBRARIES).last().map(|library| library.variables[0].0 + OFFSET);
    variable.map_or(vec![0; MOST_PES], |field| {
        // SAFETY: the field is within the variable, whose library stays loaded.
        unsafe { std::slice::from_raw_parts(field as *const u8, MOST_PES) }.to_vec()
    })
}

/// Looks for a plugin as the vendor does. The simulator's hold no code that is called.
pub fn load_plugin(name: &str, entry: &CStr) -> Status {
    let directory = lock(&LIBRARIES).last().and_then(|library| library.directory.clone());
    let beside = directory.filter(|_| release() > V1_0).map(|directory| directory.join(name));
    let found = beside.into_iter().chain([name.into()]).find_map(|path| {
        let path = CString::new(path.into_os_string().into_encoded_bytes()).ok()?;
        // SAFETY: both names are C strings, and nothing of the library is used after it is closed.
        unsafe {
            let plugin = Some(dlopen(path.as_ptr(), NOW)).filter(|plugin| !plugin.is_null())?;
            let has_entry = !dlsym(plugin, entry.as_ptr()).is_null();
            dlclose(plugin);
            Some(has_entry)
        }
    });
    require!(found.is_some(), INVALID_VALUE, "cannot load {name}");
    require!(found == Some(true), INNER_ERROR, "{name} lacks {entry:?}");
    Ok(())
}
