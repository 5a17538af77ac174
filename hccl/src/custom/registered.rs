//! Memory besides the HCCL buffer that a communicator's channels reach.

use super::resources::did_nothing;
use crate::call::Raw;
use crate::status::{invalid, unsupported};
use crate::window::allocation::Allocation;
use crate::{Comm, ErrorKind, Result};
use acl::{Chip, Device, DeviceBuffer, Pod, Stream};
use hccl_sys::{COMM_MEM_TYPE_DEVICE, CommMem};
use std::ffi::CString;
use std::ptr;
use std::sync::Arc;

/// Built-in operators look their own memory and contexts up by tag, and must never find ours.
const PREFIX: &str = "rust/";
const LONGEST_TAG: usize = 200;

pub fn vendor_tag(tag: &str) -> Result<CString> {
    let whole =
        CString::new(format!("{PREFIX}{tag}")).ok().filter(|_| (1..=LONGEST_TAG).contains(&tag.len()));
    whole.ok_or_else(|| {
        let start = String::from_iter(tag.chars().take(40));
        invalid(format!("a tag has 1 to {LONGEST_TAG} bytes and no NUL; {start:?} has {}", tag.len()))
    })
}

pub fn check_can_register(chip: Option<Chip>) -> Result<()> {
    match chip {
        Some(Chip::Ascend950) => Ok(()),
        _ => Err(unsupported(
            "registered memory needs an Ascend 950; other chips reach only the staging buffer".into(),
        )),
    }
}

/// Memory for `len` elements that shares its allocation with nothing, with its description. The device must be current.
pub fn allocate<T>(len: usize, device: &Device) -> Result<(Arc<Allocation>, CommMem)> {
    let bytes = len.checked_mul(size_of::<T>()).filter(|bytes| (1..=isize::MAX as usize).contains(bytes));
    let bytes = bytes.filter(|_| align_of::<T>() <= 32).ok_or_else(|| {
        invalid(format!(
            "{len} {} cannot be registered: that takes 1 to isize::MAX bytes, aligned to at most 32",
            std::any::type_name::<T>()
        ))
    })?;
    let memory = Allocation::ordinary(bytes).or_else(|error| match error.kind() {
        ErrorKind::OutOfMemory => device.trim_cache().and_then(|_| Allocation::ordinary(bytes)),
        _ => Err(error),
    })?;
    let description = CommMem { type_: COMM_MEM_TYPE_DEVICE, addr: memory.start.0, size: bytes as u64 };
    Ok((Arc::new(memory), description))
}

/// All of `memory`, which has no other buffer. It waits for the zeros, since a peer may write as soon as it is told.
/// The buffer keeps `also` for as long as the memory.
pub fn zeroed_buffer<T: Pod>(
    memory: &Arc<Allocation>,
    also: impl Send + 'static,
    stream: &Stream,
) -> Result<DeviceBuffer<T>> {
    let len = memory.bytes / size_of::<T>();
    // SAFETY: the allocation has the bytes, and they are filled before anything reads them. Only a kernel, whose
    // launch is unsafe, makes a peer use them.
    let mut buffer =
        unsafe { DeviceBuffer::from_raw(stream, memory.start.0.cast(), len, (also, memory.clone())) }?;
    stream.fill(&mut buffer, T::zeroed())?;
    stream.synchronize().map(|()| buffer)
}

impl Comm {
    /// Makes a buffer of zeros that peers reach through [`Channel::registered`](super::Channel::registered), under `tag`.
    ///
    /// It needs an Ascend 950, and comes before the communicator's first channel. It waits for `stream`. The buffer is an
    /// ordinary one: pass it to the kernel during which peers use it. HCCL cannot take a registration back, so the memory
    /// is not freed before the communicator.
    #[doc(alias = "HcclCommMemReg")]
    pub fn register<T: Pod>(&self, tag: &str, len: usize, stream: &Stream) -> Result<DeviceBuffer<T>> {
        self.check_stream(stream)?;
        self.check_usable("registering memory")?;
        let register = || {
            check_can_register(self.chip)?;
            let name = vendor_tag(tag)?;
            let (memory, description) = allocate::<T>(len, self.device())?;
            let buffer = zeroed_buffer(&memory, (), stream)?;
            let (mut cache, mut handle) = (self.cache("registering memory")?, ptr::null_mut());
            if !cache.channels.is_empty() {
                return Err(invalid(
                    "peers learn of memory only when a channel is made, so register it before the first"
                        .into(),
                ));
            }
            if cache.registered.iter().any(|(old, _)| old == tag) {
                return Err(invalid(format!("the tag {tag:?} is taken")));
            }
            // SAFETY: the pointers are valid, and if it is registered the memory stays as long as the communicator.
            self.ask(|| unsafe {
                call!(HcclCommMemReg(self.raw.0, name.as_ptr(), &description, &mut handle))
            })?;
            if handle.is_null() {
                return Err(did_nothing("registration"));
            }
            self.resources.remains.add(memory);
            cache.registered.push((tag.into(), Raw(handle)));
            Ok(buffer)
        };
        self.device().with_current(register).map_err(|error| self.label(error))
    }
}
