//! Device memory that processes of one machine share.
//!
//! One process [`export`]s a new buffer and sends its [`Key`] to others, which [`import`] it. Each side gets an
//! ordinary [`DeviceBuffer`], whose drop closes that side once its queued work is done.
//!
//! The crate tracks work within a process only. Between processes the program keeps the order: a writer
//! [synchronizes](crate::Stream::synchronize) and then tells the reader, and every importer synchronizes and drops
//! its buffer before the exporter drops its own.
//!
#![cfg_attr(ascend_toolkit, doc = "```")]
#![cfg_attr(not(ascend_toolkit), doc = "```no_run")]
//! use acl::ipc::{self, Importers};
//! use std::{env, process::Command};
//!
//! let device = acl::Device::new(0)?;
//! let stream = device.stream()?;
//! if let Ok(key) = env::var("SHARED_KEY") {
//!     // SAFETY: the parent keeps its buffer, and leaves it alone, until this process has ended.
//!     let mut shared = unsafe { ipc::import::<i32>(&device, &key.parse()?) }?;
//!     stream.fill(&mut shared.slice_mut(1..)?, 7)?;
//!     stream.synchronize()?;
//! } else {
//!     let (shared, key) = ipc::export::<i32>(&device, 3, Importers::Any)?;
//!     assert!(Command::new(env::current_exe()?).env("SHARED_KEY", key.to_string()).status()?.success());
//!     assert_eq!(stream.download(&shared)?, [0, 7, 7]);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod key;

pub use key::{Key, ProcessId};

use crate::allocator::{HUGE_PAGE, padded};
use crate::buffer::{Kind, Memory, size_of_elements};
use crate::device::{Context, Handle};
use crate::error::warn;
use crate::sync::Mutex;
use crate::{Device, DeviceBuffer, Error, ErrorKind, Pod, Result, lock, process};
use key::{NAME_BYTES, Name};
use std::any::type_name;
use std::ffi::c_void;
use std::ptr;
use std::sync::{Arc, Weak};

const PAGE: usize = 4096;

/// Which processes may import a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Importers<'a> {
    /// Every process of this machine that has the key.
    Any,
    /// Only these, which must be running already. The exporter's own id may be among them, and is ignored.
    Only(&'a [ProcessId]),
}

/// The keys that this process has open. The vendor closes by key, so it could not tell two openings apart.
static OPEN: Mutex<Vec<(Name, Weak<Context>)>> = Mutex::new(Vec::new());

/// A key that is open, on either side.
struct Opened {
    name: Name,
    /// The exporter's, which is freed after the key is closed.
    allocation: Option<Allocation>,
}

impl Drop for Opened {
    fn drop(&mut self) {
        // SAFETY: the name is a C string that is open, and the uses of its memory have been seen to end.
        if let Err(error) = unsafe { call!(aclrtIpcMemClose(self.name.as_ptr().cast())) } {
            warn(&error);
            // It may still be shared.
            std::mem::forget(self.allocation.take());
        }
        lock(&OPEN).retain(|(name, _)| *name != self.name);
    }
}

struct Allocation(Handle);

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: the address came from the vendor's allocator, and is neither shared nor in use.
        unsafe { call!(aclrtFree(self.0.0)) }.unwrap_or_else(|error| warn(&error));
    }
}

fn check_element<T>() -> Result<()> {
    if size_of::<T>() > 0 && align_of::<T>() <= PAGE {
        return Ok(());
    }
    let problem =
        format!("{} cannot be shared: it has no size, or is aligned to more than a page", type_name::<T>());
    Err(Error::invalid(problem))
}

/// Whole pages that hold nothing else: the allocation, and their start and size. The context must be current.
fn allocate_pages(context: &Context, bytes: usize) -> Result<(Allocation, *mut c_void, usize)> {
    // A small allocation may be cut from a larger one at any offset, so it gets room to be aligned in.
    let (size, slack, policy) = match bytes <= HUGE_PAGE / 2 {
        true => (bytes.next_multiple_of(PAGE), PAGE, acl_sys::ACL_MEM_MALLOC_NORMAL_ONLY_P2P),
        false => (bytes.next_multiple_of(HUGE_PAGE), 0, acl_sys::ACL_MEM_MALLOC_HUGE_FIRST_P2P),
    };
    let mut start = ptr::null_mut();
    // SAFETY: the pointer is valid.
    context.with_room(size, || unsafe { call!(aclrtMallocAlign32(&mut start, size + slack, policy)) })?;
    let aligned = if slack == 0 { start } else { start.map_addr(|address| address.next_multiple_of(PAGE)) };
    Ok((Allocation(Handle(start)), aligned, size))
}

/// A new buffer of `len` zeros that other processes can [`import`] by its key.
///
/// The zeros are in place on return. The buffer takes whole pages of its own, of 2 MiB if it is larger than 1 MiB,
/// and never comes from or goes to the cache, so [`Device::cache_stats`] leaves it out.
///
/// Keep the buffer until every importer has dropped its own. The [module](self) has an example.
#[doc(alias = "aclrtIpcMemGetExportKey", alias = "aclrtIpcMemSetImportPid")]
pub fn export<T: Pod>(
    device: &Device,
    len: usize,
    importers: Importers<'_>,
) -> Result<(DeviceBuffer<T>, Key)> {
    device.with_current(|| {
        process::check_not_capturing("exporting memory")?;
        check_element::<T>()?;
        let (bytes, card) = (size_of_elements::<T>(len, device)?, device.physical_id()?);
        let (flags, others) = match importers {
            Importers::Any => (acl_sys::ACL_RT_IPC_MEM_EXPORT_FLAG_DISABLE_PID_VALIDATION, Vec::new()),
            Importers::Only(ids) => {
                (acl_sys::ACL_RT_IPC_MEM_EXPORT_FLAG_DEFAULT, other_processes(device, ids)?)
            }
        };
        let (allocation, start, size) = allocate_pages(device.context(), padded(bytes))?;
        let mut name = [0; NAME_BYTES];
        // SAFETY: the pages are new and ours, and the name has the room that is stated.
        unsafe {
            call!(aclrtMemset(start, size, 0, size))?;
            call!(aclrtIpcMemGetExportKey(start, size, name.as_mut_ptr().cast(), NAME_BYTES, flags as u64))?;
        }
        let end = name.iter().position(|byte| *byte == 0).unwrap_or(NAME_BYTES - 1);
        name[end..].fill(0);
        lock(&OPEN).push((name, Arc::downgrade(device.context())));
        let (opened, key) = (Opened { name, allocation: Some(allocation) }, Key { name, bytes, card });
        // The driver limits how many one call takes.
        for mut id in others {
            // SAFETY: the key is a C string, and the list has one id.
            unsafe { call!(aclrtIpcMemSetImportPid(key.as_raw(), &mut id, 1)) }
                .map_err(|error| error.prefixed(format_args!("cannot allow process {id}")))?;
        }
        Ok((DeviceBuffer::around(Memory::adopt(device, start, bytes, Kind::Padded, opened), len), key))
    })
}

/// Each once, and without this process, which the driver refuses to list.
fn other_processes(device: &Device, ids: &[ProcessId]) -> Result<Vec<i32>> {
    let own = ProcessId::current(device)?;
    let mut others: Vec<_> = ids.iter().filter(|id| **id != own).map(|id| id.as_raw()).collect();
    others.sort_unstable();
    others.dedup();
    match others.first() {
        Some(id @ ..=0) => Err(Error::invalid(format!("{id} is not the id of a process"))),
        _ => Ok(others),
    }
}

/// Opens the buffer that another process has [`export`]ed.
///
/// `T` need not be the exporter's type, but its size must divide the buffer's. A process has a key open once at a
/// time, and cannot import its own.
///
/// If `device` is not the key's [card](Key::physical_id), this enables peer access between the two for the rest of the
/// process. Kernels and [`copy`](crate::Stream::copy) to or from device memory then work, but the vendor refuses
/// uploads, downloads and copies with pinned memory: go through a buffer of `device`.
///
/// # Safety
///
/// - `key` came from [`export`], and the exporting process keeps that buffer until this one is closed. That is
///   when it has been dropped and no queued work or graph uses it, so synchronize before the drop.
/// - The caller orders every use of this buffer with every use of the memory in other processes, the exporter's
///   included, unless both only read.
#[doc(alias = "aclrtIpcMemImportByKey")]
pub unsafe fn import<T: Pod>(device: &Device, key: &Key) -> Result<DeviceBuffer<T>> {
    device.with_current(|| {
        process::check_not_capturing("importing memory")?;
        check_element::<T>()?;
        let bytes = key.bytes;
        if !bytes.is_multiple_of(size_of::<T>()) {
            return Err(Error::invalid(format!(
                "the key's {bytes} bytes are no whole number of {}",
                type_name::<T>()
            )));
        }
        let flags = match device.physical_id()? == key.card {
            true => acl_sys::ACL_RT_IPC_MEM_IMPORT_FLAG_DEFAULT,
            false => acl_sys::ACL_RT_IPC_MEM_IMPORT_FLAG_ENABLE_PEER_ACCESS,
        };
        device.context().reclaim();
        claim(key.name, device.context())?;
        let start =
            map(key, flags as u64).inspect_err(|_| lock(&OPEN).retain(|(name, _)| *name != key.name))?;
        let opened = Opened { name: key.name, allocation: None };
        let memory = Memory::adopt(device, start, bytes, Kind::Padded, opened);
        Ok(DeviceBuffer::around(memory, bytes / size_of::<T>()))
    })
}

/// The context must be current.
fn map(key: &Key, flags: u64) -> Result<*mut c_void> {
    const FUNCTION: &str = "aclrtIpcMemImportByKey";
    let mut start = ptr::null_mut();
    // SAFETY: the pointer is valid, and the key is a C string.
    let outcome = match unsafe { acl_sys::aclrtIpcMemImportByKey(&mut start, key.as_raw(), flags) } {
        // This is how the driver refuses a key, without saying why.
        Ok(code @ acl_sys::ACL_ERROR_RT_DRV_INTERNAL_ERROR) => {
            let advice = "Its exporter must be running on this machine, still hold the buffer, and allow this process.";
            Err(Error::from_status(
                FUNCTION,
                code,
                acl_sys::status_name(code),
                ErrorKind::InvalidArgument,
                advice,
            ))
        }
        status => Error::check(FUNCTION, status),
    };
    outcome.map(|()| start).map_err(|error| error.prefixed("cannot import the key"))
}

/// Enters a key in [`OPEN`], unless it is there.
fn claim(name: Name, context: &Arc<Context>) -> Result<()> {
    let mut open = lock(&OPEN);
    // What a reset context had open is never dropped.
    open.retain(|(_, context)| context.upgrade().is_some_and(|context| !context.is_gone()));
    if open.iter().any(|(other, _)| *other == name) {
        let problem = "this process has the key open already: it exported or imported the buffer, and still holds \
                       it or has work queued on it";
        return Err(Error::invalid(problem.into()));
    }
    open.push((name, Arc::downgrade(context)));
    Ok(())
}
