//! Sends and receives on their stream. A sender offers one piece at a time to each peer, and is done when the
//! last is taken.

use super::buffer::Buffer;
use super::call::{Call, Posted};
use super::{NOTIFY_TIMEOUT, stopped};
use crate::hccl::Comm;
use crate::order::{Clock, Step, Use, mail};
use crate::stall::{self, Awaited};
use crate::status::Status;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::Instant;

const EMPTY: u32 = 0;
const FULL: u32 = 1;
/// The checker has found that the receiver expects something else.
const REFUSED: u32 = 2;

/// The state of one rank's lane in another's outbox.
#[repr(C)]
pub struct Pipe {
    state: AtomicU32,
    call: Posted,
}

/// What a transfer tells its peers, and what it learns from them.
struct Knowledge {
    begun: Clock,
    learnt: Clock,
}

/// What the sender's clock goes under, and the receiver's.
fn keys(comm: &Comm, from: usize, to: usize) -> [u64; 2] {
    [false, true].map(|is_answer| mail::key((comm.member.key, from, to, is_answer)))
}

pub struct Message {
    pub call: Call,
    pub peer: usize,
    pub buffer: Buffer,
}

/// Messages to or from one peer go in order. No others wait for each other.
#[derive(Default)]
pub struct Transfer {
    pub sends: Vec<Message>,
    pub receives: Vec<Message>,
}

/// What is left to do with one peer in one direction.
#[derive(Default)]
struct Flow<'a> {
    messages: VecDeque<&'a Message>,
    /// The bytes of the first that are through.
    done: usize,
    /// Whether a piece waits to be taken.
    offered: bool,
}

impl<'a> Flow<'a> {
    fn by_peer(messages: &'a [Message]) -> BTreeMap<usize, Self> {
        let mut flows = BTreeMap::<usize, Self>::new();
        messages
            .iter()
            .for_each(|message| flows.entry(message.peer).or_default().messages.push_back(message));
        flows
    }

    /// The next piece and its message.
    fn next(&mut self, most: usize) -> Option<(&'a Message, *mut u8, usize)> {
        loop {
            let message = *self.messages.front()?;
            if let Some((address, length)) = message.buffer.piece(0, self.done, most) {
                return Some((message, address, length));
            }
            self.messages.pop_front();
            self.done = 0;
        }
    }

    /// True if something has happened.
    fn send(&mut self, comm: &Comm, peer: usize, known: &mut Knowledge) -> Status<bool> {
        let (segment, piece) = (&comm.segment, comm.piece(comm.segment.size));
        let pipe = &segment.pair(segment.rank, peer).pipe;
        let state = pipe.state.load(SeqCst);
        if self.offered && state == FULL {
            return Ok(false);
        }
        require!(
            !self.offered || state != REFUSED,
            NOTIFY_TIMEOUT,
            "EI0002: rank {peer} expects something else"
        );
        let [own, theirs] = keys(comm, segment.rank, peer);
        if std::mem::take(&mut self.offered) {
            mail::take(theirs, &mut known.learnt);
        }
        if let Some((message, from, length)) = self.next(piece) {
            // SAFETY: the piece is valid, and an outbox has room for one for each rank.
            unsafe { segment.outbox(segment.rank).add(peer * piece).copy_from(from, length) };
            pipe.call.store(message.call);
            mail::leave(own, &known.begun);
            pipe.state.store(FULL, SeqCst);
            segment.desk(peer).bell.ring();
            (self.done, self.offered) = (self.done + length, true);
        }
        Ok(true)
    }

    /// The same. It takes as many bytes as this rank expects, whatever was sent.
    fn receive(&mut self, comm: &Comm, step: &Step, peer: usize, known: &mut Knowledge) -> Status<bool> {
        let (segment, piece) = (&comm.segment, comm.piece(comm.segment.size));
        let pipe = &segment.pair(peer, segment.rank).pipe;
        let Some((message, to, length)) = self.next(piece) else { return Ok(true) };
        if pipe.state.load(SeqCst) != FULL {
            return Ok(false);
        }
        let answer = |state| {
            // The sender may have given up meanwhile.
            let stood = pipe.state.compare_exchange(FULL, state, SeqCst, SeqCst).is_ok();
            segment.desk(peer).bell.ring();
            stood
        };
        let (mine, theirs) = (message.call, pipe.call.load());
        if !mine.fits(theirs) {
            comm.disagree(step, &mine.against(segment.rank, theirs, peer))
                .inspect_err(|_| _ = answer(REFUSED))?;
            // They are not even on the same connection.
            if theirs.kind != mine.kind.counterpart() {
                return Ok(false);
            }
        }
        // SAFETY: the piece is valid, and an outbox has room for one for each rank.
        unsafe { to.copy_from(segment.outbox(peer).add(segment.rank * piece), length) };
        let [theirs, own] = keys(comm, peer, segment.rank);
        mail::take(theirs, &mut known.learnt);
        mail::leave(own, &known.begun);
        self.done += if answer(EMPTY) { length } else { 0 };
        Ok(true)
    }
}

impl Transfer {
    pub fn overlaps(&self) -> bool {
        self.receives.iter().enumerate().any(|(index, message)| {
            self.sends
                .iter()
                .chain(&self.receives[..index])
                .any(|other| message.buffer.overlaps(&other.buffer))
        })
    }

    pub fn run(&self, comm: &Comm, step: &mut Step) -> Status {
        self.sends.iter().try_for_each(|message| message.buffer.access(step, Use::Read))?;
        let mut known = Knowledge { begun: step.go_on(), learnt: Clock::default() };
        self.receives.iter().try_for_each(|message| message.buffer.access(step, Use::Write))?;
        let segment = &comm.segment;
        let (mut sends, mut receives) = (Flow::by_peer(&self.sends), Flow::by_peer(&self.receives));
        let mut result = Ok(());
        while result.is_ok() && sends.len() + receives.len() > 0 {
            let peers = [(&sends, "receive"), (&receives, "send")]
                .map(|(flows, verb)| (Vec::from_iter(flows.keys().copied()), verb));
            let awaited = || {
                let parts = peers.iter().filter(|(ranks, _)| !ranks.is_empty());
                let parts =
                    parts.map(|(ranks, verb)| format!("{} to {verb}", stall::list("rank", ranks.clone())));
                let what = format!("{} on communicator {}", Vec::from_iter(parts).join(" and "), comm.name);
                let all = peers.iter().flat_map(|(ranks, _)| ranks.iter().copied());
                comm.member.noting_leavers(all, what, |what| Awaited::by(step, what))
            };
            let mut advance = || {
                let mut moved = false;
                for (peer, flow) in &mut sends {
                    moved |= flow.send(comm, *peer, &mut known)?;
                }
                for (peer, flow) in &mut receives {
                    moved |= flow.receive(comm, step, *peer, &mut known)?;
                }
                Ok(moved.then_some(()))
            };
            let deadline = Some(Instant::now() + comm.settings.exec_timeout);
            let waited =
                segment.desk(segment.rank).bell.wait(&step.halt, deadline, awaited, || advance().transpose());
            result = waited.map_err(stopped).and_then(|advanced| advanced);
            sends.retain(|_, flow| !flow.messages.is_empty());
            receives.retain(|_, flow| !flow.messages.is_empty());
        }
        step.clock.join(&known.learnt);
        // A sender that gives up takes its pieces back.
        sends.keys().for_each(|peer| segment.pair(segment.rank, *peer).pipe.state.store(EMPTY, SeqCst));
        result
    }
}
