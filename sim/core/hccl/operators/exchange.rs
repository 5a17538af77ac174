//! A collective, from its call to its stream.

mod barrier;
mod meetings;
mod rounds;

pub use barrier::Barrier;
pub use meetings::{Lengths, Notice};

use super::buffer::Buffer;
use super::call::{Call, Kind};
use super::complain;
use super::connect::Link;
use super::reduction::Reduction;
use crate::hccl::Comm;
use crate::machine::{MACHINE, Soc};
use crate::order::Use;
use crate::status::Status;
use meetings::Meetings;
use rounds::Rounds;
use std::sync::Arc;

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
            let all_begun = Rounds::new(&self, comm).run(Meetings::new(call, comm, step, begun))?;
            step.clock.join(&all_begun);
            if spoils_input {
                self.input.spoil(self.output.spans().next().unwrap_or_default());
            }
            if self.is_off_the_root(comm) {
                self.output.spoil(0..0);
            }
            Ok(())
        })
    }

    /// Whether it is a reduce whose result goes to another rank.
    fn is_off_the_root(&self, comm: &Comm) -> bool {
        self.call.kind == Kind::Reduce && self.call.root != Some(comm.segment.rank as u32)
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
