//! Your own communication operator, from threads, channels and copies: the vendor's HCOMM interface.
//!
//! A [`Thread`] is a queue of tasks on the device, and a [`Channel`] is one end of a connection to a peer. Both have
//! numbered notifies, each a flag that a wait clears. Every rank has a [`Staging`] buffer, which its peers see as
//! [`Remote`] memory. A [`TaskBatch`] lists copies, reductions, transfers and notifies, and queues them as one
//! operation on a stream.
//!
#![cfg_attr(ascend_toolkit, doc = "```")]
#![cfg_attr(not(ascend_toolkit), doc = "```no_run")]
//! use hccl::custom::CpuTs;
//! use std::time::Duration;
//!
//! /// Rank 0 sends `x` to rank 1, which receives into it.
//! fn pass(comm: &hccl::Comm, x: &mut acl::DeviceBuffer<f32>, stream: &acl::Stream) -> hccl::Result<()> {
//!     let (ready, taken, limit) = (0, 1, Duration::from_secs(60));
//!     let thread = comm.thread_on(stream, 0)?;
//!     let channel = &comm.channels::<CpuTs>(&[1 - comm.rank()], 2)?[0];
//!     let (mut batch, len) = (comm.task_batch(&thread)?, x.len());
//!     if comm.rank() == 0 {
//!         batch.copy(&thread, &*x, comm.staging()?.slice(..len)?)?;
//!         batch.notify_peer(&thread, channel, ready)?.wait_peer(&thread, channel, taken, limit)?;
//!     } else {
//!         batch.wait_peer(&thread, channel, ready, limit)?;
//!         // Between servers, RoCE reads only into the staging buffer.
//!         batch.read(&thread, channel.staging()?.slice(..len)?, x)?.notify_peer(&thread, channel, taken)?;
//!     }
//!     batch.submit()
//! }
//!
//! let devices = [acl::Device::new(0)?, acl::Device::new(1)?];
//! # if devices[0].chip() != Some(acl::Chip::A2) { return Ok(()) }
//! let ranks = hccl::Comm::for_devices(&devices, &hccl::Config::new())?.into_iter().map(|comm| {
//!     std::thread::spawn(move || {
//!         let stream = comm.device().stream()?;
//!         let mut x = stream.filled(3, 7.0 + comm.rank() as f32)?;
//!         pass(&comm, &mut x, &stream)?;
//!         stream.download(&x)
//!     })
//! });
//! for thread in ranks.collect::<Vec<_>>() {
//!     assert_eq!(thread.join().unwrap()?, [7.0; 3]);
//! }
//! # Ok::<(), hccl::Error>(())
//! ```
//!
//! # Engines
//!
//! The [`Engine`] says who queues the tasks, and is part of each type.
//!
//! | engine | who queues | moves data between ranks on |
//! |---|---|---|
//! | [`CpuTs`] | your program, with a [`TaskBatch`] | Atlas A2 |
//! | [`AiCpuTs`] | your C++ kernel on the AI CPU, which gets a [`Pack`] of handles | all chips |
//! | [`Aiv`] | no one: your vector kernel copies by itself. [`kernel`](crate::kernel) is the easy way | an Ascend 950, and from CANN 9.2 on all |
//! | [`Cpu`] | your program, on the host's own network card | none. On an Ascend 950 it has notifies |
//!
//! # What is checked
//!
//! Each task stays within its buffers, on this rank and on the peer. Buffers are ordered with other streams and kept
//! alive as for any operation, and a batch is ordered with the communicator's built-in operators.
//!
//! The protocol between threads and ranks is yours. Two tasks that no notify orders may run at once.
//! Touching a peer's staging buffer at the wrong time gives wrong data, in a
//! built-in operator too, and so does a notify that no wait clears. Neither can reach any other memory. Dropping a
//! communicator tells no peer, so end with a step that all ranks wait for.

mod batch;
mod channel;
mod connect;
mod context;
mod dispatcher;
mod engine;
mod kin;
mod memory;
mod pack;
mod registered;
mod resources;
mod task;
mod thread;

pub use batch::TaskBatch;
pub use channel::Channel;
pub use context::EngineContext;
pub use engine::{AiCpuTs, Aiv, Cpu, CpuTs, Engine, HasThreads, InKernel};
pub use memory::{Remote, Source, Staging, Target};
pub use pack::Pack;
pub use thread::Thread;

pub(crate) use channel::{End, check_notifies};
pub(crate) use engine::Kind;
pub(crate) use kin::Kin;
pub(crate) use memory::Extent;
pub(crate) use registered::{allocate, vendor_tag, zeroed_buffer};
pub(crate) use resources::{Home, Remains, Resources, did_nothing};
