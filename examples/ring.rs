//! Sends and receives around a ring: a token that visits every rank, and an all-reduce made by hand.
//!
//! HCCL buffers nothing, so a send lasts until its receive runs. If every rank sent first, all would wait for ever.
//! `in_turns` and `at_once` are the two ways around that.
//!
//! `cargo ascend run --sim -n 3 -p examples --example ring -- --count 1000`

use acl::{DeviceBuffer, DeviceSlice, Stream, nn};
use clap::Parser;
use hccl::{Comm, Error, ErrorKind, Result, World};

/// Passes a token around a ring of ranks, sums a buffer around it in two ways, and checks the results
#[derive(Parser)]
struct Options {
    /// Elements (i32) on each rank, from 1 to 2^26
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=1 << 26))]
    count: u32,
}

/// The next rank, and the previous one.
fn neighbours(comm: &Comm) -> (usize, usize) {
    ((comm.rank() + 1) % comm.size(), (comm.rank() + comm.size() - 1) % comm.size())
}

/// Rank 0 starts the token off and gets it back. On the way, each rank adds its `stamp`.
fn pass_token(comm: &Comm, stamp: &DeviceBuffer<i32>, stream: &Stream) -> Result<DeviceBuffer<i32>> {
    let ((next, previous), mut token) = (neighbours(comm), stream.zeros(stamp.len())?);
    if comm.rank() > 0 {
        comm.recv(&mut token, previous, stream)?;
    }
    nn::add_in_place(&mut token, stamp, 1, stream)?;
    // A plain send cannot go to the rank itself.
    if comm.size() > 1 {
        comm.send(&token, next, stream)?;
        if comm.rank() == 0 {
            comm.recv(&mut token, previous, stream)?;
        }
    }
    Ok(token)
}

/// Sends to the next rank, and receives from the previous one.
type Shift = fn(&Comm, &DeviceSlice<i32>, &mut DeviceBuffer<i32>, &Stream) -> Result<()>;

/// Even ranks send first, and odd ones receive first. In a ring of odd size the last rank and rank 0 both send
/// first. That is no cycle: the last one waits only until rank 1 has taken rank 0's message.
fn in_turns(
    comm: &Comm,
    sent: &DeviceSlice<i32>,
    got: &mut DeviceBuffer<i32>,
    stream: &Stream,
) -> Result<()> {
    let (next, previous) = neighbours(comm);
    if comm.rank().is_multiple_of(2) {
        comm.send(sent, next, stream)?;
        comm.recv(got, previous, stream)
    } else {
        comm.recv(got, previous, stream)?;
        comm.send(sent, next, stream)
    }
}

/// One operator does both, so there is no order to get wrong.
fn at_once(comm: &Comm, sent: &DeviceSlice<i32>, got: &mut DeviceBuffer<i32>, stream: &Stream) -> Result<()> {
    let (next, previous) = neighbours(comm);
    comm.send_recv(sent, next, got, previous, stream)
}

/// Sums `data` over the ranks, as [`Comm::all_reduce_in_place`] would. It is cut into a chunk for each rank. A chunk
/// goes round once to collect the sum, and once more to hand it out.
fn all_reduce(comm: &Comm, data: &mut DeviceBuffer<i32>, shift: Shift, stream: &Stream) -> Result<()> {
    let (size, len) = (comm.size(), data.len());
    let chunk = |step: usize| {
        let index = (comm.rank() + 2 * size - step) % size;
        index * len / size..(index + 1) * len / size
    };
    for step in 0..2 * (size - 1) {
        // What arrives in one step is sent on in the next.
        let (leaving, arriving) = (chunk(step), chunk(step + 1));
        let mut got = stream.zeros(arriving.len())?;
        shift(comm, &data.slice(leaving)?, &mut got, stream)?;
        if step < size - 1 {
            // An operator's output slice must be aligned, but a view can be narrowed to any part.
            let mut sum = data.view_mut(&[len])?.narrow(0, arriving.start, arriving.len())?;
            nn::add_in_place(&mut sum, &got, 1, stream)?;
        } else {
            stream.copy(&got, &mut data.slice_mut(arriving)?)?;
        }
    }
    Ok(())
}

/// Element `index` of a rank's input.
fn value(rank: usize, index: usize) -> i32 {
    ((index * (2 * rank + 101) + rank * 7919 + 1) % 32749) as i32
}

fn main() -> Result<()> {
    if World::is_scheduler() {
        return Ok(()); // msrun starts one process that is no rank.
    }
    let count = Options::parse().count as usize;
    let world = World::from_env()?;
    let device = world.device()?;
    let (rank, size, stream) = (world.rank(), world.size(), device.stream()?);
    let comm = Comm::new(&world, &device)?;
    let mine = Vec::from_iter((0..count).map(|index| value(rank, index)));

    // Whether `result` is the sum of the first `ranks` ranks' inputs.
    let verify = |name: &str, result: &DeviceBuffer<i32>, ranks: usize| {
        let expected = |index| (0..ranks).map(|rank| value(rank, index)).sum::<i32>();
        let result = stream.download(result)?;
        (0..count).find(|index| result[*index] != expected(*index)).map_or(Ok(()), |index| {
            let problem = format!("element {index} is {}, not {}", result[index], expected(index));
            Err(Error::new(ErrorKind::Other, format!("{name}, on rank {rank}: {problem}")))
        })
    };

    let token = pass_token(&comm, &stream.upload(&mine)?, &stream)?;
    verify("the token", &token, if rank == 0 { size } else { rank + 1 })?;

    for (name, shift) in [("send and recv", in_turns as Shift), ("send_recv", at_once)] {
        let mut data = stream.upload(&mine)?;
        all_reduce(&comm, &mut data, shift, &stream)?;
        verify(name, &data, size)?;
    }

    world.barrier()?; // Only ranks with the right results get here.
    if rank == 0 {
        println!(
            "ring: a token and two all-reduces of {count} elements around {size} ranks: verified on every rank"
        );
    }
    Ok(())
}
