//! What the runtime tells of a pointer, and of a device's memory.

use super::{Block, PAGE, block_at, capacity};
use crate::device;
use crate::status::{ACL_INVALID, Out, RT_INVALID, failure, out, put};
use std::sync::Arc;

/// `aclrtPtrAttributes`, up to its reserved words.
#[repr(C)]
struct Attributes {
    id: u32,
    location: u32,
    page: u32,
}

fn live_block_at(address: usize) -> Option<Arc<Block>> {
    block_at(address).filter(|block| !block.is_freed() && address.wrapping_sub(block.start) < block.padded)
}

api! {
    fn aclrtGetMemInfo(_kind: u32, free: Out<usize>, total: Out<usize>) {
        let (free, total) = (out(free)?, out(total)?);
        let device = Some(device::current()?.device);
        free.write(*total.write(capacity::total(device)) - capacity::used(device));
        Ok(())
    }

    fn aclrtPointerGetAttributes(pointer: usize, attributes: Out<Attributes>) {
        const HOST: u32 = 0;
        const DEVICE: u32 = 1;
        const UNREGISTERED: u32 = 2;
        require!(pointer != 0, ACL_INVALID, "the pointer is null");
        let (id, location, page) = match live_block_at(pointer).map(|block| (block.device, block.page)) {
            Some((Some(device), page)) => (device as u32, DEVICE, page),
            Some((None, page)) => (0, HOST, page),
            None => {
                let dead = block_at(pointer).is_some() || crate::virtual_memory::is_reserved(pointer);
                require!(!dead, RT_INVALID, "no memory is at {pointer:#x}");
                (0, UNREGISTERED, PAGE)
            }
        };
        put(attributes, Attributes { id, location, page: page as u32 })
    }

    fn aclrtMemGetAddressRange(pointer: usize, base: Out<usize>, size: Out<usize>) {
        require!(pointer != 0, ACL_INVALID, "the pointer is null");
        require!(base.is_some() || size.is_some(), RT_INVALID, "both output pointers are null");
        let block = live_block_at(pointer);
        let block = block.ok_or_else(|| failure(RT_INVALID, format!("{pointer:#x} is in no allocation")))?;
        base.map(|base| base.write(block.start));
        // The driver knows the size that it was asked for.
        size.map(|size| size.write(if block.device.is_some() { block.padded } else { block.size }));
        Ok(())
    }
}
