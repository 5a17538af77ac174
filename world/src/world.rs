//! `World`, and the ways to make one.

mod collectives;

use crate::channel::{Alone, Channel, Foreign, NEVER, Shared};
use crate::launcher::{self, variable};
use crate::{Builder, Error, ErrorKind, MOST_RANKS, RankTable, Result, Transport, cards};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// The processes of one job.
///
/// Every rank must call the same collectives in the same order. Where they disagree on the call, the root or
/// the length, each gets an error. A collective waits for slow ranks without a limit, unless
/// [`with_timeout`](Self::with_timeout) sets one, and fails when one has exited. One call moves at most 1 GiB.
///
/// Clones are the same world. Dropping it is not collective.
///
/// ```
/// let world = ascend_world::World::from_env()?;
/// let mut seed = [if world.rank() == 0 { 42u64 } else { 0 }];
/// world.broadcast(&mut seed, 0)?;
/// assert_eq!(seed, [42]);
/// # Ok::<(), ascend_world::Error>(())
/// ```
#[derive(Clone)]
pub struct World {
    pub(crate) place: Place,
    pub(crate) table: Option<RankTable>,
    /// `DEVICE_ID`, under a launcher that sets it.
    pub(crate) named_device: Option<usize>,
    /// The error of `device`, if the ranks' variables give one card to two of them.
    pub(crate) clash: Option<Error>,
    channel: Arc<Shared>,
    limit: Duration,
}

/// Where a rank is in its job and on its host.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub rank: usize,
    pub size: usize,
    pub local_rank: usize,
    pub local_size: usize,
}

impl Place {
    /// Counts the local rank and size, given each rank's host.
    pub fn settle(&mut self, hosts: &[u128]) {
        let neighbours = |some: &[u128]| some.iter().filter(|other| **other == hosts[self.rank]).count();
        (self.local_rank, self.local_size) = (neighbours(&hosts[..self.rank]), neighbours(hosts));
    }
}

impl World {
    /// Joins the job that torchrun, msrun, an MPI launcher, Slurm or a `RANK_ID` script started; with no
    /// launcher, a world of one. It needs no toolkit, and opens no device.
    ///
    /// It waits for all ranks, unless a rank table defines the job. The [crate's page](crate) says how they meet.
    pub fn from_env() -> Result<Self> {
        Self::builder().connect()
    }

    /// Whether this is the extra process that msrun starts as its scheduler.
    ///
    /// That process is no rank and has nothing to do: [`from_env`](Self::from_env) fails in it, and msrun counts
    /// the job as failed unless it exits with success.
    ///
    /// ```
    /// use ascend_world::World;
    ///
    /// if World::is_scheduler() {
    ///     return Ok(());
    /// }
    /// let world = World::from_env()?;
    /// # Ok::<(), ascend_world::Error>(())
    /// ```
    pub fn is_scheduler() -> bool {
        launcher::is_scheduler(&variable)
    }

    /// Like [`from_env`](Self::from_env), with an address or a timeout.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// A world of this process alone, whatever started it.
    pub fn single() -> Self {
        Self::new(Place { rank: 0, size: 1, local_rank: 0, local_size: 1 }, Box::new(Alone))
    }

    /// A world over your own transport. It is collective, and counts local ranks by machine and host name.
    pub fn from_transport(transport: impl Transport) -> Result<Self> {
        Self::over(transport.rank(), transport.size(), Box::new(Foreign(Some(transport))))
    }

    fn over(rank: usize, size: usize, channel: Box<dyn Channel>) -> Result<Self> {
        if rank >= size || size > MOST_RANKS {
            let problem = format!(
                "the transport is rank {rank} of {size}; a rank is below the size, which is at most {MOST_RANKS}"
            );
            return Err(Error::new(ErrorKind::InvalidArgument, problem));
        }
        let mut world = Self::new(Place { rank, size, local_rank: 0, local_size: 1 }, channel);
        let hosts = world.records("from_transport", cards::host())?;
        world.place.settle(&hosts);
        Ok(world)
    }

    /// A world over an MPI communicator, which it duplicates. It is collective.
    ///
    /// Local ranks are the launcher's, so that worlds over different communicators do not share a card.
    /// Unless MPI runs with `MPI_THREAD_MULTIPLE`, the world's collectives work only on this thread.
    #[cfg(feature = "mpi")]
    pub fn from_mpi(communicator: &impl mpi::traits::Communicator) -> Result<Self> {
        let mpi = crate::over_mpi::Mpi::duplicate(communicator.as_raw())?;
        let mut world = Self::over(mpi.rank(), mpi.size(), Box::new(mpi))?;
        if let Ok(Some(job)) = launcher::Job::read(&variable, &|path| RankTable::open(path))
            && job.knows_host
        {
            (world.place.local_rank, world.place.local_size) = (job.place.local_rank, job.place.local_size);
        }
        Ok(world)
    }

    pub(crate) fn new(place: Place, channel: Box<dyn Channel>) -> Self {
        let channel = Arc::new(Shared::new(channel));
        Self { place, table: None, named_device: None, clash: None, channel, limit: NEVER }
    }

    /// A handle to the same world whose collectives each give up after `limit`, with [`ErrorKind::Timeout`].
    ///
    /// The whole world is then unusable, and the other ranks' collectives fail too. The limit includes the wait
    /// for another thread's collective, which itself runs to its end. The error names the absent ranks, except
    /// over MPI or a [`Transport`], which do not tell.
    ///
    /// ```
    /// let world = ascend_world::World::from_env()?;
    /// world.with_timeout(std::time::Duration::from_secs(30)).barrier()?;
    /// # Ok::<(), ascend_world::Error>(())
    /// ```
    #[must_use]
    pub fn with_timeout(&self, limit: Duration) -> Self {
        Self { limit, ..self.clone() }
    }

    /// This process's number in the job, from 0.
    pub fn rank(&self) -> usize {
        self.place.rank
    }

    /// The number of ranks.
    pub fn size(&self) -> usize {
        self.place.size
    }

    /// This process's number among the ranks on its host.
    pub fn local_rank(&self) -> usize {
        self.place.local_rank
    }

    /// The number of ranks on this host.
    pub fn local_size(&self) -> usize {
        self.place.local_size
    }

    /// The rank table, if it defines the job.
    ///
    /// It does under msrun or a `RANK_ID` script, and under an MPI launcher on several hosts that has no other way
    /// to meet. Any other job ignores `RANK_TABLE_FILE`. The ranks of such a world meet only at their first
    /// collective, which waits no longer than a meeting does.
    pub fn rank_table(&self) -> Option<&RankTable> {
        self.table.as_ref()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("rank", &self.rank())
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}
