//! Allocating and freeing.

use super::pages::Pages;
use super::{Block, GIANT_PAGE, HUGE_PAGE, Origin, PAGE, block_at, charge, exhausted, refund};
use crate::device;
use crate::ipc;
use crate::machine::{MACHINE, Soc};
use crate::report::{misuse, unmodelled};
use crate::status::{self, ACL_INVALID, Out, RT_INVALID, Status, failure, out};
use std::mem::MaybeUninit;

/// `aclrtMallocConfig`.
#[repr(C)]
struct Config {
    attributes: *const Attribute,
    count: usize,
}

/// `aclrtMallocAttribute`.
#[repr(C)]
struct Attribute {
    kind: u32,
    value: [MaybeUninit<u32>; 2],
}

/// Policies are matched by equality, and an unknown one is the default.
fn page_for(size: usize, policy: u32) -> usize {
    let huge = match policy {
        0 | 3 => size > 1 << 20,
        1 | 4 => true,
        2 | 5 => false,
        6 | 7 => return GIANT_PAGE,
        _ => size >= HUGE_PAGE,
    };
    if huge { HUGE_PAGE } else { PAGE }
}

/// There is no policy for pinned memory.
pub fn allocate(place: Out<usize>, size: usize, policy: Option<u32>, spare: usize) -> Status {
    let (place, page) = (out(place)?, policy.map_or(PAGE, |policy| page_for(size, policy)));
    let spare = if page == GIANT_PAGE { 0 } else { spare };
    let padded =
        size.checked_next_multiple_of(32).and_then(|size| size.checked_add(spare)).filter(|_| size > 0);
    let padded = padded.ok_or_else(|| failure(ACL_INVALID, format!("the size {size} is invalid")))?;
    let device = policy.and(Some(device::current()?.device));
    charge(device, padded)?;
    // A block smaller than a page is aligned to 64 bytes and no more.
    let aligned = page > PAGE || size >= PAGE;
    // Any block may be registered for a peer.
    let pages = Pages::new(if aligned { page } else { 64 } + padded + PAGE, true);
    let pages = pages.inspect_err(|_| refund(device, padded)).map_err(exhausted)?;
    let start = (pages.extent().start + 1).next_multiple_of(if aligned { page } else { 64 });
    pages.soil(start..start + padded);
    Block::add(Origin::Allocated(pages), start, [size, padded], page, device);
    place.write(start);
    Ok(())
}

/// Frees at once, as the real calls do.
fn free(address: usize, host_only: bool) -> Status {
    require!(address != 0, ACL_INVALID, "the pointer is null");
    let block = block_at(address).filter(|block| block.start == address);
    let block = block.filter(|block| !matches!(block.origin, Origin::Mapped(_) | Origin::Symmetric(_)));
    let block =
        block.ok_or_else(|| misuse(RT_INVALID, format!("{address:#x} is not the start of an allocation")))?;
    // The vendor's samples try this and ignore the result, so it is no report.
    require!(
        matches!(block.origin, Origin::Allocated(_)),
        RT_INVALID,
        "imported memory is closed, not freed"
    );
    if block.is_freed() {
        return Err(misuse(RT_INVALID, format!("{block} were freed already")));
    }
    require!(!host_only || block.device.is_none(), RT_INVALID, "this is device memory");
    ipc::note_free(&block);
    block.free();
    Ok(())
}

/// Two calls in a row, as the real ones are. Nothing is freed if the first fails.
fn synchronize_and_free(name: &'static str, address: usize, host_only: bool) -> i32 {
    unsafe extern "C" {
        safe fn sim_aclrtSynchronizeDevice() -> i32;
    }
    match if address == 0 { 0 } else { sim_aclrtSynchronizeDevice() } {
        0 => status::call(name, || free(address, host_only)),
        code => code,
    }
}

#[unsafe(no_mangle)]
extern "C" fn sim_aclrtFreeWithDevSync(pointer: usize) -> i32 {
    synchronize_and_free("aclrtFreeWithDevSync", pointer, false)
}

#[unsafe(no_mangle)]
extern "C" fn sim_aclrtFreeHostWithDevSync(pointer: usize) -> i32 {
    synchronize_and_free("aclrtFreeHostWithDevSync", pointer, true)
}

fn check_attributes(config: &Config) -> Status {
    const DEVICE_ID: u32 = 2;
    let code = if config.count == 0 { RT_INVALID } else { ACL_INVALID };
    require!(!config.attributes.is_null(), code, "the attributes are null");
    let device = device::current()?.device as u32;
    for index in 0..config.count {
        // SAFETY: the interface takes an array of that many.
        let Attribute { kind, value } = unsafe { config.attributes.add(index).read() };
        require!(kind <= DEVICE_ID, RT_INVALID, "the attribute {kind} is unknown");
        // SAFETY: an attribute of this kind has its first word set.
        let elsewhere = kind == DEVICE_ID && unsafe { value[0].assume_init() } != device;
        require!(!elsewhere, RT_INVALID, "the device is not the current one");
    }
    Ok(())
}

api! {
    fn aclrtMalloc(pointer: Out<usize>, size: usize, policy: u32) {
        allocate(pointer, size, Some(policy), if MACHINE.soc == Soc::Ascend950 { 0 } else { 32 })
    }

    fn aclrtMallocAlign32(pointer: Out<usize>, size: usize, policy: u32) {
        allocate(pointer, size, Some(policy), 0)
    }

    // Unlike aclrtMalloc, it adds no spare bytes.
    fn aclrtMallocWithCfg(pointer: Out<usize>, size: usize, policy: u32, config: Option<&Config>) {
        const READ_ONLY: u32 = 0x10_0000;
        require!(pointer.is_some() && size > 0, ACL_INVALID, "the pointer is null or the size is 0");
        config.map(check_attributes).transpose()?;
        if policy & READ_ONLY != 0 {
            return Err(unmodelled("read-only memory"));
        }
        allocate(pointer, size, Some(policy & 0xFF), 0)
    }

    fn aclrtMallocHost(pointer: Out<usize>, size: usize) {
        allocate(pointer, size, None, 0)
    }

    fn aclrtFree(pointer: usize) {
        free(pointer, false)
    }

    fn aclrtFreeHost(pointer: usize) {
        free(pointer, true)
    }
}
