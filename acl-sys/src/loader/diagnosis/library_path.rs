//! Which files the dynamic linker takes for the vendor's libraries.

use super::driver::HAL;
use super::{Diagnosis, path_in};
use ascend_build::Toolkit;
use ascend_build::text::shown;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Those that hold state, or that the others open by name.
const LIBRARIES: [&str; 8] = [
    "libacl_rt.so",
    "libascendcl.so",
    "libruntime.so",
    "libhccl.so",
    "libhcomm.so",
    "libnnopbase.so",
    "libopapi.so",
    HAL,
];

/// The directories of `LD_LIBRARY_PATH`. An empty one is the current directory.
pub(super) fn dirs() -> Vec<PathBuf> {
    path_in("LD_LIBRARY_PATH").iter().flat_map(env::split_paths).collect()
}

/// Whether both lead to one file or directory.
pub(super) fn is_same(a: &Path, b: &Path) -> bool {
    let identity = |path| fs::metadata(Path::new(".").join(path)).map(|file| (file.dev(), file.ino())).ok();
    identity(a).is_some_and(|a| Some(a) == identity(b))
}

/// The files of this name that the process has mapped.
pub(super) fn loaded(name: &str) -> Vec<PathBuf> {
    let maps = fs::read("/proc/self/maps").unwrap_or_default();
    let paths = maps.split(|byte| *byte == b'\n').filter_map(|line| {
        let start = line.iter().position(|byte| *byte == b'/')?;
        Some(Path::new(OsStr::from_bytes(&line[start..])))
    });
    let mut files = Vec::from_iter(paths.filter(|path| path.ends_with(name)).map(PathBuf::from));
    files.dedup();
    files
}

/// The files of this name on `LD_LIBRARY_PATH`, in its order.
fn searched(name: &str) -> Vec<PathBuf> {
    dirs().iter().map(|dir| dir.join(name)).filter(|file| file.is_file()).collect()
}

/// The toolkit keeps them in `devlib`, `devlib/linux/ARCH`, `lib64/stub` and `lib64/stub/linux/ARCH`.
pub(super) fn is_stub(file: &Path) -> bool {
    let real = file.canonicalize().unwrap_or(file.into());
    [file, &real].iter().any(|file| {
        let dir = file.parent().unwrap_or(file);
        let is_for_arch = |dir: &Path| dir.ends_with("x86_64") || dir.ends_with("aarch64");
        let dir = dir.ancestors().find(|dir| !is_for_arch(dir) && !dir.ends_with("linux")).unwrap_or(dir);
        ["devlib", "stub", "stubs"].iter().any(|name| dir.ends_with(name))
    })
}

pub(super) const STUB_CURE: &str = "Take `devlib` and `stub` directories out of LD_LIBRARY_PATH and the program's run \
    path: they are only for linking. set_env.sh adds `devlib` when it finds no driver, so source it in a new shell \
    once the driver is there.";

/// Link-time stubs are loaded, or are on the path. They do no harm behind the real libraries.
pub fn stubs() -> Option<Diagnosis> {
    let diagnosis = |file: &Path, state| {
        Diagnosis::new(
            "stub-libraries",
            format!("{} is a link-time stub, and {state}.", shown(file)),
            STUB_CURE,
        )
    };
    let taken =
        LIBRARIES.iter().flat_map(|name| loaded(name).into_iter().chain(searched(name).into_iter().take(1)));
    if let Some(file) = taken.into_iter().find(|file| is_stub(file)) {
        return Some(diagnosis(&file, "the dynamic linker takes it for the real library"));
    }
    let hidden = LIBRARIES.into_iter().flat_map(searched).find(|file| is_stub(file))?;
    Some(diagnosis(&hidden, "is on LD_LIBRARY_PATH, behind the real library").harmless())
}

/// A library is there twice. That is a fault if both are loaded, or if the path leads to the one that is not the
/// toolkit's: the crates open the toolkit's, and the vendor's libraries find each other by the path.
pub fn copies(toolkit: &Toolkit) -> Option<Diagnosis> {
    let of = |name: &str| {
        let diagnosis = |first: &Path, second: &Path, state: &str| {
            let problem =
                format!("There are two copies of {name}: {} and {}. {state}.", shown(first), shown(second));
            let cure = "Use one installation: in a new shell, source only its set_env.sh, and take the other out of \
                        LD_LIBRARY_PATH, LD_PRELOAD, ASCEND_INSTALL_PATH and your shell's start-up files.";
            Diagnosis::new("duplicate-library", problem, cure)
        };
        let real = |files: Vec<PathBuf>| Vec::from_iter(files.into_iter().filter(|file| !is_stub(file)));
        let (loaded, searched) = (real(loaded(name)), real(searched(name)));
        if let Some(second) = loaded.iter().find(|file| file.exists() && !is_same(file, &loaded[0])) {
            return Some(diagnosis(
                &loaded[0],
                second,
                "One process has loaded both, and each has its own state",
            ));
        }
        let own = Some(toolkit.lib_dir().join(name)).filter(|own| own.is_file());
        let own = own.as_ref().or(searched.first())?;
        let other = searched.iter().position(|file| !is_same(file, own))?;
        Some(match other {
            0 => diagnosis(
                own,
                &searched[0],
                "The first is the toolkit's, but LD_LIBRARY_PATH leads to the second",
            ),
            _ => diagnosis(own, &searched[other], "The second is later on LD_LIBRARY_PATH, and unused")
                .harmless(),
        })
    };
    LIBRARIES.into_iter().filter_map(of).min_by_key(|copies| !copies.is_fault)
}
