use acl::nn::{self, AsTensorMut, Element, Tensor};
use acl::{Device, Result};

nn::operators! {
    // SAFETY: the signatures are the headers', and aclnnCat checks the shape of `out`.
    unsafe extern "aclnn" {
        pub safe fn cat<T: Element>(parts: &[Tensor<T>], dim: i64, out: &mut impl AsTensorMut<T>) = aclnnCat;
        /// Each index must be within `x`.
        pub unsafe fn gather(x: &Tensor<f32>, dim: i64, index: &Tensor<i64>, out: &mut impl AsTensorMut<f32>) = aclnnGather;
    }
}

pub fn run() -> Result<()> {
    let stream = Device::new(0)?.stream()?;
    let (tokens, width, outputs) = (2, 16, 4);
    let (hidden, gamma) = (stream.filled(tokens * width, 4.0f32)?, stream.filled(width, 3.0f32)?);
    let weight = stream.filled(outputs * width, 0.5f32)?;
    let (mut scratch, mut y) = (stream.zeros(tokens * width)?, stream.zeros(tokens * outputs)?);

    let x = hidden.view(&[tokens, width])?;
    let mut normed = scratch.view_mut(&[tokens, width])?;
    nn::rms_norm(&x, &gamma, 1e-6, &mut normed, &stream)?;
    let w = weight.view(&[outputs, width])?.transpose(0, 1)?;
    nn::matmul(&normed, &w, &mut y.view_mut(&[tokens, outputs])?, &stream)?;
    nn::mul_scalar_in_place(&mut y, 0.125, &stream)?;

    assert!(stream.download(&y)?.iter().all(|y| (y - 3.0 * 0.5 * 16.0 * 0.125).abs() < 1e-4));

    let (old, new, mut out) = (stream.upload(&[1, 2])?, stream.upload(&[3])?, stream.zeros(3)?);
    cat(&[old.view(&[2])?, new.view(&[1])?], 0, &mut out, &stream)?;
    assert_eq!(stream.download(&out)?, [1, 2, 3]);

    // The simulator has no such operator.
    let _ = |x: &Tensor<f32>, index: &Tensor<i64>| {
        // SAFETY: this is never called.
        unsafe { gather(x, 0, index, &mut y, &stream) }
    };
    Ok(())
}
