//! An all-gather over the symmetric heap, in two ways: by a kernel, and from the host with puts and barriers.
//!
//! The kernel is `kernels/shmem_gather.cpp`. It copies by MTE, which reaches only the PEs whose memory is mapped.
//!
//! `cargo ascend run --sim -n 8 -p examples --example shmem_all_gather -- --count 1000`

use clap::{Parser, value_parser};
use shmem::kernel::Ffts;
use shmem::{Engine, Error, ErrorKind, Result, Shmem, Signals, Symmetric, World};
use std::time::Duration;

acl::kernels! {
    mod shmem_kernels {
        /// `all` gets each PE's `mine`, which has `count` elements. `staged` has twice that, and `ready` a signal for
        /// each PE. All PEs are mapped, and launch it with the same `count`, and a `round` that counts up from 1.
        unsafe fn all_gather(mine: &[i32], all: &mut [i32], staged: &Symmetric<i32>, ready: &Signals, ffts: Ffts<'_>,
                             count: u32, round: i32, stream: &Stream);
    }
}

/// Gathers every PE's elements on every PE, with a kernel and from the host, and checks both results
#[derive(Parser)]
struct Options {
    /// Elements (i32) from each PE, at most 2^24
    #[arg(long, value_name = "N", default_value_t = 70_001, value_parser = value_parser!(u32).range(1..=1 << 24))]
    count: u32,
    /// How often to run, with other data each time
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(i32).range(1..))]
    iters: i32,
}

/// Element `index` of a round's result.
fn value(round: i32, index: usize) -> i32 {
    (index as i32).wrapping_mul(1009).wrapping_add(round)
}

fn check(result: &[i32], round: i32, what: String) -> Result<()> {
    (0..result.len()).find(|at| result[*at] != value(round, *at)).map_or(Ok(()), |at| {
        let problem =
            format!("{what}, round {round}: element {at} is {}, not {}", result[at], value(round, at));
        Err(Error::new(ErrorKind::Other, problem))
    })
}

fn main() -> Result<()> {
    if World::is_scheduler() {
        return Ok(()); // msrun starts one process that is no rank.
    }
    let Options { count, iters } = Options::parse();
    let world = World::from_env()?;
    let (me, pes, len) = (world.rank(), world.size(), count as usize);
    let device = world.device()?;
    let stream = device.stream()?;
    let shmem = Shmem::builder()
        .heap_size((pes + 2) * len * size_of::<i32>() + (1 << 20)) // The signals and the padding take little.
        .deadline(Duration::from_secs(60)) // A kernel would wait for ever for a PE that has failed.
        .start(&world, &device)?;
    shmem.require(Engine::Mte)?;
    let own = me * len..(me + 1) * len;
    let upload = |round| stream.upload(&Vec::from_iter(own.clone().map(|index| value(round, index))));

    // The signals are never reset: each round waits for its own number.
    let (staged, ready) = (shmem.zeros(2 * len)?, shmem.signals(pes)?);
    let mut all = stream.zeros(pes * len)?;
    for round in 1..=iters {
        let mine = upload(round)?;
        // SAFETY: the buffers and signals were made for `count`, and were compared across the PEs, which are all mapped.
        unsafe {
            shmem_kernels::all_gather(&mine, &mut all, &staged, &ready, shmem.ffts(), count, round, &stream)
        }?;
        check(&stream.download(&all)?, round, format!("PE {me}, by the kernel"))?;
    }

    let all = shmem.zeros(pes * len)?;
    for round in 1..=iters {
        let mine = upload(round)?;
        shmem.barrier(&stream)?; // Every PE has read the last round's result.
        for pe in 0..pes {
            shmem.put(&mine, &all.remote(pe, own.clone())?, &stream)?;
        }
        shmem.barrier(&stream)?; // Every PE's puts have arrived.
        check(&stream.download(&all)?, round, format!("PE {me}, from the host"))?;
    }

    shmem.finalize()?; // It waits for all PEs, and only those with the right results get here.
    if me == 0 {
        println!(
            "shmem_all_gather: {count} elements from each of {pes} PEs, {iters} times by a kernel and from the host: \
             verified on every rank"
        );
    }
    Ok(())
}
