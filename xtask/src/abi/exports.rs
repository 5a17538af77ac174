//! What a lookup in a library would find.

use anyhow::{Context, Result, ensure};
use ascend_build::elf::Dynamic;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Its functions only return -1, and the crates pass over them.
const STUBS: &str = "libhccl_compat.so";

struct Library {
    symbols: HashSet<String>,
    needed: Vec<String>,
}

/// The libraries that have been read.
#[derive(Default)]
pub struct Exports(HashMap<PathBuf, Library>);

impl Exports {
    /// Whether one of `files` defines `symbol`, or a library in `dir` that they link does.
    pub fn has(&mut self, dir: &Path, files: &[&str], symbol: &str) -> Result<bool> {
        let mut files = Vec::from_iter(files.iter().map(|file| file.to_string()));
        let mut next = 0;
        while let Some(path) = files.get(next).map(|file| dir.join(file)) {
            next += 1;
            if !self.0.contains_key(&path) {
                if path.ends_with(STUBS) || !path.exists() {
                    continue;
                }
                self.0.insert(path.clone(), read(&path)?);
            }
            let library = &self.0[&path];
            if library.symbols.contains(symbol) {
                return Ok(true);
            }
            files.extend(Vec::from_iter(library.needed.iter().filter(|file| !files.contains(file)).cloned()));
        }
        Ok(false)
    }
}

fn read(path: &Path) -> Result<Library> {
    let dynamic = Dynamic::read(path).with_context(|| format!("{} is no shared library", path.display()))?;
    let output = Command::new("nm").args(["-D", "--defined-only", "-P"]).arg(path).output();
    let output = output.context("cannot run `nm`; install binutils")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    let text = String::from_utf8_lossy(&output.stdout);
    let symbols = text.lines().filter_map(|line| line.split([' ', '@']).next().map(String::from)).collect();
    Ok(Library { symbols, needed: dynamic.needed })
}
