//! Whether a program dealt with a fault as it should.

use super::job::Run;
use super::points::Point;
use std::fmt;
use std::os::unix::process::ExitStatusExt;

const SIGKILL: i32 = 9;

/// What a program may get over in silence.
const DISPENSABLE: &[&str] = &[
    // The cache is emptied, and the allocation is tried again.
    "aclrtMalloc",
    "memory",
    // A driver need not have one. Cards are then told apart by their numbers.
    "aclrtDeviceGetUuid",
    // No header declares it. The channel is taken to have the notifies that were asked for.
    "HcommChannelGetNotifyNum",
    // It is made with the registration, and its error is kept for a program that asks for the description.
    "HcommMemExport",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Error,
    Warning,
    Recovered,
    Killed,
    /// How often a program polls depends on timing, and the last point of each series is one too many.
    NotReached,
    // The rest are wrong.
    Ignored,
    Unexplained,
    Crash,
    Hang,
    Report,
    Litter,
}

impl Outcome {
    pub fn of(point: &Point, run: &Run) -> Self {
        let is_killed = |rank| point.target == "kill" && rank == point.rank && run.fired;
        let signals =
            run.statuses.iter().enumerate().filter_map(|(rank, status)| Some((rank, (*status)?.signal()?)));
        let has_crashed = signals.into_iter().any(|(rank, signal)| signal != SIGKILL || !is_killed(rank));
        let has_failed = run.statuses.iter().flatten().any(|status| !status.success());
        let own = run.stderr[point.rank].lines().filter(|line| !line.starts_with("ascend-sim: "));
        let own = Vec::from_iter(own).join("\n");
        // An example that only finds its result wrong was not told of the failure.
        let is_explained = own.contains("injected by --fail")
            || match &*point.target {
                // SHMEM puts the cause in its log only.
                "memory" => own.contains(" are free") || own.contains("aclshmemx_init_attr failed"),
                // An AI CPU kernel tells only that it has failed.
                function if function.starts_with("Hcomm") => own.contains("AICPU_EXCEPTION"),
                function => function.starts_with("acl") && own.contains(function),
            };
        match () {
            () if has_crashed || run.stderr.iter().any(|text| text.contains("panicked")) => Self::Crash,
            () if run.reported => Self::Report,
            () if run.statuses[point.rank].is_none() || !has_failed && !run.succeeded() => Self::Hang,
            () if run.left_files => Self::Litter,
            () if is_killed(point.rank) => Self::Killed,
            () if has_failed => {
                if is_explained {
                    Self::Error
                } else {
                    Self::Unexplained
                }
            }
            () if !run.fired => Self::NotReached,
            () if is_explained && own.contains("warning: ") => Self::Warning,
            () if DISPENSABLE.contains(&&*point.target) => Self::Recovered,
            () => Self::Ignored,
        }
    }

    pub fn is_wrong(self) -> bool {
        self >= Self::Ignored
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "an error that names the cause",
            Self::Warning => "a warning and a verified result",
            Self::Recovered => "a verified result",
            Self::Killed => "a dead rank, and no harm to its peer",
            Self::NotReached => "not reached",
            Self::Ignored => "IGNORED",
            Self::Unexplained => "AN ERROR WITHOUT ITS CAUSE",
            Self::Crash => "A PANIC OR CRASH",
            Self::Hang => "A HANG",
            Self::Report => "A CHECKER REPORT",
            Self::Litter => "A TEMPORARY FILE LEFT",
        })
    }
}
