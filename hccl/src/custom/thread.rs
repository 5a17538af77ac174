//! Queues of tasks on the device.

use super::{CpuTs, HasThreads, Home, Kind};
use crate::status::{invalid, unsupported};
use crate::{Comm, Result};
use acl::__private::{check_not_capturing, keep_stream, warn};
use acl::sys::Release;
use acl::{Chip, Device, Stream};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// The notifies that come before the user's on a host's thread. With them a batch starts its workers, and waits for them.
pub const FORK: u32 = 0;
pub const JOIN: u32 = 1;
pub const RESERVED: u32 = 2;

const MOST_THREADS: usize = 200;
/// The vendor's limit for stand-alone threads. Its communicators allow more than a device has.
const MOST_NOTIFIES: u32 = 64;
const MOST_NOTIFIES_IN_COMM: u32 = 1024;

/// A queue of tasks on the device, with numbered notifies. It is not a thread of the operating system.
///
/// Its tasks run in order, and at the same time as other threads'. Those of a communicator come from
/// [`Comm::thread_on`] and [`Comm::threads`], and live as long as it does. Clones are the same thread.
#[doc(alias = "ThreadHandle")]
pub struct Thread<E> {
    pub(super) raw: u64,
    pub(super) notifies: u32,
    /// The stream that it stands for.
    pub(super) stream: Option<Stream>,
    pub(super) home: Arc<Home>,
    engine: PhantomData<E>,
}

struct Owner(u64);

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: it came from `HcommThreadAlloc`, and `Home` drops this when its tasks are done.
        unsafe { call!(HcommThreadFree(&self.0, 1)) }.unwrap_or_else(|error| warn(&error));
    }
}

pub fn is_before_9_1() -> Result<bool> {
    Ok(matches!(hccl_sys::loaded_release()?, Release::V8_5 | Release::V9_0))
}

/// How many notifies to ask the vendor for.
fn with_reserved(kind: Kind, notifies: u32, most: u32) -> Result<u32> {
    let reserved = if kind == Kind::CpuTs { RESERVED } else { 0 };
    match notifies <= most - reserved {
        true => Ok(notifies + reserved),
        false => {
            Err(invalid(format!("such a thread has at most {} notifies, not {notifies}", most - reserved)))
        }
    }
}

impl<E: HasThreads> Thread<E> {
    /// Makes a thread that belongs to no communicator, and is freed once it is dropped and its tasks are done.
    ///
    /// It needs CANN 9.0, or 9.1 for the AI CPU. It has up to 64 notifies, or 62 for [`CpuTs`].
    #[doc(alias = "HcommThreadAlloc", alias = "HcommThreadFree")]
    pub fn new(device: &Device, notifies: u32) -> Result<Self> {
        let allocate = || {
            check_not_capturing("making a thread")?;
            if E::KIND == Kind::AiCpuTs && hccl_sys::loaded_release()? <= Release::V9_0 {
                // It would be a host's pointer.
                return Err(unsupported("a stand-alone thread for the AI CPU needs CANN 9.1".into()));
            }
            let (all, mut raw) = (with_reserved(E::KIND, notifies, MOST_NOTIFIES)?, 0);
            // SAFETY: the pointers are valid for one thread.
            unsafe { call!(HcommThreadAlloc(E::KIND.code(), 1, &all, &mut raw)) }?;
            Self::around(raw, notifies, None, &Home::alone(device, "the thread", Owner(raw)))
        };
        device.with_current(allocate)
    }

    fn around(raw: u64, notifies: u32, stream: Option<Stream>, home: &Arc<Home>) -> Result<Self> {
        match raw {
            0 => Err(home.label(unsupported("HCCL gave no thread".into()))),
            _ => Ok(Self { raw, notifies, stream, home: home.clone(), engine: PhantomData }),
        }
    }

    /// How many notifies it was asked to have. They are numbered from 0.
    pub fn notifies(&self) -> u32 {
        self.notifies
    }

    /// The `ThreadHandle`, which is valid while this lives. To the vendor a [`CpuTs`] thread's notifies are numbered
    /// from 2, since batches use the first two.
    pub fn as_raw(&self) -> hccl_sys::ThreadHandle {
        self.raw
    }
}

/// # Your own operators
///
/// See [`custom`](crate::custom). Asking again gives what was made before, so an operator can ask each time it runs.
impl Comm {
    /// The thread whose tasks go on `stream`. A [batch](Self::task_batch) starts and ends on such a thread.
    ///
    /// HCCL remembers it by the stream's address, so the stream is not destroyed before the communicator. See to that
    /// yourself for a [borrowed](Stream::from_raw) one.
    #[doc(alias = "HcclThreadAcquireWithStream")]
    pub fn thread_on(&self, stream: &Stream, notifies: u32) -> Result<Thread<CpuTs>> {
        self.check_stream(stream)?;
        let mut cache = self.cache("asking for a thread")?;
        let all =
            with_reserved(Kind::CpuTs, notifies, MOST_NOTIFIES_IN_COMM).map_err(|error| self.label(error))?;
        let (raw, known) = cache.streams.entry(stream.as_raw().addr()).or_insert_with(|| {
            self.resources.remains.add(keep_stream(stream));
            (0, 0)
        });
        if *known < all {
            // A second call would add nothing, or give a freed handle.
            if *known > 0 && is_before_9_1()? {
                return Err(self.label(unsupported(format!(
                    "the stream's thread was made with {} notifies, and only from CANN 9.1 on can it get more. Ask for the most first",
                    *known - RESERVED
                ))));
            }
            let (comm, engine) = (self.raw.0, Kind::CpuTs.code());
            // SAFETY: the handle is alive, the stream stays as long, and the pointer is valid.
            self.ask(|| unsafe {
                call!(HcclThreadAcquireWithStream(comm, engine, stream.as_raw(), all, raw))
            })?;
            *known = all;
        }
        Thread::around(*raw, notifies, Some(stream.clone()), self.home())
    }

    /// The communicator's first `count` threads of an engine, each with `notifies` notifies. It has at most 200 of all kinds, and
    /// before CANN 9.1 only 40, with 64 notifies in all. A [`CpuTs`] thread takes two more than it is asked for.
    ///
    /// On an A2 or A3 a thread cannot get more notifies, so asking for more takes new threads in their place.
    #[doc(alias = "HcclThreadAcquire")]
    pub fn threads<E: HasThreads>(&self, count: usize, notifies: u32) -> Result<Vec<Thread<E>>> {
        let mut cache = self.cache("asking for threads")?;
        if count > MOST_THREADS {
            return Err(
                self.invalid(format!("a communicator has at most {MOST_THREADS} threads, not {count}"))
            );
        }
        let all =
            with_reserved(E::KIND, notifies, MOST_NOTIFIES_IN_COMM).map_err(|error| self.label(error))?;
        let known = cache.threads.entry(E::KIND).or_default();
        let mut lacking =
            Vec::from_iter((0..count).filter(|at| known.get(*at).is_none_or(|old| old.1 < all)));
        if !lacking.is_empty() {
            // That chip gives the first ones again, and the others only new ones.
            if self.chip == Some(Chip::Ascend950) && !is_before_9_1()? {
                lacking = (0..count).collect();
            }
            let mut raw = vec![0; lacking.len()];
            // SAFETY: the handle is alive, and the list has room for that many.
            self.ask(|| unsafe {
                call!(HcclThreadAcquire(self.raw.0, E::KIND.code(), raw.len() as u32, all, raw.as_mut_ptr()))
            })?;
            known.resize(known.len().max(count), (0, 0));
            lacking.into_iter().zip(raw).for_each(|(at, raw)| known[at] = (raw, all.max(known[at].1)));
        }
        known[..count].iter().map(|(raw, _)| Thread::around(*raw, notifies, None, self.home())).collect()
    }
}

impl<E> Clone for Thread<E> {
    fn clone(&self) -> Self {
        Self { stream: self.stream.clone(), home: self.home.clone(), ..*self }
    }
}

impl<E: HasThreads> fmt::Debug for Thread<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Thread<{:?}>", E::KIND)?;
        f.debug_struct("").field("notifies", &self.notifies).field("stream", &self.stream).finish()
    }
}
