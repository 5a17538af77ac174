//! The ways to make a communicator, and its end.

mod all;
mod split;

use super::buffer::Buffer;
use super::config::{BUFFER_SIZE, Fields, Settings};
use super::meeting::{self, RootInfo};
use super::resources;
use super::roster::Member;
use super::topology::Graph;
use super::{COMMS, Comm, INTERNAL, PARA, PTR, UNAVAIL};
use super::{connect_timeout, current_context, find, is_950, named, operators, pointer, rank_table};
use crate::device::{self, Context};
use crate::lock;
use crate::offer;
use crate::report::misuse;
use crate::status::{Status, failure};
use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;

/// How a communicator was made.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    RootInfo,
    RankTable,
    /// By `HcclCommInitAll`, with a reference to its device.
    All,
    /// From this parent.
    Split(usize),
}

/// A communicator that has yet to find its peers.
struct Plan {
    name: String,
    device: i32,
    context: usize,
    settings: Settings,
    source: Source,
    graph: Graph,
}

impl Plan {
    fn new(context: &Context, config: &Fields, default_name: String, source: Source) -> Status<Self> {
        let (settings, device) = (config.settings()?, context.device);
        let name = if settings.name.is_empty() { default_name } else { settings.name.clone() };
        let has_table =
            !COMMS.filter(|comm| comm.device == device && comm.source == Source::RankTable).is_empty();
        let is_second = source == Source::RankTable && has_table && !is_950();
        require!(!is_second, UNAVAIL, "this device has a communicator from a rank table already");
        require!(
            named(device, &name).is_none(),
            PARA,
            "a communicator named {name:?} is live on this device"
        );
        Ok(Self { name, device, context: context.handle, settings, source, graph: Graph::default() })
    }

    fn finish(self, member: Member, cards: Vec<u32>, super_pods: Vec<usize>) -> Status<usize> {
        let Self { name, device, context, settings, source, graph } = self;
        let (buffer, segment) =
            (Buffer::take(device, member.size, &name, &settings)?.into(), member.segment()?);
        let (windows, splits, operators) = Default::default();
        let resources = resources::State::new(&name, device, &settings);
        let comm = Comm {
            name,
            device,
            context,
            settings,
            source,
            cards,
            super_pods,
            graph,
            member,
            buffer,
            windows,
            splits,
            segment,
            operators,
            resources,
        };
        crate::stall::join_job(comm.member.key, device, comm.member.rank);
        comm.member.compare(&comm);
        Ok(COMMS.insert(|_| comm))
    }
}

fn root_info(info: &mut RootInfo) -> Status {
    let card = device::physical_id(current_context()?.device)?;
    // The variables are read here too.
    Fields::NONE.settings()?;
    meeting::open(info, card, connect_timeout()?)
}

fn from_root(size: u32, info: &RootInfo, rank: u32, config: &Fields, source: Source) -> Status<usize> {
    let (context, (key, identifier)) = (current_context()?, meeting::read(info)?);
    let plan = Plan::new(&context, config, identifier, source)?;
    let (member, cards) =
        meeting::join(key, rank, size, device::physical_id(context.device)?, connect_timeout()?)?;
    plan.finish(member, cards, vec![0; size as usize])
}

/// Runs `call` now, or at the end of the thread's group. There the vendor sets the device, and never resets it.
fn now_or_at_group_end(call: impl FnOnce() -> Status + Send + 'static) -> Status {
    let (device, is_later) = (current_context()?.device, operators::group::is_open());
    operators::group::defer(move || {
        if is_later {
            device::set(device).map_err(|error| failure(INTERNAL, error.text))?;
        }
        call()
    })
}

/// # Safety
///
/// The addresses must be the interface's pointers, and stay valid until the thread's group ends.
unsafe fn init_root(size: u32, info: usize, rank: u32, config: Option<usize>, place: usize) -> Status {
    now_or_at_group_end(move || {
        require!(rank < size, PARA, "rank {rank} is not in [0, {size})");
        require!(info != 0 && place != 0, PTR, "a pointer is null");
        // SAFETY: the caller's condition.
        unsafe {
            let config = config.map_or(Ok(Fields::NONE), |config| Fields::at(config as _, PARA))?;
            let handle = from_root(size, &*(info as *const RootInfo), rank, &config, Source::RootInfo)?;
            (place as *mut usize).write(handle);
        }
        Ok(())
    })
}

/// It does not wait for the peers.
fn from_table(path: &CStr, rank: u32, config: Option<Fields>) -> Status<usize> {
    let (context, has_config, config) =
        (current_context()?, config.is_some(), config.unwrap_or(Fields::NONE));
    require!(config.word(BUFFER_SIZE) != Some(0), PARA, "the buffer size is 0");
    let plan = Plan::new(&context, &config, "hccl_world_group".into(), Source::RankTable)?;
    let (path, card) = (OsStr::from_bytes(path.to_bytes()), device::physical_id(context.device)?);
    let (rank, ranks, cards) = rank_table::read(path.as_ref(), rank, card, has_config)?;
    let member = Member::attach(offer::name((&plan.name, &ranks)), rank, ranks.len())?;
    let graph = Graph::of_table(ranks.iter().map(|rank| rank.listed.clone()));
    Plan { graph, ..plan }.finish(member, cards, ranks.iter().map(|rank| rank.super_pod).collect())
}

/// # Safety
///
/// As for [`init_root`].
unsafe fn init_table(path: usize, rank: u32, config: Option<usize>, place: usize) -> Status {
    now_or_at_group_end(move || {
        require!(path != 0 && place != 0, PTR, "a pointer is null");
        // SAFETY: the caller's condition.
        unsafe {
            let config = config.map(|config| Fields::at(config as _, PTR)).transpose()?;
            (place as *mut usize).write(from_table(CStr::from_ptr(path as _), rank, config)?);
        }
        Ok(())
    })
}

fn destroy(handle: usize) -> Status {
    let comm = find(handle)?;
    operators::end(&comm)?;
    if let Some(child) = COMMS.filter(|child| child.source == Source::Split(handle)).first() {
        misuse(
            PARA,
            format!("communicator {:?} is destroyed before its sub-communicator {:?}", comm.name, child.name),
        );
    }
    COMMS.remove(handle);
    comm.resources.end();
    // A graph or a stuck task may hold the rest for longer.
    comm.windows.clear();
    comm.member.leave();
    drop(lock(&comm.buffer).take());
    if comm.source == Source::All {
        device::reset(comm.device, false).map_err(|error| failure(INTERNAL, error.text))?;
    }
    Ok(())
}

api! {
    fn HcclGetRootInfo(info: Option<&mut RootInfo>) {
        current_context()?;
        root_info(pointer(info)?)
    }

    fn HcclCommInitRootInfo(size: u32, info: usize, rank: u32, place: usize) {
        // SAFETY: these are the interface's pointers.
        unsafe { init_root(size, info, rank, None, place) }
    }

    fn HcclCommInitRootInfoConfig(size: u32, info: usize, rank: u32, config: usize, place: usize) {
        // SAFETY: these are the interface's pointers.
        unsafe { init_root(size, info, rank, Some(config), place) }
    }

    fn HcclCommInitClusterInfo(path: usize, rank: u32, place: usize) {
        // SAFETY: these are the interface's pointers.
        unsafe { init_table(path, rank, None, place) }
    }

    fn HcclCommInitClusterInfoConfig(path: usize, rank: u32, config: usize, place: usize) {
        // SAFETY: these are the interface's pointers.
        unsafe { init_table(path, rank, Some(config), place) }
    }

    fn HcclCommDestroy(handle: usize) {
        now_or_at_group_end(move || if handle == 0 { Ok(()) } else { destroy(handle) })
    }
}
