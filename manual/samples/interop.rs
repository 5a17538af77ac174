use acl::{Device, Result};

pub fn run() -> Result<()> {
    // These play torch's part.
    let device = Device::new(0)?;
    let theirs = device.stream()?;
    let tensor = std::sync::Arc::new(theirs.filled(8, 1.5f32)?);
    theirs.synchronize()?;
    let (current_npu_stream, data_ptr, len) = (theirs.as_raw(), tensor.as_raw(), tensor.len());

    // SAFETY: torch's streams last as long as its device.
    let stream = unsafe { acl::Stream::from_raw(&device, current_npu_stream) }?;
    // SAFETY: `tensor` keeps its `len` elements alive, and torch uses them only on that stream.
    let mut x = unsafe { acl::DeviceBuffer::<f32>::from_raw(&stream, data_ptr, len, tensor) }?;
    acl::nn::mul_scalar_in_place(&mut x, 2.0, &stream)?;

    assert_eq!(stream.download(&x)?, [3.0; 8]);
    Ok(())
}
