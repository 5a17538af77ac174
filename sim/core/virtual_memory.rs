//! Reserved addresses, and the physical memory that is mapped there.

pub mod physical;

use crate::lock;
use crate::memory::{self, Block, DRIVER_REFUSED, GIANT_PAGE, HUGE_PAGE, OUT_OF_MEMORY, Origin, pages};
use crate::os::Mapping;
use crate::report::{misuse, unmodelled};
use crate::status::{ACL_INVALID, Out, RT_INVALID, Status, UNSUPPORTED, failure, out};
use physical::{Location, ON_DEVICE, Physical};
use std::collections::{BTreeMap, VecDeque};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::sync::{Arc, Mutex};

/// The driver's whole range of addresses.
const LARGEST_RESERVATION: usize = 8 << 40;
/// Released addresses stay unused for a while, so that a late use is recognised.
const REMEMBERED_RELEASES: usize = 8;

/// The host's addresses for a reservation, with slack on both sides.
pub struct Addresses(Mapping);

impl Addresses {
    fn contains(&self, address: usize) -> bool {
        address.wrapping_sub(self.0.address) < self.0.length
    }

    /// Takes physical memory away, and leaves pages that a task which is still running may touch.
    pub fn clear(&self, range: Range<usize>) {
        // If this fails the old pages stay, and no call reaches them.
        let _ = self.0.replace(range, None);
    }
}

struct Reservation {
    addresses: Arc<Addresses>,
    end: usize,
    /// By their start.
    mapped: BTreeMap<usize, Arc<Physical>>,
}

struct Reservations {
    /// By their start.
    live: BTreeMap<usize, Reservation>,
    released: VecDeque<Arc<Addresses>>,
}

static RESERVATIONS: Mutex<Reservations> =
    Mutex::new(Reservations { live: BTreeMap::new(), released: VecDeque::new() });

impl Reservations {
    fn around(&mut self, address: usize) -> Status<&mut Reservation> {
        let found = self.live.range_mut(..=address).next_back().map(|(_, reservation)| reservation);
        let found = found.filter(|reservation| address < reservation.end);
        found.ok_or_else(|| failure(DRIVER_REFUSED, format!("{address:#x} is not reserved")))
    }
}

/// Whether `address` is reserved or lately was, so that it cannot be the host's.
pub fn is_reserved(address: usize) -> bool {
    let all = lock(&RESERVATIONS);
    let live = all.live.values().map(|reservation| &reservation.addresses);
    live.chain(&all.released).any(|addresses| addresses.contains(address))
}

/// The device is closing, and its blocks are gone. Reservations belong to no device, and stay.
pub fn free_all_of(device: i32) {
    for reservation in lock(&RESERVATIONS).live.values_mut() {
        reservation.mapped.retain(|_, physical| physical.device != device);
    }
    physical::free_all_of(device);
}

/// `aclrtMemAccessDesc`.
#[repr(C)]
struct Access {
    flags: u32,
    location: Location,
    reserved: MaybeUninit<[u8; 12]>,
}

fn grant(access: &Access, owner: i32) -> Status {
    const READ_WRITE: u32 = 3;
    require!(access.flags > 1, UNSUPPORTED, "access can be neither taken away nor read-only");
    require!(
        access.flags == READ_WRITE && access.location.kind <= ON_DEVICE,
        RT_INVALID,
        "the access is invalid"
    );
    if access.location.kind != ON_DEVICE || access.location.id != owner {
        return Err(unmodelled("access for the host or for another device"));
    }
    // Mapping gave the memory's own device this access already.
    Ok(())
}

api! {
    fn aclrtReserveMemAddress(pointer: Out<usize>, size: usize, alignment: usize, wanted: usize, flags: u64) {
        let pointer = out(pointer)?;
        require!(size > 0 && flags <= 1, ACL_INVALID, "the size is 0 or the flags are unknown");
        require!(alignment == 0, RT_INVALID, "the alignment is reserved, and must be 0");
        if wanted != 0 {
            return Err(unmodelled("reserving at a chosen address"));
        }
        require!(size <= LARGEST_RESERVATION, OUT_OF_MEMORY, "there are not {size} free addresses");
        let (size, page) = (size.next_multiple_of(HUGE_PAGE), if size < GIANT_PAGE { HUGE_PAGE } else { GIANT_PAGE });
        let mapping = Mapping::private(page + size + HUGE_PAGE).map_err(memory::exhausted)?;
        let start = *pointer.write((mapping.address + 1).next_multiple_of(page));
        let addresses = Arc::new(Addresses(mapping));
        let reservation = Reservation { addresses, end: start + size, mapped: BTreeMap::new() };
        lock(&RESERVATIONS).live.insert(start, reservation);
        Ok(())
    }

    fn aclrtReleaseMemAddress(pointer: usize) {
        require!(pointer != 0, ACL_INVALID, "the pointer is null");
        let mut all = lock(&RESERVATIONS);
        let unknown = || misuse(RT_INVALID, format!("{pointer:#x} is not the start of a reservation"));
        let reservation = all.live.get(&pointer).ok_or_else(unknown)?;
        if let Some(start) = reservation.mapped.keys().next() {
            return Err(misuse(DRIVER_REFUSED, format!("memory is still mapped at {start:#x}")));
        }
        let addresses = all.live.remove(&pointer).map(|reservation| reservation.addresses);
        all.released.extend(addresses);
        if all.released.len() > REMEMBERED_RELEASES {
            all.released.pop_front();
        }
        Ok(())
    }

    fn aclrtMapMem(pointer: usize, size: usize, offset: usize, handle: usize, flags: u64) {
        require!(pointer != 0 && size > 0 && flags == 0, ACL_INVALID, "the pointer or the size is 0, or the flags are not");
        let physical = physical::get(handle)?;
        require!(offset == 0, RT_INVALID, "the offset is reserved, and must be 0");
        let (source, device, page) = (physical.pages.extent(), physical.device, physical.page);
        require!(size == source.len(), DRIVER_REFUSED, "{size} bytes are not the handle's {}", source.len());
        require!(pointer.is_multiple_of(page), DRIVER_REFUSED, "{pointer:#x} is not aligned to {page} bytes");
        let mut all = lock(&RESERVATIONS);
        let reservation = all.around(pointer)?;
        require!(size <= reservation.end - pointer, DRIVER_REFUSED, "the range ends after its reservation");
        let last = reservation.mapped.range(..pointer + size).next_back();
        let taken = last.is_some_and(|(start, other)| start + other.pages.extent().len() > pointer);
        require!(!taken, DRIVER_REFUSED, "a part of the range is mapped already");
        let mixed = reservation.mapped.values().next().is_some_and(|other| other.device != device);
        require!(!mixed, DRIVER_REFUSED, "the reservation holds memory of another device");
        let arena = pages::arena().map_err(memory::exhausted)?;
        let mapped = reservation.addresses.0.replace(pointer..pointer + size, Some((arena, source.start)));
        mapped.map_err(memory::exhausted)?;
        reservation.mapped.insert(pointer, physical);
        Block::add(Origin::Mapped(reservation.addresses.clone()), pointer, [size, size], page, Some(device));
        Ok(())
    }

    fn aclrtUnmapMem(pointer: usize) {
        require!(pointer != 0, ACL_INVALID, "the pointer is null");
        let mut all = lock(&RESERVATIONS);
        let physical = all.around(pointer).ok().and_then(|reservation| reservation.mapped.remove(&pointer));
        let unknown = || misuse(DRIVER_REFUSED, format!("{pointer:#x} is not the start of a mapping"));
        let _until_unmapped = physical.ok_or_else(unknown)?;
        memory::block_at(pointer).into_iter().for_each(Block::free);
        Ok(())
    }

    fn aclrtMemSetAccess(pointer: usize, size: usize, list: *const Access, count: usize) {
        require!(pointer != 0 && !list.is_null() && count > 0, RT_INVALID, "a pointer is null or the count is 0");
        let mut all = lock(&RESERVATIONS);
        let physical = all.around(pointer)?.mapped.get(&pointer).filter(|it| it.pages.extent().len() == size);
        let owner = physical.ok_or_else(|| failure(DRIVER_REFUSED, "the range is not exactly one mapping"))?.device;
        // SAFETY: the interface takes an array of that many.
        unsafe { std::slice::from_raw_parts(list, count) }.iter().try_for_each(|access| grant(access, owner))
    }
}
