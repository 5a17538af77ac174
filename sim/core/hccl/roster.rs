//! What the ranks of a communicator know of each other, in memory that they share.

use super::segment::Segment;
use super::{Comm, INTERNAL, UNAVAIL, internal, unmodelled};
use crate::offer::{self, Claim, Files, Offer};
use crate::order::hearsay;
use crate::os::{self, Mapping};
use crate::report::report;
use crate::stall::{self, Awaited, Others};
use crate::status::{Status, current_call, failure};
use crate::stream::wait::{Bell, Halt};
use crate::{commons, lock};
use std::collections::BTreeSet;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Instant;

const MOST_RANKS: usize = 4096;

#[repr(C)]
pub struct Seat {
    pub taken: AtomicU32,
    pub card: AtomicU32,
    /// The rank has destroyed its communicator, and cannot come again.
    has_left: AtomicU32,
    buffer_bytes: AtomicU64,
    name: AtomicU64,
    /// How many windows the rank has announced, and the last few.
    pub announced: AtomicU64,
    pub windows: [AtomicU64; 4],
}

#[repr(C)]
pub struct Board {
    pub bell: Bell,
    pub size: AtomicU32,
    pub arrived: AtomicU32,
    /// How a gathering has ended, or 0.
    pub outcome: AtomicU64,
    pub seats: [Seat; MOST_RANKS],
}

pub struct Roster {
    mapping: Mapping,
    /// The board's and the segment's.
    pub files: Files,
}

impl Roster {
    pub fn new() -> Status<Self> {
        let file = |length| os::memory_file(length).map_err(internal);
        Self::open(Arc::new([file(size_of::<Board>())?, file(0)?]))
    }

    pub fn open(files: Files) -> Status<Self> {
        let mapping = Mapping::shared(&files[0]).map_err(internal)?;
        require!(mapping.length == size_of::<Board>(), INTERNAL, "a peer runs another simulator");
        Ok(Self { mapping, files })
    }

    pub fn board(&self) -> &Board {
        // SAFETY: the mapping has a board's size, and a board is all atomics, for which any bytes are valid.
        unsafe { &*(self.mapping.address as *const Board) }
    }

    /// False if the seat is taken.
    pub fn sit(&self, rank: usize) -> bool {
        self.board().seats[rank].taken.swap(1, SeqCst) == 0
    }

    /// The host's wait, after which it may know what the peers' hosts did.
    pub fn wait<T>(
        &self,
        deadline: Instant,
        awaited: impl Fn() -> Awaited,
        mut look: impl FnMut(&Board) -> Option<T>,
    ) -> Option<T> {
        let found = self.board().bell.wait(&Halt::default(), Some(deadline), awaited, || look(self.board()));
        found.ok().inspect(|_| hearsay::hear())
    }
}

pub fn check_size(size: usize) -> Status {
    if size > MOST_RANKS { Err(unmodelled("a communicator of more than 4096 ranks")) } else { Ok(()) }
}

/// A rank's part in a roster.
pub struct Member {
    pub roster: Roster,
    /// Tells this communicator from all others of the machine.
    pub key: u64,
    pub rank: usize,
    pub size: usize,
    /// The rank may have talked to its peers.
    pub used: AtomicBool,
    is_out: AtomicBool,
    /// For the ranks that come later.
    offer: Mutex<Option<(Offer, Claim)>>,
}

impl Member {
    /// For one who has a seat.
    pub fn new(roster: Roster, key: u64, rank: usize, size: usize) -> Self {
        Self { roster, key, rank, size, used: false.into(), is_out: false.into(), offer: None.into() }
    }

    /// Joins the ranks that have come with the same key, without waiting for the rest.
    pub fn attach(key: u64, rank: usize, size: usize) -> Status<Self> {
        check_size(size)?;
        commons::tie(key);
        let _alone = Claim::wait_for(offer::name((key, "door"))).map_err(internal)?;
        let claim = Claim::take(offer::name((key, "seat", rank))).map_err(internal)?;
        let claim =
            claim.ok_or_else(|| failure(UNAVAIL, format!("another caller is rank {rank} already")))?;
        // A slow peer may still offer the communicator that this rank has used and destroyed.
        let offered = (0..size).filter_map(|peer| Roster::open(offer::fetch(offer::name((key, peer)))?).ok());
        let roster = match offered.into_iter().find(|roster| roster.sit(rank)) {
            Some(roster) => roster,
            None => Roster::new().inspect(|roster| _ = roster.sit(rank))?,
        };
        let offer = Offer::new(offer::name((key, rank)), roster.files.clone()).map_err(internal)?;
        let mut member = Self::new(roster, key, rank, size);
        member.offer = Some((offer, claim)).into();
        Ok(member)
    }

    pub fn seats(&self) -> &[Seat] {
        &self.roster.board().seats[..self.size]
    }

    /// The host waits for `ranks` to do `what`.
    pub fn awaited(&self, ranks: impl Iterator<Item = usize>, what: impl fmt::Display) -> Awaited {
        let ranks = BTreeSet::from_iter(ranks);
        let is_any_absent = ranks.iter().any(|rank| self.seats()[*rank].taken.load(SeqCst) == 0);
        let what = format!("{} {what}", stall::list("rank", ranks.iter().copied()));
        self.noting_leavers(ranks, what, Awaited::by_host).or_for(Others::Newcomer, is_any_absent)
    }

    /// Describes a wait that needs each of `ranks`. It is in vain if one of them has left.
    pub fn noting_leavers(
        &self,
        ranks: impl IntoIterator<Item = usize>,
        what: String,
        by: impl FnOnce(String) -> Awaited,
    ) -> Awaited {
        match ranks.into_iter().find(|rank| self.seats()[*rank].has_left.load(SeqCst) != 0) {
            Some(rank) => by(format!("{what}, which rank {rank} has destroyed")).here(),
            None => by(what),
        }
    }

    pub fn segment(&self) -> Status<Segment> {
        let file = &self.roster.files[1];
        file.set_len(Segment::length(self.size) as u64).map_err(internal)?;
        Segment::map(file, self.rank, self.size).map_err(internal)
    }

    /// The vendor compares neither here. With either, the first operator fails.
    pub fn compare(&self, comm: &Comm) {
        let (rank, bytes, name) = (self.rank, comm.settings.buffer_bytes as u64, offer::name(&comm.name));
        self.seats()[rank].name.store(name, SeqCst);
        self.seats()[rank].buffer_bytes.store(bytes, SeqCst);
        let problem =
            self.seats().iter().enumerate().find_map(|(peer, seat)| match seat.buffer_bytes.load(SeqCst) {
                0 => None,
                theirs if theirs != bytes => {
                    Some(format!("a buffer of {} MB but rank {peer} one of {} MB", bytes >> 20, theirs >> 20))
                }
                _ => (seat.name.load(SeqCst) != name)
                    .then(|| format!("the name {:?} but rank {peer} another", comm.name)),
            });
        if let Some(problem) = problem {
            report(&format!("{}: rank {rank} has {problem}", current_call()));
        }
    }

    pub fn leave(&self) {
        let is_first = !self.is_out.swap(true, SeqCst);
        // Peers connect at their first operator, so a rank that never talked to them can come again unnoticed.
        if let Some(_until_left) = lock(&self.offer).take()
            && !self.used.load(SeqCst)
        {
            let seat = &self.seats()[self.rank];
            seat.buffer_bytes.store(0, SeqCst);
            seat.announced.store(0, SeqCst);
            seat.taken.store(0, SeqCst);
        } else if is_first {
            self.seats()[self.rank].has_left.store(1, SeqCst);
        }
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.leave();
    }
}
