//! Devices, contexts, and the thread's current context.

pub mod info;

use crate::handles::Table;
use crate::machine::{MACHINE, Soc};
use crate::status::{ACL_INVALID, NO_CONTEXT, Out, RT_INVALID, Status, failure, out, put};
use crate::stream::health::Health;
use crate::{leaks, lock, memory, stream};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::c_char;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

const BAD_DEVICE: i32 = 107001;
const NO_DEVICE: i32 = 207004;
const NOT_SET: i32 = 507007;

pub struct Context {
    /// Never reused, so it tells a primary context from the one that a reset destroyed.
    pub handle: usize,
    /// What the program knows it by. A device's primary contexts all have the same.
    address: usize,
    pub device: i32,
    pub default_stream: usize,
}

pub static CONTEXTS: Table<Context> = Table::new("context");

#[derive(Default)]
struct Primary {
    address: Option<usize>,
    /// How often the device is set.
    count: u64,
}

/// Each device's primary context. Its lock is held while the device opens or closes.
static PRIMARY: Mutex<BTreeMap<i32, Arc<Mutex<Primary>>>> = Mutex::new(BTreeMap::new());

/// The device that a thread with no context sets implicitly.
static DEFAULT: Mutex<Option<i32>> = Mutex::new(None);

thread_local! {
    /// The address of the current context.
    static CURRENT: Cell<usize> = const { Cell::new(0) };
    static LAST_SET: Cell<Option<i32>> = const { Cell::new(None) };
}

/// Of any thread.
static LATEST: AtomicI32 = AtomicI32::new(0);

/// The device that this thread works for, to name its rank by.
pub fn last_set() -> i32 {
    LAST_SET.get().unwrap_or_else(|| LATEST.load(Relaxed))
}

pub fn work_for(device: i32) {
    LAST_SET.set(Some(device));
}

fn primary(device: i32) -> Status<Arc<Mutex<Primary>>> {
    physical_id(device)?;
    Ok(lock(&PRIMARY).entry(device).or_default().clone())
}

fn context_at(address: usize) -> Option<Arc<Context>> {
    CONTEXTS.find(address).or_else(|| CONTEXTS.filter(|context| context.address == address).pop())
}

pub fn make_current(handle: usize) {
    CONTEXTS.find(handle).into_iter().for_each(|context| CURRENT.set(context.address));
}

pub fn current() -> Status<Arc<Context>> {
    if CURRENT.get() == 0 {
        let default = *lock(&DEFAULT);
        default.map(set).transpose()?;
    }
    let context = context_at(CURRENT.get()).inspect(|context| work_for(context.device));
    context.ok_or_else(|| failure(NO_CONTEXT, "this thread has no current context"))
}

pub fn set_default(device: Option<i32>) -> Status {
    device.map(physical_id).transpose()?;
    *lock(&DEFAULT) = device;
    Ok(())
}

fn visible() -> Status<&'static [u32]> {
    MACHINE.visible.as_deref().ok_or_else(|| failure(NO_DEVICE, "ASCEND_RT_VISIBLE_DEVICES is unusable"))
}

pub fn physical_id(device: i32) -> Status<u32> {
    let cards = visible().unwrap_or_default();
    let id = usize::try_from(device).ok().and_then(|device| cards.get(device).copied());
    id.ok_or_else(|| failure(BAD_DEVICE, format!("device {device} is not in [0, {})", cards.len())))
}

fn create(device: i32, address: Option<usize>) -> usize {
    LATEST.store(device, Relaxed);
    let handle = CONTEXTS.insert(|handle| Context {
        handle,
        address: address.unwrap_or(handle),
        device,
        default_stream: stream::create(handle, device, 0),
    });
    address.unwrap_or(handle)
}

/// The device closes with its last context.
fn destroy(context: &Context) {
    // After a failure or a forced reset, a program is right to leave everything.
    let is_orderly = !Health::of(context.handle).halt.is_set();
    if is_orderly {
        leaks::note_streams_of(context.handle);
    }
    // Other threads may need the context to let its work finish.
    stream::destroy_all_of(context.handle);
    CONTEXTS.remove(context.handle);
    if CURRENT.get() == context.address {
        CURRENT.set(0);
    }
    if CONTEXTS.filter(|other| other.device == context.device).is_empty() {
        if is_orderly {
            leaks::note_memory_of(context.device);
        }
        memory::free_all_of(context.device);
    }
}

pub fn set(device: i32) -> Status {
    let primary = primary(device)?;
    let mut primary = lock(&primary);
    if primary.count == 0 {
        primary.address = Some(create(device, primary.address));
    }
    primary.count += 1;
    CURRENT.set(primary.address.unwrap_or(0));
    Ok(())
}

/// Contexts that the program created outlive both forms, and keep the device's memory.
pub fn reset(device: i32, force: bool) -> Status {
    let primary = primary(device)?;
    let mut primary = lock(&primary);
    require!(primary.count > 0, NOT_SET, "the device is not set");
    primary.count = if force { 0 } else { primary.count - 1 };
    if primary.count == 0
        && let Some(context) = primary.address.and_then(context_at)
    {
        if force {
            // Its streams are then stopped instead of awaited.
            Health::of(context.handle).halt.set();
        }
        destroy(&context);
    }
    Ok(())
}

api! {
    fn aclrtGetDeviceCount(count: Out<u32>) {
        put(count, visible()?.len() as u32)
    }

    fn aclrtSetDevice(device: i32) {
        set(device)
    }

    fn aclrtGetPrimaryCtxState(device: i32, flags: usize, active: Out<i32>) {
        let active = out(active)?;
        require!(flags == 0, ACL_INVALID, "the flags are reserved, and must be null");
        active.write((lock(&*primary(device)?).count > 0).into());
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
        CURRENT.set(*context.write(create(device, None)));
        Ok(())
    }

    fn aclrtDestroyContext(context: usize) {
        require!(context != 0, ACL_INVALID, "the context is null");
        let is_primary = |found: &Context| primary(found.device).is_ok_and(|it| lock(&it).address == Some(context));
        let created = context_at(context).filter(|found| !is_primary(found));
        destroy(&*created.ok_or_else(|| failure(NO_CONTEXT, "not a context that was created"))?);
        Ok(())
    }

    fn aclrtSetCurrentContext(context: usize) {
        require!(context != 0, ACL_INVALID, "the context is null");
        require!(context_at(context).is_some(), RT_INVALID, "the context was destroyed");
        CURRENT.set(context);
        Ok(())
    }

    fn aclrtGetCurrentContext(context: Out<usize>) {
        put(context, current()?.address)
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
