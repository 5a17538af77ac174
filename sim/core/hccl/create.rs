//! The ways to make a communicator, and its end.

use super::buffer::Buffer;
use super::config::{BUFFER_SIZE, DETERMINISTIC, Fields, Settings};
use super::meeting::{self, RootInfo};
use super::roster::Member;
use super::{COMMS, Comm, INTERNAL, NOT_FOUND, PARA, PTR, UNAVAIL};
use super::{
    connect_timeout, current_context, find, is_950, named, offer, operators, pointer, rank_table, twins,
};
use crate::device::{self, Context};
use crate::lock;
use crate::report::misuse;
use crate::status::{self, Out, Status, failure};
use std::ffi::{CStr, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::{slice, thread};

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
        Ok(Self { name, device, context: context.handle, settings, source })
    }

    fn finish(self, member: Member, cards: Vec<u32>, super_pods: Vec<usize>) -> Status<usize> {
        let Self { name, device, context, settings, source } = self;
        let (buffer, segment) =
            (Buffer::take(device, member.size, &name, &settings)?.into(), member.segment()?);
        let (windows, splits, operators) = Default::default();
        let comm = Comm {
            name,
            device,
            context,
            settings,
            source,
            cards,
            super_pods,
            member,
            buffer,
            windows,
            splits,
            segment,
            operators,
        };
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

/// # Safety
///
/// The pointers must be as the interface takes them.
unsafe fn init_root(
    size: u32,
    info: Option<&RootInfo>,
    rank: u32,
    config: Option<*const u8>,
    place: Out<usize>,
) -> Status {
    current_context()?;
    require!(rank < size, PARA, "rank {rank} is not in [0, {size})");
    let (info, place) = (pointer(info)?, pointer(place)?);
    // SAFETY: the caller's condition.
    let config = config.map_or(Ok(Fields::NONE), |config| unsafe { Fields::at(config, PARA) })?;
    place.write(from_root(size, info, rank, &config, Source::RootInfo)?);
    Ok(())
}

/// It does not wait for the peers.
///
/// # Safety
///
/// The pointers must be as the interface takes them.
unsafe fn init_table(path: *const c_char, rank: u32, config: Option<*const u8>, place: Out<usize>) -> Status {
    let (context, place, has_config) = (current_context()?, pointer(place)?, config.is_some());
    require!(!path.is_null(), PTR, "the path is null");
    // SAFETY: the caller's condition.
    let (path, config) =
        unsafe { (CStr::from_ptr(path), config.map_or(Ok(Fields::NONE), |it| Fields::at(it, PTR))?) };
    require!(config.word(BUFFER_SIZE) != Some(0), PARA, "the buffer size is 0");
    let plan = Plan::new(&context, &config, "hccl_world_group".into(), Source::RankTable)?;
    let card = device::physical_id(context.device)?;
    let (rank, ranks, cards) =
        rank_table::read(OsStr::from_bytes(path.to_bytes()).as_ref(), rank, card, has_config)?;
    let member = Member::attach(offer::name((&plan.name, &ranks)), rank, ranks.len())?;
    place.write(plan.finish(member, cards, ranks.iter().map(|rank| rank.super_pod).collect())?);
    Ok(())
}

/// Runs `work` on a thread of its own, since setting a device changes the caller's current context.
fn aside<'s, T: Send + 's>(
    scope: &'s thread::Scope<'s, '_>,
    work: impl FnOnce() -> Status<T> + Send + 's,
) -> impl FnOnce() -> Status<T> + 's {
    let call = status::current_call();
    let thread = thread::Builder::new().spawn_scoped(scope, move || {
        status::enter(call);
        work()
    });
    || thread.map_err(super::internal)?.join().unwrap_or_else(|_| Err(failure(INTERNAL, "a thread panicked")))
}

fn init_all(devices: &[i32]) -> Status<Vec<usize>> {
    devices.iter().try_for_each(|device| device::physical_id(*device).map(drop))?;
    let mut info = [std::mem::MaybeUninit::uninit(); size_of::<RootInfo>()];
    device::set(devices[0])?;
    root_info(&mut info)?;
    let join = |(&device, rank)| {
        device::set(device)?;
        // 950 never gives its references back.
        let source = if is_950() { Source::RootInfo } else { Source::All };
        from_root(devices.len() as u32, &info, rank, &Fields::NONE, source)
            .inspect_err(|_| _ = device::reset(device, false))
    };
    let results: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> = devices.iter().zip(0..).map(|rank| aside(scope, move || join(rank))).collect();
        threads.into_iter().map(|finish| finish()).collect()
    });
    if results.iter().any(Result::is_err) {
        results.iter().flatten().for_each(|handle| _ = destroy(*handle));
    }
    // There it sets the first device once more, where the others reset it.
    if is_950() { device::set(devices[0]) } else { device::reset(devices[0], false) }?;
    results.into_iter().collect()
}

/// It does not wait for the peers.
fn split(handle: usize, ranks: &[u32], id: u64, rank: usize, config: &Fields) -> Status<usize> {
    let parent = find(handle)?;
    // What only 950 refuses is undefined on the others.
    let refuse = |code, text: String| if is_950() { failure(code, text) } else { misuse(code, text) };
    if let Some((index, _)) = twins(ranks) {
        return Err(refuse(PARA, format!("rank {} is listed twice", ranks[index])));
    }
    require!(config.word(BUFFER_SIZE) != Some(0), PARA, "the buffer size is 0");
    if let Source::Split(_) = parent.source {
        return Err(refuse(
            INTERNAL,
            format!("{:?} is a sub-communicator, which cannot be split", parent.name),
        ));
    }
    let (own, size) = (parent.member.rank as u32, parent.member.size);
    require!(ranks.iter().all(|rank| (*rank as usize) < size), PARA, "a listed rank is not in [0, {size})");
    if !ranks.contains(&own) {
        return Err(refuse(NOT_FOUND, format!("rank {own} is not in its own list")));
    } else if ranks[rank] != own {
        return Err(misuse(PARA, format!("rank {own} is not at index {rank} of its list")));
    }
    let context = current_context()?;
    if context.device != parent.device {
        return Err(misuse(PARA, format!("the parent is on device {}, which is not current", parent.device)));
    }
    let plan = Plan::new(&context, config, format!("{}_sub_{id}", parent.name), Source::Split(handle))?;
    // The n-th that a rank makes with a name and a list meets the n-th of each peer.
    let (kind, mut splits) = (offer::name((parent.member.key, &plan.name, ranks)), lock(&parent.splits));
    let made = splits.entry(kind).or_default();
    let member = Member::attach(offer::name((kind, *made)), rank, ranks.len())?;
    let (cards, pods) =
        ranks.iter().map(|&rank| (parent.cards[rank as usize], parent.super_pods[rank as usize])).unzip();
    plan.finish(member, cards, pods).inspect(|_| *made += 1)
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

    fn HcclCommInitRootInfo(size: u32, info: Option<&RootInfo>, rank: u32, place: Out<usize>) {
        // SAFETY: these are the interface's pointers.
        unsafe { init_root(size, info, rank, None, place) }
    }

    fn HcclCommInitRootInfoConfig(size: u32, info: Option<&RootInfo>, rank: u32, config: *const u8, place: Out<usize>) {
        // SAFETY: these are the interface's pointers.
        unsafe { init_root(size, info, rank, Some(config), place) }
    }

    fn HcclCommInitClusterInfo(path: *const c_char, rank: u32, place: Out<usize>) {
        // SAFETY: these are the interface's pointers.
        unsafe { init_table(path, rank, None, place) }
    }

    fn HcclCommInitClusterInfoConfig(path: *const c_char, rank: u32, config: *const u8, place: Out<usize>) {
        // SAFETY: these are the interface's pointers.
        unsafe { init_table(path, rank, Some(config), place) }
    }

    fn HcclCommInitAll(count: u32, devices: *const i32, places: *mut usize) {
        current_context()?;
        require!(count > 0, PARA, "there are no devices");
        require!(!devices.is_null() && !places.is_null(), PTR, "a pointer is null");
        // SAFETY: the interface takes an array of that many.
        let devices = unsafe { slice::from_raw_parts(devices, count as usize) };
        require!(twins(devices).is_none(), PARA, "a device is listed twice");
        let made = thread::scope(|scope| aside(scope, || init_all(devices))());
        for index in 0..devices.len() {
            // SAFETY: so is this one.
            unsafe { places.add(index).write(made.as_ref().map_or(0, |handles| handles[index])) };
        }
        made.map(drop).map_err(|error| failure(INTERNAL, error.text))
    }

    fn HcclCreateSubCommConfig(
        parent: Option<&usize>, count: u32, ranks: *const u32, id: u64, rank: u32, config: *mut u8, place: Out<usize>,
    ) {
        const NO_ID: u64 = u32::MAX as u64;
        current_context()?;
        let place = pointer(place)?;
        if ranks.is_null() && id == NO_ID {
            return Ok(());
        }
        require!(!ranks.is_null() && id != NO_ID, PARA, "a rank that is no member passes both no list and no id");
        require!(rank < count, PARA, "rank {rank} is not in [0, {count})");
        // SAFETY: the interface takes an array of that many, and a configuration.
        let (ranks, fields) = unsafe { (slice::from_raw_parts(ranks, count as usize), Fields::at(config, PTR)?) };
        place.write(split(*pointer(parent)?, ranks, id, rank as usize, &fields)?);
        // This chip's library changes the caller's configuration, so that it refuses the same one a second time.
        if is_950() {
            for (offset, value) in [(BUFFER_SIZE, fields.word(BUFFER_SIZE).unwrap_or(0)), (DETERMINISTIC, 1)] {
                // SAFETY: there the configuration is whole, and the interface does not take it as constant.
                unsafe { config.add(offset).cast::<u32>().write_unaligned(value) };
            }
        }
        Ok(())
    }

    fn HcclCommDestroy(handle: usize) {
        current_context()?;
        if handle == 0 { Ok(()) } else { destroy(handle) }
    }
}
