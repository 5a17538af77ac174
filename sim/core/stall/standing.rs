//! What a process tells the others of its waits.

use super::Others;
use crate::commons::{Member, Text};
use crate::os;
use std::ops::Range;

/// A process's waits, as of one look.
pub struct Waits {
    /// When it is known to have been still. It is empty if it is not.
    pub still: Range<u64>,
    /// The most that any of them needs.
    pub others: Others,
    pub awaits_importer: bool,
    /// Each with its rank.
    pub lines: Vec<(u32, String)>,
}

/// The same in the commons.
#[repr(C)]
pub struct Standing {
    still: [u64; 2],
    is_in_mpi: u32,
    /// The deadlock was reported, and the process is to exit.
    is_over: u32,
    /// The rank, plus 1.
    rank: u32,
    lines: Text<3000>,
}

impl Standing {
    pub fn clear(&mut self) {
        (self.still, self.is_over, self.rank) = ([0; 2], 0, 0);
    }

    pub fn still(&self) -> Range<u64> {
        self.still[0]..self.still[1]
    }

    pub fn is_in_mpi(&self) -> bool {
        self.is_in_mpi != 0
    }

    pub fn is_over(&self) -> bool {
        self.is_over != 0
    }

    pub fn set_over(&mut self) {
        self.is_over = 1;
    }

    pub fn rank(&self) -> Option<u32> {
        self.rank.checked_sub(1)
    }

    pub fn set_rank(&mut self, rank: u32) {
        self.rank = rank + 1;
    }

    /// Those that had room.
    pub fn lines(&self) -> Vec<(u32, String)> {
        let line = |line: &str| {
            let (rank, text) = line.strip_suffix('\n')?.split_once(' ')?;
            Some((rank.parse().ok()?, text.to_owned()))
        };
        self.lines.get().split_inclusive('\n').filter_map(line).collect()
    }
}

pub fn publish(member: &Member, waits: &Waits) {
    let text = String::from_iter(waits.lines.iter().map(|(rank, text)| format!("{rank} {text}\n")));
    member.seat().standing.with(member, |own| {
        own.still = [waits.still.start, waits.still.end];
        (own.is_in_mpi, own.lines) = ((waits.others == Others::World).into(), Text::new(&text));
    });
}

/// Exits if any process has reported a deadlock that this one is part of.
pub fn exit_if_over(member: &Member) {
    if member.seat().standing.with(member, |own| own.is_over()) {
        os::fail();
    }
}
