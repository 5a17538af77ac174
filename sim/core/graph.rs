//! ACL Graph: work captured from streams, and its replay.

pub mod capture;
pub mod group;
mod mode;
mod replay;

pub use mode::allow_blocking;

use crate::handles::Table;
use crate::order::Step;
use crate::report::report;
use crate::stall::Awaited;
use crate::status::{RT_INVALID, Status, failure};
use crate::stream::wait::{Halt, Watched};
use crate::{device, lock, stream};
use replay::Plan;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const WRONG_CONTEXT: i32 = 107004;
const STILL_CAPTURING: i32 = 107026;
pub const STREAM_CAPTURED: i32 = 107027;
const NOT_CAPTURING: i32 = 107029;
const GROUP_STATUS: i32 = 107033;
const RUNNING: i32 = 107037;
const INTERNAL: i32 = 507000;
const TASK_TYPE: i32 = 507009;
const INVALIDATED: i32 = 507903;

/// How long a destroy waits for replays.
const DESTROY_LIMIT: Duration = Duration::from_secs(10);

struct Graph {
    context: usize,
    /// `None` until the capture ends.
    plan: Mutex<Option<Arc<Plan>>>,
    /// How many replays are queued or running.
    launches: Watched<usize>,
}

static GRAPHS: Table<Graph> = Table::new("graph");

/// A replay that is queued or running.
struct Launch(Arc<Graph>);

impl Launch {
    fn new(graph: Arc<Graph>) -> Self {
        graph.launches.change(|launches| *launches += 1);
        Self(graph)
    }

    fn run(&self, step: &mut Step) -> Status {
        self.0.plan()?.replay(step)
    }
}

impl Drop for Launch {
    fn drop(&mut self) {
        self.0.launches.change(|launches| *launches -= 1);
    }
}

impl Graph {
    fn plan(&self) -> Status<Arc<Plan>> {
        lock(&self.plan).clone().ok_or_else(|| failure(STILL_CAPTURING, "the graph is still being captured"))
    }
}

/// A finished graph of the current context.
fn owned(handle: usize) -> Status<Arc<Graph>> {
    let graph = GRAPHS.get(handle)?;
    require!(graph.context == device::current()?.handle, WRONG_CONTEXT, "the graph is of another context");
    graph.plan()?;
    Ok(graph)
}

/// Lets go of all that the graph's tasks hold.
fn destroy(handle: usize) {
    group::destroy_all_of(handle);
    GRAPHS.remove(handle).inspect(|graph| drop(lock(&graph.plan).take()));
}

pub fn count() -> usize {
    GRAPHS.handles(|_| true).len()
}

pub fn destroy_all_of(context: usize) {
    capture::abandon_all_of(context);
    GRAPHS.handles(|graph| graph.context == context).into_iter().for_each(destroy);
}

api! {
    fn aclmdlRIExecuteAsync(graph: usize, stream: usize) {
        GRAPHS.get(graph)?;
        require!(!stream::any(stream)?.is_capturing(), STREAM_CAPTURED, "a launch cannot be captured");
        let (launch, stream) = (Launch::new(owned(graph)?), stream::owned(stream)?);
        stream.submit(stream::Kind::Other, move |step| launch.run(step))
    }

    fn aclmdlRIExecute(graph: usize, _timeout: i32) {
        GRAPHS.get(graph)?;
        Err(failure(RT_INVALID, "a captured graph runs only through aclmdlRIExecuteAsync"))
    }

    fn aclmdlRIDestroy(handle: usize) {
        let deadline = Some(Instant::now() + DESTROY_LIMIT);
        let graph = owned(handle)?;
        if graph.launches.read(|launches| *launches > 0) {
            let step = Step::on_host();
            report(&format!("{step} destroys graph {handle:#x}, which work queued by aclmdlRIExecuteAsync still uses"));
        } else {
            graph.plan()?.note_destroy();
        }
        let awaited = || Awaited::by_host(format_args!("the replays of graph {handle:#x}"));
        let idle = graph.launches.wait(&Halt::default(), deadline, awaited, |launches| (*launches == 0).then_some(()));
        require!(idle.is_ok(), RUNNING, "the graph is still running");
        destroy(handle);
        Ok(())
    }
}
