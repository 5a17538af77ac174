//! Gathers a table's faults into one message of bounded length.

use crate::launcher::shortened;
use crate::{Error, ErrorKind};
use std::cell::{Cell, RefCell};
use std::fmt::{Display, Write};
use std::path::Path;

const MOST_FAULTS: usize = 24;
const MOST_PLACES: usize = 8;
const MOST_RUNS: usize = 16;

/// Why there is no table.
pub enum Refusal {
    /// Its status says that it is to be replaced.
    Placeholder(String),
    /// A fault that a writer at work would explain.
    Unfinished(String),
    Faulty(String),
}

impl Refusal {
    pub fn about(self, path: Option<&Path>) -> Error {
        let name = path.map_or(String::new(), |path| format!(" {}", shortened(&path.to_string_lossy(), 400)));
        let (kind, verdict, problem) = match self {
            Self::Placeholder(state) => (ErrorKind::Timeout, "is not ready", state),
            Self::Unfinished(problem) | Self::Faulty(problem) => {
                (ErrorKind::InvalidArgument, "cannot be used", problem)
            }
        };
        let gap = if problem.starts_with('\n') { "" } else { " " };
        Error::new(kind, format!("the rank table{name} {verdict}:{gap}{problem}"))
    }
}

/// One fault, and everywhere that the same key has it.
struct Fault {
    kind: Option<(&'static str, String)>,
    finding: String,
    cure: String,
    other_places: Vec<String>,
    others: usize,
    ranks: Vec<usize>,
}

#[derive(Default)]
pub struct Report {
    faults: RefCell<Vec<Fault>>,
    overflowed: Cell<bool>,
}

impl Report {
    /// Notes that a field breaks a rule. `describe` gives the finding and the cure, for the first such field.
    pub fn field(
        &self,
        kind: (&'static str, String),
        place: impl Display,
        rank: Option<usize>,
        describe: impl FnOnce() -> (String, String),
    ) {
        let kind = Some(kind);
        if let Some(fault) = self.faults.borrow_mut().iter_mut().find(|fault| fault.kind == kind) {
            if fault.other_places.len() + 1 < MOST_PLACES {
                fault.other_places.push(place.to_string());
            }
            fault.others += 1;
            return fault.ranks.extend(rank);
        }
        self.push(|| {
            let (finding, cure) = describe();
            Fault { kind, finding, cure, other_places: Vec::new(), others: 0, ranks: Vec::from_iter(rank) }
        });
    }

    /// Notes a fault that lies in no single field.
    pub fn add(&self, finding: impl Display, cure: &str) {
        self.push(|| {
            let (finding, cure) = (finding.to_string(), cure.into());
            Fault { kind: None, finding, cure, other_places: Vec::new(), others: 0, ranks: Vec::new() }
        });
    }

    fn push(&self, fault: impl FnOnce() -> Fault) {
        let mut faults = self.faults.borrow_mut();
        if faults.len() < MOST_FAULTS { faults.push(fault()) } else { self.overflowed.set(true) }
    }

    pub fn verdict(&self) -> Result<(), Refusal> {
        let (faults, mut text) = (self.faults.borrow(), String::new());
        for fault in &*faults {
            text += if faults.len() > 1 { "\n  - " } else { "" };
            let _ = write!(text, "{}: {}", fault.finding, fault.cure);
            if fault.others > 0 {
                let _ = write!(text, ". Likewise {}", fault.other_places.join(", "));
            }
            if let more @ 1.. = fault.others - fault.other_places.len() {
                let _ = write!(text, " and {more} more");
            }
            if !fault.ranks.is_empty() {
                let _ = write!(text, " ({})", ranks(fault.ranks.iter().copied()));
            }
        }
        text += if self.overflowed.get() { "\n  - and further faults" } else { "" };
        if faults.is_empty() { Ok(()) } else { Err(Refusal::Faulty(text)) }
    }
}

/// "rank 3", "ranks 0 and 1", or "ranks 0-7, 9 and 12".
pub fn ranks(ranks: impl IntoIterator<Item = usize>) -> String {
    let mut ranks = Vec::from_iter(ranks);
    ranks.sort_unstable();
    ranks.dedup();
    let (mut parts, mut named) = (Vec::new(), 0);
    for run in ranks.chunk_by(|a, b| a + 1 == *b).take(MOST_RUNS) {
        match run {
            [first, _, .., last] => parts.push(format!("{first}-{last}")),
            _ => parts.extend(run.iter().map(usize::to_string)),
        }
        named += run.len();
    }
    parts.extend((named < ranks.len()).then(|| format!("{} more", ranks.len() - named)));
    let (noun, last) = (if ranks.len() == 1 { "rank" } else { "ranks" }, parts.pop().unwrap_or_default());
    if parts.is_empty() {
        format!("{noun} {last}")
    } else {
        format!("{noun} {} and {last}", parts.join(", "))
    }
}

/// A user's text, escaped and cut short.
pub fn quoted(text: &str) -> String {
    shortened(text, 64)
}
