//! One call of a vendor's operator, as plain data that another thread can make.

use crate::element::Element;
use crate::{Op, Parts, Result};
use acl::Chip;
use acl::sys::aclrtStream;
use hccl_sys::*;
use std::ffi::c_void;
use std::fmt;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Operator {
    AllReduce(Op),
    Reduce(Op, u32),
    Broadcast(u32),
    AllGather,
    ReduceScatter(Op),
    Scatter(u32),
    AllToAll,
    /// What is sent, and what is received.
    AllToAllV(Parts, Parts),
    /// The counts are the matrix.
    AllToAllVc(Parts),
    AllGatherV(Parts),
    ReduceScatterV(Parts, Op),
    Send(u32),
    Recv(u32),
    Barrier,
}

use Operator::*;

impl Operator {
    #[inline(always)]
    pub fn name(&self) -> &'static str {
        match self {
            AllReduce(_) => "all_reduce",
            Reduce(..) => "reduce",
            Broadcast(_) => "broadcast",
            AllGather => "all_gather",
            ReduceScatter(_) => "reduce_scatter",
            Scatter(_) => "scatter",
            AllToAll => "all_to_all",
            AllToAllV(..) => "all_to_all_v",
            AllToAllVc(_) => "all_to_all_vc",
            AllGatherV(_) => "all_gather_v",
            ReduceScatterV(..) => "reduce_scatter_v",
            Send(_) => "send",
            Recv(_) => "recv",
            Barrier => "barrier",
        }
    }

    /// Whether dropping it does anything.
    #[inline(always)]
    pub fn has_parts(&self) -> bool {
        matches!(self, AllToAllV(..) | AllToAllVc(_) | AllGatherV(_) | ReduceScatterV(..))
    }

    #[inline(always)]
    pub fn op(&self) -> Option<Op> {
        match self {
            AllReduce(op) | Reduce(op, _) | ReduceScatter(op) | ReduceScatterV(_, op) => Some(*op),
            _ => None,
        }
    }
}

/// A call without its addresses: all that HCCL chooses an algorithm by.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape {
    pub operator: Operator,
    pub element: &'static Element,
    /// As the vendor's function takes it. It is 0 where that takes none.
    pub count: u64,
}

impl Shape {
    /// Whether the vendor would return at once, without meeting the peers.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        match &self.operator {
            AllToAllV(..) | AllToAllVc(_) | Barrier => false,
            AllGatherV(parts) | ReduceScatterV(parts, _) => parts.are_all_empty(),
            _ => self.count == 0,
        }
    }

    /// The vendor's tables of types and operations.
    #[inline(always)]
    pub fn is_supported_on(&self, chip: Chip) -> bool {
        let (op, is_older) = (self.operator.op(), matches!(chip, Chip::A2 | Chip::A3));
        let is_variable = matches!(self.operator, ReduceScatterV(..));
        match self.element.code {
            HCCL_DATA_TYPE_HIF8..=HCCL_DATA_TYPE_FP8E8M0 => !is_older,
            _ if op.is_none() => true,
            _ if op == Some(Op::Prod) && is_variable && is_older => false,
            HCCL_DATA_TYPE_INT16 | HCCL_DATA_TYPE_BFP16 => op != Some(Op::Prod),
            HCCL_DATA_TYPE_UINT64 | HCCL_DATA_TYPE_FP64 => !is_older && !is_variable,
            HCCL_DATA_TYPE_INT64 => !is_variable || chip != Chip::A2,
            _ => true,
        }
    }
}

/// Of a collective, it says all that the ranks must agree on, and no more.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, element) = (self.count, self.element.name);
        f.write_str(self.operator.name())?;
        match &self.operator {
            Barrier => Ok(()),
            AllToAllV(..) => write!(f, " of {element}"),
            AllToAllVc(matrix) => write!(f, " of {element} with the counts {:?}", matrix.counts()),
            AllGatherV(parts) | ReduceScatterV(parts, _) => write!(f, " of {element} in the parts {parts:?}"),
            AllGather | ReduceScatter(_) | Scatter(_) | AllToAll => write!(f, " of {count} {element} a rank"),
            _ => write!(f, " of {count} {element}"),
        }?;
        self.operator.op().map_or(Ok(()), |op| write!(f, " with {op:?}"))?;
        match self.operator {
            Reduce(_, rank) | Send(rank) => write!(f, " to rank {rank}"),
            Broadcast(rank) | Scatter(rank) | Recv(rank) => write!(f, " from rank {rank}"),
            _ => Ok(()),
        }
    }
}

/// An address on the device, or a vendor's handle.
#[derive(Clone, Copy)]
pub struct Raw(pub *mut c_void);

// SAFETY: the host never reads through it, and the vendor takes its handles from any thread.
unsafe impl std::marker::Send for Raw {}
// SAFETY: as above.
unsafe impl Sync for Raw {}

impl Raw {
    pub const NULL: Self = Self(std::ptr::null_mut());
}

#[derive(Clone)]
pub struct Call {
    pub shape: Shape,
    pub from: Raw,
    pub to: Raw,
}

impl Call {
    /// # Safety
    ///
    /// The addresses have the elements that the shape needs on this rank of `comm`, until `stream` has run the work.
    /// Both handles are alive, their context is current, and no other thread is in HCCL on the device.
    #[inline(always)]
    pub unsafe fn make(&self, comm: HcclComm, stream: aclrtStream) -> Result<()> {
        let (from, to, count, ty) = (self.from.0, self.to.0, self.shape.count, self.shape.element.code);
        let counts = |parts: &Parts| parts.counts().as_ptr().cast::<c_void>();
        let starts = |parts: &Parts| parts.starts().as_ptr().cast::<c_void>();
        // SAFETY: the caller's conditions. The arrays have an entry for each rank, or pair of ranks, and outlive the
        // call. They are never passed inside a vendor's group, which would keep them.
        unsafe {
            match &self.shape.operator {
                _ if self.shape.is_empty() => Ok(()),
                AllReduce(op) => call!(HcclAllReduce(from, to, count, ty, op.code(), comm, stream)),
                Reduce(op, root) => call!(HcclReduce(from, to, count, ty, op.code(), *root, comm, stream)),
                Broadcast(root) => call!(HcclBroadcast(to, count, ty, *root, comm, stream)),
                AllGather => call!(HcclAllGather(from, to, count, ty, comm, stream)),
                ReduceScatter(op) => call!(HcclReduceScatter(from, to, count, ty, op.code(), comm, stream)),
                Scatter(root) => call!(HcclScatter(from, to, count, ty, *root, comm, stream)),
                AllToAll => call!(HcclAlltoAll(from, count, ty, to, count, ty, comm, stream)),
                AllToAllV(a, b) => {
                    call!(HcclAlltoAllV(
                        from,
                        counts(a),
                        starts(a),
                        ty,
                        to,
                        counts(b),
                        starts(b),
                        ty,
                        comm,
                        stream
                    ))
                }
                AllToAllVc(matrix) => call!(HcclAlltoAllVC(from, counts(matrix), ty, to, ty, comm, stream)),
                AllGatherV(a) => {
                    call!(HcclAllGatherV(from, count, to, counts(a), starts(a), ty, comm, stream))
                }
                ReduceScatterV(a, op) => {
                    call!(HcclReduceScatterV(
                        from,
                        counts(a),
                        starts(a),
                        to,
                        count,
                        ty,
                        op.code(),
                        comm,
                        stream
                    ))
                }
                Send(peer) => call!(HcclSend(from, count, ty, *peer, comm, stream)),
                Recv(peer) => call!(HcclRecv(to, count, ty, *peer, comm, stream)),
                Barrier => call!(HcclBarrier(comm, stream)),
            }
        }
    }

    /// For a send or a receive: the peer, and whether it is sent to.
    pub fn route(&self) -> Option<(u32, bool)> {
        match self.shape.operator {
            Send(peer) => Some((peer, true)),
            Recv(peer) => Some((peer, false)),
            _ => None,
        }
    }

    /// A send or a receive as part of a batch.
    pub fn item(&self) -> Option<HcclSendRecvItem> {
        let (peer, is_sent) = self.route()?;
        Some(HcclSendRecvItem {
            sendRecvType: if is_sent { HCCL_SEND } else { HCCL_RECV },
            buf: if is_sent { self.from.0 } else { self.to.0 },
            count: self.shape.count,
            dataType: self.shape.element.code,
            remoteRank: peer,
        })
    }
}
