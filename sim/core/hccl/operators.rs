//! What all operators share: the state of a communicator, and the way from a call to its stream.

mod buffer;
mod call;
mod collectives;
mod connect;
mod elements;
mod exchange;
pub mod group;
mod point_to_point;
mod reduction;
mod transfer;
mod variable;

use super::segment::SLOT;
use super::{AGAIN, Comm, PARA, PTR, RUNTIME, current_context, find, is_950, pointer};
use crate::machine::MACHINE;
use crate::order::{History, Step, Use};
use crate::report::report;
use crate::stall::Awaited;
use crate::status::{self, Failure, Out, Status, failure};
use crate::stream::Kind;
use crate::stream::wait::{Bell, Halt, Stop, Watched};
use crate::{lock, stream};
use call::Call;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, TryLockError};

/// What a stream reports when a peer never came.
const NOTIFY_TIMEOUT: i32 = 507048;

/// What all ranks share.
#[repr(C)]
pub struct Hall {
    barrier: exchange::Barrier,
    /// For hosts that connect.
    pub bell: Bell,
}

/// What one rank shows the others.
#[repr(C)]
pub struct Desk {
    host: connect::Host,
    notices: [exchange::Notice; 2],
    /// For its stream, while that sends and receives.
    bell: Bell,
}

/// What one rank shows one other.
#[repr(C)]
pub struct Pair {
    offers: connect::PairOffers,
    lengths: exchange::Lengths,
    pipe: transfer::Pipe,
    pub mail: super::resources::Mail,
}

#[derive(Default)]
pub struct State {
    /// Held by a host thread while it is inside an operator.
    issuing: Mutex<()>,
    /// Whether that thread waits for its peers.
    connecting: AtomicBool,
    /// Ends that wait.
    destroyed: Halt,
    /// Whether a stream runs an operator.
    running: Watched<bool>,
    /// Whether a stream has found that the ranks disagree.
    disagreed: AtomicBool,
    /// Operators must not overlap, so each counts as a write.
    history: History,
    /// Each queued operator holds a clone.
    queued: Arc<()>,
    /// The last of them, and its stream.
    latest: Mutex<(String, usize)>,
}

impl Comm {
    fn record(&self, step: &Step, how: Use) {
        self.operators.history.record(step, how, 0..1, &format_args!("communicator {}", self.name));
    }

    /// The most bytes that go at once to each of `lanes` receivers. Every element size divides it.
    fn piece(&self, lanes: usize) -> usize {
        (self.settings.buffer_bytes.min(SLOT) / lanes) & !15
    }

    /// Notes that this rank's stream and a peer's do different things. Hardware goes on, as `--no-check` does.
    fn disagree(&self, step: &Step, how: &str) -> Status {
        self.operators.disagreed.store(true, SeqCst);
        report(&format!("{step}: the ranks of communicator {} disagree: {how}", self.name));
        require!(!MACHINE.check, NOTIFY_TIMEOUT, "EI0002: {how}");
        Ok(())
    }
}

/// Comes before a communicator is destroyed.
pub(super) fn end(comm: &Comm) -> Status<()> {
    let state = &comm.operators;
    if matches!(state.issuing.try_lock(), Err(TryLockError::WouldBlock)) {
        require!(state.connecting.load(SeqCst), AGAIN, "another thread is inside an operator");
        state.destroyed.set();
        drop(lock(&state.issuing));
    }
    let step = Step::on_host();
    if Arc::strong_count(&state.queued) > 1 {
        let (name, stream) = &*lock(&state.latest);
        report(&format!(
            "{step} destroys communicator {}, which a queued operator or a graph still uses; the last was {name} on \
             stream {stream:#x}",
            comm.name
        ));
    } else {
        comm.record(&step, Use::Free);
    }
    Ok(())
}

/// Whether `HCCL_DFS_CONFIG` sets the comparison of the ranks' arguments to `mode`.
fn comparison_is(mode: &str) -> bool {
    let config = std::env::var("HCCL_DFS_CONFIG").unwrap_or_default().to_lowercase().replace(' ', "");
    config.split(',').any(|item| item.strip_prefix("inconsistent_check:") == Some(mode))
}

fn not_null(pointers: &[usize]) -> Status {
    require!(!pointers.contains(&0), PTR, "a buffer, an array, the communicator or the stream is null");
    Ok(())
}

/// Tells of misuse that the current call lets pass.
fn complain(text: &str) {
    report(&format!("{}: {text}", status::current_call()));
}

fn stopped(stop: Stop) -> Failure {
    match stop {
        Stop::Expired => failure(NOTIFY_TIMEOUT, "EI0002: a peer did not take part within HCCL_EXEC_TIMEOUT"),
        Stop::Halted => stop.into(),
    }
}

/// The device, and the function and communicator, of each thread that is inside an operator.
static INSIDE: Mutex<Vec<(i32, String)>> = Mutex::new(Vec::new());

struct Inside((i32, String));

impl Inside {
    fn enter(comm: &Comm) -> Self {
        let entry = (comm.device, format!("{} on communicator {}", status::current_call(), comm.name));
        let mut inside = lock(&INSIDE);
        if let Some((device, other)) = inside.iter().find(|(device, _)| *device == comm.device) {
            report(&format!("two threads are inside operators of device {device}: {other}, and {}", entry.1));
        }
        inside.push(entry.clone());
        Self(entry)
    }
}

impl Drop for Inside {
    fn drop(&mut self) {
        let mut inside = lock(&INSIDE);
        if let Some(index) = inside.iter().position(|entry| *entry == self.0) {
            inside.swap_remove(index);
        }
    }
}

/// Connects over `links` where that is still to do, and queues `work`.
fn issue(
    comm: &Arc<Comm>,
    stream: usize,
    name: &str,
    links: &[(connect::Link, Call)],
    work: impl Fn(&Comm, &mut Step) -> Status + Send + Sync + 'static,
) -> Status {
    require!(current_context()?.handle == comm.context, RUNTIME, "the communicator is of another context");
    let stream = stream::owned(stream).map_err(|error| failure(RUNTIME, error.text))?;
    let (_inside, _issuing) = (Inside::enter(comm), lock(&comm.operators.issuing));
    connect::connect(comm, links)?;
    *lock(&comm.operators.latest) = (name.into(), stream.handle);
    let (comm, queued) = (comm.clone(), comm.operators.queued.clone());
    let queue = stream.submit_as(Kind::Other, name.into(), move |step| {
        let (_queued, running) = (&queued, &comm.operators.running);
        comm.record(step, Use::Write);
        let awaited =
            || Awaited::by(step, format_args!("another operator of communicator {}", comm.name)).here();
        running
            .wait(&step.halt, None, awaited, |running| (!std::mem::replace(running, true)).then_some(()))?;
        let result = super::buffer::stage(&comm, step).and_then(|()| work(&comm, step));
        running.change(|running| *running = false);
        result
    });
    queue.map_err(|error| failure(RUNTIME, error.text))
}

api! {
    fn HcclGetCommAsyncError(handle: usize, error: Out<i32>) {
        let (comm, error) = (find(handle)?, pointer(error)?);
        if !is_950() {
            // There is no network whose errors it could give, and a missing peer is none of them.
            let disagreed = comm.operators.disagreed.load(SeqCst) && comparison_is("on");
            error.write(if disagreed { PARA } else { 0 });
        }
        Ok(())
    }
}
