//! Making a context current, and putting back the one that the thread had.

use super::Context;
use crate::error::{take_vendor_text, warn};
use crate::{Error, Result};
use std::ptr;

const NO_CONTEXT: i32 = acl_sys::ACL_ERROR_RT_CONTEXT_NULL as _;

/// Puts a context back when dropped. Null is for none, since a thread cannot be unbound.
pub struct Restore(pub(super) acl_sys::aclrtContext);

impl Drop for Restore {
    #[inline(always)]
    fn drop(&mut self) {
        #[cold]
        fn put_back(context: acl_sys::aclrtContext) {
            // SAFETY: the vendor checks a context handle, and refuses one that was destroyed meanwhile.
            if !matches!(unsafe { acl_sys::aclrtSetCurrentContext(context) }, Ok(0)) {
                take_vendor_text();
            }
        }
        if !self.0.is_null() {
            put_back(self.0);
        }
    }
}

/// The thread's context, or null. Foreign code can change it at any time, so it is never cached.
#[inline(always)]
pub(super) fn current() -> Result<acl_sys::aclrtContext> {
    let mut context = ptr::null_mut();
    // SAFETY: the pointer is valid.
    let status = unsafe { acl_sys::aclrtGetCurrentContext(&mut context) }?;
    match status {
        0 => Ok(context),
        NO_CONTEXT => Ok(ptr::null_mut()),
        _ => Error::check("aclrtGetCurrentContext", Ok(status)).map(|()| context),
    }
}

impl Context {
    #[inline(always)]
    pub fn with_current<R>(&self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        let _restore = self.enter()?;
        body().map_err(|error| self.label(error))
    }

    /// Makes the context current until the result is dropped. Unlike a closure, this moves nothing of the caller's.
    #[inline(always)]
    pub fn enter(&self) -> Result<Restore> {
        self.check()?;
        self.enter_from(current().map_err(|error| self.label(error))?)
    }

    /// Like `with_current`, for what must not be left undone, such as a drop or the end of a capture. If the thread's context
    /// cannot be read, that is a warning, and it is not put back.
    pub fn finish<R>(&self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        self.check()?;
        let previous = current().map_err(|error| warn(&self.label(error)));
        let _restore = self.enter_from(previous.unwrap_or(ptr::null_mut()))?;
        body().map_err(|error| self.label(error))
    }

    #[inline(always)]
    fn enter_from(&self, previous: acl_sys::aclrtContext) -> Result<Restore> {
        if previous == self.raw.0 { Ok(Restore(ptr::null_mut())) } else { self.switch_from(previous) }
    }

    /// Like `with_current`, for a caller that has made `current` current.
    #[inline]
    pub fn coming_from<R>(&self, current: &Self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        if ptr::eq(self, current) { body() } else { self.with_current(body) }
    }

    /// Runs a wait for a stream of any context. If that context has failed, the vendor leaves it current.
    pub fn keeping_current(wait: impl FnOnce() -> Result<()>) -> Result<()> {
        let previous = current()?;
        wait().inspect_err(|_| drop(Restore(previous)))
    }

    #[cold]
    fn switch_from(&self, previous: acl_sys::aclrtContext) -> Result<Restore> {
        // SAFETY: the vendor checks a context handle.
        unsafe { call!(aclrtSetCurrentContext(self.raw.0)) }.map_err(|error| self.label(error))?;
        if previous.is_null() {
            // Asking for the missing context left an error behind.
            take_vendor_text();
        }
        Ok(Restore(previous))
    }
}
