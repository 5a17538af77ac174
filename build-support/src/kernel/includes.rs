//! Where each recipe's headers are. They move between releases, so these are the known places that exist.

use super::{Kernel, Recipe, watch};
use crate::{Error, ErrorKind, Shmem, Toolkit};
use std::env;
use std::path::{Path, PathBuf};

const PTO_HEADER: &str = "pto/pto-inst.hpp";

const RUNTIME: &str = "include include/aclnn include/experiment/runtime include/experiment/msprof";
const PACKAGES: &str = "include pkg_inc pkg_inc/profiling pkg_inc/runtime";
const TIKCPP: &str = "tikcpp tikcpp/tikcfw tikcpp/tikcfw/impl tikcpp/tikcfw/interface";
const ASC: &str = "asc asc/include asc/include/interface asc/include/utils asc/impl/basic_api \
                   ascendc/include/basic_api ascendc/include/basic_api/impl include/ascendc/basic_api";

fn existing(places: &[(&Path, &str)]) -> Vec<PathBuf> {
    let dirs = places.iter().flat_map(|(base, dirs)| dirs.split_whitespace().map(|dir| base.join(dir)));
    dirs.filter(|dir| dir.is_dir()).collect()
}

fn platform(toolkit: &Toolkit) -> PathBuf {
    toolkit.root().join(format!("{}-linux", env::consts::ARCH))
}

/// For AI Core kernels and launchers, with the user's own directories in their place.
pub(super) fn of_recipe(
    kernel: &Kernel,
    toolkit: &Toolkit,
    shmem: Option<&Shmem>,
) -> Result<Vec<PathBuf>, Error> {
    let (root, platform, compiler) = (toolkit.root(), &*platform(toolkit), &*toolkit.root().join("compiler"));
    let mut dirs = kernel.includes.clone();
    if kernel.recipe == Recipe::Pto {
        dirs.splice(..0, pto(kernel, toolkit)?);
        println!("cargo::rerun-if-env-changed=ASCEND_DRIVER_PATH");
        let driver = variable("ASCEND_DRIVER_PATH").unwrap_or("/usr/local/Ascend/driver".into());
        dirs.extend(existing(&[(root, "include include/hccl"), (&driver, "kernel/inc"), (platform, ASC)]));
        return Ok(dirs);
    }
    if let Some(shmem) = shmem {
        dirs.extend(existing(&[(shmem.tree(), "include src src/device src/device_simt")]));
    }
    dirs.extend(existing(&[(root, RUNTIME), (platform, PACKAGES), (compiler, TIKCPP), (platform, TIKCPP)]));
    if shmem.is_none() {
        dirs.extend(existing(&[(platform, ASC)]));
    }
    if kernel.has_aicpu() {
        let more: Vec<_> = of_aicpu(kernel, toolkit).into_iter().filter(|dir| !dirs.contains(dir)).collect();
        dirs.extend(more);
    }
    Ok(dirs)
}

pub(super) fn of_aicpu(kernel: &Kernel, toolkit: &Toolkit) -> Vec<PathBuf> {
    let ours = existing(&[
        (toolkit.root(), "include include/hccl include/ascendc/aicpu_api"),
        (&platform(toolkit), "asc/include/aicpu_api pkg_inc"),
    ]);
    [&kernel.includes[..], &ours].concat()
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Tells cargo to build again when anything in `tree` changes, or when `root` is a link and is turned elsewhere.
pub(super) fn watch_tree(root: &Path, tree: &Path) {
    let root = root.components().as_path();
    watch(if root.is_symlink() { root } else { tree });
}

/// PTO's include directory, unless it is one of the user's or the toolkit's.
fn pto(kernel: &Kernel, toolkit: &Toolkit) -> Result<Option<PathBuf>, Error> {
    let has_pto = |dir: &Path| dir.join(PTO_HEADER).is_file();
    if let Some(dir) = kernel.includes.iter().find(|dir| has_pto(dir)) {
        watch(&dir.join("pto"));
        return Ok(None);
    }
    println!("cargo::rerun-if-env-changed=PTO_LIB_PATH");
    let named = variable("PTO_LIB_PATH");
    let root = named.as_deref().unwrap_or(toolkit.root());
    let include = root.join("include");
    if !has_pto(&include) {
        let place =
            if named.is_some() { "$PTO_LIB_PATH" } else { "$PTO_LIB_PATH is not set, and the toolkit" };
        let problem = format!(
            "PTO's headers were not found: {place} ({root:?}) has no include/{PTO_HEADER}. Set PTO_LIB_PATH to a \
             checkout of pto-isa, or give its include directory to `.include`"
        );
        return Err(Error::new(ErrorKind::NotInstalled, problem));
    }
    match &named {
        Some(root) => watch_tree(root, &include),
        None => watch(&include.join("pto")),
    }
    Ok(named.map(|_| include))
}
