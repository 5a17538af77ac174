//! Who this process is in its job, which NPU is its own, and collectives between the hosts' processes.
//!
//! ```
//! let world = ascend_world::World::from_env()?; // under any launcher, or a single process
//! let ranks = world.all_gather(&[world.rank()])?;
//! assert_eq!(ranks, Vec::from_iter(0..world.size()));
//! # Ok::<(), ascend_world::Error>(())
//! ```
//!
//! It knows torchrun, msrun, Open MPI, MPICH, Intel MPI, `srun`, and scripts that set `RANK_ID` with `RANK_SIZE`
//! or a [`RankTable`]. Under msrun, ask [`World::is_scheduler`] first.
//!
//! # How ranks meet
//!
//! The first row that fits applies.
//!
//! | job | meets |
//! |---|---|
//! | under an MPI launcher, with the `mpi` feature | through MPI |
//! | with an address from [`Builder::address`] or `ASCEND_WORLD_ADDR` | by TCP, at rank 0 |
//! | on one host, or from a script with no table | at a Unix socket that only this job and user can join; no port is opened |
//! | with a rank table, or under torchrun, msrun or `srun` | by TCP, at rank 0's host, on a port in 20000–28999 that follows from the job's id |
//! | otherwise | nowhere: it is told so at once |
//!
//! A job that a [rank table](World::rank_table) defines meets only at its first collective. Ranks have 120 s to
//! meet, or what [`Builder::timeout`] or `ASCEND_WORLD_TIMEOUT` (in seconds) gives. The TCP connection turns other
//! jobs away, but is neither authenticated nor encrypted. `ASCEND_WORLD_JOB` names a job that its launcher does not.

mod builder;
mod cards;
mod channel;
#[cfg(fuzz_harness)]
#[path = "../../fuzz/harness/lib.rs"]
pub mod harness;
mod launcher;
#[cfg(feature = "mpi")]
mod over_mpi;
pub mod rank_table;
mod star;
mod transport;
mod world;

pub use acl::{Error, ErrorKind, Result};
pub use builder::Builder;
#[cfg(feature = "mpi")]
pub use mpi;
pub use rank_table::RankTable;
pub use transport::Transport;
pub use world::World;

/// The largest job, which is also HCCL's.
const MOST_RANKS: usize = 65536;
/// The most that one collective moves, summed over the ranks that send.
const MOST_BYTES: usize = 1 << 30;
