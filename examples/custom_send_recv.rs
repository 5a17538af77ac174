//! A send and a receive made from HCCL's primitives: each rank passes a buffer to the next one in a ring.
//!
//! A peer reaches only a rank's staging buffer, so the data goes through that in chunks. The sender puts a chunk in its
//! outbox and says `READY`. The receiver reads it and says `TAKEN`, which frees the outbox for the next one.
//!
//! On an Atlas A2 the host queues these tasks. On an A3 or a 950 only device code may, and `kernels/send_recv.aicpu` does.
//!
//! `cargo ascend run --sim -n 3 -p examples --example custom_send_recv -- --count 1000000 --buffer-mb 1`
//!
//! On a 950, CANN 9.0 needs `HCCL_INDEPENDENT_OP=1`.

use acl::{Chip, DeviceBuffer, Stream};
use clap::Parser;
use hccl::custom::{AiCpuTs, Channel, CpuTs, Engine, EngineContext, Pack};
use hccl::topology::Protocol;
use hccl::{Comm, Config, Error, ErrorKind, Result, World};
use std::mem::ManuallyDrop;
use std::time::Duration;

acl::kernels! {
    mod send_recv {
        /// `ring` is a `struct Ring`, and both buffers have `count` elements.
        unsafe fn pass_on(ring: &EngineContext<AiCpuTs>, input: &[u32], output: &mut [u32], count: usize, stream: &Stream);
    }
}

/// Passes a buffer around a ring with an operator of our own, and compares that with HCCL's and with the host
#[derive(Parser)]
struct Options {
    /// Elements (u32) on each rank, from 1 to 2^26
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(1..=1 << 26))]
    count: u32,
    /// The size of HCCL's buffer in MiB, from 1 to 1024. Larger inputs go in chunks
    #[arg(long, value_name = "MIB", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1024))]
    buffer_mb: u32,
}

type Buffer = DeviceBuffer<u32>;

/// A channel's notifies.
const READY: u32 = 0;
const TAKEN: u32 = 1;
const NOTIFIES: u32 = 2;
const TIMEOUT: Duration = Duration::from_secs(120);

/// The next rank, and the previous one.
fn neighbours(comm: &Comm) -> [usize; 2] {
    [(comm.rank() + 1) % comm.size(), (comm.rank() + comm.size() - 1) % comm.size()]
}

/// The channels to both, which the first call makes. In a ring of two they are the same.
fn connect<E: Engine>(comm: &Comm) -> Result<[Channel<E>; 2]> {
    let mut peers = neighbours(comm).to_vec();
    peers.dedup();
    let channels = comm.channels(&peers, NOTIFIES)?;
    Ok([channels[0].clone(), channels[peers.len() - 1].clone()])
}

/// The operator. It queues sending `input` to the next rank, and receiving `output` from the previous one.
///
/// All ranks must have the same length of input, and the same size of staging buffer.
fn send_recv(comm: &Comm, input: &Buffer, output: &mut Buffer, stream: &Stream) -> Result<()> {
    if output.len() != input.len() {
        return Err(Error::new(ErrorKind::InvalidArgument, "the output must be as long as the input"));
    }
    match comm.device().chip() {
        _ if comm.size() == 1 => stream.copy(input, output),
        Some(Chip::A2) => from_the_host(comm, input, output, stream),
        _ => in_a_kernel(comm, input, output, stream),
    }
}

fn from_the_host(comm: &Comm, input: &Buffer, output: &mut Buffer, stream: &Stream) -> Result<()> {
    let thread = &comm.thread_on(stream, 0)?;
    let [next, previous] = &connect::<CpuTs>(comm)?;
    // The first half of a staging buffer is the outbox, and the second the inbox.
    let staging = comm.staging::<u32>()?;
    let half = staging.len() / 2;

    for start in (0..input.len()).step_by(half) {
        let len = half.min(input.len() - start);
        let (sent, mut received) = (input.slice(start..start + len)?, output.slice_mut(start..start + len)?);
        let (outbox, inbox) = (staging.slice(..len)?, staging.slice(half..half + len)?);
        let their_outbox = previous.staging()?.slice(..len)?;

        let mut batch = comm.task_batch(thread)?;
        batch.copy(thread, &sent, outbox)?.notify_peer(thread, next, READY)?;
        batch.wait_peer(thread, previous, READY, TIMEOUT)?;
        if previous.protocol() == Protocol::Roce {
            // The network card reaches only the staging buffer.
            batch.read(thread, their_outbox, inbox)?.copy(thread, inbox, &mut received)?;
        } else {
            batch.read(thread, their_outbox, &mut received)?;
        }
        // Every rank says this before it waits to hear it, so the ring cannot deadlock.
        batch.notify_peer(thread, previous, TAKEN)?.wait_peer(thread, next, TAKEN, TIMEOUT)?;
        batch.submit()?;
    }
    Ok(())
}

fn in_a_kernel(comm: &Comm, input: &Buffer, output: &mut Buffer, stream: &Stream) -> Result<()> {
    // The communicator keeps the context, so this is packed once.
    let ring = comm.engine_context("ring", || {
        let thread = &comm.threads::<AiCpuTs>(1, 0)?[0];
        let [next, previous] = &connect::<AiCpuTs>(comm)?;
        let staging = comm.staging::<u8>()?;
        let half = staging.len() / 2;
        Ok(Pack::new()
            .thread(thread)
            .channel(next)
            .channel(previous)
            .staging(staging.slice(..half)?)
            .staging(staging.slice(half..)?)
            .remote(previous.staging::<u8>()?.slice(..half)?))
    })?;
    // SAFETY: those are the fields of `Ring`, and the buffers have one length. The kernel's one thread transfers only
    // between the boxes, and no more than the outbox holds, which is the smallest.
    unsafe { send_recv::pass_on(&ring, input, output, input.len(), stream) }
}

/// A rank's input. No two elements of up to 64 ranks are equal.
fn values(rank: usize, count: usize) -> Vec<u32> {
    (0..count).map(|index| (rank << 26 | index) as u32).collect()
}

fn main() -> Result<()> {
    if World::is_scheduler() {
        return Ok(()); // msrun starts one process that is no rank.
    }
    let Options { count, buffer_mb } = Options::parse();
    let world = World::from_env()?;
    let device = world.device()?;
    let (rank, count, stream) = (world.rank(), count as usize, device.stream()?);
    // A rank that fails leaves its end of the channels to the end of the process, since its peers may still be using it.
    let comm =
        ManuallyDrop::new(Comm::with_config(&world, &device, &Config::new().buffer_size_mb(buffer_mb))?);
    let [next, previous] = neighbours(&comm);

    let input = stream.upload(&values(rank, count))?;
    let (mut ours, mut built_in) = (stream.zeros(count)?, stream.zeros(count)?);
    send_recv(&comm, &input, &mut ours, &stream)?;
    comm.send_recv(&input, next, &mut built_in, previous, &stream)?;

    let ours = stream.download(&ours)?;
    for (whose, expected) in
        [("the host's", values(previous, count)), ("HCCL's", stream.download(&built_in)?)]
    {
        if let Some(index) = ours.iter().zip(&expected).position(|(ours, expected)| ours != expected) {
            let problem = format!(
                "rank {rank}: element {index} is {}, and {whose} is {}",
                ours[index], expected[index]
            );
            return Err(Error::new(ErrorKind::Other, problem));
        }
    }
    world.barrier()?; // Only ranks with the right result get here.
    drop(ManuallyDrop::into_inner(comm));
    if rank == 0 {
        let size = world.size();
        println!("custom_send_recv: {count} elements passed on by {size} ranks: verified on every rank");
    }
    Ok(())
}
