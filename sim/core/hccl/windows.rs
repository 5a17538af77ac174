//! Symmetric windows.

use super::config::Expansion;
use super::{COMMS, connect_timeout, find, is_950, pointer, span};
use super::{Comm, INTERNAL, MEMORY, NOT_FOUND, NOT_SUPPORT, PARA, PTR, TIMEOUT};
use crate::handles::Table;
use crate::lock;
use crate::machine::{MACHINE, Soc};
use crate::memory::{self, HUGE_PAGE, Origin, Region};
use crate::report::misuse;
use crate::status::{Out, Status, failure};
use std::ops::Range;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::time::Instant;

#[derive(Default)]
struct Window {
    handle: usize,
    addresses: Range<usize>,
    /// On A3, where it lies in the addresses that each rank has for windows.
    offset: usize,
    /// Operators ignore windows unless the AI CPU expands them.
    is_used: bool,
    _reserved: Vec<Arc<String>>,
}

/// A communicator's windows.
#[derive(Default)]
pub struct Windows(Mutex<Vec<Window>>);

/// Each window's communicator.
static OWNERS: Table<usize> = Table::new("window");

impl Windows {
    /// Whether all of `addresses` lie in one window that operators use.
    pub fn contain(&self, addresses: Range<usize>) -> bool {
        self.around(addresses).is_some() && lock(&self.0).iter().all(|window| window.is_used)
    }

    pub fn clear(&self) {
        lock(&self.0).clear();
    }

    /// The window's handle, and the offset in it.
    fn around(&self, addresses: Range<usize>) -> Option<(usize, usize)> {
        let holds =
            |it: &&Window| it.addresses.contains(&addresses.start) && addresses.end <= it.addresses.end;
        lock(&self.0).iter().find(holds).map(|it| (it.handle, addresses.start - it.addresses.start))
    }

    /// The first gap that fits, unless the same memory has a place already.
    fn place(&self, addresses: &Range<usize>) -> usize {
        let windows = lock(&self.0);
        let mut taken: Vec<_> = windows.iter().map(|it| (it.offset, it.addresses.len())).collect();
        taken.sort();
        let next = |free, (offset, size)| if free + addresses.len() <= offset { free } else { offset + size };
        let twin = windows.iter().find(|it| it.addresses == *addresses);
        twin.map_or_else(|| taken.into_iter().fold(0, next), |it| it.offset)
    }
}

/// Tells the peers of a window. Gives the first of them whose matching window differs, among those that have one.
fn announce(comm: &Comm, window: u64, until: Option<Instant>) -> Status<Option<(usize, u64)>> {
    let (member, seats) = (&comm.member, comm.member.seats());
    let (round, kept) = (seats[member.rank].announced.load(SeqCst), seats[0].windows.len() as u64);
    let slot = (round % kept) as usize;
    seats[member.rank].windows[slot].store(window, SeqCst);
    seats[member.rank].announced.store(round + 1, SeqCst);
    member.roster.board().bell.ring();
    if let Some(deadline) = until {
        member.used.store(true, SeqCst);
        let absent = || (0..seats.len()).filter(|rank| seats[*rank].announced.load(SeqCst) <= round);
        let awaited = || member.awaited(absent(), "to register a window with the communicator");
        let met =
            member.roster.wait(deadline, awaited, |_| absent().next().is_none().then_some(())).is_some();
        require!(met, TIMEOUT, "a peer did not register a window within HCCL_CONNECT_TIMEOUT");
    }
    Ok(seats.iter().enumerate().find_map(|(peer, seat)| {
        let is_kept = || (round + 1..round + kept).contains(&seat.announced.load(SeqCst));
        let theirs = is_kept().then(|| seat.windows[slot].load(SeqCst))?;
        (is_kept() && theirs != window).then_some((peer, theirs))
    }))
}

fn reservation(comm: &Comm) -> String {
    format!("in a symmetric window of communicator {:?}", comm.name)
}

/// On A3: the whole mapping, at the same place on every rank.
fn mapped_window(comm: &Comm, address: usize, size: usize) -> Status<Window> {
    let space = comm.settings.window_bytes;
    require!(
        (1..=MACHINE.soc.chip().memory_bytes).contains(&space),
        PARA,
        "a rank cannot have {space} bytes of windows"
    );
    let block = memory::block_at(address).filter(|block| matches!(block.origin, Origin::Mapped(_)));
    let block =
        block.ok_or_else(|| failure(PARA, format!("{address:#x} is not memory that aclrtMapMem mapped")))?;
    let addresses = block.start..block.start + block.size;
    require!(
        size <= addresses.end - address,
        PARA,
        "{size} bytes at {address:#x} are not within one mapping"
    );
    Region::on_device(address, size, comm.device, PARA)?;
    let (offset, size) = (comm.windows.place(&addresses), block.size);
    require!(
        offset + size <= space,
        MEMORY,
        "{size} more bytes do not fit in the {space} that a rank has for windows"
    );
    let _reserved = vec![block.reserve_for(reservation(comm))];
    drop(block);
    let pages = |bytes| (bytes / HUGE_PAGE) as u64;
    let deadline = Instant::now() + connect_timeout()?;
    if let Some((peer, _)) = announce(comm, pages(offset) << 32 | pages(size), Some(deadline))? {
        return Err(failure(
            INTERNAL,
            format!("rank {peer}'s window does not have {size} bytes at offset {offset}"),
        ));
    }
    Ok(Window { addresses, offset, _reserved, ..Window::default() })
}

/// On 950: the bytes that are named. The vendor neither waits nor compares.
fn plain_window(comm: &Comm, address: usize, size: usize) -> Status<Window> {
    let _reserved = Region::on_device(address, size, comm.device, PARA)?.reserve_for(&reservation(comm));
    if let Some((peer, theirs)) = announce(comm, size as u64, None)? {
        misuse(PARA, format!("rank {} registers {size} bytes but rank {peer} {theirs}", comm.member.rank));
    }
    Ok(Window { addresses: address..address + size, _reserved, ..Window::default() })
}

fn has_windows(comm: &Comm) -> bool {
    let is_one_pod = comm.super_pods.iter().all(|pod| *pod == comm.super_pods[0]);
    MACHINE.soc == Soc::A3 && is_one_pod || is_950() && MACHINE.release > 900
}

fn range(address: usize, size: usize) -> Status<Range<usize>> {
    require!(address != 0, PTR, "the address is null");
    span(address, size)
}

api! {
    fn HcclCommSymWinRegister(handle: usize, address: usize, size: usize, place: Out<usize>, flag: u32) {
        let (comm, place, addresses) = (find(handle)?, pointer(place)?, range(address, size)?);
        require!(flag == 1, PARA, "the flag is {flag}, and must be 1");
        require!(has_windows(&comm), NOT_SUPPORT, "windows need one A3 super-node, or 950 and release 9.1");
        let mut window = match comm.windows.around(addresses) {
            // A lone rank gets a handle and nothing else.
            _ if comm.cards.len() == 1 => Window::default(),
            Some((existing, _)) if is_950() => {
                place.write(existing);
                return Ok(());
            }
            _ if is_950() => plain_window(&comm, address, size)?,
            _ => mapped_window(&comm, address, size)?,
        };
        window.is_used = comm.settings.expansion == Expansion::AiCpu;
        window.handle = *place.write(OWNERS.insert(|_| handle));
        lock(&comm.windows.0).push(window);
        Ok(())
    }

    fn HcclCommSymWinDeregister(window: usize) {
        require!(window != 0, PTR, "the window is null");
        let owner = OWNERS.remove(window).ok_or_else(|| failure(PARA, format!("window {window:#x} is not registered")))?;
        let gone = || misuse(PARA, format!("the communicator of window {window:#x} was destroyed"));
        lock(&COMMS.find(*owner).ok_or_else(gone)?.windows.0).retain(|it| it.handle != window);
        Ok(())
    }

    fn HcclCommSymWinGet(handle: usize, address: usize, size: usize, window: Out<usize>, offset: Out<usize>) {
        let (comm, window, offset) = (find(handle)?, pointer(window)?, pointer(offset)?);
        let found = comm.windows.around(range(address, size)?).or(is_950().then_some((0, 0)));
        require!(has_windows(&comm), PTR, "this communicator cannot have windows");
        let found = found.ok_or_else(|| failure(NOT_FOUND, format!("no window holds {size} bytes at {address:#x}")))?;
        window.write(found.0);
        offset.write(found.1);
        Ok(())
    }
}
