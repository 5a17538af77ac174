//! The ways to make a communicator.

use crate::call::Raw;
use crate::comm::Made;
use crate::config::Layout;
use crate::name::Name;
use crate::status::invalid;
use crate::turn::Turns;
use crate::{Comm, Config, Error, ErrorKind, RankTable, Result, RootInfo, World};
use acl::__private::check_not_capturing;
use acl::__private::lock;
use acl::Device;
use hccl_sys::HcclComm;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::{panic, ptr, thread};

const MOST_RANKS: usize = 65536;

/// A configuration that this device and release can take.
pub struct Prepared {
    config: Config,
    layout: Layout,
    name: Option<Name>,
}

impl Prepared {
    pub fn new(config: &Config, device: &Device) -> Result<Self> {
        device.with_current(|| {
            check_not_capturing("making a communicator")?;
            let config = config.resolved()?;
            let layout = Layout::of(&config, device.chip())?;
            let name = config.name.as_ref().map(|name| Name::take(name, device)).transpose()?;
            Ok(Self { config, layout, name })
        })
    }

    /// What a rank tells the others of its configuration: zeros if it cannot make a communicator.
    pub fn summary(prepared: &Result<Self>) -> [u64; 3] {
        prepared.as_ref().map_or([0; 3], |prepared| prepared.config.summary())
    }

    /// Runs the vendor's call in the device's turn, and within the deadline.
    pub fn make(
        self,
        device: &Device,
        made: impl FnOnce(Raw) -> Made,
        init: impl FnOnce(&mut Layout, &mut HcclComm) -> Result<()> + Send + 'static,
    ) -> Result<Comm> {
        let (Self { config, mut layout, name }, turns) = (self, Turns::of(device));
        let mut turn = turns.take()?;
        // A call that is left running keeps the name.
        let calls = move || {
            let mut raw = ptr::null_mut();
            init(&mut layout, &mut raw)?;
            let missing = || Error::new(ErrorKind::Other, "HCCL reported success, and gave no communicator");
            (!raw.is_null()).then_some((Raw(raw), name)).ok_or_else(missing)
        };
        let (raw, name) =
            turn.block(device, "making the communicator", config.deadline, || Ok(true), calls)?;
        drop(turn);
        Comm::around(made(raw), device, config, name)
    }

    fn join(self, info: RootInfo, rank: usize, size: usize, device: &Device) -> Result<Comm> {
        info.spend(rank)?;
        // SAFETY: the pointers are valid, and the strings in the info end within their fields.
        let init = move |layout: &mut Layout, raw: &mut HcclComm| unsafe {
            call!(HcclCommInitRootInfoConfig(size as u32, info.as_raw(), rank as u32, layout.as_raw(), raw))
        };
        self.make(device, |raw| Made { raw, rank, size, is_owned: true, family: None }, init)
    }
}

/// Names the rank in an error, or in the later errors of the device.
fn labelled(made: Result<Comm>, rank: usize, device: &Device) -> Result<Comm> {
    made.inspect(|_| device.label_with_rank(rank)).map_err(|error| error.at(Some(rank), Some(device.index())))
}

/// # Making one
///
/// Each may wait for all the ranks, and each rank needs a device of its own.
impl Comm {
    /// Connects all ranks of `world`. If a rank table defines the job, it is [`from_rank_table`](Self::from_rank_table).
    /// Otherwise it first checks that their cards differ and their configurations agree.
    pub fn new(world: &World, device: &Device) -> Result<Self> {
        Self::with_config(world, device, &Config::new())
    }

    /// Like [`new`](Self::new). All ranks pass the same `config`.
    pub fn with_config(world: &World, device: &Device, config: &Config) -> Result<Self> {
        if let Some(table) = world.rank_table() {
            return Self::from_rank_table(table, world.rank(), device, config);
        }
        let made = check_not_capturing("making a communicator").and_then(|()| {
            let limit = config.resolved().ok().and_then(|config| config.deadline);
            let world = limit.map_or_else(|| world.clone(), |limit| world.with_timeout(limit));
            let (prepared, info) = crate::meeting::meet(&world, device, Prepared::new(config, device))?;
            prepared.join(info, world.rank(), world.size(), device)
        });
        labelled(made, world.rank(), device)
    }

    /// Joins as `rank` of `size` ranks that have all been given the same `info`. [`RootInfo`] has an example.
    #[doc(alias = "HcclCommInitRootInfo", alias = "HcclCommInitRootInfoConfig")]
    pub fn from_root_info(
        info: RootInfo,
        rank: usize,
        size: usize,
        device: &Device,
        config: &Config,
    ) -> Result<Self> {
        if rank >= size || size > MOST_RANKS {
            return Err(invalid(format!(
                "there is no rank {rank} of {size}: it is below the size, which is 1 to {MOST_RANKS}"
            )));
        }
        labelled(
            Prepared::new(config, device).and_then(|prepared| prepared.join(info, rank, size, device)),
            rank,
            device,
        )
    }

    /// Joins as `rank` of a table. `device` is the card that the table gives that rank.
    ///
    /// A device has one such communicator at a time; [`split`](Self::split) it for more.
    ///
    /// ```no_run
    /// let (table, rank) = (hccl::RankTable::open("hccl.json")?, 3);
    /// let card = table.rank(rank).expect("the table has that rank").physical_id();
    /// let device = acl::Device::new(card.to_logical()?)?;
    /// let comm = hccl::Comm::from_rank_table(&table, rank, &device, &hccl::Config::new())?;
    /// # Ok::<(), hccl::Error>(())
    /// ```
    #[doc(alias = "HcclCommInitClusterInfo", alias = "HcclCommInitClusterInfoConfig")]
    pub fn from_rank_table(table: &RankTable, rank: usize, device: &Device, config: &Config) -> Result<Self> {
        let join = || {
            let (size, card) = (table.size(), device.physical_id()?);
            let member = table
                .rank(rank)
                .ok_or_else(|| invalid(format!("the table has {size} ranks, and no rank {rank}")))?;
            if member.physical_id() != card {
                return Err(invalid(format!(
                    "the table puts rank {rank} on card {}, and this device is card {card}. A table's device_id is the \
                     physical one, which `PhysicalId::to_logical` translates",
                    member.physical_id()
                )));
            }
            let file = table.for_hccl(device.chip(), rank)?;
            // SAFETY: the pointers are valid.
            let init = move |layout: &mut Layout, raw: &mut HcclComm| unsafe {
                call!(HcclCommInitClusterInfoConfig(file.path().as_ptr(), rank as u32, layout.as_raw(), raw))
            };
            let made = |raw| Made { raw, rank, size, is_owned: true, family: None };
            Prepared::new(config, device)?.make(device, made, init)
        };
        labelled(join(), rank, device)
    }

    /// Makes one rank for each of this process's `devices`, in their order.
    ///
    /// Give each to a thread of its own: a first operator waits for the others on the host, and holds its device
    /// meanwhile. So two jobs on the same devices, such as two tests, must not run at once.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// let devices = [acl::Device::new(0)?, acl::Device::new(1)?];
    /// let ranks = hccl::Comm::for_devices(&devices, &hccl::Config::new())?.into_iter().map(|comm| {
    ///     std::thread::spawn(move || {
    ///         let stream = comm.device().stream()?;
    ///         let mut x = stream.upload(&[10 + comm.rank() as i32])?;
    ///         comm.all_reduce_in_place(&mut x, hccl::Op::Sum, &stream)?;
    ///         stream.download(&x)
    ///     })
    /// });
    /// for thread in ranks.collect::<Vec<_>>() {
    ///     assert_eq!(thread.join().unwrap()?, [21]);
    /// }
    /// # Ok::<(), hccl::Error>(())
    /// ```
    // `HcclCommInitAll` does the same inside, but takes no configuration, and has each destroy reset its device.
    #[doc(alias = "HcclCommInitAll", alias = "from_devices")]
    pub fn for_devices(devices: &[Device], config: &Config) -> Result<Vec<Self>> {
        // Each rank keeps its device's turn until all have come, so two calls could each hold what the other lacks.
        static ALONE: Mutex<()> = Mutex::new(());
        let first =
            devices.first().ok_or_else(|| invalid("a communicator needs at least one device".into()))?;
        let mut seats = BTreeMap::new();
        for (rank, index) in devices.iter().map(Device::index).enumerate() {
            if let Some(other) = seats.insert(index, rank) {
                return Err(invalid(format!(
                    "ranks {other} and {rank} both use device {index}; each needs its own"
                )));
            }
        }
        let _alone = lock(&ALONE);
        let prepared =
            devices.iter().map(|device| Prepared::new(config, device)).collect::<Result<Vec<_>>>()?;
        let (info, size) = (&RootInfo::new(first)?, devices.len());
        thread::scope(|scope| {
            let start = |(rank, (prepared, device)): (usize, (Prepared, _))| {
                let join = move || labelled(prepared.join(info.clone(), rank, size, device), rank, device);
                let failed = |error| {
                    Error::new(ErrorKind::Other, format!("cannot start a thread for rank {rank}: {error}"))
                };
                thread::Builder::new().spawn_scoped(scope, join).map_err(failed)
            };
            let threads = Vec::from_iter(prepared.into_iter().zip(devices).enumerate().map(start));
            let ended = threads
                .into_iter()
                .map(|thread| thread?.join().unwrap_or_else(|why| panic::resume_unwind(why)));
            let mut made = Vec::from_iter(ended);
            // The ranks that timed out only waited for the one that failed.
            made.sort_by_key(|made| made.as_ref().is_err_and(|error| error.kind() == ErrorKind::Timeout));
            made.into_iter().collect()
        })
    }
}
