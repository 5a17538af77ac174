//! Points the loaded objects' references to some functions at wrappers.
//!
//! An object calls another's function through its global offset table, or through a pointer that the loader has filled in.

use super::hear_always;
use super::hooks::{HOOKS, Hook};
use crate::os::{self, dlclose, dlopen, dlsym};
use std::ffi::{CStr, CString, c_char, c_void};
use std::ops::Range;
use std::ptr::{null, null_mut};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};

const LOAD: u32 = 1;

/// `struct dl_phdr_info`.
#[repr(C)]
struct Loaded {
    base: usize,
    name: *const c_char,
    segments: *const Segment,
    segment_count: u16,
    /// How many objects the process has ever loaded.
    loads: u64,
}

/// `Elf64_Phdr`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Segment {
    kind: u32,
    flags: u32,
    offset: usize,
    address: usize,
    physical: usize,
    file_size: usize,
    size: usize,
    alignment: usize,
}

/// `Elf64_Sym`.
#[repr(C)]
struct Symbol {
    name: u32,
    kind: [u8; 2],
    section: u16,
    value: [usize; 2],
}

unsafe extern "C" {
    fn dl_iterate_phdr(
        visit: unsafe extern "C" fn(&Loaded, usize, *mut c_void) -> i32,
        state: *mut c_void,
    ) -> i32;
    fn mprotect(address: usize, length: usize, protection: i32) -> i32;
}

/// Calls `visit` for the loaded objects, until it gives false.
fn each_object(mut visit: impl FnMut(&Loaded) -> bool) {
    unsafe extern "C" fn pass_on(loaded: &Loaded, _: usize, visit: *mut c_void) -> i32 {
        // SAFETY: this is the closure from below.
        i32::from(!unsafe { &mut *visit.cast::<&mut dyn FnMut(&Loaded) -> bool>() }(loaded))
    }
    let mut visit: &mut dyn FnMut(&Loaded) -> bool = &mut visit;
    // SAFETY: the closure outlasts the call.
    unsafe { dl_iterate_phdr(pass_on, (&raw mut visit).cast()) };
}

struct Object {
    name: CString,
    base: usize,
    segments: Vec<Segment>,
}

impl Object {
    fn extents(&self, kind: u32) -> impl Iterator<Item = Range<usize>> {
        let segments = self.segments.iter().filter(move |segment| segment.kind == kind);
        segments.map(|segment| self.base + segment.address..self.base + segment.address + segment.size)
    }

    fn holds(&self, address: usize) -> bool {
        self.extents(LOAD).any(|extent| extent.contains(&address))
    }

    fn is_data(&self, address: usize) -> bool {
        const WRITABLE: u32 = 0x2;
        let mut loaded = self.segments.iter().filter(|it| it.kind == LOAD).zip(self.extents(LOAD));
        loaded.any(|(segment, extent)| segment.flags & WRITABLE != 0 && extent.contains(&address))
    }

    /// Each entry of its tables for a function of another object, with that function's name, and whether it is a
    /// variable of the program's.
    ///
    /// # Safety
    ///
    /// It must be loaded for as long as the result is used.
    unsafe fn imports(&self) -> Vec<(&AtomicUsize, &CStr, bool)> {
        const DYNAMIC: u32 = 2;
        /// The types of a pointer in data, and of the tables' entries.
        const KINDS: [u32; 3] = if cfg!(target_arch = "aarch64") { [257, 1025, 1026] } else { [1, 6, 7] };
        let Some(dynamic) = self.extents(DYNAMIC).next() else { return Vec::new() };
        // SAFETY: the loader has used these tables in the same way, and they are as long as they say.
        unsafe {
            let tags = std::slice::from_raw_parts(dynamic.start as *const [usize; 2], dynamic.len() / 16);
            let tag = |wanted| {
                tags.iter().take_while(|tag| tag[0] != 0).find(|tag| tag[0] == wanted).map(|tag| tag[1])
            };
            // The loader adds the base to these, unless it cannot write them.
            let table = |wanted| tag(wanted).map(|at| if self.holds(at) { at } else { self.base + at });
            let Some((strings, symbols)) = table(5).zip(table(6)) else { return Vec::new() };
            let lists = [(7, 8), (23, 2)].into_iter().filter_map(|(start, size)| table(start).zip(tag(size)));
            let all =
                lists.flat_map(|(at, size)| std::slice::from_raw_parts(at as *const [usize; 3], size / 24));
            let import = |&[offset, info, _]: &[usize; 3]| {
                let symbol = &*(symbols as *const Symbol).add(info >> 32);
                let name = || CStr::from_ptr((strings + symbol.name as usize) as *const c_char);
                (symbol.section == 0).then(|| {
                    (
                        AtomicUsize::from_ptr((self.base + offset) as *mut usize),
                        name(),
                        info as u32 == KINDS[0],
                    )
                })
            };
            let is_plain = |&&[offset, info, addend]: &&[usize; 3]| {
                KINDS.contains(&(info as u32))
                    && addend == 0
                    && offset % 8 == 0
                    && self.is_data(self.base + offset)
            };
            all.filter(is_plain).filter_map(import).collect()
        }
    }

    /// False if one of its entries cannot be hooked.
    fn hook(&self) -> bool {
        const LAZY_IF_LOADED: i32 = 0x1 | 0x4;
        // SAFETY: null is the program. The call waits for a load that is under way, and keeps the object loaded.
        let handle =
            unsafe { dlopen(if self.name.is_empty() { null() } else { self.name.as_ptr() }, LAZY_IF_LOADED) };
        if handle.is_null() {
            return true;
        }
        // SAFETY: a handle is a `link_map`, which starts with the base. If that is equal, it holds this object.
        let imports =
            unsafe { if *handle.cast::<usize>() == self.base { self.imports() } else { Vec::new() } };
        let hook = |(entry, name, is_variable): (&AtomicUsize, &CStr, bool)| {
            let Some(hook) = HOOKS.iter().find(|hook| hook.name.as_bytes() == name.to_bytes()) else {
                return true;
            };
            let mut target = entry.load(SeqCst);
            // SAFETY: the name is a C string, and null is the global scope.
            let find = |scope| unsafe { dlsym(scope, name.as_ptr()) }.addr();
            if target == 0 || target == hook.wrapper as usize || is_variable && target != find(null_mut()) {
                return true;
            } else if self.holds(target) {
                // It is bound at its first call.
                let Some(found) = [null_mut(), handle].into_iter().map(find).find(|found| *found != 0) else {
                    return true;
                };
                target = found;
            }
            let first = hook.target.compare_exchange(0, target, SeqCst, SeqCst);
            first.err().is_none_or(|first| first == target) && self.write(entry, hook.wrapper as usize)
        };
        let is_done = imports.into_iter().all(hook);
        // SAFETY: the handle is ours.
        unsafe { dlclose(handle) };
        is_done
    }

    fn write(&self, entry: &AtomicUsize, value: usize) -> bool {
        const READ_ONLY_ONCE_LOADED: u32 = 0x6474_E552;
        let size = os::page_size();
        let page = entry.as_ptr().addr() / size * size;
        let is_locked = self
            .extents(READ_ONLY_ONCE_LOADED)
            .any(|it| it.start / size * size <= page && page + size <= it.end);
        // SAFETY: the page is this object's, and ends up as it was.
        let protect = |protection| !is_locked || unsafe { mprotect(page, size, protection) } == 0;
        protect(0x1 | 0x2) && {
            entry.store(value, SeqCst);
            protect(0x1)
        }
    }
}

/// Whether the program reaches the kernel past the tables, as Go and the sanitizers do.
fn has_own_way(program: &Object) -> bool {
    let find = |name: &CStr| {
        // SAFETY: the name is a C string, and null is the global scope.
        unsafe { dlsym(null_mut(), name.as_ptr()) }.addr()
    };
    let is_its_own = |hook: &Hook| CString::new(hook.name).is_ok_and(|name| program.holds(find(&name)));
    [c"crosscall2", c"__asan_init", c"__tsan_init"].iter().any(|name| find(name) != 0)
        || HOOKS.iter().any(is_its_own)
}

/// Hooks what was loaded since the last time. True if there was any such, since that may have listened already.
pub fn install() -> bool {
    static LOADS: AtomicU64 = AtomicU64::new(0);
    static BUSY: Mutex<()> = Mutex::new(());
    let mut loads = 0;
    each_object(|loaded| {
        loads = loaded.loads;
        false
    });
    if loads == LOADS.load(SeqCst) {
        return false;
    }
    // Its holder may be waiting for the loader's lock, and this thread may hold that.
    let Ok(_alone) = BUSY.try_lock() else { return true };
    let mut objects = Vec::new();
    each_object(|&Loaded { base, name, segments, segment_count, .. }| {
        // SAFETY: the loader gives a C string and an array of that length.
        let (name, segments) =
            unsafe { (CStr::from_ptr(name), std::slice::from_raw_parts(segments, segment_count.into())) };
        objects.push(Object { name: name.into(), base, segments: segments.into() });
        true
    });
    let is_simulator = |object: &Object| object.holds(&raw const LOADS as usize);
    if objects.first().is_some_and(has_own_way) || !objects.iter().all(|it| is_simulator(it) || it.hook()) {
        hear_always();
    }
    LOADS.store(loads, SeqCst);
    true
}
