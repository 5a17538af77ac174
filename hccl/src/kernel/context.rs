//! The windows of all ranks, and the table that kernels find them by.

use crate::custom::{Extent, Kind};
use crate::status::{invalid, unsupported};
use crate::topology::Protocol;
use crate::{Comm, Config, Error, ErrorKind, Result};
use acl::__private::{Gated, check_not_capturing, check_process, lock};
use acl::kernel::{Argument, Lent, Owner, Parameter, Queue};
use acl::sys::Release;
use acl::{DeviceBuffer, DeviceSlice, Pod, Stream, Use};
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::{fmt, ptr};

/// The length of the table's lists.
const MOST_RANKS: usize = 64;

/// The vendor's sample for the Ascend 950 leaves this much of a window unused.
const UNUSED: usize = 4096;

/// Each buffer starts at a multiple of this, so none shares a cache line with another.
const ALIGNMENT: usize = 512;

/// Room for the gaps between buffers.
const SPARE: usize = 128 * ALIGNMENT;

const LARGEST: usize = 1 << 40;

/// A window of device memory on each rank, which the kernels of all ranks can address. The [module](super) has an example.
///
/// The window is the HCCL buffer of a communicator that only the context has, so no built-in operator can overwrite it.
/// The one that it is made from stays usable, and may be dropped. The window is freed when the context and all that was
/// carved from it are dropped, and their work is done. That is not collective, so end with a step that all ranks wait for.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```ignore")]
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
    /// For the context's own collectives, which no call of the user's can then be taken for.
    pub control: Comm,
}

impl Context {
    /// Makes windows with room for `bytes` bytes of buffers and signals.
    ///
    /// All ranks call it with the same size, and it waits for them and for `stream`. They are at most 64, and can map each
    /// other's memory: within a server on an A2, a super-node on an A3, and over UB on an Ascend 950.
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
        let peers = Vec::from_iter((0..comm.size()).filter(|peer| *peer != comm.rank()));
        let too_large = || invalid(format!("a window of {bytes} bytes is more than a device has"));
        let possible =
            (bytes <= LARGEST).then_some(()).ok_or_else(too_large).and_then(|()| check_mapped(comm, &peers));
        agree(comm, "the size of the window", [0, bytes], possible, stream)?;

        let private = |megabytes: usize| {
            let config = Config { name: None, shared_buffer: None, ..comm.config.clone() };
            let made = comm.split_with(Some(0), comm.rank(), &config.buffer_size_mb(megabytes as u32))?;
            made.ok_or_else(|| invalid("a split gave no communicator".into()))
        };
        let (control, whole) = (private(1)?, UNUSED + bytes + SPARE);
        let (memory, starts) = if peers.is_empty() {
            let memory = stream.zeros::<u8>(whole)?;
            let start = memory.as_raw().expose_provenance() as u64;
            (memory, vec![start])
        } else {
            // From 9.0 on, the buffer is both of HCCL's halves.
            let unit = if hccl_sys::loaded_release()? == Release::V8_5 { 1 << 20 } else { 2 << 20 };
            map_windows(&private(whole.div_ceil(unit))?, &peers, whole, stream)?
        };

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

    /// The `CommDeviceContext` in device memory, which is valid while this lives. Work that is queued with it is not tracked.
    pub fn as_raw(&self) -> *const std::ffi::c_void {
        self.0.table.as_raw().cast()
    }

    /// Takes the next `bytes` of the window, and zeroes them on all ranks. `None` is a size that overflowed.
    pub(super) fn carve(
        &self,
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
        let (start, bytes) =
            (carved.0.next_multiple_of(ALIGNMENT).min(memory.len()), bytes.unwrap_or(usize::MAX));
        let zero = || {
            match memory.len() - start {
            _ if is_matrix && carved.1 => Err(invalid(
                "a context has one signal matrix, so that the ranks cannot reset different ones. Give it more rows".into(),
            )),
            room if bytes > room => Err(invalid(format!(
                "{bytes} bytes do not fit the {room} that are left of the window. Ask `Context::new` for more; dropping a \
                 buffer gives nothing back"
            ))),
            // SAFETY: they have not been given out.
            _ => stream.fill(&mut unsafe { gated.writable(memory.slice(start..start + bytes)?) }, 0),
        }
        };
        agree(
            control,
            "what is carved from the window",
            [1 + usize::from(is_matrix), bytes],
            zero(),
            stream,
        )?;
        *carved = (start + bytes, carved.1 | is_matrix);
        Ok(start..start + bytes)
    }
}

/// Refuses links whose remote addresses mean nothing to a kernel.
fn check_mapped(comm: &Comm, peers: &[usize]) -> Result<()> {
    use Protocol::*;
    let kind = Kind::for_windows(comm.chip)?;
    peers.iter().try_for_each(|&peer| match comm.best_link(kind, None, peer).map(|link| link.protocol()) {
        Ok(Hccs | HccsOnly | Sio | UbMem) => Ok(()),
        Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
        _ => Err(unsupported(format!(
            "a kernel cannot address the memory of rank {peer}: that takes a link of HCCS, SIO or UB memory, as within a \
             server. Split the communicator by server"
        ))),
    })
}

/// Gives the first `bytes` of the HCCL buffer of `holder`, which they keep alive, and where each rank's starts.
fn map_windows(
    holder: &Comm,
    peers: &[usize],
    bytes: usize,
    stream: &Stream,
) -> Result<(DeviceBuffer<u8>, Vec<u64>)> {
    let own = holder.staging_extent()?;
    let channels = holder.connect(Kind::for_windows(holder.chip)?, None, peers, 0)?;
    let mut all = channels.iter().map(|channel| channel.staging.clone()).collect::<Result<Vec<Extent>>>()?;
    all.insert(holder.rank(), own);
    if let Some(rank) = all.iter().position(|window| window.bytes < bytes) {
        let problem = format!(
            "HCCL gave rank {rank} a buffer of {} bytes, and {bytes} were asked for",
            all[rank].bytes
        );
        return Err(holder.label(Error::new(ErrorKind::Other, problem)));
    }
    let start = ptr::with_exposed_provenance_mut(own.address as usize);
    // SAFETY: the buffer has the bytes, and lives as long as the communicator, on which no operator ever runs. Each part
    // is zeroed when it is given out.
    let memory = unsafe { DeviceBuffer::from_raw(stream, start, bytes, holder.keep()) }?;
    Ok((memory, all.iter().map(|window| window.address).collect()))
}

/// Succeeds on all ranks or on none. `asked` is the kind of step, and its bytes.
fn agree(comm: &Comm, what: &str, asked: [usize; 2], outcome: Result<()>, stream: &Stream) -> Result<()> {
    let [step, bytes] = asked.map(|word| word as u64);
    let all = comm.tell_all(what, [step, bytes, outcome.is_ok().into()], stream);
    let (_, all) = (outcome.map_err(|error| comm.label(error))?, all?);
    if let Some((rank, [other, theirs, _])) =
        all.iter().enumerate().find(|(_, words)| words[..2] != [step, bytes])
    {
        let kind = if *other == step { "" } else { " of another kind" };
        return Err(comm.invalid(format!("the ranks disagree on {what}: this one asks for {bytes} bytes, and rank {rank} for {theirs}{kind}")));
    }
    all.iter().position(|words| words[2] == 0).map_or(Ok(()), |rank| {
        let problem = format!("rank {rank} cannot have {what}; its own error says why");
        Err(comm.label(Error::new(ErrorKind::Communication, problem)))
    })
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
        Lent { address: used.as_raw(), used: Some(used), owner: self }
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
