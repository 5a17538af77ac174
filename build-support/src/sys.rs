//! The build scripts of the `-sys` crates. Not a public interface.

use crate::{Chip, Error, Shmem, Toolkit};
use std::env;
use std::path::PathBuf;

/// For a crate whose `libraries` come with the toolkit.
pub fn toolkit_crate(libraries: &[&str]) {
    build(libraries, || Ok(Toolkit::find_for_cargo()?.lib_dir()));
}

/// For a crate whose `libraries` come with SHMEM. `$SOC_VERSION` chooses among back ends.
pub fn shmem_crate(libraries: &[&str]) {
    build(libraries, || {
        let shmem = Shmem::find_for_cargo()?;
        Chip::named_for_cargo()?.map_or_else(|| Ok(shmem.lib_dir()), |chip| shmem.lib_dir_for(chip))
    });
}

fn build(libraries: &[&str], lib_dir: fn() -> Result<PathBuf, Error>) {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=include={}/include", env::var("CARGO_MANIFEST_DIR").unwrap_or_default());
    if env::var_os("CARGO_FEATURE_LINK").is_none() {
        return;
    }
    match lib_dir() {
        Ok(dir) => println!("cargo::rustc-link-search=native={}", dir.display()),
        // `cargo check` and `cargo doc` link nothing, so they go on.
        Err(error) => warn(&format!("the `link` feature cannot link: {error}")),
    }
    for library in libraries {
        println!("cargo::rustc-link-lib=dylib={library}");
    }
}

/// Shows text as cargo warnings. No line of it can become another instruction to cargo.
pub(crate) fn warn(text: &str) {
    for line in text.lines() {
        println!("cargo::warning={line}");
    }
}
