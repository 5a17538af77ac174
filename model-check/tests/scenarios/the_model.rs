//! Each kind of check can fail.

use crate::{queue, streams, together};
use checked_acl::{Result, Work};
use model::sync::Mutex;

fn finds(words: &str, scenario: fn() -> Result<()>) {
    let report = model::failure_of(scenario).expect("no schedule failed");
    assert!(report.contains(words), "{report}");
}

#[test]
fn finds_an_undeclared_write() {
    finds("a blocking copy is not ordered after task 2 of stream 0", || {
        let [a, b] = streams()?;
        let x = a.zeros::<u8>(8)?;
        a.synchronize()?;
        queue(&a, Work::Local, |raw| {
            // SAFETY: the model touches no memory for it.
            _ = unsafe { model::aclrtMemsetAsync(x.as_raw().cast(), 8, 0, 8, raw) }
        })?;
        b.download(&x).map(drop)
    });
}

#[test]
fn finds_the_deadlock_of_an_undeclared_receive() {
    finds("deadlock", || {
        let [a, b] = streams()?;
        let mut x = a.zeros::<u8>(8)?;
        together([&mut || queue(&a, Work::Local, model::queue_receive), &mut || b.fill(&mut x, 1)]);
        queue(&b, Work::Communicating, model::queue_send)?;
        a.synchronize()
    });
}

#[test]
fn finds_locks_in_both_orders() {
    finds("lock order: u8 is taken under u16, which is taken under u8", || {
        let (one, other) = (Mutex::new(0u8), Mutex::new(0u16));
        drop((one.lock(), other.lock()));
        drop((other.lock(), one.lock()));
        Ok(())
    });
}

#[test]
fn finds_a_leak() {
    finds("a leak", || streams::<1>().map(std::mem::forget));
}
