//! What only the model check builds: a light lock that it can schedule, and a list of the locks that are taken.

use super::{lock, try_lock};
use crate::sync::{Mutex, MutexGuard, thread_local};
use std::cell::RefCell;
use std::sync::PoisonError;

/// The model's lock, with the methods of `parking_lot`'s.
#[derive(Debug, Default)]
pub struct Light<T>(Mutex<T>);

#[allow(missing_docs, reason = "as in parking_lot")]
impl<T> Light<T> {
    pub const fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        lock(&self.0)
    }

    pub fn try_lock(&self) -> Option<MutexGuard<'_, T>> {
        try_lock(&self.0)
    }

    pub fn get_mut(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

thread_local! {
    static TAKEN: RefCell<Option<Vec<usize>>> = const { RefCell::new(None) };
}

pub fn note<T>(mutex: &Mutex<T>) {
    let address = std::ptr::from_ref(mutex).addr();
    TAKEN.0.with(|taken| taken.borrow_mut().iter_mut().for_each(|taken| taken.push(address)));
}

/// The addresses of the mutexes that this thread takes or tries in `body`.
pub fn locks_of(body: impl FnOnce()) -> Vec<usize> {
    TAKEN.0.with(|taken| taken.replace(Some(Vec::new())));
    body();
    TAKEN.0.with(RefCell::take).unwrap_or_default()
}
