//! Symmetric windows: buffers that the peers' operators address directly.

pub(crate) mod allocation;

use crate::call::Raw;
use crate::{Comm, Error, ErrorKind, Result};
use acl::__private::{check_not_capturing, lock, warn};
use acl::sys::Release;
use acl::{Chip, DeviceBuffer, Pod, Stream};
use allocation::Allocation;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::{mem, ptr};

/// What a rank is doing, in the first word that it tells the others.
const OPENING: u64 = u64::from_le_bytes(*b"win open");
const FREEING: u64 = u64::from_le_bytes(*b"win free");

const PAGE: usize = 2 << 20;

struct Window {
    handle: Raw,
    /// The buffer has the other reference, until it is dropped and its work is done.
    memory: Arc<Allocation>,
}

impl Window {
    /// # Safety
    ///
    /// The communicator must be alive and have no work queued, and its device must be current.
    unsafe fn close(self) -> Result<()> {
        // SAFETY: the caller's conditions.
        unsafe { call!(HcclCommSymWinDeregister(self.handle.0)) }.inspect_err(|_| mem::forget(self.memory))
    }
}

/// Those of one communicator, in the same order on all ranks.
#[derive(Default)]
pub struct Windows {
    open: Mutex<Vec<Window>>,
    /// Whether it has any that reductions use. It saves taking the lock.
    reduce: AtomicBool,
    /// Held through a call that changes them.
    changing: Mutex<()>,
}

impl Windows {
    /// Whether a reduction between these addresses would run on the windows themselves.
    #[inline]
    pub fn hold_both(&self, from: Raw, to: Raw) -> bool {
        self.reduce.load(Relaxed) && self.holds(from) && self.holds(to)
    }

    fn holds(&self, address: Raw) -> bool {
        lock(&self.open).iter().any(|window| window.memory.holds(address))
    }

    /// The vendor's call tells no peer, and a peer's own mapping keeps the memory behind it.
    ///
    /// # Safety
    ///
    /// As for [`Window::close`].
    pub unsafe fn close_all(&self) {
        for window in mem::take(&mut *lock(&self.open)) {
            // SAFETY: the caller's conditions.
            unsafe { window.close() }.unwrap_or_else(|error| warn(&error));
        }
    }
}

/// # Symmetric windows
///
/// They need an Atlas A3 with CANN 9.0 or an Ascend 950 with 9.1, in their default [mode](crate::Expansion), the AI CPU.
impl Comm {
    /// Makes a buffer of zeros that this communicator's peers can address, which saves the copy through HCCL's buffer.
    ///
    /// All ranks call it with the same size, and it waits for them and for `stream`. It is an ordinary buffer in every
    /// other way, and may outlive the communicator.
    ///
    /// - HCCL uses windows when both input and output are in them, on all ranks and at equal offsets: for all-gather,
    ///   and on an A3 also for all-reduce, reduce-scatter and all-to-all. There those two reductions work in their
    ///   input, so between windows only their in-place forms are allowed.
    /// - A window has an allocation to itself. A peer that passes another length can spoil any of it, and nothing else.
    /// - Dropping is not collective, so it frees nothing. The memory goes once all ranks have dropped the window, at the
    ///   next call of this or of [`free_windows`](Self::free_windows), or else with the communicator.
    ///
    /// ```no_run
    /// # let world = hccl::World::from_env()?;
    /// # let stream = world.device()?.stream()?;
    /// # let comm = hccl::Comm::new(&world, stream.device())?;
    /// let mut weights = comm.window::<f32>(1024 * comm.size(), &stream)?;
    /// stream.fill(&mut weights.slice_mut(1024 * comm.rank()..1024 * (comm.rank() + 1))?, 1.0)?;
    /// comm.all_gather_in_place(&mut weights, &stream)?;
    /// # Ok::<(), hccl::Error>(())
    /// ```
    #[doc(alias = "HcclCommSymWinRegister", alias = "symmetric")]
    pub fn window<T: Pod>(&self, len: usize, stream: &Stream) -> Result<DeviceBuffer<T>> {
        let _changing = self.before_changing(stream)?;
        self.free_dropped(stream)?;
        // The context is for freeing the memory after an error.
        let memory = self
            .device()
            .with_current(|| self.open(len.saturating_mul(size_of::<T>()), align_of::<T>(), stream))?;
        // SAFETY: the allocation has the bytes, only this buffer and this communicator's operators on it use them, and
        // they are filled before anything can read them.
        let mut buffer = unsafe { DeviceBuffer::from_raw(stream, memory.start.0.cast(), len, memory) }?;
        stream.fill(&mut buffer, T::zeroed()).map(|()| buffer)
    }

    /// Frees the windows that all ranks have dropped. All ranks call it, and it waits for them and for `stream`.
    ///
    /// A window that a graph holds, or that another stream is still using, stays until a later call.
    #[doc(alias = "HcclCommSymWinDeregister")]
    pub fn free_windows(&self, stream: &Stream) -> Result<()> {
        self.before_changing(stream).and_then(|_changing| self.free_dropped(stream))
    }

    /// Makes the checks that come out the same on all ranks.
    fn before_changing(&self, stream: &Stream) -> Result<impl Sized + '_> {
        check_not_capturing("making or freeing a window").map_err(|error| self.label(error))?;
        self.check_stream(stream)?;
        let lacking = match (self.chip, hccl_sys::loaded_release()?) {
            (Some(chip @ Chip::A2), _) => {
                format!("{chip} has no symmetric windows; they need an Atlas A3 or Ascend 950")
            }
            (Some(chip @ Chip::Ascend950), release @ (Release::V8_5 | Release::V9_0)) => {
                format!("CANN {release} has no symmetric windows on {chip}; they come with 9.1")
            }
            (_, release @ Release::V8_5) => {
                format!("CANN {release} has no symmetric windows; they come with 9.0")
            }
            _ => return stream.synchronize().map(|()| lock(&self.windows.changing)),
        };
        Err(self.label(Error::new(ErrorKind::Unsupported, lacking)))
    }

    fn open(&self, bytes: usize, alignment: usize, stream: &Stream) -> Result<Arc<Allocation>> {
        let memory = self.allocate_window(bytes, alignment);
        let all = self.tell_all("a window", [OPENING, bytes as u64, memory.is_ok().into()], stream);
        let (memory, all) = (memory?, all?);
        self.check_all_are(OPENING, all.iter().map(|words| words[0]))?;
        if let Some((rank, [_, theirs, _])) =
            all.iter().enumerate().find(|(_, words)| words[1] != bytes as u64)
        {
            return Err(self.invalid(format!(
                "windows are equally large: this has {bytes} bytes, and rank {rank}'s {theirs}"
            )));
        }
        if let Some(rank) = all.iter().position(|words| words[2] == 0) {
            let problem = format!("rank {rank} could not allocate its window; its own error says why");
            return Err(self.label(Error::new(ErrorKind::Communication, problem)));
        }
        self.register_window(Arc::new(memory))
    }

    fn allocate_window(&self, bytes: usize, alignment: usize) -> Result<Allocation> {
        let space = self.config.window_space_gb.unwrap_or(hccl_sys::HCCL_DEFAULT_SYMMETRIC_MEMORY_STRIDE);
        let taken =
            lock(&self.windows.open).iter().map(|window| window.memory.bytes.next_multiple_of(PAGE)).sum();
        let room = ((space as usize) << 30).saturating_sub(taken);
        let problem = match bytes {
            0 => Some("a window cannot be empty".into()),
            _ if alignment > 32 => {
                Some(format!("a window's elements are aligned to at most 32 bytes, not {alignment}"))
            }
            _ if self.chip == Some(Chip::A3) && bytes > room => Some(format!(
                "a window of {bytes} bytes does not fit: {room} are left of the {space} GiB of `Config::window_space_gb`, \
                 and each window takes whole pages of 2 MiB"
            )),
            _ => isize::try_from(bytes).is_err().then(|| "the window's length overflows a size".into()),
        };
        problem.map_or(Ok(()), |problem| Err(self.invalid(problem)))?;
        let allocate = || Allocation::new(self.device(), bytes);
        allocate().or_else(|error| match error.kind() {
            ErrorKind::OutOfMemory => self.device().trim_cache().and_then(|_| allocate()),
            _ => Err(error),
        })
    }

    fn register_window(&self, memory: Arc<Allocation>) -> Result<Arc<Allocation>> {
        let (raw, kept) = (self.raw, self.keep());
        let (start, bytes, mut turn) = (memory.start, memory.bytes as u64, self.take_turn()?);
        let registered = turn.block(
            self.device(),
            "making a window",
            self.watch.limit(),
            || Ok(true),
            move || {
                let mut handle = ptr::null_mut();
                // SAFETY: the communicator and the memory stay while this runs, and the memory until it is deregistered.
                unsafe { call!(HcclCommSymWinRegister({ raw }.0, { start }.0, bytes, &mut handle, 1)) }
                    .map(|()| Raw(handle))
            },
        );
        match registered {
            Ok(handle) => {
                lock(&self.windows.open).push(Window { handle, memory: memory.clone() });
                self.windows.reduce.store(self.chip != Some(Chip::Ascend950), Relaxed);
                Ok(memory)
            }
            Err(error) => {
                if turn.is_overdue() {
                    mem::forget((memory, kept));
                }
                Err(self.fail(error))
            }
        }
    }

    fn free_dropped(&self, stream: &Stream) -> Result<()> {
        let is_dropped = |window: &Window| Arc::strong_count(&window.memory) == 1;
        let dropped = Vec::from_iter(lock(&self.windows.open).iter().map(is_dropped));
        let mut everywhere = Vec::new();
        for some in dropped.chunks(64) {
            let mine = some.iter().rev().fold(0, |bits, is_dropped| bits << 1 | u64::from(*is_dropped));
            let all = self.tell_all("freeing windows", [FREEING, mine, 0], stream)?;
            self.check_all_are(FREEING, all.iter().map(|words| words[0]))?;
            let bits = all.iter().fold(mine, |bits, words| bits & words[1]);
            everywhere.extend((0..some.len()).map(|bit| bits >> bit & 1 == 1));
        }
        let (_turn, mut everywhere) = (self.take_turn()?, everywhere.into_iter());
        self.device().with_current(|| {
            let going =
                Vec::from_iter(lock(&self.windows.open).extract_if(.., |_| everywhere.next() == Some(true)));
            // SAFETY: no rank has a handle to them or work on them, and we have the turn.
            let closed = Vec::from_iter(going.into_iter().map(|window| unsafe { window.close() }));
            closed.into_iter().collect::<Result<()>>().map_err(|error| self.fail(error))
        })
    }

    fn check_all_are(&self, step: u64, mut steps: impl Iterator<Item = u64>) -> Result<()> {
        steps.position(|theirs| theirs != step).map_or(Ok(()), |rank| {
            let problem =
                format!("the ranks disagree: this one makes or frees a window, and rank {rank} does not");
            Err(self.fail(Error::new(ErrorKind::Communication, problem)))
        })
    }
}
