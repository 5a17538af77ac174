//! Kernels with no `<<<>>>` launcher: load a device binary, look up a function, and launch it.
//!
//! ```cpp
//! // kernels/scale.cpp, compiled by Kernel::new("scale").file("kernels/scale.cpp").compile_binary()
//! extern "C" __global__ __aicore__ void scale(GM_ADDR x, GM_ADDR out, float factor, uint32_t count) { … }
//! ```
//!
//! ```no_run
//! use acl::binary::{Arch, Binary};
//!
//! # macro_rules! include_bytes { ($($path:tt)*) => { b"" } }
//! static SCALE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/scale.o"));
//!
//! let device = acl::Device::new(0)?;
//! let stream = device.stream()?;
//! let scale = Binary::from_bytes(&device, SCALE, Arch::Vec)?.function("scale")?;
//!
//! let x = stream.upload(&[1.0f32; 1024])?;
//! let mut out = stream.zeros::<f32>(x.len())?;
//! // SAFETY: these are the kernel's parameters, and both buffers have 1024 elements.
//! unsafe { scale.launch_builder().arg(&x).arg(&mut out).arg(2.0f32).arg(1024u32).launch(8, &stream) }?;
//! # Ok::<(), acl::Error>(())
//! ```
//!
//! A binary is unloaded once it, its functions, their queued launches and the graphs that captured them are
//! all gone, in any order.

mod elf;
mod inline;
mod launch;
mod origin;

pub use ascend_build::Arch;
pub use launch::{Argument, LaunchBuilder};
pub(crate) use origin::check_origin;

use crate::device::Handle;
use crate::error::warn;
use crate::resource::Tracked;
use crate::{Device, Error, ErrorKind, Result};
use std::ffi::{CString, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs, io, ptr};

/// Unloads at once, which does not wait for the device.
struct Program {
    raw: Handle,
    /// The runtime keeps using these if it could not allocate a copy, and may write to them.
    _image: Vec<u8>,
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: no handle to it is left, and the retired list has seen its launches end.
        unsafe { call!(aclrtBinaryUnLoad(self.raw.0)) }.unwrap_or_else(|error| warn(&error));
    }
}

struct Loaded {
    program: Tracked<Program>,
    raw: Handle,
    /// For the error that a wrong name gets.
    kernels: Vec<String>,
    device: Device,
}

/// Compiled kernels, loaded for one device. Clones are the same binary.
///
/// It must have been compiled for the device's chip; one from `ascend_build` is refused if it was not. The [module](self) has an example.
#[derive(Clone)]
pub struct Binary(Arc<Loaded>);

/// A kernel of a [`Binary`], which it keeps loaded.
#[derive(Clone)]
pub struct Function {
    binary: Binary,
    raw: Handle,
    name: Arc<str>,
}

impl Binary {
    /// Loads a copy of `image`, the ELF file that `ascend_build::Kernel::compile_binary` or the vendor's tools made.
    ///
    /// `arch` is the cores that it was compiled for. The runtime goes by that for kernels that do not record
    /// theirs.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// use acl::binary::{Arch, Binary};
    ///
    /// let error = Binary::from_bytes(&acl::Device::new(0)?, b"void scale();", Arch::Vec).unwrap_err();
    /// assert!(error.to_string().contains("not an ELF file"));
    /// # Ok::<(), acl::Error>(())
    /// ```
    #[doc(alias = "aclrtBinaryLoadFromData")]
    pub fn from_bytes(device: &Device, image: &[u8], arch: Arch) -> Result<Self> {
        let loaded = device.with_current(|| Self::load(device, image.to_vec(), Source::Image(arch)));
        loaded.map_err(|error| error.prefixed("cannot load a device binary"))
    }

    /// Loads a file. A relative path starts at the working directory.
    ///
    /// If a `.json` file of the same name lies beside it, as with the vendor's operators, the runtime reads the
    /// cores and other settings from that, and `arch` is not used. The runtime follows symbolic links first, and
    /// looks beside their target. A description that it would miss, as in a cache that links each file to a blob, is
    /// an error: copy both files into one directory.
    #[doc(alias = "aclrtBinaryLoadFromFile")]
    pub fn from_file(device: &Device, path: impl AsRef<Path>, arch: Arch) -> Result<Self> {
        let path = path.as_ref();
        let loaded = device.with_current(|| {
            let (image, source) = read(path, arch).map_err(|error| match error.kind() {
                io::ErrorKind::OutOfMemory => Error::new(ErrorKind::OutOfMemory, error.to_string()),
                _ => Error::invalid(error.to_string()),
            })?;
            Self::load(device, image, source)
        });
        loaded
            .map_err(|error| error.prefixed(format_args!("cannot load the device binary {}", path.display())))
    }

    /// The device's context must be current.
    fn load(device: &Device, mut image: Vec<u8>, source: Source) -> Result<Self> {
        if let Some(why) = image.strip_prefix(ascend_build::NOT_COMPILED.as_bytes()) {
            let why = String::from_utf8_lossy(why);
            let problem = format!("it was not compiled; build again with a toolkit. At build time: {why}");
            return Err(Error::new(ErrorKind::NotInstalled, problem));
        }
        let (marks, kernels): (Vec<_>, _) = elf::symbols(&image)
            .map_err(Error::invalid)?
            .into_iter()
            .partition(|name| name.starts_with(ascend_build::origin::PREFIX));
        marks.iter().try_for_each(|mark| check_origin(mark, device, "it"))?;
        let mut raw = ptr::null_mut();
        match source {
            Source::Image(arch) => {
                let mut option = acl_sys::aclrtBinaryLoadOption {
                    type_: acl_sys::ACL_RT_BINARY_LOAD_OPT_MAGIC,
                    value: acl_sys::aclrtBinaryLoadOptionValue { rsv: [magic(arch), 0, 0, 0] },
                };
                let options = acl_sys::aclrtBinaryLoadOptions { options: &mut option, numOpt: 1 };
                let (data, length) = (image.as_mut_ptr().cast(), image.len());
                // SAFETY: the pointers are valid, the image's tables lie within it, and it is kept until unloading.
                unsafe { call!(aclrtBinaryLoadFromData(data, length, &options, &mut raw)) }?;
            }
            Source::Described(path) => {
                image = Vec::new();
                // SAFETY: the pointers are valid, and the file's tables were found to lie within it.
                unsafe { call!(aclrtBinaryLoadFromFile(path.as_ptr(), ptr::null_mut(), &mut raw)) }?;
            }
        }
        let raw = Handle(raw);
        let program = Tracked::new(device, "the kernel's binary", Program { raw, _image: image });
        Ok(Self(Arc::new(Loaded { program, raw, kernels, device: device.clone() })))
    }

    /// Finds a kernel by its symbol, which is its plain name if it is `extern "C"`.
    #[doc(alias = "aclrtBinaryGetFunction")]
    pub fn function(&self, name: &str) -> Result<Function> {
        let mut raw = ptr::null_mut();
        self.device().with_current(|| {
            let text = CString::new(name)
                .map_err(|_| Error::invalid(format!("the kernel name {name:?} has a NUL byte")))?;
            // SAFETY: the binary is loaded, and the pointers are valid.
            unsafe { call!(aclrtBinaryGetFunction(self.as_raw(), text.as_ptr(), &mut raw)) }
                .map_err(|error| error.prefixed(self.explain_lookup(name)))
        })?;
        Ok(Function { binary: self.clone(), raw: Handle(raw), name: name.into() })
    }

    fn explain_lookup(&self, name: &str) -> String {
        const SHOWN: usize = 8;
        let mut kernels: Vec<_> = self.0.kernels.iter().collect();
        if kernels.iter().any(|kernel| *kernel == name) {
            return format!("cannot get the kernel {name:?}");
        }
        // A mangled form of the name is the likeliest to be meant, and other mangled names the least.
        kernels.sort_by_key(|kernel| (!kernel.contains(name), kernel.starts_with('_'), kernel.len()));
        let more = if kernels.len() > SHOWN { " and more" } else { "" };
        kernels.truncate(SHOWN);
        format!("the binary has no kernel {name:?} (is it extern \"C\"?); its symbols are {kernels:?}{more}")
    }

    /// The device that it is loaded for.
    pub fn device(&self) -> &Device {
        &self.0.device
    }

    /// The `aclrtBinHandle`, which is valid while this handle lives.
    pub fn as_raw(&self) -> acl_sys::aclrtBinHandle {
        self.0.raw.0
    }
}

/// What the runtime is given.
enum Source {
    Image(Arch),
    /// The absolute path of a file that has a description beside it.
    Described(CString),
}

fn read(path: &Path, arch: Arch) -> io::Result<(Vec<u8>, Source)> {
    let real = path.canonicalize()?;
    // Reading a pipe or a device might never end.
    if !real.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let beside = [path, &real].map(|path| path.with_extension("json"));
    let Some(description) = beside.iter().find(|path| path.is_file()) else {
        return Ok((fs::read(real)?, Source::Image(arch)));
    };
    // The runtime cuts the real path at its last dot, even if that is in a directory's name.
    let text = real.as_os_str().as_bytes();
    let sought = [&text[..text.iter().rposition(|byte| *byte == b'.').unwrap_or(0)], b".json"].concat();
    let sought = Path::new(OsStr::from_bytes(&sought));
    if !sought.is_file() || fs::read(sought)? != fs::read(description)? {
        return Err(io::Error::other(format!(
            "the runtime would miss its description {description:?}, since it follows links to {real:?} and then \
             reads {sought:?}. Copy both files into one directory, as NAME.o and NAME.json"
        )));
    }
    Ok((fs::read(&real)?, Source::Described(CString::new(text)?)))
}

fn magic(arch: Arch) -> u32 {
    match arch {
        Arch::Vec => acl_sys::ACL_RT_BINARY_MAGIC_ELF_VECTOR_CORE,
        Arch::Cube => acl_sys::ACL_RT_BINARY_MAGIC_ELF_CUBE_CORE,
        _ => acl_sys::ACL_RT_BINARY_MAGIC_ELF_AICORE,
    }
}

impl Function {
    /// Starts a launch, with no arguments yet.
    #[inline]
    pub fn launch_builder(&self) -> LaunchBuilder<'_> {
        LaunchBuilder::new(self)
    }

    /// The name that it was found by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The binary that holds it.
    pub fn binary(&self) -> &Binary {
        &self.binary
    }

    /// The `aclrtFuncHandle`, which is valid while this handle lives.
    pub fn as_raw(&self) -> acl_sys::aclrtFuncHandle {
        self.raw.0
    }
}

impl fmt::Debug for Binary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Binary").field("device", &self.device().index()).field("raw", &self.as_raw()).finish()
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Function").field("name", &self.name).field("binary", &self.binary).finish()
    }
}
