//! The collectives whose ranks all have equal shares.

use crate::request::{Requests, read, write};
use crate::{Comm, Movable, Op, Reducible, Result};
use acl::{DeviceRead, DeviceWrite, Stream};

/// # Collectives
///
/// Each queues its work on `stream`. Empty buffers queue nothing, so they must be empty on all ranks.
impl Comm {
    /// Combines all ranks' `input`, element by element, into each rank's `output` of the same length.
    ///
    /// The [crate's page](crate) has an example.
    #[doc(alias = "HcclAllReduce")]
    #[inline]
    pub fn all_reduce<T: Reducible>(
        &self,
        input: &impl DeviceRead<T>,
        output: &mut impl DeviceWrite<T>,
        op: Op,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).all_reduce(Some(read(input)), write(output), op)?, stream)
    }

    /// Like [`all_reduce`](Self::all_reduce), with `data` as both input and output.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// # let world = hccl::World::from_env()?;
    /// # let stream = world.device()?.stream()?;
    /// # let comm = hccl::Comm::new(&world, stream.device())?;
    /// let mut highest = stream.upload(&[comm.rank() as i32])?;
    /// comm.all_reduce_in_place(&mut highest, hccl::Op::Max, &stream)?;
    /// assert_eq!(stream.download(&highest)?, [comm.size() as i32 - 1]);
    /// # Ok::<(), hccl::Error>(())
    /// ```
    #[inline]
    pub fn all_reduce_in_place<T: Reducible>(
        &self,
        data: &mut impl DeviceWrite<T>,
        op: Op,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).all_reduce(None, write(data), op)?, stream)
    }

    /// Combines all ranks' `input` into the `output` of rank `root`.
    ///
    /// Every rank passes an `output` of the input's length. Off the root HCCL may use it as scratch space.
    #[doc(alias = "HcclReduce")]
    #[inline]
    pub fn reduce<T: Reducible>(
        &self,
        input: &impl DeviceRead<T>,
        output: &mut impl DeviceWrite<T>,
        op: Op,
        root: usize,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).reduce(Some(read(input)), write(output), op, root)?, stream)
    }

    /// Like [`reduce`](Self::reduce), with `data` as both input and output. Off the root its values are lost.
    #[inline]
    pub fn reduce_in_place<T: Reducible>(
        &self,
        data: &mut impl DeviceWrite<T>,
        op: Op,
        root: usize,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).reduce(None, write(data), op, root)?, stream)
    }

    /// Overwrites `data` with that of rank `root`.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// # let world = hccl::World::from_env()?;
    /// # let stream = world.device()?.stream()?;
    /// # let comm = hccl::Comm::new(&world, stream.device())?;
    /// let mut seed = stream.upload(&[if comm.rank() == 0 { 42u64 } else { 0 }])?;
    /// comm.broadcast(&mut seed, 0, &stream)?;
    /// assert_eq!(stream.download(&seed)?, [42]);
    /// # Ok::<(), hccl::Error>(())
    /// ```
    #[doc(alias = "HcclBroadcast")]
    #[inline]
    pub fn broadcast<T: Movable>(
        &self,
        data: &mut impl DeviceWrite<T>,
        root: usize,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).broadcast(write(data), root)?, stream)
    }

    /// Puts all ranks' `input` into each rank's `output`, in rank order.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// # let world = hccl::World::from_env()?;
    /// # let stream = world.device()?.stream()?;
    /// # let comm = hccl::Comm::new(&world, stream.device())?;
    /// let mine = stream.upload(&[comm.rank() as u32])?;
    /// let mut all = stream.zeros(comm.size())?;
    /// comm.all_gather(&mine, &mut all, &stream)?;
    /// assert_eq!(stream.download(&all)?, Vec::from_iter(0..comm.size() as u32));
    /// # Ok::<(), hccl::Error>(())
    /// ```
    #[doc(alias = "HcclAllGather", alias = "gather")]
    #[inline]
    pub fn all_gather<T: Movable>(
        &self,
        input: &impl DeviceRead<T>,
        output: &mut impl DeviceWrite<T>,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).all_gather(Some(read(input)), write(output))?, stream)
    }

    /// Like [`all_gather`](Self::all_gather). `data` has an equal share for each rank, and this rank's is its input.
    #[inline]
    pub fn all_gather_in_place<T: Movable>(
        &self,
        data: &mut impl DeviceWrite<T>,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).all_gather(None, write(data))?, stream)
    }

    /// Combines all ranks' `input`, which has an equal share for each rank, and gives each its share of the result.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// # let world = hccl::World::from_env()?;
    /// # let stream = world.device()?.stream()?;
    /// # let comm = hccl::Comm::new(&world, stream.device())?;
    /// let gradients = stream.filled(4 * comm.size(), 1.0f32)?;
    /// let mut shard = stream.zeros(4)?;
    /// comm.reduce_scatter(&gradients, &mut shard, hccl::Op::Sum, &stream)?;
    /// assert_eq!(stream.download(&shard)?, [comm.size() as f32; 4]);
    /// # Ok::<(), hccl::Error>(())
    /// ```
    #[doc(alias = "HcclReduceScatter")]
    #[inline]
    pub fn reduce_scatter<T: Reducible>(
        &self,
        input: &impl DeviceRead<T>,
        output: &mut impl DeviceWrite<T>,
        op: Op,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).reduce_scatter(Some(read(input)), write(output), op)?, stream)
    }

    /// Like [`reduce_scatter`](Self::reduce_scatter), with the result in this rank's share of `data`. The values of
    /// the other shares are lost.
    #[inline]
    pub fn reduce_scatter_in_place<T: Reducible>(
        &self,
        data: &mut impl DeviceWrite<T>,
        op: Op,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).reduce_scatter(None, write(data), op)?, stream)
    }

    /// Gives each rank its equal share of the `input` of rank `root`. Off the root `input` is ignored, and may be empty.
    #[doc(alias = "HcclScatter")]
    #[inline]
    pub fn scatter<T: Movable>(
        &self,
        input: &impl DeviceRead<T>,
        output: &mut impl DeviceWrite<T>,
        root: usize,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).scatter(Some(read(input)), write(output), root)?, stream)
    }

    /// Like [`scatter`](Self::scatter). Every rank's `data` has a share for each rank, and its own is overwritten.
    #[inline]
    pub fn scatter_in_place<T: Movable>(
        &self,
        data: &mut impl DeviceWrite<T>,
        root: usize,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).scatter(None, write(data), root)?, stream)
    }

    /// Sends share `i` of `input` to rank `i`, and receives share `i` of `output` from it. All shares are equal.
    #[doc(alias = "HcclAlltoAll")]
    #[inline]
    pub fn all_to_all<T: Movable>(
        &self,
        input: &impl DeviceRead<T>,
        output: &mut impl DeviceWrite<T>,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).all_to_all(read(input), write(output))?, stream)
    }

    /// Holds `stream` up until every rank's has reached this call. To hold the host too, synchronize after it.
    #[doc(alias = "HcclBarrier")]
    pub fn barrier(&self, stream: &Stream) -> Result<()> {
        self.submit(Requests(self).barrier()?, stream)
    }
}
