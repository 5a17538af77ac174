//! Engine contexts: blocks of bytes by tag and engine.

use super::thread::runtime;
use super::{Engine, is_legacy};
use crate::hccl::{NOT_FOUND, OOM, PARA, PTR, RUNTIME, find, is_950, pointer};
use crate::machine::MACHINE;
use crate::memory::{self, Block, OUT_OF_MEMORY, Region};
use crate::order::{Step, Use};
use crate::os::Mapping;
use crate::report::misuse;
use crate::status::{Out, Status, failure};
use crate::{graph, lock};
use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::sync::{Arc, Weak};

pub const MOST_TAG_BYTES: usize = 255;

type Key = (CString, i32);
pub type Contexts = HashMap<Key, Context>;

enum Bytes {
    Host { _zeros: Mapping },
    Device { block: Weak<Block>, role: Option<Arc<String>> },
}

pub struct Context {
    address: usize,
    size: usize,
    bytes: Bytes,
}

impl Context {
    fn new(engine: Engine, size: usize) -> Status<Self> {
        if matches!(engine, Engine::Cpu | Engine::CpuTs | Engine::Ccu) {
            let zeros = Mapping::private(size).map_err(|error| failure(PTR, error.to_string()))?;
            return Ok(Self { address: zeros.address, size, bytes: Bytes::Host { _zeros: zeros } });
        }
        let mut place = MaybeUninit::new(0);
        memory::allocate(Some(&mut place), size, Some(0), 0)
            .map_err(|error| failure(if error.code == OUT_OF_MEMORY { OOM } else { RUNTIME }, error.text))?;
        // SAFETY: it had a value from the start.
        let address = unsafe { place.assume_init() };
        let block = memory::block_at(address);
        let role = block.as_ref().map(|block| block.reserve_for("an engine context".into()));
        Ok(Self {
            address,
            size,
            bytes: Bytes::Device { block: block.as_ref().map_or(Weak::new(), Arc::downgrade), role },
        })
    }

    /// Where to write `length` bytes at `offset`, and what keeps that mapped.
    fn part(&self, offset: usize, length: usize) -> Status<(*mut u8, Option<Region>)> {
        if offset > self.size || length > self.size - offset {
            let text = format!("{length} bytes at offset {offset} are outside the context's {}", self.size);
            let is_seen = is_950() && offset.wrapping_add(length) > self.size;
            return Err(if is_seen { failure(PARA, text) } else { misuse(PARA, text) });
        }
        let address = self.address + offset;
        let Bytes::Device { block, .. } = &self.bytes else { return Ok((address as *mut u8, None)) };
        graph::allow_blocking().map_err(runtime)?;
        let region = Region::argument(address, length, RUNTIME)?.filter(|_| block.strong_count() > 0);
        let region = region.ok_or_else(|| misuse(RUNTIME, "the context's device was closed".into()))?;
        Ok((region.access(&Step::on_host(), Use::Write).map_err(runtime)?, Some(region)))
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if let Bytes::Device { block, role } = &mut self.bytes {
            *role = None;
            block.upgrade().filter(|block| !block.is_freed()).into_iter().for_each(Block::free);
        }
    }
}

/// # Safety
///
/// `tag` must be null or a C string.
unsafe fn key(tag: *const c_char, engine: i32) -> Status<Key> {
    require!(!tag.is_null() || MACHINE.release >= 900, PTR, "the tag is null");
    // SAFETY: the caller's condition.
    let tag = if tag.is_null() { c"" } else { unsafe { CStr::from_ptr(tag) } };
    require!(tag.count_bytes() <= MOST_TAG_BYTES, PARA, "the tag has more than {MOST_TAG_BYTES} bytes");
    Ok((tag.into(), engine))
}

fn get<'a>(contexts: &'a Contexts, key: &Key) -> Status<&'a Context> {
    let code = if is_950() { NOT_FOUND } else { PARA };
    contexts.get(key).ok_or_else(|| failure(code, format!("engine {} has no context {:?}", key.1, key.0)))
}

api! {
    fn HcclEngineCtxCreate(handle: usize, tag: *const c_char, engine: i32, size: usize, place: Out<usize>) {
        // SAFETY: the interface takes a C string.
        let (comm, place, key) = (find(handle)?, pointer(place)?, unsafe { key(tag, engine) }?);
        require!(size > 0, PARA, "the size is 0");
        if !is_legacy() {
            let mut contexts = lock(&comm.resources.contexts);
            require!(!contexts.contains_key(&key), PARA, "engine {engine} has a context {:?} already", key.0);
            place.write(contexts.entry(key).or_insert(Context::new(Engine::new(engine)?, size)?).address);
        }
        Ok(())
    }

    fn HcclEngineCtxGet(handle: usize, tag: *const c_char, engine: i32, place: Out<usize>, size: Out<usize>) {
        // SAFETY: the interface takes a C string.
        let (comm, place, size, key) = (find(handle)?, pointer(place)?, pointer(size)?, unsafe { key(tag, engine) }?);
        if !is_legacy() {
            let contexts = lock(&comm.resources.contexts);
            let context = get(&contexts, &key)?;
            place.write(context.address);
            size.write(context.size);
        }
        Ok(())
    }

    fn HcclEngineCtxCopy(handle: usize, engine: i32, tag: *const c_char, from: *const u8, length: usize, offset: usize) {
        let comm = find(handle)?;
        require!(!from.is_null(), PTR, "a pointer is null");
        // SAFETY: the interface takes a C string.
        let key = unsafe { key(tag, engine) }?;
        require!(length > 0, PARA, "the size is 0");
        if !is_legacy() {
            let contexts = lock(&comm.resources.contexts);
            let (to, _mapped) = get(&contexts, &key)?.part(offset, length)?;
            if Region::argument(from.addr(), length, PARA)?.is_some_and(|region| region.device().is_some()) {
                return Err(misuse(PARA, "the source is not host memory".into()));
            }
            // SAFETY: the interface takes that many bytes, and the context has room for them.
            unsafe { to.copy_from(from, length) };
        }
        Ok(())
    }

    fn HcclEngineCtxDestroy(handle: usize, tag: *const c_char, engine: i32) {
        // SAFETY: the interface takes a C string.
        let (comm, key) = (find(handle)?, unsafe { key(tag, engine) }?);
        let is_done = is_legacy() || lock(&comm.resources.contexts).remove(&key).is_some();
        require!(is_done, PARA, "engine {engine} has no context {:?}", key.0);
        Ok(())
    }
}
