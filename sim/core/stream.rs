//! Streams: each is a queue with a thread of its own.

mod calls;
mod end;
pub mod health;
mod queue;
mod task;
pub mod wait;

pub use task::{Kind, Task, Work};

use crate::handles::{Id, Ids, Table};
use crate::order::{self, Actor};
use crate::report::{misuse, unmodelled};
use crate::status::{RT_INVALID, Status};
use crate::{callback, device, graph, lock, process};
use health::Health;
use queue::Queue;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};

const WRONG_CONTEXT: i32 = 107003;
const NO_STREAM_LEFT: i32 = 207008;

/// For each device, default streams and the streams inside graphs included.
const MOST_STREAMS: u32 = 1984;
/// PERSISTENT, CPU_SCHEDULE and DEVICE_USE_ONLY.
const NEVER_SYNCHRONISED: u32 = 0x4 | 0x10 | 0x20;

/// Who made a stream.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Program,
    Library,
    /// A library, for the AI CPU to fill. The host cannot wait for it.
    AiCpu,
}

pub struct Stream {
    pub handle: usize,
    /// Unique on its device only.
    pub id: u32,
    pub context: usize,
    pub device: i32,
    pub owner: Owner,
    actor: Actor,
    priority: u32,
    flags: u32,
    /// Whether stop-on-failure was asked for on this very stream.
    asked_to_stop: Mutex<bool>,
    pub health: Arc<Health>,
    queue: Mutex<Queue>,
    changed: Condvar,
}

static STREAMS: Table<Stream> = Table::new("stream");
static IDS: Ids = Ids::new("streams", NO_STREAM_LEFT);

/// Takes one of the device's streams.
pub fn reserve(device: i32) -> Status<Id> {
    IDS.take(device, MOST_STREAMS)
}

/// A context's default stream.
pub fn create(context: usize, device: i32, flags: u32) -> usize {
    process::note_open_device();
    insert(context, IDS.take_regardless(device), 0, flags, Owner::Program)
}

/// A stream of the current context that the program never sees.
pub fn create_for(owner: Owner) -> Status<Arc<Stream>> {
    let context = device::current()?;
    STREAMS.get(insert(context.handle, reserve(context.device)?, 0, 0, owner))
}

fn insert(context: usize, slot: Id, priority: u32, flags: u32, owner: Owner) -> usize {
    STREAMS.insert(|handle| Stream {
        handle,
        id: slot.number,
        context,
        device: slot.device,
        owner,
        actor: order::new_actor(),
        priority,
        flags,
        asked_to_stop: Mutex::default(),
        health: Health::of(context),
        queue: Mutex::new(Queue::new(slot)),
        changed: Condvar::new(),
    })
}

/// Ends a context's streams, and the graphs and the host-function thread that go with them.
pub fn destroy_all_of(context: usize) {
    let mut streams = STREAMS.filter(|stream| stream.context == context);
    // The program's may wait for a library's, and what those still wait for afterwards will not come.
    streams.sort_by_key(|stream| stream.owner != Owner::Program);
    for stream in streams {
        // A kernel that does not end is left to run.
        let _ = stream.destroy(stream.owner != Owner::Program);
    }
    graph::destroy_all_of(context);
    callback::end_thread_of(context);
    Health::forget(context);
}

/// How many streams the program has created in the contexts that `of` accepts.
pub fn count_created(of: impl Fn(usize) -> bool) -> usize {
    let is_default = |stream: &Stream| {
        device::CONTEXTS.find(stream.context).is_none_or(|it| it.default_stream == stream.handle)
    };
    let all = STREAMS.filter(|stream| stream.owner == Owner::Program && of(stream.context));
    all.iter().filter(|stream| !is_default(stream)).count()
}

/// A stream of any context. Null is the current context's default stream.
pub fn any(handle: usize) -> Status<Arc<Stream>> {
    let context = device::current()?;
    if handle != 0 {
        return STREAMS.get(handle);
    }
    let destroyed =
        || misuse(RT_INVALID, "the default stream was destroyed; the real runtime crashes".into());
    STREAMS.find(context.default_stream).ok_or_else(destroyed)
}

/// A stream to queue work on: its context must be current.
pub fn owned(handle: usize) -> Status<Arc<Stream>> {
    callback::refuse_inside()?;
    let stream = any(handle)?;
    require!(stream.context == device::current()?.handle, WRONG_CONTEXT, "the stream is of another context");
    Ok(stream)
}

/// Milliseconds as a deadline; -1 is none.
pub fn deadline(timeout: i32) -> Status<Option<Instant>> {
    require!(timeout == -1 || timeout > 0, RT_INVALID, "the timeout {timeout} is neither -1 nor positive");
    Ok(u64::try_from(timeout).ok().map(|timeout| Instant::now() + Duration::from_millis(timeout)))
}

impl Stream {
    /// Grows whenever work of this stream's context is cut short.
    pub fn interruptions(&self) -> u64 {
        self.health.aborts.load(SeqCst) + u64::from(self.health.halt.is_set())
    }

    pub fn is_live(&self) -> bool {
        lock(&self.queue).slot.is_some()
    }

    /// Whether work goes into a graph instead of the queue.
    pub fn is_capturing(&self) -> bool {
        graph::capture::holds_stream(self.handle)
    }

    /// Refuses a stream that takes no work.
    pub fn check_usable(&self) -> Status {
        if self.flags & NEVER_SYNCHRONISED != 0 {
            return Err(unmodelled("work on a persistent or device-side stream"));
        }
        self.health.check()
    }

    fn refuse_capturing(&self) -> Status {
        require!(!self.is_capturing(), graph::STREAM_CAPTURED, "stream {:#x} is capturing", self.handle);
        Ok(())
    }

    pub fn synchronize(&self, deadline: Option<Instant>) -> Status {
        self.refuse_capturing()?;
        if self.flags & NEVER_SYNCHRONISED != 0 {
            return Ok(());
        }
        self.drain(deadline)?.error.take().map_or(Ok(()), Err)
    }
}
