//! Capture, replay and update.

use crate::support::*;
use acl::{Device, DeviceRead, DeviceWrite, Error, ErrorKind, Stream, Work, nn};
use hccl::{Comm, Op, World};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

fn increment(x: &impl DeviceRead<i32>, out: &mut impl DeviceWrite<i32>, stream: &Stream) -> acl::Result<()> {
    let len = x.as_slice().len().min(out.as_slice().len());
    // SAFETY: both have that many elements.
    unsafe { test_kernels::increment(x, out, len as u32, 1, stream) }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn nothing_runs_until_a_replay_and_then_all_of_it_does() {
    isolated(|| {
        let [stream, other] = streams();
        drop(stream.upload(&[9; 2]).unwrap());
        stream.synchronize().unwrap();
        let mut x = stream.upload(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]).unwrap();
        let captured = stream.capture_with(|| {
            let mut sum = stream.upload(&[10, 20])?;
            let old = stream.duplicate(&sum)?;
            nn::add(&old, &x.slice(..2)?, 1, &mut sum, &stream)?;
            Ok(sum)
        });
        let (graph, sum) = captured.unwrap();
        assert_eq!(stream.download(&sum).unwrap(), [0, 0]);
        for step in 0..3 {
            other.upload_into(&[step, 2 * step], &mut x.slice_mut(..2).unwrap()).unwrap();
            graph.replay(&stream).unwrap();
            assert_eq!(other.download(&sum).unwrap(), [10 + step, 20 + 2 * step]);
        }
        stream.synchronize().unwrap();
        let calls = calls_of(|| graph.replay(&stream).unwrap());
        assert_eq!(calls, ["aclrtGetCurrentContext", "aclmdlRIExecuteAsync"]);
        stream.capture(|| Ok(())).unwrap().replay(&stream).unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn streams_become_branches_that_buffers_and_events_order() {
    isolated(|| {
        let [a, b, c] = streams();
        let (mut x, mut out, go) = (a.zeros(1).unwrap(), a.zeros(2).unwrap(), a.device().notify().unwrap());
        let graph = a.capture(|| {
            let (mut left, mut right) = out.split_at_mut(1)?;
            let first = a.duplicate(&x)?;
            // The branches really are apart, and `b` needs only what came before this wait.
            go.wait(&a)?;
            increment(&first, &mut left, &b)?;
            go.record(&b)?;
            c.wait(&b.record()?)?;
            assert_eq!(count(&calls_of(|| increment(&left, &mut right, &c)), "aclrtStreamWaitEvent"), 0);
            c.copy(&right, &mut x)
        });
        let graph = graph.unwrap();
        [&a, &b, &c].into_iter().for_each(|stream| graph.replay(stream).unwrap());
        assert_eq!(b.download(&out).unwrap(), [5, 6]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_14_a_graph_owns_all_that_it_touches() {
    isolated(|| {
        let [stream, capturing] = streams();
        let device = stream.device();
        device.set_cache_limit(Some(0)).unwrap();
        let (x, mut y) = (device.pinned_from(&[1, 2]).unwrap(), stream.zeros(2).unwrap());
        let (comm, notify) = (Comm::new(&World::single(), device).unwrap(), device.notify().unwrap());
        let graph = capturing.capture(|| {
            let (x, mut sum) = (capturing.duplicate(&x)?, capturing.zeros(2)?);
            nn::add(&x, &x, 1, &mut sum, &capturing)?;
            notify.record(&capturing)?;
            notify.wait(&capturing)?;
            comm.all_reduce(&sum, &mut y, Op::Sum, &capturing)
        });
        let (graph, gate) = (graph.unwrap(), Gate::on(&stream, Work::Local));
        let calls = calls_of(|| {
            drop((x, comm, notify, capturing));
            graph.replay(&stream).unwrap();
            drop(graph);
            device.trim_cache().unwrap();
        });
        assert!(calls.iter().all(|call| !call.contains("Free") && !call.contains("Destroy")), "{calls:?}");
        drop(gate);
        assert_eq!(stream.download(&y).unwrap(), [2, 4]);
        drop((stream, y));
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_14_a_capture_ends_on_an_error_or_a_panic() {
    isolated(|| {
        let [a, b] = streams();
        let [one, mut x] = [0; 2].map(|_| a.upload(&[1]).unwrap());
        for panics in [false, true] {
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                a.capture(|| {
                    b.fill(&mut x, 2)?;
                    a.task_group(|| {
                        increment(&one, &mut x, &a)?;
                        assert!(!panics);
                        Err(Error::new(ErrorKind::Other, "ours"))
                    })
                    .map(drop)
                })
            }));
            assert_eq!(outcome.map(|result| fails(result, ErrorKind::Other, "ours")).is_err(), panics);
            assert_eq!(a.download(&x).unwrap(), [1]);
        }
        drop((a, b, one, x));
        assert_balanced(&all_calls());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_14_drops_during_a_capture_wait_for_its_end() {
    isolated(|| {
        let ([stream, doomed], far) = (streams(), Device::new(1).unwrap().stream().unwrap());
        stream.device().set_cache_limit(Some(0)).unwrap();
        let (idle, old) = (stream.upload(&[1]).unwrap(), stream.capture(|| Ok(())).unwrap());
        let busy = far.zeros::<u8>(1).unwrap();
        let graph = stream.capture(|| {
            assert_eq!(calls_of(|| drop((idle, old, doomed))), [""; 0]);
            drop((far, busy));
            stream.zeros::<u8>(1).map(drop)
        });
        let counts = ["aclmdlRIDestroy", "aclrtResetDevice"].map(|name| count(&all_calls(), name));
        assert_eq!((counts, unfreed(stream.device())), ([1, 1], 0));
        graph.unwrap().replay(&stream).unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn what_needs_real_work_is_refused_and_the_capture_goes_on() {
    isolated(|| {
        let ([stream, other], far) = (streams(), Device::new(1).unwrap().stream().unwrap());
        let (mut x, outside) = (stream.upload(&[1]).unwrap(), other.record().unwrap());
        let (old, foreign) = stream.capture_with(|| stream.record()).unwrap();
        let (graph, inside) = stream
            .capture_with(|| {
                for (result, words) in [
                    (stream.synchronize(), "a synchronize"),
                    (stream.device().synchronize(), "a synchronize"),
                    (other.download(&x).map(drop), "a download"),
                    (stream.is_idle().map(drop), "a query"),
                    (stream.abort(), "an abort"),
                    (stream.record_timed().map(drop), "timing"),
                    (stream.wait(&outside), "from outside"),
                    (stream.wait(&foreign), "in that capture"),
                    (old.replay(&stream), "a replay"),
                    (other.capture(|| Ok(())).map(drop), "another capture"),
                    (far.zeros::<u8>(1).map(drop), "another device"),
                    (pollster::block_on(stream.finished()), "in that capture"),
                ] {
                    fails(result, ErrorKind::NotAllowed, words);
                }
                stream.fill(&mut x, 2)?;
                stream.record()
            })
            .unwrap();
        fails(inside.synchronize(), ErrorKind::NotAllowed, "in that capture");
        fails(stream.wait(&inside), ErrorKind::NotAllowed, "in that capture");
        fails(stream.task_group(|| Ok(())), ErrorKind::NotAllowed, "inside the closure of a capture");
        fails(graph.replay(&far), ErrorKind::InvalidArgument, "another device");
        graph.replay(&other).unwrap();
        assert_eq!(stream.download(&x).unwrap(), [2]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_10_other_threads_and_the_crate_use_a_stream_during_its_capture() {
    isolated(|| {
        let [stream, other] = streams();
        let (earlier, mut x) = (stream.filled(1, 5).unwrap(), stream.upload(&[0]).unwrap());
        let graph = stream.capture(|| {
            stream.fill(&mut x, 1)?;
            let eager = || {
                assert_eq!(other.download(&earlier).unwrap(), [5]);
                assert_eq!(stream.download(&stream.filled(1, 6).unwrap()).unwrap(), [6]);
                stream.device().synchronize().unwrap();
                assert_eq!(stream.download(&x).unwrap(), [0]);
            };
            thread::scope(|scope| drop(scope.spawn(eager)));
            Ok(())
        });
        graph.unwrap().replay(&stream).unwrap();
        assert_eq!(stream.download(&x).unwrap(), [1]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn rule_10_a_pinned_buffer_lends_no_slice_that_a_replay_could_race_with() {
    isolated(|| {
        let [stream] = streams();
        let [mut input, mut output] = [0; 2].map(|_| stream.device().pinned::<i32>(1).unwrap());
        let graph = stream.capture(|| {
            stream.copy(&stream.duplicate(&input)?, &mut output)?;
            fails(input.copy_from_slice(&[1]), ErrorKind::NotAllowed, "during a capture");
            fails(output.to_vec(), ErrorKind::NotAllowed, "during a capture");
            Ok(())
        });
        let graph = graph.unwrap();
        fails(input.write(), ErrorKind::NotAllowed, "copy_from_slice");
        fails(output.read(), ErrorKind::NotAllowed, "to_vec");
        for step in 0..50 {
            input.copy_from_slice(&[step]).unwrap();
            graph.replay(&stream).unwrap();
            assert_eq!((input.read().unwrap(), &output.to_vec().unwrap()[..]), (&[step][..], &[step][..]));
        }
        input.copy_from_slice(&[-1]).unwrap();
        graph.replay(&stream).unwrap();
        drop(graph);
        input.write().unwrap()[0] = 0;
        assert_eq!(output.read().unwrap(), [-1]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn replays_on_other_threads_never_tear_a_buffer() {
    isolated(|| {
        let [a, b, c, d] = streams();
        let (mut x, mut y) = (a.zeros(4096).unwrap(), a.zeros(4096).unwrap());
        let mut host = a.device().pinned(4096).unwrap();
        let forth = a.capture(|| increment(&x, &mut y, &a).and_then(|()| a.copy(&y, &mut host))).unwrap();
        let back = a.capture(|| increment(&y, &mut x, &a)).unwrap();
        let is_whole = |values: Vec<i32>| values.iter().all(|value| *value == values[0]);
        thread::scope(|scope| {
            for (graph, stream) in [(&forth, &a), (&back, &b), (&forth, &b)] {
                scope.spawn(move || (0..100).for_each(|_| graph.replay(stream).unwrap()));
            }
            scope.spawn(|| (0..100).for_each(|_| assert!(is_whole(c.download(&y).unwrap()))));
            scope.spawn(|| (0..100).for_each(|_| assert!(is_whole(host.to_vec().unwrap()))));
            scope.spawn(|| (0..100).for_each(|step| d.upload_into(&[step; 4096], &mut x).unwrap()));
        });
        a.device().synchronize().unwrap();
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_capture_reuses_its_temporaries() {
    isolated(|| {
        let [stream] = streams();
        let layers = || {
            (0..100).try_fold(stream.zeros(1000)?, |x, _| {
                let mut next = stream.zeros(1000)?;
                increment(&x, &mut next, &stream).map(|()| next)
            })
        };
        let (graph, out) = stream.capture_with(layers).unwrap();
        assert_eq!(stream.device().cache_stats().unwrap().misses, 2);
        graph.replay(&stream).unwrap();
        assert_eq!(stream.download(&out).unwrap(), [100; 1000]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_failed_replay_poisons_what_the_graph_uses() {
    isolated(|| {
        let [stream, other] = streams();
        let mut x = stream.upload(&[1]).unwrap();
        // SAFETY: the kernel touches nothing.
        let graph = stream.capture(|| unsafe { test_kernels::trap(&mut x, &other) }).unwrap();
        graph.replay(&stream).unwrap();
        fails(stream.synchronize(), ErrorKind::Fault, "MODEL_EXECUTE");
        fails(other.download(&x), ErrorKind::Poisoned, "a buffer");
        fails(graph.replay(&other), ErrorKind::Poisoned, "MODEL_EXECUTE");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn an_update_replaces_a_groups_arguments_and_what_is_kept_for_them() {
    isolated(|| {
        let [stream, other] = streams();
        let (first, mut middle, mut out) =
            (stream.upload(&[1]).unwrap(), stream.zeros(1).unwrap(), stream.zeros(1).unwrap());
        let captured = stream.capture_with(|| {
            let group = stream.task_group(|| increment(&first, &mut middle, &stream))?;
            increment(&middle, &mut out, &other).map(|()| group)
        });
        let (mut graph, group) = captured.unwrap();
        drop(first);
        let mut held = Vec::new();
        for step in 10..20 {
            graph.replay(&stream).unwrap();
            let input = stream.upload(&[step]).unwrap();
            graph.update(group, || increment(&input, &mut middle, &stream)).unwrap();
            drop(input);
            graph.replay(&other).unwrap();
            assert_eq!(stream.download(&out).unwrap(), [step + 2]);
            held.push(stream.device().cache_stats().unwrap().in_use);
        }
        assert_eq!(held, [held[0]; 10]);

        let (_, stranger) =
            stream.capture_with(|| stream.task_group(|| increment(&middle, &mut out, &stream))).unwrap();
        fails(graph.update(stranger, || Ok(())), ErrorKind::InvalidArgument, "another graph");
        fails(graph.update(group, || Ok(())), ErrorKind::InvalidArgument, "no task");
        fails(graph.update(group, || stream.fill(&mut middle, 0)), ErrorKind::NotAllowed, "only kernels");
        let racing = graph.update(group, || increment(&out, &mut middle, &stream));
        fails(racing, ErrorKind::InvalidArgument, "another stream of the graph");
        graph.replay(&stream).unwrap();
        assert_eq!(stream.download(&out).unwrap(), [21]);

        let input = stream.upload(&[0]).unwrap();
        let twice = graph.update(group, || (0..2).try_for_each(|_| increment(&input, &mut middle, &stream)));
        assert!(twice.is_err());
        fails(graph.replay(&stream), ErrorKind::Poisoned, "the graph is unusable");
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_task_group_holds_only_its_own_streams_kernels() {
    isolated(|| {
        let [stream, other] = streams();
        let (x, mut y) = (stream.upload(&[1]).unwrap(), stream.upload(&[0]).unwrap());
        let graph = stream.capture(|| {
            let group = stream.task_group(|| {
                fails(
                    increment(&x, &mut y, &other),
                    ErrorKind::NotAllowed,
                    "only from the stream that opened it",
                );
                fails(stream.record(), ErrorKind::NotAllowed, "only kernels");
                fails(stream.task_group(|| Ok(())), ErrorKind::NotAllowed, "only kernels");
                fails(stream.copy(&x, &mut y), ErrorKind::NotAllowed, "only kernels");
                fails(stream.zeros::<u8>(1), ErrorKind::NotAllowed, "only kernels");
                fails(stream.upload_into(&[1], &mut y), ErrorKind::NotAllowed, "only kernels");
                fails(stream.device().notify()?.record(&stream), ErrorKind::NotAllowed, "only kernels");
                increment(&x, &mut y, &stream)
            });
            group.map(drop)
        });
        graph.unwrap().replay(&stream).unwrap();
        assert_eq!(stream.download(&y).unwrap(), [2]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_replay_never_comes_between_the_steps_of_a_fill_or_an_upload() {
    isolated(|| {
        let [a, b] = streams();
        let mut x = a.zeros::<i32>(5 << 18).unwrap();
        let (last, mut ends) = (x.len() - 1, a.zeros(2).unwrap());
        let graph = a.capture(|| a.copy_2d(&x, &mut ends, acl::Rect::new(2, 1).source_pitch(last))).unwrap();
        thread::scope(|scope| {
            let writer = scope.spawn(|| {
                for step in 1..40 {
                    b.fill(&mut x, 2 * step).unwrap();
                    b.upload_into(&vec![2 * step + 1; last + 1], &mut x).unwrap();
                }
            });
            while !writer.is_finished() {
                graph.replay(&a).unwrap();
                let ends = a.download(&ends).unwrap();
                assert_eq!(ends[0], ends[1]);
            }
        });
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_waiting_download_keeps_only_conflicting_calls_from_a_graphs_buffer() {
    isolated(|| {
        let [held, free] = streams();
        let mut x = free.upload(&[1, 2]).unwrap();
        let graph = free.capture(|| free.duplicate(&x).map(drop)).unwrap();
        let (left, mut right) = x.split_at_mut(1).unwrap();
        thread::scope(|scope| {
            let _gate = Gate::on(&held, Work::Local);
            scope.spawn(|| assert_eq!(held.download(&left).unwrap(), [1]));
            thread::sleep(MOMENT);
            free.fill(&mut right, 3).unwrap();
            graph.replay(&free).unwrap();
            assert_eq!(free.download(&right).unwrap(), [3]);
        });
    });
}
