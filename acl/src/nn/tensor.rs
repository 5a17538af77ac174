//! Views that give device memory a shape.

use super::layout::Layout;
use super::{Element, Format};
use crate::{Device, DeviceRead, DeviceSlice, DeviceSliceMut, DeviceWrite, Result};
use std::fmt;

/// A view that operators may read, made by [`DeviceBuffer::view`](crate::DeviceBuffer::view) or from a slice.
///
/// It has at most 8 dimensions, and is always within its slice. Its methods make other views of the same
/// memory, and neither copy nor allocate. Strides and offsets count elements.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let qkv = stream.zeros::<acl::f16>(5 * 3 * 64)?;
/// // Five tokens' keys, as four heads of 16.
/// let keys = qkv.view(&[5, 3 * 64])?.narrow(-1, 64, 64)?.reshape(&[5, 4, 16])?.transpose(0, 1)?;
/// assert_eq!((keys.shape(), keys.strides(), keys.offset()), (&[4, 5, 16][..], &[16, 192, 1][..], 64));
/// # Ok::<(), acl::Error>(())
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "aclTensor")]
pub struct Tensor<'a, T> {
    pub(super) slice: DeviceSlice<'a, T>,
    pub(super) layout: Layout,
}

/// A view that operators may write, made by [`DeviceBuffer::view_mut`](crate::DeviceBuffer::view_mut) or from a
/// slice.
///
/// It is like a [`Tensor`], but never overlaps itself. It borrows its whole slice, and writing it counts as
/// writing all of that when streams are ordered.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let mut cache = stream.zeros::<i32>(6)?;
/// let mut rows = cache.view_mut(&[2, 3])?;
/// for position in 0..2 {
///     let column = stream.upload(&[1 + position as i32, 7])?;
///     acl::nn::copy(&column, &mut rows.reborrow().select(1, position)?, &stream)?;
/// }
/// assert_eq!(stream.download(&cache)?, [1, 2, 0, 7, 7, 0]);
/// # Ok::<(), acl::Error>(())
/// ```
pub struct TensorMut<'a, T> {
    pub(super) slice: DeviceSliceMut<'a, T>,
    pub(super) layout: Layout,
}

macro_rules! either {
    ($($name:ident over $slice:ident),*) => {$(
        impl<T: Element> $name<'_, T> {
            /// The size of each dimension.
            pub fn shape(&self) -> &[usize] {
                &self.layout.shape
            }

            /// The distance between neighbours in each dimension.
            pub fn strides(&self) -> &[usize] {
                &self.layout.strides
            }

            /// The position of the first element in the slice.
            pub fn offset(&self) -> usize {
                self.layout.offset
            }

            /// What the dimensions mean.
            pub fn format(&self) -> Format {
                self.layout.format
            }

            /// The number of elements.
            #[doc(alias = "numel")]
            pub fn len(&self) -> usize {
                self.layout.len()
            }

            /// Whether there are no elements.
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            /// Whether the elements are adjacent and in row-major order.
            pub fn is_contiguous(&self) -> bool {
                self.layout.is_contiguous()
            }

            /// The device that holds it.
            pub fn device(&self) -> &Device {
                self.slice.device()
            }

            /// The same elements in the same order, with another shape. As with PyTorch's `view`, it is an error
            /// if no strides can express that.
            #[doc(alias = "view", alias = "flatten", alias = "squeeze", alias = "unsqueeze")]
            pub fn reshape(self, shape: &[usize]) -> Result<Self> {
                Ok(Self { layout: self.layout.reshape(shape)?, ..self })
            }

            /// Swaps two dimensions.
            pub fn transpose(self, a: isize, b: isize) -> Result<Self> {
                Ok(Self { layout: self.layout.transpose(a, b)?, ..self })
            }

            /// Puts the dimensions in the order of `dims`.
            pub fn permute(self, dims: &[isize]) -> Result<Self> {
                Ok(Self { layout: self.layout.permute(dims)?, ..self })
            }

            /// Keeps `len` indices of a dimension, from `start`.
            pub fn narrow(self, dim: isize, start: usize, len: usize) -> Result<Self> {
                Ok(Self { layout: self.layout.narrow(dim, start, len)?, ..self })
            }

            /// Keeps one index of a dimension, and drops that dimension.
            pub fn select(self, dim: isize, index: usize) -> Result<Self> {
                Ok(Self { layout: self.layout.select(dim, index)?, ..self })
            }

            /// Says what the dimensions mean. Any other change but `narrow` goes back to [`Format::Nd`].
            pub fn with_format(self, format: Format) -> Result<Self> {
                Ok(Self { layout: self.layout.with_format(format)?, ..self })
            }
        }

        /// All of the slice, in one dimension.
        impl<'a, T: Element> From<$slice<'a, T>> for $name<'a, T> {
            fn from(slice: $slice<'a, T>) -> Self {
                Self { layout: Layout::vector(slice.len()), slice }
            }
        }

        impl<T: Element> fmt::Debug for $name<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let Layout { shape, strides, offset, format } = &self.layout;
                f.debug_struct(stringify!($name))
                    .field("shape", shape)
                    .field("strides", strides)
                    .field("offset", offset)
                    .field("format", format)
                    .field("over", &self.slice.as_slice())
                    .finish()
            }
        }
    )*};
}

either!(Tensor over DeviceSlice, TensorMut over DeviceSliceMut);

impl<T: Element> Tensor<'_, T> {
    /// Repeats it along its dimensions of size 1, and along new ones in front.
    #[doc(alias = "expand")]
    pub fn broadcast(self, shape: &[usize]) -> Result<Self> {
        Ok(Self { layout: self.layout.broadcast(shape)?, ..self })
    }
}

impl<T: Element> TensorMut<'_, T> {
    /// The same view for a shorter time, so that this one outlasts a method that consumes it.
    pub fn reborrow(&mut self) -> TensorMut<'_, T> {
        TensorMut { slice: self.slice.as_slice_mut(), layout: self.layout }
    }
}
