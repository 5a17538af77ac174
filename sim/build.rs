//! Compiles the core library and the `bisheng` stand-in, and lists every file that the crate embeds.
//!
//! `cargo install` installs one executable and cargo cannot yet depend on another package's artifacts, so
//! this calls `rustc` itself.

use std::error::Error;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    let (here, out) = (env::current_dir()?, PathBuf::from(env::var("OUT_DIR")?));
    let (core, bisheng) = (out.join("libascend_sim.so"), out.join("bisheng"));
    let library = ["--crate-type=cdylib", "-Clink-arg=-Wl,-soname,libascend_sim.so,-z,nodelete"];
    let compilers = [
        rustc("ascend_sim", "core/lib.rs", &library, &core)?,
        rustc("bisheng", "bisheng/main.rs", &[], &bisheng)?,
    ];
    for mut compiler in compilers {
        if !compiler.wait()?.success() {
            return Err("rustc failed on the simulator".into());
        }
    }

    let mut files = vec![("lib64/libascend_sim.so".into(), core), ("bin/bisheng".into(), bisheng)];
    for (place, dir) in [
        ("include", here.join("include")),
        ("include", env::var("DEP_ASCEND_ACL_INCLUDE")?.into()),
        ("include", env::var("DEP_ASCEND_HCCL_INCLUDE")?.into()),
        ("shmem/include", env::var("DEP_ASCEND_SHMEM_INCLUDE")?.into()),
    ] {
        println!("cargo::rerun-if-changed={}", dir.display());
        list(place, &dir, &mut files)?;
    }
    files.sort();
    let mut table = String::from("&[\n");
    for (name, file) in &files {
        writeln!(table, "    ({name:?}, include_bytes!({file:?})),")?;
    }
    fs::write(out.join("files.rs"), table + "]\n")?;

    // The cache is keyed by all that shapes the directory, which includes the code that lays it out.
    list("src", &here.join("src"), &mut files)?;
    files.sort();
    let mut hasher = DefaultHasher::new();
    for (name, file) in &files {
        (name, fs::read(file)?).hash(&mut hasher);
    }
    println!("cargo::rustc-env=ASCEND_SIM_BUILD={:016x}", hasher.finish());
    for dir in ["core", "bisheng", "src"] {
        println!("cargo::rerun-if-changed={dir}");
    }
    Ok(())
}

fn rustc(name: &str, source: &str, flags: &[&str], output: &Path) -> Result<Child, Box<dyn Error>> {
    let mut command = Command::new(env::var("RUSTC")?);
    command.args([
        "--edition=2024",
        "-O",
        "-Cstrip=debuginfo",
        "--crate-name",
        name,
        "--target",
        &env::var("TARGET")?,
    ]);
    command.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    Ok(command.args(flags).arg(source).arg("-o").arg(output).spawn()?)
}

fn list(place: &str, dir: &Path, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        let name = format!("{place}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            list(&name, &entry.path(), files)?
        } else {
            files.push((name, entry.path()))
        }
    }
    Ok(())
}
