//! HCCL communicators. Ranks may be threads or processes: both meet on a socket and then share memory.

mod config;
mod meeting;
mod operators;
mod segment;
mod windows;

use crate::device;
use crate::handles::Table;
use crate::report::misuse;
use crate::status::{Out, Status, failure};
use meeting::RootInfo;
use segment::Segment;
use std::ffi::c_char;
use std::sync::Arc;
use std::time::Duration;

const PARA: i32 = 1;
const PTR: i32 = 2;
const INTERNAL: i32 = 4;
const NOT_SUPPORT: i32 = 5;
const TIMEOUT: i32 = 9;
const RUNTIME: i32 = 15;
const AGAIN: i32 = 20;

struct Comm {
    name: String,
    device: i32,
    context: usize,
    settings: config::Settings,
    /// Each rank's physical card.
    cards: Vec<u32>,
    windows: windows::Windows,
    segment: Segment,
    operators: operators::State,
}

static COMMS: Table<Comm> = Table::new("communicator");

fn comm(handle: usize) -> Status<Arc<Comm>> {
    require!(handle != 0, PTR, "the communicator is null");
    COMMS.find(handle).ok_or_else(|| misuse(PARA, format!("communicator {handle:#x} does not exist")))
}

fn current_context() -> Status<Arc<device::Context>> {
    device::current().map_err(|error| failure(RUNTIME, error.text))
}

fn pointer<T>(pointer: Option<T>) -> Status<T> {
    pointer.ok_or_else(|| failure(PTR, "a pointer is null"))
}

fn seconds(variable: &str, default: u64, allowed: std::ops::RangeInclusive<u64>) -> Status<Duration> {
    let value = std::env::var(variable).map_or(Some(default), |value| value.parse().ok());
    let value = value.filter(|value| allowed.contains(value));
    value.map(Duration::from_secs).ok_or_else(|| failure(PARA, format!("{variable} is not in {allowed:?}")))
}

fn connect_timeout() -> Status<Duration> {
    seconds("HCCL_CONNECT_TIMEOUT", 120, 120..=7200)
}

api! {
    fn HcclGetRootInfo(info: Out<RootInfo>) {
        current_context()?;
        pointer(info)?.write(meeting::open(connect_timeout()?)?);
        Ok(())
    }

    fn HcclCommInitRootInfo(size: u32, info: Option<&RootInfo>, rank: u32, place: Out<usize>) {
        let context = current_context()?;
        require!(rank < size, PARA, "rank {rank} is not in [0, {size})");
        let (name, place) = (meeting::identifier(pointer(info)?)?, pointer(place)?);
        let twins = COMMS.filter(|comm| comm.device == context.device && comm.name == name);
        require!(twins.is_empty(), PARA, "a communicator named {name} is live on this device");
        let settings = config::settings()?;
        let (segment, cards) = meeting::join(&name, rank, size, device::physical_id(context.device)?, connect_timeout()?)?;
        let (windows, operators) = Default::default();
        let (device, context) = (context.device, context.handle);
        place.write(COMMS.insert(|_| Comm { name, device, context, settings, cards, windows, segment, operators }));
        Ok(())
    }

    fn HcclCommDestroy(handle: usize) {
        if handle == 0 {
            return Ok(());
        }
        current_context()?;
        operators::end(&*comm(handle)?)?;
        COMMS.remove(handle);
        Ok(())
    }

    fn HcclGetRankSize(handle: usize, size: Out<u32>) {
        pointer(size)?.write(comm(handle)?.segment.size as u32);
        Ok(())
    }

    fn HcclGetRankId(handle: usize, rank: Out<u32>) {
        pointer(rank)?.write(comm(handle)?.segment.rank as u32);
        Ok(())
    }

    fn HcclGetCommName(handle: usize, name: Out<[u8; 128]>) {
        let (comm, name) = (comm(handle)?, pointer(name)?.write([0; 128]));
        name[..comm.name.len()].copy_from_slice(comm.name.as_bytes());
        Ok(())
    }
}

#[unsafe(no_mangle)]
extern "C" fn sim_HcclGetErrorString(code: i32) -> *const c_char {
    let text = match code {
        0 => c"success",
        PARA => c"bad parameter",
        PTR => c"null pointer",
        INTERNAL => c"internal error",
        NOT_SUPPORT => c"not supported",
        TIMEOUT => c"timed out",
        RUNTIME => c"a runtime call failed",
        AGAIN => c"try again",
        _ => c"unknown error",
    };
    text.as_ptr()
}
