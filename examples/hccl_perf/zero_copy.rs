//! Memory that an Atlas A3's peers address directly. The vendor calls this a trial, and the safe crates leave it out.

use crate::plan::HUGE_PAGE;
use acl::{DeviceBuffer, Stream, sys};
use hccl::{Comm, Error, ErrorKind, Result};
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

/// Calls a function of the runtime. It must stand in an `unsafe` block.
macro_rules! runtime {
    ($function:ident($($argument:expr),*)) => {
        Error::check(stringify!($function), sys::$function($($argument),*))
    };
}

/// The same for HCCL, whose codes are its own.
macro_rules! hccl {
    ($function:ident($($argument:expr),*)) => {
        check(stringify!($function), hccl::sys::$function($($argument),*)?)
    };
}

fn check(function: &str, code: hccl::sys::HcclResult) -> Result<()> {
    if code == hccl::sys::HCCL_SUCCESS {
        return Ok(());
    }
    let name = hccl::sys::status_name(code).unwrap_or("an unknown code");
    Err(Error::new(ErrorKind::Other, format!("{function} failed with {name} ({code})")))
}

/// Only [`close`](Self::close) frees it. After an error the program ends, and that does.
pub struct ZeroCopy {
    start: *mut c_void,
    physical: sys::aclrtDrvMemHandle,
    /// The buffer has the other reference, until it is dropped and its work is done.
    lent: Arc<()>,
}

impl ZeroCopy {
    /// All ranks call it, and it waits for them.
    ///
    /// Reductions overwrite an input in the buffer, and a peer's count decides how much of it that peer touches. So it
    /// is for this program's use alone: on `stream`, with the same calls on all ranks.
    pub fn new(comm: &Comm, bytes: usize, stream: &Stream) -> Result<(Self, DeviceBuffer<u8>)> {
        let (mut start, mut physical, mut granule) = (null_mut(), null_mut(), 0);
        let id = comm.device().index() as u32;
        let mut properties = sys::aclrtPhysicalMemProp {
            handleType: sys::ACL_MEM_HANDLE_TYPE_NONE,
            allocationType: sys::ACL_MEM_ALLOCATION_TYPE_PINNED,
            memAttr: sys::ACL_HBM_MEM_HUGE,
            location: sys::aclrtMemLocation { id, type_: sys::ACL_MEM_LOCATION_TYPE_DEVICE },
            reserve: 0,
        };
        // SAFETY: the pointers are valid, the addresses are reserved with the size of the physical memory, and no
        // other thread is in HCCL.
        comm.device().with_current(|| unsafe {
            let minimum = sys::ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM;
            runtime!(aclrtMemGetAllocationGranularity(&mut properties, minimum, &mut granule))?;
            let whole = bytes.next_multiple_of(granule.max(HUGE_PAGE));
            runtime!(aclrtReserveMemAddress(&mut start, whole, 0, null_mut(), 1))?;
            hccl!(HcclCommSetMemoryRange(comm.as_raw(), start, whole, 0, 0))?;
            runtime!(aclrtMallocPhysical(&mut physical, whole, &properties, 0))?;
            runtime!(aclrtMapMem(start, whole, 0, physical, 0))?;
            hccl!(HcclCommActivateCommMemory(comm.as_raw(), start, whole, 0, physical, 0))
        })?;
        let lent = Arc::new(());
        // SAFETY: the bytes are mapped, and `close` leaves them so while the owner lives. Peers use them only within
        // collectives on the buffer, which all go on `stream` and hold it mutably. The fill comes before any read.
        let mut buffer = unsafe { DeviceBuffer::from_raw(stream, start.cast(), bytes, lent.clone()) }?;
        stream.fill(&mut buffer, 0).map(|()| (Self { start, physical, lent }, buffer))
    }

    /// It comes after the buffer's drop, when no rank has work queued. The peers must be alive, since they answer.
    pub fn close(self, comm: &Comm) -> Result<()> {
        comm.device().synchronize()?;
        if Arc::strong_count(&self.lent) > 1 {
            return Err(Error::new(ErrorKind::NotAllowed, "the zero-copy memory is still in use"));
        }
        // SAFETY: the buffer and its work are gone, a peer has a mapping of its own, and each step undoes one of `new`.
        comm.device().with_current(|| unsafe {
            hccl!(HcclCommDeactivateCommMemory(comm.as_raw(), self.start))?;
            runtime!(aclrtUnmapMem(self.start))?;
            runtime!(aclrtFreePhysical(self.physical))?;
            hccl!(HcclCommUnsetMemoryRange(comm.as_raw(), self.start))?;
            runtime!(aclrtReleaseMemAddress(self.start))
        })
    }
}
