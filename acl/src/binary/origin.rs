//! Refuses device code that was built for another chip, or with another kind of toolkit.

use crate::{Device, Error, ErrorKind, Result};
use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{fmt, mem};

/// `mark` is what `ascend_build` recorded of `subject`.
pub(crate) fn check_origin(mark: &str, device: &Device, subject: impl fmt::Display) -> Result<()> {
    // The runtime that is loaded need not be the one that the variables name.
    let address = acl_sys::address_in_runtime()?;
    // SAFETY: the struct is of pointers, which may be null. The call leaves the file's name null, or makes it a C
    // string that lives as long as the library, which is never unloaded.
    let file = unsafe {
        let mut found: libc::Dl_info = mem::zeroed();
        libc::dladdr(address, &mut found);
        if found.dli_fname.is_null() { c"" } else { CStr::from_ptr(found.dli_fname) }
    };
    let lib_dir = Path::new(OsStr::from_bytes(file.to_bytes())).parent();
    let shmem_dir = acl_sys::loader::shmem::loaded_dir();
    match lib_dir.and_then(|dir| ascend_build::origin::refusal(mark, device.name(), dir, shmem_dir)) {
        Some(problem) => Err(Error::new(ErrorKind::Unsupported, format!("{subject} {problem}"))),
        None => Ok(()),
    }
}
