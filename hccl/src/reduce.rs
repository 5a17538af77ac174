//! What can be reduced, and how.

use crate::{Error, ErrorKind, Result};
use acl::{Chip, Pod, bf16, f16};
use hccl_sys::*;

/// How elements are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Op {
    /// The order of the additions is HCCL's choice, so floats may differ in the last bits between runs.
    Sum,
    /// Not for `i16` or `bf16`.
    Prod,
    /// The largest.
    Max,
    /// The smallest.
    Min,
}

impl Op {
    pub(crate) fn code(self) -> HcclReduceOp {
        match self {
            Self::Sum => HCCL_REDUCE_SUM,
            Self::Prod => HCCL_REDUCE_PROD,
            Self::Max => HCCL_REDUCE_MAX,
            Self::Min => HCCL_REDUCE_MIN,
        }
    }
}

mod sealed {
    pub trait Sealed {
        const CODE: hccl_sys::HcclDataType;
        const NAME: &'static str;
    }
}

/// An element that HCCL can reduce. `u64` and `f64` need an Ascend 950.
#[diagnostic::on_unimplemented(
    message = "HCCL cannot reduce `{Self}`",
    note = "it reduces i8, i16, i32, i64, f16, bf16 and f32, and on Ascend 950 also u64 and f64"
)]
pub trait Reducible: Pod + sealed::Sealed {}

macro_rules! reducible {
    ($($ty:ty = $code:ident),*) => {$(
        impl sealed::Sealed for $ty {
            const CODE: HcclDataType = $code;
            const NAME: &'static str = stringify!($ty);
        }
        impl Reducible for $ty {}
    )*};
}

reducible!(i8 = HCCL_DATA_TYPE_INT8, i16 = HCCL_DATA_TYPE_INT16, i32 = HCCL_DATA_TYPE_INT32);
reducible!(i64 = HCCL_DATA_TYPE_INT64, u64 = HCCL_DATA_TYPE_UINT64);
reducible!(
    f16 = HCCL_DATA_TYPE_FP16,
    bf16 = HCCL_DATA_TYPE_BFP16,
    f32 = HCCL_DATA_TYPE_FP32,
    f64 = HCCL_DATA_TYPE_FP64
);

/// `T`'s code, if the chip reduces it in that way. For an unknown chip HCCL decides.
#[inline]
pub(crate) fn data_type<T: Reducible>(op: Op, chip: Option<Chip>) -> Result<HcclDataType> {
    let lacking = match T::CODE {
        HCCL_DATA_TYPE_UINT64 | HCCL_DATA_TYPE_FP64 => matches!(chip, Some(Chip::A2 | Chip::A3)),
        HCCL_DATA_TYPE_INT16 | HCCL_DATA_TYPE_BFP16 => op == Op::Prod,
        _ => false,
    };
    match chip.filter(|_| lacking) {
        Some(chip) => {
            Err(Error::new(ErrorKind::Unsupported, format!("{chip} cannot reduce {} with {op:?}", T::NAME)))
        }
        None => Ok(T::CODE),
    }
}
