//! The bookkeeping against a model that forgets nothing.

use super::stamps::STAMPS_PER_STREAM;
use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const STREAMS: usize = 3;

impl Progress for AtomicU64 {
    fn completed(&self) -> u64 {
        self.load(Relaxed)
    }

    fn succeeded(&self) -> u64 {
        self.load(Relaxed)
    }
}

/// For each stream, how many of its operations are before some moment.
type Clock = [u64; STREAMS];

#[derive(Default)]
struct Model {
    streams: [Arc<AtomicU64>; STREAMS],
    known: [Known<AtomicU64>; STREAMS],
    stamps: Stamps<AtomicU64>,
    /// Each operation of each stream: its access, what truly precedes it, and what its stream knew.
    history: [Vec<(Access, Clock, Known<AtomicU64>)>; STREAMS],
}

impl Model {
    fn index(&self, point: &Point<AtomicU64>) -> usize {
        self.streams.iter().position(|stream| point.is_on(stream)).unwrap()
    }

    /// The earlier operations that would race with `access`.
    fn races(&self, access: &Access, clock: Clock) -> Vec<(usize, u64)> {
        let overlap = |old: &Access| access.bytes.clone().any(|byte| old.bytes.contains(&byte));
        let all = (0..STREAMS)
            .flat_map(|s| (1..).zip(&self.history[s]).map(move |(count, old)| (s, count, &old.0)));
        all.filter(|(s, count, _)| *count > clock[*s].max(self.streams[*s].completed()))
            .filter(|(_, _, old)| (old.write || access.write) && overlap(old))
            .filter(|(_, _, old)| !(old.is_joint && access.is_joint))
            .map(|(s, count, _)| (s, count))
            .collect()
    }

    /// Queues an operation. Gives the number of waits, and of those that the model did not need.
    fn submit(&mut self, me: usize, access: Access) -> (usize, usize) {
        let mut clock = self.history[me].last().map_or([0; STREAMS], |last| last.1);
        clock[me] += 1;
        let (mut waits, mut needless) = (0, 0);
        while let Err(point) = self.stamps.stamp(&access, &self.streams[me], clock[me], &self.known[me]) {
            let other = self.index(&point);
            waits += 1;
            needless += usize::from(!self.races(&access, clock).contains(&(other, point.count)));
            let (_, theirs, known) = &self.history[other][point.count as usize - 1];
            clock = std::array::from_fn(|s| clock[s].max(theirs[s]));
            self.known[me].waited(&self.streams[me], &point, known);
        }
        assert_eq!(self.races(&access, clock), []);
        self.history[me].push((access, clock, self.known[me].clone()));
        (waits, needless)
    }

    /// After the pending points, every operation must be over.
    fn check_pending(&self) {
        let mut over = self.streams.each_ref().map(|stream| stream.completed());
        let finished: Vec<_> = (0..STREAMS).map(|s| (s, over[s])).filter(|(_, count)| *count > 0).collect();
        for (s, count) in
            self.stamps.pending().0.iter().map(|point| (self.index(point), point.count)).chain(finished)
        {
            over = std::array::from_fn(|other| over[other].max(self.history[s][count as usize - 1].1[other]));
        }
        assert_eq!(over, self.history.each_ref().map(|history| history.len() as u64));
    }

    /// The host sees an operation finish, and with it all that it waited for.
    fn complete(&self, stream: usize, back: usize) {
        let Some((_, clock, _)) = self.history[stream].iter().nth_back(back) else { return };
        self.streams.iter().zip(clock).for_each(|(stream, count)| _ = stream.fetch_max(*count, Relaxed));
    }
}

fn read(bytes: Range<usize>) -> Access {
    Access::new(bytes, false)
}

fn write(bytes: Range<usize>) -> Access {
    Access::new(bytes, true)
}

/// Stream, start, length, whether it reads, writes or writes jointly, and a die that sometimes lets the host see progress.
fn programs(size: usize, steps: usize) -> impl Strategy<Value = Vec<(usize, usize, usize, usize, usize)>> {
    prop::collection::vec((0..STREAMS, 0..size, 1..6usize, 0..3usize, 0..200usize), 0..steps)
}

/// Gives the number of needless waits.
fn run(program: Vec<(usize, usize, usize, usize, usize)>) -> usize {
    let mut model = Model::default();
    let step = |(stream, start, length, kind, die): (_, usize, usize, usize, _)| {
        let (_, needless) = model.submit(stream, [read, write, Access::joint][kind](start..start + length));
        model.complete(stream, if die < 5 { die } else { usize::MAX });
        model.check_pending();
        assert!(model.stamps.len() <= 3 * 2 * STREAMS * STAMPS_PER_STREAM);
        needless
    };
    program.into_iter().map(step).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_race_is_missed_even_past_the_cap(program in programs(200, 300)) {
        run(program);
    }

    #[test]
    fn no_race_is_missed_when_streams_work_alone_for_long(program in programs(200, 300), stint in 2..150usize) {
        let streams = Vec::from_iter(program.iter().map(|step| step.0));
        run(program.into_iter().enumerate().map(|(at, step)| (streams[at / stint], step.1, step.2, step.3, step.4)).collect());
    }

    #[test]
    fn below_the_cap_no_wait_is_needless(program in programs(8, STAMPS_PER_STREAM)) {
        prop_assert_eq!(run(program), 0);
    }
}

#[test]
fn rule_1_a_writer_waits_for_both_readers_and_disjoint_halves_for_nothing() {
    let mut model = Model::default();
    assert_eq!([model.submit(0, write(0..4)), model.submit(1, write(4..8))], [(0, 0); 2]);
    assert_eq!([model.submit(0, read(8..9)), model.submit(1, read(8..9))], [(0, 0); 2]);
    assert_eq!(model.submit(2, write(8..9)), (2, 0));
}

#[test]
fn a_few_slices_that_take_turns_are_never_merged() {
    let mut model = Model::default();
    for at in 0..40 * STAMPS_PER_STREAM {
        let start = 2 * (at % STAMPS_PER_STREAM);
        model.submit(0, write(start..start + 1));
    }
    assert!((0..STAMPS_PER_STREAM).all(|gap| model.submit(1, write(2 * gap + 1..2 * gap + 2)) == (0, 0)));
}

#[test]
fn stamps_stay_few_however_many_slices_there_are() {
    for stint in [1, 7, 100, usize::MAX] {
        let (streams, mut stamps) = (<[Arc<AtomicU64>; 2]>::default(), Stamps::default());
        for at in 0..10_000 {
            // Each stream has a half of its own, so none waits.
            let (me, kind) = (at / stint % 2, [read, write][at % 3 % 2]);
            let (start, known) = (me * 10_000 + at, Known::default());
            assert!(stamps.stamp(&kind(start..start + 1), &streams[me], at as u64 + 1, &known).is_ok());
            assert!(stamps.len() <= 20 * STAMPS_PER_STREAM, "{stint}: {}", stamps.len());
        }
    }
}

#[test]
fn a_retired_thing_waits_for_all_its_points() {
    let streams: [Arc<AtomicU64>; 2] = Default::default();
    let points = |counts: [u64; 2]| {
        Known(streams.iter().cloned().zip(counts).map(|(stream, count)| Point { stream, count }).collect())
    };
    let mut retired = Retired::default();
    assert_eq!(retired.push("idle", points([0, 0])), Some("idle"));
    assert_eq!([retired.push("both", points([1, 2])), retired.push("second", points([0, 1]))], [None, None]);
    streams[1].store(2, Relaxed);
    assert_eq!(retired.take_ready(), ["second"]);
    assert!(matches!(&retired.awaited()[..], [point] if point.is_on(&streams[0]) && point.count == 1));
    streams[0].store(1, Relaxed);
    assert_eq!(retired.take_ready(), ["both"]);
    assert!(retired.is_empty());
}
