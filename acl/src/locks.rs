//! Locks that ignore poisoning.

#[cfg(model_check)]
pub mod checked;

use crate::sync::{Mutex, MutexGuard};
use std::sync::{PoisonError, TryLockError};

/// What the locks guard stays valid if a user's closure panics under one.
#[inline]
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    #[cfg(model_check)]
    checked::note(mutex);
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn try_lock<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    #[cfg(model_check)]
    checked::note(mutex);
    match mutex.try_lock() {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}
