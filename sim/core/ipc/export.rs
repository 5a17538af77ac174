//! The exporter's side: what it offers, to whom, and who has it open.

use super::{Grant, PATIENCE, Request, has_ended};
use crate::device::info::bare_tgid;
use crate::memory::{self, Block, DRIVER_REFUSED, Origin, pages};
use crate::order::mail;
use crate::report::{report, unmodelled};
use crate::status::{self, Failure, Status, failure};
use crate::{commons, device, lock, os, threads};
use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::{UnixListener, UnixStream};
use std::sync::Mutex;
use std::time::SystemTime;

const NO_PERMISSION: i32 = 207006;
const MOST_IDS_AT_ONCE: usize = 31;

struct Export {
    /// The start of the allocation that it is in.
    block: usize,
    device: Option<i32>,
    grant: Grant,
    /// `None` is any process.
    allowed: Option<Vec<i32>>,
    importers: Vec<(i32, UnixStream)>,
}

struct Exports {
    /// The listener's, once there is one. A key is this, a dot, and the export's number.
    name: Option<String>,
    next: u64,
    open: BTreeMap<String, Export>,
}

static EXPORTS: Mutex<Exports> = Mutex::new(Exports { name: None, next: 0, open: BTreeMap::new() });

impl Export {
    /// Takes the memory from its importers, of which there should be none.
    fn revoke(self) {
        for (importer, connection) in self.importers {
            if !has_ended(&connection) {
                let (call, block) = (status::current_call(), self.block);
                report(&format!("{call}: process {importer} still has the memory at {block:#x} imported"));
            }
            let _ = connection.shutdown(Shutdown::Both);
        }
    }
}

fn answer(mut connection: UnixStream, name: &str) -> io::Result<()> {
    if !os::is_same_user(&connection) {
        return Ok(());
    }
    let mut request = Request::default();
    connection.set_read_timeout(Some(PATIENCE))?;
    connection.read_exact(request.as_flattened_mut())?;
    let [number, importer] = request.map(u64::from_ne_bytes);
    let (mut exports, importer) = (lock(&EXPORTS), importer as i32);
    let Some(export) = exports.open.get_mut(&format!("{name}.{number}")) else {
        return connection.write_all(b"\x01its exporter has closed it");
    };
    if export.allowed.as_ref().is_some_and(|allowed| !allowed.contains(&importer)) {
        return connection.write_all(b"\x01this process is not on its allow-list");
    }
    os::send_file(&connection, pages::arena()?)?;
    connection.write_all(export.grant.as_flattened())?;
    export.importers.retain(|(_, connection)| !has_ended(connection));
    export.importers.push((importer, connection));
    Ok(())
}

/// Starts the thread that answers importers for the rest of the process's life.
fn listen() -> io::Result<String> {
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
    let name = format!("ipc{:x}_{time:x}", std::process::id());
    let (listener, served) = (UnixListener::bind_addr(&os::socket_address(&name)?)?, name.clone());
    threads::servant().spawn(move || {
        for connection in listener.incoming().flatten() {
            // An importer that is gone needs no answer.
            let _ = answer(connection, &served);
        }
    })?;
    Ok(name)
}

/// Gives the key.
pub fn open(address: usize, size: usize, for_any_process: bool) -> Status<String> {
    let block = memory::block_at(address).filter(|block| !block.is_freed() && block.device.is_some());
    let block = block.ok_or_else(|| failure(DRIVER_REFUSED, format!("{address:#x} is not device memory")))?;
    match block.origin {
        Origin::Allocated(_) => {}
        Origin::Mapped(_) | Origin::Symmetric(_) => {
            return Err(unmodelled("exporting virtual memory by key"));
        }
        Origin::Imported(_) | Origin::Remote(_) => {
            return Err(failure(DRIVER_REFUSED, "imported memory cannot be exported"));
        }
    }
    let offset = address.wrapping_sub(block.start);
    require!(
        offset < block.padded && size <= block.padded - offset,
        DRIVER_REFUSED,
        "the range is outside {block}"
    );
    let aligned = address.is_multiple_of(block.page) && block.start.is_multiple_of(block.page);
    require!(aligned, DRIVER_REFUSED, "{address:#x} is not aligned to its page of {} bytes", block.page);
    let card = device::physical_id(block.device.unwrap_or_default())?;
    commons::tie(mail::key(pages::arena_number()));
    block.share(address..address + size);

    let mut exports = lock(&EXPORTS);
    let name = exports.name.clone().map_or_else(listen, Ok).map_err(memory::exhausted)?;
    let key = format!("{name}.{}", exports.next);
    (exports.name, exports.next) = (Some(name), exports.next + 1);
    let export = Export {
        block: block.start,
        device: block.device,
        grant: [address as u64, size as u64, block.page as u64, card.into()].map(u64::to_ne_bytes),
        allowed: (!for_any_process).then(Vec::new),
        importers: Vec::new(),
    };
    exports.open.insert(key.clone(), export);
    Ok(key)
}

fn unknown() -> Failure {
    failure(DRIVER_REFUSED, "this process has nothing open under the key")
}

pub fn allow(key: &str, ids: &[i32]) -> Status {
    require!(
        ids.len() <= MOST_IDS_AT_ONCE,
        DRIVER_REFUSED,
        "a call takes at most {MOST_IDS_AT_ONCE} processes"
    );
    let mut exports = lock(&EXPORTS);
    let allowed = exports.open.get_mut(key).ok_or_else(unknown)?.allowed.as_mut();
    let allowed = allowed.ok_or_else(|| failure(NO_PERMISSION, "the export has no allow-list"))?;
    let before = allowed.len();
    allowed.extend(ids.iter().filter(|id| ![0, bare_tgid()].contains(id)));
    require!(allowed.len() > before, DRIVER_REFUSED, "the list names no other process");
    Ok(())
}

pub fn close(key: &str) -> Status {
    lock(&EXPORTS).open.remove(key).map(Export::revoke).ok_or_else(unknown)
}

/// Whether there were any.
fn revoke_all(like: impl Fn(&Export) -> bool) -> bool {
    let mut exports = lock(&EXPORTS);
    let keys: Vec<_> =
        exports.open.iter().filter(|(_, export)| like(export)).map(|(key, _)| key.clone()).collect();
    keys.iter().filter_map(|key| exports.open.remove(key)).for_each(Export::revoke);
    !keys.is_empty()
}

pub fn close_all_of(device: i32) {
    revoke_all(|export| export.device == Some(device));
}

/// The current call frees `block`, whose exports should all be closed.
pub fn note_free(block: &Block) {
    if revoke_all(|export| export.block == block.start) {
        report(&format!(
            "{}: {block} are still exported; aclrtIpcMemClose comes first",
            status::current_call()
        ));
    }
}
