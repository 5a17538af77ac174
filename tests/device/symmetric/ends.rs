//! Finalizing, and dropping instead.

use super::starts::work_and_finalize;
use super::*;
use acl::{ErrorKind, Work};
use std::thread;

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_8_a_finalize_waits_for_the_work_of_every_pe() {
    on_pes(2, || {
        let (world, shmem, [stream]) = start(small());
        let (mut x, signals, team) =
            (shmem.zeros::<i32>(4).unwrap(), shmem.signals(1).unwrap(), shmem.team());
        stream.upload_into(&pattern(shmem.rank(), 4), &mut x).unwrap();
        shmem.barrier(&stream).unwrap();
        let (mut copy, remote) = (stream.zeros::<i32>(4).unwrap(), x.remote(0, ..).unwrap());
        let graph = stream.capture(|| shmem.get(&remote, &mut copy, &stream)).unwrap();
        let gate = (world.rank() == 1).then(|| Gate::on(&stream, Work::Local));
        shmem.get_strided(&remote, 2, &mut copy, 2, &stream).unwrap();
        thread::scope(|scope| {
            scope.spawn(|| (thread::sleep(5 * MOMENT), drop(gate)));
            shmem.finalize().unwrap();
        });
        let from_0 = pattern(0, 4);
        assert_eq!(stream.download(&copy).unwrap(), [from_0[0], 0, from_0[2], 0]);

        // What is left is refused, also once the heap is there again.
        let (_, again, []) = start(small());
        let calls = vendor_calls(|| {
            for result in [
                stream.download(&x).map(drop),
                stream.fill(&mut x, 1),
                stream.upload_into(&[0; 4], &mut x),
                again.get(&remote, &mut copy, &stream),
                graph.replay(&stream),
                signals.at(0).unwrap().wait(shmem::Compare::Eq(0), &stream),
                team.barrier(&stream),
                team.split_2d(1).map(drop),
                again.free(x),
            ] {
                fails(result, ErrorKind::NotAllowed, "SHMEM has been finalized");
            }
        });
        assert_eq!(calls, [""; 0]);
        work_and_finalize(again);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_8_a_drop_is_not_collective_and_the_device_outlives_the_library() {
    on_releases(Run { ranks: 2, warns: &["dropped without `finalize`"], ..Run::default() }, || {
        let (world, shmem, [stream]) = start(small());
        let inbox = shmem.zeros::<i32>(1).unwrap();
        if world.rank() == 0 {
            assert_eq!(vendor_calls(|| drop((inbox, shmem, stream))), [""; 0]);
            world.barrier().unwrap();
        } else {
            world.barrier().unwrap();
            shmem.put_value(5, &inbox.remote(0, ..).unwrap(), &stream).unwrap();
            assert_eq!(shmem.get_value(&inbox.remote(0, ..).unwrap(), &stream).unwrap(), 5);
            drop(shmem);
        }
        assert_eq!(count(&all_calls(), "aclrtResetDevice"), 0);
        work_and_finalize(Shmem::new(&world, &world.device().unwrap()).unwrap());
        assert_eq!(count(&all_calls(), "aclshmem_finalize"), 2);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_finalize_waits_for_another_threads_capture_or_update() {
    on_pes(1, || {
        for is_update in [false, true] {
            let (_, shmem, [stream]) = start(small());
            let (x, mut y) = (shmem.zeros::<i32>(8).unwrap(), stream.zeros::<i32>(8).unwrap());
            let (has_begun, begun) = std::sync::mpsc::channel();
            thread::scope(|scope| {
                scope.spawn(|| {
                    let (mut graph, group) = stream
                        .capture_with(|| stream.task_group(|| acl::nn::add(&x, &x, 1, &mut y, &stream)))
                        .unwrap();
                    let slowly = || {
                        acl::nn::add(&x, &x, 2, &mut y, &stream)?;
                        has_begun.send(()).unwrap();
                        thread::sleep(2 * MOMENT);
                        Ok(())
                    };
                    match is_update {
                        true => graph.update(group, slowly).unwrap(),
                        false => graph = stream.capture(slowly).unwrap(),
                    }
                    while graph.replay(&stream).is_ok() {
                        thread::sleep(MOMENT / 10);
                    }
                    fails(graph.update(group, || Ok(())), ErrorKind::NotAllowed, "finalized");
                });
                begun.recv().unwrap();
                shmem.finalize().unwrap();
            });
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_restart_or_a_stale_free_on_one_pe_leaves_the_world_in_step() {
    on_pes(2, || {
        let (world, first, []) = start(small());
        let stale = first.zeros::<u8>(1).unwrap();
        first.finalize().unwrap();
        let (device, shmem) = (stale.device().clone(), small().start(&world, stale.device()).unwrap());
        if world.rank() == 0 {
            fails(shmem.free(stale), ErrorKind::NotAllowed, "finalized");
            drop(shmem);
            fails(small().start(&world, &device), ErrorKind::Communication, "an earlier `Shmem` was dropped");
        } else {
            fails(shmem.signals(1), ErrorKind::Communication, "failed on PE 0");
            fails(shmem.signals(1), ErrorKind::Communication, "PE 0 at the finalize");
            drop(shmem);
        }
        world.barrier().unwrap();
        work_and_finalize(small().start(&world, &device).unwrap());
    });
}
