//! Events, in the three kinds that share one C type.

use crate::graph::capture;
use crate::handles::{Id, Ids, Table};
use crate::order::{self, Clock};
use crate::report::{misuse, report, unmodelled};
use crate::stall::Awaited;
use crate::status::{self, ACL_INVALID, Out, RT_INVALID, Status, UNSUPPORTED, failure, out, put};
use crate::stream::health::Health;
use crate::stream::wait::{ABORTED, Stop, Watched, seconds_from_now};
use crate::stream::{self, Stream};
use crate::{device, lock};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

const NO_TIMESTAMP: i32 = 107006;
const RECORDED_OUTSIDE: i32 = 107024;
const CAPTURED: i32 = 107028;
const NO_EVENT_LEFT: i32 = 207007;
const NEVER_RECORDED: i32 = 507000;
const SYNC_TIMEOUT: i32 = 507047;

const SYNC: u32 = 0x1;
const PROGRESS: u32 = 0x2;
const TIME_LINE: u32 = 0x8;
const DEVICE_USE_ONLY: u32 = 0x10;
const EXTERNAL: u32 = 0x20;
const IPC: u32 = 0x40;

/// For each device. Only flag events that streams can wait on are counted, since they keep their slot.
const MOST_EVENTS: u32 = 65536;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Flag,
    Ex,
}

#[derive(Clone, Default)]
enum Progress {
    #[default]
    Pending,
    /// With the time since the simulated devices started.
    Reached(Clock, Duration),
    /// Its stream was aborted. The host takes it for complete; streams that wait for it hang.
    Dropped,
}

/// One record of an event. A wait for a plain or Ex event keeps the record that it was queued for.
struct Record {
    progress: Watched<Progress>,
    stream_id: u32,
    stream: usize,
}

impl Record {
    fn name(&self, event: usize) -> String {
        let is_dropped = self.progress.read(|progress| matches!(progress, Progress::Dropped));
        let fate = if is_dropped { "was aborted before it recorded" } else { "is to record" };
        format!("event {event:#x}, which stream {:#x} {fate}", self.stream)
    }
}

/// The recording task's hold on a record.
struct Promise(Arc<Record>);

impl Drop for Promise {
    fn drop(&mut self) {
        if self.0.progress.read(|progress| matches!(progress, Progress::Pending)) {
            self.0.progress.change(|progress| *progress = Progress::Dropped);
        }
    }
}

/// A flag event's one hardware bit, which records set and resets clear.
type Bit = Watched<Option<Clock>>;

struct Event {
    handle: usize,
    kind: Kind,
    flags: u32,
    context: usize,
    device: i32,
    health: Arc<Health>,
    last: Mutex<Option<Arc<Record>>>,
    bit: Option<(Arc<Bit>, Id)>,
}

static EVENTS: Table<Event> = Table::new("event");
static IDS: Ids = Ids::new("events", NO_EVENT_LEFT);
static START: LazyLock<Instant> = LazyLock::new(Instant::now);
/// Seconds, for waits that name no timeout of their own.
static WAIT_TIMEOUT: AtomicU32 = AtomicU32::new(0);

fn create(place: Out<usize>, kind: Kind, flags: u32) -> Status {
    let (place, context) = (out(place)?, device::current()?);
    let alone = if kind == Kind::Ex { [IPC].as_slice() } else { &[DEVICE_USE_ONLY, EXTERNAL] };
    let is_ordinary = flags != 0 && flags & !(SYNC | PROGRESS | TIME_LINE) == 0;
    require!(is_ordinary || alone.contains(&flags), RT_INVALID, "bad flags {flags:#x}");
    if flags & (DEVICE_USE_ONLY | IPC) != 0 {
        return Err(unmodelled("a device-side or IPC event"));
    }
    let (context, device, health) = (context.handle, context.device, Health::of(context.handle));
    let has_bit = kind == Kind::Flag && flags & (SYNC | EXTERNAL) != 0;
    let bit = if has_bit { Some((Arc::default(), IDS.take(device, MOST_EVENTS)?)) } else { None };
    let last = Mutex::default();
    LazyLock::force(&START);
    place.write(EVENTS.insert(|handle| Event { handle, kind, flags, context, device, health, last, bit }));
    Ok(())
}

fn live(handle: usize) -> Status<Arc<Event>> {
    let event = EVENTS.get(handle)?;
    if device::CONTEXTS.find(event.context).is_none() {
        return Err(misuse(RT_INVALID, "the event's context was destroyed; the real runtime crashes".into()));
    }
    Ok(event)
}

/// An event whose state the host may ask for.
fn observable(handle: usize) -> Status<Arc<Event>> {
    let event = live(handle)?;
    require!(event.flags != EXTERNAL, UNSUPPORTED, "the host cannot observe an external event");
    require!(!capture::holds_event(handle), CAPTURED, "the event was recorded in an open capture");
    Ok(event)
}

impl Event {
    fn last_record(&self) -> Option<Arc<Record>> {
        lock(&self.last).clone()
    }

    fn bit(&self) -> Option<Arc<Bit>> {
        self.bit.as_ref().map(|(bit, _)| bit.clone())
    }

    /// Whether a capture turns its records and waits into edges. An external event's stay tasks.
    fn makes_edges_on(&self, stream: &Stream) -> Status<bool> {
        let captured = stream.is_capturing() && self.flags != EXTERNAL;
        require!(!captured || self.kind == Kind::Ex, UNSUPPORTED, "only an Ex event can be captured");
        Ok(captured)
    }
}

pub fn count() -> usize {
    EVENTS.handles(|_| true).len()
}

fn record(event: usize, stream: usize) -> Status {
    let (event, stream) = (live(event)?, stream::owned(stream)?);
    if event.makes_edges_on(&stream)? {
        return if event.flags & SYNC == 0 { Ok(()) } else { capture::record(event.handle, &stream) };
    }
    let record =
        Arc::new(Record { progress: Watched::default(), stream_id: stream.id, stream: stream.handle });
    let (promise, bit) = (Promise(record.clone()), event.bit());
    stream.submit(stream::Kind::Event, move |step| {
        bit.as_ref().inspect(|bit| bit.change(|bit| _ = bit.get_or_insert_with(|| step.clock.clone())));
        let reached = Progress::Reached(step.clock.clone(), START.elapsed());
        promise.0.progress.change(|progress| *progress = reached);
        Ok(())
    })?;
    *lock(&event.last) = Some(record);
    Ok(())
}

fn wait(stream: usize, event: usize, seconds: u32) -> Status {
    let (event, stream) = (live(event)?, stream::owned(stream)?);
    require!(event.flags & (SYNC | EXTERNAL) != 0, UNSUPPORTED, "the event lacks ACL_EVENT_SYNC");
    if capture::wait(event.handle, &stream)? {
        return Ok(());
    }
    let (captured, handle) = (event.makes_edges_on(&stream)?, event.handle);
    if let Some(bit) = event.bit() {
        return stream.submit(stream::Kind::Event, move |step| {
            let awaited = || Awaited::by(step, format_args!("a record of event {handle:#x}")).here();
            step.clock.join(&bit.wait(&step.halt, seconds_from_now(seconds), awaited, |bit| bit.clone())?);
            Ok(())
        });
    }
    let Some(record) = event.last_record() else {
        require!(event.kind == Kind::Ex, RT_INVALID, "the event was never recorded");
        return Ok(());
    };
    require!(!captured, RECORDED_OUTSIDE, "the event was recorded outside the capture");
    if event.kind == Kind::Ex && event.device != stream.device {
        let call = status::current_call();
        report(&format!("{call}: the real runtime may drop a wait for another device's Ex event"));
        // It takes equal ids for the same stream.
        if record.stream_id == stream.id {
            return Ok(());
        }
    }
    if record.progress.read(|progress| matches!(progress, Progress::Dropped)) {
        return Ok(());
    }
    stream.submit(stream::Kind::Event, move |step| {
        let reached = |progress: &mut Progress| match progress {
            Progress::Reached(clock, _) => Some(clock.clone()),
            _ => None,
        };
        let awaited = || Awaited::by(step, record.name(handle)).here();
        step.clock.join(&record.progress.wait(&step.halt, seconds_from_now(seconds), awaited, reached)?);
        Ok(())
    })
}

/// Whether the record is over, which the host then knows.
fn is_over(record: &Record) -> bool {
    record.progress.read(|progress| {
        if let Progress::Reached(clock, _) = progress {
            order::host_saw(clock);
        }
        !matches!(progress, Progress::Pending)
    })
}

/// Neither gives nor takes the error of a failed task, unless that stopped the context.
fn synchronize(handle: usize, timeout: i32) -> Status {
    let (deadline, event) = (stream::deadline(timeout)?, observable(handle)?);
    event.health.check()?;
    let Some(record) = event.last_record().filter(|record| !is_over(record)) else { return Ok(()) };
    let ended = |progress: &mut Progress| (!matches!(progress, Progress::Pending)).then(|| progress.clone());
    let progress = record.progress.wait(
        &event.health.halt,
        deadline,
        || Awaited::by_host(record.name(handle)).here(),
        ended,
    );
    event.health.check()?;
    match progress {
        Ok(Progress::Reached(clock, _)) => order::host_saw(&clock),
        Err(Stop::Expired) => return Err(failure(SYNC_TIMEOUT, "the event is still pending")),
        _ => return Err(failure(ABORTED, "the event's stream was aborted")),
    }
    Ok(())
}

fn timestamp(handle: usize) -> Status<Duration> {
    let event = observable(handle)?;
    let record = event.last_record().ok_or_else(|| failure(NEVER_RECORDED, "an event was never recorded"))?;
    match record.progress.read(Progress::clone) {
        Progress::Reached(_, time) if event.flags & TIME_LINE != 0 => Ok(time),
        _ => Err(failure(NO_TIMESTAMP, "an event has no timestamp")),
    }
}

/// The flag of a record or a wait.
fn require_default(flag: u32) -> Status {
    require!(flag <= 1, ACL_INVALID, "the flag {flag} is unknown");
    if flag == 0 { Ok(()) } else { Err(unmodelled("an external record or wait of an Ex event")) }
}

api! {
    fn aclrtCreateEvent(event: Out<usize>) {
        create(event, Kind::Plain, SYNC | PROGRESS | TIME_LINE)
    }

    fn aclrtCreateEventWithFlag(event: Out<usize>, flags: u32) {
        create(event, Kind::Flag, flags)
    }

    fn aclrtCreateEventExWithFlag(event: Out<usize>, flags: u32) {
        create(event, Kind::Ex, flags)
    }

    fn aclrtDestroyEvent(handle: usize) {
        let event = EVENTS.get(handle)?;
        EVENTS.remove(handle);
        if device::CONTEXTS.filter(|context| context.device == event.device).is_empty() {
            return Err(misuse(RT_INVALID, "the event's device is closed; the real runtime crashes".into()));
        }
        Ok(())
    }

    fn aclrtGetEventAvailNum(count: Out<u32>) {
        put(count, MOST_EVENTS - IDS.taken(device::current()?.device))
    }

    fn aclrtRecordEvent(event: usize, stream: usize) {
        record(event, stream)
    }

    fn aclrtRecordEventWithFlag(event: usize, stream: usize, flag: u32) {
        require_default(flag).and_then(|()| record(event, stream))
    }

    fn aclrtResetEvent(event: usize, stream: usize) {
        let (event, stream) = (live(event)?, stream::owned(stream)?);
        require!(event.kind != Kind::Ex, UNSUPPORTED, "an Ex event cannot be reset");
        event.makes_edges_on(&stream)?;
        let Some(bit) = event.bit() else { return Ok(()) };
        stream.submit(stream::Kind::Event, move |_| {
            bit.change(Option::take);
            Ok(())
        })
    }

    fn aclrtSetOpWaitTimeout(seconds: u32) {
        WAIT_TIMEOUT.store(seconds, Ordering::Relaxed);
        Ok(())
    }

    fn aclrtStreamWaitEvent(stream: usize, event: usize) {
        wait(stream, event, WAIT_TIMEOUT.load(Ordering::Relaxed))
    }

    fn aclrtStreamWaitEventWithTimeout(stream: usize, event: usize, seconds: i32) {
        require!(seconds >= 0, RT_INVALID, "the timeout {seconds} is negative");
        wait(stream, event, seconds as u32)
    }

    fn aclrtStreamWaitEventWithFlag(stream: usize, event: usize, seconds: u32, flag: u32) {
        require_default(flag).and_then(|()| wait(stream, event, seconds))
    }

    fn aclrtQueryEventStatus(event: usize, complete: Out<u32>) {
        let event = observable(event)?;
        event.health.check()?;
        put(complete, event.last_record().map_or(event.kind == Kind::Ex, |record| is_over(&record)).into())
    }

    fn aclrtSynchronizeEvent(event: usize) {
        synchronize(event, -1)
    }

    fn aclrtSynchronizeEventWithTimeout(event: usize, timeout: i32) {
        synchronize(event, timeout)
    }

    fn aclrtEventGetTimestamp(event: usize, microseconds: Out<u64>) {
        out(microseconds)?.write(timestamp(event)?.as_micros() as u64);
        Ok(())
    }

    fn aclrtEventElapsedTime(milliseconds: Out<f32>, start: usize, end: usize) {
        let (start, end) = (timestamp(start)?, timestamp(end)?);
        put(milliseconds, ((end.as_secs_f64() - start.as_secs_f64()) * 1000.0) as f32)
    }
}
