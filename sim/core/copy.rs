//! Copies. The blocking forms are ordered with no stream.

mod fill;
mod transfer;

use crate::device;
use crate::machine::MACHINE;
use crate::report::{report, unmodelled};
use crate::status::{ACL_INVALID, RT_INVALID, Status, UNSUPPORTED};
use crate::stream;
use transfer::{Side, Transfer};

const HOST_TO_DEVICE: u32 = 1;
const DEVICE_TO_HOST: u32 = 2;
const DEVICE_TO_DEVICE: u32 = 3;
const BY_POINTERS: u32 = 4;
/// The last kind that these calls take, though the type has more.
const STAGED_TO_DEVICE: u32 = 5;

const WIDEST: usize = 5_000_000;
const TALLEST: usize = 5 << 20;

/// Earlier releases refuse a size of zero.
fn is_nothing(size: usize) -> bool {
    size == 0 && MACHINE.release >= 901
}

/// `None` if there is nothing to do.
fn linear(to: usize, room: usize, from: usize, count: usize, kind: u32) -> Status<Option<Transfer>> {
    if is_nothing(count) {
        return Ok(None);
    }
    require!(to != 0 && from != 0, ACL_INVALID, "a pointer is null");
    require!(kind <= STAGED_TO_DEVICE, ACL_INVALID, "the kind {kind} is unknown");
    require!(count > 0 && count <= room, RT_INVALID, "the count {count} is not in [1, {room}]");
    device::current()?;
    Transfer::new(Side::new(to, count), Side::new(from, count), count, 1, kind).map(Some)
}

/// `None` if there is nothing to do.
fn rows(
    to: Side,
    from: Side,
    width: usize,
    height: usize,
    kind: u32,
    blocking: bool,
) -> Status<Option<Transfer>> {
    if is_nothing(width.min(height)) {
        return Ok(None);
    }
    require!(to.address != 0 && from.address != 0, ACL_INVALID, "a pointer is null");
    require!(width > 0 && height > 0, ACL_INVALID, "the width or the height is 0");
    require!(width <= to.pitch.min(from.pitch), ACL_INVALID, "the width {width} is above a pitch");
    let within_devices = MACHINE.release >= 900;
    let known = matches!(kind, HOST_TO_DEVICE | DEVICE_TO_HOST | BY_POINTERS);
    require!(
        known || kind == DEVICE_TO_DEVICE && within_devices,
        ACL_INVALID,
        "the kind {kind} is not for 2D copies"
    );
    require!(
        width <= WIDEST && height <= TALLEST,
        RT_INVALID,
        "{width} x {height} is above {WIDEST} x {TALLEST}"
    );
    require!(!blocking || kind != DEVICE_TO_DEVICE, UNSUPPORTED, "only the asynchronous form has this kind");
    device::current()?;
    let transfer = Transfer::new(to, from, width, height, kind)?;
    let most = if within_devices && !blocking { 2 } else { 1 };
    require!(
        (1..=most).contains(&transfer.devices().count()),
        RT_INVALID,
        "2D copies do not go in this direction"
    );
    transfer.check_kind()?;
    Ok(Some(transfer))
}

api! {
    fn aclrtMemcpy(to: usize, room: usize, from: usize, count: usize, kind: u32) {
        let Some(transfer) = linear(to, room, from, count, kind)? else { return Ok(()) };
        // The vendor goes by the pointers, and so copies.
        if matches!(kind, HOST_TO_DEVICE | DEVICE_TO_HOST | DEVICE_TO_DEVICE) && transfer.devices().count() == 0 {
            let side = if kind == DEVICE_TO_HOST { from } else { to };
            report(&format!("aclrtMemcpy on the host: {count} bytes at {side:#x} are not device memory, as its kind says"));
        }
        transfer.run_now()
    }

    fn aclrtMemcpyAsync(to: usize, room: usize, from: usize, count: usize, kind: u32, stream: usize) {
        let Some(transfer) = linear(to, room, from, count, kind)? else { return Ok(()) };
        let stream = stream::owned(stream)?;
        if kind == STAGED_TO_DEVICE {
            return Err(unmodelled("an asynchronous copy through the runtime's own buffer"));
        }
        require!(transfer.devices().count() > 0, UNSUPPORTED, "both sides are on the host");
        transfer.check_kind()?;
        transfer.queue(&stream)
    }

    fn aclrtMemcpy2d(to: usize, to_pitch: usize, from: usize, from_pitch: usize, width: usize, height: usize, kind: u32) {
        let transfer = rows(Side::new(to, to_pitch), Side::new(from, from_pitch), width, height, kind, true)?;
        transfer.map_or(Ok(()), Transfer::run_now)
    }

    fn aclrtMemcpy2dAsync(
        to: usize,
        to_pitch: usize,
        from: usize,
        from_pitch: usize,
        width: usize,
        height: usize,
        kind: u32,
        stream: usize,
    ) {
        let transfer = rows(Side::new(to, to_pitch), Side::new(from, from_pitch), width, height, kind, false)?;
        transfer.map_or(Ok(()), |transfer| transfer.queue(&stream::owned(stream)?))
    }
}
