//! A private temporary directory. If its process is killed, the next one to make such a directory removes it.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use tempfile::TempDir;

#[derive(Debug)]
pub struct Directory {
    directory: TempDir,
    /// The kernel releases it however the process ends.
    _lock: Option<File>,
}

impl Directory {
    pub fn new(parent: &Path) -> io::Result<Self> {
        // Hosts that share the parent do not see each other's locks.
        let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
        let prefix = format!("ascend-ranks-{}-", boot.split('-').next().unwrap_or_default());
        let private = fs::Permissions::from_mode(0o700);
        let directory = tempfile::Builder::new().prefix(&prefix).permissions(private).tempdir_in(parent)?;
        let (lock, owner) = (lock(directory.path()), directory.path().metadata()?.uid());
        for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
            let is_alike = entry.file_name().to_string_lossy().starts_with(&prefix)
                && entry.metadata().is_ok_and(|it| it.is_dir() && it.uid() == owner);
            if is_alike {
                remove_if_abandoned(&entry.path());
            }
        }
        Ok(Self { directory, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }
}

fn lock(directory: &Path) -> Option<File> {
    // SAFETY: the call takes no pointer.
    File::open(directory)
        .ok()
        .filter(|file| unsafe { libc::flock(file.as_raw_fd(), libc::LOCK_EX | libc::LOCK_NB) } == 0)
}

/// An empty one may be so new that it is not locked yet.
fn remove_if_abandoned(directory: &Path) {
    if fs::read_dir(directory).is_ok_and(|mut files| files.next().is_some()) && lock(directory).is_some() {
        let _ = fs::remove_dir_all(directory);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_dead_process_left_is_removed() {
        let parent = TempDir::new().unwrap();
        let [live, dead] = [(); 2].map(|()| Directory::new(parent.path()).unwrap());
        let other = parent.path().join("ascend-ranks-of-another-host");
        fs::create_dir(&other).unwrap();
        let files = [live.path(), dead.path(), &other].map(|directory| directory.join("hccl.json"));
        files.iter().for_each(|file| fs::write(file, "{}").unwrap());
        // As when the process is killed: the lock goes, and the directory stays.
        let Directory { directory, _lock: Some(lock) } = dead else { panic!("it has no lock") };
        // SAFETY: the call takes no pointer. Closing would not do while another test's child has the descriptor.
        unsafe { libc::flock(lock.as_raw_fd(), libc::LOCK_UN) };
        Directory::new(parent.path()).unwrap();
        assert_eq!(files.map(|file| file.exists()), [true, false, true]);
        assert!(!directory.path().exists());
    }
}
