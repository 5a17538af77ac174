//! How the two ends of a channel meet. They are the two ranks of a roster, and each poll takes one step at most.

use super::request::Request;
use crate::hccl::resources::sharing::{Lease, Ticket, Words};
use crate::hccl::roster::{Member, Seat};
use crate::hccl::{TIMEOUT, UNAVAIL, connect_timeout};
use crate::memory::remote::Fate;
use crate::report::misuse;
use crate::status::Status;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Instant;

/// Each end shows the other how far it has come.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Made,
    Calling,
    SocketUp,
    Ready,
    Failed,
    TimedOut,
}

pub struct Handshake {
    member: Member,
    /// What this end tells the other.
    _letter: Lease,
    answer: Option<Words>,
    pub stage: Stage,
    pub deadline: Instant,
}

impl Handshake {
    pub fn new(request: &Request, words: &[u64]) -> Status<Self> {
        let (deadline, letter) = (Instant::now() + connect_timeout()?, Lease::new(words.len())?);
        letter.words.data().iter().zip(words).for_each(|(place, word)| place.store(*word, SeqCst));
        let in_use =
            "another channel has the same addresses, port and name, and the real library waits for its end";
        let member = Member::attach(request.socket, request.is_server.into(), 2);
        let member = member
            .map_err(|error| if error.code == UNAVAIL { misuse(TIMEOUT, in_use.into()) } else { error })?;
        let seat = &member.seats()[member.rank];
        seat.windows.iter().zip(letter.words.ticket()).for_each(|(place, word)| place.store(word, SeqCst));
        Ok(Self { member, _letter: letter, answer: None, stage: Stage::Made, deadline })
    }

    fn peer(&self) -> &Seat {
        &self.member.seats()[1 - self.member.rank]
    }

    fn ticket(&self) -> Ticket {
        [0, 1].map(|index| self.peer().windows[index].load(SeqCst))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Ready | Stage::Failed | Stage::TimedOut)
    }

    pub fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.member.seats()[self.member.rank].announced.store(stage as u64, SeqCst);
        self.member.roster.board().bell.ring();
    }

    /// The stage that a poll would lead to now.
    fn next(&self) -> Stage {
        // A peer that ends after its last step has done its part, so this is read first.
        let has_left = self.answer.as_ref().is_some_and(|answer| answer.fate() != Fate::Alive);
        let is_replaced = self.answer.as_ref().is_some_and(|answer| answer.ticket() != self.ticket());
        let peer = self.peer().announced.load(SeqCst);
        match self.stage {
            stage if self.is_over() => stage,
            Stage::Made => Stage::Calling,
            _ if peer == Stage::TimedOut as u64 => Stage::TimedOut,
            _ if peer == Stage::Failed as u64 || is_replaced => Stage::Failed,
            Stage::Calling if peer >= Stage::Calling as u64 => Stage::SocketUp,
            Stage::SocketUp if peer >= Stage::SocketUp as u64 => Stage::Ready,
            _ if has_left => Stage::Failed,
            _ if Instant::now() >= self.deadline => Stage::TimedOut,
            stage => stage,
        }
    }

    /// `accept` gets the peer's words once, and says whether they will do.
    pub fn poll(&mut self, accept: impl FnOnce(&[u64]) -> bool) {
        let mut next = self.next();
        if next == self.stage {
            return;
        }
        if next == Stage::SocketUp {
            self.member.used.store(true, SeqCst);
            self.answer = Words::open(self.ticket());
            let read = |answer: &Words| Vec::from_iter(answer.data().iter().map(|word| word.load(SeqCst)));
            if !self.answer.as_ref().is_some_and(|answer| accept(&read(answer))) {
                next = Stage::Failed;
            }
        }
        self.enter(next);
    }

    /// Sleeps until a poll would do something.
    pub fn sleep(&self, until: Instant) {
        let awaited = || self.member.awaited([1 - self.member.rank].into_iter(), "of the channel to connect");
        self.member
            .roster
            .wait(until.min(self.deadline), awaited, |_| (self.next() != self.stage).then_some(()));
    }
}
