//! A [`Pack`] where its kernel can read it, and the launch of that kernel.

use super::pack::id_of;
use super::resources::did_nothing;
use super::{Engine, Home, InKernel, Kind, Pack, vendor_tag};
use crate::call::Raw;
use crate::status::invalid;
use crate::{Comm, Error, Result};
use acl::__private::{Claims, Gated, Kept, Watch, check_not_capturing, stop_on_failure, warn};
use acl::kernel::{Argument, Lent, Owner, Parameter, Queue};
use acl::sys::{self, Release};
use acl::{Device, Notify, Stream, Use};
use std::ffi::{CString, c_void};
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{fmt, ptr};

/// How long the vendor's own operators wait for their AI CPU threads.
const PATIENCE: Duration = Duration::from_secs(1836);

/// A [`Pack`] in the memory of its engine. It cannot be changed. Clones are the same context.
///
/// Declare it to [`acl::kernels!`] as `&EngineContext<AiCpuTs>` or `&EngineContext<Aiv>`, and in C++ as a `const`
/// pointer to your struct. The launch is ordered with the communicator's other work, is under its
/// [deadline](crate::Config::deadline), and cannot be captured in a graph.
///
/// An AI CPU kernel only queues tasks, so the stream waits until one of them sets the notify in the struct's header.
/// `ascend_rs::run_batch` queues that last. The deadline is at most the communicator's
/// [`exec_timeout`](crate::Config::exec_timeout), or 1836 s. Whoever launches the kernel vouches that
///
/// - its tasks stay within the memory of the pack and of the launch's buffers, and all end before that notify is set;
/// - over RoCE and UB, they transfer only memory that the channel knows: staging, registered or imported;
/// - a peer that is a thread of this process keeps that memory until they are done.
#[doc(alias = "HcclEngineCtx")]
pub struct EngineContext<E> {
    packed: Arc<Packed>,
    engine: PhantomData<E>,
}

pub struct Packed {
    address: Raw,
    bytes: usize,
    /// The context itself, and all that it names.
    claims: Claims,
    watch: Arc<Watch>,
    /// What the threads of an AI CPU kernel set at their end.
    done: Option<Notify>,
    limit: Option<Duration>,
    _homes: Vec<Arc<Home>>,
    device: Device,
}

/// One in a communicator's memory.
struct Entry {
    comm: Raw,
    tag: CString,
    kind: Kind,
    _kept: Kept,
}

impl Drop for Entry {
    fn drop(&mut self) {
        // CANN 8.5 cannot, and frees it with the device.
        if hccl_sys::loaded_release().is_ok_and(|release| release != Release::V8_5) {
            // SAFETY: the communicator is kept, and `Home` drops this when no launch uses the context.
            let destroyed =
                unsafe { call!(HcclEngineCtxDestroy(self.comm.0, self.tag.as_ptr(), self.kind.code())) };
            destroyed.unwrap_or_else(|error| warn(&error));
        }
    }
}

impl Packed {
    /// All but the memory, and the bytes that go there.
    fn begin<E: Engine>(pack: Pack<E>, device: &Device, comm: Option<&Comm>) -> Result<(Self, Vec<u8>)> {
        let done = (E::KIND == Kind::AiCpuTs).then(|| device.notify()).transpose()?;
        let mut header = Vec::new();
        if let Some(done) = &done {
            header.extend(id_of(done)?.to_ne_bytes());
            header.extend(comm.map(Comm::name).transpose()?.unwrap_or_default().bytes());
            header.resize(8 + hccl_sys::COMM_NAME_MAX_LENGTH as usize, 0);
        }
        let patience = comm.and_then(|comm| comm.config.exec_timeout).unwrap_or(PATIENCE);
        let mut packed = Self {
            address: Raw(ptr::null_mut()),
            bytes: 0,
            claims: Claims::default(),
            watch: comm.map_or_else(|| Watch::new("the context", None), |comm| comm.watch.clone()),
            limit: Some(patience).filter(|patience| done.is_some() && !patience.is_zero()),
            done,
            _homes: pack.homes.clone(),
            device: device.clone(),
        };
        for home in &pack.homes {
            match home.exclusive() {
                Some(used) => packed.claim(&used)?,
                None if comm.is_some_and(|comm| Arc::ptr_eq(home, comm.home())) => {}
                None => {
                    return Err(invalid(
                        "a communicator's handles and memory go into that communicator's `engine_context`"
                            .into(),
                    ));
                }
            }
        }
        let done = packed.done.clone();
        pack.notifies.iter().chain(&done).try_for_each(|notify| packed.claim(&notify.share()))?;
        let bytes = pack.bytes(header);
        Ok((Self { bytes: bytes.len(), ..packed }, bytes))
    }

    fn claim(&mut self, used: &Use<'_>) -> Result<()> {
        self.claims.add(used, &self.device).map_err(|theirs| {
            invalid(format!("the context is for device {}, and the pack has a handle of another context, on device {theirs}", self.device.index()))
        })
    }
}

impl<E: InKernel> EngineContext<E> {
    /// Puts a pack of [stand-alone](crate::endpoint) handles into ordinary device memory.
    pub fn new(pack: Pack<E>, stream: &Stream) -> Result<Self> {
        let make = || {
            check_not_capturing("making a context")?;
            let (mut packed, bytes) = Packed::begin(pack, stream.device(), None)?;
            let mut memory = stream.upload(&bytes)?;
            packed.address = Raw(memory.as_raw().cast());
            // As a write, so that launches come one after another: they share the header's notify.
            packed.claim(&Use::write(&mut memory))?;
            Ok(Self { packed: Arc::new(packed), engine: PhantomData })
        };
        stream.device().with_current(make)
    }
}

impl<E: Engine> EngineContext<E> {
    /// The size of the struct in bytes. Nothing else compares the two sides, so let the launcher check it against `sizeof`.
    pub fn size_in_bytes(&self) -> usize {
        self.packed.bytes
    }

    /// Its address, which is valid while this lives: in device memory for a kernel's engine, else in host memory.
    pub fn as_raw(&self) -> *const c_void {
        self.packed.address.0
    }
}

impl Comm {
    /// The context that this communicator keeps under `tag` for an engine. If there is none, `pack` is called to make it.
    ///
    /// ```no_run
    /// use hccl::custom::{AiCpuTs, Pack};
    /// # let world = hccl::World::from_env()?;
    /// # let comm = hccl::Comm::new(&world, &world.device()?)?;
    ///
    /// // struct Pair { ascend_rs::AicpuHeader header; ThreadHandle thread; ChannelHandle channel; ascend_rs::Memory mine, theirs; };
    /// let context = comm.engine_context("pair", || {
    ///     let thread = &comm.threads::<AiCpuTs>(1, 0)?[0];
    ///     let channel = &comm.channels::<AiCpuTs>(&[comm.rank() ^ 1], 2)?[0];
    ///     Ok(Pack::new().thread(thread).channel(channel).staging(comm.staging::<u8>()?).remote(channel.staging::<u8>()?))
    /// })?;
    /// # Ok::<(), hccl::Error>(())
    /// ```
    #[doc(alias = "HcclEngineCtxCreate", alias = "HcclEngineCtxGet", alias = "HcclEngineCtxCopy")]
    pub fn engine_context<E: Engine>(
        &self,
        tag: &str,
        pack: impl FnOnce() -> Result<Pack<E>>,
    ) -> Result<EngineContext<E>> {
        let (name, key) = (vendor_tag(tag).map_err(|error| self.label(error))?, (E::KIND, tag.to_owned()));
        let known = self.cache("asking for a context")?.contexts.get(&key).cloned();
        let packed = match known {
            Some(packed) => packed,
            None => {
                let pack = pack()?;
                let made = self
                    .device()
                    .with_current(|| self.make_context(name, pack))
                    .map_err(|error| self.label(error))?;
                let made = Arc::new(made);
                self.cache("asking for a context")?
                    .contexts
                    .entry(key)
                    .or_insert_with(|| made.clone())
                    .clone()
            }
        };
        Ok(EngineContext { packed, engine: PhantomData })
    }

    /// Forgets the context under `tag`, and tells whether there was one. It is freed once its handles are dropped and its
    /// launches are done, or on CANN 8.5 with the device.
    #[doc(alias = "HcclEngineCtxDestroy")]
    pub fn remove_engine_context<E: Engine>(&self, tag: &str) -> Result<bool> {
        let removed = self.cache("removing a context")?.contexts.remove(&(E::KIND, tag.to_owned()));
        Ok(removed.is_some())
    }

    fn make_context<E: Engine>(&self, name: CString, pack: Pack<E>) -> Result<Packed> {
        // One that was removed may still be in use under the same tag.
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let tag = CString::new(format!("{}/{}", name.to_string_lossy(), SERIAL.fetch_add(1, Relaxed)))
            .unwrap_or(name);
        let (mut packed, bytes) = Packed::begin(pack, self.device(), Some(self))?;
        let (comm, engine, size) = (self.raw.0, E::KIND.code(), bytes.len() as u64);
        let (mut address, mut room) = (ptr::null_mut(), 0);
        // SAFETY: the handle is alive, and the pointers are valid.
        self.ask(|| unsafe { call!(HcclEngineCtxCreate(comm, tag.as_ptr(), engine, size, &mut address)) })?;
        if address.is_null() {
            return Err(did_nothing("context"));
        }
        let entry = Entry { comm: self.raw, tag: tag.clone(), kind: E::KIND, _kept: self.keep() };
        let home = Home::alone(self.device(), "the context", entry);
        // SAFETY: as above, and the copy, which not every chip bounds, fits the size that HCCL reports.
        self.ask(|| unsafe {
            call!(HcclEngineCtxGet(comm, tag.as_ptr(), engine, &mut address, &mut room))?;
            if room < size {
                return Err(did_nothing("context of the size that was asked for"));
            }
            call!(HcclEngineCtxCopy(comm, engine, tag.as_ptr(), bytes.as_ptr().cast(), size, 0))
        })?;
        packed.address = Raw(address);
        home.exclusive().map(|used| packed.claim(&used)).transpose()?;
        // SAFETY: each operator holds this lock while it is queued, unless it passes the gate.
        let whole = unsafe { Gated::new(&self.state.lock().tracked.share()) };
        packed.claim(&whole.exclusive()).map(|()| packed)
    }
}

impl Owner for Packed {
    unsafe fn launch<'a>(
        &'a self,
        name: &'static str,
        stream: &Stream,
        uses: Vec<Use<'a>>,
        queue: Queue<'_>,
    ) -> Result<()> {
        check_not_capturing("a launch with an engine context")?;
        if self.done.is_some() {
            // Or after a kernel that fails, the stream would wait for a notify that nothing sets.
            stop_on_failure(stream)?;
        }
        // SAFETY: the caller's conditions, and the claims cover the rest. The stream waits for the kernel's threads, and if
        // it cannot, nothing is freed.
        self.claims.with_uses(uses, |uses| unsafe {
            self.watch.queue_within(self.watch.limit_within(self.limit), stream, uses, name, |launch| {
                self.done.iter().for_each(|_| launch.spreads());
                queue(launch.raw)?;
                let Some(done) = &self.done else { return Ok(()) };
                let waited = sys::aclrtWaitAndResetNotify(done.as_raw(), launch.raw, 0);
                Error::check("aclrtWaitAndResetNotify", waited).inspect_err(|error| launch.give_up(error))
            })
        })
    }
}

// SAFETY: the owner's claims keep the memory.
unsafe impl<E: InKernel> Argument for &EngineContext<E> {
    const PARAMETER: Parameter = Parameter::Struct(None);

    fn lend(&self) -> Lent<'_> {
        Lent::new(self.packed.address.0, None, &*self.packed)
    }
}

impl<E> Clone for EngineContext<E> {
    fn clone(&self) -> Self {
        Self { packed: self.packed.clone(), engine: PhantomData }
    }
}

impl<E: Engine> fmt::Debug for EngineContext<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EngineContext<{:?}>", E::KIND)?;
        f.debug_struct("")
            .field("bytes", &self.size_in_bytes())
            .field("device", &self.packed.device.index())
            .finish()
    }
}
