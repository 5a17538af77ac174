//! The safe crates.

use crate::{LEN, Outcome, Run};
use acl::{Device, DeviceBuffer, Result, Stream};
use hccl::custom::CpuTs;
use hccl::{Comm, Config, Op};
use shmem::{Compare, Shmem, World};
use std::hint::black_box;

acl::kernels! {
    mod counted {
        unsafe fn add(x: &[f32], y: &[f32], out: &mut [f32], stream: &Stream);
    }
}

fn buffer(stream: &Stream, len: usize) -> Result<DeviceBuffer<f32>> {
    // SAFETY: nothing reads the memory.
    unsafe { stream.uninit(len) }
}

fn many<T>(count: usize, make: impl FnMut(usize) -> Result<T>) -> Result<Vec<T>> {
    (0..count).map(make).collect()
}

fn comm(device: &Device) -> Result<Comm> {
    // SAFETY: the library never reads through the handle.
    unsafe { Comm::from_raw(device, std::ptr::dangling_mut(), &Config::new()) }
}

pub fn run(case: &str, run: Run) -> Outcome {
    let device = Device::new(0)?;
    match case {
        "copy" | "launch" | "all-reduce" => on_streams(case, run, &many(run.live, |_| device.stream())?),
        "all-reduce-fenced" => on_streams("all-reduce", run, &many(2, |_| device.stream())?),
        "put" | "put-held" => put(case == "put-held", run, &device.stream()?),
        "write" | "write-anew" => write(case == "write-anew", run, &device.stream()?),
        _ => on_buffers(case, run, &device.stream()?),
    }
}

/// The streams take turns on the same buffers.
fn on_streams(case: &str, run: Run, streams: &[Stream]) -> Outcome {
    let new = || buffer(&streams[0], LEN);
    let (x, y, mut out) = (new()?, new()?, new()?);
    match case {
        "copy" => run.repeat(|at| streams[at].copy(&x, &mut out)),
        // SAFETY: no kernel runs.
        "launch" => run.repeat(|at| unsafe { counted::add(&x, &y, &mut out, &streams[at]) }),
        _ => {
            let comm = comm(streams[0].device())?;
            run.repeat(|at| comm.all_reduce(&x, &mut out, Op::Sum, &streams[at]))
        }
    }
}

/// Buffers or slices take turns on one stream.
fn on_buffers(case: &str, run: Run, stream: &Stream) -> Outcome {
    let x = buffer(stream, LEN)?;
    match case {
        "copy-buffers" => {
            let mut all = many(run.live, |_| buffer(stream, LEN))?;
            run.repeat(|at| stream.copy(&x, &mut all[at]))
        }
        "copy-slices" => {
            let mut whole = buffer(stream, LEN * run.live)?;
            let mut all = whole.chunks_mut(LEN)?;
            run.repeat(|at| stream.copy(&x, &mut all[at]))
        }
        "allocate" => {
            let _others = many(run.live, |_| buffer(stream, LEN))?;
            run.repeat(|_| buffer(stream, LEN).map(|buffer| drop(black_box(buffer))))
        }
        "temporary" => run.repeat(|_| stream.duplicate(&x).map(drop)),
        _ => Err(format!("there is no case {case}").into()),
    }
}

/// To each slice of a symmetric buffer in turn, perhaps behind a wait for a signal.
fn put(is_held: bool, run: Run, stream: &Stream) -> Outcome {
    let shmem = Shmem::builder().heap_size(32 << 20).start(&World::single(), stream.device())?;
    let (x, inbox, signals) = (buffer(stream, LEN)?, shmem.zeros::<f32>(LEN * run.live)?, shmem.signals(1)?);
    let targets = many(run.live, |at| inbox.remote(0, at * LEN..(at + 1) * LEN))?;
    if is_held {
        signals.at(0)?.wait(Compare::Eq(1), stream)?;
    }
    run.repeat(|at| shmem.put(&x, &targets[at], stream))
}

/// A batch has a write from every other slice of a buffer, and is submitted after each `live` operations.
fn write(is_anew: bool, run: Run, stream: &Stream) -> Outcome {
    let (comm, whole) = (comm(stream.device())?, buffer(stream, 2 * LEN * run.live)?);
    let (thread, channel) = (comm.thread_on(stream, 0)?, comm.channels::<CpuTs>(&[1], 0)?.remove(0));
    let (parts, target) = (whole.chunks(LEN)?, channel.staging::<f32>()?.slice(..LEN)?);
    let mut batch = comm.task_batch(&thread)?;
    run.repeat(|at| -> Result<()> {
        if batch.len() < run.live {
            batch.write(&thread, &parts[2 * at], target)?;
        }
        if at + 1 == run.live {
            batch.submit()?;
            if is_anew {
                batch = comm.task_batch(&thread)?;
            }
        }
        Ok(())
    })
}
