//! Kernels that call SHMEM themselves, built with `ascend_build::Recipe::Shmem`.
//!
//! ```ignore
//! use shmem::kernel::Ffts;
//! use shmem::{Signals, Symmetric};
//!
//! acl::kernels! {
//!     mod ring {
//!         // extern "C" int shift(const float *, float *, int32_t *, uint64_t, uint32_t, aclrtStream);
//!         unsafe fn shift(x: &[f32], inbox: &Symmetric<f32>, signals: &Signals, ffts: Ffts<'_>, len: u32, stream: &Stream);
//!     }
//! }
//!
//! // SAFETY: `x` and `inbox` have 1024 elements, and the kernel uses one signal.
//! unsafe { ring::shift(&x, &inbox, &signals, shmem.ffts(), 1024, &stream) }?;
//! ```
//!
//! | in [`acl::kernels!`] | in C++ | |
//! |---|---|---|
//! | `&Symmetric<T>` | `T *`, `GM_ADDR` or `void *` | The kernel may read and write it on every PE. `T` is a number |
//! | [`Bytes<'_>`](Bytes) | `GM_ADDR` or `void *` | The same for any `T` |
//! | `&Signals` | `int32_t *`, `GM_ADDR` or `void *` | Signal `i` is at `signals + 16 * i` |
//! | [`Ffts<'_>`](Ffts) | `uint64_t` | For `util_set_ffts_config`, before `SyncAll` or any barrier |
//! | `&Team` | `int32_t` | For `aclshmem_barrier` and the team queries |
//! | [`Queues<'_>`](Queues) | `uint32_t` | Lets it use the engine beside MTE, whose `ACLSHMEM_DATA_OP_*` this is |
//! | [`Notifies<'_>`](Notifies) | `uint64_t` | The same for SDMA, and how many cores must call `aclshmemx_sdma_notify_record` |
//!
//! # What the caller of such a launcher vouches for
//!
//! - A kernel that calls SHMEM takes at least one of these, which keeps the library up while it runs.
//! - On other PEs it touches only the `&Symmetric` and `&Signals` that it is given, within their bounds, and only by an
//!   engine that [reaches](crate::Shmem::require) them. A symmetric buffer that is passed as a slice is this PE's alone.
//! - To join a barrier it takes `Ffts`, and for any team but that of all PEs also the `&Team`.
//! - To use SDMA, RoCE or UDMA it takes `Queues` or `Notifies`. The calls that name no engine, such as `aclshmem_putmem`, may use
//!   the one that is open, as signals over RoCE do. UDMA does not reach the kernel's own PE.
//! - Its transfers are complete when it ends, unless it takes `Notifies`. For SDMA each core that posted calls
//!   `aclshmemx_sdma_quiet`. The vendor does not check a queue for room, and gives up a long quiet in silence, so this crate
//!   itself posts at most 64 MiB before one.
//! - On SHMEM 1.0.1 it uses at most 40 cores for SDMA in place of 48, and calls `aclshmemi_sdma_quiet` after each transfer. That is
//!   the release that does not define `ACLSHMEM_GLOBAL_VECTOR`.
//!
//! Such a kernel may wait for other PEs, and for kernels and signals on other streams: those are not ordered with each other
//! by their `&Signals`, nor outside a capture by their `&Symmetric`. All other work on that memory is ordered with them, and so are
//! their slices. [`Builder::deadline`](crate::Builder::deadline) bounds each launch. An error from the launcher makes SHMEM
//! unusable, since the other PEs are then one kernel ahead. A launch can be captured, but not in a task group.

mod notifies;

pub use notifies::Notifies;

use crate::heap::Block;
use crate::session::Session;
use crate::{Engine, Result, Shmem, Signals, Symmetric, Team};
use acl::__private::Launch;
use acl::kernel::{Argument, Lent, Name, Owner, Parameter, Queue};
use acl::{Stream, Use, bf16, f16};
use std::fmt;

/// The address that a kernel's cores meet by, from [`Shmem::ffts`]. Launches that take it run in the order of their calls,
/// with the barriers of all PEs.
#[derive(Clone, Copy, Debug)]
pub struct Ffts<'a>(&'a Shmem);

/// The queues of the engine beside MTE, from [`Shmem::queues`]. Each core has one, so launches that take them run in the order of
/// their calls, with the host's transfers by that engine. Such a kernel must not wait for one that is queued after it.
#[derive(Clone, Copy, Debug)]
pub struct Queues<'a>(&'a Shmem);

impl Shmem {
    /// The queues of the open [engine](Self::engine), as an argument of a [kernel](crate::kernel).
    pub fn queues(&self) -> Queues<'_> {
        Queues(self)
    }

    /// The FFTS address, as an argument of a [kernel](crate::kernel).
    #[doc(alias = "util_get_ffts_config")]
    pub fn ffts(&self) -> Ffts<'_> {
        Ffts(self)
    }
}

impl Ffts<'_> {
    /// What the launcher gets. It is 0 on an Ascend 950, which needs none.
    pub fn address(self) -> u64 {
        self.0.session.ffts
    }
}

impl Owner for Session {
    unsafe fn launch<'a>(
        &'a self,
        name: &'static str,
        stream: &Stream,
        uses: Vec<Use<'a>>,
        queue: Queue<'_>,
    ) -> Result<()> {
        self.check_stream(stream)?;
        // SAFETY: the caller's conditions.
        unsafe { self.queue_kernel(name, stream, &uses, queue) }
    }
}

impl Session {
    /// # Safety
    ///
    /// As for [`Owner::launch`]. The stream has been checked.
    #[inline]
    unsafe fn queue_kernel(
        &self,
        name: &'static str,
        stream: &Stream,
        uses: &[Use<'_>],
        queue: Queue<'_>,
    ) -> Result<()> {
        let launch = |launch: Launch<'_>| {
            if self.shape.engine != Engine::Mte {
                launch.spreads();
            }
            queue(launch.raw).map_err(|error| self.label(error))
        };
        // SAFETY: the caller's conditions.
        unsafe { self.watch.queue(stream, uses, name, launch) }
    }
}

/// A symmetric buffer of any type, from [`Symmetric::as_bytes`], for a launcher that takes bytes.
#[derive(Clone, Copy)]
pub struct Bytes<'a>(&'a Block, &'a Session);

impl<T> Symmetric<T> {
    /// All of it as an untyped argument of a [kernel](crate::kernel).
    pub fn as_bytes(&self) -> Bytes<'_> {
        Bytes(&self.block, &self.session)
    }
}

impl fmt::Debug for Bytes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Bytes").field(&self.0.at(0)).finish()
    }
}

// SAFETY: the use is of the block at that address.
unsafe impl Argument for Bytes<'_> {
    const PARAMETER: Parameter = Parameter::Write("u8");

    fn lend(&self) -> Lent<'_> {
        lend(*self)
    }
}

fn lend(Bytes(block, session): Bytes<'_>) -> Lent<'_> {
    Lent::new(block.at(0), Some(block.member.joint()), session)
}

macro_rules! buffers {
    ($($ty:ty),*) => {$(
        // SAFETY: the use is of the block at that address.
        unsafe impl Argument for &Symmetric<$ty> {
            const PARAMETER: Parameter = Parameter::Write(<Name<$ty>>::NAME);

            fn lend(&self) -> Lent<'_> {
                lend(self.as_bytes())
            }
        }
    )*};
}

buffers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, f16, bf16, f32, f64);

// SAFETY: the use is of the block at that address.
unsafe impl Argument for &Signals {
    const PARAMETER: Parameter = Parameter::Write("i32");

    fn lend(&self) -> Lent<'_> {
        Lent { used: Some(self.updating()), ..lend(self.lines.as_bytes()) }
    }
}

// SAFETY: the address is the runtime's, and lasts as long as the context.
unsafe impl Argument for Ffts<'_> {
    const PARAMETER: Parameter = Parameter::Scalar("u64");

    fn lend(&self) -> Lent<'_> {
        let session = &*self.0.session;
        Lent::number(self.address(), session.barrier_of(session.everyone()), session)
    }
}

// SAFETY: the handle lasts until the finalize, which waits for the use.
unsafe impl Argument for &Team {
    const PARAMETER: Parameter = Parameter::Scalar("i32");

    fn lend(&self) -> Lent<'_> {
        Lent::number(self.group.index as u64, self.session.barrier_of(self.group), &*self.session)
    }
}

// SAFETY: it is a number.
unsafe impl Argument for Queues<'_> {
    const PARAMETER: Parameter = Parameter::Scalar("u32");

    fn lend(&self) -> Lent<'_> {
        let session = &*self.0.session;
        Lent::number(self.0.engine().bit().into(), session.engine_queues(), session)
    }
}
