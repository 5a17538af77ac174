//! Which chips a `libshmem.so` serves. It embeds kernels, so it is built for one family.

use super::{LIBRARY, release_of};
use crate::Chip;
use crate::elf::Dynamic;
use std::fmt;
use std::path::Path;

/// A build of SHMEM for one family of chips. Not a public interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// For the A2 and the A3.
    Ascend910,
    /// For the 950.
    Ascend950,
}

impl Backend {
    pub(super) const ALL: [Self; 2] = [Self::Ascend910, Self::Ascend950];

    /// Its directory in a wheel's `backends`.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Ascend910 => "910",
            Self::Ascend950 => "950",
        }
    }

    /// Goes by a wheel's directory, and else by the classes that the library exports. `None` if neither tells.
    pub fn of_library_in(dir: &Path) -> Option<Self> {
        let is_in_wheel = |backend: &Self| dir.ends_with(Path::new("backends").join(backend.name()));
        Self::ALL.into_iter().find(is_in_wheel).or_else(|| {
            let library = Dynamic::read(&dir.join(LIBRARY))?;
            if library.mentions("UdmaTransportManager") || library.mentions("TopoReader") {
                return Some(Self::Ascend950);
            }
            // 1.0.1 knows no 950, and the development branch has `TopoReader` in every build for it. The releases
            // between need not show anything. A library without the class that all have hides its classes.
            let would_show =
                matches!(release_of(&library), 0 | 3) && library.mentions("SdmaTransportManager");
            would_show.then_some(Self::Ascend910)
        })
    }

    /// How to get the back end that a chip needs, which is `None` if there is no such.
    pub fn cure(wanted: Option<Self>) -> &'static str {
        match wanted {
            Some(Self::Ascend910) => {
                "Build SHMEM without `-soc_type`, or install a wheel that has backends/910"
            }
            Some(Self::Ascend950) => {
                "Build SHMEM 1.3.0 or later with `-soc_type Ascend950`, or install a wheel that has backends/950"
            }
            None => "SHMEM runs on the Atlas A2, the Atlas A3 and the Ascend 950",
        }
    }
}

impl From<Chip> for Backend {
    fn from(chip: Chip) -> Self {
        match chip {
            Chip::A2 | Chip::A3 => Self::Ascend910,
            Chip::Ascend950 => Self::Ascend950,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ascend910 => "the Atlas A2 and A3",
            Self::Ascend950 => "the Ascend 950",
        })
    }
}
