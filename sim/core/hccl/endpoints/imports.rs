//! Descriptors of registered memory, and their import.
//!
//! An import only tells the memory's address at its owner. A transfer goes by what its channel exchanged.

use super::memory::CommMem;
use super::{Endpoint, find};
use crate::hccl::topology::descriptions::{EndpointDesc, PCIE, ROCE, UB_MEM};
use crate::hccl::{AGAIN, INTERNAL, NOT_FOUND, PARA, PTR, overlap, pointer};
use crate::lock;
use crate::machine::MACHINE;
use crate::offer;
use crate::report::misuse;
use crate::status::{Out, Status, failure};
use std::ops::Range;
use std::sync::Mutex;

/// As the vendor's, it ends with the exporter's endpoint.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Descriptor {
    start: usize,
    end: usize,
    sum: u64,
    exporter: EndpointDesc,
}

impl Descriptor {
    pub fn new(range: Range<usize>, exporter: EndpointDesc) -> Self {
        Self { start: range.start, end: range.end, sum: offer::name((&range, exporter)), exporter }
    }

    pub fn bytes(&self) -> Vec<u8> {
        // SAFETY: it is integers, with no padding between them.
        unsafe { std::slice::from_raw_parts(std::ptr::from_ref(self).cast(), size_of::<Self>()) }.to_vec()
    }

    /// # Safety
    ///
    /// `bytes` must be valid for `length` bytes.
    unsafe fn read(endpoint: &Endpoint, bytes: *const u8, length: u32) -> Status<Self> {
        let (length, is_roce) = (length as usize, endpoint.description.protocol == ROCE);
        let code = if is_roce && length > 0 { INTERNAL } else { PARA };
        require!(
            length >= size_of::<EndpointDesc>() || MACHINE.release < 902,
            code,
            "{length} bytes are no descriptor"
        );
        // SAFETY: it has that many bytes, and any are a descriptor.
        let read = (length == size_of::<Self>()).then(|| unsafe { bytes.cast::<Self>().read_unaligned() });
        let read = read.filter(|it| {
            it.sum == Self::new(it.range(), it.exporter).sum && is_roce == (it.exporter.protocol == ROCE)
        });
        read.ok_or_else(|| {
            misuse(
                PARA,
                "the descriptor is corrupt or of another protocol, and the real library trusts it".into(),
            )
        })
    }

    fn range(&self) -> Range<usize> {
        self.start..self.end
    }
}

/// Each with its count of references. One that has none was unimported.
#[derive(Default)]
pub struct Imports(Mutex<Vec<(Descriptor, u32)>>);

impl Imports {
    pub fn count(&self) -> usize {
        lock(&self.0).iter().filter(|(_, count)| *count > 0).count()
    }

    /// Whether all imports of these bytes of a peer have ended, and there was one.
    pub fn has_ended(&self, exporter: &EndpointDesc, bytes: &Range<usize>) -> bool {
        let all = lock(&self.0);
        let counts = all.iter().filter(|(it, _)| it.exporter.is(exporter) && overlap(&it.range(), bytes));
        counts.map(|(_, count)| *count).max() == Some(0)
    }

    fn add(&self, new: Descriptor) -> Status {
        let mut all = lock(&self.0);
        let meets = |it: &Descriptor| it.exporter == new.exporter && overlap(&it.range(), &new.range());
        all.retain(|(it, count)| *count > 0 || !meets(it));
        let Some((old, count)) = all.iter_mut().find(|(it, _)| meets(it)) else {
            all.push((new, 1));
            return Ok(());
        };
        // The same range counts, although the call fails.
        *count += u32::from(old.range() == new.range());
        Err(failure(AGAIN, "these bytes are imported already"))
    }

    fn remove(&self, old: Descriptor) -> Status {
        let mut all = lock(&self.0);
        let found = all.iter_mut().find(|(it, count)| it.sum == old.sum && *count > 0);
        let (_, count) = found.ok_or_else(|| failure(NOT_FOUND, "the memory is not imported"))?;
        *count -= 1;
        require!(*count == 0, AGAIN, "the memory has {count} further imports");
        Ok(())
    }
}

/// Reports an endpoint on which export and import succeed and do nothing.
pub fn does_nothing(endpoint: &Endpoint) -> bool {
    let is_so = matches!(endpoint.description.protocol, UB_MEM | PCIE);
    if is_so {
        misuse(PARA, "it succeeds and does nothing on a UB_MEM or PCIe endpoint".into());
    }
    is_so
}

api! {
    fn HcommMemImport(handle: usize, bytes: *const u8, length: u32, place: Out<CommMem>) {
        let (endpoint, place) = (find(handle)?, pointer(place.filter(|_| !bytes.is_null()))?);
        // The type is 0, which means the device, whatever the memory is.
        let mut memory = CommMem { kind: 0, address: 0, size: 0 };
        if !does_nothing(&endpoint) {
            // SAFETY: the interface takes that many bytes.
            let descriptor = unsafe { Descriptor::read(&endpoint, bytes, length) }?;
            endpoint.imports.add(descriptor)?;
            (memory.address, memory.size) = (descriptor.start, descriptor.range().len());
        }
        place.write(memory);
        Ok(())
    }

    fn HcommMemUnimport(handle: usize, bytes: *const u8, length: u32) {
        let endpoint = find(handle)?;
        require!(!bytes.is_null(), PTR, "a pointer is null");
        if does_nothing(&endpoint) {
            return Ok(());
        }
        // SAFETY: the interface takes that many bytes.
        endpoint.imports.remove(unsafe { Descriptor::read(&endpoint, bytes, length) }?)
    }
}
