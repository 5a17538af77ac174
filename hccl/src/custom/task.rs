//! The vendor's data plane, as values that have been checked.

use crate::status::invalid;
use crate::{Op, Reducible, Result};
use hccl_sys::*;
use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut;

/// The vendor's longest timeout, in seconds. A thread goes on after a wait that has expired, with stale data and, unless it
/// is the stream's, with no error. So none expires there, and the host keeps the time.
const NEVER: u32 = i32::MAX as u32;

/// How much moves. The vendor counts bytes in a copy, and elements in a reduction.
#[derive(Clone, Copy)]
pub enum Amount {
    Bytes(u64),
    Reduced(u64, HcommDataType, HcommReduceOp),
}

impl Amount {
    pub fn of<T: Reducible>(len: usize, op: Op) -> Result<Self> {
        let element = match T::ELEMENT.code {
            HCCL_DATA_TYPE_INT8 => HCOMM_DATA_TYPE_INT8,
            HCCL_DATA_TYPE_INT16 => HCOMM_DATA_TYPE_INT16,
            HCCL_DATA_TYPE_INT32 => HCOMM_DATA_TYPE_INT32,
            HCCL_DATA_TYPE_FP16 => HCOMM_DATA_TYPE_FP16,
            HCCL_DATA_TYPE_BFP16 => HCOMM_DATA_TYPE_BFP16,
            HCCL_DATA_TYPE_FP32 => HCOMM_DATA_TYPE_FP32,
            _ => {
                return Err(invalid(format!(
                    "a task reduces i8, i16, i32, f16, bf16 or f32, not {}",
                    T::ELEMENT.name
                )));
            }
        };
        let op = match op {
            Op::Sum => HCOMM_REDUCE_SUM,
            Op::Max => HCOMM_REDUCE_MAX,
            Op::Min => HCOMM_REDUCE_MIN,
            Op::Prod => return Err(invalid("a task reduces by Sum, Max or Min, not Prod".into())),
        };
        Ok(Self::Reduced(len as u64, element, op))
    }
}

/// Which way data moves, with the channel.
#[derive(Clone, Copy)]
pub enum Way {
    Local,
    Write(u64),
    Read(u64),
}

/// Indices are the vendor's.
#[derive(Clone, Copy)]
pub enum Task {
    Move { way: Way, from: u64, to: u64, amount: Amount },
    NotifyThread { other: u64, index: u32 },
    WaitThread { index: u32 },
    NotifyPeer { channel: u64, index: u32 },
    WaitPeer { channel: u64, index: u32 },
}

impl Task {
    pub fn has_peer(self) -> bool {
        !matches!(
            self,
            Self::Move { way: Way::Local, .. } | Self::NotifyThread { .. } | Self::WaitThread { .. }
        )
    }

    /// # Safety
    ///
    /// Its handles and memory are valid until it has run. This thread has acquired their communicator.
    pub unsafe fn queue(self, on: u64) -> Result<()> {
        use {Amount::*, Way::*};
        // SAFETY: the caller's conditions.
        unsafe {
            match self {
                Self::Move { way, from, to, amount } => {
                    let [from, to] =
                        [from, to].map(|address| with_exposed_provenance_mut::<c_void>(address as usize));
                    match (way, amount) {
                        (Local, Bytes(len)) => call!(HcommLocalCopyOnThread(on, to, from, len)),
                        (Write(over), Bytes(len)) => call!(HcommWriteOnThread(on, over, to, from, len)),
                        (Read(over), Bytes(len)) => call!(HcommReadOnThread(on, over, to, from, len)),
                        (Local, Reduced(len, of, op)) => {
                            call!(HcommLocalReduceOnThread(on, to, from, len, of, op))
                        }
                        (Write(over), Reduced(len, of, op)) => {
                            call!(HcommWriteReduceOnThread(on, over, to, from, len, of, op))
                        }
                        (Read(over), Reduced(len, of, op)) => {
                            call!(HcommReadReduceOnThread(on, over, to, from, len, of, op))
                        }
                    }
                }
                Self::NotifyThread { other, index } => {
                    call!(HcommThreadNotifyRecordOnThread(on, other, index))
                }
                Self::WaitThread { index } => {
                    call!(HcommThreadNotifyWaitOnThread(on, index, NEVER))
                }
                Self::NotifyPeer { channel, index } => {
                    call!(HcommChannelNotifyRecordOnThread(on, channel, index))
                }
                Self::WaitPeer { channel, index } => {
                    call!(HcommChannelNotifyWaitOnThread(on, channel, index, NEVER))
                }
            }
        }
    }
}
