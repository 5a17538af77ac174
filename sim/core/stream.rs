//! Streams: each is a queue with a thread of its own.

mod calls;
mod end;
pub mod health;
pub mod wait;

use crate::handles::{Id, Ids, Table};
use crate::order::{self, Actor, Clock, Step};
use crate::report::{misuse, unmodelled};
use crate::stall::{Awaited, Stall};
use crate::status::{self, Failure, RT_INVALID, Status, failure};
use crate::{callback, device, graph, lock, memory, process, schedule};
use health::Health;
use std::collections::VecDeque;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};
use wait::{ABORTED, Halt};

const WRONG_CONTEXT: i32 = 107003;
const NO_STREAM_LEFT: i32 = 207008;
const SYNC_TIMEOUT: i32 = 507046;

/// For each device, default streams and the streams inside graphs included.
const MOST_STREAMS: u32 = 1984;
/// A fuller queue blocks the host.
const QUEUE_DEPTH: usize = 2048;
/// PERSISTENT, CPU_SCHEDULE and DEVICE_USE_ONLY.
const NEVER_SYNCHRONISED: u32 = 0x4 | 0x10 | 0x20;

/// What a task does. A graph runs it once for each replay.
pub trait Work: Fn(&mut Step) -> Status + Send + Sync + 'static {}

impl<F: Fn(&mut Step) -> Status + Send + Sync + 'static> Work for F {}

#[derive(Clone)]
pub struct Task {
    pub call: Arc<str>,
    pub work: Arc<dyn Work>,
}

#[derive(Default)]
struct Queue {
    /// Each with what the host knew when it queued it.
    tasks: VecDeque<(Task, Clock)>,
    running: bool,
    submitted: u64,
    done: u64,
    /// As of the last task that is done.
    clock: Clock,
    /// Later tasks still run; the next synchronize takes this.
    error: Option<Failure>,
    /// An abort sets this, and replaces it when the stream is usable again.
    halt: Arc<Halt>,
    /// `None` once the stream is destroyed.
    slot: Option<Id>,
    has_worker: bool,
    /// Whether the last synchronize did.
    has_timed_out: bool,
    /// The last task that is no event's: its name, its number, and once it is done its step.
    last_work: Option<(Arc<str>, u64, u64)>,
}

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
        queue: Mutex::new(Queue { slot: Some(slot), ..Queue::default() }),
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
    /// Queues work in the name of the current call.
    pub fn submit(self: &Arc<Self>, work: impl Work) -> Status {
        self.submit_as(status::current_call().into(), work)
    }

    pub fn submit_as(self: &Arc<Self>, call: Arc<str>, work: impl Work) -> Status {
        self.route(Task { call, work: Arc::new(work) }, false)
    }

    /// Queues an AI-core task, the only kind that a task group may hold.
    pub fn submit_kernel(self: &Arc<Self>, call: Arc<str>, work: impl Work) -> Status {
        self.route(Task { work: Arc::new(crate::fault::kernel(&call, work)), call }, true)
    }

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

    fn route(self: &Arc<Self>, task: Task, is_kernel: bool) -> Status {
        self.check_usable()?;
        let name = task.call.clone();
        let uncaptured = graph::capture::intercept(self, task, is_kernel)?;
        memory::user::queue(&name, self.handle, uncaptured.is_none());
        let Some(task) = uncaptured else { return Ok(()) };
        self.enqueue(graph::group::intercept(self, task, is_kernel)?)
    }

    /// Waits while `busy` holds, or until the deadline. An abort or a failure of the context is an error.
    fn wait_while<'a>(
        &self,
        queue: MutexGuard<'a, Queue>,
        deadline: Option<Instant>,
        busy: impl Fn(&Queue) -> bool,
    ) -> Status<MutexGuard<'a, Queue>> {
        let halt = queue.halt.clone();
        let busy = |queue: &mut Queue| busy(queue) && !halt.is_set() && !self.health.halt.is_set();
        let (mut queue, mut stall) = (queue, Stall::default());
        while busy(&mut queue) && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let awaited = || Awaited::by_host(format_args!("stream {:#x}", self.handle)).here();
            let tick = Instant::now() + stall.nap(deadline, awaited);
            queue =
                self.sleep_while(queue, Some(deadline.map_or(tick, |deadline| deadline.min(tick))), &busy);
        }
        require!(!halt.is_set(), ABORTED, "the stream was aborted");
        self.health.check().map(|()| queue)
    }

    fn sleep_while<'a>(
        &self,
        queue: MutexGuard<'a, Queue>,
        deadline: Option<Instant>,
        busy: impl FnMut(&mut Queue) -> bool,
    ) -> MutexGuard<'a, Queue> {
        let changed = &self.changed;
        match deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())) {
            Some(left) => {
                changed.wait_timeout_while(queue, left, busy).unwrap_or_else(PoisonError::into_inner).0
            }
            None => changed.wait_while(queue, busy).unwrap_or_else(PoisonError::into_inner),
        }
    }

    fn enqueue(self: &Arc<Self>, task: Task) -> Status {
        let known = order::host_clock();
        schedule::delay(self.device, "host");
        // An AI CPU kernel that waited here could not be aborted.
        let is_full = |queue: &Queue| queue.tasks.len() >= QUEUE_DEPTH && self.owner != Owner::AiCpu;
        let mut queue = self.wait_while(lock(&self.queue), None, is_full)?;
        if !queue.has_worker {
            let stream = self.clone();
            let spawned = thread::Builder::new().name("sim stream".into()).spawn(move || stream.run());
            spawned.map_err(|error| failure(NO_STREAM_LEFT, error.to_string()))?;
            queue.has_worker = true;
        }
        queue.submitted += 1;
        if !task.call.contains("Event") {
            queue.last_work = Some((task.call.clone(), queue.submitted, u64::MAX));
        }
        queue.tasks.push_back((task, known));
        self.changed.notify_all();
        Ok(())
    }

    fn run(&self) {
        device::work_for(self.device);
        let mut queue = lock(&self.queue);
        loop {
            queue = self.sleep_while(queue, None, |queue| queue.tasks.is_empty() && queue.slot.is_some());
            let Some((Task { call, work }, mut clock)) = queue.tasks.pop_front() else { return };
            // A call that found the queue full need not wait for this task to end.
            if queue.tasks.len() + 1 == QUEUE_DEPTH {
                self.changed.notify_all();
            }
            clock.join(&queue.clock);
            queue.running = true;
            let halt = queue.halt.clone();
            drop(queue);
            schedule::delay(self.device, self.id);
            let mut step = Step::on_stream(self.actor, (self.handle, self.device), call, clock, halt);
            let error = work(&mut step).err().filter(|_| !step.halt.is_set());
            order::shared::settle(&mut step.clock);
            // Whoever sees the task done may free what it held.
            drop(work);
            let error = error.map(|error| failure(error.code, format!("{step} failed: {}", error.text)));
            queue = lock(&self.queue);
            (queue.clock, queue.running) = (step.clock, false);
            queue.done += 1;
            let (done, last_step) = (queue.done, queue.clock.get(self.actor));
            queue.last_work.iter_mut().filter(|work| work.1 == done).for_each(|work| work.2 = last_step);
            if error.as_ref().is_some_and(|error| self.health.is_stopped_by(error)) {
                queue.tasks.clear();
                drop(queue);
                self.wake_context();
                queue = lock(&self.queue);
            }
            queue.error = error.or(queue.error.take());
            self.changed.notify_all();
        }
    }

    fn wake_context(&self) {
        for stream in STREAMS.filter(|stream| stream.context == self.context) {
            let _queue = lock(&stream.queue);
            stream.changed.notify_all();
        }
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

    fn drain(&self, deadline: Option<Instant>) -> Status<MutexGuard<'_, Queue>> {
        let queue = lock(&self.queue);
        let target = queue.submitted;
        let mut queue = self.wait_while(queue, deadline, |queue| queue.done < target)?;
        queue.has_timed_out = queue.done < target;
        require!(queue.done >= target, SYNC_TIMEOUT, "the stream is still busy");
        order::host_saw(&queue.clock);
        Ok(queue)
    }
}
