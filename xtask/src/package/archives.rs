//! Packages the published crates, and checks what a registry will show of them.

use super::{UNOPTIMISED, output, packages};
use anyhow::{Result, ensure};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const FIELDS: [&str; 8] = [
    "description",
    "license",
    "readme",
    "keywords",
    "categories",
    "documentation",
    "rust_version",
    "metadata",
];
const LICENCES: [&str; 2] = ["LICENSE-MIT", "LICENSE-APACHE"];
/// A tenth of the registry's limit.
const MOST_BYTES: u64 = 1 << 20;

/// Gives the `.crate` files. With `verify`, cargo also builds each by itself.
pub fn pack(workspace: &Value, target: &Path, verify: bool) -> Result<Vec<PathBuf>> {
    let mut cargo = crate::cargo_command("package --workspace --allow-dirty --locked");
    cargo.args((!verify).then_some("--no-verify")).env("CARGO_TARGET_DIR", target).envs([UNOPTIMISED]);
    let mut stems = Vec::new();
    for (name, package) in packages(workspace) {
        if !package["publish"].is_null() {
            cargo.args(["--exclude", name]);
            continue;
        }
        for field in FIELDS {
            let is_empty = package[field].is_null() || package[field].as_array().is_some_and(Vec::is_empty);
            ensure!(!is_empty, "{name} is published, and its manifest has no {field}");
        }
        stems.push(format!("{name}-{}", package["version"].as_str().unwrap_or_default()));
    }
    crate::run(&mut cargo)?;
    stems.iter().map(|stem| checked(target.join(format!("package/{stem}.crate")), stem)).collect()
}

fn checked(archive: PathBuf, stem: &str) -> Result<PathBuf> {
    let bytes = archive.metadata()?.len();
    ensure!(bytes <= MOST_BYTES, "{stem} has {bytes} bytes, and may have {MOST_BYTES}");
    // In the repository they are links.
    for licence in LICENCES {
        let packed = output(Command::new("tar").arg("-xOzf").arg(&archive).arg(format!("{stem}/{licence}")))?;
        ensure!(packed == fs::read_to_string(licence)?.trim_end(), "{stem} lacks the text of {licence}");
    }
    Ok(archive)
}
