use acl::{Device, Result, nn};

pub fn run() -> Result<()> {
    let device = Device::new(0)?;
    let (compute, copies) = (device.stream()?, device.stream()?);

    let x = copies.upload(&[1.0f32, 2.0, 3.0])?;
    let mut y = compute.zeros(x.len())?;
    nn::mul_scalar(&x, 10.0, &mut y, &compute)?; // Runs after the upload.
    drop(x); // Its memory is not reused until the multiplication is done.
    assert_eq!(copies.download(&y)?, [10.0, 20.0, 30.0]); // Runs after the multiplication.
    Ok(())
}
