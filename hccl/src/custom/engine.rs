//! Who queues an operator's tasks.

use crate::Result;
use crate::status::unsupported;
use crate::topology::Protocol::{self, *};
use acl::Chip;
use acl::sys::Release;
use hccl_sys::*;

/// An engine as a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    CpuTs,
    AiCpuTs,
    Aiv,
    /// What only maps a peer's buffer, where the vendor has no channels for the vector cores.
    Mapping,
    Cpu,
}

impl Kind {
    pub fn code(self) -> CommEngine {
        match self {
            Self::CpuTs | Self::Mapping => COMM_ENGINE_CPU_TS,
            Self::AiCpuTs => COMM_ENGINE_AICPU_TS,
            Self::Aiv => COMM_ENGINE_AIV,
            Self::Cpu => COMM_ENGINE_CPU,
        }
    }

    fn has_aiv(chip: Option<Chip>) -> Result<bool> {
        Ok(chip == Some(Chip::Ascend950)
            || !matches!(loaded_release()?, Release::V8_5 | Release::V9_0 | Release::V9_1))
    }

    /// The one whose channels give a vector kernel its peers' addresses.
    pub fn for_windows(chip: Option<Chip>) -> Result<Self> {
        Ok(if Self::has_aiv(chip)? { Self::Aiv } else { Self::Mapping })
    }

    /// Those that its channels can have. The vendor takes others too, and then uses the handle as another type.
    pub fn protocols(self, chip: Option<Chip>) -> Result<&'static [Protocol]> {
        let problem = match (self, chip) {
            (Self::CpuTs, Some(Chip::A2)) | (Self::AiCpuTs, Some(Chip::A2 | Chip::A3)) => {
                return Ok(&[Hccs, HccsOnly, Sio, Roce]);
            }
            (Self::Aiv, Some(chip)) if !Self::has_aiv(Some(chip))? => {
                format!(
                    "on {chip}, channels of the `Aiv` engine need CANN 9.2. A `kernel::Context` works in every release"
                )
            }
            (Self::Aiv | Self::Mapping, Some(Chip::A2 | Chip::A3)) => return Ok(&[Hccs, HccsOnly, Sio]),
            (Self::AiCpuTs, Some(Chip::Ascend950)) => return Ok(&[UbCtp, Uboe, Roce]),
            (Self::Aiv, Some(Chip::Ascend950)) => return Ok(&[UbMem, UbCtp, Roce]),
            (Self::Cpu, Some(Chip::Ascend950)) => return Ok(&[Roce]),
            (Self::CpuTs, Some(chip)) => {
                format!("{chip} moves data between ranks only from device code. {USE_A_KERNEL}")
            }
            (Self::Cpu, Some(chip)) => {
                format!("{chip} has no channels of the `Cpu` engine; they need an Ascend 950")
            }
            _ => "channels need an Atlas A2 or A3, or an Ascend 950".into(),
        };
        Err(unsupported(problem))
    }

    /// For errors. `usable` are its protocols.
    pub fn describe_ports(self, usable: &[Protocol]) -> String {
        let names = Vec::from_iter(usable.iter().map(Protocol::to_string)).join(" or ");
        format!("{names} on the {}", if self == Self::Cpu { "host" } else { "device" })
    }
}

pub const USE_A_KERNEL: &str =
    "Take threads and channels of the `AiCpuTs` engine, and give them to an AI CPU kernel in a `Pack`";

mod sealed {
    pub trait Sealed {
        const KIND: super::Kind;
    }
}

/// Who queues the tasks. A handle of one engine is a wild pointer to another.
#[doc(alias = "CommEngine")]
pub trait Engine: sealed::Sealed + Send + Sync + 'static {}

/// An engine that has [threads](super::Thread).
pub trait HasThreads: Engine {}

/// An engine whose work is a kernel of yours.
pub trait InKernel: Engine {}

macro_rules! engines {
    ($($(#[$doc:meta])* $name:ident $(+ $also:ident)*;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub enum $name {}

        impl sealed::Sealed for $name {
            const KIND: Kind = Kind::$name;
        }
        impl Engine for $name {}
        $(impl $also for $name {})*
    )*};
}

engines! {
    /// The host queues tasks on the device's streams.
    #[doc(alias = "COMM_ENGINE_CPU_TS")]
    CpuTs + HasThreads;
    /// A kernel on the AI CPU queues them.
    #[doc(alias = "COMM_ENGINE_AICPU_TS")]
    AiCpuTs + HasThreads + InKernel;
    /// A kernel on the vector cores moves data itself.
    #[doc(alias = "COMM_ENGINE_AIV")]
    Aiv + InKernel;
    /// The host drives its own network card.
    #[doc(alias = "COMM_ENGINE_CPU")]
    Cpu;
}
