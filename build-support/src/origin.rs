//! What device code was built for and by, so that it is refused anywhere else. Not a public interface.
//!
//! That is one word, the mark, since a device binary carries it as the name of a symbol.

use crate::{Chip, Shmem};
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
    let shmem = shmem.and_then(fingerprint).unwrap_or_default();
    format!("{PREFIX}{soc}__{}__{shmem}", kind(lib_dir))
}

/// A toolkit that stands in for CANN, and so has device code of its own, names itself beside its libraries.
fn kind(lib_dir: &Path) -> String {
    let name = fs::read_to_string(lib_dir.join("stand-in.txt")).unwrap_or("CANN".into());
    name.chars().filter(char::is_ascii_alphanumeric).take(40).collect()
}

/// Of the public headers, which have the layout of the state that device code reads. No version tells SHMEM's
/// releases apart. The hash is FNV-1a, since `std`'s may differ between the build script and the program.
fn fingerprint(shmem: &Shmem) -> Option<String> {
    let (mut pending, mut sum) = (vec![shmem.tree().join("include")], 0u64);
    while let Some(dir) = pending.pop() {
        for entry in dir.read_dir().ok()?.flatten() {
            if entry.file_type().ok()?.is_dir() {
                pending.push(entry.path());
            } else if entry.path().extension().is_some_and(|extension| extension == "h") {
                let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
                sum = sum
                    .wrapping_add(fs::read(entry.path()).ok()?.into_iter().fold(0xcbf2_9ce4_8422_2325, mix));
            }
        }
    }
    Some(format!("{sum:016x}"))
}

/// Why code with this mark cannot run on the SoC `soc` with the runtime in `lib_dir`, and the cure.
pub fn refusal(mark: &str, soc: &str, lib_dir: &Path) -> Option<String> {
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
    // An A2 and an A3 have the same cores.
    let (found, is_950) = (Chip::from_soc_name(soc), |chip| chip == Chip::Ascend950);
    if found.map(is_950) != Some(is_950(chip)) {
        return Some(match found {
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
    let installed = (!shmem.is_empty()).then(Shmem::find)?.ok()?;
    (fingerprint(&installed)? != shmem).then(|| {
        format!(
            "was built with another release of SHMEM than the one in {:?}, and has that release's code inlined. \
             Build again with this one",
            installed.tree()
        )
    })
}
