//! Host callbacks and futures.

use crate::support::*;
use acl::{Device, ErrorKind, Work};
use std::pin::pin;
use std::sync::{Arc, mpsc};
use std::task::{Context, Poll, Wake, Waker};
use std::thread;

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_callback_runs_in_the_streams_order() {
    isolated(|| {
        let [stream] = streams();
        let (gate, (send, receive)) = (Gate::on(&stream, Work::Local), mpsc::channel());
        for step in 0..50 {
            let (send, mut pinned) = (send.clone(), stream.device().pinned(1).unwrap());
            stream.copy(&stream.filled(1, step).unwrap(), &mut pinned).unwrap();
            stream.call_on_host(move || send.send(pinned.read().unwrap()[0]).unwrap()).unwrap();
        }
        assert!(receive.recv_timeout(MOMENT).is_err());
        drop(gate);
        stream.synchronize().unwrap();
        assert!(receive.try_iter().eq(0..50));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_15_a_callback_calls_nothing_even_through_its_drops() {
    isolated(|| {
        let ([stream, doomed], (send, receive)) = (streams(), mpsc::channel());
        stream.device().set_cache_limit(Some(0)).unwrap();
        // The only handles to another device, and idle ones of this.
        let far = Device::new(1).unwrap().stream().unwrap();
        let (x, same) = (stream.upload(&[1]).unwrap(), stream.clone());
        let others =
            (stream.device().pinned::<u8>(1).unwrap(), stream.device().notify().unwrap(), doomed, far);
        let body = move || {
            let results = [same.synchronize(), same.download(&x).map(drop), same.zeros::<u8>(1).map(drop)];
            send.send((results, Device::new(2).map(drop))).unwrap();
            drop((x, others));
        };
        stream.call_on_host(body).unwrap();
        stream.synchronize().unwrap();
        let (results, opened) = receive.recv().unwrap();
        results
            .into_iter()
            .chain([opened])
            .for_each(|result| _ = fails(result, ErrorKind::NotAllowed, "host callback"));
        assert_eq!(unfreed(stream.device()), 0);
        while count(&all_calls(), "aclrtResetDevice") == 0 {
            thread::yield_now();
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_15_a_callback_may_hold_the_last_handle_to_its_own_device() {
    isolated(|| {
        let ([stream], (go, wait)) = (streams(), mpsc::channel::<()>());
        let last = stream.clone();
        stream.call_on_host(move || drop((wait.recv(), last))).unwrap();
        drop((stream, go));
        while count(&all_calls(), "aclFinalizeReference") == 0 {
            thread::yield_now();
        }
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_15_a_callback_does_not_unwind_is_not_captured_and_may_never_run() {
    isolated(|| {
        let ([panics, captures, aborts], witness) = (streams(), Arc::new(()));
        let body = || {
            let witness = witness.clone();
            move || unreachable!("{witness:?}")
        };
        panics.call_on_host(|| std::panic::resume_unwind(Box::new("in the callback"))).unwrap();
        fails(panics.synchronize(), ErrorKind::Poisoned, "a host callback panicked: in the callback");
        fails(panics.call_on_host(body()), ErrorKind::Poisoned, "");
        fails(captures.capture(|| captures.call_on_host(body())), ErrorKind::NotAllowed, "can run only once");

        aborts.device().notify().unwrap().wait(&aborts).unwrap();
        aborts.call_on_host(body()).unwrap();
        aborts.abort().unwrap();
        assert_eq!(Arc::strong_count(&witness), 1);
    });
}

/// Sends its number when it is woken.
struct Numbered(usize, mpsc::Sender<usize>);

impl Wake for Numbered {
    fn wake(self: Arc<Self>) {
        self.1.send(self.0).unwrap();
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_future_wakes_its_latest_waker_when_its_own_work_is_done() {
    isolated(|| {
        let ([stream], (send, woken)) = (streams(), mpsc::channel());
        let waker = |number| Waker::from(Arc::new(Numbered(number, send.clone())));
        let (first_gate, mut first) = (Gate::on(&stream, Work::Local), pin!(stream.finished()));
        let (second_gate, mut second) = (Gate::on(&stream, Work::Local), pin!(stream.finished()));
        assert!(second.as_mut().poll(&mut Context::from_waker(&waker(2))).is_pending());
        for number in [0, 1] {
            assert!(first.as_mut().poll(&mut Context::from_waker(&waker(number))).is_pending());
        }
        assert!(woken.recv_timeout(MOMENT).is_err());
        for (gate, future, number) in [(first_gate, first, 1), (second_gate, second, 2)] {
            drop(gate);
            assert_eq!(woken.recv().unwrap(), number);
            assert!(matches!(future.poll(&mut Context::from_waker(Waker::noop())), Poll::Ready(Ok(()))));
            assert!(woken.recv_timeout(MOMENT).is_err());
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_future_returns_a_failure() {
    isolated(|| {
        let [stream] = streams();
        fault(&mut stream.upload(&[1]).unwrap(), &stream);
        let event = stream.record().unwrap();
        fails(pollster::block_on(async { event.await }), ErrorKind::Fault, "VECTOR_CORE_EXCEPTION");
        fails(pollster::block_on(stream.finished()), ErrorKind::Poisoned, "VECTOR_CORE_EXCEPTION");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_dropped_future_keeps_nothing_open() {
    isolated(|| {
        for _ in 0..100 {
            let [stream] = streams();
            let (gate, mut future) = (Gate::on(&stream, Work::Local), Box::pin(stream.finished()));
            assert!(future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
            drop((gate, stream));
            assert_eq!(count(&calls_of(|| drop(future)), "aclrtResetDevice"), 1);
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn many_threads_await_one_stream() {
    isolated(|| {
        let [stream] = streams();
        let task = async |task: i32| {
            let mut answer = stream.device().pinned(1)?;
            for step in 0..100 {
                stream.copy(&stream.filled(1, task * 1000 + step)?, &mut answer)?;
                let event = stream.record()?;
                (&event).await?;
                assert!(event.is_complete()? && answer.read()? == [task * 1000 + step]);
            }
            Ok::<(), acl::Error>(())
        };
        thread::scope(|scope| {
            (0..4).for_each(|n| drop(scope.spawn(move || pollster::block_on(task(n)).unwrap())))
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn dropped_handles_do_not_pile_up_without_a_synchronize() {
    isolated(|| {
        let ([stream], (send, receive)) = (streams(), mpsc::channel());
        let notifies: Vec<_> = (0..200).map(|_| stream.device().notify().unwrap()).collect();
        for notify in notifies {
            let gate = Gate::on(&stream, Work::Local);
            notify.record(&stream).unwrap();
            let send = send.clone();
            stream.call_on_host(move || send.send(()).unwrap()).unwrap();
            drop((notify, gate));
            receive.recv().unwrap();
        }
        assert!(count(&all_calls(), "aclrtDestroyNotify") >= 200 - 17);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_callback_says_why_it_cannot_read_a_buffer_that_later_work_writes() {
    isolated(|| {
        let ([stream], (send, receive)) = (streams(), mpsc::channel());
        let mut pinned = stream.device().pinned::<u8>(1).unwrap();
        let graph = stream.capture(|| stream.copy(&stream.zeros(1)?, &mut pinned)).unwrap();
        let gate = Gate::on(&stream, Work::Local);
        stream.call_on_host(move || send.send(pinned.to_vec()).unwrap()).unwrap();
        graph.replay(&stream).unwrap();
        drop(gate);
        // The callback has a handle until it returns, and an exit before that is a leak.
        stream.synchronize().unwrap();
        fails(receive.recv().unwrap(), ErrorKind::NotAllowed, "queued after this host callback");
    });
}
