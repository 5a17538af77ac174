//! Each of HCCL's operators, by size. A size is that of a rank's larger buffer, as in `hccl_test`.

use crate::case::{Case, Runner, Size, input, repeated, sum, value, verified};
use crate::rank::Rank;
use acl::Result;
use hccl::{Op, Parts};

const ROOT: usize = 0;

#[derive(Clone, Copy)]
pub enum Collective {
    AllReduce,
    Reduce,
    Broadcast,
    AllGather,
    AllGatherV,
    ReduceScatter,
    ReduceScatterV,
    Scatter,
    AllToAll,
    AllToAllV,
    AllToAllVc,
    SendRecv,
}
use Collective::*;

const ALL: [(&str, Collective); 12] = [
    ("all_reduce", AllReduce),
    ("reduce", Reduce),
    ("broadcast", Broadcast),
    ("all_gather", AllGather),
    ("all_gather_v", AllGatherV),
    ("reduce_scatter", ReduceScatter),
    ("reduce_scatter_v", ReduceScatterV),
    ("scatter", Scatter),
    ("all_to_all", AllToAll),
    ("all_to_all_v", AllToAllV),
    ("all_to_all_vc", AllToAllVc),
    ("send_recv", SendRecv),
];

pub fn cases(sizes: &[usize], ranks: usize) -> Vec<Case> {
    let mut cases = Vec::new();
    for (name, collective) in ALL {
        for bytes in sizes {
            let share = (bytes / size_of::<f32>()).div_ceil(ranks);
            let size = Size::Bytes(share * ranks * size_of::<f32>());
            cases.push(Case::new("hccl", name, size, move |rank| prepare(rank, collective, share * ranks)));
        }
    }
    cases.push(Case::new("hccl", "barrier", Size::Launches(1), |rank| {
        let (comm, stream) = (rank.comm()?, rank.stream()?);
        comm.barrier(stream)?;
        Ok(repeated(|| comm.barrier(stream)))
    }));
    cases
}

/// The larger buffer has `len` elements. An operator that divides it needs a multiple of the number of ranks.
pub fn prepare(rank: &Rank, collective: Collective, len: usize) -> Result<Runner<'_>> {
    let (comm, stream, (next, previous)) = (rank.comm()?, rank.stream()?, rank.neighbours());
    let (me, ranks, share) = (comm.rank(), comm.size(), len / comm.size());
    let x = stream.upload(&input(me, if let AllGather | AllGatherV = collective { share } else { len }))?;
    let mut y = match collective {
        Broadcast => stream.duplicate(&x),
        ReduceScatter | ReduceScatterV | Scatter => stream.zeros(share),
        _ => stream.zeros(len),
    }?;
    let (parts, counts) = (Parts::packed(vec![share; ranks]), vec![share; ranks * ranks]);
    let step = move |y: &mut _| match collective {
        AllReduce => comm.all_reduce(&x, y, Op::Sum, stream),
        Reduce => comm.reduce(&x, y, Op::Sum, ROOT, stream),
        Broadcast => comm.broadcast(y, ROOT, stream),
        AllGather => comm.all_gather(&x, y, stream),
        AllGatherV => comm.all_gather_v(&x, y, &parts, stream),
        ReduceScatter => comm.reduce_scatter(&x, y, Op::Sum, stream),
        ReduceScatterV => comm.reduce_scatter_v(&x, &parts, y, Op::Sum, stream),
        Scatter => comm.scatter(&x, y, ROOT, stream),
        AllToAll => comm.all_to_all(&x, y, stream),
        AllToAllV => comm.all_to_all_v(&x, &parts, y, &parts, stream),
        AllToAllVc => comm.all_to_all_vc(&x, y, &counts, stream),
        SendRecv => comm.send_recv(&x, next, y, previous, stream),
    };
    let expected = |at: usize| match collective {
        AllReduce | Reduce => sum(ranks, at),
        Broadcast => value(ROOT, at),
        AllGather | AllGatherV => value(at / share, at % share),
        ReduceScatter | ReduceScatterV => sum(ranks, me * share + at),
        Scatter => value(ROOT, me * share + at),
        AllToAll | AllToAllV | AllToAllVc => value(at / share, me * share + at % share),
        SendRecv => value(previous, at),
    };
    if matches!(collective, Reduce) && me != ROOT {
        // This rank gets no result.
        step(&mut y)?;
        return Ok(repeated(move || step(&mut y)));
    }
    verified(stream, y, expected, step)
}
