//! How buffers and slices become tensors.

use super::layout::Layout;
use super::{Element, Tensor, TensorMut};
use crate::buffer::Wrapper;
use crate::virtual_memory::GrowableBuffer;
use crate::{DeviceBuffer, DeviceRead, DeviceSlice, DeviceSliceMut, DeviceWrite, Result, Use};

pub(super) mod sealed {
    use crate::Use;

    pub trait Read {
        fn read(&self) -> Use<'_>;
    }

    pub trait Write {
        fn write(&mut self) -> Use<'_>;
    }
}

/// What an operator can read: a [`Tensor`] or [`TensorMut`], or a buffer or slice as one dimension.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tensor with elements of `{T}`",
    note = "pass a `DeviceBuffer`, a slice of one, or a `view` of either; `nn::cast` converts between types"
)]
pub trait AsTensor<T: Element>: sealed::Read {
    /// All of it.
    fn as_tensor(&self) -> Tensor<'_, T>;
}

/// What an operator can write: a [`TensorMut`], or a buffer or writable slice as one dimension.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a writable tensor with elements of `{T}`",
    note = "pass a `DeviceBuffer`, or what its `slice_mut` or `view_mut` gives"
)]
pub trait AsTensorMut<T: Element>: AsTensor<T> + sealed::Write {
    /// All of it.
    fn as_tensor_mut(&mut self) -> TensorMut<'_, T>;
}

/// `$life` is how long a type's slices may live.
macro_rules! readable {
    ($($name:ident<$($a:lifetime,)? T>, $life:lifetime;)*) => {$(
        impl<$($a,)? T: Element> $name<$($a,)? T> {
            /// All its elements as a tensor of this shape, in row-major order.
            pub fn view(&self, shape: &[usize]) -> Result<Tensor<$life, T>> {
                Tensor::from(self.slice(..)?).reshape(shape)
            }

            /// A tensor whose element `[i, j, …]` is number `offset + i * strides[0] + j * strides[1] + …` here.
            /// It is an error if one is out of bounds.
            #[doc(alias = "as_strided")]
            pub fn view_strided(&self, shape: &[usize], strides: &[usize], offset: usize) -> Result<Tensor<$life, T>> {
                Ok(Tensor { layout: Layout::strided(shape, strides, offset, self.len())?, slice: self.slice(..)? })
            }
        }

        impl<$($a,)? T: Element> AsTensor<T> for $name<$($a,)? T> {
            fn as_tensor(&self) -> Tensor<'_, T> {
                self.as_slice().into()
            }
        }

        impl<$($a,)? T: Element> sealed::Read for $name<$($a,)? T> {
            fn read(&self) -> Use<'_> {
                Use::read(self)
            }
        }
    )*};
}

readable! {
    DeviceBuffer<T>, '_;
    GrowableBuffer<T>, '_;
    DeviceSlice<'a, T>, 'a;
    DeviceSliceMut<'a, T>, '_;
}

macro_rules! writable {
    ($($name:ty),*) => {$(
        impl<T: Element> $name {
            /// Like [`view`](Self::view), for writing.
            pub fn view_mut(&mut self, shape: &[usize]) -> Result<TensorMut<'_, T>> {
                self.as_tensor_mut().reshape(shape)
            }

            /// Like [`view_strided`](Self::view_strided), for writing. Each dimension must step over all those
            /// with smaller strides, so that no element appears twice.
            pub fn view_strided_mut(&mut self, shape: &[usize], strides: &[usize], offset: usize) -> Result<TensorMut<'_, T>> {
                let layout = Layout::strided(shape, strides, offset, self.len())?.writable()?;
                Ok(TensorMut { slice: self.as_slice_mut(), layout })
            }
        }

        impl<T: Element> AsTensorMut<T> for $name {
            fn as_tensor_mut(&mut self) -> TensorMut<'_, T> {
                self.as_slice_mut().into()
            }
        }

        impl<T: Element> sealed::Write for $name {
            fn write(&mut self) -> Use<'_> {
                Use::write(self)
            }
        }
    )*};
}

writable!(DeviceBuffer<T>, GrowableBuffer<T>, DeviceSliceMut<'_, T>);

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<W: Wrapper<Element: Element>> AsTensor<W::Element> for W {
    fn as_tensor(&self) -> Tensor<'_, W::Element> {
        self.as_slice().into()
    }
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<W: Wrapper<Element: Element>> AsTensorMut<W::Element> for W {
    fn as_tensor_mut(&mut self) -> TensorMut<'_, W::Element> {
        self.as_slice_mut().into()
    }
}

impl<W: Wrapper> sealed::Read for W {
    fn read(&self) -> Use<'_> {
        Use::read(self)
    }
}

impl<W: Wrapper> sealed::Write for W {
    fn write(&mut self) -> Use<'_> {
        Use::write(self)
    }
}

macro_rules! tensors {
    ($($name:ident),*) => {$(
        impl<T: Element> AsTensor<T> for $name<'_, T> {
            fn as_tensor(&self) -> Tensor<'_, T> {
                Tensor { slice: self.slice.as_slice(), layout: self.layout }
            }
        }

        impl<T: Element> sealed::Read for $name<'_, T> {
            fn read(&self) -> Use<'_> {
                Use::read(&self.slice)
            }
        }
    )*};
}

tensors!(Tensor, TensorMut);

impl<T: Element> AsTensorMut<T> for TensorMut<'_, T> {
    fn as_tensor_mut(&mut self) -> TensorMut<'_, T> {
        self.reborrow()
    }
}

impl<T: Element> sealed::Write for TensorMut<'_, T> {
    fn write(&mut self) -> Use<'_> {
        Use::write(&mut self.slice)
    }
}
