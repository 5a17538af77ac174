//! SHMEM's put from the host to the next PE, by size.

use crate::case::{Case, Runner, Size, input, value, verify};
use crate::rank::Rank;
use acl::{DeviceBuffer, Error, ErrorKind, Result};
use shmem::{Engine, Symmetric};

pub fn cases(sizes: &[usize]) -> Vec<Case> {
    let case = |&bytes: &usize| {
        Case::new("shmem", "put", Size::Bytes(bytes), move |rank| put(rank, bytes / size_of::<f32>()))
    };
    sizes.iter().map(case).collect()
}

pub fn put(rank: &Rank, len: usize) -> Result<Runner<'_>> {
    prepare(rank, len, move |source, inbox, iterations| {
        let (shmem, stream, there) = (rank.shmem()?, rank.stream()?, inbox.remote(rank.neighbours().0, ..)?);
        (0..iterations).try_for_each(|_| shmem.put(source, &there, stream))
    })
}

/// `puts` queues so many puts of the source into the next PE's inbox. A run lasts until their data has arrived.
pub fn prepare<'r>(
    rank: &'r Rank,
    len: usize,
    puts: impl Fn(&DeviceBuffer<f32>, &Symmetric<f32>, u64) -> Result<()> + 'r,
) -> Result<Runner<'r>> {
    let is_absent = shmem::Release::loaded().is_err_and(|error| error.kind() == ErrorKind::NotInstalled);
    if let Some(pe) = rank.world.all_gather(&[u8::from(is_absent)])?.iter().position(|absent| *absent == 1) {
        let problem = format!("rank {pe} has no SHMEM that loads; see `cargo ascend doctor`");
        return Err(Error::new(ErrorKind::Unsupported, problem));
    }
    let (shmem, stream) = (rank.shmem()?, rank.stream()?);
    shmem.require(Engine::Mte)?;
    let (source, inbox) = (stream.upload(&input(shmem.rank(), len))?, shmem.zeros(len)?);
    puts(&source, &inbox, 1)?;
    shmem.barrier(stream)?;
    verify(&stream.download(&inbox)?, |at| value(rank.neighbours().1, at))?;
    shmem.barrier(stream)?;
    Ok(Box::new(move |iterations| puts(&source, &inbox, iterations).and_then(|()| shmem.quiet(stream))))
}
