//! Each rank fills a buffer with a kernel on one stream, and all-reduces it on another.
//!
//! `cargo ascend run --sim -n 4 -p examples --example all_reduce -- --count 1000`

use clap::Parser;
use hccl::{Comm, Error, ErrorKind, Op, World};

acl::kernels! {
    mod pattern {
        /// `out[i] = i % 1024 + i / 1024 % 7 + offset`. The buffer must have at least `count` elements.
        unsafe fn fill(out: &mut [f32], offset: i32, count: usize, stream: &Stream);
    }
}

/// Fills a buffer with a kernel on each rank, sums it over the ranks, and checks the result
#[derive(Parser)]
struct Options {
    /// Elements (f32) on each rank, at most 2^28
    #[arg(long, value_name = "N", default_value_t = 1 << 20, value_parser = clap::value_parser!(u32).range(..=1 << 28))]
    count: u32,
}

fn main() -> hccl::Result<()> {
    if World::is_scheduler() {
        return Ok(()); // msrun starts one process that is no rank.
    }
    let count = Options::parse().count as usize;
    let world = World::from_env()?;
    let device = world.device()?;
    let (compute, communication) = (device.stream()?, device.stream()?);
    let comm = Comm::new(&world, &device)?;

    let mut mine = compute.zeros(count)?;
    // SAFETY: the buffer has `count` elements.
    unsafe { pattern::fill(&mut mine, world.rank() as i32 + 1, count, &compute) }?;

    // No event is needed: `mine` knows that `compute` writes it, so `communication` waits for that.
    let mut sum = communication.zeros(count)?;
    comm.all_reduce(&mine, &mut sum, Op::Sum, &communication)?;
    drop(mine); // Still in flight, and fine.

    let result = communication.download(&sum)?;
    compute.synchronize()?; // A stream's own wait is the sure way to learn that its kernel failed.

    // Whole numbers below 2^24 add up exactly, in any order.
    let ranks = world.size();
    let expected =
        |index: usize| (ranks * (index % 1024 + index / 1024 % 7) + ranks * (ranks + 1) / 2) as f32;
    if let Some(index) = (0..count).find(|index| result[*index] != expected(*index)) {
        let problem =
            format!("rank {}: element {index} is {}, not {}", world.rank(), result[index], expected(index));
        return Err(Error::new(ErrorKind::Other, problem));
    }
    world.barrier()?; // Only ranks with the right result get here.
    if world.rank() == 0 {
        println!("all_reduce: {count} elements summed over {ranks} ranks: verified on every rank");
    }
    Ok(())
}
