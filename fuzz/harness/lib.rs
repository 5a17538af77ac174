//! The part of the `rendezvous` target that needs ascend-world's private items. It is a module of that crate.

pub(crate) mod socket;

use crate::channel::{Deadline, NEVER};
use crate::launcher::{Job, TABLE};
use crate::star::{Meeting, Venue};
use crate::{Error, ErrorKind, MOST_RANKS, builder};
use socket::{PEERS, Socket};
use std::time::Duration;

const JOB: u128 = u128::from_le_bytes(*b"the job's own id");
/// What stands between two peers' bytes.
const NEXT_PEER: u8 = b'|';

/// Whatever a peer or a variable held, an error fits on a screen and cannot drive the terminal.
fn check_error(error: &Error) {
    let text = error.to_string();
    assert!(text.len() < 8192 && !text.contains(char::is_control), "{text:?}");
}

/// The bodies of a peer's whole data frames.
fn data_frames(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut bodies = Vec::new();
    while let Some(([kind, length @ ..], rest)) = bytes.split_first_chunk::<5>()
        && let Some((body, rest)) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)
    {
        bodies.extend((*kind == 0).then_some(body));
        bytes = rest;
    }
    bodies
}

/// Meets peers that send `script`, and gathers twice. Only what they did send may come of it.
pub fn meet(rank: usize, size: usize, piece: usize, is_late: bool, script: &[u8]) {
    // Any other rank sleeps before it tries its next peer.
    let peers = Vec::from_iter(script.splitn(if rank == 0 { 8 } else { 1 }, |byte| *byte == NEXT_PEER));
    PEERS.set(peers.iter().map(|bytes| Socket::new(bytes, piece)).collect());
    let sent = Vec::from_iter(peers.into_iter().map(data_frames));
    let deadline = |is_late| Deadline::after(if is_late { Duration::ZERO } else { NEVER });
    let gather = || {
        let mut channel =
            Meeting { venue: Venue::ThisHost(0), job: JOB, rank, size }.hold(deadline(is_late))?;
        for round in 0..2 {
            let all = channel.all_gather(b"ours", deadline(is_late))?;
            if rank > 0 {
                assert_eq!(all, sent[0][1 + round * size..][..size]);
                continue;
            }
            assert!(all.len() == size && all[0] == b"ours");
            for (rank, message) in all.iter().enumerate().skip(1) {
                let [rank, size] = [rank, size].map(|number| (number as u32).to_le_bytes());
                let greeting = [&b"ascend/2"[..], &JOB.to_le_bytes(), &rank, &size].concat();
                let is_sender = |frames: &Vec<&[u8]>| {
                    frames.first() == Some(&&greeting[..]) && frames.get(1 + round) == Some(&&message[..])
                };
                assert!(sent.iter().any(is_sender), "no such rank sent {message:?}");
            }
        }
        Ok(())
    };
    gather().unwrap_or_else(|error: Error| {
        assert!(matches!(error.kind(), ErrorKind::Communication | ErrorKind::Timeout), "{error}");
        check_error(&error);
    });
}

/// Chooses where to meet, from lines of `NAME=value`. No table is named, so no file of the input's choice is opened.
pub fn plan(variables: &str) {
    let env = |name: &str| {
        let value = variables.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('='))?.trim();
        (!value.is_empty() && !TABLE.contains(&name)).then(|| value.to_owned())
    };
    // A job with a name needs no search of /proc for its origin.
    let env = |name: &str| env(name).or((name == "ASCEND_WORLD_JOB").then(|| "fuzz".into()));
    let plan = || {
        let Some(mut job) = Job::read(&env, &|_| unreachable!("no table is named"))? else { return Ok(()) };
        let place = job.place;
        assert!(place.local_rank < place.local_size && place.local_size <= place.size, "{place:?}");
        let meeting = builder::plan(&mut job, env("ASCEND_WORLD_ADDR").as_deref(), &env)??;
        assert!(meeting.rank < meeting.size && meeting.size <= MOST_RANKS, "{place:?}");
        if let Venue::Tcp(host, port) = &meeting.venue {
            assert!(!host.is_empty() && *port != 0, "{}", meeting.venue);
        }
        check_error(&Error::new(ErrorKind::Other, meeting.venue.to_string()));
        Ok(())
    };
    plan().unwrap_or_else(|error| check_error(&error));
}
