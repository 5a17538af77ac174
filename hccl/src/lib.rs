//! Safe collectives between Huawei Ascend NPUs, over HCCL.
//!
#![cfg_attr(ascend_toolkit, doc = "```")]
#![cfg_attr(not(ascend_toolkit), doc = "```no_run")]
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
//! [`Comm`] has the operators, the ways to make one, splitting and symmetric windows. [`Config`] has its options.
//!
//! To write an operator of your own, see [`topology`], [`custom`] for threads and channels, [`kernel`] for kernels that
//! address their peers' memory, and [`endpoint`] for channels without a communicator.
//!
//! [`acl`]'s promise holds here too, with one limit: each rank checks only its own arguments. Ranks that
//! disagree on a collective get wrong data or a timeout. [`Config::check`] finds those, and [`Config::deadline`]
//! bounds the wait for a rank that has died.

#[macro_use]
mod status;

mod bundle;
mod call;
mod check;
mod collectives;
mod comm;
mod config;
pub mod custom;
mod element;
pub mod endpoint;
mod group;
mod issue;
pub mod kernel;
mod meeting;
mod name;
mod parts;
mod reduce;
mod request;
mod root_info;
mod split;
mod start;
pub mod topology;
mod transfers;
mod turn;
mod variable;
mod window;

pub use acl::{self, Error, ErrorKind, Result};
pub use ascend_world::{self as world, RankTable, World};
pub use comm::Comm;
pub use config::{Config, Determinism, Expansion};
pub use element::{Movable, fp8};
pub use group::Group;
pub use parts::Parts;
pub use reduce::{Op, Reducible};
pub use root_info::RootInfo;
pub use transfers::Batch;

/// The raw bindings.
pub use hccl_sys as sys;
