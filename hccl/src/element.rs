//! What HCCL can move.

use acl::bytemuck::Zeroable;
use acl::{Pod, bf16, f16};
use hccl_sys::*;

/// What the vendor and our messages call a type.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Element {
    pub code: HcclDataType,
    pub name: &'static str,
    pub size: usize,
}

pub(crate) mod sealed {
    pub trait Sealed {
        const ELEMENT: &'static super::Element;
    }
}

/// An element that HCCL can move: an integer of 8 to 64 bits, `f16`, `bf16`, `f32`, `f64`, or on an Ascend 950 one of
/// the [8-bit floats](fp8).
///
/// Move any other [`Pod`] type as bytes, with `buffer.cast::<u8>()` or `cast_mut`.
#[diagnostic::on_unimplemented(
    message = "HCCL has no element type for `{Self}`",
    note = "move it as bytes, with `buffer.cast::<u8>()` or `buffer.cast_mut::<u8>()`"
)]
pub trait Movable: Pod + sealed::Sealed {}

macro_rules! movable {
    ($($ty:ident = $code:ident),*) => {$(
        impl sealed::Sealed for $ty {
            const ELEMENT: &'static Element = &Element { code: $code, name: stringify!($ty), size: size_of::<$ty>() };
        }
        impl Movable for $ty {}
    )*};
}

movable!(i8 = HCCL_DATA_TYPE_INT8, i16 = HCCL_DATA_TYPE_INT16, i32 = HCCL_DATA_TYPE_INT32);
movable!(u8 = HCCL_DATA_TYPE_UINT8, u16 = HCCL_DATA_TYPE_UINT16, u32 = HCCL_DATA_TYPE_UINT32);
movable!(i64 = HCCL_DATA_TYPE_INT64, u64 = HCCL_DATA_TYPE_UINT64);
movable!(f16 = HCCL_DATA_TYPE_FP16, bf16 = HCCL_DATA_TYPE_BFP16);
movable!(f32 = HCCL_DATA_TYPE_FP32, f64 = HCCL_DATA_TYPE_FP64);

/// The 8-bit floats of the Ascend 950, as bits with no arithmetic. HCCL moves them, and does not reduce them.
pub mod fp8 {
    use super::*;

    macro_rules! floats {
        ($($(#[$doc:meta])* $name:ident = $code:ident;)*) => {$(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            #[repr(transparent)]
            pub struct $name(u8);

            impl $name {
                /// The number with these bits.
                pub const fn from_bits(bits: u8) -> Self {
                    Self(bits)
                }

                /// Its bits.
                pub const fn to_bits(self) -> u8 {
                    self.0
                }
            }

            // SAFETY: it is a transparent byte.
            unsafe impl Zeroable for $name {}
            // SAFETY: as above.
            unsafe impl Pod for $name {}

            movable!($name = $code);
        )*};
    }

    floats! {
        /// Four bits of exponent and three of mantissa.
        E4M3 = HCCL_DATA_TYPE_FP8E4M3;
        /// Five bits of exponent and two of mantissa.
        E5M2 = HCCL_DATA_TYPE_FP8E5M2;
        /// An exponent alone, as a block's scale.
        E8M0 = HCCL_DATA_TYPE_FP8E8M0;
        /// HiFloat8.
        HiF8 = HCCL_DATA_TYPE_HIF8;
    }
}
