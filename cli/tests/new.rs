//! `cargo ascend new`. `cargo xtask package` builds and runs what it makes, from each kind of source.

use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

const WORKSPACE: &str = "[workspace]\nresolver = \"3\"\nmembers = [\"crates/*\"]\n\n[workspace.lints.rust]\n";

/// The error's text, if it fails.
fn new(dir: &Path, arguments: &[&str]) -> Result<(), String> {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_cargo-ascend"));
    let output = tool.args(["ascend", "new"]).args(arguments).current_dir(dir).output().unwrap();
    output.status.success().then_some(()).ok_or_else(|| String::from_utf8(output.stderr).unwrap())
}

/// The packages of the workspace that `dir` is in.
fn packages(dir: &Path) -> Vec<Value> {
    let mut cargo = Command::new(env!("CARGO"));
    let output =
        cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(dir).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["packages"].as_array().unwrap().clone()
}

fn listing(dir: &Path) -> String {
    let output = Command::new("sh").args(["-c", "find . | sort"]).current_dir(dir).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_project_has_this_tools_source_in_any_directory() {
    let dir = TempDir::new().unwrap();
    fs::create_dir(dir.path().join("empty")).unwrap();
    for (arguments, name) in [
        (&["demo"][..], "demo"),
        (&["empty/."], "empty"),
        (&["it's \"a\" 昇腾/my-app/"], "my-app"),
        (&["--name", "other", "--", "-1 b"], "other"),
    ] {
        new(dir.path(), arguments).unwrap();
        let project = dir.path().join(arguments.last().unwrap());
        let package = &packages(&project)[0];
        assert_eq!(package["name"], name);
        assert!(fs::read_to_string(project.join("README.md")).unwrap().starts_with(&format!("# {name}\n")));
        assert_eq!(fs::read_to_string(project.join(".gitignore")).unwrap(), "/target\n");

        let dependencies = package["dependencies"].as_array().unwrap();
        let names = Vec::from_iter(dependencies.iter().map(|dependency| &dependency["name"]));
        assert_eq!(names, ["ascend-acl", "ascend-hccl", "ascend-build"]);
        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        if here.join("Cargo.toml.orig").exists() {
            assert_eq!(dependencies[1]["req"], concat!("=", env!("CARGO_PKG_VERSION")));
        } else {
            assert_eq!(dependencies[1]["path"].as_str(), here.with_file_name("hccl").to_str());
        }
    }
}

#[test]
fn a_refusal_says_why_and_leaves_nothing() {
    let dir = TempDir::new().unwrap();
    fs::create_dir_all(dir.path().join("full")).unwrap();
    fs::create_dir_all(dir.path().join("fn")).unwrap();
    fs::write(dir.path().join("full/.file"), "").unwrap();
    let before = listing(dir.path());
    for (arguments, words) in [
        (&["full"][..], "full already has files"),
        (&["."], "already has files"),
        (&["new/../full"], "already has files"),
        (&["full/.file"], "full/.file is not a directory"),
        (&["full/.file/a"], "full/.file is not a directory"),
        (&[""], "<PATH>"),
        (&["fn"], "keyword"),
        (&["a/b/test"], "built-in test library"),
        (&["a/1st"], "cannot start with a digit"),
        (&["a b"], "invalid character"),
        (&["a", "--name", "x\"y"], "invalid character"),
        (&["a", "--name", ""], "cannot be empty"),
        (&["a/hccl"], "one of the Ascend crates"),
        (&["ascend_acl"], "one of the Ascend crates"),
        (&["a", "--name", "ascend-build"], "one of the Ascend crates"),
    ] {
        let error = new(dir.path(), arguments).unwrap_err();
        assert!(error.contains(words) && !error.contains("panicked"), "{arguments:?}: {error}");
        assert_eq!(listing(dir.path()), before, "{arguments:?}");
    }
}

#[test]
fn a_project_joins_a_workspace_and_never_breaks_it() {
    let dir = TempDir::new().unwrap();
    let manifest = dir.path().join("Cargo.toml");
    fs::write(&manifest, WORKSPACE).unwrap();
    new(dir.path(), &["crates/a"]).unwrap();
    new(dir.path(), &["b"]).unwrap();
    assert_eq!(packages(dir.path()).len(), 2);

    let before = (listing(dir.path()), fs::read_to_string(&manifest).unwrap());
    let error = new(dir.path(), &["more/a"]).unwrap_err();
    assert!(error.contains("two packages named `a`"), "{error}");
    assert_eq!((listing(dir.path()), fs::read_to_string(&manifest).unwrap()), before);
}
