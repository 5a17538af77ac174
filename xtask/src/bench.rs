//! `cargo xtask bench`: what the safe crates add to a vendor call, beside cudarc. The package in `overhead/` does the work.

mod measure;
mod rows;

use anyhow::{Result, ensure};
use measure::{Cost, Program};
use rows::{FLAT, Flat, ROWS, Row};

const OPERATIONS: usize = 10_000;
/// A cost is flat if it grows by no more than this factor.
const MOST_GROWTH: f64 = 1.25;
/// The heap is flat if more operations leave no more than this many bytes more on it.
const MOST_MORE_BYTES: usize = 16 << 10;

/// Measures the rows whose names hold one of `words`, or all. Fails if a target is missed.
pub fn run(words: &[String]) -> Result<()> {
    let program = Program::build()?;
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let mut misses = Vec::new();
    println!("Instructions / vendor calls / heap allocations for each operation\n");
    println!("| operation | raw | ours | cudarc | ours ÷ cudarc | target |\n|---|---|---|---|---|---|");
    for row in ROWS.iter().filter(|row| is_wanted(row.name)) {
        misses.extend((!compare(&program, row)?).then_some(row.name));
    }
    println!("\n| operation | grows | small | large | ratio | heap bytes |\n|---|---|---|---|---|---|");
    for flat in FLAT.iter().filter(|flat| is_wanted(flat.name)) {
        misses.extend((!scale(&program, flat)?).then_some(flat.name));
    }
    ensure!(misses.is_empty(), "targets are missed: {}", misses.join("; "));
    Ok(())
}

pub fn verdict(holds: bool) -> &'static str {
    if holds { "" } else { " **missed**" }
}

/// Prints a row, and says whether its target holds.
fn compare(program: &Program, row: &Row) -> Result<bool> {
    let cost = |subject, case| program.measure(subject, case, OPERATIONS, row.live);
    let (raw, ours) = (row.raw.map(|case| cost("raw", case)).transpose()?, cost("ours", row.case)?);
    let cudarc = row.has_peer.then(|| cost("cudarc", row.case)).transpose()?;
    let ratio = cudarc.map(|theirs| ours.instructions / theirs.instructions);
    let holds = row.most.is_none_or(|(calls, allocations, most)| {
        ours.calls <= calls
            && ours.allocations <= allocations
            && ratio.zip(most).is_none_or(|(is, most)| is <= most)
    });
    let target = row.most.map_or_else(String::new, |(calls, allocations, ratio)| {
        format!("{} / {calls} / {allocations}", ratio.map_or("–".into(), |ratio| format!("{ratio}×")))
    });
    let [raw, cudarc] = [raw, cudarc].map(|cost| cost.as_ref().map_or_else(String::new, Cost::to_string));
    let ratio = ratio.map_or_else(String::new, |ratio| format!("{ratio:.2}"));
    println!("| {} | {raw} | {ours} | {cudarc} | {ratio} | {target}{} |", row.name, verdict(holds));
    Ok(holds)
}

/// Prints one case at two sizes, and says whether it is flat.
fn scale(program: &Program, flat: &Flat) -> Result<bool> {
    let (grows, sizes) = match flat.live {
        Some(live) => ("10³ to 10⁶ operations", [(1_000, live), (1_000_000, live)]),
        None => ("10 to 10⁴ of them", [(OPERATIONS, 10), (OPERATIONS, 10_000)]),
    };
    let [small, large] = sizes.map(|(operations, live)| program.measure("ours", flat.case, operations, live));
    let (small, large) = (small?, large?);
    let ratio = large.instructions / small.instructions;
    // The buffers and slices themselves are on the heap.
    let holds = ratio <= MOST_GROWTH && (flat.live.is_none() || large.heap <= small.heap + MOST_MORE_BYTES);
    let heap = format!("{} to {}", small.heap, large.heap);
    println!("| {} | {grows} | {small} | {large} | {ratio:.2} | {heap}{} |", flat.name, verdict(holds));
    Ok(holds)
}
