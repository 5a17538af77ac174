//! The kernel builder.

mod compiler;
mod headers;
mod launchers;
mod manifest;

use crate::sys::warn;
use crate::{Chip, Error, ErrorKind, Toolkit};
use compiler::Compiler;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Starts the file that stands in for a device binary which could not be compiled. The reason follows.
pub const NOT_COMPILED: &str = "ascend-build did not compile this device binary: ";

/// The cores that a kernel runs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arch {
    /// One vector core a block.
    #[default]
    Vec,
    /// One cube core a block.
    Cube,
    /// One cube core and two vector cores a block.
    Mixed,
}

/// Compiles Ascend C files into one library that the program embeds.
///
/// Each launcher is an `extern "C"` host function that runs a `<<<>>>` launch and returns a status. Their
/// declarations are read from the files and from the headers that those include with quotes, and
/// `acl::kernels!` holds the Rust declarations to them.
///
/// ```no_run
/// use ascend_build::{Arch, Chip, Kernel};
///
/// Kernel::new("attention")
///     .file("kernels/attention.cpp")
///     .include("kernels/common")
///     .define("TILE", "128")
///     .chip(Chip::A3)
///     .arch(Arch::Mixed)
///     .compile();
/// ```
#[derive(Clone, Debug)]
pub struct Kernel {
    name: String,
    files: Vec<PathBuf>,
    includes: Vec<PathBuf>,
    flags: Vec<OsString>,
    arch: Arch,
    chip: Option<Chip>,
}

impl Kernel {
    /// Starts a library. `name` is made of letters, digits, `_` and `-`; `acl::kernels!` refers to it.
    pub fn new(name: impl Into<String>) -> Self {
        let (files, includes, flags) = Default::default();
        Self { name: name.into(), files, includes, flags, arch: Arch::default(), chip: None }
    }

    /// Adds a source file. A relative path starts at the package's directory.
    pub fn file(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.files.push(path.as_ref().into());
        self
    }

    /// Adds a directory to search for headers, ahead of the toolkit's.
    pub fn include(&mut self, dir: impl AsRef<Path>) -> &mut Self {
        self.includes.push(dir.as_ref().into());
        self
    }

    /// Defines a macro, with a value or with `None`.
    pub fn define<'a>(&mut self, name: &str, value: impl Into<Option<&'a str>>) -> &mut Self {
        self.flag(value.into().map_or(format!("-D{name}"), |value| format!("-D{name}={value}")))
    }

    /// Adds one compiler argument after the standard ones. Order and repeats are kept.
    pub fn flag(&mut self, flag: impl Into<OsString>) -> &mut Self {
        self.flags.push(flag.into());
        self
    }

    /// Chooses the cores. The default is [`Arch::Vec`].
    pub fn arch(&mut self, arch: Arch) -> &mut Self {
        self.arch = arch;
        self
    }

    /// Chooses the chip. The default is `$SOC_VERSION`, or else [`Chip::A2`], whose code also runs on A3.
    pub fn chip(&mut self, chip: Chip) -> &mut Self {
        self.chip = Some(chip);
        self
    }

    /// Builds the library, and on an error prints it and ends the build.
    ///
    /// A missing toolkit or compiler is only a warning: the program builds, and a launch returns an error
    /// that says why.
    pub fn compile(&self) {
        self.conclude("kernel library", self.try_compile());
    }

    fn conclude(&self, noun: &str, outcome: Result<(), Error>) {
        match outcome {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::NotInstalled => {
                warn(&format!("{noun} `{}` is not built and cannot be launched: {error}", self.name));
            }
            Err(error) => {
                eprintln!("error: {noun} `{}`: {error}", self.name);
                std::process::exit(1);
            }
        }
    }

    /// Builds the library and returns any error.
    ///
    /// After [`ErrorKind::NotInstalled`] the program still builds, as with [`compile`](Self::compile).
    pub fn try_compile(&self) -> Result<(), Error> {
        let module = self.name.replace('-', "_");
        let dir = self.out_dir()?.join("ascend-kernels").join(&module);
        fs::create_dir_all(&dir).map_err(|error| Error::io("create", &dir, error))?;
        let chip = self.chosen_chip()?;

        let sources = launchers::read(&self.files, &self.includes)?;
        sources.files.iter().for_each(|file| watch(file));
        let built = Toolkit::find_for_cargo()
            .and_then(Compiler::find)
            .and_then(|compiler| compiler.build_library(self, chip, &dir, sources.need_our_headers));
        manifest::write(&dir, &self.name, &built, &sources.launchers)?;
        println!("cargo::rustc-env=ASCEND_KERNELS_{module}=/ascend-kernels/{module}/manifest.rs");
        built.map(drop)
    }

    /// Builds the device code alone into `$OUT_DIR/NAME.o`, and on an error prints it and ends the build.
    ///
    /// The files need no launcher. The program embeds the result with
    /// `include_bytes!(concat!(env!("OUT_DIR"), "/NAME.o"))`, and `acl::binary::Binary` loads it and finds its
    /// `extern "C"` kernels by name. The cores are [`Arch::Vec`] or [`Arch::Cube`].
    ///
    /// A missing toolkit or compiler is only a warning: the program builds, and loading returns an error that
    /// says why.
    ///
    /// ```no_run
    /// ascend_build::Kernel::new("scale").file("kernels/scale.cpp").compile_binary();
    /// ```
    pub fn compile_binary(&self) {
        self.conclude("device binary", self.try_compile_binary());
    }

    /// Builds the device binary and returns any error.
    ///
    /// After [`ErrorKind::NotInstalled`] the program still builds, as with
    /// [`compile_binary`](Self::compile_binary).
    pub fn try_compile_binary(&self) -> Result<(), Error> {
        let out_dir = self.out_dir()?;
        if self.arch == Arch::Mixed {
            return Err(Error::invalid(
                "a device binary is for Arch::Vec or Arch::Cube; launch a mixed kernel with <<<>>>, and build \
                 it with `compile`",
            ));
        }
        let dir = out_dir.join("ascend-binaries").join(&self.name);
        fs::create_dir_all(&dir).map_err(|error| Error::io("create", &dir, error))?;
        let (chip, binary) = (self.chosen_chip()?, out_dir.join(format!("{}.o", self.name)));
        let sources = launchers::read(&self.files, &self.includes)?;
        sources.files.iter().for_each(|file| watch(file));
        let built = Toolkit::find_for_cargo()
            .and_then(Compiler::find)
            .and_then(|compiler| compiler.build_binary(self, chip, &dir, &binary, sources.need_our_headers));
        if let Err(why) = &built {
            fs::write(&binary, format!("{NOT_COMPILED}{why}"))
                .map_err(|error| Error::io("write", &binary, error))?;
        }
        built
    }

    /// Also checks what every build needs.
    fn out_dir(&self) -> Result<PathBuf, Error> {
        let valid = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        if self.name.is_empty() || !self.name.chars().all(valid) {
            return Err(Error::invalid(format!("the name {:?} must be letters, digits, _ and -", self.name)));
        }
        if self.files.is_empty() {
            return Err(Error::invalid("there is no source file; add one with `.file(path)`"));
        }
        let out_dir = env::var_os("OUT_DIR").map(PathBuf::from);
        out_dir.ok_or(Error::invalid("OUT_DIR is not set; call this from build.rs"))
    }

    fn chosen_chip(&self) -> Result<Chip, Error> {
        if let Some(chip) = self.chip {
            return Ok(chip);
        }
        println!("cargo::rerun-if-env-changed=SOC_VERSION");
        let name = env::var_os("SOC_VERSION").unwrap_or_default();
        if name.is_empty() {
            return Ok(Chip::A2);
        }
        Chip::from_soc_name(&name.to_string_lossy()).ok_or_else(|| {
            Error::invalid(format!(
                "SOC_VERSION is {name:?}; expected Ascend910B…, Ascend910_93… or Ascend950…"
            ))
        })
    }
}

fn is_aicpu(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "aicpu")
}

/// Tells cargo to build again when a file changes.
fn watch(file: &Path) {
    // A line break would start another instruction; watching the whole package covers such a file.
    let file = file.to_str().filter(|file| !file.contains('\n')).unwrap_or(".");
    println!("cargo::rerun-if-changed={file}");
}
