//! Finds the Ascend CANN toolkit, and compiles `<<<>>>` kernels from `build.rs`.
//!
//! ```no_run
//! // build.rs
//! use ascend_build::{Arch, Kernel};
//!
//! Kernel::new("axpy").file("kernels/axpy.cpp").arch(Arch::Vec).compile();
//! ```
//!
//! The program then declares the file's launchers with `acl::kernels!`. [`Kernel::compile_binary`] makes a
//! device binary instead, which `acl::binary` loads and launches with no C++ launcher.
//!
//! # Environment
//!
//! Cargo runs the build script again when one of these changes.
//!
//! | variable | meaning |
//! |---|---|
//! | `ASCEND_INSTALL_PATH`, `ASCEND_HOME_PATH`, `ASCEND_TOOLKIT_HOME` | the toolkit; see [`Toolkit::find`] |
//! | `SHMEM_HOME_PATH`, `PYTHONPATH`, `VIRTUAL_ENV`, `CONDA_PREFIX` | SHMEM; see [`Shmem::find`] |
//! | `PTO_LIB_PATH` | a checkout of pto-isa; see [`Recipe::Pto`] |
//! | `ASCEND_DRIVER_PATH` | the driver, whose headers [`Recipe::Pto`] takes if they are there |
//! | `SOC_VERSION` | the chip, such as `Ascend910B1`, unless [`Kernel::chip`] names it |
#![forbid(unsafe_code)]

mod chip;
#[doc(hidden)]
pub mod elf;
mod error;
#[doc(hidden)]
pub mod hash;
mod install;
mod kernel;
#[doc(hidden)]
pub mod origin;
mod shmem;
#[doc(hidden)]
pub mod sys;
#[doc(hidden)]
pub mod text;

pub use chip::Chip;
pub use error::{Error, ErrorKind};
pub use install::Toolkit;
#[doc(hidden)]
pub use kernel::NOT_COMPILED;
pub use kernel::{Arch, Kernel, Language, Recipe};
pub use shmem::Shmem;
#[doc(hidden)]
pub use shmem::{Backend, SHMEM_MARKS};

/// From `build.rs`: sets `cfg(ascend_toolkit)` on the package if a toolkit is installed.
///
/// Tests that need a device can then show as ignored elsewhere:
///
/// ```
/// #[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
/// fn sums_on_the_device() {}
/// ```
pub fn cfg_toolkit() {
    println!("cargo::rustc-check-cfg=cfg(ascend_toolkit)");
    if install::TOOLKIT.find_for_cargo().is_ok() {
        println!("cargo::rustc-cfg=ascend_toolkit");
    }
}
