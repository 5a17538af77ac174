//! Groups, whose calls are put off until the outermost ends. The A2's and A3's defects are kept, and reported.

use super::call::{Call, Kind};
use super::exchange::Collective;
use super::point_to_point::{self, Item};
use super::{complain, elements, is_950};
use crate::hccl::{Comm, INTERNAL, NOT_SUPPORT, comm, current_context, overlap, pointer};
use crate::machine::MACHINE;
use crate::status::{self, Out, Status, failure};
use crate::{device, stream};
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use std::thread;

/// Checks a collective's arguments and reads its arrays. `None` is nothing to do.
pub trait Prepare: FnOnce(&Comm) -> Status<Option<Collective>> + 'static {}

impl<F: FnOnce(&Comm) -> Status<Option<Collective>> + 'static> Prepare for F {}

struct Deferred {
    call: Call,
    stream: usize,
    prepare: Box<dyn Prepare>,
}

/// What a group holds for one communicator.
#[derive(Default)]
struct Plan {
    handle: usize,
    /// Each with its stream.
    items: Vec<(Item, usize)>,
    collectives: Vec<Deferred>,
}

#[derive(Default)]
struct Group {
    jobs: Vec<Box<dyn FnOnce() -> Status + Send>>,
    plans: Vec<Plan>,
}

thread_local! {
    static DEPTH: Cell<u64> = const { Cell::new(0) };
    static GROUP: RefCell<Group> = RefCell::default();
}

pub fn is_open() -> bool {
    DEPTH.get() > 0
}

/// Runs the creation or destruction of a communicator: now, or when this thread's group ends, and then on a
/// thread of its own with the context that is current now.
pub fn defer(job: impl FnOnce() -> Status + Send + 'static) -> Status {
    if !is_open() {
        return job();
    }
    let (name, context) = (status::current_call(), current_context()?.handle);
    let job = move || {
        let mut result = Ok(());
        device::make_current(context);
        let code = status::call(name, || job().inspect_err(|error| result = Err(error.clone())));
        result.and(if code == 0 { Ok(()) } else { Err(failure(code, "the call was not admitted")) })
    };
    GROUP.with_borrow_mut(|group| group.jobs.push(Box::new(job)));
    Ok(())
}

fn with_plan(handle: usize, change: impl FnOnce(&mut Plan)) {
    GROUP.with_borrow_mut(|Group { plans, .. }| {
        let index = plans.iter().position(|plan| plan.handle == handle).unwrap_or(plans.len());
        if index == plans.len() {
            plans.push(Plan { handle, ..Plan::default() });
        }
        change(&mut plans[index]);
    });
}

pub(super) fn add_item(item: Item, handle: usize, stream: usize) {
    with_plan(handle, |plan| plan.items.push((item, stream)));
}

/// Launches a collective, now or when the group ends.
pub(super) fn collective(call: Call, handle: usize, stream: usize, prepare: impl Prepare) -> Status {
    let comm = comm(handle)?;
    if is_open() && is_950() {
        complain("the 950 has no groups of collectives, and launches this at once");
    } else if is_open() {
        let lost = match call.kind {
            Kind::Reduce => "count, op and root",
            Kind::AlltoAll if MACHINE.release >= 902 => "types",
            _ => {
                with_plan(handle, |plan| {
                    plan.collectives.push(Deferred { call, stream, prepare: Box::new(prepare) })
                });
                return Ok(());
            }
        };
        complain(&format!(
            "a group does not store this call's {lost}, and launches it with whatever it finds"
        ));
        return Ok(());
    }
    prepare(&comm)?.map_or(Ok(()), |collective| collective.issue(&comm, stream))
}

/// Only the 950 hands errors on.
fn settle(result: Status) -> Status {
    match result {
        Err(error) if !is_950() => {
            complain(&format!("it returns success, and drops error {}: {}", error.code, error.text));
            Ok(())
        }
        result => result,
    }
}

/// What the collectives of a group touch, and whether they write it.
#[derive(Default)]
struct Footprint(Vec<(Kind, bool, Range<usize>)>);

impl Footprint {
    fn add(&mut self, Collective { call, input, output, .. }: &Collective) {
        let reads = input.spans().map(|span| (call.kind, false, span));
        let uses: Vec<_> = reads.chain(output.spans().map(|span| (call.kind, true, span))).collect();
        let clash = self.0.iter().find(|(_, wrote, old)| {
            uses.iter().any(|(_, writes, new)| (*wrote || *writes) && overlap(old, new))
        });
        if let Some((kind, ..)) = clash {
            let (first, second) = (kind.name(), call.kind.name());
            complain(&format!("{first} and {second} depend on each other, but a group may reorder them"));
        }
        self.0.extend(uses);
    }
}

impl Plan {
    fn launch(mut self) -> Status {
        let comm = comm(self.handle)?;
        if let Some(&(_, first)) = self.items.first() {
            if let Some((_, other)) = self.items.iter().find(|(_, stream)| *stream != first) {
                complain(&format!("a send or receive for stream {other:#x} is moved to stream {first:#x}"));
            }
            let items: Vec<_> = self.items.iter().map(|(item, _)| *item).collect();
            point_to_point::batch(&comm, Kind::GroupEnd, &items, first)?;
        }
        // Since 9.2 the largest go first and those with arrays last, and an error stops the rest.
        let is_sorted = MACHINE.release >= 902;
        if is_sorted {
            self.collectives.sort_by_key(|deferred| Reverse(volume(deferred.call)));
        }
        let mut footprint = Footprint::default();
        self.collectives.into_iter().try_for_each(|Deferred { stream, prepare, .. }| {
            let result = prepare(&comm).and_then(|collective| {
                let Some(collective) = collective else { return Ok(()) };
                footprint.add(&collective);
                collective.issue(&comm, stream)
            });
            if is_sorted { result } else { settle(result) }
        })
    }
}

/// The bytes of its count, unless it has arrays.
fn volume(call: Call) -> Option<u64> {
    let count = call.count.filter(|_| !matches!(call.kind, Kind::AllGatherV | Kind::ReduceScatterV))?;
    Some(count.saturating_mul(elements::size(call.data_type?).unwrap_or(0) as u64))
}

impl Group {
    fn launch(self) -> Status {
        let holds = |has: fn(&Plan) -> bool| self.plans.iter().any(has);
        let kinds = [
            !self.jobs.is_empty(),
            holds(|plan| !plan.items.is_empty()),
            holds(|plan| !plan.collectives.is_empty()),
        ];
        if kinds.into_iter().filter(|held| *held).count() > 1 {
            complain("a group holds one kind of call: communicators, collectives, or sends and receives");
        }
        let threads: Vec<_> = self.jobs.into_iter().map(|job| thread::Builder::new().spawn(job)).collect();
        let join = |thread: std::io::Result<thread::JoinHandle<Status>>| {
            let joined = thread.ok().and_then(|thread| thread.join().ok());
            joined.unwrap_or_else(|| Err(failure(INTERNAL, "a thread of the group could not run")))
        };
        threads.into_iter().map(join).collect::<Vec<_>>().into_iter().try_for_each(settle)?;
        let collectives = self.plans.iter().flat_map(|plan| &plan.collectives);
        let streams: BTreeSet<_> = collectives.map(|deferred| deferred.stream).collect();
        self.plans.into_iter().try_for_each(|plan| settle(plan.launch()))?;
        settle(streams.into_iter().try_for_each(|stream| stream::any(stream)?.synchronize(None)))
    }
}

api! {
    fn HcclGroupStart() {
        DEPTH.set(DEPTH.get() + 1);
        Ok(())
    }

    fn HcclGroupEnd() {
        require!(is_open(), NOT_SUPPORT, "this thread has no group open");
        DEPTH.set(DEPTH.get() - 1);
        if is_open() { Ok(()) } else { GROUP.take().launch() }
    }

    fn HcclGroupStatusGet(open: Out<bool>) {
        pointer(open)?.write(is_open());
        Ok(())
    }
}
