//! The tasks that the vendor exports on the host, and that work only in device code.

use super::TaskBatch;
use crate::custom::{CpuTs, Remote, Source, Thread};
use crate::status::unsupported;
use crate::{Op, Reducible, Result};
use acl::{Notify, Pod};
use std::time::Duration;

/// # Only from device code
///
/// These are an [`Unsupported`](crate::ErrorKind::Unsupported) error on every chip and release so far, which says what to use.
/// An AI CPU kernel can call their vendor's functions, with the handles of a [`Pack`](crate::custom::Pack).
impl TaskBatch<'_> {
    /// Writes, and then sets the peer's notify `index`. It needs an Ascend 950's kernel.
    #[doc(alias = "HcommWriteWithNotifyOnThread")]
    #[allow(unused_variables)]
    pub fn write_with_notify<T: Pod>(
        &mut self,
        thread: &Thread<CpuTs>,
        source: impl Source<T>,
        target: Remote<'_, T, CpuTs>,
        index: u32,
    ) -> Result<&mut Self> {
        self.refuse("a write with a notify", "an Ascend 950's", "`write` and then `notify_peer`")
    }

    /// The same for a reduction.
    #[doc(alias = "HcommWriteReduceWithNotifyOnThread")]
    #[allow(unused_variables)]
    pub fn write_reduce_with_notify<T: Reducible>(
        &mut self,
        thread: &Thread<CpuTs>,
        source: impl Source<T>,
        target: Remote<'_, T, CpuTs>,
        op: Op,
        index: u32,
    ) -> Result<&mut Self> {
        self.refuse("a write with a notify", "an Ascend 950's", "`write_reduce` and then `notify_peer`")
    }

    /// Sets a notify of the runtime. Outside a task graph, the host's build would take its id for a pointer.
    #[doc(alias = "HcommAclrtNotifyRecordOnThread")]
    #[allow(unused_variables)]
    pub fn record_notify(&mut self, thread: &Thread<CpuTs>, notify: &Notify) -> Result<&mut Self> {
        self.refuse(
            "setting a notify of the runtime",
            "an",
            "`Notify::record` on the stream, after the batch",
        )
    }

    /// Waits for a notify of the runtime. The same holds for it.
    #[doc(alias = "HcommAclrtNotifyWaitOnThread")]
    #[allow(unused_variables)]
    pub fn wait_notify(
        &mut self,
        thread: &Thread<CpuTs>,
        notify: &Notify,
        timeout: Duration,
    ) -> Result<&mut Self> {
        self.refuse(
            "a wait for a notify of the runtime",
            "an",
            "`Notify::wait` on the stream, before the batch",
        )
    }

    fn refuse(&self, task: &str, whose: &str, instead: &str) -> Result<&mut Self> {
        let problem = format!(
            "{task} can be queued only from device code, by {whose} AI CPU kernel. From the host, use {instead}"
        );
        Err(self.comm.label(unsupported(problem)))
    }
}
