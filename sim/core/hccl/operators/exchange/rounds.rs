//! How a collective moves its data. In each round every rank fills a slot, meets the others, and takes what is meant
//! for it. Rounds use two slots in turn, so one meeting each is enough.
//!
//! Whatever the peers do, a rank touches the user's memory only by its own counts.

use super::Collective;
use super::meetings::Meetings;
use crate::hccl::Comm;
use crate::hccl::operators::call::Kind;
use crate::hccl::operators::reduction::Reduction;
use crate::hccl::segment::Segment;
use crate::machine::{MACHINE, Soc};
use crate::order::Clock;
use crate::schedule;
use crate::status::Status;

/// Above this many bytes from all ranks together, they divide an all-reduce's arithmetic, at one more meeting.
const DIVIDED: usize = 64 << 10;

/// One run of a collective.
pub struct Rounds<'a> {
    collective: &'a Collective,
    segment: &'a Segment,
    /// Whether a slot has a lane for each rank, or one for all.
    has_lanes: bool,
    /// The bytes of a lane.
    piece: usize,
    /// `None` also if this rank has no use for the result.
    reduction: Option<Reduction>,
    /// The order of a reduction varies on an A2, unless it is told not to.
    order_varies: bool,
}

impl<'a> Rounds<'a> {
    pub fn new(collective: &'a Collective, comm: &'a Comm) -> Self {
        let has_lanes = !matches!(
            collective.call.kind,
            Kind::AllReduce | Kind::Reduce | Kind::Broadcast | Kind::AllGather | Kind::AllGatherV
        );
        Self {
            collective,
            segment: &comm.segment,
            has_lanes,
            piece: comm.piece(if has_lanes { comm.segment.size } else { 1 }),
            reduction: collective.reduction.filter(|_| !collective.is_off_the_root(comm)),
            order_varies: MACHINE.soc == Soc::A2 && !comm.is_deterministic(),
        }
    }

    /// Gives what all ranks knew when they began.
    pub fn run(&self, mut meetings: Meetings<'_>) -> Status<Clock> {
        let Collective { call, input, output, .. } = self.collective;
        let (mut start, mut longest) = (0, input.longest().max(output.longest()));
        loop {
            let round = self.segment.hall().barrier.round();
            if let (Some(reduction), Some((from, length)), Some((to, _))) =
                (self.reduction, input.piece(0, start, self.piece), output.piece(0, start, self.piece))
                && call.kind == Kind::AllReduce
                && length * self.segment.size > DIVIDED
            {
                // SAFETY: an all-reduce's two pieces are valid, aligned and of one length, which fits a slot.
                unsafe { self.reduce_together(&mut meetings, reduction, round, from, to, length) }?;
            } else {
                let own = self.fill(round, start);
                if start == 0 && matches!(call.kind, Kind::AlltoAllV | Kind::AlltoAllVC) {
                    longest = meetings.meet_with_lengths(round, [input, output])?;
                } else {
                    meetings.meet(round)?;
                }
                self.take(round, start, own);
            }
            start += self.piece;
            if start >= longest {
                return Ok(meetings.begun);
            }
        }
    }

    /// What `peer` has for this rank.
    fn lane(&self, peer: usize, round: u64) -> *mut u8 {
        let offset = if self.has_lanes { self.segment.rank * self.piece } else { 0 };
        self.segment.slot(peer, round).wrapping_add(offset)
    }

    /// Puts the input's pieces from `start` in this rank's slot. Gives where the one for itself is, with at least as
    /// many bytes as it takes: that stays in the input if it can.
    fn fill(&self, round: u64, start: usize) -> *mut u8 {
        let (Collective { input, output, reduction, .. }, rank) = (self.collective, self.segment.rank);
        let taken = output.piece(if reduction.is_some() { 0 } else { rank }, start, self.piece);
        let mut own = self.lane(rank, round);
        for part in 0..input.parts.len() {
            let Some((from, length)) = input.piece(part, start, self.piece) else { continue };
            if self.has_lanes && part == rank && taken.is_none_or(|(_, taken)| taken <= length) {
                own = from;
            } else {
                // SAFETY: the piece is valid, and a slot has room for one piece of each part.
                unsafe { self.segment.slot(rank, round).add(part * self.piece).copy_from(from, length) };
            }
        }
        own
    }

    /// Makes the output's pieces from `start`. `own` is what [`Self::fill`] gave.
    fn take(&self, round: u64, start: usize, own: *mut u8) {
        let output = &self.collective.output;
        let source = |peer| if peer == self.segment.rank { own } else { self.lane(peer, round) };
        if self.collective.reduction.is_none() {
            for peer in 0..self.segment.size {
                if let Some((to, length)) = output.piece(peer, start, self.piece) {
                    // SAFETY: the piece is valid, and its source is at least as long.
                    unsafe { to.copy_from(source(peer), length) };
                }
            }
        } else if let Some((reduction, (to, length))) = self.reduction.zip(output.piece(0, start, self.piece))
        {
            // SAFETY: the piece is valid, its sources are at least as long, and all are aligned.
            unsafe { reduction.apply(self.order(round).map(source), [to].into_iter(), length) };
        }
    }

    /// Each rank reduces a share, and puts the result where the peers' terms were. That is quicker than another slot,
    /// since its core has just read those lines. After the second meeting a rank reads only its own slot.
    ///
    /// # Safety
    ///
    /// `from` and `to` must be aligned, and valid for `length` bytes, which must fit a slot.
    unsafe fn reduce_together(
        &self,
        meetings: &mut Meetings<'_>,
        reduction: Reduction,
        round: u64,
        from: *mut u8,
        to: *mut u8,
        length: usize,
    ) -> Status {
        let Segment { rank, size, .. } = *self.segment;
        let each = length.div_ceil(size).next_multiple_of(16);
        let (first, end) = (length.min(rank * each), length.min((rank + 1) * each));
        let copy_other_shares = |from: *mut u8, to: *mut u8| {
            for range in [0..first, end..length] {
                // SAFETY: both are valid for `length` bytes.
                unsafe { to.add(range.start).copy_from(from.add(range.start), range.len()) };
            }
        };
        let share =
            |peer, own: *mut u8| if peer == rank { own } else { self.lane(peer, round) }.wrapping_add(first);
        copy_other_shares(from, self.lane(rank, round));
        meetings.meet(round)?;
        let terms = self.order(round).map(|peer| share(peer, from));
        // SAFETY: a share is aligned, and lies within `length`.
        unsafe { reduction.apply(terms, (0..size).map(|peer| share(peer, to)), end - first) };
        meetings.meet(round + 1)?;
        copy_other_shares(self.lane(rank, round), to);
        Ok(())
    }

    /// The ranks, in the order of a reduction.
    fn order(&self, round: u64) -> impl Iterator<Item = usize> + Clone + use<> {
        let size = self.segment.size;
        let first = schedule::common(round, size as u64).filter(|_| self.order_varies).unwrap_or(0) as usize;
        (first..size).chain(0..first)
    }
}
