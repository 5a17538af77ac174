//! How the ranks find rank 0.
//!
//! Each sends a greeting: a mark, the job's id, its rank and the size. When all have, rank 0 stops listening
//! and only then answers, so a rank's next meeting can never reach this one.

use super::link::{DATA, Frame, Link};
use super::socket::Venue;
use super::{Hub, Spoke, hall, lost};
use crate::channel::{Channel, Deadline, NEVER, failure};
use crate::{Error, ErrorKind, Result};
use std::time::Duration;
use std::{io, thread};

pub const MARK: &[u8; 8] = b"ascend/2";
pub const GREETING: usize = 32;

pub struct Meeting {
    pub venue: Venue,
    pub job: u128,
    pub rank: usize,
    pub size: usize,
}

impl Meeting {
    pub fn hold(&self, deadline: Deadline) -> Result<Box<dyn Channel>> {
        let channel = || -> Result<Box<dyn Channel>> {
            if self.rank != 0 {
                return Ok(Box::new(Spoke { size: self.size, root: self.visit(deadline)? }));
            }
            let listener = self.venue.listen().map_err(|error| self.cannot_listen(&error, deadline))?;
            Ok(Box::new(Hub(hall::host(self, listener, deadline)?)))
        };
        channel().map_err(|error| error.prefixed(format_args!("the ranks could not meet {}", self.venue)))
    }

    pub(super) fn late(&self, who: &str, detail: &str, deadline: Deadline) -> Error {
        let elsewhere = match self.venue {
            Venue::ThisHost(_) => {
                "Ranks on other hosts or in other containers need ASCEND_WORLD_ADDR, and ranks started apart need \
                 one ASCEND_WORLD_JOB"
            }
            Venue::Tcp(..) => "Rank 0 must be reachable at that address, which ASCEND_WORLD_ADDR changes",
        };
        let problem = format!(
            "{who} did not come within {:?}{detail}. Look for an error of theirs; ASCEND_WORLD_TIMEOUT gives slow \
             ranks more seconds. {elsewhere}",
            deadline.limit
        );
        Error::new(ErrorKind::Timeout, problem)
    }

    /// One attempt.
    fn greet(&self, deadline: Deadline) -> io::Result<Link> {
        let limit = deadline.left().clamp(Duration::from_millis(1), Duration::from_secs(5));
        let mut link = Link::new(self.venue.connect(limit)?);
        let [rank, size] = [self.rank, self.size].map(|number| (number as u32).to_le_bytes());
        link.send(DATA, [&*[&MARK[..], &self.job.to_le_bytes(), &rank, &size].concat()], deadline)?;
        Ok(link)
    }

    fn visit(&self, deadline: Deadline) -> Result<Link> {
        let mut pause = Duration::from_millis(1);
        // A rank 0 that is swamped may hang up before it has read the greeting, so that too is tried again.
        let (mut link, mut answer) = loop {
            match self.greet(deadline).and_then(|mut link| Ok((link.await_frame(0, deadline)?, link))) {
                Ok((answer, link)) => break (link, answer),
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                    return Err(failure(
                        "something else listens there. ASCEND_WORLD_ADDR chooses another address",
                    ));
                }
                Err(error) if deadline.has_passed() => {
                    return Err(self.late("rank 0", &format!(" ({error})"), deadline));
                }
                Err(_) => thread::sleep(pause.min(deadline.left())),
            }
            pause = (2 * pause).min(Duration::from_millis(100));
        };
        let mut absent = None;
        loop {
            match (answer, &absent) {
                (Some(Frame::Data(_)), _) => return Ok(link),
                (Some(Frame::Absent(ranks)), _) => absent = Some(ranks),
                (Some(Frame::Left(error)), _) => return Err(error),
                (Some(Frame::Stranger), _) => {
                    return Err(failure(
                        "another job listens there. ASCEND_WORLD_ADDR chooses another address",
                    ));
                }
                (None, Some(ranks)) => return Err(self.late(ranks, "", deadline)),
                (None, None) => {
                    return Err(self.late("rank 0", " (what listens there does not answer)", deadline));
                }
            }
            answer = link.await_frame(0, deadline).map_err(|error| lost(0, error))?;
        }
    }

    /// If another rank 0 of this job has the address, a greeting makes its ranks fail for the same reason.
    fn cannot_listen(&self, error: &io::Error, deadline: Deadline) -> Error {
        let brief = Deadline::after(deadline.left().min(Duration::from_secs(2)));
        let answer =
            (error.kind() == io::ErrorKind::AddrInUse).then(|| self.greet(brief)?.await_frame(0, brief));
        match (answer, &self.venue) {
            (Some(Ok(Some(Frame::Left(error)))), _) => error,
            (Some(_), Venue::ThisHost(_)) => failure("two processes are rank 0"),
            _ => failure(format!("rank 0 cannot listen: {error}. ASCEND_WORLD_ADDR chooses another address")),
        }
    }
}

/// The channel of a job that meets only when it has something to say.
pub struct Deferred {
    meeting: Result<Meeting>,
    /// For a collective that has no limit of its own: until the ranks have met, none sees another exit.
    limit: Duration,
    channel: Option<Box<dyn Channel>>,
}

impl Deferred {
    pub fn new(meeting: Result<Meeting>, limit: Duration) -> Self {
        Self { meeting, limit, channel: None }
    }
}

impl Channel for Deferred {
    fn all_gather(&mut self, message: &[u8], deadline: Deadline) -> Result<Vec<Vec<u8>>> {
        let until = if deadline.limit == NEVER { Deadline::after(self.limit) } else { deadline };
        let channel = match &mut self.channel {
            Some(channel) => channel,
            none => none.insert(self.meeting.as_ref().map_err(Error::clone)?.hold(until)?),
        };
        channel.all_gather(message, deadline)
    }
}
