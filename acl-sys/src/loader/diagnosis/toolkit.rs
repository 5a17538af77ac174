//! The toolkit: its environment, and the packages that complete it.

use super::{Diagnosis, is_denied, library_path, path_in, recorded, system};
use ascend_build::Toolkit;
use ascend_build::text::shown;
use std::path::{Path, PathBuf};

const NOT_SOURCED: &str = "set-env-not-sourced";

pub(super) fn unreadable(path: &Path) -> Diagnosis {
    let cure = "Join the group that owns the installation, usually HwHiAiUser, and log in again; or have it installed \
                with `--install-for-all`.";
    Diagnosis::new("no-permission", format!("This user may not read {}.", shown(path)), cure)
}

/// Before 8.5 the script is beside the directory, not in it.
fn source(root: &Path) -> String {
    let scripts = root.ancestors().take(2).map(|dir| dir.join("set_env.sh"));
    let script = scripts.into_iter().find(|script| script.is_file()).unwrap_or(root.join("set_env.sh"));
    format!("Run `source {}`, also in job scripts and on every host.", shown(script))
}

/// Why [`Toolkit::find`] failed, if a toolkit may be there all the same.
pub fn overlooked() -> Option<Diagnosis> {
    if let Some(root) = Toolkit::places().iter().find(|root| is_denied(&root.join("lib64"), libc::X_OK)) {
        // Such as another user's home, in an inherited HOME.
        if root.ancestors().any(|dir| dir.ends_with("Ascend") && dir.exists()) || root.exists() {
            return Some(unreadable(root));
        }
    }
    let record = "Ascend/ascend_cann_install.info";
    let records =
        path_in("HOME").map(|home| home.join(record)).into_iter().chain([system("etc").join(record)]);
    let recorded = records.filter_map(|file| recorded(&file, "Install_Path")).map(PathBuf::from);
    let homes = ["HOME", "CONDA_PREFIX"].into_iter().filter_map(path_in).map(|dir| dir.join("Ascend"));
    let parents = recorded.chain(homes).chain(["usr/local/Ascend", "opt/Ascend"].map(system));
    let versions = parents.flat_map(|dir| [dir.join("ascend-toolkit"), dir]).flat_map(|dir| {
        let mut entries =
            Vec::from_iter(dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()));
        entries.sort();
        entries.into_iter().rev()
    });
    let on_path = library_path::dirs().into_iter().filter_map(|dir| Some(dir.parent()?.to_owned()));
    let root = on_path.chain(versions).find(|root| Toolkit::is_at(root))?;
    let problem = format!("A toolkit is in {}, but its set_env.sh has not been sourced.", shown(&root));
    Some(Diagnosis::new(NOT_SOURCED, problem, source(&root)))
}

/// What `set_env.sh` sets does not lead to this toolkit.
pub fn not_sourced(toolkit: &Toolkit) -> Option<Diagnosis> {
    let root = toolkit.root();
    let mut signs = Vec::new();
    match path_in("ASCEND_HOME_PATH") {
        None => signs.push("ASCEND_HOME_PATH is not set".into()),
        Some(home) if library_path::is_same(&home, root) => {}
        Some(home) => signs.push(format!("ASCEND_HOME_PATH is {}", shown(home))),
    }
    if !library_path::dirs().iter().any(|dir| library_path::is_same(dir, &toolkit.lib_dir())) {
        signs.push("LD_LIBRARY_PATH lacks its lib64".into());
    }
    if root.join("opp").is_dir() && path_in("ASCEND_OPP_PATH").is_none() {
        signs.push("ASCEND_OPP_PATH is not set".into());
    }
    if signs.is_empty() {
        return None;
    }
    let (place, signs) = (shown(root), signs.join(", "));
    Some(match toolkit.stand_in() {
        // It has no script.
        Some(name) => Diagnosis::new(
            NOT_SOURCED,
            format!("The environment does not lead to the {name} in {place}: {signs}."),
            "Start the program with `cargo ascend sim -- <command>`, and keep the variables that this sets.",
        ),
        None => {
            let problem = format!("The set_env.sh of the toolkit in {place} has not been sourced: {signs}.");
            Diagnosis::new(NOT_SOURCED, problem, source(root))
        }
    })
}

/// `file` is not in the toolkit, and belongs to the operator package.
pub fn without_operators(toolkit: &Toolkit, file: &str) -> Option<Diagnosis> {
    let is_absent = !toolkit.lib_dir().join(file).exists();
    (is_absent && (file == "libhccl.so" || file.starts_with("libopapi"))).then(|| {
        let problem = format!(
            "The toolkit in {} has no {file}, which comes with CANN's operator package.",
            shown(toolkit.root())
        );
        let cure = "Install the operator package for your chip and release, Ascend-cann-CHIP-ops_VERSION_linux-ARCH.run, \
                    with the toolkit's `--install-path`.";
        Diagnosis::new("operator-package-missing", problem, cure)
    })
}
