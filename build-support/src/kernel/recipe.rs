//! The flags and libraries of each recipe, as the vendor's own builds have them.

use super::compiler::joined;
use super::{Arch, Kernel, Language, Recipe};
use crate::{Chip, Error, Toolkit};
use std::ffi::OsString;

const COMMON: &str = "-O2 -std=c++17 -fPIC -D_FORTIFY_SOURCE=2 -fstack-protector-strong -Wno-macro-redefined \
                      -Wno-ignored-attributes";
/// In place of the above and of the language, when there is no host code.
const DEVICE_ONLY: &str =
    "-O2 -std=c++17 -Wno-macro-redefined -Wno-ignored-attributes -xcce --cce-aicore-only";
const LLVM: &str = "-mllvm -cce-aicore-stack-size=0x8000 -mllvm -cce-aicore-function-stack-size=0x8000 \
                    -mllvm -cce-aicore-record-overflow=true -mllvm -cce-aicore-addr-transform \
                    -mllvm -cce-aicore-dcci-insert-for-scalar=false";
const AICPU: &str = "-O2 -std=c++17 -fPIC -fvisibility=default -fvisibility-inlines-hidden \
                     -D_GLIBCXX_USE_CXX11_ABI=0 -D_FORTIFY_SOURCE=2 -D_GNU_SOURCE";
const LINK: &str = "-shared -fPIC --cce-fatobj-link -s -Wl,-z,relro -Wl,-z,now";

/// SHMEM is built with `-xasc` by a compiler of this date or later.
const ASC_SINCE: &str = "2026-03-27";

/// A build's choices, with the defaults filled in.
pub(super) struct Plan<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) chip: Chip,
    pub(super) language: Language,
}

fn words(text: &str) -> Vec<OsString> {
    text.split_whitespace().map(OsString::from).collect()
}

fn only_if(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

impl Kernel {
    /// The language, unless it is for the compiler's date to choose. Refuses choices that do not go together.
    pub(super) fn required_language(&self) -> Result<Option<Language>, Error> {
        let has_one_kind = matches!(self.arch, Some(Arch::Vec | Arch::Cube));
        let language = self.language.or(self.has_aicpu().then_some(Language::Asc));
        let problem = match language {
            _ if self.debug && self.recipe != Recipe::Pto => "`.debug(true)` is for Recipe::Pto",
            _ if self.multi_instance && self.recipe != Recipe::Shmem => {
                "`.multi_instance(true)` is for Recipe::Shmem"
            }
            _ if self.has_aicpu()
                && (has_one_kind || self.recipe == Recipe::Pto || language == Some(Language::Cce)) =>
            {
                "an AI CPU kernel is launched from Language::Asc, which excludes Arch::Vec, Arch::Cube and \
                 Recipe::Pto; give the .aicpu files and their launchers a library of their own"
            }
            Some(Language::Asc) if self.recipe == Recipe::Pto => "Recipe::Pto needs Language::Cce",
            Some(Language::Asc) if has_one_kind => {
                "Language::Asc has no flag for Arch::Vec or Arch::Cube; use Language::Cce, or leave `.arch` out"
            }
            None if self.recipe == Recipe::Shmem && !has_one_kind => return Ok(None),
            _ => return Ok(language.or(Some(Language::Cce))),
        };
        Err(Error::invalid(problem))
    }
}

/// The mode that SHMEM's build takes for what `bisheng -v` says.
pub(super) fn language_by_date(version: &[u8]) -> Language {
    let fits = |(byte, model): (&u8, u8)| if model == b'-' { *byte == b'-' } else { byte.is_ascii_digit() };
    let date = version.windows(ASC_SINCE.len()).find(|text| text.iter().zip(ASC_SINCE.bytes()).all(fits));
    if date >= Some(ASC_SINCE.as_bytes()) { Language::Asc } else { Language::Cce }
}

impl Plan<'_> {
    fn is_950(&self) -> bool {
        self.chip == Chip::Ascend950
    }

    fn arch(&self) -> Arch {
        self.kernel.arch.unwrap_or(if self.kernel.recipe == Recipe::Shmem { Arch::Mixed } else { Arch::Vec })
    }

    fn arch_flag(&self) -> String {
        let (core, npu) = if self.is_950() { ("c310", 3510) } else { ("c220", 2201) };
        match (self.language, self.arch()) {
            (Language::Cce, Arch::Vec) => format!("--cce-aicore-arch=dav-{core}-vec"),
            (Language::Cce, Arch::Cube) => format!("--cce-aicore-arch=dav-{core}-cube"),
            (Language::Cce, Arch::Mixed) => format!("--cce-aicore-arch=dav-{core}"),
            (Language::Asc, Arch::Mixed) => {
                format!("--npu-arch=dav-{npu} --cce-auto-infer-kernel-type=false")
            }
            (Language::Asc, _) => format!("--npu-arch=dav-{npu}"),
        }
    }

    /// For a file of AI Core kernels and launchers.
    pub(super) fn compile_flags(&self) -> Vec<OsString> {
        let (arch, is_950) = (self.arch_flag(), self.is_950());
        let shmem = format!(
            "-DL2_CACHE_HINT -DTILING_KEY_VAR -D_GLIBCXX_USE_CXX11_ABI=1 {} {}",
            only_if(!is_950, "-DFFTS_CONFIG=1"),
            only_if(self.kernel.multi_instance, "-DMULTI_INSTANCE"),
        );
        words(&match (self.kernel.recipe, self.language) {
            (Recipe::AscendC, Language::Cce) => {
                format!("{COMMON} -xcce -Xhost-start -Xhost-end {LLVM} {arch}")
            }
            (Recipe::AscendC, Language::Asc) => format!("{COMMON} -xasc {arch}"),
            (Recipe::Pto, _) => format!(
                "{COMMON} -xcce -Xhost-start -Xhost-end {LLVM} --cce-pto-enable {arch} -DMEMORY_BASE \
                 -D_GLIBCXX_USE_CXX11_ABI=0 -DPTO_NPU_ARCH_{} {}",
                if is_950 { "A5" } else { "A2A3" },
                only_if(self.kernel.debug, "-D_DEBUG --cce-enable-print"),
            ),
            (Recipe::Shmem, Language::Cce) => {
                format!("{COMMON} -xcce -Xhost-start -ftrapv -Xhost-end {LLVM} {arch} {shmem}")
            }
            (Recipe::Shmem, Language::Asc) => {
                let ffts = only_if(!is_950, "--cce-auto-set-ffts=false");
                format!("{COMMON} -xasc -Xhost-start -ftrapv -Xhost-end {arch} {ffts} {shmem}")
            }
        })
    }

    pub(super) fn device_only_flags(&self) -> Vec<OsString> {
        words(&format!("{DEVICE_ONLY} {LLVM} {}", self.arch_flag()))
    }

    /// What comes before the objects. `lib_dirs` are searched for libraries.
    pub(super) fn link_flags(&self, lib_dirs: &[std::path::PathBuf]) -> Vec<OsString> {
        let has_arch = self.language == Language::Cce && self.kernel.recipe != Recipe::Pto;
        let mut flags = words(LINK);
        flags.extend(lib_dirs.iter().map(|dir| joined("-L", dir)));
        flags.extend(has_arch.then(|| self.arch_flag().into()));
        flags
    }

    /// The launch goes through `runtime`, and a launcher reads its status from `ascendcl`.
    pub(super) fn libraries(&self, toolkit: &Toolkit) -> Vec<&str> {
        // A Rust program links none of what the vendor's samples leave to the program.
        let of_recipe = match self.kernel.recipe {
            Recipe::AscendC => "runtime stdc++ ascendcl m",
            Recipe::Pto => "runtime stdc++ ascendcl hcomm m tiling_api platform c_sec dl nnopbase pthread",
            Recipe::Shmem => "runtime stdc++ ascendcl m tiling_api platform c_sec dl nnopbase pthread",
        };
        // `ascendc_runtime` is static, so what it calls comes after it.
        let of_aicpu = "hcomm ascendc_runtime profapi ascendalog c_sec mmpa error_manager ascend_dump";
        let logs = (self.kernel.recipe == Recipe::Shmem || self.kernel.has_aicpu())
            && toolkit.lib_dir().join("libunified_dlog.so").is_file();
        let ours = [only_if(self.kernel.has_aicpu(), of_aicpu), of_recipe, only_if(logs, "unified_dlog")];
        let theirs = self.kernel.libraries.iter().map(String::as_str);
        ours.into_iter().flat_map(str::split_whitespace).chain(theirs).collect()
    }
}

/// For a file of AI CPU kernels, which is aarch64 code whatever the chip and the host.
pub(super) fn aicpu_flags(toolkit: &Toolkit) -> Vec<OsString> {
    let tools = toolkit.root().join("toolkit/toolchain/hcc");
    let mut flags = words(AICPU);
    flags.extend([
        joined("--cce-aicpu-L", &toolkit.lib_dir().join("device/lib64")),
        "--cce-aicpu-laicpu_api".into(),
        joined("--cce-aicpu-toolkit-path=", &tools.join("bin")),
        joined("--cce-aicpu-sysroot=", &tools.join("sysroot")),
    ]);
    // The C++ library lies under its version, which differs between releases.
    let include = tools.join("aarch64-target-linux-gnu/include");
    let mut versions: Vec<_> =
        include.join("c++").read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    versions.sort();
    let of_cpp = versions
        .into_iter()
        .flat_map(|dir| [dir.clone(), dir.join("aarch64-target-linux-gnu"), dir.join("backward")]);
    let dirs = [include].into_iter().chain(of_cpp).filter(|dir| dir.is_dir());
    flags.extend(dirs.flat_map(|dir| ["-isystem".into(), dir.into()]));
    flags.extend(words("-x aicpu"));
    flags
}
