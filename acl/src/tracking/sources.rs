//! What a stream has waited for, and since when.

use super::{Known, Point, Progress};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

/// What a stream knows, with the first of its operations that may depend on each point.
pub struct Sources<S>(Vec<(Point<S>, u64)>);

impl<S> Default for Sources<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Progress> Sources<S> {
    pub fn from_start(points: Vec<Point<S>>) -> Self {
        Self(points.into_iter().map(|point| (point, 0)).collect())
    }

    /// The stream has come to know `known` in operation `count`.
    pub fn update(&mut self, known: &Known<S>, count: u64) {
        self.0
            .retain(|(old, _)| !old.has_succeeded() && known.0.iter().any(|point| point.is_on(&old.stream)));
        for point in &known.0 {
            match self.0.iter_mut().find(|(old, _)| old.is_on(&point.stream)) {
                Some((old, _)) => old.count = point.count,
                None => self.0.push((point.clone(), count)),
            }
        }
    }

    /// Replaces each point with those that `stand_ins` gives for its stream, if any, and those in their turn.
    pub fn substitute(&mut self, me: &Arc<S>, stand_ins: impl Fn(&S) -> Option<Vec<Point<S>>>) {
        let mut left = mem::take(&mut self.0);
        // From the earliest, so that a stream need be replaced only once.
        left.sort_by_key(|(_, since)| Reverse(*since));
        // It holds the streams, so that their addresses stay theirs.
        let mut seen = HashMap::new();
        while let Some((point, since)) = left.pop() {
            if point.is_on(me) || point.has_succeeded() || seen.contains_key(&Arc::as_ptr(&point.stream)) {
                continue;
            }
            if let Some(points) = stand_ins(&point.stream) {
                left.extend(points.into_iter().map(|point| (point, since)));
                seen.insert(Arc::as_ptr(&point.stream), point);
            } else if let Some((kept, _)) = self.0.iter_mut().find(|(kept, _)| kept.is_on(&point.stream)) {
                kept.count = kept.count.max(point.count);
            } else {
                self.0.push((point, since));
            }
        }
    }

    pub fn known(&self) -> Known<S> {
        Known(self.0.iter().map(|(point, _)| point.clone()).collect())
    }

    /// Fills an empty set with what [`known`](Self::known) gives.
    #[inline]
    pub fn copy_to(&self, known: &mut Known<S>) {
        self.0.iter().for_each(|(point, _)| known.0.push(point.clone()));
    }

    /// The points that may have failed, and that the operations up to `count` may depend on.
    pub fn of(&self, count: u64) -> Vec<Point<S>> {
        let open = self.0.iter().filter(|(point, since)| *since <= count && !point.has_succeeded());
        open.map(|(point, _)| point.clone()).collect()
    }
}
