//! The queued uses of one allocation.

use super::{Access, Known, Point, Progress};
use std::cell::Cell;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

/// An allocation keeps this many stamps for each stream and kind of access when it merges old ones.
pub(super) const STAMPS_PER_STREAM: usize = 16;

/// The same for one that [may be held up](Progress::may_be_held_up). The vendor's queue is shorter, so older ones are over.
pub(super) const STAMPS_PER_HELD_STREAM: usize = 4096;

struct Stamp<S> {
    access: Access,
    point: Point<S>,
}

impl<S: Progress> Stamp<S> {
    /// A read that has failed leaves no bad data here, so it need only be over.
    #[inline]
    fn is_spent(&self) -> bool {
        if self.access.write { self.point.has_succeeded() } else { self.point.is_complete() }
    }

    #[inline]
    fn is_earlier_on(&self, stream: &Arc<S>, now: u64) -> bool {
        self.point.is_on(stream) && self.point.count < now
    }

    #[inline]
    fn is_before(&self, stream: &Arc<S>, known: &Known<S>) -> bool {
        self.point.is_on(stream) || self.is_spent() || known.covers(&self.point)
    }
}

/// The queued uses of one allocation, oldest first.
///
/// A stream need not look at its own stamps. So while one works alone it only appends, and now and then tidies up. A
/// stamp that waits for that is included in a later one of its stream, which hides it.
pub struct Stamps<S> {
    list: Vec<Stamp<S>>,
    /// The stamps from here on are all of one stream.
    run: usize,
    /// They are tidied when there are this many.
    room: usize,
}

impl<S> Default for Stamps<S> {
    fn default() -> Self {
        Self { list: Vec::new(), run: 0, room: 0 }
    }
}

impl<S: Progress> Stamps<S> {
    /// [`stamp`](Self::stamp) for the common case, one stream that does the same again. False if it is another.
    #[inline(always)]
    pub fn renew(&mut self, access: &Access, stream: &S, count: u64) -> bool {
        let [only] = &mut self.list[..] else { return false };
        let is_same = std::ptr::eq(&*only.point.stream, stream) && only.access == *access;
        if is_same {
            only.point.count = count;
        }
        is_same
    }

    /// Notes that operation `count` of `stream` makes an access, or gives a point that it must wait for first.
    #[inline]
    pub fn stamp(
        &mut self,
        access: &Access,
        stream: &Arc<S>,
        count: u64,
        known: &Known<S>,
    ) -> Result<(), Point<S>> {
        // Streams that take turns on one buffer: it changes hands, or both read it.
        match &mut self.list[..] {
            [only] if only.access == *access && access.conflicts(access) => {
                if !only.is_before(stream, known) {
                    return Err(only.point.clone());
                }
                only.point = Point { stream: stream.clone(), count };
                return Ok(());
            }
            [own, other]
                if own.point.is_on(stream)
                    && own.access == *access
                    && !other.access.conflicts(access)
                    && !other.is_before(stream, known) =>
            {
                own.point.count = count;
                std::mem::swap(own, other);
                return Ok(());
            }
            _ => {}
        }
        let stays_out_of_the_way = |stamp: &Stamp<S>| match stamp.is_before(stream, known) {
            true => !stamp.is_spent() && !access.includes(&stamp.access),
            false => !stamp.access.conflicts(access),
        };
        let can_append = self.list.len() < self.room
            && self.list.last().is_some_and(|last| last.point.is_on(stream))
            && self.list[..self.run].iter().all(stays_out_of_the_way);
        if !can_append {
            return self.stamp_among_others(access, stream, count, known);
        }
        let run = &self.list[self.run..];
        let kept = self.list.len() - run.iter().rev().take_while(|own| access.includes(&own.access)).count();
        match self.list.get_mut(kept) {
            Some(own) => (own.access, own.point.count) = (access.clone(), count),
            None => self
                .list
                .push(Stamp { access: access.clone(), point: Point { stream: stream.clone(), count } }),
        }
        self.list.truncate(kept + 1);
        Ok(())
    }

    fn stamp_among_others(
        &mut self,
        access: &Access,
        stream: &Arc<S>,
        count: u64,
        known: &Known<S>,
    ) -> Result<(), Point<S>> {
        if let Some(point) = self.obstacle(access, stream, known) {
            return Err(point);
        }
        let (was_full, mut own) = (self.list.len() >= self.room, 0);
        self.list.retain(|stamp| {
            let is_kept =
                !(stamp.is_spent() || access.includes(&stamp.access) && stamp.is_before(stream, known));
            own += usize::from(is_kept && stamp.point.is_on(stream));
            is_kept
        });
        if own >= STAMPS_PER_STREAM {
            let most = if stream.may_be_held_up() { STAMPS_PER_HELD_STREAM } else { STAMPS_PER_STREAM };
            if was_full || self.count_kinds(stream, count).iter().any(|alike| *alike >= 2 * most) {
                let before = self.list.len();
                self.drop_hidden(stream);
                self.merge_oldest(stream, count, most);
                own -= before - self.list.len();
            }
        }
        self.run = self.list.iter().rposition(|stamp| !stamp.point.is_on(stream)).map_or(0, |at| at + 1);
        self.list.push(Stamp { access: access.clone(), point: Point { stream: stream.clone(), count } });
        // In proportion, so that tidying costs each operation the same however many stamps there are.
        self.room = self.list.len() + 2 * own + STAMPS_PER_STREAM;
        Ok(())
    }

    /// A point that `stream` must wait for before the access. It is the newest, which may cover the rest.
    #[inline]
    pub fn obstacle(&self, access: &Access, stream: &Arc<S>, known: &Known<S>) -> Option<Point<S>> {
        let found =
            self.list.iter().rfind(|stamp| stamp.access.conflicts(access) && !stamp.is_before(stream, known));
        found.map(|stamp| stamp.point.clone())
    }

    /// Drops the stamps of `stream` that a later one of it repeats, and most that a later one includes.
    fn drop_hidden(&mut self, stream: &Arc<S>) {
        thread_local! {
            /// Kept for its room.
            static ORDER: Cell<Vec<(usize, usize)>> = const { Cell::new(Vec::new()) };
        }
        let (list, mut order) = (&self.list, ORDER.try_with(Cell::take).unwrap_or_default());
        let own = list.iter().enumerate().filter(|(_, stamp)| stamp.point.is_on(stream));
        order.extend(own.map(|(at, stamp)| (stamp.access.bytes.start, at)));
        let rest = |at: usize| Reverse((list[at].access.bytes.end, list[at].access.kind(), at));
        order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| rest(a.1).cmp(&rest(b.1))));
        let Some(&(_, mut cover)) = order.first() else { return };
        for &(_, at) in &order[1..] {
            if at < cover && self.list[cover].access.includes(&self.list[at].access) {
                // No operation has this number.
                self.list[at].point.count = 0;
            } else {
                cover = at;
            }
        }
        self.list.retain(|stamp| stamp.point.count != 0);
        order.clear();
        let _ = ORDER.try_with(|room| room.set(order));
    }

    /// How many stamps of each kind `stream` has from before operation `now`.
    fn count_kinds(&self, stream: &Arc<S>, now: u64) -> [usize; 3] {
        let mut counts = [0; 3];
        let earlier = self.list.iter().filter(|stamp| stamp.is_earlier_on(stream, now));
        earlier.for_each(|stamp| counts[stamp.access.kind()] += 1);
        counts
    }

    /// Leaves `most` of each kind. A merged stamp covers bytes that its operation does not borrow, so operation `now`,
    /// which the vendor has not been given yet, is left alone: another thread could not wait for it.
    fn merge_oldest(&mut self, stream: &Arc<S>, now: u64, most: usize) {
        let mut excess = self.count_kinds(stream, now).map(|alike| alike.saturating_sub(most));
        let mut merged: [Option<Range<usize>>; 3] = Default::default();
        self.list.retain_mut(|stamp| {
            if !stamp.is_earlier_on(stream, now) {
                return true;
            }
            let (kind, bytes) = (stamp.access.kind(), &mut stamp.access.bytes);
            if let Some(older) = merged[kind].take() {
                *bytes = bytes.start.min(older.start)..bytes.end.max(older.end);
            }
            if excess[kind] > 0 {
                (excess[kind], merged[kind]) = (excess[kind] - 1, Some(bytes.clone()));
            }
            merged[kind].is_none()
        });
    }

    /// Whether the host could make this access right now.
    pub fn allow(&self, access: &Access) -> bool {
        self.list.iter().all(|stamp| !stamp.access.conflicts(access) || stamp.point.is_complete())
    }

    /// The points that must be over before the host makes this access.
    pub fn conflicts<'a>(&'a self, access: &'a Access) -> impl Iterator<Item = &'a Point<S>> {
        self.list
            .iter()
            .filter(|stamp| stamp.access.conflicts(access) && !stamp.is_spent())
            .map(|stamp| &stamp.point)
    }

    /// Prepares for a new owner of the first `bytes`, who must come after all that is still running. One stamp for
    /// each stream is left.
    #[inline(always)]
    pub fn hand_on(&mut self, bytes: usize) {
        match &mut self.list[..] {
            [] => {}
            [only] if !only.point.is_complete() => only.access = Access::new(0..bytes, true),
            _ => self.hand_on_several(bytes),
        }
    }

    fn hand_on_several(&mut self, bytes: usize) {
        self.list.retain(|stamp| !stamp.point.is_complete());
        for at in (0..self.list.len()).rev() {
            let Point { stream, count } = &self.list[at].point;
            if self.list[at + 1..]
                .iter()
                .any(|later| later.point.is_on(stream) && later.point.count >= *count)
            {
                self.list.remove(at);
            } else {
                self.list[at].access = Access::new(0..bytes, true);
            }
        }
        self.run = self.list.len().saturating_sub(1);
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The stream of the newest stamp.
    #[inline]
    pub fn last_stream(&self) -> Option<&Arc<S>> {
        self.list.last().map(|stamp| &stamp.point.stream)
    }

    /// What must finish before the allocation is freed.
    pub fn pending(&self) -> Known<S> {
        let mut pending = Known::default();
        self.list.iter().for_each(|stamp| pending.learn(&stamp.point));
        pending
    }
}
