//! One benchmark, as every rank knows it.

use crate::rank::Rank;
use acl::{DeviceRead, Error, ErrorKind, Result, Stream};

/// Queues so many iterations on the rank's stream.
pub type Runner<'r> = Box<dyn FnMut(u64) -> Result<()> + 'r>;
/// Makes a case's buffers, runs it, and holds the result to the host's. All ranks call it together.
type Prepare = dyn for<'r> Fn(&'r Rank) -> Result<Runner<'r>>;

pub struct Case {
    pub group: &'static str,
    pub function: &'static str,
    pub size: Size,
    pub prepare: Box<Prepare>,
}

/// What one iteration does on one rank.
#[derive(Clone, Copy)]
pub enum Size {
    Bytes(usize),
    Launches(usize),
}

impl Case {
    pub fn new(
        group: &'static str,
        function: &'static str,
        size: Size,
        prepare: impl for<'r> Fn(&'r Rank) -> Result<Runner<'r>> + 'static,
    ) -> Self {
        Self { group, function, size, prepare: Box::new(prepare) }
    }
}

/// Element `index` of a rank's input. It is a whole number, so that sums are exact in any order, and is never 0.
pub fn value(rank: usize, index: usize) -> f32 {
    (1 + (index + 37 * rank) % 1021) as f32
}

pub fn input(rank: usize, len: usize) -> Vec<f32> {
    (0..len).map(|index| value(rank, index)).collect()
}

pub fn sum(ranks: usize, index: usize) -> f32 {
    (0..ranks).map(|rank| value(rank, index)).sum()
}

pub fn verify<T: PartialEq + std::fmt::Debug>(result: &[T], expected: impl Fn(usize) -> T) -> Result<()> {
    (0..result.len()).find(|at| result[*at] != expected(*at)).map_or(Ok(()), |at| {
        let problem = format!("element {at} is {:?}, and the host has {:?}", result[at], expected(at));
        Err(Error::new(ErrorKind::Other, problem))
    })
}

/// Runs `step` once and verifies `output`, and then gives what repeats it.
pub fn verified<'r, B: DeviceRead<f32> + 'r>(
    stream: &Stream,
    mut output: B,
    expected: impl Fn(usize) -> f32,
    mut step: impl FnMut(&mut B) -> Result<()> + 'r,
) -> Result<Runner<'r>> {
    step(&mut output)?;
    verify(&stream.download(&output)?, expected)?;
    Ok(repeated(move || step(&mut output)))
}

pub fn repeated<'r>(mut step: impl FnMut() -> Result<()> + 'r) -> Runner<'r> {
    Box::new(move |iterations| (0..iterations).try_for_each(|_| step()))
}
