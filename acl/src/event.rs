//! Events.

use crate::device::Handle;
use crate::process::{self, Mode};
use crate::stream::{Fence, Timeline};
use crate::{Device, Error, ErrorKind, Result, Stream, graph};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// A point in a stream's work, from [`Stream::record`].
///
/// It is recorded once and never changes. It may outlive its stream, and it can be `.await`ed.
///
/// A wait for it returns a failure of the work before it, as far as the vendor tells. It tells only once the stream
/// is idle, so if later work is queued there, the stream's own `synchronize` has the last word.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let start = stream.record_timed()?;
/// let _zeros = stream.zeros::<f32>(1 << 20)?;
/// let end = stream.record_timed()?;
/// println!("zeroed in {:?}", end.elapsed_since(&start)?);
/// assert!(end.is_complete()?);
/// # Ok::<(), acl::Error>(())
/// ```
#[derive(Clone)]
pub struct Event {
    // This goes first, so that a fence's event is back in the pool when the device closes.
    pub(crate) point: Recorded,
    device: Device,
}

#[derive(Clone)]
pub(crate) enum Recorded {
    OnStream(Arc<Fence>, Arc<Timeline>),
    InCapture(graph::Mark),
    Borrowed(Handle),
}

impl Recorded {
    /// The event's device must be open.
    pub fn is_reached(&self) -> Result<bool> {
        match self {
            Self::OnStream(fence, timeline) => timeline.has_reached(fence),
            // SAFETY: its borrower vouched for it.
            Self::Borrowed(event) => unsafe { event.query_event() },
            Self::InCapture(_) => Err(only_in_capture()),
        }
    }
}

pub(crate) fn only_in_capture() -> Error {
    let problem =
        "an event that was recorded during a capture can only be waited for by a stream in that capture";
    Error::new(ErrorKind::NotAllowed, problem)
}

impl Event {
    /// Borrows another library's event, to wait for it or query it. The crate learns nothing about buffers from it.
    ///
    /// # Safety
    ///
    /// `raw` is null, which is an error, or a live event of `device` that has been recorded, for as long as the result and its clones live.
    pub unsafe fn from_raw(device: &Device, raw: acl_sys::aclrtEvent) -> Result<Self> {
        Ok(Self { point: Recorded::Borrowed(Handle::borrowed(raw, "event")?), device: device.clone() })
    }

    /// Waits on the host until the stream has reached this point.
    #[doc(alias = "aclrtSynchronizeEvent")]
    pub fn synchronize(&self) -> Result<()> {
        self.wait_on_host(None)
    }

    /// Like [`synchronize`](Self::synchronize), but gives up with [`ErrorKind::Timeout`], and may be tried again.
    /// `limit` is rounded up to milliseconds, from 1 ms to 24 days.
    #[doc(alias = "aclrtSynchronizeEventWithTimeout")]
    pub fn synchronize_timeout(&self, limit: Duration) -> Result<()> {
        self.wait_on_host(Some(limit))
    }

    fn wait_on_host(&self, limit: Option<Duration>) -> Result<()> {
        span!("synchronize_event");
        self.device.with_current(|| {
            match &self.point {
                Recorded::OnStream(fence, timeline) => {
                    let outcome = timeline.reach(fence, limit);
                    timeline.note_deadline(&outcome);
                    outcome
                }
                // SAFETY: its borrower vouched for it.
                Recorded::Borrowed(event) => unsafe { event.wait_for_event(limit) },
                Recorded::InCapture(_) => Err(only_in_capture()),
            }?;
            self.confirm()
        })
    }

    /// Whether the stream has reached this point, without waiting.
    #[doc(alias = "aclrtQueryEventStatus")]
    pub fn is_complete(&self) -> Result<bool> {
        self.device
            .with_current(|| if self.point.is_reached()? { self.confirm().map(|()| true) } else { Ok(false) })
    }

    /// It has been reached.
    fn confirm(&self) -> Result<()> {
        if let Recorded::OnStream(fence, timeline) = &self.point {
            timeline.confirm(fence.count)?;
        }
        self.device.context().reclaim();
        Ok(())
    }

    /// Waits for this event, and gives the device's time since `start`.
    ///
    /// Both come from [`Stream::record_timed`] on one stream, `start` first.
    #[doc(alias = "aclrtEventElapsedTime")]
    pub fn elapsed_since(&self, start: &Event) -> Result<Duration> {
        self.device.with_current(|| {
            let (Some((first, stream)), Some((last, same))) = (start.timed(), self.timed()) else {
                return Err(Error::invalid("only events from `record_timed` have a time".into()));
            };
            if !Arc::ptr_eq(stream, same) {
                return Err(Error::invalid("the two events are of different streams".into()));
            }
            if first.count > last.count {
                return Err(Error::invalid("`start` was recorded after this event".into()));
            }
            self.synchronize()?;
            let mut milliseconds = 0.0;
            // SAFETY: the events are alive, and the pointer is valid.
            unsafe { call!(aclrtEventElapsedTime(&mut milliseconds, first.event.0, last.event.0)) }?;
            Ok(Duration::try_from_secs_f64(f64::from(milliseconds) / 1000.0).unwrap_or_default())
        })
    }

    fn timed(&self) -> Option<(&Fence, &Arc<Timeline>)> {
        match &self.point {
            Recorded::OnStream(fence, timeline) if fence.is_timed => Some((fence, timeline)),
            _ => None,
        }
    }

    /// The device of its stream.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The `aclrtEvent`, which is valid while this handle lives. Do not record it again. It is null for an event
    /// of a capture.
    pub fn as_raw(&self) -> acl_sys::aclrtEvent {
        match &self.point {
            Recorded::OnStream(fence, _) => fence.event.0,
            Recorded::Borrowed(event) => event.0,
            Recorded::InCapture(_) => std::ptr::null_mut(),
        }
    }
}

impl Stream {
    /// Marks the end of the work queued so far.
    #[doc(alias = "aclrtRecordEvent")]
    pub fn record(&self) -> Result<Event> {
        self.record_with(false)
    }

    /// Like [`record`](Self::record), and the device notes the time, for [`Event::elapsed_since`].
    pub fn record_timed(&self) -> Result<Event> {
        self.record_with(true)
    }

    fn record_with(&self, is_timed: bool) -> Result<Event> {
        let point = self.device().with_current(|| {
            if is_timed {
                process::check_not_capturing("timing")?;
            } else if process::mode() == Mode::Capturing {
                return graph::record_event(self).map(Recorded::InCapture);
            }
            // It is an operation of its own, so the counts tell which of two came first, and whether an abort discards it.
            let _lock = self.begin()?.issue_if(true);
            Ok(Recorded::OnStream(self.timeline().record_now(is_timed)?, self.timeline().clone()))
        })?;
        Ok(Event { point, device: self.device().clone() })
    }

    /// Makes later work on this stream wait for `event`, which must be of the same device. The host goes on.
    ///
    /// Buffers need none of this to be used safely. Where you do write a wait, no second one is added.
    #[doc(alias = "aclrtStreamWaitEvent")]
    pub fn wait(&self, event: &Event) -> Result<()> {
        self.device().with_current(|| {
            self.check_device(&event.device, "the event")?;
            if let Recorded::InCapture(mark) = &event.point {
                return graph::wait_for_event(self, mark);
            }
            process::check_not_capturing("a wait for an event from outside the capture")?;
            let mut operation = self.begin()?;
            if let Recorded::OnStream(fence, timeline) = &event.point {
                timeline.check_health("the event's stream")?;
                return operation.wait_for_fence(timeline, fence);
            }
            self.timeline().before_communicating()?;
            // SAFETY: the stream is alive, and the event's borrower vouched for it.
            unsafe { call!(aclrtStreamWaitEvent(self.as_raw(), event.as_raw())) }
        })
    }

    /// Makes later work on this stream wait for all that `other` has been given so far.
    pub fn join(&self, other: &Stream) -> Result<()> {
        self.wait(&other.record()?)
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Event").field("device", &self.device.index()).field("raw", &self.as_raw()).finish()
    }
}
