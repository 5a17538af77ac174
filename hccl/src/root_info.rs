//! Where the ranks of a new communicator gather.

use crate::Result;
use crate::status::invalid;
use crate::turn::Turns;
use acl::__private::{digest, lock};
use acl::Device;
use hccl_sys::HcclRootInfo;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::sync::Mutex;

/// The two C strings in it. The identifier has 128 bytes from 72, or on a 950 from 69, and this is in both.
const ADDRESS: Range<usize> = 0..64;
const IDENTIFIER: Range<usize> = 72..197;

/// The address of a listener that gathers the ranks of one communicator, for [`Comm::from_root_info`](crate::Comm).
///
/// One rank makes it, and you carry its bytes to the others. It is good for one communicator, whose ranks must all
/// come within `HCCL_CONNECT_TIMEOUT` (120 s) of its making, while the process that made it lives.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// use hccl::{Comm, Config, RootInfo};
///
/// let device = acl::Device::new(0)?;
/// let bytes = RootInfo::new(&device)?.to_bytes(); // Rank 0 sends these.
/// let comm = Comm::from_root_info(RootInfo::from_bytes(&bytes)?, 0, 1, &device, &Config::new())?;
/// assert_eq!(comm.size(), 1);
/// # Ok::<(), hccl::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct RootInfo(Box<[u8; Self::BYTES]>);

impl RootInfo {
    /// The length of its bytes.
    pub const BYTES: usize = size_of::<HcclRootInfo>();

    /// Starts the listener, on a port of this host from 60000 to 60031 unless HCCL's variables say otherwise.
    #[doc(alias = "HcclGetRootInfo", alias = "unique_id")]
    pub fn new(device: &Device) -> Result<Self> {
        let mut bytes = Box::new([0; Self::BYTES]);
        device.with_current(|| {
            let turns = Turns::of(device);
            let _turn = turns.take()?;
            // SAFETY: there is room for the info, which is bytes.
            unsafe { call!(HcclGetRootInfo(bytes.as_mut_ptr().cast())) }
        })?;
        Ok(Self(bytes))
    }

    /// Takes what [`to_bytes`](Self::to_bytes) gave. It refuses bytes that HCCL could not read safely.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let refuse = |problem| invalid(format!("these bytes are no root info: {problem}"));
        let wrong_length = |_| refuse(format!("there are {}, not {}", bytes.len(), Self::BYTES));
        let info = Self(Box::new(bytes.try_into().map_err(wrong_length)?));
        for (field, name) in [(ADDRESS, "host address"), (IDENTIFIER, "identifier")] {
            info.text(field).ok_or_else(|| refuse(format!("the {name} in them is empty or is not text")))?;
        }
        Ok(info)
    }

    /// What to send to the other ranks.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        *self.0
    }

    fn text(&self, field: Range<usize>) -> Option<&str> {
        let text = std::ffi::CStr::from_bytes_until_nul(&self.0[field]).ok()?.to_str().ok()?;
        Some(text).filter(|text| !text.is_empty() && !text.contains(char::is_control))
    }

    /// Refuses a second use by a rank of this process, which HCCL would answer only with its timeout.
    pub(crate) fn spend(&self, rank: usize) -> Result<()> {
        static SPENT: Mutex<BTreeSet<(u64, usize)>> = Mutex::new(BTreeSet::new());
        if lock(&SPENT).insert((digest(self.text(IDENTIFIER).unwrap_or_default()), rank)) {
            return Ok(());
        }
        let problem =
            format!("this root info has been used for rank {rank} before; each communicator needs a new one");
        Err(invalid(problem))
    }

    pub(crate) fn as_raw(&self) -> *const HcclRootInfo {
        self.0.as_ptr().cast()
    }
}

impl fmt::Debug for RootInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RootInfo").field(&self.text(IDENTIFIER).unwrap_or_default()).finish()
    }
}
