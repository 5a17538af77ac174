//! The simulator's core: one shared library that holds all state.
//!
//! It exports `sim_NAME` for each vendor function `NAME` that it models; the libraries with the vendor's
//! names forward to those. The package's build script compiles it with `rustc` alone, so it uses only `std`.
//! It takes no type or constant from the `-sys` crates, so that a mistake there is not repeated here.

#[macro_use]
mod status;

mod aicpu;
mod binary;
mod callback;
mod commons;
mod copy;
mod data_buffer;
mod device;
mod event;
mod fault;
mod graph;
mod handles;
mod hccl;
mod init;
mod ipc;
mod kernel;
mod leaks;
mod machine;
mod memory;
mod nn;
mod notify;
mod number;
mod offer;
mod order;
mod os;
mod peer;
mod process;
mod profiler;
mod report;
mod schedule;
mod shmem;
mod stall;
mod stream;
mod threads;
mod virtual_memory;

use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    if process::is_forked() && matches!(mutex.try_lock(), Err(TryLockError::WouldBlock)) {
        process::end_forked();
    }
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
