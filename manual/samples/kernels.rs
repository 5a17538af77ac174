use acl::{Device, Result};

acl::kernels! {
    mod counter {
        unsafe fn increment(counter: &mut [i32], stream: &Stream);
    }
}

pub fn run() -> Result<()> {
    let device = Device::new(0)?;
    let stream = device.stream()?;

    let x = stream.filled(1024, 1.5f32)?;
    let mut out = stream.zeros::<f32>(1024)?;

    let mut count = stream.upload(&[41])?;
    // SAFETY: the kernel uses one element.
    unsafe { counter::increment(&mut count, &stream) }?;
    assert_eq!(stream.download(&count)?, [42]);

    use acl::binary::{Arch, Binary};

    static SCALE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/scale.o"));

    let scale = Binary::from_bytes(&device, SCALE, Arch::Vec)?.function("scale_kernel")?;
    // SAFETY: these are the kernel's parameters, and both buffers have 1024 elements.
    unsafe { scale.launch_builder().arg(&x).arg(&mut out).arg(4.0f32).arg(1024u32).launch(1, &stream) }?;

    assert_eq!(stream.download(&out)?, [6.0; 1024]);
    Ok(())
}
