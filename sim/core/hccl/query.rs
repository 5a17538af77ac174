//! What a program can ask of HCCL and its communicators.

use super::config::{ALGORITHM_BYTES, STRICT};
use super::variables;
use super::{INTERNAL, NOT_FOUND, NOT_SUPPORT, PARA, PTR, current_context, find, is_950, named, pointer};
use crate::machine::{MACHINE, Soc};
use crate::status::{self, Out, failure};
use std::ffi::{CStr, c_char};
use std::sync::atomic::{AtomicU32, Ordering};

/// The only `HcclConfig` that does anything.
const DETERMINISTIC: u32 = 0;

/// What `HcclSetConfig` was given. The simulator's reductions are always in rank order.
static DETERMINISM: AtomicU32 = AtomicU32::new(0);

impl super::Comm {
    pub(super) fn is_deterministic(&self) -> bool {
        self.settings.is_deterministic || DETERMINISM.load(Ordering::Relaxed) > 0
    }
}

/// # Safety
///
/// `place` must be valid for `text` and a NUL.
unsafe fn write_text(place: *mut u8, text: &str) {
    // SAFETY: the caller's condition.
    unsafe {
        place.copy_from(text.as_ptr(), text.len());
        place.add(text.len()).write(0);
    }
}

api! {
    fn HcclGetRankSize(handle: usize, size: Out<u32>) {
        pointer(size)?.write(find(handle)?.member.size as u32);
        Ok(())
    }

    fn HcclGetRankId(handle: usize, rank: Out<u32>) {
        pointer(rank)?.write(find(handle)?.member.rank as u32);
        Ok(())
    }

    fn HcclGetCommName(handle: usize, name: Out<[u8; 128]>) {
        let (comm, name) = (find(handle)?, pointer(name)?);
        require!(comm.name.len() < 128, INTERNAL, "the name has more than 127 bytes");
        // SAFETY: it fits.
        unsafe { write_text(name.as_mut_ptr().cast(), &comm.name) };
        Ok(())
    }

    fn HcclCommGetHandleWithName(name: *const c_char, place: Out<usize>) {
        // SAFETY: the interface takes a C string.
        let (name, place) = (pointer(unsafe { status::text(name) })?, pointer(place)?);
        let found = current_context().ok().and_then(|context| named(context.device, &name));
        place.write(found.ok_or_else(|| failure(PARA, format!("this device has no communicator {name:?}")))?);
        Ok(())
    }

    fn HcclCommGetStatus(name: *const c_char, state: Out<u32>) {
        const READY: u32 = 0;
        // SAFETY: the interface takes a C string.
        let (name, state) = (pointer(unsafe { status::text(name) })?, pointer(state)?);
        require!(named(current_context()?.device, &name).is_some(), NOT_FOUND, "this device has no communicator {name:?}");
        require!(is_950(), NOT_SUPPORT, "this chip's communicators have no status");
        state.write(READY);
        Ok(())
    }

    fn HcclSetConfig(which: u32, level: u32) {
        if which == DETERMINISTIC && !is_950() && matches!(variables::deterministic(), Ok(None)) {
            require!(level <= STRICT, PARA, "the level {level} is not 0, 1 or 2");
            require!(level < STRICT || MACHINE.soc == Soc::A2, NOT_SUPPORT, "only A2 can be made strict by this call");
            DETERMINISM.store(level, Ordering::Relaxed);
        }
        Ok(())
    }

    fn HcclGetConfig(which: u32, level: Out<u32>) {
        let (level, variable) = (pointer(level)?, variables::deterministic().ok().flatten());
        if which == DETERMINISTIC {
            level.write(if is_950() { 1 } else { variable.map_or(DETERMINISM.load(Ordering::Relaxed), |it| it as u32) });
        }
        Ok(())
    }

    fn HcclConfigGetInfo(handle: usize, which: i32, length: u32, info: *mut u8) {
        let (comm, length) = (find(handle)?, length as usize);
        require!(!info.is_null(), PTR, "a pointer is null");
        require!(is_950(), PTR, "this chip's communicators do not keep their configuration");
        // SAFETY: the interface takes `length` bytes, and an algorithm is shorter than its field.
        unsafe {
            match which {
                0 if length == 4 => info.cast::<i32>().write_unaligned(comm.settings.expansion as i32),
                1 if length >= ALGORITHM_BYTES && MACHINE.release >= 902 => {
                    let text = &comm.settings.algorithm.as_bytes();
                    info.write_bytes(0, length);
                    info.copy_from(text.as_ptr(), text.len().min(length - 1));
                }
                _ => return Err(failure(PARA, format!("there is no setting {which} of {length} bytes"))),
            }
        }
        Ok(())
    }
}

/// The first `HcclCommConfigCapability` that the library lacks.
#[unsafe(no_mangle)]
extern "C" fn sim_HcclGetCommConfigCapability() -> u32 {
    match MACHINE.release {
        ..900 => 11,
        _ if is_950() => 10,
        _ => 12,
    }
}

#[unsafe(no_mangle)]
extern "C" fn sim_HcclGetErrorString(code: u32) -> *const c_char {
    const TEXTS: [&CStr; 25] = [
        c"success",
        c"bad parameter",
        c"null pointer",
        c"a memory operation failed",
        c"internal error",
        c"not supported",
        c"not found",
        c"not available",
        c"a system call failed",
        c"timed out",
        c"a file could not be opened",
        c"no TCP connection",
        c"no RoCE connection",
        c"a TCP transfer failed",
        c"a RoCE transfer failed",
        c"a runtime call failed",
        c"a driver call failed",
        c"a profiler call failed",
        c"a CCE call failed",
        c"a network call failed",
        c"try again",
        c"a peer's completion reports an error",
        c"the communicator is suspended",
        c"the operator cannot be retried",
        c"out of memory",
    ];
    TEXTS.get(code as usize).unwrap_or(&c"unknown error").as_ptr()
}
