//! What is done to a signal, and what is asked of one.

use shmem_sys::*;

/// What happens to a signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Update {
    /// It gets this value. Updates by other PEs at the same time may be lost.
    Set(i32),
    /// This is added to it, atomically. The vendor cannot do that over RoCE.
    Add(i32),
}

/// A condition on a signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compare {
    /// It equals this. A wait misses a value that the signal has only for a moment.
    Eq(i32),
    /// It differs from this.
    Ne(i32),
    /// It is above this.
    Gt(i32),
    /// It is at least this.
    Ge(i32),
    /// It is below this.
    Lt(i32),
    /// It is at most this.
    Le(i32),
}

impl Update {
    pub(crate) fn raw(self) -> (i32, i32) {
        match self {
            Self::Set(value) => (ACLSHMEM_SIGNAL_SET as i32, value),
            Self::Add(value) => (ACLSHMEM_SIGNAL_ADD as i32, value),
        }
    }
}

impl Compare {
    pub(crate) fn raw(self) -> (i32, i32) {
        let (code, value) = match self {
            Self::Eq(value) => (ACLSHMEM_CMP_EQ, value),
            Self::Ne(value) => (ACLSHMEM_CMP_NE, value),
            Self::Gt(value) => (ACLSHMEM_CMP_GT, value),
            Self::Ge(value) => (ACLSHMEM_CMP_GE, value),
            Self::Lt(value) => (ACLSHMEM_CMP_LT, value),
            Self::Le(value) => (ACLSHMEM_CMP_LE, value),
        };
        (code as i32, value)
    }
}
