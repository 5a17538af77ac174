//! Runs `bisheng`, and the linker that comes with it.

use super::{Arch, Kernel, headers, is_aicpu, manifest, watch};
use crate::sys::warn;
use crate::{Chip, Error, ErrorKind, Toolkit};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const COMMON: &[&str] = &[
    "-O2",
    "-std=c++17",
    "-fPIC",
    "-D_FORTIFY_SOURCE=2",
    "-fstack-protector-strong",
    "-Wno-macro-redefined",
    "-Wno-ignored-attributes",
];
const LANGUAGE: &[&str] = &["-xcce", "-Xhost-start", "-Xhost-end"];
/// In place of both of the above, when there is no host code.
const DEVICE_ONLY: &[&str] =
    &["-O2", "-std=c++17", "-Wno-macro-redefined", "-Wno-ignored-attributes", "-xcce", "--cce-aicore-only"];
/// Each follows its own `-mllvm`.
const LLVM: &[&str] = &[
    "-cce-aicore-stack-size=0x8000",
    "-cce-aicore-function-stack-size=0x8000",
    "-cce-aicore-record-overflow=true",
    "-cce-aicore-addr-transform",
    "-cce-aicore-dcci-insert-for-scalar=false",
];
const LINK: &[&str] = &["-shared", "-fPIC", "--cce-fatobj-link", "-s", "-Wl,-z,relro", "-Wl,-z,now"];
/// The launch goes through `runtime`; a launcher reads its status from `ascendcl`.
const LIBRARIES: &[&str] = &["runtime", "stdc++", "ascendcl", "m"];
const AICPU: &[&str] = &[
    "-O2",
    "-std=c++17",
    "-fPIC",
    "-fvisibility=default",
    "-fvisibility-inlines-hidden",
    "-D_GLIBCXX_USE_CXX11_ABI=0",
    "-D_FORTIFY_SOURCE=2",
    "-D_GNU_SOURCE",
];
const AICPU_LIBRARIES: &[&str] =
    &["hcomm", "ascendc_runtime", "profapi", "ascendalog", "c_sec", "mmpa", "error_manager", "ascend_dump"];

const DEVICE_LINK: &[&str] = &["-m", "aicorelinux", "-Ttext=0"];
/// Where a toolkit keeps its programs.
const PROGRAMS: &[&str] = &["bin", "tools/bisheng_compiler/bin", "compiler/ccec_compiler/bin"];

pub(super) struct Compiler {
    program: PathBuf,
    toolkit: Toolkit,
}

impl Compiler {
    /// Prefers the toolkit's own compiler, so that headers, libraries and compiler belong together.
    pub(super) fn find(toolkit: Toolkit) -> Result<Self, Error> {
        let path = env::var_os("PATH").unwrap_or_default();
        let dirs = PROGRAMS.iter().map(|dir| toolkit.root().join(dir)).chain(env::split_paths(&path));
        let found = dirs.map(|dir| dir.join("bisheng")).find(|program| program.is_file());
        let program = found.ok_or_else(|| {
            let root = toolkit.root().display();
            let advice = "Install the toolkit package, not only the runtime, and `source` its set_env.sh";
            Error::new(
                ErrorKind::NotInstalled,
                format!("`bisheng` is neither in {root} nor on PATH. {advice}"),
            )
        })?;
        Ok(Self { program, toolkit })
    }

    /// Compiles each file and links the library in `dir`. Gives the libraries that it links.
    pub(super) fn build_library(
        &self,
        kernel: &Kernel,
        chip: Chip,
        dir: &Path,
        ours: bool,
    ) -> Result<Vec<&'static str>, Error> {
        let mut command = Command::new(&self.program);
        command.args(LINK).arg(joined("-L", &self.toolkit.lib_dir()));
        let mut libraries = LIBRARIES.to_vec();
        if kernel.files.iter().any(|file| is_aicpu(file)) {
            let arch = if chip == Chip::Ascend950 { "--npu-arch=dav-3510" } else { "--npu-arch=dav-2201" };
            command.args(self.compile(kernel, &[COMMON, &["-xasc", arch]].concat(), dir, ours)?);
            libraries = [AICPU_LIBRARIES, LIBRARIES].concat();
        } else {
            let arch = arch_flag(chip, kernel.arch);
            command.arg(&arch).args(self.compile(
                kernel,
                &[COMMON, LANGUAGE, &llvm(), &[&arch]].concat(),
                dir,
                ours,
            )?);
        }
        command.args(libraries.iter().map(|name| format!("-l{name}")));
        run(command.arg("-o").arg(dir.join(manifest::LIBRARY))).map(|()| libraries)
    }

    fn aicpu_flags(&self) -> Vec<OsString> {
        let hcc = self.toolkit.root().join("toolkit/toolchain/hcc");
        let mut flags: Vec<_> = AICPU.iter().map(OsString::from).collect();
        flags.extend([
            joined("--cce-aicpu-L", &self.toolkit.lib_dir().join("device/lib64")),
            "--cce-aicpu-laicpu_api".into(),
            joined("--cce-aicpu-toolkit-path=", &hcc.join("bin")),
            joined("--cce-aicpu-sysroot=", &hcc.join("sysroot")),
            "-x".into(),
            "aicpu".into(),
        ]);
        flags
    }

    /// Compiles each file's device code in `dir`, and links `binary`.
    pub(super) fn build_binary(
        &self,
        kernel: &Kernel,
        chip: Chip,
        dir: &Path,
        binary: &Path,
        ours: bool,
    ) -> Result<(), Error> {
        let linker = self.linker()?;
        let objects = self.compile(
            kernel,
            &[DEVICE_ONLY, &llvm(), &[&arch_flag(chip, kernel.arch)]].concat(),
            dir,
            ours,
        )?;
        run(Command::new(linker).args(DEVICE_LINK).args(objects).args(["-static", "-o"]).arg(binary))
    }

    /// `PATH` is not searched, since the system's `ld.lld` cannot link device code.
    fn linker(&self) -> Result<PathBuf, Error> {
        let own = PROGRAMS.iter().map(|dir| self.toolkit.root().join(dir).join("ld.lld"));
        let mut places = [self.program.with_file_name("ld.lld")].into_iter().chain(own);
        places.find(|linker| linker.is_file()).ok_or_else(|| {
            let problem =
                format!("there is no `ld.lld` beside {}. Install the toolkit again", self.program.display());
            Error::new(ErrorKind::NotInstalled, problem)
        })
    }

    fn compile(&self, kernel: &Kernel, mode: &[&str], dir: &Path, ours: bool) -> Result<Vec<PathBuf>, Error> {
        watch(&self.program);
        let ours = ours.then(|| dir.join("include"));
        ours.iter().try_for_each(|dir| headers::write(dir))?;
        let mut objects = Vec::new();
        for (index, file) in kernel.files.iter().enumerate() {
            let object = dir.join(format!("{index}.o"));
            let depfile = object.with_extension("d");
            let mut command = Command::new(&self.program);
            if is_aicpu(file) {
                command.args(self.aicpu_flags());
            } else {
                command.args(mode);
            }
            command.args(
                kernel.includes.iter().chain(&self.include_dirs()).chain(&ours).map(|dir| joined("-I", dir)),
            );
            command.args(&kernel.flags).args(["-MD", "-MT", "object", "-MF"]).arg(&depfile);
            // "./" keeps a name that starts with "-" or "@" from reading as an option.
            run(command.arg("-c").arg(Path::new(".").join(file)).arg("-o").arg(&object))?;
            let rule = fs::read(&depfile).map_err(|error| Error::io("read", &depfile, error))?;
            prerequisites(&String::from_utf8_lossy(&rule))
                .iter()
                .map(Path::new)
                .filter(|file| !file.starts_with(dir))
                .for_each(watch);
            objects.push(object);
        }
        Ok(objects)
    }

    /// The Ascend C headers move between releases, so this is every known place that exists.
    fn include_dirs(&self) -> Vec<PathBuf> {
        let root = self.toolkit.root();
        let platform = root.join(format!("{}-linux", env::consts::ARCH));
        let mut dirs = vec![self.toolkit.include_dir()];
        dirs.extend(["aclnn", "experiment/runtime", "experiment/msprof"].map(|dir| dirs[0].join(dir)));
        dirs.extend(
            ["include", "pkg_inc", "pkg_inc/profiling", "pkg_inc/runtime"].map(|dir| platform.join(dir)),
        );
        for base in [root.join("compiler"), platform.clone()] {
            let below = ["tikcpp", "tikcpp/tikcfw", "tikcpp/tikcfw/impl", "tikcpp/tikcfw/interface"];
            dirs.extend(below.map(|dir| base.join(dir)));
        }
        let below = [
            "asc",
            "asc/include",
            "asc/include/interface",
            "asc/include/utils",
            "asc/impl/basic_api",
            "ascendc/include/basic_api",
            "ascendc/include/basic_api/impl",
            "include/ascendc/basic_api",
        ];
        dirs.extend(below.map(|dir| platform.join(dir)));
        dirs.retain(|dir| dir.is_dir());
        dirs
    }
}

fn arch_flag(chip: Chip, arch: Arch) -> String {
    let core = match chip {
        Chip::A2 | Chip::A3 => "dav-c220",
        Chip::Ascend950 => "dav-c310",
    };
    let kind = match arch {
        Arch::Vec => "-vec",
        Arch::Cube => "-cube",
        Arch::Mixed => "",
    };
    format!("--cce-aicore-arch={core}{kind}")
}

fn llvm() -> Vec<&'static str> {
    LLVM.iter().flat_map(|flag| ["-mllvm", flag]).collect()
}

fn joined(flag: &str, path: &Path) -> OsString {
    let mut joined = OsString::from(flag);
    joined.push(path);
    joined
}

/// Passes the compiler's words on: as warnings if it succeeds, in the error if not.
fn run(command: &mut Command) -> Result<(), Error> {
    let output =
        command.output().map_err(|error| Error::io("run", Path::new(command.get_program()), error))?;
    let said = String::from_utf8_lossy(&output.stderr) + String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        let name = Path::new(command.get_program()).file_name().unwrap_or_default().display();
        let message = format!("{name} failed ({}):\n{said}\nThe command was: {command:?}", output.status);
        return Err(Error::new(ErrorKind::Compiler, message));
    }
    warn(&said);
    Ok(())
}

/// The files that a make rule depends on.
fn prerequisites(rule: &str) -> Vec<String> {
    let mut files = vec![String::new()];
    let mut chars = rule.split_once(':').map_or("", |(_, rest)| rest).chars().peekable();
    while let Some(c) = chars.next() {
        let literal = match (c, chars.peek()) {
            ('\\', Some(' ' | '#')) | ('$', Some('$')) => chars.next(),
            ('\\', Some('\n')) | (' ' | '\n', _) => None,
            _ => Some(c),
        };
        match (literal, files.last_mut()) {
            (Some(c), Some(file)) => file.push(c),
            _ => files.push(String::new()),
        }
    }
    files.retain(|file| !file.is_empty());
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn make_rules_are_unescaped() {
        let rule = "object: k.cpp my\\ dir/a\\#1.h \\\n /x/$$b.h\n";
        assert_eq!(prerequisites(rule), ["k.cpp", "my dir/a#1.h", "/x/$b.h"]);
    }

    #[test]
    fn each_chip_and_core_has_its_flag() {
        for (chip, arch, name) in [
            (Chip::A2, Arch::Vec, "dav-c220-vec"),
            (Chip::A3, Arch::Cube, "dav-c220-cube"),
            (Chip::A2, Arch::Mixed, "dav-c220"),
            (Chip::Ascend950, Arch::Vec, "dav-c310-vec"),
            (Chip::Ascend950, Arch::Mixed, "dav-c310"),
        ] {
            assert_eq!(arch_flag(chip, arch), format!("--cce-aicore-arch={name}"));
        }
    }
}
