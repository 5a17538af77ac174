//! The checking mode: before each call, the ranks that take part tell each other what they are about to do.
//!
//! They always do so in pairs, with a batch, so that a rank that sends can be compared with one that all-reduces.

use crate::bundle::{Collected, Manner};
use crate::call::{Operator, Shape};
use crate::issue::Job;
use crate::request::{read, write};
use crate::{Comm, Error, ErrorKind, Result};
use acl::__private::{check_process, digest, is_capturing, lock};
use acl::Stream;
use std::sync::MutexGuard;
use std::{panic, thread};

/// The digests of a line and of its detail, then as much of both as fits.
const MESSAGE: usize = 256;
const DIGESTS: usize = 16;
const MOST_NAMED: usize = 8;

/// What a rank says to each peer about a call. If the two agree, the peer says the same.
pub struct Claim {
    /// Peer, line and detail. Only two ranks see a detail, so the others must then be told how that went.
    said: Vec<(usize, String, String)>,
    has_details: bool,
}

impl Claim {
    pub fn between(lines: Vec<(usize, String)>) -> Self {
        Self {
            said: lines.into_iter().map(|(peer, line)| (peer, line, String::new())).collect(),
            has_details: false,
        }
    }

    pub fn of(shape: &Shape, rank: usize, size: usize) -> Self {
        let transfer = |peer: usize, from, to| {
            let line = format!(
                "send and recv of {} {} from rank {from} to rank {to}",
                shape.count, shape.element.name
            );
            Self::between(vec![(peer, line)])
        };
        let to_all = || {
            let line = shape.to_string();
            Self::between((0..size).map(|peer| (peer, line.clone())).collect())
        };
        match &shape.operator {
            &Operator::Send(peer) => transfer(peer as usize, rank, peer as usize),
            &Operator::Recv(peer) => transfer(peer as usize, peer as usize, rank),
            Operator::AllToAllV(sent, received) => {
                let mut said = to_all().said;
                for (peer, _, detail) in &mut said {
                    let [up, down] = if rank < *peer { [sent, received] } else { [received, sent] };
                    let (up, down, low, high) =
                        (up.counts()[*peer], down.counts()[*peer], rank.min(*peer), rank.max(*peer));
                    *detail = format!(" with {up} from rank {low} to rank {high} and {down} back");
                }
                Self { said, has_details: true }
            }
            _ => to_all(),
        }
    }

    pub fn followed_by(mut self, words: &str) -> Self {
        self.said.iter_mut().for_each(|(_, line, _)| line.push_str(words));
        self
    }
}

fn message(line: &str, detail: &str) -> [u8; MESSAGE] {
    let (digests, mut message) = ([line, detail].map(|text| digest(text).to_le_bytes()), [0; MESSAGE]);
    let bytes = digests.into_iter().flatten().chain(line.bytes()).chain(detail.bytes());
    message.iter_mut().zip(bytes).for_each(|(to, byte)| *to = byte);
    message
}

fn text_of(message: &[u8; MESSAGE]) -> String {
    let text = message[DIGESTS..].split(|byte| *byte == 0).next().unwrap_or_default();
    format!("{}{}", text.escape_ascii(), if message[MESSAGE - 1] == 0 { "" } else { "..." })
}

/// As "rank 1 calls" or "ranks 1, 2 and 5 call".
fn callers(ranks: &[usize]) -> String {
    let mut names = Vec::from_iter(ranks.iter().take(MOST_NAMED).map(usize::to_string));
    names.extend((ranks.len() > MOST_NAMED).then(|| format!("{} more", ranks.len() - MOST_NAMED)));
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("ranks {} and {last} call", rest.join(", ")),
        _ => format!("rank {} calls", names.concat()),
    }
}

/// Puts the ranks that say the same together.
fn account(mut said: Vec<(usize, String)>) -> String {
    said.sort();
    said.dedup();
    let mut parties = Vec::<(String, Vec<usize>)>::new();
    for (rank, text) in said {
        match parties.iter_mut().find(|(other, _)| *other == text) {
            Some((_, ranks)) => ranks.push(rank),
            None => parties.push((text, vec![rank])),
        }
    }
    // The few who differ matter most.
    parties.sort_by_key(|(_, ranks)| ranks.len());
    let named = parties.iter().take(MOST_NAMED).map(|(text, ranks)| format!("{} {text}", callers(ranks)));
    Vec::from_iter(named).join("; ")
}

impl Comm {
    /// Gives a guard that keeps another thread's call from coming between the check and this one.
    #[inline]
    pub(crate) fn compare(&self, job: &impl Job) -> Result<Option<MutexGuard<'_, Stream>>> {
        let Some(checker) = &self.checker else { return Ok(None) };
        check_process()?;
        let stream = lock(checker);
        self.compare_all(job.name(), job.claims(self.rank(), self.size()), &stream).map(|()| Some(stream))
    }

    #[cold]
    fn compare_all(&self, name: &str, claims: Vec<Claim>, stream: &Stream) -> Result<()> {
        let place = if is_capturing() { " in a capture" } else { "" };
        let claims = claims.into_iter().map(|claim| claim.followed_by(place));
        let compare = || { claims }.try_for_each(|claim| self.compare_one(name, claim, stream));
        if !is_capturing() {
            return compare();
        }
        // This thread's work would only be recorded.
        thread::scope(|scope| {
            let failed = |error| {
                Error::new(ErrorKind::Other, format!("cannot start a thread to check {name}: {error}"))
            };
            let thread = thread::Builder::new().spawn_scoped(scope, compare).map_err(failed)?;
            thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    }

    fn compare_one(&self, name: &str, Claim { mut said, has_details }: Claim, stream: &Stream) -> Result<()> {
        let rank = self.rank();
        said.retain(|(peer, ..)| *peer != rank);
        let peers = Vec::from_iter(said.iter().map(|(peer, ..)| *peer));
        let mine = Vec::from_iter(said.iter().map(|(_, line, detail)| message(line, detail)));
        let exchange = |mine: &[_]| {
            let theirs =
                self.exchange(&peers, mine, stream).inspect_err(|error| self.watch.note_missed(error));
            theirs.map_err(|error| error.prefixed(format_args!("the check before {name} failed")))
        };
        let theirs = exchange(&mine)?;
        let pairs = || peers.iter().zip(mine.iter().zip(&theirs));
        let differ = |bytes| pairs().filter(move |(_, (mine, theirs))| mine[..bytes] != theirs[..bytes]);
        let both = |(peer, (mine, theirs))| [(rank, text_of(mine)), (usize::clone(peer), text_of(theirs))];

        let problem = if differ(DIGESTS / 2).next().is_some() {
            let agree = pairs().filter(|(_, (mine, theirs))| mine == theirs && !has_details);
            account(differ(DIGESTS / 2).chain(agree).flat_map(both).collect())
        } else if has_details {
            let verdict = account(differ(DIGESTS).take(1).flat_map(both).collect());
            let verdicts = exchange(&vec![message(&verdict, ""); peers.len()])?;
            let mut all = [verdict].into_iter().chain(verdicts.iter().map(text_of));
            all.find(|verdict| !verdict.is_empty()).unwrap_or_default()
        } else {
            String::new()
        };
        if problem.is_empty() {
            return Ok(());
        }
        Err(self.fail(Error::new(ErrorKind::Communication, format!("the ranks disagree: {problem}"))))
    }

    /// Sends each peer its message, and gives what each has sent.
    fn exchange(
        &self,
        peers: &[usize],
        mine: &[[u8; MESSAGE]],
        stream: &Stream,
    ) -> Result<Vec<[u8; MESSAGE]>> {
        if peers.is_empty() {
            return Ok(Vec::new());
        }
        self.watch.check()?;
        let (sent, mut received) = (stream.upload(mine.as_flattened())?, stream.zeros(size_of_val(mine))?);
        let (out, mut back) = (sent.chunks(MESSAGE)?, received.chunks_mut(MESSAGE)?);
        let mut batch = Collected::new(self);
        for (peer, (out, back)) in peers.iter().zip(out.iter().zip(&mut back)) {
            batch = batch.with(|make| make.send(read(out), *peer)).with(|make| make.recv(write(back), *peer));
        }
        batch.submit(Manner::Check, stream)?;
        Ok(stream.download(&received)?.as_chunks().0.to_vec())
    }
}
