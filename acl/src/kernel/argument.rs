//! The arguments of kernels that talk to other ranks, which other crates define.

use super::{Launcher, Parameter};
use crate::{Error, Result, Stream, Use};
use acl_sys::aclrtStream;
use std::ffi::c_void;
use std::ptr;

/// What a launcher gets as one address.
///
/// # Safety
///
/// The address stays valid for as long as the uses that it and its owner declare are queued.
#[diagnostic::on_unimplemented(
    message = "a launcher cannot take `{Self}`",
    note = "write `&[T]`, `&mut [T]` or `&Stream`. A slice stands for any device buffer",
    note = "a signal matrix is passed as what its `reset` gives, by value: `Zeroed<'_>` or `Raiser<'_>`"
)]
pub unsafe trait Argument {
    /// What C++ must declare.
    const PARAMETER: Parameter;

    /// What one launch needs of it.
    fn lend(&self) -> Lent<'_>;
}

/// One argument during a launch.
#[allow(missing_debug_implementations)]
pub struct Lent<'a> {
    /// What the launcher gets.
    pub address: *mut c_void,
    /// Beyond the owner's own.
    pub used: Option<Use<'a>>,
    /// The same for all the arguments of a launch.
    pub owner: &'a dyn Owner,
    /// Launches in the owner's place. At most one argument has it.
    pub leader: Option<&'a dyn Owner>,
}

impl<'a> Lent<'a> {
    /// With no leader.
    pub fn new(address: *mut c_void, used: Option<Use<'a>>, owner: &'a dyn Owner) -> Self {
        Self { address, used, owner, leader: None }
    }

    /// An integer parameter. On x86-64 and AArch64 Linux it has the register or the stack slot that an address would.
    pub fn number(value: u64, used: Use<'a>, owner: &'a dyn Owner) -> Self {
        Self::new(ptr::without_provenance_mut(value as usize), Some(used), owner)
    }
}

/// Calls a launcher on a raw stream.
pub type Queue<'a> = &'a mut dyn FnMut(aclrtStream) -> Result<()>;

/// The context that arguments belong to. It adds its own uses, ordering and deadline to a launch.
pub trait Owner {
    /// # Safety
    ///
    /// As for [`Stream::with_raw`].
    unsafe fn launch<'a>(
        &'a self,
        name: &'static str,
        stream: &Stream,
        uses: Vec<Use<'a>>,
        queue: Queue<'_>,
    ) -> Result<()>;
}

impl Parameter {
    /// That of an [`Argument`].
    pub const fn of<A: Argument>() -> Self {
        A::PARAMETER
    }
}

impl Launcher {
    /// [`launch`](Self::launch), with any [`Argument`]s.
    ///
    /// # Safety
    ///
    /// As for that.
    #[inline(always)]
    pub unsafe fn launch_with<'a, const USES: usize, const LENT: usize>(
        &self,
        stream: &Stream,
        uses: [Use<'a>; USES],
        lent: [Lent<'a>; LENT],
        call: impl Fn(*mut c_void, aclrtStream) -> i32,
    ) -> Result<()> {
        let Some(owner) = lent.first().map(|first| first.owner) else {
            // SAFETY: the caller's conditions.
            return unsafe { self.launch(stream, &uses, call) };
        };
        span!("launch", kernel = self.name);
        if lent.iter().any(|other| !ptr::addr_eq(other.owner, owner)) {
            return Err(
                stream.invalid(format_args!("the arguments of `{}` belong to different contexts", self.name))
            );
        }
        let mut leaders = lent.iter().filter_map(|lent| lent.leader);
        let owner = leaders.next().unwrap_or(owner);
        if leaders.next().is_some() {
            return Err(stream.invalid(format_args!("`{}` takes `Notifies` more than once", self.name)));
        }
        let address = stream.device().with_current(|| self.address_for(stream.device()))?;
        let uses = uses.into_iter().chain(lent.into_iter().filter_map(|lent| lent.used)).collect();
        // SAFETY: the caller's conditions.
        unsafe {
            owner
                .launch(self.name, stream, uses, &mut |raw| Error::check(self.name, Ok(call(address.0, raw))))
        }
    }
}
