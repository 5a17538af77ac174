//! Strided puts and gets, which the vendor runs only on its own stream.

use crate::routes::Route;
use crate::transfer::Transfer;
use crate::{Remote, Result, Shmem};
use acl::__private::{is_capturing, lock};
use acl::{DeviceRead, DeviceWrite, Pod, Stream, Use, Work};

/// The elements of a transfer. The steps are in bytes.
#[derive(Clone, Copy)]
struct Pattern {
    count: usize,
    size: usize,
    local_step: usize,
    remote_step: usize,
}

impl Shmem {
    /// Queues copying every `source_stride`-th element of `source` to every `target_stride`-th of `target`, each from its
    /// first. That must be equally many on both sides. Within this PE the two ranges may not overlap, even if the elements do not.
    ///
    /// The vendor has these on one stream of its own, which is joined with `stream` before and after. So they run in the
    /// order of their calls, whichever streams they are on. In a capture and over RoCE each element is a transfer.
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// # let world = shmem::World::single();
    /// # let stream = world.device()?.stream()?;
    /// # let shmem = shmem::Shmem::new(&world, stream.device())?;
    /// let matrix = shmem.zeros::<i32>(2 * 3)?;
    /// let column = stream.upload(&[7, 8])?;
    /// shmem.put_strided(&column, 1, &matrix.remote(0, 1..)?, 3, &stream)?;
    /// assert_eq!(stream.download(&matrix)?, [0, 7, 0, 0, 8, 0]);
    /// # Ok::<(), shmem::Error>(())
    /// ```
    #[doc(alias = "iput")]
    pub fn put_strided<T: Pod>(
        &self,
        source: &impl DeviceRead<T>,
        source_stride: usize,
        target: &Remote<T>,
        target_stride: usize,
        stream: &Stream,
    ) -> Result<()> {
        self.strided(
            true,
            Use::read(source),
            source.as_slice().len(),
            target,
            [source_stride, target_stride],
            stream,
        )
    }

    /// [`put_strided`](Self::put_strided) the other way round.
    #[doc(alias = "iget")]
    pub fn get_strided<T: Pod>(
        &self,
        source: &Remote<T>,
        source_stride: usize,
        target: &mut impl DeviceWrite<T>,
        target_stride: usize,
        stream: &Stream,
    ) -> Result<()> {
        let len = target.as_slice().len();
        self.strided(false, Use::write(target), len, source, [target_stride, source_stride], stream)
    }

    fn strided<T>(
        &self,
        is_put: bool,
        local: Use<'_>,
        len: usize,
        remote: &Remote<T>,
        [local_stride, remote_stride]: [usize; 2],
        stream: &Stream,
    ) -> Result<()> {
        let (session, size) = (&*self.session, size_of::<T>());
        session.check_stream(stream)?;
        if local_stride == 0 || remote_stride == 0 {
            return Err(session.invalid("a stride is at least 1".into()));
        }
        let (count, theirs) = (len.div_ceil(local_stride), remote.len().div_ceil(remote_stride));
        if count != theirs {
            return Err(session.invalid(format!(
                "a stride of {local_stride} takes {count} of the {len} elements here, and one of {remote_stride} takes {theirs} of \
                 the {} on PE {}",
                remote.len(),
                remote.pe()
            )));
        }
        if local_stride == 1 && remote_stride == 1 || size == 0 {
            return session.transfer(is_put, local, remote.len(), remote, stream);
        }
        let whole = session.plan(is_put, &local, len, remote)?;
        let [local_step, remote_step] =
            [local_stride, remote_stride].map(|stride| if count > 1 { stride * size } else { size });
        let pattern = Pattern { count, size, local_step, remote_step };
        let uses = [local, remote.access(session.shape.rank, is_put), session.engine_queues()];

        if whole.route == Route::Roce || is_capturing() || !pattern.suits_the_vendor() {
            let uses = &uses[..if whole.route.has_queue() { 3 } else { 2 }];
            // SAFETY: each element is within the two sides, which the uses have, as they do the engine.
            return unsafe {
                stream.with_raw(uses, Work::Local, |raw| {
                    (0..count).try_for_each(|at| session.queue(pattern.element(whole, at), stream, raw))
                })
            };
        }
        let _turn = lock(&session.bridge);
        let library = session.library_stream(&self.device)?;
        library.join(stream)?;
        // SAFETY: as above. It is the stream that the vendor's calls take, and they use MTE.
        unsafe { library.with_raw(&uses[..2], Work::Local, |_| pattern.queue(whole)) }?;
        stream.join(&library)
    }
}

impl Pattern {
    /// The vendor moves units of 1 to 16 bytes, so another element takes several passes.
    fn unit(self) -> usize {
        1 << self.size.trailing_zeros().min(4)
    }

    /// The most elements of one call, whose offsets have 32 bits.
    fn piece(self) -> usize {
        u32::MAX as usize / self.local_step.max(self.remote_step)
    }

    fn suits_the_vendor(self) -> bool {
        self.count.min(self.piece()) > self.size / self.unit()
    }

    fn element(self, whole: Transfer, at: usize) -> Transfer {
        let local = whole.local.wrapping_byte_add(at * self.local_step);
        Transfer {
            local,
            remote: whole.remote.wrapping_byte_add(at * self.remote_step),
            bytes: self.size,
            ..whole
        }
    }

    /// # Safety
    ///
    /// The context is current, and an operation of the library's stream declares both sides.
    unsafe fn queue(self, whole: Transfer) -> Result<()> {
        let (unit, pe) = (self.unit(), whole.pe as i32);
        let [here, there] = [self.local_step, self.remote_step].map(|step| (step / unit) as isize);
        for first in (0..self.count).step_by(self.piece()) {
            let (start, count) = (self.element(whole, first), self.piece().min(self.count - first));
            for offset in (0..self.size).step_by(unit) {
                let [local, remote] =
                    [start.local, start.remote].map(|address| address.wrapping_byte_add(offset));
                macro_rules! by_unit {
                    ($($unit:pat => $put:ident, $get:ident;)*) => {
                        match unit {
                            $($unit if whole.is_put => launch!($put(remote, local, there, here, count, pe)),
                            $unit => launch!($get(local, remote, here, there, count, pe)),)*
                        }
                    };
                }
                // SAFETY: the caller's conditions, and the units are parts of the pattern's elements.
                unsafe {
                    by_unit! {
                        1 => aclshmem_iput8, aclshmem_iget8;
                        2 => aclshmem_iput16, aclshmem_iget16;
                        4 => aclshmem_iput32, aclshmem_iget32;
                        8 => aclshmem_iput64, aclshmem_iget64;
                        _ => aclshmem_iput128, aclshmem_iget128;
                    }
                }?;
            }
        }
        Ok(())
    }
}
