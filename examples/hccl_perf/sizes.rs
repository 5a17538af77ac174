//! The sizes of the rows.

use crate::invalid;
use crate::options::Options;
use hccl::Result;
use std::iter::successors;

const MOST_ROWS: usize = 10_000;

/// The first size and the limit. Where buffers are divided, both are rounded down.
pub fn range(options: &Options, ranks: usize) -> [usize; 2] {
    [options.minbytes, options.maxbytes].map(|bytes| {
        let unit = if bytes > 16 << 20 { 512 * ranks } else { ranks };
        if options.collective.divides() { (bytes / unit * unit).max(ranks) } else { bytes }
    })
}

/// At least one, in rising order.
pub fn sweep(options: &Options, ranks: usize) -> Result<Vec<usize>> {
    let (&Options { minbytes, maxbytes, .. }, [first, limit]) = (options, range(options, ranks));
    if minbytes > maxbytes {
        return Err(invalid(format!(
            "-b is {minbytes} bytes, above the {maxbytes} of -e. Both are 64M unless they are given"
        )));
    }
    if first > limit {
        return Err(invalid(format!(
            "rounded for {ranks} ranks, -b is {first} bytes and -e only {limit}. Raise -e"
        )));
    }
    // Where the vendor's step comes to nothing and its program never ends, this takes the smallest.
    let step = options.stepbytes.unwrap_or((maxbytes - minbytes) / 10).max(1);
    let step = step.next_multiple_of(if options.collective.divides() { ranks } else { 1 });
    let next = |size: &usize| match options.stepfactor {
        Some(factor) => ((*size as f64 * f64::from(factor)) as usize).max(size + 1),
        None => size + step,
    };
    let sizes = successors(Some(first), |size| Some(next(size)).filter(|size| *size <= limit));
    Some(Vec::from_iter(sizes.take(MOST_ROWS + 1))).filter(|sizes| sizes.len() <= MOST_ROWS).ok_or_else(
        || invalid(format!("these flags give more than {MOST_ROWS} sizes. Take a larger -i or -f")),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::tests::parse;

    fn sizes(line: &str, ranks: usize) -> Result<Vec<usize>> {
        sweep(&parse(line)?, ranks)
    }

    #[test]
    fn sweeps_are_the_vendors() {
        let cases: [(_, _, &[usize]); 11] = [
            ("all_reduce", 3, &[67108864]),
            ("all_gather", 3, &[67107840]),
            ("scatter -b 16M -e 16M", 3, &[16777215]),
            ("reduce -b 8K -e 64K -f 2", 3, &[8192, 16384, 32768, 65536]),
            ("reduce_scatter -b 8K -e 64K -f 2", 3, &[8190, 16380, 32760, 65520]),
            (
                "broadcast -b 100 -e 125",
                2,
                &[100, 102, 104, 106, 108, 110, 112, 114, 116, 118, 120, 122, 124],
            ),
            ("alltoall -b 1 -e 100", 8, &[8, 24, 40, 56, 72, 88]),
            ("alltoallv -b 10 -e 30 -i 7", 3, &[9, 18, 27]),
            ("all_reduce -b 10 -e 40 -i 1 -f 1.5", 3, &[10, 15, 22, 33]),
            // In single precision 1.3 is a little less.
            ("all_reduce -b 1000 -e 2000 -f 1.3", 2, &[1000, 1299, 1688]),
            ("all_reduce -b 1G -e 1024G -f 3e38", 2, &[1 << 30]),
        ];
        for (line, ranks, expected) in cases {
            assert_eq!(sizes(line, ranks).unwrap(), expected, "{line}");
        }
    }

    #[test]
    fn a_step_that_rounds_to_nothing_still_advances() {
        assert_eq!(sizes("reduce -b 4 -e 6", 2).unwrap(), [4, 5, 6]);
        assert_eq!(sizes("reduce -b 1 -e 7 -f 1.5", 2).unwrap(), [1, 2, 3, 4, 6]);
    }

    #[test]
    fn empty_and_endless_sweeps_are_refused() {
        assert_eq!(sizes("reduce -b 1 -e 10000 -i 1", 3).unwrap().len(), 10_000);
        for (line, words) in [
            ("reduce -e 1M", "above the 1048576 of -e"),
            ("scatter -b 16M -e 16777217", "-e only 16776192"),
            ("reduce -b 1 -e 10001 -i 1", "more than 10000 sizes"),
            ("reduce -b 1 -e 1024G -f 1.000001", "more than 10000 sizes"),
        ] {
            assert!(sizes(line, 3).unwrap_err().to_string().contains(words), "{line}");
        }
    }
}
