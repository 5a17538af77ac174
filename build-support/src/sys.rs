//! The build scripts of the `-sys` crates. Not a public interface.

use crate::install::{SHMEM, Search, TOOLKIT};
use std::env;

/// For a crate whose `libraries` come with the toolkit.
pub fn toolkit_crate(libraries: &[&str]) {
    build(&TOOLKIT, libraries);
}

/// For a crate whose `libraries` come with SHMEM.
pub fn shmem_crate(libraries: &[&str]) {
    build(&SHMEM, libraries);
}

fn build(search: &Search, libraries: &[&str]) {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=include={}/include", env::var("CARGO_MANIFEST_DIR").unwrap_or_default());
    if env::var_os("CARGO_FEATURE_LINK").is_none() {
        return;
    }
    match search.find_for_cargo() {
        Ok(root) => println!("cargo::rustc-link-search=native={}", root.join(search.lib_dir).display()),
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
