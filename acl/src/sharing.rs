//! Uses that outlive their borrow, or need none. Like a graph's, they make every call on the thing pass its gate.

use crate::graph::holdings::{Holdings, Place};
use crate::stream::{Hold, Usage};
use crate::sync::Light;
use crate::tracking::Access;
use crate::{Device, DeviceSlice, DeviceSliceMut, Pod, Use};
use std::mem;
use std::sync::{Arc, OnceLock};

/// Lets a shared reference make any use of an allocation or object. It keeps that alive, and no device open.
#[allow(missing_debug_implementations)]
pub struct Gated(Hold);

impl Gated {
    /// # Safety
    ///
    /// No call that uses the thing is being made on another thread.
    pub unsafe fn new(used: &Use<'_>) -> Self {
        Self(Hold::new(used.usage, true))
    }

    /// A use of all of it, which is ordered with every other.
    pub fn exclusive(&self) -> Use<'_> {
        Use::of_range(self.0.usage(), Access::WHOLE)
    }

    /// A write of `part` that is ordered with all uses but those of this kind.
    ///
    /// # Safety
    ///
    /// `part` is of this allocation, and the use is not captured.
    pub unsafe fn joint<'a, T: Pod>(&self, part: DeviceSlice<'a, T>) -> Use<'a> {
        let used = Use::of(part.into_span(), true);
        Use { access: Access::joint(used.access.bytes), ..used }
    }

    /// # Safety
    ///
    /// `part` is of this allocation, and while the result lives there is no other slice of those bytes.
    pub unsafe fn writable<'a, T: Pod>(&self, part: DeviceSlice<'a, T>) -> DeviceSliceMut<'a, T> {
        DeviceSliceMut::of(part.into_span())
    }
}

/// The uses of work that is written down now and queued later. They keep no device open.
#[derive(Default)]
#[allow(missing_debug_implementations)]
pub struct Claims {
    holdings: Holdings,
    /// Kept for the next time that they are queued.
    accesses: OnceLock<Vec<(Arc<Usage>, Access)>>,
    /// Empty, with the room that their uses took the last time.
    room: Light<Vec<[usize; size_of::<Use<'_>>() / size_of::<usize>()]>>,
}

/// Empties a vector. It keeps its allocation, since both types have one layout.
fn recycled<A, B>(vector: Vec<A>) -> Vec<B> {
    vector.into_iter().filter_map(|_| None).collect()
}

impl Claims {
    /// Gives the other device if the use is not of `device`'s context.
    pub fn add(&mut self, used: &Use<'_>, device: &Device) -> Result<(), usize> {
        if !Arc::ptr_eq(&used.usage.context, device.context()) {
            return Err(used.usage.context.index);
        }
        self.accesses.take();
        self.holdings.add(used.usage, &used.access, PLACE);
        Ok(())
    }

    /// Takes on those of `other` too.
    pub fn extend(&mut self, other: &Self) {
        self.accesses.take();
        self.holdings.merge(PLACE, &other.holdings);
    }

    /// Gives `queue` the uses, followed by `more`.
    pub fn with_uses<'a, R>(
        &'a self,
        more: impl IntoIterator<Item = Use<'a>>,
        queue: impl FnOnce(&[Use<'_>]) -> R,
    ) -> R {
        let all = self.accesses.get_or_init(|| self.holdings.accesses());
        let mut uses = recycled(mem::take(&mut *self.room.lock()));
        uses.extend(all.iter().map(|(usage, access)| Use::of_range(usage, access.clone())));
        uses.extend(more);
        let queued = queue(&uses);
        *self.room.lock() = recycled(uses);
        queued
    }
}

const PLACE: Place = Place { lane: 0, group: None };
