//! Writes what `acl::kernels!` includes: the library's bytes for each chip, and its launchers' signatures.

use super::launchers::{Launcher, Parameter};
use crate::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

/// The library's file name.
pub(super) const LIBRARY: &str = "kernels.so";

pub(super) struct Built {
    /// In or below the manifest's directory.
    pub(super) file: PathBuf,
    /// See [`crate::origin`].
    pub(super) mark: String,
    /// The names after `-l`.
    pub(super) libraries: Vec<String>,
    /// The toolkit's, if it says.
    pub(super) version: Option<String>,
}

/// The manifest is one expression, of the type `acl::kernel::Manifest`.
pub(super) fn write(
    file: &Path,
    name: &str,
    built: &Result<Vec<Built>, Error>,
    launchers: &[Launcher],
) -> Result<(), Error> {
    let one = |Built { file: library, mark, libraries, version }: &Built| {
        let place = library.strip_prefix(file.with_file_name("")).unwrap_or(library);
        let version = version.as_deref().unwrap_or_default();
        format!("(::core::include_bytes!({place:?}), {mark:?}, &{libraries:?}, {version:?}),")
    };
    let image = match built {
        Ok(all) => format!("::core::result::Result::Ok(&[{}])", String::from_iter(all.iter().map(one))),
        Err(error) => format!("::core::result::Result::Err({:?})", error.to_string()),
    };
    let mut text = format!("({name:?}, {image}, &[\n");
    for Launcher { name, returns_status, parameters } in launchers {
        let parameters: Vec<_> = parameters.iter().map(|Parameter { text, shape }| (text, shape)).collect();
        let _ = writeln!(text, "    ({name:?}, {returns_status}, &{parameters:?}),");
    }
    fs::write(file, text + "])\n").map_err(|error| Error::io("write", file, error))
}
