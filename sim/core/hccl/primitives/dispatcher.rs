//! How the host of an A2 or A3 queues tasks.
//!
//! A channel's tasks go through its communicator's dispatcher, and all others through the one that the OS thread
//! points to. On the A2 a dispatcher collects a task graph from the start of a batch with a tag, and also from the
//! end of any batch. Only an end launches it.
//!
//! The vendor finds a dispatcher by name, so ranks that are threads of one process share one. Here each has its own.

use super::{Kind, Pending};
use crate::hccl::resources::thread::Thread;
use crate::hccl::{INTERNAL, PARA, current_context, is_950};
use crate::lock;
use crate::machine::{MACHINE, Soc};
use crate::offer;
use crate::order::{Clock, Step};
use crate::report::misuse;
use crate::status::{self, Failure, Status};
use crate::stream::Owner;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, ThreadId};
use std::time::Duration;

pub const DEFAULT_WAIT: Duration = Duration::from_secs(1836);

#[derive(Default)]
struct Graph {
    /// Unless it is empty, the graph is cached under it.
    tag: String,
    tasks: Vec<Pending>,
    /// A hash of all about the tasks but their addresses and lengths.
    shape: u64,
    builder: Option<ThreadId>,
    run: Arc<Run>,
}

/// What the tasks of a graph share.
#[derive(Default)]
struct Run {
    /// The first of a task, which ends the whole graph.
    failure: OnceLock<Failure>,
    /// The Threads' notifies that it records.
    recorded: Mutex<HashSet<(usize, u32)>>,
    /// Whether a stream of the program's takes part.
    has_own_stream: AtomicBool,
}

pub struct Dispatcher {
    /// For reports.
    name: String,
    device: i32,
    exec_timeout: Duration,
    is_freed: AtomicBool,
    graph: Mutex<Option<Graph>>,
    shapes: Mutex<HashMap<String, u64>>,
}

struct Batch {
    tag: String,
    is_used: bool,
}

thread_local! {
    static CURRENT: RefCell<Option<Arc<Dispatcher>>> = const { RefCell::new(None) };
    static BATCH: RefCell<Option<Batch>> = const { RefCell::new(None) };
}

/// The vendor keeps one for each name in the process. Here each rank collects its own graph, and they only end together.
static LIVE: Mutex<Vec<Arc<Dispatcher>>> = Mutex::new(Vec::new());

fn has_graphs() -> bool {
    MACHINE.soc == Soc::A2 && std::env::var_os("HCCL_OP_EXPANSION_MODE").is_none_or(|mode| mode != "HOST_TS")
}

/// A thread that has none gets the process's, for good.
fn current() -> Status<Arc<Dispatcher>> {
    static DEFAULT: OnceLock<Arc<Dispatcher>> = OnceLock::new();
    let Some(current) = CURRENT.with_borrow(Clone::clone) else {
        let device = current_context()?.device;
        let default = DEFAULT.get_or_init(|| Dispatcher::new("no communicator".into(), device, DEFAULT_WAIT));
        default.adopt();
        return Ok(default.clone());
    };
    current.unless_freed("this thread")
}

impl Dispatcher {
    fn new(name: String, device: i32, exec_timeout: Duration) -> Arc<Self> {
        let (is_freed, graph, shapes) = Default::default();
        Arc::new(Self { name, device, exec_timeout, is_freed, graph, shapes })
    }

    /// A new communicator's, which replaces that of the thread that makes it.
    pub fn install(name: &str, device: i32, exec_timeout: Duration) -> Arc<Self> {
        let new = Self::new(format!("communicator {name:?}"), device, exec_timeout);
        CURRENT.set(Some(new.clone()));
        lock(&LIVE).push(new.clone());
        new
    }

    fn unless_freed(self: Arc<Self>, holder: &str) -> Status<Arc<Self>> {
        if !self.is_freed.load(SeqCst) {
            return Ok(self);
        }
        let text = format!(
            "{holder} points to the dispatcher of {}, which another thread destroyed. The ranks of one process share it",
            self.name
        );
        Err(misuse(INTERNAL, text))
    }

    /// Becomes this thread's, unless that has one.
    pub(super) fn adopt(self: &Arc<Self>) {
        CURRENT.with_borrow_mut(|current| _ = current.get_or_insert_with(|| self.clone()));
    }

    /// Other threads keep pointing to it.
    pub fn end(self: &Arc<Self>) {
        for shared in lock(&LIVE).extract_if(.., |other| other.name == self.name) {
            shared.is_freed.store(true, SeqCst);
        }
        *lock(&self.graph) = None;
        // The thread may be exiting, with its storage gone.
        let _ =
            CURRENT.try_with(|current| current.borrow_mut().take_if(|current| Arc::ptr_eq(current, self)));
    }

    fn is_collecting(&self) -> bool {
        lock(&self.graph).is_some()
    }

    /// Drops what it has collected, and collects again.
    fn reset(&self, tag: String, builder: Option<ThreadId>) {
        let old = lock(&self.graph).replace(Graph { tag, builder, ..Graph::default() }).unwrap_or_default();
        if old.builder.is_some_and(|other| other != thread::current().id()) {
            misuse(PARA, format!("two threads are inside batches on the dispatcher of {}", self.name));
        } else if let Some(task) = old.tasks.first() {
            misuse(
                PARA,
                format!(
                    "the batch with {} is dropped: batches do not nest, and end with their own tag",
                    task.call
                ),
            );
        }
    }

    /// A wait in a graph has the execution timeout, whatever the caller asks for.
    pub(super) fn add(
        &self,
        thread: &Arc<Thread>,
        kind: Kind,
        work: impl Fn(&mut Step, Option<Duration>) -> Status + Send + Sync + 'static,
    ) -> Status {
        let (mut graph, me) = (lock(&self.graph), thread::current().id());
        let graph = graph.get_or_insert_default();
        if *graph.builder.get_or_insert(me) != me {
            return Err(misuse(
                PARA,
                format!("two threads are inside batches on the dispatcher of {}", self.name),
            ));
        }
        let subject = match kind {
            Kind::Link(owner, index) => Some((owner, Some(index))),
            Kind::Channel(channel, index) => Some((channel.handle, index)),
            Kind::Local | Kind::Numbered => None,
        };
        graph.shape = offer::name((graph.shape, status::current_call(), thread.handle, subject));
        let (run, timeout, is_hidden) =
            (graph.run.clone(), self.exec_timeout, thread.stream.owner != Owner::Program);
        run.has_own_stream.fetch_or(!is_hidden, SeqCst);
        let link = if let Kind::Link(owner, index) = kind { Some((owner, index)) } else { None };
        lock(&run.recorded)
            .extend(link.filter(|_| status::current_call() == "HcommThreadNotifyRecordOnThread"));
        graph.tasks.push(Pending::new(thread, Clock::default(), move |step: &mut Step| {
            // A wait for a Thread of the graph outlasts that Thread's own wait.
            let is_edge = link.is_some_and(|link| lock(&run.recorded).contains(&link));
            // After a failure the Threads still meet, so that it reaches the program's stream.
            if (is_edge || run.failure.get().is_none())
                && let Err(error) = work(step, Some(if is_edge { 2 * timeout } else { timeout }))
            {
                run.failure.get_or_init(|| error);
            }
            let is_told = !is_hidden || !run.has_own_stream.load(SeqCst);
            run.failure.get().filter(|_| is_told).cloned().map_or(Ok(()), Err)
        }));
        Ok(())
    }

    fn launch(&self) -> Status {
        let Some(Graph { tag, tasks, shape, .. }) = lock(&self.graph).take() else { return Ok(()) };
        if !tag.is_empty() && *lock(&self.shapes).entry(tag.clone()).or_insert(shape) != shape {
            return Err(misuse(PARA, format!("the tag {tag:?} names the cached graph of other tasks")));
        }
        tasks.into_iter().try_for_each(Pending::submit)
    }
}

/// The dispatcher that collects a task, or `None` if it goes to its stream at once.
pub(super) fn graph_for(thread: &Thread, kind: Kind) -> Status<Option<Arc<Dispatcher>>> {
    if is_950() {
        return Ok(None);
    }
    let is_in_batch =
        BATCH.with_borrow_mut(|batch| batch.as_mut().map(|batch| batch.is_used = true).is_some());
    let own = if let Kind::Channel(channel, _) = kind { channel.dispatcher.get().cloned() } else { None };
    let used = own.map_or_else(current, |own| own.unless_freed("the channel"))?;
    let launcher = if is_in_batch { Some(current()?) } else { None };
    let problem = match launcher {
        Some(launcher)
            if !Arc::ptr_eq(&launcher, &used) && (launcher.is_collecting() || used.is_collecting()) =>
        {
            format!(
                "the channel has the dispatcher of {}, and the batch that of {}, which HcommAcquireComm does not replace",
                used.name, launcher.name
            )
        }
        _ if !used.is_collecting() => return Ok(None),
        None => "after a batch, nothing launches a task outside one".into(),
        _ if used.device != thread.stream.device => {
            format!(
                "this thread has the dispatcher of {} on device {}, which is not the Thread's",
                used.name, used.device
            )
        }
        _ => return Ok(Some(used)),
    };
    Err(misuse(PARA, problem))
}

pub fn start(tag: Option<String>) -> Status {
    BATCH.set(Some(Batch { tag: tag.clone().unwrap_or_default(), is_used: false }));
    if let Some(tag) = tag.filter(|_| !is_950()) {
        let dispatcher = current()?;
        if has_graphs() {
            // The pages say that the empty tag is not cached, but the vendor puts a key of its own in its place.
            dispatcher
                .reset(if tag.is_empty() { "temp_key".into() } else { tag }, Some(thread::current().id()));
        }
    }
    Ok(())
}

pub fn end(tag: &str) -> Status {
    let batch = BATCH.take();
    if is_950() || batch.is_none() && MACHINE.release < 902 {
        return Ok(());
    }
    let (dispatcher, is_launched) =
        (current()?, batch.is_some_and(|batch| batch.is_used && batch.tag == tag));
    if !has_graphs() {
        return Ok(());
    }
    let launched = if is_launched { dispatcher.launch() } else { Ok(()) };
    if is_launched || MACHINE.release >= 902 || dispatcher.is_collecting() {
        dispatcher.reset(String::new(), None);
    }
    launched
}
