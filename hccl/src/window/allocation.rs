//! Memory that peers address. On an A3 those of a window see the whole physical allocation, so it shares that with nothing.

use crate::call::Raw;
use crate::{Error, Result};
use acl::__private::{physical_properties, warn};
use acl::{Chip, Device, sys};
use std::ptr::null_mut;

/// Calls a function of the runtime. It must stand in an `unsafe` block.
macro_rules! runtime {
    ($function:ident($($argument:expr),*)) => {
        Error::check(stringify!($function), sys::$function($($argument),*))
    };
}

/// It is made and dropped with its device current.
pub struct Allocation {
    pub start: Raw,
    pub bytes: usize,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    Ordinary,
    Reserved,
    Backed(Raw),
    Mapped(Raw),
}

impl Allocation {
    /// `bytes` is from 1 to `isize::MAX`.
    pub fn new(device: &Device, bytes: usize) -> Result<Self> {
        let (mut start, mut physical, mut granule) = (null_mut(), null_mut(), 0);
        if device.chip() == Some(Chip::Ascend950) {
            return Self::ordinary(bytes);
        }
        let mut properties = physical_properties(device.index());
        // SAFETY: the pointers are valid, and the addresses are reserved with the size of the physical memory.
        unsafe {
            let recommended = sys::ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED;
            runtime!(aclrtMemGetAllocationGranularity(&mut properties, recommended, &mut granule))?;
            let whole = bytes.next_multiple_of(granule.max(1));
            // The flag asks for huge pages, as HCCL's manual does.
            runtime!(aclrtReserveMemAddress(&mut start, whole, 0, null_mut(), 1))?;
            let mut made = Self { start: Raw(start), bytes, stage: Stage::Reserved };
            runtime!(aclrtMallocPhysical(&mut physical, whole, &properties, 0))?;
            made.stage = Stage::Backed(Raw(physical));
            runtime!(aclrtMapMem(start, whole, 0, physical, 0))?;
            made.stage = Stage::Mapped(Raw(physical));
            Ok(made)
        }
    }

    /// It is never in the caching allocator, where a peer that writes late would spoil another buffer.
    pub fn ordinary(bytes: usize) -> Result<Self> {
        let mut start = null_mut();
        // SAFETY: the pointer is valid.
        unsafe { runtime!(aclrtMalloc(&mut start, bytes, sys::ACL_MEM_MALLOC_HUGE_FIRST)) }?;
        Ok(Self { start: Raw(start), bytes, stage: Stage::Ordinary })
    }

    pub fn holds(&self, address: Raw) -> bool {
        address.0.addr().wrapping_sub(self.start.0.addr()) < self.bytes
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: it is neither registered nor used by any work, and each step undoes one that was made.
        let free = || unsafe {
            match self.stage {
                Stage::Ordinary => return runtime!(aclrtFree(self.start.0)),
                Stage::Reserved => {}
                Stage::Backed(physical) => runtime!(aclrtFreePhysical(physical.0))?,
                Stage::Mapped(physical) => {
                    runtime!(aclrtUnmapMem(self.start.0))?;
                    runtime!(aclrtFreePhysical(physical.0))?;
                }
            }
            runtime!(aclrtReleaseMemAddress(self.start.0))
        };
        free().unwrap_or_else(|error| warn(&error.prefixed("memory that peers could address leaks")));
    }
}
