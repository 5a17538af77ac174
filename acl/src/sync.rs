//! All that threads meet through. The `model-check` package builds this crate with stand-ins that it can schedule.

#[cfg(model_check)]
pub use model::sync::*;
#[cfg(not(model_check))]
pub use std::{
    sync::{Condvar, Mutex, MutexGuard, RwLock, atomic},
    thread, thread_local,
    time::Instant,
};

// For the locks that every operation takes. It keeps no poison flag, which is most of what `std`'s costs.
#[cfg(not(model_check))]
pub use parking_lot::{Mutex as Light, MutexGuard as LightGuard};
#[cfg(model_check)]
pub use {crate::locks::checked::Light, model::sync::MutexGuard as LightGuard};
