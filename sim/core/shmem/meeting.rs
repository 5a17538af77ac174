//! The PEs' rendezvous and host barriers, in memory that they share.

use super::mpi::Mpi;
use super::unique_id::random;
use super::{INNER_ERROR, MOST_PES, SMEM_ERROR};
use crate::offer::{self, Offer};
use crate::order::{self, mail};
use crate::os::{self, Mapping};
use crate::report::{misuse, report};
use crate::stall::{self, Awaited, Others};
use crate::status::{Failure, Status, current_call, failure};
use crate::stream::wait::{Bell, Halt};
use crate::{commons, lock};
use std::fs::File;
use std::os::fd::OwnedFd;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

/// Why a PE is in a barrier. The vendor's barriers carry nothing, so any two match.
#[derive(Clone, Copy, PartialEq)]
pub struct Purpose {
    pub kind: u64,
    pub size: u64,
    pub offset: u64,
}

pub const START: u64 = 0;
pub const ALLOCATE: u64 = 1;
pub const FREE: u64 = 2;
pub const FINISH: u64 = 3;

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, size, offset } = *self;
        match kind {
            START => write!(f, "starts with a heap of {size} bytes"),
            ALLOCATE if offset == u64::MAX => write!(f, "fails to allocate {size} bytes"),
            ALLOCATE => write!(f, "allocates {size} bytes at offset {offset}"),
            FREE => write!(f, "frees offset {offset}"),
            _ => write!(f, "finalizes"),
        }
    }
}

#[repr(C)]
struct Seat {
    taken: AtomicU32,
    card: AtomicU32,
    /// How many barriers the PE has entered.
    entered: AtomicU64,
    /// For the last two: its number, and its purpose.
    purposes: [[AtomicU64; 4]; 2],
}

#[repr(C)]
struct Board {
    bell: Bell,
    size: AtomicU32,
    is_closed: AtomicU32,
    /// Tells this meeting from earlier ones at the same address.
    serial: AtomicU64,
    seats: [Seat; MOST_PES],
}

/// What barriers run over.
pub enum Carrier {
    /// PE 0's store, with the time after which a barrier gives up.
    Store(Duration),
    Mpi(Mpi),
}

pub struct Meeting {
    mapping: Mapping,
    key: u64,
    pe: usize,
    size: usize,
    pub carrier: Carrier,
    /// What the host of the meeting holds until it closes.
    hosting: Mutex<Option<(Offer, Option<OwnedFd>)>>,
}

pub fn internal(error: io::Error) -> Failure {
    failure(INNER_ERROR, error.to_string())
}

fn offer_file(name: u64, file: &File) -> io::Result<Offer> {
    Offer::new(name, Arc::new([file.try_clone()?, file.try_clone()?]))
}

fn board(mapping: &Mapping) -> &Board {
    assert_eq!(mapping.length, size_of::<Board>());
    // SAFETY: the mapping has a board's size, and a board is all atomics, for which any bytes are valid.
    unsafe { &*(mapping.address as *const Board) }
}

impl Meeting {
    /// Opens a meeting under `key`, and holds `listener` for as long.
    pub fn host(
        key: u64,
        [pe, size]: [usize; 2],
        carrier: Carrier,
        listener: Option<OwnedFd>,
    ) -> Status<Self> {
        let file = os::memory_file(size_of::<Board>()).map_err(internal)?;
        let mapping = Mapping::shared(&file).map_err(internal)?;
        let board = board(&mapping);
        board.size.store(size as u32, SeqCst);
        board.serial.store(random(), SeqCst);
        commons::tie(board.serial.load(SeqCst));
        board.seats[pe].taken.store(1, SeqCst);
        let hosting = Some((offer_file(key, &file).map_err(internal)?, listener)).into();
        Ok(Self { mapping, key, pe, size, carrier, hosting })
    }

    /// Looks for a meeting under any of `keys`, until its patience ends.
    pub fn join(keys: &[u64], [pe, size]: [usize; 2], carrier: Carrier, patience: Duration) -> Status<Self> {
        let began = Instant::now();
        loop {
            for &key in keys {
                let mapping = offer::fetch(key).and_then(|files| Mapping::shared(&files[0]).ok());
                let Some(mapping) = mapping.filter(|it| it.length == size_of::<Board>()) else { continue };
                let (board, seats) = (board(&mapping), &board(&mapping).seats);
                let expected = board.size.load(SeqCst) as usize;
                commons::tie(board.serial.load(SeqCst));
                // A slow PE 0 may still hold the meeting that this PE has left.
                if seats.iter().take(expected).all(|seat| seat.entered.load(SeqCst) > 0) {
                    continue;
                } else if expected != size {
                    return Err(misuse(
                        SMEM_ERROR,
                        format!("PE {pe} expects {size} PEs, and another {expected}"),
                    ));
                } else if seats[pe].taken.swap(1, SeqCst) == 1 {
                    return Err(misuse(SMEM_ERROR, format!("two processes are PE {pe}")));
                }
                return Ok(Self { mapping, key, pe, size, carrier, hosting: None.into() });
            }
            require!(began.elapsed() < patience, INNER_ERROR, "PE 0 did not listen within {patience:?}");
            thread::sleep((began.elapsed() / 8).clamp(Duration::from_millis(2), Duration::from_millis(100)));
        }
    }

    pub fn serial(&self) -> u64 {
        board(&self.mapping).serial.load(SeqCst)
    }

    fn seats(&self) -> &[Seat] {
        &board(&self.mapping).seats[..self.size]
    }

    /// A PE that gave up still counts as having come.
    pub fn barrier(&self, purpose: Purpose) -> Status {
        let seat = &self.seats()[self.pe];
        let number = seat.entered.load(SeqCst) + 1;
        let words = [number, purpose.kind, purpose.size, purpose.offset];
        seat.purposes[number as usize % 2]
            .iter()
            .zip(words)
            .for_each(|(place, word)| place.store(word, SeqCst));
        let key = mail::key((self.serial(), number % 2));
        mail::leave(key, &order::host_clock());
        seat.entered.fetch_add(1, SeqCst);
        board(&self.mapping).bell.ring();
        match &self.carrier {
            Carrier::Store(limit) => self.wait(number, *limit)?,
            Carrier::Mpi(mpi) => mpi.barrier()?,
        }
        order::host_takes(key);
        let differs = self.seats().iter().enumerate().find_map(|(pe, seat)| {
            let words = &seat.purposes[number as usize % 2];
            let [kind, size, offset, theirs] = [1, 2, 3, 0].map(|index| words[index].load(SeqCst));
            Some((pe, Purpose { kind, size, offset }))
                .filter(|(_, other)| theirs == number && *other != purpose)
        });
        if let Some((pe, other)) = differs {
            report(&format!("{}: PE {} {purpose}, but PE {pe} {other}", current_call(), self.pe));
        }
        Ok(())
    }

    fn wait(&self, number: u64, limit: Duration) -> Status {
        let (board, deadline) = (board(&self.mapping), Instant::now() + limit);
        let absent = || (0..self.size).filter(|pe| self.seats()[*pe].entered.load(SeqCst) < number);
        let awaited = || {
            let has_to_start = absent().any(|pe| self.seats()[pe].taken.load(SeqCst) == 0);
            let what = format!("{} to make the same call", stall::list("PE", absent()));
            Awaited::by_host(what).or_for(Others::Newcomer, has_to_start)
        };
        let mut store = offer::Watched::new(self.key);
        let look = || {
            let is_gone = board.is_closed.load(SeqCst) == 1 || self.pe != 0 && store.is_gone();
            (is_gone || absent().next().is_none()).then_some(())
        };
        let is_gone = board.bell.wait(&Halt::default(), Some(deadline), awaited, look).is_ok();
        let Some(pe) = absent().next() else { return Ok(()) };
        require!(!is_gone, SMEM_ERROR, "a barrier failed, since the store of PE 0 is gone");
        Err(failure(SMEM_ERROR, format!("a barrier waited {limit:?} for PE {pe}")))
    }

    /// Gives each PE's card and heap.
    pub fn exchange(&self, card: u32, heap: &File, purpose: Purpose) -> Status<Vec<(u32, File)>> {
        let name = |pe: usize| offer::name(("heap", self.serial(), pe));
        let _until_all_have_it = offer_file(name(self.pe), heap).map_err(internal)?;
        self.seats()[self.pe].card.store(card, SeqCst);
        self.barrier(purpose)?;
        let fetch = |(pe, seat): (usize, &Seat)| {
            let files =
                offer::fetch(name(pe)).ok_or_else(|| failure(SMEM_ERROR, format!("PE {pe} is gone")))?;
            Ok((seat.card.load(SeqCst), files[0].try_clone().map_err(internal)?))
        };
        let all = self.seats().iter().enumerate().map(fetch).collect::<Status<_>>()?;
        self.barrier(purpose).map(|()| all)
    }

    /// Frees the port, if this PE holds it.
    pub fn close(&self) {
        if lock(&self.hosting).take().is_some() {
            board(&self.mapping).is_closed.store(1, SeqCst);
            board(&self.mapping).bell.ring();
        }
    }
}
