//! A context that outlives its last handle.

use super::{Context, Device, all_on};
use crate::Result;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

/// For a library that is still up in a context. If the last handle goes meanwhile, that waits for the queued work as ever,
/// but the context is never given back.
#[allow(missing_debug_implementations)]
pub struct Anchor(Arc<Context>);

impl Anchor {
    /// It keeps no handle.
    pub fn new(device: &Device) -> Self {
        device.context().anchors.fetch_add(1, SeqCst);
        Self(device.context().clone())
    }

    /// As [`Device::with_current`].
    pub fn with_current<R>(&self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        self.0.with_current(body)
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
}

impl Drop for Anchor {
    fn drop(&mut self) {
        self.0.anchors.fetch_sub(1, SeqCst);
    }
}
