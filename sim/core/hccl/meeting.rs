//! Root info: a listener that serves one gathering, and hands each rank the shared memory.

use super::segment::Segment;
use super::{INTERNAL, PARA, TIMEOUT};
use crate::os;
use crate::status::{Failure, Status, failure};
use std::io::{self, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant, SystemTime};

pub type RootInfo = [u8; 4108];

const MARK: &[u8] = b"ascend-sim:";
const LONGEST_IDENTIFIER: usize = 48;

fn internal(error: io::Error) -> Failure {
    failure(INTERNAL, error.to_string())
}

/// Starts the listener. Its time limit runs from now.
pub fn open(limit: Duration) -> Status<RootInfo> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
    let identifier = format!("{}_{}_{time}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    let listener =
        os::socket_address(&identifier).and_then(|name| UnixListener::bind_addr(&name)).map_err(internal)?;
    let deadline = Instant::now() + limit;
    std::thread::Builder::new().spawn(move || serve(listener, deadline)).map_err(internal)?;
    let (mut info, text) = ([0; 4108], [MARK, identifier.as_bytes()].concat());
    info[..text.len()].copy_from_slice(&text);
    Ok(info)
}

pub fn identifier(info: &RootInfo) -> Status<String> {
    let text =
        info.strip_prefix(MARK).and_then(|rest| str::from_utf8(rest.split(|byte| *byte == 0).next()?).ok());
    let text = text.filter(|text| text.len() <= LONGEST_IDENTIFIER);
    text.map(String::from).ok_or_else(|| failure(PARA, "these bytes did not come from HcclGetRootInfo"))
}

struct Member {
    socket: UnixStream,
    rank: u32,
    size: u32,
    card: u32,
}

fn greet(mut socket: UnixStream) -> Option<Member> {
    let mut words = [[0; 4]; 3];
    socket.set_read_timeout(Some(Duration::from_secs(10))).ok().filter(|_| os::is_same_user(&socket))?;
    socket.read_exact(words.as_flattened_mut()).ok()?;
    let [rank, size, card] = words.map(u32::from_ne_bytes);
    Some(Member { socket, rank, size, card })
}

fn gather(listener: &UnixListener, deadline: Instant, members: &mut Vec<Member>) -> Status<std::fs::File> {
    while members.first().is_none_or(|first| members.len() < first.size as usize) {
        let left = deadline.saturating_duration_since(Instant::now());
        require!(
            !left.is_zero(),
            TIMEOUT,
            "only {} ranks arrived within HCCL_CONNECT_TIMEOUT",
            members.len()
        );
        if os::readable_within(listener, left) {
            members.extend(listener.accept().ok().and_then(|(socket, _)| greet(socket)));
        }
    }
    for (index, a) in members.iter().enumerate() {
        for b in &members[..index] {
            require!(
                a.size == b.size,
                PARA,
                "rank {} expects {} ranks and rank {} {}",
                b.rank,
                b.size,
                a.rank,
                a.size
            );
            require!(a.rank != b.rank, PARA, "two ranks are number {}", a.rank);
            require!(a.card != b.card, PARA, "ranks {} and {} are both on card {}", b.rank, a.rank, a.card);
        }
    }
    os::memory_file(Segment::length(members.len())).map_err(internal)
}

/// Answers each member with a zero and the memory, or with a code and its text.
fn serve(listener: UnixListener, deadline: Instant) {
    let mut members = Vec::new();
    let outcome = gather(&listener, deadline, &mut members);
    drop(listener);
    let mut cards = members.iter().map(|member| (member.rank, member.card)).collect::<Vec<_>>();
    cards.sort();
    let cards: Vec<u8> = cards.iter().flat_map(|(_, card)| card.to_ne_bytes()).collect();
    for Member { mut socket, .. } in members {
        // A member that is gone needs no answer.
        let _ = match &outcome {
            Ok(file) => os::send_file(&socket, file).and_then(|()| socket.write_all(&cards)),
            Err(error) => socket.write_all(&[&[error.code as u8], error.text.as_bytes()].concat()),
        };
    }
}

/// Blocks until all ranks have arrived.
pub fn join(
    identifier: &str,
    rank: u32,
    size: u32,
    card: u32,
    limit: Duration,
) -> Status<(Segment, Vec<u32>)> {
    let ask = || {
        let mut socket = UnixStream::connect_addr(&os::socket_address(identifier)?)?;
        if !os::is_same_user(&socket) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        socket.set_read_timeout(Some(limit + Duration::from_secs(20)))?;
        socket.write_all([rank, size, card].map(u32::to_ne_bytes).as_flattened())?;
        let (code, file) = os::receive_file(&socket)?;
        let mut rest = Vec::new();
        socket.read_to_end(&mut rest)?;
        Ok((code, file, rest))
    };
    // The real call keeps trying until its time is up; the answer is the same.
    let gone =
        |error: io::Error| format!("no listener serves this root info, which is good for one use ({error})");
    match ask().map_err(|error| failure(TIMEOUT, gone(error)))? {
        (0, Some(file), cards) => Ok((
            Segment::map(&file, rank as usize, size as usize).map_err(internal)?,
            cards.chunks_exact(4).map(|c| u32::from_ne_bytes([c[0], c[1], c[2], c[3]])).collect(),
        )),
        (code, _, text) => Err(failure(i32::from(code).max(PARA), String::from_utf8_lossy(&text))),
    }
}
