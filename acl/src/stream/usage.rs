//! What is known of one allocation or vendor object: who uses it, and what frees it.

use super::Timeline;
use super::gate::Gate;
use crate::device::{Context, Garbage, Handle};
use crate::pool::Pool;
use crate::process::{self, Mode};
use crate::sync::atomic::AtomicU64;
use crate::sync::{Light, Mutex};
use crate::tracking::{Access, Stamps};
use crate::{Error, ErrorKind, Result, lock};
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, PoisonError};
use std::{mem, ptr};

/// Shared by its handle and the graphs that use it. It keeps no device open, so a retired graph can hold it.
pub(crate) struct Usage {
    pub stamps: Light<Stamps<Timeline>>,
    pub context: Arc<Context>,
    /// What to call it in an error.
    pub noun: &'static str,
    /// How many live graphs hold it, and in the upper half how many of those write it.
    graphs: AtomicU64,
    pub(super) gate: Gate,
    /// The pool that it is a member of.
    pub pool: Option<Arc<Pool>>,
    /// The address of its context, or 0 if it has a pool.
    plain_in: usize,
    /// Whether it is from the allocator, so that no peer or other library can be using it.
    pub is_private: bool,
    /// The start and the size of its block, if so.
    pub block: (Handle, usize),
    backing: Mutex<Backing>,
}

pub(crate) enum Backing {
    Nothing,
    /// From the allocator, with its size.
    Cached(Handle, usize),
    Other(Garbage),
}

const ONE_WRITER: u64 = 1 << 32;

impl Usage {
    pub fn new(
        context: &Arc<Context>,
        noun: &'static str,
        backing: Backing,
        stamps: Stamps<Timeline>,
    ) -> Arc<Self> {
        Self::within(None, context, noun, backing, stamps)
    }

    pub fn pooled(context: &Arc<Context>, noun: &'static str, pool: Arc<Pool>) -> Arc<Self> {
        Self::within(Some(pool), context, noun, Backing::Nothing, Stamps::default())
    }

    fn within(
        pool: Option<Arc<Pool>>,
        context: &Arc<Context>,
        noun: &'static str,
        backing: Backing,
        stamps: Stamps<Timeline>,
    ) -> Arc<Self> {
        let ((graphs, gate), is_private) = (Default::default(), matches!(backing, Backing::Cached(..)));
        let plain_in = if pool.is_none() { Arc::as_ptr(context).addr() } else { 0 };
        let block = match backing {
            Backing::Cached(start, bytes) => (start, bytes),
            _ => (Handle(ptr::null_mut()), 0),
        };
        let (context, stamps, backing) = (context.clone(), Light::new(stamps), Mutex::new(backing));
        Arc::new(Self { stamps, context, noun, graphs, gate, pool, plain_in, is_private, block, backing })
    }

    /// `owner` is dropped after the last use, with the context current.
    pub fn owning(context: &Arc<Context>, noun: &'static str, owner: impl Send + 'static) -> Arc<Self> {
        Self::new(context, noun, Backing::Other(Box::new(owner)), Stamps::default())
    }

    /// Makes `more` go right after the owner. Only one handle may call this, so the lock is never waited for.
    pub fn also_own(&self, more: impl Send + 'static) {
        let mut backing = lock(&self.backing);
        let first = mem::replace(&mut *backing, Backing::Nothing);
        *backing = Backing::Other(Box::new((first, more)));
    }

    /// Its block has left the cache for good, so a drop must not give it back.
    pub fn disown(&self) {
        *lock(&self.backing) = Backing::Nothing;
    }

    #[inline]
    pub fn is_in_graph(&self) -> bool {
        self.graphs.load(Acquire) != 0
    }

    /// Whether a stream of `context` may use it with no further check, and no gate.
    #[inline(always)]
    pub fn is_plain_in(&self, context: &Context) -> bool {
        self.plain_in == ptr::from_ref(context).addr() && !self.is_in_graph()
    }

    pub fn is_written_by_graph(&self) -> bool {
        self.graphs.load(Acquire) >= ONE_WRITER
    }

    /// Waits on the host until it may make this access, and reports a failure of the work that it waited for. The
    /// caller's borrow or gate keeps new work away.
    pub fn settle(&self, access: &Access) -> Result<()> {
        self.context.check_not_gone()?;
        let points: Vec<_> = self.stamps.lock().conflicts(access).cloned().collect();
        for point in points.iter().rev() {
            let health = point.stream.check_health(format_args!("{}, which a stream was using,", self.noun));
            health.map_err(|error| self.context.label(error))?;
            // A callback can use what its stream has finished, though it cannot ask how that went.
            if process::mode() != Mode::Callback {
                self.context.with_current(|| {
                    point.stream.reach_count(point.count, None)?;
                    point.stream.confirm(point.count)
                })?;
            } else if !point.is_complete() {
                return Err(self.busy_in_callback());
            }
        }
        Ok(())
    }

    pub fn busy_in_callback(&self) -> Error {
        let problem = format!(
            "{} is used by work that was queued after this host callback, or on another stream, and a callback \
             cannot wait. Give each step that is in flight a buffer of its own",
            self.noun
        );
        self.context.label(Error::new(ErrorKind::NotAllowed, problem))
    }
}

impl Drop for Usage {
    fn drop(&mut self) {
        let stamps = mem::take(self.stamps.get_mut());
        match mem::replace(self.backing.get_mut().unwrap_or_else(PoisonError::into_inner), Backing::Nothing) {
            Backing::Nothing => {}
            Backing::Cached(..) if self.context.is_gone() => {}
            Backing::Cached(start, bytes) => self.context.give_back(self.context.block(start, bytes, stamps)),
            Backing::Other(owner) => self.context.retire(owner, stamps.pending()),
        }
    }
}

/// A live graph's claim. It is first taken under a borrow that allows the same access.
pub(crate) struct Hold {
    usage: Arc<Usage>,
    weight: u64,
}

impl Hold {
    pub fn new(usage: &Arc<Usage>, write: bool) -> Self {
        let weight = 1 + if write { ONE_WRITER } else { 0 };
        usage.graphs.fetch_add(weight, Release);
        Self { usage: usage.clone(), weight }
    }

    pub fn usage(&self) -> &Arc<Usage> {
        &self.usage
    }

    pub fn writes(&self) -> bool {
        self.weight >= ONE_WRITER
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.usage.graphs.fetch_sub(self.weight, Release);
    }
}
