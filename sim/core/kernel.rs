//! Runs the kernels that the `bisheng` stand-in compiled. `include/ascend_sim/launch.h` is the other side.

mod crew;
pub mod signals;

use crate::machine::MACHINE;
use crate::memory::{self, Padding, Region};
use crate::order::{Clock, Step, Use};
use crate::os::Mapping;
use crate::report::{misuse, report};
use crate::status::{self, RT_INVALID, Status, VECTOR_CORE_FAULT, failure};
use crate::stream::Kind;
use crate::{device, lock, schedule, stream};
use crew::Crew;
use signals::Watch;
use std::cell::{OnceCell, RefCell};
use std::ffi::{c_char, c_void};
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

pub const MOST_BLOCKS: u32 = 65535;

/// A kernel, with whatever the launch copied.
#[repr(C)]
pub struct Closure<Input, Output> {
    state: *mut c_void,
    run: unsafe extern "C" fn(*mut c_void, Input) -> Output,
    destroy: unsafe extern "C" fn(*mut c_void),
}

// SAFETY: the state holds copies of scalars and addresses, which `run` only reads.
unsafe impl<Input, Output> Send for Closure<Input, Output> {}
// SAFETY: as above.
unsafe impl<Input, Output> Sync for Closure<Input, Output> {}

impl<Input, Output> Drop for Closure<Input, Output> {
    fn drop(&mut self) {
        // SAFETY: the launch handed the state over, and no core runs any more.
        unsafe { (self.destroy)(self.state) };
    }
}

impl<Input, Output> Closure<Input, Output> {
    /// Runs one core to its end.
    ///
    /// # Safety
    ///
    /// The input must be one that the launch provides for.
    pub unsafe fn run_core(&self, input: Input) -> Output {
        // SAFETY: the state is alive, and the caller's condition.
        unsafe { (self.run)(self.state, input) }
    }
}

/// A core while it runs.
pub struct Running {
    pub step: Step,
    /// The addresses of the runtime's own copy of the arguments, which counts as device memory.
    arguments: Range<usize>,
    watch: Watch,
    crew: Arc<Crew>,
}

impl Running {
    /// Whether another core has faulted, which this one may be waiting for.
    pub fn is_doomed(&self) -> bool {
        self.crew.has_faulted()
    }

    /// Takes what the signal that it last polled orders.
    pub fn settle(&mut self) {
        self.watch.settle(&mut self.step);
    }

    /// `None` is the arguments.
    fn region(&self, address: usize, length: usize) -> Result<Option<Region>, String> {
        if self.arguments.contains(&address) && length <= self.arguments.end - address {
            return Ok(None);
        }
        let region =
            Region::find(address, length, Padding::Allowed)?.filter(|region| region.device().is_some());
        region.map(Some).ok_or_else(|| format!("{address:#x} is not device memory"))
    }

    fn access(&mut self, address: usize, length: usize, how: Use) -> Result<Option<Region>, String> {
        let Some(region) = self.region(address, length)? else { return Ok(None) };
        let how = self.watch.access(&mut self.step, address, length, how);
        // It has reported any misuse itself. A peer's death is none, and only faults.
        region.access(&self.step, how).map_err(|_| String::new())?;
        Ok(Some(region))
    }
}

thread_local! {
    /// The core that this thread plays.
    static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) };
    /// Its local buffer, which keeps what earlier cores left in it.
    static LOCAL_BUFFER: OnceCell<Option<Mapping>> = const { OnceCell::new() };
}

/// Calls `run_core` with each index below `cores`. It returns false after a fault.
pub fn run(
    step: &mut Step,
    arguments: Range<usize>,
    cores: u32,
    run_core: impl Fn(u32) -> bool + Sync,
) -> Status {
    let (next, crew) = (AtomicU32::new(0), Arc::new(Crew::default()));
    let known = Mutex::new(Clock::default());
    let core = || {
        while let Some(index) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|index| *index < cores) {
            let (step, arguments, watch) = (step.on_core(index), arguments.clone(), Watch::default());
            device::work_for(step.device);
            schedule::delay(step.device, ("core", index));
            RUNNING.set(Some(Running { step, arguments, watch, crew: crew.clone() }));
            crew.leave(index, !run_core(index));
            if let Some(Running { mut step, mut watch, .. }) = RUNNING.take() {
                watch.end(&mut step);
                lock(&known).join(&step.clock);
            }
        }
    };
    thread::scope(|scope| {
        // All of a chip's cores run at once, since they may wait for each other.
        for _ in 1..i64::from(cores).min(3 * MACHINE.soc.chip().ai_cores) {
            // A core that cannot start leaves its blocks to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, core);
        }
        core();
    });
    step.end_cores(&lock(&known));
    if crew.has_faulted() { Err(failure(VECTOR_CORE_FAULT, "a core faulted")) } else { Ok(()) }
}

/// The allocations that a kernel's pointer arguments lie in.
pub fn regions_of(pointers: impl Iterator<Item = usize>) -> Status<Vec<Region>> {
    let mut held = Vec::new();
    for pointer in pointers.filter(|pointer| *pointer != 0) {
        let region = Region::find(pointer, 0, Padding::Allowed).map_err(|text| misuse(RT_INVALID, text))?;
        held.extend(region.inspect(Region::note_argument));
    }
    Ok(held)
}

/// `chip` is the architecture that the launch was compiled for.
pub fn check_launch(chip: i64, blocks: u32) -> Status {
    let here = MACHINE.soc.chip().architecture;
    if chip != here {
        let problem =
            format!("the kernel was compiled for dav-{chip}, and this chip is dav-{here}; compile it again");
        return Err(misuse(RT_INVALID, problem));
    }
    require!(
        (1..=MOST_BLOCKS).contains(&blocks),
        RT_INVALID,
        "{blocks} blocks are not in [1, {MOST_BLOCKS}]"
    );
    Ok(())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ascend_sim_launch(
    name: *const c_char,
    chip: i64,
    blocks: u32,
    cores_per_block: u32,
    stream: usize,
    closure: Closure<u32, bool>,
    pointers: *const usize,
    pointer_count: usize,
) {
    // SAFETY: the launch passes a literal, and an array that is never empty.
    let (name, pointers) =
        unsafe { (status::text(name), std::slice::from_raw_parts(pointers, pointer_count)) };
    status::call("a <<<>>> launch", || {
        crate::fault::launch()?;
        check_launch(chip, blocks)?;
        let stream = stream::owned(stream)?;
        let held = regions_of(pointers.iter().copied())?;
        // Its raw loads and stores would work here, and fault on a device.
        if let Some(pointer) = pointers.iter().find(|pointer| MACHINE.check && memory::is_pageable(**pointer))
        {
            let (name, handle) = (name.as_deref().unwrap_or_default(), stream.handle);
            report(&format!(
                "kernel {name} on stream {handle:#x} is given {pointer:#x}, which is not device memory"
            ));
        }
        let work = move |step: &mut Step| {
            held.iter().try_for_each(|region| region.access(step, Use::Hold).map(drop))?;
            // SAFETY: `run` gives the indices of the cores that were launched.
            let run_core = |index| unsafe { closure.run_core(index) };
            run(step, 0..0, blocks * cores_per_block, run_core)
        };
        stream.submit_as(Kind::AiCoreKernel, format!("kernel {}", name.unwrap_or_default()).into(), work)
    });
}

/// False means that the core must end: `check` found misuse, or its stream was aborted. An empty error is a
/// fault with nothing to report.
pub fn with_running(check: impl FnOnce(&mut Running) -> Result<(), String>) -> bool {
    let checked = RUNNING.with_borrow_mut(|running| {
        let running = running.as_mut().ok_or("device code was called on the host")?;
        if running.step.halt.is_set() {
            return Ok(false);
        }
        match check(running) {
            Err(text) if !text.is_empty() => Err(format!("{}: {text}", running.step)),
            checked => Ok(checked.is_ok()),
        }
    });
    checked.inspect_err(|text| report(text)).unwrap_or(false)
}

/// A core is about to touch device memory. False means that it must fault instead.
#[unsafe(no_mangle)]
extern "C" fn ascend_sim_access(address: usize, length: usize, write: bool) -> bool {
    with_running(|running| {
        running.access(address, length, if write { Use::Write } else { Use::Read }).map(drop)
    })
}

/// The running core's local buffer, which has the same size in every call. Null means that it must fault.
#[unsafe(no_mangle)]
extern "C" fn ascend_sim_local_buffer(bytes: usize) -> usize {
    LOCAL_BUFFER.with(|buffer| {
        buffer.get_or_init(|| Mapping::private(bytes).ok()).as_ref().map_or(0, |buffer| buffer.address)
    })
}

/// A core broke a rule of Ascend C.
#[unsafe(no_mangle)]
unsafe extern "C" fn ascend_sim_misuse(rule: *const c_char) {
    // SAFETY: the header passes a literal.
    with_running(|_| Err(unsafe { status::text(rule) }.unwrap_or_default()));
}
