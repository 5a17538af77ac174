//! HCCL communicators. Ranks may be threads or processes: both find each other by name and then share memory.

mod buffer;
mod config;
mod create;
mod endpoints;
mod meeting;
mod operators;
mod ports;
mod primitives;
mod query;
mod rank_table;
mod resources;
mod roster;
mod segment;
mod topology;
mod variables;
mod windows;
mod zero_copy;

use crate::device;
use crate::handles::Table;
use crate::machine::{MACHINE, Soc};
use crate::report::{self, misuse};
use crate::status::{Failure, Status, failure};
use segment::Segment;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::ops::Range;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Duration;

const PARA: i32 = 1;
const PTR: i32 = 2;
const MEMORY: i32 = 3;
const INTERNAL: i32 = 4;
const NOT_SUPPORT: i32 = 5;
const NOT_FOUND: i32 = 6;
const UNAVAIL: i32 = 7;
const TIMEOUT: i32 = 9;
const RUNTIME: i32 = 15;
const NETWORK: i32 = 19;
const AGAIN: i32 = 20;
const OOM: i32 = 24;

struct Comm {
    name: String,
    device: i32,
    context: usize,
    settings: config::Settings,
    source: create::Source,
    /// Each rank's physical card.
    cards: Vec<u32>,
    /// Each rank's super-node. Only a rank table can name several.
    super_pods: Vec<usize>,
    graph: topology::Graph,
    member: roster::Member,
    buffer: Mutex<Option<Arc<buffer::Buffer>>>,
    windows: windows::Windows,
    /// How many sub-communicators of each name and list were made of it.
    splits: Mutex<HashMap<u64, u64>>,
    segment: Segment,
    operators: operators::State,
    resources: resources::State,
}

impl Comm {
    /// How many ranks each server has.
    fn server_sizes(&self) -> Vec<u32> {
        let mut servers = BTreeMap::<u32, u32>::new();
        self.cards.iter().for_each(|card| *servers.entry(card / MACHINE.cards_per_server).or_default() += 1);
        servers.into_values().collect()
    }
}

static COMMS: Table<Comm> = Table::new("communicator");

pub fn count() -> usize {
    COMMS.handles(|_| true).len()
}

fn find(handle: usize) -> Status<Arc<Comm>> {
    require!(handle != 0, PTR, "the communicator is null");
    COMMS.find(handle).ok_or_else(|| misuse(PARA, format!("communicator {handle:#x} does not exist")))
}

/// For a call that may talk to the peers.
fn comm(handle: usize) -> Status<Arc<Comm>> {
    find(handle).inspect(|comm| comm.member.used.store(true, Ordering::SeqCst))
}

fn named(device: i32, name: &str) -> Option<usize> {
    COMMS.handles(|comm| comm.device == device && comm.name == name).pop()
}

/// That chip has a library of its own inside the vendor's.
fn is_950() -> bool {
    MACHINE.soc == Soc::Ascend950
}

fn current_context() -> Status<Arc<device::Context>> {
    device::current().map_err(|error| failure(RUNTIME, error.text))
}

fn pointer<T>(pointer: Option<T>) -> Status<T> {
    pointer.ok_or_else(|| failure(PTR, "a pointer is null"))
}

fn internal(error: std::io::Error) -> Failure {
    failure(INTERNAL, error.to_string())
}

fn unmodelled(what: &str) -> Failure {
    failure(NOT_SUPPORT, report::unmodelled(what).text)
}

/// The vendor would read on past an array with no NUL.
fn c_string(array: &[u8], what: &str) -> Status<String> {
    let text = std::ffi::CStr::from_bytes_until_nul(array)
        .map_err(|_| misuse(PARA, format!("{what} has no NUL")))?;
    Ok(text.to_string_lossy().into_owned())
}

/// The indices of the first item that repeats.
fn twins<T: Hash + Eq>(items: &[T]) -> Option<(usize, usize)> {
    let mut seen = HashMap::new();
    items.iter().enumerate().find_map(|(index, item)| Some((seen.insert(item, index)?, index)))
}

fn seconds(variable: &str, default: u64, allowed: std::ops::RangeInclusive<u64>) -> Status<Duration> {
    let value = std::env::var(variable).map_or(Some(default), |value| value.parse().ok());
    let value = value.filter(|value| allowed.contains(value));
    value.map(Duration::from_secs).ok_or_else(|| failure(PARA, format!("{variable} is not in {allowed:?}")))
}

fn connect_timeout() -> Status<Duration> {
    seconds("HCCL_CONNECT_TIMEOUT", 120, 120..=7200)
}

fn span(address: usize, size: usize) -> Status<Range<usize>> {
    let end = address.checked_add(size).filter(|_| size > 0);
    Ok(address..end.ok_or_else(|| failure(PARA, format!("the size {size} is invalid")))?)
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}
