//! Typed buffers in a window.

use super::Context;
use super::context::Window;
use crate::{Movable, Result};
use acl::kernel::{Argument, Lent, Parameter};
use acl::{DeviceSlice, DeviceSliceMut, Stream};
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

/// Elements at the same offset in every rank's window, from [`Context::buffer`].
///
/// Kernels that are given `&Shared` may all read and write it at once, on this rank and from its peers, and order
/// themselves by signals. Other work uses [`local`](Self::local) and [`local_mut`](Self::local_mut), and is ordered with
/// this rank's kernels. With the peers' it is ordered by the next [reset](super::SignalMatrix::reset). So fill it
/// before a reset: after that, a peer's kernel may be writing already.
pub struct Shared<T> {
    window: Arc<Window>,
    bytes: Range<usize>,
    element: PhantomData<fn() -> T>,
}

impl Context {
    /// Carves a buffer of zeros from the window, at a multiple of 512 bytes.
    ///
    /// All ranks call it with the same type and length, in the same order and before
    /// [`signals`](Self::signals), and it waits for them and for `stream`. If they differ, it
    /// is an error on all. The bytes are never given out again.
    pub fn buffer<T: Movable>(&self, len: usize, stream: &Stream) -> Result<Shared<T>> {
        let bytes = self.carve(
            &format!("{len} {}", T::ELEMENT.name),
            len.checked_mul(size_of::<T>()),
            false,
            stream,
        )?;
        Ok(Shared { window: self.0.clone(), bytes, element: PhantomData })
    }
}

impl<T: Movable> Shared<T> {
    /// The number of elements.
    pub fn len(&self) -> usize {
        self.bytes.len() / size_of::<T>()
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Where it starts in each window, in bytes.
    pub fn offset(&self) -> usize {
        self.bytes.start
    }

    /// This rank's elements, for any operation to read.
    pub fn local(&self) -> DeviceSlice<'_, T> {
        self.window.part(&self.bytes)
    }

    /// This rank's elements, for any operation to write.
    pub fn local_mut(&mut self) -> DeviceSliceMut<'_, T> {
        // SAFETY: these bytes of the window were given out once, and this borrow is exclusive.
        unsafe { self.window.gated.writable(self.window.part(&self.bytes)) }
    }
}

// SAFETY: the use is of the bytes at that address.
unsafe impl<T: Movable> Argument for &Shared<T> {
    const PARAMETER: Parameter = Parameter::Write(T::ELEMENT.name);

    fn lend(&self) -> Lent<'_> {
        self.window.lend(&self.bytes)
    }
}

impl<T: Movable> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shared<{}>", T::ELEMENT.name)?;
        f.debug_struct("").field("len", &self.len()).field("offset", &self.offset()).finish()
    }
}
