//! A collective on its stream. In each round every rank fills a slot, meets the others, and takes what is
//! meant for it. Rounds use two slots in turn, so one meeting each is enough.

use super::buffer::Buffer;
use super::call::{Call, Kind, Posted};
use super::connect::Link;
use super::elements::Reduction;
use super::{complain, is_950, stopped};
use crate::hccl::Comm;
use crate::machine::{MACHINE, Soc};
use crate::order::{Clock, Step, Use, mail};
use crate::report::report;
use crate::schedule;
use crate::stall::{self, Awaited};
use crate::status::Status;
use crate::stream::wait::{Bell, Halt, Stop};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Instant;

/// Above this many bytes from all ranks together, they divide an all-reduce's arithmetic, at one more meeting.
const DIVIDED: usize = 64 << 10;

#[repr(C)]
pub struct Barrier {
    /// The round in the upper half, and how many ranks have arrived in the lower.
    state: AtomicU64,
    bell: Bell,
}

impl Barrier {
    /// It cannot end without this rank.
    fn round(&self) -> u64 {
        self.state.load(SeqCst) >> 32
    }

    fn pass(
        &self,
        size: usize,
        halt: &Halt,
        deadline: Option<Instant>,
        awaited: impl Fn() -> Awaited,
    ) -> Result<(), Stop> {
        let is_last = |state: u64| state as u32 as usize + 1 == size;
        let arrive = |state: u64| Some(if is_last(state) { ((state >> 32) + 1) << 32 } else { state + 1 });
        let (Ok(before) | Err(before)) = self.state.fetch_update(SeqCst, SeqCst, arrive);
        let round = before >> 32;
        if is_last(before) {
            self.bell.ring();
            return Ok(());
        }
        // A rank that gives up takes its arrival back, unless the last one has come meanwhile.
        let leave = |state: u64| (state >> 32 == round).then(|| state - 1);
        match self.bell.wait(halt, deadline, awaited, || (self.round() != round).then_some(())) {
            Err(stop) if self.state.fetch_update(SeqCst, SeqCst, leave).is_ok() => Err(stop),
            _ => Ok(()),
        }
    }
}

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

/// The bytes that one rank has for another, by the round's parity.
#[repr(C)]
pub struct Lengths([AtomicU64; 2]);

pub struct Collective {
    pub call: Call,
    /// One part that all ranks get, or one for each.
    pub input: Buffer,
    /// One part from each rank, or one for a reduction.
    pub output: Buffer,
    pub reduction: Option<Reduction>,
}

impl Collective {
    pub fn issue(self, comm: &Arc<Comm>, stream: usize) -> Status {
        self.check_overlap(comm.segment.rank);
        let (call, spoils_input) = (self.call, self.works_in_its_input(comm));
        super::issue(comm, stream, &call.kind.name(), &[(Link::All, call)], move |comm, step| {
            self.input.access(step, if spoils_input { Use::Write } else { Use::Read })?;
            // A rank that is done knows that the others have begun, but not that they have their results.
            let begun = step.go_on();
            self.output.access(step, Use::Write)?;
            let all_begun = Rounds { collective: &self, comm, step, turn: 0, begun }.run()?;
            step.clock.join(&all_begun);
            if spoils_input {
                self.input.spoil(self.output.spans().next().unwrap_or_default());
            }
            if call.kind == Kind::Reduce && call.root != Some(comm.segment.rank as u32) {
                self.output.spoil(0..0);
            }
            Ok(())
        })
    }

    fn check_overlap(&self, rank: usize) {
        let (input, output) = (&self.input, &self.output);
        let own = |buffer: &Buffer| buffer.parts.get(rank).map(|part| buffer.address + part.start);
        let is_in_place = match self.call.kind {
            Kind::AllReduce | Kind::Reduce => input.address == output.address,
            Kind::AllGather => [Some(output.address), own(output)].contains(&Some(input.address)),
            Kind::ReduceScatter | Kind::Scatter => {
                [Some(input.address), own(input)].contains(&Some(output.address))
            }
            _ => false,
        };
        if !is_in_place && input.overlaps(output) {
            let (send, receive) = (input.address, output.address);
            complain(&format!(
                "the buffers at {send:#x} and {receive:#x} overlap in a way that HCCL does not handle"
            ));
        }
        if output.overlaps_itself() {
            complain("the ranges that it receives into overlap");
        }
    }

    /// Between symmetric windows, or with zero copy, the A3 reduces in the ranks' inputs.
    fn works_in_its_input(&self, comm: &Comm) -> bool {
        let spans = || self.input.spans().chain(self.output.spans());
        MACHINE.soc == Soc::A3
            && comm.segment.size > 1
            && matches!(self.call.kind, Kind::AllReduce | Kind::ReduceScatter)
            && (spans().all(|span| comm.windows.contain(span))
                || spans().all(|span| crate::hccl::zero_copy::covers(comm, span)))
    }
}

/// One run of a collective.
struct Rounds<'a> {
    collective: &'a Collective,
    comm: &'a Comm,
    step: &'a Step,
    turn: u64,
    /// What this rank knew when it began, and after the first round what all did.
    begun: Clock,
}

impl Rounds<'_> {
    /// Whatever the peers do, it touches the user's memory only by this rank's own counts.
    fn run(mut self) -> Status<Clock> {
        let (Collective { call, input, output, reduction }, segment) = (self.collective, &self.comm.segment);
        let (rank, size) = (segment.rank, segment.size);
        let has_lanes = !matches!(
            call.kind,
            Kind::AllReduce | Kind::Reduce | Kind::Broadcast | Kind::AllGather | Kind::AllGatherV
        );
        let piece = self.comm.piece(if has_lanes { size } else { 1 });
        let lane = if has_lanes { rank * piece } else { 0 };
        let (mut start, mut longest) = (0, input.longest().max(output.longest()));
        loop {
            let round = segment.hall().barrier.round();
            for part in 0..input.parts.len() {
                if let Some((from, length)) = input.piece(part, start, piece) {
                    // SAFETY: the piece is valid, and a slot has room for one piece of each part.
                    unsafe { segment.slot(rank, round).add(part * piece).copy_from(from, length) };
                }
            }
            if start == 0 && matches!(call.kind, Kind::AlltoAllV | Kind::AlltoAllVC) {
                longest = self.meet_with_lengths(round, longest)?;
            } else {
                self.meet(round)?;
            }
            match (reduction, output.piece(0, start, piece)) {
                (Some(reduction), Some((to, length)))
                    if call.kind == Kind::AllReduce && length * size > DIVIDED =>
                {
                    // SAFETY: the piece is valid, and fits a slot.
                    unsafe { self.reduce_together(*reduction, round, to, length) }?;
                }
                // SAFETY: the piece is valid and aligned, and fits a lane, which is aligned too.
                (Some(reduction), Some((to, length))) => unsafe {
                    reduction.apply(to, self.terms(round, lane), length)
                },
                (Some(_), None) => {}
                (None, _) => {
                    for peer in 0..size {
                        if let Some((to, length)) = output.piece(peer, start, piece) {
                            // SAFETY: the piece is valid, and fits a lane.
                            unsafe { to.copy_from(segment.slot(peer, round).add(lane), length) };
                        }
                    }
                }
            }
            start += piece;
            if start >= longest {
                return Ok(self.begun);
            }
        }
    }

    /// Each rank reduces a share of the slots of `round`, and all collect the shares.
    ///
    /// # Safety
    ///
    /// `to` must be valid for `length` bytes, which must fit a slot.
    unsafe fn reduce_together(
        &mut self,
        reduction: Reduction,
        round: u64,
        to: *mut u8,
        length: usize,
    ) -> Status {
        let segment = &self.comm.segment;
        let each = length.div_ceil(segment.size).next_multiple_of(16);
        let share = |rank: usize| length.min(rank * each)..length.min((rank + 1) * each);
        let own = share(segment.rank);
        if !own.is_empty() {
            let sources = self.terms(round, own.start);
            // SAFETY: a share is aligned and lies within a slot, and the next round has other slots.
            unsafe { reduction.apply(segment.slot(segment.rank, round + 1), sources, own.len()) };
        }
        self.meet(round + 1)?;
        for peer in 0..segment.size {
            // SAFETY: a share lies within `length`.
            unsafe { to.add(share(peer).start).copy_from(segment.slot(peer, round + 1), share(peer).len()) };
        }
        Ok(())
    }

    /// The same place in each rank's slot, in the order of a reduction. That varies on an A2 unless it is told not to.
    fn terms(&self, round: u64, offset: usize) -> impl Iterator<Item = *mut u8> {
        let segment = &self.comm.segment;
        let varies = MACHINE.soc == Soc::A2 && !self.comm.is_deterministic();
        let first = schedule::common(round, segment.size as u64).filter(|_| varies).unwrap_or(0) as usize;
        (first..segment.size).chain(0..first).map(move |peer| segment.slot(peer, round).wrapping_add(offset))
    }

    fn notice(&self, rank: usize, round: u64) -> &Notice {
        &self.comm.segment.desk(rank).notices[round as usize % 2]
    }

    fn meet(&mut self, round: u64) -> Status {
        let (call, comm, segment) = (self.collective.call, self.comm, &self.comm.segment);
        let rank = segment.rank;
        self.notice(rank, round).call.store(call);
        self.notice(rank, round).turn.store(self.turn, SeqCst);
        // The older barrier takes the longest wait there is, whatever is configured.
        let is_limited = call.kind != Kind::Barrier || is_950();
        let deadline = is_limited.then(|| Instant::now() + comm.settings.exec_timeout);
        let awaited = || {
            let absent =
                (0..segment.size).filter(|peer| self.notice(*peer, round).round.load(SeqCst) != round + 1);
            let what = format!("{} of communicator {}", stall::list("rank", absent.clone()), comm.name);
            comm.member.noting_leavers(absent, what, |what| Awaited::by(self.step, what))
        };
        let key = (self.turn == 0).then(|| mail::key((comm.member.key, round % 2)));
        key.inspect(|key| mail::leave(*key, &self.begun));
        self.notice(rank, round).round.store(round + 1, SeqCst);
        let passed = segment.hall().barrier.pass(segment.size, &self.step.halt, deadline, awaited);
        passed.inspect_err(|_| self.notice(rank, round).round.store(0, SeqCst)).map_err(stopped)?;
        key.inspect(|key| mail::take(*key, &mut self.begun));
        for peer in 0..segment.size {
            let (theirs, turn) =
                (self.notice(peer, round).call.load(), self.notice(peer, round).turn.load(SeqCst));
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
    fn meet_with_lengths(&mut self, round: u64, longest: usize) -> Status<usize> {
        let (Collective { input, output, .. }, comm) = (self.collective, self.comm);
        let (segment, rank) = (&comm.segment, comm.segment.rank);
        let length = |from, to| &segment.pair(from, to).lengths.0[round as usize % 2];
        input
            .parts
            .iter()
            .enumerate()
            .for_each(|(peer, part)| length(rank, peer).store(part.len() as u64, SeqCst));
        self.notice(rank, round).longest.store(longest as u64, SeqCst);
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
        let posted = (0..segment.size).map(|peer| self.notice(peer, round).longest.load(SeqCst) as usize);
        Ok(posted.fold(longest, usize::max))
    }
}
