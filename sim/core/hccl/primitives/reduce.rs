//! Reductions by the copy engine. Each element is one atomic step, so that ranks may reduce into the same place.

use crate::hccl::PARA;
use crate::number::{Bf16, F16, Number};
use crate::status::{Status, failure};
use std::mem::transmute_copy;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, Ordering::Relaxed};

const SUM: u32 = 0;
const MAX: u32 = 2;
const MIN: u32 = 3;

#[derive(Clone, Copy)]
pub struct Reduction {
    pub element: usize,
    op: u32,
    fold: unsafe fn(u32, *mut u8, *const u8, usize),
}

fn combine<T: Number>(op: u32, old: T, new: T) -> T {
    match op {
        SUM => old.sum(new),
        MAX if old.less(new) => new,
        MIN if new.less(old) => new,
        _ => old,
    }
}

macro_rules! fold {
    ($number:ty, $atomic:ty) => {
        (size_of::<$number>(), |op, to: *mut u8, from: *const u8, count| {
            for index in 0..count {
                // SAFETY: the conditions of `apply`. Both types have one size, and any bits are a value of each.
                unsafe {
                    let new = from.cast::<$number>().add(index).read();
                    let step = |old| Some(transmute_copy(&combine(op, transmute_copy(&old), new)));
                    let _ = (*to.cast::<$atomic>().add(index)).fetch_update(Relaxed, Relaxed, step);
                }
            }
        })
    };
}

impl Reduction {
    pub fn new(data_type: u32, op: u32, has_unsigned: bool) -> Status<Self> {
        let refusal = || failure(PARA, format!("this call cannot reduce type {data_type} with op {op}"));
        let (element, fold): (_, unsafe fn(u32, *mut u8, *const u8, usize)) = match data_type {
            _ if ![SUM, MAX, MIN].contains(&op) => return Err(refusal()),
            0 => fold!(i8, AtomicU8),
            1 => fold!(i16, AtomicU16),
            2 => fold!(i32, AtomicU32),
            3 => fold!(F16, AtomicU16),
            4 => fold!(f32, AtomicU32),
            7 if has_unsigned => fold!(u8, AtomicU8),
            8 if has_unsigned => fold!(u16, AtomicU16),
            9 if has_unsigned => fold!(u32, AtomicU32),
            11 => fold!(Bf16, AtomicU16),
            _ => return Err(refusal()),
        };
        Ok(Self { element, op, fold })
    }

    /// # Safety
    ///
    /// Both must be valid for `length` bytes, and aligned for the element.
    pub unsafe fn apply(self, to: *mut u8, from: *const u8, length: usize) {
        // SAFETY: the caller's conditions.
        unsafe { (self.fold)(self.op, to, from, length / self.element) }
    }
}
