//! Subsets of the PEs.

mod barrier;
mod split;

pub(crate) use barrier::SLOTS_BYTES;
pub(crate) use split::Teams;

use crate::session::Session;
use crate::{Result, Shmem};
use acl::{Device, Stream};
use std::fmt;
use std::sync::Arc;

/// The vendor's mask of teams has this many bits. The first is for all PEs.
const MOST_TEAMS: usize = 64;

/// Evenly spaced PEs, numbered from 0, of which this is one. [`Shmem::team`] has them all, and splits give the others.
///
/// Transfers and signals always name a PE by its number among all, which [`pe`](Self::pe) gives. Clones are the same team. A
/// PE can be in 63 different teams, which last until the finalize; a split that gives the same members again makes none.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// # let world = shmem::World::from_env()?;
/// # let stream = world.device()?.stream()?;
/// # let shmem = shmem::Shmem::new(&world, stream.device())?;
/// let (row, column) = shmem.team().split_2d(2)?;
/// assert_eq!((row.rank(), column.rank()), (shmem.rank() % 2, shmem.rank() / 2));
/// assert_eq!(row.pe(0), Some(shmem.rank() / 2 * 2));
/// row.barrier(&stream)?;
/// # shmem.finalize()?;
/// # Ok::<(), shmem::Error>(())
/// ```
#[derive(Clone)]
pub struct Team {
    pub(crate) session: Arc<Session>,
    pub(crate) group: Group,
    device: Device,
}

/// PEs by their numbers among all. A single one has a stride of 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Members {
    start: usize,
    stride: usize,
    size: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Group {
    members: Members,
    /// The vendor's handle, which is the same on all members.
    pub index: usize,
}

impl Members {
    fn pe(self, rank: usize) -> usize {
        self.start + rank * self.stride
    }

    fn all(self) -> impl Iterator<Item = usize> {
        (0..self.size).map(move |rank| self.pe(rank))
    }

    fn rank_of(self, pe: usize) -> Option<usize> {
        let distance = pe.checked_sub(self.start)?;
        Some(distance / self.stride).filter(|rank| distance.is_multiple_of(self.stride) && *rank < self.size)
    }

    /// Some of them by their ranks, which are all below the size.
    fn part(self, start: usize, stride: usize, size: usize) -> Self {
        Self { start: self.pe(start), stride: if size == 1 { 1 } else { self.stride * stride }, size }
    }
}

impl Session {
    pub fn everyone(&self) -> Group {
        Group { members: Members { start: 0, stride: 1, size: self.shape.size }, index: 0 }
    }

    fn rank_in(&self, group: Group) -> usize {
        (self.shape.rank - group.members.start) / group.members.stride
    }
}

impl Shmem {
    /// The team of all PEs.
    #[doc(alias = "ACLSHMEM_TEAM_WORLD")]
    pub fn team(&self) -> Team {
        Team { session: self.session.clone(), group: self.session.everyone(), device: self.device.clone() }
    }
}

impl Team {
    /// This PE's number in the team.
    #[doc(alias = "aclshmem_team_my_pe")]
    pub fn rank(&self) -> usize {
        self.session.rank_in(self.group)
    }

    /// The number of members.
    #[doc(alias = "aclshmem_team_n_pes")]
    pub fn size(&self) -> usize {
        self.group.members.size
    }

    /// The number among all PEs of member `rank`, if there is one.
    pub fn pe(&self, rank: usize) -> Option<usize> {
        (rank < self.size()).then(|| self.group.members.pe(rank))
    }

    /// The number in the team of PE `pe`, if it is a member.
    pub fn rank_of(&self, pe: usize) -> Option<usize> {
        self.group.members.rank_of(pe)
    }

    /// The number in `other` of member `rank`, if it is in both.
    #[doc(alias = "aclshmem_team_translate_pe")]
    pub fn translate(&self, rank: usize, other: &Team) -> Option<usize> {
        other.rank_of(self.pe(rank)?)
    }

    /// Queues a [`quiet`](Shmem::quiet), and a wait until every member's stream has come as far. The host goes on.
    ///
    /// So all that any member has queued on symmetric memory before, on any stream, is complete before all that any
    /// queues on it afterwards. Members call the barriers of all their teams in one order.
    #[doc(alias = "aclshmemx_barrier_on_stream")]
    pub fn barrier(&self, stream: &Stream) -> Result<()> {
        self.session.barrier(self.group, stream)
    }

    /// A [`barrier`](Self::barrier) for `stream` alone, which leaves the transfers on other streams running. Over RoCE
    /// it needs that engine, whose later transfers and signals wait for it.
    pub fn sync(&self, stream: &Stream) -> Result<()> {
        // SAFETY: only the barrier is queued.
        unsafe { self.session.with_barrier(self.group, [], "a sync", None, stream, |meet, _| meet()) }
    }

    /// The `aclshmem_team_t`, which is the same on all members. It is valid until the finalize, and must not be destroyed.
    pub fn as_raw(&self) -> shmem_sys::aclshmem_team_t {
        self.group.index as _
    }
}

impl fmt::Debug for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Members { start, stride, size } = self.group.members;
        f.debug_struct("Team")
            .field("rank", &self.rank())
            .field("start", &start)
            .field("stride", &stride)
            .field("size", &size)
            .finish()
    }
}
