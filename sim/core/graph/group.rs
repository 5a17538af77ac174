//! Task groups, and the updates that replace their kernels.

use super::replay::Slot;
use super::{GROUP_STATUS, INTERNAL, STREAM_CAPTURED, TASK_TYPE, capture};
use crate::handles::Table;
use crate::lock;
use crate::order::Step;
use crate::report::{misuse, report};
use crate::status::{ACL_INVALID, RT_INVALID, Status, failure};
use crate::stream::{Kind, Stream, Task};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

struct Group {
    graph: usize,
    /// The graph owns these.
    slots: Vec<Weak<Slot>>,
}

struct Update {
    group: Arc<Group>,
    /// How many of the group's kernels were issued again.
    issued: usize,
}

static GROUPS: Table<Group> = Table::new("task group");
/// By the stream that they are open on.
static UPDATES: Mutex<BTreeMap<usize, Update>> = Mutex::new(BTreeMap::new());

pub(super) fn create(graph: usize, slots: Vec<Arc<Slot>>) -> usize {
    GROUPS.insert(|_| Group { graph, slots: slots.iter().map(Arc::downgrade).collect() })
}

pub(super) fn destroy_all_of(graph: usize) {
    GROUPS.handles(|group| group.graph == graph).into_iter().for_each(|group| drop(GROUPS.remove(group)));
}

pub fn forget_stream(stream: usize) {
    lock(&UPDATES).remove(&stream);
}

/// What to queue for a task: itself, or during an update a task that puts it in the graph.
pub fn intercept(stream: &Stream, task: Task) -> Status<Task> {
    let mut updates = lock(&UPDATES);
    let Some(Update { group, issued }) = updates.get_mut(&stream.handle) else { return Ok(task) };
    require!(task.kind.is_kernel(), TASK_TYPE, "an update takes only AI-core tasks");
    let count = group.slots.len();
    require!(*issued < count, INTERNAL, "the task group has only {count} tasks");
    let (slot, graph) = (group.slots[*issued].clone(), group.graph);
    *issued += 1;
    let call = format!("the update to {}", task.call).into();
    let replace = move |step: &mut Step| {
        let Some(slot) = slot.upgrade() else {
            report(&format!("{step} writes to graph {graph:#x}, which was destroyed"));
            return Err(failure(INTERNAL, "the graph was destroyed"));
        };
        slot.replace(step, task.clone());
        Ok(())
    };
    Ok(Task { kind: Kind::Other, call, work: Arc::new(replace) })
}

fn updater(handle: usize) -> Status<usize> {
    require!(!capture::named(handle)?.is_capturing(), STREAM_CAPTURED, "an update cannot be captured");
    Ok(handle)
}

api! {
    fn aclmdlRICaptureTaskUpdateBegin(stream: usize, handle: usize) {
        require!(handle != 0, ACL_INVALID, "the task group is null");
        let stream = updater(stream)?;
        let gone = || misuse(RT_INVALID, format!("task group {handle:#x} does not exist; the real runtime reads freed memory"));
        let (group, mut updates) = (GROUPS.find(handle).ok_or_else(gone)?, lock(&UPDATES));
        require!(!updates.contains_key(&stream), GROUP_STATUS, "the stream has an update open");
        let is_taken = updates.values().any(|update| Arc::ptr_eq(&update.group, &group));
        require!(!is_taken, GROUP_STATUS, "another stream is updating the task group");
        updates.insert(stream, Update { group, issued: 0 });
        Ok(())
    }

    fn aclmdlRICaptureTaskUpdateEnd(stream: usize) {
        let stream = updater(stream)?;
        let update = lock(&UPDATES).remove(&stream);
        let Update { group, issued } = update.ok_or_else(|| failure(GROUP_STATUS, "the stream has no update open"))?;
        let count = group.slots.len();
        require!(issued == count, INTERNAL, "{issued} of the task group's {count} tasks were updated");
        Ok(())
    }
}
