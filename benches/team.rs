//! Keeps the ranks in step. Rank 0 broadcasts each case and number of iterations, and all run just that.

use crate::case::{Case, Runner};
use crate::lifeline::give_up;
use crate::rank::Rank;
use acl::{ErrorKind, Result};
use std::time::{Duration, Instant};

/// In place of a case's number.
const END: u64 = u64::MAX;

pub struct Team<'r> {
    pub rank: &'r Rank,
    pub cases: &'r [Case],
    /// With its case's number.
    prepared: Option<(usize, Runner<'r>)>,
}

/// The slowest rank's time, or why this node cannot run the case.
pub type Outcome = Result<Duration, String>;

impl<'r> Team<'r> {
    pub fn new(rank: &'r Rank, cases: &'r [Case]) -> Self {
        Self { rank, cases, prepared: None }
    }

    /// For rank 0.
    pub fn order(&mut self, case: usize, iterations: u64) -> Outcome {
        self.share([case as u64, iterations]);
        self.run(case, iterations)
    }

    /// For rank 0.
    pub fn dismiss(&self) {
        self.share([END, 0]);
    }

    /// For the other ranks, until they are dismissed.
    pub fn follow(&mut self) {
        loop {
            let [case, iterations] = self.share([END, 0]);
            if case == END {
                return;
            }
            // Rank 0 reports it.
            let _ = self.run(case as usize, iterations);
        }
    }

    fn share(&self, mut order: [u64; 2]) -> [u64; 2] {
        self.rank.world.broadcast(&mut order, 0).unwrap_or_else(|error| give_up(error));
        order
    }

    fn run(&mut self, number: usize, iterations: u64) -> Outcome {
        let Case { group, function, .. } = self.cases[number];
        let outcome = self.try_run(number, iterations);
        outcome.unwrap_or_else(|error| give_up(format_args!("{group}/{function}: {error}")))
    }

    fn try_run(&mut self, number: usize, iterations: u64) -> Result<Outcome> {
        let (world, stream) = (&self.rank.world, self.rank.stream()?);
        // The last case's buffers go first.
        let mut runner = match self.prepared.take().filter(|(prepared, _)| *prepared == number) {
            Some((_, runner)) => runner,
            None => match self.prepare(number)? {
                Ok(runner) => runner,
                Err(reason) => return Ok(Err(reason)),
            },
        };
        stream.synchronize()?;
        world.barrier()?;
        let start = Instant::now();
        runner(iterations)?;
        stream.synchronize()?;
        let times = world.all_gather(&[start.elapsed().as_nanos() as u64])?;
        self.prepared = Some((number, runner));
        Ok(Ok(Duration::from_nanos(times.into_iter().max().unwrap_or_default())))
    }

    /// If the chip, the release or the installation of any rank lacks the case, all skip it.
    fn prepare(&self, number: usize) -> Result<Result<Runner<'r>, String>> {
        let prepared = match (self.cases[number].prepare)(self.rank) {
            Err(error) if error.kind() != ErrorKind::Unsupported => return Err(error),
            other => other.map_err(|error| error.to_string()),
        };
        let lacking = self.rank.world.all_gather(&[u8::from(prepared.is_err())])?;
        Ok(prepared.and_then(|runner| match lacking.iter().position(|lacks| *lacks == 1) {
            Some(rank) => Err(format!("rank {rank} cannot run it")),
            None => Ok(runner),
        }))
    }
}
