//! The measured loop, and its counters.

use crate::Outcome;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

unsafe extern "C" {
    safe static vendor_calls: AtomicUsize;
}

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        BYTES.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller's conditions.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's conditions.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Enough for the pools of events and fences to fill.
const WARM_UP: usize = 512;

#[derive(Clone, Copy)]
pub struct Run {
    pub operations: usize,
    /// How many buffers, slices or streams take turns.
    pub live: usize,
}

impl Run {
    /// Warms up, and calls `operation` with each number below `live` in turn. Prints the vendor calls and the allocations
    /// of that, and the bytes that the heap then holds.
    pub fn repeat<E: std::error::Error + 'static>(
        self,
        mut operation: impl FnMut(usize) -> Result<(), E>,
    ) -> Outcome {
        let counts = || [vendor_calls.load(Relaxed), ALLOCATIONS.load(Relaxed)];
        turns(WARM_UP.next_multiple_of(self.live), self.live, &mut operation)?;
        let before = counts();
        turns(self.operations, self.live, &mut operation)?;
        let (after, bytes) = (counts(), BYTES.load(Relaxed));
        println!("{} {} {bytes}", after[0] - before[0], after[1] - before[1]);
        std::process::exit(0)
    }
}

#[inline(never)]
fn turns<E>(count: usize, live: usize, operation: &mut impl FnMut(usize) -> Result<(), E>) -> Result<(), E> {
    (0..count).try_for_each(|at| operation(at % live))
}
