//! Which file a symbol came from.

use std::ffi::{CStr, OsStr, c_void};
use std::mem;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// The library of the vendor's that `address` lies in.
#[allow(clippy::not_unsafe_ptr_arg_deref, reason = "the address is only compared")]
pub fn file_holding(address: *const c_void) -> Option<PathBuf> {
    // SAFETY: the struct is of pointers, which may be null. The call leaves the file's name null, or makes it a C
    // string that lives as long as the library, and the vendor's libraries are never unloaded.
    unsafe {
        let mut found: libc::Dl_info = mem::zeroed();
        libc::dladdr(address, &mut found);
        (!found.dli_fname.is_null())
            .then(|| OsStr::from_bytes(CStr::from_ptr(found.dli_fname).to_bytes()).into())
    }
}

/// Since CANN 9.1 a lookup through `libhccl.so` finds a stub that returns -1 for a function that the release lacks.
pub(super) fn is_stub(address: *const c_void) -> bool {
    file_holding(address).is_some_and(|file| file.ends_with("libhccl_compat.so"))
}
