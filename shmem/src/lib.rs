//! The symmetric heap of Huawei Ascend NPUs, over SHMEM: each process (PE) reads and writes the others' device memory.
//!
#![cfg_attr(ascend_toolkit, doc = "```")]
#![cfg_attr(not(ascend_toolkit), doc = "```no_run")]
//! use shmem::{Compare, Shmem, Update, World};
//!
//! let world = World::from_env()?; // mpirun, torchrun, srun, or a single process
//! let device = world.device()?;
//! let stream = device.stream()?;
//! let shmem = Shmem::new(&world, &device)?;
//! let (me, size) = (shmem.rank(), shmem.size());
//!
//! let inbox = shmem.zeros::<u32>(3)?; // On every PE.
//! let arrived = shmem.signals(1)?;
//! let x = stream.upload(&[me as u32; 3])?;
//! shmem.put_signal(&x, &inbox.remote((me + 1) % size, ..)?, arrived.at(0)?, Update::Set(1), &stream)?;
//! drop(x); // Still in flight, and fine.
//! arrived.at(0)?.wait(Compare::Eq(1), &stream)?;
//! assert_eq!(stream.download(&inbox)?, [((me + size - 1) % size) as u32; 3]);
//! shmem.finalize()?;
//! # Ok::<(), shmem::Error>(())
//! ```
//!
//! [`Shmem`] has the transfers and the barrier, and [`Builder`] its options. See [`Symmetric`] for buffers, [`Signals`],
//! [`Team`], and [`kernel`] for kernels that call SHMEM themselves.
//!
//! [`acl`]'s promise holds for all that one PE queues: each call is checked, runs in its stream's order, is ordered with
//! other streams by the memory that it uses, and keeps that alive. Ordering it with what *other PEs* do to the same bytes is
//! up to you, by signals and barriers. A mistake there gives wrong values or a wait without end, and nothing worse: the host
//! never holds a reference into the heap. [`Builder::deadline`] bounds the waits.

#[macro_use]
mod status;

mod address;
mod agree;
mod builder;
mod handle;
mod heap;
pub mod kernel;
mod log;
mod release;
mod routes;
mod session;
mod signals;
mod start;
mod strided;
mod symmetric;
mod team;
mod transfer;

pub use acl::{self, Error, ErrorKind, Result};
pub use ascend_world::{self as world, World};
pub use builder::{Builder, Engine};
pub use handle::Shmem;
pub use log::LogLevel;
pub use release::Release;
pub use signals::{Compare, Signal, Signals, Update};
pub use symmetric::{Remote, Symmetric};
pub use team::Team;

/// The raw bindings.
pub use shmem_sys as sys;
