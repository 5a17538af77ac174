//! The directory of a new project, which is put back as it was unless the project is finished.

use anyhow::{Context, Result, bail};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, mem};

pub struct Site {
    dir: PathBuf,
    /// The directories that were not there, outermost first.
    made: Vec<PathBuf>,
    /// The manifests above, with their bytes. Cargo adds the project to a workspace's.
    manifests: Vec<(PathBuf, Vec<u8>)>,
    is_ours: bool,
}

impl Site {
    /// Takes an empty directory, or makes one.
    pub fn claim(path: &Path) -> Result<Self> {
        let mut site = Self { dir: PathBuf::new(), made: Vec::new(), manifests: Vec::new(), is_ours: false };
        for part in path.components() {
            site.dir.push(part);
            match fs::create_dir(&site.dir) {
                Ok(()) => site.made.push(site.dir.clone()),
                Err(_) if site.dir.is_dir() => {}
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    bail!("{} is not a directory", site.dir.display())
                }
                Err(error) => return Err(error).context(format!("cannot create {}", site.dir.display())),
            }
        }
        let unreadable = || format!("cannot read {}", path.display());
        site.dir = site.dir.canonicalize().with_context(unreadable)?;
        if fs::read_dir(&site.dir).with_context(unreadable)?.next().is_some() {
            bail!("{} already has files; name a new or an empty directory", path.display());
        }
        let above = site.dir.ancestors().map(|dir| dir.join("Cargo.toml"));
        site.manifests = above.filter_map(|file| fs::read(&file).ok().map(|bytes| (file, bytes))).collect();
        site.is_ours = true;
        Ok(site)
    }

    /// An absolute path with no links.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let file = self.dir.join(name);
        let written =
            fs::create_dir_all(file.parent().unwrap_or(&self.dir)).and_then(|()| fs::write(&file, text));
        written.with_context(|| format!("cannot write {}", file.display()))
    }

    pub fn keep(self) {
        mem::forget(self);
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        if self.is_ours {
            for entry in fs::read_dir(&self.dir).into_iter().flatten().flatten() {
                _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
            }
        }
        self.made.iter().rev().for_each(|dir| _ = fs::remove_dir(dir));
        for (file, bytes) in &self.manifests {
            if fs::read(file).is_ok_and(|now| now != *bytes) {
                _ = fs::write(file, bytes);
            }
        }
    }
}
