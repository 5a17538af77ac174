//! A vendor's pointer that may cross threads.

use crate::{Error, Result};
use std::ffi::c_void;

/// A vendor handle or a device address.
#[derive(Clone, Copy)]
pub struct Handle(pub *mut c_void);

// SAFETY: it is only a number here, and the vendor takes its handles from any thread.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

impl Handle {
    /// Another library's `what`.
    pub fn borrowed(raw: *mut c_void, what: &str) -> Result<Self> {
        if raw.is_null() {
            return Err(Error::invalid(format!("cannot borrow the {what}: its handle is null")));
        }
        Ok(Self(raw))
    }
}
