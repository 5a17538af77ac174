//! Turns the bytes that `bisheng/linker.rs` wrote into kernels that can run.

use crate::lock;
use crate::os::{self, dladdr, dlerror, dlopen};
use crate::report::unmodelled;
use crate::status::{self, RT_INVALID, Status, failure};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::hash::{DefaultHasher, Hasher};
use std::io::Write;
use std::ops::Range;
use std::os::fd::IntoRawFd;
use std::sync::Mutex;

const HOST_MACHINE: u16 = if cfg!(target_arch = "aarch64") { 183 } else { 62 };
/// A kernel finds each argument at a multiple of this, or of its own alignment if that is more.
const LEAST_ALIGNMENT: usize = 4;

/// Runs one block to its end, given the address of each argument. False after a fault.
type Run = unsafe extern "C" fn(arguments: *const usize, block: u32, blocks: u32) -> bool;

/// As in `include/ascend_sim/entries.h`.
#[repr(C)]
struct Entry {
    kernel: usize,
    run: Run,
    parameters: *const Declared,
    parameter_count: usize,
    vector: bool,
}

#[repr(C)]
struct Declared {
    size: usize,
    alignment: usize,
    is_pointer: bool,
}

pub struct Parameter {
    /// Its place in the argument block.
    pub bytes: Range<usize>,
    pub is_pointer: bool,
}

pub struct Kernel {
    /// Its symbol, which is mangled unless it is `extern "C"`.
    pub name: String,
    pub run: Run,
    pub parameters: Vec<Parameter>,
    pub vector: bool,
}

impl Kernel {
    /// Where its last parameter ends.
    pub fn argument_bytes(&self) -> usize {
        self.parameters.last().map_or(0, |last| last.bytes.end)
    }
}

thread_local! {
    /// The kernels of the binary that this thread is loading.
    static REGISTERED: RefCell<Vec<Kernel>> = const { RefCell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ascend_sim_register(entry: &Entry) {
    let mut found = [0; 4];
    // SAFETY: the array has the layout of `Dl_info`, whose names are null or C strings.
    let name = unsafe {
        dladdr(entry.kernel, &mut found);
        status::text(found[2] as *const c_char)
    };
    // The runtime sees only global symbols.
    let Some(name) = name.filter(|_| found[3] == entry.kernel) else { return };
    // SAFETY: the header passes an array with at least this many entries.
    let declared = unsafe { std::slice::from_raw_parts(entry.parameters, entry.parameter_count) };
    let mut end = 0usize;
    let place = |parameter: &Declared| {
        let start = end.next_multiple_of(parameter.alignment.max(LEAST_ALIGNMENT));
        end = start + parameter.size;
        Parameter { bytes: start..end, is_pointer: parameter.is_pointer }
    };
    let parameters = declared.iter().map(place).collect();
    REGISTERED.with_borrow_mut(|kernels| {
        kernels.push(Kernel { name, run: entry.run, parameters, vector: entry.vector })
    });
}

/// Host code is never unmapped, so a binary that is loaded again shares the first copy.
pub fn kernels(image: &[u8]) -> Status<&'static [Kernel]> {
    static MAPPED: Mutex<BTreeMap<u64, &[Kernel]>> = Mutex::new(BTreeMap::new());
    let (library, checksum) = unseal(image)?;
    let mut mapped = lock(&MAPPED);
    let kernels = match mapped.get(&checksum) {
        Some(kernels) => kernels,
        None => {
            let kernels = map(&library)?.leak();
            &*mapped.entry(checksum).or_insert(kernels)
        }
    };
    require!(!kernels.is_empty(), RT_INVALID, "the binary has no kernel");
    Ok(kernels)
}

fn unseal(image: &[u8]) -> Status<(Vec<u8>, u64)> {
    require!(
        image.len() >= 64 && image.starts_with(b"\x7fELF\x02"),
        RT_INVALID,
        "the binary is not a 64-bit ELF file"
    );
    if image[18..20] != *b"SM" {
        return Err(unmodelled("a binary that the simulator's ld.lld did not link"));
    }
    let (mut library, mut hasher) = (image.to_vec(), DefaultHasher::new());
    library[9..16].fill(0);
    library[18..20].copy_from_slice(&HOST_MACHINE.to_le_bytes());
    hasher.write(&library);
    let whole = image[9..16] == hasher.finish().to_le_bytes()[..7];
    require!(whole, RT_INVALID, "the binary is truncated or damaged");
    Ok((library, hasher.finish()))
}

fn map(library: &[u8]) -> Status<Vec<Kernel>> {
    /// Host functions in the source may call what nothing defines. They never run.
    const LAZY: i32 = 1;
    let file = os::memory_file(0).and_then(|mut file| file.write_all(library).map(|()| file));
    let file = file.map_err(|error| failure(RT_INVALID, format!("cannot unpack the binary: {error}")))?;
    // The file stays open, since the dynamic linker knows a library by its path and descriptors are reused.
    let path = CString::new(format!("/proc/self/fd/{}", file.into_raw_fd())).unwrap_or_default();
    // SAFETY: the path is a C string, and the checksum shows that the linker wrote these bytes.
    if unsafe { dlopen(path.as_ptr(), LAZY) }.is_null() {
        // SAFETY: the call returns null or a C string.
        let cause = unsafe { status::text(dlerror()) }.unwrap_or_default();
        return Err(failure(RT_INVALID, format!("cannot map the binary: {cause}")));
    }
    Ok(REGISTERED.take())
}
