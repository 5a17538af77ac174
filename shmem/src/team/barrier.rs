//! A team's barrier: the vendor's where that works, and otherwise one made of signals.

use super::{Group, MOST_TEAMS};
use crate::session::{SLOTS_AT, Session};
use crate::{Compare, Release, Result, Signals, Update};
use acl::sys::aclrtStream;
use acl::{Stream, Use};
use std::time::Duration;

/// Enough for the vendor's 16,384 PEs.
const ROUNDS: usize = 14;
const PASSES: usize = 2;
pub const SLOTS_BYTES: usize = MOST_TEAMS * PASSES * ROUNDS * Signals::BYTES_PER_SIGNAL;

impl Session {
    pub fn barrier(&self, group: Group, stream: &Stream) -> Result<()> {
        // SAFETY: only the barrier is queued.
        unsafe { self.with_barrier(group, [self.pool.fence()], "a barrier", None, stream, |meet, _| meet()) }
    }

    /// A use that is ordered with the team's barriers, which share one counter.
    pub fn barrier_of(&self, group: Group) -> Use<'_> {
        self.barriers.access(group.index..group.index + 1, true)
    }

    /// One operation, whose `queue` is given a way to queue the team's barrier. It has `limit` as well as the deadline.
    ///
    /// # Safety
    ///
    /// As for [`Stream::with_raw`].
    pub unsafe fn with_barrier<'a>(
        &'a self,
        group: Group,
        uses: impl IntoIterator<Item = Use<'a>>,
        what: &'static str,
        limit: Option<Duration>,
        stream: &Stream,
        queue: impl FnOnce(&dyn Fn() -> Result<()>, aclrtStream) -> Result<()>,
    ) -> Result<()> {
        self.check_stream(stream)?;
        let far = group.members.all().find(|pe| !self.routes.is_mapped(*pe));
        far.map(|pe| self.routes.to(pe)).transpose().map_err(|error| self.label(error.prefixed(what)))?;
        let engine = far.map(|_| self.engine_queues());
        let uses = Vec::from_iter(uses.into_iter().chain([self.barrier_of(group)]).chain(engine));
        // The vendor's polls the members' memory. In 1.0.1 it also blocks the host, and drops the stream's failure.
        let is_vendors = far.is_none() && self.shape.release > Release::V1_0_1;
        // SAFETY: the caller's conditions, and the uses stand for the team's counter and signals.
        let queued = unsafe {
            self.watch.queue_within(self.watch.limit_within(limit), stream, &uses, what, |launch| {
                let meet = || match is_vendors && group.members.size > 1 {
                    true => launch!(aclshmemx_barrier_on_stream(group.index as i32, launch.raw)),
                    false => self.disseminate(group, far.is_some(), launch.raw),
                };
                queue(&meet, launch.raw)
            })
        };
        queued.inspect_err(|error| self.watch.note_missed(error))
    }

    /// In round `r` each member signals the one that is 2^r further on, waits for its own signal, and takes that back. No
    /// count is kept, so a graph can replay it.
    ///
    /// RoCE can only set a signal, so a second pass keeps a member from setting one before it is cleared. SHMEM 1.0.1 must
    /// add, since each core of its kernel would set the signal again.
    ///
    /// # Safety
    ///
    /// `raw` is a stream of the current context, whose operation has the team's barrier, and over RoCE the engine.
    unsafe fn disseminate(&self, group: Group, is_over_roce: bool, raw: aclrtStream) -> Result<()> {
        let (rank, size, (at_least, one)) = (self.rank_in(group), group.members.size, Compare::Ge(1).raw());
        let (passes, raise, clear) = if is_over_roce {
            (PASSES, Update::Set(1), Update::Set(0))
        } else {
            (1, Update::Add(1), Update::Add(-1))
        };
        for pass in 0..passes {
            for round in (0..ROUNDS).take_while(|round| 1 << round < size) {
                let slot = (group.index * PASSES + pass) * ROUNDS + round;
                let word = self.control.at(SLOTS_AT + slot * Signals::BYTES_PER_SIGNAL).cast();
                // SAFETY: the caller's conditions, and the word is this team's on every member.
                unsafe {
                    let send = |pe: usize, (code, value)| {
                        launch!(aclshmemx_signal_op_on_stream(word, value, code, pe as i32, raw))
                    };
                    send(group.members.pe((rank + (1 << round)) % size), raise.raw())?;
                    launch!(aclshmemx_signal_wait_until_on_stream(word, at_least, one, raw))?;
                    send(self.shape.rank, clear.raw())?;
                }
            }
        }
        Ok(())
    }
}
