//! The importer's side: another process's pages, mapped here.

use super::{Grant, PATIENCE, Request, has_ended};
use crate::device::info::bare_tgid;
use crate::memory::{self, Block, DRIVER_REFUSED, Origin, PAGE};
use crate::order::{mail, shared::Spot};
use crate::os::{self, Mapping};
use crate::status::{Status, failure};
use crate::{commons, device, lock, peer};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::ops::Range;
use std::os::unix::net::UnixStream;
use std::sync::Mutex;

pub struct Import {
    mapping: Mapping,
    pub first: Spot,
    /// To the exporter, until this is closed.
    connection: Mutex<Option<UnixStream>>,
    /// The card that imported it.
    card: u32,
    /// The card that it is on.
    home: u32,
}

impl Import {
    pub fn extent(&self) -> Range<usize> {
        self.mapping.address..self.mapping.address + self.mapping.length
    }

    /// Whether it is on another device than the one that imported it.
    pub fn is_far(&self) -> bool {
        self.card != self.home
    }

    /// Why its bytes cannot be used now.
    pub fn problem(&self) -> Option<&'static str> {
        if lock(&self.connection).as_ref().is_none_or(has_ended) {
            return Some("were imported, and their exporter has closed them or ended");
        }
        // The other direction may have been enabled by another process.
        let unreachable = self.is_far() && !peer::is_enabled(self.card, self.home);
        unreachable.then_some("were imported from another device with no peer access to it")
    }

    pub fn close(&self) {
        // If this fails, the exporter's pages stay mapped until the block is forgotten.
        let _ = self.mapping.replace(self.extent(), None);
        // A forked child may hold the descriptor too.
        lock(&self.connection).take().map(|connection| connection.shutdown(Shutdown::Both));
    }
}

struct Opened {
    address: usize,
    device: i32,
    count: u64,
}

static OPENED: Mutex<BTreeMap<String, Opened>> = Mutex::new(BTreeMap::new());

fn ask(key: &str) -> io::Result<(UnixStream, File, Grant)> {
    let parts = key.split_once('.').filter(|(name, _)| name.starts_with("ipc"));
    let (name, number) = parts.and_then(|(name, number)| Some((name, number.parse().ok()?))).unzip();
    let connection = name.and_then(|name| UnixStream::connect_addr(&os::socket_address(name).ok()?).ok());
    let connection = connection.filter(os::is_same_user);
    let mut connection =
        connection.ok_or_else(|| io::Error::other("no process of this machine exports it"))?;
    connection.set_read_timeout(Some(PATIENCE))?;
    let request: Request = [number.unwrap_or(0), bare_tgid() as u64].map(u64::to_ne_bytes);
    connection.write_all(request.as_flattened())?;
    let (_, Some(arena)) = os::receive_file(&connection)? else {
        return Err(io::Error::other(io::read_to_string(connection)?));
    };
    let mut grant = Grant::default();
    connection.read_exact(grant.as_flattened_mut())?;
    Ok((connection, arena, grant))
}

/// Gives the address. A process maps a key once, and counts further imports.
pub fn open(key: &str, device: i32, enable_peer_access: bool) -> Status<usize> {
    let mut opened = lock(&OPENED);
    if let Some(opened) = opened.get_mut(key) {
        require!(opened.device == device, DRIVER_REFUSED, "device {} has imported the key", opened.device);
        opened.count += 1;
        return Ok(opened.address);
    }
    let (connection, arena, grant) =
        ask(key).map_err(|error| failure(DRIVER_REFUSED, format!("the key cannot be imported: {error}")))?;
    let [offset, size, page, home] = grant.map(|word| u64::from_ne_bytes(word) as usize);
    commons::tie(mail::key(os::number_of(&arena)));
    let (card, home) = (device::physical_id(device)?, home as u32);
    if enable_peer_access && card != home {
        // The real call looks the exporter's card up among all, so it need not be visible.
        peer::enable(home, card)?;
        peer::enable(card, home)?;
    }
    let mapping = Mapping::private(page + size + PAGE).map_err(memory::exhausted)?;
    let address = (mapping.address + 1).next_multiple_of(page);
    mapping.replace(address..address + size, Some((&arena, offset))).map_err(memory::exhausted)?;
    let import = Import {
        mapping,
        first: Spot(os::number_of(&arena), offset),
        connection: Mutex::new(Some(connection)),
        card,
        home,
    };
    Block::add(Origin::Imported(import), address, [size, size], page, Some(device));
    opened.insert(key.into(), Opened { address, device, count: 1 });
    Ok(address)
}

/// False if the key is not imported.
pub fn close(key: &str) -> bool {
    let mut opened = lock(&OPENED);
    let Some(Opened { address, count, .. }) = opened.get_mut(key) else { return false };
    *count -= 1;
    if *count == 0 {
        memory::block_at(*address).into_iter().for_each(Block::free);
        opened.remove(key);
    }
    true
}

pub fn forget_all_of(device: i32) {
    lock(&OPENED).retain(|_, opened| opened.device != device);
}
