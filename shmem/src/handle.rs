//! The running library.

use crate::session::Session;
use crate::{Builder, Engine, Error, ErrorKind, Release, Result, World, start};
use acl::__private::{check_process, warn};
use acl::{Device, Stream, Work};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::{fmt, thread};

/// This process as a PE. The [crate's page](crate) has an example.
///
/// A process has one at a time, which its threads may share. Calls that take a stream only queue work on it, unless they
/// return a value. Allocations, frees, splits and [`finalize`](Self::finalize) are *collective*: every PE makes them, in
/// the same order as each other and as the `World`'s own collectives. They block the host, and if the PEs differ, or one
/// fails, each gets an error.
///
/// End with `finalize`. A drop is not collective, so it leaves the library and the heap as they are, until the process
/// ends or starts SHMEM again.
pub struct Shmem {
    pub(crate) session: Arc<Session>,
    pub(crate) device: Device,
    /// Whether a drop is no cause for a warning.
    pub(crate) is_quiet: bool,
}

impl Shmem {
    /// Starts SHMEM on `device` with the default options. Each rank of `world` calls it, and becomes the PE of that number.
    ///
    /// A process can start it again after a finalize, on the same device. That must not have a context of its own.
    ///
    /// It makes the device stop on failure, for good: after any fault there, each of its streams returns that fault. So no
    /// signal follows a put that has failed.
    pub fn new(world: &World, device: &Device) -> Result<Self> {
        Self::builder().start(world, device)
    }

    /// The options.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// This PE's number, from 0.
    #[doc(alias = "aclshmem_my_pe")]
    pub fn rank(&self) -> usize {
        self.session.shape.rank
    }

    /// The number of PEs.
    #[doc(alias = "aclshmem_n_pes")]
    pub fn size(&self) -> usize {
        self.session.shape.size
    }

    /// The device that has this PE's heap.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// How many bytes of buffers and signals fit, each rounded up to 512.
    pub fn heap_size(&self) -> usize {
        self.session.shape.heap_size
    }

    /// The engine that is open beside MTE, or MTE if there is none, as for a single PE.
    pub fn engine(&self) -> Engine {
        self.session.shape.engine
    }

    /// The library's release.
    pub fn release(&self) -> Release {
        self.session.shape.release
    }

    /// Whether there is such a PE and its heap is mapped here, so that MTE, SDMA and `aclshmem_ptr` reach it.
    pub fn is_mapped(&self, pe: usize) -> bool {
        self.session.routes.is_mapped(pe)
    }

    /// Fails unless a kernel can use `engine` to reach every PE.
    ///
    /// A start succeeds without that, since the host's calls choose an engine for each PE. A kernel that names one cannot.
    pub fn require(&self, engine: Engine) -> Result<()> {
        let far = (0..self.size()).find(|pe| engine != Engine::Roce && !self.is_mapped(*pe));
        let problem = match far {
            _ if engine != Engine::Mte && engine != self.engine() => {
                format!("{engine} is not open: that needs `Builder::engine`, and at least two PEs")
            }
            Some(pe) => format!(
                "{engine} cannot reach PE {pe}, whose memory is not mapped here: on an A2, use one server"
            ),
            None => return Ok(()),
        };
        Err(self.session.label(Error::new(ErrorKind::Unsupported, problem)))
    }

    /// Returns the failure that has made it unusable, such as a missed deadline, if one is known. It does not wait.
    pub fn check_health(&self) -> Result<()> {
        self.session.check_health()
    }

    /// Makes `stream` wait until all that this PE has queued on symmetric memory so far, on any stream, is complete, at the
    /// other PEs too. What it queues on symmetric memory later comes after that. Only waits for signals are left out.
    ///
    /// One stream needs none of this: each transfer is complete before the stream goes on.
    #[doc(alias = "fence", alias = "aclshmemx_quiet_on_stream")]
    pub fn quiet(&self, stream: &Stream) -> Result<()> {
        self.session.check_stream(stream)?;
        let uses = [self.session.pool.fence(), self.session.barriers.access(0..0, false)];
        // SAFETY: nothing is queued.
        unsafe { stream.with_raw(&uses, Work::Local, |_| Ok(())) }
    }

    /// Queues the [barrier](crate::Team::barrier) of all PEs.
    #[doc(alias = "aclshmem_barrier_all")]
    pub fn barrier(&self, stream: &Stream) -> Result<()> {
        self.session.barrier(self.session.everyone(), stream)
    }

    /// Waits for every PE's work on symmetric memory, and ends the library. It is collective.
    ///
    /// Buffers, signals, teams and graphs that are left give errors from then on. After an error, also a mismatch, the library stays up as
    /// after a drop.
    #[doc(alias = "aclshmem_finalize")]
    pub fn finalize(mut self) -> Result<()> {
        self.is_quiet = true;
        start::finalize(&self.session).map_err(|error| self.session.label(error))
    }
}

impl Drop for Shmem {
    fn drop(&mut self) {
        self.session.has_handle.store(false, Ordering::Release);
        let is_news = !thread::panicking() && check_process().is_ok() && self.check_health().is_ok();
        // After an error of ours, the program is probably leaving with that.
        let is_news = is_news && !self.session.has_failed.load(Ordering::Relaxed);
        if !self.is_quiet && self.size() > 1 && is_news {
            let problem = "a `Shmem` was dropped without `finalize`. If this process ends first, other PEs that use its heap fault";
            warn(&self.session.label(Error::new(ErrorKind::Other, problem)));
        }
    }
}

impl fmt::Debug for Shmem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shmem")
            .field("rank", &self.rank())
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}
