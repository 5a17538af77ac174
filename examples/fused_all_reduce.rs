//! A matrix product fused with its all-reduce, as in a layer whose weights are split among the ranks.
//!
//! On one stream the cube cores multiply, and raise a signal for each tile. On another the vector cores take each
//! tile as soon as it is ready, and add it up with the peers' by writing into their memory. The kernels are
//! `kernels/fused_matmul.cpp` and `kernels/fused_reduce.cpp`.
//!
//! ```sh
//! cargo ascend sim -- mpirun -np 8 cargo run -p examples --features mpi --example fused_all_reduce -- --iters 100
//! ```

use acl::{Device, f16};
use clap::Parser;
use hccl::kernel::{Context, Raiser, Shared, SignalMatrix, Zeroed};
use hccl::{Comm, Config, Error, ErrorKind, Op, RootInfo, World};
use std::mem::ManuallyDrop;
use std::ops::Range;

/// As in `kernels/fused.h`: a tile's rows, and the columns of the signal matrix.
const TILE_ROWS: usize = 32;
const STAGES: usize = 3;

/// Each iteration's input starts one row further into a longer matrix, and after so many at the top again.
const SHIFTS: usize = 61;

acl::kernels! {
    mod fused_matmul {
        /// `parts = a b`, where `a` has `tiles` tiles of `depth` columns, and `b` is `depth` by `columns`.
        /// `signals` has `tiles` rows. The sizes are within the limits of [`Options`].
        unsafe fn matmul(a: &[f16], b: &[f16], parts: &Shared<f32>, signals: Raiser<'_>,
                         tiles: u32, columns: u32, depth: u32, stream: &Stream);
    }
    mod fused_reduce {
        /// Adds up all ranks' `parts` in every rank's `sums`. Both have `tiles` tiles of `columns` columns, and `inbox`
        /// has that many rounded up to a multiple of the ranks. All ranks launch it, with the same sizes.
        unsafe fn reduce(context: &Context, parts: &Shared<f32>, inbox: &Shared<f32>, sums: &Shared<f32>,
                         signals: Zeroed<'_>, tiles: u32, columns: u32, stream: &Stream);
    }
}

/// Multiplies two matrices on each rank while a kernel sums the products over the ranks, and checks every result
#[derive(Parser)]
struct Options {
    /// How often to run, with other data each time
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    iters: u32,
    /// Rows of the product: a multiple of 32, at most 16384
    #[arg(long, value_name = "M", default_value_t = 512, value_parser = size::<TILE_ROWS, 16384>)]
    rows: usize,
    /// Columns of the product: a multiple of 16, at most 256
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = size::<16, 256>)]
    columns: usize,
    /// Each rank's share of the inner dimension: a multiple of 16, at most 128, so that the weights fit a cube core
    #[arg(long, value_name = "K", default_value_t = 16, value_parser = size::<16, 128>)]
    depth: usize,
}

fn size<const UNIT: usize, const MOST: usize>(text: &str) -> Result<usize, String> {
    let size = text.parse().ok().filter(|size| (UNIT..=MOST).contains(size) && size % UNIT == 0);
    size.ok_or_else(|| format!("give a multiple of {UNIT} from {UNIT} to {MOST}"))
}

/// A rank's two matrices. They hold small whole numbers, whose products add up exactly in any order.
struct Operands {
    inputs: Vec<f32>,
    weights: Vec<f32>,
}

impl Operands {
    fn of(rank: usize, &Options { rows, columns, depth, .. }: &Options) -> Self {
        let mut state = rank as u64;
        let mut numbers = std::iter::repeat_with(|| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 61) as f32 - 4.0
        });
        let inputs = numbers.by_ref().take((rows + SHIFTS) * depth).collect();
        Self { inputs, weights: numbers.take(depth * columns).collect() }
    }
}

/// The sum of all ranks' products, for every row of the inputs.
fn on_the_host(ranks: usize, options: &Options) -> Vec<f32> {
    let mut sums = vec![0.0; (options.rows + SHIFTS) * options.columns];
    for Operands { inputs, weights } in (0..ranks).map(|rank| Operands::of(rank, options)) {
        for (sums, inputs) in sums.chunks_mut(options.columns).zip(inputs.chunks(options.depth)) {
            for (input, weights) in inputs.iter().zip(weights.chunks(options.columns)) {
                (0..sums.len()).for_each(|column| sums[column] += input * weights[column]);
            }
        }
    }
    sums
}

fn check(result: &[f32], expected: &[f32], what: String) -> hccl::Result<()> {
    result.iter().zip(expected).position(|(got, wanted)| got != wanted).map_or(Ok(()), |at| {
        Err(Error::new(
            ErrorKind::Other,
            format!("{what}: element {at} is {}, not {}", result[at], expected[at]),
        ))
    })
}

/// What `Comm::new` does, step by step: rank 0 makes the root info, and the world carries it to the others.
fn connect(world: &World, device: &Device) -> hccl::Result<Comm> {
    let mut info = vec![0; RootInfo::BYTES];
    if world.rank() == 0 {
        info.copy_from_slice(&RootInfo::new(device)?.to_bytes());
    }
    world.broadcast(&mut info, 0)?;
    Comm::from_root_info(RootInfo::from_bytes(&info)?, world.rank(), world.size(), device, &Config::new())
}

fn main() -> hccl::Result<()> {
    if World::is_scheduler() {
        return Ok(()); // msrun starts one process that is no rank.
    }
    let options @ Options { iters, rows, columns, depth } = Options::parse();
    let world = World::from_env()?; // With the `mpi` feature, this initialises MPI and talks over it.
    let (rank, ranks) = (world.rank(), world.size());
    let device = world.device()?;
    let (compute, communication) = (device.stream()?, device.stream()?);
    let comm = connect(&world, &device)?;

    // The peers' kernels reach only what lies in the window.
    let (tiles, len) = (rows / TILE_ROWS, rows * columns);
    let inbox_len = tiles.next_multiple_of(ranks) * TILE_ROWS * columns;
    let bytes = (2 * len + inbox_len) * size_of::<f32>() + tiles * STAGES * SignalMatrix::BYTES_PER_SIGNAL;
    // A rank that fails leaves its window to the end of the process, since its peers may still be using it.
    let context = ManuallyDrop::new(Context::new(&comm, bytes, &communication)?);
    let parts = context.buffer::<f32>(len, &communication)?;
    let inbox = context.buffer::<f32>(inbox_len, &communication)?;
    let sums = context.buffer::<f32>(len, &communication)?;
    let mut signals = context.signals(tiles, STAGES, &communication)?;

    let upload = |numbers: Vec<f32>| compute.upload(&Vec::from_iter(numbers.into_iter().map(f16::from_f32)));
    let Operands { inputs, weights } = Operands::of(rank, &options);
    let (inputs, weights) = (upload(inputs)?, upload(weights)?);
    let expected = on_the_host(ranks, &options);

    for iteration in 0..iters as usize {
        let first = iteration % SHIFTS;
        let rows_of = |width: usize| -> Range<usize> { first * width..(first + rows) * width };
        let input = inputs.slice(rows_of(depth))?;
        let [tiles, n, k] = [tiles, columns, depth].map(|size| size as u32);

        // With the last iteration's signals, no kernel would wait. Each launch uses up its half of this reset.
        let (raiser, zeroed) = signals.reset(&communication)?.split();
        // SAFETY: the buffers and the matrix were made for these sizes, which the options keep within the limits.
        unsafe { fused_matmul::matmul(&input, &weights, &parts, raiser, tiles, n, k, &compute) }?;
        // SAFETY: as above, and the context saw to it that all ranks carved the same sizes.
        unsafe { fused_reduce::reduce(&context, &parts, &inbox, &sums, zeroed, tiles, n, &communication) }?;

        compute.synchronize()?; // If that kernel failed, the other would wait for its signals.
        let result = communication.download(&sums.local())?;
        check(&result, &expected[rows_of(columns)], format!("rank {rank}, iteration {iteration}"))?;
    }

    let mut built_in = communication.zeros(len)?;
    comm.all_reduce(&parts.local(), &mut built_in, Op::Sum, &communication)?;
    let (ours, theirs) = (communication.download(&sums.local())?, communication.download(&built_in)?);
    check(&ours, &theirs, format!("rank {rank}, against the built-in all-reduce"))?;

    // Only ranks with the right results get here, and none frees its window while a peer may still write to it.
    // The rest of the teardown is dropping: the window, the communicator, the streams, the device, and MPI at exit.
    world.barrier()?;
    drop(ManuallyDrop::into_inner(context));
    if rank == 0 {
        println!(
            "fused_all_reduce: {iters} products of {rows} x {columns} summed over {ranks} ranks: verified on every rank"
        );
    }
    Ok(())
}
