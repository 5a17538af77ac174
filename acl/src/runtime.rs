//! Initialising and finalising ACL.

use crate::error::{take_vendor_text, warn};
use crate::{Error, Result, lock};
use std::ptr;
use std::sync::{Arc, Mutex, Weak};

/// Keeps ACL initialised.
///
/// Every [`Device`](crate::Device) holds one, so most programs never name this. Hold one yourself to keep
/// ACL up between devices. If another library initialised ACL first, this shares it and leaves it up.
#[derive(Clone, Debug)]
pub struct Runtime {
    _reference: Arc<Reference>,
}

/// One of ACL's own references.
#[derive(Debug)]
struct Reference;

impl Runtime {
    /// Loads the runtime library and initialises it, unless that is done.
    #[doc(alias = "aclInit")]
    pub fn new() -> Result<Self> {
        static CURRENT: Mutex<Weak<Reference>> = Mutex::new(Weak::new());
        let mut current = lock(&CURRENT);
        if let Some(_reference) = current.upgrade() {
            return Ok(Self { _reference });
        }
        // Refuses a release that could not give the reference back.
        acl_sys::Release::loaded()?;
        // SAFETY: null means no configuration file.
        match unsafe { acl_sys::aclInit(ptr::null()) } {
            // This "error" takes a reference too.
            Ok(acl_sys::ACL_ERROR_REPEAT_INITIALIZE) => drop(take_vendor_text()),
            status => Error::check("aclInit", status)?,
        }
        let _reference = Arc::new(Reference);
        *current = Arc::downgrade(&_reference);
        Ok(Self { _reference })
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        // SAFETY: this gives back the reference that `new` took. The count's pointer may be null.
        unsafe { call!(aclFinalizeReference(ptr::null_mut())) }.unwrap_or_else(|error| warn(&error));
    }
}
