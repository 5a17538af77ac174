//! The data plane, from the host.

use super::*;
use acl::{Device, ErrorKind, Work, bf16, f16};
use hccl::custom::{CpuTs, Thread};
use hccl::{Op, Reducible};

/// Both ranks put `x` in both halves of their staging buffer, move the first half of one into the second half of the other,
/// and take their second half out.
fn swap<T: Reducible>(
    comm: &Comm,
    stream: &Stream,
    x: &[T],
    reads: bool,
    op: Option<Op>,
) -> hccl::Result<Vec<T>> {
    let (thread, len) = (comm.thread_on(stream, 0)?, x.len());
    let channel = &comm.channels::<CpuTs>(&[1 - comm.rank()], 2)?[0];
    let (mine, theirs) = (comm.staging::<T>()?, channel.staging::<T>()?);
    let (outbox, inbox) = (mine.slice(..len)?, mine.slice(len..2 * len)?);
    let (x, mut out, mut batch) = (stream.upload(x)?, stream.zeros(len)?, comm.task_batch(&thread)?);
    batch.copy(&thread, &x, outbox)?.copy(&thread, outbox, inbox)?;
    batch.notify_peer(&thread, channel, 0)?.wait_peer(&thread, channel, 0, PATIENCE)?;
    match (reads, op) {
        (false, None) => batch.write(&thread, outbox, theirs.slice(len..2 * len)?),
        (false, Some(op)) => batch.write_reduce(&thread, outbox, theirs.slice(len..2 * len)?, op),
        (true, None) => batch.read(&thread, theirs.slice(..len)?, inbox),
        (true, Some(op)) => batch.read_reduce(&thread, theirs.slice(..len)?, inbox, op),
    }?;
    batch.notify_peer(&thread, channel, 1)?.wait_peer(&thread, channel, 1, PATIENCE)?;
    batch.copy(&thread, inbox, &mut out)?.submit()?;
    stream.download(&out)
}

/// The numbers are small enough for every type.
fn transfer_as<T: Reducible + PartialEq + std::fmt::Debug>(comm: &Comm, stream: &Stream, from: fn(i8) -> T) {
    let numbers = |rank: usize| Vec::from_iter((0..37i8).map(|at| (at * 3 + rank as i8 * 11) % 29 - 14));
    let (mine, theirs) = (numbers(comm.rank()), numbers(1 - comm.rank()));
    type Combine = fn(i8, i8) -> i8;
    let ways: [(_, Combine); 4] =
        [(None, |_, b| b), (Some(Op::Sum), |a, b| a + b), (Some(Op::Max), i8::max), (Some(Op::Min), i8::min)];
    let typed = |numbers: &[i8]| Vec::from_iter(numbers.iter().map(|number| from(*number)));
    for (op, combine) in ways {
        let expected = Vec::from_iter(mine.iter().zip(&theirs).map(|(a, b)| from(combine(*a, *b))));
        for reads in [false, true] {
            if reads && op.is_some() && pair::is_before(Release::V9_0) {
                fails(swap(comm, stream, &typed(&mine), reads, op), ErrorKind::Unsupported, "needs CANN 9.0");
                continue;
            }
            assert_eq!(swap(comm, stream, &typed(&mine), reads, op).unwrap(), expected, "{op:?} {reads}");
        }
        let (thread, source) = (comm.thread_on(stream, 0).unwrap(), stream.upload(&typed(&theirs)).unwrap());
        let (mut target, mut batch) =
            (stream.upload(&typed(&mine)).unwrap(), comm.task_batch(&thread).unwrap());
        let added = match op {
            None => batch.copy(&thread, &source, &mut target),
            Some(op) => batch.reduce(&thread, &source, &mut target, op),
        };
        added.unwrap().submit().unwrap();
        assert_eq!(stream.download(&target).unwrap(), expected, "{op:?}");
    }
}

pub fn transfer_every_way(comm: &Comm, stream: &Stream) {
    transfer_as::<i8>(comm, stream, |number| number);
    transfer_as::<i16>(comm, stream, i16::from);
    transfer_as::<i32>(comm, stream, i32::from);
    transfer_as::<f32>(comm, stream, f32::from);
    transfer_as(comm, stream, |number| f16::from_f32(number.into()));
    transfer_as(comm, stream, |number| bf16::from_f32(number.into()));
}

/// Each worker copies what the one before it has, and the stream's thread takes the last copy out.
pub fn signal_through_a_worker(comm: &Comm, stream: &Stream) {
    let (main, workers) = (comm.thread_on(stream, 1).unwrap(), comm.threads::<CpuTs>(3, 1).unwrap());
    let slot = |at: usize| comm.staging::<i32>().unwrap().slice(5 * at..5 * at + 5).unwrap();
    let (x, mut y) = (stream.upload(&input(3, 5)).unwrap(), stream.zeros(5).unwrap());
    let mut batch = comm.task_batch(&main).unwrap();
    // Each wait is queued before its notify.
    batch.wait_thread(&main, 0, PATIENCE).unwrap().copy(&main, slot(2), &mut y).unwrap();
    for (at, next) in [(2, &main), (1, &workers[2])] {
        let on = &workers[at];
        batch
            .wait_thread(on, 0, PATIENCE)
            .unwrap()
            .copy(on, slot(at - 1), slot(at))
            .unwrap()
            .notify_thread(on, next, 0)
            .unwrap();
    }
    batch
        .copy(&workers[0], &x, slot(0))
        .unwrap()
        .notify_thread(&workers[0], &workers[1], 0)
        .unwrap()
        .submit()
        .unwrap();
    assert_eq!(stream.download(&y).unwrap(), input(3, 5));
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_11_batches_of_every_task_type_and_operation_follow_each_other_in_every_release() {
    on_each(&releases().map(|mut machine| machine.soc(Soc::A2).clone()), || {
        in_pair(|comm, stream| {
            signal_through_a_worker(&comm, &stream);
            transfer_every_way(&comm, &stream);
        });
        let calls = all_calls();
        assert_balanced(&calls);
        // No task graph is made, and so none is cached.
        let bracket = ["HcommAcquireComm", "HcommReleaseComm", "HcommBatchModeStart"];
        let batches = 2 * (6 * (4 * 3 - if pair::is_before(Release::V9_0) { 3 } else { 0 }) + 1);
        assert_eq!(bracket.map(|call| count(&calls, call)), [batches, batches, 0]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn roce_moves_only_the_staging_buffer_and_reduces_only_in_a_write() {
    Run { ranks: 2, machine: Some(a2().servers(2).devices(1)), ..Run::default() }.go(|| {
        let (comm, [stream]) = crate::collectives::join();
        let (mine, theirs) = (input(comm.rank(), 9), input(1 - comm.rank(), 9));
        assert_eq!(swap(&comm, &stream, &mine, false, None).unwrap(), theirs);
        assert_eq!(swap(&comm, &stream, &mine, true, None).unwrap(), theirs);
        fails(swap(&comm, &stream, &mine, true, Some(Op::Sum)), ErrorKind::Unsupported, "RoCE cannot reduce");
        let sum = Vec::from_iter(mine.iter().zip(&theirs).map(|(a, b)| a + b));
        assert_eq!(swap(&comm, &stream, &mine, false, Some(Op::Sum)).unwrap(), sum);

        let (thread, channel) =
            (comm.thread_on(&stream, 0).unwrap(), comm.channels::<CpuTs>(&[1 - comm.rank()], 0).unwrap());
        let (x, remote) = (stream.upload(&mine).unwrap(), channel[0].staging().unwrap().slice(..9).unwrap());
        fails(
            comm.task_batch(&thread).unwrap().write(&thread, &x, remote),
            ErrorKind::InvalidArgument,
            "only the staging",
        );
        comm.barrier(&stream).and_then(|()| stream.synchronize()).unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn traps_6_and_7_no_task_leaves_its_memory_here_or_on_the_peer() {
    on_machine(&a2(), || {
        in_pair(|comm, stream| {
            let (thread, other) = (comm.thread_on(&stream, 1).unwrap(), comm.split(0, 0).unwrap());
            let [channel, foreign] =
                [&comm, &other].map(|comm| comm.channels::<CpuTs>(&[1 - comm.rank()], 4).unwrap().remove(0));
            let (mine, theirs) = (comm.staging::<f32>().unwrap(), channel.staging::<f32>().unwrap());
            // CANN 8.5 lends half of the buffer.
            let len = if pair::is_before(Release::V9_0) { 1 << 18 } else { 1 << 19 };
            assert_eq!(
                [mine.len(), theirs.len(), channel.staging::<[u8; 3]>().unwrap().len()],
                [len, len, 4 * len / 3]
            );
            let invalid = |result: hccl::Result<()>, words: &str| {
                drop(fails(result, ErrorKind::InvalidArgument, words))
            };
            invalid(theirs.slice(..=len).map(drop), &format!("0..{} is not within {len}", len + 1));
            invalid(theirs.slice(8..16).unwrap().slice(..9).map(drop), "not within 8");
            invalid(mine.slice(usize::MAX..=usize::MAX).map(drop), "not within");
            invalid(comm.staging::<()>().map(drop), "no bytes");

            let (x, mut batch) = (stream.zeros::<f32>(4).unwrap(), comm.task_batch(&thread).unwrap());
            let (four, far) = (mine.slice(..4).unwrap(), theirs.slice(..4).unwrap());
            invalid(batch.write(&thread, &x, theirs).map(drop), &format!("4 elements and the target {len}"));
            invalid(batch.copy(&thread, four, mine.slice(3..7).unwrap()).map(drop), "overlap");
            invalid(batch.reduce(&thread, &x, four, Op::Prod).map(drop), "not Prod");
            let long = comm.staging::<i64>().unwrap();
            invalid(
                batch.reduce(&thread, long.slice(..1).unwrap(), long.slice(1..2).unwrap(), Op::Sum).map(drop),
                "not i64",
            );
            invalid(batch.notify_peer(&thread, &channel, 4).map(drop), "4 notifies, and none numbered 4");
            invalid(batch.wait_thread(&thread, 1, PATIENCE).map(drop), "1 notifies, and none numbered 1");
            invalid(batch.notify_thread(&thread, &thread, u32::MAX).map(drop), "none numbered");

            invalid(batch.notify_peer(&thread, &foreign, 0).map(drop), "channel is not of the batch's");
            invalid(
                batch.write(&thread, &x, foreign.staging().unwrap().slice(..4).unwrap()).map(drop),
                "channel is not of",
            );
            invalid(
                batch.copy(&thread, &x, other.staging().unwrap().slice(..4).unwrap()).map(drop),
                "staging buffer is not of",
            );
            invalid(batch.copy(&other.threads(1, 0).unwrap()[0], &x, four).map(drop), "thread is not of");
            let second = comm.thread_on(&comm.device().stream().unwrap(), 0).unwrap();
            invalid(batch.copy(&second, &x, four).map(drop), "stands for another");
            invalid(other.task_batch(&thread).map(drop), "this communicator's `thread_on`");
            let elsewhere = Device::new(5).unwrap();
            invalid(
                batch.copy(&thread, &elsewhere.stream().unwrap().zeros(4).unwrap(), four).map(drop),
                "of device 5",
            );
            match Thread::new(&elsewhere, 0) {
                none if pair::is_before(Release::V9_0) => {
                    drop(fails(none, ErrorKind::Unsupported, "CANN 9.0"))
                }
                far => invalid(batch.copy(&far.unwrap(), &x, four).map(drop), "of device 5"),
            }
            fails(
                batch.write_with_notify(&thread, &x, far, 0),
                ErrorKind::Unsupported,
                "only from device code",
            );
            fails(
                batch.write_reduce_with_notify(&thread, &x, far, Op::Sum, 0),
                ErrorKind::Unsupported,
                "`write_reduce` and then",
            );
            let notify = comm.device().notify().unwrap();
            fails(batch.record_notify(&thread, &notify), ErrorKind::Unsupported, "only from device code");
            fails(
                batch.wait_notify(&thread, &notify, PATIENCE),
                ErrorKind::Unsupported,
                "only from device code",
            );
            fails(stream.capture(|| batch.submit()), ErrorKind::NotAllowed, "capture");

            batch.copy(&thread, &x.slice(..0).unwrap(), mine.slice(..0).unwrap()).unwrap();
            assert!(batch.is_empty());
            batch.submit().unwrap();
            assert_eq!(
                swap(&comm, &stream, &[comm.rank() as f32], true, None).unwrap(),
                [1.0 - comm.rank() as f32]
            );
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_8_a_batch_is_ordered_with_built_in_operators_on_other_streams() {
    on_machine(&a2_or_a3(), || {
        in_pair(|comm, stream| {
            let (other, mut sum) = (comm.device().stream().unwrap(), stream.upload(&[1, 2]).unwrap());
            comm.all_reduce_in_place(&mut sum, Op::Sum, &other).unwrap();
            let (thread, staging) =
                (comm.thread_on(&stream, 0).unwrap(), comm.staging().unwrap().slice(..2).unwrap());
            let (x, mut y) = (stream.upload(&[8, 9]).unwrap(), stream.zeros(2).unwrap());
            let mut batch = comm.task_batch(&thread).unwrap();
            batch.copy(&thread, &x, staging).unwrap().copy(&thread, staging, &mut y).unwrap();

            let gate = Gate::on(&other, Work::Local);
            comm.all_reduce_in_place(&mut sum, Op::Sum, &other).unwrap();
            batch.submit().unwrap();
            comm.all_reduce_in_place(&mut sum, Op::Sum, &other).unwrap();
            fails(stream.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
            drop(gate);
            assert_eq!([y, sum].map(|buffer| stream.download(&buffer).unwrap()), [[8, 9], [8, 16]]);
        });
    });
}
