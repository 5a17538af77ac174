//! The vendor's functions on streams.

use super::health::Health;
use super::{IDS, MOST_STREAMS, NEVER_SYNCHRONISED, Owner, STREAMS, any, deadline, insert, owned, reserve};
use crate::status::{Out, RT_INVALID, Status, UNSUPPORTED, out, put};
use crate::{device, lock, order};
use std::sync::atomic::Ordering::SeqCst;
use std::time::Instant;

const KNOWN_FLAGS: u32 = 0x3F;
const DEVICE_USE_ONLY: u32 = 0x20;

const GREATEST_PRIORITY: i32 = 0;
const LEAST_PRIORITY: i32 = 7;

fn create(place: Out<usize>, priority: u32, flags: u32) -> Status {
    let (place, flags) = (out(place)?, flags & KNOWN_FLAGS);
    require!(
        flags & DEVICE_USE_ONLY == 0 || flags == DEVICE_USE_ONLY,
        RT_INVALID,
        "ACL_STREAM_DEVICE_USE_ONLY goes with no other flag"
    );
    let context = device::current()?;
    // The runtime core takes the priority as signed.
    let priority = (priority as i32).clamp(GREATEST_PRIORITY, LEAST_PRIORITY) as u32;
    place.write(insert(context.handle, reserve(context.device)?, priority, flags, Owner::Program));
    Ok(())
}

fn destroy(handle: usize, force: bool) -> Status {
    STREAMS.get(handle)?.refuse_capturing()?;
    let stream = owned(handle)?;
    stream.health.aborts.fetch_add(force.into(), SeqCst);
    stream.report_if_busy(force);
    stream.destroy(force)
}

/// The real call switches to the stream's context, and does not switch back if that has failed already.
fn synchronize(stream: usize, deadline: Option<Instant>) -> Status {
    let stream = any(stream)?;
    stream.health.check().inspect_err(|_| device::make_current(stream.context))?;
    stream.synchronize(deadline)
}

/// The current context's streams only, as the real call does. It takes every stream's error and gives the first.
fn synchronize_device(timeout: i32) -> Status {
    let (deadline, context) = (deadline(timeout)?, device::current()?.handle);
    let streams = STREAMS.filter(|stream| stream.context == context && stream.owner != Owner::AiCpu);
    streams.iter().try_for_each(|stream| stream.refuse_capturing())?;
    Health::of(context).check()?;
    let mut first = None;
    for stream in streams {
        let error = match stream.drain(deadline) {
            Ok(mut queue) => queue.error.take(),
            // Another thread destroyed it meanwhile.
            Err(_) if STREAMS.find(stream.handle).is_none() => None,
            Err(error) => return Err(error),
        };
        first = first.or(error);
    }
    first.map_or(Ok(()), Err)
}

api! {
    fn aclrtCreateStream(stream: Out<usize>) {
        create(stream, 0, 0)
    }

    fn aclrtCreateStreamWithConfig(stream: Out<usize>, priority: u32, flags: u32) {
        create(stream, priority, flags)
    }

    fn aclrtDestroyStream(stream: usize) {
        destroy(stream, false)
    }

    fn aclrtDestroyStreamForce(stream: usize) {
        destroy(stream, true)
    }

    fn aclrtGetStreamAvailableNum(count: Out<u32>) {
        put(count, MOST_STREAMS.saturating_sub(IDS.taken(device::current()?.device)))
    }

    fn aclrtStreamGetId(stream: usize, id: Out<u32>) {
        out(id)?.write(any(stream)?.id);
        Ok(())
    }

    fn aclrtStreamGetPriority(stream: usize, priority: Out<u32>) {
        out(priority)?.write(any(stream)?.priority);
        Ok(())
    }

    fn aclrtStreamGetFlags(stream: usize, flags: Out<u32>) {
        out(flags)?.write(any(stream)?.flags);
        Ok(())
    }

    fn aclrtDeviceGetStreamPriorityRange(least: Out<i32>, greatest: Out<i32>) {
        least.map(|least| least.write(LEAST_PRIORITY));
        greatest.map(|greatest| greatest.write(GREATEST_PRIORITY));
        Ok(())
    }

    fn aclrtSynchronizeStream(stream: usize) {
        synchronize(stream, None)
    }

    fn aclrtSynchronizeStreamWithTimeout(stream: usize, timeout: i32) {
        let deadline = deadline(timeout)?;
        synchronize(stream, deadline)
    }

    fn aclrtSynchronizeDevice() {
        synchronize_device(-1)
    }

    fn aclrtSynchronizeDeviceWithTimeout(timeout: i32) {
        synchronize_device(timeout)
    }

    fn aclrtStreamQuery(stream: usize, not_ready: Out<u32>) {
        let stream = any(stream)?;
        stream.refuse_capturing()?;
        if stream.flags & NEVER_SYNCHRONISED == 0 {
            stream.health.check()?;
        }
        let queue = lock(&stream.queue);
        if queue.done == queue.submitted {
            order::host_saw(&queue.clock);
        }
        put(not_ready, (queue.done < queue.submitted).into())
    }

    fn aclrtStreamAbort(stream: usize) {
        let stream = owned(stream)?;
        stream.health.aborts.fetch_add(1, SeqCst);
        stream.abort()
    }

    fn aclrtSetStreamFailureMode(handle: usize, mode: u64) {
        let (stream, stop) = (any(handle)?, mode & 1 == 1);
        require!(stream.flags & DEVICE_USE_ONLY == 0, UNSUPPORTED, "a device-side stream has no failure mode");
        let mut asked = lock(&stream.asked_to_stop);
        if *asked != stop {
            require!(stop, UNSUPPORTED, "stop-on-failure cannot be undone");
            owned(handle)?.health.stop_on_failure();
            *asked = true;
        }
        Ok(())
    }
}
