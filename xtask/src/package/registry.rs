//! A directory that replaces the registry: our packages, unpacked, beside the crates that they depend on.

use super::output;
use super::user::User;
use anyhow::{Result, ensure};
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Registry {
    dir: PathBuf,
    ours: Vec<PathBuf>,
    /// A file that is newer than all in the directory.
    stamp: PathBuf,
}

impl Registry {
    pub fn new(dir: &Path, archives: &[PathBuf]) -> Result<Self> {
        output(crate::cargo_command("vendor --quiet --locked --respect-source-config").arg(dir))?;
        let mut ours = Vec::new();
        for archive in archives {
            output(Command::new("tar").arg("-xzf").arg(archive).arg("-C").arg(dir))?;
            let package = dir.join(archive.file_stem().unwrap_or_default());
            // The lock files in the packages have each other's checksums.
            let sum = output(Command::new("sha256sum").stdin(fs::File::open(archive)?))?;
            let sums = json!({ "package": sum.split(' ').next(), "files": {} });
            fs::write(package.join(".cargo-checksum.json"), sums.to_string())?;
            ours.push(package);
        }
        let stamp = dir.with_extension("stamp");
        fs::write(&stamp, "")?;
        Ok(Self { dir: dir.into(), ours, stamp })
    }

    /// One whose cargo knows no other source.
    pub fn user(&self, home: &Path, toolchain: &Path) -> Result<User> {
        let mut user = User::new(home, toolchain, false)?;
        let source = format!("source.packaged.directory = {}", json!(self.dir));
        fs::write(
            home.join("config.toml"),
            format!("source.crates-io.replace-with = 'packaged'\n{source}\n"),
        )?;
        user.set("CARGO_HOME", home).set("CARGO_NET_OFFLINE", "true");
        Ok(user)
    }

    /// Documents each package as docs.rs does, and runs the tests that it holds.
    pub fn document_and_test(&self, user: &User) -> Result<()> {
        for package in &self.ours {
            let mut doc = user.cargo(package, "doc --locked --no-deps");
            crate::run(doc.env("DOCS_RS", "1").env("RUSTDOCFLAGS", "-D warnings"))?;
        }
        for script in fs::read_dir(user.home().join("target/debug/build"))? {
            let name = script?.file_name().to_string_lossy().into_owned();
            ensure!(
                !["mpi-sys", "clang-sys"].iter().any(|sys| name.starts_with(sys)),
                "the docs need {name}"
            );
        }
        self.ours
            .iter()
            .try_for_each(|package| crate::run(&mut user.cargo(package, "test --locked -- --quiet")))
    }

    pub fn check_all_features(&self, user: &User) -> Result<()> {
        let check = |package: &PathBuf| crate::run(&mut user.cargo(package, "check --locked --all-features"));
        self.ours.iter().try_for_each(check)
    }

    /// A registry's sources may be read-only. Permissions could not show that, since they do not bind root.
    pub fn check_untouched(&self) -> Result<()> {
        let written = output(Command::new("find").args(&self.ours).arg("-newer").arg(&self.stamp))?;
        ensure!(written.is_empty(), "a build wrote into its package:\n{written}");
        Ok(())
    }
}
