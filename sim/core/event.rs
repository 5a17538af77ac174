//! Events, in the three kinds that share one C type.

use crate::handles::Table;
use crate::order::{self, Clock};
use crate::report::{misuse, unmodelled};
use crate::status::{Out, RT_INVALID, Status, UNSUPPORTED, failure, out, put};
use crate::{device, lock, stream};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Instant;

const NO_TIMESTAMP: i32 = 107006;
const NEVER_RECORDED: i32 = 507000;
const SYNC_TIMEOUT: i32 = 507047;

const SYNC: u32 = 0x1;
const PROGRESS: u32 = 0x2;
const TIME_LINE: u32 = 0x8;
/// DEVICE_USE_ONLY, EXTERNAL and IPC.
const SPECIAL: u32 = 0x10 | 0x20 | 0x40;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Flag,
    Ex,
}

/// One record of an event. A wait keeps the record that it was queued for.
#[derive(Default)]
struct Record {
    reached: Mutex<Option<(Clock, Instant)>>,
    changed: Condvar,
}

impl Record {
    fn wait(&self, deadline: Option<Instant>) -> Option<(Clock, Instant)> {
        stream::wait_while(&self.changed, lock(&self.reached), deadline, |reached| reached.is_none()).clone()
    }
}

#[derive(Default)]
struct Records {
    last: Option<Arc<Record>>,
    /// A flag event's next record, which waits may be queued for already.
    next: Option<Arc<Record>>,
}

struct Event {
    kind: Kind,
    flags: u32,
    context: usize,
    device: i32,
    records: Mutex<Records>,
}

static EVENTS: Table<Event> = Table::new("event");

fn create(place: Out<usize>, kind: Kind, flags: u32) -> Status {
    let (place, context) = (out(place)?, device::current()?);
    require!(
        flags != 0 && flags & !(SYNC | PROGRESS | TIME_LINE | SPECIAL) == 0,
        RT_INVALID,
        "bad flags {flags:#x}"
    );
    if flags & SPECIAL != 0 {
        return Err(unmodelled("an external, device-side or IPC event"));
    }
    let records = Mutex::new(Records { last: None, next: (kind == Kind::Flag).then(Arc::default) });
    place.write(EVENTS.insert(|_| Event {
        kind,
        flags,
        context: context.handle,
        device: context.device,
        records,
    }));
    Ok(())
}

fn live(handle: usize) -> Status<Arc<Event>> {
    let event = EVENTS.get(handle)?;
    if device::CONTEXTS.find(event.context).is_none() {
        return Err(misuse(RT_INVALID, "the event's context was destroyed; the real runtime crashes".into()));
    }
    Ok(event)
}

fn last_record(event: &Event) -> Option<Arc<Record>> {
    lock(&event.records).last.clone()
}

fn synchronize(handle: usize, timeout: i32) -> Status {
    let deadline = stream::deadline(timeout)?;
    if let Some(record) = last_record(&*live(handle)?) {
        let (clock, _) =
            record.wait(deadline).ok_or_else(|| failure(SYNC_TIMEOUT, "the event is still pending"))?;
        order::host_saw(&clock);
    }
    Ok(())
}

fn timestamp(handle: usize) -> Status<Instant> {
    let event = live(handle)?;
    let record = last_record(&event).ok_or_else(|| failure(NEVER_RECORDED, "an event was never recorded"))?;
    let reached =
        lock(&record.reached).as_ref().map(|(_, time)| *time).filter(|_| event.flags & TIME_LINE != 0);
    reached.ok_or_else(|| failure(NO_TIMESTAMP, "an event has no timestamp"))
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

    fn aclrtRecordEvent(event: usize, stream: usize) {
        let (event, stream) = (live(event)?, stream::owned(stream)?);
        let mut records = lock(&event.records);
        let record = records.next.take().unwrap_or_default();
        records.last = Some(record.clone());
        drop(records);
        stream.submit(move |step| {
            *lock(&record.reached) = Some((step.clock.clone(), Instant::now()));
            record.changed.notify_all();
            Ok(())
        })
    }

    fn aclrtResetEvent(event: usize, stream: usize) {
        let (event, _) = (live(event)?, stream::owned(stream)?);
        require!(event.kind != Kind::Ex, UNSUPPORTED, "an Ex event cannot be reset");
        if event.kind == Kind::Flag {
            lock(&event.records).next.get_or_insert_default();
        }
        Ok(())
    }

    fn aclrtStreamWaitEvent(stream: usize, event: usize) {
        let (event, stream) = (live(event)?, stream::owned(stream)?);
        require!(event.flags & SYNC != 0, UNSUPPORTED, "the event lacks ACL_EVENT_SYNC");
        if event.kind == Kind::Ex && event.device != stream.device {
            return Err(misuse(RT_INVALID, "the real runtime may drop a wait for another device's Ex event".into()));
        }
        let records = lock(&event.records);
        let record = records.next.clone().or(records.last.clone());
        drop(records);
        let Some(record) = record else {
            require!(event.kind == Kind::Ex, RT_INVALID, "the event was never recorded");
            return Ok(());
        };
        stream.submit(move |step| {
            record.wait(None).inspect(|(clock, _)| step.clock.join(clock));
            Ok(())
        })
    }

    fn aclrtQueryEventStatus(event: usize, complete: Out<u32>) {
        let event = live(event)?;
        let Some(record) = last_record(&event) else { return put(complete, (event.kind == Kind::Ex).into()) };
        let reached = lock(&record.reached).as_ref().inspect(|(clock, _)| order::host_saw(clock)).is_some();
        put(complete, reached.into())
    }

    fn aclrtSynchronizeEvent(event: usize) {
        synchronize(event, -1)
    }

    fn aclrtSynchronizeEventWithTimeout(event: usize, timeout: i32) {
        synchronize(event, timeout)
    }

    fn aclrtEventElapsedTime(milliseconds: Out<f32>, start: usize, end: usize) {
        let (start, end) = (timestamp(start)?, timestamp(end)?);
        put(milliseconds, ((end - start).as_secs_f32() - (start - end).as_secs_f32()) * 1000.0)
    }
}
