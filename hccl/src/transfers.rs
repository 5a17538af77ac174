//! Sending and receiving between two ranks.

use crate::bundle::{Collected, Manner};
use crate::request::{Request, Requests, read, write};
use crate::{Comm, Movable, Result};
use acl::{DeviceRead, DeviceWrite, Stream};
use std::fmt;

/// # Between two ranks
///
/// Nothing is buffered: a send is not over until its receive runs. So two ranks that both send first wait for each
/// other, unless they use [`send_recv`](Self::send_recv) or a [`batch`](Self::batch).
impl Comm {
    /// Queues sending `input` to another rank, whose next [`recv`](Self::recv) from this one has its length and type.
    #[doc(alias = "HcclSend")]
    #[inline]
    pub fn send<T: Movable>(&self, input: &impl DeviceRead<T>, to: usize, stream: &Stream) -> Result<()> {
        self.submit_to_other(Requests(self).send(read(input), to)?, to, stream)
    }

    /// Queues receiving all of `output` from another rank's next [`send`](Self::send) to this one.
    #[doc(alias = "HcclRecv", alias = "receive")]
    #[inline]
    pub fn recv<T: Movable>(
        &self,
        output: &mut impl DeviceWrite<T>,
        from: usize,
        stream: &Stream,
    ) -> Result<()> {
        self.submit_to_other(Requests(self).recv(write(output), from)?, from, stream)
    }

    /// Queues a send and a receive that do not wait for each other. It is a [`batch`](Self::batch) of the two.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// # let world = hccl::World::from_env()?;
    /// # let stream = world.device()?.stream()?;
    /// # let comm = hccl::Comm::new(&world, stream.device())?;
    /// let (rank, size) = (comm.rank(), comm.size());
    /// let (next, previous) = ((rank + 1) % size, (rank + size - 1) % size);
    /// let (mine, mut theirs) = (stream.upload(&[rank as u32])?, stream.zeros(1)?);
    /// comm.send_recv(&mine, next, &mut theirs, previous, &stream)?;
    /// assert_eq!(stream.download(&theirs)?, [previous as u32]);
    /// # Ok::<(), hccl::Error>(())
    /// ```
    pub fn send_recv<T: Movable>(
        &self,
        input: &impl DeviceRead<T>,
        to: usize,
        output: &mut impl DeviceWrite<T>,
        from: usize,
        stream: &Stream,
    ) -> Result<()> {
        self.batch().send(input, to).recv(output, from).submit(stream)
    }

    /// Starts on sends and receives that run as one operator.
    #[doc(alias = "HcclBatchSendRecv")]
    pub fn batch(&self) -> Batch<'_> {
        Batch(Collected::new(self))
    }

    #[inline]
    fn submit_to_other(&self, request: Request<'_>, peer: usize, stream: &Stream) -> Result<()> {
        if peer != self.rank() {
            return self.submit(request, stream);
        }
        let name = request.call.shape.operator.name();
        Err(self.invalid(format!(
            "{name} was given this rank itself, and would wait for ever; use send_recv or a batch"
        )))
    }
}

/// Sends and receives that do not wait for each other, from [`Comm::batch`].
///
/// It takes one send to each rank and one receive from each, this one included; a [`Group`](crate::Group) takes more.
/// They pair with those in the peers' batches, and not with a plain send or receive.
///
/// Nothing is queued until [`submit`](Self::submit), which also returns the first error in the arguments.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// # let world = hccl::World::from_env()?;
/// # let stream = world.device()?.stream()?;
/// # let comm = hccl::Comm::new(&world, stream.device())?;
/// // A gather to rank 0.
/// let mine = stream.upload(&[comm.rank() as u32])?;
/// let mut all = (0..comm.size()).map(|_| stream.zeros::<u32>(1)).collect::<Result<Vec<_>, _>>()?;
/// let mut batch = comm.batch().send(&mine, 0);
/// if comm.rank() == 0 {
///     for (rank, theirs) in all.iter_mut().enumerate() {
///         batch = batch.recv(theirs, rank);
///     }
/// }
/// batch.submit(&stream)?;
/// assert_eq!(stream.download(&all[0])?, [0]);
/// # Ok::<(), hccl::Error>(())
/// ```
#[must_use = "nothing is queued until `submit`"]
pub struct Batch<'a>(Collected<'a>);

impl<'a> Batch<'a> {
    /// Adds sending `input` to a rank.
    pub fn send<T: Movable>(self, input: &'a impl DeviceRead<T>, to: usize) -> Self {
        Self(self.0.with(|requests| requests.send(read(input), to)))
    }

    /// Adds receiving all of `output` from a rank.
    pub fn recv<T: Movable>(self, output: &'a mut impl DeviceWrite<T>, from: usize) -> Self {
        Self(self.0.with(|requests| requests.recv(write(output), from)))
    }

    /// Queues them all.
    pub fn submit(self, stream: &Stream) -> Result<()> {
        self.0.submit(Manner::Batch, stream)
    }
}

impl fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Batch").field(&self.0).finish()
    }
}
