//! The options of a start.

use crate::status::invalid;
use crate::{Error, LogLevel, Result, Shmem, World, start};
use acl::Device;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// What moves data between PEs. MTE is always on, and the library can open one other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// A core copies through its own buffer. It reaches the PEs whose memory is mapped: on an A2, those of one server.
    #[default]
    Mte,
    /// A DMA engine copies while the core goes on. It reaches the same PEs, and needs an A2 or A3 with CANN 9.0.
    Sdma,
    /// The cards' network, for PEs whose memory is not mapped. SHMEM must have been built with it.
    Roce,
    /// The Ascend 950's DMA engine, from CANN 9.1 and SHMEM 1.5.1.
    Udma,
}

impl Engine {
    pub(crate) fn bit(self) -> shmem_sys::data_op_engine_type_t {
        match self {
            Self::Mte => shmem_sys::ACLSHMEM_DATA_OP_MTE,
            Self::Sdma => shmem_sys::ACLSHMEM_DATA_OP_SDMA,
            Self::Roce => shmem_sys::ACLSHMEM_DATA_OP_ROCE,
            Self::Udma => shmem_sys::ACLSHMEM_DATA_OP_UDMA,
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mte => "MTE",
            Self::Sdma => "SDMA",
            Self::Roce => "RoCE",
            Self::Udma => "UDMA",
        })
    }
}

/// Its name in any letter case, as for a command line.
impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [Self::Mte, Self::Sdma, Self::Roce, Self::Udma];
        let found = all.into_iter().find(|engine| engine.to_string().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| invalid(format!("there is no engine {name:?}: write mte, sdma, roce or udma")))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Meeting {
    UniqueId,
    Address(String),
    Mpi,
}

/// The options of a [`Shmem`], from [`Shmem::builder`]. A bad one is an error of [`start`](Self::start), on every PE.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// use std::time::Duration;
///
/// let world = shmem::World::from_env()?;
/// let shmem = shmem::Shmem::builder()
///     .heap_size(3 << 20)
///     .deadline(Duration::from_secs(60))
///     .start(&world, &world.device()?)?;
/// assert_eq!(shmem.heap_size(), 4 << 20);
/// shmem.finalize()?;
/// # Ok::<(), shmem::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    pub(crate) heap_size: usize,
    pub(crate) engine: Engine,
    pub(crate) meeting: Meeting,
    pub(crate) timeout: Duration,
    pub(crate) deadline: Option<Duration>,
    pub(crate) tls: bool,
    pub(crate) tls_info: String,
    pub(crate) log_level: LogLevel,
    pub(crate) log_to_tracing: bool,
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            heap_size: 256 << 20,
            engine: Engine::Mte,
            meeting: Meeting::UniqueId,
            timeout: Duration::from_secs(120),
            deadline: None,
            tls: true,
            tls_info: String::new(),
            log_level: LogLevel::Error,
            log_to_tracing: false,
        }
    }
}

impl Builder {
    /// How many bytes of symmetric buffers each PE can have: 256 MiB unless set, and at most 40 GiB. It is rounded up to
    /// 2 MiB, and all taken from the device at the start, with 6 MiB more for the library. Each buffer takes a multiple of
    /// 512 bytes.
    #[doc(alias = "local_mem_size")]
    pub fn heap_size(self, bytes: usize) -> Self {
        Self { heap_size: bytes, ..self }
    }

    /// The engine to open beside MTE. The library opens none for a single PE, which [`Shmem::require`] tells.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Lets the PEs meet at PE 0's `host:port` or `[v6]:port`, with a port from 1025.
    ///
    /// Without this or [`mpi`](Self::mpi), PE 0 makes a unique id and the `World` hands it round. `SHMEM_UID_SESSION_ID` or
    /// `SHMEM_UID_SOCK_IFNAME` then chooses the address. With neither, the PEs of a single host that has no network meet on its
    /// loopback.
    #[doc(alias = "ip_port")]
    pub fn address(self, address: impl Into<String>) -> Self {
        Self { meeting: Meeting::Address(address.into()), ..self }
    }

    /// Lets the PEs meet over `MPI_COMM_WORLD`, whose ranks must be the `World`'s. SHMEM must have been built with MPI.
    ///
    /// If MPI is not running, SHMEM starts it, and [`Shmem::finalize`] ends it. So a process can start in this way once, and
    /// must make its allocations, frees and finalize on the thread that started.
    pub fn mpi(self) -> Self {
        Self { meeting: Meeting::Mpi, ..self }
    }

    /// How long a call that blocks the host waits for the other PEs: a start, an allocation, a free, a split or the
    /// finalize. It is 120 s unless set. After it has passed the `World` is unusable.
    pub fn timeout(self, limit: Duration) -> Self {
        Self { timeout: limit, ..self }
    }

    /// How long a queued wait, barrier or kernel may take once its stream has reached it. The vendor's have no limit.
    ///
    /// When it passes, the stream is aborted with [`ErrorKind::Timeout`](crate::ErrorKind::Timeout), and SHMEM is unusable
    /// in this process. It costs two events for each such call.
    pub fn deadline(self, limit: Duration) -> Self {
        Self { deadline: Some(limit), ..self }
    }

    /// The vendor's TLS switch for the connections on which the PEs meet. It is on unless set.
    ///
    /// **Do not count on encryption.** The switch is passed on, but the source of every release so far turns TLS off again
    /// before it connects. Data between devices is never encrypted.
    pub fn tls(self, is_on: bool) -> Self {
        Self { tls: is_on, ..self }
    }

    /// Where the certificates are, as the vendor's `tlsCaPath:…;tlsCert:…;` with `tlsCrlPath`, `tlsCaFile`, `tlsCrlFile` and
    /// `packagePath`. The doubt about [`tls`](Self::tls) holds.
    pub fn tls_info(self, info: impl Into<String>) -> Self {
        Self { tls_info: info.into(), ..self }
    }

    /// What the vendor logs. `SHMEM_LOG_LEVEL` overrides it, and only that makes the vendor's own files cover the start.
    pub fn log_level(self, level: LogLevel) -> Self {
        Self { log_level: level, ..self }
    }

    /// Makes the vendor's log `tracing` events with the target `shmem`, in place of files under `$HOME/shmem/log`. That holds
    /// for the rest of the process.
    pub fn log_to_tracing(self, is_on: bool) -> Self {
        Self { log_to_tracing: is_on, ..self }
    }

    /// Starts SHMEM, as [`Shmem::new`] does.
    #[doc(alias = "aclshmemx_init_attr")]
    pub fn start(&self, world: &World, device: &Device) -> Result<Shmem> {
        start::start(self, world, device).map_err(|error| error.at(Some(world.rank()), Some(device.index())))
    }
}
