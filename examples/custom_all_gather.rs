//! An all-gather made from HCCL's primitives, in which each rank writes to all the others at once.
//!
//! A staging buffer is cut into a slot for each rank, and the input into chunks that fit a slot. A rank puts a chunk in
//! its own slot, and a worker for each peer writes it to the same slot there. Then all slots go to the output.
//!
//! On an Atlas A2 the host queues these tasks. On an A3 or a 950 only device code may, and `kernels/all_gather.aicpu` does.
//!
//! `cargo ascend run --sim -n 3 -p examples --example custom_all_gather -- --count 600000 --buffer-mb 1`
//!
//! On a 950, CANN 9.0 needs `HCCL_INDEPENDENT_OP=1`.

use acl::{Chip, DeviceBuffer, Stream};
use clap::Parser;
use hccl::custom::{AiCpuTs, CpuTs, EngineContext, Pack};
use hccl::{Comm, Config, Error, ErrorKind, Result, World};
use std::mem::ManuallyDrop;
use std::time::Duration;

acl::kernels! {
    mod all_gather {
        /// `mesh` is a `struct Mesh`. The input has `count` elements, and the output as many for each rank.
        unsafe fn gather(mesh: &EngineContext<AiCpuTs>, input: &[u32], output: &mut [u32], count: usize, stream: &Stream);
    }
}

/// Gathers all ranks' buffers with an operator of our own, and compares that with HCCL's and with the host
#[derive(Parser)]
struct Options {
    /// Elements (u32) on each rank, from 1 to 2^24
    #[arg(long, value_name = "N", default_value_t = 600_000, value_parser = clap::value_parser!(u32).range(1..=1 << 24))]
    count: u32,
    /// The size of HCCL's buffer in MiB, from 1 to 1024. Larger inputs go in chunks
    #[arg(long, value_name = "MIB", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1024))]
    buffer_mb: u32,
}

type Buffer = DeviceBuffer<u32>;

/// A channel's notifies: "your slot here is free", and "I have filled my slot there".
const FREE: u32 = 0;
const FILLED: u32 = 1;
const NOTIFIES: u32 = 2;
/// A worker's one notify. The main thread has one for each worker.
const START: u32 = 0;
const TIMEOUT: Duration = Duration::from_secs(120);

fn peers(comm: &Comm) -> Vec<usize> {
    (0..comm.size()).filter(|peer| *peer != comm.rank()).collect()
}

/// The elements in a slot. Each starts at a multiple of 128 bytes.
fn slot_len(comm: &Comm) -> Result<usize> {
    Ok(comm.staging::<u32>()?.len() / comm.size() / 32 * 32)
}

/// The operator. It queues filling `output` with all ranks' `input`, in rank order.
///
/// All ranks must have the same length of input, and the same size of staging buffer.
fn all_gather(comm: &Comm, input: &Buffer, output: &mut Buffer, stream: &Stream) -> Result<()> {
    if output.len() != input.len() * comm.size() {
        return Err(Error::new(ErrorKind::InvalidArgument, "the output must hold an input for each rank"));
    }
    match comm.device().chip() {
        _ if comm.size() == 1 => stream.copy(input, output),
        Some(Chip::A2) => from_the_host(comm, input, output, stream),
        _ => in_a_kernel(comm, input, output, stream),
    }
}

fn from_the_host(comm: &Comm, input: &Buffer, output: &mut Buffer, stream: &Stream) -> Result<()> {
    // The first call makes these, and later ones get the same.
    let channels = comm.channels::<CpuTs>(&peers(comm), NOTIFIES)?;
    let workers = comm.threads::<CpuTs>(channels.len(), 1)?;
    let main = &comm.thread_on(stream, workers.len() as u32)?;
    let (staging, slot_len) = (comm.staging::<u32>()?, slot_len(comm)?);

    for start in (0..input.len()).step_by(slot_len) {
        let len = slot_len.min(input.len() - start);
        let slot = |rank: usize| rank * slot_len..rank * slot_len + len;
        let mine = staging.slice(slot(comm.rank()))?;

        let mut batch = comm.task_batch(main)?;
        batch.copy(main, &input.slice(start..start + len)?, mine)?;
        for (worker, channel) in workers.iter().zip(&channels) {
            batch.notify_thread(main, worker, START)?.wait_thread(worker, START, TIMEOUT)?;
            batch.notify_peer(worker, channel, FREE)?.wait_peer(worker, channel, FREE, TIMEOUT)?;
            batch.write(worker, mine, channel.staging()?.slice(slot(comm.rank()))?)?;
            batch.notify_peer(worker, channel, FILLED)?.wait_peer(worker, channel, FILLED, TIMEOUT)?;
        }
        // Only now does the main thread wait, or it would start the workers one at a time.
        for (index, worker) in (0..).zip(&workers) {
            batch.notify_thread(worker, main, index)?.wait_thread(main, index, TIMEOUT)?;
        }
        for rank in 0..comm.size() {
            let at = rank * input.len() + start;
            batch.copy(main, staging.slice(slot(rank))?, &mut output.slice_mut(at..at + len)?)?;
        }
        batch.submit()?;
    }
    Ok(())
}

fn in_a_kernel(comm: &Comm, input: &Buffer, output: &mut Buffer, stream: &Stream) -> Result<()> {
    // The communicator keeps the context, so this is packed once.
    let mesh = comm.engine_context("mesh", || {
        let channels = comm.channels::<AiCpuTs>(&peers(comm), NOTIFIES)?;
        let threads = comm.threads::<AiCpuTs>(1 + channels.len(), channels.len() as u32)?;
        let (staging, slot_len) = (comm.staging::<u32>()?, slot_len(comm)?);
        let my_slot = comm.rank() * slot_len..(comm.rank() + 1) * slot_len;

        let mut pack = Pack::new().thread(&threads[0]).value(comm.size() as u32).staging(staging);
        pack = pack.staging(staging.slice(my_slot.clone())?);
        for (worker, channel) in threads[1..].iter().zip(&channels) {
            pack = pack
                .thread(worker)
                .channel(channel)
                .remote(channel.staging::<u32>()?.slice(my_slot.clone())?);
        }
        Ok(pack)
    })?;
    // SAFETY: those are the fields of `Mesh`, and the output holds an input for each rank. The kernel transfers only
    // between slots, no more than one holds, and its main thread waits for the workers.
    unsafe { all_gather::gather(&mesh, input, output, input.len(), stream) }
}

fn main() -> Result<()> {
    if World::is_scheduler() {
        return Ok(()); // msrun starts one process that is no rank.
    }
    let Options { count, buffer_mb } = Options::parse();
    let world = World::from_env()?;
    let device = world.device()?;
    let (rank, size, count, stream) = (world.rank(), world.size(), count as usize, device.stream()?);
    // A rank that fails leaves its end of the channels to the end of the process, since its peers may still be using it.
    let comm =
        ManuallyDrop::new(Comm::with_config(&world, &device, &Config::new().buffer_size_mb(buffer_mb))?);

    // The ranks' inputs are the parts of 1, 2, 3…
    let all = Vec::from_iter((0..size * count).map(|index| index as u32 + 1));
    let input = stream.upload(&all[rank * count..][..count])?;
    let (mut ours, mut built_in) = (stream.zeros(all.len())?, stream.zeros(all.len())?);
    all_gather(&comm, &input, &mut ours, &stream)?;
    comm.all_gather(&input, &mut built_in, &stream)?;

    let ours = stream.download(&ours)?;
    for (whose, expected) in [("the host's", all), ("HCCL's", stream.download(&built_in)?)] {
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
        println!("custom_all_gather: {count} elements from each of {size} ranks: verified on every rank");
    }
    Ok(())
}
