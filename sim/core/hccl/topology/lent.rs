//! Lists that the caller only borrows.

use super::pointer;
use crate::status::{Out, Status};

/// One of the vendor's vectors. What it has lent stays readable, but a refill overwrites it.
pub struct Lent<T>(Vec<Vec<T>>);

impl<T> Default for Lent<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Lent<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }
}

impl<T: Plain> Lent<T> {
    /// Gives the list's address.
    pub fn refill(&mut self, items: &[T]) -> usize {
        if let Some(last) = self.0.last_mut() {
            // SAFETY: these are the vector's own items, and any bytes are a `T`.
            unsafe { last.as_mut_ptr().write_bytes(0xEE, last.len()) };
        }
        match self.0.last_mut().and_then(|last| last.get_mut(..items.len())) {
            Some(room) => room.copy_from_slice(items),
            None => self.0.push(items.to_vec()),
        }
        self.address()
    }

    /// For a list that never changes.
    pub fn fill_once(&mut self, items: &[T]) -> usize {
        if self.0.is_empty() { self.refill(items) } else { self.address() }
    }

    fn address(&mut self) -> usize {
        self.0.last_mut().map_or(0, |last| last.as_mut_ptr().expose_provenance())
    }
}

/// # Safety
///
/// Any bytes must be a value of the type.
pub unsafe trait Plain: Copy {}
// SAFETY: it is an integer.
unsafe impl Plain for u32 {}
// SAFETY: it is made of integers.
unsafe impl Plain for super::Link {}

/// Checks the two out-parameters of a list, and gives what writes an address and a length to them.
pub fn outputs<'a>(list: Out<'a, usize>, length: Out<'a, u32>) -> Status<impl FnOnce((usize, usize)) + 'a> {
    let (list, length) = (pointer(list)?, pointer(length)?);
    Ok(|(address, count): (usize, usize)| {
        list.write(if count == 0 { 0 } else { address });
        length.write(count as u32);
    })
}
