//! The windows of all ranks, and the table that kernels find them by.

use super::windows::{Windows, agree};
use crate::status::invalid;
use crate::{Comm, Result};
use acl::__private::{Gated, check_not_capturing, check_process, lock, stop_on_failure};
use acl::kernel::{Argument, Lent, Owner, Parameter, Queue};
use acl::{DeviceBuffer, DeviceSlice, Pod, Stream, Use};
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex};

/// The length of the table's lists.
const MOST_RANKS: usize = 64;

/// The vendor's sample for the Ascend 950 leaves this much of a window unused.
const UNUSED: usize = 4096;

/// Each buffer starts at a multiple of this, so none shares a cache line with another.
const ALIGNMENT: usize = 512;

/// Room for the gaps between buffers.
const SPARE: usize = 128 * ALIGNMENT;

/// A window of device memory on each rank, which the kernels of all ranks can address. The [module](super) has an example.
///
/// The window is the HCCL buffer of a communicator that only the context has, so no built-in operator can overwrite it.
/// The one that it is made from stays usable, and may be dropped. The window is freed when the context and all that was
/// carved from it are dropped, and their work is done. That is not collective, so end with a step that all ranks wait for.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// # let world = hccl::World::from_env()?;
/// # let stream = world.device()?.stream()?;
/// # let comm = hccl::Comm::new(&world, stream.device())?;
/// let context = hccl::kernel::Context::new(&comm, 1 << 20, &stream)?;
/// let mut x = context.buffer::<f32>(3, &stream)?;
/// stream.fill(&mut x.local_mut(), 2.0)?;
/// comm.barrier(&stream)?; // It stages in another buffer.
/// assert_eq!(stream.download(&x.local())?, [2.0; 3]);
/// # Ok::<(), hccl::Error>(())
/// ```
#[doc(alias = "CommDeviceContext", alias = "window")]
pub struct Context(pub(super) Arc<Window>);

pub(super) struct Window {
    pub gated: Gated,
    memory: DeviceBuffer<u8>,
    /// Kernels only read it. It is outside the window, where no peer can spoil it.
    table: DeviceBuffer<u64>,
    /// How many bytes have been given out, and whether a matrix is among them.
    carved: Mutex<(usize, bool)>,
    pub control: Comm,
}

impl Context {
    /// Makes windows with room for `bytes` bytes of buffers and signals.
    ///
    /// All ranks call it with the same size, and it waits for them and for `stream`. They are at most 64, and can map each
    /// other's memory: within a server on an A2, a super-node on an A3, and over UB on an Ascend 950.
    ///
    /// It makes the device stop on failure, for good: after any fault there, each of its streams returns that fault.
    pub fn new(comm: &Comm, bytes: usize, stream: &Stream) -> Result<Self> {
        check_process()
            .and_then(|()| check_not_capturing("making a context"))
            .map_err(|error| comm.label(error))?;
        comm.check_stream(stream)?;
        if comm.size() > MOST_RANKS {
            return Err(comm.invalid(format!(
                "a kernel's context holds at most {MOST_RANKS} ranks, not {}; split the communicator",
                comm.size()
            )));
        }
        let whole = (UNUSED + SPARE + bytes.min(isize::MAX as usize)).next_multiple_of(ALIGNMENT);
        let Windows { control, own: memory, starts } = Windows::new(comm, bytes, whole, stream)?;
        // Or a kernel would run after a reset that has timed out.
        stop_on_failure(stream)?;

        let ranks = [control.rank(), control.size()].map(|number| (number as u32).to_ne_bytes());
        let mut table = vec![0, 0, acl::bytemuck::cast(ranks), whole as u64];
        // The lists for input and for output are the same.
        for _ in 0..2 {
            table.extend((0..MOST_RANKS).map(|rank| starts.get(rank).copied().unwrap_or(0)));
        }
        // SAFETY: no other thread has the buffer yet.
        let gated = unsafe { Gated::new(&Use::read(&memory)) };
        Ok(Self(Arc::new(Window {
            gated,
            memory,
            table: stream.upload(&table)?,
            carved: Mutex::new((UNUSED, false)),
            control,
        })))
    }

    /// This member's number, as in the communicator.
    pub fn rank(&self) -> usize {
        self.0.control.rank()
    }

    /// The number of ranks.
    pub fn size(&self) -> usize {
        self.0.control.size()
    }

    /// Returns the failure that has made it unusable, such as a missed deadline, if one is known. It does not wait.
    pub fn check_health(&self) -> Result<()> {
        self.0.control.check_health()
    }

    /// The `CommDeviceContext` in device memory, which is valid while this lives. Work that is queued with it is not tracked.
    pub fn as_raw(&self) -> *const std::ffi::c_void {
        self.0.table.as_raw().cast()
    }

    /// Takes the next `bytes` of the window, and zeroes them on all ranks. `None` is a size that overflowed.
    pub(super) fn carve(
        &self,
        what: &str,
        bytes: Option<usize>,
        is_matrix: bool,
        stream: &Stream,
    ) -> Result<Range<usize>> {
        let Window { control, memory, gated, .. } = &*self.0;
        check_process()
            .and_then(|()| check_not_capturing("carving a window"))
            .map_err(|error| control.label(error))?;
        control.check_stream(stream)?;
        let mut carved = lock(&self.0.carved);
        if carved.1 {
            // A peer may be in a reset by now, which would take this rank's message for its part in that.
            return Err(control.invalid(
                "a context has one signal matrix, which is the last that is carved from it. Make the buffers first, and \
                 give the matrix enough rows"
                    .into(),
            ));
        }
        let (start, bytes) = (carved.0.next_multiple_of(ALIGNMENT), bytes.unwrap_or(usize::MAX));
        let room = memory.len() - start;
        let zeroed = match bytes <= room {
            // SAFETY: they have not been given out.
            true => stream.fill(&mut unsafe { gated.writable(memory.slice(start..start + bytes)?) }, 0),
            false => Err(invalid(format!(
                "there is no room for {what}: {room} bytes of the window are left. Ask `Context::new` for more; dropping a \
                 buffer gives nothing back"
            ))),
        };
        agree(control, what, zeroed, stream)?;
        *carved = (start + bytes, is_matrix);
        Ok(start..start + bytes)
    }
}

impl Window {
    /// `bytes` came from [`Context::carve`], and are whole elements.
    pub fn part<T: Pod>(&self, bytes: &Range<usize>) -> DeviceSlice<'_, T> {
        let part = self.memory.slice(bytes.clone()).and_then(|part| part.cast());
        part.unwrap_or_else(|error| unreachable!("a carved range is aligned and within the window: {error}"))
    }

    pub fn lend(&self, bytes: &Range<usize>) -> Lent<'_> {
        // SAFETY: it is a part of the window, and `launch` refuses a capture.
        let used = unsafe { self.gated.joint(self.part::<u8>(bytes)) };
        Lent::new(used.as_raw(), Some(used), self)
    }
}

impl Owner for Window {
    unsafe fn launch<'a>(
        &'a self,
        name: &'static str,
        stream: &Stream,
        mut uses: Vec<Use<'a>>,
        queue: Queue<'_>,
    ) -> Result<()> {
        let control = &self.control;
        check_not_capturing("a launch with a kernel's context").map_err(|error| control.label(error))?;
        control.check_stream(stream)?;
        uses.push(Use::read(&self.table));
        // SAFETY: the caller's conditions.
        unsafe {
            control
                .watch
                .queue(stream, &uses, name, |launch| queue(launch.raw).map_err(|error| control.label(error)))
        }
    }
}

// SAFETY: the owner declares the table. The unused bytes keep the window alive, and order the launch with each reset.
unsafe impl Argument for &Context {
    const PARAMETER: Parameter = Parameter::Struct(Some("CommDeviceContext"));

    fn lend(&self) -> Lent<'_> {
        Lent { address: self.as_raw().cast_mut(), ..self.0.lend(&(0..UNUSED)) }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("rank", &self.rank()).field("size", &self.size()).finish()
    }
}
