//! Opens the vendor's libraries and finds their symbols, for all the `-sys` crates. Not a public interface.

mod dependencies;
pub mod diagnosis;
mod error;
mod operator;
mod place;
pub mod shmem;
mod symbol;

pub use error::{LoadError, LoadErrorKind};
pub use operator::Operator;
pub use place::file_holding;
pub use symbol::Symbol;

use ascend_build::Toolkit;
use ascend_build::text::shown;
use libloading::os::unix::{self, RTLD_GLOBAL, RTLD_LAZY};
use std::error::Error;
use std::ffi::c_void;
use std::path::Path;
use std::ptr::NonNull;
use std::sync::{Mutex, PoisonError};

/// Linux's value, which `libloading` does not name.
const RTLD_NOLOAD: i32 = 4;
/// The vendor's libraries look each other's symbols up by name.
const AS_IF_LINKED: i32 = RTLD_LAZY | RTLD_GLOBAL;

/// What installs a library.
#[derive(Clone, Copy, Debug)]
pub enum Product {
    /// The toolkit and its packages.
    Cann,
    /// SHMEM.
    Shmem,
}

impl Product {
    fn name(self) -> &'static str {
        match self {
            Self::Cann => "CANN",
            Self::Shmem => "SHMEM",
        }
    }

    fn load(self, path: &Path, flags: i32) -> Result<unix::Library, LoadError> {
        dependencies::load(path, flags).map_err(|error| {
            let cause = cause(&error);
            let advice = format!(
                "Check that {}'s set_env.sh was sourced, that it is built for this CPU, and that the NPU driver is \
                 installed (in a container: mounted)",
                self.name(),
            );
            let problem = format!("cannot load {}: {cause}.", shown(path));
            LoadError::diagnosed(LoadErrorKind::Library, problem, diagnosis::of_load(path, &cause), &advice)
        })
    }
}

/// The files that may hold a group of symbols, in the order to try them.
#[derive(Debug)]
pub struct Library {
    product: Product,
    files: &'static [&'static str],
    advice: &'static str,
    /// One outcome for each of the first files; later ones have not been needed.
    opened: Mutex<Vec<Result<unix::Library, LoadError>>>,
}

impl Library {
    /// `advice` is for the user who has the product but not these files.
    pub const fn new(product: Product, files: &'static [&'static str], advice: &'static str) -> Self {
        Self { product, files, advice, opened: Mutex::new(Vec::new()) }
    }

    /// The address of `symbol`. `since` is the release that brings it.
    pub fn find(&'static self, symbol: &str, since: Option<&str>) -> Result<NonNull<c_void>, LoadError> {
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        for (index, file) in self.files.iter().enumerate() {
            if index == opened.len() {
                opened.push(self.open(file));
            }
            let Ok(library) = &opened[index] else { continue };
            // SAFETY: the symbol is only read as an address, which stays valid since `self` is never dropped.
            let found = unsafe { library.get::<*mut c_void>(symbol) };
            if let Some(address) = found.ok().and_then(|symbol| NonNull::new(*symbol))
                && !place::is_stub(address.as_ptr())
            {
                return Ok(address);
            }
        }
        let (product, file) = (self.product.name(), self.files[0]);
        Err(match (&opened[0], since) {
            (first, Some(release)) if opened.iter().any(Result::is_ok) => {
                let mut message = format!("{file} has no {symbol}: it needs {product} {release} or later");
                // The release may be new enough, and only lack the package that has this file.
                message.extend(first.as_ref().err().map(|error| format!(". Besides, {error}")));
                LoadError::new(LoadErrorKind::Symbol, message)
            }
            (Err(error), _) => error.clone(),
            (Ok(_), _) => {
                let message = format!("{file} has no {symbol}: this {product} is too old, or incomplete");
                LoadError::new(LoadErrorKind::Symbol, message)
            }
        })
    }

    pub(crate) fn load_all(&'static self) {
        // No file has this symbol, so each is opened in the search for it.
        let _ = self.find("ascend_rs_no_such_symbol", None);
    }

    pub(crate) fn open(&self, file: &str) -> Result<unix::Library, LoadError> {
        // A second copy of a library would have its own devices and streams, so take a loaded one first.
        if let Some(loaded) = loaded(file) {
            return Ok(loaded);
        }
        let toolkit = match self.product {
            Product::Cann => Toolkit::find().map_err(LoadError::no_toolkit)?,
            Product::Shmem => return shmem::open(None),
        };
        let path = toolkit.lib_dir().join(file);
        if !path.exists() {
            let problem = format!("{} does not exist.", shown(&path));
            let found = diagnosis::toolkit::without_operators(&toolkit, file);
            return Err(LoadError::diagnosed(LoadErrorKind::Library, problem, found, self.advice));
        }
        self.product.load(&path, AS_IF_LINKED)
    }
}

/// The copy of `file` that the process has.
fn loaded(file: &str) -> Option<unix::Library> {
    // SAFETY: with this flag nothing is loaded, so no code runs.
    unsafe { unix::Library::open(Some(file), RTLD_LAZY | RTLD_NOLOAD) }.ok()
}

/// The dynamic linker's own words.
fn cause(error: &libloading::Error) -> String {
    error.source().map_or_else(|| error.to_string(), ToString::to_string)
}
