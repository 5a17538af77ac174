//! A symbol that is looked up once, and the function that calls it.

use super::{Library, LoadError};
use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

/// One symbol, looked up once.
#[derive(Debug)]
pub struct Symbol {
    address: AtomicPtr<c_void>,
    absent: OnceLock<LoadError>,
    library: &'static Library,
    name: &'static str,
    since: Option<&'static str>,
}

impl Symbol {
    /// `since` is the release that brings the symbol, unless all have it.
    pub const fn new(library: &'static Library, name: &'static str, since: Option<&'static str>) -> Self {
        Self { address: AtomicPtr::new(ptr::null_mut()), absent: OnceLock::new(), library, name, since }
    }

    /// The symbol's address.
    #[inline]
    pub fn address(&self) -> Result<NonNull<c_void>, LoadError> {
        match NonNull::new(self.address.load(Ordering::Acquire)) {
            Some(address) => Ok(address),
            None => self.resolve(),
        }
    }

    #[cold]
    fn resolve(&self) -> Result<NonNull<c_void>, LoadError> {
        if let Some(error) = self.absent.get() {
            return Err(error.clone());
        }
        let found = self.library.find(self.name, self.since);
        let address = found.map_err(|error| self.absent.get_or_init(|| error).clone())?;
        self.address.store(address.as_ptr(), Ordering::Release);
        Ok(address)
    }
}

/// Binds one C function. Not a public interface.
///
/// `linked` is for a function that the `link` feature calls directly; `variadic` yields a function pointer,
/// since Rust cannot forward `...`.
#[doc(hidden)]
#[macro_export]
macro_rules! __bind {
    (linked $library:ident, $doc:literal, fn $name:ident($($arg:ident: $ty:ty),*) -> $ret:ty) => {
        #[cfg(not(feature = "link"))]
        $crate::__bind!($library, stringify!($name), None, $doc, fn $name($($arg: $ty),*) -> $ret);

        #[cfg(feature = "link")]
        $crate::__bind!(@define $doc, fn $name($($arg: $ty),*) -> $ret {
            unsafe extern "C" {
                fn $name($($arg: $ty),*) -> $ret;
            }
            // SAFETY: the declaration is the header's, and the caller upholds the function's conditions.
            Ok(unsafe { $name($($arg),*) })
        });
    };
    (variadic $library:ident, $doc:literal, fn $name:ident($($arg:ident: $ty:ty),*) -> $ret:ty) => {
        #[doc = $doc]
        ///
        /// The C function is variadic, so this returns a pointer to it.
        pub fn $name() -> ::core::result::Result<unsafe extern "C" fn($($arg: $ty,)* ...) -> $ret, $crate::LoadError> {
            static SYMBOL: $crate::loader::Symbol = $crate::loader::Symbol::new(&$library, stringify!($name), None);
            // SAFETY: the symbol is a function with the signature that the header declares.
            Ok(unsafe { ::core::mem::transmute(SYMBOL.address()?) })
        }
    };
    ($library:ident, $symbol:expr, $since:expr, $doc:literal, fn $name:ident($($arg:ident: $ty:ty),*) -> $ret:ty) => {
        $crate::__bind!(@define $doc, fn $name($($arg: $ty),*) -> $ret {
            static SYMBOL: $crate::loader::Symbol = $crate::loader::Symbol::new(&$library, $symbol, $since);
            let address = SYMBOL.address()?;
            // SAFETY: the caller vouches that the loaded release has this signature, and upholds the
            // function's conditions.
            Ok(unsafe {
                ::core::mem::transmute::<::core::ptr::NonNull<::core::ffi::c_void>, unsafe extern "C" fn($($ty),*) -> $ret>(address)($($arg),*)
            })
        });
    };
    (@define $doc:literal, fn $name:ident($($arg:ident: $ty:ty),*) -> $ret:ty $body:block) => {
        #[doc = $doc]
        ///
        /// # Safety
        ///
        /// Pointers and handles must be valid for what the vendor's manual says of this call, until the
        /// work that it queues is done. Where releases differ, this must be the loaded release's form.
        #[inline]
        pub unsafe fn $name($($arg: $ty),*) -> ::core::result::Result<$ret, $crate::LoadError> $body
    };
}
