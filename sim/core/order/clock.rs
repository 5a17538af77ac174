//! Vector clocks whose entries mean the same in every process of the machine.
//!
//! A step is numbered by the time at which it began. So an id can pass to a new actor or process, and none of
//! the heir's steps seems over to one who knew the old owner's.

use crate::os;
use std::sync::Arc;

/// Its process's seat in the commons, its number there, and for a kernel's core which one it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Actor(u64);

impl Actor {
    pub fn new(seat: usize, number: u64) -> Self {
        Self((seat as u64) << 48 | number << 8)
    }

    pub fn seat(self) -> usize {
        (self.0 >> 48) as usize
    }

    /// The id under which a core counts its signals. Cores that are far apart share one, to keep clocks short.
    pub fn core(self, index: u32) -> Self {
        Self(self.whole().0 | u64::from(index % 128 + 1))
    }

    /// The actor of a core's kernel. Any other is its own.
    pub fn whole(self) -> Self {
        Self(self.0 & !0xFF)
    }
}

/// An actor, and the latest of its steps that is known.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Entry(pub Actor, pub u64);

#[derive(Clone, Default)]
pub struct Clock {
    /// Sorted, so an actor's cores follow it.
    entries: Arc<Vec<Entry>>,
    /// Other processes' steps before this time count as over. It stands for entries that had no room.
    pub floor: u64,
}

impl Clock {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn get(&self, actor: Actor) -> u64 {
        self.entries.binary_search_by_key(&actor, |entry| entry.0).map_or(0, |index| self.entries[index].1)
    }

    pub fn tick(&mut self, actor: Actor) {
        let next = os::now().max(self.get(actor).max(self.get(actor.whole())) + 1);
        self.raise(Entry(actor, next));
    }

    pub fn raise(&mut self, entry: Entry) {
        self.join_entries(&[entry]);
    }

    pub fn join(&mut self, other: &Clock) {
        self.floor = self.floor.max(other.floor);
        if self.entries.is_empty() {
            self.entries = other.entries.clone();
        } else if !Arc::ptr_eq(&self.entries, &other.entries) {
            self.join_entries(&other.entries);
        }
    }

    /// `other` must be sorted.
    pub fn join_entries(&mut self, other: &[Entry]) {
        if news(&self.entries, other).next().is_some() {
            self.entries = Arc::new(merged(&self.entries, other));
        }
    }

    /// Whether nothing has changed since one was cloned from the other.
    pub fn is_same(&self, other: &Clock) -> bool {
        Arc::ptr_eq(&self.entries, &other.entries) && self.floor == other.floor
    }
}

/// The entries of `other` that `known` lacks. Both are sorted.
pub fn news<'a>(mut known: &'a [Entry], other: &'a [Entry]) -> impl Iterator<Item = Entry> {
    let mut passed = None;
    other.iter().copied().filter(move |&Entry(actor, step)| {
        while let [first, rest @ ..] = known
            && first.0 < actor
        {
            (passed, known) = (if first.0 == first.0.whole() { Some(*first) } else { passed }, rest);
        }
        let whole = passed.filter(|entry| entry.0 == actor.whole()).map_or(0, |entry| entry.1);
        step > whole && known.first().is_none_or(|first| first.0 != actor || first.1 < step)
    })
}

/// The later step of each actor. A core's entry is left out once its kernel's actor has gone on.
pub fn merged(mut left: &[Entry], mut right: &[Entry]) -> Vec<Entry> {
    let (mut all, mut whole) = (Vec::with_capacity(left.len().max(right.len()) + 1), None::<Entry>);
    while let Some(actor) = left.first().into_iter().chain(right.first()).map(|entry| entry.0).min() {
        let take = |side: &mut &[Entry]| match side.split_first() {
            Some((first, rest)) if first.0 == actor => {
                *side = rest;
                first.1
            }
            _ => 0,
        };
        let entry = Entry(actor, take(&mut left).max(take(&mut right)));
        if actor == actor.whole() {
            whole = Some(entry);
        } else if whole.is_some_and(|whole| whole.0 == actor.whole() && whole.1 >= entry.1) {
            continue;
        }
        all.push(entry);
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(entries: &[Entry]) -> Clock {
        let mut clock = Clock::default();
        entries.iter().for_each(|entry| clock.raise(*entry));
        clock
    }

    #[test]
    fn a_join_keeps_the_later_step_of_each_actor_and_only_the_cores_of_that_step() {
        let (a, b, c) = (Actor::new(0, 1), Actor::new(0, 2), Actor::new(3, 1));
        let mut left =
            clock(&[Entry(c, 4), Entry(a, 10), Entry(a.core(0), 12), Entry(b, 7), Entry(b.core(5), 9)]);
        left.join(&clock(&[Entry(a, 10), Entry(a.core(1), 11), Entry(b, 20), Entry(c, 3)]));
        let expected = [Entry(a, 10), Entry(a.core(0), 12), Entry(a.core(1), 11), Entry(b, 20), Entry(c, 4)];
        assert!(left.entries() == expected);

        let before = left.clone();
        left.join(&clock(&[Entry(b, 7), Entry(b.core(5), 9), Entry(c, 4)]));
        assert!(left.is_same(&before));
    }
}
