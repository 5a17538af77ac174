//! Runs a scenario under many schedules, in a process of its own: the crate's statics are the process's.

use crate::machine::{CALLS, MACHINE};
use shuttle::scheduler::{DataSource, RandomDataSource, Schedule, Scheduler, Task, TaskId};
use shuttle::{Config, FailurePersistence, Runner};
use std::fmt::Debug;
use std::process::Command;
use std::{env, panic, thread};

const IN_CHILD: &str = "ASCEND_TEST_MODEL_CHILD";
const SCHEDULES: u64 = 300;
/// Unlike 0, it cannot come from a child that found no test to run.
const PASSED: i32 = 42;

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} is no number")))
}

/// Lets a thread run on for a random stretch, whose mean differs by schedule. A race here needs one thread to stop at a
/// certain step while another makes whole calls, which a fresh choice at each step all but never gives.
struct Bursts {
    left: u64,
    random: RandomDataSource,
    mean: u64,
}

impl Scheduler for Bursts {
    fn new_execution(&mut self) -> Option<Schedule> {
        self.left = self.left.checked_sub(1)?;
        self.mean = 4 << (self.next_u64() % 6);
        Some(Schedule::new(0))
    }

    fn next_task(&mut self, ready: &[&Task], current: Option<TaskId>, is_yielding: bool) -> Option<TaskId> {
        let may_go_on = !is_yielding && ready.iter().any(|task| Some(task.id()) == current);
        if may_go_on && (ready.len() == 1 || !self.next_u64().is_multiple_of(self.mean)) {
            return current;
        }
        Some(ready[self.next_u64() as usize % ready.len()].id())
    }

    fn next_u64(&mut self) -> u64 {
        self.random.next_u64()
    }
}

/// Nothing unwinds or runs at exit, since the crate's drops would take shuttle's locks.
fn leave(status: i32) -> ! {
    // SAFETY: the call has no conditions.
    unsafe { libc::_exit(status) }
}

fn run_here<E: Debug + 'static>(scenario: fn() -> Result<(), E>) -> ! {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        for (thread, call, stream) in CALLS.take() {
            eprintln!(
                "thread {thread}: {call}{}",
                stream.map_or(String::new(), |at| format!(", stream {at}"))
            );
        }
        report(panic);
        leave(1);
    }));
    let mut config = Config::new();
    (config.stack_size, config.silence_warnings) = (1 << 20, true);
    config.failure_persistence = FailurePersistence::None;
    let random = RandomDataSource::initialize(setting("ASCEND_TEST_SEED", 0));
    let scheduler = Bursts { left: setting("ASCEND_TEST_SCHEDULES", SCHEDULES), random, mean: 1 };
    let schedules = Runner::new(scheduler, config).run(move || {
        // Only now have all the threads of the last schedule ended.
        MACHINE.take().check_for_leaks();
        CALLS.take();
        scenario().unwrap();
    });
    assert!(schedules > 0, "no schedule was tried");
    MACHINE.take().check_for_leaks();
    leave(PASSED);
}

/// The report of the first schedule under which the calling test's scenario fails, if one does.
pub fn failure_of<E: Debug + 'static>(scenario: fn() -> Result<(), E>) -> Option<String> {
    if env::var_os(IN_CHILD).is_some() {
        run_here(scenario);
    }
    let mut child = Command::new(env::current_exe().unwrap());
    child.args([thread::current().name().unwrap(), "--exact", "--nocapture"]).env(IN_CHILD, "1");
    let output = child.output().unwrap();
    let report = || format!("{}{}", String::from_utf8_lossy(&output.stderr), output.status);
    (output.status.code() != Some(PASSED)).then(report)
}

/// Fails the calling test if its scenario does under any schedule that is tried.
pub fn explore<E: Debug + 'static>(scenario: fn() -> Result<(), E>) {
    if let Some(report) = failure_of(scenario) {
        panic!("{report}");
    }
}
