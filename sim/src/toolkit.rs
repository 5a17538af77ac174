//! Lays the toolkit directory out in the user's cache.

use crate::options::release_number;
use crate::scratch::{self, Scratch};
use crate::{Release, ShmemRelease, context, forwarders};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Each file's place in the directory, and its bytes.
pub const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Another name for `bisheng`.
const LINKER: &str = "bin/ld.lld";

/// Tells `ascend-build` that this toolkit's kernels are not CANN's.
const STAND_IN: &str = "lib64/stand-in.txt";

/// The same build and releases always give the same path, so cargo does not rebuild kernels between runs.
pub fn lay_out(release: Release, shmem: ShmemRelease) -> io::Result<PathBuf> {
    let cache = cache()?;
    scratch::sweep(&cache);
    let root = cache.join(format!("sim-{}-{release}-{shmem}", env!("ASCEND_SIM_BUILD")));
    if is_whole(&root, release) {
        return Ok(root);
    }
    let scratch = fs::create_dir_all(&cache).and_then(|()| Scratch::new(&cache));
    let scratch =
        scratch.map_err(context(format_args!("write to {} (XDG_CACHE_HOME moves it)", cache.display())))?;
    let new = scratch.path().join("new");
    write(&new, release, shmem).map_err(context("lay out the simulator"))?;
    // A rename is atomic, and fails if another process was first or if a damaged copy is in the way.
    if fs::rename(&new, &root).is_err() && !is_whole(&root, release) {
        let _ = fs::rename(&root, scratch.path().join("damaged"));
        if let Err(error) = fs::rename(&new, &root)
            && !is_whole(&root, release)
        {
            return Err(context(format_args!("replace {}", root.display()))(error));
        }
    }
    Ok(root)
}

fn cache() -> io::Result<PathBuf> {
    let absolute = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let base = absolute("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let base = base.filter(|base| base.is_absolute() && env::join_paths([base]).is_ok());
    let problem = "the simulator needs a cache directory: set XDG_CACHE_HOME to an absolute path with no ':'";
    base.map(|base| base.join("cargo-ascend")).ok_or_else(|| io::Error::other(problem))
}

fn is_whole(root: &Path, release: Release) -> bool {
    FILES
        .iter()
        .map(|(name, _)| *name)
        .chain([LINKER, STAND_IN])
        .map(String::from)
        .chain(forwarders::files(release))
        .all(|name| root.join(name).is_file())
}

fn write(root: &Path, release: Release, shmem: ShmemRelease) -> io::Result<()> {
    for (name, bytes) in FILES {
        let chosen = match name.rsplit('/').next() {
            Some("acl_release.h") => format!("#define ASCEND_CANN_RELEASE {}\n", release_number(release)),
            Some("shmem_release.h") => format!("#define ASCEND_SHMEM_RELEASE {}\n", release_number(shmem)),
            _ => String::new(),
        };
        let file = root.join(name);
        fs::create_dir_all(file.parent().unwrap_or(root))?;
        fs::write(&file, [chosen.as_bytes(), bytes].concat())?;
    }
    fs::create_dir_all(root.join("share/info/runtime"))?;
    fs::write(root.join("share/info/runtime/version.info"), format!("Version={release}.0\n"))?;
    fs::write(root.join(STAND_IN), "simulator\n")?;
    // Builds tell SHMEM's releases apart by these.
    fs::create_dir_all(root.join("shmem/src/device"))?;
    if release_number(shmem) >= 105 {
        fs::create_dir_all(root.join("shmem/src/device_simt"))?;
    }
    fs::set_permissions(root.join("bin/bisheng"), fs::Permissions::from_mode(0o755))?;
    // SHMEM refuses a directory that others may write to, whatever the umask.
    fs::set_permissions(root.join("lib64"), fs::Permissions::from_mode(0o755))?;
    symlink("bisheng", root.join(LINKER))?;
    forwarders::build(root, FILES.iter().map(|(name, _)| *name), release, shmem)
}
