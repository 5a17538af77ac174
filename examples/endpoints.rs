//! Pairs of ranks on Ascend 950s swap a buffer over a channel that belongs to no communicator.
//!
//! Each rank opens an endpoint and registers memory with it. The `World` carries the ports and the descriptions of the
//! memory across, and `kernels/swap.aicpu` moves the data. Ranks whose hosts have a RoCE link also signal over that.
//!
//! `cargo ascend sim --soc 950 --servers 2 --devices 1 -- mpirun -np 2 cargo run -p examples --example endpoints`

use acl::{Device, DeviceBuffer, Stream};
use clap::Parser;
use hccl::custom::{AiCpuTs, Channel, Cpu, Engine, EngineContext, Pack, Thread};
use hccl::endpoint::{Endpoint, Role};
use hccl::topology::Port;
use hccl::{Comm, Error, ErrorKind, Result, World};
use std::mem::ManuallyDrop;
use std::time::Duration;

acl::kernels! {
    mod swap {
        /// `pair` is a `struct Pair`. It sends as much of `outbox` as the peer's inbox holds, and waits until the peer
        /// has filled `inbox`.
        unsafe fn swap_boxes(pair: &EngineContext<AiCpuTs>, outbox: &[u32], inbox: &mut [u32], stream: &Stream);
    }
}

/// Swaps a buffer between pairs of ranks over stand-alone endpoints, and checks the result. It needs Ascend 950s and CANN 9.1
#[derive(Parser)]
struct Options {
    /// Elements (u32) on each rank, from 1 to 2^26
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..=1 << 26))]
    count: u32,
    /// The first of the TCP ports on which the pairs meet, one for each pair
    #[arg(long, value_name = "PORT", default_value_t = 16_700, value_parser = clap::value_parser!(u16).range(1024..=60_000))]
    tcp_port: u16,
}

const TIMEOUT: Duration = Duration::from_secs(120);

/// This rank and its peer. All ranks make each call together.
struct Pair<'a> {
    world: &'a World,
    peer: usize,
    tcp_port: u16,
}

impl Pair<'_> {
    /// Gives the peer's bytes for ours.
    fn trade(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        // A gather takes one length from all.
        let lengths = self.world.all_gather(&[bytes.len()])?;
        let mut padded = bytes.to_vec();
        padded.resize(lengths.iter().copied().fold(0, usize::max), 0);
        Ok(self.world.all_gather(&padded)?[self.peer * padded.len()..][..lengths[self.peer]].to_vec())
    }

    /// A channel with one notify to the peer's endpoint.
    fn connect<E: Engine>(&self, endpoint: &Endpoint) -> Result<Channel<E>> {
        let theirs = Port::from_bytes(&self.trade(&endpoint.port().to_bytes())?)?;
        let role = if self.world.rank() < self.peer { Role::Server } else { Role::Client };
        let channel = endpoint.connect(&theirs, role, self.tcp_port, 1)?.wait(TIMEOUT)?;
        // One end may be ready while the other fails.
        self.world.barrier().map(|()| channel)
    }
}

/// The operator. It gives the peer's `input`, which must be as long as ours.
fn swap(pair: &Pair<'_>, port: &Port, input: &DeviceBuffer<u32>, stream: &Stream) -> Result<Vec<u32>> {
    let endpoint = Endpoint::new(stream.device(), port)?;
    // A channel reaches only memory that was registered before it was made, on this side too.
    let mut outbox = endpoint.register::<u32>("outbox", input.len(), stream)?;
    let inbox = endpoint.register::<u32>("inbox", input.len(), stream)?;
    let description = pair.trade(&inbox.export()?)?;
    // SAFETY: the peer's `export` wrote these bytes, and the peer keeps its inbox until the barrier below.
    let import = unsafe { endpoint.import(&description) }?;
    // A rank that fails leaves these to the end of the process, since its peer may still be using them.
    let mut inbox = ManuallyDrop::new(inbox);
    let channel = ManuallyDrop::new(pair.connect::<AiCpuTs>(&endpoint)?);
    let thread = Thread::new(stream.device(), 0)?;

    let their_inbox = import.over::<u32, _>(&channel)?.slice(..input.len())?;
    let context =
        EngineContext::new(Pack::new().thread(&thread).channel(&channel).remote(their_inbox), stream)?;
    stream.copy(input, &mut outbox.local_mut())?;
    // SAFETY: those are the fields of `Pair`. The outbox is registered, and as long as that part of the peer's inbox.
    unsafe { swap::swap_boxes(&context, &outbox.local(), &mut inbox.local_mut(), stream) }?;

    let received = stream.download(&inbox.local())?;
    pair.world.barrier()?; // A drop does not tell the peer, so both must be done first.
    drop((ManuallyDrop::into_inner(channel), ManuallyDrop::into_inner(inbox)));
    Ok(received)
}

/// The hosts signal each other over their own network cards, with no task on a device.
fn greet(pair: &Pair<'_>, port: &Port, device: &Device) -> Result<()> {
    let channel = pair.connect::<Cpu>(&Endpoint::new(device, port)?)?;
    channel.notify(0)?;
    channel.wait(0, TIMEOUT)?;
    pair.world.barrier()
}

/// This rank's ports that lead to `peer`: the device's, and the host's if there is one. A communicator is the easy way
/// to learn them, and is needed for nothing else.
fn find_ports(world: &World, device: &Device, peer: usize) -> Result<(Port, Option<Port>)> {
    let comm = Comm::new(world, device)?;
    let on_host = match comm.link_for::<Cpu>(peer) {
        Err(error) if error.kind() == ErrorKind::Unsupported => None,
        link => Some(*link?.source()),
    };
    Ok((*comm.link_for::<AiCpuTs>(peer)?.source(), on_host))
}

/// A rank's input.
fn values(rank: usize, count: usize) -> Vec<u32> {
    (0..count).map(|index| (rank * count + index + 1) as u32).collect()
}

fn main() -> Result<()> {
    if World::is_scheduler() {
        return Ok(()); // msrun starts one process that is no rank.
    }
    let Options { count, tcp_port } = Options::parse();
    let world = World::from_env()?;
    let (rank, size, count) = (world.rank(), world.size(), count as usize);
    if !size.is_multiple_of(2) {
        let problem = format!("the ranks work in pairs, so start an even number of them, not {size}");
        return Err(Error::new(ErrorKind::InvalidArgument, problem));
    }
    // The first half pairs with the second, which with two servers is the other one.
    let peer = (rank + size / 2) % size;
    let pair = Pair { world: &world, peer, tcp_port: tcp_port + rank.min(peer) as u16 };
    let device = world.device()?;
    let stream = device.stream()?;
    let (on_device, on_host) = find_ports(&world, &device, peer)?;

    let received = swap(&pair, &on_device, &stream.upload(&values(rank, count))?, &stream)?;
    let expected = values(peer, count);
    if let Some(index) = (0..count).find(|index| received[*index] != expected[*index]) {
        let problem = format!("rank {rank}: element {index} is {}, not {}", received[index], expected[index]);
        return Err(Error::new(ErrorKind::Other, problem));
    }

    // Only ranks with the right result get here. All greet, or none.
    let all_can_greet = !world.all_gather(&[u8::from(on_host.is_some())])?.contains(&0);
    let on_host = on_host.filter(|_| all_can_greet);
    if let Some(port) = &on_host {
        greet(&pair, port, &device)?;
    }
    if rank == 0 {
        let greeted = if all_can_greet { ", and the hosts' notifies over RoCE" } else { "" };
        println!(
            "endpoints: {count} elements swapped by {size} ranks over {}{greeted}: verified on every rank",
            on_device.protocol()
        );
    }
    Ok(())
}
