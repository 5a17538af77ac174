//! Puts and gets.

use super::*;
use acl::{Device, ErrorKind, Pod, Work};
use shmem::{Compare, Update};
use std::fmt::Debug;

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_1_transfers_run_in_their_streams_order_and_keep_their_buffers() {
    on_pes(3, || {
        let (_, shmem, [stream, other]) = start(small());
        let ((me, next, previous), inbox) = (ring(&shmem), shmem.zeros::<i32>(1000).unwrap());
        let gate = Gate::on(&stream, Work::Local);
        let (mut x, mut back) = (stream.zeros(999).unwrap(), other.zeros(999).unwrap());
        stream.copy(&stream.upload(&pattern(me, 999)).unwrap(), &mut x).unwrap();
        let there = inbox.remote(next, 1..).unwrap();
        shmem.put(&x, &there, &stream).unwrap();
        drop(x);
        let _would_reuse_it = other.filled(999, -1).unwrap();
        // Another stream's get of the same bytes comes after the put.
        shmem.get(&there, &mut back, &other).unwrap();
        fails(other.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
        drop(gate);
        assert_eq!(other.download(&back).unwrap(), pattern(me, 999));
        shmem.barrier(&other).unwrap();
        assert_eq!(stream.download(&inbox).unwrap(), [vec![0], pattern(previous, 999)].concat());
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_get_may_write_another_part_of_its_own_buffer() {
    on_pes(3, || {
        let (_, shmem, [stream]) = start(small());
        let (me, mut all) = (shmem.rank(), shmem.zeros::<i32>(3 * 5).unwrap());
        stream.upload_into(&pattern(me, 5), &mut all.slice_mut(5 * me..5 * me + 5).unwrap()).unwrap();
        shmem.barrier(&stream).unwrap();
        for pe in (0..3).filter(|pe| *pe != me) {
            let part = 5 * pe..5 * pe + 5;
            shmem
                .get(&all.remote(pe, part.clone()).unwrap(), &mut all.slice_mut(part).unwrap(), &stream)
                .unwrap();
        }
        assert_eq!(stream.download(&all).unwrap(), [0, 1, 2].map(|pe| pattern(pe, 5)).concat());
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_4_a_refused_argument_reaches_no_vendor_and_poisons_nothing() {
    on_pes(2, || {
        let (_, shmem, [stream]) = start(small());
        let (me, mut x, signals) = (shmem.rank(), shmem.zeros::<i32>(8).unwrap(), shmem.signals(2).unwrap());
        let (y, far) = (stream.zeros::<i32>(4).unwrap(), Device::new(7).unwrap().stream().unwrap());
        let apart = Device::with_new_context(me).unwrap().stream().unwrap();
        let ([all, half, own], signal) = (
            [(1 - me, 8), (1 - me, 4), (me, 4)].map(|(pe, len)| x.remote(pe, ..len).unwrap()),
            signals.at(1).unwrap(),
        );
        let calls = vendor_calls(|| {
            for (result, words) in [
                (x.remote(2, ..).map(drop), "no PE 2: there are 2"),
                (x.remote(usize::MAX, ..).map(drop), "no PE"),
                (x.remote(0, 4..9).map(drop), "4..9 is not within 8"),
                (x.remote(0, ..=usize::MAX).map(drop), "not within 8"),
                (signals.at(2).map(drop), "no signal 2"),
                (signals.wait_all(1..3, Compare::Eq(0), &stream), "not within 2"),
                (signal.send(Update::Add(1), 2, &stream), "no PE 2"),
                (shmem.put(&y, &all, &stream), "4 elements here and 8 on PE"),
                (shmem.put_signal(&y, &all, signal, Update::Set(1), &stream), "4 elements here"),
                (shmem.put(&y, &half, &far), "the stream on device 7"),
                (shmem.barrier(&apart), "another context"),
                (shmem.put(&far.zeros(4).unwrap(), &half, &stream), "a buffer is of device 7"),
                (shmem.get(&own, &mut x.slice_mut(3..7).unwrap(), &stream), "overlap"),
                (shmem.put_value(1, &half, &stream), "one element, not 4"),
                (shmem.put_strided(&y, 0, &all, 2, &stream), "at least 1"),
                (shmem.put_strided(&y, 1, &all, 3, &stream), "takes 3 of the 8"),
            ] {
                fails(result, ErrorKind::InvalidArgument, words);
            }
        });
        assert_eq!(calls, [""; 0]);
        shmem.put_value(9, &x.remote(1 - me, 7..).unwrap(), &stream).unwrap();
        shmem.barrier(&stream).unwrap();
        assert_eq!(shmem.get_value(&x.remote(me, 7..=7).unwrap(), &stream).unwrap(), 9);
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_4_transfers_and_strides_above_4_gib_are_split() {
    // It touches 4 GiB of the host's memory, so it runs on one release.
    Run { ranks: 2, ..Run::default() }.go(|| {
        const LEN: usize = (4 << 30) + 4096;
        const MARKS: [usize; 5] = [0, (2 << 30) - 1, 2 << 30, 4 << 30, LEN - 1];
        let (_, shmem, [stream]) = start(small().heap_size(LEN).timeout(LIMIT));
        let inbox = shmem.zeros::<u8>(LEN).unwrap();
        if shmem.rank() == 0 {
            // SAFETY: only the marks are compared.
            let mut x = unsafe { stream.uninit::<u8>(LEN) }.unwrap();
            for (value, at) in (1..).zip(MARKS) {
                stream.fill(&mut x.slice_mut(at..=at).unwrap(), value).unwrap();
            }
            let there = inbox.remote(1, ..).unwrap();
            assert_eq!(vendor_calls(|| shmem.put(&x, &there, &stream).unwrap()).len(), 3);
            for (stride, expected) in [(2 << 30, &[1, 3, 4][..]), (4 << 30, &[1, 4]), (LEN - 1, &[1, 5])] {
                let mut picked = stream.zeros(expected.len()).unwrap();
                shmem.get_strided(&there, stride, &mut picked, 1, &stream).unwrap();
                assert_eq!(stream.download(&picked).unwrap(), expected);
            }
            let arrived =
                MARKS.map(|at| shmem.get_value(&inbox.remote(1, at..=at).unwrap(), &stream).unwrap());
            assert_eq!(arrived, [1, 2, 3, 4, 5]);
        }
        shmem.finalize().unwrap();
    });
}

/// Puts and gets elements of `N` bytes with several strides.
pub fn check_strides<const N: usize>(shmem: &Shmem, count: usize, stream: &Stream)
where
    [u8; N]: Pod + Debug,
{
    let (me, next, previous) = ring(shmem);
    let element =
        |pe: usize, at: usize| -> [u8; N] { std::array::from_fn(|byte| (1 + pe * 50 + at * 7 + byte) as u8) };
    for (from, to) in [(1, 3), (4, 1), (2, 5), (1, 1)] {
        let (len, room) = ((count - 1) * from + 1, count * to);
        let inbox = shmem.zeros::<[u8; N]>(1 + room).unwrap();
        let x = stream.upload(&Vec::from_iter((0..len).map(|at| element(me, at)))).unwrap();
        let (there, mut back) = (inbox.remote(next, 1..).unwrap(), stream.zeros(len).unwrap());
        shmem.put_strided(&x, from, &there, to, stream).unwrap();
        shmem.get_strided(&there, to, &mut back, from, stream).unwrap();
        shmem.barrier(stream).unwrap();
        let spread = |pe, stride: usize, len| {
            (0..len).map(
                move |at: usize| {
                    if at.is_multiple_of(stride) { element(pe, at / stride * from) } else { [0; N] }
                },
            )
        };
        assert_eq!(
            stream.download(&inbox).unwrap(),
            Vec::from_iter([[0; N]].into_iter().chain(spread(previous, to, room)))
        );
        assert_eq!(stream.download(&back).unwrap(), Vec::from_iter(spread(me, from, len)));
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn strided_transfers_move_elements_of_any_size() {
    on_pes(2, || {
        let (_, shmem, [stream]) = start(small());
        check_strides::<1>(&shmem, 5000, &stream);
        check_strides::<2>(&shmem, 9, &stream);
        check_strides::<4>(&shmem, 1, &stream);
        check_strides::<8>(&shmem, 9, &stream);
        check_strides::<12>(&shmem, 9, &stream);
        check_strides::<32>(&shmem, 9, &stream);
        check_strides::<31>(&shmem, 3, &stream);
        let calls = all_calls();
        for bits in [8, 16, 32, 64, 128] {
            assert!(
                count(&calls, &format!("aclshmem_iput{bits}")) > 0
                    && count(&calls, &format!("aclshmem_iget{bits}")) > 0
            );
        }
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_1_the_librarys_stream_is_bridged_in_both_directions() {
    on_pes(2, || {
        let (_, shmem, [stream, other]) = start(small());
        let ((me, next, previous), inbox, signals) =
            (ring(&shmem), shmem.zeros::<i32>(5).unwrap(), shmem.signals(1).unwrap());
        let (x, arrived) = (stream.upload(&pattern(me, 3)).unwrap(), signals.at(0).unwrap());
        // Nothing but the stream's order holds the put back, or the signal behind it.
        let gate = Gate::on(&stream, Work::Local);
        shmem.put_strided(&x, 1, &inbox.remote(next, ..).unwrap(), 2, &stream).unwrap();
        arrived.send(Update::Set(1), next, &stream).unwrap();
        drop(x);
        std::thread::sleep(MOMENT);
        assert_eq!(other.download(&inbox).unwrap(), [0; 5]);
        shmem.team().sync(&other).unwrap();
        other.synchronize().unwrap();
        drop(gate);
        arrived.wait(Compare::Eq(1), &other).unwrap();
        let sent = pattern(previous, 3);
        assert_eq!(other.download(&inbox).unwrap(), [sent[0], 0, sent[1], 0, sent[2]]);
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn transfers_signals_and_barriers_replay_in_a_graph() {
    on_pes(3, || {
        let (_, shmem, [stream]) = start(small());
        let ((me, next, previous), inbox, signals) =
            (ring(&shmem), shmem.zeros::<i32>(5).unwrap(), shmem.signals(1).unwrap());
        let (mut x, mut out) = (stream.zeros::<i32>(2).unwrap(), stream.zeros::<i32>(5).unwrap());
        let step = || {
            signals.reset(&stream)?;
            shmem.put_strided(&x, 1, &inbox.remote(next, 2..)?, 2, &stream)?;
            shmem.put_value(-7, &inbox.remote(next, 3..=3)?, &stream)?;
            shmem.put_signal(&x, &inbox.remote(next, ..2)?, signals.at(0)?, Update::Add(1), &stream)?;
            signals.at(0)?.wait(Compare::Eq(1), &stream)?;
            stream.copy(&inbox, &mut out)?;
            shmem.barrier(&stream)
        };
        let graph = stream.capture(step).unwrap();
        for round in 0..5 {
            stream.upload_into(&pattern(me + 3 * round, 2), &mut x).unwrap();
            graph.replay(&stream).unwrap();
            let sent = pattern(previous + 3 * round, 2);
            assert_eq!(stream.download(&out).unwrap(), [sent[0], sent[1], sent[0], -7, sent[1]]);
        }
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_put_is_one_vendor_transfer_and_allocates_nothing() {
    on_pes(1, || {
        let (_, shmem, [stream]) = start(small());
        let (x, inbox) = (stream.zeros::<i32>(8).unwrap(), shmem.zeros::<i32>(8).unwrap());
        let put = || shmem.put(&x, &inbox.remote(0, ..).unwrap(), &stream).unwrap();
        put();
        assert_eq!(vendor_calls(put), ["aclshmemx_putmem_on_stream"]);
        let before = allocations();
        (0..100).for_each(|_| put());
        assert_eq!(allocations() - before, 0);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn another_librarys_error_is_not_blamed_on_a_launch() {
    on_pes(2, || {
        let (_, shmem, [stream]) = start(small());
        let signals = shmem.signals(1).unwrap();
        let fail = || {
            // SAFETY: the pointer is valid, and nothing is allocated.
            assert_ne!(unsafe { acl::sys::aclrtMalloc(&mut std::ptr::null_mut(), 1 << 50, 0) }.unwrap(), 0)
        };
        fail();
        signals.at(0).unwrap().send(Update::Add(1), 1 - shmem.rank(), &stream).unwrap();
        fail();
        shmem.barrier(&stream).unwrap();
        assert_eq!(signals.download(&stream).unwrap(), [1]);
        shmem.finalize().unwrap();
    });
}
