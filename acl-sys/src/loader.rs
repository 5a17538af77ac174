//! Opens the vendor's libraries and finds their symbols, for all the `-sys` crates. Not a public interface.

mod dependencies;
pub mod diagnosis;
mod operator;
mod place;
pub mod shmem;

pub use operator::Operator;
pub use place::file_holding;

use ascend_build::Toolkit;
use ascend_build::text::shown;
use diagnosis::Diagnosis;
use libloading::os::unix::{self, RTLD_GLOBAL, RTLD_LAZY};
use std::error::Error;
use std::ffi::c_void;
use std::fmt;
use std::path::Path;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Linux's value, which `libloading` does not name.
const RTLD_NOLOAD: i32 = 4;
/// The vendor's libraries look each other's symbols up by name.
const AS_IF_LINKED: i32 = RTLD_LAZY | RTLD_GLOBAL;

/// Why a function could not be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// No toolkit (or no SHMEM) is installed.
    NotInstalled,
    /// The installation lacks the library, or it does not load, or it is for another chip.
    Library,
    /// The library loaded and lacks the symbol.
    Symbol,
}

/// A library or a symbol is absent. The message names it and says what to do.
#[derive(Clone)]
pub struct LoadError(Arc<(LoadErrorKind, String, Option<Diagnosis>)>);

impl LoadError {
    fn new(kind: LoadErrorKind, message: String) -> Self {
        Self(Arc::new((kind, message, None)))
    }

    /// `advice` is for when there is no diagnosis.
    fn diagnosed(kind: LoadErrorKind, problem: String, found: Option<Diagnosis>, advice: &str) -> Self {
        let message = match &found {
            Some(found) => format!("{problem}\n  {}\n  {}", found.problem, found.cure),
            None => format!("{problem} {advice}").trim_end().into(),
        };
        Self(Arc::new((kind, message, found)))
    }

    fn no_toolkit(error: ascend_build::Error) -> Self {
        Self::diagnosed(LoadErrorKind::NotInstalled, error.to_string(), diagnosis::toolkit::overlooked(), "")
    }

    fn not_installed(error: ascend_build::Error) -> Self {
        Self::new(LoadErrorKind::NotInstalled, error.to_string())
    }

    /// What is absent.
    pub fn kind(&self) -> LoadErrorKind {
        self.0.0
    }

    /// The cause, if it is one of the usual ones.
    #[doc(hidden)]
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.0.2.as_ref()
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

/// The same text as `Display`, since `main` and `unwrap` print this form.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for LoadError {}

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

/// One symbol, looked up once.
#[derive(Debug)]
pub struct Symbol {
    address: AtomicPtr<c_void>,
    absent: OnceLock<LoadError>,
    library: &'static Library,
    name: &'static str,
    since: Option<&'static str>,
}

impl Symbol {
    /// `since` is the release that brings the symbol, unless all have it.
    pub const fn new(library: &'static Library, name: &'static str, since: Option<&'static str>) -> Self {
        Self { address: AtomicPtr::new(ptr::null_mut()), absent: OnceLock::new(), library, name, since }
    }

    /// The symbol's address.
    #[inline]
    pub fn address(&self) -> Result<NonNull<c_void>, LoadError> {
        match NonNull::new(self.address.load(Ordering::Acquire)) {
            Some(address) => Ok(address),
            None => self.resolve(),
        }
    }

    #[cold]
    fn resolve(&self) -> Result<NonNull<c_void>, LoadError> {
        if let Some(error) = self.absent.get() {
            return Err(error.clone());
        }
        let found = self.library.find(self.name, self.since);
        let address = found.map_err(|error| self.absent.get_or_init(|| error).clone())?;
        self.address.store(address.as_ptr(), Ordering::Release);
        Ok(address)
    }
}

/// Binds one C function. Not a public interface.
///
/// `linked` is for a function that the `link` feature calls directly; `variadic` yields a function pointer,
/// since Rust cannot forward `...`.
#[doc(hidden)]
#[macro_export]
macro_rules! __bind {
    (linked $library:ident, $doc:literal, fn $name:ident($($arg:ident: $ty:ty),*) -> $ret:ty) => {
        #[cfg(not(feature = "link"))]
        $crate::__bind!($library, stringify!($name), None, $doc, fn $name($($arg: $ty),*) -> $ret);

        #[cfg(feature = "link")]
        $crate::__bind!(@define $doc, fn $name($($arg: $ty),*) -> $ret {
            unsafe extern "C" {
                fn $name($($arg: $ty),*) -> $ret;
            }
            // SAFETY: the declaration is the header's, and the caller upholds the function's conditions.
            Ok(unsafe { $name($($arg),*) })
        });
    };
    (variadic $library:ident, $doc:literal, fn $name:ident($($arg:ident: $ty:ty),*) -> $ret:ty) => {
        #[doc = $doc]
        ///
        /// The C function is variadic, so this returns a pointer to it.
        pub fn $name() -> ::core::result::Result<unsafe extern "C" fn($($arg: $ty,)* ...) -> $ret, $crate::LoadError> {
            static SYMBOL: $crate::loader::Symbol = $crate::loader::Symbol::new(&$library, stringify!($name), None);
            // SAFETY: the symbol is a function with the signature that the header declares.
            Ok(unsafe { ::core::mem::transmute(SYMBOL.address()?) })
        }
    };
    ($library:ident, $symbol:expr, $since:expr, $doc:literal, fn $name:ident($($arg:ident: $ty:ty),*) -> $ret:ty) => {
        $crate::__bind!(@define $doc, fn $name($($arg: $ty),*) -> $ret {
            static SYMBOL: $crate::loader::Symbol = $crate::loader::Symbol::new(&$library, $symbol, $since);
            let address = SYMBOL.address()?;
            // SAFETY: the caller vouches that the loaded release has this signature, and upholds the
            // function's conditions.
            Ok(unsafe {
                ::core::mem::transmute::<::core::ptr::NonNull<::core::ffi::c_void>, unsafe extern "C" fn($($ty),*) -> $ret>(address)($($arg),*)
            })
        });
    };
    (@define $doc:literal, fn $name:ident($($arg:ident: $ty:ty),*) -> $ret:ty $body:block) => {
        #[doc = $doc]
        ///
        /// # Safety
        ///
        /// Pointers and handles must be valid for what the vendor's manual says of this call, until the
        /// work that it queues is done. Where releases differ, this must be the loaded release's form.
        #[inline]
        pub unsafe fn $name($($arg: $ty),*) -> ::core::result::Result<$ret, $crate::LoadError> $body
    };
}
