//! Why a library or a symbol is absent.

use super::diagnosis::{self, Diagnosis};
use std::error::Error;
use std::fmt;
use std::sync::Arc;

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
    pub(super) fn new(kind: LoadErrorKind, message: String) -> Self {
        Self(Arc::new((kind, message, None)))
    }

    /// `advice` is for when there is no diagnosis.
    pub(super) fn diagnosed(
        kind: LoadErrorKind,
        problem: String,
        found: Option<Diagnosis>,
        advice: &str,
    ) -> Self {
        let message = match &found {
            Some(found) => format!("{problem}\n  {}\n  {}", found.problem, found.cure),
            None => format!("{problem} {advice}").trim_end().into(),
        };
        Self(Arc::new((kind, message, found)))
    }

    pub(super) fn no_toolkit(error: ascend_build::Error) -> Self {
        Self::diagnosed(LoadErrorKind::NotInstalled, error.to_string(), diagnosis::toolkit::overlooked(), "")
    }

    pub(super) fn not_installed(error: ascend_build::Error) -> Self {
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
