//! The memory that tasks name. None of it can be reached from the host.

use super::resources::did_nothing;
use super::{Channel, Engine, Home};
use crate::status::{invalid, unsupported};
use crate::{Comm, Result};
use acl::{DeviceRead, DeviceWrite, Pod, Use};
use std::marker::PhantomData;
use std::ops::RangeBounds;
use std::sync::Arc;
use std::{any, fmt, ptr};

/// Bytes in a device's address space.
#[derive(Clone, Copy)]
pub struct Extent {
    pub address: u64,
    pub bytes: usize,
}

impl Extent {
    /// Of what a vendor call wrote over zeros.
    pub fn reported<T>(address: *mut T, bytes: u64, what: &str) -> Result<Self> {
        let (address, bytes) = (address.expose_provenance() as u64, bytes as usize);
        let is_real = address != 0 && bytes != 0 && address.checked_add(bytes as u64).is_some();
        is_real.then_some(Self { address, bytes }).ok_or_else(|| did_nothing(what))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.address < other.address + other.bytes as u64 && other.address < self.address + self.bytes as u64
    }

    /// As many whole elements as it holds.
    pub fn of_elements<T>(self) -> Result<Self> {
        match self.bytes.checked_rem(size_of::<T>()) {
            Some(rest) if self.address.is_multiple_of(align_of::<T>() as u64) => {
                Ok(Self { bytes: self.bytes - rest, ..self })
            }
            Some(_) => Err(invalid(format!("the memory is not aligned for {}", any::type_name::<T>()))),
            None => Err(invalid(format!("{} has no bytes to move", any::type_name::<T>()))),
        }
    }

    fn part<T>(self, range: impl RangeBounds<usize>) -> Result<Self> {
        let part = acl::__private::within(range, self.bytes / size_of::<T>()).map_err(invalid)?;
        let [start, end] = [part.start, part.end].map(|index| index * size_of::<T>());
        Ok(Self { address: self.address + start as u64, bytes: end - start })
    }
}

/// Elements of this rank's HCCL buffer, from [`Comm::staging`].
///
/// Peers can write it at any time, and built-in operators do. So it keeps nothing between operators, and only tasks
/// can use it.
#[doc(alias = "HCCL buffer", alias = "CCL buffer")]
pub struct Staging<'a, T> {
    pub(super) extent: Extent,
    pub(super) home: &'a Arc<Home>,
    element: PhantomData<fn() -> T>,
}

/// Elements of a peer's memory, which only the channel that they came from can reach.
pub struct Remote<'a, T, E> {
    pub(super) extent: Extent,
    pub(super) channel: &'a Channel<E>,
    /// What keeps it reachable, if the channel does not.
    pub(super) import: Option<&'a Arc<Home>>,
    element: PhantomData<fn() -> T>,
}

macro_rules! ranges {
    ($($name:ident $(<$engine:ident>)?),*) => {$(
        impl<T: Pod $(, $engine)?> $name<'_, T $(, $engine)?> {
            /// The number of elements.
            pub fn len(&self) -> usize {
                self.extent.bytes / size_of::<T>()
            }

            /// Whether there are no elements.
            pub fn is_empty(&self) -> bool {
                self.extent.bytes == 0
            }

            /// A part. A range out of bounds is an error.
            pub fn slice(self, range: impl RangeBounds<usize>) -> Result<Self> {
                Ok(Self { extent: self.extent.part::<T>(range)?, ..self })
            }
        }

        impl<T $(, $engine)?> Clone for $name<'_, T $(, $engine)?> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T $(, $engine)?> Copy for $name<'_, T $(, $engine)?> {}

        impl<T: Pod $(, $engine)?> fmt::Debug for $name<'_, T $(, $engine)?> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}<{}>", stringify!($name), any::type_name::<T>())?;
                f.debug_struct("").field("len", &self.len()).finish()
            }
        }
    )*};
}

ranges!(Staging, Remote<E>);

impl<'a, T: Pod, E: Engine> Remote<'a, T, E> {
    pub(crate) fn new(
        extent: Extent,
        channel: &'a Channel<E>,
        import: Option<&'a Arc<Home>>,
    ) -> Result<Self> {
        Ok(Self { extent: extent.of_elements::<T>()?, channel, import, element: PhantomData })
    }

    /// The channel that reaches it.
    pub fn channel(&self) -> &'a Channel<E> {
        self.channel
    }
}

impl Comm {
    /// This rank's HCCL buffer, as elements of `T`. From CANN 9.0 on it has twice [`buffer_size_mb`](Self::buffer_size_mb).
    #[doc(alias = "HcclGetHcclBuffer")]
    pub fn staging<T: Pod>(&self) -> Result<Staging<'_, T>> {
        let extent = self.staging_extent()?.of_elements::<T>().map_err(|error| self.label(error))?;
        Ok(Staging { extent, home: self.home(), element: PhantomData })
    }

    pub(crate) fn staging_extent(&self) -> Result<Extent> {
        self.check_usable("asking for the staging buffer")?;
        if let Some(known) = self.resources.staging.get() {
            return Ok(*known);
        }
        let (mut start, mut bytes) = (ptr::null_mut(), 0);
        let asked = self.ask(|| {
            // SAFETY: the handle is alive, and the pointers are valid.
            unsafe { call!(HcclGetHcclBuffer(self.raw.0, &mut start, &mut bytes)) }?;
            Extent::reported(start, bytes, "staging buffer")
        });
        let lone = || {
            unsupported("on this chip and release a communicator of one rank has no staging buffer".into())
        };
        let extent = asked.map_err(|error| if self.size() == 1 { self.label(lone()) } else { error })?;
        Ok(*self.resources.staging.get_or_init(|| extent))
    }
}

/// Local memory as one task names it.
#[allow(missing_debug_implementations)]
pub struct Operand<'a> {
    pub(super) extent: Extent,
    pub(super) place: Place<'a>,
}

pub(super) enum Place<'a> {
    Buffer(Use<'a>),
    Staging(&'a Home),
}

impl<'a> Operand<'a> {
    fn of_buffer<T>(len: usize, used: Use<'a>) -> Self {
        let extent =
            Extent { address: used.as_raw().expose_provenance() as u64, bytes: len * size_of::<T>() };
        Self { extent, place: Place::Buffer(used) }
    }
}

pub(super) mod sealed {
    pub trait Sealed<T> {
        fn operand(&mut self) -> super::Operand<'_>;
    }

    pub trait Writable<T> {}
}

/// Local memory that a task can read: [`Staging`], or `&` of a device buffer or slice.
#[diagnostic::on_unimplemented(
    message = "a task cannot read `{Self}` as local elements of `{T}`",
    note = "pass `&buffer`, `&buffer.slice(..)?` or a `Staging<{T}>`; a peer's memory takes `read` or `write`"
)]
pub trait Source<T: Pod>: sealed::Sealed<T> {}

/// Local memory that a task can write: [`Staging`], or `&mut` of a device buffer or slice.
#[diagnostic::on_unimplemented(
    message = "a task cannot write `{Self}` as local elements of `{T}`",
    note = "pass `&mut buffer`, `&mut buffer.slice_mut(..)?` or a `Staging<{T}>`; a peer's memory takes `read` or `write`"
)]
pub trait Target<T: Pod>: sealed::Sealed<T> + sealed::Writable<T> {}

impl<T: Pod> sealed::Sealed<T> for Staging<'_, T> {
    fn operand(&mut self) -> Operand<'_> {
        Operand { extent: self.extent, place: Place::Staging(self.home) }
    }
}

impl<T: Pod, B: DeviceRead<T>> sealed::Sealed<T> for &B {
    fn operand(&mut self) -> Operand<'_> {
        Operand::of_buffer::<T>(self.as_slice().len(), Use::read(*self))
    }
}

impl<T: Pod, B: DeviceWrite<T>> sealed::Sealed<T> for &mut B {
    fn operand(&mut self) -> Operand<'_> {
        Operand::of_buffer::<T>(self.as_slice().len(), Use::write(*self))
    }
}

impl<T: Pod> Source<T> for Staging<'_, T> {}
impl<T: Pod, B: DeviceRead<T>> Source<T> for &B {}
impl<T: Pod> sealed::Writable<T> for Staging<'_, T> {}
impl<T: Pod> Target<T> for Staging<'_, T> {}
impl<T: Pod, B: DeviceWrite<T>> sealed::Writable<T> for &mut B {}
impl<T: Pod, B: DeviceWrite<T>> Target<T> for &mut B {}
