//! Notifies between processes. One keeps all its bits in a memory file, which it hands to importers over a socket.

use super::{Bit, DEVICE_USE_ONLY, MEMORY, NOTIFIES, Notify, driver};
use crate::device::{self, info::bare_tgid};
use crate::memory::DRIVER_REFUSED;
use crate::os::{self, Mapping};
use crate::report::unmodelled;
use crate::status::{self, ACL_INVALID, Out, RT_INVALID, Status, failure, out};
use crate::{lock, threads};
use std::collections::BTreeMap;
use std::ffi::c_char;
use std::io::{self, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::process;
use std::sync::{Arc, LazyLock, Mutex, Weak};
use std::time::Duration;

const ANY_PROCESS: u64 = 0x2;
const PEER_ACCESS: u64 = 0x2;
const KEY_LENGTH: usize = 65;
const MOST_IMPORTERS: usize = 16;
const INTERNAL: i32 = 507000;

pub(super) struct Export {
    bit: Weak<Bit>,
    /// Whether a process must be listed before it imports. Otherwise importing lists it.
    is_restricted: bool,
    /// By their bare tgid.
    importers: Vec<i32>,
}

impl Export {
    /// Lists a process, if there is room.
    fn admit(&mut self, process: i32) -> bool {
        if !self.importers.contains(&process) && self.importers.len() < MOST_IMPORTERS {
            self.importers.push(process);
        }
        self.importers.contains(&process)
    }
}

/// By the index of their cell.
pub(super) static EXPORTS: Mutex<BTreeMap<usize, Export>> = Mutex::new(BTreeMap::new());

static SERVER: LazyLock<Status> = LazyLock::new(|| {
    let listener = address(process::id()).and_then(|name| UnixListener::bind_addr(&name)).map_err(driver)?;
    // An importer that is gone needs no answer.
    let serve = move || listener.incoming().map_while(Result::ok).for_each(|socket| drop(answer(socket)));
    threads::servant().spawn(serve).map(drop).map_err(driver)
});

fn address(process: u32) -> io::Result<std::os::unix::net::SocketAddr> {
    os::socket_address(&format!("notifies/{process}"))
}

fn exported(index: usize, importer: i32) -> Option<Arc<Bit>> {
    let mut exports = lock(&EXPORTS);
    let export = exports.get_mut(&index)?;
    let allowed =
        if export.is_restricted { export.importers.contains(&importer) } else { export.admit(importer) };
    export.bit.upgrade().filter(|_| allowed)
}

/// Reads a cell's index and the importer's bare tgid. Sends the memory, the card and the id, or hangs up.
fn answer(mut socket: UnixStream) -> io::Result<()> {
    let mut words = [[0; 4]; 2];
    socket.set_read_timeout(Some(Duration::from_secs(10)))?;
    socket.read_exact(words.as_flattened_mut())?;
    let [index, importer] = words.map(u32::from_ne_bytes);
    let bit = exported(index as usize, importer as i32).filter(|_| os::is_same_user(&socket));
    let (Some(bit), Ok((file, _))) = (bit, &*MEMORY) else { return Ok(()) };
    os::send_file(&socket, file)?;
    socket.write_all([bit.card, bit.id].map(u32::to_ne_bytes).as_flattened())
}

fn ask(exporter: u32, index: u32) -> Option<Bit> {
    let mut socket = UnixStream::connect_addr(&address(exporter).ok()?).ok().filter(os::is_same_user)?;
    socket.write_all([index, bare_tgid() as u32].map(u32::to_ne_bytes).as_flattened()).ok()?;
    let cells = Arc::new(Mapping::shared(&os::receive_file(&socket).ok()?.1?).ok()?);
    let mut words = [[0; 4]; 2];
    socket.read_exact(words.as_flattened_mut()).ok()?;
    Some(Bit::new(cells, index as usize, words.map(u32::from_ne_bytes), exporter)).inspect(Bit::share)
}

fn import(key: &str) -> Option<Arc<Bit>> {
    let (exporter, index) = key.strip_prefix("ascend-sim-notify:")?.split_once(':')?;
    let (exporter, index) = (exporter.parse().ok()?, index.parse().ok()?);
    if exporter == process::id() {
        exported(index as usize, bare_tgid())
    } else {
        ask(exporter, index).map(Arc::new)
    }
}

api! {
    fn aclrtNotifyGetExportKey(notify: usize, key: Out<[u8; KEY_LENGTH]>, length: usize, flags: u64) {
        let (notify, key) = (NOTIFIES.get(notify)?, out(key)?);
        require!(length >= KEY_LENGTH, RT_INVALID, "the key needs {KEY_LENGTH} bytes");
        require!(flags & !ANY_PROCESS == 0, RT_INVALID, "bad flags {flags:#x}");
        require!(!notify.is_shared(), INTERNAL, "the notify is shared already");
        SERVER.clone()?;
        notify.bit.share();
        let export = Export { bit: Arc::downgrade(&notify.bit), is_restricted: flags != ANY_PROCESS, importers: Vec::new() };
        lock(&EXPORTS).insert(notify.bit.index, export);
        let text = format!("ascend-sim-notify:{}:{}", process::id(), notify.bit.index);
        key.write([0; KEY_LENGTH])[..text.len()].copy_from_slice(text.as_bytes());
        Ok(())
    }

    fn aclrtNotifySetImportPid(notify: usize, process: Option<&i32>, count: usize) {
        let notify = NOTIFIES.get(notify)?;
        let process = process.ok_or_else(|| failure(ACL_INVALID, "the array is null"))?;
        require!(count == 1, RT_INVALID, "the driver takes one process at a time");
        device::current()?;
        let mut exports = lock(&EXPORTS);
        let export = exports.get_mut(&notify.bit.index).filter(|_| notify.slot.is_some());
        let export = export.ok_or_else(|| failure(DRIVER_REFUSED, "the notify was not exported"))?;
        require!(export.is_restricted, DRIVER_REFUSED, "the export has no allow-list");
        // The exporter cannot list itself, so it imports only what is open to all.
        if ![0, bare_tgid()].contains(process) {
            require!(export.admit(*process), DRIVER_REFUSED, "the list has {MOST_IMPORTERS} processes");
        }
        Ok(())
    }

    fn aclrtNotifyImportByKey(place: Out<usize>, key: *const c_char, flags: u64) {
        // SAFETY: the interface takes a C string.
        let key = unsafe { status::text(key) }.ok_or_else(|| failure(ACL_INVALID, "the key is null"))?;
        let place = out(place)?;
        require!(flags & !(DEVICE_USE_ONLY | PEER_ACCESS) == 0, RT_INVALID, "bad flags {flags:#x}");
        device::current()?;
        if flags & DEVICE_USE_ONLY != 0 {
            return Err(unmodelled("a device-side notify"));
        }
        let bit = import(&key).ok_or_else(|| failure(DRIVER_REFUSED, "no notify is exported to this process under the key"))?;
        place.write(NOTIFIES.insert(|_| Notify { bit, slot: None, uses: Arc::default() }));
        Ok(())
    }
}
