//! One call of an operator: its descriptors, its executor and its workspace.

use super::layout::{Layout, require};
use super::{Element, Tensor};
use crate::error::warn;
use crate::process::{self, Mode};
use crate::stream::Usage;
use crate::virtual_memory::note_overrun;
use crate::{Error, ErrorKind, Result, Stream, Use, Work};
use acl_sys::{LoadError, aclOpExecutor, aclTensor, aclrtStream};
use std::ffi::c_void;
use std::sync::Arc;
use std::{fmt, mem, ptr};

/// Operators read and write in blocks of this many bytes.
const BLOCK: usize = 32;

type Status = Result<i32, LoadError>;

/// One of aclnn's host objects.
pub trait Object {
    /// # Safety
    ///
    /// The object must be alive and ours, and no call that was given it may still be running.
    unsafe fn destroy(object: *mut c_void) -> Result<()>;
}

macro_rules! objects {
    ($($raw:ident $destroy:ident),*) => {$(
        impl Object for acl_sys::$raw {
            unsafe fn destroy(object: *mut c_void) -> Result<()> {
                // SAFETY: the caller's conditions.
                unsafe { call!($destroy(object.cast())) }
            }
        }
    )*};
}

objects!(aclTensor aclDestroyTensor, aclTensorList aclDestroyTensorList, aclOpExecutor aclDestroyAclOpExecutor);
objects!(aclScalar aclDestroyScalar, aclScalarList aclDestroyScalarList);
objects!(aclIntArray aclDestroyIntArray, aclFloatArray aclDestroyFloatArray, aclBoolArray aclDestroyBoolArray);

struct Owned(*mut c_void, unsafe fn(*mut c_void) -> Result<()>);

impl Owned {
    fn new<O: Object>(function: &str, object: *mut O) -> Result<Self> {
        if object.is_null() {
            return Err(Error::new(ErrorKind::Other, format!("{function} gave a null handle")));
        }
        Ok(Self(object.cast(), O::destroy))
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: the object is ours, and calls are given it only while this is alive.
        unsafe { self.1(self.0) }.unwrap_or_else(|error| warn(&error));
    }
}

/// What the arguments of one call have become. The stream's device is current for as long as it lives.
pub struct Call<'a> {
    stream: &'a Stream,
    objects: Vec<Owned>,
    pub(super) uses: Vec<Use<'a>>,
    /// From [`note_overrun`].
    overruns: Vec<Arc<Usage>>,
}

impl<'a> Call<'a> {
    /// A call with no arguments yet.
    pub fn new(stream: &'a Stream) -> Self {
        Self { stream, objects: Vec::with_capacity(8), uses: Vec::with_capacity(8), overruns: Vec::new() }
    }

    /// Keeps what `function` has just made until the call is over.
    pub(super) fn own<O: Object>(&mut self, function: &str, object: *mut O) -> Result<*mut O> {
        self.objects.push(Owned::new(function, object)?);
        Ok(object)
    }

    /// Keeps a list of the last `members` objects, which it destroys with itself.
    pub(super) fn own_list<O: Object>(
        &mut self,
        function: &str,
        list: *mut O,
        members: usize,
    ) -> Result<*mut O> {
        let owned = Owned::new(function, list)?;
        self.objects.drain(self.objects.len() - members..).for_each(mem::forget);
        self.objects.push(owned);
        Ok(list)
    }

    /// Describes a view. The vendor checks none of this.
    pub(super) fn tensor<T: Element>(
        &mut self,
        name: &str,
        tensor: Tensor<'_, T>,
        written: bool,
    ) -> Result<*mut aclTensor> {
        let Tensor { slice, layout } = tensor;
        self.stream.check_device(slice.device(), "a buffer")?;
        if layout.len() == 0 {
            return self.describe::<T>(Layout { offset: 0, ..layout }, ptr::null_mut(), 0);
        }
        let (address, bytes, size) = (slice.as_raw().addr(), slice.bytes(), size_of::<T>());
        // Only the storage must be aligned, so an input's begins at the block boundary before its slice.
        let lead = address % BLOCK;
        require!(
            lead == 0 || (!written && lead <= bytes.start && lead.is_multiple_of(size)),
            "`{name}` starts at byte {} of its buffer, {lead} past a multiple of {BLOCK} in device memory; \
             operators need it on one",
            bytes.start
        );
        // A kernel writes a view without gaps directly, so its blocks count from the first element.
        let has_gaps = layout.span() != layout.len();
        let reach = if written && !has_gaps {
            layout.offset * size + (layout.len() * size).next_multiple_of(BLOCK)
        } else {
            0
        };
        let room = bytes.len() + slice.spare_bytes();
        require!(
            !written || room.is_multiple_of(BLOCK),
            "`{name}` ends at byte {} of its buffer, where other data may follow; operators need a multiple of \
             {BLOCK}, or the end of a buffer that this crate allocated",
            bytes.end
        );
        require!(
            reach <= room,
            "`{name}` is not aligned, and its last block of {BLOCK} bytes reaches past its slice; take the \
             view of a longer slice"
        );
        if reach > bytes.len() && bytes.end.is_multiple_of(BLOCK) && process::mode() == Mode::Capturing {
            self.overruns.push(note_overrun(Use::read(&slice).usage));
        }
        let layout = Layout { offset: layout.offset + lead / size, ..layout };
        self.describe::<T>(layout, slice.as_raw().wrapping_byte_sub(lead).cast(), slice.len() + lead / size)
    }

    /// `layout` is within the `stored` elements at `data`, which is aligned.
    pub(super) fn describe<T: Element>(
        &mut self,
        layout: Layout,
        data: *mut c_void,
        stored: usize,
    ) -> Result<*mut aclTensor> {
        // The vendor's samples give a whole tensor's shape as its storage. For a part that is one dimension.
        let whole = layout.is_contiguous() && layout.len() == stored;
        let storage: &[usize] = if whole { &layout.shape } else { &[stored] };
        const { assert!(size_of::<usize>() == size_of::<i64>()) };
        // SAFETY: each array has the length given for it, holds numbers that are the same as `i64`, and is copied.
        let tensor = unsafe {
            acl_sys::aclCreateTensor(
                layout.shape.as_ptr().cast(),
                layout.shape.len() as u64,
                T::DATA_TYPE,
                layout.strides.as_ptr().cast(),
                layout.offset as i64,
                layout.format.details().0,
                storage.as_ptr().cast(),
                storage.len() as u64,
                data,
            )
        }?;
        self.own("aclCreateTensor", tensor)
    }

    /// Runs both phases, whose names come first.
    ///
    /// # Safety
    ///
    /// The closures must be the two phases of one operator. Its work must keep to the arguments of this call and
    /// to the workspace, write only the arguments that were lent mutably, and wait for no other device.
    pub unsafe fn run(
        self,
        [first, second]: [&'static str; 2],
        plan: impl FnOnce(*mut u64, *mut *mut aclOpExecutor) -> Status,
        launch: impl FnOnce(*mut c_void, u64, *mut aclOpExecutor, aclrtStream) -> Status,
    ) -> Result<()> {
        span!("operator", name = second);
        // Some operators leave the size as it is when they have nothing to do.
        let (mut bytes, mut executor) = (0, ptr::null_mut());
        Error::check(first, plan(&mut bytes, &mut executor))?;
        let unused = Owned::new(first, executor)?;
        let mut workspace = self.stream.scratch(bytes as usize)?;
        let (scratch, mut uses) = (workspace.as_raw().cast(), self.uses);
        uses.push(Use::write(&mut workspace));
        uses.extend(self.overruns.iter().map(|token| Use::of_object(token, false)));
        let queue = |stream| {
            let status = launch(scratch, bytes, executor, stream);
            // Once it is called, the second phase frees the executor, on failure too.
            if status.is_ok() {
                mem::forget(unused);
            }
            Error::check(second, status)
        };
        // SAFETY: the uses are the arguments and the workspace, which the caller vouches that the work keeps to.
        unsafe { self.stream.with_raw(&uses, Work::Local, queue) }
    }
}

impl fmt::Debug for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call").field("uses", &self.uses).finish_non_exhaustive()
    }
}
