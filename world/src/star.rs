//! The built-in channel: every rank has one socket to rank 0.
//!
//! While rank 0 waits it tells those who have come who has not, so each can name them when its own time is up.

mod hall;
mod link;
mod meeting;
#[cfg(not(fuzz_harness))]
mod socket;

#[cfg(fuzz_harness)]
use crate::harness::socket;
pub use meeting::{Deferred, Meeting};
pub use socket::Venue;

use crate::channel::{Channel, Deadline, failure};
use crate::{Error, Result};
use link::{ABSENT, DATA, Frame, Link, MOST_MESSAGE};
use std::io::{self, ErrorKind};
use std::time::Duration;

fn lost(rank: usize, error: io::Error) -> Error {
    failure(match error.kind() {
        ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => {
            format!("rank {rank} has exited or dropped its World")
        }
        _ => format!("the connection to rank {rank} failed: {error}"),
    })
}

/// `rank 3`, or `ranks 1, 4-7`. They ascend.
fn name_ranks(ranks: impl Iterator<Item = usize>) -> String {
    let ranks = Vec::from_iter(ranks);
    let runs = Vec::from_iter(ranks.chunk_by(|a, b| a + 1 == *b));
    let mut names = Vec::from_iter(runs.iter().take(16).map(|run| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => Vec::from_iter(run.iter().map(usize::to_string)).join(", "),
    }));
    if runs.len() > 16 {
        names.push(format!("and {} more", runs[16..].concat().len()));
    }
    format!("rank{} {}", if ranks.len() == 1 { "" } else { "s" }, names.join(", "))
}

/// When rank 0 next says who is absent: soon after a change, and less often in a large job.
struct Bulletin {
    pause: Duration,
    due: Option<Deadline>,
}

impl Bulletin {
    fn new(size: usize) -> Self {
        Self { pause: Duration::from_micros(5000 + 100 * size as u64), due: None }
    }

    fn note_change(&mut self) {
        self.due.get_or_insert(Deadline::after(self.pause));
    }

    fn is_due(&mut self) -> bool {
        self.due.take_if(|due| due.has_passed()).is_some()
    }

    /// How long rank 0 may sleep.
    fn or(&self, deadline: Deadline) -> Duration {
        self.due.map_or(deadline.left(), |due| due.left().min(deadline.left()))
    }
}

/// Rank 0's side, with the links to ranks 1 and up.
pub struct Hub(Vec<Link>);

impl Hub {
    fn collect(&mut self, deadline: Deadline) -> Result<Vec<Vec<u8>>> {
        let (mut all, mut bulletin) = (vec![None; self.0.len()], Bulletin::new(self.0.len()));
        let absent = |all: &[Option<Vec<u8>>]| {
            let ranks = (1..).zip(all).filter(|(_, message)| message.is_none()).map(|(rank, _)| rank);
            format!("{} did not call it", name_ranks(ranks))
        };
        while all.contains(&None) {
            for index in socket::wait(self.0.iter().map(Link::fd), libc::POLLIN, bulletin.or(deadline)) {
                let rank = index + 1;
                while let Some(frame) =
                    self.0[index].receive(MOST_MESSAGE).map_err(|error| lost(rank, error))?
                {
                    match frame {
                        Frame::Data(message) if all[index].is_none() => all[index] = Some(message),
                        Frame::Left(error) => {
                            return Err(error.prefixed(format_args!("rank {rank} has left")));
                        }
                        _ => return Err(failure(format!("rank {rank} spoke out of turn"))),
                    }
                    bulletin.note_change();
                }
            }
            if all.contains(&None) && deadline.has_passed() {
                return Err(deadline.expired(&absent(&all)));
            }
            if all.contains(&None) && bulletin.is_due() {
                let (text, links) = (absent(&all), self.0.iter_mut().zip(&all));
                links
                    .filter(|(_, message)| message.is_some())
                    .for_each(|(link, _)| drop(link.send(ABSENT, [text.as_bytes()], deadline)));
            }
        }
        Ok(all.into_iter().flatten().collect())
    }

    fn relay(&mut self, message: &[u8], deadline: Deadline) -> Result<Vec<Vec<u8>>> {
        let mut all = self.collect(deadline)?;
        all.insert(0, message.to_vec());
        for (rank, link) in (1..).zip(&mut self.0) {
            // A rank that has died since is missed at the next call; the others still get their answer.
            let sent = link.send(DATA, all.iter().map(Vec::as_slice), deadline);
            if sent.is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
                return Err(deadline.expired(&format!("rank {rank} did not take the answer")));
            }
        }
        Ok(all)
    }
}

impl Channel for Hub {
    fn all_gather(&mut self, message: &[u8], deadline: Deadline) -> Result<Vec<Vec<u8>>> {
        self.relay(message, deadline)
            .inspect_err(|error| self.0.iter_mut().for_each(|link| link.tell_error(error)))
    }
}

/// Another rank's side.
pub struct Spoke {
    size: usize,
    root: Link,
}

impl Channel for Spoke {
    fn all_gather(&mut self, message: &[u8], deadline: Deadline) -> Result<Vec<Vec<u8>>> {
        // If this fails, reading finds out why: rank 0 may have left a reason.
        let _ = self.root.send(DATA, [message], deadline);
        let (mut all, mut absent) = (Vec::new(), String::from("rank 0 did not call it"));
        while all.len() < self.size {
            match self.root.await_frame(MOST_MESSAGE, deadline).map_err(|error| lost(0, error))? {
                Some(Frame::Data(message)) => all.push(message),
                Some(Frame::Absent(text)) => absent = text,
                Some(Frame::Left(error)) => return Err(error),
                Some(Frame::Stranger) => return Err(failure("rank 0 spoke out of turn")),
                None => {
                    let error =
                        deadline.expired(if all.is_empty() { &absent } else { "rank 0 was still answering" });
                    self.root.tell_error(&error);
                    return Err(error);
                }
            }
        }
        Ok(all)
    }
}

#[cfg(test)]
mod tests {
    use super::name_ranks;

    #[test]
    fn a_list_of_ranks_stays_short() {
        assert_eq!(name_ranks([3].into_iter()), "rank 3");
        assert_eq!(name_ranks([1, 2].into_iter().chain(8..65536)), "ranks 1, 2, 8-65535");
        assert!(name_ranks((1..100).step_by(2)).ends_with("29, 31, and 34 more"));
    }
}
