//! Devices, contexts, and the thread's current context.

use crate::handles::Table;
use crate::machine::{MACHINE, Soc};
use crate::status::{ACL_INVALID, NO_CONTEXT, Out, RT_INVALID, Status, failure, out, put};
use crate::{lock, memory, stream};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::c_char;
use std::sync::{Arc, Mutex};

const BAD_DEVICE: i32 = 107001;
const NO_DEVICE: i32 = 207004;
const NOT_SET: i32 = 507007;

pub struct Context {
    pub handle: usize,
    pub device: i32,
    pub default_stream: usize,
}

pub static CONTEXTS: Table<Context> = Table::new("context");

/// Each open device's primary context, and how often it was set.
static PRIMARY: Mutex<BTreeMap<i32, (usize, u64)>> = Mutex::new(BTreeMap::new());

thread_local! {
    static CURRENT: Cell<usize> = const { Cell::new(0) };
}

pub fn current() -> Status<Arc<Context>> {
    CONTEXTS.find(CURRENT.get()).ok_or_else(|| failure(NO_CONTEXT, "this thread has no current context"))
}

fn visible() -> Status<&'static [u32]> {
    MACHINE.visible.as_deref().ok_or_else(|| failure(NO_DEVICE, "ASCEND_RT_VISIBLE_DEVICES is unusable"))
}

pub fn physical_id(device: i32) -> Status<u32> {
    let cards = visible().unwrap_or_default();
    let id = usize::try_from(device).ok().and_then(|device| cards.get(device).copied());
    id.ok_or_else(|| failure(BAD_DEVICE, format!("device {device} is not in [0, {})", cards.len())))
}

fn create(device: i32) -> usize {
    CONTEXTS.insert(|handle| Context { handle, device, default_stream: stream::create(handle, device, 0) })
}

fn destroy(handle: usize) {
    let Some(context) = CONTEXTS.remove(handle) else { return };
    stream::destroy_all_of(handle);
    if CONTEXTS.filter(|other| other.device == context.device).is_empty() {
        memory::free_all_of(context.device);
    }
}

fn reset(device: i32, force: bool) -> Status {
    physical_id(device)?;
    let mut primary = lock(&PRIMARY);
    let (handle, count) =
        primary.get_mut(&device).ok_or_else(|| failure(NOT_SET, "the device is not set"))?;
    *count -= 1;
    if force || *count == 0 {
        destroy(*handle);
        primary.remove(&device);
    }
    Ok(())
}

api! {
    fn aclrtGetDeviceCount(count: Out<u32>) {
        put(count, visible()?.len() as u32)
    }

    fn aclrtSetDevice(device: i32) {
        physical_id(device)?;
        let mut primary = lock(&PRIMARY);
        let (handle, count) = primary.entry(device).or_insert_with(|| (create(device), 0));
        *count += 1;
        CURRENT.set(*handle);
        Ok(())
    }

    fn aclrtResetDevice(device: i32) {
        reset(device, false)
    }

    fn aclrtResetDeviceForce(device: i32) {
        reset(device, true)
    }

    fn aclrtGetDevice(device: Out<i32>) {
        put(device, current()?.device)
    }

    fn aclrtCreateContext(context: Out<usize>, device: i32) {
        let context = out(context)?;
        physical_id(device)?;
        CURRENT.set(*context.write(create(device)));
        Ok(())
    }

    fn aclrtDestroyContext(context: usize) {
        require!(context != 0, ACL_INVALID, "the context is null");
        let is_primary = lock(&PRIMARY).values().any(|(handle, _)| *handle == context);
        require!(!is_primary && CONTEXTS.find(context).is_some(), NO_CONTEXT, "not a context that was created");
        destroy(context);
        Ok(())
    }

    fn aclrtSetCurrentContext(context: usize) {
        require!(context != 0, ACL_INVALID, "the context is null");
        require!(CONTEXTS.find(context).is_some(), RT_INVALID, "the context was destroyed");
        CURRENT.set(context);
        Ok(())
    }

    fn aclrtGetCurrentContext(context: Out<usize>) {
        put(context, current()?.handle)
    }

    fn aclrtCtxGetCurrentDefaultStream(stream: Out<usize>) {
        put(stream, current()?.default_stream)
    }
}

#[unsafe(no_mangle)]
extern "C" fn sim_aclrtGetSocName() -> *const c_char {
    match MACHINE.soc {
        Soc::A2 => c"Ascend910B1".as_ptr(),
        Soc::A3 => c"Ascend910_9391".as_ptr(),
        Soc::Ascend950 => c"Ascend950PR_9599".as_ptr(),
    }
}
