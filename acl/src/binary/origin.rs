//! Refuses device code that was built for another chip, or with another kind of toolkit.

use crate::{Device, Error, ErrorKind, Result};
use std::fmt;
use std::path::Path;

/// `mark` is what `ascend_build` recorded of `subject`.
pub(crate) fn check_origin(mark: &str, device: &Device, subject: impl fmt::Display) -> Result<()> {
    // The runtime that is loaded need not be the one that the variables name.
    let runtime = acl_sys::loader::file_holding(acl_sys::address_in_runtime()?);
    let lib_dir = runtime.as_deref().and_then(Path::parent);
    let shmem_dir = acl_sys::loader::shmem::loaded_dir();
    match lib_dir.and_then(|dir| ascend_build::origin::refusal(mark, device.name(), dir, shmem_dir)) {
        Some(problem) => Err(Error::new(ErrorKind::Unsupported, format!("{subject} {problem}"))),
        None => Ok(()),
    }
}
