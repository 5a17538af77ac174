//! The call trace, and ways to hold a stream up or make it fail.

pub(crate) use crate::node::{self, Need, needs};
pub(crate) use crate::pair::{self, at_least, this_pair};
pub(crate) use crate::run::*;

use acl::{Device, Error, ErrorKind, Stream, Work, sys};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::Duration;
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

/// For showing that a stream is held up: it cannot finish, however long this is.
pub const MOMENT: Duration = Duration::from_millis(20);

fn trace() -> String {
    needs(Need::Trace);
    fs::read_to_string(env::var_os("ASCEND_SIM_TRACE").unwrap()).unwrap()
}

/// The vendor calls that this process has made, as the simulator traced them.
pub fn all_calls() -> Vec<String> {
    trace().lines().map(|line| line.split(' ').nth(1).unwrap().to_owned()).collect()
}

/// Those of them that returned 0.
pub fn successful_calls() -> Vec<String> {
    trace().lines().filter_map(|line| Some(line.strip_suffix(" 0")?.split(' ').nth(1)?.to_owned())).collect()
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

pub fn current_context() -> sys::aclrtContext {
    let mut context = ptr::null_mut();
    // SAFETY: the pointer is valid.
    ok(unsafe { sys::aclrtGetCurrentContext(&mut context) });
    context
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
