//! Raw bindings to the Ascend CANN runtime (ACL) and to aclnn, for CANN 8.5 to 9.2.
//!
//! Names are the vendor's. Each function returns `Result<_, LoadError>` around its C result, because the
//! library or the symbol may be absent:
//!
//! ```
//! let mut count = 0;
//! // SAFETY: `count` is a valid place for the result.
//! match unsafe { acl_sys::aclrtGetDeviceCount(&mut count) } {
//!     Ok(acl_sys::ACL_SUCCESS) => println!("{count} devices"),
//!     Ok(code) => println!("failed with {:?}", acl_sys::status_name(code)),
//!     Err(not_loaded) => println!("{not_loaded}"),
//! }
//! ```
//!
//! - A library is opened on first use and never closed. A copy that the process already has is preferred
//!   to the toolkit's.
//! - The `link` feature links the runtime and aclnn's base at build time. Functions that some release or
//!   installation lacks are still looked up on first use, so callers write the same code either way.
//! - A C enum is an integer with constants, since a newer library may return a value that is not listed.
//! - A plain name has the form of CANN 9.2. An older form has the suffix of the release that it starts in,
//!   as [`aclrtSnapShotProcessLock_v8_5`] does; [`Release::loaded`] tells which one to call.
//! - The C headers are in the directory that `DEP_ASCEND_ACL_INCLUDE` names to a dependant's build script.

#[rustfmt::skip]
mod generated;
#[doc(hidden)]
pub mod loader;
mod release;

pub use generated::*;
pub use loader::{LoadError, LoadErrorKind};
pub use release::Release;

use loader::{Library, Product};

const REPAIR: &str = "The toolkit is incomplete; install it again.";
static RUNTIME: Library = Library::new(Product::Cann, &["libacl_rt.so", "libascendcl.so"], REPAIR);
static PROFILER: Library = Library::new(Product::Cann, &["libmsprofiler.so", "libascendcl.so"], REPAIR);
static PLATFORM: Library = Library::new(Product::Cann, &["libplatform.so"], REPAIR);
static OPBASE: Library = Library::new(Product::Cann, &["libnnopbase.so"], REPAIR);
static OPERATORS: Library = Library::new(
    Product::Cann,
    &[
        "libopapi.so",
        "libopapi_math.so",
        "libopapi_nn.so",
        "libopapi_cv.so",
        "libopapi_transformer.so",
        "libopapi_oam.so",
        "libopapi_legacy.so",
    ],
    "Operators come with CANN's operator package for your chip; install it.",
);

/// Loads the libraries that a kernel library links with `-l`, so that the dynamic linker need not search for them.
///
/// One that does not load may be static or the system's. If it is needed, the dynamic linker will say so.
#[doc(hidden)]
pub fn load_kernel_dependencies(names: &[&str]) {
    for name in names {
        let product = if *name == "shmem" { Product::Shmem } else { Product::Cann };
        std::mem::forget(Library::new(product, &[], REPAIR).open(&format!("lib{name}.so")).ok());
    }
}

/// An address in the runtime library that the process has loaded.
#[doc(hidden)]
pub fn address_in_runtime() -> Result<*const std::ffi::c_void, LoadError> {
    RUNTIME.find("aclrtGetSocName", None).map(|address| address.as_ptr().cast_const())
}
