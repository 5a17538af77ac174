//! The collectives whose shares differ by rank.

use crate::request::{Requests, read, write};
use crate::{Comm, Movable, Op, Parts, Reducible, Result};
use acl::{DeviceRead, DeviceWrite, Stream};

/// # Collectives with a count for each rank
///
/// A buffer that is divided into [`Parts`] may be longer than they need. None of these works in place.
impl Comm {
    /// Sends part `i` of `input` to rank `i`, and receives part `i` of `output` from it.
    ///
    /// What this rank receives from another must be as long as what that one sends to it. A rank whose parts are all
    /// empty still takes part.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// # let world = hccl::World::from_env()?;
    /// # let stream = world.device()?.stream()?;
    /// # let comm = hccl::Comm::new(&world, stream.device())?;
    /// use hccl::Parts;
    ///
    /// // Each rank is sent one element more than its number, by every rank.
    /// let (rank, size) = (comm.rank(), comm.size());
    /// let (sent, received) = (Parts::packed(1..=size), Parts::packed(vec![rank + 1; size]));
    /// let tokens = stream.filled(sent.span(), rank as u16)?;
    /// let mut routed = stream.zeros(received.span())?;
    /// comm.all_to_all_v(&tokens, &sent, &mut routed, &received, &stream)?;
    /// assert_eq!(stream.download(&routed)?.last(), Some(&(size as u16 - 1)));
    /// # Ok::<(), hccl::Error>(())
    /// ```
    #[doc(alias = "HcclAlltoAllV")]
    pub fn all_to_all_v<T: Movable>(
        &self,
        input: &impl DeviceRead<T>,
        sent: &Parts,
        output: &mut impl DeviceWrite<T>,
        received: &Parts,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).all_to_all_v(read(input), sent, write(output), received)?, stream)
    }

    /// Like [`all_to_all_v`](Self::all_to_all_v) with packed parts, where every rank knows all the counts.
    ///
    /// `counts[i * size + j]` elements go from rank `i` to rank `j`. All ranks pass the same counts.
    #[doc(alias = "HcclAlltoAllVC")]
    pub fn all_to_all_vc<T: Movable>(
        &self,
        input: &impl DeviceRead<T>,
        output: &mut impl DeviceWrite<T>,
        counts: &[usize],
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).all_to_all_vc(read(input), write(output), counts)?, stream)
    }

    /// Puts each rank's `input` into its part of every rank's `output`. All ranks pass the same `parts`.
    ///
    /// On an Atlas A3 the ranks must be in one server, and on an A2 in servers with equally many.
    #[doc(alias = "HcclAllGatherV")]
    pub fn all_gather_v<T: Movable>(
        &self,
        input: &impl DeviceRead<T>,
        output: &mut impl DeviceWrite<T>,
        parts: &Parts,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).all_gather_v(read(input), write(output), parts)?, stream)
    }

    /// Combines all ranks' `input`, and gives each rank its part of the result. All ranks pass the same `parts`.
    ///
    /// It has the limits of [`all_gather_v`](Self::all_gather_v), and fewer types than the other reductions: no `u64`
    /// or `f64`, no `i64` on an Atlas A2, and [`Op::Prod`] only on an Ascend 950.
    #[doc(alias = "HcclReduceScatterV")]
    pub fn reduce_scatter_v<T: Reducible>(
        &self,
        input: &impl DeviceRead<T>,
        parts: &Parts,
        output: &mut impl DeviceWrite<T>,
        op: Op,
        stream: &Stream,
    ) -> Result<()> {
        self.submit(Requests(self).reduce_scatter_v(read(input), parts, write(output), op)?, stream)
    }
}
