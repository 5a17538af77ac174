//! A CPU stand-in for the Ascend CANN toolkit. It is a test rig, not a way to compute on CPUs.
//!
//! The simulator is a toolkit directory with the vendor's library names, headers and a `bisheng`. A program
//! runs on it when the vendor's own variables point there. `cargo ascend sim` is this crate as a command.
//!
//! ```
//! use ascend_sim::{Options, Soc};
//! use std::process::Command;
//!
//! let machine = Options::new().devices(2).soc(Soc::A3).start()?;
//! let status = Command::new("bisheng").arg("--version").envs(machine.env()).status()?;
//! assert!(status.success() && !machine.found_misuse());
//! # Ok::<(), std::io::Error>(())
//! ```
#![forbid(unsafe_code)]

mod declaration;
mod fault;
mod forwarders;
mod machine;
mod options;
mod scratch;
mod toolkit;

pub use fault::Fault;
pub use machine::Machine;
pub use options::{Options, Release, ShmemRelease, Soc};

use std::{fmt, io};

/// Puts what was being done in front of an error.
fn context(doing: impl fmt::Display) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("cannot {doing}: {error}"))
}
