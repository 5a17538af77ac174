//! Every operator, with every type and operation, against a host computation.

use super::{in_threads, on_chip};
use crate::support::*;
use acl::{Chip, DeviceBuffer, ErrorKind, Stream, bf16, bytemuck, f16};
use ascend_sim::Soc;
use hccl::fp8::{E4M3, E5M2, E8M0, HiF8};
use hccl::{Comm, Config, Movable, Op, Parts, Reducible};
use std::ops::Range;

/// The data repeats after this many elements, so that long buffers are quick to make. It divides no piece or share.
const PERIOD: usize = 251;
const MIB: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Case {
    Broadcast,
    AllGather,
    AllGatherInPlace,
    Scatter,
    ScatterInPlace,
    AllToAll,
    AllToAllV,
    AllToAllVc,
    AllGatherV,
    SendThenRecv,
    Batch,
    Group,
    AllReduce,
    AllReduceInPlace,
    Reduce,
    ReduceInPlace,
    ReduceScatter,
    ReduceScatterInPlace,
    ReduceScatterV,
}

use Case::*;

const MOVES: [Case; 12] = [
    Broadcast,
    AllGather,
    AllGatherInPlace,
    Scatter,
    ScatterInPlace,
    AllToAll,
    AllToAllV,
    AllToAllVc,
    AllGatherV,
    SendThenRecv,
    Batch,
    Group,
];
const REDUCTIONS: [Case; 7] =
    [AllReduce, AllReduceInPlace, Reduce, ReduceInPlace, ReduceScatter, ReduceScatterInPlace, ReduceScatterV];

/// A part of the output, the rank that it comes from or none for the reduction of all, and its place in the input.
type Source = (Range<usize>, Option<usize>, usize);
type Encode = fn(i64) -> Vec<u8>;

/// One rank's view of a case.
#[derive(Clone, Copy)]
struct Setting<'a> {
    case: Case,
    op: Op,
    comm: &'a Comm,
    stream: &'a Stream,
    /// One rank's share, in elements.
    share: usize,
}

impl Setting<'_> {
    fn root(&self) -> usize {
        self.share % self.comm.size()
    }

    fn neighbours(&self) -> (usize, usize) {
        let (rank, size) = (self.comm.rank(), self.comm.size());
        ((rank + 1) % size, (rank + size - 1) % size)
    }

    /// What one rank sends another in the variable forms. A third of them send nothing.
    fn count(&self, from: usize, to: usize) -> usize {
        [self.share, 0, self.share / 2 + self.share.min(1)][(from * 2 + to) % 3]
    }

    /// With a gap before each, and the last rank's first.
    fn scattered(&self, count: impl Fn(usize) -> usize) -> Parts {
        let start = |rank| (self.comm.size() - 1 - rank) * (self.share + 1) + 1;
        Parts::at((0..self.comm.size()).map(|rank| start(rank)..start(rank) + count(rank)))
    }

    fn sent_by(&self, from: usize) -> Parts {
        match self.case {
            AllToAllVc => Parts::packed((0..self.comm.size()).map(|to| self.count(from, to))),
            _ => self.scattered(|to| self.count(from, to)),
        }
    }

    fn received(&self) -> Parts {
        Parts::packed((0..self.comm.size()).map(|from| self.count(from, self.comm.rank())))
    }

    fn uneven(&self) -> Parts {
        let packed = Parts::packed((0..self.comm.size()).map(|rank| self.count(0, rank)));
        Parts::at(packed.iter().map(|part| part.start + 2..part.end + 2))
    }

    /// The lengths of the input and the output, and what the output must hold. In place, it starts as the input.
    fn plan(&self) -> (usize, usize, Vec<Source>) {
        let (rank, size, share, root) = (self.comm.rank(), self.comm.size(), self.share, self.root());
        let (whole, of) = (size * share, |rank: usize| rank * share..(rank + 1) * share);
        let from_each = |source: &dyn Fn(usize) -> (Range<usize>, usize)| {
            Vec::from_iter((0..size).map(|peer| (source(peer).0, Some(peer), source(peer).1)))
        };
        let (uneven, received) = (self.uneven(), self.received());
        let mine = uneven.get(rank).unwrap();
        match self.case {
            Broadcast => (whole, whole, vec![(0..whole, Some(root), 0)]),
            AllGather => (share, whole, from_each(&|peer| (of(peer), 0))),
            AllGatherInPlace => (whole, whole, from_each(&|peer| (of(peer), peer * share))),
            Scatter => {
                (if rank == root { whole } else { 0 }, share, vec![(0..share, Some(root), rank * share)])
            }
            ScatterInPlace => (whole, whole, vec![(of(rank), Some(root), rank * share)]),
            AllToAll => (whole, whole, from_each(&|peer| (of(peer), rank * share))),
            AllToAllV | AllToAllVc => {
                let source =
                    |peer| (received.get(peer).unwrap(), self.sent_by(peer).get(rank).unwrap().start);
                (self.sent_by(rank).span(), received.span(), from_each(&source))
            }
            AllGatherV => (mine.len(), uneven.span(), from_each(&|peer| (uneven.get(peer).unwrap(), 0))),
            SendThenRecv if size == 1 => (whole, whole, vec![]),
            SendThenRecv | Batch | Group => (whole, whole, vec![(0..whole, Some(self.neighbours().1), 0)]),
            Reduce | ReduceInPlace if rank != root => (whole, whole, vec![]),
            AllReduce | AllReduceInPlace | Reduce | ReduceInPlace => {
                (whole, whole, vec![(0..whole, None, 0)])
            }
            ReduceScatter => (whole, share, vec![(0..share, None, rank * share)]),
            ReduceScatterInPlace => (whole, whole, vec![(of(rank), None, rank * share)]),
            ReduceScatterV => (uneven.span(), mine.len(), vec![(0..mine.len(), None, mine.start)]),
        }
    }
}

type Queue = fn(Setting<'_>, &DeviceBuffer<u8>, &mut DeviceBuffer<u8>) -> hccl::Result<()>;

fn queue_move<T: Movable>(
    at: Setting<'_>,
    input: &DeviceBuffer<u8>,
    output: &mut DeviceBuffer<u8>,
) -> hccl::Result<()> {
    let (input, output, Setting { comm, stream, .. }) =
        (&input.cast::<T>()?, &mut output.cast_mut::<T>()?, at);
    let (size, (next, previous)) = (comm.size(), at.neighbours());
    match at.case {
        Broadcast => comm.broadcast(output, at.root(), stream),
        AllGather => comm.all_gather(input, output, stream),
        AllGatherInPlace => comm.all_gather_in_place(output, stream),
        Scatter => comm.scatter(input, output, at.root(), stream),
        ScatterInPlace => comm.scatter_in_place(output, at.root(), stream),
        AllToAll => comm.all_to_all(input, output, stream),
        AllToAllV => comm.all_to_all_v(input, &at.sent_by(comm.rank()), output, &at.received(), stream),
        AllToAllVc => {
            let counts = Vec::from_iter((0..size * size).map(|pair| at.count(pair / size, pair % size)));
            comm.all_to_all_vc(input, output, &counts, stream)
        }
        AllGatherV => comm.all_gather_v(input, output, &at.uneven(), stream),
        SendThenRecv if size == 1 => comm.barrier(stream).and(comm.broadcast(output, 0, stream)),
        SendThenRecv if comm.rank() == 0 => {
            comm.send(input, next, stream).and_then(|()| comm.recv(output, previous, stream))
        }
        SendThenRecv => comm.recv(output, previous, stream).and_then(|()| comm.send(input, next, stream)),
        Batch => comm.send_recv(input, next, output, previous, stream),
        _ => {
            let ((a, b), (mut x, mut y)) =
                (input.split_at(at.share / 3)?, output.split_at_mut(at.share / 3)?);
            comm.group()
                .send(&a, next)
                .send(&b, next)
                .recv(&mut x, previous)
                .recv(&mut y, previous)
                .submit(stream)
        }
    }
}

fn queue_reduction<T: Reducible>(
    at: Setting<'_>,
    input: &DeviceBuffer<u8>,
    output: &mut DeviceBuffer<u8>,
) -> hccl::Result<()> {
    let (input, output, Setting { comm, stream, op, .. }) =
        (&input.cast::<T>()?, &mut output.cast_mut::<T>()?, at);
    match at.case {
        AllReduce => comm.all_reduce(input, output, op, stream),
        AllReduceInPlace => comm.all_reduce_in_place(output, op, stream),
        Reduce => comm.reduce(input, output, op, at.root(), stream),
        ReduceInPlace => comm.reduce_in_place(output, op, at.root(), stream),
        ReduceScatter => comm.reduce_scatter(input, output, op, stream),
        ReduceScatterInPlace => comm.reduce_scatter_in_place(output, op, stream),
        _ => comm.reduce_scatter_v(input, &at.uneven(), output, op, stream),
    }
}

struct Type {
    name: &'static str,
    size: usize,
    moves: Queue,
    reduces: Option<(Queue, Encode)>,
}

fn types() -> Vec<Type> {
    macro_rules! types {
        ($($ty:ident $(= $from:expr)?),*) => {
            vec![$(Type {
                name: stringify!($ty),
                size: size_of::<$ty>(),
                moves: queue_move::<$ty>,
                reduces: None$(.or(Some((queue_reduction::<$ty> as Queue, (|value| {
                    let from: fn(i64) -> $ty = $from;
                    bytemuck::bytes_of(&from(value)).to_vec()
                }) as Encode))))?,
            }),*]
        };
    }
    types!(
        i8 = |v| v as i8,
        i16 = |v| v as i16,
        i32 = |v| v as i32,
        i64 = |v| v,
        u64 = |v| v as u64,
        f16 = |v| f16::from_f32(v as f32),
        bf16 = |v| bf16::from_f32(v as f32),
        f32 = |v| v as f32,
        f64 = |v| v as f64,
        u8,
        u16,
        u32,
        E4M3,
        E5M2,
        E8M0,
        HiF8
    )
}

/// The vendor's manual, page by page.
fn is_listed(chip: Chip, case: Case, name: &str, op: Op) -> bool {
    let has = |names: &str| names.split(' ').any(|other| other == name);
    let (is_950, all) = (chip == Chip::Ascend950, "i8 i16 i32 f16 f32 bf16");
    match case {
        _ if MOVES.contains(&case) => is_950 || !has("E4M3 E5M2 E8M0 HiF8"),
        _ if op == Op::Prod && has("i16 bf16") => false,
        ReduceScatterV => (has(all) || has("i64") && chip != Chip::A2) && (op != Op::Prod || is_950),
        _ => has(all) || has("i64") || is_950,
    }
}

/// One period of a rank's input, or for no rank of the reduction. Every type holds the results exactly.
fn period(ty: &Type, at: Setting<'_>, rank: Option<usize>) -> Vec<u8> {
    let noise = |rank: usize, index: usize| (index * 131 + rank * 47 + index * index * (rank + 3)) % 509;
    let Some((_, encode)) = ty.reduces.filter(|_| REDUCTIONS.contains(&at.case)) else {
        return (0..PERIOD * ty.size).map(|index| noise(rank.unwrap(), index) as u8).collect();
    };
    let lowest = if ty.name == "u64" { 0 } else { -7 };
    let value = |rank, index| match at.op {
        Op::Prod if (rank + index) % 3 == 0 => [2, 3][noise(rank, index) % 2],
        Op::Prod => [1, lowest.max(-1) | 1][noise(rank, index) % 2],
        _ => lowest + noise(rank, index) as i64 % 15,
    };
    let all = |index| (0..at.comm.size()).map(move |rank| value(rank, index));
    let one = |index| match (rank, at.op) {
        (Some(rank), _) => value(rank, index),
        (_, Op::Sum) => all(index).sum(),
        (_, Op::Prod) => all(index).product(),
        (_, Op::Max) => all(index).max().unwrap(),
        _ => all(index).min().unwrap(),
    };
    (0..PERIOD).map(|index| encode(one(index))).collect::<Vec<_>>().concat()
}

fn check(ty: &Type, at: Setting<'_>, queue: Queue) {
    let elements = |rank, start: usize, len: usize| {
        let mut period = if len == 0 { vec![0; ty.size] } else { period(ty, at, rank) };
        let turn = start % PERIOD * ty.size % period.len();
        period.rotate_left(turn);
        let mut all = period.repeat(len.div_ceil(PERIOD));
        all.truncate(len * ty.size);
        all
    };
    let ((sent, received, sources), rank) = (at.plan(), at.comm.rank());
    let is_in_place = at.case == Broadcast || format!("{:?}", at.case).ends_with("InPlace");
    let original = elements(Some(rank), 0, sent);
    let input = at.stream.upload(if is_in_place { &[] } else { &original[..] }).unwrap();
    let output =
        if is_in_place { at.stream.upload(&original) } else { at.stream.filled(received * ty.size, 0x55) };
    let (mut output, chip) = (output.unwrap(), at.comm.device().chip().unwrap());

    let queued = queue(at, &input, &mut output);
    let what = format!(
        "{:?} of {} x {} with {:?}, rank {rank} of {}",
        at.case,
        at.share,
        ty.name,
        at.op,
        at.comm.size()
    );
    if !is_listed(chip, at.case, ty.name, at.op) {
        let error = fails(queued, ErrorKind::Unsupported, &format!("{chip} cannot")).to_string();
        let names_op = MOVES.contains(&at.case) || error.contains(&format!("{:?}", at.op));
        return assert!(error.contains(ty.name) && names_op, "{what}: {error}");
    }
    queued.expect(&what);
    let result = at.stream.download(&output).expect(&what);
    for (place, source, start) in sources {
        let expected = elements(source, start, place.len());
        assert!(result[place.start * ty.size..place.end * ty.size] == expected, "{what}: {place:?} is wrong");
    }
    assert!(is_in_place || at.stream.download(&input).unwrap() == original, "{what}: the input has changed");
}

/// HCCL's buffer is 1 MiB, and the longest messages exceed that on `long_on` ranks.
fn check_all(long_on: &[usize]) {
    for size in [1, 2, 3, 8] {
        in_threads(size, &Config::new().buffer_size_mb(1), |comm, stream| {
            for ty in &types() {
                // With few ranks even one share exceeds it.
                let long = (MIB + MIB / 8) / ty.size / if size > 2 { size } else { 1 } + 3;
                for share in [0, 1, 260].into_iter().chain(long_on.contains(&size).then_some(long)) {
                    let at = |case, op| Setting { case, op, comm: &comm, stream: &stream, share };
                    MOVES.into_iter().for_each(|case| check(ty, at(case, Op::Sum), ty.moves));
                    for op in [Op::Sum, Op::Prod, Op::Max, Op::Min] {
                        let Some((queue, _)) = ty.reduces else { break };
                        REDUCTIONS.into_iter().for_each(|case| check(ty, at(case, op), queue));
                    }
                }
            }
        });
    }
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn a_950_moves_and_reduces_every_type_at_every_size() {
    on_chip(Soc::Ascend950, || check_all(&[1, 2, 3, 8]));
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_14_an_a2_takes_what_its_manual_lists_and_names_the_rest() {
    on_chip(Soc::A2, || check_all(&[3]));
}

#[test]
#[cfg_attr(not(ascend_toolkit), ignore = "needs a toolkit")]
fn trap_14_an_a3_takes_what_its_manual_lists_and_names_the_rest() {
    on_chip(Soc::A3, || check_all(&[]));
}
