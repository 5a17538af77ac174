//! What a machine is like.

use crate::{Fault, Machine};
use std::path::PathBuf;
use std::str::FromStr;
use std::{fmt, io};

/// An enum that is written as on the command line.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident: $($(#[$attribute:meta])* $variant:ident = $text:literal),*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`")] $(#[$attribute])* $variant),*
        }

        impl FromStr for $name {
            type Err = io::Error;

            fn from_str(text: &str) -> io::Result<Self> {
                match text.to_ascii_lowercase().as_str() {
                    $($text => Ok(Self::$variant),)*
                    _ => Err(io::Error::new(io::ErrorKind::InvalidInput, format!("expected one of {}", [$($text),*].join(", ")))),
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(Self::$variant => $text),* })
            }
        }
    };
}

choice! {
    /// The chip family.
    Soc: #[default] A2 = "a2", A3 = "a3", Ascend950 = "950"
}

choice! {
    /// The CANN release whose functions and layouts the libraries have.
    Release: V8_5 = "8.5", V9_0 = "9.0", #[default] V9_1 = "9.1", V9_2 = "9.2"
}

choice! {
    /// The SHMEM release whose functions and layouts the library has.
    ShmemRelease: V1_0_1 = "1.0.1", V1_3_0 = "1.3.0", #[default] V1_5_1 = "1.5.1", Master = "master"
}

/// A release such as `9.1` as the headers number it: major * 100 + minor, and 199 for SHMEM's `master`.
pub(crate) fn release_number(release: impl fmt::Display) -> u32 {
    let parts: Vec<u32> = release.to_string().split('.').map_while(|part| part.parse().ok()).collect();
    if let [major, minor, ..] = parts[..] { major * 100 + minor } else { 199 }
}

/// Describes a [`Machine`].
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) devices: u32,
    pub(crate) servers: u32,
    pub(crate) soc: Soc,
    pub(crate) release: Release,
    pub(crate) shmem_release: ShmemRelease,
    pub(crate) check: bool,
    pub(crate) trace: Option<PathBuf>,
    pub(crate) seed: Option<u64>,
    pub(crate) faults: Vec<Fault>,
}

impl Default for Options {
    fn default() -> Self {
        let (soc, release, shmem_release, trace, seed, faults) = Default::default();
        Self { devices: 8, servers: 1, soc, release, shmem_release, check: true, trace, seed, faults }
    }
}

impl Options {
    /// One server of 8 A2 cards with CANN 9.1 and SHMEM 1.5.1, and the checker on.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cards of each server. A machine has 1 to 4096 in all.
    pub fn devices(&mut self, devices: u32) -> &mut Self {
        self.devices = devices;
        self
    }

    /// The number of servers. Every process sees the cards of all of them.
    pub fn servers(&mut self, servers: u32) -> &mut Self {
        self.servers = servers;
        self
    }

    /// The chip.
    pub fn soc(&mut self, soc: Soc) -> &mut Self {
        self.soc = soc;
        self
    }

    /// The CANN release.
    pub fn release(&mut self, release: Release) -> &mut Self {
        self.release = release;
        self
    }

    /// The SHMEM release.
    pub fn shmem_release(&mut self, release: ShmemRelease) -> &mut Self {
        self.shmem_release = release;
        self
    }

    /// Whether to report misuse that hardware would not, such as a race between streams.
    pub fn check(&mut self, check: bool) -> &mut Self {
        self.check = check;
        self
    }

    /// Replaces `file` with a line for each vendor call: rank, function, result.
    pub fn trace(&mut self, file: impl Into<PathBuf>) -> &mut Self {
        self.trace = Some(file.into());
        self
    }

    /// Delays and reorders whatever the hardware may. Each seed gives other delays.
    ///
    /// Without one, a machine that is started on another has that one's seed.
    pub fn seed(&mut self, seed: u64) -> &mut Self {
        self.seed = Some(seed);
        self
    }

    /// Adds a failure to inject.
    pub fn fail(&mut self, fault: Fault) -> &mut Self {
        self.faults.push(fault);
        self
    }

    /// Makes a new machine.
    ///
    /// The first use of a release lays its toolkit out in `$XDG_CACHE_HOME/cargo-ascend` or
    /// `~/.cache/cargo-ascend`, with the C++ compiler `$CXX` or `c++`.
    pub fn start(&self) -> io::Result<Machine> {
        Machine::start(self)
    }
}
