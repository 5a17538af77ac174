//! `x + alpha * y` in two ways: by the vendor's `aclnnAdd`, and by our own `<<<>>>` kernel.
//!
//! `cargo ascend sim -- cargo run -p examples --example vector_add`

use acl::{Device, Error, ErrorKind};

acl::kernels! {
    mod vector {
        /// `out = x + alpha * y`. Each buffer must have at least `count` elements.
        unsafe fn axpy(x: &[f32], y: &[f32], alpha: f32, out: &mut [f32], count: usize, stream: &Stream);
    }
}

const COUNT: usize = 100_003;
const ALPHA: f32 = 0.5;

fn main() -> acl::Result<()> {
    // Small whole numbers and halves, so that every way of rounding agrees.
    let host_x: Vec<f32> = (0..COUNT).map(|index| index as f32).collect();
    let host_y: Vec<f32> = (0..COUNT).map(|index| (index % 101) as f32).collect();
    let expected: Vec<f32> = host_x.iter().zip(&host_y).map(|(x, y)| x + ALPHA * y).collect();

    let stream = Device::new(0)?.stream()?;
    let (x, y) = (stream.upload(&host_x)?, stream.upload(&host_y)?);

    let mut by_operator = stream.zeros(COUNT)?;
    acl::nn::add(&x, &y, ALPHA, &mut by_operator, &stream)?;

    let mut by_kernel = stream.zeros(COUNT)?;
    // SAFETY: all three buffers have COUNT elements.
    unsafe { vector::axpy(&x, &y, ALPHA, &mut by_kernel, COUNT, &stream) }?;

    for (way, result) in [("aclnnAdd", by_operator), ("<<<>>> kernel", by_kernel)] {
        if stream.download(&result)? != expected {
            return Err(Error::new(ErrorKind::Other, format!("{way} differs from the host's result")));
        }
        println!("vector_add: {COUNT} elements by {way}: verified");
    }
    Ok(())
}
