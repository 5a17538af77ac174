//! What device code was built for and by, so that it is refused anywhere else. Not a public interface.
//!
//! That is one word, the mark, since a device binary carries it as the name of a symbol.

use crate::hash::digest;
use crate::shmem::{LIBRARY, release_of};
use crate::{Chip, Shmem, elf};
use std::fs;
use std::path::Path;

/// Starts every mark.
pub const PREFIX: &str = "ascend_rs_for_";

pub(crate) fn mark(chip: Chip, lib_dir: &Path, shmem: Option<&Shmem>) -> String {
    let soc = match chip {
        Chip::A2 => "Ascend910B",
        Chip::A3 => "Ascend910_93",
        Chip::Ascend950 => "Ascend950",
    };
    let shmem = shmem.map_or_else(String::new, |shmem| {
        let parts = [release(&shmem.lib_dir()), fingerprint(shmem.tree())];
        parts.map(Option::unwrap_or_default).join("x")
    });
    format!("{PREFIX}{soc}__{}__{shmem}", kind(lib_dir))
}

/// A toolkit that stands in for CANN, and so has device code of its own, names itself beside its libraries.
pub(crate) fn stand_in(lib_dir: &Path) -> Option<String> {
    let file = Some(lib_dir.join("stand-in.txt")).filter(|file| file.is_file())?;
    Some(fs::read_to_string(file).ok()?.trim().into())
}

fn kind(lib_dir: &Path) -> String {
    let name = stand_in(lib_dir).unwrap_or("CANN".into());
    name.chars().filter(char::is_ascii_alphanumeric).take(40).collect()
}

fn release(shmem_dir: &Path) -> Option<String> {
    Some(release_of(&elf::Dynamic::read(&shmem_dir.join(LIBRARY))?).to_string())
}

/// Of the headers: they have the device code, and the layout of the state that it reads. No version tells SHMEM's
/// trees apart.
fn fingerprint(tree: &Path) -> Option<String> {
    let (mut pending, mut sum) = (vec![tree.join("include")], 0u64);
    // A wheel has no other sources, and must match an installation of the same tree.
    pending.extend(Some(tree.join("src/device")).filter(|dir| dir.is_dir()));
    while let Some(dir) = pending.pop() {
        for entry in dir.read_dir().ok()?.flatten() {
            if entry.file_type().ok()?.is_dir() {
                pending.push(entry.path());
            } else if entry.path().extension().is_some_and(|extension| extension == "h" || extension == "hpp")
            {
                sum = sum.wrapping_add(digest(fs::read(entry.path()).ok()?));
            }
        }
    }
    Some(format!("{sum:016x}"))
}

/// Whether code with this mark is for the cores of the SoC `soc`.
pub fn is_for_chip(mark: &str, soc: &str) -> bool {
    let built = mark.split("__").next().and_then(Chip::from_soc_name);
    built.zip(Chip::from_soc_name(soc)).is_some_and(|(built, found)| built.has_cores_of(found))
}

/// Why code with this mark cannot run on the SoC `soc` with the runtime in `lib_dir`, and the cure.
///
/// `shmem_dir` holds the `libshmem.so` that the process has loaded. If there is none, the one that it would load counts.
pub fn refusal(mark: &str, soc: &str, lib_dir: &Path, shmem_dir: Option<&Path>) -> Option<String> {
    let mut parts = mark.strip_prefix(PREFIX)?.split("__");
    let (chip, builder, shmem) = (Chip::from_soc_name(parts.next()?)?, parts.next()?, parts.next()?);
    let runner = kind(lib_dir);
    if builder != runner {
        return Some(format!(
            "was built with the {:.40} toolkit, and this process has loaded the {runner} toolkit ({lib_dir:?}). \
             Neither runs the other's kernels: build again in the environment that the program runs in",
            builder.escape_debug().to_string()
        ));
    }
    if !is_for_chip(mark, soc) {
        return Some(match Chip::from_soc_name(soc) {
            Some(found) => format!(
                "was built for the {chip}, and the device is an {found}. Build again with SOC_VERSION={}, or with \
                 `.chip(Chip::{found:?})` if build.rs names the chip",
                soc.escape_debug()
            ),
            None => format!(
                "was built for the {chip}, and the device is a {soc:?}, for which kernels cannot be built. Run on an \
                 {chip}"
            ),
        });
    }
    let (built_release, built_headers) = shmem.split_once('x')?;
    let dir = shmem_dir.map(Path::to_owned).or_else(|| Some(Shmem::find().ok()?.lib_dir()))?;
    let differs =
        |built: &str, found: Option<String>| !built.is_empty() && found.is_some_and(|found| found != built);
    // A library with no headers beside it still shows its release.
    let headers = Shmem::tree_around(&dir).and_then(fingerprint);
    (differs(built_release, release(&dir)) || differs(built_headers, headers)).then(|| {
        format!(
            "was built with another release of SHMEM than the one in {dir:?}, and has that release's code inlined. \
             Build again with SHMEM_HOME_PATH naming this one"
        )
    })
}
