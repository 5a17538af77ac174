//! Compiles the counting library, and lays it out as a toolkit under both vendors' names.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const NAMES: [&str; 7] = [
    "libacl_rt.so",
    "libascendcl.so",
    "libhccl.so",
    "libshmem.so",
    "aclshmem_bootstrap_config_store.so",
    "libcuda.so",
    "libnccl.so",
];

/// What `ascend_build::Kernel` would write. That needs a `bisheng`, and this launcher has no device code.
const MANIFEST: &str = r#"("counted", Ok(&[(include_bytes!("launcher.so"), "", &[], "")]), &[("add", true, &[
    ("x", "*const f32"), ("y", "*const f32"), ("out", "*mut f32"), ("stream", "stream"),
])])"#;

fn compile(sources: &[&str], library: &Path) {
    let status = Command::new("cc")
        .args(["-std=c11", "-O2", "-Wall", "-Werror", "-shared", "-fPIC"])
        .args(["acl", "hccl", "shmem"].map(|name| format!("-I../{name}-sys/include")))
        .args(sources.iter().map(|source| format!("counting/{source}")))
        .arg("-o")
        .arg(library)
        .status();
    assert!(status.expect("a C compiler is installed").success());
}

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let dir = out.join("lib64");
    fs::create_dir_all(&dir)?;
    // SHMEM refuses one that others may write to.
    fs::set_permissions(&dir, fs::Permissions::from_mode(0o755))?;
    compile(&["ascend.c", "cuda.c"], &dir.join("libcounting.so"));
    for name in NAMES.iter().filter(|name| !dir.join(name).exists()) {
        symlink("libcounting.so", dir.join(name))?;
    }
    compile(&["launcher.c"], &out.join("launcher.so"));
    fs::write(out.join("manifest.rs"), MANIFEST)?;
    println!("cargo::rustc-env=ASCEND_KERNELS_counted=/manifest.rs");
    println!("cargo::rustc-link-search={}", dir.display());
    println!("cargo::rustc-link-lib=counting");
    println!("cargo::rustc-link-arg=-Wl,-rpath,{}", dir.display());
    println!("cargo::rerun-if-changed=counting");
    Ok(())
}
