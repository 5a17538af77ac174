//! A context that outlives its last handle.

use super::{Context, Device, Origin, all_on};
use crate::Result;
use crate::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::Arc;

/// For a library that is still up in a context. If the last handle goes meanwhile, that waits for the queued work as ever,
/// but the context is never given back.
#[allow(missing_debug_implementations)]
pub struct Anchor(Arc<Context>, AtomicBool);

impl Anchor {
    /// It keeps no handle.
    pub fn new(device: &Device) -> Self {
        device.context().anchors.fetch_add(1, SeqCst);
        Self(device.context().clone(), AtomicBool::new(true))
    }

    /// As [`Device::with_current`].
    pub fn with_current<R>(&self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        self.0.with_current(body)
    }

    /// Whether the crate made `device`'s context beside the card's primary one.
    pub fn is_secondary(device: &Device) -> bool {
        device.context().origin == Origin::Created
    }

    /// Whether `device` is a handle to it.
    #[inline]
    pub fn is(&self, device: &Device) -> bool {
        Arc::ptr_eq(&self.0, device.context())
    }

    /// A handle, if one is left.
    pub fn device(&self) -> Option<Device> {
        all_on(self.0.index).into_iter().find(|device| self.is(device))
    }

    /// Gives the reason if the context may have work whose end cannot be seen.
    pub fn check(&self) -> Result<()> {
        self.0.check_not_stranded()
    }

    /// Lets the context close with its last handle again, as a drop does.
    pub fn lift(&self) {
        self.0.anchors.fetch_sub(self.1.swap(false, SeqCst).into(), SeqCst);
    }
}

impl Drop for Anchor {
    fn drop(&mut self) {
        self.lift();
    }
}

impl Context {
    pub fn is_anchored(&self) -> bool {
        self.anchors.load(SeqCst) > 0
    }
}
