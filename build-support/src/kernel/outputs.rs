//! The files that this build script has made, so that a second build of one name does not replace the first.

use crate::Error;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

static KEPT: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(super) fn keep(file: PathBuf) {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner).push(file);
}

pub(super) fn check_free(file: &Path, noun: &str, name: &str) -> Result<(), Error> {
    let is_kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner).iter().any(|kept| kept == file);
    if !is_kept || !file.exists() {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "this build script has already built a {noun} named `{name}`, which a second would replace. Give each its \
         own name (in a library's, `-` counts as `_`), or add all the files to one with `.file(path)`"
    )))
}
