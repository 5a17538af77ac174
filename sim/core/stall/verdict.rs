//! Decides that a job is deadlocked.
//!
//! That is so when all its processes were still at once, and every waiter has looked in vain since.

use super::job::Job;
use super::standing::{Standing, Waits};
use super::wording::table;
use super::{Others, mpi};
use crate::os;
use crate::report::report;

/// How long all must have been still together, in nanoseconds. A launcher that saw a rank fail ends the rest sooner.
const PATIENCE: u64 = 1_500_000_000;

pub struct Deadlock {
    /// The processes that are stuck, in order.
    seats: Vec<usize>,
    lines: Vec<(u32, String)>,
}

fn standing<R>(job: &Job, seat: usize, work: impl FnOnce(&mut Standing) -> R) -> R {
    job.member.commons().seats()[seat].standing.with(job.member, work)
}

/// Whether nothing will ever end this process's `waits`, which it has published.
pub fn judge(job: &Job, waits: &Waits) -> Option<Deadlock> {
    let stillness = waits.still.end.saturating_sub(waits.still.start);
    // Ranks that all wait in MPI are MPI's affair.
    if stillness < PATIENCE || waits.others == Others::World {
        return None;
    }
    let (mut together, mut is_any_in_mpi) = (os::now().saturating_sub(4 * PATIENCE)..os::now(), false);
    let mut lines = Vec::new();
    for &seat in &job.live {
        standing(job, seat, |theirs| {
            together = together.start.max(theirs.still().start)..together.end.min(theirs.still().end);
            is_any_in_mpi |= theirs.is_in_mpi();
            lines.extend(theirs.lines());
        });
    }
    // With a job or a live importer around it, a process is taken to expect nobody else.
    let expects_importer = waits.awaits_importer && job.is_alone();
    let has_outsiders = is_any_in_mpi && mpi::world_size().is_none_or(|size| job.live.len() < size);
    if together.end >= together.start + PATIENCE && !expects_importer && !has_outsiders {
        return Some(Deadlock { seats: job.live.clone(), lines });
    }
    // One that is stuck by itself gives the others time to show that they are too.
    (waits.others == Others::Nobody && stillness >= 2 * PATIENCE)
        .then(|| Deadlock { seats: vec![job.member.index], lines: waits.lines.clone() })
}

impl Deadlock {
    /// Reports it unless another process has, and tells all who are stuck to exit.
    pub fn declare(self, job: &Job) {
        let (Self { seats, mut lines }, own) = (self, job.member.index);
        // The first seat's lock lets only one tell of it, and nobody exits before it is told.
        standing(job, seats[0], |first| {
            if first.is_over() || seats[0] != own && standing(job, own, |own| own.is_over()) {
                return;
            }
            lines.sort_by_key(|(rank, _)| *rank);
            let gone = job.ended.iter().filter_map(|seat| standing(job, *seat, |theirs| theirs.rank()));
            lines.extend(gone.map(|rank| (rank, "has exited".into())));
            report(&format!("deadlock: nothing can end these waits:{}", table(lines)));
            first.set_over();
            seats[1..].iter().for_each(|seat| standing(job, *seat, Standing::set_over));
        });
    }
}
