//! A device's context, from its opening to its end.

mod current;
mod events;

use super::Handle;
use super::retired::Retirement;
use crate::allocator::Cache;
use crate::error::take_vendor_text;
use crate::process::{self, Mode};
use crate::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use crate::sync::{Light, Mutex, RwLock};
use crate::transfer::Spares;
use crate::{Error, ErrorKind, Result, lock};
use current::{Restore, current};
use std::ptr;
use std::sync::{OnceLock, PoisonError, Weak};

const NO_RANK: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Primary,
    Created,
    Borrowed,
}

/// Holding this keeps nothing open; that is `Device`'s job.
pub struct Context {
    pub raw: Handle,
    pub index: usize,
    pub(super) origin: Origin,
    rank: AtomicUsize,
    was_reset: AtomicBool,
    was_released: AtomicBool,
    /// Why the vendor may have work here that no wait of ours can see the end of.
    stranded: OnceLock<Error>,
    /// Held for reading by those who use the context with no handle to it.
    visitors: RwLock<()>,
    pub streams_made: AtomicUsize,
    pub(super) anchors: AtomicUsize,
    /// Events to record again. A wait that is already queued keeps the record that it was queued for.
    /// Those that take timestamps are second.
    spare_events: [Light<Vec<Handle>>; 2],
    /// Streams to capture on again.
    pub spare_streams: Mutex<Vec<Handle>>,
    pub spare_staging: Mutex<Spares>,
    pub cache: Light<Cache>,
    pub(super) retirement: Retirement,
    /// The contexts whose devices this one has been given access to.
    pub(super) peers: Mutex<Vec<Weak<Context>>>,
}

impl Context {
    /// Takes one reference on the primary context, or creates another.
    pub(super) fn open(index: i32, origin: Origin) -> Result<Self> {
        // SAFETY: the pointer is valid.
        let bind = || unsafe {
            match origin {
                Origin::Created => call!(aclrtCreateContext(&mut ptr::null_mut(), index)),
                _ => call!(aclrtSetDevice(index)),
            }
        };
        Self::bound_by(bind, origin).map_err(|error| error.at(None, Some(index as usize)))
    }

    pub(super) fn borrow(raw: acl_sys::aclrtContext) -> Result<Self> {
        // SAFETY: the vendor checks a context handle.
        Self::bound_by(|| unsafe { call!(aclrtSetCurrentContext(raw)) }, Origin::Borrowed)
    }

    /// The context that `bind` makes current.
    fn bound_by(bind: impl FnOnce() -> Result<()>, origin: Origin) -> Result<Self> {
        let previous = Restore(current()?);
        let (mut raw, mut index) = (ptr::null_mut(), 0);
        bind()?;
        // SAFETY: the pointers are valid.
        unsafe {
            call!(aclrtGetCurrentContext(&mut raw))?;
            call!(aclrtGetDevice(&mut index))?;
        }
        if previous.0.is_null() {
            take_vendor_text();
        }
        Ok(Self {
            raw: Handle(raw),
            index: index as usize,
            origin,
            rank: NO_RANK.into(),
            was_reset: false.into(),
            was_released: false.into(),
            stranded: OnceLock::new(),
            visitors: RwLock::default(),
            streams_made: 0.into(),
            anchors: 0.into(),
            spare_events: Default::default(),
            spare_streams: Mutex::default(),
            spare_staging: Mutex::default(),
            cache: Light::default(),
            retirement: Retirement::default(),
            peers: Mutex::default(),
        })
    }

    /// Frees the memory, streams and events that are kept for later use. The context must be current.
    pub(super) fn free_spares(&self) -> Result<()> {
        self.trim(0);
        lock(&self.spare_staging).clear();
        // SAFETY: the spares are ours and unused, and they go while their device is open.
        unsafe {
            lock(&self.spare_streams).drain(..).try_for_each(|stream| call!(aclrtDestroyStream(stream.0)))?;
            let destroy = |event: Handle| call!(aclrtDestroyEvent(event.0));
            self.spare_events.iter().try_for_each(|events| events.lock().drain(..).try_for_each(destroy))
        }
    }

    /// Frees the spares, and gives the context back.
    ///
    /// # Safety
    ///
    /// It must be called once, with the context current, and nothing of the context may be used afterwards.
    pub(super) unsafe fn release(&self) -> Result<()> {
        let _alone = self.visitors.write().unwrap_or_else(PoisonError::into_inner);
        self.was_released.store(true, Relaxed);
        self.free_spares()?;
        // SAFETY: the caller's conditions.
        unsafe {
            match self.origin {
                Origin::Primary => call!(aclrtResetDevice(self.index as i32)),
                Origin::Created => call!(aclrtDestroyContext(self.raw.0)),
                Origin::Borrowed => Ok(()),
            }
        }
    }

    /// Keeps the context from closing while `body` runs. `None` if it is closed, and so all its work is over.
    /// `body` must drop no handle.
    pub fn visit<R>(&self, body: impl FnOnce() -> R) -> Option<R> {
        let _visiting = self.visitors.read().unwrap_or_else(PoisonError::into_inner);
        (!self.is_closed()).then(body)
    }

    pub(super) fn mark_reset(&self) {
        self.was_reset.store(true, Relaxed);
        let stale = self.cache.lock().take_all();
        drop(stale);
    }

    /// After this the context is never closed.
    pub fn strand(&self, why: &Error) {
        self.stranded.get_or_init(|| why.clone());
    }

    pub fn check_not_stranded(&self) -> Result<()> {
        self.stranded.get().cloned().map_or(Ok(()), Err)
    }

    pub fn is_closed(&self) -> bool {
        self.was_released.load(Relaxed) || self.was_reset.load(Relaxed)
    }

    /// Whether its handles are stale although we did not give them back. A drop then leaks.
    #[inline]
    pub fn is_gone(&self) -> bool {
        process::is_over() || self.was_reset.load(Relaxed)
    }

    #[inline]
    pub fn check_not_gone(&self) -> Result<()> {
        if self.is_gone() { Err(self.why_gone()) } else { Ok(()) }
    }

    #[cold]
    fn why_gone(&self) -> Error {
        let reset = || Error::new(ErrorKind::Poisoned, "the device was reset by force; open it again");
        self.label(process::check_running().err().unwrap_or_else(reset))
    }

    /// Whether this thread may call the vendor for this context.
    #[inline(always)]
    pub fn check(&self) -> Result<()> {
        self.check_not_gone()?;
        if process::mode() == Mode::Callback { self.refuse_callback() } else { Ok(()) }
    }

    #[cold]
    fn refuse_callback(&self) -> Result<()> {
        process::check().map_err(|error| self.label(error))
    }

    pub fn set_rank(&self, rank: usize) {
        self.rank.store(rank, Relaxed);
    }

    #[cold]
    pub fn label(&self, error: Error) -> Error {
        // A call that the abort interrupted knows nothing of its cause.
        let error = match self.stranded.get() {
            Some(why)
                if (why.kind(), error.kind()) == (ErrorKind::Timeout, ErrorKind::Aborted)
                    && error.function().is_some() =>
            {
                error.prefixed(format_args!("after {}", why.summary())).of_kind(why.kind())
            }
            _ => error,
        };
        error.at(Some(self.rank.load(Relaxed)).filter(|rank| *rank != NO_RANK), Some(self.index))
    }
}
