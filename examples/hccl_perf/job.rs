//! How the ranks end together, so that a problem is told once and none is left waiting.

use crate::invalid;
use crate::options::Options;
use hccl::{Error, Result, World};
use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, IsTerminal, Write};
use std::process;
use std::time::Duration;

/// How long a rank that has failed waits for the others, which may be waiting for it inside HCCL.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Job(pub World);

/// Writes a line to stderr in one piece, over the progress bar if there is one. A closed stderr is no error.
pub fn say(line: impl Display) {
    let erase = if io::stderr().is_terminal() { "\r\x1b[K" } else { "" };
    _ = io::stderr().write_all(format!("{erase}{line}\n").as_bytes());
}

/// It drops nothing, since a drop would wait for queued collectives that the peers may never join.
pub fn fail(error: &Error) -> ! {
    say(format_args!("error: {error}"));
    process::exit(1)
}

/// Never 0.
fn digest(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish() | 1
}

impl Job {
    /// Gives the value if every rank has one, and else ends them all.
    pub fn agree<T>(&self, result: Result<T>) -> T {
        self.end_if_any(result.as_ref().err());
        result.unwrap_or_else(|error| fail(&error))
    }

    /// Of the ranks that have the same error, the first prints it.
    fn end_if_any(&self, error: Option<&Error>) {
        let mine = error.map_or(0, |error| {
            let (text, has_place) = (error.to_string(), error.rank().or(error.device()).is_some());
            // The place, and the vendor's words on later lines, differ by rank.
            let line = text.lines().next().unwrap_or_default();
            digest(line.split_once(": ").filter(|_| has_place).map_or(line, |(_, rest)| rest))
        });
        let hasty = self.0.with_timeout(PATIENCE);
        let all = if error.is_some() { &hasty } else { &self.0 }.all_gather(&[mine]);
        let all = all.unwrap_or_else(|lost| fail(error.unwrap_or(&lost)));
        if all.iter().all(|theirs| *theirs == 0) {
            return;
        }
        if let Some(error) = error.filter(|_| !all[..self.0.rank()].contains(&mine)) {
            say(format_args!("error: {error}"));
        }
        _ = hasty.barrier(); // Or the launcher might end the rank that prints.
        process::exit(1)
    }

    /// The ranks on which `condition` holds.
    pub fn ranks_where(&self, condition: bool) -> Vec<usize> {
        let all = self.0.all_gather(&[u8::from(condition)]).unwrap_or_else(|error| fail(&error));
        (0..all.len()).filter(|rank| all[*rank] == 1).collect()
    }

    /// Only the root's outputs count, so those flags may differ.
    pub fn check_alike(&self, options: &Options) -> Result<()> {
        let shared = Options { json: false, plot: None, npus: None, ..options.clone() };
        let all = self.0.all_gather(&[digest(&format!("{shared:?}"))])?;
        all.iter().position(|theirs| *theirs != all[0]).map_or(Ok(()), |rank| {
            Err(invalid(format!("ranks 0 and {rank} were given different flags; all need the same")))
        })
    }
}
