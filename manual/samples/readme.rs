pub fn run() -> hccl::Result<()> {
    main()
}

fn main() -> hccl::Result<()> {
    let world = hccl::World::from_env()?; // mpirun, torchrun, srun, or a single process
    let device = world.device()?;
    let stream = device.stream()?;
    let comm = hccl::Comm::new(&world, &device)?;

    let x = stream.upload(&[1.0f32, 2.0, 3.0])?;
    let mut sum = stream.zeros::<f32>(x.len())?;
    comm.all_reduce(&x, &mut sum, hccl::Op::Sum, &stream)?;
    drop(x); // Still in flight, and fine.
    println!("{:?}", stream.download(&sum)?);
    Ok(())
}
