//! Kernels that read and write their peers' memory themselves, as PTO's do.
//!
//! A [`Context`] gives each rank a window of device memory, and a table of where the peers' windows are on this device.
//! [`Shared`] buffers and a [`SignalMatrix`] are carved from it, at the same offsets on all ranks.
//!
//! ```ignore
//! use hccl::kernel::{Context, Shared, Zeroed};
//!
//! acl::kernels! {
//!     mod ring {
//!         // extern "C" int shift(const CommDeviceContext *, const float *, float *, int32_t *, uint32_t, aclrtStream);
//!         unsafe fn shift(context: &Context, x: &[f32], inbox: &Shared<f32>, signals: Zeroed<'_>, len: u32, stream: &Stream);
//!     }
//! }
//!
//! let context = Context::new(&comm, 1 << 20, &stream)?;
//! let inbox = context.buffer::<f32>(1024, &stream)?;
//! let mut signals = context.signals(1, 1, &stream)?;
//! for _ in 0..steps {
//!     let zeroed = signals.reset(&stream)?; // A launch takes this, so the next one needs another reset.
//!     // SAFETY: `x` and `inbox` have 1024 elements.
//!     unsafe { ring::shift(&context, &x, &inbox, zeroed, 1024, &stream) }?;
//!     stream.copy(&inbox.local(), &mut x)?;
//! }
//! ```
//!
//! | in [`acl::kernels!`] | in C++, with `ascend_rs/comm_context.h` |
//! |---|---|
//! | `&Context` | `const CommDeviceContext *` |
//! | `&Shared<T>` | `T *`, `GM_ADDR` or `void *`, even if the kernel only reads |
//! | `Zeroed<'_>`, `Raiser<'_>` | `int32_t *`, `GM_ADDR` or `void *` |
//!
//! # What the caller of such a launcher vouches for
//!
//! - The kernel stays within the buffers and the matrix that it is given, here and in the peers' windows. The ranks pass the
//!   same buffers to kernels that work together.
//! - Its signals are all in the matrix, and one that is given a [`Raiser`] waits for none.
//! - A peer that is a thread of this process keeps its context until the kernel is done. One in another process that dies, or
//!   drops its context early, at worst makes the kernel fault or wait.
//!
//! The kernel may wait for other ranks, and for kernels on other streams: launches are not ordered with each other by what they
//! take of a window. All other work on it is ordered with them, and so are their ordinary buffers.
//!
//! A wait in a kernel spins for ever. The communicator's [deadline](crate::Config::deadline) bounds each such launch.
//! None can be captured in a graph, whose replay would meet stale signals.

mod context;
mod shared;
mod signals;
mod windows;

pub use context::Context;
pub use shared::Shared;
pub use signals::{Raiser, SignalMatrix, Zeroed};
