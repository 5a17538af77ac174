//! Memory that another library lends in blocks and takes back all at once, as SHMEM does with its heap.
//!
//! Each use of a block also reads one object of the pool's. So one operation can be ordered with the work on all blocks,
//! however many they are, and all of them can be closed at once.

use crate::buffer::{Kind, Memory};
use crate::device::Handle;
use crate::graph::Destroyable;
use crate::stream::{Backing, Gates, Hold, Timeline, Usage};
use crate::sync::{Condvar, Mutex};
use crate::tracking::{Access, Known, Stamps};
use crate::{Device, DeviceBuffer, Error, ErrorKind, Pod, Result, Use, lock, process};
use std::mem;
use std::ops::Range;
use std::sync::{Arc, OnceLock, PoisonError, Weak};
use std::time::Duration;

/// Of the pool's object: what the uses that touch memory read, and what the others do.
const TOUCHING: Range<usize> = 0..1;
const WAITING: Range<usize> = 1..2;

/// It keeps no device open.
#[allow(missing_debug_implementations)]
pub struct Pool {
    order: Hold,
    closed: OnceLock<Error>,
    graphs: Mutex<Graphs>,
    recording_ended: Condvar,
}

#[derive(Default)]
struct Graphs {
    /// Those that use a member.
    made: Vec<Weak<Destroyable>>,
    recordings: usize,
}

/// A capture or an update that uses a pool, which cannot be drained until this is dropped.
pub(crate) struct Recording(Arc<Pool>);

impl Drop for Recording {
    fn drop(&mut self) {
        lock(&self.0.graphs).recordings -= 1;
        self.0.recording_ended.notify_all();
    }
}

/// A block, or something else whose uses belong to a pool. Any use may be made through a shared reference.
#[allow(missing_debug_implementations)]
pub struct Member(Hold);

impl Pool {
    /// `noun` names it in errors.
    pub fn new(device: &Device, noun: &'static str) -> Arc<Self> {
        let usage = Usage::new(device.context(), noun, Backing::Nothing, Stamps::default());
        Arc::new(Self {
            order: Hold::new(&usage, true),
            closed: OnceLock::new(),
            graphs: Mutex::default(),
            recording_ended: Condvar::new(),
        })
    }

    /// A member that has no memory.
    pub fn member(self: &Arc<Self>, noun: &'static str) -> Member {
        Member(Hold::new(&Usage::pooled(&self.order.usage().context, noun, self.clone()), true))
    }

    /// A member's first bytes as a buffer.
    ///
    /// # Safety
    ///
    /// `address` is `len` initialised elements on the pool's device, `device`, that no other buffer has, nor the bytes up to
    /// the next multiple of 32. They stay until the
    /// member [is unused](Member::is_unused), or the pool is closed and has been waited for.
    pub unsafe fn buffer<T: Pod>(
        member: &Member,
        device: &Device,
        address: *mut T,
        len: usize,
    ) -> DeviceBuffer<T> {
        let (start, usage) = (Handle(address.cast()), member.0.usage().clone());
        let memory =
            Memory { start, bytes: len * size_of::<T>(), kind: Kind::Rounded, usage, device: device.clone() };
        DeviceBuffer::around(memory, len)
    }

    /// A use that is ordered with every use of a member that is not empty.
    pub fn fence(&self) -> Use<'_> {
        Use::of_range(self.order.usage(), Access::new(TOUCHING, true))
    }

    /// Waits for the calls that are being made on its members, and gives `why` to all later ones and to replays.
    pub fn close(&self, why: Error) {
        let _gates = Gates::of(&[Use::of_range(self.order.usage(), Access::WHOLE)]);
        self.closed.get_or_init(|| why);
    }

    /// Gives the reason if it is closed.
    #[inline]
    pub fn check(&self) -> Result<()> {
        self.closed.get().map_or(Ok(()), |why| Err(why.clone()))
    }

    /// Waits for the work on its members, for `limit` on each stream. If it is closed, that also destroys the vendor's graphs
    /// that point into it. The context must be current.
    pub fn drain(&self, limit: Duration) -> Result<()> {
        let (is_closed, pending) = (self.closed.get().is_some(), self.order.usage().stamps.lock().pending());
        wait_for(pending, limit)?;
        if !is_closed {
            return Ok(());
        }
        let waited = self
            .recording_ended
            .wait_timeout_while(lock(&self.graphs), limit, |graphs| graphs.recordings > 0);
        let (mut graphs, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if graphs.recordings > 0 {
            let problem = format!("another thread is still capturing work on {}", self.order.usage().noun);
            return Err(Error::new(ErrorKind::Timeout, problem));
        }
        // SAFETY: their replays have ended, and they refuse any other use now.
        mem::take(&mut graphs.made)
            .iter()
            .filter_map(Weak::upgrade)
            .try_for_each(|graph| unsafe { graph.destroy() })
    }

    pub(crate) fn add_graph(&self, graph: &Arc<Destroyable>) {
        let made = &mut lock(&self.graphs).made;
        made.retain(|graph| graph.strong_count() > 0);
        made.push(Arc::downgrade(graph));
    }

    /// Fails if it is closed.
    pub(crate) fn record(self: &Arc<Self>) -> Result<Recording> {
        lock(&self.graphs).recordings += 1;
        let recording = Recording(self.clone());
        self.check().map(|()| recording)
    }

    /// Lets go of dropped graphs that are done, which may hold members. The context must be current.
    pub fn reclaim(&self) {
        self.order.usage().context.reclaim();
    }
}

fn wait_for(pending: Known<Timeline>, limit: Duration) -> Result<()> {
    pending.into_points().iter().try_for_each(|point| point.stream.reach_count(point.count, Some(limit)))
}

impl Member {
    /// A use of any range. An empty one only keeps the member in use.
    #[inline]
    pub fn access(&self, bytes: Range<usize>, write: bool) -> Use<'_> {
        Use::of_range(self.0.usage(), Access::new(if bytes.is_empty() { 0..0 } else { bytes }, write))
    }

    /// Gives the reason if its pool is closed.
    #[inline]
    pub fn check(&self) -> Result<()> {
        self.access(0..0, false).check_pool()
    }

    /// A write of all of it that is ordered with all uses but those of this kind. In a capture it is with those too.
    pub fn joint(&self) -> Use<'_> {
        Use::of_range(self.0.usage(), Access { is_joint: !process::is_capturing(), ..Access::WHOLE })
    }

    /// Whether no buffer, graph or queued work has it. It never blocks.
    pub fn is_unused(&self) -> bool {
        if Arc::strong_count(self.0.usage()) > 1 {
            return false;
        }
        let pending = self.0.usage().stamps.lock().pending();
        pending.clone().into_points().iter().for_each(|point| point.stream.poll(point.count));
        pending.is_complete()
    }

    /// Waits for its queued work, for `limit` on each stream.
    pub fn wait(&self, limit: Duration) -> Result<()> {
        // A replay on another thread may have left a stamp and not be queued yet.
        let gates = Gates::of(&[self.access(0..usize::MAX, true)]);
        let pending = self.0.usage().stamps.lock().pending();
        drop(gates);
        wait_for(pending, limit)
    }
}

impl<'a> Use<'a> {
    /// What it also reads, if it is of a member.
    #[inline]
    pub(crate) fn of_pool(&self) -> Option<Use<'a>> {
        Some(Use::of_range(self.usage.pool.as_ref()?.order.usage(), self.access_of_pool()))
    }

    #[inline]
    pub(crate) fn access_of_pool(&self) -> Access {
        Access::new(if self.access.bytes.is_empty() { WAITING } else { TOUCHING }, false)
    }

    /// Refuses a member of a closed pool. The caller holds its gates.
    #[inline]
    pub(crate) fn check_pool(&self) -> Result<()> {
        self.usage.pool.as_ref().map_or(Ok(()), |pool| pool.check())
    }

    /// The uses, with those of their pools.
    pub(crate) fn with_pools(uses: &[Self]) -> impl Iterator<Item = Self> {
        uses.iter()
            .flat_map(|used| [Some(Use { access: used.access.clone(), ..*used }), used.of_pool()])
            .flatten()
    }
}
