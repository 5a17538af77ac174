//! The memory in which the checkers of one machine's processes meet.
//!
//! The first process makes it, every member offers it to later ones, and it is gone with the last. It starts as
//! zeros, and pages that nobody touches cost nothing.

use crate::machine::MACHINE;
use crate::offer::{self, Claim, Offer};
use crate::order::{hearsay, mail, shared};
use crate::os::{self, Mapping};
use crate::report::warn;
use crate::stall::Standing;
use std::cell::UnsafeCell;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

const SEAT_BITS: u32 = 12;

/// Ties are kept as a set of so many words of bits. Two that fall on one bit only make a job seem larger.
const TIE_WORDS: usize = 64;

/// What one process shows the others. A later process takes the seat of one that has ended.
#[repr(C)]
pub struct Seat {
    /// How many processes have had it.
    holders: AtomicU32,
    /// When this one came.
    pub since: AtomicU64,
    ties: [AtomicU64; TIE_WORDS],
    pub standing: Guarded<Standing>,
    /// What its cores knew that may have stored a signal and have yet to flush it.
    pub drained: mail::Postbox,
}

impl Seat {
    pub fn is_tied_to(&self, other: &Seat) -> bool {
        self.ties.iter().zip(&other.ties).any(|(a, b)| a.load(SeqCst) & b.load(SeqCst) != 0)
    }
}

#[repr(C)]
pub struct Commons {
    seats_used: AtomicU32,
    seats: [Seat; 1 << SEAT_BITS],
    pub said: hearsay::Log,
    pub mail: mail::Postboxes,
    pub histories: shared::Histories,
}

impl Commons {
    pub fn seats(&self) -> &[Seat] {
        &self.seats[..self.seats_used.load(SeqCst) as usize]
    }
}

/// This process's part in the commons.
pub struct Member {
    mapping: Mapping,
    pub index: usize,
    _held: (Offer, Claim),
}

impl Member {
    fn join() -> io::Result<Self> {
        let (name, _alone) = (offer::name("commons"), Claim::wait_for(offer::name("door of the commons"))?);
        // The member that is asked may end before it answers.
        let files = match (0..8).find_map(|_| offer::fetch(name)) {
            Some(files) => files,
            None => Arc::new([os::memory_file(size_of::<Commons>())?, os::memory_file(0)?]),
        };
        let mapping = Mapping::shared(&files[0])?;
        if mapping.length != size_of::<Commons>() {
            return Err(io::Error::other("another process runs another simulator"));
        }
        let free = |index| Some(Claim::take(seat_name(index)).transpose()?.map(|claim| (index, claim)));
        let taken = (0..1 << SEAT_BITS).find_map(free);
        let (index, claim) =
            taken.unwrap_or_else(|| Err(io::Error::other("the machine has 4096 processes")))?;
        let member = Self { mapping, index, _held: (Offer::new(name, files)?, claim) };
        let seat = member.seat();
        seat.holders.fetch_add(1, SeqCst);
        seat.since.store(os::now(), SeqCst);
        seat.ties.iter().for_each(|word| word.store(0, SeqCst));
        seat.standing.with(&member, Standing::clear);
        seat.drained.clear(&member);
        member.commons().seats_used.fetch_max(index as u32 + 1, SeqCst);
        Ok(member)
    }

    pub fn commons(&self) -> &Commons {
        // SAFETY: the mapping has this size. All in it is atomic or guarded, and zeros are a value of each part.
        unsafe { &*(self.mapping.address as *const Commons) }
    }

    pub fn seat(&self) -> &Seat {
        &self.commons().seats[self.index]
    }

    pub fn is_taken(&self, index: usize) -> bool {
        index == self.index || Claim::is_held(seat_name(index))
    }

    /// Names the process in a seat, in 31 bits that are not all 0.
    fn badge(&self, index: usize) -> u32 {
        (self.commons().seats[index].holders.load(SeqCst) << SEAT_BITS | index as u32 | 1 << 30) & !CONTENDED
    }
}

fn seat_name(index: usize) -> u64 {
    offer::name(("seat in the commons", index))
}

/// `None` if the checker is off, or cannot reach the others.
pub fn member() -> Option<&'static Member> {
    static MEMBER: LazyLock<Option<Member>> = LazyLock::new(|| {
        let unseen = |error: &_| warn(&format!("races and deadlocks between ranks go unseen: {error}"));
        MACHINE.check.then(Member::join)?.inspect_err(unseen).ok()
    });
    MEMBER.as_ref()
}

static IS_TIED: AtomicBool = AtomicBool::new(false);

/// From now on this process may wait for, and share memory with, the others that name the same `bond`.
pub fn tie(bond: u64) {
    let Some(member) = member() else { return };
    member.seat().ties[(bond / 64) as usize % TIE_WORDS].fetch_or(1 << (bond % 64), SeqCst);
    if !IS_TIED.swap(true, SeqCst) {
        hearsay::begin(member);
    }
}

/// The membership of a process that has any tie.
pub fn tied() -> Option<&'static Member> {
    IS_TIED.load(SeqCst).then(member).flatten()
}

const CONTENDED: u32 = 1 << 31;

/// A value behind a lock that works between processes, and that a holder's death frees.
///
/// Such a holder may leave the value half written, so any bytes must be a `T`, and users check its lengths.
#[repr(C)]
pub struct Guarded<T> {
    /// 0, or the holder's badge.
    holder: AtomicU32,
    value: UnsafeCell<T>,
}

// SAFETY: the lock gives the value to one thread at a time.
unsafe impl<T: Send> Sync for Guarded<T> {}

impl<T> Guarded<T> {
    pub fn with<R>(&self, member: &Member, work: impl FnOnce(&mut T) -> R) -> R {
        let badge = member.badge(member.index);
        let (mut expected, mut wanted) = (0, badge);
        while let Err(holder) = self.holder.compare_exchange(expected, wanted, SeqCst, SeqCst) {
            (expected, wanted) = (0, badge | CONTENDED);
            let marked = holder | CONTENDED;
            if holder != 0 && self.holder.compare_exchange(holder, marked, SeqCst, SeqCst).is_ok() {
                os::sleep_on(&self.holder, marked, Duration::from_millis(100));
                let index = holder as usize % (1 << SEAT_BITS);
                let has_ended = || member.badge(index) | CONTENDED != marked || !member.is_taken(index);
                if self.holder.load(SeqCst) == marked && has_ended() {
                    expected = marked;
                }
            }
        }
        // SAFETY: this thread holds the lock.
        let result = work(unsafe { &mut *self.value.get() });
        if self.holder.swap(0, SeqCst) & CONTENDED != 0 {
            os::wake_one(&self.holder);
        }
        result
    }
}

/// A text that lies in shared memory. What does not fit is cut off.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Text<const N: usize> {
    length: u16,
    bytes: [u8; N],
}

impl<const N: usize> Text<N> {
    pub fn new(text: &str) -> Self {
        let (mut bytes, length) = ([0; N], text.len().min(N));
        bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
        Self { length: length as u16, bytes }
    }

    pub fn get(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes[..N.min(self.length.into())])
    }
}
