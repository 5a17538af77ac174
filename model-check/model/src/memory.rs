//! Allocations, and the check that all conflicting uses of them are ordered.

use std::ffi::c_void;
use std::ops::Range;

/// How many tasks of each stream come before something.
#[derive(Clone, Default)]
pub struct Clock(Vec<usize>);

impl Clock {
    pub fn of(&self, stream: usize) -> usize {
        self.0.get(stream).copied().unwrap_or(0)
    }

    pub fn raise(&mut self, stream: usize, count: usize) {
        self.0.resize(self.0.len().max(stream + 1), 0);
        self.0[stream] = self.0[stream].max(count);
    }

    pub fn join(&mut self, other: &Self) {
        other.0.iter().enumerate().for_each(|(stream, count)| self.raise(stream, *count));
    }
}

#[derive(Clone)]
pub struct Access {
    bytes: Range<usize>,
    write: bool,
}

impl Access {
    pub fn new(start: *const c_void, bytes: usize, write: bool) -> Self {
        Self { bytes: start.addr()..start.addr() + bytes, write }
    }
}

struct Allocation {
    /// It outlasts the free, so that no address is given twice.
    data: Vec<u8>,
    is_freed: bool,
    /// Each with its stream and task.
    uses: Vec<(Access, usize, usize)>,
}

#[derive(Default)]
pub struct Memory(Vec<Allocation>);

impl Memory {
    pub fn allocate(&mut self, bytes: usize) -> *mut c_void {
        let mut data = vec![0; bytes];
        let start = data.as_mut_ptr().cast();
        self.0.push(Allocation { data, is_freed: false, uses: Vec::new() });
        start
    }

    fn find(&mut self, bytes: &Range<usize>) -> &mut Allocation {
        let found = self.0.iter_mut().find(|allocation| {
            let start = allocation.data.as_ptr().addr();
            start <= bytes.start && bytes.end <= start + allocation.data.len()
        });
        found
            .filter(|allocation| !allocation.is_freed)
            .expect("memory is used after it was freed, or out of bounds")
    }

    /// `who` makes an access, after all that is in `clock`.
    pub fn check(&mut self, who: &str, access: &Access, clock: &Clock) {
        for (earlier, stream, task) in &self.find(&access.bytes).uses {
            let overlaps = earlier.bytes.start < access.bytes.end && access.bytes.start < earlier.bytes.end;
            assert!(
                !overlaps || !(earlier.write || access.write) || clock.of(*stream) >= *task,
                "{who} is not ordered after task {task} of stream {stream}, which uses the same memory"
            );
        }
    }

    pub fn note(&mut self, access: Access, stream: usize, task: usize) {
        self.find(&access.bytes).uses.push((access, stream, task));
    }

    pub fn free(&mut self, start: *mut c_void, seen: &Clock) {
        let first = start.addr()..start.addr() + 1;
        let whole = Access::new(start, self.find(&first).data.len(), true);
        self.check("a free", &whole, seen);
        self.find(&first).is_freed = true;
    }

    pub fn live(&self) -> usize {
        self.0.iter().filter(|allocation| !allocation.is_freed).count()
    }
}
