//! Queued copies between device and pinned memory.

use crate::buffer::Span;
use crate::process::{self, Mode};
use crate::{CopySource, CopyTarget, Device, Pod, Result, Stream, Use, Work};
use acl_sys::{ACL_MEMCPY_DEVICE_TO_DEVICE, ACL_MEMCPY_DEVICE_TO_HOST, ACL_MEMCPY_HOST_TO_DEVICE, Release};
use std::ffi::c_void;

/// The most that one of the vendor's 2D copies takes.
const MOST_ROW_BYTES: usize = 5_000_000;
const MOST_ROWS: usize = 5 << 20;

/// The shape of a [2D copy](Stream::copy_2d), in elements. It starts at the first element of each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rect {
    rows: usize,
    columns: usize,
    source_pitch: usize,
    target_pitch: usize,
}

impl Rect {
    /// `rows` rows of `columns` elements, with no gap between them on either side.
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, source_pitch: columns, target_pitch: columns }
    }

    /// The distance from one row of the source to the next.
    pub const fn source_pitch(self, source_pitch: usize) -> Self {
        Self { source_pitch, ..self }
    }

    /// The distance from one row of the target to the next.
    pub const fn target_pitch(self, target_pitch: usize) -> Self {
        Self { target_pitch, ..self }
    }

    /// The part of a side from its first row to the end of its last.
    fn within<'a, T>(self, side: Span<'a>, name: &str, pitch: usize) -> Result<Span<'a>> {
        let Self { rows, columns, .. } = self;
        if pitch < columns {
            return Err(
                side.invalid(format!("the {name}'s pitch of {pitch} is less than the {columns} columns"))
            );
        }
        let needed =
            if rows == 0 || columns == 0 { 0 } else { (rows as u128 - 1) * pitch as u128 + columns as u128 };
        if needed > side.len() as u128 {
            return Err(side.invalid(format!(
                "{rows} rows of {columns} at a pitch of {pitch} need {needed} elements, and the {name} has {}",
                side.len()
            )));
        }
        side.part::<T>(..needed as usize)
    }
}

impl Stream {
    /// Queues a copy from `source` to `target`, which have the same length.
    ///
    /// One side is on this stream's device. The other may be there too, be [pinned](crate::PinnedBuffer), or be on
    /// another device, to which [peer access](crate::Device::enable_peer_access) is then enabled. Streams of two
    /// devices cannot wait for each other, so where one needs the other's work, the call that queues it waits on the
    /// host.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// let (here, there) = (acl::Device::new(0)?.stream()?, acl::Device::new(1)?.stream()?);
    /// let (x, mut y) = (here.upload(&[1, 2])?, there.zeros(2)?);
    /// here.copy(&x, &mut y)?;
    /// assert_eq!(there.download(&y)?, [1, 2]);
    /// # Ok::<(), acl::Error>(())
    /// ```
    #[doc(alias = "aclrtMemcpyAsync", alias = "memcpy_dtod")]
    #[inline]
    pub fn copy<T: Pod>(&self, source: &impl CopySource<T>, target: &mut impl CopyTarget<T>) -> Result<()> {
        let (source, target) = (source.span(), (*target).span());
        let bytes = source.bytes().len();
        span!("copy", bytes);
        self.check_lengths("copy", source.len(), target.len())?;
        // SAFETY: the copy touches just the two spans, which the borrows keep apart.
        unsafe {
            self.queue_copy(
                source,
                target,
                #[inline(always)]
                move |from, to, kind, raw| match bytes {
                    0 => Ok(()),
                    _ => call!(aclrtMemcpyAsync(to, bytes, from, bytes, kind, raw)),
                },
            )
        }
    }

    /// Queues a copy of a rectangle, between the same kinds of memory as [`copy`](Self::copy). The gaps between the
    /// target's rows keep their values. Between two devices, and on CANN 8.5 within one, each row is a copy of its own.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// let stream = acl::Device::new(0)?.stream()?;
    /// let (matrix, mut right) = (stream.upload(&[1, 2, 3, 4, 5, 6])?, stream.zeros(4)?);
    /// stream.copy_2d(&matrix.slice(1..)?, &mut right, acl::Rect::new(2, 2).source_pitch(3))?;
    /// assert_eq!(stream.download(&right)?, [2, 3, 5, 6]);
    /// # Ok::<(), acl::Error>(())
    /// ```
    #[doc(alias = "aclrtMemcpy2dAsync")]
    pub fn copy_2d<T: Pod>(
        &self,
        source: &impl CopySource<T>,
        target: &mut impl CopyTarget<T>,
        rect: Rect,
    ) -> Result<()> {
        span!("copy_2d", rect.rows, rect.columns);
        self.device().context().check()?;
        let source = rect.within::<T>(source.span(), "source", rect.source_pitch)?;
        let target = rect.within::<T>((*target).span(), "target", rect.target_pitch)?;
        let rows = if source.bytes().is_empty() { 0 } else { rect.rows };
        // Each of these that is used lies within a span, so it does not overflow.
        let [width, from_pitch, to_pitch] =
            [rect.columns, rect.source_pitch, rect.target_pitch].map(|len| len.wrapping_mul(size_of::<T>()));
        // The vendor's 2D copy does not go between devices, and in 8.5 not within one either.
        let by_rows = !source.is_pinned()
            && !target.is_pinned()
            && (source.device().index() != target.device().index() || Release::loaded()? == Release::V8_5);
        let at_once = if width > MOST_ROW_BYTES || by_rows { 1 } else { MOST_ROWS };
        let queue = |from: *mut c_void, to: *mut c_void, kind, raw| {
            (0..rows).step_by(at_once).try_for_each(|row| {
                let (from, to) =
                    (from.wrapping_byte_add(row * from_pitch), to.wrapping_byte_add(row * to_pitch));
                // SAFETY: these rows lie within the two spans.
                unsafe {
                    match at_once.min(rows - row) {
                        1 => call!(aclrtMemcpyAsync(to, width, from, width, kind, raw)),
                        rows => {
                            call!(aclrtMemcpy2dAsync(to, to_pitch, from, from_pitch, width, rows, kind, raw))
                        }
                    }
                }
            })
        };
        // SAFETY: the copies touch just the two spans, which the borrows keep apart.
        unsafe { self.queue_copy(source, target, queue) }
    }

    /// `queue` is given the source's address, the target's, the kind of copy and the raw stream.
    ///
    /// # Safety
    ///
    /// `target` comes from an exclusive borrow. What `queue` queues reads only `source` and writes only `target`.
    #[inline(always)]
    unsafe fn queue_copy(
        &self,
        source: Span<'_>,
        target: Span<'_>,
        queue: impl FnOnce(*mut c_void, *mut c_void, acl_sys::aclrtMemcpyKind, acl_sys::aclrtStream) -> Result<()>,
    ) -> Result<()> {
        self.check_outside_groups()?;
        let mut uses = [Use::of(source, false), Use::of(target, true)];
        let kind = match (source.is_pinned(), target.is_pinned()) {
            (false, false) => ACL_MEMCPY_DEVICE_TO_DEVICE,
            (true, false) => ACL_MEMCPY_HOST_TO_DEVICE,
            (false, true) => ACL_MEMCPY_DEVICE_TO_HOST,
            (true, true) => {
                return Err(
                    self.invalid(format_args!("both sides are pinned, and a stream cannot copy on the host"))
                );
            }
        };
        if kind == ACL_MEMCPY_DEVICE_TO_DEVICE
            && source.device() != target.device()
            && source.device().index() != target.device().index()
        {
            let is_source_near = self.reach_peer(source.device(), target.device())?;
            (uses[0].from_anywhere, uses[1].from_anywhere) = (!is_source_near, is_source_near);
        }
        let (from, to) = (source.address(), target.address());
        let context = self.device().context();
        let _restore = context.enter()?;
        // SAFETY: the caller's conditions.
        let queued = unsafe { self.check_and_operate(uses, Work::Local, |raw| queue(from, to, kind, raw)) };
        queued.map_err(|error| context.label(error))?;
        if kind != ACL_MEMCPY_DEVICE_TO_DEVICE && process::mode() == Mode::Normal {
            self.fence_for_host().map_err(|error| context.label(error))?;
        }
        Ok(())
    }

    /// Lets the side that is on another device be reached, and says whether that is the target.
    #[cold]
    fn reach_peer(&self, source: &Device, target: &Device) -> Result<bool> {
        let here = self.device().context();
        let is_source_near = source.index() == here.index;
        if !is_source_near && target.index() != here.index {
            return Err(self.invalid(format_args!("neither side of the copy is on the stream's device")));
        }
        process::check_not_capturing("a copy between devices")?;
        here.connect(if is_source_near { target } else { source }.context()).map(|()| is_source_near)
    }

    /// Lets the host wait for the work so far and no later work. The context must be current.
    pub(super) fn fence_for_host(&self) -> Result<()> {
        self.timeline().record_now(false).map(drop)
    }
}
