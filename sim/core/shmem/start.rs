//! Init and finalize.

use super::attributes::{self, Attributes};
use super::heap::Heap;
use super::instance::{self, TURN};
use super::log::{self, ERROR, INFO, WARN, log, logged};
use super::meeting::{Carrier, FINISH, Meeting, Purpose, START};
use super::{Engine, INNER_ERROR, INVALID_PARAM, MASTER, SMEM_ERROR, State, V1_0, V1_3, V1_5};
use super::{SYNC_ARRAY_BYTES, SYNC_COUNTER_BYTES, bootstrap, engines, info, release, state, teams};
use crate::memory::symmetric::{self, Window};
use crate::memory::{self, HUGE_PAGE};
use crate::os::geteuid;
use crate::report::{misuse, report};
use crate::status::{Failure, Status, current_call, failure};
use crate::stream::{self, Owner};
use crate::{device, lock};
use std::os::unix::fs::MetadataExt;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{env, fs, io};

/// What the library adds to each heap.
const EXTRA_BYTES: usize = 6 << 20;
const MOST_INSTANCES: u64 = 255;
/// How long finalize waits for work on the library stream, which on hardware faults when the heap goes.
const LAST_WORK: Duration = Duration::from_secs(5);

fn check_toolkit() -> Status {
    let mut path =
        env::var_os("ASCEND_HOME_PATH").ok_or_else(|| failure(SMEM_ERROR, "ASCEND_HOME_PATH is not set"))?;
    path.push("/lib64");
    let found = fs::metadata(&path).ok().filter(fs::Metadata::is_dir);
    let found = found.ok_or_else(|| failure(SMEM_ERROR, format!("{path:?} is no directory")))?;
    let is_safe = [0, geteuid()].contains(&found.uid()) && found.mode() & 0o022 == 0;
    require!(
        is_safe || release() < V1_5,
        SMEM_ERROR,
        "{path:?} is another user's, or others may write to it"
    );
    Ok(())
}

fn no_memory(error: io::Error) -> Failure {
    failure(SMEM_ERROR, format!("cannot map the heaps: {error}"))
}

/// All that follows the rendezvous. `kept` is the address of the program's attributes.
fn set_up(attributes: &Attributes, kept: usize, id: u64, meeting: Arc<Meeting>) -> Status<State> {
    let (my_pe, n_pes) = (attributes.my_pe as usize, attributes.n_pes as usize);
    let heap_size = attributes.local_mem_size as usize + EXTRA_BYTES;
    instance::change(|it| {
        (it.my_pe, it.n_pes, it.heap_size) = (attributes.my_pe, attributes.n_pes, heap_size)
    });
    let stream = stream::create_for(Owner::Library)?;
    let (device, card) = (stream.device, device::physical_id(stream.device)?);
    static FIRST_DEVICE: OnceLock<i32> = OnceLock::new();
    let first = *FIRST_DEVICE.get_or_init(|| device);
    if first != device {
        report(&format!(
            "SHMEM starts on device {device}, and keeps the identity of device {first} from its first start"
        ));
    }
    if !instance::is_any_live() {
        check_toolkit()?;
        // This makes the primary context current, and nothing ever undoes it.
        device::set(device)?;
    }
    crate::stall::join_job(meeting.serial(), device, attributes.my_pe as usize);
    let purpose = Purpose { kind: START, size: attributes.local_mem_size, offset: 0 };
    meeting.barrier(purpose)?;

    require!(id <= MOST_INSTANCES, SMEM_ERROR, "an instance's id is at most {MOST_INSTANCES}");
    let transport = engines::choose(attributes.engines, n_pes)?;
    require!(heap_size.is_multiple_of(HUGE_PAGE), SMEM_ERROR, "local_mem_size is no multiple of 2 MiB");
    let (sdma_streams, notifies) =
        if transport == Some(Engine::Sdma) { engines::open_sdma(device)? } else { Default::default() };
    let mut window = Window::reserve(n_pes, heap_size, device).map_err(no_memory)?;
    let file = symmetric::file(heap_size).map_err(no_memory)?;
    let mut topo_list = instance::read(|instance| instance.topo_list.clone());
    for (pe, (other, heap)) in meeting.exchange(card, &file, purpose)?.into_iter().enumerate() {
        let is_mapped = engines::can_map(card, other);
        if pe == my_pe {
            memory::charge(Some(device), heap_size).map_err(|it| failure(SMEM_ERROR, it.text))?;
        }
        window.push(&heap, pe == my_pe, is_mapped).map_err(no_memory)?;
        topo_list[pe] |= engines::bits(attributes.engines, is_mapped);
    }
    meeting.barrier(purpose)?;

    let signal = if release() >= V1_3 { 512 } else { 0 };
    let own = [signal, 2048 * SYNC_ARRAY_BYTES, 2048 * SYNC_COUNTER_BYTES];
    let heap_base = window.start + my_pe * window.stride;
    let staging = instance::change(|instance| {
        (instance.heap_base, instance.is_created) = (heap_base, true);
        instance.topo_list.clone_from(&topo_list);
        instance.staging.clone()
    });
    topo_list.truncate(n_pes);
    Ok(State {
        release: release(),
        my_pe,
        n_pes,
        device,
        heap_base,
        heap_size,
        stride: window.stride,
        topo_list,
        transport,
        stream,
        notifies,
        sync_pool: heap_base + signal,
        sync_counter: heap_base + signal + own[1],
        heap: Mutex::new(Heap::new(file, heap_size, &own, &window)),
        window,
        teams: Mutex::default(),
        staging,
        meeting,
        attributes: kept,
        sdma_streams: Mutex::new(sdma_streams),
    })
}

/// # Safety
///
/// As for [`bootstrap::meet`].
unsafe fn start(flags: u32, attributes: &Attributes, kept: usize, id: u64) -> Status {
    if let Some(old) = state() {
        require!(release() == V1_0, INNER_ERROR, "SHMEM is initialised already");
        report(&format!(
            "{}: SHMEM is initialised already; 1.0.1 starts again, and leaks it",
            current_call()
        ));
        std::mem::forget(old);
    }
    log::set_level(ERROR)?;
    attributes.check()?;
    instance::change(|instance| instance.meeting.take()).inspect(|old| old.close());
    // SAFETY: the caller's condition.
    let meeting = Arc::new(unsafe { bootstrap::meet(flags, attributes) }?);
    instance::change(|instance| instance.meeting = Some(meeting.clone()));
    let state = Arc::new(set_up(attributes, kept, id, meeting)?);
    teams::start(&state, id);
    engines::set_up_ffts();
    info::start_profile();
    instance::change(|instance| instance.state = Some(state));
    log(INFO, &format!("PE {} of {} has started", attributes.my_pe, attributes.n_pes));
    Ok(())
}

/// The heap goes before the library stream is waited for.
fn tear_down(state: &State) -> Status {
    let is_live = state.window.is_live() && state.stream.is_live();
    teams::finish(state);
    state.window.unmap();
    lock(&state.sdma_streams).clear();
    if !is_live {
        return Err(misuse(
            INNER_ERROR,
            "the device was reset, or the context destroyed, before finalize".into(),
        ));
    }
    engines::destroy_notifies(&state.notifies);
    let drained = state.stream.synchronize(Some(Instant::now() + LAST_WORK));
    let result = drained.and(state.stream.destroy(true));
    if state.release < V1_5 {
        return result;
    }
    result.unwrap_or_else(|failure| log(ERROR, &failure.text));
    Ok(())
}

fn finish(id: u64) -> Status<i32> {
    instance::select(id)?;
    let Some(meeting) = instance::read(|instance| instance.meeting.clone()) else {
        return instance::destroy(id).map(|()| 0);
    };
    let purpose = Purpose { kind: FINISH, size: 0, offset: 0 };
    let barrier = || if release() == MASTER { meeting.barrier(purpose) } else { Ok(()) };
    barrier()?;
    let result = state().map_or(Ok(()), |state| tear_down(&state));
    let result = result.and(barrier());
    meeting.close();
    if let Carrier::Mpi(mpi) = &meeting.carrier {
        mpi.finish().unwrap_or_else(|failure| log(ERROR, &failure.text));
    }
    let state = instance::change(|instance| {
        // 1.0.1 never clears it.
        instance.is_created &= release() == V1_0;
        instance.meeting = None;
        instance.state.take()
    });
    drop(state);
    log(INFO, "this PE has finalized");
    result.and(instance::destroy(id)).map(|()| 0)
}

logged! {
    fn aclshmemx_init_attr(flags: u32, attributes: *mut Attributes) -> i32 {
        let _turn = lock(&TURN);
        if attributes.is_null() {
            let crashes = || misuse(INVALID_PARAM, "the attributes are null; the real library crashes".into());
            return Err(if release() == V1_5 { crashes() } else { failure(INVALID_PARAM, "the attributes are null") });
        }
        // SAFETY: the interface takes its release's attributes.
        let id = unsafe { attributes::instance_id(attributes) };
        let is_new = !instance::exists(id);
        if is_new {
            // SAFETY: the same, and they may be written to.
            unsafe { &mut *attributes }.choose_port(id)?;
            instance::create(id);
        }
        instance::select(id)?;
        // SAFETY: the same, and `comm_args` is what the mode takes.
        let result = unsafe { start(flags, &attributes.read(), attributes as usize, id) };
        if result.is_err() && is_new && release() == MASTER {
            instance::destroy(id)?;
        }
        result.map(|()| 0)
    }

    fn aclshmem_finalize() -> i32 {
        let _turn = lock(&TURN);
        finish(instance::read(|instance| instance.id()))
    }

    fn aclshmemx_finalize(id: u64) -> i32 {
        let _turn = lock(&TURN);
        finish(id)
    }

    // Without MPI it ends no PE, not even this one.
    fn aclshmem_global_exit(status: i32) -> () {
        let meeting = instance::read(|instance| instance.meeting.clone());
        if let Some(Carrier::Mpi(mpi)) = meeting.as_ref().map(|meeting| &meeting.carrier) {
            mpi.abort(status)?;
        }
        log(WARN, "no PE exits");
        Ok(())
    }
}
