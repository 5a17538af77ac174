//! Which processes may wait for each other.

use crate::commons::{self, Member};
use crate::order::mail;
use crate::report;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static HAS_JOINED: AtomicBool = AtomicBool::new(false);

/// The process is rank `rank` of the communicator or SHMEM job that `bond` names.
pub fn join_job(bond: u64, device: i32, rank: usize) {
    report::note_rank(device, rank as u32);
    commons::tie(bond);
    HAS_JOINED.store(true, SeqCst);
    let rank = report::rank_of(device);
    commons::member().inspect(|member| member.seat().standing.with(member, |own| own.set_rank(rank)));
}

/// The seats that are tied to this process's, directly or through live processes.
pub struct Job {
    pub member: &'static Member,
    /// Those that are taken, in order, this one among them.
    pub live: Vec<usize>,
    pub ended: Vec<usize>,
}

impl Job {
    pub fn of(member: &'static Member) -> Self {
        let (seats, mut live, mut ended) = (member.commons().seats(), vec![member.index], Vec::new());
        let mut others = Vec::from_iter((0..seats.len()).filter(|index| *index != member.index));
        let mut next = 0;
        while let Some(seat) = live.get(next).map(|index| &seats[*index]) {
            for index in others.extract_if(.., |index| seats[*index].is_tied_to(seat)) {
                if member.is_taken(index) { &mut live } else { &mut ended }.push(index);
            }
            next += 1;
        }
        live.sort_unstable();
        Self { member, live, ended }
    }

    /// Changes when a process joins or ends. It may have done its part just before.
    pub fn membership(&self) -> u64 {
        let since = |index: &usize| self.member.commons().seats()[*index].since.load(SeqCst);
        mail::key([&self.live, &self.ended].map(|seats| Vec::from_iter(seats.iter().map(since))))
    }

    /// Whether this process has neither a communicator, a SHMEM job nor a live importer.
    pub fn is_alone(&self) -> bool {
        self.live.len() == 1 && !HAS_JOINED.load(SeqCst)
    }
}
