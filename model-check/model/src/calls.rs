//! The vendor's functions that the scenarios reach, with the bindings' signatures and conditions.
#![allow(missing_docs, non_snake_case, unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]

use crate::machine::{self, DEVICES, Event, MACHINE, Machine, Stream, Task, by_chance, me, step, wait, wake};
use crate::memory::Access;
use acl_sys::*;
use std::ffi::{c_char, c_void};
use std::ptr;

type Handle = *mut c_void;
type Status = Result<aclError, LoadError>;

fn handle(index: usize) -> Handle {
    ptr::without_provenance_mut(index + 1)
}

fn index(handle: Handle) -> usize {
    handle.addr() - 1
}

fn call(name: &'static str, body: impl FnOnce(&mut Machine)) -> Status {
    step(name, None, body);
    Ok(0)
}

fn queue(name: &'static str, stream: Handle, task: Task, accesses: &[Access]) -> Status {
    step(name, Some(index(stream)), |machine| machine.queue(index(stream), task, accesses));
    wake();
    Ok(0)
}

/// Queues a task that ends only once that of [`queue_send`] has run, as if a peer answered it.
pub fn queue_receive(stream: Handle) {
    let _ = queue("receive", stream, Task::Receive, &[]);
}

pub fn queue_send(stream: Handle) {
    let _ = queue("send", stream, Task::Send, &[]);
}

/// Queues a task that fails.
pub fn queue_fault(stream: Handle) {
    let _ = queue("fault", stream, Task::Fault, &[]);
}

/// The host uses pinned memory.
pub fn host_access(bytes: &[u8], write: bool) {
    let access = Access::new(bytes.as_ptr().cast(), bytes.len(), write);
    step("host access", None, |machine| machine.memory.check("the host", &access, &machine.seen));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Release {
    V8_5,
    V9_0,
    V9_1,
    V9_2,
}

impl Release {
    pub fn loaded() -> Result<Self, LoadError> {
        Ok(Self::V9_2)
    }
}

impl std::fmt::Display for Release {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self:?}")
    }
}

pub unsafe fn aclInit(_: *const c_char) -> Status {
    Ok(0)
}

pub unsafe fn aclFinalizeReference(_: *mut u64) -> Status {
    Ok(0)
}

pub unsafe fn aclGetRecentErrMsg() -> Result<*const c_char, LoadError> {
    Ok(ptr::null())
}

pub unsafe fn aclrtGetLastError(_: aclrtLastErrLevel) -> Status {
    Ok(0)
}

pub unsafe fn aclrtGetSocName() -> Result<*const c_char, LoadError> {
    Ok(c"Ascend910B3".as_ptr())
}

pub unsafe fn aclrtGetDeviceCount(count: *mut u32) -> Status {
    *count = DEVICES as u32;
    Ok(0)
}

pub unsafe fn aclrtSetDevice(device: i32) -> Status {
    call("set device", |machine| machine.opened[device as usize] += 1)?;
    aclrtSetCurrentContext(handle(device as usize))
}

pub unsafe fn aclrtResetDevice(device: i32) -> Status {
    call("reset device", |machine| machine.opened[device as usize] -= 1)
}

pub unsafe fn aclrtSetCurrentContext(context: Handle) -> Status {
    MACHINE.with_borrow_mut(|machine| machine.current.insert(me(), index(context)));
    Ok(0)
}

pub unsafe fn aclrtGetCurrentContext(context: *mut Handle) -> Status {
    let current = MACHINE.with_borrow(|machine| machine.current.get(&me()).copied());
    *context = current.map_or(ptr::null_mut(), handle);
    Ok(if current.is_some() { 0 } else { ACL_ERROR_RT_CONTEXT_NULL })
}

pub unsafe fn aclrtGetDevice(device: *mut i32) -> Status {
    *device = MACHINE.with_borrow(Machine::device) as i32;
    Ok(0)
}

pub unsafe fn aclrtMalloc(start: *mut Handle, bytes: usize, _: aclrtMemMallocPolicy) -> Status {
    aclrtMallocHost(start, bytes)
}

pub unsafe fn aclrtMallocHost(start: *mut Handle, bytes: usize) -> Status {
    call("allocate", |machine| *start = machine.memory.allocate(bytes))
}

pub unsafe fn aclrtFree(start: Handle) -> Status {
    call("free", |machine| machine.memory.free(start, &machine.seen))
}

pub unsafe fn aclrtFreeHost(start: Handle) -> Status {
    aclrtFree(start)
}

/// It moves no data, but leaves the host's side initialised.
pub unsafe fn aclrtMemcpy(
    to: Handle,
    _: usize,
    from: *const c_void,
    bytes: usize,
    kind: aclrtMemcpyKind,
) -> Status {
    let is_download = kind == ACL_MEMCPY_DEVICE_TO_HOST;
    let on_device = Access::new(if is_download { from } else { to }, bytes, !is_download);
    to.write_bytes(0, bytes);
    call("blocking copy", |machine| machine.memory.check("a blocking copy", &on_device, &machine.seen))
}

pub unsafe fn aclrtMemcpyAsync(
    to: Handle,
    _: usize,
    from: *const c_void,
    bytes: usize,
    _: aclrtMemcpyKind,
    stream: Handle,
) -> Status {
    queue("copy", stream, Task::Plain, &[Access::new(from, bytes, false), Access::new(to, bytes, true)])
}

pub unsafe fn aclrtMemsetAsync(start: Handle, _: usize, _: i32, bytes: usize, stream: Handle) -> Status {
    queue("fill", stream, Task::Plain, &[Access::new(start, bytes, true)])
}

pub unsafe fn aclrtCreateStream(stream: *mut Handle) -> Status {
    call("create stream", |machine| {
        *stream = handle(machine.streams.len());
        machine.streams.push(Stream { device: machine.device(), ..Stream::default() });
    })
}

pub unsafe fn aclrtDestroyStream(stream: Handle) -> Status {
    step("destroy", Some(index(stream)), |machine| {
        let stream = machine.own_stream(index(stream));
        // A late record of an event is no work.
        let is_busy = stream.tasks[stream.done..].iter().any(|(task, _)| !matches!(task, Task::Record));
        assert!(!is_busy, "a busy stream is destroyed");
        stream.is_destroyed = true;
    });
    Ok(0)
}

pub unsafe fn aclrtStreamQuery(stream: Handle, status: *mut aclrtStreamStatus) -> Status {
    let runs = by_chance();
    let is_idle = step("query", Some(index(stream)), |machine| {
        let end = machine.end_of(index(stream));
        machine.query(end, runs)
    });
    *status = if is_idle { ACL_STREAM_STATUS_COMPLETE } else { ACL_STREAM_STATUS_NOT_READY };
    Ok(0)
}

/// It waits only for what was queued before it began.
pub unsafe fn aclrtSynchronizeStreamWithTimeout(stream: Handle, milliseconds: i32) -> Status {
    let stream = index(stream);
    let (end, aborts) = step("synchronize", Some(stream), |machine| {
        (machine.end_of(stream), machine.streams[stream].discarded.len())
    });
    if !wait(milliseconds, |machine| machine.run_to(end)) {
        return Ok(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
    }
    Ok(step("synchronized", Some(stream), |machine| {
        machine.tell(end);
        match machine.stream(stream) {
            stream if stream.discarded.len() > aborts => ACL_ERROR_RT_STREAM_ABORT,
            stream => {
                if std::mem::take(&mut stream.has_fault) {
                    ACL_ERROR_RT_AICORE_EXCEPTION
                } else {
                    0
                }
            }
        }
    }))
}

/// The events that it has yet to record are never reached.
pub unsafe fn aclrtStreamAbort(stream: Handle) -> Status {
    step("abort", Some(index(stream)), |machine| {
        let stream = machine.own_stream(index(stream));
        stream.discarded.push(stream.done..stream.tasks.len());
        stream.done = stream.tasks.len();
    });
    wake();
    Ok(0)
}

pub unsafe fn aclrtCreateEventExWithFlag(event: *mut Handle, _: u32) -> Status {
    call("create event", |machine| {
        *event = handle(machine.events.len());
        machine.events.push(Event { device: machine.device(), record: None, is_destroyed: false });
    })
}

pub unsafe fn aclrtDestroyEvent(event: Handle) -> Status {
    call("destroy event", |machine| machine.event(index(event)).is_destroyed = true)
}

pub unsafe fn aclrtRecordEvent(event: Handle, stream: Handle) -> Status {
    step("record", Some(index(stream)), |machine| {
        machine.event(index(event)).record = machine.queue(index(stream), Task::Record, &[]);
    });
    Ok(0)
}

fn record_of(machine: &mut Machine, event: Handle) -> machine::Point {
    machine.event(index(event)).record.expect("an event is used that was never recorded")
}

pub unsafe fn aclrtStreamWaitEvent(stream: Handle, event: Handle) -> Status {
    step("wait", Some(index(stream)), |machine| {
        assert_eq!(machine.device(), machine.event(index(event)).device, "a wait for another device's event");
        let task = Task::WaitFor(record_of(machine, event));
        machine.queue(index(stream), task, &[]);
    });
    Ok(0)
}

pub unsafe fn aclrtQueryEventStatus(event: Handle, status: *mut aclrtEventRecordedStatus) -> Status {
    let runs = by_chance();
    call("query event", |machine| {
        let point = record_of(machine, event);
        let is_reached = !machine.is_discarded(point) && machine.query(point, runs);
        *status =
            if is_reached { ACL_EVENT_RECORDED_STATUS_COMPLETE } else { ACL_EVENT_RECORDED_STATUS_NOT_READY };
    })
}

pub unsafe fn aclrtSynchronizeEventWithTimeout(event: Handle, milliseconds: i32) -> Status {
    let point = step("synchronize event", None, |machine| record_of(machine, event));
    if !wait(milliseconds, |machine| machine.run_to(point)) {
        return Ok(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT);
    }
    Ok(step("event synchronized", Some(point.0), |machine| {
        machine.event(index(event));
        machine.tell(point);
        if machine.is_discarded(point) { ACL_ERROR_RT_STREAM_ABORT } else { 0 }
    }))
}

/// Each runs on a thread of its own. It must not be aborted.
pub unsafe fn aclrtLaunchHostFunc(stream: Handle, function: aclrtHostFunc, argument: Handle) -> Status {
    let (stream, argument) = (index(stream), argument.expose_provenance());
    let queued = step("launch callback", Some(stream), |machine| machine.queue(stream, Task::Callback, &[]));
    let ((_, count), function) = queued.zip(function).expect("a callback is null, or captured");
    let thread = shuttle::thread::spawn(move || {
        wait(-1, |machine| machine.query((stream, count - 1), true));
        function(ptr::with_exposed_provenance_mut(argument));
        step("callback returned", Some(stream), |machine| machine.stream(stream).done += 1);
        wake();
    });
    drop(thread);
    Ok(0)
}

/// A graph has one branch here.
pub unsafe fn aclmdlRICaptureBegin(stream: Handle, _: aclmdlRICaptureMode) -> Status {
    call("begin capture", |machine| machine.own_stream(index(stream)).capture = Some(Vec::new()))
}

pub unsafe fn aclmdlRICaptureEnd(stream: Handle, graph: *mut Handle) -> Status {
    call("end capture", |machine| {
        *graph = handle(machine.graphs.len());
        let accesses = machine.own_stream(index(stream)).capture.take();
        machine.graphs.push(accesses.map(|accesses| (accesses, Vec::new())));
    })
}

pub unsafe fn aclmdlRIExecuteAsync(graph: Handle, stream: Handle) -> Status {
    step("replay", Some(index(stream)), |machine| {
        let (accesses, mut replays) =
            machine.graphs[index(graph)].take().expect("a destroyed graph is replayed");
        replays.extend(machine.queue(index(stream), Task::Plain, &accesses));
        machine.graphs[index(graph)] = Some((accesses, replays));
    });
    Ok(0)
}

pub unsafe fn aclmdlRIDestroy(graph: Handle) -> Status {
    call("destroy graph", |machine| {
        let (_, replays) = machine.graphs[index(graph)].take().expect("a graph is destroyed twice");
        let is_over = |(stream, count): &machine::Point| machine.seen.of(*stream) >= *count;
        assert!(replays.iter().all(is_over), "a graph is destroyed that may be running");
    })
}
