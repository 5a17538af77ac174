//! The tasks that order threads and ranks.

use super::TaskBatch;
use crate::Result;
use crate::custom::task::Task;
use crate::custom::thread::RESERVED;
use crate::custom::{Channel, CpuTs, Thread};
use std::time::Duration;

/// # Notifies
///
/// A notify is one flag: it is set after the earlier tasks of the thread that sets it, and a wait clears it. Setting it
/// twice before a wait may count as once. A wait holds up its thread, and not the caller.
impl TaskBatch<'_> {
    /// Sets notify `index` of the `other` thread.
    #[doc(alias = "HcommThreadNotifyRecordOnThread")]
    pub fn notify_thread(
        &mut self,
        thread: &Thread<CpuTs>,
        other: &Thread<CpuTs>,
        index: u32,
    ) -> Result<&mut Self> {
        let index = self.index_on(other, index)?;
        self.check_thread(other)?;
        self.enlist(other, Duration::ZERO)?;
        self.add(thread, Task::NotifyThread { other: other.raw, index }, Duration::ZERO, [])
    }

    /// Waits for the thread's own notify `index`.
    #[doc(alias = "HcommThreadNotifyWaitOnThread")]
    pub fn wait_thread(
        &mut self,
        thread: &Thread<CpuTs>,
        index: u32,
        timeout: Duration,
    ) -> Result<&mut Self> {
        let index = self.index_on(thread, index)?;
        self.add(thread, Task::WaitThread { index }, timeout, [])
    }

    /// Sets notify `index` at the peer's end of `channel`.
    #[doc(alias = "HcommChannelNotifyRecordOnThread")]
    pub fn notify_peer(
        &mut self,
        thread: &Thread<CpuTs>,
        channel: &Channel<CpuTs>,
        index: u32,
    ) -> Result<&mut Self> {
        let channel = self.channel_with(channel, index)?;
        self.add(thread, Task::NotifyPeer { channel, index }, Duration::ZERO, [])
    }

    /// Waits for notify `index` at this end of `channel`.
    #[doc(alias = "HcommChannelNotifyWaitOnThread")]
    pub fn wait_peer(
        &mut self,
        thread: &Thread<CpuTs>,
        channel: &Channel<CpuTs>,
        index: u32,
        timeout: Duration,
    ) -> Result<&mut Self> {
        let channel = self.channel_with(channel, index)?;
        self.add(thread, Task::WaitPeer { channel, index }, timeout, [])
    }

    fn index_on(&self, thread: &Thread<CpuTs>, index: u32) -> Result<u32> {
        match index < thread.notifies {
            true => Ok(index + RESERVED),
            false => Err(self
                .comm
                .invalid(format!("the thread has {} notifies, and none numbered {index}", thread.notifies))),
        }
    }

    fn channel_with(&self, channel: &Channel<CpuTs>, index: u32) -> Result<u64> {
        self.check_home(&channel.end.home, "channel")?;
        channel.end.check_index(index).map(|_| channel.end.raw).map_err(|error| self.comm.label(error))
    }
}
