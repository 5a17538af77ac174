//! Where SHMEM is installed, in each of its layouts.

mod backend;
mod python;
mod release;
#[cfg(test)]
mod tests;

pub use backend::Backend;
pub use release::SHMEM_MARKS;
pub(crate) use release::release_of;

use crate::install::Search;
use crate::{Chip, Error, ErrorKind};
use std::path::{Path, PathBuf};

pub(crate) const LIBRARY: &str = "libshmem.so";

const SHMEM: Search = Search {
    product: "SHMEM installation",
    variables: &["SHMEM_HOME_PATH"],
    defaults: &["Ascend/shmem/latest", "/usr/local/Ascend/shmem/latest"],
    others: python::packages,
    is_in: |root| Shmem::at(root).is_some(),
    library: "shmem/lib/libshmem.so, and is not SHMEM's Python package",
    advice: "  Python's site-packages: no package `shmem` with a libshmem.so\nSHMEM is installed apart from CANN. \
             Install it and `source` its set_env.sh, or set SHMEM_HOME_PATH to its Python package's directory.",
};

/// An installed SHMEM: a source build, a `.run` package or a Python wheel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shmem {
    root: PathBuf,
    tree: PathBuf,
    /// Each holds a `libshmem.so`. There is at least one.
    lib_dirs: Vec<PathBuf>,
}

impl Shmem {
    /// Takes the first of these directories that holds `shmem/lib/libshmem.so`, or is or holds the Python package
    /// `shmem`:
    ///
    /// 1. `$SHMEM_HOME_PATH`
    /// 2. `~/Ascend/shmem/latest`, `/usr/local/Ascend/shmem/latest`
    /// 3. those of `$PYTHONPATH`
    /// 4. the site-packages of `$VIRTUAL_ENV`, `$CONDA_PREFIX`, `~/.local`, each `python3` on `$PATH`, `/usr/local`
    ///    and `/usr`
    ///
    /// ```
    /// match ascend_build::Shmem::find() {
    ///     Ok(shmem) => assert!(shmem.lib_dir().join("libshmem.so").is_file()),
    ///     Err(error) => assert!(error.to_string().contains("$SHMEM_HOME_PATH")),
    /// }
    /// ```
    pub fn find() -> Result<Self, Error> {
        Self::found(SHMEM.find())
    }

    pub(crate) fn find_for_cargo() -> Result<Self, Error> {
        let found = Self::found(SHMEM.find_for_cargo());
        // `PATH` changes often, so it is watched only where it may have had a say.
        let path = found.as_ref().is_ok_and(|shmem| shmem.root == shmem.tree).then_some("PATH");
        for variable in python::VARIABLES.into_iter().chain(path) {
            println!("cargo::rerun-if-env-changed={variable}");
        }
        found
    }

    fn found(root: Result<PathBuf, Error>) -> Result<Self, Error> {
        let root = root?;
        Self::at(&root).ok_or_else(|| Error::new(ErrorKind::NotInstalled, format!("SHMEM has left {root:?}")))
    }

    fn at(root: &Path) -> Option<Self> {
        [root.join("shmem"), root.into()].into_iter().find_map(|tree| {
            let own = (tree != root).then(|| tree.join("lib"));
            let backends = Backend::ALL.map(|backend| tree.join("backends").join(backend.name()));
            // The wheels up to 1.5.1 have one library, among the Python files.
            let flat = tree.join("__init__.py").is_file().then(|| tree.clone());
            let dirs = own.into_iter().chain(backends).chain(flat);
            let lib_dirs: Vec<_> = dirs.filter(|dir| dir.join(LIBRARY).is_file()).collect();
            (!lib_dirs.is_empty()).then(|| Self { root: root.into(), tree, lib_dirs })
        })
    }

    /// The tree that a directory of libraries belongs to, if it lies as in an installation.
    pub(crate) fn tree_around(lib_dir: &Path) -> Option<&Path> {
        let parent = lib_dir.parent()?;
        let tree = if parent.ends_with("backends") { parent.parent()? } else { parent };
        tree.join("include/shmem.h").is_file().then_some(tree)
    }

    /// The shared libraries. Of a wheel with two back ends, those for the A2 and the A3.
    pub fn lib_dir(&self) -> PathBuf {
        self.lib_dirs[0].clone()
    }

    /// The shared libraries for `chip`. One `libshmem.so` serves either the A2 and the A3, or the 950.
    ///
    /// It is an error if all are known to be for the other family. Not every build shows which it is for.
    pub fn lib_dir_for(&self, chip: Chip) -> Result<PathBuf, Error> {
        self.choose(Some(chip.into()), &format!("an {chip}"))
    }

    /// The same for a SoC's name, which may be of no known family.
    #[doc(hidden)]
    pub fn lib_dir_for_soc(&self, soc: &str) -> Result<PathBuf, Error> {
        self.choose(Chip::from_soc_name(soc).map(Backend::from), &format!("the chip {soc:?}"))
    }

    fn choose(&self, wanted: Option<Backend>, chip: &str) -> Result<PathBuf, Error> {
        let backends: Vec<_> = self.lib_dirs.iter().map(|dir| Backend::of_library_in(dir)).collect();
        let dir_of = |backend| Some(self.lib_dirs[backends.iter().position(|&own| own == backend)?].clone());
        dir_of(wanted).or_else(|| dir_of(None)).ok_or_else(|| {
            let served: Vec<_> = backends.iter().flatten().map(Backend::to_string).collect();
            let message = format!(
                "SHMEM in {:?} has no back end for {chip}, only for {}. {}",
                self.tree,
                served.join(", and for "),
                Backend::cure(wanted)
            );
            Error::new(ErrorKind::NotInstalled, message)
        })
    }

    /// The C++ headers. The wheels up to 1.5.1 have none.
    pub fn include_dir(&self) -> PathBuf {
        self.tree.join("include")
    }

    /// The source of the device code, which the headers include.
    pub fn source_dir(&self) -> PathBuf {
        self.tree.join("src")
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// The libraries, the headers and the device code's source.
    pub(crate) fn tree(&self) -> &Path {
        &self.tree
    }

    /// `-xasc` came with 1.5, as did `device_simt`, of which a wheel has only the headers. The headers give every
    /// release the same version.
    pub(crate) fn knows_only_cce(&self) -> bool {
        let has_simt =
            [self.source_dir(), self.include_dir()].iter().any(|dir| dir.join("device_simt").is_dir());
        self.source_dir().join("device").is_dir() && !has_simt
    }
}
