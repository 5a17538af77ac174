//! Tells the usual faults of a machine apart, for the crates' errors and for `cargo ascend doctor`.
//!
//! Nothing here loads a library or opens a device: it reads variables, directories and the vendor's error text.

pub mod driver;
pub mod library_path;
mod status;
pub mod toolkit;
mod visible;

pub use status::{host_port_taken, of_status};
pub use visible::visible_devices;

use ascend_build::Toolkit;
use ascend_build::text::shown;
use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

/// What is wrong, and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    /// Stable, and listed in the manual's page on errors.
    pub id: &'static str,
    /// Whole sentences.
    pub problem: String,
    /// The same.
    pub cure: String,
    /// Otherwise it does no harm as things stand.
    pub is_fault: bool,
}

impl Diagnosis {
    /// A fault.
    pub fn new(id: &'static str, problem: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { id, problem: problem.into(), cure: cure.into(), is_fault: true }
    }

    fn harmless(self) -> Self {
        Self { is_fault: false, ..self }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.problem, self.cure)
    }
}

/// Why `library` did not load. `cause` is the dynamic linker's words.
pub(super) fn of_load(library: &Path, cause: &str) -> Option<Diagnosis> {
    let toolkit = Toolkit::find().ok();
    if is_denied(library, libc::R_OK) {
        return Some(toolkit::unreadable(library));
    }
    // The file itself is damaged or for another CPU, which no variable cures.
    if cause.starts_with(&*library.to_string_lossy()) && !cause.contains("symbol") {
        return None;
    }
    let driver = cause.contains(driver::HAL).then(driver::library_fault).flatten();
    driver
        .or_else(|| library_path::stubs().filter(|stubs| stubs.is_fault))
        .or_else(|| library_path::copies(toolkit.as_ref()?).filter(|copies| copies.is_fault))
        .or_else(|| toolkit::not_sourced(toolkit.as_ref()?))
}

/// A variable that is set and not empty.
fn path_in(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// A file of the system. `place` is relative to `/`, for which `ASCEND_DIAGNOSIS_ROOT` may name another directory.
fn system(place: &str) -> PathBuf {
    path_in("ASCEND_DIAGNOSIS_ROOT").unwrap_or("/".into()).join(place)
}

/// The value in a file of `key=value` lines, as the vendor's installers write.
pub fn recorded(file: &Path, key: &str) -> Option<String> {
    // Reading a pipe would block.
    let is_small = fs::metadata(file).is_ok_and(|file| file.is_file() && file.len() < 1 << 20);
    let text = is_small.then(|| fs::read(file).ok())??;
    let text = String::from_utf8_lossy(&text);
    let mut pairs = text.lines().filter_map(|line| line.split_once('='));
    let value = pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key))?.1.trim();
    (!value.is_empty()).then(|| value.into())
}

/// The kernel's own answer, which counts groups, capabilities and a container's rules for devices.
fn is_denied(path: &Path, mode: i32) -> bool {
    let Ok(path) = CString::new(path.as_os_str().as_bytes()) else { return false };
    // SAFETY: the path is a C string.
    let is_refused = unsafe { libc::access(path.as_ptr(), mode) } != 0;
    is_refused && io::Error::last_os_error().kind() == io::ErrorKind::PermissionDenied
}

fn listed<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> String {
    Vec::from_iter(paths.into_iter().map(|path| shown(path.as_ref()))).join(", ")
}
