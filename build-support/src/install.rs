//! Where the toolkit is installed, and the search that SHMEM shares.

use crate::text::shown;
use crate::{Error, ErrorKind};
use std::env;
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
        self.root.join(LIB_DIR)
    }

    /// The C headers.
    pub fn include_dir(&self) -> PathBuf {
        self.root.join("include")
    }

    /// The directories that [`find`](Self::find) tries.
    #[doc(hidden)]
    pub fn places() -> Vec<PathBuf> {
        TOOLKIT
            .places(Path::new("/"), &|name| env::var_os(name))
            .into_iter()
            .filter_map(|place| place.1)
            .collect()
    }

    /// Whether [`find`](Self::find) would take `root`.
    #[doc(hidden)]
    pub fn is_at(root: &Path) -> bool {
        (TOOLKIT.is_in)(root)
    }

    /// The name of a toolkit that stands in for CANN, and so needs no driver.
    #[doc(hidden)]
    pub fn stand_in(&self) -> Option<String> {
        crate::origin::stand_in(&self.lib_dir())
    }

    pub(crate) fn program_dirs(&self) -> impl Iterator<Item = PathBuf> {
        ["bin", "tools/bisheng_compiler/bin", "compiler/ccec_compiler/bin"]
            .iter()
            .map(|dir| self.root.join(dir))
    }

    /// The compiler of kernels: the toolkit's own, else the one on `PATH`.
    #[doc(hidden)]
    pub fn bisheng(&self) -> Option<PathBuf> {
        let path = env::var_os("PATH").unwrap_or_default();
        self.program_dirs()
            .chain(env::split_paths(&path))
            .map(|dir| dir.join("bisheng"))
            .find(|file| file.is_file())
    }
}

/// How to recognise one product, and where to look for it.
pub(crate) struct Search {
    pub(crate) product: &'static str,
    pub(crate) variables: &'static [&'static str],
    /// Relative ones are under the home directory.
    pub(crate) defaults: &'static [&'static str],
    /// Gives places to try last. They are many, so the error has only `advice` to tell of them.
    pub(crate) others: fn(&Path, Variables<'_>) -> Vec<PathBuf>,
    pub(crate) is_in: fn(&Path) -> bool,
    /// What `is_in` looks for.
    pub(crate) library: &'static str,
    pub(crate) advice: &'static str,
}

/// Gives an environment variable.
pub(crate) type Variables<'a> = &'a dyn Fn(&str) -> Option<OsString>;

/// Never `devlib`: it holds link-time stubs with the same names.
const LIB_DIR: &str = "lib64";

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
    others: |_, _| Vec::new(),
    is_in: |root| {
        ["libacl_rt.so", "libascendcl.so"].iter().any(|file| root.join(LIB_DIR).join(file).is_file())
    },
    library: "lib64/libacl_rt.so",
    advice: "On an NPU node, install CANN 8.5 or later (https://www.hiascend.com/cann) and `source` its \
             set_env.sh.\nWith no NPU, run on the simulator: `cargo ascend sim -- <command>` (from the \
             package cargo-ascend).",
};

impl Search {
    pub(crate) fn find(&self) -> Result<PathBuf, Error> {
        self.find_in(Path::new("/"), |name| env::var_os(name))
    }

    pub(crate) fn find_for_cargo(&self) -> Result<PathBuf, Error> {
        for variable in self.variables {
            println!("cargo::rerun-if-env-changed={variable}");
        }
        self.find()
    }

    /// Each with its name for the error. One is `None` if its variable is not set.
    fn places(&self, system: &Path, var: Variables<'_>) -> Vec<(String, Option<PathBuf>)> {
        let path_in = |name| var(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let from_variables = self.variables.iter().map(|name| (format!("${name}"), path_in(name)));
        let from_defaults = self.defaults.iter().map(|place| match place.strip_prefix('/') {
            Some(place) => (String::new(), Some(system.join(place))),
            None => (format!("~/{place}"), path_in("HOME").map(|home| home.join(place))),
        });
        from_variables.chain(from_defaults).collect()
    }

    pub(crate) fn find_in(
        &self,
        system: &Path,
        var: impl Fn(&str) -> Option<OsString>,
    ) -> Result<PathBuf, Error> {
        let absolute =
            |root: PathBuf| std::path::absolute(&root).map_err(|error| Error::io("resolve", &root, error));
        let mut message = format!("no {} found. Looked in:\n", self.product);
        for (label, root) in self.places(system, &var) {
            let Some(root) = root else {
                let _ = writeln!(message, "  {label}: not set");
                continue;
            };
            if (self.is_in)(&root) {
                return absolute(root);
            }
            let label = if label.starts_with('$') { format!("{label} = ") } else { String::new() };
            let problem = match root.read_dir() {
                Ok(_) => format!("has no {}", self.library),
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => "does not exist".into(),
                Err(error) => error.to_string(),
            };
            let _ = writeln!(message, "  {label}{}: {problem}", shown(root));
        }
        let other = (self.others)(system, &var).into_iter().find(|root| (self.is_in)(root));
        absolute(other.ok_or_else(|| Error::new(ErrorKind::NotInstalled, message + self.advice))?)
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
}
