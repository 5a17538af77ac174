//! Batches and claims in a kernel on the AI CPU.

use super::Pending;
use crate::aicpu;
use crate::hccl::{COMMS, Comm, INTERNAL, PARA, PTR, is_950};
use crate::report::misuse;
use crate::stall::Awaited;
use crate::status::{Status, failure};
use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;

thread_local! {
    /// The open batch's tag and tasks. They outlast a kernel that forgets to end it.
    static BATCH: RefCell<Option<(String, Vec<Pending>)>> = const { RefCell::new(None) };
}

fn find(name: &str) -> Option<Arc<Comm>> {
    let device = aicpu::with_kernel(|kernel| kernel.map(|(_, device)| device))?;
    COMMS
        .filter(|comm| comm.device == device && comm.name == name && comm.resources.is_on_ai_cpu.load(SeqCst))
        .pop()
}

fn is_mine(comm: &Comm) -> bool {
    comm.resources.claim.read(|claim| *claim == Some(thread::current().id()))
}

pub fn queue(task: Pending) -> Status {
    let comm = task.thread.comm.as_deref().and_then(find);
    if !is_950() && comm.is_some_and(|comm| !is_mine(&comm)) {
        return Err(misuse(PARA, "on this chip a kernel calls HcommAcquireComm first".into()));
    }
    BATCH.with_borrow_mut(|batch| match batch {
        Some((_, tasks)) => {
            tasks.push(task);
            Ok(())
        }
        None if is_950() => task.submit(),
        None => Err(misuse(PARA, "on this chip nothing launches a task outside a batch".into())),
    })
}

/// A second start only changes the tag.
pub fn start(tag: String) -> Status {
    BATCH.with_borrow_mut(|batch| batch.get_or_insert_default().0 = tag);
    Ok(())
}

pub fn end(tag: &str) -> Status {
    let Some((started, tasks)) = BATCH.take() else { return Ok(()) };
    if started != tag {
        return Err(misuse(PARA, format!("the batch began as {started:?} and ends as {tag:?}")));
    }
    tasks.into_iter().try_for_each(Pending::submit)
}

pub fn acquire(name: &str) -> Status {
    let comm =
        find(name).ok_or_else(|| failure(PTR, format!("this AI CPU knows no communicator {name:?}")))?;
    if is_mine(&comm) {
        return Err(misuse(
            INTERNAL,
            format!("communicator {name:?} was not released, so this waits for ever"),
        ));
    }
    let halt = aicpu::with_kernel(|kernel| kernel.map(|(step, _)| step.halt.clone())).unwrap_or_default();
    let take = |claim: &mut Option<_>| claim.is_none().then(|| *claim = Some(thread::current().id()));
    let what = format!("communicator {name:?} to be released");
    let awaited = || {
        aicpu::with_kernel(|kernel| {
            kernel.map_or_else(|| Awaited::by_host(&what), |it| Awaited::by(it.0, &what))
        })
    };
    comm.resources
        .claim
        .wait(&halt, None, awaited, take)
        .map_err(|_| failure(INTERNAL, "the stream was aborted"))
}

pub fn release(name: &str) {
    find(name).inspect(|comm| comm.resources.claim.change(|claim| *claim = None));
}
