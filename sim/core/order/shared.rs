//! The accesses of all ranks to memory that they share.

use super::clock::Entry;
use super::history::{Access, HISTORY};
use super::{Clock, History, Step, Use, mail};
use crate::commons::{self, Guarded, Member};
use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

/// A range that falls on another's place takes it, and the other's accesses are forgotten.
const PLACES: usize = 1 << 14;

pub const LINE: usize = 64;

const ADVICE: &str = "\n  A barrier of the hosts orders only work that was synchronized before it. If theirs is one that the \
                      checker cannot see, set ASCEND_SIM_TRUST_HOSTS=1.";

#[repr(C)]
pub struct Place {
    key: u64,
    length: usize,
    accesses: [Access; HISTORY],
}

pub type Histories = [Guarded<Place>; PLACES];

/// Where a byte is, the same for every rank that reaches it: a file's number, and the offset.
#[derive(Clone, Copy, Hash)]
pub struct Spot(pub u64, pub usize);

impl Spot {
    /// The key that a signal in its cache line leaves its clock under.
    pub fn line(self) -> u64 {
        mail::key((self.0, self.1 / LINE))
    }
}

/// A range that several ranks reach, as one block sees it.
#[derive(Clone)]
pub struct Shared {
    key: u64,
    first: Spot,
    /// Counted from the block's start.
    pub part: Range<usize>,
    /// The block's start.
    view: usize,
}

thread_local! {
    /// What this thread has read of shared memory since it last settled: the first access, and all the bytes.
    static READ: RefCell<Vec<(Shared, Access, Range<usize>)>> = const { RefCell::new(Vec::new()) };
    /// The clock that its last write left, and the key.
    static LEFT: RefCell<(u64, Clock)> = RefCell::default();
}

impl Shared {
    /// `life` tells it from earlier ranges at the same spot.
    pub fn new(first: Spot, life: u64, part: Range<usize>, view: usize) -> Self {
        Self { key: mail::key((first, part.len(), life)), first, part, view }
    }

    pub fn is_same(&self, other: &Shared) -> bool {
        self.key == other.key
    }

    fn with<R>(&self, member: &Member, work: impl FnOnce(&mut Place) -> R) -> R {
        member.commons().histories[self.key as usize % PLACES].with(member, |place| {
            place.length = if place.key == self.key { place.length.min(HISTORY) } else { 0 };
            place.key = self.key;
            work(place)
        })
    }

    /// Starts with what the owner has done before it shared the range.
    pub fn open(&self, history: &History) {
        let Some(member) = commons::member() else { return };
        self.with(member, |place| {
            place.length = 0;
            for mut access in history.accesses().into_iter().filter_map(|old| old.seen_from(&self.part)) {
                access.view = self.view;
                place.length = access.add_to(&mut place.accesses, place.length);
            }
        });
    }

    /// Notes an access to `bytes` of the block. The block's own history compares those that go through it.
    pub fn record(&self, step: &Step, how: Use, bytes: Range<usize>, block: &dyn fmt::Display) {
        let Some(member) = commons::member().filter(|_| how != Use::Hold) else { return };
        let Some(new) = Access::new(step, how, bytes, self.view).seen_from(&self.part) else { return };
        if matches!(how, Use::Write | Use::Flag | Use::Add) {
            leave_for_readers(&new, &step.clock);
        }
        let races = |old: &&Access| {
            old.how().conflicts(how)
                && !matches!(old.how(), Use::Hold | Use::Free)
                && !(old.polls(&new) || new.polls(old))
                && (old.by.seat(), old.view) != (member.index, self.view)
                && old.is_beside(&new, &step.clock)
                && mail::is_current(member, Entry(old.by, old.step))
        };
        let race = self.with(member, |place| {
            let found = place.accesses[..place.length].iter().find(races).copied();
            place.length = new.add_to(&mut place.accesses, place.length);
            found
        });
        if let Some(old) = race {
            let start = self.part.start;
            match start {
                0 => old.report_race(&new, block, ADVICE),
                _ => old.report_race(
                    &new,
                    &format_args!("what is shared from offset {start} of {block}"),
                    ADVICE,
                ),
            }
        }
        if how == Use::Read {
            self.note_read(new);
        }
    }

    fn note_read(&self, access: Access) {
        let bytes = access.within(&(0..usize::MAX));
        // A thread that is exiting orders nothing any more.
        let _ = READ.try_with(|read| {
            let mut read = read.borrow_mut();
            match read.iter_mut().find(|(shared, ..)| shared.is_same(self)) {
                Some((.., hull)) => *hull = hull.start.min(bytes.start)..hull.end.max(bytes.end),
                None => read.push((self.clone(), access, bytes)),
            }
        });
    }

    fn accesses_to(
        &self,
        member: &Member,
        bytes: &Range<usize>,
        like: impl Fn(&Access) -> bool,
    ) -> Vec<Access> {
        let is_it = |old: &&Access| like(old) && !old.within(bytes).is_empty();
        self.with(member, |place| place.accesses[..place.length].iter().filter(is_it).copied().collect())
    }

    /// A wait has seen the value that it wanted at `offset` of the block, so it comes after whoever wrote there.
    pub fn follow_writers(&self, offset: usize, clock: &mut Clock) {
        let Some(member) = commons::member().filter(|_| self.part.contains(&offset)) else { return };
        let offset = offset - self.part.start;
        let is_new = |old: &Access| {
            matches!(old.how(), Use::Write | Use::Flag | Use::Add) && !old.is_before(clock, member.index)
        };
        for writer in self.accesses_to(member, &(offset..offset + 1), is_new) {
            mail::take(mail::key(writer.by.whole()), clock);
            writer.is_seen_by(clock);
        }
    }
}

/// Any write may be the flag that somebody waits for.
fn leave_for_readers(write: &Access, clock: &Clock) {
    let key = mail::key(write.by.whole());
    let is_left = LEFT.try_with(|left| {
        let (before, known) = left.replace((key, clock.clone()));
        before == key && known.is_same(clock)
    });
    if is_left != Ok(true) {
        mail::leave(key, clock);
    }
}

/// The bytes that this thread has read are now where it wanted them. `clock` learns of the signals among them.
pub fn settle(clock: &mut Clock) {
    let read = READ.try_with(RefCell::take).unwrap_or_default();
    for (shared, access, bytes) in read {
        let Some(member) = commons::member() else { return };
        for signal in shared.accesses_to(member, &bytes, |old| access.polls(old)) {
            let Spot(file, first) = shared.first;
            let Range { start, end } = signal.within(&bytes);
            let lines = ((first + start) / LINE * LINE..first + end).step_by(LINE);
            lines.for_each(|at| mail::take(Spot(file, at).line(), clock));
        }
    }
}
