//! Transfers from a C++ kernel on the AI CPU, with handles from Rust.

use super::*;
use acl::{DeviceWrite, ErrorKind, Work};
use hccl::custom::Pack;

pub const LEN: usize = 100;

/// The kernel's ways, and whether each reduces. The last two are the writes with a notify.
const WAYS: [bool; 6] = [false, false, true, true, false, true];

/// `scratch` has `2 * LEN` elements, unless the context has the staging buffer.
pub fn exchange(
    context: &EngineContext<AiCpuTs>,
    rank: usize,
    ways: &[usize],
    scratch: &mut impl DeviceWrite<i32>,
    stream: &Stream,
) {
    for &way in ways {
        let (mine, theirs) = (input(rank + 2 * way, LEN), input(1 - rank + 2 * way, LEN));
        let (x, mut out) = (stream.upload(&mine).unwrap(), stream.zeros(LEN).unwrap());
        // SAFETY: the buffers have those lengths, and the kernel uses one thread.
        unsafe { exchange::exchange(context, &x, &mut out, scratch, LEN as u32, way as u32, stream) }
            .unwrap();
        drop(x);
        let expected = Vec::from_iter(mine.iter().zip(theirs).map(|(a, b)| b + a * i32::from(WAYS[way])));
        assert_eq!(stream.device().stream().unwrap().download(&out).unwrap(), expected, "way {way}");
    }
}

fn staging_pack(comm: &Comm) -> hccl::Result<Pack<AiCpuTs>> {
    let channel = &comm.channels::<AiCpuTs>(&[1 - comm.rank()], 2)?[0];
    let pack = Pack::new().thread(&comm.threads(1, 0)?[0]).channel(channel);
    Ok(pack.staging(comm.staging::<i32>()?).remote(channel.staging::<i32>()?))
}

fn staged(comm: &Comm) -> EngineContext<AiCpuTs> {
    comm.engine_context("pair", || Ok(staging_pack(comm)?.value(u64::MAX))).unwrap()
}

pub fn exchange_after_a_notify(comm: &Comm, stream: &Stream) {
    let (start, other) = (comm.device().notify().unwrap(), comm.device().stream().unwrap());
    let context = comm.engine_context("held", || staging_pack(comm)?.notify(&start)).unwrap();
    let (x, [mut out, mut none]) =
        (stream.upload(&input(comm.rank(), LEN)).unwrap(), [LEN, 0].map(|len| stream.zeros(len).unwrap()));
    // SAFETY: as in `exchange`.
    unsafe { exchange::exchange(&context, &x, &mut out, &mut none, LEN as u32, 1, stream) }.unwrap();
    fails(stream.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
    start.record(&other).unwrap();
    assert_eq!(stream.download(&out).unwrap(), input(1 - comm.rank(), LEN));
}

pub fn exchange_through_registered_memory(comm: &Comm, stream: &Stream) {
    let mut boxes = comm.register::<i32>("boxes", 2 * LEN, stream).unwrap();
    let pack = || {
        let channel = &comm.channels::<AiCpuTs>(&[1 - comm.rank()], 2)?[0];
        Ok(Pack::new()
            .thread(&comm.threads(1, 0)?[0])
            .channel(channel)
            .value([0u64; 2])
            .remote(channel.registered::<i32>("boxes")?)
            .value(u64::MAX))
    };
    exchange(
        &comm.engine_context("registered", pack).unwrap(),
        comm.rank(),
        &[0, 1, 2, 3, 4, 5],
        &mut boxes,
        stream,
    );
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_kernel_moves_data_every_way_on_every_chip_and_release() {
    let machines = [Soc::A2, Soc::A3, Soc::Ascend950]
        .map(|soc| [Release::V9_0, Release::V9_1, Release::V9_2].map(|release| machine(soc, release)));
    for machine in machines.as_flattened().iter().take(if is_child() { 1 } else { 9 }) {
        Run { ranks: 2, machine: Some(machine), env: INDEPENDENT, ..Run::default() }.go(|| {
            let (comm, [stream]) = crate::collectives::join();
            let is_950 = comm.device().chip() == Some(Chip::Ascend950);
            if is_950 {
                exchange_through_registered_memory(&comm, &stream);
            }
            let context = staged(&comm);
            // The header, two handles, two ranges and a number.
            assert_eq!(context.size_in_bytes(), 136 + 16 + 32 + 8);
            exchange_after_a_notify(&comm, &stream);
            exchange(
                &context,
                comm.rank(),
                &[0, 1, 2, 3, 4, 5][..if is_950 { 6 } else { 4 }],
                &mut stream.zeros(0).unwrap(),
                &stream,
            );
            comm.barrier(&stream).and_then(|()| stream.synchronize()).unwrap();
        });
    }
}

/// As in the kernels' trap 12, the kernel ends before its data has moved.
#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_launch_lasts_until_its_tasks_end_and_is_ordered_with_built_in_operators() {
    on_chip(Soc::A3, || {
        let meet = Barrier::new(2);
        in_threads(2, &small(), |comm, stream| {
            let (context, other) = (staged(&comm), comm.device().stream().unwrap());
            let (x, mut sum) =
                (stream.upload(&input(comm.rank(), LEN)).unwrap(), other.upload(&[1]).unwrap());
            let (mut out, mut none) = (stream.zeros(LEN).unwrap(), stream.zeros(0).unwrap());
            comm.all_reduce_in_place(&mut sum, hccl::Op::Sum, &other).unwrap();
            // SAFETY: as in `exchange`.
            let mut go = |stream: &Stream| unsafe {
                exchange::exchange(&context, &x, &mut out, &mut none, LEN as u32, 0, stream)
            };
            fails(stream.capture(|| go(&stream)), ErrorKind::NotAllowed, "capture");

            // Rank 0's kernel returns, and its tasks wait for rank 1.
            let gate = (comm.rank() == 1).then(|| Gate::on(&stream, Work::Local));
            go(&stream).unwrap();
            comm.all_reduce_in_place(&mut sum, hccl::Op::Sum, &other).unwrap();
            let rank = comm.rank();
            drop((x, context, comm));
            [&stream, &other]
                .into_iter()
                .for_each(|stream| drop(fails(stream.synchronize_timeout(MOMENT), ErrorKind::Timeout, "")));
            meet.wait();
            drop(gate);
            assert_eq!(
                [out, sum].map(|buffer| other.download(&buffer).unwrap()),
                [input(1 - rank, LEN), vec![4]]
            );
        });
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_write_with_a_notify_fails_a_kernel_that_is_not_on_a_950() {
    Run { warns: &["left open"], machine: Some(&at_least(Soc::A3, Release::V9_0)), ..Run::default() }.go(
        || {
            in_threads(2, &small().deadline(Duration::from_secs(2)), |comm, stream| {
                let (context, x) = (staged(&comm), stream.zeros(1).unwrap());
                let (mut out, mut none) = (stream.zeros(1).unwrap(), stream.zeros(0).unwrap());
                // SAFETY: as in `exchange`.
                let launched =
                    unsafe { exchange::exchange(&context, &x, &mut out, &mut none, 1, 4, &stream) };
                // A quick kernel has failed before its launch returns.
                assert!(matches!(
                    launched.and_then(|()| stream.download(&out)).unwrap_err().kind(),
                    ErrorKind::Fault | ErrorKind::Timeout
                ));
            });
            assert!(!successful_calls().iter().any(|call| call == "HcommWriteWithNotifyOnThread"));
        },
    );
}
