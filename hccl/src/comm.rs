//! Communicators.

use crate::start::Invitation;
use crate::{Error, ErrorKind, Op, Reducible, Result, World, reduce};
use acl::__private::{Tracked, lock, warn};
use acl::{Chip, Device, DeviceRead, DeviceWrite, Stream, Use, Work};
use hccl_sys::HcclComm;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex};

const MOST_ELEMENTS: usize = 0x7_FFFF_FFFF;

/// The ranks of a job, connected through their devices.
///
/// All ranks must call the same collectives in the same order, with equal lengths, types and operations.
/// That order spans all the communicators of a device, since HCCL takes one call at a time on it: two threads
/// with a communicator each must agree who goes first.
///
/// A call queues its work and returns, but the first one waits on the host for the other ranks. Collectives
/// of one communicator run one after another, whichever streams they are on.
///
/// An argument that this crate refuses leaves the communicator usable; the other ranks still wait for the
/// call. After an error from HCCL it returns [`ErrorKind::Poisoned`].
///
/// It may be dropped at any time, and is destroyed when its queued work is done. Dropping is not collective.
/// A process that ends without that drop (the `Comm` is in a `static`, or it calls `process::exit`) must
/// synchronize first, or its peers lose its share of the queued collectives.
pub struct Comm {
    raw: Raw,
    rank: usize,
    size: usize,
    chip: Option<Chip>,
    /// HCCL takes one call at a time on a device, across all its communicators.
    turn: Arc<Mutex<()>>,
    state: Mutex<State>,
    device: Device,
}

struct State {
    tracked: Tracked<Owner>,
    failure: Option<Error>,
}

#[derive(Clone, Copy)]
struct Raw(HcclComm);

// SAFETY: HCCL takes the handle from any thread, and `turn` keeps the calls apart.
unsafe impl Send for Raw {}
// SAFETY: as above.
unsafe impl Sync for Raw {}

struct Owner(Raw);

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: `Tracked` drops this with the device current, when no call or queued work uses the handle.
        unsafe { call!(HcclCommDestroy(self.0.0)) }.unwrap_or_else(|error| warn(&error));
    }
}

fn turn_of(device: &Device) -> Arc<Mutex<()>> {
    static TURNS: Mutex<BTreeMap<usize, Arc<Mutex<()>>>> = Mutex::new(BTreeMap::new());
    lock(&TURNS).entry(device.index()).or_default().clone()
}

impl Comm {
    /// Connects all ranks of `world`, each through a device of its own. It waits for them all.
    #[doc(alias = "HcclCommInitRootInfo")]
    pub fn new(world: &World, device: &Device) -> Result<Self> {
        let (rank, size, turn) = (world.rank(), world.size(), turn_of(device));
        let joined = Invitation::share(world, device).and_then(|invitation| {
            let _turn = lock(&turn);
            device.with_current(|| invitation.accept(world))
        });
        let raw = Raw(joined.map_err(|error| error.at(Some(rank), Some(device.index())))?);
        device.label_with_rank(rank);
        let state = Mutex::new(State {
            tracked: Tracked::new(device, "the communicator", Owner(raw)),
            failure: None,
        });
        Ok(Self { raw, rank, size, chip: device.chip(), turn, state, device: device.clone() })
    }

    /// This member's number, from 0.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// The number of ranks.
    pub fn size(&self) -> usize {
        self.size
    }

    /// This member's device.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The `HcclComm`, which is valid while this handle lives. Work that is queued through it is not tracked.
    pub fn as_raw(&self) -> HcclComm {
        self.raw.0
    }

    /// Queues combining all ranks' `input`, element by element, into each rank's `output` of the same length.
    ///
    /// Empty buffers queue nothing, so they must be empty on all ranks. The [crate's page](crate) has an example.
    #[doc(alias = "HcclAllReduce")]
    #[inline]
    pub fn all_reduce<T: Reducible>(
        &self,
        input: &impl DeviceRead<T>,
        output: &mut impl DeviceWrite<T>,
        op: Op,
        stream: &Stream,
    ) -> Result<()> {
        let (count, room) = (input.as_slice().len(), output.as_slice().len());
        if count != room {
            return Err(self.invalid(format!(
                "all_reduce needs equal lengths: the input has {count} elements and the output {room}"
            )));
        }
        let (input, output) = (Use::read(input), Use::write(output));
        // SAFETY: both have `count` elements, and are declared as the call uses them.
        unsafe { self.queue_all_reduce::<T>(Some(input), output, count, op, stream) }
    }

    /// Like [`all_reduce`](Self::all_reduce), with `data` as both input and output.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```ignore")]
    /// let world = hccl::World::from_env()?;
    /// let device = world.device()?;
    /// let (stream, comm) = (device.stream()?, hccl::Comm::new(&world, &device)?);
    ///
    /// let mut highest = stream.upload(&[world.rank() as i32])?;
    /// comm.all_reduce_in_place(&mut highest, hccl::Op::Max, &stream)?;
    /// assert_eq!(stream.download(&highest)?, [world.size() as i32 - 1]);
    /// # Ok::<(), hccl::Error>(())
    /// ```
    #[doc(alias = "HcclAllReduce")]
    #[inline]
    pub fn all_reduce_in_place<T: Reducible>(
        &self,
        data: &mut impl DeviceWrite<T>,
        op: Op,
        stream: &Stream,
    ) -> Result<()> {
        let count = data.as_slice().len();
        // SAFETY: it has `count` elements, and is declared as written.
        unsafe { self.queue_all_reduce::<T>(None, Use::write(data), count, op, stream) }
    }

    /// # Safety
    ///
    /// Each buffer must have `count` elements of `T`, and `output` must be declared as written.
    #[inline]
    unsafe fn queue_all_reduce<T: Reducible>(
        &self,
        input: Option<Use<'_>>,
        output: Use<'_>,
        count: usize,
        op: Op,
        stream: &Stream,
    ) -> Result<()> {
        let data_type = reduce::data_type::<T>(op, self.chip).map_err(|error| self.label(error))?;
        if count > MOST_ELEMENTS {
            return Err(self.invalid(format!("HCCL takes at most {MOST_ELEMENTS} elements, not {count}")));
        }
        let (from, to) = (input.as_ref().unwrap_or(&output).as_raw(), output.as_raw());
        // SAFETY: the caller's conditions cover the buffers, and `issue` the communicator and the stream.
        unsafe {
            self.issue(input, output, stream, |raw| match count {
                0 => Ok(()),
                _ => call!(HcclAllReduce(from, to, count as u64, data_type, op.code(), self.raw.0, raw)),
            })
        }
    }

    /// Makes one call of an operator in the device's turn, ordered after the communicator's last.
    ///
    /// # Safety
    ///
    /// As for [`Stream::with_raw`].
    #[inline]
    unsafe fn issue(
        &self,
        input: Option<Use<'_>>,
        output: Use<'_>,
        stream: &Stream,
        call: impl FnOnce(acl::sys::aclrtStream) -> Result<()>,
    ) -> Result<()> {
        let _turn = lock(&self.turn);
        let State { tracked, failure } = &mut *lock(&self.state);
        if let Some(first) = failure {
            return Err(first.poisons("the communicator"));
        }
        let call = |raw| call(raw).map_err(|error| failure.insert(self.label(error)).clone());
        let comm = tracked.use_on(stream);
        let uses: &[Use<'_>] = match input {
            Some(input) => &[comm, input, output],
            None => &[comm, output],
        };
        // SAFETY: the caller's conditions.
        unsafe { stream.with_raw(uses, Work::Communicating, call) }
    }

    fn label(&self, error: Error) -> Error {
        error.at(Some(self.rank), Some(self.device.index()))
    }

    #[cold]
    fn invalid(&self, problem: String) -> Error {
        self.label(Error::new(ErrorKind::InvalidArgument, problem))
    }
}

impl fmt::Debug for Comm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let device = self.device.index();
        f.debug_struct("Comm")
            .field("rank", &self.rank)
            .field("size", &self.size)
            .field("device", &device)
            .finish()
    }
}
