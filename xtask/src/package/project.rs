//! What `cargo ascend new` makes, and what must hold of it.

use super::user::User;
use super::{json, output, packages};
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

const PASSED: &str = "1 passed; 0 failed; 0 ignored";

pub struct Project<'a> {
    user: &'a User,
    dir: PathBuf,
}

impl<'a> Project<'a> {
    pub fn new(user: &'a User, name: &str) -> Result<Self> {
        crate::run(user.cargo(user.home(), "ascend new").arg(name))?;
        Ok(Self { user, dir: user.home().join(name) })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Gives what it printed.
    pub fn cargo(&self, arguments: &str) -> Result<String> {
        eprintln!("xtask: cargo {arguments}, in {}", self.dir.display());
        output(&mut self.user.cargo(&self.dir, arguments))
    }

    fn expect(&self, arguments: &str, words: &[impl AsRef<str>]) -> Result<()> {
        let printed = self.cargo(arguments)?;
        eprintln!("{printed}");
        for words in words.iter().map(AsRef::as_ref) {
            ensure!(printed.contains(words), "`cargo {arguments}` did not print `{words}`");
        }
        Ok(())
    }

    /// All our crates that it uses, directly or not, have a source that starts like this.
    pub fn check_source(&self, start: &str) -> Result<()> {
        let metadata = json(&mut self.user.cargo(&self.dir, "metadata --format-version=1"))?;
        let ours = Vec::from_iter(packages(&metadata).filter(|(name, _)| name.starts_with("ascend-")));
        ensure!(!ours.is_empty(), "the project uses none of our crates");
        for (name, package) in ours {
            let source = package["source"].as_str().unwrap_or("a path");
            ensure!(source.starts_with(start), "{name} comes from {source}, not from {start}");
        }
        Ok(())
    }

    pub fn check_dependencies_are_those_of(&self, other: &Self) -> Result<()> {
        let lines = |project: &Self| -> Result<String> {
            let manifest = fs::read_to_string(project.dir.join("Cargo.toml"))?;
            Ok(manifest.split_inclusive('\n').filter(|line| line.starts_with("ascend-")).collect())
        };
        let (found, expected) = (lines(self)?, lines(other)?);
        ensure!(found == expected, "the dependencies are\n{found}and not\n{expected}");
        Ok(())
    }

    /// The two commands that a newcomer is given.
    pub fn run_and_test(&self) -> Result<()> {
        self.expect("ascend run --sim -n 2", &sums(2))?;
        self.expect("ascend sim -- cargo test", &[PASSED])
    }

    pub fn run_on_every_chip(&self) -> Result<()> {
        for machine in ["--soc a2", "--soc a3 --release 8.5", "--soc 950 --release 9.2"] {
            self.expect(&format!("ascend sim {machine} -- cargo test"), &[PASSED])?;
            self.expect(&format!("ascend sim {machine} -- mpirun -np 3 cargo run --quiet"), &sums(3))?;
        }
        Ok(())
    }

    pub fn check_without_toolkit(&self) -> Result<()> {
        // On an NPU node a toolkit is found with no variable's help.
        if ascend_build::Toolkit::find().is_ok() {
            eprintln!("xtask: the project is not tested without a toolkit, since one is installed");
            return Ok(());
        }
        self.expect("test", &["ignored, no CANN toolkit was found"])
    }

    pub fn lint(&self) -> Result<()> {
        if self.cargo("fmt --version").and_then(|_| self.cargo("clippy --version")).is_err() {
            eprintln!("xtask: the project is not linted, since this toolchain lacks rustfmt or clippy");
            return Ok(());
        }
        self.cargo("fmt --check")?;
        self.cargo("clippy --all-targets -- -D warnings -D clippy::undocumented_unsafe_blocks").map(drop)
    }
}

/// Each rank's line. Rank r contributes (r + 1) × [1, 2, 3].
fn sums(ranks: u32) -> Vec<String> {
    let sum = [1, 2, 3].map(|x| f64::from(x * ranks * (ranks + 1) / 2));
    (0..ranks).map(|rank| format!("rank {rank} of {ranks}: {sum:?}")).collect()
}
