//! The vendor's profiler, and named ranges and marks on its timeline.
//!
#![cfg_attr(ascend_toolkit, doc = "```")]
#![cfg_attr(not(ascend_toolkit), doc = "```no_run")]
//! use acl::profiler::{self, Metrics, Profiler};
//!
//! # let dir = std::env::temp_dir().join(format!("acl-profile-{}", std::process::id()));
//! let device = acl::Device::new(0)?;
//! let stream = device.stream()?;
//! let profiler = Profiler::builder(&dir).device(&device).metrics(Metrics::PipeUtilization).start()?;
//! {
//!     let _range = profiler::range("clear");
//!     let _zeros = stream.zeros::<f32>(1 << 10)?;
//!     profiler::mark("queued");
//!     stream.synchronize()?;
//! }
//! profiler.stop()?;
//! # std::fs::remove_dir_all(dir).unwrap();
//! # Ok::<(), acl::Error>(())
//! ```
//!
//! The toolkit's `msprof --export=on --output=DIR` turns the directory into tables and a timeline.

mod builder;
mod options;
mod ranges;

pub use builder::ProfilerBuilder;
pub use options::{Activity, Metrics};
pub use ranges::{Range, mark, range};

use crate::device::Handle;
use crate::error::warn;
use crate::process::{self, Mode};
use crate::sync::Mutex;
use crate::{Device, Error, ErrorKind, Result, lock};
use ranges::Recording;
use std::fmt;
use std::path::{Path, PathBuf};

/// For a call that fails by returning null.
fn non_null(function: &str, handle: *mut std::ffi::c_void) -> Result<Handle> {
    if !handle.is_null() {
        return Ok(Handle(handle));
    }
    let said = crate::error::take_vendor_text().map(|text| format!("\n  CANN says: {text}"));
    Err(Error::new(ErrorKind::Other, format!("{function} failed{}", said.unwrap_or_default())))
}

/// The vendor's profiler belongs to the process, so it outlasts a reset, after which there is no context to be in.
fn on_device<R>(device: &Device, body: impl FnOnce() -> Result<R>) -> Result<R> {
    process::check()?;
    if device.context().is_gone() { body() } else { device.with_current(body) }
}

/// The vendor's profiler, from its initialisation on.
struct Session {
    /// Never empty.
    devices: Vec<Device>,
    config: Option<Handle>,
    is_started: bool,
}

impl Session {
    /// Takes every step, and gives the first error. `lost` gets a warning if any range or mark was lost.
    fn finish(self, mut recording: Option<Recording>, lost: &mut Option<Error>) -> Result<()> {
        let config = self.config.map(|config| config.0.cast());
        let finished = on_device(&self.devices[0], || {
            let ended = recording.take().map_or(Ok(()), |recording| recording.end(lost));
            // SAFETY: the configuration is alive until it is destroyed here, and the initialisation is ours.
            let steps = unsafe {
                [
                    ended,
                    config.filter(|_| self.is_started).map_or(Ok(()), |config| call!(aclprofStop(config))),
                    config.map_or(Ok(()), |config| call!(aclprofDestroyConfig(config))),
                    call!(aclprofFinalize()),
                ]
            };
            steps.into_iter().collect()
        });
        // It is still here only if the vendor could not be called.
        std::mem::forget(recording);
        finished.map_err(|error| error.prefixed("cannot stop the profiler"))
    }
}

/// What a dropped profiler has left to do. The lock is held while that is done, so a new one can wait for it.
static DROPPED: Mutex<Option<(Session, Option<Recording>)>> = Mutex::new(None);

fn finish_dropped() {
    let mut dropped = lock(&DROPPED);
    let Some((session, recording)) = dropped.take() else { return };
    // Closing a device waits and may warn, so that too comes after the lock.
    let (_devices, mut lost) = (session.devices.clone(), None);
    let finished = session.finish(recording, &mut lost);
    drop(dropped);
    lost.iter().chain(&finished.err()).for_each(warn);
}

/// Makes the synchronize that follows a host callback wait for the profiler which that dropped.
struct Finisher;

impl Drop for Finisher {
    fn drop(&mut self) {
        finish_dropped();
    }
}

/// A running profiler, which keeps its devices open. The [module](self) has an example.
///
/// Dropping it stops it too, with a warning in place of an error. If a [host callback](crate::Stream::call_on_host)
/// drops it, another thread stops it, and the next synchronize on one of its devices waits for that.
#[must_use = "dropping a profiler stops it"]
pub struct Profiler {
    dir: PathBuf,
    /// `None` once it is stopped.
    session: Option<Session>,
}

impl Profiler {
    /// Starts describing a profile that goes into `dir`. A relative path starts at the working directory.
    pub fn builder(dir: impl AsRef<Path>) -> ProfilerBuilder {
        use Activity::*;
        let activities = vec![AclCalls, Tasks, Communication, Ranges];
        ProfilerBuilder { dir: dir.as_ref().into(), devices: Vec::new(), activities, metrics: None }
    }

    /// The absolute path of the output directory.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Ends the ranges that are still open, stops collecting and writes the data out.
    ///
    /// It does not wait for streams: synchronize those whose work belongs in the profile. It works after a
    /// [reset](Device::force_reset) too. In a host callback it is an error, and the profiler stops as a dropped one does.
    #[doc(alias = "aclprofStop", alias = "aclprofFinalize")]
    pub fn stop(mut self) -> Result<()> {
        process::check()?;
        let mut lost = None;
        let finished =
            self.session.take().map_or(Ok(()), |session| session.finish(ranges::take(), &mut lost));
        lost.iter().for_each(warn);
        finished
    }
}

impl Drop for Profiler {
    fn drop(&mut self) {
        let Some(session) = self.session.take().filter(|_| !process::is_over()) else { return };
        let (devices, recording) = (session.devices.clone(), ranges::take());
        *lock(&DROPPED) = Some((session, recording));
        if process::mode() == Mode::Callback {
            devices.iter().for_each(|device| device.context().retire(Finisher, Default::default()));
        }
        process::tear_down(finish_dropped);
    }
}

impl fmt::Debug for Profiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let devices = self.session.as_ref().map_or(&[][..], |session| &session.devices);
        f.debug_struct("Profiler").field("dir", &self.dir).field("devices", &devices).finish()
    }
}
