//! Events.

use crate::stream::{Fence, Timeline};
use crate::{Device, Result};
use std::fmt;
use std::sync::Arc;

/// A point in a stream's work, from [`Stream::record`](crate::Stream::record).
///
/// It is recorded once and never changes. It may outlive its stream. Reaching it does not show that the work
/// before it succeeded: the stream's own `synchronize` does.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```ignore")]
/// let device = acl::Device::new(0)?;
/// let (first, second) = (device.stream()?, device.stream()?);
/// let _zeros = first.zeros::<f32>(1 << 20)?;
/// let zeroed = first.record()?;
/// second.wait(&zeroed)?;
/// second.synchronize()?;
/// assert!(zeroed.is_complete()?);
/// # Ok::<(), acl::Error>(())
/// ```
#[derive(Clone)]
pub struct Event {
    // The fence goes first, so that its event is back in the pool when the device closes.
    pub(crate) fence: Arc<Fence>,
    pub(crate) timeline: Arc<Timeline>,
    pub(crate) device: Device,
}

impl Event {
    /// Waits on the host until the stream has reached this point.
    #[doc(alias = "aclrtSynchronizeEvent")]
    pub fn synchronize(&self) -> Result<()> {
        self.device.with_current(|| self.timeline.reach(&self.fence, true).map(|_| self.device.reclaim()))
    }

    /// Whether the stream has reached this point.
    #[doc(alias = "aclrtQueryEventStatus")]
    pub fn is_complete(&self) -> Result<bool> {
        self.device.with_current(|| self.timeline.reach(&self.fence, false))
    }

    /// The device of its stream.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The `aclrtEvent`, which is valid while this handle lives. Do not record it again.
    pub fn as_raw(&self) -> acl_sys::aclrtEvent {
        self.fence.event.0
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Event").field("device", &self.device.index()).field("raw", &self.as_raw()).finish()
    }
}
