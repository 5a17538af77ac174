//! Holds our headers to an installed toolkit's headers and exports. No library is loaded, so it needs no driver.

mod compare;
mod exports;
mod headers;
mod parts;

use anyhow::{Context, Result, anyhow, ensure};
use ascend_build::{Shmem, Toolkit};
use clang::{Clang, Index};
use compare::Findings;
use exports::Exports;
use parts::{PARTS, Part, Release};
use std::path::{Path, PathBuf};

pub fn run(toolkit: Option<PathBuf>) -> Result<()> {
    let root = match toolkit {
        Some(root) => root,
        None => Toolkit::find()?.root().into(),
    };
    ensure!(Toolkit::is_at(&root), "{} is no toolkit: it has no lib64/libacl_rt.so", root.display());
    let clang = Clang::new().map_err(|error| {
        anyhow!("libclang is needed: install libclang-dev or clang-devel, or set LIBCLANG_PATH ({error})")
    })?;
    let (index, mut exports) = (Index::new(&clang, false, false), Exports::default());
    let mut differences = 0;
    for part in PARTS {
        let (include, lib) = match (part.is_shmem(), Shmem::find()) {
            (false, _) => (root.join("include"), root.join("lib64")),
            (true, Ok(shmem)) => (shmem.include_dir(), shmem.lib_dir()),
            (true, Err(_)) => {
                println!("{}: not installed", part.name);
                continue;
            }
        };
        match check(part, &index, &mut exports, [&include, &root.join("include")], &lib) {
            Ok(count) => differences += count,
            Err(error) => {
                println!("{}\n  difference: {error:#}", part.name);
                differences += 1;
            }
        }
    }
    ensure!(differences == 0, "our headers and {} differ in {differences} places", root.display());
    println!("No difference found.");
    Ok(())
}

/// Prints the findings, and gives the number of differences. The part's headers are in the first of `includes`.
fn check(
    part: &Part,
    index: &Index,
    exports: &mut Exports,
    includes: [&Path; 2],
    lib: &Path,
) -> Result<usize> {
    let release = part.release(exports, lib)?;
    let (our_dir, our_headers) = (Path::new(part.dir).join("include"), part.our_headers()?);
    let our_includes = [&our_dir, Path::new("acl-sys/include")];
    let ours = headers::ours(index, &our_includes, &our_headers, &part.choice(release))?;

    let mut findings = Findings::default();
    let expected = Vec::from_iter(ours.functions.iter().filter(|(_, function)| release.has(function)));
    let mut exported = 0;
    for (name, function) in &expected {
        let Some(files) = part.libraries(name, &function.header) else { continue };
        match exports.has(lib, files, name).with_context(|| format!("cannot look for {name}"))? {
            true => exported += 1,
            false => findings.differ(name, format!("not exported by {}", files.join(" or "))),
        }
    }

    let their_headers = part.their_headers(&our_headers, includes[0]);
    if their_headers.is_empty() && part.is_shmem() {
        findings.notes.push("it has no headers, so only its exports are compared".into());
    } else {
        ensure!(!their_headers.is_empty(), "{} has none of its headers", includes[0].display());
        let theirs = headers::theirs(index, &includes, &their_headers, &ours)?;
        compare::errors(&theirs, &their_headers, &mut findings);
        compare::all(&ours, &theirs, release, &mut findings);
    }

    let Release { name, .. } = release;
    println!("{} {name} in {}: {exported} exports, {}", part.name, lib.display(), findings.counts);
    findings.differences.iter().for_each(|line| println!("  difference: {line}"));
    findings.notes.iter().for_each(|line| println!("  note: {line}"));
    Ok(findings.differences.len())
}
