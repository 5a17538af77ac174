//! `World` and its collectives.

use crate::channel::{Alone, Channel, Deadline, Foreign, NEVER, Shared, failure};
use crate::{Builder, Error, ErrorKind, MOST_BYTES, MOST_RANKS, Result, Transport};
use acl::__private::bytes_of;
use acl::{Device, Pod, bytemuck};
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, fs};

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
    place: Place,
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

impl World {
    /// Joins the job that Open MPI, MPICH, Intel MPI, Slurm or torchrun started; with no launcher, a world of one.
    ///
    /// It waits for all ranks. The [crate's page](crate) says how they meet.
    pub fn from_env() -> Result<Self> {
        Self::builder().connect()
    }

    /// Like [`from_env`](Self::from_env), with an address or a timeout.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// A world of this process alone, whatever started it.
    pub fn single() -> Self {
        Self::new(Place { rank: 0, size: 1, local_rank: 0, local_size: 1 }, Box::new(Alone))
    }

    /// A world over your own transport. It is collective, and gives local ranks by host name.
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
        let host = fs::read("/proc/sys/kernel/hostname").unwrap_or_default();
        let hosts = world.exchange("from_transport", &host)?;
        let neighbours = |hosts: &[Vec<u8>]| hosts.iter().filter(|other| **other == host).count();
        (world.place.local_rank, world.place.local_size) = (neighbours(&hosts[..rank]), neighbours(&hosts));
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
        if let Ok(Some(job)) = crate::launcher::Job::from_env() {
            (world.place.local_rank, world.place.local_size) = (job.place.local_rank, job.place.local_size);
        }
        Ok(world)
    }

    pub(crate) fn new(place: Place, channel: Box<dyn Channel>) -> Self {
        Self { place, channel: Arc::new(Shared::new(channel)), limit: NEVER }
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

    /// Opens this rank's device: the only one if the process sees just one, and else number `local_rank`.
    pub fn device(&self) -> Result<Device> {
        let Place { rank, local_rank, local_size, .. } = self.place;
        let opened = Device::count().and_then(|count| match count {
            1 => Device::new(0),
            _ if local_rank < count => Device::new(local_rank),
            _ => Err(Error::new(
                ErrorKind::NoDevice,
                format!(
                    "this host runs {local_size} ranks and sees {count} devices, so local rank {local_rank} has \
                     none. Start fewer ranks on it, or widen ASCEND_RT_VISIBLE_DEVICES"
                ),
            )),
        });
        opened.inspect(|device| device.label_with_rank(rank)).map_err(|error| error.at(Some(rank), None))
    }

    /// Waits until every rank has called it. It does not wait for any device.
    pub fn barrier(&self) -> Result<()> {
        self.exchange("barrier", &[]).map(drop)
    }

    /// Overwrites `data` with the root's, which has the same length.
    pub fn broadcast<T: Pod>(&self, data: &mut [T], root: usize) -> Result<()> {
        let call = format!("broadcast of {} from rank {root}", describe(data));
        let total = size_of_val(data);
        let all = self
            .exchange(&call, if root == self.rank() && total <= MOST_BYTES { bytes_of(data) } else { &[] })?;
        self.check_limit(&call, total)?;
        let no_root = || {
            self.error(ErrorKind::InvalidArgument, format!("{call}: there are only {} ranks", self.size()))
        };
        self.unpack(all.get(root).ok_or_else(no_root)?, data)
    }

    /// Returns all ranks' `data`, one after another in rank order. All have the same length.
    pub fn all_gather<T: Pod>(&self, data: &[T]) -> Result<Vec<T>> {
        let call = format!("all_gather of {}", describe(data));
        let total = size_of::<T>().max(1).saturating_mul(data.len()).saturating_mul(self.size());
        let all = self.exchange(&call, if total <= MOST_BYTES { bytes_of(data) } else { &[] })?;
        self.check_limit(&call, total)?;
        let mut gathered = vec![T::zeroed(); data.len() * self.size()];
        all.iter()
            .zip(gathered.chunks_mut(data.len().max(1)))
            .try_for_each(|(bytes, part)| self.unpack(bytes, part))?;
        Ok(gathered)
    }

    /// Each message starts with a line that describes the call. Ranks check their arguments only after the
    /// exchange, so that a mistake on one never leaves the others waiting.
    fn exchange(&self, call: &str, payload: &[u8]) -> Result<Vec<Vec<u8>>> {
        let line = format!("{call}\n");
        let mut all = self.gather(call, &[line.as_bytes(), payload].concat())?;
        for (rank, message) in all.iter_mut().enumerate() {
            if !message.starts_with(line.as_bytes()) {
                let theirs: Vec<_> =
                    message.iter().copied().take_while(|byte| *byte != b'\n').take(100).collect();
                let problem = format!(
                    "the ranks disagree: this one calls {call}, and rank {rank} calls {}",
                    theirs.escape_ascii()
                );
                return Err(self.error(ErrorKind::Communication, problem));
            }
            message.drain(..line.len());
        }
        Ok(all)
    }

    fn gather(&self, call: &str, message: &[u8]) -> Result<Vec<Vec<u8>>> {
        let deadline = Deadline::after(self.limit);
        let describe =
            |error: Error| error.prefixed(format_args!("{call} failed")).at(Some(self.rank()), None);
        self.channel.with(deadline, describe, |channel| match channel.all_gather(message, deadline)? {
            all if all.len() == self.size() => Ok(all),
            all => Err(failure(format!(
                "the transport returned {} messages for {} ranks",
                all.len(),
                self.size()
            ))),
        })
    }

    fn check_limit(&self, call: &str, bytes: usize) -> Result<()> {
        if bytes <= MOST_BYTES {
            return Ok(());
        }
        Err(self.error(
            ErrorKind::InvalidArgument,
            format!("{call} is above the limit of 1 GiB; send it in pieces"),
        ))
    }

    fn unpack<T: Pod>(&self, bytes: &[u8], data: &mut [T]) -> Result<()> {
        if bytes.len() != size_of_val(data) {
            let problem =
                format!("the transport delivered {} bytes instead of {}", bytes.len(), size_of_val(data));
            return Err(self.error(ErrorKind::Communication, problem));
        }
        if !bytes.is_empty() {
            bytemuck::cast_slice_mut(data).copy_from_slice(bytes);
        }
        Ok(())
    }

    fn error(&self, kind: ErrorKind, message: String) -> Error {
        Error::new(kind, message).at(Some(self.rank()), None)
    }
}

fn describe<T>(data: &[T]) -> String {
    format!("{} x {} bytes", data.len(), size_of::<T>())
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("rank", &self.rank())
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}
