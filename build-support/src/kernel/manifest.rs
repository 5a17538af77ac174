//! Writes what `acl::kernels!` includes: the library's bytes and its launchers' signatures.

use super::launchers::{Launcher, Parameter};
use crate::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;

/// The library's file name, beside the manifest.
pub(super) const LIBRARY: &str = "kernels.so";

pub(super) struct Built {
    /// See [`crate::origin`].
    pub(super) mark: String,
    /// The names after `-l`.
    pub(super) libraries: Vec<String>,
}

/// The manifest is one expression, of the type `acl::kernel::Manifest`.
pub(super) fn write(
    file: &Path,
    name: &str,
    built: &Result<Built, Error>,
    launchers: &[Launcher],
) -> Result<(), Error> {
    let image = match built {
        Ok(Built { mark, libraries }) => {
            format!(
                "::core::result::Result::Ok((::core::include_bytes!({LIBRARY:?}), {mark:?}, &{libraries:?}))"
            )
        }
        Err(error) => format!("::core::result::Result::Err({:?})", error.to_string()),
    };
    let mut text = format!("({name:?}, {image}, &[\n");
    for Launcher { name, returns_status, parameters } in launchers {
        let parameters: Vec<_> = parameters.iter().map(|Parameter { text, shape }| (text, shape)).collect();
        let _ = writeln!(text, "    ({name:?}, {returns_status}, &{parameters:?}),");
    }
    fs::write(file, text + "])\n").map_err(|error| Error::io("write", file, error))
}
