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
    on_default_machine(|| {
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
    Run { warns: &["left open"], machine: Some(&Options::new()), ..Run::default() }.go(|| {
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
    on_default_machine(|| {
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
