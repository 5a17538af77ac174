//! An MLP, `silu(x · up) · down`, with its hidden units divided among the ranks.
//!
//! A rank holds some columns of `up` and the same rows of `down`. The activation needs no other rank, so one
//! all-reduce of the outputs is all the communication. With `--tensor-parallel` there are several replicas of the
//! model, and each takes a part of the batch.
//!
//! `cargo ascend run --sim -n 8 -p examples --example tensor_parallel -- --tensor-parallel 4`
//!
//! `cargo ascend sim -- cargo run -p examples --example tensor_parallel -- --threads 4`

use acl::{Device, DeviceBuffer, Stream, nn};
use clap::{Parser, value_parser};
use hccl::{Comm, Config, Error, ErrorKind, Op, Result, World};
use std::ops::Range;
use std::time::Duration;
use std::{panic, thread};

const WIDTH: usize = 64;
/// For each replica.
const TOKENS: usize = 4;
/// Sharding changes the order of the additions, which moves an output by about 1e-6. Leaving out even one hidden unit
/// moves some by more than 1e-3.
const TOLERANCE: f32 = 1e-4;

/// Runs a sharded MLP, and compares its result with one device's and the host's
#[derive(Parser)]
struct Options {
    /// Run this many ranks as threads, on the first devices [default: a launcher starts a process for each]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=64))]
    threads: Option<u16>,
    /// Ranks that share one replica of the model. It must divide the number of ranks [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    tensor_parallel: Option<u16>,
    /// Hidden units, at most 4096. They need not divide evenly, but each rank needs one
    #[arg(long, value_name = "N", default_value_t = 250, value_parser = value_parser!(u16).range(1..=4096))]
    hidden: u16,
    /// How long a rank waits for one that has failed, at most 1800
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u64).range(1..=1800))]
    deadline: u64,
}

/// How the work is divided.
#[derive(Clone, Copy)]
struct Plan {
    hidden: usize,
    shards: usize,
    replicas: usize,
}

impl Plan {
    fn new(options: &Options, ranks: usize) -> Result<Self> {
        let (hidden, shards) = (options.hidden.into(), options.tensor_parallel.map_or(ranks, usize::from));
        if !ranks.is_multiple_of(shards) {
            return Err(invalid(format!(
                "--tensor-parallel {shards} must divide the number of ranks, {ranks}"
            )));
        }
        if hidden < shards {
            return Err(invalid(format!(
                "--hidden {hidden} is too few for {shards} shards: each needs a unit"
            )));
        }
        Ok(Self { hidden, shards, replicas: ranks / shards })
    }
}

fn invalid(problem: String) -> Error {
    Error::new(ErrorKind::InvalidArgument, problem)
}

/// Some or all of the model's hidden units. Matrices are inputs × outputs.
struct Mlp {
    up: Vec<f32>,
    down: Vec<f32>,
}

impl Mlp {
    /// Stands in for reading these `units` of the `hidden` ones from a checkpoint.
    fn load(units: Range<usize>, hidden: usize) -> Self {
        Self {
            up: matrix(1, 0..WIDTH, units.clone(), 4.0 / (WIDTH as f32).sqrt()),
            down: matrix(2, units, 0..WIDTH, 1.0 / (hidden as f32).sqrt()),
        }
    }

    fn on_device(&self, x: &[f32], stream: &Stream) -> Result<DeviceBuffer<f32>> {
        let (tokens, units) = (x.len() / WIDTH, self.up.len() / WIDTH);
        let linear = |x: &DeviceBuffer<f32>, weight: &[f32], inputs: usize, outputs: usize| -> Result<_> {
            let (weight, mut out) = (stream.upload(weight)?, stream.zeros(tokens * outputs)?);
            let (x, weight) = (x.view(&[tokens, inputs])?, weight.view(&[inputs, outputs])?);
            nn::matmul(&x, &weight, &mut out.view_mut(&[tokens, outputs])?, stream)?;
            Ok(out)
        };
        let mut active = stream.zeros(tokens * units)?;
        nn::silu(&linear(&stream.upload(x)?, &self.up, WIDTH, units)?, &mut active, stream)?;
        linear(&active, &self.down, units, WIDTH)
    }

    fn on_host(&self, x: &[f32]) -> Vec<f32> {
        let linear = |x: &[f32], weight: &[f32]| -> Vec<f32> {
            let outputs = weight.len() / x.len();
            (0..outputs)
                .map(|o| x.iter().zip(weight.chunks(outputs)).map(|(x, row)| x * row[o]).sum())
                .collect()
        };
        let silu = |x: f32| x / (1.0 + (-x).exp());
        let forward =
            |token| linear(&Vec::from_iter(linear(token, &self.up).into_iter().map(silu)), &self.down);
        x.chunks(WIDTH).flat_map(forward).collect()
    }
}

/// A block of a matrix whose values look random, from `-scale` to `scale`.
fn matrix(seed: usize, rows: Range<usize>, columns: Range<usize>, scale: f32) -> Vec<f32> {
    let value = move |row: usize, column: usize| {
        let mixed = (seed * 7919 + row * 4099 + column * 577) % 65521;
        (mixed.pow(3) % 65521) as f32 / 32760.0 - 1.0
    };
    rows.flat_map(|row| columns.clone().map(move |column| scale * value(row, column))).collect()
}

fn batch(tokens: Range<usize>) -> Vec<f32> {
    matrix(3, tokens, 0..WIDTH, 1.0)
}

/// All that one rank does, whether it is a process or a thread.
fn run(comm: Comm, Plan { hidden, shards, replicas }: Plan) -> Result<()> {
    let (rank, stream) = (comm.rank(), comm.device().stream()?);
    // Neighbouring ranks have the fastest links, so they share a replica.
    let (replica, shard) = (rank / shards, rank % shards);
    let (tensor_parallel, data_parallel) = (comm.split(replica, shard)?, comm.split(shard, replica)?);

    let mine = Mlp::load(shard * hidden / shards..(shard + 1) * hidden / shards, hidden);
    let mut output = mine.on_device(&batch(replica * TOKENS..(replica + 1) * TOKENS), &stream)?;
    tensor_parallel.all_reduce_in_place(&mut output, Op::Sum, &stream)?;
    let mut outputs = stream.zeros(replicas * output.len())?;
    data_parallel.all_gather(&output, &mut outputs, &stream)?;
    let sharded = stream.download(&outputs)?;

    let (whole, x) = (Mlp::load(0..hidden, hidden), batch(0..replicas * TOKENS));
    let single = stream.download(&whole.on_device(&x, &stream)?)?;
    for (name, expected) in [("one device", single), ("the host", whole.on_host(&x))] {
        let is_close = |index: usize| (sharded[index] - expected[index]).abs() <= TOLERANCE;
        if let Some(index) = (0..expected.len()).find(|index| !is_close(*index)) {
            let problem = format!("output {index} is {}, and {} on {name}", sharded[index], expected[index]);
            return Err(Error::new(ErrorKind::Other, format!("rank {rank}: {problem}")));
        }
    }
    Ok(())
}

fn run_threads(ranks: usize, plan: Plan, config: &Config) -> Result<()> {
    let devices = (0..ranks).map(Device::new).collect::<Result<Vec<_>>>()?;
    let start = |comm| thread::spawn(move || run(comm, plan));
    let threads = Vec::from_iter(Comm::for_devices(&devices, config)?.into_iter().map(start));
    let join = |thread: thread::JoinHandle<_>| thread.join().unwrap_or_else(|why| panic::resume_unwind(why));
    let errors = Vec::from_iter(threads.into_iter().map(join).filter_map(Result::err));
    // Those that timed out only waited for the one that failed.
    errors.into_iter().min_by_key(|error| error.kind() == ErrorKind::Timeout).map_or(Ok(()), Err)
}

fn main() -> Result<()> {
    if World::is_scheduler() {
        return Ok(()); // msrun starts one process that is no rank.
    }
    let options = Options::parse();
    let world = World::from_env()?;
    if options.threads.is_some() && world.size() > 1 {
        return Err(invalid("--threads runs all ranks in one process; start it without a launcher".into()));
    }
    let plan = Plan::new(&options, options.threads.map_or(world.size(), usize::from))?;
    // A launcher ends the job when a process fails. Nothing does that for threads, and HCCL would wait half an hour.
    // The communicators that are split off inherit the deadline.
    let config = Config::new().deadline(Duration::from_secs(options.deadline));

    match options.threads {
        Some(ranks) => run_threads(ranks.into(), plan, &config)?,
        None => run(Comm::with_config(&world, &world.device()?, &config)?, plan)?,
    }
    world.barrier()?; // Only ranks with the right result get here.
    if world.rank() == 0 {
        let Plan { hidden, shards, replicas } = plan;
        println!(
            "tensor_parallel: {hidden} hidden units, {shards}-way tensor- and {replicas}-way data-parallel, within \
             {TOLERANCE} of one device and of the host: verified on every rank"
        );
    }
    Ok(())
}
