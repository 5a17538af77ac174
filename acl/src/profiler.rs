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

mod options;
mod ranges;

pub use options::{Activity, Metrics};
pub use ranges::{Range, mark, range};

use crate::device::Handle;
use crate::error::warn;
use crate::process::{self, Mode};
use crate::sync::Mutex;
use crate::{Device, Error, ErrorKind, Result, lock};
use ranges::Recording;
use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::{fmt, fs, ptr};

/// What to profile, from [`Profiler::builder`].
#[derive(Clone, Debug)]
#[must_use = "nothing is collected until `start` is called"]
pub struct ProfilerBuilder {
    dir: PathBuf,
    devices: Vec<Device>,
    activities: Vec<Activity>,
    metrics: Option<Metrics>,
}

impl ProfilerBuilder {
    /// Adds a device. At least one is needed.
    pub fn device(mut self, device: &Device) -> Self {
        if self.devices.iter().all(|added| added.index() != device.index()) {
            self.devices.push(device.clone());
        }
        self
    }

    /// Chooses what to collect, in place of the default: ACL calls, tasks, communication and ranges.
    pub fn collect(mut self, activities: impl IntoIterator<Item = Activity>) -> Self {
        self.activities = activities.into_iter().collect();
        self
    }

    /// Also collects a group of the AI cores' counters for each task.
    pub fn metrics(mut self, metrics: Metrics) -> Self {
        self.metrics = Some(metrics);
        self
    }

    /// Creates the directory if it is missing, and starts collecting. A process has one profiler at a time.
    #[doc(alias = "aclprofInit", alias = "aclprofStart")]
    pub fn start(&self) -> Result<Profiler> {
        self.try_start().map_err(|error| error.prefixed(format_args!("cannot profile into {:?}", self.dir)))
    }

    fn try_start(&self) -> Result<Profiler> {
        let device = self
            .devices
            .first()
            .ok_or_else(|| Error::invalid("there is no device; add one with `.device(..)`".into()))?;
        let for_metrics = self.metrics.map_or(0, |_| acl_sys::ACL_PROF_AICORE_METRICS.into());
        let switches = self.activities.iter().fold(for_metrics, |all, activity| all | activity.switch());
        if switches == 0 {
            return Err(Error::invalid("there is nothing to collect".into()));
        }
        let dir = checked_dir(&self.dir)?;
        let text =
            CString::new(dir.as_os_str().as_bytes()).map_err(|error| Error::invalid(error.to_string()))?;
        self.devices.iter().try_for_each(|device| device.context().check())?;
        finish_dropped();
        device.with_current(|| {
            // SAFETY: the path is a C string of that length.
            unsafe { call!(aclprofInit(text.as_ptr(), text.count_bytes())) }.map_err(explain_init)?;
            // From here on an early return undoes what was done.
            let mut profiler = Profiler { dir, session: None };
            let devices = self.devices.clone();
            let session = profiler.session.insert(Session { devices, config: None, is_started: false });
            fs::create_dir_all(&profiler.dir).map_err(|error| Error::invalid(error.to_string()))?;
            let config = session.config.insert(self.create_config(switches)?);
            // SAFETY: the configuration is alive.
            unsafe { call!(aclprofStart(config.0.cast())) }?;
            session.is_started = true;
            if self.activities.contains(&Activity::Ranges) {
                ranges::begin(device)?;
            }
            Ok(profiler)
        })
    }

    fn create_config(&self, switches: u64) -> Result<Handle> {
        let mut indices: Vec<_> = self.devices.iter().map(|device| device.index() as u32).collect();
        let (count, metrics) =
            (indices.len() as u32, self.metrics.map_or(acl_sys::ACL_AICORE_NONE, Metrics::raw));
        // SAFETY: the list has `count` entries, and the events must be null.
        let config = unsafe {
            acl_sys::aclprofCreateConfig(indices.as_mut_ptr(), count, metrics, ptr::null(), switches)
        }?;
        non_null("aclprofCreateConfig", config.cast())
    }
}

/// For a call that fails by returning null.
fn non_null(function: &str, handle: *mut std::ffi::c_void) -> Result<Handle> {
    if !handle.is_null() {
        return Ok(Handle(handle));
    }
    let said = crate::error::take_vendor_text().map(|text| format!("\n  CANN says: {text}"));
    Err(Error::new(ErrorKind::Other, format!("{function} failed{}", said.unwrap_or_default())))
}

/// The vendor's rules for the absolute path, whose breach it reports only as an invalid file.
fn checked_dir(dir: &Path) -> Result<PathBuf> {
    let dir = path::absolute(dir).map_err(|error| Error::invalid(error.to_string()))?;
    let text = dir.to_string_lossy();
    if let Some(character) = text.chars().find(|c| c.is_ascii_control() || "\"'\\%<>|&$;`".contains(*c)) {
        return Err(Error::invalid(format!(
            "the profiler takes no {character:?} in a path, and {dir:?} has one"
        )));
    }
    if dir.as_os_str().len() >= 4096 {
        return Err(Error::invalid("the path is longer than 4095 bytes".into()));
    }
    Ok(dir)
}

fn explain_init(error: Error) -> Error {
    match error.code() {
        Some(acl_sys::ACL_ERROR_REPEAT_INITIALIZE) => error.prefixed("this process already has a profiler"),
        Some(acl_sys::ACL_ERROR_PROF_ALREADY_RUN) => {
            error.prefixed("msprof or aclInit's configuration is profiling this process")
        }
        _ => error,
    }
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
