//! Decides that a job is deadlocked, and ends it.
//!
//! That is so when all its processes were still at once, and every waiter has looked in vain since.

use super::{Others, list, mpi};
use crate::commons::{self, Member, Text};
use crate::order::mail;
use crate::os;
use crate::report::{self, report};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// How long all must have been still together, in nanoseconds. A launcher that saw a rank fail ends the rest sooner.
const PATIENCE: u64 = 1_500_000_000;
const MOST_LINES: usize = 24;
const MOST_LINES_OF_A_RANK: usize = 6;

/// What a process tells the others of its waits.
#[repr(C)]
pub struct Standing {
    /// When it is known to have been still. It is empty if it is not.
    still: [u64; 2],
    /// Whether it waits in MPI.
    is_in_mpi: u32,
    /// The deadlock was reported, and the process is to exit.
    is_over: u32,
    /// The rank, plus 1.
    rank: u32,
    lines: Text<3000>,
}

impl Standing {
    pub fn clear(&mut self) {
        (self.still, self.is_over, self.rank) = ([0; 2], 0, 0);
    }
}

static IS_IN_A_JOB: AtomicBool = AtomicBool::new(false);

/// The process is rank `rank` of the communicator or SHMEM job that `bond` names.
pub fn join_job(bond: u64, device: i32, rank: usize) {
    report::note_rank(device, rank as u32);
    commons::tie(bond);
    IS_IN_A_JOB.store(true, SeqCst);
    let rank = report::rank_of(device) + 1;
    commons::member().inspect(|member| member.seat().standing.with(member, |standing| standing.rank = rank));
}

/// The seats that are tied to this one, directly or through live processes: those that are taken, and the rest.
fn job(member: &Member) -> (Vec<usize>, Vec<usize>) {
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
    (live, ended)
}

/// Changes when a process joins the job or ends. It may have done its part just before.
pub fn membership() -> Option<u64> {
    let member = commons::member()?;
    let since = |index: &usize| member.commons().seats()[*index].since.load(SeqCst);
    let (live, ended) = job(member);
    Some(mail::key([live, ended].map(|seats| Vec::from_iter(seats.iter().map(since)))))
}

/// A line for each wait. Ranks that wait alike share one.
pub fn table(lines: Vec<(u32, String)>) -> String {
    let (mut rows, mut counts) = (Vec::<(Vec<usize>, String)>::new(), BTreeMap::<u32, usize>::new());
    let mut left_out = 0;
    for (rank, text) in lines {
        let count = counts.entry(rank).or_default();
        *count += 1;
        match rows.iter().position(|row| row.1 == text) {
            Some(row) => rows[row].0.push(rank as usize),
            None if *count > MOST_LINES_OF_A_RANK || rows.len() == MOST_LINES => left_out += 1,
            None => rows.push((vec![rank as usize], text)),
        }
    }
    let row = |(mut ranks, text): (Vec<usize>, String)| {
        ranks.sort_unstable();
        ranks.dedup();
        // Two are named in full, so that a search for either finds it.
        let names = if let [a, b] = ranks[..] { format!("rank {a}, rank {b}") } else { list("rank", ranks) };
        format!("\n  {names}: {text}")
    };
    let more = (left_out > 0).then(|| format!("\n  and {left_out} more"));
    rows.into_iter().map(row).chain(more).collect()
}

/// Tells the others of this process's waits, and exits if nothing will ever end them.
pub fn judge(still: Option<Range<u64>>, others: Others, awaits_importer: bool, lines: &[(u32, String)]) {
    let Some(member) = commons::member() else { return };
    let standing = |index: usize| &member.commons().seats()[index].standing;
    let text = String::from_iter(lines.iter().map(|(rank, text)| format!("{rank} {text}\n")));
    let still = still.map_or([0; 2], |still| [still.start, still.end]);
    standing(member.index).with(member, |own| {
        (own.still, own.is_in_mpi, own.lines) = (still, (others == Others::World).into(), Text::new(&text));
    });
    let exit_if_over = || {
        if standing(member.index).with(member, |own| own.is_over != 0) {
            os::fail();
        }
    };
    exit_if_over();
    // Ranks that all wait in MPI are MPI's affair.
    if still[1] < still[0] + PATIENCE || others == Others::World {
        return;
    }

    let (mut live, ended) = job(member);
    let (mut together, mut is_any_in_mpi) = (os::now().saturating_sub(4 * PATIENCE)..os::now(), false);
    let mut all_lines = Vec::new();
    for &index in &live {
        standing(index).with(member, |theirs| {
            together = together.start.max(theirs.still[0])..together.end.min(theirs.still[1]);
            is_any_in_mpi |= theirs.is_in_mpi != 0;
            let line = |line: &str| {
                let (rank, text) = line.strip_suffix('\n')?.split_once(' ')?;
                Some((rank.parse().ok()?, text.to_owned()))
            };
            all_lines.extend(theirs.lines.get().split_inclusive('\n').filter_map(line));
        });
    }
    // With a job or a live importer around it, a process is taken to expect nobody else.
    let expects_importer = awaits_importer && live.len() == 1 && !IS_IN_A_JOB.load(SeqCst);
    let has_outsiders = is_any_in_mpi && mpi::world_size().is_none_or(|size| live.len() < size);
    if together.end < together.start + PATIENCE || expects_importer || has_outsiders {
        // One that is stuck by itself gives the others time to show that they are too.
        if others != Others::Nobody || still[1] < still[0] + 2 * PATIENCE {
            return;
        }
        (live, all_lines) = (vec![member.index], lines.into());
    }
    // The first seat's lock lets only one tell of it, and nobody exits before it is told.
    standing(live[0]).with(member, |first| {
        if first.is_over != 0
            || live[0] != member.index && standing(member.index).with(member, |own| own.is_over != 0)
        {
            return;
        }
        all_lines.sort_by_key(|(rank, _)| *rank);
        let ranks = ended.iter().map(|index| standing(*index).with(member, |theirs| theirs.rank));
        all_lines.extend(ranks.filter_map(|rank| Some((rank.checked_sub(1)?, "has exited".into()))));
        report(&format!("deadlock: nothing can end these waits:{}", table(all_lines)));
        first.is_over = 1;
        live[1..].iter().for_each(|index| standing(*index).with(member, |theirs| theirs.is_over = 1));
    });
    exit_if_over();
}
