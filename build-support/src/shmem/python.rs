//! Where `pip` may have put SHMEM's wheel. Python is not run to ask: it is slow, and may be absent.

use crate::install::Variables;
use std::cmp::Reverse;
use std::env::split_paths;
use std::path::{Path, PathBuf};

pub(super) const VARIABLES: [&str; 3] = ["PYTHONPATH", "VIRTUAL_ENV", "CONDA_PREFIX"];

/// Every place for the package, the likeliest first. `system` is the root directory.
pub(super) fn packages(system: &Path, var: Variables<'_>) -> Vec<PathBuf> {
    // A relative entry would mean one place to the build and another to the program.
    let paths = |name| -> Vec<_> {
        split_paths(&var(name).unwrap_or_default()).filter(|path| path.is_absolute()).collect()
    };
    let [listed, virtual_env, conda] = VARIABLES.map(paths);
    let user = paths("HOME").into_iter().map(|home| home.join(".local"));
    let interpreters = paths("PATH").into_iter().filter(|dir| dir.join("python3").is_file());
    let prefixes = (virtual_env.into_iter().chain(conda).chain(user))
        .chain(interpreters.filter_map(|dir| Some(dir.parent()?.to_owned())))
        .chain(["usr/local", "usr"].map(|prefix| system.join(prefix)));
    let sites = prefixes.flat_map(|prefix| sites(&prefix));
    listed.into_iter().chain(sites).map(|site| site.join("shmem")).collect()
}

/// The newest Python's come first.
fn sites(prefix: &Path) -> Vec<PathBuf> {
    let entries =
        ["lib", "lib64"].into_iter().flat_map(|lib| prefix.join(lib).read_dir()).flatten().flatten();
    let mut pythons: Vec<_> = entries
        .filter_map(|entry| {
            let minor =
                entry.file_name().to_str()?.strip_prefix("python3")?.trim_matches(['.', 't']).parse::<u32>();
            Some((Reverse(minor.ok()), entry.path()))
        })
        .collect();
    pythons.sort();
    pythons
        .iter()
        .flat_map(|(_, dir)| ["site-packages", "dist-packages"].map(|site| dir.join(site)))
        .collect()
}
