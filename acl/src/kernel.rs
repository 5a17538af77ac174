//! What [`kernels!`](crate::kernels) expands to. Not a public interface.

mod argument;
mod library;
mod signature;

pub use argument::{Argument, Lent, Owner, Queue};
pub use library::{Launcher, Library};
pub use signature::{Manifest, Name, Parameter, Unnamed, check};

/// Declares the launchers of a kernel library that `build.rs` compiled with `ascend_build::Kernel`.
///
/// The module has the library's name, with `_` for `-`. Each declaration becomes an `unsafe fn`, public
/// unless you restrict it, that returns `acl::Result<()>`. The library is embedded in the program, and loaded
/// at the first launch.
///
/// ```cpp
/// // kernels/scale.cpp, compiled by Kernel::new("vector").file("kernels/scale.cpp").compile()
/// extern "C" int scale(const float *x, float *out, float factor, uint32_t count, aclrtStream stream) {
///     scale_kernel<<<8, nullptr, stream>>>((uint8_t *)x, (uint8_t *)out, factor, count);
///     return aclrtGetLastError(ACL_RT_THREAD_LEVEL);
/// }
/// ```
///
/// ```ignore
/// acl::kernels! {
///     mod vector {
///         /// `count` must not exceed the length of either buffer.
///         unsafe fn scale(x: &[f32], out: &mut [f32], factor: f32, count: u32, stream: &Stream);
///     }
/// }
///
/// // SAFETY: both buffers have 1024 elements.
/// unsafe { vector::scale(&x, &mut out, 2.0, 1024, &stream) }?;
/// ```
///
/// The declaration is checked against the C++ one when the crate compiles:
///
/// | Rust | the caller passes | C++ |
/// |---|---|---|
/// | `&[T]` | `&impl DeviceRead<T>` | `const T *`, `const GM_ADDR` or `const void *` |
/// | `&mut [T]` | `&mut impl DeviceWrite<T>` | `T *`, `GM_ADDR` or `void *` |
/// | `u32`, `f32`, `bool`… | the value | the type of that size and sign |
/// | `&Stream`, exactly once | the stream | `aclrtStream` or `void *` |
///
/// Kernels that talk to other ranks also take the types of `hccl::kernel`, `hccl::custom` and `shmem::kernel`, which say how.
///
/// The launcher must return an `int` or `aclError` status, since a `void` one would hide a refused launch.
///
/// # What the caller of a launcher vouches for
///
/// - The kernel stays within the buffers that it is given, writes only those declared `&mut`, and keeps no
///   address beyond its run.
/// - The launcher queues all its work on the given stream, and that work waits for no other rank or kernel
///   unless one of those types is among its arguments.
///
/// The crate sees to the rest: it orders the launch with other streams, keeps the buffers alive while the
/// kernel runs, and refuses buffers of another device.
#[macro_export]
macro_rules! kernels {
    ($($(#[$outer:meta])* $visibility:vis mod $library:ident {
        $($(#[$attribute:meta])* $(pub $(($($scope:tt)*))?)? unsafe fn $name:ident($($parameters:tt)*);)*
    })*) => {$(
        $(#[$outer])*
        $visibility mod $library {
            #[allow(unused_imports)]
            use {super::*, $crate::{bf16, f16}};

            static __MANIFEST: $crate::kernel::Manifest = ::core::include!(::core::concat!(
                ::core::env!("OUT_DIR", "acl::kernels! needs a build.rs that calls ascend_build::Kernel"),
                ::core::env!(
                    ::core::concat!("ASCEND_KERNELS_", ::core::stringify!($library)),
                    ::core::concat!(
                        "build.rs compiles no kernel library `", ::core::stringify!($library),
                        "`: this module needs the name that Kernel::new was given"
                    )
                )
            ));
            static __LIBRARY: $crate::kernel::Library = $crate::kernel::Library::new(&__MANIFEST);

            $($crate::__launcher! { [$(#[$attribute])* $name $($(($($scope)*))?)?] [] [[] []] [] $($parameters)* })*
        }
    )*};
    ($($other:tt)*) => {
        ::core::compile_error!(
            "expected `mod library { unsafe fn launcher(x: &[f32], …, stream: &Stream); }`. \
             Each launcher is `unsafe`, and is written with no result type, generics or body"
        );
    };
}

/// Sorts parameters into three lists: all as (name, Rust type, C type, text, description), buffers with
/// [`Argument`]s, and streams.
#[doc(hidden)]
#[macro_export]
macro_rules! __launcher {
    ($head:tt [$($all:tt)*] [[$($buffers:tt)*] $lent:tt] $streams:tt $name:ident: &mut [$ty:ty] $(, $($rest:tt)*)?) => {
        $crate::__launcher! { $head
            [$($all)* ($name, &mut impl $crate::DeviceWrite<$ty>, *mut ::core::ffi::c_void, ["&mut [", ::core::stringify!($ty), "]"], Write(<$crate::kernel::Name<$ty>>::NAME))]
            [[$($buffers)* ($name, write)] $lent] $streams $($($rest)*)? }
    };
    ($head:tt [$($all:tt)*] [[$($buffers:tt)*] $lent:tt] $streams:tt $name:ident: &[$ty:ty] $(, $($rest:tt)*)?) => {
        $crate::__launcher! { $head
            [$($all)* ($name, &impl $crate::DeviceRead<$ty>, *mut ::core::ffi::c_void, ["&[", ::core::stringify!($ty), "]"], Read(<$crate::kernel::Name<$ty>>::NAME))]
            [[$($buffers)* ($name, read)] $lent] $streams $($($rest)*)? }
    };
    ($head:tt [$($all:tt)*] $buffers:tt [$($streams:tt)*] $name:ident: &$(::)?$(hccl::)?$(shmem::)?$(acl::)?Stream $(, $($rest:tt)*)?) => {
        $crate::__launcher! { $head
            [$($all)* ($name, &$crate::Stream, *mut ::core::ffi::c_void, ["&Stream"], Stream)]
            $buffers [$($streams)* $name] $($($rest)*)? }
    };
    ($head:tt $all:tt $buffers:tt $streams:tt $name:ident: &mut $($rest:tt)*) => {
        ::core::compile_error!(::core::concat!(
            "write `", ::core::stringify!($name), "` as `&[T]`, `&mut [T]` or `&Stream`. A slice stands for any device buffer. \
             A window's buffer is `&Shared<T>` and a symmetric one `&Symmetric<T>`, which a kernel may write"
        ));
    };
    ($head:tt $all:tt $buffers:tt $streams:tt $name:ident: &$ty:ty $(, $($rest:tt)*)?) => {
        $crate::__launcher! { $head $all $buffers $streams @lent $name: &$ty, $($($rest)*)? }
    };
    ($head:tt $all:tt $buffers:tt $streams:tt $name:ident: $($path:ident)::+<'_> $(, $($rest:tt)*)?) => {
        $crate::__launcher! { $head $all $buffers $streams @lent $name: $($path)::+<'_>, $($($rest)*)? }
    };
    ($head:tt [$($all:tt)*] [$buffers:tt [$($lent:tt)*]] $streams:tt @lent $name:ident: $ty:ty, $($rest:tt)*) => {
        $crate::__launcher! { $head
            [$($all)* ($name, $ty, *mut ::core::ffi::c_void, [::core::stringify!($ty)], of::<$ty>())]
            [$buffers [$($lent)* $name]] $streams $($rest)* }
    };
    ($head:tt [$($all:tt)*] $buffers:tt $streams:tt $name:ident: $ty:ty $(, $($rest:tt)*)?) => {
        $crate::__launcher! { $head
            [$($all)* ($name, $ty, $ty, [::core::stringify!($ty)], Scalar(<$crate::kernel::Name<$ty>>::NAME))]
            $buffers $streams $($($rest)*)? }
    };
    (
        [$(#[$attribute:meta])* $launcher:ident $(($($scope:tt)*))?]
        [$(($name:ident, $rust:ty, $c:ty, [$($text:tt)*], $($description:tt)*))*]
        [[$(($buffer:ident, $how:ident))*] [$($lent:ident)*]] [$stream:ident]
    ) => {
        $(#[$attribute])*
        #[allow(non_snake_case, clippy::too_many_arguments, clippy::missing_safety_doc)]
        pub $(($($scope)*))? unsafe fn $launcher($($name: $rust),*) -> $crate::Result<()> {
            const _: () = {
                #[allow(unused_imports)]
                use $crate::kernel::Unnamed as _;
                $crate::kernel::check(
                    &__MANIFEST,
                    ::core::stringify!($launcher),
                    &[$((::core::concat!(::core::stringify!($name), ": ", $($text)*), $crate::kernel::Parameter::$($description)*)),*],
                )
            };
            static LAUNCHER: $crate::kernel::Launcher = $crate::kernel::Launcher::new(&__LIBRARY, ::core::stringify!($launcher));
            $(let $buffer = $crate::Use::$how($buffer);)*
            $(let $lent = $crate::kernel::Argument::lend(&$lent);)*
            let launch = {
                $(let $lent = $lent.address;)*
                $(let $buffer = $buffer.as_raw();)*
                // SAFETY: the check above holds this signature to the launcher's, and the caller vouches for
                // what it does.
                move |address, $stream| unsafe {
                    ::core::mem::transmute::<*mut ::core::ffi::c_void, unsafe extern "C" fn($($c),*) -> i32>(address)($($name),*)
                }
            };
            // SAFETY: the caller vouches that the kernel keeps to these buffers.
            unsafe { LAUNCHER.launch_with($stream, [$($buffer),*], [$($lent),*], launch) }
        }
    };
    ([$(#[$attribute:meta])* $launcher:ident $($scope:tt)?] $($rest:tt)*) => {
        ::core::compile_error!(::core::concat!(
            "`", ::core::stringify!($launcher), "` needs parameters of the form `name: type`, and exactly one `&Stream`"
        ));
    };
}
