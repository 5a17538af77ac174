//! What a rank keeps from case to case. Each part is made when a case first needs it, so `--list` opens no device.

use acl::{Result, Stream};
use hccl::{Comm, World};
use shmem::Shmem;
use std::cell::OnceCell;

pub struct Rank {
    pub world: World,
    stream: OnceCell<Stream>,
    comm: OnceCell<Comm>,
    shmem: OnceCell<Shmem>,
    /// In bytes.
    largest: usize,
}

fn once<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(made) => Ok(made),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}

impl Rank {
    /// No buffer is above `largest` bytes.
    pub fn new(world: World, largest: usize) -> Self {
        Self { world, stream: OnceCell::new(), comm: OnceCell::new(), shmem: OnceCell::new(), largest }
    }

    pub fn stream(&self) -> Result<&Stream> {
        once(&self.stream, || self.world.device()?.stream())
    }

    /// It has no deadline, which would add its own cost to each call.
    pub fn comm(&self) -> Result<&Comm> {
        once(&self.comm, || Comm::new(&self.world, self.stream()?.device()))
    }

    pub fn shmem(&self) -> Result<&Shmem> {
        let builder = Shmem::builder().heap_size(self.largest + (2 << 20));
        once(&self.shmem, || builder.start(&self.world, self.stream()?.device()))
    }

    /// The next rank in a ring, and the previous one.
    pub fn neighbours(&self) -> (usize, usize) {
        let (me, size) = (self.world.rank(), self.world.size());
        ((me + 1) % size, (me + size - 1) % size)
    }

    pub fn finish(self) -> Result<()> {
        self.shmem.into_inner().map_or(Ok(()), Shmem::finalize)
    }
}
