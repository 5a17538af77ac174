//! The A3's zero copy: ranges of addresses that a server's ranks make known to each other, and the active memory in
//! them. The calls are checked and their state is kept, but the data of an operator takes its usual way.

use super::config::Expansion;
use super::roster::Member;
use super::{COMMS, Comm, INTERNAL, NOT_SUPPORT, PARA, PTR, RUNTIME, connect_timeout, find, is_950};
use super::{overlap, span};
use crate::lock;
use crate::machine::{MACHINE, Soc};
use crate::memory::{self, Origin};
use crate::offer;
use crate::report::misuse;
use crate::status::{Status, failure};
use crate::virtual_memory;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Instant;

/// The vendor keeps one for the process, until the last communicator that has used it is destroyed.
struct Book {
    /// The communicators whose ranks have met for it.
    users: Vec<usize>,
    /// Each with its device.
    ranges: Vec<(i32, Range<usize>)>,
    active: Vec<Range<usize>>,
}

static BOOK: Mutex<Book> = Mutex::new(Book { users: Vec::new(), ranges: Vec::new(), active: Vec::new() });

fn book() -> std::sync::MutexGuard<'static, Book> {
    let mut book = lock(&BOOK);
    book.users.retain(|handle| COMMS.find(*handle).is_some());
    if book.users.iter().filter_map(|handle| COMMS.find(*handle)).all(|comm| neighbours(&comm).len() == 1) {
        book.ranges.clear();
        book.active.clear();
    }
    book
}

/// The ranks in this one's server, with itself.
fn neighbours(comm: &Comm) -> Vec<usize> {
    let server = |rank: usize| comm.cards[rank] / MACHINE.cards_per_server;
    (0..comm.cards.len()).filter(|rank| server(*rank) == server(comm.member.rank)).collect()
}

/// A communicator's first call connects the ranks of each server.
fn meet(comm: &Comm) -> Status {
    let (ranks, deadline) = (neighbours(comm), Instant::now() + connect_timeout()?);
    let seat = ranks.partition_point(|rank| *rank < comm.member.rank);
    let member = Member::attach(offer::name((comm.member.key, "zero copy", ranks[0])), seat, ranks.len())?;
    member.roster.board().bell.ring();
    let absent = || ranks.iter().zip(member.seats()).filter(|(_, seat)| seat.taken.load(SeqCst) == 0);
    let awaited =
        || comm.member.awaited(absent().map(|(rank, _)| *rank), "to set a range for the communicator");
    let met = member.roster.wait(deadline, awaited, |_| absent().next().is_none().then_some(())).is_some();
    require!(met, INTERNAL, "a rank of this server did not set a range within HCCL_CONNECT_TIMEOUT");
    [&member, &comm.member].iter().for_each(|member| member.used.store(true, SeqCst));
    Ok(())
}

/// Makes the checks that all four calls share. For a rank that is alone in its server they succeed and do nothing.
fn change(handle: usize, pointers: &[usize], how: impl FnOnce(i32, &mut Book) -> Status) -> Status {
    let comm = find(handle)?;
    require!(!pointers.contains(&0), PTR, "a pointer is null");
    require!(!is_950(), NOT_SUPPORT, "the 950 has no zero copy");
    let mut book = book();
    require!(
        book.users.contains(&handle),
        PARA,
        "HcclCommSetMemoryRange was not called on this communicator"
    );
    if neighbours(&comm).len() == 1 { Ok(()) } else { how(comm.device, &mut book) }
}

/// Whether an operator of `comm` may work on `addresses` directly. They may span several active pieces.
pub fn covers(comm: &Comm, addresses: Range<usize>) -> bool {
    let shared = |it: &Range<usize>| it.end.min(addresses.end).saturating_sub(it.start.max(addresses.start));
    comm.settings.expansion == Expansion::AiCpu
        && lock(&BOOK).active.iter().any(|active| overlap(active, &addresses))
        && book().active.iter().map(shared).sum::<usize>() == addresses.len()
        && neighbours(comm).len() > 1
}

api! {
    fn HcclCommSetMemoryRange(handle: usize, address: usize, size: usize, _alignment: usize, _flags: u64) {
        let comm = find(handle)?;
        require!(address != 0, PTR, "the address is null");
        require!(MACHINE.soc == Soc::A3, NOT_SUPPORT, "only the A3 has zero copy");
        if !book().users.contains(&handle) {
            meet(&comm)?;
            book().users.push(handle);
        }
        change(handle, &[], |device, book| {
            let range = span(address, size)?;
            let is_new = !book.ranges.iter().any(|(owner, other)| *owner == device && overlap(other, &range));
            require!(is_new, PARA, "{size} bytes at {address:#x} overlap a range that is set");
            book.ranges.push((device, range));
            Ok(())
        })
    }

    fn HcclCommUnsetMemoryRange(handle: usize, address: usize) {
        change(handle, &[address], |device, book| {
            let index = book.ranges.iter().position(|(owner, range)| *owner == device && range.start == address);
            let index = index.ok_or_else(|| failure(PARA, format!("no range starts at {address:#x}")))?;
            let is_idle = !book.active.iter().any(|active| overlap(active, &book.ranges[index].1));
            require!(is_idle, PARA, "the range at {address:#x} still has active memory");
            book.ranges.swap_remove(index);
            Ok(())
        })
    }

    fn HcclCommActivateCommMemory(
        handle: usize, address: usize, size: usize, offset: usize, physical: usize, flags: u64,
    ) {
        change(handle, &[address, physical], |device, book| {
            let wanted = span(address, size)?;
            let holds = |range: &Range<usize>| range.start <= address && wanted.end <= range.end;
            let is_set = book.ranges.iter().any(|(owner, range)| *owner == device && holds(range));
            require!(is_set, PARA, "{size} bytes at {address:#x} are not within a range that is set");
            let is_new = !book.active.iter().any(|active| overlap(active, &wanted));
            require!(is_new, PARA, "{size} bytes at {address:#x} overlap active memory");
            virtual_memory::physical::get(physical).map_err(|error| failure(RUNTIME, error.text))?;
            // The peers map the handle with these arguments, whatever this rank has at the address.
            let block = memory::block_at(address).filter(|block| matches!(block.origin, Origin::Mapped(_)));
            if (offset, flags) != (0, 0) || block.is_none_or(|block| (block.start, block.size) != (address, size)) {
                return Err(misuse(PARA, format!("{size} bytes at {address:#x} are not activated as aclrtMapMem mapped them")));
            }
            book.active.push(wanted);
            Ok(())
        })
    }

    fn HcclCommDeactivateCommMemory(handle: usize, address: usize) {
        change(handle, &[address], |_, book| {
            let index = book.active.iter().position(|active| active.start == address);
            book.active.swap_remove(index.ok_or_else(|| failure(PARA, format!("no active memory starts at {address:#x}")))?);
            Ok(())
        })
    }
}
