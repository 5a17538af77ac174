//! Records and waits: between Threads, over a channel, and with the program's own notifies.

use super::{Kind, is_on_ai_cpu, pair, queue, thread};
use crate::hccl::resources::Engine;
use crate::hccl::resources::channel::Channel;
use crate::hccl::resources::thread::Thread;
use crate::hccl::{INTERNAL, PARA, is_950};
use crate::machine::{MACHINE, Soc};
use crate::notify::Numbered;
use crate::report::misuse;
use crate::status::{Status, failure};
use std::sync::Arc;
use std::time::{Duration, Instant};

fn deadline(limit: Option<Duration>) -> Option<Instant> {
    limit.map(|limit| Instant::now() + limit)
}

pub fn check_index(channel: &Channel, index: u32) -> Status {
    let text = || format!("channel {:#x} has no notify {index}", channel.handle);
    match index < channel.notifies {
        true => Ok(()),
        // That chip does not look.
        false if is_950() => Err(misuse(INTERNAL, text())),
        false => Err(failure(INTERNAL, text())),
    }
}

/// The channel, if the call goes to the host's own card and so takes no Thread.
fn on_host_card(thread: usize, handle: usize) -> Status<Option<Arc<Channel>>> {
    if is_on_ai_cpu() || !(is_950() || MACHINE.soc == Soc::A2 && MACHINE.release >= 902 && thread == 0) {
        return Ok(None);
    }
    let channel = Channel::find(handle)?;
    if !is_950() || channel.engine != Engine::Cpu {
        return Err(misuse(
            PARA,
            format!("the host takes channel {handle:#x} for one of its own card, which it is not"),
        ));
    }
    Ok(Some(channel))
}

pub fn record(thread: usize, channel: usize, index: u32) -> Status {
    let (thread, channel) = pair(thread, channel)?;
    check_index(&channel, index)?;
    queue(&thread, Kind::Channel(&channel.clone(), Some(index)), 0, move |step, _| {
        channel.record(step, index);
        Ok(())
    })
}

fn numbered(thread: &Thread, id: u64) -> Status<Numbered> {
    let device = thread.stream.device;
    Numbered::find(device, id)
        .ok_or_else(|| misuse(PARA, format!("device {device} has no notify with the id {id}")))
}

api! {
    fn HcommThreadNotifyRecordOnThread(handle: usize, target: usize, index: u32) {
        let (thread, target) = (thread(handle)?, thread(target)?);
        let flag = target.flag(index)?;
        if thread.stream.device != target.stream.device {
            return Err(misuse(PARA, "the Threads are of different devices".into()));
        } else if thread.stream.is_capturing() != target.stream.is_capturing() {
            return Err(misuse(PARA, "one of the Threads is being captured, and the other runs at once".into()));
        }
        queue(&thread, Kind::Link(target.handle, index), 0, move |step, _| {
            flag.record(step);
            Ok(())
        })
    }

    fn HcommThreadNotifyWaitOnThread(handle: usize, index: u32, seconds: u32) {
        let thread = thread(handle)?;
        let flag = thread.flag(index)?;
        queue(&thread, Kind::Link(handle, index), seconds, move |step, limit| flag.wait(step, deadline(limit)))
    }

    fn HcommAclrtNotifyRecordOnThread(handle: usize, id: u64) {
        let thread = thread(handle)?;
        let notify = numbered(&thread, id)?;
        queue(&thread, Kind::Numbered, 0, move |step, _| {
            notify.record(step);
            Ok(())
        })
    }

    fn HcommAclrtNotifyWaitOnThread(handle: usize, id: u64, seconds: u32) {
        let thread = thread(handle)?;
        let notify = numbered(&thread, id)?;
        queue(&thread, Kind::Numbered, seconds, move |step, limit| notify.wait(step, deadline(limit)))
    }

    fn HcommChannelNotifyRecordOnThread(thread: usize, channel: usize, index: u32) {
        on_host_card(thread, channel)?.map_or_else(|| record(thread, channel, index), |channel| channel.record_now(index))
    }

    fn HcommChannelNotifyWaitOnThread(thread: usize, channel: usize, index: u32, timeout: u32) {
        if let Some(channel) = on_host_card(thread, channel)? {
            return channel.wait_now(index, timeout);
        }
        let (thread, channel) = pair(thread, channel)?;
        check_index(&channel, index)?;
        let (kind, channel) = (Kind::Channel(&channel, Some(index)), channel.clone());
        queue(&thread, kind, timeout, move |step, limit| channel.wait(step, index, deadline(limit)))
    }
}
