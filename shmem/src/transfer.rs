//! Contiguous puts and gets.

use crate::routes::Route;
use crate::session::{STAGING_AT, STAGING_BYTES, Session};
use crate::status::unsupported;
use crate::{Error, Remote, Result, Shmem, Signal, Update};
use acl::__private::{check_not_capturing, spreads};
use acl::sys::{ACL_MEMCPY_DEVICE_TO_DEVICE, aclrtMemcpyAsync, aclrtStream};
use acl::{DeviceRead, DeviceWrite, Pod, Stream, Use, Work};
use std::ffi::c_void;

/// Bytes on their way between this PE and another.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub is_put: bool,
    pub local: *mut c_void,
    pub remote: *mut c_void,
    pub bytes: usize,
    pub pe: usize,
    pub route: Route,
}

impl Shmem {
    /// Queues copying `source`, which is any device memory, to `target` on its PE. They have the same length, of any size.
    ///
    /// The data is there before `stream` goes on. The other PE learns of that only from a signal or a barrier after it.
    #[doc(alias = "aclshmemx_putmem_on_stream")]
    #[inline]
    pub fn put<T: Pod>(
        &self,
        source: &impl DeviceRead<T>,
        target: &Remote<T>,
        stream: &Stream,
    ) -> Result<()> {
        self.session.transfer(true, Use::read(source), source.as_slice().len(), target, stream)
    }

    /// Queues copying `source` from its PE to `target`, which is any device memory. They have the same length, of any size.
    #[doc(alias = "aclshmemx_getmem_on_stream")]
    #[inline]
    pub fn get<T: Pod>(
        &self,
        source: &Remote<T>,
        target: &mut impl DeviceWrite<T>,
        stream: &Stream,
    ) -> Result<()> {
        let len = target.as_slice().len();
        self.session.transfer(false, Use::write(target), len, source, stream)
    }

    /// Queues a [`put`](Self::put), and then an update of `signal` on the same PE. Whoever sees that sees the data.
    ///
    /// If either is refused, neither is queued.
    #[doc(alias = "aclshmem_putmem_signal")]
    pub fn put_signal<T: Pod>(
        &self,
        source: &impl DeviceRead<T>,
        target: &Remote<T>,
        signal: Signal<'_>,
        update: Update,
        stream: &Stream,
    ) -> Result<()> {
        signal.check_send(update, target.pe(), stream)?;
        self.put(source, target, stream)?;
        signal.send(update, target.pe(), stream)
    }

    /// Queues writing `value` to `target`, which is one element.
    #[doc(alias = "aclshmem_int32_p", alias = "p")]
    pub fn put_value<T: Pod>(&self, value: T, target: &Remote<T>, stream: &Stream) -> Result<()> {
        self.check_single(target, stream)?;
        self.put(&stream.filled(1, value)?, target, stream)
    }

    /// Reads `source`, which is one element, after all that is queued on `stream`. It waits for that.
    #[doc(alias = "aclshmem_int32_g", alias = "g")]
    pub fn get_value<T: Pod>(&self, source: &Remote<T>, stream: &Stream) -> Result<T> {
        self.check_single(source, stream)?;
        check_not_capturing("getting a value").map_err(|error| self.session.label(error))?;
        let (mut copy, mut value) = (stream.zeros(1)?, [T::zeroed()]);
        self.get(source, &mut copy, stream)?;
        stream.download_into(&copy, &mut value).map(|()| value[0])
    }

    fn check_single<T>(&self, remote: &Remote<T>, stream: &Stream) -> Result<()> {
        self.session.check_stream(stream)?;
        match remote.len() {
            1 => Ok(()),
            len => Err(self
                .session
                .invalid(format!("a value is one element, not {len}: write `buffer.remote(pe, i..=i)`"))),
        }
    }

    /// The library's kernels are for one chip and one range of toolkits, and it reports no failure of theirs.
    pub(crate) fn test_kernels(&self, stream: &Stream) -> Result<()> {
        const PATTERN: i32 = 0x0123_4567;
        let (mut words, (set, value)) = (self.session.words(&self.device), Update::Set(PATTERN).raw());
        let mut arrives = || {
            let used = Use::write(&mut words);
            let (word, pe) = (used.as_raw().cast(), self.rank() as i32);
            // SAFETY: the kernel writes the first word.
            unsafe {
                stream.with_raw(&[used], Work::Local, |raw| {
                    launch!(aclshmemx_signal_op_on_stream(word, value, set, pe, raw))
                })
            }?;
            Ok(stream.download(&words.cast::<i32>()?)?[0] == PATTERN)
        };
        match arrives() {
            Ok(true) => Ok(()),
            Ok(false) => Err(unsupported("a signal of this PE to itself did not arrive".into())),
            Err(error) => Err(error),
        }
        .map_err(|error| {
            error.advised(format_args!(
                "Check that SHMEM was built for {}, and for this toolkit.",
                self.device.name()
            ))
        })
    }
}

impl Session {
    /// `local` is a use of `len` elements.
    #[inline]
    pub fn transfer<T>(
        &self,
        is_put: bool,
        local: Use<'_>,
        len: usize,
        remote: &Remote<T>,
        stream: &Stream,
    ) -> Result<()> {
        self.check_stream(stream)?;
        if len != remote.len() {
            let name = if is_put { "put" } else { "get" };
            return Err(self.invalid(format!(
                "a {name} has {len} elements here and {} on PE {}",
                remote.len(),
                remote.pe()
            )));
        }
        let transfer = self.plan(is_put, &local, len, remote)?;
        let uses = [local, remote.access(self.shape.rank, is_put), self.engine_queues()];
        let uses = &uses[..if transfer.route.has_queue() { 3 } else { 2 }];
        // SAFETY: the uses have the bytes of both sides, and stand for the engine and its staging area.
        unsafe { stream.with_raw(uses, Work::Local, |raw| self.queue(transfer, stream, raw)) }
    }

    /// For `len` elements here.
    #[inline]
    pub fn plan<T>(&self, is_put: bool, local: &Use<'_>, len: usize, remote: &Remote<T>) -> Result<Transfer> {
        remote.check_open().map_err(|error| self.label(error))?;
        let (pe, bytes) = (remote.pe(), len * size_of::<T>());
        let route = self.routes.to(pe).map_err(|error| self.label(error))?;
        let (here, there) = (local.as_raw().addr(), remote.address().addr());
        if pe == self.shape.rank
            && here.max(there) < (here + bytes).min(there + remote.len() * size_of::<T>())
        {
            return Err(self.invalid("the two sides of a transfer within this PE overlap".into()));
        }
        Ok(Transfer { is_put, local: local.as_raw(), remote: remote.address(), bytes, pe, route })
    }

    /// # Safety
    ///
    /// It is in an operation of `stream`, which gave `raw`. That declares both sides, and the route's queues if it has any.
    #[inline]
    pub unsafe fn queue(&self, transfer: Transfer, stream: &Stream, raw: aclrtStream) -> Result<()> {
        let Transfer { is_put, bytes, pe, route, .. } = transfer;
        if route.has_queue() {
            spreads(stream);
        }
        // The network card knows only the heap.
        let is_staged = route == Route::Roce && !self.heap.contains(&transfer.local.addr());
        let piece = if is_staged { STAGING_BYTES } else { route.piece() };
        for done in (0..bytes).step_by(piece) {
            let (local, remote) =
                (transfer.local.wrapping_byte_add(done), transfer.remote.wrapping_byte_add(done));
            let (near, bytes) =
                (if is_staged { self.control.at(STAGING_AT) } else { local }, piece.min(bytes - done));
            // SAFETY: the caller's conditions, and each range is within a side or the staging area.
            unsafe {
                let copy = |to, from| {
                    Error::check(
                        "aclrtMemcpyAsync",
                        aclrtMemcpyAsync(to, bytes, from, bytes, ACL_MEMCPY_DEVICE_TO_DEVICE, raw),
                    )
                };
                let stage = |to, from| if is_staged { copy(to, from) } else { Ok(()) };
                match (route, is_put) {
                    (Route::Own, true) => copy(remote, local),
                    (Route::Own, false) => copy(local, remote),
                    (_, true) => stage(near, local).and_then(|()| {
                        launch!(aclshmemx_putmem_on_stream(remote, near, bytes, pe as i32, raw))
                    }),
                    (_, false) => launch!(aclshmemx_getmem_on_stream(near, remote, bytes, pe as i32, raw))
                        .and_then(|()| stage(local, near)),
                }
            }?;
        }
        Ok(())
    }
}
