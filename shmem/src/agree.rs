//! Comparing a collective call across the PEs, before the vendor sees it. The vendor compares nothing.

use crate::{Error, ErrorKind, Result, World};
use acl::__private::digest;
use std::time::Duration;

/// Tells these messages from those of the program's own collectives.
const MARK: u64 = u64::from_le_bytes(*b"aclshmem");

/// How much of a call's description or of an error reaches the other PEs.
const TEXT_BYTES: usize = 1000;

/// How long a PE on which a collective call of the vendor's has failed waits to tell the others.
const PATIENCE: Duration = Duration::from_secs(5);

/// What each PE tells the others: the mark, which call it makes, whether it has failed, and a value.
pub type Record = [u64; 4];

pub fn record(what: &str, has_failed: bool, value: u64) -> Record {
    [MARK, digest(what), has_failed.into(), value]
}

/// Fails on every PE unless all are doing `what` and none has failed.
pub fn agree<T>(world: &World, what: &str, outcome: Result<T>) -> Result<T> {
    compare(world, what, outcome, 0).map(|(own, _)| own)
}

/// The world for comparing how a collective call of the vendor's went. If it failed here, the other PEs have either left
/// it too, or are still inside and wait for this one, which must then not wait for them.
pub fn after_vendor(world: &World, has_failed: bool) -> World {
    if has_failed { world.with_timeout(PATIENCE) } else { world.clone() }
}

/// The same as [`agree`], and gives every PE's `value`.
pub fn compare<T>(world: &World, what: &str, outcome: Result<T>, value: u64) -> Result<(T, Vec<u64>)> {
    let own = record(what, outcome.is_err(), value);
    let all = match world.all_gather(&[own]) {
        Ok(all) => all,
        Err(error) => return Err(outcome.err().unwrap_or_else(|| out_of_step(what, error))),
    };
    if let Some(pe) = all.iter().position(|theirs| theirs[0] != MARK) {
        return Err(outcome.err().unwrap_or_else(|| disagreement(what, pe, "a collective of its `World`")));
    }
    let other = all.iter().position(|theirs| theirs[1] != own[1]);
    let failed = all.iter().position(|theirs| theirs[2] != 0);
    let Some(pe) = failed.or(other) else {
        return Ok((outcome?, all.iter().map(|theirs| theirs[3]).collect()));
    };
    let texts = texts(world, &outcome.as_ref().map_or_else(Error::to_string, |_| what.into()));
    outcome?;
    let theirs = texts?.swap_remove(pe);
    Err(match failed {
        Some(_) => Error::new(ErrorKind::Communication, format!("{what} failed on PE {pe}: {theirs}")),
        None => disagreement(what, pe, &theirs),
    })
}

/// Whether each flag is set on every PE. All have equally many.
pub fn on_all(world: &World, flags: &[bool]) -> Result<Vec<bool>> {
    let words = flags.chunks(64).map(|some| some.iter().rfold(0, |word, &flag| word << 1 | u64::from(flag)));
    let mut common = Vec::from_iter(words);
    for theirs in world.all_gather(&common)?.chunks(common.len().max(1)) {
        common.iter_mut().zip(theirs).for_each(|(word, theirs)| *word &= theirs);
    }
    Ok((0..flags.len()).map(|at| common[at / 64] >> (at % 64) & 1 == 1).collect())
}

pub fn disagreement(what: &str, pe: usize, theirs: &str) -> Error {
    Error::new(
        ErrorKind::Communication,
        format!("the PEs disagree: this one is at {what}, and PE {pe} at {theirs}"),
    )
    .advised("All PEs make the same collective calls in the same order, with the same sizes and types.")
}

fn out_of_step(what: &str, error: Error) -> Error {
    error
        .prefixed(format_args!("{what} needs every PE"))
        .advised("`Builder::timeout` sets how long the PEs wait for each other.")
}

fn texts(world: &World, own: &str) -> Result<Vec<String>> {
    let mut bytes = own.as_bytes().to_vec();
    bytes.resize(TEXT_BYTES, 0);
    let all = world.all_gather(&bytes)?;
    Ok(all
        .chunks(TEXT_BYTES)
        .map(|text| String::from_utf8_lossy(text).trim_end_matches('\0').into())
        .collect())
}
