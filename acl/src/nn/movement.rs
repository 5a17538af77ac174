//! Operators that move, convert or set elements.

use super::shapes::{checked, expect, shape};
use super::{AsTensor, AsTensorMut, DataType, Element, Scalar};
use crate::{Result, Stream};

/// Queues a copy of `source`, broadcast to the shape of `target`. It is how a view is made contiguous.
///
/// `source` may have more dimensions than `target`, if those in front have size 1.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let (x, mut y) = (stream.upload(&[1, 2, 3, 4, 5, 6])?, stream.zeros(6)?);
/// acl::nn::copy(&x.view(&[2, 3])?.transpose(0, 1)?, &mut y.view_mut(&[3, 2])?, &stream)?;
/// assert_eq!(stream.download(&y)?, [1, 4, 2, 5, 3, 6]);
/// # Ok::<(), acl::Error>(())
/// ```
#[doc(alias = "aclnnInplaceCopy", alias = "contiguous")]
pub fn copy<T: Element>(
    source: &impl AsTensor<T>,
    target: &mut impl AsTensorMut<T>,
    stream: &Stream,
) -> Result<()> {
    let source = &checked("copy", stream, || {
        let (mut source, shape) = (source.as_tensor(), shape(target));
        while source.shape().len() > shape.len() && source.shape()[0] == 1 {
            source = source.select(0, 0)?;
        }
        source.broadcast(&shape).map(|_| source)
    })?;
    // SAFETY: the operator reads `source`, which broadcasts to `target`, and writes that.
    unsafe { run!(aclnnInplaceCopyGetWorkspaceSize, aclnnInplaceCopy(target, source), stream) }
}

/// Queues the conversion of `x` to the type of `out`, which has the same shape.
///
/// A float loses its fraction to become an integer. What a value that does not fit becomes depends on the chip.
#[doc(alias = "aclnnCast", alias = "to")]
pub fn cast<T: Element, U: Element>(
    x: &impl AsTensor<T>,
    out: &mut impl AsTensorMut<U>,
    stream: &Stream,
) -> Result<()> {
    checked("cast", stream, || expect(&shape(x), &shape(out)))?;
    let to = DataType::<U>::new();
    // SAFETY: the operator reads `x`, and writes `out`, which has the same shape and the type asked for.
    unsafe { run!(aclnnCastGetWorkspaceSize, aclnnCast(x, to, out), stream) }
}

/// Queues setting every element of `target` to `value`.
#[doc(alias = "aclnnInplaceFillScalar")]
pub fn fill<T: Element>(target: &mut impl AsTensorMut<T>, value: T, stream: &Stream) -> Result<()> {
    let value = Scalar::from(value);
    // SAFETY: the operator touches only `target`.
    unsafe { run!(aclnnInplaceFillScalarGetWorkspaceSize, aclnnInplaceFillScalar(target, value), stream) }
}

/// Queues setting every element of `target` to zero.
#[doc(alias = "aclnnInplaceZero")]
pub fn zero<T: Element>(target: &mut impl AsTensorMut<T>, stream: &Stream) -> Result<()> {
    // The vendor's operator lacks these two types.
    if [acl_sys::ACL_UINT32, acl_sys::ACL_UINT64].contains(&T::DATA_TYPE) {
        return fill(target, T::zeroed(), stream);
    }
    // SAFETY: the operator touches only `target`.
    unsafe { run!(aclnnInplaceZeroGetWorkspaceSize, aclnnInplaceZero(target), stream) }
}
