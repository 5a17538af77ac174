//! Lets another crate's type stand wherever a buffer does.

use super::{
    CopySource, CopyTarget, DeviceBuffer, DeviceRead, DeviceSlice, DeviceWrite, Sealed, Span, Writable,
};
use crate::Pod;

/// Owns a buffer, and does not lend it mutably, since it could then be swapped for another.
///
/// # Safety
///
/// It always gives the same buffer, which nothing else can borrow while the wrapper is borrowed exclusively.
pub unsafe trait Wrapper {
    /// The buffer's.
    type Element: Pod;

    /// What it owns.
    fn buffer(&self) -> &DeviceBuffer<Self::Element>;
}

#[diagnostic::do_not_recommend]
impl<W: Wrapper> Sealed<W::Element> for W {
    type Slice = DeviceSlice<'static, W::Element>;

    #[inline]
    fn span(&self) -> Span<'_> {
        self.buffer().span()
    }
}

macro_rules! wrappers_are {
    ($($name:ident),*) => {$(
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<W: Wrapper> $name<W::Element> for W {}
    )*};
}

wrappers_are!(Writable, CopySource, CopyTarget, DeviceRead, DeviceWrite);
