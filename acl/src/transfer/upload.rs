//! Writing host data to the device.

use super::bytes_of;
use super::staging::{Chunk, PIECE};
use crate::buffer::Purpose;
use crate::process::{self, Mode};
use crate::stream::Gates;
use crate::{DeviceBuffer, DeviceWrite, Pod, Result, Stream, Use, Work, lock};
use acl_sys::{ACL_MEMCPY_DEVICE_TO_DEVICE, ACL_MEMCPY_HOST_TO_DEVICE};
use std::slice;
use std::sync::atomic::Ordering::Acquire;

/// `fill` sends a pattern of about this many bytes, and doubles it on the device.
const PATTERN_BYTES: usize = 64 << 10;

impl Stream {
    /// A new buffer with a copy of `data`. It does not wait for the stream's earlier work.
    ///
    /// `data` may be of any size and in any memory, a mapped file too: it goes through at most 16 MiB of pinned
    /// memory.
    #[doc(alias = "aclrtMemcpy", alias = "clone_htod")]
    pub fn upload<T: Pod>(&self, data: &[T]) -> Result<DeviceBuffer<T>> {
        let mut buffer = self.allocate_unseen(data.len(), Purpose::Idle)?;
        self.upload_into(data, &mut buffer)?;
        Ok(buffer)
    }

    /// Copies `data` to `target`, which has the same length, after the work that still uses `target`.
    ///
    /// `data` has been read when it returns. It waits for that work only once 16 MiB are staged behind it.
    #[doc(alias = "memcpy_htod")]
    pub fn upload_into<T: Pod>(&self, data: &[T], target: &mut impl DeviceWrite<T>) -> Result<()> {
        span!("upload", bytes = size_of_val(data));
        self.check_lengths("upload_into", data.len(), target.as_slice().len())?;
        self.write_repeating(bytes_of(data), &Use::write(target))
    }

    /// Queues setting each element of `target` to `value`.
    #[doc(alias = "aclrtMemsetAsync")]
    pub fn fill<T: Pod>(&self, target: &mut impl DeviceWrite<T>, value: T) -> Result<()> {
        let (element, len) = (bytemuck::bytes_of(&value), target.as_slice().len());
        let target = Use::write(target);
        span!("fill", bytes = len * size_of::<T>());
        if element.iter().any(|byte| *byte != element[0]) {
            return self
                .write_repeating(&element.repeat(len.min(PATTERN_BYTES.div_ceil(element.len()))), &target);
        }
        self.set_bytes(target, element.first().copied().unwrap_or(0))
    }

    pub(super) fn set_bytes(&self, target: Use<'_>, byte: u8) -> Result<()> {
        self.check_outside_groups()?;
        let (start, bytes) = (target.as_raw(), target.access.bytes.len());
        // SAFETY: the call writes just the target.
        unsafe {
            self.with_raw(&[target], Work::Local, |raw| match bytes {
                0 => Ok(()),
                _ => call!(aclrtMemsetAsync(start, bytes, byte.into(), bytes, raw)),
            })
        }
    }

    /// Covers `target` with repeats of `pattern`, which is no longer than it and is empty only if it is.
    fn write_repeating(&self, pattern: &[u8], target: &Use<'_>) -> Result<()> {
        self.device().with_current(|| {
            self.check_use(target)?;
            self.check_outside_groups()?;
            self.timeline().check_health("the stream")?;
            let (start, bytes) = (target.as_raw(), target.access.bytes.len());
            if bytes == 0 {
                return Ok(());
            }
            // For all the steps at once, or a replay could come between them.
            let _gates = Gates::of(slice::from_ref(target));
            if process::mode() == Mode::Capturing {
                self.capture_write(pattern, target)?;
            } else if pattern.len() == bytes && self.write_now(pattern, target)? {
                return Ok(());
            } else {
                self.queue_write(pattern, target)?;
            }
            let double = |raw| {
                let mut done = pattern.len();
                while done < bytes {
                    let (to, more) = (start.wrapping_byte_add(done), done.min(bytes - done));
                    // SAFETY: both ranges are within the target, and apart.
                    unsafe {
                        call!(aclrtMemcpyAsync(to, more, start, more, ACL_MEMCPY_DEVICE_TO_DEVICE, raw))
                    }?;
                    done += more;
                }
                Ok(())
            };
            match pattern.len() < bytes {
                // SAFETY: the copies touch just the target, whose gate we hold.
                true => unsafe { self.operate(slice::from_ref(target), Work::Local, double) },
                false => Ok(()),
            }
        })
    }

    /// Writes an idle target with blocking copies, which wait for no stream. False if it must be queued instead, or
    /// if that is quicker: on an idle stream the CPU stages one piece while the device takes another.
    fn write_now(&self, data: &[u8], target: &Use<'_>) -> Result<bool> {
        // Other memory may be a peer's to use until a signal or barrier that the stream has yet to reach.
        let is_idle = target.usage.is_private && target.usage.stamps.lock().allow(&target.access);
        if !is_idle || data.len() > PIECE && self.timeline().poll_now() {
            return Ok(false);
        }
        for (index, piece) in data.chunks(PIECE).enumerate() {
            let (to, bytes) = (target.as_raw().wrapping_byte_add(index * PIECE), piece.len());
            let chunk = Chunk::of(piece, self.device().context())?;
            // SAFETY: the piece is within the target. No queued work uses that, and the borrow and gate keep it so.
            unsafe { call!(aclrtMemcpy(to, bytes, chunk.start().cast(), bytes, ACL_MEMCPY_HOST_TO_DEVICE)) }?;
        }
        Ok(true)
    }

    /// Queues writing `data` to the start of `target`.
    fn queue_write(&self, data: &[u8], target: &Use<'_>) -> Result<()> {
        let timeline = self.timeline();
        for (index, piece) in data.chunks(PIECE).enumerate() {
            let (to, bytes) = (target.as_raw().wrapping_byte_add(index * PIECE), piece.len());
            let mut staged = lock(self.staged());
            let chunk = staged.stage(piece, timeline)?;
            // SAFETY: the piece is within the target, whose gate the caller holds. Its chunk is kept until the copy is over.
            let queued = unsafe {
                self.operate(slice::from_ref(target), Work::Local, |raw| {
                    call!(aclrtMemcpyAsync(
                        to,
                        bytes,
                        chunk.start().cast(),
                        bytes,
                        ACL_MEMCPY_HOST_TO_DEVICE,
                        raw
                    ))
                })
            };
            staged.keep_until(timeline.issued.load(Acquire), chunk);
            queued?;
            if bytes > PIECE / 2 {
                self.fence_for_host()?;
            }
        }
        Ok(())
    }

    /// Each replay writes `data` to the start of `target`, so the graph keeps a pinned copy of all of it.
    fn capture_write(&self, data: &[u8], target: &Use<'_>) -> Result<()> {
        let kept = self.device().pinned_from(data)?;
        let (from, to, bytes) = (kept.as_raw().cast(), target.as_raw(), data.len());
        let target = Use::of_range(target.usage, target.access.clone());
        let uses = [Use::of(crate::buffer::Sealed::span(&kept), false), target];
        // SAFETY: the copy reads the one and writes within the other.
        unsafe {
            self.with_raw(&uses, Work::Local, |raw| {
                call!(aclrtMemcpyAsync(to, bytes, from, bytes, ACL_MEMCPY_HOST_TO_DEVICE, raw))
            })
        }
    }
}
