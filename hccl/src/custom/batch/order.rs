//! The order in which a batch's tasks reach the vendor.

use crate::custom::dispatcher::Tasks;
use crate::custom::task::Task;
use crate::custom::thread::{FORK, JOIN};
use std::collections::{BTreeMap, VecDeque};

/// Well within a thread's queue.
const FEW: usize = 1024;

/// Starts each worker after the stream's earlier work, and ends them in a chain, since a notify is one flag.
pub fn with_fork_and_join(
    main: u64,
    workers: impl Iterator<Item = u64> + Clone,
    tasks: &[(u64, Task)],
) -> Tasks {
    let signal = |from, other, index| {
        [(from, Task::NotifyThread { other, index }), (other, Task::WaitThread { index })]
    };
    let mut all = Vec::from_iter(workers.clone().flat_map(|worker| signal(main, worker, FORK)));
    if tasks.len() <= FEW {
        all.extend(tasks)
    } else {
        take_turns(tasks, &mut all)
    }
    all.extend(
        workers.clone().zip(workers.skip(1).chain([main])).flat_map(|(from, to)| signal(from, to, JOIN)),
    );
    all
}

/// Why a thread's next task is held back. When all are, the least goes on, and of equals the one that was added first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    /// It waits for a peer, or for a notify that no task left in this batch sets.
    Outside,
    /// Many tasks are queued behind such a wait.
    Backlog,
    /// Its notify is still to be queued.
    Inside,
}

#[derive(Default)]
struct Lane {
    /// Each with its place in the batch.
    left: VecDeque<(usize, Task)>,
    /// How many tasks are queued behind a wait that may last.
    backlog: Option<usize>,
}

/// How often each thread's notify has been set and not waited for, and how often it is still to be set.
type Flags = BTreeMap<(u64, u32), (usize, usize)>;

impl Lane {
    fn hold(&self, thread: u64, flags: &Flags) -> Option<Hold> {
        match self.left.front()?.1 {
            Task::WaitThread { index } => match flags.get(&(thread, index)).copied().unwrap_or_default() {
                (0, 0) => Some(Hold::Outside),
                (0, _) => Some(Hold::Inside),
                _ => None,
            },
            Task::WaitPeer { .. } => Some(Hold::Outside),
            _ => None,
        }
        .or(self.backlog.filter(|tasks| *tasks >= FEW).map(|_| Hold::Backlog))
    }

    fn step(&mut self, thread: u64, flags: &mut Flags, all: &mut Tasks) {
        let Some((_, task)) = self.left.pop_front() else { return };
        match task {
            Task::NotifyThread { other, index } => {
                let (set, to_come) = flags.entry((other, index)).or_default();
                (*set, *to_come) = (*set + 1, *to_come - 1);
            }
            Task::WaitThread { index } => {
                flags.entry((thread, index)).and_modify(|(set, _)| *set = set.saturating_sub(1));
            }
            _ => {}
        }
        self.backlog = self.backlog.map(|tasks| tasks + 1);
        all.push((thread, task));
    }
}

/// The vendor blocks while a thread's queue is full. So all that can run is queued before what has to wait.
fn take_turns(tasks: &[(u64, Task)], all: &mut Tasks) {
    let (mut lanes, mut flags) = (BTreeMap::<u64, Lane>::new(), Flags::new());
    for (place, (thread, task)) in tasks.iter().enumerate() {
        lanes.entry(*thread).or_default().left.push_back((place, *task));
        if let Task::NotifyThread { other, index } = task {
            flags.entry((*other, *index)).or_default().1 += 1;
        }
    }
    loop {
        lanes.retain(|_, lane| !lane.left.is_empty());
        let order = |(thread, lane): &(&u64, &mut Lane)| (lane.hold(**thread, &flags), lane.left[0].0);
        let Some((&thread, lane)) = lanes.iter_mut().min_by_key(order) else { return };
        match lane.hold(thread, &flags) {
            Some(Hold::Backlog) => lane.backlog = Some(0),
            Some(_) => lane.backlog = lane.backlog.filter(|tasks| *tasks < FEW).or(Some(0)),
            None => {}
        }
        lane.step(thread, &mut flags, all);
    }
}
