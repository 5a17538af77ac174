//! What can be reduced, and how.

use crate::Movable;
use acl::{bf16, f16};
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

/// An element that HCCL can reduce. `u64` and `f64` need an Ascend 950.
#[diagnostic::on_unimplemented(
    message = "HCCL cannot reduce `{Self}`",
    note = "it reduces i8, i16, i32, i64, f16, bf16 and f32, and on Ascend 950 also u64 and f64"
)]
pub trait Reducible: Movable + sealed::Sealed {}

mod sealed {
    pub trait Sealed {}
}

macro_rules! reducible {
    ($($ty:ty),*) => {$(
        impl sealed::Sealed for $ty {}
        impl Reducible for $ty {}
    )*};
}

reducible!(i8, i16, i32, i64, u64, f16, bf16, f32, f64);
