//! Random programs over several streams must compute what the same steps compute on the host, with no race.

use crate::support::*;
use acl::{DeviceBuffer, Stream};
use hccl::{Comm, Op, World};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use std::sync::Mutex;

const LEN: usize = 64;

/// What to do, on which stream, to which buffer, from where, how much, and with what value.
type Step = (u8, usize, usize, usize, usize, i32);

fn steps() -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec((0..16u8, 0..3usize, 0..3usize, 0..LEN, 0..12usize, -2..1000i32), 0..300)
}

fn runner(cases: u32, seed: u64) -> TestRunner {
    TestRunner::new(ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Default::default()
    })
}

/// A buffer, and what it must hold.
type Pair = (DeviceBuffer<i32>, Vec<i32>);

fn fresh(stream: &Stream) -> Pair {
    (stream.zeros(LEN).unwrap(), vec![0; LEN])
}

fn apply(
    step: Step,
    streams: &mut [Stream; 3],
    source: &Pair,
    target: &mut Pair,
    comm: &Comm,
) -> acl::Result<()> {
    let (what, on, _, start, length, value) = step;
    let (stream, range) = (streams[on].clone(), start..LEN.min(start + length));
    let (from, host_from) = (source.0.slice(..range.len())?, &source.1[..range.len()]);
    let (mut to, host_to) = (target.0.slice_mut(range.clone())?, &mut target.1[range]);
    match what {
        0..=2 => stream.fill(&mut to, value).map(|()| host_to.fill(value))?,
        3..=5 => stream.copy(&from, &mut to).map(|()| host_to.copy_from_slice(host_from))?,
        6..=7 => {
            // SAFETY: both slices have that many elements.
            unsafe { test_kernels::increment(&from, &mut to, from.len() as u32, 1, &stream) }?;
            host_to.iter_mut().zip(host_from).for_each(|(to, from)| *to = from + 1);
        }
        8..=9 => {
            comm.all_reduce(&from, &mut to, Op::Sum, &stream).map(|()| host_to.copy_from_slice(host_from))?
        }
        10..=11 => stream.upload_into(host_from, &mut to).map(|()| host_to.copy_from_slice(host_from))?,
        12 => stream.wait(&streams[start % 3].record()?)?,
        13 if value < 300 => assert_eq!(stream.download(&to)?, host_to),
        14 if value < 300 => *target = fresh(&stream),
        15 if value < 300 => streams[on] = stream.device().stream()?,
        _ => {}
    }
    Ok(())
}

/// Threads take a buffer under its lock, as a program must to get `&mut`.
fn run(program: &[Step], mut streams: [Stream; 3], buffers: &[Mutex<Pair>; 3], comm: &Comm) {
    for step in program {
        let (target, source) = (step.2, (step.2 + 1 + step.3 % 2) % 3);
        let (low, high) =
            (buffers[target.min(source)].lock().unwrap(), buffers[target.max(source)].lock().unwrap());
        let (mut target, source) = if target < source { (low, high) } else { (high, low) };
        apply(*step, &mut streams, &source, &mut target, comm).unwrap();
    }
}

fn check(programs: &[Vec<Step>]) {
    let streams = streams();
    let comm = Comm::new(&World::single(), streams[0].device()).unwrap();
    let buffers = streams.each_ref().map(|stream| Mutex::new(fresh(stream)));
    std::thread::scope(|scope| {
        programs
            .iter()
            .for_each(|program| drop(scope.spawn(|| run(program, streams.clone(), &buffers, &comm))));
    });
    for (buffer, expected) in buffers.map(|pair| pair.into_inner().unwrap()) {
        assert_eq!(streams[0].download(&buffer).unwrap(), expected);
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn random_programs_match_the_host() {
    isolated(|| {
        let test = |programs: Vec<_>| {
            check(&programs);
            Ok(())
        };
        runner(60, 2).run(&prop::collection::vec(steps(), 1..=4), test).unwrap();
        let calls = all_calls();
        assert!(
            count(&calls, "aclrtStreamWaitEvent") > 1000,
            "the programs must really depend across streams"
        );
        for (make, free) in [
            ("aclrtMalloc", "aclrtFree"),
            ("aclrtMallocHost", "aclrtFreeHost"),
            ("aclrtCreateStream", "aclrtDestroyStream"),
        ] {
            assert_eq!(count(&calls, make), count(&calls, free));
        }
    });
}
