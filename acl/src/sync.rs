//! All that threads meet through. The `model-check` package builds this crate with stand-ins that it can schedule.

#[cfg(model_check)]
pub use model::sync::*;
#[cfg(not(model_check))]
pub use std::{
    sync::{Condvar, Mutex, MutexGuard, RwLock, atomic},
    thread, thread_local,
    time::Instant,
};
