//! Finds the directory of a Rust toolchain's programs.

use super::output;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;

const MINIMUM: &str = env!("CARGO_PKG_RUST_VERSION");

/// The one that the checkout is built with.
pub fn current() -> Result<PathBuf> {
    Ok(Path::new(&output(Command::new("rustc").args(["--print", "sysroot"]))?).join("bin"))
}

/// The oldest that the crates support. It is installed if need be: by rustup, else by micromamba under `target`.
pub fn minimum(target: &Path) -> Result<PathBuf> {
    let prefix = target.join(format!("outside/rust-{MINIMUM}"));
    let find = || of_rustup().into_iter().chain([prefix.join("bin")]).find(|dir| is_minimum(dir));

    let mut rustup = Command::new("rustup");
    rustup.args(["toolchain", "install", MINIMUM, "--profile=minimal", "--no-self-update"]);
    let mut micromamba = Command::new("micromamba");
    micromamba
        .args(["create", "-y", "-q", "-c", "conda-forge", &format!("rust={MINIMUM}"), "-p"])
        .arg(&prefix);
    let install = |mut installer| {
        _ = crate::run(&mut installer).inspect_err(|error| eprintln!("xtask: {error:#}"));
        find()
    };
    find().or_else(|| [rustup, micromamba].into_iter().find_map(install)).with_context(|| {
        format!(
            "testing the minimum Rust version needs Rust {MINIMUM}. Install rustup or micromamba, either of which \
             can fetch it, or put that toolchain in {}",
            prefix.display()
        )
    })
}

/// Each line of the list is a name, perhaps a remark, and a path.
fn of_rustup() -> Vec<PathBuf> {
    let list = output(Command::new("rustup").args(["toolchain", "list", "--verbose"])).unwrap_or_default();
    list.lines().filter_map(|line| Some(Path::new(&line[line.find('/')?..]).join("bin"))).collect()
}

fn is_minimum(dir: &Path) -> bool {
    ["rustc", "cargo"].iter().all(|program| {
        let version = output(Command::new(dir.join(program)).arg("--version"));
        version.is_ok_and(|version| version.starts_with(&format!("{program} {MINIMUM}.")))
    })
}
