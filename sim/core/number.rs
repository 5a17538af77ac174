//! Element types and their arithmetic.

mod short;

pub use short::{Bf16, F16};

use std::ops::{Add, Mul};

/// A scalar of any type.
#[derive(Clone, Copy)]
pub enum Value {
    Integer(i64),
    Float(f64),
}

/// Integers wrap.
pub trait Number: Copy + Send + 'static {
    fn sum(self, other: Self) -> Self;
    fn product(self, other: Self) -> Self;
    fn less(self, other: Self) -> bool;
    fn value(self) -> Value;
    fn from_value(value: Value) -> Self;
}

macro_rules! primitives {
    ($variant:ident, $sum:ident, $product:ident: $($ty:ty)*) => {$(
        impl Number for $ty {
            fn sum(self, other: Self) -> Self {
                self.$sum(other)
            }
            fn product(self, other: Self) -> Self {
                self.$product(other)
            }
            fn less(self, other: Self) -> bool {
                self < other
            }
            fn value(self) -> Value {
                Value::$variant(self as _)
            }
            fn from_value(value: Value) -> Self {
                match value {
                    Value::Integer(value) => value as Self,
                    Value::Float(value) => value as Self,
                }
            }
        }
    )*};
}

primitives!(Integer, wrapping_add, wrapping_mul: i8 u8 i16 u16 i32 u32 i64 u64);
primitives!(Float, add, mul: f32 f64);
