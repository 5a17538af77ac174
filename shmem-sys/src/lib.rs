//! Raw bindings to the host interface of Ascend SHMEM, from 1.0.1 to the development branch.
//!
//! The conventions are those of [`acl_sys`]: each function returns `Result<_, LoadError>`, and an older form
//! has the suffix of the release that it starts in, as [`aclshmemx_init_attr_t_v1_0`] does. The library is
//! loaded by the first call, or by [`load_for`], which also makes sure that it is the one for the chip.
//!
//! ```
//! // Zeroed attributes are invalid; `default` gives what C++ would.
//! let attributes = shmem_sys::aclshmemx_init_attr_t { n_pes: 8, ..Default::default() };
//! assert_eq!(attributes.option_attr.shm_init_timeout, 120);
//! ```

mod defaults;
#[rustfmt::skip]
mod generated;
mod load;
mod topology;

pub use acl_sys::{LoadError, LoadErrorKind};
pub use generated::*;
pub use load::{Plugin, library_dir, load_engine_libraries, load_for, load_plugin};
pub use topology::{Topology, forget_topology, topology};

use acl_sys::loader::{Library, Product, Symbol};
use std::ptr::NonNull;

static SHMEM: Library = Library::new(Product::Shmem, &["libshmem.so"], "Install SHMEM again.");

/// The address of the library's host state, which it exports though no public header declares it.
///
/// In SHMEM 1.0.1 the variable is the shorter [`aclshmem_host_state_t_v1_0`].
pub fn g_state_host() -> std::result::Result<NonNull<aclshmem_host_state_t>, LoadError> {
    static SYMBOL: Symbol = Symbol::new(&SHMEM, "g_state_host", None);
    SYMBOL.address().map(NonNull::cast)
}

/// Whether the library exports `symbol`. Only that tells its releases apart.
pub fn exports(symbol: &str) -> std::result::Result<bool, LoadError> {
    match SHMEM.find(symbol, None) {
        Err(error) if error.kind() == LoadErrorKind::Symbol => Ok(false),
        found => found.map(|_| true),
    }
}
