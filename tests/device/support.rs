//! Processes, the call trace, and ways to hold a stream up or make it fail.

pub(crate) use crate::pair::{self, at_least, this_pair};

use acl::{Device, Error, ErrorKind, Stream, Work, sys};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, ptr, thread};

acl::kernels! {
    pub mod test_kernels {
        /// `out = x + 1` for `count` elements. One block is right, and none is refused.
        unsafe fn increment(x: &[i32], out: &mut [i32], count: u32, blocks: u32, stream: &Stream);
        /// Faults, and touches nothing.
        unsafe fn trap(out: &mut [i32], stream: &acl::Stream);
        /// Writes the four values to `out`.
        unsafe fn store(stream: &Stream, a: i8, b: f64, c: bool, d: usize, out: &mut [[i64; 2]],);
        /// Returns `code`.
        pub(crate) unsafe fn status(code: i32, stream: &::acl::Stream);
        #[cfg(any())]
        unsafe fn absent_and_so_unchecked(stream: &Stream);
        /// Has a declaration and no definition.
        unsafe fn undefined(stream: &Stream);
    }
}

const IN_CHILD: &str = "ASCEND_TEST_CHILD";
/// Only a hang comes near this.
pub const LIMIT: Duration = Duration::from_secs(240);
/// For showing that a stream is held up: it cannot finish, however long this is.
pub const MOMENT: Duration = Duration::from_millis(20);

/// Whether this is the process in which a test's body runs.
pub fn is_child() -> bool {
    env::var_os(IN_CHILD).is_some()
}

const LEAKS: &str = "this test leaks\n";

/// Lets this process leak, which otherwise fails its test.
pub fn may_leak() {
    // Past the harness, which would keep it.
    std::io::stdout().write_all(LEAKS.as_bytes()).unwrap();
}

/// Runs the calling test again in a new process, where `body` runs. Nothing may appear on stderr.
pub fn isolated<F: FnOnce()>(body: F) {
    Run::default().go(body);
}

/// The same, on a machine of its own.
pub fn on_machine<F: FnOnce()>(machine: &ascend_sim::Options, body: F) {
    Run { machine: Some(machine), ..Run::default() }.go(body);
}

/// The same, once on each machine.
pub fn on_each<F: Fn() + Copy>(machines: &[ascend_sim::Options], body: F) {
    let runs = if is_child() { &machines[..1] } else { machines };
    runs.iter().for_each(|machine| Run { machine: Some(machine), ..Run::default() }.go(body));
}

#[derive(Default)]
pub struct Run<'a> {
    /// With none, no launcher's variables are set.
    pub ranks: usize,
    /// What stderr must hold. With none it must be empty.
    pub warns: &'a [&'a str],
    /// A machine of its own, if the test needs a special one.
    pub machine: Option<&'a ascend_sim::Options>,
    pub env: &'a [(&'a str, &'a str)],
    /// A rank that may end in any way, so long as it ends by itself.
    pub lost: Option<usize>,
}

impl Run<'_> {
    pub fn go<F: FnOnce()>(self, body: F) {
        if is_child() {
            return body();
        }
        let test =
            std::any::type_name::<F>().trim_start_matches("device::").trim_end_matches("::{{closure}}");
        if !pair::takes_turn(test, self.machine) {
            return;
        }
        let (dir, machine) =
            (tempfile::tempdir().unwrap(), self.machine.map(|options| options.start().unwrap()));
        let file = |kind: &str, rank: usize| dir.path().join(format!("{kind}{rank}"));
        let start = |rank: usize| {
            let mut command = Command::new(env::current_exe().unwrap());
            command.args([test, "--exact", "--include-ignored"]).env(IN_CHILD, "1").stdin(Stdio::null());
            command.envs(machine.iter().flat_map(|machine| machine.env())).envs(self.env.iter().copied());
            if self.ranks > 0 {
                command.envs(["RANK", "LOCAL_RANK"].map(|name| (name, rank.to_string())));
                command.envs(["WORLD_SIZE", "LOCAL_WORLD_SIZE"].map(|name| (name, self.ranks.to_string())));
                command.env("TORCHELASTIC_RUN_ID", dir.path());
            }
            let [_, stdout, stderr] =
                ["trace", "out", "err"].map(|kind| fs::File::create(file(kind, rank)).unwrap());
            command
                .env("ASCEND_SIM_TRACE", file("trace", rank))
                .stdout(stdout)
                .stderr(stderr)
                .spawn()
                .unwrap()
        };
        let (mut children, began): (Vec<_>, _) =
            ((0..self.ranks.max(1)).map(start).collect(), Instant::now());
        while began.elapsed() < LIMIT && children.iter_mut().any(|child| child.try_wait().unwrap().is_none())
        {
            thread::sleep(Duration::from_millis(5));
        }
        let lost = self.lost.filter(|rank| children[*rank].try_wait().unwrap().is_some());
        children.iter_mut().for_each(|child| child.kill().unwrap());
        for (rank, mut child) in children.into_iter().enumerate() {
            let status = child.wait().unwrap();
            let [stdout, stderr] = ["out", "err"].map(|kind| fs::read_to_string(file(kind, rank)).unwrap());
            let is_told = |line: &&str| !(stdout.contains(LEAKS) && line.contains(": warning: leaked "));
            let stderr = String::from_iter(stderr.split_inclusive('\n').filter(is_told));
            let as_expected = stderr.is_empty() == self.warns.is_empty()
                && self.warns.iter().all(|words| stderr.contains(words));
            let clean = status.success() && stdout.contains(" 1 passed") && !stderr.contains(": error: ");
            assert!(clean && as_expected || lost == Some(rank), "rank {rank}: {status}\n{stdout}\n{stderr}");
        }
    }
}

/// The vendor calls that this process has made, as the simulator traced them.
pub fn all_calls() -> Vec<String> {
    let trace = fs::read_to_string(env::var_os("ASCEND_SIM_TRACE").unwrap()).unwrap();
    trace.lines().map(|line| line.split(' ').nth(1).unwrap().to_owned()).collect()
}

/// Those of them that returned 0.
pub fn successful_calls() -> Vec<String> {
    let trace = fs::read_to_string(env::var_os("ASCEND_SIM_TRACE").unwrap()).unwrap();
    trace.lines().filter_map(|line| Some(line.strip_suffix(" 0")?.split(' ').nth(1)?.to_owned())).collect()
}

pub fn calls_of<R>(body: impl FnOnce() -> R) -> Vec<String> {
    let before = all_calls().len();
    body();
    all_calls().split_off(before)
}

pub fn count(calls: &[String], function: &str) -> usize {
    calls.iter().filter(|call| *call == function).count()
}

/// Asserts that all that was made has been freed.
#[track_caller]
pub fn assert_balanced(calls: &[String]) {
    let made = |prefix: &str| calls.iter().filter(|call| call.starts_with(prefix)).count();
    for (made, free) in [
        (count(calls, "aclrtMalloc"), "aclrtFree"),
        (made("aclrtMallocHost"), "aclrtFreeHost"),
        (made("aclrtCreateStream"), "aclrtDestroyStream"),
        (made("aclrtCreateEvent"), "aclrtDestroyEvent"),
        (made("aclrtCreateNotify"), "aclrtDestroyNotify"),
        (made("aclrtCreateContext"), "aclrtDestroyContext"),
        (made("aclmdlRICaptureBegin"), "aclmdlRIDestroy"),
        (made("HcclCommInit"), "HcclCommDestroy"),
        (made("aclrtSetDevice"), "aclrtResetDevice"),
    ] {
        assert_eq!(made, count(calls, free), "{free}");
    }
}

/// Runs a property on seeded cases.
pub fn runner(cases: u32, seed: u64) -> TestRunner {
    let rng_seed = RngSeed::Fixed(seed);
    TestRunner::new(Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_time: 20_000,
        ..Config::default()
    })
}

pub fn streams<const N: usize>() -> [Stream; N] {
    let device = Device::new(0).unwrap();
    std::array::from_fn(|_| device.stream().unwrap())
}

/// Frees all that can be freed without waiting, and gives the bytes of dropped buffers that are left.
pub fn unfreed(device: &Device) -> usize {
    device.trim_cache().unwrap();
    let stats = device.cache_stats().unwrap();
    stats.reserved - stats.in_use
}

/// Lets the crate see the stream's work end, without asking whether it succeeded.
pub fn see_end(stream: &Stream) {
    drop(stream.zeros::<u8>(1).unwrap());
    while unfreed(stream.device()) > 0 {
        thread::yield_now();
    }
}

#[track_caller]
pub fn fails<T: std::fmt::Debug>(result: acl::Result<T>, kind: ErrorKind, words: &str) -> Error {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{:?}: {error}", error.kind());
    error
}

/// Asserts that a raw call succeeds.
#[track_caller]
pub fn ok(status: Result<i32, sys::LoadError>) {
    assert_eq!(status.unwrap(), 0);
}

/// Makes the stream wait for the event that it gives, which is not yet recorded. Unlike a [`Gate`], that keeps
/// no handle to the device.
pub fn hold_up(stream: &Stream, work: Work) -> sys::aclrtEvent {
    let mut event = ptr::null_mut();
    // SAFETY: the pointer is valid, and the wait touches no memory.
    let queued = unsafe {
        stream.with_raw(&[], work, |raw| {
            ok(sys::aclrtCreateEventWithFlag(&mut event, sys::ACL_EVENT_SYNC));
            ok(sys::aclrtStreamWaitEvent(raw, event));
            Ok(event)
        })
    };
    queued.unwrap()
}

/// Holds a stream up until it is dropped.
pub struct Gate(Device, sys::aclrtEvent);

// SAFETY: any thread may record an event.
unsafe impl Send for Gate {}

impl Gate {
    pub fn on(stream: &Stream, work: Work) -> Self {
        Self(stream.device().clone(), hold_up(stream, work))
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        let opened = self.0.with_current(|| {
            // SAFETY: the event is ours, and null is the default stream, which the crate does not use.
            unsafe {
                ok(sys::aclrtRecordEvent(self.1, ptr::null_mut()));
                ok(sys::aclrtDestroyEvent(self.1));
            }
            Ok(())
        });
        opened.unwrap();
    }
}

/// Queues a kernel that faults while it has `buffer`.
pub fn fault(buffer: &mut acl::DeviceBuffer<i32>, stream: &Stream) {
    // SAFETY: the kernel touches nothing.
    unsafe { test_kernels::trap(buffer, stream) }.unwrap();
}

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static BYTES: Cell<isize> = const { Cell::new(0) };
}

/// Counts each thread's allocations. The simulator's library has an allocator of its own.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES.set(BYTES.get() + layout.size() as isize);
        // SAFETY: the caller's conditions.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get() - layout.size() as isize);
        // SAFETY: the caller's conditions.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// How often this thread has allocated on the heap.
pub fn allocations() -> usize {
    ALLOCATIONS.get()
}

/// What this thread has allocated on the heap, less what it has freed.
pub fn heap_bytes() -> isize {
    BYTES.get()
}
