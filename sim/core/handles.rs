//! Handles are numbers that are never reused, so a stale one is always recognised.

use crate::lock;
use crate::status::{ACL_INVALID, Status, failure};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

const STALE: i32 = 107017;

pub struct Table<T> {
    kind: &'static str,
    live: Mutex<BTreeMap<usize, Arc<T>>>,
}

impl<T> Table<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, live: Mutex::new(BTreeMap::new()) }
    }

    pub fn insert(&self, make: impl FnOnce(usize) -> T) -> usize {
        static NEXT: AtomicUsize = AtomicUsize::new(0x1000);
        let handle = NEXT.fetch_add(0x10, Ordering::Relaxed);
        let value = Arc::new(make(handle));
        lock(&self.live).insert(handle, value);
        handle
    }

    pub fn find(&self, handle: usize) -> Option<Arc<T>> {
        lock(&self.live).get(&handle).cloned()
    }

    /// Refuses a null or stale handle as the runtime does.
    pub fn get(&self, handle: usize) -> Status<Arc<T>> {
        require!(handle != 0, ACL_INVALID, "the {} is null", self.kind);
        self.find(handle).ok_or_else(|| failure(STALE, format!("{} {handle:#x} does not exist", self.kind)))
    }

    pub fn remove(&self, handle: usize) -> Option<Arc<T>> {
        lock(&self.live).remove(&handle)
    }

    pub fn filter(&self, keep: impl Fn(&T) -> bool) -> Vec<Arc<T>> {
        lock(&self.live).values().filter(|value| keep(value)).cloned().collect()
    }
}
