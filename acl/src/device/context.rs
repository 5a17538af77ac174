//! A device's context: making it current, and what its streams share.

use super::retired::Retirement;
use crate::allocator::Cache;
use crate::error::{take_vendor_text, warn};
use crate::process::{self, Mode};
use crate::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use crate::sync::{Light, Mutex, RwLock};
use crate::transfer::Spares;
use crate::{Error, ErrorKind, Result, lock};
use std::ffi::c_void;
use std::ptr;
use std::sync::{OnceLock, PoisonError, Weak};

const NO_RANK: usize = usize::MAX;
const NO_CONTEXT: i32 = acl_sys::ACL_ERROR_RT_CONTEXT_NULL as _;

/// A vendor handle or a device address.
#[derive(Clone, Copy)]
pub struct Handle(pub *mut c_void);

// SAFETY: it is only a number here, and the vendor takes its handles from any thread.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

impl Handle {
    /// Another library's `what`.
    pub fn borrowed(raw: *mut c_void, what: &str) -> Result<Self> {
        if raw.is_null() {
            return Err(Error::invalid(format!("cannot borrow the {what}: its handle is null")));
        }
        Ok(Self(raw))
    }
}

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

/// Puts a context back when dropped. Null is for none, since a thread cannot be unbound.
pub struct Restore(acl_sys::aclrtContext);

impl Drop for Restore {
    #[inline(always)]
    fn drop(&mut self) {
        #[cold]
        fn put_back(context: acl_sys::aclrtContext) {
            // SAFETY: the vendor checks a context handle, and refuses one that was destroyed meanwhile.
            if !matches!(unsafe { acl_sys::aclrtSetCurrentContext(context) }, Ok(0)) {
                take_vendor_text();
            }
        }
        if !self.0.is_null() {
            put_back(self.0);
        }
    }
}

/// The thread's context, or null. Foreign code can change it at any time, so it is never cached.
#[inline(always)]
fn current() -> Result<acl_sys::aclrtContext> {
    let mut context = ptr::null_mut();
    // SAFETY: the pointer is valid.
    let status = unsafe { acl_sys::aclrtGetCurrentContext(&mut context) }?;
    match status {
        0 => Ok(context),
        NO_CONTEXT => Ok(ptr::null_mut()),
        _ => Error::check("aclrtGetCurrentContext", Ok(status)).map(|()| context),
    }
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

    #[inline(always)]
    pub fn with_current<R>(&self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        let _restore = self.enter()?;
        body().map_err(|error| self.label(error))
    }

    /// Makes the context current until the result is dropped. Unlike a closure, this moves nothing of the caller's.
    #[inline(always)]
    pub fn enter(&self) -> Result<Restore> {
        self.check()?;
        self.enter_from(current().map_err(|error| self.label(error))?)
    }

    /// Like `with_current`, for what must not be left undone, such as a drop or the end of a capture. If the thread's context
    /// cannot be read, that is a warning, and it is not put back.
    pub fn finish<R>(&self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        self.check()?;
        let previous = current().map_err(|error| warn(&self.label(error)));
        let _restore = self.enter_from(previous.unwrap_or(ptr::null_mut()))?;
        body().map_err(|error| self.label(error))
    }

    #[inline(always)]
    fn enter_from(&self, previous: acl_sys::aclrtContext) -> Result<Restore> {
        if previous == self.raw.0 { Ok(Restore(ptr::null_mut())) } else { self.switch_from(previous) }
    }

    /// Like `with_current`, for a caller that has made `current` current.
    #[inline]
    pub fn coming_from<R>(&self, current: &Self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        if ptr::eq(self, current) { body() } else { self.with_current(body) }
    }

    /// Runs a wait for a stream of any context. If that context has failed, the vendor leaves it current.
    pub fn keeping_current(wait: impl FnOnce() -> Result<()>) -> Result<()> {
        let previous = current()?;
        wait().inspect_err(|_| drop(Restore(previous)))
    }

    #[cold]
    fn switch_from(&self, previous: acl_sys::aclrtContext) -> Result<Restore> {
        // SAFETY: the vendor checks a context handle.
        unsafe { call!(aclrtSetCurrentContext(self.raw.0)) }.map_err(|error| self.label(error))?;
        if previous.is_null() {
            // Asking for the missing context left an error behind.
            take_vendor_text();
        }
        Ok(Restore(previous))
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

    /// The context must be current.
    pub fn take_event(&self, timed: bool) -> Result<Handle> {
        let spare = self.spare_events[usize::from(timed)].lock().pop();
        spare.map_or_else(|| self.new_event(timed), Ok)
    }

    /// The context must be current.
    pub fn new_event(&self, timed: bool) -> Result<Handle> {
        let mut event = ptr::null_mut();
        let flags = acl_sys::ACL_EVENT_SYNC | if timed { acl_sys::ACL_EVENT_TIME_LINE } else { 0 };
        // Of the vendor's three kinds of event, only this one may be captured, or recorded again with no reset.
        // SAFETY: the pointer is valid.
        unsafe { call!(aclrtCreateEventExWithFlag(&mut event, flags)) }?;
        Ok(Handle(event))
    }

    pub fn return_event(&self, event: Handle, timed: bool) {
        if !self.is_gone() {
            self.spare_events[usize::from(timed)].lock().push(event);
        }
    }
}
