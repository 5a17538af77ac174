//! Reductions, matrix products, normalisations and activations.

use super::argument::Discarded;
use super::layout::{Dims, Layout, require};
use super::shapes::{self, checked, expect, expect_or_single, shape};
use super::{AsTensor, AsTensorMut, DataType, Element, Float, Number};
use crate::{Result, Stream};
use std::any::type_name;

/// For the operators that the vendor does not promise to write with strides.
fn contiguous<T: Element>(out: &impl AsTensor<T>) -> Result<()> {
    let Layout { shape, strides, .. } = out.as_tensor().layout;
    require!(
        out.as_tensor().is_contiguous(),
        "the output must be contiguous, and has the shape {shape:?} with strides {strides:?}"
    );
    Ok(())
}

/// As in PyTorch, a tensor of no dimensions has one here.
fn axis<T: Element>(x: &impl AsTensor<T>, dim: isize) -> Result<usize> {
    let layout = x.as_tensor().layout;
    if layout.shape.is_empty() && matches!(dim, -1 | 0) { Ok(0) } else { layout.axis(dim) }
}

/// Queues the sums of `x` over `dims`, or over all its dimensions if `dims` is empty.
///
/// `out` has the shape of `x` with those dimensions either left out or of size 1. The elements are converted to
/// its type before they are added. A sum of nothing is zero.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let (x, mut sums) = (stream.upload(&[100u8, 200, 3, 4])?, stream.zeros::<i32>(2)?);
/// acl::nn::sum(&x.view(&[2, 2])?, &[-1], &mut sums, &stream)?;
/// assert_eq!(stream.download(&sums)?, [300, 7]);
/// # Ok::<(), acl::Error>(())
/// ```
#[doc(alias = "aclnnReduceSum", alias = "reduce_sum")]
pub fn sum<T: Element, U: Number>(
    x: &impl AsTensor<T>,
    dims: &[isize],
    out: &mut impl AsTensorMut<U>,
    stream: &Stream,
) -> Result<()> {
    let (layout, to) = (x.as_tensor().layout, DataType::<U>::new());
    let keep_dims = shape(out).len() == layout.shape.len();
    let axes = checked("sum", stream, || {
        let axes = layout.axes(dims)?;
        let summed = |axis| axes.is_empty() || axes.contains(&axis);
        let kept = |axis| if summed(axis) { keep_dims.then_some(1) } else { Some(layout.shape[axis]) };
        expect_or_single(&(0..layout.shape.len()).filter_map(kept).collect::<Dims>(), &shape(out))
            .map(|()| axes)
    })?;
    // None is negative: for `Bool` the vendor indexes the shape with them as they are.
    let dims: &[i64] = bytemuck::cast_slice(&axes);
    // SAFETY: the operator reads `x`, and writes `out`, which has the result's shape and the type asked for.
    unsafe { run!(aclnnReduceSumGetWorkspaceSize, aclnnReduceSum(x, dims, keep_dims, to, out), stream) }
}

/// Queues finding the index of the largest element along `dim`, which must not be empty.
///
/// `out` holds `i32` or `i64`, and has the shape of `x` with that dimension either left out or of size 1. The vendor
/// does not say which of equal maxima it picks, or what a NaN does.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let (logits, mut tokens) = (stream.upload(&[0.1f32, 0.7, 0.2, 0.9, 0.0, 0.1])?, stream.zeros::<i64>(2)?);
/// acl::nn::argmax(&logits.view(&[2, 3])?, -1, &mut tokens, &stream)?;
/// assert_eq!(stream.download(&tokens)?, [1, 0]);
/// # Ok::<(), acl::Error>(())
/// ```
#[doc(alias = "aclnnArgMax")]
pub fn argmax<T: Number, I: Number>(
    x: &impl AsTensor<T>,
    dim: isize,
    out: &mut impl AsTensorMut<I>,
    stream: &Stream,
) -> Result<()> {
    let (from, to) = (shape(x), shape(out));
    let keep_dim = !from.is_empty() && to.len() == from.len();
    let (dim, result) = checked("argmax", stream, || {
        let types = [acl_sys::ACL_INT32, acl_sys::ACL_INT64];
        require!(types.contains(&I::DATA_TYPE), "the output must hold i32 or i64, not {}", type_name::<I>());
        let axis = axis(x, dim)?;
        // The vendor writes nothing for an empty one, and chips before the 950 count in `i32`.
        require!(
            from.get(axis).is_none_or(|size| (1..=i32::MAX as usize).contains(size)),
            "dimension {dim} of {from:?} must have 1 to {} elements",
            i32::MAX
        );
        let kept = |other| if other == axis { keep_dim.then_some(1) } else { Some(from[other]) };
        let result: Dims = (0..from.len()).filter_map(kept).collect();
        expect_or_single(&result, &to).map(|()| (axis as i64, result))
    })?;
    let out = &mut out.as_tensor_mut().reshape(&result)?;
    // SAFETY: the operator reads `x`, and writes `out`, which has the result's shape.
    unsafe { run!(aclnnArgMaxGetWorkspaceSize, aclnnArgMax(x, dim, keep_dim, out), stream) }
}

/// Queues the matrix product `out = a @ b`, by the rules of `torch.matmul`.
///
/// The last two dimensions are `[m, k]`, `[k, n]` and `[m, n]`, and up to four before them broadcast. An operand of
/// one dimension is a vector. `out` is contiguous, and is zeroed if `k` is 0. `f32` keeps its full precision.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let (matrix, vector) = (stream.upload(&[1.0f32, 2.0, 3.0, 4.0])?, stream.upload(&[1.0, 10.0])?);
/// let mut out = stream.zeros(2)?;
/// acl::nn::matmul(&matrix.view(&[2, 2])?, &vector, &mut out, &stream)?;
/// assert_eq!(stream.download(&out)?, [21.0, 43.0]);
/// # Ok::<(), acl::Error>(())
/// ```
#[doc(alias = "aclnnMatmul", alias = "gemm", alias = "bmm")]
pub fn matmul<T: Float>(
    a: &impl AsTensor<T>,
    b: &impl AsTensor<T>,
    out: &mut impl AsTensorMut<T>,
    stream: &Stream,
) -> Result<()> {
    checked("matmul", stream, || {
        expect_or_single(&shapes::matmul(&shape(a), &shape(b))?, &shape(out)).and(contiguous(out))
    })?;
    let keep_type = 0i8;
    // SAFETY: the operator reads `a` and `b`, and writes `out`, which has the result's shape.
    unsafe { run!(aclnnMatmulGetWorkspaceSize, aclnnMatmul(a, b, out, keep_type), stream) }
}

/// Queues `out = exp(x) / sum(exp(x))`, with the sums along `dim`. `out` has the shape of `x`.
#[doc(alias = "aclnnSoftmax")]
pub fn softmax<T: Float>(
    x: &impl AsTensor<T>,
    dim: isize,
    out: &mut impl AsTensorMut<T>,
    stream: &Stream,
) -> Result<()> {
    let dim = checked("softmax", stream, || expect(&shape(x), &shape(out)).and(axis(x, dim)))? as i64;
    // SAFETY: the operator reads `x`, and writes `out`, which has the same shape.
    unsafe { run!(aclnnSoftmaxGetWorkspaceSize, aclnnSoftmax(x, dim, out), stream) }
}

/// Queues `out = x * sigmoid(x)`. `out` has the shape of `x`.
#[doc(alias = "aclnnSilu", alias = "swish")]
pub fn silu<T: Float>(x: &impl AsTensor<T>, out: &mut impl AsTensorMut<T>, stream: &Stream) -> Result<()> {
    checked("silu", stream, || expect(&shape(x), &shape(out)))?;
    // SAFETY: the operator reads `x`, and writes `out`, which has the same shape.
    unsafe { run!(aclnnSiluGetWorkspaceSize, aclnnSilu(x, out), stream) }
}

/// Queues `out = x / sqrt(mean(x²) + epsilon) * weight`.
///
/// `weight` has the shape of the last dimensions of `x`, which the mean is over, and holds `T` or `f32`. `out` has
/// the shape of `x`, and is contiguous.
///
#[cfg_attr(ascend_toolkit, doc = "```")]
#[cfg_attr(not(ascend_toolkit), doc = "```no_run")]
/// let stream = acl::Device::new(0)?.stream()?;
/// let (x, weight) = (stream.upload(&[2.0f32, -2.0, 8.0, 8.0])?, stream.upload(&[1.0f32, 3.0])?);
/// let mut out = stream.zeros(4)?;
/// acl::nn::rms_norm(&x.view(&[2, 2])?, &weight, 1e-6, &mut out.view_mut(&[2, 2])?, &stream)?;
/// assert!((stream.download(&out)?[1] + 3.0).abs() < 1e-3);
/// # Ok::<(), acl::Error>(())
/// ```
#[doc(alias = "aclnnRmsNorm")]
pub fn rms_norm<T: Float, W: Float>(
    x: &impl AsTensor<T>,
    weight: &impl AsTensor<W>,
    epsilon: f64,
    out: &mut impl AsTensorMut<T>,
    stream: &Stream,
) -> Result<()> {
    let (mut rows, last) = (shape(x), shape(weight));
    checked("rms_norm", stream, || {
        let types = [T::DATA_TYPE, acl_sys::ACL_FLOAT];
        require!(types.contains(&W::DATA_TYPE), "the weight must hold f32 or {}", type_name::<T>());
        require!(
            !last.is_empty() && rows.ends_with(&last),
            "the weight's shape {last:?} is not the end of {rows:?}"
        );
        require!((0.0..).contains(&epsilon), "epsilon is {epsilon}, and must be at least 0");
        expect(&rows, &shape(out)).and(contiguous(out))
    })?;
    // The vendor refuses an empty weight.
    if rows.contains(&0) {
        let (x, weight, out) = (x.as_tensor(), weight.as_tensor(), out.as_tensor());
        let devices = [x.device(), weight.device(), out.device()];
        return devices.iter().try_for_each(|device| stream.check_device(device, "a buffer"));
    }
    // The operator also writes each row's factor, which only training needs.
    rows.iter_mut().rev().take(last.len()).for_each(|size| *size = 1);
    let layout = Layout::vector(rows.iter().product()).reshape(&rows)?;
    let mut scratch = stream.scratch(layout.len() * size_of::<f32>())?;
    let factors = Discarded(&mut scratch, layout);
    // SAFETY: the operator reads `x` and `weight`, and writes `out` and the factors, which have the shapes it needs.
    unsafe { run!(aclnnRmsNormGetWorkspaceSize, aclnnRmsNorm(x, weight, epsilon, out, factors), stream) }
}
