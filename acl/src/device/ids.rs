//! The two ways to number a device.

use crate::{Device, Error, ErrorKind, Result};
use std::fmt;

/// A device as this process numbers it: from 0, among the cards that `ASCEND_RT_VISIBLE_DEVICES` leaves.
///
/// Every call that takes a device takes this, and a `usize` converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LogicalId(usize);

/// A card as the machine numbers it, in `/dev/davinciN` and in rank tables.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let card = acl::Device::new(0)?.physical_id()?;
/// println!("/dev/davinci{card}");
/// assert_eq!(acl::Device::new(card.to_logical()?)?.index(), 0);
/// # Ok::<(), acl::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PhysicalId(u32);

impl LogicalId {
    /// The id with this number.
    pub const fn new(index: usize) -> Self {
        Self(index)
    }

    /// The number.
    pub const fn get(self) -> usize {
        self.0
    }

    /// The card behind it. The device need not be open.
    #[doc(alias = "aclrtGetPhyDevIdByLogicDevId")]
    pub fn to_physical(self) -> Result<PhysicalId> {
        let mut card = 0;
        // Despite its name, the call takes the id that the process sees.
        // SAFETY: the pointer is valid.
        unsafe { call!(aclrtGetPhyDevIdByLogicDevId(self.checked()?, &mut card)) }?;
        Ok(PhysicalId(card as u32))
    }

    /// The vendor's form, if there is such a device.
    pub(super) fn checked(self) -> Result<i32> {
        let count = Device::count()?;
        if self.0 < count {
            return Ok(self.0 as i32);
        }
        let problem = format!(
            "there is no device {self}: this process sees {count}, counted from 0 (ASCEND_RT_VISIBLE_DEVICES \
             limits them)"
        );
        Err(Error::new(ErrorKind::NoDevice, problem))
    }
}

impl PhysicalId {
    /// The id with this number.
    pub const fn new(card: u32) -> Self {
        Self(card)
    }

    /// The number.
    pub const fn get(self) -> u32 {
        self.0
    }

    /// What this process calls the card, or an error that lists the cards it sees.
    #[doc(alias = "aclrtGetLogicDevIdByPhyDevId")]
    pub fn to_logical(self) -> Result<LogicalId> {
        let card_of = |index| LogicalId(index).to_physical().map(Self::get);
        let cards = (0..Device::count()?).map(card_of).collect::<Result<Vec<_>>>()?;
        cards.iter().position(|card| *card == self.0).map(LogicalId).ok_or_else(|| {
            let problem = format!(
                "card {self} is not among those that this process sees, {cards:?} (ASCEND_RT_VISIBLE_DEVICES \
                 limits them)"
            );
            Error::new(ErrorKind::NoDevice, problem)
        })
    }
}

impl From<usize> for LogicalId {
    fn from(index: usize) -> Self {
        Self(index)
    }
}

impl fmt::Display for LogicalId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for PhysicalId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Device {
    /// What this process calls it.
    pub fn id(&self) -> LogicalId {
        LogicalId(self.index())
    }

    /// The number of its [`id`](Self::id).
    #[inline]
    pub fn index(&self) -> usize {
        self.context().index
    }

    /// What the machine calls it.
    pub fn physical_id(&self) -> Result<PhysicalId> {
        self.with_current(|| self.id().to_physical())
    }
}
