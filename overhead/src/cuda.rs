//! cudarc on created streams, where it too orders work and keeps memory alive.

use crate::{LEN, Outcome, Run};
use cudarc::driver::{CudaContext, LaunchConfig, PushKernelArg};
use cudarc::nccl::{Comm, Id, ReduceOp};
use std::hint::black_box;
use std::io;

pub fn run(case: &str, run: Run) -> Outcome {
    let context = CudaContext::new(0)?;
    let count = if case == "all-reduce-fenced" { 2 } else { run.live };
    let streams = (0..count).map(|_| context.new_stream()).collect::<Result<Vec<_>, _>>()?;
    // SAFETY: nothing reads the memory.
    let new = || unsafe { streams[0].alloc::<f32>(LEN) };
    let (x, y, mut out) = (new()?, new()?, new()?);
    match case {
        "copy" => run.repeat(|at| streams[at].memcpy_dtod(&x, &mut out)),
        "launch" => {
            let add = context.load_module(cudarc::nvrtc::Ptx::from_src(""))?.load_function("add")?;
            let config = LaunchConfig::for_num_elems(LEN as u32);
            // SAFETY: no kernel runs.
            run.repeat(|at| unsafe {
                streams[at].launch_builder(&add).arg(&x).arg(&y).arg(&mut out).launch(config).map(drop)
            })
        }
        "all-reduce" | "all-reduce-fenced" => {
            let failed = |error| io::Error::other(format!("{error:?}"));
            // Its communicator has one stream.
            let comms = streams.iter().map(|stream| Comm::from_rank(stream.clone(), 0, 2, Id::new()?));
            let comms = comms.collect::<Result<Vec<_>, _>>().map_err(failed)?;
            run.repeat(|at| comms[at].all_reduce(&x, &mut out, &ReduceOp::Sum).map(drop).map_err(failed))
        }
        "allocate" => run.repeat(|_| new().map(|buffer| drop(black_box(buffer)))),
        _ => Err(format!("cudarc has no {case}").into()),
    }
}
