//! What the ranks of a world settle before they enter HCCL, where a mistake on one is a long wait for the others.

use crate::start::Prepared;
use crate::{Error, ErrorKind, Result, RootInfo, World};
use acl::Device;

/// Collective, whether or not this rank could be `prepared`.
pub fn meet(world: &World, device: &Device, prepared: Result<Prepared>) -> Result<(Prepared, RootInfo)> {
    // This comes first also because the root info expires: slow ranks are waited for here.
    let prepared = roll_call(world, prepared)?;
    world.check_cards(device)?;
    let made = (world.rank() == 0).then(|| RootInfo::new(device)).transpose();
    let mut bytes = vec![0; RootInfo::BYTES];
    made.iter().flatten().for_each(|info| bytes.copy_from_slice(&info.to_bytes()));
    made.and(world.broadcast(&mut bytes, 0))?;
    if bytes.iter().all(|byte| *byte == 0) {
        return Err(failed_on(0));
    }
    Ok((prepared, RootInfo::from_bytes(&bytes)?))
}

/// Takes each rank's [`Prepared::summary`].
pub fn check_all_can(mut summaries: impl Iterator<Item = [u64; 3]>) -> Result<()> {
    summaries.position(|summary| summary == [0; 3]).map_or(Ok(()), |rank| Err(failed_on(rank)))
}

fn failed_on(rank: usize) -> Error {
    Error::new(ErrorKind::Communication, format!("rank {rank} could not start HCCL; its own error says why"))
}

/// Checks that every rank has HCCL, and the same configuration.
fn roll_call(world: &World, prepared: Result<Prepared>) -> Result<Prepared> {
    let mine = Prepared::summary(&prepared);
    let answers = world
        .all_gather(&[mine])
        .map_err(|error| error.prefixed("not all ranks came to make the communicator"));
    let (prepared, answers) = (prepared?, answers?);
    check_all_can(answers.iter().copied())?;
    crate::config::check_alike(answers.into_iter().enumerate()).map(|()| prepared)
}
