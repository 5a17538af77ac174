//! Safe devices, streams, buffers and kernels for Huawei Ascend NPUs, over the CANN runtime (ACL).
//!
#![cfg_attr(ascend_toolkit, doc = "```")]
#![cfg_attr(not(ascend_toolkit), doc = "```no_run")]
//! let device = acl::Device::new(0)?;
//! let (compute, copies) = (device.stream()?, device.stream()?);
//!
//! let x = copies.upload(&[1.0f32, 2.0, 3.0])?;
//! let mut y = compute.zeros(x.len())?;
//! acl::nn::add(&x, &x, 10.0, &mut y, &compute)?;
//! drop(x); // Still in use, and freed when it no longer is.
//! assert_eq!(copies.download(&y)?, [11.0, 22.0, 33.0]); // Waits for the other stream by itself.
//! # Ok::<(), acl::Error>(())
//! ```
//!
//! | here | is like |
//! |---|---|
//! | [`DeviceBuffer<T>`] | `Box<[T]>` |
//! | [`DeviceSlice<T>`], [`DeviceSliceMut<T>`] | `&[T]`, `&mut [T]` |
//! | [`PinnedBuffer<T>`] | a `Box<[T]>` on the host that queued copies can use |
//! | [`Stream`] | a thread that runs what it is sent, in order |
//! | [`Event`] | a point in such a thread's work, to wait for or to `.await` |
//! | [`Graph`] | a closure of such work, recorded once and replayed |
//!
//! Work comes from the vendor's operators in [`nn`], from your own [`kernels!`], or from a loaded [`binary`]. The
//! names of the C functions and of cudarc's methods can be searched for here.
//!
//! # The promise
//!
//! No program without `unsafe` can corrupt host or device memory, whatever it drops, forgets, reorders or
//! sends to another thread.
//!
//! - Work is queued, and a borrow ends with the call that queues it. Each buffer remembers which streams
//!   use which of its bytes. A stream waits for another only where two uses conflict and the program has
//!   not ordered them itself.
//! - A buffer or stream that is dropped while busy is freed later. That never blocks, except for the very
//!   last handle to a device, which waits for the device's work and closes it.
//! - Handles keep their device alive, so they have no lifetime parameter. All are `Send + Sync`.
//! - Every call makes its device current, and then puts back the context that it found.

// The unit tests need the real locks.
#![cfg(not(all(test, model_check)))]

#[cfg(model_check)]
pub extern crate model as acl_sys;

#[macro_use]
mod error;
#[macro_use]
mod spans;
#[macro_use]
mod buffer;

mod allocator;
pub mod binary;
mod deadline;
mod device;
pub mod dlpack;
mod event;
mod future;
mod graph;
pub mod ipc;
#[doc(hidden)]
pub mod kernel;
mod locks;
pub mod nn;
mod notify;
mod pool;
mod process;
pub mod profiler;
mod resource;
mod runtime;
mod sharing;
mod stream;
mod sync;
mod tracking;
mod transfer;
pub mod virtual_memory;

pub use allocator::CacheStats;
pub use ascend_build::Chip;
pub use buffer::{
    CopySource, CopyTarget, DeviceBuffer, DeviceRead, DeviceSlice, DeviceSliceMut, DeviceWrite,
};
pub use buffer::{PinnedBuffer, PinnedSlice, PinnedSliceMut};
pub use bytemuck::{self, Pod};
pub use device::{Cores, Device, LogicalId, MemoryInfo, PhysicalId};
pub use error::{Error, ErrorKind, Result};
pub use event::Event;
pub use future::Completion;
pub use graph::{Graph, TaskGroup};
pub use half::{bf16, f16};
pub use notify::Notify;
pub use runtime::Runtime;
pub use stream::{Stream, StreamBuilder, Use, Work};
pub use transfer::Rect;

/// The raw bindings.
pub use acl_sys as sys;

/// For the crates that are released together with this one. Not a public interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::buffer::{Wrapper, within};
    pub use crate::deadline::{Clock, Launch, Watch, spreads, stop_on_failure};
    pub use crate::device::Anchor;
    pub use crate::error::warn;
    #[cfg(model_check)]
    pub use crate::locks::checked::locks_of;
    pub use crate::locks::lock;
    pub use crate::pool::{Member, Pool};
    pub use crate::process::{check as check_process, check_not_capturing, is_capturing};
    pub use crate::resource::{Kept, Mark, Tracked, keep_stream, leak, strander};
    pub use crate::sharing::{Claims, Gated};
    pub use crate::sync::{Light, LightGuard};
    pub use crate::transfer::bytes_of;
    pub use crate::virtual_memory::reservation::physical_properties;
    pub use ascend_build::SHMEM_MARKS;
    pub use ascend_build::hash::digest;
}

use locks::{lock, try_lock};
