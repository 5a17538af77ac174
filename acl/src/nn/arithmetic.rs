//! Element-wise arithmetic. Each operation takes a tensor or a scalar, and writes an output or works in place.

use super::layout::require;
use super::scalars::{Role, fitting};
use super::shapes::{broadcast, checked, expect, shape};
use super::{AsTensor, AsTensorMut, Number, Scalar};
use crate::{Result, Stream};
use std::any::type_name;

/// Which way a quotient goes to a whole number.
///
/// Chips before the 950 compute [`Trunc`](Self::Trunc) in `f32`, unless the tensor holds `i32`, so it is not
/// exact for `i64` beyond 2²⁴ or for `f64`. An integer divided by a tensor's zero has no defined result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rounding {
    /// Towards zero, as Rust's `/` does.
    Trunc = 1,
    /// Downwards, as Python's `//` does.
    Floor = 2,
}

fn divisible<T: Number>() -> Result<()> {
    require!(
        T::IS_FLOAT,
        "a true quotient does not fit {}; use `div_rounded`, or `cast` first",
        type_name::<T>()
    );
    Ok(())
}

/// Defines the four forms of an operation.
///
/// The forms with a tensor take the parameters in the first parentheses, and those with a scalar the ones in the
/// second. After each `=` is the value that the vendor gets as `extra`.
macro_rules! operation {
    (
        $(#[$example:meta])*
        $formula:literal, $with_scalar:literal, $role:expr, $($check:ident,)?
        ($($a:ident: $a_type:ty)?), ($($b:ident: $b_type:ty)?) $(, $extra:ident = $of_tensor:expr, $of_scalar:expr)?;
        $tensor:ident $alias0:literal $plan0:ident $launch0:ident,
        $scalar:ident $alias1:literal $plan1:ident $launch1:ident,
        $tensor_in_place:ident $alias2:literal $plan2:ident $launch2:ident,
        $scalar_in_place:ident $alias3:literal $plan3:ident $launch3:ident $(,)?
    ) => {
        #[doc = concat!("Queues `out = ", $formula, "`, where `x` and `y` broadcast to the shape of `out`.")]
        $(#[$example])*
        #[doc(alias = $alias0)]
        pub fn $tensor<T: Number>(
            x: &impl AsTensor<T>,
            y: &impl AsTensor<T>,
            $($a: $a_type,)?
            out: &mut impl AsTensorMut<T>,
            stream: &Stream,
        ) -> Result<()> {
            checked(stringify!($tensor), stream, || {
                $($check::<T>()?;)?
                expect(&broadcast(&shape(x), &shape(y))?, &shape(out))
            })?;
            $(let $extra = checked(stringify!($tensor), stream, || $of_tensor)?;)?
            // SAFETY: the operator reads `x` and `y`, and writes `out`, which has the result's shape.
            unsafe { run!($plan0, $launch0(x, y, $($extra,)? out), stream) }
        }

        #[doc = concat!("Queues `out = ", $with_scalar, "` for a [`Scalar`] `y`.")]
        #[doc(alias = $alias1)]
        pub fn $scalar<T: Number>(
            x: &impl AsTensor<T>,
            y: impl Into<Scalar>,
            $($b: $b_type,)?
            out: &mut impl AsTensorMut<T>,
            stream: &Stream,
        ) -> Result<()> {
            let y = checked(stringify!($scalar), stream, || {
                $($check::<T>()?;)?
                expect(&shape(x), &shape(out)).and(fitting::<T>(y, $role))
            })?;
            $(let $extra = $of_scalar;)?
            // SAFETY: the operator reads `x`, and writes `out`, which has the same shape.
            unsafe { run!($plan1, $launch1(x, y, $($extra,)? out), stream) }
        }

        #[doc = concat!("Queues `x = ", $formula, "`, where `y` broadcasts to the shape of `x`.")]
        #[doc(alias = $alias2)]
        pub fn $tensor_in_place<T: Number>(
            x: &mut impl AsTensorMut<T>,
            y: &impl AsTensor<T>,
            $($a: $a_type,)?
            stream: &Stream,
        ) -> Result<()> {
            checked(stringify!($tensor_in_place), stream, || {
                $($check::<T>()?;)?
                y.as_tensor().broadcast(&shape(x))
            })?;
            $(let $extra = checked(stringify!($tensor_in_place), stream, || $of_tensor)?;)?
            // SAFETY: the operator reads `y`, and writes `x`, which has the result's shape.
            unsafe { run!($plan2, $launch2(x, y $(, $extra)?), stream) }
        }

        #[doc = concat!("Queues `x = ", $with_scalar, "` for a [`Scalar`] `y`.")]
        #[doc(alias = $alias3)]
        pub fn $scalar_in_place<T: Number>(
            x: &mut impl AsTensorMut<T>,
            y: impl Into<Scalar>,
            $($b: $b_type,)?
            stream: &Stream,
        ) -> Result<()> {
            let y = checked(stringify!($scalar_in_place), stream, || {
                $($check::<T>()?;)?
                fitting::<T>(y, $role)
            })?;
            $(let $extra = $of_scalar;)?
            // SAFETY: the operator touches only `x`.
            unsafe { run!($plan3, $launch3(x, y $(, $extra)?), stream) }
        }
    };
}

operation! {
    ///
    #[cfg_attr(ascend_toolkit, doc = "```")]
    #[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
    /// use acl::f16;
    ///
    /// let stream = acl::Device::new(0)?.stream()?;
    /// let x = stream.upload(&[1.0, 2.0].map(f16::from_f32))?;
    /// let mut out = stream.zeros(2)?;
    /// acl::nn::add(&x, &x, 0.5, &mut out, &stream)?;
    /// assert_eq!(stream.download(&out)?, [1.5, 3.0].map(f16::from_f32));
    /// # Ok::<(), acl::Error>(())
    /// ```
    "x + alpha * y", "x + y", Role::Term,
    (alpha: impl Into<Scalar>), (), extra = fitting::<T>(alpha, Role::Alpha), Scalar::from(1i64);
    add "aclnnAdd" aclnnAddGetWorkspaceSize aclnnAdd,
    add_scalar "aclnnAdds" aclnnAddsGetWorkspaceSize aclnnAdds,
    add_in_place "aclnnInplaceAdd" aclnnInplaceAddGetWorkspaceSize aclnnInplaceAdd,
    add_scalar_in_place "aclnnInplaceAdds" aclnnInplaceAddsGetWorkspaceSize aclnnInplaceAdds,
}

operation! {
    "x - alpha * y", "x - y", Role::Term,
    (alpha: impl Into<Scalar>), (), extra = fitting::<T>(alpha, Role::Alpha), Scalar::from(1i64);
    sub "aclnnSub" aclnnSubGetWorkspaceSize aclnnSub,
    sub_scalar "aclnnSubs" aclnnSubsGetWorkspaceSize aclnnSubs,
    sub_in_place "aclnnInplaceSub" aclnnInplaceSubGetWorkspaceSize aclnnInplaceSub,
    sub_scalar_in_place "aclnnInplaceSubs" aclnnInplaceSubsGetWorkspaceSize aclnnInplaceSubs,
}

operation! {
    "x * y", "x * y", Role::Factor, (), ();
    mul "aclnnMul" aclnnMulGetWorkspaceSize aclnnMul,
    mul_scalar "aclnnMuls" aclnnMulsGetWorkspaceSize aclnnMuls,
    mul_in_place "aclnnInplaceMul" aclnnInplaceMulGetWorkspaceSize aclnnInplaceMul,
    mul_scalar_in_place "aclnnInplaceMuls" aclnnInplaceMulsGetWorkspaceSize aclnnInplaceMuls,
}

operation! {
    ///
    /// It is an error for integers, which [`div_rounded`] divides.
    "x / y", "x / y", Role::Divisor, divisible, (), ();
    div "aclnnDiv" aclnnDivGetWorkspaceSize aclnnDiv,
    div_scalar "aclnnDivs" aclnnDivsGetWorkspaceSize aclnnDivs,
    div_in_place "aclnnInplaceDiv" aclnnInplaceDivGetWorkspaceSize aclnnInplaceDiv,
    div_scalar_in_place "aclnnInplaceDivs" aclnnInplaceDivsGetWorkspaceSize aclnnInplaceDivs,
}

operation! {
    "rounding(x / y)", "rounding(x / y)", Role::Divisor,
    (rounding: Rounding), (rounding: Rounding), extra = Ok(rounding as i32), rounding as i32;
    div_rounded "aclnnDivMod" aclnnDivModGetWorkspaceSize aclnnDivMod,
    div_rounded_scalar "aclnnDivMods" aclnnDivModsGetWorkspaceSize aclnnDivMods,
    div_rounded_in_place "aclnnInplaceDivMod" aclnnInplaceDivModGetWorkspaceSize aclnnInplaceDivMod,
    div_rounded_scalar_in_place "aclnnInplaceDivMods" aclnnInplaceDivModsGetWorkspaceSize aclnnInplaceDivMods,
}
