//! What all the handles of one start share. It holds no `Device`, so that it can outlive them all.

use crate::heap::{self, Block};
use crate::routes::Routes;
use crate::status::invalid;
use crate::team::{SLOTS_BYTES, Teams};
use crate::{Builder, Engine, Error, Release, Result, World, start};
use acl::__private::{Anchor, Member, Pool, Watch, check_not_capturing, check_process};
use acl::{Device, DeviceBuffer, Stream, Use};
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::thread::ThreadId;
use std::time::Duration;

const ADVICE: &str = "Another PE has died or left, is slower than that, or never sends the signal or joins the barrier: look \
    for an earlier error there. A wait holds up all that follows it on its stream.";

/// The control block has some words for the crate's own transfers, the barriers' signals, and with RoCE the staging area.
/// The first two fit in what the library leaves unused of its own 6 MiB.
const WORDS: usize = 64;
pub const SLOTS_AT: usize = WORDS * size_of::<u64>();
pub const STAGING_AT: usize = SLOTS_AT + SLOTS_BYTES;
pub const STAGING_BYTES: usize = 4 << 20;

/// The size of the staging area.
pub fn staging(engine: Engine) -> usize {
    if engine == Engine::Roce { STAGING_BYTES } else { 0 }
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub release: Release,
    pub rank: usize,
    pub size: usize,
    pub engine: Engine,
    /// What the program can allocate.
    pub heap_size: usize,
}

pub struct Session {
    pub shape: Shape,
    /// With the timeout.
    pub world: World,
    pub timeout: Duration,
    pub anchor: Anchor,
    pub pool: Arc<Pool>,
    pub watch: Arc<Watch>,
    pub routes: Routes,
    /// The addresses of this PE's heap.
    pub heap: Range<usize>,
    pub control: Arc<Block>,
    pub ffts: u64,
    /// Each vector core's SDMA notify, or 0 where the library could not make one.
    pub notifies: Vec<usize>,
    stream: usize,
    engine: Member,
    /// Byte `i` stands for the barrier of team `i`.
    pub barriers: Member,
    pub has_handle: AtomicBool,
    /// Whether any call has returned an error.
    pub has_failed: AtomicBool,
    /// Its lock is held for a whole collective call.
    pub books: Mutex<Books>,
    /// Held while the library's stream is borrowed.
    pub bridge: Mutex<()>,
    /// Held from a launch that records the library's notifies to the waits for them.
    pub notifying: Mutex<()>,
    has_bridged: AtomicBool,
    mpi_thread: Option<ThreadId>,
    device_index: usize,
}

/// What the PEs keep in step.
#[derive(Default)]
pub struct Books {
    pub heap: heap::Ledger,
    pub teams: Teams,
}

impl Session {
    /// Collective, once the library has started.
    pub fn new(
        world: World,
        device: &Device,
        options: &Builder,
        shape: Shape,
        topology: shmem_sys::Topology,
        mpi_thread: Option<ThreadId>,
    ) -> Result<Arc<Self>> {
        let (pool, base) = (Pool::new(device, "the symmetric heap"), topology.heap_base.addr());
        let bytes = STAGING_AT + staging(shape.engine);
        // SAFETY: the call takes no argument.
        let ffts = device.with_current(|| Ok(unsafe { shmem_sys::util_get_ffts_config() }?))?;
        let address =
            device.with_current(|| heap::take(&world, "the crate's own symmetric memory", bytes, base))?;
        let address = address.ok_or_else(|| invalid("SHMEM has left no room in a new heap".into()))?;
        let state = shmem_sys::g_state_host()?.as_ptr();
        // SAFETY: every release starts with the stream, and from 1.3.0 has the array. Only a start and a finalize write them.
        let (stream, notifies) = unsafe {
            let notifies = if shape.release > Release::V1_0_1 { (*state).notify_arr.as_slice() } else { &[] };
            ((*state).default_stream as usize, notifies.iter().map(|&notify| notify as usize).collect())
        };
        Ok(Arc::new(Self {
            shape,
            world,
            timeout: options.timeout,
            anchor: Anchor::new(device),
            watch: Watch::advising("SHMEM", options.deadline, ADVICE),
            routes: Routes::new(topology.engines, shape),
            heap: base..base + topology.heap_size,
            control: Arc::new(Block { member: pool.member("the symmetric heap"), address, bytes, number: 0 }),
            engine: pool.member("SHMEM's engine"),
            barriers: pool.member("the team"),
            pool,
            ffts,
            notifies,
            stream,
            has_handle: true.into(),
            has_failed: false.into(),
            books: Mutex::default(),
            bridge: Mutex::default(),
            notifying: Mutex::default(),
            has_bridged: false.into(),
            mpi_thread,
            device_index: device.index(),
        }))
    }

    #[cold]
    pub fn label(&self, error: Error) -> Error {
        self.has_failed.store(true, Relaxed);
        error.at(Some(self.shape.rank), Some(self.device_index))
    }

    #[cold]
    pub fn invalid(&self, problem: String) -> Error {
        self.label(invalid(problem))
    }

    #[inline]
    pub fn check_health(&self) -> Result<()> {
        self.pool.check().and_then(|()| self.watch.check()).map_err(|error| self.label(error))
    }

    /// Comes before any work is queued, and any lock.
    #[inline]
    pub fn check_stream(&self, stream: &Stream) -> Result<()> {
        check_process().map_err(|error| self.label(error))?;
        self.check_health()?;
        if self.anchor.is(stream.device()) {
            return Ok(());
        }
        Err(self.invalid(match stream.device().index() {
            index if index == self.device_index => "the stream is of another context than SHMEM".into(),
            index => format!("SHMEM runs on device {}, and the stream on device {index}", self.device_index),
        }))
    }

    #[inline]
    pub fn check_pe(&self, pe: usize) -> Result<()> {
        match pe < self.shape.size {
            true => Ok(()),
            false => Err(self.invalid(format!("there is no PE {pe}: there are {}", self.shape.size))),
        }
    }

    /// Comes before a call that blocks the host, and its lock. The other PEs are not told of this error.
    pub fn check_blocking(&self, what: &str) -> Result<()> {
        check_process()
            .and_then(|()| check_not_capturing(what))
            .and_then(|()| self.pool.check())
            .map_err(|error| self.label(error))
    }

    /// Whether this PE can call one of the vendor's collectives.
    pub fn check_collective(&self) -> Result<()> {
        self.check_health()?;
        self.anchor.with_current(|| self.mpi_thread.map_or(Ok(()), start::check_thread))
    }

    /// Stands for the queues and the staging of the engine beside MTE, which two kernels must not use at once.
    #[inline]
    pub fn engine_queues(&self) -> Use<'_> {
        self.engine.access(0..1, true)
    }

    /// The stream of the calls that take none.
    pub fn library_stream(&self, device: &Device) -> Result<Stream> {
        self.has_bridged.store(true, Relaxed);
        // SAFETY: the caller has the bridge's lock and has seen the heap open, or is ending the library. That destroys the
        // stream, after `drain`.
        unsafe { Stream::from_raw(device, self.stream as _) }
    }

    /// The first words of the control block. The caller has the books' lock, or the only handle.
    pub fn words(&self, device: &Device) -> DeviceBuffer<u64> {
        // SAFETY: they were zeroed, last as long as the pool, and are no other caller's.
        unsafe { Pool::buffer(&self.control.member, device, self.control.at(0).cast(), WORDS) }
    }

    /// Waits for all this PE's work on the heap, which is closed.
    pub fn drain(&self) -> Result<()> {
        self.anchor.check()?;
        // Closing the device has waited already.
        let Some(device) = self.anchor.device() else { return Ok(()) };
        device.with_current(|| self.pool.drain(self.timeout))?;
        if self.has_bridged.load(Relaxed) {
            self.library_stream(&device)?.synchronize_timeout(self.timeout)?;
        }
        self.watch.check()
    }
}
