//! Compares the diagram of the crates with their manifests.

use crate::pages::root;
use serde_json::Value;
use std::process::Command;

/// Each `a --> b` must be a dependency, and each published package must be in one. Other lines are not read.
pub fn check(diagram: &str) -> Result<(), String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).current_dir(root());
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let arrows = Vec::from_iter(diagram.lines().filter_map(|line| line.trim().split_once(" --> ")));

    for (from, to) in &arrows {
        let package = packages.iter().find(|package| package["name"] == *from);
        let mut needs = package.into_iter().flat_map(|package| package["dependencies"].as_array().unwrap());
        if !needs.any(|need| need["name"] == *to && need["kind"] != "dev") {
            return Err(format!("{from} does not depend on {to}"));
        }
    }
    let mut published =
        packages.iter().filter(|package| package["publish"].is_null()).map(|package| &package["name"]);
    let absent = published.find(|name| !arrows.iter().any(|(from, to)| *name == from || *name == to));
    absent.map_or(Ok(()), |name| Err(format!("{name} is missing")))
}

#[test]
fn a_false_arrow_or_a_missing_package_is_found() {
    assert_eq!(check("ascend-acl --> ascend-hccl"), Err("ascend-acl does not depend on ascend-hccl".into()));
    assert!(check("ascend-hccl --> ascend-acl").unwrap_err().ends_with("is missing"));
}
