//! Loads an embedded kernel library and calls its launchers.

use super::Manifest;
use crate::binary::check_origin;
use crate::device::Handle;
use crate::{Device, Error, ErrorKind, Result, Stream, Use, Work};
use acl_sys::Release;
use libloading::os::unix::{self, RTLD_LOCAL, RTLD_NOW};
use std::ffi::c_void;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::OnceLock;
use std::{error, fmt};

/// It lives in a static, and so is never unloaded: the runtime keeps pointers into it.
pub struct Library {
    manifest: &'static Manifest,
    /// The file stays open, since the dynamic linker knows a library by its path and descriptors are reused.
    loaded: OnceLock<Result<(unix::Library, File)>>,
}

impl Library {
    /// Loads nothing yet.
    pub const fn new(manifest: &'static Manifest) -> Self {
        Self { manifest, loaded: OnceLock::new() }
    }

    fn failure(&self, problem: impl fmt::Display) -> Error {
        Error::new(ErrorKind::NotInstalled, format!("kernel library `{}` {problem}", self.manifest.0))
    }

    fn load(&self, device: &Device) -> Result<(unix::Library, File)> {
        let not_built = |why| {
            self.failure(format_args!(
                "was not compiled; install what was missing and build again. At build time: {why}"
            ))
        };
        let builds = self.manifest.1.map_err(not_built)?;
        // The runtime has one SoC name for the process, so the first device answers for all.
        let fitting =
            builds.iter().find(|(_, mark, ..)| ascend_build::origin::is_for_chip(mark, device.name()));
        // There is always a first, which is refused.
        let (image, mark, libraries, version) = *fitting.unwrap_or(&builds[0]);
        check_origin(mark, device, format_args!("kernel library `{}`", self.manifest.0))?;
        let file =
            in_memory(image).map_err(|error| self.failure(format_args!("cannot be unpacked: {error}")))?;
        acl_sys::load_kernel_dependencies(libraries);
        // SAFETY: this runs the initialisers of the program's own kernels, which register them with the runtime.
        match unsafe {
            unix::Library::open(Some(format!("/proc/self/fd/{}", file.as_raw_fd())), RTLD_NOW | RTLD_LOCAL)
        } {
            Ok(library) => Ok((library, file)),
            Err(error) => Err(self.explain(&cause(&error), version)),
        }
    }

    /// `cause` is the dynamic linker's, and `version` that of the toolkit that built the library.
    fn explain(&self, cause: &str, version: &str) -> Error {
        let is_canns = |name: &&str| {
            ["acl", "Hccl", "Hcomm"].iter().any(|start| name.starts_with(start))
                && !name.starts_with("aclshmem")
        };
        let lacking = cause.split_once("undefined symbol: ").map(|(_, name)| name).filter(is_canns);
        let is_other = |loaded: &Release| !version.is_empty() && !version.starts_with(&format!("{loaded}."));
        match lacking.zip(Release::loaded().ok().filter(is_other)) {
            Some((function, loaded)) => {
                let problem = format!(
                    "kernel library `{}` calls {function}, which this CANN {loaded} lacks. Run it with CANN {version}, \
                     which built it",
                    self.manifest.0
                );
                Error::new(ErrorKind::Unsupported, problem)
            }
            None => self.failure(format_args!(
                "cannot be loaded: {cause}. Kernels run only on the kind of toolkit that compiled them; build again with this one"
            )),
        }
    }

    fn find(&self, name: &str, device: &Device) -> Result<Handle> {
        let (library, _) = self.loaded.get_or_init(|| self.load(device)).as_ref().map_err(Error::clone)?;
        // SAFETY: the symbol is only read as an address.
        let found = unsafe { library.get::<*mut c_void>(name) };
        found
            .map(|symbol| Handle(*symbol))
            .map_err(|_| self.failure(format_args!("declares `{name}` but does not define it")))
    }
}

fn cause(error: &dyn error::Error) -> String {
    error.source().unwrap_or(error).to_string()
}

/// A file with no name, so that nothing is left behind and no directory need be writable.
fn in_memory(bytes: &[u8]) -> io::Result<File> {
    // SAFETY: the name is a C string.
    let descriptor = unsafe { libc::memfd_create(c"ascend-kernels".as_ptr(), libc::MFD_CLOEXEC) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new and ours.
    let mut file = unsafe { File::from_raw_fd(descriptor) };
    file.write_all(bytes).map(|()| file)
}

/// One `extern "C"` function of a library.
pub struct Launcher {
    library: &'static Library,
    pub(super) name: &'static str,
    address: OnceLock<Result<Handle>>,
}

impl Launcher {
    /// Looks nothing up yet.
    pub const fn new(library: &'static Library, name: &'static str) -> Self {
        Self { library, name, address: OnceLock::new() }
    }

    /// `call` is given the function's address and the raw stream, and returns its status.
    ///
    /// # Safety
    ///
    /// As for [`Stream::with_raw`].
    #[inline(always)]
    pub unsafe fn launch(
        &self,
        stream: &Stream,
        uses: &[Use<'_>],
        call: impl FnOnce(*mut c_void, acl_sys::aclrtStream) -> i32,
    ) -> Result<()> {
        span!("launch", kernel = self.name);
        // SAFETY: the caller's conditions.
        unsafe {
            stream.with_raw(
                uses,
                Work::Local,
                #[inline(always)]
                move |raw| Error::check(self.name, Ok(call(self.address_for(stream.device())?.0, raw))),
            )
        }
    }

    /// Loads the library if need be, unless it was built for another chip or toolkit. The device must be current.
    #[inline(always)]
    pub(super) fn address_for(&self, device: &Device) -> Result<Handle> {
        self.address.get_or_init(|| self.library.find(self.name, device)).clone()
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Library").field(&self.manifest.0).finish()
    }
}

impl fmt::Debug for Launcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Launcher").field(&self.name).finish()
    }
}
