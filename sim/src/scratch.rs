//! Directories in the cache that are being filled, and that a killed process leaves behind.

use rustix::fs::{FlockOperation, flock};
use std::fs::{self, File};
use std::io;
use std::path::Path;
use tempfile::TempDir;

/// Hosts that share a home directory do not see each other's locks, so each sweeps only its own.
fn prefix() -> String {
    let host = fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default();
    format!("partial-{}+", host.trim().replace('/', "_"))
}

/// A directory that is removed when this is dropped, or else by a later [`sweep`].
pub struct Scratch {
    dir: TempDir,
    /// A shared lock on the cache, which the kernel releases however the process ends.
    _in_use: File,
}

impl Scratch {
    pub fn new(cache: &Path) -> io::Result<Self> {
        let in_use = File::open(cache)?;
        // On a file system without locks, nothing is swept either.
        let _ = flock(&in_use, FlockOperation::LockShared);
        Ok(Self { dir: TempDir::with_prefix_in(prefix(), cache)?, _in_use: in_use })
    }

    pub fn path(&self) -> &Path {
        self.dir.path()
    }
}

/// Removes what killed processes left, unless a live one is at work.
pub fn sweep(cache: &Path) {
    let Ok(lock) = File::open(cache) else { return };
    if flock(&lock, FlockOperation::NonBlockingLockExclusive).is_ok() {
        let (entries, prefix) = (fs::read_dir(cache).into_iter().flatten().flatten(), prefix());
        for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
