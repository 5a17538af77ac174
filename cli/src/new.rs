//! `cargo ascend new`.

mod site;
mod source;

use crate::cargo;
use anyhow::{Context, Result, ensure};
use site::Site;
use source::Source;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// Each file's place and text, in which `{name}` stands for the package's name.
const TEMPLATE: [(&str, &str); 5] = [
    ("README.md", include_str!("../template/README.md")),
    ("build.rs", include_str!("../template/build.rs")),
    ("kernels/scale.cpp", include_str!("../template/kernels/scale.cpp")),
    ("kernels/scale.h", include_str!("../template/kernels/scale.h")),
    ("src/main.rs", include_str!("../template/src/main.rs")),
];

/// Our libraries. Each one's package has `ascend-` in front.
const LIBRARIES: [&str; 6] = ["acl", "hccl", "shmem", "acl-sys", "hccl-sys", "shmem-sys"];
const OTHER_PACKAGES: [&str; 4] = ["ascend-build", "ascend-world", "ascend-sim", "cargo-ascend"];

/// Create a package with a kernel, a collective and a test
#[derive(clap::Args)]
#[command(after_help = "It depends on the git revision, checkout or version that this tool came from.\n\
                        As with `cargo new`, it joins a workspace that is around it.")]
pub struct New {
    /// A new or an empty directory
    path: PathBuf,
    /// The package's name [default: the directory's]
    #[arg(long)]
    name: Option<String>,
}

impl New {
    pub fn execute(self) -> Result<u8> {
        let source = Source::of_this_tool()?;
        let site = Site::claim(&self.path)?;
        let name = self.name.as_deref().or_else(|| site.dir().file_name()?.to_str());
        let name = name.context("the directory's name is not UTF-8; give the package one with --name")?;
        ensure!(
            !is_taken(name),
            "`{name}` is the name of one of the Ascend crates; choose another with --name"
        );

        // Cargo judges the name, starts version control, and joins a workspace.
        let mut init = cargo();
        init.args(["init", "--quiet", "--bin", "--edition=2024"]);
        init.args(self.name.iter().map(|name| format!("--name={name}")));
        succeed(init.arg(site.dir()))?;

        let manifest = site.dir().join("Cargo.toml");
        let bare = fs::read_to_string(&manifest).context("cannot read the manifest that cargo wrote")?;
        site.write("Cargo.toml", &with_dependencies(&bare, &source)?)?;
        for (file, text) in TEMPLATE {
            site.write(file, &text.replace("{name}", name))?;
        }
        if !site.dir().join(".gitignore").exists() {
            site.write(".gitignore", "/target\n")?;
        }
        // `cargo init` only warns if it breaks a workspace, as a second member of one name does.
        succeed(
            cargo().args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"]).arg(manifest),
        )?;

        eprintln!("Created `{name}`, which depends on {source}.\nIn {}, try:", site.dir().display());
        eprintln!("    cargo ascend run --sim -n 2\n    cargo ascend sim -- cargo test");
        site.keep();
        Ok(0)
    }
}

fn is_taken(name: &str) -> bool {
    let name = &*name.replace('_', "-");
    LIBRARIES.contains(&name.strip_prefix("ascend-").unwrap_or(name)) || OTHER_PACKAGES.contains(&name)
}

fn with_dependencies(manifest: &str, source: &Source) -> Result<String> {
    let (before, after) =
        manifest.split_once("\n[dependencies]\n").context("cargo wrote no [dependencies]")?;
    let [acl, hccl, build] = ["acl", "hccl", "build-support"].map(|folder| source.dependency(folder));
    Ok(format!(
        "{before}\n[dependencies]\nascend-acl = {acl}\nascend-hccl = {hccl}\n\n\
         [build-dependencies]\nascend-build = {build}\n{after}"
    ))
}

/// Cargo says itself what is wrong.
fn succeed(cargo: &mut Command) -> Result<()> {
    let status = cargo.stdout(Stdio::null()).status().context("cannot run cargo")?;
    ensure!(status.success(), "cargo refused the package, so nothing was created");
    Ok(())
}
