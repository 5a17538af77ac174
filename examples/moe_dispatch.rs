//! A mixture-of-experts layer whose experts are divided among the PEs.
//!
//! A gate chooses each token's best experts. The token is put to their PEs with a signal, multiplied there, and put back
//! with another, and the answers are added up by the gate's weights. No PE knows beforehand how many tokens it will get.
//!
//! There is no barrier. Every PE signals every other in both directions, even if it has no token for it. So an answer
//! also says that the inbox is free again, and the next step's tokens say that the answers have been read.
//!
//! `cargo ascend run --sim -n 8 -p examples --example moe_dispatch -- --top-k 3`
//!
//! `cargo ascend sim --servers 2 --devices 2 -- cargo ascend run -n 4 -p examples --example moe_dispatch -- --engine roce`

use acl::{DeviceBuffer, Stream, nn};
use clap::{Parser, value_parser};
use shmem::{Compare, Engine, Error, ErrorKind, Result, Shmem, Signals, Symmetric, Update, World};
use std::ops::Range;
use std::time::Duration;

/// The elements of a token, which is a row of a matrix.
const WIDTH: usize = 32;
/// The order of the additions moves an output by about 1e-6, and a wrong token or expert by about 1.
const TOLERANCE: f32 = 1e-4;

/// Routes tokens to experts on other PEs, combines their answers, and checks the result
#[derive(Parser)]
struct Options {
    /// Tokens on each PE, at most 1024
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = value_parser!(u16).range(1..=1024))]
    tokens: u16,
    /// Experts on each PE, at most 64
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u16).range(1..=64))]
    experts: u16,
    /// Experts for each token, at most 8
    #[arg(long, value_name = "K", default_value_t = 2, value_parser = value_parser!(u16).range(1..=8))]
    top_k: u16,
    /// How often to run, with other tokens and another routing each time
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(i32).range(1..))]
    steps: i32,
    /// What moves the tokens. Between A2 servers only RoCE does
    #[arg(long, default_value = "mte")]
    engine: Engine,
}

/// The tokens and the experts are those of one PE.
#[derive(Clone, Copy)]
struct Sizes {
    pes: usize,
    tokens: usize,
    experts: usize,
    top_k: usize,
}

/// One of a token's experts, which are numbered across all PEs.
struct Choice {
    token: usize,
    expert: usize,
    weight: f32,
}

/// Values that look random, from -1 to 1.
fn noise(seed: [usize; 3], len: usize) -> Vec<f32> {
    let next = |state: u64| (state ^ state >> 29).wrapping_mul(6364136223846793005).wrapping_add(1);
    let mut state = seed.iter().fold(0, |state, part| next(state ^ *part as u64));
    let value = |_| {
        state = next(state);
        (state >> 40) as f32 / (1 << 23) as f32 - 1.0
    };
    (0..len).map(value).collect()
}

/// Stands in for reading an expert's matrix from a checkpoint.
fn load(expert: usize) -> Vec<f32> {
    noise([1, expert, 0], WIDTH * WIDTH)
}

/// Stands in for a gate, and sorts the choices by expert. In each step it shuns another PE, which gets no token if the
/// rest have enough experts.
fn route(me: usize, step: usize, Sizes { pes, tokens, experts, top_k }: Sizes) -> Vec<Choice> {
    let mut choices = Vec::new();
    for (token, logits) in noise([2, me, step], tokens * pes * experts).chunks(pes * experts).enumerate() {
        let penalty = |expert: usize| if expert / experts == (me + step) % pes { 2.0 } else { 0.0 };
        let score = |expert: usize| (logits[expert] - penalty(expert)).exp();
        let mut best = Vec::from_iter(0..pes * experts);
        best.sort_by(|a, b| score(*b).total_cmp(&score(*a)));
        best.truncate(top_k);
        let sum: f32 = best.iter().map(|expert| score(*expert)).sum();
        choices.extend(best.into_iter().map(|expert| Choice { token, expert, weight: score(expert) / sum }));
    }
    choices.sort_by_key(|choice| choice.expert);
    choices
}

fn elements(rows: Range<usize>) -> Range<usize> {
    rows.start * WIDTH..rows.end * WIDTH
}

/// This PE's part of the layer. A sender packs its tokens by expert, a row for each choice.
struct Layer<'a> {
    shmem: &'a Shmem,
    sizes: Sizes,
    matrices: Vec<DeviceBuffer<f32>>,
    /// For each sender, the packed rows at which the tokens of each expert here start, and where the last one's end.
    bounds: Symmetric<u32>,
    /// For each sender, room for all its packed rows.
    inbox: Symmetric<f32>,
    /// The experts' outputs for this PE's packed rows.
    answers: Symmetric<f32>,
    /// Each PE sets a signal of its own to the step's number, since RoCE cannot add to a shared one.
    dispatched: Signals,
    answered: Signals,
}

impl<'a> Layer<'a> {
    fn heap_size(Sizes { pes, tokens, experts, top_k }: Sizes) -> usize {
        let numbers = pes * (experts + 1) + (pes + 1) * tokens * top_k * WIDTH;
        numbers * size_of::<f32>() + 2 * pes * Signals::BYTES_PER_SIGNAL + 5 * 512 // Each allocation is padded.
    }

    fn new(shmem: &'a Shmem, sizes: Sizes, stream: &Stream) -> Result<Self> {
        let Sizes { pes, tokens, experts, top_k } = sizes;
        let own = shmem.rank() * experts..(shmem.rank() + 1) * experts;
        Ok(Self {
            shmem,
            sizes,
            matrices: own.map(|expert| stream.upload(&load(expert))).collect::<Result<_>>()?,
            bounds: shmem.zeros(pes * (experts + 1))?,
            inbox: shmem.zeros(pes * tokens * top_k * WIDTH)?,
            answers: shmem.zeros(tokens * top_k * WIDTH)?,
            dispatched: shmem.signals(pes)?,
            answered: shmem.signals(pes)?,
        })
    }

    /// Where a sender's packed rows lie in an inbox.
    fn slot(&self, sender: usize, rows: Range<usize>) -> Range<usize> {
        let first = sender * self.sizes.tokens * self.sizes.top_k;
        elements(first + rows.start..first + rows.end)
    }

    fn dispatch(&self, x: &DeviceBuffer<f32>, choices: &[Choice], step: i32, stream: &Stream) -> Result<()> {
        let (me, Sizes { pes, experts, .. }) = (self.shmem.rank(), self.sizes);
        let mut packed = stream.zeros(choices.len() * WIDTH)?;
        for (mut row, Choice { token, .. }) in packed.chunks_mut(WIDTH)?.into_iter().zip(choices) {
            stream.copy(&x.slice(elements(*token..token + 1))?, &mut row)?;
        }
        let start_of = |expert| choices.partition_point(|choice| choice.expert < expert);
        let bounds =
            stream.upload(&Vec::from_iter((0..=pes * experts).map(|expert| start_of(expert) as u32)))?;

        for pe in 0..pes {
            let (first, end) = (pe * experts, (pe + 1) * experts);
            let header = self.bounds.remote(pe, me * (experts + 1)..(me + 1) * (experts + 1))?;
            self.shmem.put(&bounds.slice(first..=end)?, &header, stream)?;
            // The signal comes after both puts, since they are on its stream.
            let rows = start_of(first)..start_of(end);
            let (source, target) =
                (packed.slice(elements(rows.clone()))?, self.inbox.remote(pe, self.slot(me, rows))?);
            self.shmem.put_signal(&source, &target, self.dispatched.at(me)?, Update::Set(step), stream)?;
        }
        Ok(())
    }

    /// Runs this PE's experts, and returns how many rows each PE had for them.
    fn answer(&self, step: i32, stream: &Stream) -> Result<Vec<usize>> {
        self.dispatched.wait_all(.., Compare::Eq(step), stream)?;
        let bounds = Vec::from_iter(stream.download(&self.bounds)?.into_iter().map(|row| row as usize));
        let mut counts = Vec::new();
        for (sender, bounds) in bounds.chunks(self.sizes.experts + 1).enumerate() {
            let all = bounds[0]..bounds[self.sizes.experts];
            let mut outputs = stream.zeros(all.len() * WIDTH)?;
            for (expert, matrix) in self.matrices.iter().enumerate() {
                let rows = bounds[expert]..bounds[expert + 1];
                let shape = [rows.len(), WIDTH];
                let mut output = outputs.slice_mut(elements(rows.start - all.start..rows.end - all.start))?;
                let input = self.inbox.slice(self.slot(sender, rows))?;
                nn::matmul(
                    &input.view(&shape)?,
                    &matrix.view(&[WIDTH, WIDTH])?,
                    &mut output.view_mut(&shape)?,
                    stream,
                )?;
            }
            counts.push(all.len());
            let (target, signal) =
                (self.answers.remote(sender, elements(all))?, self.answered.at(self.shmem.rank())?);
            self.shmem.put_signal(&outputs, &target, signal, Update::Set(step), stream)?;
        }
        Ok(counts)
    }

    /// The weighted sums are one product, with a matrix that has each token's weights in the columns of its choices.
    fn combine(&self, choices: &[Choice], step: i32, stream: &Stream) -> Result<DeviceBuffer<f32>> {
        let (tokens, rows) = (self.sizes.tokens, choices.len());
        let mut weights = vec![0.0; tokens * rows];
        for (row, choice) in choices.iter().enumerate() {
            weights[choice.token * rows + row] = choice.weight;
        }
        let (weights, mut y) = (stream.upload(&weights)?, stream.zeros(tokens * WIDTH)?);
        self.answered.wait_all(.., Compare::Eq(step), stream)?;
        let (weights, answers) = (weights.view(&[tokens, rows])?, self.answers.view(&[rows, WIDTH])?);
        nn::matmul(&weights, &answers, &mut y.view_mut(&[tokens, WIDTH])?, stream)?;
        Ok(y)
    }
}

fn on_the_host(x: &[f32], choices: &[Choice]) -> Vec<f32> {
    let mut y = vec![0.0; x.len()];
    for &Choice { token, expert, weight } in choices {
        for (input, row) in x[token * WIDTH..].iter().zip(load(expert).chunks(WIDTH)) {
            (0..WIDTH).for_each(|column| y[token * WIDTH + column] += weight * input * row[column]);
        }
    }
    y
}

fn main() -> Result<()> {
    if World::is_scheduler() {
        return Ok(()); // msrun starts one process that is no rank.
    }
    let Options { tokens, experts, top_k, steps, engine } = Options::parse();
    let world = World::from_env()?;
    let (me, pes) = (world.rank(), world.size());
    let sizes = Sizes { pes, tokens: tokens.into(), experts: experts.into(), top_k: top_k.into() };
    if sizes.top_k > pes * sizes.experts {
        let problem = format!("--top-k {top_k} is more than the {} experts of all PEs", pes * sizes.experts);
        return Err(Error::new(ErrorKind::InvalidArgument, problem));
    }
    let device = world.device()?;
    let stream = device.stream()?;
    let shmem = Shmem::builder()
        .engine(engine)
        .heap_size(Layer::heap_size(sizes))
        .deadline(Duration::from_secs(60)) // A signal from a PE that has failed would never come.
        .start(&world, &device)?;
    let layer = Layer::new(&shmem, sizes, &stream)?;

    let (mut fewest, mut most) = (usize::MAX, 0);
    for step in 1..=steps {
        let x = noise([3, me, step as usize], sizes.tokens * WIDTH);
        let choices = route(me, step as usize, sizes);
        layer.dispatch(&stream.upload(&x)?, &choices, step, &stream)?;
        for count in layer.answer(step, &stream)? {
            (fewest, most) = (fewest.min(count), most.max(count));
        }
        let result = stream.download(&layer.combine(&choices, step, &stream)?)?;

        let expected = on_the_host(&x, &choices);
        let is_close = |at: usize| (result[at] - expected[at]).abs() <= TOLERANCE;
        if let Some(at) = (0..expected.len()).find(|at| !is_close(*at)) {
            let problem =
                format!("PE {me}, step {step}: output {at} is {}, not {}", result[at], expected[at]);
            return Err(Error::new(ErrorKind::Other, problem));
        }
    }

    let engine = shmem.engine();
    shmem.finalize()?; // It waits for all PEs, and only those with the right results get here.
    if me == 0 {
        println!(
            "moe_dispatch: {steps} steps of {tokens} tokens to {top_k} experts each, on {pes} PEs by {engine}; PE 0 got \
             {fewest} to {most} rows from a PE: verified on every rank"
        );
    }
    Ok(())
}
