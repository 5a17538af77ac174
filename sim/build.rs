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

const CORE: &str = "libascend_sim.so";
const BISHENG: &str = "bisheng";
/// The simulator is optimised whatever the profile, unless this variable gives another level.
const OPT_LEVEL: &str = "ASCEND_SIM_OPT_LEVEL";

fn main() -> Result<(), Box<dyn Error>> {
    let (here, out) = (env::current_dir()?, PathBuf::from(env::var("OUT_DIR")?));
    compile(&here, &out)?;

    let mut files =
        vec![(format!("lib64/{CORE}"), out.join(CORE)), (format!("bin/{BISHENG}"), out.join(BISHENG))];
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
    println!("cargo::rustc-env=ASCEND_SIM_BUILD={:016x}", hash(files)?);
    for dir in ["core", "bisheng", "src"] {
        println!("cargo::rerun-if-changed={dir}");
    }
    Ok(())
}

/// Puts both binaries in `out`. That takes a minute, and cargo runs this script again for each set of features and for
/// clippy. So they are copied from another run's directory, if that was given the same inputs.
fn compile(here: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    let mut sources = vec![("build.rs".into(), here.join("build.rs"))];
    ["core", "bisheng"].iter().try_for_each(|dir| list(dir, &here.join(dir), &mut sources))?;
    let version = Command::new(env::var("RUSTC")?).arg("-vV").output()?.stdout;
    let tools = (String::from_utf8(version)?, env::var("TARGET")?, env::var("RUSTC_LINKER").ok());
    // The core is sanitized along with the program that loads it, which has the runtime.
    let sanitizer = env::var("CARGO_CFG_SANITIZE").map(|kinds| format!("-Zsanitizer={kinds}")).ok();
    println!("cargo::rerun-if-env-changed={OPT_LEVEL}");
    let level = format!("-Copt-level={}", env::var(OPT_LEVEL).as_deref().unwrap_or("3"));
    let inputs = format!("{:016x} {tools:?} {sanitizer:?} {level}", hash(sources)?);
    let has_them = |dir: &Path| fs::read_to_string(dir.join("inputs")).is_ok_and(|theirs| theirs == inputs);
    if has_them(out) {
        return Ok(());
    }
    fs::write(out.join("inputs"), "")?;

    let runs = out.ancestors().nth(2).and_then(|dir| fs::read_dir(dir).ok()).into_iter().flatten().flatten();
    let copy =
        |dir: PathBuf| [CORE, BISHENG].iter().all(|name| fs::copy(dir.join(name), out.join(name)).is_ok());
    if !runs.map(|run| run.path().join("out")).filter(|dir| has_them(dir)).any(copy) {
        let mut library =
            vec![&*level, "--crate-type=cdylib", "-Clink-arg=-Wl,-soname,libascend_sim.so,-z,nodelete"];
        library.extend(sanitizer.iter().flat_map(|flag| [flag, "-Cforce-frame-pointers=yes"]));
        let compilers = [
            rustc("ascend_sim", "core/lib.rs", &library, &out.join(CORE))?,
            rustc("bisheng", "bisheng/main.rs", &[&level], &out.join(BISHENG))?,
        ];
        for mut compiler in compilers {
            if !compiler.wait()?.success() {
                return Err("rustc failed on the simulator".into());
            }
        }
    }
    Ok(fs::write(out.join("inputs"), inputs)?)
}

fn hash(mut files: Vec<(String, PathBuf)>) -> io::Result<u64> {
    files.sort();
    let mut hasher = DefaultHasher::new();
    for (name, file) in &files {
        (name, fs::read(file)?).hash(&mut hasher);
    }
    Ok(hasher.finish())
}

fn rustc(name: &str, source: &str, flags: &[&str], output: &Path) -> Result<Child, Box<dyn Error>> {
    let mut command = Command::new(env::var("RUSTC")?);
    command.args([
        "--edition=2024",
        "-Cdebug-assertions=off",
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
