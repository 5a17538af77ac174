//! The libraries with the vendor's names, generated from the headers.
//!
//! Each exports what the chosen release has. A function `NAME` calls the core's `sim_NAME` if there is one,
//! and otherwise refuses. The headers have one declaration a line, after `/** Since X. */` if it is newer
//! than the oldest release.

mod definition;
mod exceptions;
mod libraries;

pub use libraries::files;

use crate::declaration::{self, Declaration, UNDECLARED};
use crate::options::release_number;
use crate::{Release, ShmemRelease, context};
use definition::definition;
use libraries::{BARRIER, COMPAT, EMPTY, HCCL, HCOMM, LIBRARIES, SHMEM, SHMEM_PARTS, SHMEM_VARIABLES};
use libraries::{Library, is_operator_or_passed_on};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

/// Compiles every library in `root`, which holds `files` already.
pub fn build<'a>(
    root: &Path,
    files: impl Iterator<Item = &'a str> + Clone,
    release: Release,
    shmem: ShmemRelease,
) -> io::Result<()> {
    fs::create_dir_all(root.join("shmem/lib"))?;
    for file in EMPTY {
        let (soname, file) = (format!("-Wl,-soname,{file}"), format!("lib64/{file}"));
        compile(root, &["-shared", "-nostdlib", &soname, "-o", &file], "")?;
    }
    for (file, source) in SHMEM_PARTS {
        let (soname, file) = (format!("-Wl,-soname,{file}"), format!("shmem/lib/{file}"));
        compile(root, &["-shared", "-fPIC", "-nostdlib", &soname, "-o", &file], source)?;
    }
    if let Some(source) = exceptions::compat(release_number(release)) {
        compile(
            root,
            &["-shared", "-fPIC", "-nostdlib", "-Wl,-soname,libhccl_compat.so", "-o", COMPAT],
            &source,
        )?;
    }
    for &Library { file, defines, links } in LIBRARIES {
        let mut links = links.to_vec();
        let release =
            if file.starts_with("shmem/") { release_number(shmem) } else { release_number(release) };
        let defines = if file == HCCL && release == 900 { is_operator_or_passed_on } else { defines };
        // GCC's preprocessor breaks a line at a system header's macro, and each declaration must stay on one.
        let mut source =
            String::from("#include <stdbool.h>\n#include <stdint.h>\n#undef bool\n#define bool _Bool\n");
        source
            .extend(files.clone().filter(|file| defines(file)).map(|file| format!("#include \"{file}\"\n")));
        let expanded = compile(root, &["-E", "-C"], &source)?;
        source += "void ascend_sim_unmodelled(const char *, bool);\nvoid ascend_sim_trace(const char *, int64_t);\n";
        let defined =
            declarations(&expanded, defines, release).filter(|it| !exceptions::lacks(file, it.name));
        source.extend(defined.map(|function| definition(&function)));
        if file == HCOMM && release >= 900 {
            source += &definition(&UNDECLARED);
        }
        if file == HCCL && release > 900 {
            source += BARRIER;
            links.push("-lhccl_compat");
        }
        if file == SHMEM {
            source += SHMEM_VARIABLES;
        }

        let soname = format!("-Wl,-soname,{}", file.rsplit('/').next().unwrap_or(file));
        // Like the real one, `libshmem.so` does not look beside itself for `libshmem_utils.so`.
        let search = if file == SHMEM { "$ORIGIN/../../lib64" } else { "$ORIGIN" };
        let search = &format!("-Wl,--no-as-needed,-rpath,{search}");
        let flags = [
            "-shared",
            "-fPIC",
            "-D_GNU_SOURCE",
            "-s",
            &soname,
            search,
            "-Llib64",
            "-lascend_sim",
            "-o",
            file,
        ];
        compile(root, &[&flags, &links[..]].concat(), &source)?;
    }
    Ok(())
}

/// Runs the compiler on C text, and gives its output.
fn compile(root: &Path, flags: &[&str], source: &str) -> io::Result<String> {
    let compiler =
        env::var("CXX").ok().filter(|compiler| !compiler.trim().is_empty()).unwrap_or("c++".into());
    let mut words = compiler.split_whitespace();
    let mut input = tempfile::NamedTempFile::new_in(root)?;
    input.write_all(source.as_bytes())?;
    let output = Command::new(words.next().unwrap_or_default())
        .args(words)
        .args(["-std=c11", "-I.", "-Iinclude", "-Ishmem/include", "-xc", "-"])
        .args(flags)
        .current_dir(root)
        .env("TMPDIR", root)
        .stdin(Stdio::from(input.reopen()?))
        .output()
        .map_err(context(format_args!("run `{compiler}` (install g++ or clang, or set CXX)")))?;
    if !output.status.success() {
        return Err(io::Error::other(format!(
            "`{compiler}` failed:\n{}",
            String::from_utf8_lossy(&output.stderr)
        )));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The functions in preprocessed text that `release` has, from the headers that `defines` accepts.
fn declarations(
    text: &str,
    defines: fn(&str) -> bool,
    release: u32,
) -> impl Iterator<Item = Declaration<'_>> {
    let (mut wanted, mut since) = (false, 0);
    text.lines().filter_map(move |line| {
        if let Some(marker) = line.strip_prefix("# ") {
            wanted = marker.split('"').nth(1).is_some_and(|header| defines(header.trim_start_matches("./")));
        } else if let Some(name) = line.strip_prefix("/** Since ").and_then(|rest| rest.strip_suffix(". */"))
        {
            since = release_number(name);
        } else if declaration::is_start(line) {
            let present = std::mem::take(&mut since) <= release;
            return Declaration::parse(line).filter(|_| wanted && present);
        }
        None
    })
}
