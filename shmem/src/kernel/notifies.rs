//! SDMA transfers that outlive their kernel.

use crate::status::{invalid, unsupported};
use crate::{Engine, Error, Release, Result, Shmem};
use acl::__private::{check_not_capturing, leak, lock};
use acl::kernel::{Argument, Lent, Owner, Parameter, Queue};
use acl::sys::{aclrtNotify, aclrtWaitAndResetNotify};
use acl::{Stream, Use};

const MOST_CORES: usize = shmem_sys::ACLSHMEM_MAX_AIV_PER_NPU as usize;

/// Lets a kernel end before its SDMA transfers do, and another stream wait for them. From [`Shmem::notifies`].
///
/// Each launch that takes it queues those waits, one for each core, so there is never one too many or too few. All the
/// launch's buffers count as in use until they are over: they stay alive, and later work on them waits, on any stream. Only
/// another SHMEM kernel with the same `&Symmetric` does not, as ever: launch that on the waiting stream. It stands for
/// [`Queues`](super::Queues) too.
///
/// ```ignore
/// // extern "C" int send(const float *, float *, uint64_t cores, aclrtStream);
/// unsafe { sdma::send(&x, &inbox, shmem.notifies(8, &waiter)?, &stream) }?;
/// drop(x); // Still being read, and fine.
/// shmem.barrier(&waiter)?; // This PE's transfers are done before it, and so all PEs' after it.
/// ```
///
/// The launcher is given the number of cores. The caller vouches that the vector cores with a `GetBlockIdx()` below that
/// each call `aclshmemx_sdma_notify_record` once, after their transfers and even if they have none, and that no other core
/// records or posts. A record that has not come within the [timeout](crate::Builder::timeout) is a fault of the waiting stream.
#[derive(Clone, Copy, Debug)]
pub struct Notifies<'a> {
    shmem: &'a Shmem,
    handles: &'a [usize],
    waiter: &'a Stream,
}

impl Shmem {
    /// An argument for a [kernel](crate::kernel) of which `cores` vector cores, from 1 to 48, record their SDMA notifies.
    /// `waiter` will wait for them.
    ///
    /// It needs SHMEM 1.3.0, [`Engine::Sdma`] and two PEs.
    #[doc(alias = "notify_arr", alias = "aclshmemx_sdma_notify_record")]
    pub fn notifies<'a>(&'a self, cores: usize, waiter: &'a Stream) -> Result<Notifies<'a>> {
        let session = &*self.session;
        session.check_stream(waiter)?;
        let handles = || {
            self.release().require(Release::V1_3_0, "waiting for SDMA's notifies")?;
            if self.engine() != Engine::Sdma {
                return Err(unsupported(
                    "only SDMA has notifies: start with `Engine::Sdma`, and at least two PEs".into(),
                ));
            }
            if !(1..=MOST_CORES).contains(&cores) {
                return Err(invalid(format!(
                    "from 1 to {MOST_CORES} cores can record a notify, not {cores}"
                )));
            }
            let handles = &session.notifies;
            match handles[..cores].iter().position(|handle| *handle == 0) {
                Some(core) => Err(unsupported(format!(
                    "SHMEM could not make the notify of core {core} when it started"
                ))),
                None => Ok(&handles[..cores]),
            }
        };
        Ok(Notifies { shmem: self, handles: handles().map_err(|error| session.label(error))?, waiter })
    }
}

// SAFETY: it is a number.
unsafe impl Argument for Notifies<'_> {
    const PARAMETER: Parameter = Parameter::Scalar("u64");

    fn lend(&self) -> Lent<'_> {
        let session = &*self.shmem.session;
        Lent {
            leader: Some(self),
            ..Lent::number(self.handles.len() as u64, session.engine_queues(), session)
        }
    }
}

impl Owner for Notifies<'_> {
    unsafe fn launch<'a>(
        &'a self,
        name: &'static str,
        stream: &Stream,
        uses: Vec<Use<'a>>,
        queue: Queue<'_>,
    ) -> Result<()> {
        let session = &*self.shmem.session;
        session.check_stream(stream)?;
        check_not_capturing("a launch with notifies").map_err(|error| session.label(error))?;
        // A notify is one bit, so the next launch must come after these waits.
        let _turn = lock(&session.notifying);
        // A stream that is known to have failed could not wait.
        self.waiter.record()?;
        // SAFETY: the caller's conditions, but that the transfers go on. The second operation covers that, and if either is
        // aborted nothing is freed.
        unsafe { session.queue_kernel(name, stream, &uses, queue) }?;

        let seconds = session.timeout.as_nanos().div_ceil(1_000_000_000).min(u32::MAX.into()) as u32;
        // SAFETY: the notifies last until the finalize, which waits for the uses.
        let waiting = unsafe {
            session.watch.queue(self.waiter, &uses, "a wait for SDMA's notifies", |launch| {
                launch.spreads();
                self.handles.iter().try_for_each(|&handle| {
                    Error::check(
                        "aclrtWaitAndResetNotify",
                        aclrtWaitAndResetNotify(handle as aclrtNotify, launch.raw, seconds),
                    )
                })
            })
        };
        waiting.map_err(|error| {
            leak(&uses, stream.device(), &error);
            session.watch.fail(error)
        })
    }
}
