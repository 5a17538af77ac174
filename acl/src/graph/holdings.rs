//! All that a graph touches, and how. Nothing here calls the vendor.

use crate::deadline::Watch;
use crate::pool::Pool;
use crate::stream::{Hold, Usage};
use crate::tracking::Access;
use std::collections::HashMap;
use std::sync::Arc;

/// An allocation's identity while it is held.
pub type Key = usize;

pub fn key_of(usage: &Arc<Usage>) -> Key {
    Arc::as_ptr(usage).addr()
}

/// Where in a graph an access is made.
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub lane: usize,
    pub group: Option<usize>,
}

struct Record {
    access: Access,
    place: Place,
    /// An update has replaced its task. The graph's edges still order such an access at this place.
    is_replaced: bool,
}

struct Entry {
    hold: Hold,
    records: Vec<Record>,
}

#[derive(Default)]
pub struct Holdings {
    entries: HashMap<Key, Entry>,
    by_group: HashMap<usize, Vec<Key>>,
    /// Those of the communicators that it uses.
    pub watches: Vec<Arc<Watch>>,
}

impl Holdings {
    /// The caller's borrow allows the access.
    pub fn add(&mut self, usage: &Arc<Usage>, access: &Access, place: Place) {
        let new = || Entry { hold: Hold::new(usage, access.write), records: Vec::new() };
        let entry = self.entries.entry(key_of(usage)).or_insert_with(new);
        if access.write && !entry.hold.writes() {
            entry.hold = Hold::new(usage, true);
        }
        let is_same = |old: &Record| {
            !old.is_replaced
                && old.place == place
                && old.access.includes(access)
                && access.includes(&old.access)
        };
        if !entry.records.last().is_some_and(is_same) {
            entry.records.push(Record { access: access.clone(), place, is_replaced: false });
            place
                .group
                .into_iter()
                .for_each(|group| self.by_group.entry(group).or_default().push(key_of(usage)));
        }
    }

    pub fn holds(&self, usage: &Arc<Usage>) -> bool {
        self.entries.contains_key(&key_of(usage))
    }

    /// The pool of any member that it holds.
    pub fn pool(&self) -> Option<&Arc<Pool>> {
        self.entries.values().find_map(|entry| entry.hold.usage().pool.as_ref())
    }

    /// Whether only this lane has used it.
    pub fn is_private_to(&self, usage: &Arc<Usage>, lane: usize) -> bool {
        let entry = self.entries.get(&key_of(usage));
        entry.is_none_or(|entry| entry.records.iter().all(|record| record.place.lane == lane))
    }

    /// Whether the graph's edges order an access at `place` with those of the other lanes.
    pub fn is_ordered(&self, usage: &Arc<Usage>, access: &Access, place: Place) -> bool {
        let Some(Entry { records, .. }) = self.entries.get(&key_of(usage)) else { return true };
        records.iter().any(|old| old.place == place && old.access.includes(access))
            || !records.iter().any(|old| old.place.lane != place.lane && old.access.conflicts(access))
    }

    /// Gives a group the accesses in `new`, and lets go of what only its old tasks used.
    pub fn replace_group(&mut self, place: Place, new: &Self) {
        let old = place.group.and_then(|group| self.by_group.remove(&group)).unwrap_or_default();
        for key in &old {
            let Some(Entry { records, .. }) = self.entries.get_mut(key) else { continue };
            // Only an access that needs an edge is worth remembering.
            let is_shared = records.iter().any(|record| record.place.lane != place.lane);
            records
                .iter_mut()
                .filter(|record| record.place == place)
                .for_each(|record| record.is_replaced = true);
            let mut kept: Vec<Access> = Vec::new();
            records.retain(|record| {
                let is_news = is_shared && !kept.iter().any(|access| access.includes(&record.access));
                kept.extend((record.place == place && is_news).then(|| record.access.clone()));
                record.place != place || is_news
            });
        }
        self.merge(place, new);
        for key in &old {
            let Some(entry) = self.entries.get_mut(key) else { continue };
            let live = entry.records.iter().filter(|record| !record.is_replaced);
            match live.map(|record| record.access.write).max() {
                Some(write) => entry.hold = Hold::new(entry.hold.usage(), write),
                None => drop(self.entries.remove(key)),
            }
        }
    }

    /// Adds the accesses in `new`, at `place`.
    pub fn merge(&mut self, place: Place, new: &Self) {
        for Entry { hold, records } in new.entries.values() {
            records.iter().for_each(|record| self.add(hold.usage(), &record.access, place));
        }
    }

    /// What a replay does, with overlapping and adjacent accesses of one kind joined.
    pub fn accesses(&self) -> Vec<(Arc<Usage>, Access)> {
        let mut all = Vec::new();
        for Entry { hold, records } in self.entries.values() {
            let live = records.iter().filter(|record| !record.is_replaced);
            let mut accesses: Vec<_> = live.map(|record| record.access.clone()).collect();
            accesses.sort_unstable_by_key(|access| (access.write, access.bytes.start));
            accesses.dedup_by(|next, joined| {
                let touches = next.write == joined.write && next.bytes.start <= joined.bytes.end;
                if touches {
                    joined.bytes.end = joined.bytes.end.max(next.bytes.end);
                }
                touches
            });
            all.extend(accesses.into_iter().map(|access| (hold.usage().clone(), access)));
        }
        all
    }

    /// Ends the claims, and gives what must stay allocated until the graph is destroyed.
    pub fn release(&mut self) -> Vec<Arc<Usage>> {
        self.entries.drain().map(|(_, entry)| entry.hold.usage().clone()).collect()
    }
}
