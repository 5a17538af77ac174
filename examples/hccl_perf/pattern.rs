//! What the ranks send, and what each must then have.
//!
//! Every share of every rank has a sequence of its own. It repeats with a prime period, so that the host's work does
//! not grow with the size, and a piece that lands at the wrong place still differs.

use crate::collective::Collective::{self, *};
use crate::element::{Element, Numbers};
use hccl::Op;

const PERIOD: usize = 8191;

pub struct Pattern {
    pub collective: Collective,
    pub element: Element,
    pub op: Op,
    pub ranks: usize,
    pub root: usize,
    /// The elements in a share.
    pub count: usize,
}

/// SplitMix64's output function.
fn mix(seed: u64) -> u64 {
    let step = |x: u64, shift: u32, factor: u64| (x ^ x >> shift).wrapping_mul(factor);
    let x = step(seed.wrapping_add(0x9E37_79B9_7F4A_7C15), 30, 0xBF58_476D_1CE4_E5B9);
    step(step(x, 27, 0x94D0_49BB_1331_11EB), 31, 1)
}

impl Pattern {
    /// One period of a share of a rank's input.
    pub fn input(&self, rank: usize, share: usize) -> Vec<u8> {
        let [shares, _] = self.collective.shares(self.ranks);
        let own = ((rank * shares + share) as u64).wrapping_mul(0x2545_F491_4F6C_DD1D);
        self.period(&|index| match self.element.numbers {
            Some(numbers) => (numbers.bits)(self.operand(numbers, rank, share, index)),
            // The factor is odd, so two shares differ in every element, as far as the type has values.
            None => mix(index as u64).wrapping_add(own),
        })
    }

    /// One period of a share of a rank's output, unless it gets no result.
    pub fn output(&self, rank: usize, share: usize) -> Option<Vec<u8>> {
        Some(match self.collective {
            Reduce if rank != self.root => return None,
            AllReduce | Reduce => self.reduced(0)?,
            ReduceScatter | ReduceScatterV => self.reduced(rank)?,
            Broadcast => self.input(self.root, 0),
            Scatter => self.input(self.root, rank),
            AllGather | AllGatherV => self.input(share, 0),
            AllToAll | AllToAllV | AllToAllVc => self.input(share, rank),
        })
    }

    fn reduced(&self, share: usize) -> Option<Vec<u8>> {
        let numbers = self.element.numbers?;
        Some(self.period(&|index| {
            let operands = (0..self.ranks).map(|rank| self.operand(numbers, rank, share, index));
            (numbers.bits)(match self.op {
                Op::Sum => operands.sum(),
                Op::Prod => operands.product(),
                Op::Max => operands.fold(i64::MIN, i64::max),
                _ => operands.fold(i64::MAX, i64::min),
            })
        }))
    }

    /// Any of the ranks' operands combine, in any order, to a whole number that the type holds. Where there are too
    /// many ranks for that, they take turns from one element to the next.
    fn operand(&self, numbers: Numbers, rank: usize, share: usize, index: usize) -> i64 {
        let Numbers { largest, is_signed, .. } = numbers;
        let place = mix((share * PERIOD + index) as u64);
        let (random, turn) = (mix(place ^ rank as u64), ((rank + share + index) % self.ranks) as i64);
        let up_to = |most: i64| 1 + (random >> 1) as i64 % most;
        let sign = |bits: u64| if is_signed && bits & 1 == 1 { -1 } else { 1 };
        match self.op {
            Op::Sum => {
                let terms = (self.ranks as i64).min(largest / 4);
                // With one sign for an element, missing terms cannot cancel.
                if turn < terms { sign(place) * up_to(largest / terms) } else { 0 }
            }
            Op::Prod if turn < largest.ilog(3).into() => sign(random) * (1 + up_to(2)),
            Op::Prod => sign(1),
            _ => {
                let half = largest / 2;
                let wins = (turn == 0) == (self.op == Op::Max);
                up_to(half) + if wins { half } else { 0 } - if is_signed { half } else { 0 }
            }
        }
    }

    fn period(&self, bits: &dyn Fn(usize) -> u64) -> Vec<u8> {
        let mut bytes = Vec::new();
        for index in 0..self.count.min(PERIOD) {
            bytes.extend_from_slice(&bits(index).to_le_bytes()[..self.element.size]);
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::element::DataType::{self, *};
    use std::collections::HashSet;

    fn pattern(collective: Collective, datatype: DataType, op: Op, ranks: usize, count: usize) -> Pattern {
        Pattern { collective, element: Element::of(datatype, collective).unwrap(), op, ranks, root: 0, count }
    }

    #[test]
    fn reductions_are_exact_and_need_every_rank() {
        // The whole numbers that each holds without a gap.
        let types =
            [(Int8, 127), (Bfp16, 256), (Fp16, 2048), (Int16, 32767), (Fp32, 1 << 24), (Fp64, 1 << 53)];
        let types =
            types.into_iter().chain([(Int32, i32::MAX.into()), (Int64, i64::MAX), (Uint64, i64::MAX)]);
        type Combine = fn(i64, i64) -> i64;
        let ops: [(_, Combine); 4] =
            [(Op::Sum, |a, b| a + b), (Op::Prod, |a, b| a * b), (Op::Max, i64::max), (Op::Min, i64::min)];
        for ((datatype, limit), (op, combine)) in types.flat_map(|datatype| ops.map(|op| (datatype, op))) {
            for ranks in [2, 3, 8, 70] {
                let pattern = pattern(AllReduce, datatype, op, ranks, ranks);
                let (numbers, mut needed) = (pattern.element.numbers.unwrap(), HashSet::new());
                for index in 0..ranks {
                    let all = Vec::from_iter((0..ranks).map(|rank| pattern.operand(numbers, rank, 0, index)));
                    let bound = all.iter().map(|operand| operand.abs()).reduce(combine).unwrap();
                    assert!(bound <= limit && all.iter().all(|it| it.abs() <= limit), "{datatype:?} {op:?}");
                    assert!(datatype != Uint64 || all.iter().all(|operand| *operand >= 0));
                    let without =
                        |gone| (0..ranks).filter(|rank| *rank != gone).map(|rank| all[rank]).reduce(combine);
                    let whole = without(ranks);
                    needed.extend((0..ranks).filter(|rank| without(*rank) != whole));
                }
                assert_eq!(needed.len(), ranks, "{datatype:?} {op:?}");
            }
        }
    }

    #[test]
    fn swapped_and_shifted_shares_differ() {
        let single = pattern(AllToAll, Uint8, Op::Sum, 16, 1);
        assert_eq!(
            HashSet::<_>::from_iter((0..256).map(|pair| single.output(pair / 16, pair % 16))).len(),
            256
        );
        for op in [Op::Sum, Op::Prod, Op::Max, Op::Min] {
            for collective in [ReduceScatter, Scatter] {
                let pattern = pattern(collective, Int8, op, 8, 64);
                let shares = Vec::from_iter((0..8).map(|rank| pattern.output(rank, 0).unwrap()));
                assert_eq!(
                    HashSet::<_>::from_iter(shares.iter().flat_map(|share| share.windows(33))).len(),
                    8 * 32
                );
            }
        }
    }
}
