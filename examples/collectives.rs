//! Every operator of HCCL once, each compared on every rank with what the host computes.
//!
//! What the release, the chip or the topology lacks is skipped, with the reason.
//!
//! `cargo ascend run --sim -n 4 -p examples --example collectives`

use acl::{DeviceBuffer, DeviceRead, Stream};
use clap::Parser;
use hccl::{Comm, Error, ErrorKind, Op, Parts, Result, World};
use std::ops::Range;
use std::time::{Duration, Instant};

/// Runs each collective, and checks its result on every rank
#[derive(Parser)]
struct Options {
    /// Elements (i32) in a rank's share, from 1 to 2^20
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    count: u32,
}

/// Element `index` of a rank's input.
fn value(rank: usize, index: usize) -> i32 {
    ((index * (2 * rank + 101) + rank * 7919 + 1) % 32749) as i32
}

fn values(rank: usize, indices: Range<usize>) -> impl Iterator<Item = i32> {
    indices.map(move |index| value(rank, index))
}

fn wrong(problem: String) -> Error {
    Error::new(ErrorKind::Other, problem)
}

/// One rank's view of the job.
#[derive(Clone, Copy)]
struct Job<'a> {
    world: &'a World,
    comm: &'a Comm,
    stream: &'a Stream,
    rank: usize,
    size: usize,
    root: usize,
    count: usize,
}

impl Job<'_> {
    fn input(self, len: usize) -> Result<DeviceBuffer<i32>> {
        self.stream.upload(&Vec::from_iter(values(self.rank, 0..len)))
    }

    /// Where a rank's elements are, in a buffer that has `count` for each.
    fn share(self, rank: usize) -> Range<usize> {
        rank * self.count..(rank + 1) * self.count
    }

    /// These elements of all ranks' inputs, added up.
    fn sums(self, indices: Range<usize>) -> impl Iterator<Item = i32> {
        indices.map(move |index| (0..self.size).map(|rank| value(rank, index)).sum())
    }

    /// Unequal lengths for the variable-count forms. Some are zero.
    fn traffic(self, from: usize, to: usize) -> usize {
        (3 * from + 2 * to + 1) % 5 * self.count.div_ceil(2)
    }

    /// What this rank gets when each sends it `traffic` elements, from packed parts.
    fn routed(self) -> impl Iterator<Item = i32> {
        (0..self.size).flat_map(move |from| {
            let start = (0..self.rank).map(|to| self.traffic(from, to)).sum();
            values(from, start..start + self.traffic(from, self.rank))
        })
    }

    fn verify(self, result: &impl DeviceRead<i32>, expected: impl Iterator<Item = i32>) -> Result<()> {
        let (result, expected) = (self.stream.download(result)?, Vec::from_iter(expected));
        let mut indices = 0..result.len().max(expected.len());
        indices.find(|index| result.get(*index) != expected.get(*index)).map_or(Ok(()), |index| {
            Err(wrong(format!("element {index} is {:?}, not {:?}", result.get(index), expected.get(index))))
        })
    }
}

fn all_reduce(job @ Job { comm, stream, count, .. }: Job) -> Result<()> {
    let mut sum = stream.zeros(count)?;
    comm.all_reduce(&job.input(count)?, &mut sum, Op::Sum, stream)?;
    job.verify(&sum, job.sums(0..count))
}

fn reduce(job @ Job { comm, stream, rank, size, root, count, .. }: Job) -> Result<()> {
    let mut highest = stream.zeros(count)?; // Every rank passes one, and only the root's has the result.
    comm.reduce(&job.input(count)?, &mut highest, Op::Max, root, stream)?;
    let expected = (0..count).filter_map(|index| (0..size).map(|rank| value(rank, index)).max());
    if rank == root { job.verify(&highest, expected) } else { Ok(()) }
}

fn broadcast(job @ Job { comm, stream, root, count, .. }: Job) -> Result<()> {
    let mut data = job.input(count)?;
    comm.broadcast(&mut data, root, stream)?;
    job.verify(&data, values(root, 0..count))
}

fn all_gather(job @ Job { comm, stream, size, count, .. }: Job) -> Result<()> {
    let mut all = stream.zeros(size * count)?;
    comm.all_gather(&job.input(count)?, &mut all, stream)?;
    job.verify(&all, (0..size).flat_map(|from| values(from, 0..count)))
}

fn reduce_scatter(job @ Job { comm, stream, rank, size, count, .. }: Job) -> Result<()> {
    let mut mine = stream.zeros(count)?;
    comm.reduce_scatter(&job.input(size * count)?, &mut mine, Op::Sum, stream)?;
    job.verify(&mine, job.sums(job.share(rank)))
}

fn scatter(job @ Job { comm, stream, rank, size, root, count, .. }: Job) -> Result<()> {
    let (all, mut mine) = (job.input(if rank == root { size * count } else { 0 })?, stream.zeros(count)?);
    comm.scatter(&all, &mut mine, root, stream)?;
    job.verify(&mine, values(root, job.share(rank)))
}

fn all_to_all(job @ Job { comm, stream, rank, size, count, .. }: Job) -> Result<()> {
    let mut output = stream.zeros(size * count)?;
    comm.all_to_all(&job.input(size * count)?, &mut output, stream)?;
    job.verify(&output, (0..size).flat_map(|from| values(from, job.share(rank))))
}

fn all_to_all_v(job @ Job { comm, stream, rank, size, .. }: Job) -> Result<()> {
    let sent = Parts::packed((0..size).map(|to| job.traffic(rank, to)));
    let received = Parts::packed((0..size).map(|from| job.traffic(from, rank)));
    let mut output = stream.zeros(received.span())?;
    comm.all_to_all_v(&job.input(sent.span())?, &sent, &mut output, &received, stream)?;
    job.verify(&output, job.routed())
}

fn all_to_all_vc(job @ Job { comm, stream, rank, size, .. }: Job) -> Result<()> {
    let counts = Vec::from_iter((0..size * size).map(|cell| job.traffic(cell / size, cell % size)));
    let input = job.input((0..size).map(|to| job.traffic(rank, to)).sum())?;
    let mut output = stream.zeros((0..size).map(|from| job.traffic(from, rank)).sum())?;
    comm.all_to_all_vc(&input, &mut output, &counts, stream)?;
    job.verify(&output, job.routed())
}

fn all_gather_v(job @ Job { comm, stream, rank, size, .. }: Job) -> Result<()> {
    let parts = Parts::packed((0..size).map(|from| job.traffic(from, 0)));
    let mut all = stream.zeros(parts.span())?;
    comm.all_gather_v(&job.input(job.traffic(rank, 0))?, &mut all, &parts, stream)?;
    job.verify(&all, (0..size).flat_map(|from| values(from, 0..job.traffic(from, 0))))
}

fn reduce_scatter_v(job @ Job { comm, stream, rank, size, .. }: Job) -> Result<()> {
    let parts = Parts::packed((0..size).map(|to| job.traffic(0, to)));
    let part = parts.get(rank).expect("each rank has a part");
    let mut mine = stream.zeros(part.len())?;
    comm.reduce_scatter_v(&job.input(parts.span())?, &parts, &mut mine, Op::Sum, stream)?;
    job.verify(&mine, job.sums(part))
}

/// Neighbours swap their inputs. A send lasts until its receive runs, so only one of the two may send first.
fn send_and_recv(job @ Job { comm, stream, rank, size, count, .. }: Job) -> Result<()> {
    let (partner, mine, mut theirs) = (rank ^ 1, job.input(count)?, stream.zeros(count)?);
    if size == 1 {
        return Err(Error::new(ErrorKind::Unsupported, "they need two ranks"));
    } else if partner == size {
        return Ok(()); // The last of an odd number.
    } else if rank < partner {
        comm.send(&mine, partner, stream)?;
        comm.recv(&mut theirs, partner, stream)?;
    } else {
        comm.recv(&mut theirs, partner, stream)?;
        comm.send(&mine, partner, stream)?;
    }
    job.verify(&theirs, values(partner, 0..count))
}

/// A gather to the root, for which HCCL has no operator.
fn batch(job @ Job { comm, stream, rank, size, root, count, .. }: Job) -> Result<()> {
    let mine = job.input(count)?;
    if rank != root {
        return comm.batch().send(&mine, root).submit(stream);
    }
    let mut all = (0..size).map(|_| stream.zeros(count)).collect::<Result<Vec<_>>>()?;
    let mut batch = comm.batch().send(&mine, root);
    for (from, theirs) in all.iter_mut().enumerate() {
        batch = batch.recv(theirs, from);
    }
    batch.submit(stream)?;
    (0..size).try_for_each(|from| job.verify(&all[from], values(from, 0..count)))
}

/// The root comes late, and no rank may get past before it.
fn barrier(Job { world, comm, stream, rank, root, .. }: Job) -> Result<()> {
    const DELAY: Duration = Duration::from_millis(50);
    comm.barrier(stream)?; // Any first call waits for the others, to connect.
    let start = Instant::now();
    world.barrier()?;
    if rank == root {
        std::thread::sleep(DELAY);
    }
    comm.barrier(stream)?;
    stream.synchronize()?; // The barrier holds up only the stream.
    if start.elapsed() < DELAY { Err(wrong(format!("it did not wait for rank {root}"))) } else { Ok(()) }
}

fn group(job @ Job { comm, stream, rank, size, root, count, .. }: Job) -> Result<()> {
    let (next, previous) = ((rank + 1) % size, (rank + size - 1) % size);
    let (mine, mut shared) = (job.input(count)?, job.input(2 * count)?);
    let (mut sum, mut theirs) = (stream.zeros(count)?, stream.zeros(count)?);
    comm.group()
        .all_reduce(&mine, &mut sum, Op::Sum)
        .broadcast(&mut shared, root)
        .send(&mine, next)
        .recv(&mut theirs, previous)
        .submit(stream)?;
    job.verify(&sum, job.sums(0..count))?;
    job.verify(&shared, values(root, 0..2 * count))?;
    job.verify(&theirs, values(previous, 0..count))
}

fn all_reduce_in_place(job @ Job { comm, stream, count, .. }: Job) -> Result<()> {
    let mut data = job.input(count)?;
    comm.all_reduce_in_place(&mut data, Op::Sum, stream)?;
    job.verify(&data, job.sums(0..count))
}

fn reduce_in_place(job @ Job { comm, stream, rank, root, count, .. }: Job) -> Result<()> {
    let mut data = job.input(count)?;
    comm.reduce_in_place(&mut data, Op::Sum, root, stream)?;
    if rank == root { job.verify(&data, job.sums(0..count)) } else { Ok(()) }
}

fn all_gather_in_place(job @ Job { comm, stream, size, count, .. }: Job) -> Result<()> {
    let mut data = job.input(size * count)?;
    comm.all_gather_in_place(&mut data, stream)?;
    job.verify(&data, (0..size).flat_map(|from| values(from, job.share(from))))
}

fn reduce_scatter_in_place(job @ Job { comm, stream, rank, size, count, .. }: Job) -> Result<()> {
    let mut data = job.input(size * count)?;
    comm.reduce_scatter_in_place(&mut data, Op::Sum, stream)?;
    job.verify(&data.slice(job.share(rank))?, job.sums(job.share(rank)))
}

fn scatter_in_place(job @ Job { comm, stream, rank, size, root, count, .. }: Job) -> Result<()> {
    let mut data = job.input(size * count)?;
    comm.scatter_in_place(&mut data, root, stream)?;
    job.verify(&data.slice(job.share(rank))?, values(root, job.share(rank)))
}

/// An all-reduce is captured once, and replayed on new inputs. All ranks replay equally often.
fn graph(job @ Job { comm, stream, count, .. }: Job) -> Result<()> {
    let (mut input, mut sum) = (stream.zeros(count)?, stream.zeros(count)?);
    let graph = stream.capture(|| comm.all_reduce(&input, &mut sum, Op::Sum, stream))?;
    for indices in (0..3).map(|replay| replay * count..(replay + 1) * count) {
        stream.upload_into(&Vec::from_iter(values(job.rank, indices.clone())), &mut input)?;
        graph.replay(stream)?;
        job.verify(&sum, job.sums(indices))?;
    }
    Ok(())
}

/// The even ranks gather among themselves, and so do the odd ones. The key reverses their order.
fn split(job @ Job { comm, stream, rank, size, count, .. }: Job) -> Result<()> {
    let half = comm.split(rank % 2, size - rank)?;
    let mut all = stream.zeros(half.size() * count)?;
    half.all_gather(&job.input(count)?, &mut all, stream)?;
    job.verify(&all, (rank % 2..size).step_by(2).rev().flat_map(|from| values(from, 0..count)))
}

/// An all-gather in memory that the peers address directly.
fn window(job @ Job { comm, stream, rank, size, count, .. }: Job) -> Result<()> {
    let mut window = comm.window(size * count, stream)?;
    stream.copy(&job.input(count)?, &mut window.slice_mut(job.share(rank))?)?;
    comm.all_gather_in_place(&mut window, stream)?;
    job.verify(&window, (0..size).flat_map(|from| values(from, 0..count)))?;
    drop(window);
    comm.free_windows(stream) // Freeing takes all ranks, so a drop cannot do it.
}

macro_rules! named {
    ($($step:ident)*) => { [$((stringify!($step), $step as fn(Job) -> Result<()>)),*] };
}

fn main() -> Result<()> {
    if World::is_scheduler() {
        return Ok(()); // msrun starts one process that is no rank.
    }
    let count = Options::parse().count as usize;
    let world = World::from_env()?;
    let device = world.device()?;
    let (rank, size, stream) = (world.rank(), world.size(), device.stream()?);
    let mut comm = Comm::new(&world, &device)?;

    let steps = named! {
        all_reduce reduce broadcast all_gather reduce_scatter scatter all_to_all
        all_to_all_v all_to_all_vc all_gather_v reduce_scatter_v send_and_recv batch barrier group
        all_reduce_in_place reduce_in_place all_gather_in_place reduce_scatter_in_place scatter_in_place
        graph split window
    };
    let mut skipped = 0;
    for (name, step) in steps {
        let job = Job { world: &world, comm: &comm, stream: &stream, rank, size, root: size - 1, count };
        let lacking = match step(job).and_then(|()| stream.synchronize()) {
            Ok(()) => None,
            Err(error) if error.kind() == ErrorKind::Unsupported => Some(error),
            Err(error) => return Err(Error::new(error.kind(), format!("{name}, on rank {rank}: {error}"))),
        };
        // Only ranks without a wrong result get here.
        let skips = world.all_gather(&[u8::from(lacking.is_some())])?;
        if skips.contains(&0) && skips.contains(&1) {
            let here = lacking.map_or("it ran".into(), |reason| reason.to_string());
            return Err(wrong(format!("{name} is unsupported on only some ranks. On rank {rank}: {here}")));
        }
        match &lacking {
            _ if rank != 0 => {}
            None => println!("{name:24} verified"),
            Some(reason) => println!("{name:24} skipped: {reason}"),
        }
        if lacking.is_some() {
            skipped += 1;
            comm = Comm::new(&world, &device)?; // A refusal by HCCL itself poisons the old one.
        }
    }
    if rank == 0 {
        println!(
            "collectives: {} verified on each of {size} ranks, {skipped} skipped",
            steps.len() - skipped
        );
    }
    Ok(())
}
