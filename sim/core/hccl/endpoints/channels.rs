//! The calls on stand-alone channels. Each release connects them in its own way.

use super::Endpoint;
use super::connection::Connection;
use super::handshake::Stage;
use super::request::Description;
use crate::hccl::resources::Engine::{self, *};
use crate::hccl::resources::channel::Channel;
use crate::hccl::topology::descriptions::ROCE;
use crate::hccl::{
    AGAIN, INTERNAL, NETWORK, NOT_FOUND, PARA, PTR, TIMEOUT, current_context, is_950, pointer,
};
use crate::lock;
use crate::machine::MACHINE;
use crate::report::misuse;
use crate::status::{Out, Status, failure};
use std::collections::BTreeMap;
use std::slice;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

static CONNECTIONS: Mutex<BTreeMap<usize, Arc<Connection>>> = Mutex::new(BTreeMap::new());

pub fn count_on(endpoint: &Endpoint) -> usize {
    lock(&CONNECTIONS).values().filter(|it| it.endpoint.handle == endpoint.handle).count()
}

/// A channel that has given this registration to its peer.
pub fn exchanging(registration: usize) -> Option<usize> {
    let has_it = |it: &&Arc<Connection>| it.request.memory.iter().any(|it| it.handle == registration);
    lock(&CONNECTIONS).values().find(has_it).map(|it| it.channel.handle)
}

/// From 9.1 the current device is part of the key.
fn find(handle: usize) -> Status<Arc<Connection>> {
    let device = (MACHINE.release > 900).then(current_context).transpose()?.map(|context| context.device);
    let found = lock(&CONNECTIONS)
        .get(&handle)
        .cloned()
        .filter(|it| device.is_none_or(|device| device == it.endpoint.device));
    found.ok_or_else(|| failure(NOT_FOUND, format!("this device has no stand-alone channel {handle:#x}")))
}

fn check(stage: Stage) -> Status {
    require!(stage != Stage::Failed, NETWORK, "the peer has left, or does not agree");
    require!(stage != Stage::TimedOut, TIMEOUT, "no peer has the matching addresses, role, port and name");
    Ok(())
}

/// 9.1 does not return before all are ready.
fn connect(all: &[Connection]) -> Status {
    loop {
        all.iter().try_for_each(|it| check(it.poll()))?;
        let mut waiting = all.iter().filter(|it| !lock(&it.handshake).is_over());
        let Some(first) = waiting.next() else { return all.iter().try_for_each(Connection::open) };
        // It hears only one peer at a time, and another may need a step first.
        let handshake = lock(&first.handshake);
        handshake
            .sleep(waiting.next().map_or(handshake.deadline, |_| Instant::now() + Duration::from_millis(20)));
    }
}

/// 9.0 stops at the first failure, and the result says whether all are ready.
fn poll_old(handles: &[usize], mut write: impl FnMut(usize, i32)) -> Status {
    let mut are_ready = true;
    for (index, handle) in handles.iter().enumerate() {
        let connection = find(*handle)?;
        let stage = connection.poll();
        check(stage)?;
        are_ready &= stage == Stage::Ready;
        write(
            index,
            match stage {
                Stage::Ready => connection.open().map(|()| 3)?,
                _ => (stage == Stage::SocketUp).into(),
            },
        );
    }
    require!(are_ready, AGAIN, "a channel is still connecting");
    Ok(())
}

/// The AI CPU's channels of one call become ready together, since one launch takes them to the device.
fn poll(handles: &[usize], mut write: impl FnMut(usize, i32)) -> Status {
    let polled =
        handles.iter().map(|handle| find(*handle).map(|it| (it.poll(), it))).collect::<Status<Vec<_>>>()?;
    let all_ready =
        |engine| polled.iter().all(|(stage, it)| it.channel.engine != engine || *stage == Stage::Ready);
    let held: Vec<_> = [AiCpu, AiCpuTs].into_iter().filter(|engine| !all_ready(*engine)).collect();
    for (index, (stage, connection)) in polled.iter().enumerate() {
        write(
            index,
            match stage {
                Stage::Ready if !held.contains(&connection.channel.engine) => {
                    connection.open().map(|()| 0)?
                }
                Stage::Failed => 2,
                Stage::TimedOut => 3,
                _ => 1,
            },
        );
    }
    Ok(())
}

/// # Safety
///
/// `handles` must be null or an array of `count`.
unsafe fn list<'a>(handles: *const usize, count: u32) -> Status<&'a [usize]> {
    require!(!handles.is_null(), PTR, "a pointer is null");
    require!(count > 0, PARA, "there are no channels");
    // SAFETY: the caller's condition.
    Ok(unsafe { slice::from_raw_parts(handles, count as usize) })
}

api! {
    fn HcommChannelCreate(handle: usize, engine: i32, array: *const u8, count: u32, places: *mut usize) {
        require!(handle != 0 && !array.is_null() && !places.is_null(), PTR, "a pointer is null");
        require!(count > 0, PARA, "there are no channels");
        // SAFETY: the interface takes an array of that many.
        let descriptions = (0..count as usize).map(|index| unsafe { Description::at(array, index) }).collect::<Status<Vec<_>>>()?;
        if MACHINE.release > 900 {
            current_context()?;
        }
        let endpoint = super::find(handle).map_err(|error| misuse(error.code, error.text))?;
        let engine = Engine::new(engine).map_err(|error| failure(NOT_FOUND, error.text))?;
        let mut made = Vec::new();
        let mut result = descriptions.iter().try_for_each(|description| {
            // SAFETY: the interface takes a description whose handles are an array.
            let request = unsafe { description.request(&endpoint, engine) }?;
            Connection::new(&endpoint, engine, request).map(|connection| made.push(connection))
        });
        if MACHINE.release == 901 {
            result = result.and_then(|()| connect(&made));
        }
        for (index, connection) in made.into_iter().enumerate() {
            // A failure undoes nothing. 9.0 has given the handles out, and later releases lose them.
            if result.is_ok() || MACHINE.release <= 900 {
                // SAFETY: the interface takes an array of `count`.
                unsafe { places.add(index).write(connection.channel.handle) };
                lock(&CONNECTIONS).insert(connection.channel.handle, Arc::new(connection));
            } else {
                connection.channel.end();
                lock(&endpoint.lost).push(connection.handshake);
            }
        }
        result
    }

    fn HcommChannelGetStatus(handles: *const usize, count: u32, statuses: *mut i32) {
        require!(!statuses.is_null(), PTR, "a pointer is null");
        // SAFETY: the interface takes two arrays of that many.
        let (handles, write) = unsafe { (list(handles, count)?, |index, status| statuses.add(index).write(status)) };
        match MACHINE.release {
            ..=900 => return poll_old(handles, write),
            901 => (0..handles.len()).for_each(|index| write(index, 0)),
            _ => poll(handles, write).map_err(|error| failure(INTERNAL, error.text))?,
        }
        Ok(())
    }

    fn HcommChannelGetNotifyNum(handle: usize, count: Out<u32>) {
        let count = pointer(count)?;
        let found = find(handle);
        if found.as_ref().is_ok_and(|it| matches!(it.channel.engine, Cpu | Aiv) && it.channel.protocol != ROCE) {
            misuse(PARA, "it succeeds and writes nothing for a UB channel of the CPU or of a vector core".into());
            return Ok(());
        }
        // The channels of a 950's communicators are of the same kind.
        let of_comm = |error| if is_950() && !lock(&CONNECTIONS).contains_key(&handle) { Channel::find(handle).map_err(|_| error) } else { Err(error) };
        count.write(found.map(|it| it.channel.clone()).or_else(of_comm)?.notifies);
        Ok(())
    }

    fn HcommChannelDestroy(handles: *const usize, count: u32) {
        // SAFETY: the interface takes an array of that many.
        for handle in unsafe { list(handles, count) }? {
            let connection = find(*handle)?;
            lock(&CONNECTIONS).remove(handle);
            connection.channel.end();
            lock(&connection.channel.memories.remote).clear();
        }
        Ok(())
    }
}
