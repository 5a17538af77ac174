//! How two ranks find each other's end of a channel. Each posts a note, and answers the peer's.

use super::channel::{Channel, maps};
use super::registered::Registered;
use super::sharing::{Lease, Remote, Ticket, Words};
use crate::hccl::{Comm, INTERNAL, TIMEOUT, connect_timeout};
use crate::lock;
use crate::memory::remote::Fate;
use crate::report::misuse;
use crate::status::{Status, failure};
use crate::stream::wait::Stop;
use std::collections::BTreeMap;
use std::ffi::CString;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Instant;

/// A note's words. Each block of memory then has its ticket and its tag.
const ANSWER: usize = 0;
const PREVIOUS: usize = 1;
const KEY: usize = 2;
const NOTIFIES: usize = 3;
const CHANNEL: usize = 4;
const BLOCKS: usize = 5;
const BLOCK_WORDS: usize = 1 + 32;

const ACCEPTED: u64 = 1;
const REFUSED: u64 = 2;

/// The ticket of the last note that one rank has for another.
#[repr(C)]
pub struct Mail(pub [AtomicU64; 2]);

/// An end that has yet to meet its peer.
pub struct Suitor {
    pub channel: Arc<Channel>,
    pub peer: usize,
    /// The same at both ends.
    pub key: u64,
    pub offered: Vec<Registered>,
    /// Those of the peer's blocks, once they have met.
    pub tags: Option<Vec<CString>>,
}

fn word(note: &Words, index: usize) -> u64 {
    note.data()[index].load(SeqCst)
}

/// The notes that `peer` waits for this rank to answer.
fn unanswered(comm: &Comm, peer: usize) -> Vec<Words> {
    let [token, last] = &comm.segment.pair(peer, comm.segment.rank).mail.0;
    let open = |start: u64| Words::open([token.load(SeqCst), Some(start).filter(|start| *start != 0)?]);
    let notes = std::iter::successors(open(last.load(SeqCst)), |note| open(word(note, PREVIOUS)));
    notes.filter(|note| word(note, ANSWER) == 0 && note.fate() == Fate::Alive).collect()
}

impl Suitor {
    fn note(&self, previous: u64) -> Status<Lease> {
        let mut words = vec![0, previous, self.key, self.channel.notifies.into(), self.channel.ticket()[1]];
        for block in &self.offered {
            let mut tag = [[0; 8]; BLOCK_WORDS - 1];
            tag.as_flattened_mut()[..block.tag.count_bytes()].copy_from_slice(block.tag.as_bytes());
            words.extend([block.export.ticket()[1]].into_iter().chain(tag.map(u64::from_ne_bytes)));
        }
        let lease = Lease::new(words.len())?;
        lease.words.data().iter().zip(words).for_each(|(place, word)| place.store(word, SeqCst));
        Ok(lease)
    }

    fn accept(&mut self, note: &Words) -> Status {
        let (channel, peer, theirs) = (&self.channel, self.peer, word(note, NOTIFIES));
        if theirs != channel.notifies.into() {
            let own = channel.notifies;
            return Err(misuse(
                INTERNAL,
                format!("this rank asks for {own} notifies but rank {peer} for {theirs}"),
            ));
        }
        let (ticket, mut tags) = (|start| -> Ticket { [note.ticket()[0], start] }, Vec::new());
        channel.connect(ticket(word(note, CHANNEL)))?;
        for block in note.data()[BLOCKS..].chunks(BLOCK_WORDS) {
            let remote = Remote::open(ticket(block[0].load(SeqCst)), channel.device, maps(channel.protocol))?;
            lock(&channel.memories.remote).push(remote.into());
            let bytes = block[1..].iter().flat_map(|word| word.load(SeqCst).to_ne_bytes());
            tags.push(CString::new(Vec::from_iter(bytes.take_while(|byte| *byte != 0))).unwrap_or_default());
        }
        self.tags = Some(tags);
        Ok(())
    }
}

/// Answers all that `peer` has posted. It posts a call's notes at once, and waits until they are answered.
fn answer(comm: &Comm, peer: usize, suitors: &mut [Suitor]) -> Status {
    let is_lonely = |suitor: &Suitor| suitor.peer == peer && suitor.tags.is_none();
    if !suitors.iter().any(is_lonely) {
        return Ok(());
    }
    let (notes, mut others) = (unanswered(comm, peer), Vec::new());
    let reply = |note: &Words, answer| {
        note.data()[ANSWER].store(answer, SeqCst);
        comm.segment.hall().bell.ring();
    };
    for note in &notes {
        match suitors.iter_mut().find(|suitor| is_lonely(suitor) && suitor.key == word(note, KEY)) {
            Some(suitor) => {
                suitor.accept(note).inspect_err(|_| reply(note, REFUSED)).map(|()| reply(note, ACCEPTED))?
            }
            None => others.push(note),
        }
    }
    if let Some(note) = others.first().filter(|_| suitors.iter().any(is_lonely)) {
        reply(note, REFUSED);
        return Err(misuse(
            TIMEOUT,
            format!("rank {peer} asks for another engine, protocol or pair of endpoints"),
        ));
    }
    Ok(())
}

/// Blocks until every peer has asked for the same channels.
pub fn meet(comm: &Comm, suitors: &mut [Suitor]) -> Status {
    let (segment, mut notes, mut last) = (&comm.segment, Vec::new(), BTreeMap::<usize, Ticket>::new());
    let deadline = Instant::now() + connect_timeout()?;
    for suitor in &*suitors {
        let note = suitor.note(last.get(&suitor.peer).map_or(0, |ticket| ticket[1]))?;
        last.insert(suitor.peer, note.words.ticket());
        notes.push((suitor.peer, note));
    }
    for (&peer, ticket) in &last {
        segment
            .pair(segment.rank, peer)
            .mail
            .0
            .iter()
            .zip(ticket)
            .for_each(|(place, word)| place.store(*word, SeqCst));
    }
    segment.hall().bell.ring();
    let with =
        |answer| notes.iter().find(|(_, note)| word(&note.words, ANSWER) == answer).map(|(peer, _)| *peer);
    let look = || {
        if let Err(error) = last.keys().try_for_each(|peer| answer(comm, *peer, suitors)) {
            return Some(Err(error));
        }
        if let Some(peer) = with(REFUSED) {
            return Some(Err(failure(INTERNAL, format!("rank {peer} could not accept the channel"))));
        }
        (with(0).is_none() && suitors.iter().all(|suitor| suitor.tags.is_some())).then_some(Ok(()))
    };
    let silent = || notes.iter().filter(|(_, note)| word(&note.words, ANSWER) == 0).map(|(peer, _)| *peer);
    let awaited = || comm.member.awaited(silent(), "to ask for a channel of the communicator");
    let met = segment.hall().bell.wait(&comm.resources.destroyed, Some(deadline), awaited, look);
    crate::order::hearsay::hear();
    met.map_err(|stop| match stop {
        Stop::Halted => misuse(INTERNAL, "the communicator was destroyed while it connected".into()),
        Stop::Expired => {
            let peer = with(0).unwrap_or(segment.rank);
            failure(
                TIMEOUT,
                format!("EI0006: rank {peer} did not ask for the channel within HCCL_CONNECT_TIMEOUT"),
            )
        }
    })?
}
