//! The options of a communicator.

mod layout;

pub(crate) use layout::Layout;

use crate::Result;
use crate::status::invalid;
use std::env;
use std::time::Duration;

const DEADLINE: &str = "ASCEND_HCCL_DEADLINE";
const CHECK: &str = "ASCEND_HCCL_CHECK";

/// The options of a communicator. One that is not set comes from its variable, or else is the default.
///
/// Making the communicator refuses a value that is out of range, and an option that the chip or the release lacks.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let config = hccl::Config::new().name("pipeline").buffer_size_mb(64).deadline(std::time::Duration::from_secs(60));
/// let world = hccl::World::from_env()?;
/// let comm = hccl::Comm::with_config(&world, &world.device()?, &config)?;
/// assert_eq!((comm.name()?.as_str(), comm.buffer_size_mb()?), ("pipeline", 64));
/// # Ok::<(), hccl::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
#[doc(alias = "HcclCommConfig")]
pub struct Config {
    pub(crate) deadline: Option<Duration>,
    pub(crate) check: Option<bool>,
    pub(crate) name: Option<String>,
    pub(crate) window_space_gb: Option<u32>,
    pub(crate) buffer_size_mb: Option<u32>,
    pub(crate) determinism: Option<Determinism>,
    pub(crate) expansion: Option<Expansion>,
    pub(crate) note: Option<String>,
    pub(crate) rdma_traffic_class: Option<u8>,
    pub(crate) rdma_service_level: Option<u8>,
    pub(crate) qos: Option<u8>,
    pub(crate) exec_timeout: Option<Duration>,
    pub(crate) algorithm: Option<String>,
    pub(crate) retry: Option<String>,
    pub(crate) retry_params: Option<String>,
    pub(crate) load_balancing: Option<(u64, u32)>,
    pub(crate) channel_depth: Option<u32>,
    pub(crate) shared_buffer: Option<String>,
    pub(crate) graph_zero_copy: bool,
}

/// Whether reductions of floats give the same bits on every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Determinism {
    /// HCCL may add in any order, which is fastest.
    Off,
    /// The same inputs give the same result.
    Repeatable,
    /// Every element is also added in the same order.
    Strict,
}

/// Where an operator is broken down into tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Expansion {
    /// On the host. Only the Atlas A2 has it, as its default.
    Host,
    /// On the device's AI CPU, the default of the other chips.
    AiCpu,
    /// On the vector cores, where the size allows. Two communicators that run at once cannot both use them.
    Vector,
    /// On the vector cores, or else the operator fails.
    VectorOnly,
    /// On an Ascend 950's collective unit, through its memory slices.
    CcuMemory,
    /// Scheduled by an Ascend 950's collective unit.
    CcuScheduled,
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $ty:ty;)*) => {$(
        $(#[$doc])*
        pub fn $name(self, $name: $ty) -> Self {
            Self { $name: Some($name.into()), ..self }
        }
    )*};
}

impl Config {
    /// With nothing set.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// How long a rank waits for the others, in set-up and in each operator. The default is
        /// `$ASCEND_HCCL_DEADLINE` seconds, or else none, and then HCCL's own limits apply.
        ///
        /// An operator's time starts when its stream reaches it, and a graph's replay counts as one operator. When it
        /// is up, the stream is [aborted](acl::Stream::abort), and whoever waits for it gets [`ErrorKind::Timeout`](crate::ErrorKind::Timeout). The
        /// communicator is poisoned, every drop returns, and the device stays open until the process ends.
        ///
        /// It costs two events an operator, and a thread for the first call with each length.
        deadline: Duration;
        /// Makes the ranks compare operator, type, count, operation and root before each call. If they differ, the
        /// call fails with [`ErrorKind::Communication`](crate::ErrorKind::Communication) and names them. The default is `$ASCEND_HCCL_CHECK`, or else off.
        ///
        /// It must be on for all ranks or none. Each call then waits for the peers' and for the one before it, so it is
        /// for finding bugs.
        check: bool;
        /// A name that no other live communicator of the device has, of at most 127 bytes.
        name: impl Into<String>;
        /// The buffer that messages go through in pieces, in MiB (`HCCL_BUFFSIZE`, 200). HCCL allocates twice this.
        buffer_size_mb: u32;
        /// `HCCL_DETERMINISTIC`, off. An Ascend 950 is always repeatable. Only an Atlas A2 takes `Strict` here.
        determinism: Determinism;
        /// `HCCL_OP_EXPANSION_MODE`.
        expansion: Expansion;
        /// Your own words for HCCL's logs, of at most 127 bytes.
        #[doc(alias = "hcclUdi")]
        note: impl Into<String>;
        /// A multiple of 4 (`HCCL_RDMA_TC`, 132).
        rdma_traffic_class: u8;
        /// From 0 to 7 (`HCCL_RDMA_SL`, 4).
        rdma_service_level: u8;
        /// The priority within a super-node, from 0 to 7. It needs CANN 9.0.
        qos: u8;
        /// HCCL's own limit for a wait on the device (`HCCL_EXEC_TIMEOUT`, 1,836 s), rounded up to seconds. Zero is
        /// none. An Ascend 950 lacks it; a [`deadline`](Self::deadline) works everywhere.
        exec_timeout: Duration;
        /// As in `HCCL_ALGO`, such as `level0:NA;level1:ring`.
        algorithm: impl Into<String>;
        /// Where an Atlas A3 runs an operator again after a link error, as in `HCCL_OP_RETRY_ENABLE`: `L1:1,L2:0`.
        retry: impl Into<String>;
        /// How it does, as in `HCCL_OP_RETRY_PARAMS`: `MaxCnt:3,HoldTime:5000,IntervalTime:1000`.
        retry_params: impl Into<String>;
        /// The addresses that an Atlas A3 reserves for each rank's [windows](crate::Comm::window), in GiB (16). It needs
        /// CANN 9.0.
        window_space_gb: u32;
        /// The depth of a channel's queue on an Ascend 950's vector cores. It needs CANN 9.2.
        channel_depth: u32;
    }

    /// Tells the network's load balancer the job, and this process's rank in all of it. An Ascend 950 lacks it.
    #[doc(alias = "nslb", alias = "hcclJobID", alias = "hcclWorldRankID")]
    pub fn load_balancing(self, job: u64, world_rank: u32) -> Self {
        Self { load_balancing: Some((job, world_rank)), ..self }
    }

    /// Makes the communicators of a device that give the same name share one buffer. It needs CANN 9.0, and an Ascend
    /// 950 lacks it.
    ///
    /// # Safety
    ///
    /// All their operators, and those of the communicators split from them, go on one stream. The checking mode is off.
    #[doc(alias = "hcclBufferName")]
    pub unsafe fn shared_buffer(self, name: impl Into<String>) -> Self {
        Self { shared_buffer: Some(name.into()), ..self }
    }

    /// Lets peers address the buffers of captured reductions directly. An Ascend 950 lacks it.
    ///
    /// # Safety
    ///
    /// In each captured reduction all ranks pass the same length. HCCL may overwrite its input, so nothing else reads
    /// that until it has been written again.
    #[doc(alias = "aclGraphZeroCopyEnable")]
    pub unsafe fn graph_zero_copy(self) -> Self {
        Self { graph_zero_copy: true, ..self }
    }

    /// With what this crate's own variables say.
    pub(crate) fn resolved(&self) -> Result<Self> {
        let seconds = |text: &str| match text.parse::<f64>().ok()? {
            0.0 => Some(None),
            seconds => Duration::try_from_secs_f64(seconds)
                .ok()
                .map(|limit| Some(limit.max(Duration::from_nanos(1)))),
        };
        let switch = |text: &str| match text.to_ascii_lowercase().as_str() {
            "1" | "true" | "on" | "yes" => Some(true),
            "0" | "false" | "off" | "no" => Some(false),
            _ => None,
        };
        let deadline = match self.deadline {
            Some(Duration::ZERO) => {
                return Err(invalid("the deadline is zero; leave it unset for none".into()));
            }
            Some(limit) => Some(limit),
            None => variable(DEADLINE, "a number of seconds, or 0 for none", seconds)?.flatten(),
        };
        let check = self.check.map_or_else(|| variable(CHECK, "1 or 0", switch), |check| Ok(Some(check)))?;
        if check == Some(true) && self.shared_buffer.is_some() {
            return Err(invalid(
                "the checking mode has a stream of its own, so it cannot use a shared buffer".into(),
            ));
        }
        Ok(Self { deadline, check, ..self.clone() })
    }

    pub(crate) fn buffer_size_in_effect(&self) -> u32 {
        let size = self.buffer_size_mb.or_else(|| env::var("HCCL_BUFFSIZE").ok()?.parse().ok());
        size.unwrap_or(hccl_sys::HCCL_COMM_DEFAULT_BUFFSIZE)
    }

    /// What all ranks must agree on, of a resolved one. It is never all zeros.
    pub(crate) fn summary(&self) -> [u64; 3] {
        let rest = format!(
            "{:?}",
            (&self.name, self.determinism, self.expansion, &self.algorithm, self.window_space_gb)
        );
        [
            1 + u64::from(self.check == Some(true)),
            self.buffer_size_in_effect().into(),
            acl::__private::digest(&rest),
        ]
    }
}

/// `None` if it is unset or empty.
fn variable<T>(name: &str, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
    let text = env::var_os(name).unwrap_or_default();
    let text = text.to_string_lossy();
    let refuse =
        || invalid(format!("{name} is {:?}; expected {expected}", String::from_iter(text.chars().take(40))));
    Some(text.trim()).filter(|text| !text.is_empty()).map(|text| parse(text).ok_or_else(refuse)).transpose()
}

/// Takes each rank with its [`Config::summary`], and gives the same error on all of them.
pub(crate) fn check_alike(mut summaries: impl Iterator<Item = (usize, [u64; 3])>) -> Result<()> {
    let Some((a, first)) = summaries.next() else { return Ok(()) };
    let Some((b, other)) = summaries.find(|(_, other)| *other != first) else { return Ok(()) };
    let difference = match (first, other) {
        ([x, ..], [y, ..]) if x != y => format!("only one has the checking mode ({CHECK}) on"),
        ([_, x, _], [_, y, _]) if x != y => format!("their buffer sizes (HCCL_BUFFSIZE) are {x} and {y} MiB"),
        _ => "the name, determinism, expansion, algorithm or window space is not the same".into(),
    };
    Err(invalid(format!("ranks {a} and {b} configure the communicator differently: {difference}")))
}
