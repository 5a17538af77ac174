//! Records where this tool's source came from, so that `cargo ascend new` can depend on the same.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let here = env::current_dir()?;
    // In a shared target directory cargo takes all copies of a workspace for one. The whole path tells them apart.
    println!("cargo::rerun-if-changed={}", here.join("Cargo.toml").display());
    let root = here.parent().unwrap_or(&here);
    // Packaging writes out what a manifest inherits.
    let kind = if !fs::read_to_string("Cargo.toml")?.contains("workspace = true") {
        "package"
    } else if is_cargos_checkout(root) {
        println!("cargo::rustc-env=ASCEND_SOURCE_REVISION={}", revision(root).unwrap_or_default());
        println!("cargo::rustc-env=ASCEND_SOURCE_URL={}", fetched_url(root).unwrap_or_default());
        "git"
    } else {
        "path"
    };
    println!("cargo::rustc-env=ASCEND_SOURCE={kind}");
    Ok(())
}

/// Cargo puts a revision in `git/checkouts/REPOSITORY/REVISION`, and marks it when it is whole.
fn is_cargos_checkout(root: &Path) -> bool {
    root.join(".cargo-ok").is_file() && root.ancestors().nth(2).is_some_and(|dir| dir.ends_with("checkouts"))
}

fn revision(root: &Path) -> Option<String> {
    let read = |name: &str| Some(fs::read_to_string(root.join(".git").join(name)).ok()?.trim().to_owned());
    let head = read("HEAD")?;
    head.strip_prefix("ref: ").map_or(Some(head.clone()), read)
}

/// What git noted in `git/db/REPOSITORY`: lines of `REVISION\t\tURL` or `REVISION\t\tbranch 'NAME' of URL`.
fn fetched_url(root: &Path) -> Option<String> {
    let database = root.ancestors().nth(3)?.join("db").join(root.parent()?.file_name()?);
    let fetched = fs::read_to_string(database.join("FETCH_HEAD")).ok()?;
    let url = fetched.lines().next()?.rsplit(['\t', ' ']).next()?;
    // Git leaves credentials out. Should it not, they stay out of the executable.
    (url.contains("://") && !url.contains('@')).then(|| url.into())
}
