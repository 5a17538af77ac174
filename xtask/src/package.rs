//! `cargo xtask package`: the published crates and `cargo ascend new`, as a user with no checkout gets them.

mod archives;
mod git;
mod project;
mod registry;
mod toolchain;
mod user;

use crate::install::{self, COMPILER, LIBCLANG, OPEN_MPI};
use crate::output;
use anyhow::{Context, Result};
use project::Project;
use registry::Registry;
use serde_json::Value;
use std::path::Path;
use std::process::Command;
use std::{fs, panic, thread};
use user::User;

/// With this `ascend-sim` builds in a fraction of the time, and is fast enough for a new project.
const UNOPTIMISED: (&str, &str) = ("ASCEND_SIM_OPT_LEVEL", "0");

pub fn run(full: bool) -> Result<()> {
    install::ensure(if full { &[COMPILER, OPEN_MPI, LIBCLANG] } else { &[COMPILER] })?;
    let workspace = json(&mut crate::cargo_command("metadata --no-deps --format-version=1"))?;
    let target =
        Path::new(workspace["target_directory"].as_str().context("cargo names no target directory")?);
    // It is outside the checkout, whose workspace and aliases would otherwise apply.
    let scratch = tempfile::Builder::new().prefix("ascend-package-").tempdir()?;
    let scratch = scratch.path();

    let minimum = toolchain::minimum(target)?;
    // Cargo keeps a copy of each repository, so this one stays in one place.
    let repository = target.join("outside/source");
    // They share nothing, and each alone would often leave a core idle.
    thread::scope(|scope| {
        let git = scope.spawn(|| from_git(&scratch.join("git"), &repository, full));
        let packaged = from_packages(&workspace, scratch, &minimum, full);
        git.join().unwrap_or_else(|why| panic::resume_unwind(why)).and(packaged)
    })
}

/// With `full`, the installation is optimised and the project gets the newest dependencies, as a user's does.
fn from_git(home: &Path, repository: &Path, full: bool) -> Result<()> {
    let (url, revision) = git::snapshot(repository)?;
    let user = User::new(home, &toolchain::current()?, full)?;
    user.install(&["--git", &url])?;

    let project = Project::new(&user, "demo")?;
    if !full {
        fs::copy("Cargo.lock", project.dir().join("Cargo.lock"))?;
    }
    project.check_source(&format!("git+{url}?rev={revision}#{revision}"))?;
    project.run_and_test()?;
    project.check_without_toolkit()?;
    project.lint()?;
    if full {
        project.run_on_every_chip()?;
    }

    // Away from cargo's record of the installation, the tool has only what its build learned.
    fs::remove_file(user.home().join(".crates2.json"))?;
    Project::new(&user, "untracked")?.check_dependencies_are_those_of(&project)
}

/// Compiles every published crate with the `minimum` toolchain.
fn from_packages(workspace: &Value, scratch: &Path, minimum: &Path, full: bool) -> Result<()> {
    let archives = archives::pack(workspace, &scratch.join("packed"), full)?;
    let registry = Registry::new(&scratch.join("registry"), &archives)?;
    let user = &registry.user(&scratch.join("minimum"), minimum)?;
    user.install(&[])?;
    let project = Project::new(user, "demo")?;
    // The one crate that neither the tool nor its project uses.
    project.cargo(concat!("add ascend-shmem@=", env!("CARGO_PKG_VERSION")))?;
    project.check_source("registry+")?;
    project.run_and_test()?;
    if full {
        registry.check_all_features(user)?;
        registry.document_and_test(&registry.user(&scratch.join("docs"), &toolchain::current()?)?)?;
    }
    registry.check_untouched()
}

fn json(command: &mut Command) -> Result<Value> {
    Ok(serde_json::from_str(&output(command)?)?)
}

/// The packages of `cargo metadata`, by name.
fn packages(metadata: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let all = metadata["packages"].as_array().into_iter().flatten();
    all.filter_map(|package| Some((package["name"].as_str()?, package)))
}
