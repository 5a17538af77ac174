//! The macro that declares operators.

/// Declares two-phase operators, of the vendor's packages or of a custom one, as Rust functions.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// use acl::nn::{self, AsTensor, AsTensorMut, Element};
///
/// nn::operators! {
///     // SAFETY: the signature is that of aclnnFlipGetWorkspaceSize, which checks `dims` and the shape of `out`.
///     unsafe extern "aclnn" {
///         /// Reverses the order of elements along `dims`.
///         pub safe fn flip<T: Element>(x: &impl AsTensor<T>, dims: &[i64], out: &mut impl AsTensorMut<T>) = aclnnFlip;
///     }
/// }
///
/// let stream = acl::Device::new(0)?.stream()?;
/// let (x, mut y) = (stream.upload(&[1, 2, 3])?, stream.zeros(3)?);
/// flip(&x, &[0], &mut y, &stream)?;
/// assert_eq!(stream.download(&y)?, [3, 2, 1]);
/// # Ok::<(), acl::Error>(())
/// ```
///
/// List the parameters of `…GetWorkspaceSize` without its last two. The function takes those and then a
/// `&Stream`, and returns [`Result<()>`](crate::Result). A type parameter has one bound.
///
/// | in C | in Rust |
/// |---|---|
/// | `aclTensor *` that is only read | `&impl AsTensor<T>` or `&Tensor<T>` |
/// | `aclTensor *` that is written, even if the header says `const` | `&mut impl AsTensorMut<T>` or `&mut TensorMut<T>` |
/// | `aclTensorList *` | `&[Tensor<T>]`, or `&mut [TensorMut<T>]` if it is written |
/// | `aclScalar *`, `aclScalarList *` | [`Scalar`](crate::nn::Scalar), `&[Scalar]` |
/// | `aclIntArray *`, `aclFloatArray *`, `aclBoolArray *` | `&[i64]`, `&[f32]`, `&[bool]` |
/// | `char *` that is only read | `&CStr` |
/// | any of those that may be null | an `Option` of it; with `&Tensor<T>` a plain `None` has a type |
/// | `aclDataType` | [`DataType<T>`](crate::nn::DataType) |
/// | `bool`, `int64_t`, `double` and so on | `bool`, `i64`, `f64` and so on |
///
/// The first call looks for the operator where CANN does: in the packages that `ASCEND_CUSTOM_OPP_PATH` lists,
/// in those of `$ASCEND_OPP_PATH/vendors/config.ini`, and then in the vendor's libraries. If none has it, each
/// call is an error that says where it looked.
///
/// # Safety
///
/// As with an `unsafe extern` block, nothing checks a declaration. You vouch that:
///
/// - The parameters are those of the C function, in every release that the program may load.
/// - The operator writes only what is declared `&mut`, and waits for no other device.
/// - A `safe fn` stays within its tensors, and leaves no uninitialised bytes in them, *whatever* the shapes,
///   strides, values and other arguments are. Many operators do not check their outputs' shapes, and those that
///   take indices, such as a gather, trust them. If in doubt declare an `unsafe fn`, whose callers vouch for their
///   arguments, and wrap it in a function that checks them.
#[doc(hidden)]
#[macro_export]
macro_rules! __operators {
    (unsafe extern "aclnn" {$(
        $(#[$attribute:meta])*
        $visibility:vis $safety:ident fn $name:ident $(<$($generic:ident: $bound:path),+ $(,)?>)?
            ($($argument:ident: $ty:ty),* $(,)?) = $operator:ident;
    )*}) => {$(
        $crate::__operators! {
            @$safety [$(#[$attribute])* #[allow(clippy::too_many_arguments)] $visibility]
            fn $name $(<$($generic: $bound),+>)? ($($argument: $ty,)* stream: &$crate::Stream) -> $crate::Result<()> {
                use $crate::nn::__private::{Argument, Call, Operator};
                const NAMES: [&str; 2] =
                    [::core::concat!(::core::stringify!($operator), "GetWorkspaceSize"), ::core::stringify!($operator)];
                static OPERATOR: Operator = Operator::new(NAMES);
                stream.device().with_current(|| {
                    let (plan, launch) = OPERATOR.phases()?;
                    let mut call = Call::new(stream);
                    $(let $argument = Argument::lower($argument, ::core::stringify!($argument), &mut call)?;)*
                    // SAFETY: the declaration vouches for the signature. It, or the caller of an `unsafe fn`,
                    // vouches for what the operator does.
                    unsafe {
                        let plan: unsafe extern "C" fn($($crate::__operators!(@infer $argument),)* _, _) -> i32 =
                            ::core::mem::transmute(plan);
                        call.run(
                            NAMES,
                            |bytes, executor| ::core::result::Result::Ok(plan($($argument,)* bytes, executor)),
                            |workspace, bytes, executor, raw| ::core::result::Result::Ok(launch(workspace, bytes, executor, raw)),
                        )
                    }
                })
            }
        }
    )*};
    (@safe [$($head:tt)*] $($function:tt)*) => { $($head)* $($function)* };
    (@unsafe [$($head:tt)*] $($function:tt)*) => { $($head)* unsafe $($function)* };
    (@infer $argument:ident) => { _ };
    ($($other:tt)*) => {
        ::core::compile_error!(
            "expected `unsafe extern \"aclnn\" { .. }` around declarations such as \
             `pub safe fn name<T: Element>(x: &Tensor<T>) = aclnnName;`, each `safe` or `unsafe`"
        );
    };
}
