//! Waits in MPI's barriers. The thread is not ours to wake, so a servant lists it.

use super::{Awaited, Others, TICK, WAITERS, Waiter};
use crate::report::rank_of;
use crate::{device, lock, os, threads};
use std::sync::{Mutex, Once};
use std::thread;
use std::time::Instant;

/// The thread that is in one, its rank, the function, and since when.
static INSIDE: Mutex<Option<(u32, u32, &str, Instant)>> = Mutex::new(None);

/// How many processes MPI has started.
pub fn world_size() -> Option<usize> {
    ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE"].iter().find_map(|name| std::env::var(name).ok()?.parse().ok())
}

/// Makes a call that moves no data, and so lasts only while it waits for other ranks.
pub fn wait_in<R>(function: &'static str, call: impl FnOnce() -> R) -> R {
    static SERVANT: Once = Once::new();
    // Without it these waits are only not seen.
    SERVANT.call_once(|| drop(threads::servant().spawn(watch)));
    let thread = os::thread_id();
    *lock(&INSIDE) = Some((thread, rank_of(device::last_set()), function, Instant::now()));
    let result = call();
    lock(&INSIDE).take();
    lock(&WAITERS).all.remove(&thread);
    result
}

fn watch() {
    loop {
        let looked = os::now();
        thread::sleep(TICK);
        let mut waiters = lock(&WAITERS);
        let inside = *lock(&INSIDE);
        if let Some((thread, rank, function, began)) = inside.filter(|(.., began)| began.elapsed() > TICK) {
            let line = Some((rank, format!("{function} on the host waits for the other ranks")));
            let awaited = Awaited { line, others: Others::World };
            waiters.all.insert(thread, Waiter { awaited, began, ends_soon: false, looked });
            waiters.examine();
        }
    }
}
