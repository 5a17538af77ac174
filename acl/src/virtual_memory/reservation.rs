//! Reserved addresses, with physical memory mapped from their start.

use crate::device::{Context, Handle};
use crate::error::warn;
use crate::{Error, ErrorKind, Result};
use std::ffi::c_void;
use std::ptr;

/// Memory goes back a whole piece at a time, so one is at most this large.
const LARGEST_PIECE: usize = 32 << 20;

struct Physical(Handle);

impl Drop for Physical {
    fn drop(&mut self) {
        // SAFETY: the handle is ours. If it is still mapped, the vendor defers the free.
        unsafe { call!(aclrtFreePhysical(self.0.0)) }.unwrap_or_else(|error| warn(&error));
    }
}

struct Piece {
    offset: usize,
    _physical: Physical,
}

/// Its methods and its drop need the context current. It must be dropped only when no work uses it.
pub struct Reservation {
    start: Handle,
    granule: usize,
    pieces: Vec<Piece>,
    mapped: usize,
}

/// Huge pages of the device with this index.
pub fn physical_properties(index: usize) -> acl_sys::aclrtPhysicalMemProp {
    let location =
        acl_sys::aclrtMemLocation { id: index as u32, type_: acl_sys::ACL_MEM_LOCATION_TYPE_DEVICE };
    acl_sys::aclrtPhysicalMemProp {
        handleType: acl_sys::ACL_MEM_HANDLE_TYPE_NONE,
        allocationType: acl_sys::ACL_MEM_ALLOCATION_TYPE_PINNED,
        memAttr: acl_sys::ACL_HBM_MEM_HUGE,
        location,
        reserve: 0,
    }
}

impl Reservation {
    /// At least `bytes` addresses.
    pub fn new(context: &Context, bytes: usize) -> Result<Self> {
        let (mut granule, mut start) = (0, ptr::null_mut());
        let minimum = acl_sys::ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM;
        // SAFETY: the pointers are valid.
        unsafe {
            call!(aclrtMemGetAllocationGranularity(
                &mut physical_properties(context.index),
                minimum,
                &mut granule
            ))
        }?;
        let granule = granule.max(1);
        let bytes = bytes.max(1).next_multiple_of(granule);
        // SAFETY: the pointer is valid.
        unsafe { call!(aclrtReserveMemAddress(&mut start, bytes, 0, ptr::null_mut(), 0)) }
            .map_err(|error| error.prefixed(format_args!("cannot reserve addresses for {bytes} bytes")))?;
        Ok(Self { start: Handle(start), granule, pieces: Vec::new(), mapped: 0 })
    }

    pub fn start(&self) -> *mut c_void {
        self.start.0
    }

    /// The bytes from the start that have memory.
    pub fn mapped(&self) -> usize {
        self.mapped
    }

    /// Gives the first `bytes` memory, or changes nothing. They must be reserved.
    pub fn map(&mut self, context: &Context, bytes: usize) -> Result<()> {
        let (before, end) = (self.mapped, bytes.next_multiple_of(self.granule));
        if end <= before {
            return Ok(());
        }
        // The vendor sees one piece at a time, and would refuse only when the device is full.
        let has_pieces = end - before > LARGEST_PIECE;
        if has_pieces
            && let total = context.memory()?.total
            && end > total
        {
            let problem = format!("cannot allocate {end} bytes in all: the device has {total}");
            return Err(Error::new(ErrorKind::OutOfMemory, problem));
        }
        context.with_room(end - before, || {
            if has_pieces && end - before > context.memory()?.free {
                return Err(Error::new(ErrorKind::OutOfMemory, "too little is free"));
            }
            self.map_pieces(context, end).inspect_err(|_| {
                // SAFETY: the pieces are new, so no work uses them.
                unsafe { self.unmap(before) }.unwrap_or_else(|error| warn(&error));
            })
        })
    }

    fn map_pieces(&mut self, context: &Context, end: usize) -> Result<()> {
        while self.mapped < end {
            let size = (end - self.mapped).min(LARGEST_PIECE.next_multiple_of(self.granule));
            let mut handle = ptr::null_mut();
            // SAFETY: the pointers are valid.
            unsafe { call!(aclrtMallocPhysical(&mut handle, size, &physical_properties(context.index), 0)) }?;
            let piece = Piece { offset: self.mapped, _physical: Physical(Handle(handle)) };
            // SAFETY: the addresses are reserved and not mapped, and the handle has that size.
            unsafe { call!(aclrtMapMem(self.start.0.wrapping_byte_add(piece.offset), size, 0, handle, 0)) }?;
            self.pieces.push(piece);
            self.mapped += size;
        }
        Ok(())
    }

    /// Gives back the pieces that hold none of the first `keep` bytes.
    ///
    /// # Safety
    ///
    /// No work may use the bytes after those.
    pub unsafe fn unmap(&mut self, keep: usize) -> Result<()> {
        while let Some(offset) = self.pieces.last().map(|piece| piece.offset).filter(|offset| *offset >= keep)
        {
            // SAFETY: a piece starts there, and by the caller's condition it is not in use.
            unsafe { call!(aclrtUnmapMem(self.start.0.wrapping_byte_add(offset))) }?;
            self.pieces.pop();
            self.mapped = offset;
        }
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        // SAFETY: no work uses it any more, and the addresses go only once nothing is mapped.
        let released = unsafe { self.unmap(0).and_then(|()| call!(aclrtReleaseMemAddress(self.start.0))) };
        released.unwrap_or_else(|error| warn(&error));
    }
}
