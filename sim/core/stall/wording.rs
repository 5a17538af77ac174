//! How reports list ranks and their waits.

use std::collections::BTreeMap;

const MOST_LINES: usize = 24;
const MOST_LINES_OF_A_RANK: usize = 6;

/// Such as "rank 1" or "ranks 0, 2-5". The numbers ascend.
pub fn list(noun: &str, numbers: impl IntoIterator<Item = usize>) -> String {
    let numbers = Vec::from_iter(numbers);
    let run = |run: &[usize]| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => Vec::from_iter(run.iter().map(usize::to_string)).join(", "),
    };
    let runs = Vec::from_iter(numbers.chunk_by(|a, b| a + 1 == *b).map(run));
    format!("{noun}{} {}", if numbers.len() == 1 { "" } else { "s" }, runs.join(", "))
}

/// A line for each wait. Ranks that wait alike share one.
pub fn table(lines: Vec<(u32, String)>) -> String {
    let (mut rows, mut counts) = (Vec::<(Vec<usize>, String)>::new(), BTreeMap::<u32, usize>::new());
    let mut left_out = 0;
    for (rank, text) in lines {
        let count = counts.entry(rank).or_default();
        *count += 1;
        match rows.iter().position(|row| row.1 == text) {
            Some(row) => rows[row].0.push(rank as usize),
            None if *count > MOST_LINES_OF_A_RANK || rows.len() == MOST_LINES => left_out += 1,
            None => rows.push((vec![rank as usize], text)),
        }
    }
    let row = |(mut ranks, text): (Vec<usize>, String)| {
        ranks.sort_unstable();
        ranks.dedup();
        // Two are named in full, so that a search for either finds it.
        let names = if let [a, b] = ranks[..] { format!("rank {a}, rank {b}") } else { list("rank", ranks) };
        format!("\n  {names}: {text}")
    };
    let more = (left_out > 0).then(|| format!("\n  and {left_out} more"));
    rows.into_iter().map(row).chain(more).collect()
}

#[test]
fn numbers_are_listed_by_their_runs() {
    assert_eq!(list("rank", [1]), "rank 1");
    assert_eq!(list("PE", [0, 1, 3, 4, 5, 9]), "PEs 0, 1, 3-5, 9");
}
