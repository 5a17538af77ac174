//! Starting and ending the library, of which a process has one.

mod mpi;
mod plan;

use crate::agree::{after_vendor, agree, compare};
use crate::builder::Meeting;
use crate::session::Session;
use crate::{Builder, Error, ErrorKind, Result, Shmem, World, log};
use acl::__private::{Anchor, check_not_capturing, check_process, lock, stop_on_failure};
use acl::Device;
use plan::Plan;
use shmem_sys::aclshmemx_uniqueid_t;
use std::sync::atomic::Ordering::Acquire;
use std::sync::{Arc, Mutex, OnceLock};
use std::{mem, ptr};

pub use mpi::check_thread;

enum Library {
    Down,
    Up(Arc<Session>),
    /// The vendor undoes nothing of a start or an end that fails.
    Broken(Error),
}

static LIBRARY: Mutex<Library> = Mutex::new(Library::Down);

/// The vendor asks for the device once in a process.
static FIRST_DEVICE: OnceLock<usize> = OnceLock::new();

pub fn start(options: &Builder, world: &World, device: &Device) -> Result<Shmem> {
    check_process()?;
    check_not_capturing("starting SHMEM")?;
    let world = world.with_timeout(options.timeout);
    let library = &mut *lock(&LIBRARY);
    let is_allowed = check_device(device);
    if let Library::Up(earlier) = library
        && is_allowed.is_ok()
        && !earlier.has_handle.load(Acquire)
    {
        // This has met the other PEs, also if it fails.
        let earlier = earlier.clone();
        end(library, &earlier)
            .map_err(|error| error.prefixed("an earlier `Shmem` was dropped, and cannot be finalized"))?;
    }
    let plan =
        is_allowed.and_then(|()| check_down(library)).and_then(|()| Plan::new(options, &world, device));
    let what = plan.as_ref().map_or_else(|_| "the start of SHMEM".into(), Plan::to_string);
    let loopback = plan.as_ref().map_or(0, |plan| plan.loopback);
    let (mut plan, ports) = compare(&world, &what, plan, loopback.into())?;
    plan.follow(ports[0] as u16)?;
    let id = device.with_current(|| {
        log::set_level(options.log_level);
        if options.log_to_tracing {
            // SAFETY: the library gives the function a C string.
            unsafe { call!(aclshmemx_set_extern_logger(Some(log::to_tracing))) }?;
        }
        (plan.meeting == Meeting::UniqueId).then(|| unique_id(&world)).transpose()
    })?;

    FIRST_DEVICE.get_or_init(|| device.index());
    let anchor = Anchor::new(device);
    let started = initialise(options, &plan, id, world, device);
    *library = match &started {
        Ok(shmem) => Library::Up(shmem.session.clone()),
        Err(error) => {
            mem::forget(anchor);
            Library::Broken(error.clone())
        }
    };
    started
}

fn check_device(device: &Device) -> Result<()> {
    let problem = match FIRST_DEVICE.get() {
        Some(first) if *first != device.index() => {
            format!("SHMEM has run on device {first} in this process, and would put its heap there again")
        }
        _ if Anchor::is_secondary(device) => {
            "SHMEM switches to the device's primary context. Open it with `Device::new`".into()
        }
        _ => return Ok(()),
    };
    Err(Error::new(ErrorKind::Unsupported, problem))
}

fn check_down(library: &Library) -> Result<()> {
    match library {
        Library::Down => Ok(()),
        Library::Up(_) => Err(Error::new(
            ErrorKind::NotAllowed,
            "SHMEM is running in this process already, which can be one PE only. Share that `Shmem`, or finalize it first",
        )),
        Library::Broken(why) => Err(why.poisons("SHMEM in this process")),
    }
}

/// The id names a socket of the process that made it, so it is PE 0's, and is used once.
fn unique_id(world: &World) -> Result<aclshmemx_uniqueid_t> {
    let mut id = aclshmemx_uniqueid_t { version: 0, my_pe: 0, n_pes: 0, internal: [0; 124] };
    // SAFETY: the pointer is valid.
    let made = if world.rank() == 0 { unsafe { call!(aclshmemx_get_uniqueid(&mut id)) } } else { Ok(()) };
    agree(world, "the making of SHMEM's unique id", made)?;
    // SAFETY: it is integers with no padding.
    let bytes = unsafe { &mut *ptr::from_mut(&mut id).cast::<[u8; size_of::<aclshmemx_uniqueid_t>()]>() };
    world.broadcast(bytes, 0)?;
    Ok(id)
}

fn initialise(
    options: &Builder,
    plan: &Plan,
    id: Option<aclshmemx_uniqueid_t>,
    world: World,
    device: &Device,
) -> Result<Shmem> {
    // The library keeps pointers to these three, and does not say for how long.
    let id = id.map(|id| ptr::from_mut(leak_for_the_library(id)));
    let attributes = leak_for_the_library(plan.attributes(id));
    let tls_info = leak_for_the_library(plan.tls_info.clone()).as_ptr();
    let thread = (options.meeting == Meeting::Mpi).then(mpi::claim);
    // SAFETY: the pointer is valid for ever. The library is down, and our caller has the lock.
    let prepared = device.with_current(|| unsafe {
        shmem_sys::forget_topology()?;
        call!(aclshmemx_set_conf_store_tls(options.tls, tls_info, plan.tls_info.count_bytes() as u32))
    });
    agree(&world, "the start of SHMEM", prepared)?;
    // SAFETY: as above, and the older form of the attributes is the start of this one.
    let started = device.with_current(|| unsafe {
        call!(aclshmemx_init_attr(plan.mode(), attributes))?;
        // The start has reset it.
        call!(aclshmemx_set_log_level(options.log_level as i32))?;
        shmem_sys::topology()?
            .ok_or_else(|| Error::new(ErrorKind::Other, "SHMEM has started, and says that it has not"))
    });
    let topology = agree(&after_vendor(&world, started.is_err()), "the start of SHMEM", started)?;
    let session = Session::new(world, device, options, plan.shape, topology, thread)?;
    let mut shmem = Shmem { session, device: device.clone(), is_quiet: true };
    let tested = device.stream().and_then(|stream| {
        // Or a signal would follow a put that has failed.
        stop_on_failure(&stream)?;
        shmem.test_kernels(&stream)
    });
    agree(&shmem.session.world, "the first signal", tested)?;
    shmem.is_quiet = false;
    Ok(shmem)
}

pub fn finalize(session: &Session) -> Result<()> {
    check_process()?;
    check_not_capturing("finalizing SHMEM")?;
    end(&mut lock(&LIBRARY), session)
}

/// The vendor unmaps the heap first and waits for its stream later, and most releases wait for no other PE.
fn end(library: &mut Library, session: &Session) -> Result<()> {
    const WHAT: &str = "the finalize";
    let _turn = lock(&session.books);
    agree(&session.world, WHAT, session.check_collective())?;
    session.pool.close(Error::new(
        ErrorKind::NotAllowed,
        "SHMEM has been finalized, and its symmetric memory is gone",
    ));
    // A thread that has borrowed the library's stream gives it back, and the next finds the heap closed.
    drop(lock(&session.bridge));
    // SAFETY: no PE has work that uses the heap or the library's stream, and none can queue any.
    let ended = agree(&session.world, WHAT, session.drain())
        .and_then(|()| session.anchor.with_current(|| unsafe { call!(aclshmem_finalize()) }));
    match mem::replace(library, ended.clone().map_or_else(Library::Broken, |()| Library::Down)) {
        Library::Up(kept) if ended.is_err() => mem::forget(kept),
        _ => session.anchor.lift(),
    }
    ended
}

/// A function of its own, so that a leak checker can be told of just these.
fn leak_for_the_library<T>(value: T) -> &'static mut T {
    Box::leak(Box::new(value))
}
