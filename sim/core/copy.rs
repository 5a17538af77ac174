//! Copies and memsets. The blocking forms are ordered with no stream.

use crate::machine::MACHINE;
use crate::memory::Region;
use crate::order::{Step, Use};
use crate::report::{misuse, unmodelled};
use crate::status::{ACL_INVALID, RT_INVALID, Status, UNSUPPORTED};
use crate::{device, stream};

const LAST_KIND: u32 = 7;

/// One side of a copy: a checked range, or ordinary host memory.
struct Side {
    address: usize,
    region: Option<Region>,
}

impl Side {
    fn new(address: usize, count: usize) -> Status<Self> {
        Ok(Self { address, region: Region::argument(address, count, RT_INVALID)? })
    }

    fn device(&self) -> Option<i32> {
        self.region.as_ref().and_then(Region::device)
    }

    fn access(&self, step: &Step, how: Use) -> Status<*mut u8> {
        self.region.as_ref().map_or(Ok(self.address as *mut u8), |region| region.access(step, how))
    }
}

struct Transfer {
    to: Side,
    from: Side,
    count: usize,
}

impl Transfer {
    /// `None` if there is nothing to do. The direction comes from the pointers, whatever `kind` says.
    fn new(to: usize, room: usize, from: usize, count: usize, kind: u32) -> Status<Option<Self>> {
        if count == 0 && MACHINE.release >= 901 {
            return Ok(None);
        }
        require!(to != 0 && from != 0, ACL_INVALID, "a pointer is null");
        require!(kind <= LAST_KIND, ACL_INVALID, "the kind {kind} is unknown");
        device::current()?;
        require!(count > 0 && count <= room, RT_INVALID, "the count {count} is not in [1, {room}]");
        let transfer = Self { to: Side::new(to, count)?, from: Side::new(from, count)?, count };
        if transfer.to.device().zip(transfer.from.device()).is_some_and(|(to, from)| to != from) {
            return Err(unmodelled("a copy between devices"));
        }
        Ok(Some(transfer))
    }

    fn run(&self, step: &Step) -> Status {
        let (from, to) = (self.from.access(step, Use::Read)?, self.to.access(step, Use::Write)?);
        // SAFETY: a side is a checked range that its region keeps mapped, or host memory that the caller of
        // a blocking copy vouches for.
        unsafe { to.copy_from(from, self.count) };
        Ok(())
    }
}

/// `None` if there is nothing to do.
fn set_target(address: usize, room: usize, count: usize) -> Status<Option<Region>> {
    if count == 0 && MACHINE.release >= 901 {
        return Ok(None);
    }
    require!(address != 0, ACL_INVALID, "the pointer is null");
    device::current()?;
    require!(count > 0 && count <= room, RT_INVALID, "the count {count} is not in [1, {room}]");
    let foreign = || misuse(RT_INVALID, format!("{address:#x} was not allocated by ACL"));
    Region::argument(address, count, RT_INVALID)?.ok_or_else(foreign).map(Some)
}

fn set(region: &Region, value: i32, step: &Step) -> Status {
    let address = region.access(step, Use::Write)?;
    // SAFETY: the region is checked and mapped.
    unsafe { address.write_bytes(value as u8, region.length) };
    Ok(())
}

api! {
    fn aclrtMemcpy(to: usize, room: usize, from: usize, count: usize, kind: u32) {
        Transfer::new(to, room, from, count, kind)?.map_or(Ok(()), |transfer| transfer.run(&Step::on_host()))
    }

    fn aclrtMemcpyAsync(to: usize, room: usize, from: usize, count: usize, kind: u32, stream: usize) {
        let Some(transfer) = Transfer::new(to, room, from, count, kind)? else { return Ok(()) };
        let stream = stream::owned(stream)?;
        require!(transfer.to.device().or(transfer.from.device()).is_some(), UNSUPPORTED, "both sides are on the host");
        if transfer.to.region.is_none() || transfer.from.region.is_none() {
            // Pageable memory turns this into a synchronize and a blocking copy.
            stream.synchronize(None)?;
            return transfer.run(&Step::on_host());
        }
        stream.submit(move |step| transfer.run(step))
    }

    fn aclrtMemset(pointer: usize, room: usize, value: i32, count: usize) {
        set_target(pointer, room, count)?.map_or(Ok(()), |region| set(&region, value, &Step::on_host()))
    }

    fn aclrtMemsetAsync(pointer: usize, room: usize, value: i32, count: usize, stream: usize) {
        let Some(region) = set_target(pointer, room, count)? else { return Ok(()) };
        stream::owned(stream)?.submit(move |step| set(&region, value, step))
    }
}
