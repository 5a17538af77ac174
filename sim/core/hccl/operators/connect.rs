//! The first call of each kind, which blocks the host until the peers make theirs.

use super::call::{Call, Kind, Posted};
use super::{comparison_is, is_950};
use crate::hccl::segment::Segment;
use crate::hccl::{Comm, INTERNAL, PARA, TIMEOUT, connect_timeout};
use crate::lock;
use crate::machine::MACHINE;
use crate::report::misuse;
use crate::status::{Status, failure};
use crate::stream::wait::Stop;
use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::Instant;

/// Whom a call connects with.
#[derive(Clone, Copy)]
pub enum Link {
    All,
    Peer(usize),
}

/// One rank's end of a connection.
#[repr(C)]
struct Offer {
    /// How often it has tried. A call that is refused for its arguments may be made again.
    attempts: AtomicU64,
    /// By the attempt's parity, since a peer may still be reading the one before.
    calls: [Posted; 2],
    connected: AtomicBool,
}

impl Offer {
    fn attempts(&self) -> u64 {
        self.attempts.load(SeqCst)
    }

    fn call(&self, attempt: u64) -> &Posted {
        &self.calls[attempt as usize % 2]
    }
}

#[repr(C)]
pub struct Host {
    offers: [Offer; Kind::COLLECTIVES],
    /// How many collectives it has called, and the last of them.
    collectives: AtomicU64,
    latest: Posted,
    buffer_bytes: AtomicU64,
}

#[repr(C)]
pub struct PairOffers([Offer; Kind::ALL.len() - Kind::COLLECTIVES]);

/// Since 9.1, HCCL compares arguments once for each device of a process, whichever communicator that falls to.
static COMPARED: Mutex<BTreeSet<i32>> = Mutex::new(BTreeSet::new());

fn offer(segment: &Segment, kind: Kind, from: usize, to: usize) -> &Offer {
    match (kind as usize).checked_sub(Kind::COLLECTIVES) {
        Some(index) => &segment.pair(from, to).offers.0[index],
        None => &segment.desk(from).host.offers[kind as usize],
    }
}

/// This rank's offer of `kind` to `peer`, and the one that answers it.
fn ends(segment: &Segment, kind: Kind, peer: usize) -> (&Offer, &Offer) {
    (offer(segment, kind, segment.rank, peer), offer(segment, kind.counterpart(), peer, segment.rank))
}

/// What `peer` calls instead, if it can never answer `call`.
fn instead(segment: &Segment, call: Call, peer: usize) -> Option<Call> {
    let (own, host) = (&segment.desk(segment.rank).host, &segment.desk(peer).host);
    let waits_for_this_rank = Kind::ALL.into_iter().find_map(|kind| {
        let (mine, theirs) = ends(segment, kind, peer);
        let attempt = theirs.attempts();
        (attempt > mine.attempts()).then(|| theirs.call(attempt).load())
    });
    let has_gone_past = (call.kind as usize) < Kind::COLLECTIVES
        && host.collectives.load(SeqCst) >= own.collectives.load(SeqCst);
    let other = waits_for_this_rank.or(has_gone_past.then(|| host.latest.load()));
    // Looked at last, since it may have answered and gone on meanwhile.
    let (mine, theirs) = ends(segment, call.kind, peer);
    other.filter(|_| theirs.attempts() < mine.attempts())
}

pub fn connect(comm: &Comm, links: &[(Link, Call)]) -> Status {
    let (segment, rank) = (&comm.segment, comm.segment.rank);
    let host = &segment.desk(rank).host;
    host.buffer_bytes.store(comm.settings.buffer_bytes as u64, SeqCst);
    let (mut offers, mut awaited) = (Vec::new(), Vec::new());
    for &(link, call) in links {
        let peers = match link {
            Link::All => 0..segment.size,
            Link::Peer(peer) => peer..peer + 1,
        };
        let mine = offer(segment, call.kind, rank, peers.start);
        if !mine.connected.load(SeqCst) {
            mine.call(mine.attempts() + 1).store(call);
            mine.attempts.fetch_add(1, SeqCst);
            offers.push(mine);
            awaited.extend(peers.filter(|peer| *peer != rank).map(|peer| (peer, call)));
        }
        if let Link::All = link {
            host.latest.store(call);
            host.collectives.fetch_add(1, SeqCst);
        }
    }
    segment.hall().bell.ring();
    if !awaited.is_empty() {
        wait(comm, &offers, &awaited)?;
        compare(comm, &awaited)?;
    }
    offers.iter().for_each(|offer| offer.connected.store(true, SeqCst));
    Ok(())
}

fn wait(comm: &Comm, offers: &[&Offer], awaited: &[(usize, Call)]) -> Status {
    let (segment, state) = (&comm.segment, &comm.operators);
    let missing = || {
        awaited.iter().filter(|(peer, call)| {
            let (mine, theirs) = ends(segment, call.kind, *peer);
            theirs.attempts() < mine.attempts()
        })
    };
    // Gives a disagreement that would last until the timeout, or nothing once all have answered.
    let look = || {
        let mut checked = missing().filter(|_| MACHINE.check);
        let stuck = checked
            .find_map(|&(peer, call)| Some(call.against(segment.rank, instead(segment, call, peer)?, peer)));
        (stuck.is_some() || missing().next().is_none()).then_some(stuck)
    };
    let deadline = Instant::now() + connect_timeout()?;
    state.connecting.store(true, SeqCst);
    let whom = || {
        let call = awaited[0].1.kind.counterpart().name();
        comm.member.awaited(
            missing().map(|(peer, _)| *peer),
            format_args!("to call {call} on communicator {}", comm.name),
        )
    };
    let outcome = segment.hall().bell.wait(&state.destroyed, Some(deadline), whom, look);
    crate::order::hearsay::hear();
    state.connecting.store(false, SeqCst);
    let error = match outcome {
        Ok(None) => return Ok(()),
        // The offers stand, so that the peer finds the same.
        Ok(Some(how)) => {
            return Err(misuse(
                TIMEOUT,
                format!("the ranks of communicator {} cannot connect: {how}", comm.name),
            ));
        }
        Err(Stop::Halted) => failure(INTERNAL, "the communicator was destroyed while it connected"),
        Err(Stop::Expired) => {
            let ranks: Vec<_> = missing().map(|(peer, _)| peer).take(16).collect();
            failure(TIMEOUT, format!("EI0006: ranks {ranks:?} did not call within HCCL_CONNECT_TIMEOUT"))
        }
    };
    offers.iter().for_each(|offer| _ = offer.attempts.fetch_sub(1, SeqCst));
    Err(error)
}

fn compare(comm: &Comm, awaited: &[(usize, Call)]) -> Status {
    let is_first = lock(&COMPARED).insert(comm.device);
    if MACHINE.release >= 901 && (comparison_is("off") || !(is_first || comparison_is("on"))) {
        return Ok(());
    }
    let (segment, rank, code) = (&comm.segment, comm.segment.rank, if is_950() { PARA } else { INTERNAL });
    for &(peer, call) in awaited {
        let (mine, theirs) = ends(segment, call.kind, peer);
        let theirs = theirs.call(mine.attempts()).load();
        require!(call.fits(theirs), code, "EI0005: {}", call.against(rank, theirs, peer));
        let [own, other] = [rank, peer].map(|rank| segment.desk(rank).host.buffer_bytes.load(SeqCst) >> 20);
        require!(
            own == other,
            code,
            "EI0005: rank {rank} has a buffer of {own} MB but rank {peer} of {other} MB"
        );
    }
    Ok(())
}
