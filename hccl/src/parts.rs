//! How the variable-count collectives divide a buffer.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The elements of a buffer that belong to each rank, in rank order. Clones are cheap.
///
/// ```
/// use hccl::Parts;
///
/// let packed = Parts::packed([2, 0, 3]);
/// assert_eq!((packed.get(2), packed.span()), (Some(2..5), 5));
/// assert_eq!(Parts::at([8..10, 0..0, 4..7]).span(), 10);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Parts(Arc<Arrays>);

/// The call that is given them refuses what is wrong, since it can name the rank.
#[derive(PartialEq, Eq, Hash)]
struct Arrays {
    counts: Vec<u64>,
    starts: Vec<u64>,
    span: usize,
    reversed: Option<(usize, Range<usize>)>,
    overlap: Option<[usize; 2]>,
}

impl Parts {
    /// Parts with these lengths, one after another from the start.
    pub fn packed(counts: impl IntoIterator<Item = impl std::borrow::Borrow<usize>>) -> Self {
        let mut end = 0usize;
        // No buffer is as long as a sum that saturates.
        Self::at(counts.into_iter().map(|count| {
            let start = end;
            end = end.saturating_add(*count.borrow());
            start..end
        }))
    }

    /// Parts at these places, in any order and with gaps. Those that are only sent may overlap.
    pub fn at(ranges: impl IntoIterator<Item = Range<usize>>) -> Self {
        let ranges = Vec::from_iter(ranges);
        let mut filled = Vec::from_iter(ranges.iter().enumerate().filter(|(_, range)| !range.is_empty()));
        filled.sort_unstable_by_key(|(rank, range)| (range.start, *rank));
        let overlap = filled.windows(2).find(|pair| pair[0].1.end > pair[1].1.start);
        Self(Arc::new(Arrays {
            counts: ranges.iter().map(|range| range.len() as u64).collect(),
            starts: ranges.iter().map(|range| range.start as u64).collect(),
            span: ranges.iter().map(|range| range.end).max().unwrap_or(0),
            reversed: ranges.iter().cloned().enumerate().find(|(_, range)| range.start > range.end),
            overlap: overlap.map(|pair| [pair[0].0.min(pair[1].0), pair[0].0.max(pair[1].0)]),
        }))
    }

    /// A rank's elements, if it has a part.
    pub fn get(&self, rank: usize) -> Option<Range<usize>> {
        let start = *self.0.starts.get(rank)? as usize;
        Some(start..start + self.0.counts[rank] as usize)
    }

    /// Each rank's elements.
    pub fn iter(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        (0..).map_while(|rank| self.get(rank))
    }

    /// The length that a buffer needs to hold them.
    pub fn span(&self) -> usize {
        self.0.span
    }

    #[inline(always)]
    pub(crate) fn counts(&self) -> &[u64] {
        &self.0.counts
    }

    #[inline(always)]
    pub(crate) fn starts(&self) -> &[u64] {
        &self.0.starts
    }

    #[inline(always)]
    pub(crate) fn are_all_empty(&self) -> bool {
        self.counts().iter().all(|count| *count == 0)
    }

    /// What keeps them from dividing the `side` buffer of `len` elements among `ranks` ranks.
    pub(crate) fn problem(&self, side: &str, len: usize, ranks: usize, is_written: bool) -> Option<String> {
        let Arrays { counts, span, reversed, overlap, .. } = &*self.0;
        Some(match (reversed, overlap) {
            _ if counts.len() != ranks => {
                format!(
                    "needs a part of the {side} for each of {ranks} ranks, and was given {}",
                    counts.len()
                )
            }
            (Some((rank, range)), _) => {
                format!("cannot use {range:?} as rank {rank}'s part of the {side}: it ends before it starts")
            }
            _ if *span > len => format!("needs {span} elements for the parts of the {side}, which has {len}"),
            (_, Some([a, b])) if is_written => {
                format!("cannot write the parts of ranks {a} and {b} in the {side}, since they overlap")
            }
            _ => return None,
        })
    }
}

impl fmt::Debug for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
