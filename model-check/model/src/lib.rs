//! What `ascend-acl` stands on while it is model-checked: [`sync`] in place of `std`'s, and these functions in place of the
//! bindings' own. [`explore`] runs a scenario under many schedules, and fails on
//!
//! - a deadlock, or two kinds of lock that are taken in both orders;
//! - conflicting accesses with nothing ordering them, or a free before the host was told that the work is over;
//! - a dead handle, the wrong context, or a leak.
//!
//! Shuttle treats every atomic as sequentially consistent, so too weak an `Ordering` is not found.

mod calls;
mod explore;
mod lock_order;
mod machine;
mod memory;
pub mod sync;

pub use acl_sys::*;
// By name, so that they hide the bindings'.
pub use calls::{
    Release, aclFinalizeReference, aclGetRecentErrMsg, aclInit, aclmdlRICaptureBegin, aclmdlRICaptureEnd,
    aclmdlRIDestroy, aclmdlRIExecuteAsync, aclrtCreateEventExWithFlag, aclrtCreateStream, aclrtDestroyEvent,
    aclrtDestroyStream, aclrtFree, aclrtFreeHost, aclrtGetCurrentContext, aclrtGetDevice,
    aclrtGetDeviceCount, aclrtGetLastError, aclrtGetSocName, aclrtLaunchHostFunc, aclrtMalloc,
    aclrtMallocHost, aclrtMemcpy, aclrtMemcpyAsync, aclrtMemsetAsync, aclrtQueryEventStatus,
    aclrtRecordEvent, aclrtResetDevice, aclrtSetCurrentContext, aclrtSetDevice, aclrtStreamAbort,
    aclrtStreamQuery, aclrtStreamWaitEvent, aclrtSynchronizeEventWithTimeout,
    aclrtSynchronizeStreamWithTimeout,
};
pub use calls::{host_access, queue_fault, queue_receive, queue_send};
pub use explore::{explore, failure_of};
