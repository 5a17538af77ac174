//! The tasks that move data.

use super::TaskBatch;
use crate::custom::engine::USE_A_KERNEL;
use crate::custom::memory::{Operand, Place};
use crate::custom::task::{Amount, Task, Way};
use crate::custom::{CpuTs, Extent, Remote, Source, Target, Thread};
use crate::status::unsupported;
use crate::topology::Protocol;
use crate::{Op, Reducible, Result};
use acl::{Chip, Pod};
use std::time::Duration;

/// A transfer that is slower counts towards the batch's timeouts.
const SLOWEST_NANOSECONDS_A_BYTE: u64 = 10;

/// One task cannot move 2 GiB over RoCE, nor 4 GiB otherwise.
const LARGEST_TASK: usize = 1 << 30;

type On<'a> = &'a Thread<CpuTs>;

/// One side of a task.
enum Side<'a> {
    Here(Operand<'a>),
    There(Extent),
}

/// # Data
///
/// Both sides have the same length. Reductions make `target = target op source`, by [`Op::Sum`], [`Op::Max`] or
/// [`Op::Min`], over `i8`, `i16`, `i32`, `f16`, `bf16` or `f32`. A transfer tells the peer nothing, so follow it with
/// [`notify_peer`](Self::notify_peer). Over RoCE its local side must be [`Staging`](crate::custom::Staging).
impl TaskBatch<'_> {
    /// Copies on this device.
    #[doc(alias = "HcommLocalCopyOnThread")]
    pub fn copy<T: Pod>(
        &mut self,
        thread: &Thread<CpuTs>,
        mut source: impl Source<T>,
        mut target: impl Target<T>,
    ) -> Result<&mut Self> {
        self.add_move::<T>(
            thread,
            Way::Local,
            [Side::Here(source.operand()), Side::Here(target.operand())],
            bytes::<T>,
        )
    }

    /// Reduces on this device.
    #[doc(alias = "HcommLocalReduceOnThread")]
    pub fn reduce<T: Reducible>(
        &mut self,
        thread: &Thread<CpuTs>,
        mut source: impl Source<T>,
        mut target: impl Target<T>,
        op: Op,
    ) -> Result<&mut Self> {
        let sides = [Side::Here(source.operand()), Side::Here(target.operand())];
        self.add_move::<T>(thread, Way::Local, sides, |len| Amount::of::<T>(len, op))
    }

    /// Copies to a peer.
    #[doc(alias = "HcommWriteOnThread", alias = "put")]
    pub fn write<T: Pod>(
        &mut self,
        thread: &Thread<CpuTs>,
        mut source: impl Source<T>,
        target: Remote<'_, T, CpuTs>,
    ) -> Result<&mut Self> {
        self.add_write(thread, source.operand(), target, bytes::<T>)
    }

    /// Reduces into a peer's memory.
    #[doc(alias = "HcommWriteReduceOnThread")]
    pub fn write_reduce<T: Reducible>(
        &mut self,
        thread: &Thread<CpuTs>,
        mut source: impl Source<T>,
        target: Remote<'_, T, CpuTs>,
        op: Op,
    ) -> Result<&mut Self> {
        self.add_write(thread, source.operand(), target, |len| Amount::of::<T>(len, op))
    }

    /// Copies from a peer.
    #[doc(alias = "HcommReadOnThread", alias = "get")]
    pub fn read<T: Pod>(
        &mut self,
        thread: &Thread<CpuTs>,
        source: Remote<'_, T, CpuTs>,
        mut target: impl Target<T>,
    ) -> Result<&mut Self> {
        self.add_read(thread, source, target.operand(), bytes::<T>)
    }

    /// Reduces from a peer's memory. RoCE cannot, nor can CANN 8.5.
    #[doc(alias = "HcommReadReduceOnThread")]
    pub fn read_reduce<T: Reducible>(
        &mut self,
        thread: &Thread<CpuTs>,
        source: Remote<'_, T, CpuTs>,
        mut target: impl Target<T>,
        op: Op,
    ) -> Result<&mut Self> {
        if source.channel.protocol() == Protocol::Roce {
            let problem =
                "RoCE cannot reduce while it reads. Read into the staging buffer, and reduce from there";
            return Err(self.comm.label(unsupported(problem.into())));
        }
        // CANN 8.5 declares the function and has none. A batch that failed half-way would poison the communicator.
        if hccl_sys::loaded_release()? == acl::sys::Release::V8_5 {
            let problem = "reducing while reading needs CANN 9.0 or later. Read into the staging buffer, and reduce \
                           from there";
            return Err(self.comm.label(unsupported(problem.into())));
        }
        self.add_read(thread, source, target.operand(), |len| Amount::of::<T>(len, op))
    }

    fn add_write<T: Pod>(
        &mut self,
        thread: On<'_>,
        source: Operand<'_>,
        target: Remote<'_, T, CpuTs>,
        amount: impl Fn(usize) -> Result<Amount>,
    ) -> Result<&mut Self> {
        let way = Way::Write(self.check_transfer(&source, target)?);
        self.add_move::<T>(thread, way, [Side::Here(source), Side::There(target.extent)], amount)
    }

    fn add_read<T: Pod>(
        &mut self,
        thread: On<'_>,
        source: Remote<'_, T, CpuTs>,
        target: Operand<'_>,
        amount: impl Fn(usize) -> Result<Amount>,
    ) -> Result<&mut Self> {
        let way = Way::Read(self.check_transfer(&target, source)?);
        self.add_move::<T>(thread, way, [Side::There(source.extent), Side::Here(target)], amount)
    }

    /// Gives the channel.
    fn check_transfer<T: Pod>(&self, local: &Operand<'_>, remote: Remote<'_, T, CpuTs>) -> Result<u64> {
        let end = &remote.channel.end;
        self.check_home(&end.home, "channel")?;
        match local.place {
            Place::Buffer(_) if end.protocol == Protocol::Roce => Err(self.comm.invalid(
                "over RoCE the network card reaches only the staging buffer; copy through that".into(),
            )),
            _ => Ok(end.raw),
        }
    }

    fn add_move<T>(
        &mut self,
        thread: On<'_>,
        way: Way,
        sides: [Side<'_>; 2],
        amount: impl Fn(usize) -> Result<Amount>,
    ) -> Result<&mut Self> {
        if self.comm.chip == Some(Chip::Ascend950) {
            let problem =
                format!("an Ascend 950's threads copy and reduce only for device code. {USE_A_KERNEL}");
            return Err(self.comm.label(unsupported(problem)));
        }
        let (mut uses, comm) = ([None, None], self.comm);
        for (side, used) in sides.iter().zip(&mut uses) {
            match side {
                Side::Here(Operand { place: Place::Buffer(buffer), .. }) => *used = Some(buffer),
                Side::Here(Operand { place: Place::Staging(home), .. }) => {
                    self.check_home(home, "staging buffer")?
                }
                Side::There(_) => {}
            }
        }
        let [from, to] =
            sides.each_ref().map(|(Side::Here(Operand { extent, .. }) | Side::There(extent))| *extent);
        let [len, room] = [from, to].map(|extent| extent.bytes.checked_div(size_of::<T>()).unwrap_or(0));
        if len != room {
            return Err(comm.invalid(format!(
                "the source has {len} elements and the target {room}; slice the longer one"
            )));
        }
        if matches!(way, Way::Local) && from.overlaps(to) {
            return Err(comm.invalid("the source and the target overlap".into()));
        }
        amount(0).map_err(|error| comm.label(error))?;
        self.check_thread(thread)?;
        let step = (LARGEST_TASK / size_of::<T>().max(1)).max(1);
        for start in (0..len).step_by(step) {
            let (len, offset) = (step.min(len - start), (start * size_of::<T>()) as u64);
            let longest = Duration::from_nanos((len * size_of::<T>()) as u64 * SLOWEST_NANOSECONDS_A_BYTE);
            let task = Task::Move {
                way,
                from: from.address + offset,
                to: to.address + offset,
                amount: amount(len)?,
            };
            self.add(thread, task, longest, uses)?;
        }
        Ok(self)
    }
}

fn bytes<T>(len: usize) -> Result<Amount> {
    Ok(Amount::Bytes((len * size_of::<T>()) as u64))
}
