//! The data plane: who may call it where, and the way from a call to a Thread's stream.

mod ai_cpu;
mod dispatcher;
mod notifies;
mod reduce;
mod transfers;

pub use dispatcher::Dispatcher;

use super::resources::channel::Channel;
use super::resources::thread::{Thread, runtime};
use super::{NOT_SUPPORT, PARA, PTR, RUNTIME, current_context, is_950, named, pointer};
use crate::aicpu;
use crate::machine::{MACHINE, Soc};
use crate::order::{Clock, Step};
use crate::report::{misuse, report};
use crate::status::{self, Status, failure};
use crate::stream::{self, Owner};
use std::ffi::c_char;
use std::sync::Arc;
use std::time::Duration;

/// A task that has yet to reach its stream.
struct Pending {
    thread: Arc<Thread>,
    call: &'static str,
    work: Box<dyn stream::Work>,
}

impl Pending {
    fn new(thread: &Arc<Thread>, known: Clock, work: impl stream::Work) -> Self {
        Self {
            thread: thread.clone(),
            call: status::current_call(),
            work: Box::new(thread.task(known, work)),
        }
    }

    fn submit(self) -> Status {
        check_stream(&self.thread)?;
        self.thread.stream.submit_as(stream::Kind::Other, self.call.into(), self.work).map_err(runtime)
    }
}

fn is_on_ai_cpu() -> bool {
    aicpu::with_kernel(|kernel| kernel.is_some())
}

fn check_stream(thread: &Thread) -> Status {
    if !thread.stream.is_live() {
        return Err(misuse(RUNTIME, format!("the stream of Thread {:#x} was destroyed", thread.handle)));
    }
    if is_on_ai_cpu() { Ok(()) } else { stream::owned(thread.stream.handle).map(drop).map_err(runtime) }
}

/// A handle is a pointer into the memory of the host, or of one device's AI CPU.
fn check_side(what: &str, handle: usize, is_for_ai_cpu: bool, device: i32) -> Status {
    let caller = aicpu::with_kernel(|kernel| kernel.map(|(_, device)| device));
    let name =
        |side: Option<i32>| side.map_or("the host".into(), |device| format!("the AI CPU of device {device}"));
    match is_for_ai_cpu.then_some(device) {
        home if home == caller => Ok(()),
        home => Err(misuse(
            PARA,
            format!("{what} {handle:#x} is for {}, and is a wild pointer on {}", name(home), name(caller)),
        )),
    }
}

fn thread(handle: usize) -> Status<Arc<Thread>> {
    let thread = Thread::find(handle)?;
    check_side("Thread", handle, thread.is_for_ai_cpu(), thread.stream.device).map(|()| thread)
}

/// A Thread, and a channel that it can queue tasks for.
fn pair(thread_handle: usize, handle: usize) -> Status<(Arc<Thread>, Arc<Channel>)> {
    let (thread, channel) = (thread(thread_handle)?, Channel::find(handle)?);
    check_side("channel", handle, channel.engine.is_ai_cpu(), channel.device)?;
    if !is_on_ai_cpu() && (MACHINE.soc != Soc::A2 || channel.dispatcher.get().is_none()) {
        let text = "the host queues work on a channel only on the A2, and only on a communicator's; use an AI CPU kernel";
        return Err(misuse(NOT_SUPPORT, text.into()));
    }
    if channel.device != thread.stream.device {
        return Err(misuse(PARA, "the Thread and the channel are of different devices".into()));
    }
    channel.peer()?;
    Ok((thread, channel))
}

/// What a task is, as far as its way to the stream depends on that.
#[derive(Clone, Copy)]
enum Kind<'a> {
    Local,
    /// A record or wait among a rank's Threads, with the owner and the index of the notify.
    Link(usize, u32),
    /// The same for one of the program's notifies.
    Numbered,
    /// With the index of the notify, if it has one.
    Channel(&'a Channel, Option<u32>),
}

/// `work` gets the limit of a wait, for which the caller asked with `seconds`.
fn queue(
    thread: &Arc<Thread>,
    kind: Kind,
    seconds: u32,
    work: impl Fn(&mut Step, Option<Duration>) -> Status + Send + Sync + 'static,
) -> Status {
    let asked = (seconds > 0).then(|| Duration::from_secs(seconds.into()));
    if let Some(known) = aicpu::with_kernel(|kernel| kernel.map(|(step, _)| step.clock.clone())) {
        return ai_cpu::queue(Pending::new(thread, known, move |step| work(step, asked)));
    }
    check_stream(thread)?;
    if let Some(graph) = dispatcher::graph_for(thread, kind)? {
        return graph.add(thread, kind, work);
    }
    if let Kind::Numbered = kind {
        let text = "outside an A2's task graph the host takes the notify's id for a pointer";
        return Err(misuse(PARA, text.into()));
    }
    let limit = if is_950() { asked } else { asked.or(Some(dispatcher::DEFAULT_WAIT)) };
    let (is_own, health) = (thread.stream.owner == Owner::Library, thread.stream.health.clone());
    let work = move |step: &mut Step| {
        let result = work(step, limit);
        let is_hidden = is_own && !health.would_stop();
        if let Some(error) = result.as_ref().err().filter(|_| is_hidden && !step.halt.is_set()) {
            report(&format!(
                "{step} fails, and the program's streams go on as if it had not: {}",
                error.text
            ));
        }
        result
    };
    Pending::new(thread, Clock::default(), work).submit()
}

api! {
    fn HcommBatchModeStart(tag: *const c_char) {
        // SAFETY: the interface takes a C string.
        let tag = unsafe { status::text(tag) };
        if is_on_ai_cpu() { ai_cpu::start(tag.unwrap_or_default()) } else { dispatcher::start(tag) }
    }

    fn HcommBatchModeEnd(tag: *const c_char) {
        // SAFETY: the interface takes a C string.
        let tag = unsafe { status::text(tag) }.unwrap_or_default();
        if is_on_ai_cpu() { ai_cpu::end(&tag) } else { dispatcher::end(&tag) }
    }

    fn HcommAcquireComm(name: *const c_char) {
        // SAFETY: the interface takes a C string.
        let name = pointer(unsafe { status::text(name) })?;
        if is_on_ai_cpu() {
            return ai_cpu::acquire(&name);
        } else if MACHINE.release < 900 {
            return Ok(());
        }
        let handle = current_context().ok().and_then(|context| named(context.device, &name));
        let comm = super::find(handle.ok_or_else(|| failure(PTR, format!("this device has no communicator {name:?}")))?)?;
        let dispatcher = comm.resources.dispatcher.as_ref();
        dispatcher.ok_or_else(|| failure(PTR, "this chip's communicators have no dispatcher on the host"))?.adopt();
        Ok(())
    }

    fn HcommReleaseComm(name: *const c_char) {
        // SAFETY: the interface takes a C string.
        let name = pointer(unsafe { status::text(name) })?;
        if is_on_ai_cpu() {
            ai_cpu::release(&name);
        }
        Ok(())
    }
}
