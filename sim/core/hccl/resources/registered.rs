//! Memory that the program registers, for later channels to describe to their peers.

use super::contexts::MOST_TAG_BYTES;
use super::is_legacy;
use super::sharing::{Export, HOST};
use crate::hccl::{Comm, NOT_FOUND, PARA, PTR, find, is_950, overlap};
use crate::lock;
use crate::machine::MACHINE;
use crate::report::misuse;
use crate::status::{Out, Status, failure};
use std::ffi::{CStr, CString, c_char};
use std::sync::Arc;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CommMem {
    pub kind: u32,
    pub address: usize,
    pub size: usize,
}

#[derive(Clone)]
pub struct Registered {
    pub tag: CString,
    pub export: Arc<Export>,
}

impl Registered {
    fn handle(&self) -> usize {
        Arc::as_ptr(&self.export).addr()
    }

    pub fn find(comm: &Comm, handle: usize) -> Status<Self> {
        let found = lock(&comm.resources.registered).iter().find(|it| it.handle() == handle).cloned();
        let text = format!("{handle:#x} is no memory handle of this communicator");
        found.ok_or_else(|| {
            if is_950() && handle != 0 { misuse(NOT_FOUND, text) } else { failure(NOT_FOUND, text) }
        })
    }
}

/// Whether the calls on registered memory do anything.
pub fn is_available() -> bool {
    if is_950() { !is_legacy() } else { MACHINE.release >= 902 }
}

fn register(comm: &Comm, tag: &CStr, &CommMem { kind, address, size }: &CommMem) -> Status<usize> {
    let (mut all, addresses) = (lock(&comm.resources.registered), address..address.saturating_add(size));
    if let Some(old) =
        all.iter().find(|it| *it.tag == *tag && (is_950() || overlap(&it.export.addresses, &addresses)))
    {
        require!(!is_950() && old.export.addresses == addresses, PARA, "the tag {tag:?} is taken");
        return Ok(old.handle());
    }
    let role = format!("registered with communicator {:?}", comm.name);
    let new = Registered { tag: tag.into(), export: Export::new(kind, address, size, &role)?.into() };
    all.push(new.clone());
    Ok(new.handle())
}

api! {
    fn HcclCommMemReg(handle: usize, tag: *const c_char, memory: Option<&CommMem>, place: Out<usize>) {
        let null = || failure(if MACHINE.release < 902 { PARA } else { PTR }, "a pointer is null");
        if handle == 0 || tag.is_null() {
            return Err(null());
        }
        // SAFETY: the interface takes a C string.
        let (comm, tag) = (find(handle)?, unsafe { CStr::from_ptr(tag) });
        require!((1..=MOST_TAG_BYTES).contains(&tag.count_bytes()), PARA, "a tag has 1 to {MOST_TAG_BYTES} bytes");
        let (memory, place) = memory.filter(|memory| memory.address != 0).zip(place).ok_or_else(null)?;
        require!(memory.kind <= HOST && memory.size > 0, PARA, "the type is unknown or the size is 0");
        if is_available() {
            place.write(register(&comm, tag, memory)?);
        }
        Ok(())
    }
}
