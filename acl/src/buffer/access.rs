//! What operations can read and write.

use super::{DeviceSlice, DeviceSliceMut};
use crate::Pod;

/// Another crate may implement a trait for our types if `T` is its own, so each seal names `T` and what it allows.
pub(crate) mod sealed {
    pub trait Sealed<T> {
        /// The type of its slices, which tells device memory from pinned.
        type Slice;

        fn span(&self) -> crate::buffer::Span<'_>;
    }

    pub trait Writable<T> {}
}

/// What a [`copy`](crate::Stream::copy) can read: device or pinned memory.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not device or pinned memory with elements of `{T}`",
    note = "pass a `DeviceBuffer`, a `PinnedBuffer` or a slice of one; `stream.upload_into(..)` takes host data"
)]
pub trait CopySource<T: Pod>: sealed::Sealed<T> {}

/// What a [`copy`](crate::Stream::copy) can write: device or pinned memory.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not writable device or pinned memory with elements of `{T}`",
    note = "pass a `DeviceBuffer`, a `PinnedBuffer`, or a part of one from `slice_mut` or `split_at_mut`"
)]
pub trait CopyTarget<T: Pod>: CopySource<T> + sealed::Writable<T> {}

/// What an operation can read: a [`DeviceBuffer`](super::DeviceBuffer), [`DeviceSlice`] or [`DeviceSliceMut`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not device memory with elements of `{T}`",
    note = "pass a `DeviceBuffer` or a slice of one; `stream.upload(..)` makes one from host data"
)]
pub trait DeviceRead<T: Pod>: CopySource<T> + sealed::Sealed<T, Slice = DeviceSlice<'static, T>> {
    /// All of it.
    #[inline]
    fn as_slice(&self) -> DeviceSlice<'_, T> {
        DeviceSlice::of(self.span())
    }
}

/// What an operation can write: a [`DeviceBuffer`](super::DeviceBuffer) or [`DeviceSliceMut`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not writable device memory with elements of `{T}`",
    note = "pass a `DeviceBuffer`, or a part of one from `slice_mut` or `split_at_mut`"
)]
pub trait DeviceWrite<T: Pod>: DeviceRead<T> + CopyTarget<T> {
    /// All of it.
    #[inline]
    fn as_slice_mut(&mut self) -> DeviceSliceMut<'_, T> {
        DeviceSliceMut::of((*self).span())
    }
}

/// Declares the shared and the exclusive slice of a kind of buffer.
macro_rules! slices {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        pub struct $name<'a, T>($crate::buffer::Span<'a>, std::marker::PhantomData<fn() -> T>);

        impl<'a, T> $name<'a, T> {
            #[inline]
            pub(crate) fn of(span: $crate::buffer::Span<'a>) -> Self {
                Self(span, std::marker::PhantomData)
            }
        }
    )*};
}

/// Gives a type the methods of something readable. Its parts are `$slice`s that may live for `$life`.
macro_rules! readable {
    ($name:ident<$($a:lifetime,)? T>, $slice:ident<$life:lifetime>, |$this:ident| $span:expr) => {
        impl<$($a,)? T: $crate::Pod> $crate::buffer::Sealed<T> for $name<$($a,)? T> {
            type Slice = $slice<'static, T>;

            #[inline]
            fn span(&self) -> $crate::buffer::Span<'_> {
                let $this = self;
                $span
            }
        }

        impl<$($a,)? T: $crate::Pod> $crate::CopySource<T> for $name<$($a,)? T> {}

        impl<$($a,)? T: $crate::Pod> $name<$($a,)? T> {
            /// The number of elements.
            #[inline]
            pub fn len(&self) -> usize {
                $crate::buffer::Sealed::span(self).len()
            }

            /// Whether there are no elements.
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// The device that it belongs to.
            #[inline]
            pub fn device(&self) -> &$crate::Device {
                $crate::buffer::Sealed::span(self).device()
            }

            /// A part to read. A range out of bounds is an error.
            pub fn slice(&self, range: impl std::ops::RangeBounds<usize>) -> $crate::Result<$slice<$life, T>> {
                let $this = self;
                $span.part::<T>(range).map($slice::of)
            }

            /// The first `middle` elements and the rest, to read.
            pub fn split_at(&self, middle: usize) -> $crate::Result<($slice<$life, T>, $slice<$life, T>)> {
                Ok((self.slice(..middle)?, self.slice(middle..)?))
            }

            /// Parts of `len` elements each, to read. The last may be shorter.
            pub fn chunks(&self, len: usize) -> $crate::Result<Vec<$slice<$life, T>>> {
                let $this = self;
                $span.chunks::<T>(len)?.map(|part| part.map($slice::of)).collect()
            }

            /// The same bytes to read as another type, whose size and alignment must fit.
            #[doc(alias = "transmute")]
            pub fn cast<U: $crate::Pod>(&self) -> $crate::Result<$slice<$life, U>> {
                let $this = self;
                $span.cast::<U>().map($slice::of)
            }

            /// The address of the first element, for raw calls and other libraries.
            ///
            /// Work on it is tracked only inside [`Stream::with_raw`](crate::Stream::with_raw).
            #[inline]
            pub fn as_raw(&self) -> *mut T {
                $crate::buffer::Sealed::span(self).address().cast()
            }
        }

        impl<$($a,)? T: $crate::Pod> std::fmt::Debug for $name<$($a,)? T> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}<{}>", stringify!($name), std::any::type_name::<T>())?;
                f.debug_struct("").field("len", &self.len()).field("device", &self.device().index()).finish()
            }
        }
    };
}

/// Gives readable types the methods of something writable. Their parts are `$slice`s.
macro_rules! writable {
    ($slice:ident: $($name:ty),*) => {$(
        impl<T: $crate::Pod> $crate::buffer::Writable<T> for $name {}
        impl<T: $crate::Pod> $crate::CopyTarget<T> for $name {}

        impl<T: $crate::Pod> $name {
            /// A part to write. A range out of bounds is an error.
            pub fn slice_mut(&mut self, range: impl std::ops::RangeBounds<usize>) -> $crate::Result<$slice<'_, T>> {
                $crate::buffer::Sealed::span(self).part::<T>(range).map($slice::of)
            }

            /// The first `middle` elements and the rest, which different streams can write at the same time.
            pub fn split_at_mut(&mut self, middle: usize) -> $crate::Result<($slice<'_, T>, $slice<'_, T>)> {
                let whole = $crate::buffer::Sealed::span(self);
                Ok(($slice::of(whole.part::<T>(..middle)?), $slice::of(whole.part::<T>(middle..)?)))
            }

            /// Parts of `len` elements each, to write. The last may be shorter.
            pub fn chunks_mut(&mut self, len: usize) -> $crate::Result<Vec<$slice<'_, T>>> {
                $crate::buffer::Sealed::span(self).chunks::<T>(len)?.map(|part| part.map($slice::of)).collect()
            }

            /// The same bytes to write as another type, whose size and alignment must fit.
            pub fn cast_mut<U: $crate::Pod>(&mut self) -> $crate::Result<$slice<'_, U>> {
                $crate::buffer::Sealed::span(self).cast::<U>().map($slice::of)
            }
        }
    )*};
}
