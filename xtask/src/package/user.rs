//! Someone with a Rust toolchain and a directory, but no checkout and no CANN.

use super::UNOPTIMISED;
use anyhow::Result;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// These would choose another compiler, or a toolkit.
const UNSET: [&str; 9] = [
    "CARGO",
    "RUSTC",
    "RUSTDOC",
    "ASCEND_INSTALL_PATH",
    "ASCEND_HOME_PATH",
    "ASCEND_TOOLKIT_HOME",
    "ASCEND_SIM_MACHINE",
    "SHMEM_HOME_PATH",
    "SOC_VERSION",
];

pub struct User {
    home: PathBuf,
    optimises: bool,
    variables: Vec<(&'static str, OsString)>,
}

impl User {
    pub fn new(home: &Path, toolchain: &Path, optimises: bool) -> Result<Self> {
        fs::create_dir_all(home)?;
        let inherited = env::var_os("PATH").unwrap_or_default();
        // Cargo looks for subcommands in its own `bin` first, unless the path gives that a place.
        let cargos = env::var_os("CARGO_HOME").map(|dir| Path::new(&dir).join("bin"));
        let path = [home.join("bin"), toolchain.into()]
            .into_iter()
            .chain(env::split_paths(&inherited))
            .chain(cargos);
        let mut user = Self { home: home.into(), optimises, variables: Vec::new() };
        user.set("PATH", env::join_paths(path)?).set("XDG_CACHE_HOME", home.join("cache"));
        // In the checkout's target directory, cargo would mistake the builds of a git copy for the checkout's own.
        user.set("CARGO_TARGET_DIR", home.join("target"));
        user.set("CARGO_PROFILE_DEV_DEBUG", "false").set("CARGO_INCREMENTAL", "0");
        if !optimises {
            user.set(UNOPTIMISED.0, UNOPTIMISED.1);
        }
        Ok(user)
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn set(&mut self, name: &'static str, value: impl AsRef<OsStr>) -> &mut Self {
        self.variables.push((name, value.as_ref().into()));
        self
    }

    pub fn cargo(&self, dir: &Path, arguments: &str) -> Command {
        let mut cargo = Command::new("cargo");
        UNSET.iter().for_each(|name| _ = cargo.env_remove(name));
        cargo.envs(self.variables.iter().cloned()).args(arguments.split_whitespace()).current_dir(dir);
        cargo
    }

    /// Installs `cargo ascend` into this user's home. `source` has cargo's flags for where it comes from.
    pub fn install(&self, source: &[&str]) -> Result<()> {
        let mut install = self.cargo(&self.home, "install cargo-ascend --locked --root");
        crate::run(install.arg(&self.home).args(source).args((!self.optimises).then_some("--debug")))
    }
}
