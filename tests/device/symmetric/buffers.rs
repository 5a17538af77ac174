//! Allocation, dropping and freeing.

use super::*;
use acl::{ErrorKind, Work, nn};
use hccl::{Comm, Op};
use proptest::collection::vec;
use proptest::strategy::{Strategy, ValueTree};
use std::thread;

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_5_pes_that_differ_on_an_allocation_or_a_free_all_get_an_error() {
    on_pes(3, || {
        let (world, shmem, [stream]) = start(small());
        let (is_odd, differ) = (shmem.rank() == 1, ErrorKind::Communication);
        let [a, b] = [(); 2].map(|()| shmem.zeros::<i32>(8).unwrap());
        let calls = vendor_calls(|| {
            let error = fails(shmem.zeros::<f32>(4 + usize::from(is_odd)), differ, "allocation of 5 f32");
            assert!(
                error.to_string().contains("allocation of 4 f32") && error.rank() == Some(shmem.rank()),
                "{error}"
            );
            let by_type =
                if is_odd { shmem.zeros::<i32>(4).map(drop) } else { shmem.zeros::<f32>(4).map(drop) };
            fails(by_type, differ, "4 i32");
            fails(
                if is_odd { shmem.signals(1).map(drop) } else { shmem.zeros::<u8>(64).map(drop) },
                differ,
                "1 signals",
            );
            fails(if is_odd { world.barrier() } else { shmem.signals(1).map(drop) }, differ, "disagree");
            let error = fails(shmem.free(if is_odd { a } else { b }), differ, "free of allocation 1");
            assert!(error.to_string().contains("free of allocation 2"), "{error}");
        });
        assert_eq!(calls, [""; 0]);

        let ((me, next, previous), inbox) = (ring(&shmem), shmem.zeros::<usize>(1).unwrap());
        shmem.put_value(me, &inbox.remote(next, ..).unwrap(), &stream).unwrap();
        shmem.barrier(&stream).unwrap();
        assert_eq!(stream.download(&inbox).unwrap(), [previous]);
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_5_a_drop_frees_nothing_that_another_pe_holds_or_still_writes() {
    on_pes(2, || {
        let (_, shmem, [stream, other]) = start(small());
        let (is_writer, x) = (shmem.rank() == 1, shmem.zeros::<i32>(100).unwrap());
        let (address, remote) = (x.as_raw(), is_writer.then(|| x.remote(0, ..).unwrap()));
        assert_eq!(vendor_calls(|| drop(x)), [""; 0]);
        let while_held = shmem.zeros::<i32>(100).unwrap();

        let gate = Gate::on(&stream, Work::Local);
        remote
            .into_iter()
            .for_each(|remote| shmem.put(&stream.filled(100, 7).unwrap(), &remote, &stream).unwrap());
        let while_queued = shmem.zeros::<i32>(100).unwrap();
        assert_eq!(count(&all_calls(), "aclshmem_free"), 0);
        drop(gate);
        stream.synchronize().unwrap();

        let afterwards = shmem.zeros::<i32>(100).unwrap();
        assert_eq!(afterwards.as_raw(), address);
        for buffer in [&while_held, &while_queued, &afterwards] {
            assert_eq!(other.download(buffer).unwrap(), [0; 100]);
        }
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_free_waits_for_the_peers_work_and_a_graph_keeps_its_buffer() {
    on_pes(2, || {
        let (_, shmem, [stream]) = start(small());
        let (x, ones) = (shmem.zeros::<u8>(8 << 20).unwrap(), stream.filled(8, 1u8).unwrap());
        let put = |x: &shmem::Symmetric<u8>| shmem.put(&ones, &x.remote(0, ..8)?, &stream);
        let gate = (shmem.rank() == 1).then(|| (Gate::on(&stream, Work::Local), put(&x).unwrap()));
        thread::scope(|scope| {
            scope.spawn(|| (thread::sleep(3 * MOMENT), drop(gate)));
            assert_eq!(vendor_calls(|| shmem.free(x).unwrap()).last().unwrap(), "aclshmem_free");
        });
        let y = shmem.zeros::<u8>(8 << 20).unwrap();
        assert_eq!(stream.download(&y.slice(..8).unwrap()).unwrap(), [0; 8]);

        let graph = (shmem.rank() == 1).then(|| stream.capture(|| put(&y)).unwrap());
        shmem.free(y).unwrap();
        fails(
            shmem.signals(1),
            ErrorKind::OutOfMemory,
            "8388608 of them were dropped here, but another PE, a graph",
        );
        graph.into_iter().for_each(|graph| graph.replay(&stream).unwrap());
        // A full heap waits for dropped buffers.
        assert_eq!(stream.download(&shmem.zeros::<u8>(8).unwrap()).unwrap(), [0; 8]);
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn sizes_that_cannot_fit_are_errors_and_empty_buffers_work() {
    #[derive(Clone, Copy, Debug)]
    #[repr(C, align(1024))]
    struct Wide([u8; 1024]);
    // SAFETY: it is bytes, with no padding.
    unsafe impl acl::bytemuck::Zeroable for Wide {}
    // SAFETY: as above.
    unsafe impl acl::Pod for Wide {}

    on_pes(2, || {
        let (_, shmem, [stream]) = start(small());
        for len in [(2 << 20) + 1, usize::MAX / 4, usize::MAX] {
            fails(shmem.zeros::<f32>(len), ErrorKind::OutOfMemory, "Builder::heap_size");
        }
        fails(shmem.signals(usize::MAX), ErrorKind::OutOfMemory, "no room");
        fails(shmem.zeros::<Wide>(1), ErrorKind::InvalidArgument, "alignment of 512");
        let captured = stream.capture(|| shmem.signals(1).map(drop));
        fails(captured, ErrorKind::NotAllowed, "during a capture");

        let (mut none, nothing) = (shmem.zeros::<f32>(0).unwrap(), shmem.zeros::<()>(usize::MAX).unwrap());
        let calls = vendor_calls(|| {
            shmem.get(&none.remote(1, ..).unwrap(), &mut none, &stream).unwrap();
            shmem.put(&nothing, &nothing.remote(0, ..).unwrap(), &stream).unwrap();
            shmem.put_strided(&nothing, 2, &nothing.remote(0, ..).unwrap(), 2, &stream).unwrap();
        });
        assert_eq!(calls, [""; 0]);
        shmem.signals(0).unwrap().reset(&stream).unwrap();
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_6_buffers_are_aligned_zeroed_and_apart_in_any_order_of_drops() {
    on_pes(2, || {
        let (_, shmem, [stream]) = start(small());
        let steps =
            vec((1..300_000usize, 0..8usize, 0..8usize), 40).new_tree(&mut runner(1, 6)).unwrap().current();
        let mut live = Vec::new();
        for (len, dropped_on_0, dropped_on_1) in steps {
            let mut new = shmem.zeros::<u8>(len).unwrap();
            assert!(new.as_raw().addr().is_multiple_of(512));
            assert!(stream.download(&new).unwrap() == vec![0; len]);
            stream.fill(&mut new, len as u8 | 1).unwrap();
            live.push(new);
            let victim = [dropped_on_0, dropped_on_1][shmem.rank()];
            if victim < live.len() {
                let old = live.remove(victim);
                assert!(stream.download(&old).unwrap() == vec![old.len() as u8 | 1; old.len()]);
            }
        }
        let calls = all_calls();
        assert!(count(&calls, "aclshmem_free") > 20 && !calls.iter().any(|call| call.ends_with("_align")));
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn they_are_ordinary_buffers_to_acl_and_hccl() {
    on_pes(2, || {
        let (world, shmem, [a, b]) = start(small());
        let comm = Comm::new(&world, shmem.device()).unwrap();
        let [mut x, mut sum, mut twice] = [(); 3].map(|()| shmem.zeros::<i32>(4).unwrap());
        a.copy(&a.upload(&[1 + world.rank() as i32; 4]).unwrap(), &mut x).unwrap();
        comm.all_reduce(&x, &mut sum, Op::Sum, &b).unwrap();
        // SAFETY: both have 4 elements.
        unsafe { test_kernels::increment(&sum, &mut x, 4, 1, &a) }.unwrap();
        nn::add(&x, &sum, 1, &mut twice, &b).unwrap();
        comm.all_reduce_in_place(&mut twice.slice_mut(2..).unwrap(), Op::Sum, &a).unwrap();
        assert_eq!(b.download(&twice).unwrap(), [7, 7, 14, 14]);
        shmem.finalize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_upload_does_not_overtake_a_wait_on_its_stream() {
    on_pes(1, || {
        let (_, shmem, [stream, other]) = start(small());
        let mut x = shmem.zeros::<i32>(1).unwrap();
        let (gate, mut seen) = (Gate::on(&stream, Work::Local), [-1]);
        let calls = calls_of(|| stream.upload_into(&[5], &mut x).unwrap());
        assert_eq!((count(&calls, "aclrtMemcpy"), count(&calls, "aclrtMemcpyAsync")), (0, 1));
        drop(gate);
        other.download_into(&x, &mut seen).unwrap();
        assert_eq!(seen, [5]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_operators_last_block_stays_out_of_the_next_buffer() {
    on_pes(1, || {
        let (_, shmem, [stream]) = start(small());
        for len in [128, 125] {
            let mut x = shmem.zeros::<i32>(len).unwrap();
            nn::fill(&mut x, 1, &stream).unwrap();
            let mut fill_at = |at| nn::fill(&mut x.view_strided_mut(&[1], &[1], at).unwrap(), 2, &stream);
            fill_at(120).unwrap();
            fails(fill_at(121), ErrorKind::InvalidArgument, "reaches past its slice");
            assert_eq!(stream.download(&x).unwrap()[119..122], [1, 2, 1]);
        }
        shmem.finalize().unwrap();
    });
}
