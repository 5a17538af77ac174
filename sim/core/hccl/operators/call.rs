//! What a rank calls, in the form that its peers compare.

use super::elements;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    AllReduce,
    Reduce,
    Broadcast,
    AllGather,
    ReduceScatter,
    Scatter,
    AlltoAll,
    AlltoAllV,
    AlltoAllVC,
    AllGatherV,
    ReduceScatterV,
    Barrier,
    Send,
    Recv,
    BatchSendRecv,
    /// The sends and receives of a group.
    GroupEnd,
}

use Kind::*;

impl Kind {
    /// In the order of their numbers.
    pub const ALL: [Self; 16] = [
        AllReduce,
        Reduce,
        Broadcast,
        AllGather,
        ReduceScatter,
        Scatter,
        AlltoAll,
        AlltoAllV,
        AlltoAllVC,
        AllGatherV,
        ReduceScatterV,
        Barrier,
        Send,
        Recv,
        BatchSendRecv,
        GroupEnd,
    ];
    /// They come first.
    pub const COLLECTIVES: usize = Send as usize;

    pub fn name(self) -> String {
        format!("Hccl{self:?}")
    }

    /// What the peer calls. A batch and a group have connections of their own, so each pairs only with its like.
    pub fn counterpart(self) -> Self {
        match self {
            Send => Recv,
            Recv => Send,
            other => other,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Call {
    pub kind: Kind,
    pub count: Option<u64>,
    pub data_type: Option<u32>,
    pub op: Option<u32>,
    pub root: Option<u32>,
    /// Of the arrays that all ranks must pass alike.
    pub checksum: Option<u32>,
}

impl Call {
    pub fn bare(kind: Kind) -> Self {
        Self { kind, count: None, data_type: None, op: None, root: None, checksum: None }
    }

    pub fn new(kind: Kind, count: u64, data_type: u32) -> Self {
        Self { count: Some(count), data_type: Some(data_type), ..Self::bare(kind) }
    }

    pub fn with_arrays(self, arrays: &[&[u64]]) -> Self {
        let mut hasher = DefaultHasher::new();
        arrays.hash(&mut hasher);
        Self { checksum: Some(hasher.finish() as u32), ..self }
    }

    pub fn fits(self, theirs: Self) -> bool {
        Self { kind: self.kind.counterpart(), ..self } == theirs
    }

    /// Both sides of a disagreement.
    pub fn against(self, rank: usize, theirs: Self, peer: usize) -> String {
        format!("rank {rank} calls {self} but rank {peer} calls {theirs}")
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            self.count.map(|count| format!("count {count}")),
            self.data_type.map(|data_type| format!("type {}", elements::type_name(data_type))),
            self.op.map(|op| format!("op {}", elements::op_name(op))),
            self.root.map(|root| format!("root {root}")),
            self.checksum.map(|checksum| format!("arrays with checksum {checksum:08x}")),
        ];
        let words: Vec<_> = words.into_iter().flatten().collect();
        f.write_str(&self.kind.name())?;
        if words.is_empty() { Ok(()) } else { write!(f, " ({})", words.join(", ")) }
    }
}

/// A call in shared memory.
#[repr(C)]
pub struct Posted([AtomicU64; 6]);

impl Posted {
    pub fn store(&self, call: Call) {
        let [data_type, op, root, checksum] =
            [call.data_type, call.op, call.root, call.checksum].map(|field| field.map(u64::from));
        let fields = [Some(call.kind as u64), call.count, data_type, op, root, checksum];
        self.0.iter().zip(fields).for_each(|(cell, field)| cell.store(field.unwrap_or(u64::MAX), SeqCst));
    }

    pub fn load(&self) -> Call {
        let [kind, count, rest @ ..] = self.0.each_ref().map(|cell| cell.load(SeqCst));
        let [data_type, op, root, checksum] = rest.map(|field| u32::try_from(field).ok());
        let (kind, count) = (Kind::ALL[kind as usize], (count != u64::MAX).then_some(count));
        Call { kind, count, data_type, op, root, checksum }
    }
}
