//! The meetings of one collective, at which the ranks compare their calls and learn of each other's steps.

use super::barrier::Spinner;
use crate::hccl::operators::buffer::Buffer;
use crate::hccl::operators::call::{Call, Kind, Posted};
use crate::hccl::operators::stopped;
use crate::hccl::segment::Segment;
use crate::hccl::{Comm, is_950};
use crate::order::{Clock, Step, mail};
use crate::report::report;
use crate::stall::{self, Awaited};
use crate::status::Status;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Instant;

/// What a rank says of a round.
#[repr(C)]
pub struct Notice {
    call: Posted,
    /// The round, plus 1.
    round: AtomicU64,
    /// How many rounds of the call went before.
    turn: AtomicU64,
    /// The bytes of its longest part.
    longest: AtomicU64,
}

impl Notice {
    fn of(segment: &Segment, rank: usize, round: u64) -> &Self {
        &segment.desk(rank).notices[round as usize % 2]
    }
}

/// The bytes that one rank has for another, by the round's parity.
#[repr(C)]
pub struct Lengths([AtomicU64; 2]);

pub struct Meetings<'a> {
    call: Call,
    comm: &'a Comm,
    step: &'a Step,
    turn: u64,
    spinner: Spinner,
    /// What this rank knew when it began, and after the first meeting what all did.
    pub begun: Clock,
}

impl<'a> Meetings<'a> {
    pub fn new(call: Call, comm: &'a Comm, step: &'a Step, begun: Clock) -> Self {
        Self { call, comm, step, turn: 0, spinner: Spinner::default(), begun }
    }

    pub fn meet(&mut self, round: u64) -> Status {
        let (call, comm, segment) = (self.call, self.comm, &self.comm.segment);
        let (rank, notice) = (segment.rank, |rank| Notice::of(segment, rank, round));
        notice(rank).call.store(call);
        notice(rank).turn.store(self.turn, SeqCst);
        // The older barrier takes the longest wait there is, whatever is configured.
        let is_limited = call.kind != Kind::Barrier || is_950();
        let deadline = is_limited.then(|| Instant::now() + comm.settings.exec_timeout);
        let awaited = || {
            let absent = (0..segment.size).filter(|peer| notice(*peer).round.load(SeqCst) != round + 1);
            let what = format!("{} of communicator {}", stall::list("rank", absent.clone()), comm.name);
            comm.member.noting_leavers(absent, what, |what| Awaited::by(self.step, what))
        };
        let key = (self.turn == 0).then(|| mail::key((comm.member.key, round % 2)));
        key.inspect(|key| mail::leave(*key, &self.begun));
        notice(rank).round.store(round + 1, SeqCst);
        let passed =
            segment.hall().barrier.pass(segment.size, &mut self.spinner, &self.step.halt, deadline, awaited);
        passed.inspect_err(|_| notice(rank).round.store(0, SeqCst)).map_err(stopped)?;
        key.inspect(|key| mail::take(*key, &mut self.begun));
        for peer in 0..segment.size {
            let (theirs, turn) = (notice(peer).call.load(), notice(peer).turn.load(SeqCst));
            if theirs != call {
                comm.disagree(self.step, &call.against(rank, theirs, peer))?;
            } else if turn != self.turn {
                comm.disagree(
                    self.step,
                    &format!("ranks {rank} and {peer} are not in the same call of {call}"),
                )?;
            }
        }
        self.turn += 1;
        Ok(())
    }

    /// For the forms in which no rank knows all counts. Gives the longest part of any rank.
    pub fn meet_with_lengths(&mut self, round: u64, [input, output]: [&Buffer; 2]) -> Status<usize> {
        let (comm, longest) = (self.comm, input.longest().max(output.longest()));
        let (segment, rank) = (&comm.segment, comm.segment.rank);
        let notice = |rank| Notice::of(segment, rank, round);
        let length = |from, to| &segment.pair(from, to).lengths.0[round as usize % 2];
        input
            .parts
            .iter()
            .enumerate()
            .for_each(|(peer, part)| length(rank, peer).store(part.len() as u64, SeqCst));
        notice(rank).longest.store(longest as u64, SeqCst);
        self.meet(round)?;
        for (peer, part) in output.parts.iter().enumerate() {
            let (sent, expected) = (length(peer, rank).load(SeqCst), part.len() as u64);
            // Only this rank sees it, so it goes on with the others.
            if sent != expected {
                let (step, name) = (self.step, &comm.name);
                report(&format!(
                    "{step}: the ranks of communicator {name} disagree: rank {peer} sends {sent} bytes to rank \
                     {rank}, which receives {expected}"
                ));
            }
        }
        let posted = (0..segment.size).map(|peer| notice(peer).longest.load(SeqCst) as usize);
        Ok(posted.fold(longest, usize::max))
    }
}
