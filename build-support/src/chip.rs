//! Chip families.

use crate::Error;
use std::{env, fmt};

/// A family of Ascend chips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Chip {
    /// Atlas A2: `Ascend910B…`.
    A2,
    /// Atlas A3: `Ascend910_93…`.
    A3,
    /// `Ascend950…`.
    Ascend950,
}

impl Chip {
    /// The family of a SoC name in any letter case, or `None` for other chips.
    ///
    /// ```
    /// # use ascend_build::Chip;
    /// assert_eq!(Chip::from_soc_name("Ascend910B4"), Some(Chip::A2));
    /// assert_eq!(Chip::from_soc_name("ascend910_9391"), Some(Chip::A3));
    /// assert_eq!(Chip::from_soc_name("Ascend310P3"), None);
    /// ```
    pub fn from_soc_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        [("ascend910b", Self::A2), ("ascend910_93", Self::A3), ("ascend950", Self::Ascend950)]
            .into_iter()
            .find_map(|(mark, chip)| name.contains(mark).then_some(chip))
    }

    /// Whether each runs the other's code, as an A2 and an A3 do.
    pub(crate) fn has_cores_of(self, other: Self) -> bool {
        (self == Self::Ascend950) == (other == Self::Ascend950)
    }

    /// The chip that `$SOC_VERSION` names, if it is set.
    pub(crate) fn named_for_cargo() -> Result<Option<Self>, Error> {
        println!("cargo::rerun-if-env-changed=SOC_VERSION");
        let Some(name) = env::var_os("SOC_VERSION").filter(|name| !name.is_empty()) else { return Ok(None) };
        Self::from_soc_name(&name.to_string_lossy()).map(Some).ok_or_else(|| {
            Error::invalid(format!(
                "SOC_VERSION is {name:?}; expected Ascend910B…, Ascend910_93… or Ascend950…"
            ))
        })
    }
}

impl fmt::Display for Chip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::A2 => "Atlas A2",
            Self::A3 => "Atlas A3",
            Self::Ascend950 => "Ascend 950",
        })
    }
}
