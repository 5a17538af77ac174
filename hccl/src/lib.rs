//! Safe collectives between Huawei Ascend NPUs, over HCCL.
//!
#![cfg_attr(ascend_toolkit, doc = "```")]
#![cfg_attr(not(ascend_toolkit), doc = "```ignore")]
//! let world = hccl::World::from_env()?; // mpirun, torchrun, srun, or a single process
//! let device = world.device()?;
//! let stream = device.stream()?;
//! let comm = hccl::Comm::new(&world, &device)?;
//!
//! let x = stream.upload(&[1.0f32, 2.0, 3.0])?;
//! let mut sum = stream.zeros::<f32>(x.len())?;
//! comm.all_reduce(&x, &mut sum, hccl::Op::Sum, &stream)?;
//! drop(x); // Still in flight, and fine.
//! let ranks = world.size() as f32;
//! assert_eq!(stream.download(&sum)?, [ranks, 2.0 * ranks, 3.0 * ranks]);
//! # Ok::<(), hccl::Error>(())
//! ```
//!
//! [`acl`]'s promise holds here too, with one limit: each rank checks only its own arguments. Ranks that
//! disagree on a collective get wrong data or a timeout.

#[macro_use]
mod status;

mod comm;
mod reduce;
mod start;

pub use acl::{self, Error, ErrorKind, Result};
pub use ascend_world::{self as world, World};
pub use comm::Comm;
pub use reduce::{Op, Reducible};

/// The raw bindings.
pub use hccl_sys as sys;
