//! The collectives, and what a size means for each.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Collective {
    #[value(aliases = ["all_reduce_test", "allreduce"])]
    AllReduce,
    #[value(alias = "reduce_test")]
    Reduce,
    #[value(alias = "broadcast_test")]
    Broadcast,
    #[value(aliases = ["all_gather_test", "allgather"])]
    AllGather,
    #[value(aliases = ["all_gatherv_test", "all_gatherv", "allgatherv"])]
    AllGatherV,
    #[value(aliases = ["reduce_scatter_test", "reducescatter"])]
    ReduceScatter,
    #[value(aliases = ["reduce_scatterv_test", "reduce_scatterv", "reducescatterv"])]
    ReduceScatterV,
    #[value(alias = "scatter_test")]
    Scatter,
    #[value(aliases = ["alltoall_test", "alltoall"])]
    AllToAll,
    #[value(aliases = ["alltoallv_test", "alltoallv"])]
    AllToAllV,
    #[value(aliases = ["alltoallvc_test", "alltoallvc"])]
    AllToAllVc,
}

use Collective::*;

/// All-to-all shares of at least this many elements are multiples of it.
const GRANULE: usize = 128;

impl Collective {
    pub fn reduces(self) -> bool {
        matches!(self, AllReduce | Reduce | ReduceScatter | ReduceScatterV)
    }

    /// Whether a buffer has a share for each rank.
    pub fn divides(self) -> bool {
        !matches!(self, AllReduce | Reduce | Broadcast)
    }

    /// How many shares the input and the output have.
    pub fn shares(self, ranks: usize) -> [usize; 2] {
        match self {
            AllReduce | Reduce | Broadcast => [1, 1],
            AllGather | AllGatherV => [1, ranks],
            ReduceScatter | ReduceScatterV | Scatter => [ranks, 1],
            AllToAll | AllToAllV | AllToAllVc => [ranks, ranks],
        }
    }

    /// The elements in one share, for a row of `size` bytes.
    pub fn count(self, size: usize, element: usize, ranks: usize, zero_copy: bool) -> usize {
        let elements = size.div_ceil(element);
        match self {
            AllReduce | Reduce | Broadcast => elements,
            AllToAll if zero_copy => elements.div_ceil(ranks).next_multiple_of(GRANULE),
            AllToAll | AllToAllV | AllToAllVc if elements >= ranks * GRANULE => {
                elements.div_ceil(ranks).next_multiple_of(GRANULE)
            }
            _ => elements.div_ceil(ranks),
        }
    }

    /// What the algorithm bandwidth counts: the larger buffer.
    pub fn bytes(self, share_bytes: usize, ranks: usize) -> usize {
        share_bytes * if self.divides() { ranks } else { 1 }
    }

    /// The bus bandwidth over the algorithm's, as in nccl-tests.
    pub fn bus_factor(self, ranks: usize) -> f64 {
        let others = (ranks - 1) as f64 / ranks as f64;
        match self {
            AllReduce => 2.0 * others,
            Reduce | Broadcast => 1.0,
            _ => others,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_bytes_are_rounded_as_the_vendors() {
        // Collective, size, element size, ranks, zero copy; then the count and the bytes of the bandwidth.
        for (collective, size, element, ranks, zero_copy, expected) in [
            (AllReduce, 1, 4, 8, false, (1, 4)),
            (Reduce, 1001, 2, 3, false, (501, 1002)),
            (Broadcast, 8192, 8, 3, false, (1024, 8192)),
            (AllGather, 8190, 4, 3, false, (683, 8196)),
            (AllGatherV, 8, 8, 8, false, (1, 64)),
            (ReduceScatter, 8192, 2, 8, false, (512, 8192)),
            (ReduceScatterV, 999, 4, 3, false, (84, 1008)),
            (Scatter, 999, 1, 3, false, (333, 999)),
            (AllToAll, 1500, 4, 3, false, (125, 1500)),
            (AllToAll, 1500, 4, 3, true, (128, 1536)),
            (AllToAllV, 1500, 4, 3, true, (125, 1500)),
            (AllToAllV, 1536, 4, 3, false, (128, 1536)),
            (AllToAllVc, 1539, 4, 3, false, (256, 3072)),
        ] {
            let count = collective.count(size, element, ranks, zero_copy);
            assert_eq!((count, collective.bytes(count * element, ranks)), expected, "{collective:?} {size}");
        }
    }

    #[test]
    fn the_vendors_programs_are_known_with_their_bus_factors() {
        let programs = "all_reduce reduce broadcast all_gather all_gatherv reduce_scatter reduce_scatterv scatter \
                        alltoall alltoallv alltoallvc";
        let named = |suffix| {
            programs.split(' ').map(move |name| Collective::from_str(&[name, suffix].concat(), false))
        };
        for suffix in ["", "_test"] {
            assert_eq!(named(suffix).collect::<Result<Vec<_>, _>>().unwrap(), Collective::value_variants());
        }
        let factors = Vec::from_iter(Collective::value_variants().iter().map(|it| it.bus_factor(8)));
        assert_eq!((&factors[..3], &factors[3..]), (&[1.75, 1.0, 1.0][..], &[0.875; 8][..]));
    }
}
