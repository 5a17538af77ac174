//! Several operators as one.

use crate::bundle::{Collected, Manner};
use crate::request::{read, write};
use crate::{Comm, Movable, Op, Parts, Reducible, Result};
use acl::{DeviceRead, DeviceWrite, Stream};
use std::fmt;

impl Comm {
    /// Starts on operators that are independent of each other, and are queued together.
    #[doc(alias = "HcclGroupStart", alias = "HcclGroupEnd")]
    pub fn group(&self) -> Group<'_> {
        Group(Collected::new(self))
    }
}

/// Operators that are queued together on one stream, from [`Comm::group`].
///
/// The borrows keep them independent: none can use what another writes. Nothing is queued until
/// [`submit`](Self::submit), which also returns the first error in the arguments, so a group may be dropped.
///
/// - Sends and receives go first, and do not wait for each other. Those between two ranks pair in order, so the
///   peer's group must have them all.
/// - The collectives follow, in HCCL's order for a group: the largest first, equal ones as they were added, and those
///   with a count for each rank last.
///
/// It works on every chip and release, and in a capture. On an Atlas A2 or A3 `HcclGroupEnd` hides errors and blocks,
/// so there the crate makes the same calls itself: the collectives one by one, and the transfers as batches.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// # let world = hccl::World::from_env()?;
/// # let stream = world.device()?.stream()?;
/// # let comm = hccl::Comm::new(&world, stream.device())?;
/// let (mut loss, mut seed) = (stream.upload(&[0.5f32])?, stream.upload(&[comm.rank() as u64 + 7])?);
/// comm.group().all_reduce_in_place(&mut loss, hccl::Op::Sum).broadcast(&mut seed, 0).submit(&stream)?;
/// assert_eq!(stream.download(&loss)?, [0.5 * comm.size() as f32]);
/// assert_eq!(stream.download(&seed)?, [7]);
/// # Ok::<(), hccl::Error>(())
/// ```
#[must_use = "nothing is queued until `submit`"]
pub struct Group<'a>(Collected<'a>);

/// Each method has the arguments of its namesake on `Comm`, and makes the same request.
macro_rules! members {
    ($($name:ident<$bound:ident>($($argument:ident: $ty:ty),*) = $request:ident $passed:tt;)*) => {$(
        #[doc = concat!("Adds [`Comm::", stringify!($name), "`].")]
        pub fn $name<T: $bound>(self, $($argument: $ty),*) -> Self {
            Self(self.0.with(|requests| requests.$request $passed))
        }
    )*};
}

impl<'a> Group<'a> {
    members! {
        send<Movable>(input: &'a impl DeviceRead<T>, to: usize) = send(read(input), to);
        recv<Movable>(output: &'a mut impl DeviceWrite<T>, from: usize) = recv(write(output), from);
        all_reduce<Reducible>(input: &'a impl DeviceRead<T>, output: &'a mut impl DeviceWrite<T>, op: Op)
            = all_reduce(Some(read(input)), write(output), op);
        all_reduce_in_place<Reducible>(data: &'a mut impl DeviceWrite<T>, op: Op) = all_reduce(None, write(data), op);
        reduce<Reducible>(input: &'a impl DeviceRead<T>, output: &'a mut impl DeviceWrite<T>, op: Op, root: usize)
            = reduce(Some(read(input)), write(output), op, root);
        reduce_in_place<Reducible>(data: &'a mut impl DeviceWrite<T>, op: Op, root: usize)
            = reduce(None, write(data), op, root);
        broadcast<Movable>(data: &'a mut impl DeviceWrite<T>, root: usize) = broadcast(write(data), root);
        all_gather<Movable>(input: &'a impl DeviceRead<T>, output: &'a mut impl DeviceWrite<T>)
            = all_gather(Some(read(input)), write(output));
        all_gather_in_place<Movable>(data: &'a mut impl DeviceWrite<T>) = all_gather(None, write(data));
        reduce_scatter<Reducible>(input: &'a impl DeviceRead<T>, output: &'a mut impl DeviceWrite<T>, op: Op)
            = reduce_scatter(Some(read(input)), write(output), op);
        reduce_scatter_in_place<Reducible>(data: &'a mut impl DeviceWrite<T>, op: Op)
            = reduce_scatter(None, write(data), op);
        scatter<Movable>(input: &'a impl DeviceRead<T>, output: &'a mut impl DeviceWrite<T>, root: usize)
            = scatter(Some(read(input)), write(output), root);
        scatter_in_place<Movable>(data: &'a mut impl DeviceWrite<T>, root: usize) = scatter(None, write(data), root);
        all_to_all<Movable>(input: &'a impl DeviceRead<T>, output: &'a mut impl DeviceWrite<T>)
            = all_to_all(read(input), write(output));
        all_to_all_v<Movable>(
            input: &'a impl DeviceRead<T>, sent: &Parts, output: &'a mut impl DeviceWrite<T>, received: &Parts
        ) = all_to_all_v(read(input), sent, write(output), received);
        all_to_all_vc<Movable>(input: &'a impl DeviceRead<T>, output: &'a mut impl DeviceWrite<T>, counts: &[usize])
            = all_to_all_vc(read(input), write(output), counts);
        all_gather_v<Movable>(input: &'a impl DeviceRead<T>, output: &'a mut impl DeviceWrite<T>, parts: &Parts)
            = all_gather_v(read(input), write(output), parts);
        reduce_scatter_v<Reducible>(
            input: &'a impl DeviceRead<T>, parts: &Parts, output: &'a mut impl DeviceWrite<T>, op: Op
        ) = reduce_scatter_v(read(input), parts, write(output), op);
    }

    /// Queues them all.
    pub fn submit(self, stream: &Stream) -> Result<()> {
        self.0.submit(Manner::Group, stream)
    }
}

impl fmt::Debug for Group<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Group").field(&self.0).finish()
    }
}
