//! A device's primary context: making it current, and what its streams share.

use crate::error::take_vendor_text;
use crate::{Error, Result, lock};
use std::ffi::c_void;
use std::ptr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const NO_RANK: usize = usize::MAX;

/// A vendor handle or a device address.
#[derive(Clone, Copy)]
pub struct Handle(pub *mut c_void);

// SAFETY: Rust never reads through it, and the vendor takes its handles from any thread.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

/// Holding this keeps nothing open; that is `Device`'s job.
pub struct Context {
    pub raw: Handle,
    pub index: usize,
    rank: AtomicUsize,
    pub streams_made: AtomicUsize,
    /// Events to record again. A wait that is already queued keeps the record that it was queued for.
    spare_events: Mutex<Vec<Handle>>,
}

/// Puts a context back when dropped. Null is for none, since a thread cannot be unbound.
struct Restore(acl_sys::aclrtContext);

impl Drop for Restore {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: the vendor checks a context handle, and refuses one that was destroyed meanwhile.
        if !self.0.is_null() && !matches!(unsafe { acl_sys::aclrtSetCurrentContext(self.0) }, Ok(0)) {
            take_vendor_text();
        }
    }
}

/// The thread's context, or null. Foreign code can change it at any time, so it is never cached.
#[inline]
fn current() -> Result<acl_sys::aclrtContext> {
    let mut context = ptr::null_mut();
    // SAFETY: the pointer is valid.
    let status = unsafe { acl_sys::aclrtGetCurrentContext(&mut context) }?;
    Ok(if status == 0 { context } else { ptr::null_mut() })
}

impl Context {
    /// Takes one reference on the device.
    pub fn retain(index: usize) -> Result<Self> {
        let previous = Restore(current()?);
        let mut raw = ptr::null_mut();
        // SAFETY: the pointer is valid.
        unsafe {
            call!(aclrtSetDevice(index as i32))?;
            call!(aclrtGetCurrentContext(&mut raw))?;
        }
        if previous.0.is_null() {
            take_vendor_text();
        }
        let (streams_made, spare_events) = Default::default();
        Ok(Self { raw: Handle(raw), index, rank: NO_RANK.into(), streams_made, spare_events })
    }

    /// Gives the reference back.
    ///
    /// # Safety
    ///
    /// It must be called once, with the context current, and nothing of the context may be used afterwards.
    pub unsafe fn release(&self) -> Result<()> {
        // SAFETY: the events are ours and unused, and they go while their device is open.
        unsafe {
            lock(&self.spare_events).drain(..).try_for_each(|event| call!(aclrtDestroyEvent(event.0)))?;
            call!(aclrtResetDevice(self.index as i32))
        }
    }

    #[inline]
    pub fn with_current<R>(&self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        let previous = current()?;
        let _restore =
            if previous == self.raw.0 { Restore(ptr::null_mut()) } else { self.switch_from(previous)? };
        body().map_err(|error| self.label(error))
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

    pub fn set_rank(&self, rank: usize) {
        self.rank.store(rank, Relaxed);
    }

    #[cold]
    pub fn label(&self, error: Error) -> Error {
        error.at(Some(self.rank.load(Relaxed)).filter(|rank| *rank != NO_RANK), Some(self.index))
    }

    /// The context must be current.
    pub fn take_event(&self) -> Result<Handle> {
        if let Some(event) = lock(&self.spare_events).pop() {
            return Ok(event);
        }
        let mut event = ptr::null_mut();
        // Of the vendor's three kinds of event, only this one may be recorded again with no reset.
        // SAFETY: the pointer is valid.
        unsafe { call!(aclrtCreateEventExWithFlag(&mut event, acl_sys::ACL_EVENT_SYNC)) }?;
        Ok(Handle(event))
    }

    pub fn return_event(&self, event: Handle) {
        lock(&self.spare_events).push(event);
    }
}
