//! The heap's blocks. They are taken and given back by all PEs together, so that their offsets stay equal.

use crate::agree::{after_vendor, agree, compare, on_all};
use crate::session::Session;
use crate::{Error, ErrorKind, Result, World};
use acl::__private::{Member, lock};
use acl::Use;
use std::ffi::c_void;
use std::ops::Range;
use std::ptr;
use std::sync::Arc;

/// Every size is a multiple of this, so every block is aligned to it and shares no cache line. The vendor's aligning call
/// makes later blocks overlap.
pub const ALIGNMENT: usize = 512;

pub struct Block {
    /// Tracks this PE's bytes, and after them its uses of each PE's.
    pub member: Member,
    pub address: usize,
    pub bytes: usize,
    /// Counts the allocations, from 1.
    pub number: usize,
}

impl Block {
    /// The vendor takes a remote address as that of the same bytes on this PE.
    #[inline]
    pub fn at(&self, offset: usize) -> *mut c_void {
        ptr::without_provenance_mut(self.address + offset)
    }

    /// A use that PE `me` makes of some bytes on PE `pe`.
    #[inline]
    pub fn access(&self, me: usize, pe: usize, bytes: Range<usize>, write: bool) -> Use<'_> {
        let shift = if pe == me { 0 } else { (pe + 1) * self.bytes };
        self.member.access(shift + bytes.start..shift + bytes.end, write)
    }
}

/// The blocks that the vendor has not got back, oldest first.
#[derive(Default)]
pub struct Ledger {
    blocks: Vec<Arc<Block>>,
    made: usize,
}

fn is_dropped(block: &Arc<Block>) -> bool {
    Arc::strong_count(block) == 1
}

/// Takes zeroed bytes on all PEs, or on none if they do not fit. The context must be current.
pub fn take(world: &World, what: &str, bytes: usize, base: usize) -> Result<Option<usize>> {
    // SAFETY: the call takes no pointer. SHMEM 1.0.1 zeroes one element only, so there is only one.
    let address = unsafe { shmem_sys::aclshmem_calloc(1, bytes) }.map(|address| address.addr());
    let offset = address
        .as_ref()
        .ok()
        .and_then(|address| address.checked_sub(base))
        .map_or(u64::MAX, |offset| offset as u64);
    let is_null = matches!(address, Ok(0));
    let blame = |error: Error| if is_null { error.prefixed("aclshmem_calloc gave no memory") } else { error };
    let (address, offsets) =
        compare(&after_vendor(world, is_null), what, address.map_err(Error::from), offset).map_err(blame)?;
    match offsets.iter().position(|theirs| *theirs != offset) {
        None => Ok(Some(address).filter(|address| *address != 0)),
        Some(pe) => {
            Err(Error::new(ErrorKind::Communication, format!("{what} ended otherwise on PE {pe} than here"))
                .advised(
                    "It has failed on one of them, or other code allocates from the heap on some PEs only.",
                ))
        }
    }
}

impl Session {
    /// Collective. `what` has the size and the type, and `bytes` is `None` if the size overflowed.
    pub fn allocate(&self, what: &str, bytes: Option<usize>, noun: &'static str) -> Result<Arc<Block>> {
        self.check_blocking("a symmetric allocation")?;
        let ledger = &mut lock(&self.books).heap;
        let allocated = self.sweep(ledger, what).and_then(|()| {
            let Some(bytes) = bytes.filter(|bytes| *bytes <= self.shape.heap_size) else {
                return Err(self.no_room(ledger, what));
            };
            let bytes = bytes.max(1).next_multiple_of(ALIGNMENT);
            let mut address = self.take(ledger, what, bytes)?;
            if address.is_none() && self.wait_for_dropped(ledger)? {
                self.sweep(ledger, what)?;
                address = self.take(ledger, what, bytes)?;
            }
            let address = address.ok_or_else(|| self.no_room(ledger, what))?;
            ledger.made += 1;
            let block =
                Arc::new(Block { member: self.pool.member(noun), address, bytes, number: ledger.made });
            ledger.blocks.push(block.clone());
            Ok(block)
        });
        allocated.map_err(|error| self.label(error))
    }

    /// Collective, once the caller has dropped its handle to block `number`.
    pub fn free(&self, what: &str, number: usize) -> Result<()> {
        self.check_blocking("freeing symmetric memory")?;
        let ledger = &mut lock(&self.books).heap;
        let freed = agree(&self.world, what, self.check_collective()).and_then(|()| {
            let block = ledger.blocks.iter().find(|block| block.number == number);
            let waited =
                block.map_or(Ok(()), |block| self.anchor.with_current(|| block.member.wait(self.timeout)));
            agree(&self.world, what, waited)?;
            self.sweep(ledger, what)
        });
        freed.map_err(|error| self.label(error))
    }

    /// Stands for a collective call that this PE cannot make, and tells the others why.
    pub fn refuse<T>(&self, what: &str, why: Error) -> Result<T> {
        self.check_blocking(what)?;
        let _turn = lock(&self.books);
        agree(&self.world, what, Err(self.label(why)))
    }

    fn take(&self, ledger: &Ledger, what: &str, bytes: usize) -> Result<Option<usize>> {
        // How much more would fit depends on the release.
        if ledger.blocks.iter().map(|block| block.bytes).sum::<usize>() + bytes > self.shape.heap_size {
            return Ok(None);
        }
        // After a failure the offsets may differ.
        let taken = self.anchor.with_current(|| take(&self.world, what, bytes, self.heap.start));
        taken.map_err(|error| self.watch.fail(error))
    }

    /// Compares the call, and gives back each block that no handle, graph or queued work of any PE has.
    fn sweep(&self, ledger: &mut Ledger, what: &str) -> Result<()> {
        let unused = self.check_collective().and_then(|()| {
            self.anchor.with_current(|| {
                self.pool.reclaim();
                Ok(Vec::from_iter(
                    ledger.blocks.iter().map(|block| is_dropped(block) && block.member.is_unused()),
                ))
            })
        });
        let has_any = unused.as_ref().is_ok_and(|unused| unused.contains(&true));
        let (unused, have_any) = compare(&self.world, what, unused, has_any.into())?;
        if have_any.contains(&0) {
            return Ok(());
        }
        let mut unused = on_all(&self.world, &unused)?.into_iter();
        let freed = Vec::from_iter(ledger.blocks.extract_if(.., |_| unused.next() == Some(true)));
        // SAFETY: the blocks are the library's, no PE uses them, and all free them in this order.
        let free =
            || freed.iter().try_for_each(|block| Ok(unsafe { shmem_sys::aclshmem_free(block.at(0)) }?));
        self.anchor.with_current(free).map_err(|error| self.watch.fail(error))
    }

    /// Waits for the work on the blocks that all PEs have dropped, and says whether there are any.
    fn wait_for_dropped(&self, ledger: &Ledger) -> Result<bool> {
        let dropped = on_all(&self.world, &Vec::from_iter(ledger.blocks.iter().map(is_dropped)))?;
        let mut blocks = ledger.blocks.iter().zip(&dropped).filter(|(_, is_dropped)| **is_dropped);
        // A block whose work does not end stays taken. The other PEs must not time out meanwhile.
        drop(
            self.anchor
                .with_current(|| blocks.try_for_each(|(block, _)| block.member.wait(self.timeout / 2))),
        );
        Ok(dropped.contains(&true))
    }

    #[cold]
    fn no_room(&self, ledger: &Ledger, what: &str) -> Error {
        let bytes = |wanted: fn(&Arc<Block>) -> bool| -> usize {
            ledger.blocks.iter().filter(|block| wanted(block)).map(|block| block.bytes).sum()
        };
        let (size, taken, dropped) = (self.shape.heap_size, bytes(|_| true), bytes(is_dropped));
        let error = Error::new(
            ErrorKind::OutOfMemory,
            format!("there is no room in one piece for {what}: {taken} of the heap's {size} bytes are taken"),
        );
        match dropped {
            0 => error,
            _ => error.advised(format_args!(
                "{dropped} of them were dropped here, but another PE, a graph or queued work has them."
            )),
        }
        .advised("`Builder::heap_size` sets the size.")
    }
}
