//! Where the toolkit and SHMEM are installed.

use crate::{Error, ErrorKind};
use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};

/// An installed CANN toolkit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Toolkit {
    root: PathBuf,
}

impl Toolkit {
    /// Takes the first of these directories that holds the runtime library in `lib64`:
    ///
    /// 1. `$ASCEND_INSTALL_PATH`, `$ASCEND_HOME_PATH`, `$ASCEND_TOOLKIT_HOME`
    /// 2. `~/Ascend/cann`, `~/Ascend/ascend-toolkit/latest`
    /// 3. the same two under `/usr/local/Ascend`, then `/opt/Ascend/cann`
    ///
    /// The error lists each place and says how to get a toolkit.
    ///
    /// ```
    /// match ascend_build::Toolkit::find() {
    ///     Ok(toolkit) => assert!(toolkit.lib_dir().is_dir()),
    ///     Err(error) => assert!(error.to_string().contains("$ASCEND_HOME_PATH")),
    /// }
    /// ```
    pub fn find() -> Result<Self, Error> {
        TOOLKIT.find().map(|root| Self { root })
    }

    pub(crate) fn find_for_cargo() -> Result<Self, Error> {
        TOOLKIT.find_for_cargo().map(|root| Self { root })
    }

    /// The directory that `set_env.sh` calls `ASCEND_HOME_PATH`.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The shared libraries.
    pub fn lib_dir(&self) -> PathBuf {
        self.root.join(TOOLKIT.lib_dir)
    }

    /// The C headers.
    pub fn include_dir(&self) -> PathBuf {
        self.root.join("include")
    }
}

/// An installed SHMEM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shmem {
    root: PathBuf,
}

impl Shmem {
    /// Takes the first of `$SHMEM_HOME_PATH`, `~/Ascend/shmem/latest` and `/usr/local/Ascend/shmem/latest`
    /// that holds `shmem/lib/libshmem.so`.
    pub fn find() -> Result<Self, Error> {
        SHMEM.find().map(|root| Self { root })
    }

    pub(crate) fn find_for_cargo() -> Result<Self, Error> {
        SHMEM.find_for_cargo().map(|root| Self { root })
    }

    /// The shared libraries.
    pub fn lib_dir(&self) -> PathBuf {
        self.root.join(SHMEM.lib_dir)
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// The libraries, the headers and the device code's source.
    pub(crate) fn tree(&self) -> PathBuf {
        self.root.join("shmem")
    }

    /// `-xasc` came with 1.5, as did `device_simt`. The headers give every release the same version.
    pub(crate) fn knows_only_cce(&self) -> bool {
        self.tree().join("src/device").is_dir() && !self.tree().join("src/device_simt").is_dir()
    }
}

/// How to recognise one product, and where to look for it.
pub(crate) struct Search {
    product: &'static str,
    variables: &'static [&'static str],
    /// Relative ones are under the home directory.
    defaults: &'static [&'static str],
    pub(crate) lib_dir: &'static str,
    libraries: &'static [&'static str],
    advice: &'static str,
}

pub(crate) const TOOLKIT: Search = Search {
    product: "CANN toolkit",
    variables: &["ASCEND_INSTALL_PATH", "ASCEND_HOME_PATH", "ASCEND_TOOLKIT_HOME"],
    defaults: &[
        "Ascend/cann",
        "Ascend/ascend-toolkit/latest",
        "/usr/local/Ascend/cann",
        "/usr/local/Ascend/ascend-toolkit/latest",
        "/opt/Ascend/cann",
    ],
    // Never `devlib`: it holds link-time stubs with the same names.
    lib_dir: "lib64",
    libraries: &["libacl_rt.so", "libascendcl.so"],
    advice: "On an NPU node, install CANN 8.5 or later (https://www.hiascend.com/cann) and `source` its \
             set_env.sh.\nWith no NPU, run on the simulator: `cargo ascend sim -- <command>` (from the \
             package cargo-ascend).",
};

pub(crate) const SHMEM: Search = Search {
    product: "SHMEM installation",
    variables: &["SHMEM_HOME_PATH"],
    defaults: &["Ascend/shmem/latest", "/usr/local/Ascend/shmem/latest"],
    lib_dir: "shmem/lib",
    libraries: &["libshmem.so"],
    advice: "SHMEM is installed apart from CANN. Install it and `source` its set_env.sh.",
};

impl Search {
    fn find(&self) -> Result<PathBuf, Error> {
        self.find_in(Path::new("/"), |name| std::env::var_os(name))
    }

    pub(crate) fn find_for_cargo(&self) -> Result<PathBuf, Error> {
        for variable in self.variables {
            println!("cargo::rerun-if-env-changed={variable}");
        }
        self.find()
    }

    fn find_in(&self, system: &Path, var: impl Fn(&str) -> Option<OsString>) -> Result<PathBuf, Error> {
        let path_in = |name| var(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let from_variables = self.variables.iter().map(|name| (format!("${name}"), path_in(name)));
        let from_defaults = self.defaults.iter().map(|place| match place.strip_prefix('/') {
            Some(place) => (String::new(), Some(system.join(place))),
            None => (format!("~/{place}"), path_in("HOME").map(|home| home.join(place))),
        });
        let mut message = format!("no {} found. Looked in:\n", self.product);
        for (label, root) in from_variables.chain(from_defaults) {
            let Some(root) = root else {
                let _ = writeln!(message, "  {label}: not set");
                continue;
            };
            if self.libraries.iter().any(|library| root.join(self.lib_dir).join(library).is_file()) {
                return std::path::absolute(&root).map_err(|error| Error::io("resolve", &root, error));
            }
            let label = if label.starts_with('$') { format!("{label} = ") } else { String::new() };
            let problem = match root.read_dir() {
                Ok(_) => format!("has no {}/{}", self.lib_dir, self.libraries[0]),
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => "does not exist".into(),
                Err(error) => error.to_string(),
            };
            let _ = writeln!(message, "  {label}{}: {problem}", root.display());
        }
        Err(Error::new(ErrorKind::NotInstalled, message + self.advice))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    fn install(root: &Path, library: &str) {
        let file = root.join(library);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }

    #[test]
    fn places_are_tried_in_the_vendors_order() {
        let system = tempfile::tempdir().unwrap();
        let at = |place: &str| system.path().join(place);
        let order = [
            "ASCEND_INSTALL_PATH",
            "ASCEND_HOME_PATH",
            "ASCEND_TOOLKIT_HOME",
            "HOME/Ascend/cann",
            "HOME/Ascend/ascend-toolkit/latest",
            "usr/local/Ascend/cann",
            "usr/local/Ascend/ascend-toolkit/latest",
            "opt/Ascend/cann",
        ];
        for place in order.iter().rev() {
            install(&at(place), "lib64/libacl_rt.so");
            assert_eq!(TOOLKIT.find_in(system.path(), |name| Some(at(name).into())).unwrap(), at(place));
        }
    }

    #[test]
    fn the_error_lists_every_place_and_stubs_do_not_count() {
        let system = tempfile::tempdir().unwrap();
        let stubs = system.path().join("stubs");
        install(&stubs, "devlib/linux/x86_64/libacl_rt.so");
        let var = |name: &str| (name == "ASCEND_HOME_PATH").then(|| stubs.clone().into());
        let error = TOOLKIT.find_in(system.path(), var).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NotInstalled);
        for part in [
            "$ASCEND_INSTALL_PATH: not set",
            "stubs: has no lib64/libacl_rt.so",
            "~/Ascend/cann: not set",
            "opt/Ascend/cann: does not exist",
            "set_env.sh",
            "cargo ascend sim",
        ] {
            assert!(error.to_string().contains(part), "{part} is not in: {error}");
        }
    }

    #[test]
    fn shmem_lies_one_level_below_its_variable() {
        let system = tempfile::tempdir().unwrap();
        let find = || SHMEM.find_in(system.path(), |_| Some(system.path().into()));
        install(system.path(), "lib/libshmem.so");
        assert!(find().is_err());
        install(system.path(), "shmem/lib/libshmem.so");
        assert_eq!(find().unwrap(), system.path());
    }
}
