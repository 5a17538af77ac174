//! Tells whether the program has touched memory that other processes may map.
//!
//! Taking a shared page out of this process's page table loses nothing, and the next touch brings it back.

use crate::{lock, os};
use std::cell::Cell;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// More than this takes too long to look through at each call.
const MOST_BYTES: usize = 1 << 30;

/// In an entry of `pagemap`: the page is present, and is a file's or shared.
const PRESENT_AND_SHARED: u64 = 1 << 63 | 1 << 61;

struct Watched {
    pagemap: File,
    mappings: Vec<Range<usize>>,
    /// The process's page faults before the last look. No page comes back without one.
    faults: Option<u64>,
}

static WATCHED: Mutex<Option<Watched>> = Mutex::new(None);
static IS_STALE: AtomicBool = AtomicBool::new(true);

thread_local! {
    /// Whether this thread holds the lock. The program's allocator may unmap memory meanwhile.
    static IS_INSIDE: Cell<bool> = const { Cell::new(false) };
}

fn locked<R>(work: impl FnOnce(&mut Option<Watched>) -> R) -> R {
    IS_INSIDE.set(true);
    let result = work(&mut lock(&WATCHED));
    IS_INSIDE.set(false);
    result
}

/// The program has mapped shared memory.
pub fn note_new() {
    IS_STALE.store(true, SeqCst);
}

/// Runs a call that may unmap `address`, so that no page is taken from what is mapped there next.
pub fn while_unmapping<R>(address: usize, call: impl FnOnce() -> R) -> R {
    if IS_INSIDE.get() || crate::process::is_forked() {
        return call();
    }
    locked(|watched| {
        if watched.iter().flat_map(|it| &it.mappings).any(|mapping| mapping.contains(&address)) {
            super::hear();
            note_new();
        }
        call()
    })
}

impl Watched {
    fn new() -> io::Result<Self> {
        let foreign =
            os::mappings()?.into_iter().filter(|it| it.is_shared && !it.name.starts_with(os::MEMORY_FILE));
        let mappings: Vec<_> = foreign.map(|it| it.addresses).collect();
        if mappings.iter().map(Range::len).sum::<usize>() > MOST_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(Self { pagemap: File::open("/proc/self/pagemap")?, mappings, faults: None })
    }

    fn clear_all(&mut self) -> io::Result<bool> {
        if self.mappings.is_empty() {
            return Ok(false);
        }
        let before = std::mem::replace(&mut self.faults, os::page_faults());
        if before.is_some() && before == self.faults {
            return Ok(false);
        }
        self.mappings.iter().try_fold(false, |any, mapping| Ok(self.clear(mapping)? || any))
    }

    fn clear(&self, mapping: &Range<usize>) -> io::Result<bool> {
        const DONTNEED: i32 = 4;
        let page = os::page_size();
        let mut entries = vec![[0; 8]; mapping.len() / page];
        self.pagemap.read_exact_at(entries.as_flattened_mut(), (mapping.start / page * 8) as u64)?;
        let is_touched =
            |entry: &[u8; 8]| u64::from_ne_bytes(*entry) & PRESENT_AND_SHARED == PRESENT_AND_SHARED;
        let (mut start, mut any) = (mapping.start, false);
        for run in entries.chunk_by(|a, b| is_touched(a) == is_touched(b)) {
            // SAFETY: these pages are a file's or shared, so they keep their bytes.
            if is_touched(&run[0]) && unsafe { os::madvise(start, run.len() * page, DONTNEED) } != 0 {
                return Err(io::Error::last_os_error());
            }
            (start, any) = (start + run.len() * page, any || is_touched(&run[0]));
        }
        Ok(any)
    }
}

/// Since the last time that this was asked.
pub fn were_touched() -> bool {
    if IS_INSIDE.get() || crate::process::is_forked() {
        return true;
    }
    let look = |watched: &mut Option<Watched>| -> io::Result<bool> {
        if IS_STALE.swap(false, SeqCst) {
            *watched = None;
            *watched = Some(Watched::new()?);
        }
        watched.as_mut().ok_or(io::ErrorKind::Unsupported)?.clear_all()
    };
    locked(look).inspect_err(|_| super::hear_always()).unwrap_or(true)
}
