//! The arithmetic of a collective's reduction.

use super::elements::{BF16, F64, I16, I64, MAX, PROD, SUM, U64, check_op, refuse_unless};
use super::is_950;
use crate::number::{Bf16, F16, Number};
use crate::status::Status;
use std::mem::MaybeUninit;

/// So many bytes are reduced at a time, in a place that stays in the nearest cache.
const BLOCK: usize = 8 << 10;

#[derive(Clone, Copy)]
pub struct Reduction {
    op: u32,
    fold: unsafe fn(u32, *mut u8, *const u8, usize),
}

impl Reduction {
    pub fn new(data_type: u32, op: u32) -> Status<Self> {
        check_op(data_type, op)?;
        let fold = match data_type {
            0 => fold::<i8>,
            I16 => fold::<i16>,
            2 => fold::<i32>,
            3 => fold::<F16>,
            4 => fold::<f32>,
            I64 => fold::<i64>,
            BF16 => fold::<Bf16>,
            U64 if is_950() => fold::<u64>,
            F64 if is_950() => fold::<f64>,
            _ => return Err(refuse_unless(false, data_type, op).unwrap_err()),
        };
        Ok(Self { op, fold })
    }

    /// Reduces `length` bytes of each of the `terms`, in their order, into each of the `results`, which may be terms too.
    ///
    /// # Safety
    ///
    /// There must be a term. All must be valid for `length` bytes, and the terms aligned for the type.
    pub unsafe fn apply(
        self,
        terms: impl Iterator<Item = *mut u8> + Clone,
        results: impl Iterator<Item = *mut u8> + Clone,
        length: usize,
    ) {
        let mut block = MaybeUninit::<[u128; BLOCK / 16]>::uninit();
        let block = block.as_mut_ptr().cast::<u8>();
        for start in (0..length).step_by(BLOCK) {
            let (length, mut terms) = (BLOCK.min(length - start), terms.clone());
            // SAFETY: the caller's conditions. The block is aligned for every type, and the first term fills it.
            unsafe {
                terms.next().inspect(|term| block.copy_from(term.add(start), length));
                terms.for_each(|term| (self.fold)(self.op, block, term.add(start), length));
                results.clone().for_each(|result| result.add(start).copy_from(block, length));
            }
        }
    }
}

/// # Safety
///
/// Both must be valid for `length` bytes and aligned for the type, and must not overlap.
unsafe fn fold<T: Number>(op: u32, result: *mut u8, source: *const u8, length: usize) {
    let count = length / size_of::<T>();
    // SAFETY: the caller's conditions. Every bit pattern is a `T`.
    let (result, source) = unsafe {
        (
            std::slice::from_raw_parts_mut(result.cast::<T>(), count),
            std::slice::from_raw_parts(source.cast::<T>(), count),
        )
    };
    // Each loop stores every element, so that the compiler can use vectors.
    let pairs = result.iter_mut().zip(source);
    match op {
        SUM => pairs.for_each(|(a, b)| *a = a.sum(*b)),
        PROD => pairs.for_each(|(a, b)| *a = a.product(*b)),
        MAX => pairs.for_each(|(a, b)| *a = if a.less(*b) { *b } else { *a }),
        _ => pairs.for_each(|(a, b)| *a = if b.less(*a) { *b } else { *a }),
    }
}
