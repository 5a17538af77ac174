//! How long a batch lasts, what it keeps, and which threads it may come from.

use super::*;
use acl::{Device, ErrorKind};
use hccl::Op;
use hccl::custom::{CpuTs, Thread};
use std::thread;

fn lone() -> (Comm, Stream) {
    let comm = Comm::for_devices(&[Device::new(0).unwrap()], &small()).unwrap().remove(0);
    let stream = comm.device().stream().unwrap();
    (comm, stream)
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_9_buffers_and_threads_stay_until_every_worker_has_ended() {
    on_machine(&at_least(Soc::A2, Release::V9_0), || {
        let meet = Barrier::new(2);
        in_pair(|comm, stream| {
            let (device, main) = (comm.device(), comm.thread_on(&stream, 0).unwrap());
            let channel = comm.channels::<CpuTs>(&[1 - comm.rank()], 1).unwrap().remove(0);
            if comm.rank() == 1 {
                let mut release = comm.task_batch(&main).unwrap();
                release.notify_peer(&main, &channel, 0).unwrap();
                return (0..2).for_each(|_| {
                    (meet.wait(), release.submit().and_then(|()| stream.synchronize())).1.unwrap()
                });
            }
            device.set_cache_limit(Some(0)).unwrap();
            for worker in [comm.threads(1, 0).unwrap().remove(0), Thread::new(device, 0).unwrap()] {
                let (x, mut y) = (stream.upload(&input(1, 300)).unwrap(), stream.zeros(300).unwrap());
                let mut batch = comm.task_batch(&main).unwrap();
                batch.wait_peer(&worker, &channel, 0, PATIENCE).unwrap().copy(&worker, &x, &mut y).unwrap();
                drop((x, worker));
                { batch }.submit().unwrap();
                fails(stream.synchronize_timeout(MOMENT), ErrorKind::Timeout, "");
                assert!(unfreed(device) >= 1200);
                assert_eq!(count(&all_calls(), "HcommThreadFree"), 0);
                meet.wait();
                assert_eq!(device.stream().unwrap().download(&y).unwrap(), input(1, 300));
                stream.synchronize().unwrap();
            }
            assert_eq!((unfreed(device), count(&all_calls(), "HcommThreadFree")), (0, 1));
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_batch_can_be_submitted_again_and_reads_its_buffers_then() {
    on_each(&chips()[..2], || {
        let (comm, stream) = lone();
        let (main, workers) = (comm.thread_on(&stream, 0).unwrap(), comm.threads(3, 0).unwrap());
        let (mut x, mut sums) = (stream.zeros::<i32>(2).unwrap(), stream.zeros::<i32>(6).unwrap());
        let (mut batch, other) = (comm.task_batch(&main).unwrap(), comm.device().stream().unwrap());
        for (worker, mut part) in workers.iter().zip(sums.chunks_mut(2).unwrap()) {
            batch.reduce(worker, &x, &mut part, Op::Sum).unwrap();
        }
        for step in 1..=20 {
            other.upload_into(&[step, -1], &mut x).and_then(|()| batch.submit()).unwrap();
        }
        assert_eq!(other.download(&sums).unwrap(), [210, -20].repeat(3));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_wait_that_runs_out_is_a_timeout_on_any_thread_and_no_later_task_runs() {
    Run { warns: &["left open"], machine: Some(&a2_or_a3()), ..Run::default() }.go(|| {
        // The longest list fills its thread's queue, so that the vendor blocks.
        let cases = [(0, false, 1), (1, true, 1), (2, true, 3000)].map(|(index, on_worker, copies)| {
            thread::spawn(move || {
                let comm = Comm::for_devices(&[Device::new(index).unwrap()], &small()).unwrap().remove(0);
                let [stream, other] = [(); 2].map(|()| comm.device().stream().unwrap());
                let main = comm.thread_on(&stream, 1).unwrap();
                let on = if on_worker { comm.threads(1, 1).unwrap().remove(0) } else { main.clone() };
                let (x, mut y) = (stream.upload(&[1]).unwrap(), stream.zeros(1).unwrap());
                let mut batch = comm.task_batch(&main).unwrap();
                batch.wait_thread(&on, 0, Duration::from_millis(1)).unwrap();
                (0..copies).for_each(|_| _ = batch.copy(&on, &x, &mut y).unwrap());
                let outcome = batch.submit().and_then(|()| stream.synchronize());
                fails(outcome, ErrorKind::Timeout, "a batch of tasks missed its deadline of 1.001s");
                fails(other.download(&y), ErrorKind::Poisoned, "deadline");
                fails(batch.submit(), ErrorKind::Poisoned, "deadline");
                let mut seen = -1;
                // SAFETY: the buffer has the one element, and nothing writes it.
                let peek = || unsafe {
                    acl::Error::check(
                        "aclrtMemcpy",
                        acl::sys::aclrtMemcpy(
                            (&raw mut seen).cast(),
                            4,
                            y.as_raw().cast(),
                            4,
                            acl::sys::ACL_MEMCPY_DEVICE_TO_HOST,
                        ),
                    )
                };
                comm.device().with_current(peek).unwrap();
                assert_eq!(seen, 0);
            })
        });
        cases.into_iter().for_each(|case| case.join().unwrap());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_10_batches_come_from_any_thread_whatever_was_destroyed_on_another() {
    on_machine(&a2_or_a3(), || {
        let copies = |(comm, stream): &(Comm, Stream)| {
            let (main, x) = (comm.thread_on(stream, 0).unwrap(), stream.upload(&[4, 5]).unwrap());
            let mut y = stream.zeros(2).unwrap();
            comm.task_batch(&main).unwrap().copy(&main, &x, &mut y).unwrap().submit().unwrap();
            assert_eq!(stream.download(&y).unwrap(), [4, 5]);
        };
        // The vendor points this thread at the last one made.
        let (first, last) = (lone(), lone());
        [&last, &first].into_iter().for_each(copies);
        thread::spawn(move || drop(last)).join().unwrap();
        assert_eq!(count(&all_calls(), "HcclCommDestroy"), 1);
        copies(&first);
        thread::scope(|scope| {
            (0..4).for_each(|_| drop(scope.spawn(|| (0..10).for_each(|_| copies(&first)))))
        });

        // The ranks of one process share a dispatcher.
        let devices = [1, 2].map(|index| Device::new(index).unwrap());
        let mut ranks =
            Vec::from_iter(Comm::for_devices(&devices, &small()).unwrap().into_iter().map(|comm| {
                let stream = comm.device().stream().unwrap();
                (comm, stream)
            }));
        ranks.iter().for_each(copies);
        ranks.remove(0);
        assert_eq!(count(&all_calls(), "HcclCommDestroy"), 2);
        let (comm, stream) = &ranks[0];
        let batch = comm.task_batch(&comm.thread_on(stream, 0).unwrap()).unwrap();
        fails(batch.submit(), ErrorKind::Poisoned, "has freed the dispatcher that they shared");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_long_batch_runs_whatever_order_its_threads_were_written_in() {
    on_machine(&a2_or_a3(), || {
        let (comm, stream) = lone();
        let (main, worker) = (comm.thread_on(&stream, 1).unwrap(), comm.threads(1, 0).unwrap().remove(0));
        let (one, [mut x, mut y]) =
            (stream.upload(&[1]).unwrap(), [(); 2].map(|()| stream.zeros(1).unwrap()));
        let mut batch = comm.task_batch(&main).unwrap();
        batch.wait_thread(&main, 0, Duration::MAX).unwrap();
        (0..2500).for_each(|_| _ = batch.reduce(&main, &x, &mut y, Op::Sum).unwrap());
        (0..3000).for_each(|_| _ = batch.reduce(&worker, &one, &mut x, Op::Sum).unwrap());
        batch.notify_thread(&worker, &main, 0).unwrap().submit().unwrap();
        assert_eq!(stream.download(&y).unwrap(), [2500 * 3000]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_rank_is_not_destroyed_under_the_batch_of_another_in_its_process() {
    on_machine(&a2(), || {
        let meet = Barrier::new(2);
        in_threads(2, &small(), |comm, stream| {
            let channel = comm.channels::<CpuTs>(&[1 - comm.rank()], 0).unwrap().remove(0);
            if comm.rank() == 1 {
                meet.wait();
                return drop((channel, comm));
            }
            let (on, x) = (comm.thread_on(&stream, 0).unwrap(), stream.upload(&[1]).unwrap());
            let (gate, theirs) =
                (Gate::on(&stream, acl::Work::Local), channel.staging().unwrap().slice(..1).unwrap());
            comm.task_batch(&on).unwrap().write(&on, &x, theirs).unwrap().submit().unwrap();
            let later = Gate::on(&stream, acl::Work::Local);
            meet.wait();
            thread::sleep(5 * MOMENT);
            assert_eq!(count(&all_calls(), "HcclCommDestroy"), 0);
            drop(gate);
            // It does not wait for what comes after the batch.
            while count(&all_calls(), "HcclCommDestroy") == 0 {
                thread::sleep(MOMENT);
            }
            drop(later);
            stream.synchronize().unwrap();
        });
        assert_eq!(count(&all_calls(), "HcclCommDestroy"), 2);
    });
}

/// Rank 2 tells rank 0 that its data is ready, and dies. Rank 0 reads it, and tells rank 1.
fn relay_from_a_dead_rank(on_worker: bool) {
    may_leak();
    let world = hccl::World::from_env().unwrap();
    let (rank, stream) = (world.rank(), world.device().unwrap().stream().unwrap());
    let comm = Comm::with_config(&world, stream.device(), &small()).unwrap();
    let channels = comm.channels::<CpuTs>([&[2, 1][..], &[0], &[0]][rank], 1).unwrap();
    let (main, workers) = (comm.thread_on(&stream, 0).unwrap(), comm.threads(1, 0).unwrap());
    let (on, mut batch) = (if on_worker { &workers[0] } else { &main }, comm.task_batch(&main).unwrap());
    let pid = world.all_gather(&[std::process::id()]).unwrap()[2];
    if rank == 2 {
        batch.notify_peer(on, &channels[0], 0).unwrap().submit().and_then(|()| stream.synchronize()).unwrap();
        // SAFETY: it ends this process.
        unsafe { libc::_exit(0) };
    }
    // It stays a zombie until the test's parent asks.
    while fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z")) {
        thread::sleep(MOMENT);
    }
    let (mine, theirs) = (comm.staging::<i32>().unwrap(), channels[0].staging().unwrap());
    batch.wait_peer(on, &channels[0], 0, Duration::from_secs(2)).unwrap();
    if rank == 0 {
        batch.read(on, theirs, mine).unwrap().notify_peer(on, &channels[1], 0).unwrap();
    }
    // All is queued before anything fails.
    let (go, other) = (comm.device().notify().unwrap(), comm.device().stream().unwrap());
    go.wait(&stream).and_then(|()| batch.submit()).and_then(|()| go.record(&other)).unwrap();
    let error = stream.synchronize().unwrap_err();
    assert_eq!(error.kind(), [ErrorKind::Fault, ErrorKind::Timeout][rank], "{error}");
    std::mem::forget(comm.device().clone());
    std::mem::forget((channels, workers, main, stream, other));
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn no_notify_follows_a_read_from_a_dead_rank() {
    needs(Need::Misuse);
    Run { ranks: 3, lost: Some(2), machine: Some(&a2()), ..Run::default() }
        .go(|| relay_from_a_dead_rank(false));
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn no_notify_follows_a_workers_read_from_a_dead_rank() {
    needs(Need::Misuse);
    Run { ranks: 3, lost: Some(2), machine: Some(&a2()), ..Run::default() }
        .go(|| relay_from_a_dead_rank(true));
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_long_batch_runs_whatever_its_waits_are_for() {
    on_machine(&a2(), || {
        in_pair(|comm, stream| {
            let (main, worker) = (comm.thread_on(&stream, 1).unwrap(), comm.threads(1, 1).unwrap().remove(0));
            let channel = comm.channels::<CpuTs>(&[1 - comm.rank()], 1).unwrap().remove(0);
            let (one, [mut x, mut y]) =
                (stream.upload(&[1]).unwrap(), [(); 2].map(|()| stream.zeros(1).unwrap()));
            comm.task_batch(&main).unwrap().notify_thread(&main, &main, 0).unwrap().submit().unwrap();
            for by_peer in [false, true] {
                let mut batch = comm.task_batch(&main).unwrap();
                if !by_peer {
                    batch.wait_thread(&main, 0, PATIENCE).unwrap();
                }
                (0..2200).for_each(|_| _ = batch.reduce(&main, &one, &mut x, Op::Sum).unwrap());
                match by_peer {
                    true => batch
                        .notify_peer(&main, &channel, 0)
                        .unwrap()
                        .wait_peer(&worker, &channel, 0, PATIENCE),
                    false => {
                        batch.notify_thread(&main, &worker, 0).unwrap().wait_thread(&worker, 0, PATIENCE)
                    }
                }
                .unwrap();
                (0..2200).for_each(|_| _ = batch.reduce(&worker, &one, &mut y, Op::Sum).unwrap());
                batch.submit().unwrap();
            }
            assert_eq!([x, y].map(|sum| stream.download(&sum).unwrap()), [[4400]; 2]);
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn nothing_is_freed_under_a_worker_that_an_abort_or_a_dropped_rank_leaves_behind() {
    let warns = &["device 0 of this process has a batch that has failed or not ended", "left open"];
    Run { warns, machine: Some(&a2()), ..Run::default() }.go(|| {
        let meet = Barrier::new(2);
        in_threads(2, &small(), |comm, stream| {
            let channel = comm.channels::<CpuTs>(&[1 - comm.rank()], 1).unwrap().remove(0);
            if comm.rank() == 1 {
                meet.wait();
                drop((channel, comm, stream));
                meet.wait();
                return;
            }
            let (main, worker) = (comm.thread_on(&stream, 0).unwrap(), comm.threads(1, 0).unwrap().remove(0));
            let (x, theirs) = (stream.upload(&[1]).unwrap(), channel.staging().unwrap().slice(..1).unwrap());
            let mut batch = comm.task_batch(&main).unwrap();
            batch
                .wait_peer(&worker, &channel, 0, Duration::MAX)
                .unwrap()
                .write(&worker, &x, theirs)
                .unwrap()
                .submit()
                .unwrap();
            // The other rank's drop returns, though this batch never ends.
            (meet.wait(), meet.wait(), stream.abort()).2.unwrap();
        });
        assert_eq!(
            ["aclrtFree", "HcclCommDestroy", "aclrtResetDevice"].map(|call| count(&all_calls(), call)),
            [0; 3]
        );
    });
}
