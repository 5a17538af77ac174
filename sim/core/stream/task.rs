//! Tasks, and their way to a stream's queue or into a graph.

use super::Stream;
use crate::aicpu::AICPU_FAULT;
use crate::order::Step;
use crate::status::{self, Status, VECTOR_CORE_FAULT};
use crate::{fault, graph, memory};
use std::sync::Arc;

/// What a task does. A graph runs it once for each replay.
pub trait Work: Fn(&mut Step) -> Status + Send + Sync + 'static {}

impl<F: Fn(&mut Step) -> Status + Send + Sync + 'static> Work for F {}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    AiCoreKernel,
    AiCpuKernel,
    /// A record, wait or reset. A stream may be destroyed before the host has seen it end.
    Event,
    Other,
}

impl Kind {
    /// What a kernel of this kind faults with.
    fn fault(self) -> Option<i32> {
        match self {
            Self::AiCoreKernel => Some(VECTOR_CORE_FAULT),
            Self::AiCpuKernel => Some(AICPU_FAULT),
            Self::Event | Self::Other => None,
        }
    }

    /// A task group may hold nothing else.
    pub fn is_kernel(self) -> bool {
        self.fault().is_some()
    }
}

#[derive(Clone)]
pub struct Task {
    pub kind: Kind,
    pub call: Arc<str>,
    pub work: Arc<dyn Work>,
}

impl Stream {
    /// Queues work in the name of the current call.
    pub fn submit(self: &Arc<Self>, kind: Kind, work: impl Work) -> Status {
        self.submit_as(kind, status::current_call().into(), work)
    }

    pub fn submit_as(self: &Arc<Self>, kind: Kind, call: Arc<str>, work: impl Work) -> Status {
        let work: Arc<dyn Work> = match kind.fault() {
            Some(code) => Arc::new(fault::kernel(&call, code, work)),
            None => Arc::new(work),
        };
        self.route(Task { kind, call, work })
    }

    fn route(self: &Arc<Self>, task: Task) -> Status {
        self.check_usable()?;
        let name = task.call.clone();
        let uncaptured = graph::capture::intercept(self, task)?;
        memory::user::queue(&name, self.handle, uncaptured.is_none());
        let Some(task) = uncaptured else { return Ok(()) };
        self.enqueue(graph::group::intercept(self, task)?)
    }
}
