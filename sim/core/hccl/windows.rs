//! Symmetric windows.

use crate::lock;
use std::ops::Range;
use std::sync::Mutex;

/// A communicator's windows.
#[derive(Default)]
pub struct Windows(Mutex<Vec<Range<usize>>>);

impl Windows {
    /// Whether all of `addresses` lie in one window.
    pub fn contain(&self, addresses: Range<usize>) -> bool {
        lock(&self.0).iter().any(|window| window.start <= addresses.start && addresses.end <= window.end)
    }
}
