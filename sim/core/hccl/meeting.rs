//! Root info: an offer that serves one gathering.

use super::roster::{self, Board, Member, Roster};
use super::{PARA, TIMEOUT, c_string, internal, is_950, ports};
use crate::commons;
use crate::offer::{self, Offer};
use crate::stall::{self, Awaited, Others};
use crate::status::{Status, failure};
use crate::stream::wait::Halt;
use std::env;
use std::mem::MaybeUninit;
use std::net::IpAddr;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant, SystemTime};

pub type RootInfo = [MaybeUninit<u8>; 4108];

/// The host's address comes first, as a C string. After the port comes a 1: a word, but a byte on 950.
const PORT: usize = 64;
const IDENTIFIER_BYTES: usize = 128;

/// The outcomes of a gathering. The last two have a number in their upper half.
const COMPLETE: u32 = 1;
const EXPIRED: u32 = 2;
const TWINS: u32 = 3;
const OTHER_SIZE: u32 = 4;

fn identifier_offset() -> usize {
    if is_950() { 69 } else { 72 }
}

impl Board {
    /// The first outcome stands.
    fn conclude(&self, outcome: u32, number: u32) {
        let _ =
            self.outcome.compare_exchange(0, u64::from(number) << 32 | u64::from(outcome), SeqCst, SeqCst);
        self.bell.ring();
    }

    fn conclusion(&self) -> Option<(u32, u32)> {
        let word = self.outcome.load(SeqCst);
        (word != 0).then_some((word as u32, (word >> 32) as u32))
    }
}

/// Starts the offer, whose time limit runs from now. Like the vendor, it writes only the start of `info`.
pub fn open(info: &mut RootInfo, card: u32, limit: Duration) -> Status {
    let address = env::var("HCCL_IF_IP").map_or(Ok([127, 0, 0, 1].into()), |text| text.parse());
    let address: IpAddr = address.map_err(|_| failure(PARA, "HCCL_IF_IP is not an address"))?;
    let (port, claim) = ports::claim(address, card)?;
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
    let interface = match address.is_loopback() {
        _ if is_950() => "",
        true => "%lo",
        false => "%eth0",
    };
    let identifier = format!("{address}{interface}_{port}_{card}_{time}");
    let roster = Roster::new()?;
    let offer =
        Offer::new(offer::name((address, port, &identifier)), roster.files.clone()).map_err(internal)?;
    let deadline = Instant::now() + limit;
    let keep = move || {
        let _until_it_ends = (offer, claim);
        roster
            .board()
            .bell
            .wait(&Halt::default(), Some(deadline), || Awaited::WORK, || roster.board().conclusion())
            .ok();
        roster.board().conclude(EXPIRED, 0);
    };
    std::thread::Builder::new().spawn(keep).map_err(internal)?;

    // What follows a string's end is whatever the vendor's stack held.
    let mut bytes = vec![0xCD; if is_950() { 200 } else { 204 }];
    let mut put = |offset: usize, part: &[u8]| bytes[offset..][..part.len()].copy_from_slice(part);
    put(0, format!("{address}\0").as_bytes());
    put(PORT, [port, 1].map(u32::to_le_bytes).as_flattened());
    put(identifier_offset(), format!("{identifier}\0").as_bytes());
    info.iter_mut().zip(bytes).for_each(|(place, byte)| _ = place.write(byte));
    Ok(())
}

/// The gathering's key, and the identifier.
pub fn read(info: &RootInfo) -> Status<(u64, String)> {
    // SAFETY: the interface takes the bytes that `HcclGetRootInfo` wrote, which are at least these.
    let bytes = unsafe { &*info.as_ptr().cast::<[u8; 200]>() };
    let address = c_string(&bytes[..PORT], "the root info's address")?.parse::<IpAddr>();
    let address = address.map_err(|_| failure(PARA, "the root info does not start with an address"))?;
    let port = u32::from_le_bytes(std::array::from_fn(|index| bytes[PORT + index]));
    // The vendor ends this string itself.
    let identifier = bytes[identifier_offset()..][..IDENTIFIER_BYTES - 1].split(|byte| *byte == 0).next();
    let identifier = String::from_utf8_lossy(identifier.unwrap_or_default()).into_owned();
    Ok((offer::name((address, port, &identifier)), identifier))
}

/// Blocks until all ranks have arrived. Gives each one's card too.
pub fn join(key: u64, rank: u32, size: u32, card: u32, limit: Duration) -> Status<(Member, Vec<u32>)> {
    roster::check_size(size as usize)?;
    // The real call keeps trying until its time is up; the answer is the same.
    let gone = || failure(TIMEOUT, "no listener serves this root info, which is good for one use");
    let roster = Roster::open(offer::fetch(key).ok_or_else(gone)?)?;
    let board = roster.board();
    commons::tie(key);
    if board.conclusion().is_some() {
        return Err(gone());
    }
    if board.size.compare_exchange(0, size, SeqCst, SeqCst).is_err_and(|first| first != size) {
        board.conclude(OTHER_SIZE, size);
        return Err(failure(
            PARA,
            format!("rank {rank} expects {size} ranks, and another {}", board.size.load(SeqCst)),
        ));
    } else if !roster.sit(rank as usize) {
        board.conclude(TWINS, rank);
        return Err(failure(PARA, format!("two ranks are number {rank}")));
    }
    board.seats[rank as usize].card.store(card, SeqCst);
    if board.arrived.fetch_add(1, SeqCst) + 1 == size {
        board.conclude(COMPLETE, 0);
    }
    let deadline = Instant::now() + limit + Duration::from_secs(20);
    let awaited = || {
        let absent = (0..size as usize).filter(|rank| board.seats[*rank].taken.load(SeqCst) == 0);
        Awaited::by_host(format_args!("{} to arrive", stall::list("rank", absent)))
            .or_for(Others::Newcomer, true)
    };
    let mut offer = offer::Watched::new(key);
    roster.wait(deadline, awaited, |board| (board.conclusion().is_some() || offer.is_gone()).then_some(()));
    board.conclude(EXPIRED, 0);
    let outcome = board.conclusion().unwrap_or_default();
    let arrived = board.arrived.load(SeqCst);
    match outcome {
        (COMPLETE, _) => {}
        (TWINS, rank) => return Err(failure(PARA, format!("two ranks are number {rank}"))),
        (OTHER_SIZE, other) => {
            return Err(failure(PARA, format!("rank {rank} expects {size} ranks, and another {other}")));
        }
        _ => {
            return Err(failure(
                TIMEOUT,
                format!("the listener ended when {arrived} of {size} ranks had arrived"),
            ));
        }
    }
    let member = Member::new(roster, key, rank as usize, size as usize);
    let cards: Vec<_> = member.seats().iter().map(|seat| seat.card.load(SeqCst)).collect();
    if let Some((a, b)) = super::twins(&cards) {
        return Err(failure(PARA, format!("ranks {a} and {b} are both on card {}", cards[a])));
    }
    Ok((member, cards))
}
