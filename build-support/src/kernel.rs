//! The kernel builder.

mod choices;
mod compiler;
mod headers;
mod includes;
mod launchers;
mod manifest;
mod outputs;
mod recipe;

pub use choices::{Arch, Language, Recipe};

use crate::sys::warn;
use crate::{Chip, Error, ErrorKind};
use compiler::{Compiler, Job};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Starts the file that stands in for a device binary which could not be compiled. The reason follows.
pub const NOT_COMPILED: &str = "ascend-build did not compile this device binary: ";

/// Compiles kernels, several files at once, into one library that the program embeds.
///
/// Each launcher is an `extern "C"` host function that runs a `<<<>>>` launch and returns a status. Their
/// declarations are read from the files and from the headers that those include with quotes, and
/// `acl::kernels!` holds the Rust declarations to them.
///
/// ```no_run
/// use ascend_build::{Arch, Chip, Kernel, Recipe};
///
/// Kernel::new("attention")
///     .file("kernels/attention.cpp")
///     .include("kernels/common")
///     .define("TILE", "128")
///     .chip(Chip::A3)
///     .arch(Arch::Mixed)
///     .compile();
///
/// Kernel::new("gemm").file("kernels/gemm.cpp").recipe(Recipe::Pto).arch(Arch::Cube).compile();
/// Kernel::new("gather").file("kernels/gather.cpp").recipe(Recipe::Shmem).link("shmem").compile();
/// Kernel::new("send").file("kernels/send.aicpu").file("kernels/send_launcher.cpp").compile();
/// ```
#[derive(Clone, Debug)]
pub struct Kernel {
    name: String,
    files: Vec<PathBuf>,
    includes: Vec<PathBuf>,
    flags: Vec<OsString>,
    libraries: Vec<String>,
    recipe: Recipe,
    arch: Option<Arch>,
    /// `None` leaves it to the environment.
    chips: Option<Vec<Chip>>,
    language: Option<Language>,
    debug: bool,
    multi_instance: bool,
}

impl Kernel {
    /// Starts a library. `name` is made of letters, digits, `_` and `-`; `acl::kernels!` refers to it.
    ///
    /// Each library of a package needs a name of its own, in which `-` counts as `_`. So does each device binary.
    pub fn new(name: impl Into<String>) -> Self {
        let (name, (files, includes, flags, libraries)) = (name.into(), Default::default());
        let (recipe, arch, chips, language, debug, multi_instance) = Default::default();
        Self { name, files, includes, flags, libraries, recipe, arch, chips, language, debug, multi_instance }
    }

    /// Adds a source file. A relative path starts at the package's directory.
    ///
    /// A file that ends in `.aicpu` holds kernels for the AI CPU, whose launchers are in another file.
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

    /// Links a further library of the toolkit or of the system, which the launchers call, as `-lNAME` does.
    ///
    /// `"shmem"` is for SHMEM's host functions.
    pub fn link(&mut self, name: &str) -> &mut Self {
        self.libraries.push(name.into());
        self
    }

    /// Chooses what the kernels are written with. The default is [`Recipe::AscendC`].
    pub fn recipe(&mut self, recipe: Recipe) -> &mut Self {
        self.recipe = recipe;
        self
    }

    /// Chooses the cores. The default is [`Arch::Vec`], and [`Arch::Mixed`] for [`Recipe::Shmem`].
    pub fn arch(&mut self, arch: Arch) -> &mut Self {
        self.arch = Some(arch);
        self
    }

    /// Chooses the language mode.
    ///
    /// The default is [`Language::Cce`], but for a library with AI CPU kernels, and for a mixed build with SHMEM 1.5
    /// or later by a compiler whose `-v` gives the date 2026-03-27 or a later one.
    pub fn language(&mut self, language: Language) -> &mut Self {
        self.language = Some(language);
        self
    }

    /// Turns on the assertions and the printing of [`Recipe::Pto`].
    pub fn debug(&mut self, debug: bool) -> &mut Self {
        self.debug = debug;
        self
    }

    /// Lets kernels of [`Recipe::Shmem`] use instances other than 0.
    pub fn multi_instance(&mut self, multi_instance: bool) -> &mut Self {
        self.multi_instance = multi_instance;
        self
    }

    /// Chooses the chip. The default is `$SOC_VERSION`, or else [`Chip::A2`], whose code also runs on A3.
    pub fn chip(&mut self, chip: Chip) -> &mut Self {
        self.chips([chip])
    }

    /// Builds the library for each of these chips. The program embeds them all, and loads the one for its device.
    ///
    /// A2 and A3 share one build. A device binary is for one kind of core only.
    ///
    /// ```no_run
    /// use ascend_build::{Chip, Kernel};
    ///
    /// Kernel::new("scale").file("kernels/scale.cpp").chips([Chip::A2, Chip::Ascend950]).compile();
    /// ```
    pub fn chips(&mut self, chips: impl IntoIterator<Item = Chip>) -> &mut Self {
        let mut distinct: Vec<Chip> = Vec::new();
        for chip in chips {
            if !distinct.iter().any(|earlier| earlier.has_cores_of(chip)) {
                distinct.push(chip);
            }
        }
        self.chips = Some(distinct);
        self
    }

    /// Builds the library, and on an error prints it and ends the build.
    ///
    /// A missing toolkit, compiler, PTO or SHMEM is only a warning: the program builds, and a launch returns an
    /// error that says why.
    pub fn compile(&self) {
        self.conclude("kernel library", self.try_compile(), self.manifest_file());
    }

    fn conclude(&self, noun: &str, outcome: Result<(), Error>, output: Result<PathBuf, Error>) {
        match outcome {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::NotInstalled => {
                // The caller cannot be trying again, so a repeated name shows on a machine with no toolkit too.
                output.into_iter().for_each(outputs::keep);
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
        let (module, file) = (self.module(), self.manifest_file()?);
        outputs::check_free(&file, "kernel library", &self.name)?;
        let dir = file.with_file_name("");
        let (jobs, launchers) = self.prepare(&dir)?;
        let built = Compiler::find()
            .and_then(|compiler| jobs.iter().map(|job| compiler.build_library(job)).collect());
        manifest::write(&file, &self.name, &built, &launchers)?;
        println!("cargo::rustc-env=ASCEND_KERNELS_{module}=/ascend-kernels/{module}/manifest.rs");
        built.map(|_| outputs::keep(file))
    }

    fn module(&self) -> String {
        self.name.replace('-', "_")
    }

    fn manifest_file(&self) -> Result<PathBuf, Error> {
        Ok(self.out_dir()?.join("ascend-kernels").join(self.module()).join("manifest.rs"))
    }

    fn binary_file(&self) -> Result<PathBuf, Error> {
        Ok(self.out_dir()?.join(format!("{}.o", self.name)))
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
        self.conclude("device binary", self.try_compile_binary(), self.binary_file());
    }

    /// Builds the device binary and returns any error.
    ///
    /// After [`ErrorKind::NotInstalled`] the program still builds, as with
    /// [`compile_binary`](Self::compile_binary).
    pub fn try_compile_binary(&self) -> Result<(), Error> {
        let out_dir = self.out_dir()?;
        if self.arch == Some(Arch::Mixed) {
            return Err(Error::invalid(
                "a device binary is for Arch::Vec or Arch::Cube; launch a mixed kernel with <<<>>>, and build \
                 it with `compile`",
            ));
        }
        let is_plain = self.recipe == Recipe::AscendC && self.required_language()? == Some(Language::Cce);
        if !is_plain || !self.libraries.is_empty() {
            return Err(Error::invalid(
                "a device binary is Recipe::AscendC in Language::Cce, and has no .aicpu file and no `.link`; build \
                 other kernels with `compile`",
            ));
        }
        if self.chips.as_ref().is_some_and(|chips| chips.len() > 1) {
            return Err(Error::invalid(
                "a device binary is one file for one kind of core; build it under a name for each `.chip(..)`, and \
                 choose by `Device::chip`",
            ));
        }
        let dir = out_dir.join("ascend-binaries").join(&self.name);
        let binary = self.binary_file()?;
        outputs::check_free(&binary, "device binary", &self.name)?;
        let (jobs, _) = self.prepare(&dir)?;
        let built = Compiler::find().and_then(|compiler| compiler.build_binary(&jobs[0], &binary));
        if let Err(why) = &built {
            fs::write(&binary, format!("{NOT_COMPILED}{why}"))
                .map_err(|error| Error::io("write", &binary, error))?;
        }
        built.map(|()| outputs::keep(binary))
    }

    /// Does all that needs no toolkit, so that a mistake shows on every machine. Gives a job for each chip.
    fn prepare(&self, dir: &Path) -> Result<(Vec<Job<'_>>, Vec<launchers::Launcher>), Error> {
        let (chips, language) = (self.chosen_chips()?, self.required_language()?);
        let launchers::Sources { files, launchers, needs_our_headers } =
            launchers::read(&self.files, &self.includes)?;
        files.iter().for_each(|file| watch(file));
        let job = |(index, chip): (usize, Chip)| {
            let dir = if index == 0 { dir.into() } else { dir.join(format!("{chip:?}")) };
            fs::create_dir_all(&dir).map_err(|error| Error::io("create", &dir, error))?;
            Ok(Job { kernel: self, chip, language, needs_our_headers, dir })
        };
        Ok((chips.into_iter().enumerate().map(job).collect::<Result<_, Error>>()?, launchers))
    }

    fn has_aicpu(&self) -> bool {
        self.files.iter().any(|file| is_aicpu(file))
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
        let is_name = |name: &&String| !name.is_empty() && name.chars().all(|c| valid(c) || "+.".contains(c));
        if let Some(name) = self.libraries.iter().find(|name| !is_name(name)) {
            return Err(Error::invalid(format!(
                "`.link({name:?})` needs a library's name, such as \"hcomm\""
            )));
        }
        let out_dir = env::var_os("OUT_DIR").map(PathBuf::from);
        out_dir.ok_or(Error::invalid("OUT_DIR is not set; call this from build.rs"))
    }

    fn chosen_chips(&self) -> Result<Vec<Chip>, Error> {
        match self.chips.as_deref() {
            Some([]) => Err(Error::invalid("`.chips(..)` was given no chip")),
            Some(chips) => Ok(chips.into()),
            None => Ok(vec![Chip::named_for_cargo()?.unwrap_or(Chip::A2)]),
        }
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
