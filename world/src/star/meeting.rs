//! How the ranks find rank 0.
//!
//! Each sends a greeting: a mark, the job's id, its rank and the size. When all have, rank 0 stops listening
//! and only then answers, so a rank's next meeting can never reach this one.

use super::socket::{Listener, Socket, Venue};
use super::{DATA, Star, lost, receive, send, send_error};
use crate::world::Place;
use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind, Read, Write};
use std::thread;
use std::time::{Duration, Instant};

const MARK: &[u8; 8] = b"ascend/1";
const GREETING: usize = 32;
/// Beyond this many callers that have not greeted, the oldest is dropped.
const MOST_SILENT: usize = 256;
const ADVICE: &str = "Look for an error of theirs; ASCEND_WORLD_TIMEOUT gives slow ranks more seconds";

fn greeting(job: u128, rank: usize, size: usize) -> Vec<u8> {
    [&MARK[..], &job.to_le_bytes(), &(rank as u32).to_le_bytes(), &(size as u32).to_le_bytes()].concat()
}

pub fn meet(venue: &Venue, job: u128, Place { rank, size, .. }: Place, limit: Duration) -> io::Result<Star> {
    let sockets = match rank {
        0 => host(venue.listen()?, job, size, limit)?,
        _ => vec![visit(venue, &greeting(job, rank, size), limit)?],
    };
    sockets.iter().try_for_each(|socket| socket.limit_reads(None))?;
    Ok(Star { rank, size, sockets })
}

fn visit(venue: &Venue, greeting: &[u8], limit: Duration) -> io::Result<Socket> {
    let (start, mut pause) = (Instant::now(), Duration::from_millis(1));
    let mut socket = loop {
        match venue.connect(limit.clamp(Duration::from_millis(1), Duration::from_secs(5))) {
            Ok(socket) => break socket,
            Err(error) if start.elapsed() >= limit => {
                let problem = format!("rank 0 did not listen within {limit:?} ({error}). {ADVICE}");
                return Err(io::Error::new(ErrorKind::TimedOut, problem));
            }
            Err(_) => thread::sleep(pause),
        }
        pause = (2 * pause).min(Duration::from_millis(100));
    };
    // Rank 0's time began before this, and it will say who is absent.
    socket.limit_reads(Some(limit.saturating_add(Duration::from_secs(2))))?;
    let answer = socket.write_all(greeting).and_then(|()| receive(&mut socket));
    answer.map_err(|error| match error.kind() {
        ErrorKind::WouldBlock => {
            io::Error::new(ErrorKind::TimedOut, format!("not all came within {limit:?}. {ADVICE}"))
        }
        _ => lost(0)(error),
    })??;
    Ok(socket)
}

fn host(listener: Listener, job: u128, size: usize, limit: Duration) -> io::Result<Vec<Socket>> {
    let mut members = BTreeMap::new();
    let gathered = gather(&listener, &mut members, job, size, limit);
    drop(listener);
    for socket in members.values_mut() {
        match &gathered {
            // A rank that has died since is missed at the first collective.
            Ok(()) => drop(send(socket, DATA, &[])),
            Err(error) => send_error(socket, error),
        }
    }
    gathered.map(|()| members.into_values().collect())
}

fn gather(
    listener: &Listener,
    members: &mut BTreeMap<usize, Socket>,
    job: u128,
    size: usize,
    limit: Duration,
) -> io::Result<()> {
    let (start, mut callers) = (Instant::now(), VecDeque::<(Socket, Vec<u8>)>::new());
    while members.len() + 1 < size {
        let left = limit.checked_sub(start.elapsed()).ok_or_else(|| absent(members, size, limit))?;
        listener.wait(callers.iter().map(|(socket, _)| socket), left);
        if let Some(socket) =
            listener.accept()?.filter(|socket| socket.limit_reads(Some(Duration::ZERO)).is_ok())
        {
            callers.push_front((socket, Vec::new()));
            callers.truncate(MOST_SILENT);
        }
        for (mut socket, mut said) in std::mem::take(&mut callers) {
            match (&mut socket).take((GREETING - said.len()) as u64).read_to_end(&mut said) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => callers.push_back((socket, said)),
                Ok(_) if said.len() == GREETING && said.starts_with(MARK) => {
                    admit(socket, &said, members, job, size)?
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
    mut socket: Socket,
    said: &[u8],
    members: &mut BTreeMap<usize, Socket>,
    job: u128,
    size: usize,
) -> io::Result<()> {
    if said[8..24] != job.to_le_bytes() {
        send_error(&mut socket, &io::Error::other("another job listens there"));
        return Ok(());
    }
    let [rank, their_size] =
        [24, 28].map(|at| u32::from_le_bytes([0, 1, 2, 3].map(|byte| said[at + byte])) as usize);
    let error = if their_size != size || rank >= size {
        io::Error::other(format!("rank {rank} expects {their_size} ranks, and rank 0 expects {size}"))
    } else if rank == 0 || members.contains_key(&rank) {
        io::Error::other(format!("two processes are rank {rank}"))
    } else {
        members.insert(rank, socket);
        return Ok(());
    };
    send_error(&mut socket, &error);
    Err(error)
}

fn absent(members: &BTreeMap<usize, Socket>, size: usize, limit: Duration) -> io::Error {
    let mut ranks: Vec<_> =
        (1..size).filter(|rank| !members.contains_key(rank)).map(|rank| rank.to_string()).collect();
    if ranks.len() > 16 {
        let more = ranks.drain(16..).count();
        ranks.push(format!("and {more} more"));
    }
    io::Error::new(
        ErrorKind::TimedOut,
        format!("these ranks did not come within {limit:?}: {}. {ADVICE}", ranks.join(", ")),
    )
}
