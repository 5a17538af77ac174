//! The vendor's ready-made operators (aclnn), which come with CANN's operator package.
//!
#![cfg_attr(ascend_toolkit, doc = "```")]
#![cfg_attr(not(ascend_toolkit), doc = "```no_run")]
//! use acl::nn;
//!
//! let stream = acl::Device::new(0)?.stream()?;
//! let x = stream.upload(&[1.0f32, 2.0, 3.0, 4.0])?;
//! let weight = stream.upload(&[1.0, 0.0, 0.0, 1.0, 1.0, 1.0])?;
//! let bias = stream.upload(&[10.0, 20.0, 30.0])?;
//! let mut y = stream.zeros(6)?;
//!
//! // A linear layer: y = x @ weight.T + bias.
//! let mut rows = y.view_mut(&[2, 3])?;
//! nn::matmul(&x.view(&[2, 2])?, &weight.view(&[3, 2])?.transpose(0, 1)?, &mut rows, &stream)?;
//! nn::add_in_place(&mut rows, &bias, 1, &stream)?;
//! assert_eq!(stream.download(&y)?, [11.0, 22.0, 33.0, 13.0, 24.0, 37.0]);
//! # Ok::<(), acl::Error>(())
//! ```
//!
//! - An operator takes its inputs, then its output, then the stream. It queues its work like any other call,
//!   and finds its own workspace.
//! - A [`Tensor`] or [`TensorMut`] is a view that gives a buffer a shape. A buffer or slice passes as a tensor
//!   of one dimension.
//! - Shapes broadcast and negative dimensions count from the end, as in PyTorch. The output must have the
//!   result's shape already.
//! - [`operators!`] declares the operators that are not here, and those of custom packages.
//!
//! # Alignment
//!
//! Operators work in blocks of 32 bytes. A slice under an output must start on a block, and end on one or at
//! the end of a buffer that this crate allocated. To write any other part, take a view of the whole and
//! [narrow](TensorMut::narrow) it. An input may start anywhere, unless that is before its buffer's first
//! block boundary, which only memory from another library can be.

/// Queues an operator of the bindings, whose header checks the arguments' types. It must stand in an `unsafe`
/// block, under the conditions of [`operators!`].
macro_rules! run {
    ($plan:ident, $launch:ident($($argument:ident),*), $stream:ident) => {
        $stream.device().with_current(|| {
            let mut call = $crate::nn::call::Call::new($stream);
            $(let $argument = $crate::nn::argument::Argument::lower($argument, stringify!($argument), &mut call)?;)*
            call.run(
                [stringify!($plan), stringify!($launch)],
                |bytes, executor| acl_sys::$plan($($argument,)* bytes, executor),
                |workspace, bytes, executor, stream| acl_sys::$launch(workspace, bytes, executor, stream),
            )
        })
    };
}

mod argument;
mod arithmetic;
mod call;
mod declare;
mod element;
mod layers;
mod layout;
mod movement;
mod scalars;
mod shapes;
mod tensor;
mod views;

#[doc(inline)]
pub use crate::__operators as operators;
pub use arithmetic::*;
pub use element::{Bool, DataType, Element, Float, Number, Scalar};
pub use layers::{argmax, matmul, rms_norm, silu, softmax, sum};
pub use layout::Format;
pub(crate) use layout::may_overlap;
pub use movement::{cast, copy, fill, zero};
pub use tensor::{Tensor, TensorMut};
pub use views::{AsTensor, AsTensorMut};

/// What [`operators!`] expands to. Not a public interface.
#[doc(hidden)]
pub mod __private {
    pub use super::argument::Argument;
    pub use super::call::Call;
    pub use acl_sys::loader::Operator;
}
