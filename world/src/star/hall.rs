//! Rank 0's side of a meeting: it lets its job's ranks in, and nobody else can hold it up.

use super::link::{ABSENT, DATA, Frame, Link, STRANGER};
use super::meeting::{GREETING, MARK, Meeting};
use super::socket::{Listener, wait};
use super::{Bulletin, name_ranks};
use crate::Result;
use crate::channel::{Deadline, failure};
use std::collections::{BTreeMap, VecDeque};

/// Beyond this many callers that have not greeted, the oldest is dropped.
const MOST_SILENT: usize = 256;

/// Returns the links to ranks 1 and up.
pub fn host(meeting: &Meeting, listener: Listener, deadline: Deadline) -> Result<Vec<Link>> {
    let mut hall = Hall { meeting, members: BTreeMap::new(), callers: VecDeque::new() };
    let gathered = hall.gather(&listener, deadline);
    drop(listener);
    match &gathered {
        // A rank that has died since is missed at the first collective.
        Ok(()) => hall.members.values_mut().for_each(|link| link.tell(DATA, "")),
        Err(error) => hall.members.values_mut().for_each(|link| link.tell_error(error)),
    }
    gathered.map(|()| hall.members.into_values().collect())
}

struct Hall<'a> {
    meeting: &'a Meeting,
    members: BTreeMap<usize, Link>,
    /// Those that have not greeted yet, newest first.
    callers: VecDeque<Link>,
}

impl Hall<'_> {
    fn absent(&self) -> String {
        name_ranks((1..self.meeting.size).filter(|rank| !self.members.contains_key(rank)))
    }

    fn gather(&mut self, listener: &Listener, deadline: Deadline) -> Result<()> {
        let mut bulletin = Bulletin::new(self.meeting.size);
        while self.members.len() + 1 < self.meeting.size {
            if deadline.has_passed() {
                return Err(self.meeting.late(&self.absent(), "", deadline));
            }
            if bulletin.is_due() {
                let text = self.absent();
                self.members
                    .values_mut()
                    .for_each(|link| drop(link.send(ABSENT, [text.as_bytes()], deadline)));
            }
            let sockets = [listener.fd()].into_iter().chain(self.callers.iter().map(Link::fd));
            // From the back, so that taking one out moves none that is still to come.
            for position in wait(sockets, libc::POLLIN, bulletin.or(deadline)).into_iter().rev() {
                match position.checked_sub(1) {
                    Some(caller) if self.hear(caller)? => bulletin.note_change(),
                    None if self.members.len() + 1 < self.meeting.size => self.accept(listener)?,
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn accept(&mut self, listener: &Listener) -> Result<()> {
        match listener.accept() {
            Ok(Some(socket)) => self.callers.push_front(Link::new(socket)),
            Ok(None) => {}
            // Strangers may have taken all open files.
            Err(error) => drop(self.callers.pop_back().ok_or_else(|| failure(error))?),
        }
        self.callers.truncate(MOST_SILENT);
        Ok(())
    }

    /// Whether the caller has become a member. Another job's rank is turned away; a contradiction within this job
    /// ends the meeting.
    fn hear(&mut self, caller: usize) -> Result<bool> {
        let Some(heard) = self.callers[caller].receive(GREETING).transpose() else { return Ok(false) };
        let (Some(mut link), Ok(Frame::Data(said))) = (self.callers.remove(caller), heard) else {
            return Ok(false);
        };
        if said.len() != GREETING || !said.starts_with(MARK) {
            return Ok(false);
        }
        if said[8..24] != self.meeting.job.to_le_bytes() {
            link.tell(STRANGER, "");
            return Ok(false);
        }
        let [rank, size] =
            [24, 28].map(|at| u32::from_le_bytes([0, 1, 2, 3].map(|byte| said[at + byte])) as usize);
        let error = if size != self.meeting.size || rank >= size {
            failure(format!("rank {rank} expects {size} ranks, and rank 0 expects {}", self.meeting.size))
        } else if rank == 0 || self.members.get_mut(&rank).is_some_and(|twin| twin.receive(0).is_ok()) {
            failure(format!("two processes are rank {rank}"))
        } else {
            // It may take the place of one that has hung up, as when a pod is started again.
            self.members.insert(rank, link);
            return Ok(true);
        };
        link.tell_error(&error);
        Err(error)
    }
}
