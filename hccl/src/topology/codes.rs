//! The vendor's enumerations, in which a number that we do not know survives.

use std::fmt;

macro_rules! codes {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $code:ident, $text:literal;)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* $variant,)*
            /// One that this crate does not know. A later release may give it a name.
            #[non_exhaustive]
            Unknown {
                /// The vendor's number.
                code: i32,
            },
        }

        impl $name {
            pub(crate) fn from_code(code: i32) -> Self {
                match code {
                    $(hccl_sys::$code => Self::$variant,)*
                    _ => Self::Unknown { code },
                }
            }

            pub(crate) fn code(self) -> i32 {
                match self {
                    $(Self::$variant => hccl_sys::$code,)*
                    Self::Unknown { code } => code,
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant => f.pad($text),)*
                    Self::Unknown { .. } => f.pad(&format!("unknown ({})", self.code())),
                }
            }
        }
    };
}

codes! {
    /// What a link or a port speaks.
    #[doc(alias = "CommProtocol")]
    Protocol {
        /// The bus between the cards of an A2 server or an A3 super-node.
        Hccs = COMM_PROTOCOL_HCCS, "HCCS";
        /// HCCS even between the two dies of a card, which would otherwise take SIO.
        HccsOnly = COMM_PROTOCOL_HCCS_ONLY, "HCCS_ONLY";
        /// The bus between the two dies of an A3 card.
        Sio = COMM_PROTOCOL_SIO, "SIO";
        /// PCI Express, as between the halves of an A2 server with 16 cards.
        Pcie = COMM_PROTOCOL_PCIE, "PCIe";
        /// RDMA over Converged Ethernet.
        Roce = COMM_PROTOCOL_ROCE, "RoCE";
        /// The Ascend 950's Unified Bus, with its CTP transport.
        UbCtp = COMM_PROTOCOL_UB_CTP, "UB_CTP";
        /// Unified Bus with its older TP transport.
        UbTp = COMM_PROTOCOL_UBC_TP, "UB_TP";
        /// Unified Bus as mapped memory.
        UbMem = COMM_PROTOCOL_UB_MEM, "UB_MEM";
        /// Unified Bus over Ethernet.
        Uboe = COMM_PROTOCOL_UBOE, "UBoE";
        /// Unified Bus with its RTP transport.
        UbRtp = COMM_PROTOCOL_UB_RTP, "UB_RTP";
    }
}

codes! {
    /// How a group of ranks is wired.
    #[doc(alias = "CommTopo")]
    Kind {
        /// Through switches.
        Clos = COMM_TOPO_CLOS, "Clos network";
        /// Each to each, directly.
        Mesh = COMM_TOPO_1DMESH, "full mesh";
        /// An A3 server: SIO within a card, and switched HCCS between cards.
        A3Server = COMM_TOPO_910_93, "A3 server";
        /// A server of Ascend 310P cards.
        Server310P = COMM_TOPO_310P, "310P server";
        /// An A2 server with two meshes of 8 cards.
        A2AxServer = COMM_TOPO_A2AXSERVER, "A2 A+X server";
        /// As a topology file describes it: see [`Layer::instances`](super::Layer::instances).
        Custom = COMM_TOPO_CUSTOM, "custom network";
    }
}

codes! {
    /// Whether a communicator's ranks have the same chip.
    #[doc(alias = "HcclHeterogMode")]
    ChipMix {
        /// They have.
        Uniform = HCCL_HETEROG_MODE_HOMOGENEOUS, "one kind of chip";
        /// Some have an A2, and some an A3.
        A2AndA3 = HCCL_HETEROG_MODE_MIX_A2_A3, "A2 and A3 chips";
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_survives() {
        for code in -2..20 {
            let back = [
                Protocol::from_code(code).code(),
                Kind::from_code(code).code(),
                ChipMix::from_code(code).code(),
            ];
            assert_eq!(back, [code; 3]);
        }
        assert_eq!(Protocol::from_code(77).to_string(), "unknown (77)");
    }
}
