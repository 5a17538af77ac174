//! A kernel hands its transfers to the SDMA engine, and either waits for them or leaves that to another stream.
//!
//! Row `p` of a symmetric table is PE `p`'s. Each vector core puts its slice of this PE's row to every other PE, or gets
//! its slice of their rows. The kernel is `kernels/shmem_sdma.cpp`. It needs two PEs on an A2 or A3 with CANN 9.0, and
//! for `--complete notify` SHMEM 1.3.0.
//!
//! `cargo ascend run --sim -n 4 -p examples --example shmem_sdma -- --type fp32 --op get --complete notify`

use acl::{Pod, Stream};
use clap::{Parser, ValueEnum, value_parser};
use shmem::kernel::{Notifies, Queues};
use shmem::{Engine, Error, ErrorKind, Result, Shmem, Symmetric, World};
use std::any::type_name;
use std::fmt::Display;
use std::time::Duration;

acl::kernels! {
    /// `table` has `count` elements for each PE. SDMA is open and reaches all of them, and there are 1 to 40 `cores`.
    mod shmem_kernels {
        unsafe fn quiet_int(table: &Symmetric<i32>, count: u32, is_put: bool, cores: u32, sdma: Queues<'_>, stream: &Stream);
        unsafe fn quiet_uint8(table: &Symmetric<u8>, count: u32, is_put: bool, cores: u32, sdma: Queues<'_>, stream: &Stream);
        unsafe fn quiet_int64(table: &Symmetric<i64>, count: u32, is_put: bool, cores: u32, sdma: Queues<'_>, stream: &Stream);
        unsafe fn quiet_fp32(table: &Symmetric<f32>, count: u32, is_put: bool, cores: u32, sdma: Queues<'_>, stream: &Stream);

        unsafe fn notify_int(table: &Symmetric<i32>, count: u32, is_put: bool, cores: Notifies<'_>, stream: &Stream);
        unsafe fn notify_uint8(table: &Symmetric<u8>, count: u32, is_put: bool, cores: Notifies<'_>, stream: &Stream);
        unsafe fn notify_int64(table: &Symmetric<i64>, count: u32, is_put: bool, cores: Notifies<'_>, stream: &Stream);
        unsafe fn notify_fp32(table: &Symmetric<f32>, count: u32, is_put: bool, cores: Notifies<'_>, stream: &Stream);
    }
}

/// Exchanges each PE's elements with every other PE by SDMA, and checks the result
#[derive(Parser)]
struct Options {
    /// The elements' type
    #[arg(long = "type", value_name = "TYPE", default_value = "int")]
    element: Type,
    /// Which way the transfers go
    #[arg(long, default_value = "put")]
    op: Op,
    /// What waits for them
    #[arg(long, default_value = "quiet")]
    complete: Complete,
    /// Elements from each PE, at most 2^24. They need not divide among the cores, and may be fewer
    #[arg(long, value_name = "N", default_value_t = 10_007, value_parser = value_parser!(u32).range(1..=1 << 24))]
    count: u32,
    /// Vector cores, at most 40
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=40))]
    cores: u32,
    /// How often to run, with other data each time
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    iters: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Type {
    Int,
    Uint8,
    Int64,
    Fp32,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Op {
    /// Each PE writes its row to the others
    Put,
    /// Each PE reads the others' rows
    Get,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Complete {
    /// Each core waits for its own transfers, before the kernel ends
    Quiet,
    /// The kernel ends at once, and a second stream waits for each core's notify
    Notify,
}

type ByQuiet<T> = unsafe fn(&Symmetric<T>, u32, bool, u32, Queues<'_>, &Stream) -> Result<()>;
type ByNotify<T> = unsafe fn(&Symmetric<T>, u32, bool, Notifies<'_>, &Stream) -> Result<()>;

/// `from_bits` makes an element of a number that looks random.
fn run<T: Pod + PartialEq + Display>(
    &Options { op, complete, count, cores, iters, .. }: &Options,
    by_quiet: ByQuiet<T>,
    by_notify: ByNotify<T>,
    from_bits: fn(u64) -> T,
) -> Result<()> {
    let world = World::from_env()?;
    let (me, pes, len) = (world.rank(), world.size(), count as usize);
    let device = world.device()?;
    let (stream, waiter) = (device.stream()?, device.stream()?);
    let shmem = Shmem::builder()
        .engine(Engine::Sdma)
        .heap_size(pes * len * size_of::<T>())
        .deadline(Duration::from_secs(60)) // A barrier would wait for ever for a PE that has failed.
        .start(&world, &device)?;
    shmem.require(Engine::Sdma)?;
    let mut table = shmem.zeros(pes * len)?;
    let own = me * len..(me + 1) * len;

    for round in 1..=u64::from(iters) {
        let value =
            |index: usize| from_bits((round + index as u64 * 1009).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let expected = Vec::from_iter((0..pes * len).map(value));
        stream.upload_into(&expected[own.clone()], &mut table.slice_mut(own.clone())?)?;
        shmem.barrier(&stream)?; // Every PE has read the last result, and has its new row.

        let done = match complete {
            Complete::Quiet => {
                // SAFETY: the table was made for `count`, SDMA was checked above, and the options limit the cores.
                unsafe { by_quiet(&table, count, op == Op::Put, cores, shmem.queues(), &stream) }?;
                &stream
            }
            Complete::Notify => {
                let notifies = shmem.notifies(cores as usize, &waiter)?;
                // SAFETY: as above, and each of that many cores records once, with or without data.
                unsafe { by_notify(&table, count, op == Op::Put, notifies, &stream) }?;
                &waiter // `stream` is free for other work while the data moves.
            }
        };
        shmem.barrier(done)?; // This PE's transfers are complete before it, and so all PEs' after it.

        let result = done.download(&table)?;
        if let Some(at) = (0..pes * len).find(|at| result[*at] != expected[*at]) {
            let problem =
                format!("PE {me}, round {round}: element {at} is {}, not {}", result[at], expected[at]);
            return Err(Error::new(ErrorKind::Other, problem));
        }
    }

    shmem.finalize()?; // It waits for all PEs, and only those with the right results get here.
    if me == 0 {
        println!(
            "shmem_sdma: {count} {} from each of {pes} PEs on {cores} cores, by {op:?} and {complete:?}: verified on \
             every rank",
            type_name::<T>()
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    use shmem_kernels::*;
    if World::is_scheduler() {
        return Ok(()); // msrun starts one process that is no rank.
    }
    let options = Options::parse();
    match options.element {
        Type::Int => run(&options, quiet_int, notify_int, |bits| (bits >> 32) as i32),
        Type::Uint8 => run(&options, quiet_uint8, notify_uint8, |bits| (bits >> 56) as u8),
        Type::Int64 => run(&options, quiet_int64, notify_int64, |bits| bits as i64),
        Type::Fp32 => run(&options, quiet_fp32, notify_fp32, |bits| (bits >> 40) as f32 / 256.0),
    }
}
