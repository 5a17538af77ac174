//! Memsets of bytes and of 32-bit words.

use super::is_nothing;
use crate::memory::Region;
use crate::order::{Step, Use};
use crate::report::misuse;
use crate::status::{ACL_INVALID, RT_INVALID, Status, failure};
use crate::{device, graph, stream};

/// A checked range, aligned for `T`, and what each element of it becomes.
struct Fill<T> {
    region: Region,
    value: T,
}

impl<T: Copy + Send + Sync + 'static> Fill<T> {
    fn run(&self, step: &Step) -> Status {
        let start = self.region.access(step, Use::Write)?.cast::<T>();
        for index in 0..self.region.length / size_of::<T>() {
            // SAFETY: the region is checked, aligned and mapped.
            unsafe { start.add(index).write(self.value) };
        }
        Ok(())
    }

    fn run_now(self) -> Status {
        graph::allow_blocking()?;
        self.run(&Step::on_host())
    }

    fn queue(self, stream: usize) -> Status {
        stream::owned(stream)?.submit(stream::Kind::Other, move |step| self.run(step))
    }
}

/// `None` if there is nothing to do.
fn bytes(address: usize, room: usize, value: i32, count: usize) -> Status<Option<Fill<u8>>> {
    if is_nothing(count) {
        return Ok(None);
    }
    require!(address != 0, ACL_INVALID, "the pointer is null");
    device::current()?;
    require!(count > 0 && count <= room, RT_INVALID, "the count {count} is not in [1, {room}]");
    let foreign = || misuse(RT_INVALID, format!("{address:#x} was not allocated by ACL"));
    let region = Region::argument(address, count, RT_INVALID)?.ok_or_else(foreign)?;
    Ok(Some(Fill { region, value: value as u8 }))
}

/// `None` if there is nothing to do.
fn words(address: usize, room: usize, value: u32, count: usize) -> Status<Option<Fill<u32>>> {
    if count == 0 {
        return Ok(None);
    }
    require!(address != 0 && address.is_multiple_of(4), ACL_INVALID, "the pointer is null or misaligned");
    require!(count <= room / 4, ACL_INVALID, "{count} words are more than {room} bytes");
    let foreign = || failure(ACL_INVALID, format!("{address:#x} was not allocated by ACL"));
    let region = Region::argument(address, count * 4, RT_INVALID)?.ok_or_else(foreign)?;
    device::current()?;
    Ok(Some(Fill { region, value }))
}

api! {
    fn aclrtMemset(pointer: usize, room: usize, value: i32, count: usize) {
        bytes(pointer, room, value, count)?.map_or(Ok(()), Fill::run_now)
    }

    fn aclrtMemsetAsync(pointer: usize, room: usize, value: i32, count: usize, stream: usize) {
        bytes(pointer, room, value, count)?.map_or(Ok(()), |fill| fill.queue(stream))
    }

    fn aclrtMemsetD32(pointer: usize, room: usize, value: u32, count: usize) {
        words(pointer, room, value, count)?.map_or(Ok(()), Fill::run_now)
    }

    fn aclrtMemsetD32Async(pointer: usize, room: usize, value: u32, count: usize, stream: usize) {
        let Some(fill) = words(pointer, room, value, count)? else { return Ok(()) };
        // Host memory is filled at once.
        if fill.region.device().is_some() { fill.queue(stream) } else { fill.run(&Step::on_host()) }
    }
}
