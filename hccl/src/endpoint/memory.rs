//! Memory that an endpoint's peers can reach, and theirs.

use super::{Book, Endpoint};
use crate::Result;
use crate::call::Raw;
use crate::custom::{
    Channel, Engine, Extent, Home, Remote, allocate, did_nothing, vendor_tag, zeroed_buffer,
};
use crate::status::invalid;
use crate::window::allocation::Allocation;
use acl::__private::{Kept, warn};
use acl::{DeviceBuffer, DeviceRead, DeviceSlice, DeviceSliceMut, DeviceWrite, Pod, Stream};
use hccl_sys::{COMM_MEM_TYPE_INVALID, CommMem};
use std::sync::{Arc, Weak};
use std::{fmt, mem, ptr, slice};

const LONGEST_DESCRIPTION: usize = 64 << 10;

/// Device memory that is registered with an endpoint, from [`Endpoint::register`].
pub struct Registration<T> {
    buffer: DeviceBuffer<T>,
    description: Result<Vec<u8>>,
}

/// The buffer and the channels share it, and drop it with the device current.
pub struct Registered {
    endpoint: Raw,
    pub handle: Raw,
    memory: Arc<Allocation>,
    kept: Kept,
}

impl Drop for Registered {
    fn drop(&mut self) {
        // SAFETY: the endpoint is kept, and the buffer and the channels that kept this are gone.
        if let Err(error) = unsafe { call!(HcommMemUnreg(self.endpoint.0, self.handle.0)) } {
            warn(&error.prefixed("registered memory leaks, with its endpoint"));
            mem::forget((self.memory.clone(), self.kept.clone()));
        }
    }
}

/// A peer's registered memory, from [`Endpoint::import`].
pub struct Imported {
    extent: Extent,
    endpoint: Raw,
    home: Arc<Home>,
}

struct Mapping {
    endpoint: Raw,
    /// The vendor knows an import only by these bytes.
    description: Arc<[u8]>,
    kept: Kept,
}

impl Drop for Mapping {
    fn drop(&mut self) {
        let (start, len) = (self.description.as_ptr().cast(), self.description.len() as u32);
        // SAFETY: the endpoint is kept, the bytes are those that were imported, and no work uses the memory.
        if let Err(error) = unsafe { call!(HcommMemUnimport(self.endpoint.0, start, len)) } {
            warn(&error.prefixed("an import leaks, with its endpoint"));
            mem::forget((self.description.clone(), self.kept.clone()));
        }
    }
}

impl Endpoint {
    /// Makes a buffer of zeros that peers can reach over the channels that are [made](Self::connect) afterwards. It waits
    /// for `stream`. The local side of a transfer is such a buffer too.
    #[doc(alias = "HcommMemReg", alias = "HcommMemUnreg")]
    pub fn register<T: Pod>(&self, tag: &str, len: usize, stream: &Stream) -> Result<Registration<T>> {
        let device = &self.home.device;
        let register = |book: &mut Book| {
            if stream.device() != device {
                return Err(invalid("the stream is of another device or context than the endpoint".into()));
            }
            let (tag, mut handle) = (vendor_tag(tag)?, ptr::null_mut());
            let (memory, block) = allocate::<T>(len, device)?;
            // SAFETY: the pointers are valid, and the memory stays until it is unregistered.
            unsafe { call!(HcommMemReg(self.raw.0, tag.as_ptr(), &block, &mut handle)) }?;
            let made = Arc::new(Registered {
                endpoint: self.raw,
                handle: Raw(handle),
                memory,
                kept: self.home.keep(),
            });
            book.registered.retain(|other| other.strong_count() > 0);
            book.registered.push(Arc::downgrade(&made));
            Ok((self.export(made.handle), made))
        };
        device.with_current(|| {
            let (description, made) = self.ask("registering memory", register)?;
            Ok(Registration { buffer: zeroed_buffer(&made.memory, made.clone(), stream)?, description })
        })
    }

    fn export(&self, handle: Raw) -> Result<Vec<u8>> {
        let (mut start, mut len) = (ptr::null_mut(), 0);
        // SAFETY: both handles are alive, and the pointers are valid.
        unsafe { call!(HcommMemExport(self.raw.0, handle.0, &mut start, &mut len)) }?;
        // SAFETY: the bytes belong to the registration, which is alive.
        let copy = || unsafe { slice::from_raw_parts(start.cast::<u8>(), len as usize) }.to_vec();
        (!start.is_null()).then(copy).ok_or_else(|| did_nothing("description of the memory"))
    }

    /// Learns where a peer's registered memory is. Importing it again gives the same import.
    ///
    /// # Safety
    ///
    /// `description` is exactly what [`Registration::export`] or `HcommMemExport` gave, on an endpoint of the same protocol.
    /// HCCL trusts its contents. The peer keeps that registration while work of this side uses the memory.
    #[doc(alias = "HcommMemImport", alias = "HcommMemUnimport")]
    pub unsafe fn import(&self, description: &[u8]) -> Result<Imported> {
        self.ask("importing memory", |book| {
            if !(1..=LONGEST_DESCRIPTION).contains(&description.len()) {
                return Err(invalid(format!("{} bytes are no description of memory", description.len())));
            }
            // A second import is refused and yet counted, so none is tried.
            book.imported.retain(|(bytes, ..)| bytes.strong_count() > 0);
            let is_same = |bytes: &Weak<[u8]>| bytes.upgrade().is_some_and(|bytes| *bytes == *description);
            if let Some((_, extent, home)) = book.imported.iter().find(|(bytes, ..)| is_same(bytes)) {
                let busy = || {
                    invalid(
                        "a dropped import of this memory is still in use; synchronize its stream first"
                            .into(),
                    )
                };
                return Ok(Imported {
                    extent: *extent,
                    endpoint: self.raw,
                    home: home.upgrade().ok_or_else(busy)?,
                });
            }
            // Not every protocol writes the type.
            let mut block = CommMem { type_: COMM_MEM_TYPE_INVALID, addr: ptr::null_mut(), size: 0 };
            // SAFETY: the pointers are valid, and the caller vouches for the bytes.
            unsafe {
                call!(HcommMemImport(
                    self.raw.0,
                    description.as_ptr().cast(),
                    description.len() as u32,
                    &mut block
                ))
            }?;
            let owner =
                Mapping { endpoint: self.raw, description: description.into(), kept: self.home.keep() };
            let (bytes, home) =
                (Arc::downgrade(&owner.description), Home::alone(&self.home.device, "the import", owner));
            let extent = Extent::reported(block.addr, block.size, "imported memory")?;
            book.imported.push((bytes, extent, Arc::downgrade(&home)));
            Ok(Imported { extent, endpoint: self.raw, home })
        })
    }
}

impl<T: Pod> Registration<T> {
    /// The description that a peer [imports](Endpoint::import). It is meant for a peer with the same CANN release, and is not
    /// for storing.
    #[doc(alias = "HcommMemExport")]
    pub fn export(&self) -> Result<Vec<u8>> {
        self.description.clone()
    }

    /// The elements, for any operation to read.
    pub fn local(&self) -> DeviceSlice<'_, T> {
        self.buffer.as_slice()
    }

    /// The elements, for any operation to write. Pass this to the kernel during which a peer uses them.
    pub fn local_mut(&mut self) -> DeviceSliceMut<'_, T> {
        self.buffer.as_slice_mut()
    }
}

impl Imported {
    /// The memory as elements of `T`, over a channel from the same endpoint to the peer that registered it.
    pub fn over<'a, T: Pod, E: Engine>(&'a self, channel: &'a Channel<E>) -> Result<Remote<'a, T, E>> {
        if channel.end.endpoint.is_none_or(|theirs| theirs.0 != self.endpoint.0) {
            return Err(self
                .home
                .invalid("the channel is not of the endpoint that imported the memory".into()));
        }
        Remote::new(self.extent, channel, Some(&self.home))
    }
}

impl<T: Pod> fmt::Debug for Registration<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Registration").field(&self.buffer).finish()
    }
}

impl fmt::Debug for Imported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Imported").field("bytes", &self.extent.bytes).finish()
    }
}
