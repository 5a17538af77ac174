//! Which SHMEM release is loaded.

use crate::{Error, ErrorKind, Result};
use acl::__private::SHMEM_MARKS;
use std::fmt;
use std::sync::OnceLock;

/// A SHMEM release, ordered by age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Release {
    /// SHMEM 1.0.1.
    V1_0_1,
    /// SHMEM 1.3.0.
    V1_3_0,
    /// SHMEM 1.5.1.
    V1_5_1,
    /// The development branch after 1.5.1, or a release newer than this crate knows.
    Master,
}

impl Release {
    /// The release of the loaded library, told by the symbols that it exports. Loads it if need be.
    ///
    /// The vendor's own calls give every release the version 1.1.
    ///
    /// ```
    /// match shmem::Release::loaded() {
    ///     Ok(release) => println!("SHMEM {release}"),
    ///     Err(error) => assert_eq!(error.kind(), shmem::ErrorKind::NotInstalled),
    /// }
    /// ```
    pub fn loaded() -> Result<Self> {
        static LOADED: OnceLock<Release> = OnceLock::new();
        match LOADED.get() {
            Some(&release) => Ok(release),
            None => Self::probe().map(|release| *LOADED.get_or_init(|| release)),
        }
    }

    /// Refuses `what` if this release is older than `needed`.
    pub(crate) fn require(self, needed: Self, what: impl fmt::Display) -> Result<()> {
        if self >= needed {
            return Ok(());
        }
        let needed = match needed {
            Self::Master => "SHMEM's development branch (master)".into(),
            _ => format!("SHMEM {needed} or later"),
        };
        Err(Error::new(
            ErrorKind::Unsupported,
            format!("{what} needs {needed}, and the loaded SHMEM is {self}"),
        ))
    }

    fn probe() -> Result<Self> {
        for (symbol, release) in SHMEM_MARKS.into_iter().zip([Self::V1_3_0, Self::V1_5_1, Self::Master]).rev()
        {
            if shmem_sys::exports(symbol)? {
                return Ok(release);
            }
        }
        Ok(Self::V1_0_1)
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::V1_0_1 => "1.0.1",
            Self::V1_3_0 => "1.3.0",
            Self::V1_5_1 => "1.5.1",
            Self::Master => "master",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Release::*;

    #[test]
    fn what_a_release_lacks_names_the_one_that_has_it() {
        V1_3_0.require(V1_3_0, "a notify").and(Master.require(V1_5_1, "a quiet")).unwrap();
        let error = V1_0_1.require(V1_3_0, "a notify").unwrap_err();
        assert_eq!(error.kind(), crate::ErrorKind::Unsupported);
        assert_eq!(error.to_string(), "a notify needs SHMEM 1.3.0 or later, and the loaded SHMEM is 1.0.1");
        assert!(V1_5_1.require(Master, "it").unwrap_err().to_string().contains("(master), and the loaded"));
    }
}
