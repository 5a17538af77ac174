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

/// The vendor blocks while a thread's queue is full. So the threads advance together, and one stops at a wait whose notify
/// is still to be queued.
fn take_turns(tasks: &[(u64, Task)], all: &mut Tasks) {
    let (mut threads, mut set) =
        (BTreeMap::<u64, VecDeque<Task>>::new(), BTreeMap::<(u64, u32), usize>::new());
    tasks.iter().for_each(|(thread, task)| threads.entry(*thread).or_default().push_back(*task));
    // Then the notify is from another batch, or from none.
    let mut all_wait = false;
    while !threads.is_empty() {
        let before = all.len();
        threads.retain(|thread, left| {
            match left.front() {
                Some(Task::NotifyThread { other, index }) => *set.entry((*other, *index)).or_default() += 1,
                Some(Task::WaitThread { index }) => match set.entry((*thread, *index)).or_default() {
                    0 if !all_wait => return true,
                    count => *count = count.saturating_sub(1),
                },
                _ => {}
            }
            all.extend(left.pop_front().map(|task| (*thread, task)));
            !left.is_empty()
        });
        all_wait = all.len() == before;
    }
}
