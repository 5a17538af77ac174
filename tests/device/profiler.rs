//! The profiler, read back through the simulator's record of it.

use crate::support::*;
use acl::profiler::{Activity, Metrics, Profiler, mark, range};
use acl::{Device, ErrorKind, sys};
use std::path::Path;
use std::{env, fs, mem, thread};
use tempfile::TempDir;

const _: () = {
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(Profiler, acl::profiler::ProfilerBuilder, acl::profiler::Range)>();
};

fn start() -> (Profiler, TempDir) {
    let dir = tempfile::tempdir().unwrap();
    (Profiler::builder(&dir).device(&Device::new(0).unwrap()).start().unwrap(), dir)
}

fn lines(dir: impl AsRef<Path>) -> Vec<String> {
    needs(Need::Trace);
    let file = dir.as_ref().join(format!("simulated-profile-{}.txt", std::process::id()));
    fs::read_to_string(file).unwrap().lines().skip(1).map(|line| line.replace('"', "")).collect()
}

/// What lies between the start and the stop.
fn events(dir: &TempDir) -> Vec<String> {
    let mut lines = lines(dir);
    assert_eq!(lines.pop().unwrap(), "stop");
    lines.split_off(1)
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn the_builders_choices_reach_the_vendor() {
    isolated(|| {
        let dir = tempfile::tempdir().unwrap();
        env::set_current_dir(&dir).unwrap();
        let [first, second] = [0, 2].map(|index| Device::new(index).unwrap());
        let builder = Profiler::builder("new/é").device(&second).device(&first).device(&second);
        builder.start().unwrap().stop().unwrap();
        let builder = builder.collect([Activity::Tasks, Activity::Memory]).metrics(Metrics::L2Cache);
        let profiler = builder.start().unwrap();
        assert!(profiler.dir().is_absolute() && !range("not collected").is_recording());
        drop((builder, first, second));
        assert_eq!(count(&all_calls(), "aclrtResetDevice"), 0);
        drop(profiler);
        assert_eq!(count(&all_calls(), "aclrtResetDevice"), 2);
        let lines = lines("new/é");
        assert_eq!(lines[..2], ["start devices {0, 2} switches 0xa3 metrics 255", "stop"]);
        assert_eq!(lines[3..], ["start devices {0, 2} switches 0x1006 metrics 6", "stop"]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn ranges_end_in_any_order_on_any_thread_or_with_the_profiler() {
    isolated(|| {
        let early = range("before");
        mark("before");
        let (profiler, dir) = thread::spawn(start).join().unwrap();
        let (a, b) = (range("a"), thread::spawn(|| range("b")).join().unwrap());
        mem::forget(range("forgotten"));
        let late = range("late");
        drop(early);
        thread::spawn(|| drop(a)).join().unwrap();
        Device::new(1).unwrap().with_current(|| Ok((mark("m"), drop(b)))).unwrap();
        assert!(late.is_recording());
        thread::spawn(|| profiler.stop()).join().unwrap().unwrap();
        mark("after");
        let expected = ["begin a", "begin b", "begin forgotten", "begin late", "end a", "mark m", "end b"];
        assert_eq!(events(&dir), [&expected[..], &["end late", "end forgotten"]].concat());

        // The vendor gives these the ids that the first profiler's ranges had.
        let (profiler, dir) = start();
        let next = ["0", "1", "2", "3"].map(range);
        assert!(!late.is_recording());
        drop(late);
        assert!(next.iter().all(|range| range.is_recording()));
        drop(profiler);
        assert_eq!(events(&dir)[4..], ["end 3", "end 2", "end 1", "end 0"]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn any_text_is_a_name() {
    isolated(|| {
        let (profiler, dir) = start();
        let names = [String::new(), "a\0b\nc".into(), "x".repeat(127), format!("x{}", "算".repeat(1000))];
        names.iter().for_each(|name| (mark(name), drop(range(name))).0);
        profiler.stop().unwrap();
        let kept = [String::new(), "a b c".into(), "x".repeat(126), format!("x{}", "算".repeat(41))];
        let expected = kept.map(|name| ["mark", "begin", "end"].map(|kind| format!("{kind} {name}")));
        assert_eq!(events(&dir), expected.concat());
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn too_many_open_ranges_are_left_out_with_a_warning() {
    Run { warns: &["lacks 21 ranges or marks", "at most 99"], ..Run::default() }.go(|| {
        for (ranges, recorded) in [(120, 99), (99, 99)] {
            let (profiler, dir) = start();
            (0..300).for_each(|_| drop(range("short")));
            (0..ranges).for_each(|_| mem::forget(range("long")));
            mark("still works");
            profiler.stop().unwrap();
            let counts = ["end short", "end long", "mark still works"].map(|line| count(&events(&dir), line));
            assert_eq!(counts, [300, recorded, 1]);
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn threads_may_record_while_profilers_start_and_stop() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    isolated(|| {
        let (_open, done) = (Device::new(0).unwrap(), AtomicBool::new(false));
        let record = || {
            while !done.load(Relaxed) {
                drop((range("r"), mark("m"), thread::yield_now()));
            }
        };
        let profile = |_| {
            let (profiler, dir) = start();
            while lines(&dir).len() < 10 {
                thread::yield_now();
            }
            (profiler.stop(), dir)
        };
        let profiles: Vec<_> = thread::scope(|scope| {
            (0..2).for_each(|_| drop(scope.spawn(record)));
            let profiles = scope.spawn(|| (0..10).map(profile).collect()).join();
            done.store(true, Relaxed);
            profiles.unwrap()
        });
        for (stopped, dir) in profiles {
            stopped.unwrap();
            assert_eq!(count(&events(&dir), "begin r"), count(&events(&dir), "end r"));
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_start_that_fails_says_why_and_leaves_nothing_behind() {
    isolated(|| {
        let (device, invalid, dir) =
            (Device::new(0).unwrap(), ErrorKind::InvalidArgument, TempDir::new().unwrap());
        fs::write(dir.path().join("file"), "").unwrap();
        fails(Profiler::builder(&dir).start(), invalid, "no device");
        fails(Profiler::builder(&dir).device(&device).collect([]).start(), invalid, "nothing to collect");
        fails(Profiler::builder("").device(&device).start(), invalid, "empty");
        for (name, problem) in [
            ("a\0", "no '\\0'"),
            ("a&b", "no '&'"),
            (&"a/".repeat(2048), "longer"),
            ("file/a", "Not a directory"),
        ] {
            fails(Profiler::builder(dir.path().join(name)).device(&device).start(), invalid, problem);
        }
        let (profiler, used) = start();
        fails(Profiler::builder(&dir).device(&device).start(), ErrorKind::Other, "already has a profiler");
        mark("undisturbed");
        profiler.stop().unwrap();
        assert_eq!(events(&used), ["mark undisturbed"]);
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_stop_that_fails_is_returned() {
    isolated(|| {
        let dir = TempDir::new().unwrap();
        let profiler = Profiler::builder(&dir)
            .device(&Device::new(0).unwrap())
            .collect([Activity::Tasks])
            .start()
            .unwrap();
        // SAFETY: the call takes nothing, and no stamp exists.
        ok(unsafe { sys::aclprofFinalize() });
        // CANN 9.2 forgives calls out of order.
        if !pair::is_before(ascend_sim::Release::V9_2) {
            return profiler.stop().unwrap();
        }
        assert_eq!(
            fails(profiler.stop(), ErrorKind::Other, "cannot stop the profiler").function(),
            Some("aclprofStop")
        );
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_host_callback_ends_the_ranges_that_it_drops() {
    isolated(|| {
        let ([stream], (profiler, dir)) = (streams(), start());
        let first = range("first");
        stream.call_on_host(|| drop(first)).unwrap();
        // It ends with no further call of ours.
        while count(&lines(&dir), "end first") == 0 {
            thread::yield_now();
        }
        for _ in 0..150 {
            let request = range("request");
            stream.call_on_host(|| drop(request)).and_then(|()| stream.synchronize()).unwrap();
        }
        profiler.stop().unwrap();
        assert_eq!(events(&dir)[2..], ["begin request", "end request"].repeat(150));
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_host_callback_ends_the_profiler_that_it_drops() {
    isolated(|| {
        let [stream] = streams();
        for stops in [false, true].repeat(10) {
            let ((profiler, dir), open) = (start(), range("open"));
            let end = move || match stops {
                true => drop(fails(profiler.stop(), ErrorKind::NotAllowed, "host callback")),
                false => drop(profiler),
            };
            stream.call_on_host(end).and_then(|()| stream.synchronize()).unwrap();
            assert!(!open.is_recording());
            assert_eq!(events(&dir), ["begin open", "end open"]);
        }
    });
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_profiler_outlasts_a_reset() {
    isolated(|| {
        for stops in [true, false, true] {
            let ((profiler, dir), early, _late) = (start(), range("early"), range("late"));
            // SAFETY: nothing else uses the device.
            unsafe { Device::new(0).unwrap().force_reset() }.unwrap();
            drop(early);
            if stops {
                profiler.stop().unwrap()
            } else {
                drop(profiler)
            }
            assert_eq!(events(&dir), ["begin early", "begin late", "end early", "end late"]);
        }
    });
}
