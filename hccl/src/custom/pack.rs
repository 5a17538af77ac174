//! Handles laid out as a C struct.

use super::{AiCpuTs, Channel, Engine, Extent, HasThreads, Home, Remote, Staging, Thread};
use crate::Result;
use acl::{Error, Notify, Pod, bytemuck, sys};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// The fields of a C struct, in order: the handles and memory that a kernel works with.
///
/// [`Comm::engine_context`](crate::Comm::engine_context) or [`EngineContext::new`](super::EngineContext::new) puts it where the kernel
/// reads it, and keeps all that it names alive. Each field is aligned as in C. Only handles of the kernel's own engine fit.
///
/// | method | field in C++, with `ascend_rs/aicpu_context.h` |
/// |---|---|
/// | [`new`](Self::new), for [`AiCpuTs`] | `ascend_rs::AicpuHeader`, which comes first |
/// | [`thread`](Self::thread), [`channel`](Self::channel) | `ThreadHandle`, `ChannelHandle` |
/// | [`staging`](Self::staging), [`remote`](Self::remote) | `ascend_rs::Memory`: an address, and a size in bytes |
/// | [`notify`](Self::notify) | `uint64_t`, the id |
/// | [`value`](Self::value) | that type |
#[must_use]
pub struct Pack<E> {
    /// Each with its alignment.
    pub(super) fields: Vec<(Vec<u8>, usize)>,
    pub(super) homes: Vec<Arc<Home>>,
    pub(super) notifies: Vec<Notify>,
    engine: PhantomData<E>,
}

impl<E: Engine> Pack<E> {
    /// Starts one.
    pub fn new() -> Self {
        Self { fields: Vec::new(), homes: Vec::new(), notifies: Vec::new(), engine: PhantomData }
    }

    /// Adds plain data.
    pub fn value<T: Pod>(mut self, value: T) -> Self {
        self.fields.push((bytemuck::bytes_of(&value).into(), align_of::<T>()));
        self
    }

    /// Adds a thread.
    pub fn thread(self, thread: &Thread<E>) -> Self
    where
        E: HasThreads,
    {
        self.of(&thread.home).value(thread.raw)
    }

    /// Adds a channel.
    pub fn channel(self, channel: &Channel<E>) -> Self {
        self.of(&channel.end.home).value(channel.end.raw)
    }

    /// Adds a part of this rank's staging buffer.
    pub fn staging<T: Pod>(self, memory: Staging<'_, T>) -> Self {
        self.of(memory.home).extent(memory.extent)
    }

    /// Adds a part of a peer's memory. It means something only with its channel, which is a field of its own.
    pub fn remote<T: Pod>(self, memory: Remote<'_, T, E>) -> Self {
        memory.import.into_iter().fold(self.of(&memory.channel.end.home), Self::of).extent(memory.extent)
    }

    fn of(mut self, home: &Arc<Home>) -> Self {
        self.homes.push(home.clone());
        self
    }

    fn extent(self, extent: Extent) -> Self {
        self.value([extent.address, extent.bytes as u64])
    }

    /// The struct, after a `header` whose size is a multiple of 8. It is never empty.
    pub(super) fn bytes(&self, mut header: Vec<u8>) -> Vec<u8> {
        for (field, alignment) in &self.fields {
            header.resize(header.len().next_multiple_of(*alignment), 0);
            header.extend(field);
        }
        let alignment = self.fields.iter().map(|(_, alignment)| *alignment).fold(8, usize::max);
        header.resize(header.len().max(1).next_multiple_of(alignment), 0);
        header
    }
}

/// The number by which tasks name a notify of the runtime.
pub fn id_of(notify: &Notify) -> Result<u64> {
    let mut id = 0;
    // SAFETY: the notify is alive, and the pointer is valid.
    let ask = || Error::check("aclrtGetNotifyId", unsafe { sys::aclrtGetNotifyId(notify.as_raw(), &mut id) });
    notify.device().with_current(ask).map(|()| id.into())
}

impl Pack<AiCpuTs> {
    /// Adds a notify of the runtime, with which the kernel's threads and your streams signal each other.
    #[doc(alias = "HcommAclrtNotifyRecordOnThread", alias = "HcommAclrtNotifyWaitOnThread")]
    pub fn notify(mut self, notify: &Notify) -> Result<Self> {
        self.notifies.push(notify.clone());
        Ok(self.value(id_of(notify)?))
    }
}

impl<E: Engine> Default for Pack<E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E: Engine> fmt::Debug for Pack<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pack<{:?}>", E::KIND)?;
        f.debug_struct("").field("fields", &self.fields.len()).finish()
    }
}
