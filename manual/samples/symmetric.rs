use shmem::{Compare, Result, Shmem, Signals, Symmetric, Update, World};

acl::kernels! {
    mod ring {
        unsafe fn shift(x: &[f32], inbox: &Symmetric<f32>, signals: &Signals, len: u32, stream: &Stream);
    }
}

pub fn run() -> Result<()> {
    let world = World::from_env()?;
    let device = world.device()?;
    let stream = device.stream()?;
    let x = stream.filled(1024, 1.0 + world.rank() as f32)?;
    let expected = [2.0 - world.rank() as f32; 1024];

    let shmem = Shmem::new(&world, &device)?;
    let inbox = shmem.zeros::<f32>(1024)?; // On every PE, at the same offset.
    let arrived = shmem.signals(1)?;

    let next = (shmem.rank() + 1) % shmem.size();
    shmem.put_signal(&x, &inbox.remote(next, ..)?, arrived.at(0)?, Update::Set(1), &stream)?;
    arrived.at(0)?.wait(Compare::Eq(1), &stream)?; // The stream waits, and the host goes on.
    let received = stream.download(&inbox)?;
    shmem.finalize()?;

    assert_eq!(received, expected);

    let shmem = Shmem::new(&world, &device)?;
    println!("{}", shmem.zeros::<f32>(4 + shmem.rank()).unwrap_err());
    let (inbox, signals) = (shmem.zeros(1024)?, shmem.signals(1)?);
    // SAFETY: both buffers have 1024 elements, and there is one signal.
    unsafe { ring::shift(&x, &inbox, &signals, 1024, &stream) }?;
    assert_eq!(stream.download(&inbox)?, expected);
    shmem.finalize()
}
