//! Describes a profile, and starts it.

use super::{Activity, Metrics, Profiler, Session, finish_dropped, non_null, ranges};
use crate::device::Handle;
use crate::{Device, Error, Result};
use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::{fs, ptr};

/// What to profile, from [`Profiler::builder`].
#[derive(Clone, Debug)]
#[must_use = "nothing is collected until `start` is called"]
pub struct ProfilerBuilder {
    pub(super) dir: PathBuf,
    pub(super) devices: Vec<Device>,
    pub(super) activities: Vec<Activity>,
    pub(super) metrics: Option<Metrics>,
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
