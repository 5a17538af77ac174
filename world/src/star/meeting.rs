//! How the ranks find rank 0.
//!
//! Each sends a greeting: a mark, the job's id, its rank and the size. When all have, rank 0 stops listening
//! and only then answers, so a rank's next meeting can never reach this one.

use super::link::{ABSENT, DATA, Frame, Link, STRANGER};
use super::socket::{Listener, Venue, wait};
use super::{Bulletin, Hub, Spoke, lost, name_ranks};
use crate::channel::{Channel, Deadline, failure};
use crate::world::Place;
use crate::{Error, ErrorKind, Result};
use std::collections::{BTreeMap, VecDeque};
use std::thread;
use std::time::Duration;

const MARK: &[u8; 8] = b"ascend/2";
const GREETING: usize = 32;
/// Beyond this many callers that have not greeted, the oldest is dropped.
const MOST_SILENT: usize = 256;

fn greeting(job: u128, rank: usize, size: usize) -> Vec<u8> {
    [&MARK[..], &job.to_le_bytes(), &(rank as u32).to_le_bytes(), &(size as u32).to_le_bytes()].concat()
}

fn late(who: &str, deadline: Deadline) -> Error {
    let advice = "Look for an error of theirs; ASCEND_WORLD_TIMEOUT gives slow ranks more seconds";
    Error::new(ErrorKind::Timeout, format!("{who} did not come within {:?}. {advice}", deadline.limit))
}

pub fn meet(
    venue: &Venue,
    job: u128,
    Place { rank, size, .. }: Place,
    deadline: Deadline,
) -> Result<Box<dyn Channel>> {
    Ok(match rank {
        0 => Box::new(Hub(host(venue.listen().map_err(failure)?, job, size, deadline)?)),
        _ => Box::new(Spoke { size, root: visit(venue, &greeting(job, rank, size), deadline)? }),
    })
}

fn visit(venue: &Venue, greeting: &[u8], deadline: Deadline) -> Result<Link> {
    let mut pause = Duration::from_millis(1);
    let mut link = loop {
        match venue.connect(deadline.left().clamp(Duration::from_millis(1), Duration::from_secs(5))) {
            Ok(socket) => break Link::new(socket),
            Err(error) if deadline.has_passed() => return Err(late(&format!("rank 0 ({error})"), deadline)),
            Err(_) => thread::sleep(pause.min(deadline.left())),
        }
        pause = (2 * pause).min(Duration::from_millis(100));
    };
    let _ = link.send(DATA, [greeting], deadline);
    let mut absent = String::from("rank 0");
    loop {
        match link.await_frame(0, deadline).map_err(|error| lost(0, error))? {
            Some(Frame::Data(_)) => return Ok(link),
            Some(Frame::Absent(text)) => absent = text,
            Some(Frame::Left(error)) => return Err(error),
            Some(Frame::Stranger) => return Err(failure("another job listens there")),
            None => return Err(late(&absent, deadline)),
        }
    }
}

fn host(listener: Listener, job: u128, size: usize, deadline: Deadline) -> Result<Vec<Link>> {
    let mut members = BTreeMap::new();
    let gathered = gather(&listener, &mut members, job, size, deadline);
    drop(listener);
    for link in members.values_mut() {
        match &gathered {
            // A rank that has died since is missed at the first collective.
            Ok(()) => link.tell(DATA, ""),
            Err(error) => link.tell_error(error),
        }
    }
    gathered.map(|()| members.into_values().collect())
}

fn gather(
    listener: &Listener,
    members: &mut BTreeMap<usize, Link>,
    job: u128,
    size: usize,
    deadline: Deadline,
) -> Result<()> {
    let (mut callers, mut bulletin) = (VecDeque::<Link>::new(), Bulletin::new(size));
    let absent = |members: &BTreeMap<_, _>| name_ranks((1..size).filter(|rank| !members.contains_key(rank)));
    while members.len() + 1 < size {
        if deadline.has_passed() {
            return Err(late(&absent(members), deadline));
        }
        if bulletin.is_due() {
            let text = absent(members);
            members.values_mut().for_each(|link| link.tell(ABSENT, &text));
        }
        wait(callers.iter().map(Link::fd).chain([listener.fd()]), libc::POLLIN, bulletin.or(deadline));
        if let Some(socket) = listener.accept().map_err(failure)? {
            callers.push_front(Link::new(socket));
            callers.truncate(MOST_SILENT);
        }
        for mut link in std::mem::take(&mut callers) {
            match link.receive(GREETING) {
                Ok(None) => callers.push_back(link),
                Ok(Some(Frame::Data(said))) if said.len() == GREETING && said.starts_with(MARK) => {
                    admit(link, &said, members, job, size)?;
                    bulletin.note_change();
                }
                // Not one of ours.
                _ => {}
            }
        }
    }
    Ok(())
}

/// Another job's rank is turned away; a contradiction within this job ends the meeting.
fn admit(
    mut link: Link,
    said: &[u8],
    members: &mut BTreeMap<usize, Link>,
    job: u128,
    size: usize,
) -> Result<()> {
    if said[8..24] != job.to_le_bytes() {
        link.tell(STRANGER, "");
        return Ok(());
    }
    let [rank, their_size] =
        [24, 28].map(|at| u32::from_le_bytes([0, 1, 2, 3].map(|byte| said[at + byte])) as usize);
    let error = if their_size != size || rank >= size {
        failure(format!("rank {rank} expects {their_size} ranks, and rank 0 expects {size}"))
    } else if rank == 0 || members.contains_key(&rank) {
        failure(format!("two processes are rank {rank}"))
    } else {
        members.insert(rank, link);
        return Ok(());
    };
    link.tell_error(&error);
    Err(error)
}
