//! Faults, timeouts and aborts, met by several threads.

use crate::{queue, streams, together};
use checked_acl::{ErrorKind, Result, Work};
use model::explore;
use std::time::Duration;

fn fails<T>(outcome: Result<T>, kind: ErrorKind) -> Result<()> {
    let found = outcome.err().map(|error| error.kind());
    assert!(found == Some(kind) || found == Some(ErrorKind::Poisoned), "{found:?} instead of {kind:?}");
    Ok(())
}

#[test]
fn every_waiter_learns_of_a_fault_that_the_vendor_tells_once() {
    explore(|| -> Result<()> {
        let [a] = streams()?;
        let x = a.zeros::<u8>(8)?;
        queue(&a, Work::Local, model::queue_fault)?;
        together([
            &mut || fails(a.synchronize(), ErrorKind::Fault),
            &mut || fails(a.download(&x), ErrorKind::Fault),
            &mut || fails(a.device().synchronize(), ErrorKind::Fault),
        ]);
        Ok(())
    });
}

#[test]
fn a_timeout_advances_nothing() {
    explore(|| -> Result<()> {
        let [a, b] = streams()?;
        a.device().set_cache_limit(Some(0))?;
        queue(&a, Work::Communicating, model::queue_receive)?;
        let mut x = a.zeros::<u8>(8)?;
        let brief = Duration::from_millis(1);
        together([
            &mut || fails(a.synchronize_timeout(brief), ErrorKind::Timeout),
            &mut || fails(a.record()?.synchronize_timeout(brief), ErrorKind::Timeout),
            &mut || a.duplicate(&x).and_then(|_| a.device().trim_cache()),
        ]);
        queue(&b, Work::Communicating, model::queue_send)?;
        b.fill(&mut x, 1)
    });
}

#[test]
fn an_abort_frees_a_stream_that_is_just_starting_to_wait() {
    explore(|| -> Result<()> {
        let [a, b] = streams()?;
        queue(&a, Work::Communicating, model::queue_receive)?;
        let x = a.zeros::<u8>(8)?;
        together([&mut || a.abort(), &mut || fails(b.download(&x), ErrorKind::Aborted)]);
        Ok(())
    });
}
