//! The untyped memory behind device and pinned buffers, and spans of it.

use crate::allocator::{Block, PADDING, padded};
use crate::device::{Context, Handle};
use crate::process::{self, Mode};
use crate::stream::{Backing, Timeline, Usage};
use crate::tracking::Stamps;
use crate::{Device, Error, Result, Stream, graph};
use std::ffi::c_void;
use std::ops::{Bound, Range, RangeBounds};
use std::ptr;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// Device memory that the vendor's spare bytes follow.
    Padded,
    /// Device memory with spare bytes only up to a multiple of 32.
    Rounded,
    /// Device memory that someone else's data may follow.
    Bare,
    Pinned,
}

pub(crate) struct Memory {
    /// It may be null if there are no bytes, which the vendor cannot allocate.
    pub start: Handle,
    /// At most `isize::MAX`.
    pub bytes: usize,
    pub kind: Kind,
    // This goes before the device can close.
    pub usage: Arc<Usage>,
    pub device: Device,
}

/// What a new buffer is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// The stream writes it first, so it may still be busy there.
    Queued,
    /// The same, and the user never sees it.
    Scratch,
    /// The host writes it first.
    Idle,
}

/// The size of `len` elements.
#[inline]
pub(crate) fn size_of_elements<T>(len: usize, device: &Device) -> Result<usize> {
    len.checked_mul(size_of::<T>()).filter(|bytes| isize::try_from(*bytes).is_ok()).ok_or_else(|| {
        let problem = format!("{len} elements of {} bytes overflow a size", size_of::<T>());
        device.context().label(Error::invalid(problem))
    })
}

/// Any form of range over `len` elements, or why it is none.
pub fn within(range: impl RangeBounds<usize>, len: usize) -> Result<Range<usize>, String> {
    let start = match range.start_bound() {
        Bound::Included(start) => *start as u128,
        Bound::Excluded(before) => *before as u128 + 1,
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(last) => *last as u128 + 1,
        Bound::Excluded(end) => *end as u128,
        Bound::Unbounded => len as u128,
    };
    match start <= end && end <= len as u128 {
        true => Ok(start as usize..end as usize),
        false => Err(format!("the range {start}..{end} is not within {len} elements")),
    }
}

/// Unless a graph still holds it, a block goes back to the cache with its usage.
impl Drop for Memory {
    #[inline]
    fn drop(&mut self) {
        if self.usage.is_private && Arc::strong_count(&self.usage) == 1 {
            self.usage.context.give_back(Block { usage: self.usage.clone() });
        }
    }
}

#[inline(always)]
fn from_cache(
    context: &Arc<Context>,
    bytes: usize,
    early_on: Option<&Arc<Timeline>>,
) -> Result<(Handle, Arc<Usage>)> {
    context.allocate(bytes, early_on).map(|block| (block.start(), block.usage))
}

impl Memory {
    /// It is not initialised.
    #[inline]
    pub fn allocate(stream: &Stream, bytes: usize, purpose: Purpose) -> Result<Self> {
        let (device, context) = (stream.device(), stream.device().context());
        context.check()?;
        let (start, usage) = if bytes == 0 || process::mode() == Mode::Capturing {
            Self::allocate_rarely(stream, bytes, purpose)?
        } else {
            from_cache(context, bytes, Some(stream.timeline()).filter(|_| purpose != Purpose::Idle))?
        };
        Ok(Self { start, bytes, kind: Kind::Padded, usage, device: device.clone() })
    }

    /// No bytes, or in a capture.
    #[cold]
    fn allocate_rarely(stream: &Stream, bytes: usize, purpose: Purpose) -> Result<(Handle, Arc<Usage>)> {
        let context = stream.device().context();
        match bytes {
            0 => Ok((
                Handle(ptr::null_mut()),
                Usage::new(context, "a buffer", Backing::Nothing, Stamps::default()),
            )),
            _ => graph::allocate(stream, bytes, purpose, || from_cache(context, bytes, None)),
        }
    }

    /// `owner` is dropped, with the context current, when no handle, queued work or graph uses the memory.
    pub fn adopt(
        device: &Device,
        start: *mut c_void,
        bytes: usize,
        kind: Kind,
        owner: impl Send + 'static,
    ) -> Self {
        let noun = if kind == Kind::Pinned { "a pinned buffer" } else { "a buffer" };
        let usage = Usage::owning(device.context(), noun, owner);
        Self { start: Handle(start), bytes, kind, usage, device: device.clone() }
    }

    /// All of it, as `len` elements.
    #[inline]
    pub fn span(&self, len: usize) -> Span<'_> {
        Span { memory: self, start: 0, end: self.bytes, len }
    }
}

/// Some elements of a buffer. It is public only for the sealed traits to return, and has no public method.
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations)]
pub struct Span<'a> {
    memory: &'a Memory,
    start: usize,
    end: usize,
    len: usize,
}

impl<'a> Span<'a> {
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.len
    }

    /// Within the allocation.
    #[inline]
    pub(crate) fn bytes(self) -> Range<usize> {
        self.start..self.end
    }

    #[inline]
    pub(crate) fn address(self) -> *mut c_void {
        self.memory.start.0.wrapping_byte_add(self.start)
    }

    #[inline]
    pub(crate) fn usage(self) -> &'a Arc<Usage> {
        &self.memory.usage
    }

    #[inline]
    pub(crate) fn device(self) -> &'a Device {
        &self.memory.device
    }

    #[inline]
    pub(crate) fn is_pinned(self) -> bool {
        self.memory.kind == Kind::Pinned
    }

    /// How many of the bytes after it are no one's.
    pub(crate) fn spare_bytes(self) -> usize {
        match self.memory.kind {
            _ if self.end != self.memory.bytes => 0,
            Kind::Padded => padded(self.end) - self.end,
            Kind::Rounded => padded(self.end) - PADDING - self.end,
            Kind::Bare | Kind::Pinned => 0,
        }
    }

    #[cold]
    pub(crate) fn invalid(self, problem: String) -> Error {
        self.device().context().label(Error::invalid(problem))
    }

    /// Some of its elements, which are of type `T`.
    pub(crate) fn part<T>(self, range: impl RangeBounds<usize>) -> Result<Self> {
        let Range { start, end } = within(range, self.len).map_err(|problem| self.invalid(problem))?;
        let byte = |index| self.start + index * size_of::<T>();
        Ok(Self { memory: self.memory, start: byte(start), end: byte(end), len: end - start })
    }

    /// Its elements in at most 2^20 parts, since the host keeps a list of them.
    pub(crate) fn chunks<T>(self, len: usize) -> Result<impl Iterator<Item = Result<Self>>> {
        if len == 0 || self.len.div_ceil(len) > 1 << 20 {
            let problem = format!("{} elements cannot be cut into 2^20 or fewer chunks of {len}", self.len);
            return Err(self.invalid(problem));
        }
        Ok((0..self.len)
            .step_by(len)
            .map(move |start| self.part::<T>(start..start + len.min(self.len - start))))
    }

    /// The same bytes as elements of `U`.
    pub(crate) fn cast<U>(self) -> Result<Self> {
        let (bytes, name) = (self.end - self.start, std::any::type_name::<U>());
        let Some(len) = bytes.checked_div(size_of::<U>()).filter(|len| len * size_of::<U>() == bytes) else {
            return Err(self.invalid(format!("{bytes} bytes are no whole number of {name}")));
        };
        if !self.address().cast::<U>().is_aligned() {
            return Err(self.invalid(format!("byte {} of the buffer is not aligned for {name}", self.start)));
        }
        Ok(Self { len, ..self })
    }
}
